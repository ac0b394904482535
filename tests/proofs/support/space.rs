//! Four kernels with their features written out, as a second route to anything in their spaces.

use super::show::{Cells, DIGITS, Show, decimal};
use super::{DMatrix, DVector, given, one_of, points, quadratic, scale, whole_points};
use mercer::kernel::{Gaussian, Laplace, Linear, SharedKernel};
use mercer::{Points, RkhsFunction};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// A kernel with few features or with infinitely many, smooth or rough.
#[derive(Clone, Copy, PartialEq)]
pub enum Formula {
    Linear,
    Quadratic,
    Gaussian(f64),
    Laplace(f64),
}

impl Formula {
    /// Any of the four. The quadratic has most ways to be singular, and comes twice as often.
    pub fn draw(gammas: RangeInclusive<f64>) -> Self {
        let (gamma, square) = (scale(gammas), Self::Quadratic);
        one_of(&[Self::Linear, square, square, Self::Gaussian(gamma), Self::Laplace(gamma)]).given()
    }

    /// Names this as the kernel of the case.
    pub fn given(self) -> Self {
        given("k(x, z)", self)
    }

    /// The crate's version.
    pub fn kernel(self) -> SharedKernel {
        match self {
            Self::Linear => Arc::new(Linear),
            Self::Quadratic => Arc::new(quadratic::kernel()),
            Self::Gaussian(gamma) => Arc::new(Gaussian::new(gamma).unwrap()),
            Self::Laplace(gamma) => Arc::new(Laplace::new(gamma).unwrap()),
        }
    }

    /// Points for a [`Space`]. Those that need a Cholesky factor are kept apart, so that it exists.
    pub fn points(self, n: usize, d: usize) -> Points {
        match self {
            Self::Linear | Self::Quadratic => points(n, d),
            Self::Gaussian(_) | Self::Laplace(_) => whole_points(n, d),
        }
    }
}

impl Show for Formula {
    fn cells(&self) -> Cells {
        let factor = |&gamma| if gamma == 1.0 { String::new() } else { decimal(gamma, DIGITS) };
        let formula = match self {
            Self::Linear => "xᵀz".into(),
            Self::Quadratic => "(xᵀz)²".into(),
            Self::Gaussian(gamma) => format!("exp(−{}‖x − z‖²)", factor(gamma)),
            Self::Laplace(gamma) => format!("exp(−{}‖x − z‖₁)", factor(gamma)),
        };
        formula.cells()
    }
}

// ANCHOR: space
/// A kernel, with explicit features for all the points of a case.
#[derive(Clone)]
pub struct Space {
    pub kernel: SharedKernel,
    features: Arc<Features>,
    dimension: usize,
}

type Features = dyn Fn(&[f64]) -> DVector<f64>;

impl Space {
    pub fn new(formula: Formula, all: &[&Points]) -> Self {
        let features: Arc<Features> = match formula {
            Formula::Linear => Arc::new(DVector::from_column_slice),
            Formula::Quadratic => Arc::new(quadratic::features),
            Formula::Gaussian(gamma) => factorised(all, |gap| -gamma * gap * gap),
            Formula::Laplace(gamma) => factorised(all, |gap| -gamma * gap.abs()),
        };
        Self { kernel: formula.kernel(), dimension: features(&all[0][0]).len(), features }
    }

    /// The matrix Φ, with the features of one point in each column.
    pub fn phi(&self, points: &Points) -> DMatrix<f64> {
        let mut phi = DMatrix::zeros(self.dimension, 0);
        phi.extend(points.iter().map(|x| (self.features)(x)));
        phi
    }

    /// The vector w that has f(x) = wᵀφ(x), and so ‖w‖ = ‖f‖.
    pub fn coordinates(&self, f: &RkhsFunction) -> DVector<f64> {
        self.phi(f.centres()) * f.coefficients()
    }

    /// The crate's Σᵢ αᵢ k(·, xᵢ).
    pub fn function(&self, centres: &Points, alpha: DVector<f64>) -> RkhsFunction {
        RkhsFunction::new(self.kernel.clone(), centres.clone(), alpha).unwrap()
    }
}

/// These kernels have infinitely many features, but finitely many points span only finitely many
/// directions. If K = LLᵀ, the rows of L are the coordinates of the φ(xᵢ) along those directions.
fn factorised(all: &[&Points], exponent: impl Fn(f64) -> f64) -> Arc<Features> {
    let mut points = Vec::from_iter(all.iter().flat_map(|it| it.iter().map(<[f64]>::to_vec)));
    points.sort_by(|x, z| x.partial_cmp(z).unwrap());
    points.dedup();
    let k = |x: &[f64], z: &[f64]| x.iter().zip(z).map(|(x, z)| exponent(x - z).exp()).product();
    let gram = DMatrix::from_fn(points.len(), points.len(), |i, j| k(&points[i], &points[j]));
    let factor = gram.cholesky().unwrap().unpack();
    Arc::new(move |x| factor.row(points.iter().position(|z| z == x).unwrap()).transpose())
}
// ANCHOR_END: space

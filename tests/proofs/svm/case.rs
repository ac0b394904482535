//! A case is a small classification problem. The crate solves the dual from the kernel. The second
//! route writes the primal out in features, and hands it to Clarabel.

use crate::support::*;
use mercer::kernel::{self, Linear, SharedKernel};
use mercer::smo::Solver;
use mercer::svm::{Descent, ProjectedGradient, Svm, SvmModel, projected_gradient};
use mercer::{Points, Result};
use std::sync::Arc;

/// The KKT violation that the fits allow. It bounds their duality gap too, as Σᵢ 1/n = 1.
pub const TOLERANCE: f64 = 1e-10;

#[derive(Clone)]
pub struct Case {
    pub kernel: SharedKernel,
    pub points: Points,
    /// The features of one point in each column.
    pub phi: DMatrix<f64>,
    pub y: DVector<f64>,
    pub lambda: f64,
    pub has_bias: bool,
}

/// Both labels, then up to six more.
pub fn labels() -> DVector<f64> {
    let label = |i, _| if i < 2 { [1.0, -1.0][i] } else { one_of(&[1.0, -1.0]) };
    given("y", DVector::from_fn(count(2..=8), label))
}

impl Case {
    /// The kernel ⟨x, z⟩², with no bias. K is often singular, and a point may carry both labels.
    pub fn draw() -> Self {
        let (kernel, y) = (Formula::Quadratic.given().kernel(), labels());
        let points = given("the points xᵢ", points(y.len(), count(1..=3)));
        let lambda = given("λ", scale(0.02..=5.0));
        Self { kernel, phi: quadratic::phi(&points), points, y, lambda, has_bias: false }
    }

    /// The same, with a bias half of the time.
    pub fn draw_any() -> Self {
        let case = Self::draw();
        Self { has_bias: given("a bias", chance(0.5)), ..case }
    }

    /// The linear kernel on the real line, with no bias.
    pub fn linear(x: &[f64], y: &[f64], lambda: f64) -> Self {
        Self {
            kernel: Arc::new(Linear),
            points: on_line(x),
            phi: DMatrix::from_row_slice(1, x.len(), x),
            y: y.to_vec().into(),
            lambda,
            has_bias: false,
        }
    }

    /// The chapter's example: w = 1, with one point inside the margin, one on it and one outside.
    pub fn pencil() -> Self {
        Self::linear(&[0.5, -1.0, 3.0], &[1.0, -1.0, 1.0], 1.0 / 6.0)
    }

    pub fn biased(self) -> Self {
        Self { has_bias: true, ..self }
    }

    pub fn n(&self) -> usize {
        self.y.len()
    }

    pub fn upper(&self) -> f64 {
        1.0 / self.n() as f64
    }

    pub fn gram(&self) -> DMatrix<f64> {
        kernel::gram(&self.kernel, &self.points).unwrap()
    }

    /// The rounding error of a margin or an objective at a feasible α, where ‖w‖² ≤ tr K / 4nλ².
    pub fn rounding(&self) -> f64 {
        rounding(8 * self.n() + 32, 1.0 + self.phi.norm_squared() / self.lambda)
    }

    pub fn margins(&self, w: &DVector<f64>, b: f64) -> DVector<f64> {
        self.phi.tr_mul(w).add_scalar(b).component_mul(&self.y)
    }

    pub fn hinges(&self, w: &DVector<f64>, b: f64) -> DVector<f64> {
        self.margins(w, b).map(|margin| (1.0 - margin).max(0.0))
    }

    /// The primal objective P.
    pub fn primal(&self, w: &DVector<f64>, b: f64) -> f64 {
        self.hinges(w, b).mean() + self.lambda * w.norm_squared()
    }

    /// The dual objective D.
    pub fn dual(&self, alpha: &DVector<f64>) -> f64 {
        alpha.sum()
            - (&self.phi * alpha.component_mul(&self.y)).norm_squared() / (4.0 * self.lambda)
    }

    /// The explicit weights of a fitted function.
    pub fn weights(&self, model: &SvmModel) -> DVector<f64> {
        self.phi.select_columns(model.support()) * model.function().coefficients()
    }

    pub fn fit_with(&self, svm: Svm) -> Result<SvmModel> {
        uses_a_solver();
        svm.bias(self.has_bias)
            .solver(Solver::new().tolerance(TOLERANCE))
            .fit(&self.points, self.y.as_slice())
    }

    pub fn fit(&self) -> Result<SvmModel> {
        self.fit_with(Svm::with_lambda(self.kernel.clone(), self.lambda))
    }

    pub fn settings(&self) -> ProjectedGradient {
        ProjectedGradient::with_lambda(self.lambda).bias(self.has_bias)
    }

    /// A feasible dual point that is seldom optimal.
    pub fn descent_after(&self, steps: usize) -> Result<Descent> {
        let mut descent = self.settings().start(&self.gram(), self.y.as_slice())?;
        (0..steps).try_for_each(|_| descent.step())?;
        Ok(descent)
    }

    /// The α and b of projected gradient. With no bias they come from the printed algorithm.
    pub fn iterate(&self, eta: f64, max_gap: f64, steps: usize) -> Result<(DVector<f64>, f64)> {
        if !self.has_bias {
            let (theta, _) =
                projected_gradient(&self.gram(), &self.y, self.lambda, eta, max_gap, steps)?;
            return Ok((2.0 * self.lambda * theta.component_mul(&self.y), 0.0));
        }
        let mut descent = self.settings().step_size(eta).start(&self.gram(), self.y.as_slice())?;
        for _ in 0..steps {
            if descent.certificate().gap <= max_gap {
                break;
            }
            descent.step()?;
        }
        Ok((descent.multipliers().clone(), descent.bias()))
    }

    /// The explicit weights of the function that goes with α.
    pub fn weights_of(&self, alpha: &DVector<f64>) -> DVector<f64> {
        &self.phi * alpha.component_mul(&self.y) / (2.0 * self.lambda)
    }

    pub fn some_descent(&self) -> Result<Descent> {
        let descent = self.descent_after(count(0..=19))?;
        note("α", descent.multipliers());
        Ok(descent)
    }

    /// Clarabel's answer to the primal with slacks.
    pub fn optimum(&self) -> Optimum {
        self.optimum_with_slacks_from(0.0)
    }

    /// The same with ξ ≥ `floor`. The unknowns are w, then b, then ξ.
    pub fn optimum_with_slacks_from(&self, floor: f64) -> Optimum {
        let (d, n) = self.phi.shape();
        let size = d + 1 + n;
        let curvature = DVector::from_fn(size, |j, _| f64::from(j < d) * 2.0 * self.lambda);
        let prices = DVector::from_fn(size, |j, _| f64::from(j > d) * self.upper());
        let slacks = DMatrix::from_fn(n, size, |i, j| f64::from(j == d + 1 + i));
        let values = self.phi.transpose().insert_column(d, 1.0).resize(n, size, 0.0);
        let margins = DMatrix::from_diagonal(&self.y) * values;
        let mut qp = Qp::minimise(DMatrix::from_diagonal(&curvature), prices)
            .at_most(&-(margins + &slacks), &DVector::repeat(n, -1.0))
            .at_most(&-slacks, &DVector::repeat(n, -floor));
        if !self.has_bias {
            qp = qp.equal(&DMatrix::from_fn(1, size, |_, j| f64::from(j == d)), &dvector![0.0]);
        }
        let found = qp.solve();
        Optimum {
            w: found.x.rows(0, d).into(),
            b: found.x[d],
            xi: found.x.rows(d + 1, n).into(),
            value: found.objective,
            error: found.accuracy + TOLERANCE + self.rounding(),
        }
    }
}

pub struct Optimum {
    pub w: DVector<f64>,
    pub b: f64,
    pub xi: DVector<f64>,
    pub value: f64,
    /// How far `value` may be from a fit's objective: both solvers' accuracy, and rounding.
    pub error: f64,
}

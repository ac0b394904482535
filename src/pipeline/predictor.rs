//! The functions of a model, over one shared list of centres.

use std::sync::Arc;

use super::{
    Error, KernelName, jobs,
    parameters::{Parameter, Values},
    targets::Targets,
};
use crate::{
    Points, RkhsFunction, check,
    kernel::{Gaussian, Laplace, Linear, Polynomial, SharedKernel, block},
    linalg, memory,
};

/// A tile of this many rows and centres stays in a core's cache, beside the sums for its rows.
const TILE: (usize, usize) = (128, 256);

/// A named kernel with its parameters.
#[derive(Clone, Copy, Debug)]
pub(super) enum KernelChoice {
    Gaussian { gamma: f64 },
    Laplace { gamma: f64 },
    Linear,
    Polynomial { gamma: f64, coef0: f64, degree: u32 },
}

impl KernelChoice {
    pub fn new(name: KernelName, values: &Values) -> Self {
        let gamma = || values[&Parameter::Gamma];
        match name {
            KernelName::Gaussian => Self::Gaussian { gamma: gamma() },
            KernelName::Laplace => Self::Laplace { gamma: gamma() },
            KernelName::Linear => Self::Linear,
            KernelName::Polynomial => Self::Polynomial {
                gamma: gamma(),
                coef0: values[&Parameter::Coef0],
                degree: values[&Parameter::Degree] as u32,
            },
        }
    }

    pub fn name(self) -> KernelName {
        match self {
            Self::Gaussian { .. } => KernelName::Gaussian,
            Self::Laplace { .. } => KernelName::Laplace,
            Self::Linear => KernelName::Linear,
            Self::Polynomial { .. } => KernelName::Polynomial,
        }
    }

    pub fn build(self) -> crate::Result<SharedKernel> {
        Ok(match self {
            Self::Gaussian { gamma } => Arc::new(Gaussian::new(gamma)?),
            Self::Laplace { gamma } => Arc::new(Laplace::new(gamma)?),
            Self::Linear => Arc::new(Linear),
            Self::Polynomial {
                gamma,
                coef0,
                degree,
            } => Arc::new(Polynomial::new(degree, gamma, coef0)?),
        })
    }
}

/// f(x) = bias + Σᵢ coefficientsᵢ k(x, zᵢ), where zᵢ is the centre at index `centres[i]`.
#[derive(Clone, Debug, Default)]
pub(super) struct Function {
    pub bias: f64,
    pub centres: Vec<usize>,
    pub coefficients: Vec<f64>,
}

/// One function for a regression, or one for each of the [`pairs`] of classes.
#[derive(Clone, Debug)]
pub(super) struct Predictor {
    pub kernel: KernelChoice,
    pub centres: Points,
    pub functions: Vec<Function>,
}

/// The pairs of classes, each as (negative, positive).
pub(super) fn pairs(classes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..classes).flat_map(move |first| (first + 1..classes).map(move |second| (first, second)))
}

/// The class that wins most pairs. A tie goes to the wider total margin, and then to the first.
fn vote(classes: usize, decisions: &[f64]) -> usize {
    let mut tally = vec![(0, 0.0); classes];
    for ((negative, positive), &f) in pairs(classes).zip(decisions) {
        tally[if f > 0.0 { positive } else { negative }].0 += 1;
        tally[positive].1 += f;
        tally[negative].1 -= f;
    }
    (1..classes).fold(0, |best, class| {
        if tally[class] > tally[best] {
            class
        } else {
            best
        }
    })
}

impl Predictor {
    /// Keeps those of `pool` that any of the functions has as a centre, each once.
    pub fn new(
        kernel: KernelChoice,
        pool: &Points,
        mut functions: Vec<Function>,
    ) -> crate::Result<Self> {
        let mut used: Vec<_> = functions
            .iter()
            .flat_map(|function| &function.centres)
            .copied()
            .collect();
        used.sort_unstable();
        used.dedup();
        for centre in functions
            .iter_mut()
            .flat_map(|function| &mut function.centres)
        {
            *centre = used.partition_point(|other| other < centre);
        }
        let centres = if used.len() == pool.len() {
            pool.clone()
        } else {
            pool.select(&used)?
        };
        Ok(Self {
            kernel,
            centres,
            functions,
        })
    }

    /// With the linear kernel, Σᵢ αᵢ k(·, zᵢ) is k(·, w) for the one centre w = Σᵢ αᵢ zᵢ.
    pub fn collapsed(mut self) -> crate::Result<Self> {
        let dimension = self.centres.dimension();
        memory::ensure_matrix(self.functions.len(), dimension)?;
        let mut weights = vec![0.0; self.functions.len() * dimension];
        for (place, (function, w)) in self
            .functions
            .iter_mut()
            .zip(weights.chunks_mut(dimension))
            .enumerate()
        {
            for (&centre, &coefficient) in function.centres.iter().zip(&function.coefficients) {
                linalg::add_multiple(w, coefficient, &self.centres[centre]);
            }
            (function.centres, function.coefficients) = (vec![place], vec![1.0]);
        }
        check::no_overflow("a weight", &weights)?;
        self.centres = Points::from_flat(weights, dimension)?;
        Ok(self)
    }

    pub fn predict(&self, points: &Points, classes: Option<usize>) -> Result<Targets, Error> {
        Ok(match classes {
            None => Targets::Numbers(self.map_values(points, |f| f[0])?),
            Some(classes) => Targets::Classes(self.map_values(points, |f| vote(classes, f))?),
        })
    }

    /// For each point, what `keep` makes of the values of all the functions there.
    pub fn map_values<T: Send>(
        &self,
        points: &Points,
        keep: impl Fn(&[f64]) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let centres = padded(&self.centres, points.dimension())?;
        let [function] = &self.functions[..] else {
            return Ok(self.map_many(points, &centres, keep)?);
        };
        let mut coefficients = vec![0.0; centres.len()];
        for (&centre, coefficient) in function.centres.iter().zip(&function.coefficients) {
            coefficients[centre] += coefficient;
        }
        let expansion = RkhsFunction::new(self.kernel.build()?, centres, coefficients)?;
        let values = expansion.values(points)?.add_scalar(function.bias);
        check::no_overflow("a prediction", values.as_slice())?;
        Ok(values.iter().map(|&value| keep(&[value])).collect())
    }

    /// Each kernel value is computed once, and added to every function that has that centre.
    fn map_many<T: Send>(
        &self,
        points: &Points,
        centres: &Points,
        keep: impl Fn(&[f64]) -> T + Sync,
    ) -> crate::Result<Vec<T>> {
        let (kernel, xs, zs) = (self.kernel.build()?, points.refs(), centres.refs());
        let mut uses = vec![Vec::new(); zs.len()];
        for (place, function) in self.functions.iter().enumerate() {
            for (&centre, &coefficient) in function.centres.iter().zip(&function.coefficients) {
                uses[centre].push((place, coefficient));
            }
        }
        let batch = |xs: &[&[f64]]| {
            let rows = xs.len();
            let mut sums: Vec<_> = self
                .functions
                .iter()
                .map(|function| vec![function.bias; rows])
                .collect();
            let mut tile = vec![0.0; rows * TILE.1];
            for (zs, uses) in zs.chunks(TILE.1).zip(uses.chunks(TILE.1)) {
                let tile = &mut tile[..rows * zs.len()];
                block::fill(
                    &kernel,
                    xs,
                    zs,
                    faer::MatMut::from_column_major_slice_mut(tile, rows, zs.len()),
                )?;
                for (values, uses) in tile.chunks(rows).zip(uses) {
                    for &(place, coefficient) in uses {
                        linalg::add_multiple(&mut sums[place], coefficient, values);
                    }
                }
            }
            sums.iter()
                .try_for_each(|sums| check::no_overflow("a prediction", sums))?;
            let at = |row: usize| keep(&sums.iter().map(|sums| sums[row]).collect::<Vec<_>>());
            crate::Result::<_>::Ok((0..rows).map(at).collect::<Vec<_>>())
        };
        let batches = jobs::map(TILE.0, xs.chunks(TILE.0).collect(), batch, |_| false)?;
        Ok(batches.into_iter().flatten().collect())
    }
}

/// The centres with zeros added, for a LIBSVM file that has indices which were not fitted.
fn padded(centres: &Points, dimension: usize) -> crate::Result<Points> {
    if dimension == centres.dimension() {
        return Ok(centres.clone());
    }
    let mut values = Vec::new();
    for centre in centres.iter() {
        values.extend(centre.iter().chain(std::iter::repeat(&0.0)).take(dimension));
    }
    Points::from_flat(values, dimension)
}

//! The part of a model that takes points: its scaling, its functions and their vote.

use super::data::vectors::{Vector, Vectors};
use super::{kernels, methods::Prior};
use crate::duality::Certificate;
use crate::kernel::SharedKernel;
use crate::learn::{self, Expansions, Predict, Standardizer, Terms, couple, winner};
use crate::{Points, Result, RoundingBound, SparseVector, check};

/// One function, or one for each pair of classes, or one for each component.
#[derive(Clone, Debug)]
pub(crate) struct Predictor {
    pub scaling: Option<Standardizer>,
    pub kernel: SharedKernel,
    pub centres: Vectors,
    pub functions: Vec<Terms>,
    /// The classes that were fitted, as places in the sorted labels. A fold may lack a rare one.
    pub classes: Option<Vec<f64>>,
    /// Whether the functions are log odds, so that the likeliest class is predicted.
    pub are_log_odds: bool,
    pub prior: Option<Prior>,
    /// The evidence for a fit. A file does not keep it.
    pub certificate: Option<Certificate>,
    pub rounding: Option<RoundingBound>,
}

/// Classes, each with its probability.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chances(Vec<(f64, f64)>);

impl Chances {
    /// A class that was not fitted has no chance.
    pub fn of(&self, class: f64) -> f64 {
        self.0
            .iter()
            .find(|it| it.0 == class)
            .map_or(0.0, |it| it.1)
    }
}

impl Predictor {
    /// The bare functions. Their centres take the form in which they would be loaded, so that a
    /// saved copy rounds as they do.
    pub fn new<X: ?Sized + Vector>(functions: Expansions<X>, dimension: usize) -> Result<Self> {
        Ok(Self {
            scaling: None,
            kernel: kernels::convert(&functions.kernel)?,
            centres: X::wrap(&functions.centres, dimension).settled()?,
            functions: functions.functions,
            classes: None,
            are_log_odds: false,
            prior: None,
            certificate: functions.certificate,
            rounding: functions.rounding,
        })
    }

    /// For each point, what `keep` makes of the values of all the functions there.
    pub fn map_values<T: Send>(
        &self,
        points: &Vectors,
        keep: impl Fn(&[f64]) -> T + Sync,
    ) -> Result<Vec<T>> {
        let keep = &keep;
        match (&self.centres, &self.scaled(points)?) {
            (Vectors::Dense(centres), Vectors::Dense(points)) => {
                learn::map_values((&self.kernel, centres, &self.functions), points, keep)
            }
            (centres, points) => {
                let (centres, points) = (SparseVector::unwrap(centres)?, Vector::unwrap(points)?);
                learn::map_values(
                    (&kernels::convert(&self.kernel)?, &centres, &self.functions),
                    &points,
                    keep,
                )
            }
        }
    }

    /// The deviation of a new observation at each point, under this prior.
    pub fn deviations(&self, prior: Prior, points: &Vectors) -> Result<Vec<f64>> {
        match (&self.centres, &self.scaled(points)?) {
            (Vectors::Dense(centres), Vectors::Dense(points)) => {
                prior.deviations(self.kernel.clone(), centres, points)
            }
            (centres, points) => {
                let (kernel, centres) = (
                    kernels::convert(&self.kernel)?,
                    SparseVector::unwrap(centres)?,
                );
                prior.deviations(kernel, &centres, &Vector::unwrap(points)?)
            }
        }
    }

    fn scaled(&self, points: &Vectors) -> Result<Vectors> {
        check::same_size(
            "coordinates of each point",
            self.centres.dimension(),
            points.dimension(),
        )?;
        (self.scaling.as_ref()).map_or_else(|| Ok(points.clone()), |it| points.scaled(it))
    }

    /// The prediction at a point where the functions have these values.
    pub fn conclude(&self, values: &[f64]) -> f64 {
        match &self.classes {
            Some(classes) => classes[winner(classes.len(), values, self.are_log_odds)],
            None => values[0],
        }
    }

    /// The prediction at each point, and the value of the first function there.
    pub fn answers(&self, points: &Vectors) -> Result<Vec<(f64, f64)>> {
        self.map_values(points, |values| {
            (self.conclude(values), values.first().map_or(0.0, |f| *f))
        })
    }

    /// For each point, each fitted class with its probability. The lists are empty if the model gives none.
    pub fn chances(&self, points: &Vectors) -> Result<Vec<Chances>> {
        let Some(classes) = self.classes.as_ref().filter(|_| self.are_log_odds) else {
            return Ok(vec![Chances::default(); points.len()]);
        };
        self.map_values(points, |log_odds| {
            Chances(
                classes
                    .iter()
                    .copied()
                    .zip(couple(classes.len(), log_odds))
                    .collect(),
            )
        })
    }

    /// With one more coordinate, at which every centre is zero.
    pub fn widened(&self) -> Result<Self> {
        let mut wide = self.clone();
        match &mut wide.centres {
            Vectors::Sparse(_, dimension) => *dimension += 1,
            Vectors::Dense(centres) => {
                let values = centres.iter().flat_map(|z| z.iter().chain(&[0.0]));
                *centres = Points::from_flat(values.copied().collect(), centres.width() + 1)?;
            }
        }
        if let Some(scaling) = &mut wide.scaling {
            scaling.shift.push(0.0);
            scaling.scale.push(1.0);
        }
        Ok(wide)
    }

    /// With the linear kernel, Σᵢ αᵢ k(·, zᵢ) is k(·, w) for the one centre w = Σᵢ αᵢ zᵢ.
    pub fn collapse(&mut self) -> Result<()> {
        let (dimension, mut weights) = (self.centres.dimension(), Vec::new());
        let mut w = vec![0.0; dimension];
        for (place, terms) in self.functions.iter_mut().enumerate() {
            let mut touched = Vec::new();
            for (&centre, &coefficient) in terms.centres.iter().zip(&terms.coefficients) {
                self.centres.visit(centre, |j, z| {
                    touched.extend((w[j] == 0.0).then_some(j));
                    w[j] += coefficient * z;
                });
            }
            // Taking the weights leaves w zero for the next function.
            let taken = touched.into_iter().map(|j| (j, std::mem::take(&mut w[j])));
            let (indices, values): (Vec<_>, Vec<_>) = taken.filter(|pair| pair.1 != 0.0).unzip();
            check::no_overflow("a weight", &values)?;
            weights.push(SparseVector::new(indices.into_iter().zip(values))?);
            (terms.centres, terms.coefficients) = (vec![place], vec![1.0]);
        }
        self.centres = Vectors::Sparse(Points::from_items(weights), dimension).settled()?;
        Ok(())
    }
}

impl<X: ?Sized + Vector> Predict<X> for Predictor {
    fn predict(&self, points: &Points<X>) -> Result<Vec<f64>> {
        let points = X::wrap(points, self.centres.dimension());
        self.map_values(&points, |values| self.conclude(values))
    }
}

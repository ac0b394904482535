//! The SVM whose setting is a share of the points.

use crate::duality::Programme;
use crate::kernel::SharedKernel;
use crate::smo::{self, Progress, Solver, Sums};
use crate::svm::{SvmModel, hinge};
use crate::{Input, Kernel, Points, Result, check};
use std::{ops::ControlFlow, sync::Arc};

/// The settings of a ν-SVM. At most a share ν of the points end inside the margin, and at least that
/// share are support vectors.
///
/// The model is (f + b)/ρ, as in scikit-learn's `NuSVC`. It is the [`Svm`](crate::svm::Svm) for some C,
/// and its certificate and multipliers are those of that SVM.
///
/// In the book: [The meaning of ν](../../../book/losses.html#nu_property).
///
/// ```
/// use mercer::{Points, kernel::Linear, losses::NuSvm};
///
/// let points = Points::from_scalars([-3.0, -1.0, 1.0, 3.0])?;
/// let model = NuSvm::with_nu(Linear, 0.25).fit(&points, &[-1.0, -1.0, 1.0, 1.0])?;
/// assert_eq!(model.support(), [1, 2]);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct NuSvm<X: ?Sized + Input = [f64]> {
    kernel: SharedKernel<X>,
    nu: f64,
    solver: Solver,
}

impl_clone!(NuSvm: kernel, nu, solver);

impl<X: ?Sized + Input> NuSvm<X> {
    /// `nu` must be positive, and at most twice the share of the smaller class.
    pub fn with_nu(kernel: impl Kernel<X>, nu: f64) -> Self {
        Self {
            kernel: Arc::new(kernel),
            nu,
            solver: Solver::new(),
        }
    }

    /// The solver's tolerance and other settings.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Fits the labels ±1. A ν so small that the best margin is 0 is an error, as is stopping short.
    pub fn fit(&self, points: &Points<X>, labels: &[f64]) -> Result<SvmModel<X>> {
        let model = self.solve(points, labels, &vec![1.0; points.len()], smo::unobserved)?;
        model.certificate().require_converged()?;
        Ok(model)
    }

    /// The fit in which each point counts by its weight, however the search ends.
    pub(crate) fn solve(
        &self,
        points: &Points<X>,
        labels: &[f64],
        weights: &[f64],
        mut observer: impl FnMut(&Progress<'_>) -> ControlFlow<()>,
    ) -> Result<SvmModel<X>> {
        check::labels(points.len(), labels)?;
        let n = points.len() as f64;
        let mean = check::weights(points.len(), weights)? / n;
        let class = |y: f64| {
            Vec::from_iter(
                labels
                    .iter()
                    .zip(weights)
                    .map(|(&label, w)| f64::from(label == y) * w / mean),
            )
        };
        let (negative, positive) = (class(-1.0), class(1.0));
        let most = 2.0 * negative.iter().sum::<f64>().min(positive.iter().sum()) / n;
        let expected = "positive, and at most twice the share of the smaller class";
        check::parameter("nu", self.nu, self.nu > 0.0 && self.nu <= most, expected)?;

        // Each class carries νn/2, and the solver keeps it so.
        let total = self.nu * n / 2.0;
        let [negative, positive] = [negative, positive].map(|room| poured(total, &room));
        let start = positive
            .iter()
            .zip(negative)
            .map(|(positive, negative)| positive - negative)
            .collect();
        let variables = (0..points.len())
            .map(|i| hinge(i, labels[i], weights[i] / mean))
            .collect();
        let programme = Programme::new(self.kernel.clone(), points.clone(), variables)?;
        Ok(SvmModel::new(
            self.solver
                .solve_from(&programme, start, Sums::ByClass { total }, &mut observer)?,
            labels,
            1.0,
        ))
    }
}

/// Shares out a `total` by filling one `room` after another.
pub(super) fn poured(mut total: f64, rooms: &[f64]) -> Vec<f64> {
    let fill = |&room: &f64| {
        let part = total.min(room);
        total -= part;
        part
    };
    rooms.iter().map(fill).collect()
}

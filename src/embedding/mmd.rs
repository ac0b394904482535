//! The maximum mean discrepancy, its two estimates and its witness.

use super::mean_in_space as mean;
use crate::kernel::{self, SharedKernel};
use crate::{Error, Input, Kernel, Points, Result, RkhsFunction, check, rkhs};
use nalgebra::DVector;
use std::ops::Range;
use std::sync::Arc;

/// The maximum mean discrepancy MMD = ‖μ̂_p − μ̂_q‖ between a sample from p and a sample from q.
///
/// It takes O(n²) kernel values and O(n) memory, for n points in all. Its square is accurate to
/// a few roundings of the largest kernel value, so centre data that lies far from the origin
/// before using a linear or polynomial kernel.
///
/// In the book: [The distance between two samples](../../../book/embedding.html#the-distance-between-two-samples).
///
/// ```
/// use mercer::{Points, embedding::Mmd, kernel::Linear};
///
/// // With the linear kernel, the MMD is the distance between the ordinary means.
/// let (xs, zs) = (Points::from_scalars([1.0, 2.0])?, Points::from_scalars([3.0, 4.0, 8.0])?);
/// let mmd = Mmd::new(Linear, &xs, &zs)?;
/// approx::assert_abs_diff_eq!(mmd.biased_squared(), 3.5 * 3.5, epsilon = 1e-12);
/// approx::assert_abs_diff_eq!(mmd.unbiased_squared()?, 29.0 / 3.0, epsilon = 1e-12);
/// # Ok::<(), mercer::Error>(())
/// ```
#[derive(Debug)]
pub struct Mmd<X: ?Sized + Input = [f64]> {
    difference: RkhsFunction<X>,
    squared: f64,
    /// Where each sample lies among the pooled points.
    pub(crate) samples: [Range<usize>; 2],
    /// The values of μ̂_p and of μ̂_q at the pooled points.
    pub(crate) means: [DVector<f64>; 2],
    /// The values k(x, x) at the pooled points.
    pub(crate) diagonal: DVector<f64>,
}

impl_clone!(Mmd: difference, squared, samples, means, diagonal);

impl<X: ?Sized + Input> Mmd<X> {
    /// Compares the sample `xs` from p with the sample `zs` from q.
    pub fn new(kernel: impl Kernel<X>, xs: &Points<X>, zs: &Points<X>) -> Result<Self> {
        Self::in_space(&(Arc::new(kernel) as SharedKernel<X>), xs, zs)
    }

    /// As [`new`](Self::new), for a kernel that is already shared.
    pub(crate) fn in_space(k: &SharedKernel<X>, xs: &Points<X>, zs: &Points<X>) -> Result<Self> {
        check::at_least("points in the first sample", 1, xs.len())?;
        check::at_least("points in the second sample", 1, zs.len())?;
        let (mu_p, mu_q) = (mean(k, xs)?, mean(k, zs)?);
        let difference = mu_p.minus(&mu_q)?; // Δ, whose coefficients are `nu`
        let (pooled, nu) = (difference.centres(), difference.coefficients());
        let means = [mu_p.values(pooled)?, mu_q.values(pooled)?];
        let squared = nu.dot(&(&means[0] - &means[1])); // ‖Δ‖²
        check::no_overflow("the squared MMD", &[squared])?;
        let diagonal = kernel::diagonal(k, pooled)?;
        rkhs::check_squared_norm(squared, nu.as_slice(), &diagonal)?;
        Ok(Self {
            samples: [0..xs.len(), xs.len()..pooled.len()],
            squared: squared.max(0.0),
            diagonal: diagonal.into(),
            difference,
            means,
        })
    }

    /// The difference Δ = μ̂_p − μ̂_q. Its centres are the first sample, followed by the second.
    pub fn difference(&self) -> &RkhsFunction<X> {
        &self.difference
    }

    /// The estimate ‖μ̂_p − μ̂_q‖² of MMD². It is never negative, and too large on average.
    pub fn biased_squared(&self) -> f64 {
        self.squared
    }

    /// The estimate of MMD² that leaves out each point's kernel value with itself.
    ///
    /// It is right on average, and so is often negative when p = q. Each sample needs two points.
    ///
    /// In the book: [Leaving out the diagonals removes the bias](../../../book/embedding.html#mmd_unbiased).
    pub fn unbiased_squared(&self) -> Result<f64> {
        let [first, second] = self.samples.each_ref().map(Range::len);
        check::at_least(
            "points in each sample, for an unbiased MMD,",
            2,
            first.min(second),
        )?;
        let off_diagonal = |a: usize| {
            let size = self.samples[a].len() as f64;
            let diagonal = self.average(&self.diagonal, a);
            (size * self.inner(a, a) - diagonal) / (size - 1.0)
        };
        let estimate = off_diagonal(0) + off_diagonal(1) - 2.0 * self.inner(0, 1);
        check::no_overflow("the squared MMD", &[estimate])?;
        Ok(estimate)
    }

    /// The witness Δ/‖Δ‖: the function of norm 1 whose mean over the first sample most exceeds its
    /// mean over the second. It is an error if Δ cannot be told from zero.
    ///
    /// In the book: [The largest difference of means](../../../book/embedding.html#mmd_witness).
    pub fn witness(&self) -> Result<RkhsFunction<X>> {
        self.check_means_differ()?;
        self.difference.scaled(1.0 / self.squared.sqrt())
    }

    /// Refuses a value of ‖Δ‖² that rounding in its sums of n terms could explain.
    pub(crate) fn check_means_differ(&self) -> Result<()> {
        let nu = self.difference.coefficients();
        let rounding = (nu.len() + 8) as f64 * self.rounding_of_inner(nu);
        if self.squared > rounding {
            return Ok(());
        }
        Err(Error::SameMeans {
            squared_mmd: self.squared,
            rounding,
        })
    }

    /// The most that one rounding in each entry of K can change ⟨Δ, Φα⟩ = νᵀKα.
    pub(crate) fn rounding_of_inner(&self, alpha: &DVector<f64>) -> f64 {
        // An entry of K is at most the product of the lengths of its two features.
        let lengths = self.diagonal.map(|k| k.abs().sqrt());
        let nu = self.difference.coefficients();
        f64::EPSILON * nu.abs().dot(&lengths) * alpha.abs().dot(&lengths)
    }

    /// The inner product of the mean embeddings of samples `a` and `b`, each 0 or 1.
    pub(crate) fn inner(&self, a: usize, b: usize) -> f64 {
        self.average(&self.means[a], b)
    }

    /// The mean over sample `a` of `values`, which has an entry for each pooled point.
    pub(crate) fn average(&self, values: &DVector<f64>, a: usize) -> f64 {
        values.rows_range(self.samples[a].clone()).mean()
    }
}

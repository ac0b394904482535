//! The one error type of the library.

/// The result of anything in this crate that can be given bad input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a computation was refused or could not be finished.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting lies outside its range.
    #[error("{name} must be {expected}, but is {value:?}")]
    InvalidParameter {
        /// The setting.
        name: &'static str,
        /// What it was given.
        value: f64,
        /// Its range, in words.
        expected: &'static str,
    },
    /// Two sizes that must agree do not.
    #[error("the number of {what} must be {expected}, but is {found}")]
    SizeMismatch {
        /// What was counted.
        what: &'static str,
        /// The count that the other arguments call for.
        expected: usize,
        /// The count given.
        found: usize,
    },
    /// There are not enough of something.
    #[error("the number of {what} must be at least {needed}, but is {found}")]
    TooFew {
        /// What was counted.
        what: &'static str,
        /// The least count that will do.
        needed: usize,
        /// The count given.
        found: usize,
    },
    /// An index names a point that does not exist.
    #[error("index {index} is out of range for {len} points")]
    OutOfRange {
        /// The index given.
        index: usize,
        /// The number of points.
        len: usize,
    },
    /// A coordinate of a point is NaN or infinite.
    #[error("coordinate {coordinate} of point {point} is {value}, not a finite number")]
    NonFinitePoint {
        /// The point, counted from 0.
        point: usize,
        /// Its coordinate, counted from 0.
        coordinate: usize,
        /// What stands there.
        value: f64,
    },
    /// An entry of a list is not one of the values that the list may hold.
    #[error("the {what} at index {index} must be {expected}, but is {value:?}")]
    InvalidEntry {
        /// What the list holds.
        what: &'static str,
        /// The entry, counted from 0.
        index: usize,
        /// What stands there.
        value: f64,
        /// What may stand there, in words.
        expected: &'static str,
    },
    /// A classifier was shown one class only.
    #[error("every label is {label}: a classifier needs points of two classes")]
    OneClass {
        /// The label that all points have.
        label: f64,
    },
    /// The labels, or one of them, do not suit what was asked.
    #[error("{label} {fault}")]
    #[non_exhaustive]
    InvalidLabel {
        /// The label as it prints, with its index if one row is at fault.
        label: String,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// The model or the data has no place for what was asked, such as weights or a score.
    #[error("{what} is not defined {reason}")]
    #[non_exhaustive]
    Undefined {
        /// What was asked for.
        what: &'static str,
        /// Why there is none.
        reason: &'static str,
    },
    /// No function in the RKHS has different means on two samples.
    #[error(
        "the two samples have the same mean embedding: their squared MMD, {squared_mmd:.1e}, is \
         within rounding ({rounding:.1e}) of zero; try another kernel, or centre and scale the data"
    )]
    SameMeans {
        /// The squared distance between the embeddings, as computed.
        squared_mmd: f64,
        /// The most that rounding error could make it.
        rounding: f64,
    },
    /// Finite input led to NaN or infinity.
    #[error("{what} came to {value}: rescale the data or choose milder settings")]
    Overflow {
        /// The quantity that was being computed.
        what: &'static str,
        /// What it came to.
        value: f64,
    },
    /// A squared norm is negative by more than rounding explains.
    #[error("the kernel is not positive definite: it gives a squared norm of {squared_norm:e}")]
    Indefinite {
        /// The value of cᵀKc.
        squared_norm: f64,
    },
    /// A matrix, or the kernel behind it, is not symmetric.
    #[error(
        "the matrix is not symmetric: entry ({row}, {column}) differs from its mirror image by {difference:e}"
    )]
    NotSymmetric {
        /// The entry's row.
        row: usize,
        /// Its column.
        column: usize,
        /// The entry minus its mirror image.
        difference: f64,
    },
    /// A matrix that should be positive definite has no Cholesky factor.
    #[error(
        "the regularised matrix is not positive definite at row {row}: \
         raise the regulariser, rescale the data, or check that the kernel is positive definite"
    )]
    Singular {
        /// The first row whose pivot is not positive.
        row: usize,
    },
    /// A direct fit ran to its end, but rounding error may have spoiled it.
    #[error(
        "the fit would not survive rounding, which could move values of size {scale:.1e} by \
         {error:.1e}: the kernel's values reach {largest:.1e}, and lambda is only {lambda:e}; \
         centre and scale the data, or raise lambda"
    )]
    #[non_exhaustive]
    Inaccurate {
        /// The bound on the error of the fitted values.
        error: f64,
        /// The size of those values.
        scale: f64,
        /// The largest k(xᵢ, xᵢ).
        largest: f64,
        /// The regulariser.
        lambda: f64,
    },
    /// No function of the kernel's space takes the given values, as far as floating point can tell.
    #[error(
        "no interpolant within rounding: point {point} has the target {target:?}, but gets the \
         value {value:?}, as K is singular or nearly so; use ridge regression"
    )]
    NoInterpolant {
        /// The point whose target is missed by most, counted from 0.
        point: usize,
        /// Its target.
        target: f64,
        /// The value there of the interpolant through a largest independent set of points.
        value: f64,
    },
    /// Functions from the spaces of two different kernels were combined.
    #[error("the functions belong to different kernels: {left} and {right}")]
    DifferentKernels {
        /// The first kernel.
        left: String,
        /// The second kernel.
        right: String,
    },
    /// A solver stopped short of its tolerance.
    #[error(
        "not converged after {iterations} iterations: \
         the duality gap is {gap:.3e} and the KKT violation {violation:.3e}"
    )]
    NotConverged {
        /// The steps taken.
        iterations: usize,
        /// Primal minus dual objective where it stopped.
        gap: f64,
        /// The largest violation of the KKT conditions there.
        violation: f64,
    },
    /// An iterative fit cannot reach its tolerance, because rounding error is larger.
    #[error(
        "not converged after {iterations} iterations: rounding error is larger than the tolerance; \
         centre and scale the data, or raise the tolerance"
    )]
    Stalled {
        /// The steps taken.
        iterations: usize,
    },
    /// An iteration that has no duality gap ended with too much of its equations unsolved.
    #[error(
        "{what} did not converge: after {iterations} iterations the residual is {residual:.1e}; {remedy}"
    )]
    LargeResidual {
        /// The computation.
        what: &'static str,
        /// The steps taken.
        iterations: usize,
        /// What was left.
        residual: f64,
        /// The way out.
        remedy: &'static str,
    },
    /// A job would not fit in memory. Nothing was allocated.
    #[error(
        "{what} needs {} of memory, but {} is available: {remedy}",
        size(*needed, f64::ceil),
        size(*available, f64::floor)
    )]
    TooLarge {
        /// The job.
        what: String,
        /// The bytes that it needs.
        needed: f64,
        /// The bytes that are free.
        available: f64,
        /// The way out.
        remedy: &'static str,
    },
}

/// A number of bytes. What is needed is rounded up and what is free down, so the two never read alike.
fn size(bytes: f64, round: fn(f64) -> f64) -> String {
    if bytes < 1e9 {
        format!("{} MB", round(bytes / 1e6))
    } else {
        format!("{:.1} GB", round(bytes / 1e8) / 10.0)
    }
}

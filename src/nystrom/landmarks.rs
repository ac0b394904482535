//! Ways to choose landmarks among the points.

use crate::{Input, Kernel, Points, Result, check, kernel, memory, random};
use nalgebra::DVector;

/// `count` of the points, drawn uniformly without replacement.
///
/// With the same seed, a larger count extends the list that a smaller one gives.
///
/// In the book: [Choosing the landmarks](../../../book/nystrom.html#choosing-the-landmarks).
pub fn uniform_landmarks<X: ?Sized + Input>(
    points: &Points<X>,
    count: usize,
    seed: u64,
) -> Result<Points<X>> {
    check_count(count, points.len())?;
    points.select(&random::shuffled(points.len(), seed)[..count])
}

/// Up to `count` of the points, each the one whose k(·, x) is farthest from the span of those before.
///
/// This is the Cholesky factorisation of K with pivoting, stopped after m = `count` columns. It
/// takes O(nm²) time and O(nm) memory, and never forms K. It gives fewer landmarks, though at least
/// one, if they already span all the points up to rounding.
///
/// In the book: [One more landmark](../../../book/nystrom.html#greedy_step).
///
/// ```
/// use mercer::{Points, kernel::Gaussian, nystrom::greedy_landmarks};
///
/// let points = Points::from_scalars([0.0, 0.1, 0.0, 2.0])?;
/// let landmarks = greedy_landmarks(&Gaussian::new(1.0)?, &points, 4)?;
/// assert_eq!(landmarks, Points::from_scalars([0.0, 2.0, 0.1])?);
/// # Ok::<(), mercer::Error>(())
/// ```
pub fn greedy_landmarks<X: ?Sized + Input>(
    kernel: &impl Kernel<X>,
    points: &Points<X>,
    count: usize,
) -> Result<Points<X>> {
    pivoted_landmarks(kernel, points, count, |distances, _| distances.imax())
}

/// Landmarks one at a time. `choose` is given the squared distances from the span, and their rounding error.
pub(crate) fn pivoted_landmarks<X: ?Sized + Input>(
    kernel: &impl Kernel<X>,
    points: &Points<X>,
    count: usize,
    mut choose: impl FnMut(&DVector<f64>, f64) -> usize,
) -> Result<Points<X>> {
    check_count(count, points.len())?;
    kernel.validate()?;
    memory::ensure(
        points.len() as f64 * count as f64,
        || format!("choosing {count} landmarks among {} points", points.len()),
        "use fewer landmarks, or draw them uniformly",
    )?;
    let kernel_column = |j: usize| {
        let column = kernel::cross(kernel, points, &points.select(&[j])?)?;
        Ok(DVector::from_vec(column.data.into()))
    };
    let chosen = pivots(
        kernel::diagonal(kernel, points)?,
        &kernel_column,
        count,
        &mut choose,
    )?;
    // Where the kernel is zero on all the points, any one of them spans the rest.
    points.select(if chosen.is_empty() { &[0] } else { &chosen })
}

/// The numbers of those points, from the Gram matrix's `diagonal` and the columns that it asks for.
fn pivots(
    diagonal: Vec<f64>,
    kernel_column: &dyn Fn(usize) -> Result<DVector<f64>>,
    count: usize,
    choose: &mut dyn FnMut(&DVector<f64>, f64) -> usize,
) -> Result<Vec<usize>> {
    // The squared distances of all the k(·, xᵢ) from the span, which starts as {0}.
    let mut distances = DVector::from_vec(diagonal);
    let scale = distances.amax();
    let (mut chosen, mut columns) = (Vec::new(), Vec::<DVector<f64>>::new());
    while chosen.len() < count {
        let error = rounding(chosen.len(), scale);
        let pivot = choose(&distances, error);
        let distance = distances[pivot];
        if distance <= error {
            break;
        }
        let mut column = kernel_column(pivot)?;
        for earlier in &columns {
            column.axpy(-earlier[pivot], earlier, 1.0);
        }
        column /= distance.sqrt();
        distances -= column.component_mul(&column);
        chosen.push(pivot);
        columns.push(column);
    }
    check::no_overflow("a squared distance", distances.as_slice())?;
    check::squared_norm(distances.min(), scale)?;
    Ok(chosen)
}

pub(super) fn check_count(count: usize, points: usize) -> Result<()> {
    check::at_least("landmarks", 1, count)?;
    check::at_least("points to draw the landmarks from", count, points)
}

/// What rounding may leave of a squared distance, at first at most `scale`, after so many steps.
fn rounding(steps: usize, scale: f64) -> f64 {
    8.0 * steps as f64 * f64::EPSILON * scale
}

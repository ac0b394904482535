//! Ways to choose landmarks among the points.

use crate::{Input, Points, Result, check, validation};

/// `count` of the points, drawn uniformly without replacement.
pub fn uniform_landmarks<X: ?Sized + Input>(
    points: &Points<X>,
    count: usize,
    seed: u64,
) -> Result<Points<X>> {
    check::at_least("landmarks", 1, count)?;
    check::at_least("points to draw the landmarks from", count, points.len())?;
    points.select(&validation::shuffled(points.len(), seed)[..count])
}

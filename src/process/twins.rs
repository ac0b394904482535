//! Rows that copy another but for rounding, as when two exports of one table are merged.
//!
//! Two targets at nearly one point that agree to the last digit would prove that there is no noise.

use super::geometry::Geometry;
use crate::{Input, rounding::last_place};

/// Targets that agree only to this share of their deviation may well agree by chance.
const COARSE: f64 = 0.02;

/// A twin is this many times nearer than any row with another target.
const NEARER: f64 = 10.0;

/// Each row is compared with so many of those whose targets come next.
const NEXT: usize = 50;

/// The `rows`, less one of each pair of twins. The targets have this `deviation`.
pub fn without_twins<X: ?Sized + Input>(
    geometry: &Geometry<X>,
    rows: &[usize],
    targets: &[f64],
    deviation: f64,
) -> Vec<usize> {
    let steps = Vec::from_iter(targets.iter().map(|&y| last_place(y)));
    let agree = |i: usize, j: usize| {
        let (y, z, step) = (targets[i], targets[j], steps[i].max(steps[j]));
        let is_rounded = (y - z).abs() <= 0.51 * step && step <= COARSE * deviation;
        // Single precision keeps more digits than a measurement has, unless they go on an offset.
        let is_narrowed = y != z && y as f32 == z as f32 && (y - z).abs() <= 1e-4 * deviation;
        is_rounded || is_narrowed
    };
    let are_twins = |i: usize, j: usize| {
        let distance = geometry.distance(i, j);
        // Exact copies that are still here were found to be ties by chance.
        let is_tie = distance == 0.0 && targets[i] == targets[j];
        let is_nearer = |&k: &usize| geometry.distance(i, k) < NEARER * distance && !agree(i, k);
        !is_tie && !rows.iter().any(is_nearer)
    };
    let mut sorted = rows.to_vec();
    sorted.sort_by(|&i, &j| targets[i].total_cmp(&targets[j]));
    let mut is_twin = vec![false; targets.len()];
    for (place, &i) in sorted.iter().enumerate() {
        let mut next = sorted[place + 1..].iter().take(NEXT);
        is_twin[i] = next.any(|&j| agree(i, j) && are_twins(i, j));
    }
    rows.iter().copied().filter(|&i| !is_twin[i]).collect()
}

//! The two-variable step, from which the whole solver is built.

/// How far to raise aᵢ and lower aⱼ: the η in [0, `room`] that maximises `slope` η − ½ `curvature` η².
///
/// The slope is δᵢ − δⱼ, the difference of the shortfalls, and the curvature Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.
#[inline(always)]
// ANCHOR: length
pub fn step_length(slope: f64, curvature: f64, room: f64) -> f64 {
    if slope <= 0.0 {
        0.0
    } else if slope < curvature * room {
        (slope / curvature).min(room)
    } else {
        // Still rising at the wall. This covers zero curvature too, with no division.
        room
    }
}
// ANCHOR_END: length

/// Moves `coefficient` by `step` towards `bound`, and onto it if only rounding lies between.
///
/// The KKT conditions ask whether a variable is at its bound, so nearly there will not do.
#[inline(always)]
pub fn advance(coefficient: f64, step: f64, bound: f64) -> f64 {
    let moved = coefficient + step;
    let rounding = 4.0 * f64::EPSILON * coefficient.abs().max(moved.abs());
    if (bound - moved).abs() <= rounding {
        bound
    } else {
        moved
    }
}

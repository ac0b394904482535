//! A case is one or two small samples, under the kernel ⟨x, z⟩². The second route writes out its
//! features. An expectation is exact: it is the mean over every sample that could be drawn.

use crate::support::*;
use mercer::Points;

/// Two samples of 1 to 8 points. In one pair of eight the second is the first twice over, so that
/// their embeddings are equal.
pub fn often_equal() -> (Points, Points) {
    let (xs, zs) = samples::two(8, 1..=3);
    let zs = if chance(0.125) { xs.concat(&xs).unwrap() } else { zs };
    samples::given_two((xs, zs))
}

/// Every sequence of `size` draws from `atoms`. All are equally likely.
pub fn all_samples(atoms: &Points, size: usize) -> Vec<Points> {
    let (base, size) = (atoms.len(), size as u32);
    let digits = |code: usize| Vec::from_iter((0..size).map(|i| code / base.pow(i) % base));
    (0..base.pow(size)).map(|code| atoms.select(&digits(code)).unwrap()).collect()
}

/// Every way to split the pooled points into samples of the same sizes.
pub fn all_splits(xs: &Points, zs: &Points) -> Vec<(Points, Points)> {
    let pooled = xs.concat(zs).unwrap();
    let split = |mask: u32| {
        let (first, second): (Vec<_>, Vec<_>) = (0..pooled.len()).partition(|i| mask >> i & 1 == 1);
        (pooled.select(&first).unwrap(), pooled.select(&second).unwrap())
    };
    let masks = (0..1u32 << pooled.len()).filter(|mask| mask.count_ones() as usize == xs.len());
    masks.map(split).collect()
}

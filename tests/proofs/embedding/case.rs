//! A case is one or two small samples, under the kernel ⟨x, z⟩². The second route writes out its
//! features. An expectation is exact: it is the mean over every sample that could be drawn.

use crate::support::*;
use mercer::{Points, Result, kernel};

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

pub fn pooled_gram(xs: &Points, zs: &Points) -> Result<DMatrix<f64>> {
    kernel::gram(&quadratic::kernel(), &xs.concat(zs)?)
}

/// An order of the entries of ν for each split but the observed one.
pub fn other_splits(n_p: usize, n_q: usize) -> Vec<Vec<usize>> {
    let order = |mask: u32| {
        let (mut positive, mut negative) = (0..n_p, n_p..n_p + n_q);
        let entry = |i| if mask >> i & 1 == 1 { positive.next() } else { negative.next() };
        (0..n_p + n_q).filter_map(entry).collect()
    };
    let masks = (0..1u32 << (n_p + n_q)).filter(|mask| mask.count_ones() as usize == n_p);
    // The least mask has the first sample first.
    masks.skip(1).map(order).collect()
}

/// The numbers 0, …, n − 1 in a uniformly random order.
pub fn shuffle(n: usize) -> Vec<usize> {
    let mut order = Vec::new();
    for i in 0..n {
        order.insert(draw(0..=i), i);
    }
    order
}

//! How the points lie: their distances, their copies, and which of them are neighbours.

use crate::kernel::{self, Kernel};
use crate::{Input, Points, SparseVector};
use std::any::Any;
use std::collections::HashMap;

/// The share of the points that may be closer to a neighbour than the spacing. So few say little.
const CLOSEST: f64 = 0.02;

/// If two rows have equal targets by chance more often than this, equal rows need not be copies.
const COMMON_TIES: f64 = 0.1;

/// The distances between points, by their rows. Those of points that are not vectors are between their features.
pub struct Geometry<'a, X: ?Sized + Input> {
    points: &'a Points<X>,
    kernel: &'a dyn Kernel<X>,
}

/// The shortest and the longest distance that matter in some points.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The distance between close neighbours.
    pub spacing: f64,
    pub span: f64,
}

impl<'a, X: ?Sized + Input> Geometry<'a, X> {
    pub fn new(points: &'a Points<X>, kernel: &'a dyn Kernel<X>) -> Self {
        Self { points, kernel }
    }

    fn sparse(&self) -> Option<&Points<SparseVector>> {
        (self.points as &dyn Any).downcast_ref()
    }

    pub fn distance(&self, i: usize, j: usize) -> f64 {
        let (x, z) = (&self.points[i], &self.points[j]);
        let square = if let (Some(x), Some(z)) = (x.coordinates(), z.coordinates()) {
            kernel::squared_distance(x, z)
        } else if let Some(sparse) = self.sparse() {
            let pairs = sparse[i].beside(&sparse[j]);
            pairs.map(|(x, z)| (x - z).powi(2)).sum()
        } else {
            self.kernel.eval(x, x) + self.kernel.eval(z, z) - 2.0 * self.kernel.eval(x, z)
        };
        square.abs().sqrt()
    }

    /// Bits that equal points share, and few others.
    fn key(&self, i: usize) -> Vec<u64> {
        let x = &self.points[i];
        if let Some(x) = x.coordinates() {
            // Adding 0 turns −0 into 0.
            x.iter().map(|x| (x + 0.0).to_bits()).collect()
        } else if let Some(sparse) = self.sparse() {
            let pairs = sparse[i].iter();
            pairs.flat_map(|(j, x)| [j as u64, x.to_bits()]).collect()
        } else {
            vec![self.kernel.eval(x, x).to_bits()]
        }
    }

    /// For each row, the first that has the same point.
    fn first_places(&self) -> Vec<usize> {
        let mut firsts: HashMap<Vec<u64>, Vec<usize>> = HashMap::new();
        let first_place = |i| {
            let alike = firsts.entry(self.key(i)).or_default();
            let earlier = alike.iter().copied().find(|&j| self.distance(i, j) == 0.0);
            earlier.unwrap_or_else(|| {
                alike.push(i);
                i
            })
        };
        (0..self.points.len()).map(first_place).collect()
    }

    /// The rows that are not copies of earlier ones.
    ///
    /// Two equal targets at one point would prove that there is no noise. But repeated measurements
    /// can also tie by chance, and then all are kept. The sign of that is that other repeats differ,
    /// and that ties are either the minority among repeats or common everywhere.
    pub fn without_copies(&self, targets: &[f64]) -> Vec<usize> {
        let places = self.first_places();
        let target = |i: usize| (targets[i] + 0.0).to_bits();
        let mut firsts = HashMap::new();
        let is_first = |&i: &usize| *firsts.entry((places[i], target(i))).or_insert(i) == i;
        let distinct = Vec::from_iter((0..places.len()).filter(is_first));

        let repeats = equal_pairs(places.iter());
        let ties = equal_pairs((0..places.len()).map(|i| (places[i], target(i))));
        let ties_anywhere = equal_pairs(distinct.iter().map(|&i| target(i)));
        let all_pairs = (distinct.len() as f64).powi(2) / 2.0;
        let is_chance = 2.0 * ties < repeats || ties_anywhere > COMMON_TIES * all_pairs;
        if ties < repeats && is_chance {
            return (0..places.len()).collect();
        }
        distinct
    }

    /// Parts the `rows` into blocks of neighbours, by halving until none has more than `most`.
    pub fn neighbourhoods(&self, rows: &[usize], most: usize) -> Vec<Vec<usize>> {
        if rows.len() <= most {
            return vec![rows.to_vec()];
        }
        let distance = |i, j| self.distance(i, j);
        let (one_end, other_end) = ends(rows, &distance);
        let side = |&i: &usize| (distance(i, one_end) - distance(i, other_end), i);
        let mut sides = Vec::from_iter(rows.iter().map(side));
        sides.sort_by(|a, b| a.0.total_cmp(&b.0));
        let sorted = Vec::from_iter(sides.iter().map(|&(_, i)| i));
        let halves = sorted.chunks(rows.len().div_ceil(2));
        halves
            .flat_map(|half| self.neighbourhoods(half, most))
            .collect()
    }
}

/// The number of pairs of equal `items`.
fn equal_pairs<T: std::hash::Hash + Eq>(items: impl Iterator<Item = T>) -> f64 {
    let mut counts = HashMap::new();
    let mut pairs = 0.0;
    for item in items {
        let earlier = counts.entry(item).or_insert(0.0);
        pairs += *earlier;
        *earlier += 1.0;
    }
    pairs
}

/// Two of the `rows` that are at least half as far apart as any two.
fn ends(rows: &[usize], distance: &dyn Fn(usize, usize) -> f64) -> (usize, usize) {
    let farthest = |from: usize| {
        let distances = rows.iter().map(|&i| (distance(from, i), i));
        distances
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(from, |(_, i)| i)
    };
    let one_end = farthest(rows[0]);
    (one_end, farthest(one_end))
}

impl Extent {
    /// That of the rows in some `blocks`. If all the points are the same, any length will do.
    pub fn of(blocks: &[Vec<usize>], distance: &dyn Fn(usize, usize) -> f64) -> Self {
        let mut gaps = Vec::new();
        for block in blocks {
            for &i in block {
                let distances = block.iter().map(|&j| distance(i, j));
                gaps.extend(distances.filter(|&it| it > 0.0).reduce(f64::min));
            }
        }
        gaps.sort_by(f64::total_cmp);
        let (one_end, other_end) = ends(&blocks.concat(), distance);
        let span = Some(distance(one_end, other_end)).filter(|&it| it > 0.0);
        let span = span.unwrap_or(1.0);
        let close = gaps.get((CLOSEST * gaps.len() as f64) as usize);
        // A shorter distance is lost in the rounding of the longest.
        let spacing = close.map_or(span, |gap| gap.max(span * f64::EPSILON));
        Self { spacing, span }
    }
}

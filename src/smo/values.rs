//! Keeps the values f(xᵢ) up to date as the coefficients change. Nearly all the time goes here.

use super::cache::Cache;
use crate::duality::Programme;
use crate::kernel::{self, SharedKernel, block};
use crate::{Input, Result};
use faer::MatMut;

/// Points whose values stopped being updated, with the weights that f had at that moment.
struct Sleepers {
    points: Vec<usize>,
    weights: Vec<f64>,
}

pub struct Values<'a, X: ?Sized + Input> {
    kernel: &'a SharedKernel<X>,
    points: Vec<&'a X>,
    /// The coefficient of each point in f.
    weights: Vec<f64>,
    values: Vec<f64>,
    /// The points whose values are current, in increasing order, and their inputs.
    awake: Vec<usize>,
    awake_points: Vec<&'a X>,
    asleep: Vec<Sleepers>,
    cache: Cache,
    /// The largest k(x, x), which bounds every kernel value.
    largest_value: f64,
    /// The sum of the sizes of all changes to the weights since the values were computed afresh.
    travelled: f64,
    evaluations: u64,
}

impl<'a, X: ?Sized + Input> Values<'a, X> {
    /// The values of f = 0.
    pub fn new(programme: &'a Programme<X>, cache_bytes: usize) -> Result<Self> {
        let (points, n) = (programme.points.refs(), programme.points.len());
        let diagonal = kernel::diagonal(&programme.kernel, &programme.points)?;
        Ok(Self {
            kernel: &programme.kernel,
            weights: vec![0.0; n],
            values: vec![0.0; n],
            awake: (0..n).collect(),
            awake_points: points.clone(),
            asleep: Vec::new(),
            cache: Cache::new(&points, cache_bytes),
            largest_value: diagonal.into_iter().fold(0.0, f64::max),
            travelled: 0.0,
            evaluations: n as u64,
            points,
        })
    }

    /// The value at every point. Those of sleeping points are out of date.
    #[inline(always)]
    pub fn all(&self) -> &[f64] {
        &self.values
    }

    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    /// The size of the rounding error that the updates may have left in a value.
    pub fn drift(&self) -> f64 {
        f64::EPSILON * self.travelled * self.largest_value
    }

    /// Writes the Gram matrix of `points` into `gram`.
    pub fn fill_gram(&mut self, points: &[usize], gram: MatMut<'_, f64>) -> Result<()> {
        let inputs = self.inputs(points);
        self.evaluations += points.len().pow(2) as u64;
        block::fill(self.kernel, &inputs, &inputs, gram)
    }

    /// Adds each change to its point's weight, and its effect to the values that are awake.
    /// Returns the number of kernel values that this took.
    pub fn apply(&mut self, changes: Vec<(usize, f64)>) -> Result<u64> {
        let changes = merged(changes);
        for &(point, change) in &changes {
            self.weights[point] += change;
            self.travelled += change.abs();
        }
        let mut sums = vec![0.0; self.awake.len()];
        let wanted = self
            .cache
            .admit(changes.iter().map(|&(point, _)| point), self.awake.len());
        self.cache.fill(
            self.kernel,
            &self.awake_points,
            &wanted,
            &self.inputs(&wanted),
        )?;
        let missed = self.cache.add_sums(changes, &mut sums)?;
        let (centres, weights): (Vec<&X>, Vec<f64>) = missed
            .iter()
            .map(|&(point, change)| (self.points[point], change))
            .unzip();
        block::add_sums(
            self.kernel,
            &self.awake_points,
            &centres,
            &weights,
            &mut sums,
        )?;
        self.awake
            .iter()
            .zip(sums)
            .for_each(|(&point, sum)| self.values[point] += sum);
        let evaluations = (wanted.len() + missed.len()) as u64 * self.awake.len() as u64;
        self.evaluations += evaluations;
        Ok(evaluations)
    }

    /// Puts all other points to sleep.
    pub fn keep_only(&mut self, points: impl Iterator<Item = usize>) {
        let mut is_kept = vec![false; self.points.len()];
        points.for_each(|point| is_kept[point] = true);
        let rows: Vec<usize> = (0..self.awake.len())
            .filter(|&row| is_kept[self.awake[row]])
            .collect();
        if rows.len() == self.awake.len() {
            return;
        }
        self.cache.keep_only(&rows, &is_kept);
        let (awake, points) = self.awake.iter().partition(|&&point| is_kept[point]);
        self.asleep.push(Sleepers {
            points,
            weights: self.weights.clone(),
        });
        self.awake = awake;
        self.awake_points = self.inputs(&self.awake);
    }

    /// Makes every value current. A sleeper hears only of the weights that changed while it slept.
    pub fn wake(&mut self) -> Result<()> {
        if self.asleep.is_empty() {
            return Ok(());
        }
        for sleepers in std::mem::take(&mut self.asleep) {
            self.catch_up(&sleepers)?;
        }
        self.cache.clear();
        self.awake = (0..self.points.len()).collect();
        self.awake_points = self.points.clone();
        Ok(())
    }

    /// Computes every value afresh, for the function with these weights.
    pub fn recompute(&mut self, weights: Vec<f64>) -> Result<()> {
        let n = self.points.len();
        (self.weights, self.values, self.travelled) = (weights, vec![0.0; n], 0.0);
        self.catch_up(&Sleepers {
            points: (0..n).collect(),
            weights: vec![0.0; n],
        })
    }

    fn catch_up(&mut self, sleepers: &Sleepers) -> Result<()> {
        let changes = self
            .weights
            .iter()
            .zip(&sleepers.weights)
            .map(|(new, old)| new - old);
        let changed = self
            .points
            .iter()
            .copied()
            .zip(changes)
            .filter(|&(_, change)| change != 0.0);
        let (centres, changes): (Vec<&X>, Vec<f64>) = changed.unzip();
        let mut sums = vec![0.0; sleepers.points.len()];
        block::add_sums(
            self.kernel,
            &self.inputs(&sleepers.points),
            &centres,
            &changes,
            &mut sums,
        )?;
        self.evaluations += (centres.len() as u64) * (sums.len() as u64);
        sleepers
            .points
            .iter()
            .zip(sums)
            .for_each(|(&point, sum)| self.values[point] += sum);
        Ok(())
    }

    fn inputs(&self, points: &[usize]) -> Vec<&'a X> {
        points.iter().map(|&point| self.points[point]).collect()
    }
}

/// One change for each point.
fn merged(mut changes: Vec<(usize, f64)>) -> Vec<(usize, f64)> {
    changes.sort_by_key(|&(point, _)| point);
    let same_point = changes.chunk_by(|a, b| a.0 == b.0);
    same_point
        .map(|run| (run[0].0, run.iter().map(|&(_, change)| change).sum()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Points, duality::Variable, kernel::Linear};

    #[test]
    fn sleepers_cost_nothing_until_they_wake() -> Result<()> {
        let variables = vec![Variable::new(0, 1.0, 0.0, 1.0)];
        let programme = Programme::new(Linear, Points::from_scalars([1.0, 2.0, 3.0])?, variables)?;
        let mut values = Values::new(&programme, 0)?;
        // Two changes to one point take one column.
        assert_eq!(values.apply(vec![(0, 4.0), (1, -1.0), (0, 1.0)])?, 6);
        assert_eq!(values.all(), [3.0, 6.0, 9.0]);
        values.keep_only([2].into_iter());
        assert_eq!(values.apply(vec![(2, -2.0)])?, 1);
        assert_eq!(values.all(), [3.0, 6.0, -9.0]);
        values.wake()?;
        assert_eq!(values.all(), [-3.0, -6.0, -9.0]);
        // The weights have moved by 8 in all, and no kernel value exceeds 9.
        assert_eq!(values.drift(), 72.0 * f64::EPSILON);
        values.recompute(vec![0.0, 2.0, 0.0])?;
        assert_eq!((values.all(), values.drift()), (&[4.0, 8.0, 12.0][..], 0.0));
        Ok(())
    }
}

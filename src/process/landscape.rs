//! The evidence of some rows as a function of the parameters, and the two ways to move on it.

use super::ascent::{Ascent, Height};
use super::evidence::diagonal_slopes;
use super::profile::{self, Reduced, Terms};
use super::role::Role;
use super::{Process, Tunable, Tuning};
use crate::rounding::TERM_ERROR;
use crate::{Input, Points, Result, kernel};
use nalgebra::DVector;

/// Beyond this multiple of n k(x, x), the noise hides the kernel, and the evidence is level.
pub(super) const ALL_NOISE: f64 = 1e4;

/// Some rows, in blocks that are taken to be independent. With one block, the evidence is exact.
pub(super) struct Landscape<'a, X: ?Sized + Input> {
    /// All the points that will be fitted, whether or not they are in a block.
    pub points: &'a Points<X>,
    /// The rows of each block.
    pub rows: Vec<Vec<usize>>,
    /// The points and the targets of each block.
    pub blocks: Vec<(Points<X>, Vec<f64>)>,
    /// Of the targets, about the prior's mean.
    pub variance: f64,
    /// The least noise, as a share of the largest k(x, x).
    pub floor: f64,
    pub has_bias: bool,
}

/// A prior with its log evidence.
pub(super) struct Candidate<K> {
    pub kernel: K,
    pub noise: f64,
    pub log_evidence: f64,
}

impl<X: ?Sized + Input> Landscape<'_, X> {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// The point at which k(x, x) is largest, and that value, or 1 if all are 0.
    fn largest(&self, kernel: &impl Tunable<X>) -> Result<(&X, f64)> {
        let (row, size) = DVector::from(kernel::diagonal(kernel, self.points)?).argmax();
        Ok((&self.points[row], if size > 0.0 { size } else { 1.0 }))
    }

    /// The kernel with the best noise and, if its amplitudes allow that, the best overall scale.
    pub fn profile<K: Tunable<X>>(&self, kernel: &K) -> Result<Candidate<K>> {
        self.profile_by(kernel, |terms| terms)
    }

    /// The same, for a likelihood whose terms are an `adjust`ment of those of the evidence.
    pub fn profile_by<K: Tunable<X>>(
        &self,
        kernel: &K,
        adjust: fn(Terms) -> Terms,
    ) -> Result<Candidate<K>> {
        let mut reduced = Vec::new();
        for (points, targets) in &self.blocks {
            let gram = kernel::gram(kernel, points)?;
            reduced.push(Reduced::new(gram, targets, self.has_bias));
        }
        let terms = |lambda| {
            let add = |sum, block: &Reduced| Some(sum + block.terms(lambda)?);
            reduced.iter().try_fold(Terms::default(), add).map(adjust)
        };
        let (x, size) = self.largest(kernel)?;
        let is_scale_free = scaled(kernel, 2.0)?.eval(x, x) == 2.0 * kernel.eval(x, x);
        let is_scale_free = is_scale_free && kernel.roles().contains(&Role::Amplitude);
        let (least, most) = if is_scale_free {
            (self.floor * size, ALL_NOISE * self.len() as f64 * size)
        } else {
            (self.floor * size, self.len() as f64 * self.variance)
        };
        let best = profile::best(&terms, least..=most, is_scale_free)?;
        Ok(Candidate {
            kernel: scaled(kernel, best.scale)?,
            noise: best.scale * best.lambda,
            log_evidence: best.log_evidence,
        })
    }

    /// Climbs by the gradient. The unknowns are the logarithms of the kernel's parameters, and that of
    /// the noise as a share of the largest k(x, x), so that its floor is the same everywhere.
    pub fn climb<K: Tunable<X>>(&self, kernel: &K, noise: f64) -> Result<Tuning<K>> {
        let parameters = DVector::from(kernel.parameters());
        let count = parameters.len();
        let process_at = |at: &DVector<f64>| -> Result<Process<K>> {
            let moved = parameters.component_mul(&at.rows(0, count).map(f64::exp));
            let kernel = kernel.with_parameters(moved.as_slice())?;
            let noise = self.floor * self.largest(&kernel)?.1 * at[count].exp();
            Ok(Process::new(kernel, noise).bias(self.has_bias))
        };
        let above_floor = (noise / (self.floor * self.largest(kernel)?.1)).ln();
        // A noise that was on the floor may have been rounded off it.
        let above_floor = if above_floor < 1e-12 {
            0.0
        } else {
            above_floor
        };
        let start = DVector::zeros(count).push(above_floor);
        let height = self.height(&process_at(&start)?, f64::NEG_INFINITY)?;
        let mut ascent = Ascent::new(start, height.expect("the evidence is finite"), 0.0);
        let status = ascent.climb(&|at, needed| self.height(&process_at(at)?, needed));
        Ok(Tuning {
            process: process_at(&ascent.at)?,
            log_evidence: ascent.height.value,
            status,
            iterations: ascent.iterations,
            at_limit: Vec::from_iter(ascent.is_on_floor().then_some(count)),
            rows: self.len(),
        })
    }

    /// The log evidence with its gradient in the unknowns of the climb, if it is above what is `needed`.
    fn height<K: Tunable<X>>(&self, process: &Process<K>, needed: f64) -> Result<Option<Height>> {
        let shared = process.shared();
        let solve = |(points, targets): &(Points<X>, Vec<f64>)| shared.solve(points, targets);
        let solutions = self.blocks.iter().map(solve).collect::<Result<Vec<_>>>()?;
        let value: f64 = solutions.iter().map(|it| it.log_evidence).sum();
        if value <= needed {
            return Ok(None);
        }
        let (x, size) = self.largest(&process.kernel)?;
        let size_slopes = diagonal_slopes(&process.kernel, x)?.push(0.0) / size;
        let mut gradient = DVector::zeros(size_slopes.len());
        for ((points, _), solved) in self.blocks.iter().zip(&solutions) {
            gradient += process.gradient(points, solved)?;
        }
        // At a fixed share, the noise moves with the largest k(x, x).
        gradient += gradient[gradient.len() - 1] * size_slopes;
        // Each row's variance given the others is at least s², and has the error of a kernel value.
        let rounding = self.len() as f64 * TERM_ERROR * size / process.noise;
        Ok(Some(Height {
            value,
            gradient,
            rounding,
        }))
    }
}

/// The kernel with each of its amplitudes multiplied by `factor`.
pub(super) fn scaled<X: ?Sized + Input, K: Tunable<X>>(kernel: &K, factor: f64) -> Result<K> {
    let mut parameters = kernel.parameters();
    for (parameter, role) in parameters.iter_mut().zip(kernel.roles()) {
        if role == Role::Amplitude {
            *parameter *= factor;
        }
    }
    kernel.with_parameters(&parameters)
}

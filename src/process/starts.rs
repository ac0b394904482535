//! The values worth trying for each parameter. They come from the data, so its units do not matter.

use super::geometry::{Extent, Geometry};
use super::landscape::Landscape;
use super::role::Role;
use super::{Process, Tunable, evidence::diagonal_slopes, periods};
use crate::kernel::{self, Linear, OnSparse};
use crate::{Input, Points, Result, SparseVector};
use nalgebra::DVector;
use std::{any::Any, ops::Range};

/// Below a third of the spacing, a kernel takes every point to be unrelated to every other.
const SHORTEST: f64 = 1.0 / 3.0;

/// Beyond a few spans, a kernel is a low polynomial on the data, and the climb can do the rest.
const LONGEST: f64 = 8.0;

/// With few rows, a kernel that is nearly constant on the data can have a peak of its own.
const FAR_BEYOND: [f64; 4] = [32768.0, 2048.0, 128.0, 32.0];

/// The share of the span that a length has if nothing else is known.
const NEUTRAL: f64 = 0.25;

/// Fewer rows than this have low peaks that lie close together. They are also cheap to search finely.
const FEW_ROWS: usize = 250;
const VERY_FEW_ROWS: usize = 80;

/// What the data say of where the parameters should lie.
pub(super) struct Starts<'a, X: ?Sized + Input> {
    landscape: &'a Landscape<'a, X>,
    pub roles: Vec<Role>,
    /// For each parameter that is a length, the extent of the points in its coordinates.
    extents: Vec<Option<Extent>>,
    /// The parameters that suit the data if nothing else is known, but for amplitudes.
    neutral: Vec<f64>,
}

impl<'a, X: ?Sized + Input> Starts<'a, X> {
    pub fn new<K: Tunable<X>>(landscape: &'a Landscape<X>, kernel: &K) -> Result<Self> {
        let roles = kernel.roles();
        let extents = roles.iter().map(|&role| extent(landscape, kernel, role));
        let mut starts = Self {
            extents: extents.collect::<Result<_>>()?,
            neutral: kernel.parameters(),
            landscape,
            roles,
        };
        for j in 0..starts.roles.len() {
            starts.neutral[j] = match starts.roles[j] {
                Role::Shape => 1.0,
                _ => starts.length(j, NEUTRAL),
            };
        }
        Ok(starts)
    }

    /// The value of parameter `j` at which its length is this `share` of the span, if it has a length.
    fn length(&self, j: usize, share: f64) -> f64 {
        let Some(length) = self.extents[j].map(|extent| share * extent.span) else {
            return self.neutral[j];
        };
        match self.roles[j] {
            Role::Length { factor, power, .. } => factor * length.powf(power),
            Role::Gain { offset } => offset / (length * length),
            _ => length,
        }
    }

    /// Shares of the span, from the longest down to [`SHORTEST`] times the spacing.
    fn shares(&self, extent: Extent) -> Vec<f64> {
        let rows = self.landscape.len();
        let (step, beyond) = if rows < VERY_FEW_ROWS && self.is_simple() {
            (2f64.powf(0.125), &FAR_BEYOND[..])
        } else if rows < FEW_ROWS {
            (2f64.sqrt(), &FAR_BEYOND[..])
        } else {
            (2.0, &[][..])
        };
        let least = SHORTEST * extent.spacing / extent.span;
        let shares = std::iter::successors(Some(LONGEST), |share| Some(share / step));
        let shares = shares.take_while(|&share| share >= least);
        beyond.iter().copied().chain(shares).collect()
    }

    /// Whether one length, or none, is all that there is to search besides the scale and the noise.
    pub fn is_simple(&self) -> bool {
        let is_other = |role: &&Role| !role.is_length() && **role != Role::Redundant;
        let others = Vec::from_iter(self.roles.iter().filter(is_other));
        let lengths = self.roles.iter().filter(|role| role.is_length()).count();
        lengths <= 1 && matches!(others[..], [] | [Role::Amplitude])
    }

    /// The kernel with the neutral parameters, whose terms are each as large as the targets.
    pub fn neutral<K: Tunable<X>>(&self, kernel: &K) -> Result<K> {
        self.with_lengths(kernel, NEUTRAL)
    }

    fn with_lengths<K: Tunable<X>>(&self, kernel: &K, share: f64) -> Result<K> {
        let all = 0..self.roles.len();
        let parameters = Vec::from_iter(all.clone().map(|j| self.length(j, share)));
        let mut kernel = kernel.with_parameters(&parameters)?;
        for j in all.rev().filter(|&j| self.roles[j].is_factor()) {
            kernel = self.with_size(&kernel, j, self.landscape.variance)?;
        }
        Ok(kernel)
    }

    /// Kernels whose lengths all shrink together, with some variants at each length.
    ///
    /// A term with no length, such as a line, may have to be far larger than the others. Unless that is
    /// tried now, another term takes its place.
    pub fn together<K: Tunable<X>>(&self, kernel: &K) -> Vec<Result<Vec<K>>> {
        let all = 0..self.roles.len();
        let lengths = all.clone().filter(|&j| self.roles[j].is_length());
        let ladders = lengths.filter_map(|j| Some(self.shares(self.extents[j]?)));
        let shares = ladders.max_by_key(Vec::len).unwrap_or(vec![NEUTRAL]);
        let is_rigid = |&j: &usize| {
            self.has_terms()
                && self.roles[j].is_factor()
                && self.term(j).all(|i| self.extents[i].is_none())
        };
        let rigid = Vec::from_iter(all.filter(is_rigid));
        let variants = |share| {
            let mut variants = vec![self.with_lengths(kernel, share)?];
            for &j in &rigid {
                for factor in [1e3, 1e6, 1e9] {
                    variants.push(self.with_size(
                        &variants[0],
                        j,
                        factor * self.landscape.variance,
                    )?);
                }
            }
            Ok(variants)
        };
        shares.into_iter().map(variants).collect()
    }

    /// The places of the parameters in the same term as `j`. They follow its amplitude, up to the next.
    fn term(&self, j: usize) -> Range<usize> {
        let count = self.roles.len();
        let is_factor = |&i: &usize| self.roles[i].is_factor();
        let first = (0..=j).rev().find(is_factor).map_or(0, |it| it + 1);
        first..(j + 1..count).find(is_factor).unwrap_or(count)
    }

    /// The values to try for parameter `j` alone, in order.
    pub fn values<K: Tunable<X>>(&self, best: &Process<K>, j: usize) -> Result<Vec<f64>> {
        let around = |centre: f64, ratio: f64, steps: i32| {
            Vec::from_iter((-steps..=steps).map(|step| centre * ratio.powi(step)))
        };
        Ok(match (self.roles[j], self.extents[j]) {
            (Role::Length { .. } | Role::Gain { .. }, Some(extent)) => {
                Vec::from_iter(self.shares(extent).iter().map(|&it| self.length(j, it)))
            }
            (Role::Period, _) => self.periods(best)?,
            (Role::Amplitude | Role::Weight, _) if self.has_terms() => {
                let sized = self.with_size(&best.kernel, j, self.landscape.variance)?;
                around(sized.parameters()[j], 100.0, 4)
            }
            (Role::Shape, _) => around(1.0, 3.0, 2),
            (Role::Unknown, _) => around(self.neutral[j], 10f64.sqrt(), 24),
            _ => Vec::new(),
        })
    }

    /// Whether the kernel has several terms, so that their sizes matter apart from the overall scale.
    fn has_terms(&self) -> bool {
        self.roles.iter().filter(|role| role.is_factor()).count() > 1
    }

    /// Kernels like the `best` so far, in which parameter `j` has this `value`.
    ///
    /// A term that was of no use has shrunk away, and no value would show in the evidence. So it is
    /// made as large as the noise, which it might explain, or as the targets, or in between.
    pub fn variants<K: Tunable<X>>(
        &self,
        best: &Process<K>,
        j: usize,
        value: f64,
    ) -> Result<Vec<K>> {
        let mut parameters = best.kernel.parameters();
        let term = self.term(j);
        let amplitude = term.start.checked_sub(1);
        if self.roles[j] == Role::Period {
            // The rest of the term was tuned to a wrong period.
            parameters[term.clone()].copy_from_slice(&self.neutral[term]);
        }
        parameters[j] = value;
        let kernel = best.kernel.with_parameters(&parameters)?;
        match amplitude {
            Some(amplitude) if amplitude != j && self.has_terms() => {
                let variance = self.landscape.variance;
                let sizes = [best.noise, best.noise.sqrt() * variance.sqrt(), variance];
                sizes
                    .iter()
                    .map(|&size| self.with_size(&kernel, amplitude, size))
                    .collect()
            }
            _ => Ok(vec![kernel]),
        }
    }

    /// The kernel in which the term with the amplitude `j` has this mean value of k(x, x).
    fn with_size<K: Tunable<X>>(&self, kernel: &K, j: usize, size: f64) -> Result<K> {
        // A term is its own slope in the logarithm of its amplitude.
        let mut total = 0.0;
        for x in self.landscape.points.iter() {
            total += diagonal_slopes(kernel, x)?[j];
        }
        let mut parameters = kernel.parameters();
        if total > 0.0 {
            parameters[j] *= size / (total / self.landscape.points.len() as f64);
        }
        kernel.with_parameters(&parameters)
    }

    /// The periods that show along any column, in the targets or in what the `best` prior leaves of them.
    fn periods<K: Tunable<X>>(&self, best: &Process<K>) -> Result<Vec<f64>> {
        let Landscape {
            points,
            blocks,
            rows,
            ..
        } = self.landscape;
        let targets = DVector::from(Vec::from_iter(blocks.iter().flat_map(|it| it.1.clone())));
        let centred = targets.add_scalar(-targets.mean());
        let mut residuals = Vec::new();
        for (points, targets) in blocks {
            residuals.extend(best.shared().solve(points, targets)?.alpha.iter());
        }
        let mut found = Vec::new();
        for column in 0..points.width() {
            let x = |&i: &usize| coordinate(&points[i], column);
            let xs = Vec::from_iter(rows.iter().flatten().map(x));
            found.extend(periods::likely(&xs, centred.as_slice()));
            found.extend(periods::likely(&xs, &residuals));
        }
        found.sort_by(f64::total_cmp);
        found.dedup();
        Ok(found)
    }
}

/// The mean of ‖x‖², or 1 if there is none.
fn mean_square<X: ?Sized + Input>(points: &Points<X>) -> Result<f64> {
    let any: &dyn Any = points;
    let squares = match any.downcast_ref::<Points<SparseVector>>() {
        Some(sparse) => kernel::diagonal(&OnSparse(Linear), sparse)?,
        None => any
            .downcast_ref()
            .map_or(Ok(vec![1.0]), |it| kernel::diagonal(&Linear, it))?,
    };
    let mean = DVector::from(squares).mean();
    Ok(if mean > 0.0 { mean } else { 1.0 })
}

/// The lengths over which a parameter in this `role` changes the kernel, if it has a length.
fn extent<X: ?Sized + Input>(
    Landscape { points, rows, .. }: &Landscape<X>,
    kernel: &impl Tunable<X>,
    role: Role,
) -> Result<Option<Extent>> {
    Ok(match role {
        Role::Length {
            column: Some(column),
            ..
        } => {
            let x = |i: usize| coordinate(&points[i], column);
            Some(Extent::of(rows, &|i, j| (x(i) - x(j)).abs()))
        }
        Role::Length { .. } | Role::Period => {
            let geometry = Geometry::new(points, kernel);
            Some(Extent::of(rows, &|i, j| geometry.distance(i, j)))
        }
        Role::Gain { .. } => {
            // Well outside this range, one power of xᵀz is all that is left of a polynomial.
            let radius = mean_square(points)?.sqrt();
            Some(Extent {
                spacing: radius / 10.0,
                span: radius * 4.0,
            })
        }
        _ => None,
    })
}

/// Only kernels on dense vectors have parameters that ask for this.
fn coordinate<X: ?Sized + Input>(x: &X, column: usize) -> f64 {
    x.coordinates().map_or(0.0, |x| x[column])
}

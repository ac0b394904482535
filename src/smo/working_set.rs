//! The small problem on a working set, solved by two-variable steps on vector registers.

use super::pair::{advance, step_length};
use crate::duality::Variable;
use crate::{Error, Result};
use nalgebra::DMatrix;
use pulp::bytemuck::cast_slice_mut;
use pulp::{Simd, WithSimd};

/// Lists are padded to a multiple of the widest register, with slots that cannot move.
const LANES: usize = 8;

/// The variables of a working set, in slots 0, 1, …, with the kernel values among them.
pub struct WorkingSet {
    pub gram: DMatrix<f64>,
    pub coefficients: Vec<f64>,
    bounds: Vec<(f64, f64)>,
    diagonal: Vec<f64>,
    shortfalls: Vec<f64>,
    /// 0 where a coefficient can rise and −∞ where it cannot. Adding this replaces a branch.
    can_rise: Vec<f64>,
    /// 0 where a coefficient can fall and +∞ where it cannot.
    can_fall: Vec<f64>,
}

impl WorkingSet {
    /// Takes each member's variable, coefficient and shortfall t − f(x). `gram` is the old set's
    /// matrix, whose memory is used again; the caller fills it for the members.
    pub fn new(
        members: impl Iterator<Item = (Variable, f64, f64)>,
        has_bias: bool,
        gram: DMatrix<f64>,
    ) -> Self {
        let mut slots: Vec<_> = members
            .map(|(v, a, shortfall)| ((v.lower, v.upper), a, shortfall))
            .collect();
        let members = slots.len();
        if !has_bias {
            // An unbounded variable with a zero feature takes up the equality, and so lifts it.
            slots.push(((f64::NEG_INFINITY, f64::INFINITY), 0.0, 0.0));
        }
        let size = slots.len().next_multiple_of(LANES);
        slots.resize(size, ((0.0, 0.0), 0.0, 0.0));
        let mut cells: Vec<f64> = gram.data.into();
        cells.resize(size * size, 0.0);
        let mut gram = DMatrix::from_vec(size, size, cells);
        gram.rows_mut(members, size - members).fill(0.0);
        gram.columns_mut(members, size - members).fill(0.0);
        Self {
            gram,
            bounds: slots.iter().map(|slot| slot.0).collect(),
            coefficients: slots.iter().map(|slot| slot.1).collect(),
            shortfalls: slots.iter().map(|slot| slot.2).collect(),
            diagonal: Vec::new(),
            can_rise: vec![0.0; size],
            can_fall: vec![0.0; size],
        }
    }

    /// Steps until the violation is at most `tolerance`, or `max_steps` times. Returns the count.
    pub fn solve(&mut self, tolerance: f64, max_steps: usize) -> Result<usize> {
        self.diagonal = self.gram.diagonal().data.into();
        (0..self.bounds.len()).for_each(|slot| self.set(slot, self.coefficients[slot]));
        pulp::Arch::new().dispatch(Steps {
            set: self,
            tolerance,
            max_steps,
        })
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, coefficient: f64) {
        let (lower, upper) = self.bounds[slot];
        self.coefficients[slot] = coefficient;
        self.can_rise[slot] = if coefficient < upper {
            0.0
        } else {
            f64::NEG_INFINITY
        };
        self.can_fall[slot] = if coefficient > lower {
            0.0
        } else {
            f64::INFINITY
        };
    }

    #[inline(always)]
    fn column(gram: &DMatrix<f64>, slot: usize) -> &[f64] {
        &gram.as_slice()[slot * gram.nrows()..][..gram.nrows()]
    }

    /// The slot that most wants to rise, and the KKT violation.
    #[inline(always)]
    fn most_eager<S: Simd>(&self, simd: S) -> (usize, f64) {
        let mut highest = Leader::new(simd);
        let mut lowest = simd.splat_f64s(f64::INFINITY);
        let barriers = lanes::<S>(&self.can_rise)
            .iter()
            .zip(lanes::<S>(&self.can_fall));
        for (&shortfall, (&can_rise, &can_fall)) in
            lanes::<S>(&self.shortfalls).iter().zip(barriers)
        {
            highest.offer(simd.add_f64s(shortfall, can_rise));
            lowest = simd.min_f64s(lowest, simd.add_f64s(shortfall, can_fall));
        }
        let (slot, highest) = highest.winner();
        (slot, highest - simd.reduce_min_f64s(lowest))
    }

    /// The slot whose fall, with the rise of slot `i`, promises the most: slope² / curvature.
    #[inline(always)]
    fn best_partner<S: Simd>(&self, simd: S, i: usize) -> usize {
        let (own_shortfall, own_diagonal) = (
            simd.splat_f64s(self.shortfalls[i]),
            simd.splat_f64s(self.diagonal[i]),
        );
        let least_curvature =
            simd.splat_f64s((f64::EPSILON * self.diagonal[i]).max(f64::MIN_POSITIVE));
        let (zero, minus_two) = (simd.splat_f64s(0.0), simd.splat_f64s(-2.0));
        let kernel = lanes::<S>(Self::column(&self.gram, i))
            .iter()
            .zip(lanes::<S>(&self.diagonal));
        let states = lanes::<S>(&self.shortfalls)
            .iter()
            .zip(lanes::<S>(&self.can_fall));
        let mut best = Leader::new(simd);
        for ((&between, &diagonal), (&shortfall, &can_fall)) in kernel.zip(states) {
            let slope = simd.max_f64s(
                simd.sub_f64s(own_shortfall, simd.add_f64s(shortfall, can_fall)),
                zero,
            );
            let curvature =
                simd.mul_add_e_f64s(minus_two, between, simd.add_f64s(own_diagonal, diagonal));
            let curvature = simd.max_f64s(curvature, least_curvature);
            best.offer(simd.div_f64s(simd.mul_f64s(slope, slope), curvature));
        }
        best.winner().0
    }

    /// Raises slot `i` and lowers slot `j` by the best amount. Returns whether anything moved.
    #[inline(always)]
    fn step(&mut self, i: usize, j: usize) -> Result<bool> {
        let (old_i, old_j) = (self.coefficients[i], self.coefficients[j]);
        let (upper, lower) = (self.bounds[i].1, self.bounds[j].0);
        // ANCHOR: step
        let slope = self.shortfalls[i] - self.shortfalls[j];
        let curvature = self.diagonal[i] + self.diagonal[j] - 2.0 * self.gram[(j, i)];
        let length = step_length(slope, curvature, (upper - old_i).min(old_j - lower));
        self.set(i, advance(old_i, length, upper));
        self.set(j, advance(old_j, -length, lower));

        let columns = Self::column(&self.gram, i)
            .iter()
            .zip(Self::column(&self.gram, j));
        for (shortfall, (k_i, k_j)) in self.shortfalls.iter_mut().zip(columns) {
            *shortfall -= length * (k_i - k_j);
        }
        // ANCHOR_END: step
        if curvature < -f64::EPSILON.sqrt() * (self.diagonal[i] + self.diagonal[j]) {
            return Err(Error::Indefinite {
                squared_norm: curvature,
            });
        }
        Ok(self.coefficients[i] != old_i || self.coefficients[j] != old_j)
    }
}

struct Steps<'a> {
    set: &'a mut WorkingSet,
    tolerance: f64,
    max_steps: usize,
}

impl WithSimd for Steps<'_> {
    type Output = Result<usize>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Result<usize> {
        let Self {
            set,
            tolerance,
            max_steps,
        } = self;
        // ANCHOR: loop
        for steps in 0..max_steps {
            let (i, violation) = set.most_eager(simd);
            if violation <= tolerance || !set.step(i, set.best_partner(simd, i))? {
                return Ok(steps);
            }
        }
        // ANCHOR_END: loop
        Ok(max_steps)
    }
}

#[inline(always)]
fn lanes<S: Simd>(values: &[f64]) -> &[S::f64s] {
    S::as_simd_f64s(values).0
}

/// The largest value offered so far in each lane, and its slot.
struct Leader<S: Simd> {
    simd: S,
    values: S::f64s,
    slots: S::f64s,
    next_slots: S::f64s,
}

impl<S: Simd> Leader<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let mut slots = [simd.splat_f64s(0.0)];
        for (lane, slot) in cast_slice_mut::<_, f64>(&mut slots).iter_mut().enumerate() {
            *slot = lane as f64;
        }
        Self {
            simd,
            values: simd.splat_f64s(f64::NEG_INFINITY),
            slots: slots[0],
            next_slots: slots[0],
        }
    }

    #[inline(always)]
    fn offer(&mut self, values: S::f64s) {
        let simd = self.simd;
        self.slots = simd.select_f64s(
            simd.greater_than_f64s(values, self.values),
            self.next_slots,
            self.slots,
        );
        self.values = simd.max_f64s(values, self.values);
        self.next_slots = simd.add_f64s(self.next_slots, simd.splat_f64s(S::F64_LANES as f64));
    }

    /// The first slot with the largest value, so that ties do not depend on the register's width.
    #[inline(always)]
    fn winner(self) -> (usize, f64) {
        let simd = self.simd;
        let largest = simd.reduce_max_f64s(self.values);
        let is_behind = simd.greater_than_f64s(simd.splat_f64s(largest), self.values);
        let slots = simd.select_f64s(is_behind, simd.splat_f64s(f64::INFINITY), self.slots);
        (simd.reduce_min_f64s(slots) as usize, largest)
    }
}

//! The inner loop: one point z against a panel of points x, one x in each vector lane.

use super::Output;
use super::formula::Formula;
use crate::linalg::column_mut;
use pulp::bytemuck::{cast_slice, cast_slice_mut};
use pulp::{Simd, WithSimd};

/// Registers that work at once. With fewer, each would wait for its own last result.
pub const REGISTERS: usize = 8;

/// One number for each point of a panel.
pub type Lanes<S> = [<S as Simd>::f64s; REGISTERS];

/// A way to get Σₖ term(xₖ, zₖ) for every x of a panel.
pub trait CoordinateSums {
    /// The number of values to pack for each x.
    fn depth(&self) -> usize;

    /// Hands those values, for the point with index `i`, to `put` with their places.
    fn pack(&self, i: usize, put: impl FnMut(usize, f64));

    /// The sums for the point z with index `j`.
    fn sums<S: Simd>(&self, simd: S, panel: &[Lanes<S>], j: usize) -> Lanes<S>;
}

/// A whole block, ready for whichever instructions the processor has.
pub struct Panels<'a, F, R> {
    pub formula: F,
    pub route: R,
    pub shape: (usize, usize),
    pub(super) output: Output<'a>,
}

impl<F: Formula, R: CoordinateSums> WithSimd for Panels<'_, F, R> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let (rows, columns) = self.shape;
        let width = REGISTERS * S::F64_LANES;
        let zeros = [simd.splat_f64s(0.0); REGISTERS];
        let mut panel = vec![zeros; self.route.depth()];
        for start in (0..rows).step_by(width) {
            // Lanes past the last row keep older numbers, and their results are dropped.
            let count = width.min(rows - start);
            let cells: &mut [f64] = cast_slice_mut(panel.as_flattened_mut());
            for lane in 0..count {
                self.route
                    .pack(start + lane, |k, value| cells[k * width + lane] = value);
            }
            match &mut self.output {
                Output::Entries(entries) => {
                    for j in 0..columns {
                        let mut values = self.route.sums(simd, &panel, j);
                        for value in &mut values {
                            *value = self.formula.finish(simd, *value);
                        }
                        let column = &mut column_mut(entries, j)[start..];
                        column[..count].copy_from_slice(&cast_slice(&values)[..count]);
                    }
                }
                Output::Sums { weights, sums } => {
                    let mut totals = zeros;
                    for (j, &weight) in weights.iter().enumerate() {
                        let weight = simd.splat_f64s(weight);
                        let values = self.route.sums(simd, &panel, j);
                        for r in 0..REGISTERS {
                            let value = self.formula.finish(simd, values[r]);
                            totals[r] = simd.mul_add_e_f64s(weight, value, totals[r]);
                        }
                    }
                    crate::linalg::add_multiple(
                        &mut sums[start..][..count],
                        1.0,
                        cast_slice(&totals),
                    );
                }
            }
        }
    }
}

//! Three routes to the sum over coordinates, and the choice between them.
//!
//! The direct route is always accurate. The other two go through xᵀz, which is faster for sparse
//! or long vectors, and are taken only where [`Expansion::limit`] bounds their error.

use super::Block;
use super::formula::{Expansion, Formula};
use super::panel::{CoordinateSums, Lanes, Panels, REGISTERS};
use crate::linalg::{self, column_mut, view};
use faer::MatMut;
use faer::reborrow::ReborrowMut;
use nalgebra::DMatrix;
use pulp::bytemuck::{cast_slice, cast_slice_mut};
use pulp::{Arch, Simd, WithSimd};
use std::marker::PhantomData;

/// With fewer coordinates than this, the exponential costs more than the sum.
const SHORT: usize = 24;

/// With more, a panel outgrows the fastest cache, and a matrix product does better.
const LONG: usize = 80;

impl Block<'_> {
    /// Answers the request with the best vector instructions that the processor has.
    pub(in crate::kernel) fn vectorised(self, formula: impl Formula) {
        self.vectorised_on(Arch::new(), formula);
    }

    pub(super) fn vectorised_on<F: Formula>(self, arch: Arch, formula: F) {
        let dimension = self.xs[0].len();
        let Some(expansion) = formula.expansion().filter(|_| dimension >= SHORT) else {
            return self.direct(arch, formula);
        };
        if let Some(route) = Sparse::new(self.zs, expansion) {
            return self.run(arch, formula, route);
        }
        if dimension <= LONG {
            return self.direct(arch, formula);
        }
        self.by_tiles(|xs, zs, mut tile| {
            if expand_by_product(xs, zs, expansion, tile.rb_mut()) {
                arch.dispatch(Finish { formula, tile });
            } else {
                Block::entries(xs, zs, tile).direct(arch, formula);
            }
        });
    }

    fn direct<F: Formula>(self, arch: Arch, formula: F) {
        let route = Direct::<F> {
            zs: self.zs,
            formula: PhantomData,
        };
        self.run(arch, formula, route);
    }

    fn run(self, arch: Arch, formula: impl Formula, route: impl CoordinateSums) {
        arch.dispatch(Panels {
            formula,
            route,
            block: self,
        });
    }
}

/// Every coordinate, by the kernel's own term.
struct Direct<'a, F> {
    zs: &'a [&'a [f64]],
    formula: PhantomData<F>,
}

impl<F: Formula> CoordinateSums for Direct<'_, F> {
    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S, panel: &[Lanes<S>], j: usize) -> Lanes<S> {
        let mut sums = [simd.splat_f64s(0.0); REGISTERS];
        for (xs, &z) in panel.iter().zip(self.zs[j]) {
            let z = simd.splat_f64s(z);
            for r in 0..REGISTERS {
                sums[r] = F::add_term(simd, sums[r], xs[r], z);
            }
        }
        sums
    }
}

/// Only the coordinates where z is not zero. The panel's spare row holds the share of ‖x‖².
struct Sparse {
    expansion: Expansion,
    z_norms: Vec<f64>,
    /// The coordinate and the weighted value of each non-zero, for one z after another.
    terms: Vec<(usize, f64)>,
    starts: Vec<usize>,
}

impl Sparse {
    /// The route, if at most a third of the coordinates are in use and it is accurate.
    fn new(zs: &[&[f64]], expansion: Expansion) -> Option<Self> {
        let sample = &zs[..zs.len().min(16)];
        let in_use = sample
            .iter()
            .flat_map(|z| *z)
            .filter(|&&z| z != 0.0)
            .count();
        if 3 * in_use > sample.len() * zs[0].len() {
            return None;
        }
        let (mut z_norms, mut terms, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        let (mut places, mut values) = (vec![0; zs[0].len()], Vec::new());
        for z in zs {
            // Writing every index and keeping some avoids a branch that cannot be predicted.
            let mut count = 0;
            for (k, &value) in z.iter().enumerate() {
                places[count] = k;
                count += usize::from(value != 0.0);
            }
            values.clear();
            values.extend(places[..count].iter().map(|&k| z[k]));
            z_norms.push(expansion.share(&values));
            terms.extend(
                places
                    .iter()
                    .zip(&values)
                    .map(|(&k, z)| (k, expansion.product * z)),
            );
            starts.push(terms.len());
        }
        expansion.is_accurate(&z_norms).then_some(Self {
            expansion,
            z_norms,
            terms,
            starts,
        })
    }
}

impl CoordinateSums for Sparse {
    #[inline(always)]
    fn prepare<S: Simd>(&self, simd: S, panel: &mut [Lanes<S>]) {
        let (mut norms, spare) = ([simd.splat_f64s(0.0); REGISTERS], panel.len() - 1);
        if self.expansion.has_norms {
            for xs in &panel[..spare] {
                for r in 0..REGISTERS {
                    norms[r] = simd.mul_add_e_f64s(xs[r], xs[r], norms[r]);
                }
            }
        }
        panel[spare] = norms;
    }

    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S, panel: &[Lanes<S>], j: usize) -> Lanes<S> {
        let mut sums = panel[panel.len() - 1];
        for sum in &mut sums {
            *sum = simd.add_f64s(*sum, simd.splat_f64s(self.z_norms[j]));
        }
        for &(k, z) in &self.terms[self.starts[j]..self.starts[j + 1]] {
            let (xs, z) = (&panel[k], simd.splat_f64s(z));
            for r in 0..REGISTERS {
                sums[r] = simd.mul_add_e_f64s(xs[r], z, sums[r]);
            }
        }
        sums
    }
}

impl Expansion {
    /// What the norm of `x` adds to the sum.
    fn share(self, x: &[f64]) -> f64 {
        if self.has_norms {
            linalg::dot(x, x)
        } else {
            0.0
        }
    }

    fn is_accurate(self, z_norms: &[f64]) -> bool {
        z_norms.iter().all(|&norm| norm <= self.limit)
    }
}

/// Writes the sums into `tile` by one matrix product, unless that would be inaccurate.
fn expand_by_product(
    xs: &[&[f64]],
    zs: &[&[f64]],
    expansion: Expansion,
    mut tile: MatMut<'_, f64>,
) -> bool {
    // A distance does not depend on the origin, so move the origin to where the points are.
    let dimension = zs[0].len();
    let origin = if expansion.has_norms {
        zs[0]
    } else {
        &vec![0.0; dimension]
    };
    let as_columns = |points: &[&[f64]]| {
        let mut cells = Vec::with_capacity(dimension * points.len());
        for point in points {
            cells.extend(point.iter().zip(origin).map(|(x, origin)| x - origin));
        }
        DMatrix::from_vec(dimension, points.len(), cells)
    };
    let (xs, zs) = (as_columns(xs), as_columns(zs));
    let shares = |columns: &DMatrix<f64>| -> Vec<f64> {
        columns
            .as_slice()
            .chunks(dimension)
            .map(|x| expansion.share(x))
            .collect()
    };
    let (x_norms, z_norms) = (shares(&xs), shares(&zs));
    if !expansion.is_accurate(&z_norms) {
        return false;
    }
    for (j, z_norm) in z_norms.iter().enumerate() {
        for (sum, x_norm) in column_mut(&mut tile, j).iter_mut().zip(&x_norms) {
            *sum = x_norm + z_norm;
        }
    }
    linalg::add_product(tile, expansion.product, view(&xs).transpose(), view(&zs));
    true
}

/// Turns a tile of sums into kernel values.
struct Finish<'a, F> {
    formula: F,
    tile: MatMut<'a, f64>,
}

impl<F: Formula> WithSimd for Finish<'_, F> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        for j in 0..self.tile.ncols() {
            for cells in column_mut(&mut self.tile, j).chunks_mut(REGISTERS * S::F64_LANES) {
                let mut sums = [simd.splat_f64s(0.0); REGISTERS];
                cast_slice_mut(&mut sums)[..cells.len()].copy_from_slice(cells);
                cells.copy_from_slice(&cast_slice(&self.formula.finish(simd, sums))[..cells.len()]);
            }
        }
    }
}

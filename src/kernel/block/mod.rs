//! Kernel values in bulk. Nothing here changes what a kernel means, only how long it takes.
//!
//! [`fill`] and [`add_sums`] cut a job into blocks for the threads. A kernel then evaluates its
//! [`Block`]: point by point, from the blocks of its parts, or with vector instructions.

mod dense;
mod direct;
mod exp;
mod formula;
mod panel;
mod route;
mod sparse;
#[cfg(test)]
mod tests;

pub use formula::{Gaussian, Laplace, Polynomial};

use super::Kernel;
use crate::linalg::{self, column_mut, view_mut};
use crate::{Input, Result, check, parallel};
use faer::MatMut;
use faer::reborrow::ReborrowMut;

/// The side of a tile of kernel values, which stays in a core's own cache.
const TILE: usize = 256;

/// Fewer kernel values than this take less time than waking a thread.
const WORTH_A_THREAD: usize = 1 << 15;

/// Writes k(xᵢ, zⱼ) into row i and column j of `entries`.
pub fn fill<X: ?Sized + Input>(
    kernel: &impl Kernel<X>,
    xs: &[&X],
    zs: &[&X],
    entries: MatMut<'_, f64>,
) -> Result<()> {
    parallel::for_each(tiles(xs, zs, entries), |(xs, zs, mut entries)| {
        kernel.eval_block(Block::entries(xs, zs, entries.rb_mut()));
        (0..zs.len())
            .try_for_each(|j| check::no_overflow("a kernel value", column_mut(&mut entries, j)))
    })
}

/// Adds Σⱼ wⱼ k(xᵢ, zⱼ) to `sums[i]`, without storing the kernel values.
pub fn add_sums<X: ?Sized + Input>(
    kernel: &impl Kernel<X>,
    xs: &[&X],
    zs: &[&X],
    weights: &[f64],
    sums: &mut [f64],
) -> Result<()> {
    if zs.is_empty() {
        return Ok(());
    }
    let rows = rows_per_piece(xs.len(), zs.len());
    let pieces = xs.chunks(rows).zip(sums.chunks_mut(rows)).collect();
    parallel::for_each(pieces, |(xs, sums): (_, &mut [f64])| {
        let output = Output::Sums {
            weights,
            sums: &mut *sums,
        };
        kernel.eval_block(Block { xs, zs, output });
        check::no_overflow("a sum of kernel values", sums)
    })
}

/// Enough pieces to keep the threads level, and no more, since each piece reads every column's point.
fn rows_per_piece(rows: usize, columns: usize) -> usize {
    (rows / 16)
        .clamp(TILE / 2, 8 * TILE)
        .max(WORTH_A_THREAD / columns)
        .next_multiple_of(TILE / 4)
}

type Tile<'a, X> = (&'a [&'a X], &'a [&'a X], MatMut<'a, f64>);

fn tiles<'a, X: ?Sized>(
    xs: &'a [&'a X],
    zs: &'a [&'a X],
    entries: MatMut<'a, f64>,
) -> Vec<Tile<'a, X>> {
    let mut tiles = Vec::new();
    for (zs, columns) in zs.chunks(TILE).zip(linalg::column_chunks(entries, TILE)) {
        let rows = xs.chunks(TILE).zip(linalg::row_chunks(columns, TILE));
        tiles.extend(rows.map(|(xs, tile)| (xs, zs, tile)));
    }
    tiles
}

/// A request for the values k(xᵢ, zⱼ). Neither list is empty, and all points have one dimension.
pub struct Block<'a, X: ?Sized = [f64]> {
    xs: &'a [&'a X],
    zs: &'a [&'a X],
    output: Output<'a>,
}

enum Output<'a> {
    /// Store each value.
    Entries(MatMut<'a, f64>),
    /// Add the weighted sum of each row.
    Sums {
        weights: &'a [f64],
        sums: &'a mut [f64],
    },
}

impl<'a, X: ?Sized + Input> Block<'a, X> {
    fn entries(xs: &'a [&'a X], zs: &'a [&'a X], entries: MatMut<'a, f64>) -> Self {
        Self {
            xs,
            zs,
            output: Output::Entries(entries),
        }
    }

    /// Answers the request one value at a time.
    pub(super) fn pointwise(self, eval: impl Fn(&X, &X) -> f64) {
        self.by_tiles(|xs, zs, mut tile| {
            for (j, z) in zs.iter().enumerate() {
                for (entry, x) in column_mut(&mut tile, j).iter_mut().zip(xs) {
                    *entry = eval(x, z);
                }
            }
        });
    }

    /// Answers it for the kernel `rule(first(x, z), second(x, z))`.
    pub(super) fn combine(
        self,
        first: &impl Kernel<X>,
        second: &impl Kernel<X>,
        rule: impl Fn(f64, f64) -> f64,
    ) {
        let mut buffer = tile_buffer(self.xs.len(), self.zs.len());
        self.by_tiles(|xs, zs, mut tile| {
            let mut other = view_mut(&mut buffer).submatrix_mut(0, 0, xs.len(), zs.len());
            first.eval_block(Block::entries(xs, zs, tile.rb_mut()));
            second.eval_block(Block::entries(xs, zs, other.rb_mut()));
            for j in 0..zs.len() {
                for (entry, other) in column_mut(&mut tile, j)
                    .iter_mut()
                    .zip(column_mut(&mut other, j))
                {
                    *entry = rule(*entry, *other);
                }
            }
        });
    }

    /// Answers it for the kernel `left(x) * kernel(x, z) * right(z)`.
    pub(super) fn rescale(
        self,
        kernel: &impl Kernel<X>,
        left: impl Fn(&X) -> f64,
        right: impl Fn(&X) -> f64,
    ) {
        self.by_tiles(|xs, zs, mut tile| {
            kernel.eval_block(Block::entries(xs, zs, tile.rb_mut()));
            let lefts: Vec<f64> = xs.iter().map(|x| left(x)).collect();
            for (j, z) in zs.iter().enumerate() {
                let right = right(z);
                for (entry, left) in column_mut(&mut tile, j).iter_mut().zip(&lefts) {
                    *entry = left * *entry * right;
                }
            }
        });
    }

    /// Answers either kind of request, given a way to fill a tile.
    fn by_tiles(self, mut fill_tile: impl FnMut(&[&X], &[&X], MatMut<'_, f64>)) {
        let (weights, sums) = match self.output {
            Output::Entries(entries) => return fill_tile(self.xs, self.zs, entries),
            Output::Sums { weights, sums } => (weights, sums),
        };
        let mut buffer = tile_buffer(self.xs.len(), self.zs.len());
        for (xs, sums) in self.xs.chunks(TILE).zip(sums.chunks_mut(TILE)) {
            for (zs, weights) in self.zs.chunks(TILE).zip(weights.chunks(TILE)) {
                let mut tile = view_mut(&mut buffer).submatrix_mut(0, 0, xs.len(), zs.len());
                fill_tile(xs, zs, tile.rb_mut());
                for (j, &weight) in weights.iter().enumerate() {
                    linalg::add_multiple(sums, weight, column_mut(&mut tile, j));
                }
            }
        }
    }
}

fn tile_buffer(rows: usize, columns: usize) -> nalgebra::DMatrix<f64> {
    linalg::zeros(rows.min(TILE), columns.min(TILE))
}

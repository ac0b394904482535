//! Large symmetric matrices, stored by half and factored in place.

use super::{STRIP, add_product, solve_rows, view, view_mut, zeros};
use crate::{Error, Result, check, parallel};
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor::{self as llt, LltError};
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::linalg::triangular_solve::{
    solve_lower_triangular_in_place, solve_upper_triangular_in_place,
};
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Accum, MatMut, MatRef, Par};
use nalgebra::{DMatrix, DVector};

/// A symmetric matrix, as strips of columns that each run from the diagonal down.
pub struct Symmetric {
    size: usize,
    strips: Vec<DMatrix<f64>>,
}

impl Symmetric {
    /// The count of numbers that a matrix of this size stores, at most.
    pub fn storage(size: usize) -> f64 {
        size as f64 * (size + STRIP) as f64 / 2.0
    }

    pub fn zeros(size: usize) -> Self {
        let strip = |start| zeros(size - start, STRIP.min(size - start));
        Self {
            size,
            strips: (0..size).step_by(STRIP).map(strip).collect(),
        }
    }

    /// Has `fill(start, strip)` write each strip, whose first entry is at (`start`, `start`).
    pub fn from_strips(
        size: usize,
        fill: impl Fn(usize, MatMut<'_, f64>) -> Result<()> + Sync,
    ) -> Result<Self> {
        let mut matrix = Self::zeros(size);
        let strips = matrix.strips.iter_mut().enumerate().collect();
        parallel::for_each(strips, |(index, strip)| {
            fill(index * STRIP, view_mut(strip))
        })?;
        Ok(matrix)
    }

    /// The matrix plus `shift` × I.
    pub fn plus_identity(mut self, shift: f64) -> Self {
        for strip in &mut self.strips {
            (0..strip.ncols()).for_each(|j| strip[(j, j)] += shift);
        }
        self
    }

    /// Replaces each entry by `rule(row, column, entry)`, which must keep the matrix symmetric.
    pub fn map(mut self, rule: impl Fn(usize, usize, f64) -> f64 + Sync) -> Result<Self> {
        let strips = (0..).step_by(STRIP).zip(&mut self.strips).collect();
        parallel::for_each(strips, |(start, strip): (usize, &mut DMatrix<f64>)| {
            let height = strip.nrows();
            for (j, column) in (start..).zip(strip.as_mut_slice().chunks_mut(height)) {
                for (i, entry) in (start..).zip(column) {
                    *entry = rule(i, j, *entry);
                }
            }
            check::no_overflow("a matrix entry", strip.as_slice())
        })?;
        Ok(self)
    }

    /// Adds ZᵀZ.
    pub fn add_gram_of_columns(&mut self, z: &DMatrix<f64>) -> Result<()> {
        add_outer_product(&mut self.strips, 1.0, view(z).transpose())
    }

    /// Overwrites the matrix with the lower triangular L for which it is LLᵀ.
    pub fn cholesky(mut self) -> Result<Cholesky> {
        for index in 0..self.strips.len() {
            let (done, later) = self.strips.split_at_mut(index + 1);
            let width = done[index].ncols();
            let (mut corner, mut below) = view_mut(&mut done[index]).split_at_row_mut(width);
            factor_corner(corner.rb_mut(), index * STRIP)?;
            solve_rows(corner.rb(), below.rb_mut())?;
            add_outer_product(later, -1.0, below.rb())?;
        }
        Ok(Cholesky(self))
    }
}

/// Adds `scale` × AAᵀ to the matrix that `strips` hold.
fn add_outer_product(strips: &mut [DMatrix<f64>], scale: f64, a: MatRef<'_, f64>) -> Result<()> {
    use BlockStructure::{Rectangular, TriangularLower};
    parallel::for_each(
        strips.iter_mut().enumerate().collect(),
        |(index, strip): (usize, &mut DMatrix<f64>)| {
            let (height, width) = strip.shape();
            let (top, rest) = a.subrows(index * STRIP, height).split_at_row(width);
            let (corner, below) = view_mut(strip).split_at_row_mut(width);
            triangular::matmul(
                corner,
                TriangularLower,
                Accum::Add,
                top,
                Rectangular,
                top.transpose(),
                Rectangular,
                scale,
                Par::Seq,
            );
            add_product(below, scale, rest, top.transpose());
            Ok(())
        },
    )
}

/// Factors the square block on the diagonal that begins at row `start`.
fn factor_corner(corner: MatMut<'_, f64>, start: usize) -> Result<()> {
    let scratch =
        llt::cholesky_in_place_scratch::<f64>(corner.nrows(), Par::Seq, Default::default());
    let mut scratch = MemBuffer::new(scratch);
    match llt::cholesky_in_place(
        corner,
        Default::default(),
        Par::Seq,
        MemStack::new(&mut scratch),
        Default::default(),
    ) {
        Ok(_) => Ok(()),
        Err(LltError::NonPositivePivot { index }) => Err(Error::Singular { row: start + index }),
    }
}

/// The factor L of a positive definite matrix A = LLᵀ.
pub struct Cholesky(Symmetric);

impl Cholesky {
    /// A⁻¹b, by one pass forwards through L and one backwards through Lᵀ.
    pub fn solve(&self, b: &DVector<f64>) -> Result<DVector<f64>> {
        let Symmetric { size, strips } = &self.0;
        check::same_size("entries of the right-hand side", *size, b.len())?;
        let mut x = b.clone();
        for (index, strip) in strips.iter().enumerate() {
            let ((corner, below), (mut here, later)) = split(strip, &mut x, index);
            solve_lower_triangular_in_place(corner, here.rb_mut(), Par::Seq);
            add_product(later, -1.0, below, here.rb());
        }
        for (index, strip) in strips.iter().enumerate().rev() {
            let ((corner, below), (mut here, later)) = split(strip, &mut x, index);
            add_product(here.rb_mut(), -1.0, below.transpose(), later.rb());
            solve_upper_triangular_in_place(corner.transpose(), here, Par::Seq);
        }
        check::no_overflow("the solution of a linear system", x.as_slice())?;
        Ok(x)
    }
}

type Halves<T> = (T, T);

/// A strip's corner and what lies below it, with the matching parts of `x`.
fn split<'a>(
    strip: &'a DMatrix<f64>,
    x: &'a mut DVector<f64>,
    index: usize,
) -> (Halves<MatRef<'a, f64>>, Halves<MatMut<'a, f64>>) {
    let (height, width) = strip.shape();
    let x = MatMut::from_column_major_slice_mut(&mut x.as_mut_slice()[index * STRIP..], height, 1);
    (view(strip).split_at_row(width), x.split_at_row_mut(width))
}

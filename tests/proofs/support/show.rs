//! Sets out inputs and results, for a failure and for the page.

use mercer::{Points, RkhsFunction};
use nalgebra::{DMatrix, Dim, Matrix, RawStorage};

/// The significant digits that a number is shown with, unless more are needed to see a difference.
pub const DIGITS: usize = 4;

/// A number, a vector or a matrix.
pub trait Numbers {
    /// A vector lies along a row, to save lines.
    fn numbers(&self) -> DMatrix<f64>;
}

impl Numbers for f64 {
    fn numbers(&self) -> DMatrix<f64> {
        DMatrix::repeat(1, 1, *self)
    }
}

impl<R: Dim, C: Dim, S: RawStorage<f64, R, C>> Numbers for Matrix<f64, R, C, S> {
    fn numbers(&self) -> DMatrix<f64> {
        let is_vector = C::try_to_usize() == Some(1);
        let (rows, columns) = if is_vector { (1, self.len()) } else { self.shape() };
        DMatrix::from_iterator(rows, columns, self.iter().copied())
    }
}

impl<T: Numbers> Numbers for &T {
    fn numbers(&self) -> DMatrix<f64> {
        T::numbers(self)
    }
}

/// Rows of text. A single number, or a phrase, is one row of one cell.
pub type Cells = Vec<Vec<String>>;

pub trait Show {
    fn cells(&self) -> Cells;
}

impl<T: Numbers> Show for T {
    fn cells(&self) -> Cells {
        cells(&self.numbers(), DIGITS)
    }
}

impl Show for Points {
    fn cells(&self) -> Cells {
        self.to_matrix().cells()
    }
}

impl Show for usize {
    fn cells(&self) -> Cells {
        self.to_string().cells()
    }
}

impl Show for bool {
    fn cells(&self) -> Cells {
        String::from(if *self { "yes" } else { "no" }).cells()
    }
}

impl Show for String {
    fn cells(&self) -> Cells {
        vec![vec![self.clone()]]
    }
}

impl Show for RkhsFunction {
    fn cells(&self) -> Cells {
        let term = |(x, &alpha): (&[f64], &f64)| {
            let point = Vec::from_iter(x.iter().map(|&x| decimal(x, DIGITS))).join(", ");
            let point = if x.len() > 1 { format!("({point})") } else { point };
            let weight =
                if alpha.abs() == 1.0 { String::new() } else { decimal(alpha.abs(), DIGITS) };
            format!(" {} {weight}k(·, {point})", if alpha < 0.0 { '−' } else { '+' })
        };
        let terms =
            self.centres().iter().zip(self.coefficients()).filter(|(_, alpha)| **alpha != 0.0);
        let sum: String = terms.map(term).collect();
        let negative = sum.strip_prefix(" − ").map(|rest| format!("−{rest}"));
        negative.unwrap_or(sum.strip_prefix(" + ").unwrap_or("0").into()).cells()
    }
}

pub fn cells(matrix: &DMatrix<f64>, digits: usize) -> Cells {
    let row = |i| (0..matrix.ncols()).map(|j| decimal(matrix[(i, j)], digits)).collect();
    (0..matrix.nrows()).map(row).collect()
}

/// `value` to so many significant digits, with a power of ten only if it needs one.
pub fn decimal(value: f64, digits: usize) -> String {
    let round = |value: f64, digits: usize| format!("{value:.0$e}", digits - 1).parse().unwrap();
    // In two stages, or two values on either side of 0.23125 would look different.
    let rounded: f64 = round(round(value, digits + 3), digits);
    match rounded.abs() {
        0.0 => "0".into(),
        1e-4..1e7 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

/// The lines of `name = cells`, with a matrix in brackets and its columns aligned.
pub fn lines(name: &str, cells: &Cells) -> Vec<String> {
    if let [row] = cells.as_slice()
        && let [only] = row.as_slice()
    {
        return vec![format!("{name} = {only}")];
    }
    let width = cells.iter().flatten().map(String::len).max().unwrap_or(0);
    let line = |(index, row): (usize, &Vec<String>)| {
        let head = if index == 0 { format!("{name} =") } else { String::new() };
        let entries = Vec::from_iter(row.iter().map(|entry| format!("{entry:>width$}"))).join("  ");
        format!("{head:0$} [{entries}]", name.chars().count() + 2)
    };
    cells.iter().enumerate().map(line).collect()
}

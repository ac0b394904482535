//! Compares an answer with what was expected.

use crate::show::{LONGEST, Show};
use crate::{Fault, Matrix, Vector};

pub type Outcome = Result<(), Fault>;

/// Half the digits of an `f64`. The cases have condition numbers up to about 10⁵, so any sound
/// method keeps more digits than this, whatever its order of operations.
pub const TOLERANCE: f64 = 1.5e-8;

/// A number, a vector or a matrix.
pub trait Numbers: Show {
    fn as_matrix(&self) -> Matrix;
    fn tidied(&self) -> Self;
}

impl Numbers for f64 {
    fn as_matrix(&self) -> Matrix {
        Matrix::from_element(1, 1, *self)
    }

    fn tidied(&self) -> Self {
        tidy(*self)
    }
}

impl Numbers for Vector {
    fn as_matrix(&self) -> Matrix {
        Matrix::from_column_slice(self.len(), 1, self.as_slice())
    }

    fn tidied(&self) -> Self {
        self.map(tidy)
    }
}

impl Numbers for Matrix {
    fn as_matrix(&self) -> Matrix {
        self.clone()
    }

    fn tidied(&self) -> Self {
        self.map(tidy)
    }
}

pub fn require(holds: bool, what: &str, expected: impl Show, got: impl Show) -> Outcome {
    if holds {
        return Ok(());
    }
    Err(Fault::Wrong {
        what: what.into(),
        expected: expected.show(),
        got: got.show(),
    })
}

pub fn agree<T: Numbers>(what: &str, expected: &T, got: &T) -> Outcome {
    let (left, right) = (expected.as_matrix(), got.as_matrix());
    let is_same_size = left.shape() == right.shape();
    require(
        is_same_size,
        &format!("the size of {what}"),
        expected.size(),
        got.size(),
    )?;
    let tolerance = TOLERANCE * left.amax().max(1.0);
    let is_close = |i: usize| (left[i] - right[i]).abs() <= tolerance;
    match (0..left.len()).find(|&i| !is_close(i)) {
        None => Ok(()),
        Some(i) if left.nrows() > LONGEST => {
            require(false, &format!("entry {i} of {what}"), left[i], right[i])
        }
        Some(_) => require(false, what, expected.tidied(), got.tidied()),
    }
}

/// Zeros that rounding has disturbed would only distract from the real difference.
fn tidy(x: f64) -> f64 {
    if x.abs() < 1e-12 { 0.0 } else { x }
}

/// The index `got` has the least of the `costs`, or ties with it.
pub fn is_least(what: &str, cost: &str, costs: &Vector, got: usize) -> Outcome {
    let holds = got < costs.len() && costs[got] <= costs.min() + TOLERANCE;
    let describe = |index: usize| match costs.get(index) {
        Some(&value) => format!("{index}, which leaves {cost} at {}", tidy(value).show()),
        None => format!("{index}, but the last point is {}", costs.len() - 1),
    };
    require(holds, what, describe(costs.imin()), describe(got))
}

/// The vector has `len` entries, all finite, so it is safe to compute with.
pub fn well_formed(what: &str, len: usize, got: &Vector) -> Outcome {
    let holds = got.len() == len && got.iter().all(|x| x.is_finite());
    require(
        holds,
        what,
        format!("a vector of length {len}, all finite"),
        got,
    )
}

/// The vector has `len` entries, each from 0 to `top`.
pub fn in_box(what: &str, len: usize, top: f64, got: &Vector) -> Outcome {
    well_formed(what, len, got)?;
    let holds = got.min() >= -TOLERANCE && got.max() <= top + TOLERANCE;
    require(
        holds,
        what,
        format!("entries from 0 to {}", top.show()),
        got,
    )
}

/// The coefficients describe the function with coordinates `w` in the features Z.
///
/// A singular K leaves coefficients free, so they are compared by their values at the points.
/// That is enough, since both functions lie in the points' span.
pub fn same_function(name: &str, features: &Matrix, w: &Vector, got: &Vector) -> Outcome {
    well_formed(name, features.nrows(), got)?;
    let what = format!("the values K{name}, for your {name} = {}", got.show());
    agree(&what, &(features * w), &(features * features.tr_mul(got)))
}

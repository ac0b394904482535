//! A case is two functions under one kernel, and two points to evaluate them at.

use crate::support::expansion::some_function;
use crate::support::*;
use mercer::{Result, RkhsFunction, kernel, rkhs};

pub struct Case {
    pub f: RkhsFunction,
    pub g: RkhsFunction,
    pub x: DVector<f64>,
    pub z: DVector<f64>,
}

impl Case {
    /// Expansions of 1 to 6 terms in 1 to 3 dimensions. Centres repeat, and coefficients may be 0.
    pub fn under(formula: Formula) -> Self {
        let (kernel, d) = (formula.kernel(), count(1..=3));
        let (f, g) = (some_function(&kernel, d), some_function(&kernel, d));
        let x = vector(d);
        let z = if chance(1.0 / 6.0) { x.clone() } else { vector(d) };
        Self { f: given("f", f), g, x, z }
    }

    /// Under a linear, quadratic, Gaussian or Laplace kernel.
    pub fn draw() -> Self {
        Self::under(Formula::draw(0.05..=5.0))
    }
}

/// ⟨f, g⟩ by the printed algorithm.
pub fn printed_inner(f: &RkhsFunction, g: &RkhsFunction) -> Result<f64> {
    let cross = kernel::cross(f.kernel(), g.centres(), f.centres())?;
    rkhs::inner(&cross, f.coefficients(), g.coefficients())
}

/// ‖f‖ by the printed algorithm.
pub fn printed_norm(f: &RkhsFunction) -> Result<f64> {
    rkhs::norm(&kernel::gram(f.kernel(), f.centres())?, f.coefficients())
}

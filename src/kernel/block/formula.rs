//! The built-in kernels again, on vector registers: each is finish(Σₖ term(xₖ, zₖ)).

use super::exp::exp_of_negative;
use pulp::Simd;

/// The largest γ(‖x‖² + ‖z‖²) at which ‖x − z‖² may be expanded. The relative error of a Gaussian
/// value is then about this many rounding units; far from the origin it would have no limit.
const SAFE_EXPONENT: f64 = 64.0;

pub trait Formula: Copy {
    /// Adds the term of one coordinate.
    fn add_term<S: Simd>(simd: S, sum: S::f64s, x: S::f64s, z: S::f64s) -> S::f64s;

    /// Turns the sum over coordinates into the kernel's value.
    fn finish<S: Simd>(self, simd: S, sum: S::f64s) -> S::f64s;

    /// How the sum follows from xᵀz, if it does.
    fn expansion(self) -> Option<Expansion>;
}

/// The sum over coordinates as `product` × xᵀz + `norms` × (‖x‖² + ‖z‖²).
#[derive(Debug, Clone, Copy)]
pub struct Expansion {
    pub product: f64,
    pub norms: f64,
    /// The largest ‖x‖² + ‖z‖² for which this form is accurate.
    pub limit: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Gaussian {
    pub gamma: f64,
}

impl Formula for Gaussian {
    #[inline(always)]
    fn add_term<S: Simd>(simd: S, sum: S::f64s, x: S::f64s, z: S::f64s) -> S::f64s {
        let difference = simd.sub_f64s(x, z);
        simd.mul_add_e_f64s(difference, difference, sum)
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, sum: S::f64s) -> S::f64s {
        exp_of_negative(simd, simd.mul_f64s(simd.splat_f64s(-self.gamma), sum))
    }

    fn expansion(self) -> Option<Expansion> {
        // The second limit keeps the expansion itself from overflowing.
        let limit = (SAFE_EXPONENT / self.gamma).min(f64::MAX / 4.0);
        Some(Expansion {
            product: -2.0,
            norms: 1.0,
            limit,
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Laplace {
    pub gamma: f64,
}

impl Formula for Laplace {
    #[inline(always)]
    fn add_term<S: Simd>(simd: S, sum: S::f64s, x: S::f64s, z: S::f64s) -> S::f64s {
        simd.add_f64s(sum, simd.abs_f64s(simd.sub_f64s(x, z)))
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, sum: S::f64s) -> S::f64s {
        exp_of_negative(simd, simd.mul_f64s(simd.splat_f64s(-self.gamma), sum))
    }

    fn expansion(self) -> Option<Expansion> {
        None
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Polynomial {
    pub degree: u32,
    pub gamma: f64,
    pub offset: f64,
}

impl Formula for Polynomial {
    #[inline(always)]
    fn add_term<S: Simd>(simd: S, sum: S::f64s, x: S::f64s, z: S::f64s) -> S::f64s {
        simd.mul_add_e_f64s(x, z, sum)
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, sum: S::f64s) -> S::f64s {
        let base = simd.mul_add_e_f64s(
            simd.splat_f64s(self.gamma),
            sum,
            simd.splat_f64s(self.offset),
        );
        // Square and multiply, down the binary digits of the degree.
        let mut power = base;
        for digit in (0..self.degree.ilog2()).rev() {
            power = simd.mul_f64s(power, power);
            if self.degree >> digit & 1 == 1 {
                power = simd.mul_f64s(power, base);
            }
        }
        power
    }

    fn expansion(self) -> Option<Expansion> {
        Some(Expansion {
            product: 1.0,
            norms: 0.0,
            limit: f64::MAX,
        })
    }
}

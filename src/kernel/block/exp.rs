//! The exponential on a whole vector register, which the standard library does not offer.

use pulp::Simd;
use std::f64::consts::LOG2_E;

/// On |r| ≤ ½ ln 2, the first term that this degree leaves out is below the rounding unit.
const DEGREE: usize = 12;

/// The coefficients 1/k! of the Taylor series.
const TAYLOR: [f64; DEGREE + 1] = {
    let (mut coefficients, mut factorial, mut k) = ([1.0; DEGREE + 1], 1.0, 1);
    while k <= DEGREE {
        factorial *= k as f64;
        coefficients[k] = 1.0 / factorial;
        k += 1;
    }
    coefficients
};

/// ln 2 in two parts. The first has 32 significant bits, so its whole multiples are exact.
const LN_2_HIGH: f64 = 2_977_044_471.0 / (1u64 << 32) as f64;
const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;

/// Floats of this size are whole numbers. Adding it rounds to the nearest one, n, and leaves
/// n + 1023 in the lowest bits: the exponent field of 2ⁿ.
const ROUNDER: f64 = (1u64 << 52) as f64 + 1023.0;

/// From here down n is −1023, whose exponent field spells zero.
const UNDERFLOW: f64 = -709.0;

/// eˣ for x ≤ 0, as 2ⁿ eʳ with x = n ln 2 + r. Results below 10⁻³⁰⁷ may become zero.
#[inline(always)]
pub fn exp_of_negative<S: Simd>(simd: S, x: S::f64s) -> S::f64s {
    let x = simd.max_f64s(x, simd.splat_f64s(UNDERFLOW));
    let rounded = simd.mul_add_e_f64s(x, simd.splat_f64s(LOG2_E), simd.splat_f64s(ROUNDER));
    let n = simd.sub_f64s(rounded, simd.splat_f64s(ROUNDER));
    let r = simd.mul_add_e_f64s(n, simd.splat_f64s(-LN_2_HIGH), x);
    let r = simd.mul_add_e_f64s(n, simd.splat_f64s(-LN_2_LOW), r);

    let mut series = simd.splat_f64s(TAYLOR[DEGREE]);
    for &coefficient in TAYLOR[..DEGREE].iter().rev() {
        series = simd.mul_add_e_f64s(series, r, simd.splat_f64s(coefficient));
    }
    // Multiplying the bits by 2⁵² shifts them into the exponent field.
    let power = simd.mul_u64s(simd.transmute_u64s_f64s(rounded), simd.splat_u64s(1 << 52));
    simd.mul_f64s(series, simd.transmute_f64s_u64s(power))
}

//! The closed form against mpmath, from `tests/reference/spectrum.py`.

use super::exact;
use crate::support::*;
use serde_json::Value;

#[test]
fn spectrum_matches_sixty_digit_values() -> Check {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../reference/spectrum.json")).unwrap();
    assert_eq!(cases.len(), 19);
    for case in cases {
        let get = |name: &str| case[name].as_f64().unwrap();
        let (spectrum, j) = (exact(get("gamma"), get("deviation")), get("j") as usize);
        // Each step of the recurrence, and each factor r, adds a few roundings.
        let operations = 8 * (j + 1);
        let sigma = get("eigenvalue");
        agree(spectrum.eigenvalue(j), sigma, rounding(operations, sigma))?;
        // Two neighbours never vanish together, so they give the size of the oscillation.
        let (found, expected) =
            (spectrum.eigenfunctions(get("x"), j + 2)?, dvector![get("value"), get("next")]);
        agree(found.rows(j, 2), &expected, rounding(operations + 16, expected.norm()))?;
    }
    Ok(())
}

//! The printed algorithms are the specification: the kernels and the NumPy listings are held to them.

use super::case::{graph, word};
use crate::support::{refusal::refused, *};
use mercer::structured::{Graph, Subsequence, WeisfeilerLehman};
use mercer::structured::{subsequence_kernel, weisfeiler_lehman_kernel};
use mercer::{Kernel, Points, Result, kernel};
use serde_json::{Value, json};

impl Json for Graph {
    fn json(&self) -> Value {
        json!([self.labels(), self.neighbours()])
    }
}

#[test]
fn subsequences_have_the_printed_values() {
    for_all(|| {
        let (x, z) = (word("x"), word("z"));
        let (s, r) = (given("s", count(1..=4)), given("r", scale(0.1..=1.0)));
        let printed = subsequence_kernel(&x, &z, s, r)?;
        let error = rounding(256, printed);
        record("structured.subsequence_kernel", &[&x, &z, &s, &r], &printed, error);
        agree(Subsequence::new(s, r)?.eval(&x, &z), printed, error)?;
        let sum = (1..=s).map(|q| subsequence_kernel(&x, &z, q, r)).sum::<Result<f64>>()?;
        agree(Subsequence::up_to(s, r)?.eval(&x, &z), sum, rounding(256, sum))
    });
}

#[test]
fn relabelling_has_the_printed_values_singly_and_in_blocks() {
    for_all(|| {
        let (x, z) = (graph("the graph x"), graph("the graph z"));
        let h = given("h", count(0..=3)) as u32;
        let (printed, k) = (weisfeiler_lehman_kernel(&x, &z, h)?, WeisfeilerLehman::new(h)?);
        record("structured.weisfeiler_lehman_kernel", &[&x, &z, &h], &printed, 0.0);
        agree(k.eval(&x, &z), printed, 0.0)?;
        agree(kernel::gram(&k, &Points::from_items([x, z]))?[(0, 1)], printed, 0.0)
    });
}

#[test]
fn bad_input_is_refused() -> Result<()> {
    refused(subsequence_kernel("a", "a", 0, 0.5), "letters in a subsequence");
    for r in [0.0, 1.5, f64::NAN] {
        refused(subsequence_kernel("a", "a", 1, r), "the decay");
    }
    let long = "a".repeat(520);
    refused(subsequence_kernel(&long, &long, 260, 1.0), "the kernel came to");
    assert_eq!(subsequence_kernel("a", "a", usize::MAX, 0.5)?, 0.0);
    let atom = Graph::new(["C"], [])?;
    refused(weisfeiler_lehman_kernel(&atom, &atom, u32::MAX), "rounds");
    Ok(())
}

//! The printed algorithm is the specification: `Hsic` and the NumPy listing are held to it.

use super::case::{Pairs, every_order};
use crate::support::{refusal::refused, *};
use mercer::dependence::independence_test;

#[test]
fn the_crates_test_is_the_printed_one_on_the_same_shuffles() {
    for_all(|| {
        let n = count(2..=5);
        let (pairs, shuffles) = (Pairs::draw(n), every_order(n));
        let (k, l, error) = (pairs.x.gram(), pairs.y.gram(), pairs.error());
        let all = DVector::from(independence_test(&k, &l, &shuffles)?.1).remove_row(0);
        let test = pairs.hsic()?.permutation_test(5, draw(0..u64::MAX))?;
        let nearest = |&t: &f64| shuffles[all.add_scalar(-t).iamin()].clone();
        let orders = Vec::from_iter(test.null_statistics().iter().map(nearest));

        let found = independence_test(&k, &l, &orders)?;
        let (p_value, statistics) = &found;
        let crates = [&[pairs.hsic()?.biased()], test.null_statistics()].concat();
        agree(DVector::from(crates), DVector::from(statistics.clone()), error)?;
        // The two allow differently for rounding, so they may part over a near tie.
        if statistics[1..].iter().all(|other| (other - statistics[0]).abs() > 8.0 * error) {
            record("dependence.independence_test", &[&k, &l, &orders], &found, error);
            agree(test.p_value(), *p_value, 0.0)?;
        }
        Ok(())
    });
}

/// So narrow a kernel that K = I, or so wide a one that K is constant.
#[test]
fn every_shuffle_ties_when_a_kernel_sees_nothing() {
    for_all(|| {
        let n = count(2..=4);
        let (l, orders) = (Pairs::draw(n).y.gram(), every_order(n));
        let blind = if chance(0.5) { DMatrix::identity(n, n) } else { DMatrix::repeat(n, n, 1.0) };
        let k = scale(0.1..=10.0) * blind;
        let found = independence_test(&k, &l, &orders)?;
        let error = rounding(64, k.trace() * l.trace());
        record("dependence.independence_test", &[&k, &l, &orders], &found, error);
        agree(found.0, 1.0, 0.0)
    });
}

#[test]
fn bad_input_is_refused() {
    let (gram, indefinite) = (DMatrix::identity(2, 2), dmatrix![1.0, 2.0; 2.0, 1.0]);
    refused(independence_test(&indefinite, &gram, &[]), "positive");
    refused(independence_test(&gram, &indefinite, &[]), "positive");
    refused(independence_test(&gram, &dmatrix![1.0], &[]), "second halves");
    refused(independence_test(&gram, &gram, &[vec![0, 0]]), "repeats an index");
    refused(independence_test(&(&gram * 1e200), &(&gram * 1e200), &[]), "HSIC");
}

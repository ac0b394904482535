//! The claims about the crate's one programme.

use super::case::{Case, any_case};
use crate::support::*;
use mercer::duality::{Solution, Status};

// ANCHOR: programme_dual
/// The crate's dual optimum has the value and the function that Clarabel finds from the primal.
fn solves_the_primal(case: &Case, dual: &Solution) -> Check {
    let primal = case.slack_form().solve();
    let (gap, accuracy) = (dual.certificate.gap + case.error(), primal.accuracy);
    agree(dual.certificate.dual, primal.objective, gap + accuracy)?;
    // Missing the optimum by e can put f a distance √(2e) from it.
    let w = quadratic::coordinates(&dual.function);
    agree(
        &w,
        primal.x.rows(0, w.len()),
        (2.0 * gap).sqrt() + (2.0 * accuracy).sqrt(),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn programme_dual(case in any_case()) {
        agree(case.assess()?.certificate.dual, case.dual(&case.a), case.error())?;
        solves_the_primal(&case, &case.solve()?)?;
    }
}
// ANCHOR_END: programme_dual

// ANCHOR: programme_dual_control
#[test]
fn programme_dual_rejects_a_dual_without_its_equality_or_its_box() {
    let (mut no_equality, mut no_box) = (Case::fixed(), Case::fixed());
    no_equality.has_bias = false;
    (no_box.variables[0].lower, no_box.variables[1].upper) = (-100.0, 100.0);
    for loose in [no_equality, no_box] {
        assert_rejected(solves_the_primal(&Case::fixed(), &loose.solve().unwrap()));
    }
}
// ANCHOR_END: programme_dual_control

// ANCHOR: programme_gap
/// At any w and b, primal minus dual is ½‖w − Φa‖² plus a term for each variable, none negative.
fn gap_splits(case: &Case, w: &DVector<f64>, b: f64) -> Check {
    let mut sum = (w - case.phi() * &case.a).norm_squared() / 2.0;
    for ((v, a), &r) in case
        .variables
        .iter()
        .zip(&case.a)
        .zip(&case.residuals(w, b))
    {
        at_most(a * r, v.loss(r), 0.0)?;
        sum += v.loss(r) - a * r;
    }
    agree(sum, case.primal(w, b) - case.dual(&case.a), case.error())
}

/// The steepest rise of the dual when one coefficient goes up and another down. With no bias,
/// either may go alone. A central difference is exact for a quadratic.
fn steepest_rise(case: &Case) -> f64 {
    let (a, n) = (&case.a, case.a.len());
    let moves = |has_room: &dyn Fn(usize) -> bool| -> Vec<DVector<f64>> {
        let units = (0..n)
            .filter(|&v| has_room(v))
            .map(|v| DVector::from_fn(n, |i, _| f64::from(i == v)));
        units
            .chain((!case.has_bias).then(|| DVector::zeros(n)))
            .collect()
    };
    let (ups, downs) = (
        moves(&|v| a[v] < case.variables[v].upper),
        moves(&|v| a[v] > case.variables[v].lower),
    );
    let steps = ups
        .iter()
        .flat_map(|up| downs.iter().map(move |down| up - down));
    steps
        .map(|step| (case.dual(&(a + &step)) - case.dual(&(a - &step))) / 2.0)
        .fold(0.0, f64::max)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn programme_gap(case in any_case(), w in vector(3), b in number()) {
        gap_splits(&case, &w.rows(0, case.phi().nrows()).into_owned(), case.bias(b))?;

        let Solution { certificate, bias, .. } = case.assess()?;
        let (primal, error) = (case.primal(&(case.phi() * &case.a), bias), case.error());
        agree(certificate.primal, primal, error)?;
        agree(certificate.gap, primal - case.dual(&case.a), error)?;
        agree(certificate.violation, steepest_rise(&case), error)?;
        let widths = case.column(|v| v.upper - v.lower).sum();
        at_most(certificate.gap, certificate.violation * widths, error)?;

        let optimal = case.planted(case.bias(b));
        let certificate = optimal.assess()?.certificate;
        agree(certificate.violation.max(certificate.gap), 0.0, optimal.error())?;
    }
}
// ANCHOR_END: programme_gap

// ANCHOR: programme_gap_control
#[test]
fn programme_gap_rejects_coefficients_that_do_not_sum_to_zero() {
    let unbalanced = Case {
        a: dvector![0.0, 0.1],
        ..Case::fixed()
    };
    assert_rejected(gap_splits(&unbalanced, &dvector![0.3], -0.75));
}
// ANCHOR_END: programme_gap_control

proptest! {
    #![proptest_config(config())]
    #[test]
    fn programme_solution_describes_its_dual_point(case in any_case()) {
        let (solution, w) = (case.assess()?, case.phi() * &case.a);
        agree(quadratic::coordinates(&solution.function), &w, case.error())?;
        agree(DVector::from(solution.residuals), case.residuals(&w, solution.bias), case.error())?;
        prop_assert_eq!(solution.function.centres(), &case.points.select(&solution.support)?);
        prop_assert!(solution.function.coefficients().iter().all(|&weight| weight != 0.0));
        prop_assert_eq!(solution.coefficients, case.a.as_slice());
        prop_assert_eq!((solution.certificate.status, solution.certificate.iterations), (Status::Assessed, 0));
        prop_assert_eq!(case.programme().variables().to_vec(), case.variables);
    }
}

#[test]
fn duality_cases_reach_every_kind_of_optimum() {
    use proptest::{strategy::ValueTree, test_runner::TestRunner};
    let (mut runner, mut counts) = (TestRunner::deterministic(), [0; 8]);
    for _ in 0..400 {
        let case = any_case().new_tree(&mut runner).unwrap().current();
        let a = case.solve().unwrap().coefficients;
        let terms = || case.variables.iter().zip(&a);
        let (can_rise, can_fall) = (
            terms().any(|(v, &a)| a < v.upper),
            terms().any(|(v, &a)| a > v.lower),
        );
        let has_free = terms().any(|(v, &a)| v.lower < a && a < v.upper);
        let with_bias = [
            has_free,
            !has_free && can_rise && can_fall,
            can_rise && !can_fall,
            can_fall && !can_rise,
            !can_rise && !can_fall,
        ];
        let others = [!case.has_bias, a.len() == 1, a.len() > case.points.len()];
        let kinds = with_bias
            .map(|kind| kind && case.has_bias)
            .into_iter()
            .chain(others);
        for (count, is_of_kind) in counts.iter_mut().zip(kinds) {
            *count += usize::from(is_of_kind);
        }
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

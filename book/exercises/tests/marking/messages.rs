//! What the reader is told about each kind of failure.

use crate::solutions::rkhs::{coefficients, norm};
use mercer_exercises::rkhs::exercise;
use mercer_exercises::{Exercise, Vector};
use std::thread;
use std::time::Duration;

#[track_caller]
fn says(exercise: Exercise, status: u8, parts: &[&str]) {
    let report = exercise.report();
    assert_eq!(report.status(), status, "{report}");
    for part in parts {
        assert!(
            report.to_string().contains(part),
            "no {part:?} in\n{report}"
        );
    }
}

#[test]
fn a_wrong_result_comes_with_the_smallest_input_and_a_hint() {
    let squared = exercise(coefficients, |x, heights| norm(x, heights).powi(2));
    let parts = [
        "  x = [1]\n  heights = [2]\n",
        "expected  2\n",
        "got       4\n",
        "Hint 1: In this space",
    ];
    says(squared, 1, &parts);
}

#[test]
fn unwritten_parts_are_passed_over_but_do_not_pass() {
    says(
        exercise(|_, _| todo!(), |_, _| todo!()),
        3,
        &["to do    coefficients", "to do    norm"],
    );
    says(
        exercise(|_, _| todo!(), norm),
        1,
        &["to do    coefficients", "ok       norm"],
    );
}

#[test]
fn a_wrong_size_is_named() {
    let long = exercise(|x, heights| coefficients(x, heights).push(0.0), norm);
    says(
        long,
        1,
        &[
            "the size of α",
            "expected  a vector of length 1",
            "got       a vector of length 2",
        ],
    );
    says(
        exercise(|_, _| Vector::zeros(0), norm),
        1,
        &["a vector of length 0"],
    );
}

#[test]
fn nan_is_explained() {
    says(
        exercise(coefficients, |_, _| f64::NAN),
        1,
        &["got       NaN", "0/0"],
    );
}

#[test]
fn a_panic_comes_with_its_input() {
    let past_the_end = exercise(coefficients, |x, _| x[x.len()]);
    says(past_the_end, 1, &["x = [1]", "panicked", "out of bounds"]);
}

#[test]
fn an_endless_loop_comes_with_its_input() {
    fn endless(_: &Vector, _: &Vector) -> Vector {
        loop {
            thread::park();
        }
    }
    let impatient = exercise(endless, norm).with_patience(Duration::from_secs(1));
    says(
        impatient,
        1,
        &["heights = [", "had not returned", "not run  norm"],
    );
}

#[test]
fn hints_come_one_at_a_time() {
    let wrong = || exercise(coefficients, |_, _| -1.0).report();
    let (first, both) = (wrong().to_string(), wrong().with_hints(2).to_string());
    assert!(
        first.contains("--hint 2") && !first.contains("Hint 2"),
        "{first}"
    );
    assert!(
        both.contains("Hint 2: Integrate") && !both.contains("--hint"),
        "{both}"
    );
    let unwritten = || exercise(|_, _| todo!(), norm).report();
    assert!(!unwritten().to_string().contains("Hint 1"));
    assert!(
        unwritten()
            .with_hints(1)
            .to_string()
            .contains("Hint 1: Sketch")
    );
}

#[test]
fn a_part_waits_only_for_the_parts_that_it_needs() {
    use crate::solutions::svm::{solve, sweep};
    let wrong = mercer_exercises::svm::exercise(|_, _, _, _, _| -1.0, sweep, solve);
    let parts = [
        "FAILED   best_multiplier:",
        "ok       sweep",
        "not run  solve",
        "── best_multiplier",
    ];
    says(wrong, 1, &parts);
}

#[test]
fn a_habit_from_numpy_gets_advice_and_no_hint_about_the_mathematics() {
    let entrywise = exercise(
        |x, h| {
            if x.len() > 1 {
                x * h
            } else {
                coefficients(x, h)
            }
        },
        norm,
    );
    assert!(!entrywise.report().to_string().contains("Hint"));
    says(entrywise, 1, &["component_mul"]);
    let broadcast = exercise(|x, h| h - x.clone().push(0.0), norm);
    says(broadcast, 1, &["Nothing is broadcast"]);
}

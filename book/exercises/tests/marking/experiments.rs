//! Reads what an exercise's experiment finds on the book's data.

use crate::solutions::rkhs;
use mercer_exercises::{self as marker, Exercise};
use std::fs;

/// The numbers on the lines that hold `words`, once the page and its pictures are seen to exist.
#[track_caller]
pub fn findings(exercise: Exercise, words: &str) -> Vec<Vec<f64>> {
    let text = exercise.experiment().unwrap();
    let (text, page) = text.split_once("The pictures are at ").unwrap();
    let html = fs::read_to_string(page).unwrap();
    let pictures = Vec::from_iter(
        html.split("src=\"")
            .skip(1)
            .flat_map(|it| it.split('"').next()),
    );
    let exists = |file: &&str| fs::exists(page.replace("index.html", file)).unwrap();
    assert!(
        !pictures.is_empty() && pictures.iter().all(exists),
        "{html}"
    );
    let number = |word: &str| word.trim_end_matches('.').parse().ok();
    let numbers = |line: &str| {
        line.split([' ', ',', '(', ')', '[', ']'])
            .filter_map(number)
            .collect()
    };
    text.lines()
        .filter(|line| line.contains(words))
        .map(numbers)
        .collect()
}

#[test]
fn an_answer_that_fails_only_on_real_data_is_explained() {
    let fragile = marker::rkhs::exercise(rkhs::coefficients, |x, heights| {
        assert!(x.len() < 100, "too many corners");
        rkhs::norm(x, heights)
    });
    assert!(
        fragile
            .experiment()
            .unwrap_err()
            .contains("too many corners")
    );
}

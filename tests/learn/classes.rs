//! One against one, beside the same pairs fitted by hand.

use crate::{assert_close, assert_refused, clouds, gaussian, signs};
use mercer::learn::*;
use mercer::nalgebra::DVector;
use mercer::{Points, Result, fisher::Fisher, kernel, ridge::Ridge, svm::Svm};

fn assert_pairs_are_fitted_alone<F: Fit<Model: Decide> + Clone>(binary: F) {
    let ((x, y), (new, _)) = (clouds(80, 4, 0), clouds(300, 4, 1));
    let model = OneVsOne::new(binary.clone()).fit(&x, &y).unwrap();
    let (decisions, mut wins) = (model.decisions(&new).unwrap(), vec![[0; 4]; 300]);
    for (column, (a, b)) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
        .into_iter()
        .enumerate()
    {
        let rows: Vec<usize> = (0..80).filter(|&row| y[row] == a || y[row] == b).collect();
        let labels: Vec<usize> = rows.iter().map(|&row| usize::from(y[row] == b)).collect();
        let alone = binary
            .fit(&x.select(&rows).unwrap(), &signs(&labels))
            .unwrap();
        let values = alone.decision(&new).unwrap();
        assert_close(
            decisions.column(column).as_slice(),
            values.as_slice(),
            1e-12,
        );
        for (wins, &value) in wins.iter_mut().zip(&values) {
            wins[if value > 0.0 { b } else { a }] += 1;
        }
    }
    for (wins, class) in wins.iter().zip(model.predict(&new).unwrap()) {
        assert_eq!(Some(&wins[class]), wins.iter().max());
    }
}

/// A classifier from outside the crate, which has no kernel.
#[derive(Clone)]
struct Correlation;
struct Direction(DVector<f64>);

impl Fit for Correlation {
    type Model = Direction;
    fn fit(&self, points: &Points, labels: &[f64]) -> Result<Direction> {
        Ok(Direction(
            points
                .to_matrix()
                .tr_mul(&DVector::from_column_slice(labels)),
        ))
    }
}

impl Decide for Direction {
    fn decision(&self, points: &Points) -> Result<DVector<f64>> {
        Ok(points.to_matrix() * &self.0)
    }
}

impl Predict for Direction {
    fn predict(&self, points: &Points) -> Result<Vec<f64>> {
        Ok(self.decision(points)?.iter().map(|f| f.signum()).collect())
    }
}

#[test]
fn each_pair_is_the_model_fitted_to_it_alone() {
    assert_pairs_are_fitted_alone(Svm::with_c(gaussian(1.0), 3.0));
    assert_pairs_are_fitted_alone(Fisher::with_lambda(gaussian(1.0), 0.5));
    assert_pairs_are_fitted_alone(Ridge::with_lambda(gaussian(1.0), 0.5));
    assert_pairs_are_fitted_alone(Standardized::new(Svm::with_c(gaussian(1.0), 3.0)));
    assert_pairs_are_fitted_alone(Correlation);
}

#[test]
fn inputs_and_labels_may_be_of_any_type() {
    #[derive(Clone, Debug, PartialEq, PartialOrd)]
    enum Kind {
        Noun,
        Adverb,
        Gerund,
    }
    let same_ending = kernel::from_fn(|s: &&str, t: &&str| {
        let pairs = s.bytes().rev().zip(t.bytes().rev());
        pairs.take_while(|(a, b)| a == b).count() as f64
    });
    let words = Points::from_items(["nation", "motion", "badly", "slowly", "eating", "going"]);
    let kinds = [Kind::Noun, Kind::Adverb, Kind::Gerund];
    let labels: Vec<Kind> = (0..6).map(|row| kinds[row / 2].clone()).collect();
    let model = OneVsOne::new(Svm::with_c(same_ending, 10.0)).fit(&words, &labels);
    let new = Points::from_items(["lotion", "gladly", "singing"]);
    assert_eq!(model.unwrap().predict(&new).unwrap(), kinds);
}

#[test]
fn bad_labels_are_named() {
    let (x, y) = clouds(6, 3, 0);
    let svm = Svm::with_c(gaussian(1.0), 1.0);
    assert_refused(
        OneVsOne::new(svm.clone()).fit(&x, &["a"; 6]),
        "\"a\" is the label of every row",
    );
    assert_refused(
        OneVsOne::new(svm.clone()).fit(&x, &y[..5]),
        "must be 6, but is 5",
    );
    assert_refused(
        OneVsOne::new(svm.clone()).class_weight(7, 2.0).fit(&x, &y),
        "7 has a class weight",
    );
    assert_refused(
        OneVsOne::new(svm.clone()).class_weight(1, -2.0).fit(&x, &y),
        "-2",
    );
    let three = OneVsOne::new(svm.clone()).fit(&x, &y).unwrap();
    assert_refused(three.decision(&x), "more than two classes");
    let zero_and_one = [1.0, 0.0, 1.0, 0.0, 1.0, 0.0];
    assert_refused(svm.fit(&x, &zero_and_one), "label at index 1");
    assert_refused(svm.fit(&x, &zero_and_one), "OneVsOne");
}

//! Cross-validation: judging a setting on points that the fit has not seen.
//!
//! In the book: [The SVM's experiment](../../../book/svm.html#the-experiment).

use crate::random::shuffled;
use crate::{Result, check};

/// One split of the points' indices into a part to fit on and a part to score on.
///
/// In the book: [The SVM's experiment](../../../book/svm.html#the-experiment).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fold {
    /// The points to fit on, in increasing order.
    pub train: Vec<usize>,
    /// The points held out, in increasing order.
    pub test: Vec<usize>,
}

/// Splits `n` points at random into `count` folds, so that each point is held out once.
///
/// In the book: [The SVM's experiment](../../../book/svm.html#the-experiment).
///
/// ```
/// let folds = mercer::validation::folds(10, 5, 0)?;
/// assert!(folds.iter().all(|fold| fold.test.len() == 2 && fold.train.len() == 8));
/// # Ok::<(), mercer::Error>(())
/// ```
pub fn folds(n: usize, count: usize, seed: u64) -> Result<Vec<Fold>> {
    deal(&shuffled(n, seed), count)
}

/// Like [`folds`], with each class spread as evenly as it can be over the folds.
///
/// In the book: [The SVM's experiment](../../../book/svm.html#the-experiment).
pub fn stratified_folds(labels: &[f64], count: usize, seed: u64) -> Result<Vec<Fold>> {
    check::finite("label", labels)?;
    let mut order = shuffled(labels.len(), seed);
    // The sort is stable, so the order within each class stays random.
    order.sort_by(|&i, &j| labels[i].total_cmp(&labels[j]));
    deal(&order, count)
}

/// Deals the points out in `order`, one to each fold in turn.
fn deal(order: &[usize], count: usize) -> Result<Vec<Fold>> {
    check::at_least("folds", 2, count)?;
    check::at_least("points, one for each fold,", count, order.len())?;
    crate::memory::ensure_matrix(order.len(), count)?;
    let mut held_out_by = vec![0; order.len()];
    for (turn, &point) in order.iter().enumerate() {
        held_out_by[point] = turn % count;
    }
    let fold = |fold| {
        let (test, train) = (0..order.len()).partition(|&point| held_out_by[point] == fold);
        Fold { train, test }
    };
    Ok((0..count).map(fold).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_point_is_held_out_once_and_trained_on_otherwise() {
        let split = folds(11, 3, 7).unwrap();
        let mut held_out: Vec<usize> = split.iter().flat_map(|fold| fold.test.clone()).collect();
        held_out.sort_unstable();
        assert_eq!(held_out, (0..11).collect::<Vec<_>>());
        for fold in &split {
            assert_eq!(fold.train.len() + fold.test.len(), 11);
            assert!(fold.train.iter().all(|point| !fold.test.contains(point)));
        }
        assert_eq!(split, folds(11, 3, 7).unwrap());
        assert_ne!(split, folds(11, 3, 8).unwrap());
    }

    #[test]
    fn a_rare_class_reaches_every_fold() {
        let labels: Vec<f64> = (0..40).map(|i| if i < 4 { 1.0 } else { -1.0 }).collect();
        for seed in 0..20 {
            for fold in stratified_folds(&labels, 4, seed).unwrap() {
                assert_eq!(fold.test.iter().filter(|&&i| labels[i] > 0.0).count(), 1);
            }
        }
    }

    #[test]
    fn impossible_counts_are_refused() {
        assert!(folds(5, 1, 0).is_err());
        assert!(folds(5, 6, 0).is_err());
    }
}

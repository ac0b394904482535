//! From a value for each pair of classes to one class, or to a probability for each.

use crate::losses::sigmoid;
use nalgebra::{DMatrix, DVector};

/// The pairs of classes, each as (negative, positive).
pub fn pairs(classes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..classes).flat_map(move |first| (first + 1..classes).map(move |second| (first, second)))
}

/// How many of those pairs come before this one.
pub fn pair_place(classes: usize, negative: usize, positive: usize) -> usize {
    negative * (2 * classes - negative - 1) / 2 + positive - negative - 1
}

/// The likeliest class if the `decisions` are log odds, and otherwise the winner of their vote.
pub fn winner(classes: usize, decisions: &[f64], are_log_odds: bool) -> usize {
    if are_log_odds && classes > 2 {
        return DVector::from(couple(classes, decisions)).argmax().0;
    }
    vote(classes, decisions)
}

/// The class that wins most pairs. A tie goes to the wider total margin, and then to the first.
fn vote(classes: usize, decisions: &[f64]) -> usize {
    let (mut wins, mut rest) = (vec![0u32; classes], decisions);
    for negative in 0..classes {
        // A class's pairs with the later ones lie together, so they are counted without a branch.
        let own = rest.split_off(..classes - negative - 1).unwrap_or_default();
        let mut losses = 0;
        for (wins, &f) in wins[negative + 1..].iter_mut().zip(own) {
            *wins += u32::from(f > 0.0);
            losses += u32::from(f > 0.0);
        }
        wins[negative] += own.len() as u32 - losses;
    }
    let place = |a, b| pair_place(classes, a, b);
    let margin = |class: usize| {
        let as_positive = (0..class).map(|other| decisions[place(other, class)]);
        let as_negative = (class + 1..classes).map(|other| -decisions[place(class, other)]);
        as_positive.chain(as_negative).sum::<f64>()
    };
    let most = wins.iter().max();
    let leaders = (0..classes).filter(|&class| Some(&wins[class]) == most);
    let wider =
        |best: (usize, f64), other: (usize, f64)| if other.1 > best.1 { other } else { best };
    leaders
        .map(|class| (class, margin(class)))
        .reduce(wider)
        .map_or(0, |(class, _)| class)
}

/// The probabilities p that sum to 1 and minimise Σ (rⱼᵢ pᵢ − rᵢⱼ pⱼ)² over the pairs, where rᵢⱼ is
/// the probability of class i against class j alone.
pub fn couple(classes: usize, log_odds: &[f64]) -> Vec<f64> {
    // The equations would lose the digits of a small probability.
    if let &[f] = log_odds {
        return vec![sigmoid(-f), sigmoid(f)];
    }
    // Adding (Σ p)² moves no minimum, and makes the quadratic form definite.
    let mut form = DMatrix::repeat(classes, classes, 1.0);
    for ((i, j), &f) in pairs(classes).zip(log_odds) {
        let (for_i, for_j) = (sigmoid(-f), sigmoid(f));
        form[(i, i)] += for_j * for_j;
        form[(j, j)] += for_i * for_i;
        form[(i, j)] -= for_i * for_j;
        form[(j, i)] -= for_i * for_j;
    }
    let factor = form.cholesky().expect("the form is definite");
    // Only rounding can make one negative.
    let masses = (factor.solve(&DVector::repeat(classes, 1.0))).map(|mass| mass.max(0.0));
    masses.unscale(masses.sum()).data.into()
}

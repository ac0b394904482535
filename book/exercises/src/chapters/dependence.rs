//! Chapter 19: HSIC is found as a squared MMD, from three means of kernel values. Nothing is centred.

use crate::Matrix;
use crate::case::Case;
use crate::compare::{Outcome, agree};
use crate::search::{Check, Exercise, property};

pub(crate) type Hsic = fn(&Matrix, &Matrix) -> f64;
pub(crate) type Alignment = fn(&Matrix, &Matrix) -> f64;

pub fn exercise(hsic: Hsic, alignment: Alignment) -> Exercise {
    let checks = [
        Check {
            title: "hsic: is that of the features' Gram matrices",
            hints: &[
                "Write out tr(HZZᵀH HWWᵀH), and move a factor round the trace until no n × n matrix is left.",
                "It is the sum of the squares of the entries of (HZ)ᵀ(HW). Divide that by n², not by (n − 1)².",
                "HZ is Z with each column's mean taken away. Column j has the mean `z.column(j).mean()`.",
            ],
            needs: &[],
            points: 1..=5,
            property: property(move |case| {
                let (z, w) = halves(case);
                case.given("z", &z);
                case.given("w", &w);
                let expected = squared_mmd(&(&z * z.transpose()), &(&w * w.transpose()));
                agree("HSIC", &expected, &hsic(&z, &w))
            }),
        },
        Check {
            title: "alignment: is the unbiased HSIC, normalised",
            hints: &[
                "You are given Gram matrices here, so your `hsic`, which takes features, does not apply.",
                "Write the unbiased estimate as a function of two matrices, and call it three times.\n\
                 It needs no centring, but both diagonals must be set to zero first.",
                "With those zeros, the trace is `k.dot(&l)`, and 1ᵀKL1 is `k.row_sum().dot(&l.row_sum())`.",
            ],
            needs: &[],
            points: 4..=6,
            property: property(move |case| is_normalised(case, alignment)),
        },
    ];
    Exercise::new("dependence", checks, move || {
        crate::experiments::dependence::run(hsic, alignment)
    })
}

/// The features of the two halves of the pairs.
fn halves(case: &mut Case) -> (Matrix, Matrix) {
    let width = 1 + case.index(3);
    (case.features(), case.matrix(case.n, width))
}

/// Between the n pairs and all n² pairings of their halves, under the product of the kernels.
fn squared_mmd(k: &Matrix, l: &Matrix) -> f64 {
    let across = k.column_mean().component_mul(&l.column_mean()).mean();
    k.component_mul(l).mean() - 2.0 * across + k.mean() * l.mean()
}

/// The same three means, over all the lists of four different pairs.
fn u_statistic(k: &Matrix, l: &Matrix) -> f64 {
    let (n, mut terms) = (k.nrows(), Vec::new());
    for i in 0..n {
        for j in (0..n).filter(|&j| j != i) {
            for q in (0..n).filter(|q| ![i, j].contains(q)) {
                for r in (0..n).filter(|r| ![i, j, q].contains(r)) {
                    terms.push(k[(i, j)] * (l[(i, j)] - 2.0 * l[(i, q)] + l[(q, r)]));
                }
            }
        }
    }
    terms.iter().sum::<f64>() / terms.len() as f64
}

fn is_normalised(case: &mut Case, alignment: Alignment) -> Outcome {
    let (z, w) = halves(case);
    let (k, l) = (&z * z.transpose(), &w * w.transpose());
    let (own_k, own_l) = (u_statistic(&k, &k), u_statistic(&l, &l));
    // A denominator near zero would magnify the rounding of a correct answer.
    if own_k.min(own_l) < 1e-3 {
        return Ok(());
    }
    case.given("k", &k);
    case.given("l", &l);
    let expected = u_statistic(&k, &l) / (own_k * own_l).sqrt();
    agree("the alignment", &expected, &alignment(&k, &l))
}

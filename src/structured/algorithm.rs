//! The subsequence and Weisfeiler–Lehman kernels, as the book prints them. `algorithm.py` has
//! the same in Python.

// Tables keep the page's capital letters.
#![allow(non_snake_case)]

use super::Graph;
use crate::{Result, check};
use nalgebra::DMatrix;
use std::collections::HashMap;

/// The subsequence kernel of length s and decay 0 < r ≤ 1. A letter is a Unicode `char`.
///
/// In the book: [The subsequence kernel](../../../book/structured.html#algorithm-the-subsequence-kernel).
///
/// ```
/// // The words share only "ct", which spans three letters in each.
/// let value = mercer::structured::subsequence_kernel("cat", "cut", 2, 0.5)?;
/// assert_eq!(value, 0.5f64.powi(6));
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: subsequence_kernel
pub fn subsequence_kernel(x: &str, z: &str, s: usize, r: f64) -> Result<f64> {
    check_subsequences(s, r)?;
    let (x, z) = (Vec::from_iter(x.chars()), Vec::from_iter(z.chars()));
    if s > x.len().min(z.len()) {
        return Ok(0.0);
    }
    // 1. B₀. The tables count letters from 1, so the ith letter of x is x[i - 1].
    let mut B = DMatrix::repeat(x.len() + 1, z.len() + 1, 1.0);
    let mut E = DMatrix::zeros(x.len() + 1, z.len() + 1);
    // 2. The tables for each length, from those for the length before.
    for _ in 0..s {
        let B_shorter = B.clone();
        B.fill(0.0);
        for i in 1..=x.len() {
            for j in 1..=z.len() {
                if x[i - 1] == z[j - 1] {
                    E[(i, j)] = r * r * B_shorter[(i - 1, j - 1)];
                }
                let before = r * B[(i - 1, j)] + r * B[(i, j - 1)] - r * r * B[(i - 1, j - 1)];
                B[(i, j)] = E[(i, j)] + before;
            }
        }
    }
    // 3. Every pair ends somewhere.
    check::no_overflow("the kernel", &[E.sum()])?;
    Ok(E.sum())
}
// ANCHOR_END: subsequence_kernel

/// The Weisfeiler–Lehman kernel of two graphs, with h rounds of relabelling, from 0 to 1,000.
///
/// In the book: [Neighbourhoods](../../../book/structured.html#neighbourhoods).
///
/// ```
/// use mercer::structured::{Graph, weisfeiler_lehman_kernel};
///
/// let ethanol = Graph::new(["C", "C", "O"], [(0, 1), (1, 2)])?;
/// let ether = Graph::new(["C", "O", "C"], [(0, 1), (1, 2)])?;
/// assert_eq!(weisfeiler_lehman_kernel(&ethanol, &ether, 1)?, 5.0);
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: weisfeiler_lehman_kernel
pub fn weisfeiler_lehman_kernel(x: &Graph, z: &Graph, h: u32) -> Result<f64> {
    check_rounds(h)?;
    // 1. The given labels, and their equal pairs.
    let mut x_labels = x.labels().to_vec();
    let mut z_labels = z.labels().to_vec();
    let mut k = equal_pairs(&x_labels, &z_labels);
    for _ in 0..h {
        // 2. New labels, from a dictionary that the graphs share.
        let mut dictionary = HashMap::new();
        x_labels = relabel(&x_labels, x.neighbours(), &mut dictionary);
        z_labels = relabel(&z_labels, z.neighbours(), &mut dictionary);
        // 3. The equal pairs of this round.
        k += equal_pairs(&x_labels, &z_labels);
    }
    Ok(k)
}

fn relabel(
    labels: &[String],
    neighbours: &[Vec<usize>],
    dictionary: &mut HashMap<(String, Vec<String>), String>,
) -> Vec<String> {
    let mut new_labels = Vec::new();
    for i in 0..labels.len() {
        let mut around = Vec::from_iter(neighbours[i].iter().map(|&j| labels[j].clone()));
        around.sort();
        let description = (labels[i].clone(), around);
        let unused = dictionary.len().to_string();
        new_labels.push(dictionary.entry(description).or_insert(unused).clone());
    }
    new_labels
}

fn equal_pairs(x_labels: &[String], z_labels: &[String]) -> f64 {
    let mut counts = HashMap::new();
    for label in x_labels {
        *counts.entry(label).or_insert(0u64) += 1;
    }
    let pairs: u64 = z_labels.iter().filter_map(|label| counts.get(label)).sum();
    pairs as f64
}
// ANCHOR_END: weisfeiler_lehman_kernel

fn check_subsequences(s: usize, r: f64) -> Result<()> {
    check::at_least("letters in a subsequence", 1, s)?;
    check::parameter("the decay", r, r > 0.0 && r <= 1.0, "above 0 and at most 1")?;
    Ok(())
}

fn check_rounds(h: u32) -> Result<()> {
    check::parameter("the number of rounds", h.into(), h <= 1000, "at most 1000")?;
    Ok(())
}

//! The regression problem of `tests/reference/ridge.py`, and scikit-learn's answers.

use super::data;
use mercer::Points;
use mercer::kernel::Gaussian;
use nalgebra::DVector;

/// Body mass in kg from three lengths in cm. Every tenth penguin is held out.
pub struct Penguins {
    pub kernel: Gaussian,
    pub points: Points,
    pub masses: Vec<f64>,
    pub landmarks: Points,
    pub held_out: Points,
}

pub fn penguins() -> Penguins {
    let all = data::penguins();
    let lengths = |i: usize| [0, 1, 2].map(|j| all[i].measurements()[j] / 10.0);
    let rows = |indices: &[usize]| Points::from_rows(indices.iter().map(|&i| lengths(i))).unwrap();
    let (test, train): (Vec<usize>, Vec<usize>) = (0..all.len()).partition(|i| i % 10 == 0);
    Penguins {
        kernel: Gaussian::new(0.5).unwrap(),
        points: rows(&train),
        masses: train.iter().map(|&i| all[i].body_mass_g / 1000.0).collect(),
        landmarks: rows(&train.iter().copied().step_by(15).collect::<Vec<_>>()),
        held_out: rows(&test),
    }
}

pub fn scikit_learn(name: &str) -> DVector<f64> {
    let text = include_str!("../../reference/ridge.json");
    let mut answers: std::collections::HashMap<&str, Vec<f64>> =
        serde_json::from_str(text).unwrap();
    answers.remove(name).unwrap().into()
}

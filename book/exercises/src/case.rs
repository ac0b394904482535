//! Builds one test case from a list of random draws.
//!
//! Every choice lists its simplest option first, so shrinking the draws simplifies the case.

use crate::show::Show;
use crate::{Matrix, Vector};
use proptest::prelude::Strategy;
use std::sync::mpsc::Sender;

/// Each draw is below this number, which most counts of options divide.
const FACES: usize = 60;

pub fn draws() -> impl Strategy<Value = Vec<usize>> {
    proptest::collection::vec(0..FACES, 80)
}

pub struct Case {
    /// The number of points.
    pub n: usize,
    /// The number of features, or some other second size.
    pub d: usize,
    draws: std::iter::Cycle<std::vec::IntoIter<usize>>,
    inputs: Sender<String>,
}

impl Case {
    pub fn new((n, d): (usize, usize), draws: Vec<usize>, inputs: Sender<String>) -> Self {
        let draws = draws.into_iter().cycle();
        Self {
            n,
            d,
            draws,
            inputs,
        }
    }

    /// Records an input for the report. It goes out at once, as the answer may never return.
    pub fn given(&self, name: &str, value: impl Show) {
        self.inputs.send(value.labelled(&format!("{name} = "))).ok();
    }

    /// A number from 0 to `count` − 1.
    pub fn index(&mut self, count: usize) -> usize {
        self.draws.next().unwrap() * count / FACES
    }

    pub fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())]
    }

    pub fn number(&mut self) -> f64 {
        self.one_of(&[0.0, 1.0, -1.0, 2.0, -2.0])
    }

    pub fn positive(&mut self) -> f64 {
        self.one_of(&[1.0, 2.0, 0.5])
    }

    pub fn vector_of(&mut self, len: usize, options: &[f64]) -> Vector {
        Vector::from_fn(len, |_, _| self.one_of(options))
    }

    pub fn vector(&mut self, len: usize) -> Vector {
        Vector::from_fn(len, |_, _| self.number())
    }

    pub fn matrix(&mut self, rows: usize, columns: usize) -> Matrix {
        Matrix::from_fn(rows, columns, |_, _| self.number())
    }

    /// The features Z of n points, one point to a row.
    pub fn features(&mut self) -> Matrix {
        self.matrix(self.n, self.d)
    }

    /// The features of `count` points that are linearly independent: a triangular matrix.
    pub fn independent_features(&mut self, count: usize) -> Matrix {
        let mut features = self.matrix(count, count).lower_triangle();
        features.set_diagonal(&self.vector_of(count, &[1.0, 2.0]));
        features
    }

    /// K = ZZᵀ, recorded as the input `gram`.
    pub fn gram(&self, features: &Matrix) -> Matrix {
        let gram = features * features.transpose();
        self.given("gram", &gram);
        gram
    }

    /// n positive numbers in increasing order.
    pub fn increasing(&mut self) -> Vector {
        let mut x = 0.0;
        Vector::from_fn(self.n, |_, _| {
            x += self.positive();
            x
        })
    }

    /// n whole numbers from −2 to 2 that add up to zero.
    pub fn balanced(&mut self) -> Vector {
        let mut numbers = self.vector(self.n);
        for i in 0..self.n {
            numbers[i] = (numbers[i] - numbers.sum()).clamp(-2.0, 2.0);
        }
        numbers
    }
}

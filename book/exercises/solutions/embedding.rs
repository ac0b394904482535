use mercer_exercises::{Matrix, Vector};

pub fn squared_mmd(gram: &Matrix, chosen: &[usize]) -> f64 {
    let n = gram.nrows();
    let mut nu = Vector::repeat(n, 1.0 / n as f64);
    for &i in chosen {
        nu[i] -= 1.0 / chosen.len() as f64;
    }
    nu.dot(&(gram * &nu))
}

pub fn herd(gram: &Matrix, m: usize) -> Vec<usize> {
    let mean = gram.column_mean();
    // The values of the sum of the chosen points' features.
    let mut sum = Vector::zeros(gram.nrows());
    let mut chosen = Vec::new();
    for turn in 1..=m {
        let scores = turn as f64 * &mean - &sum - gram.diagonal() / 2.0;
        let next = scores.imax();
        sum += gram.column(next);
        chosen.push(next);
    }
    chosen
}

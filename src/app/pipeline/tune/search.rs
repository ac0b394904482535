//! Looking for the best settings without trying a whole grid.
//!
//! A coarse grid finds the right region, and the search then moves to the best neighbour until
//! none is better. Ties go to the setting tried first, which is the nearer to the defaults.

use std::collections::HashSet;

use crate::pipeline::{
    Error, KernelName, Score,
    parameters::{Parameter, Values},
};

/// No move is begun after this many settings have been tried.
const BUDGET: usize = 60;

/// How many steps each free parameter is from its default.
type Steps = Vec<i32>;

pub(crate) struct Found {
    pub values: Values,
    pub score: Score,
    pub tried: usize,
}

/// Varies the `free` parameters of `start`. `score` is also told how many settings have been tried.
///
/// A setting that cannot be fitted is passed over. If none can, the first error is returned.
pub(crate) fn search(
    start: &Values,
    free: &[Parameter],
    kernel: KernelName,
    mut score: impl FnMut(&Values, usize) -> Result<Score, Error>,
) -> Result<Found, Error> {
    let values_at = |steps: &Steps| {
        let mut values = start.clone();
        for (&parameter, &steps) in free.iter().zip(steps) {
            values.insert(parameter, parameter.stepped(start[&parameter], steps)?);
        }
        Some(values)
    };
    let origin = vec![0; free.len()];
    let mut best = score(start, 1).map(|score| (score, origin.clone(), start.clone()));
    let mut tried = HashSet::from([origin]);
    let mut candidates = coarse_grid(free, kernel);
    let mut centre = None;
    while tried.len() < BUDGET {
        for steps in candidates {
            if let Some(values) = values_at(&steps)
                && tried.insert(steps.clone())
                && let Ok(score) = score(&values, tried.len())
                && best.as_ref().map_or(true, |(best, ..)| score.beats(*best))
            {
                best = Ok((score, steps, values));
            }
        }
        match &best {
            Ok((_, steps, _)) if centre.as_ref() != Some(steps) => {
                candidates = neighbours(steps);
                centre = Some(steps.clone());
            }
            _ => break,
        }
    }
    let tried = tried.len();
    best.map(|(score, _, values)| Found {
        values,
        score,
        tried,
    })
}

fn coarse_grid(free: &[Parameter], kernel: KernelName) -> Vec<Steps> {
    free.iter().fold(vec![Steps::new()], |grid, parameter| {
        let extend = |steps: Steps| {
            let next = parameter.first_steps(kernel).iter();
            next.map(move |&next| [&steps[..], &[next]].concat())
        };
        grid.into_iter().flat_map(extend).collect()
    })
}

/// One step along each axis. A wider kernel with less regularisation fits much the same function,
/// so the score has diagonal valleys, and the first parameter is also traded against the second.
fn neighbours(centre: &Steps) -> Vec<Steps> {
    let moved = |moves: &[(usize, i32)]| {
        let mut steps = centre.clone();
        moves.iter().for_each(|&(axis, by)| steps[axis] += by);
        steps
    };
    let mut neighbours = Vec::new();
    for by in [-1, 1] {
        neighbours.extend((0..centre.len()).map(|axis| moved(&[(axis, by)])));
        neighbours.extend((centre.len() > 1).then(|| moved(&[(0, by), (1, -by)])));
    }
    neighbours
}

#[cfg(test)]
mod tests {
    use super::*;
    use Parameter::{C, Gamma};

    #[test]
    fn follows_a_diagonal_valley_past_settings_that_fail() {
        let start = Values::from([(Gamma, 1.0), (C, 1.0)]);
        let valley = |values: &Values, _| {
            let (u, v) = (values[&Gamma].log(3.0), values[&C].log(4.0));
            let loss = 100.0 * (u + v).powi(2) + (u + 4.0).powi(2);
            if u > 3.0 {
                Err(Error::ScalingOverflow)
            } else {
                Ok(Score::Rmse(loss))
            }
        };
        let found = search(&start, &[Gamma, C], KernelName::Gaussian, valley).unwrap();
        assert_eq!(found.values, Values::from([(Gamma, 0.0123), (C, 256.0)]));
    }

    #[test]
    fn keeps_the_defaults_on_a_tie() {
        let start = Values::from([(Gamma, 0.5), (C, 1.0)]);
        let found = search(&start, &[Gamma, C], KernelName::Gaussian, |_, _| {
            Ok(Score::Rmse(0.0))
        })
        .unwrap();
        assert_eq!(found.values, start);
    }
}

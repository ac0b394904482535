//! The quasi-Newton method BFGS, with a floor under one coordinate.

use crate::{Result, duality::Status};
use nalgebra::{DMatrix, DVector};

const MOST_STEPS: usize = 500;

/// A slope in the logarithm of a parameter that is not worth climbing.
const LEVEL: f64 = 1e-3;

/// A gain in the log evidence that is not worth a step.
const LEAST_GAIN: f64 = 1e-6;

/// The value of a function at one place.
pub struct Height {
    pub value: f64,
    pub gradient: DVector<f64>,
    /// How far rounding may have moved the value.
    pub rounding: f64,
}

/// A function to climb. It may give nothing where it is no higher than its second argument, which
/// saves the gradient of a step that fails.
type Objective<'a> = dyn Fn(&DVector<f64>, f64) -> Result<Option<Height>> + 'a;

/// Where a climb has got to.
pub struct Ascent {
    pub at: DVector<f64>,
    pub height: Height,
    pub iterations: usize,
    /// The last coordinate goes no lower.
    floor: f64,
    /// An estimate of minus the Hessian.
    curvature: DMatrix<f64>,
}

impl Ascent {
    pub fn new(at: DVector<f64>, height: Height, floor: f64) -> Self {
        Self {
            curvature: DMatrix::identity(at.len(), at.len()),
            at,
            height,
            iterations: 0,
            floor,
        }
    }

    /// Climbs as far as it can. An error from `f` counts as a fall.
    pub fn climb(&mut self, f: &Objective) -> Status {
        while self.iterations < MOST_STEPS {
            let slopes = self.free_slopes();
            if slopes.amax() <= LEVEL {
                return Status::Converged;
            }
            let direction = self.newton_step(&slopes);
            if self.step(&direction, f) {
                continue;
            }
            let promised = self.height.gradient.dot(&direction);
            if promised <= LEAST_GAIN.max(self.height.rounding) {
                return Status::Converged;
            }
            if self.curvature.is_identity(0.0) {
                return Status::Stalled;
            }
            self.curvature.fill_with_identity();
        }
        Status::IterationLimit
    }

    pub fn is_on_floor(&self) -> bool {
        self.at[self.at.len() - 1] <= self.floor
    }

    /// The gradient, without its last entry if that presses against the floor.
    fn free_slopes(&self) -> DVector<f64> {
        let gradient = &self.height.gradient;
        let last = gradient.len() - 1;
        if self.is_on_floor() && gradient[last] < 0.0 {
            return gradient.rows(0, last).into_owned();
        }
        gradient.clone()
    }

    /// The way to the top of the quadratic model, in the coordinates that have `slopes`.
    fn newton_step(&self, slopes: &DVector<f64>) -> DVector<f64> {
        let free = slopes.len();
        let factor = self.curvature.view((0, 0), (free, free)).cholesky();
        let step = factor.map_or(slopes.clone(), |factor| factor.solve(slopes));
        let last = self.at.len() - 1;
        // The slope leads off the floor, but the step would go through it.
        if free > last && self.is_on_floor() && step[last] < 0.0 {
            return self.newton_step(&slopes.rows(0, last).into_owned());
        }
        step.resize_vertically(self.at.len(), 0.0)
    }

    /// Takes the first of ever shorter steps that gains some of what its slope promises, if any does.
    fn step(&mut self, direction: &DVector<f64>, f: &Objective) -> bool {
        let longest = direction / direction.amax().max(1.0);
        for cuts in 0..12 {
            let mut at = &self.at + &longest / 3f64.powi(cuts);
            let last = at.len() - 1;
            at[last] = at[last].max(self.floor);
            let step = &at - &self.at;
            let promised = self.height.gradient.dot(&step).max(0.0);
            let needed = self.height.value + 1e-4 * promised;
            if let Ok(Some(height)) = f(&at, needed)
                && height.value > needed
            {
                let fall = &self.height.gradient - &height.gradient;
                update(&mut self.curvature, &step, &fall);
                self.at = at;
                self.height = height;
                self.iterations += 1;
                return true;
            }
        }
        false
    }
}

/// Makes the `curvature` agree with the `fall` of the gradient over a `step`, unless the slope did not fall.
fn update(curvature: &mut DMatrix<f64>, step: &DVector<f64>, fall: &DVector<f64>) {
    if fall.dot(step) > 1e-10 * fall.norm() * step.norm() {
        let expected = &*curvature * step;
        *curvature += fall * fall.transpose() / fall.dot(step)
            - &expected * expected.transpose() / expected.dot(step);
    }
}

//! The outer loop: choose a working set, solve it, tell the other variables, and know when to stop.

#[cfg(test)]
pub(super) mod tests;

use super::selection::{Plan, Round};
use super::values::FunctionValues;
use super::working_set::WorkingSet;
use super::{Progress, Solver, Sums, sums};
use crate::duality::{BiasBounds, Evaluation, Programme, Solution, Status, Variable};
use crate::{Input, Result};
use std::ops::ControlFlow;

/// A working set is left once its violation has fallen to this share: the others have moved on.
const ENOUGH: f64 = 0.1;

/// A working set is also left after this many steps for each member, to let the observer in.
const STEPS_PER_MEMBER: usize = 20;

/// How often the values may be recomputed to shed rounding error before that is called a stall.
const MAX_RECOMPUTATIONS: usize = 8;

pub struct Search<'a, X: ?Sized + Input> {
    pub(super) settings: &'a Solver,
    programme: &'a Programme<X>,
    pub(super) coefficients: Vec<f64>,
    values: FunctionValues<'a, X>,
    /// The variables that have not been set aside.
    pub(super) active: Vec<usize>,
    /// The working set.
    pub(super) members: Vec<usize>,
    pub(super) plan: Plan,
    set: WorkingSet,
    iterations: usize,
    /// The steps left. Every working set is charged some, so that the limit bounds the time.
    budget: usize,
    recomputations: usize,
    largest_target: f64,
    sums: Sums,
    /// In the ν-SVM, the factor ρ on the targets. It follows the values, and pairs lie within a class.
    pub(super) margin: Option<f64>,
}

impl<'a, X: ?Sized + Input> Search<'a, X> {
    #[inline(never)]
    pub fn new(settings: &'a Solver, programme: &'a Programme<X>) -> Result<Self> {
        let count = programme.variables.len();
        Ok(Self {
            settings,
            programme,
            coefficients: vec![0.0; count],
            values: FunctionValues::new(programme, settings.cache_bytes)?,
            active: (0..count).collect(),
            members: Vec::new(),
            plan: Plan::first(settings.working_set),
            set: WorkingSet::new(),
            iterations: 0,
            budget: settings
                .max_iterations
                .unwrap_or(count.saturating_mul(1000).saturating_add(10_000_000)),
            recomputations: 0,
            sums: Sums::Zero,
            margin: None,
            largest_target: programme
                .variables
                .iter()
                .map(|v| v.target.abs())
                .fold(0.0, f64::max),
        })
    }

    /// Starts from these feasible `coefficients`, whose `sums` then stay as they are.
    pub fn starting_from(mut self, coefficients: Vec<f64>, sums: Sums) -> Result<Self> {
        if sums != Sums::Zero {
            self.values
                .recompute(self.programme.weights_of_points(&coefficients))?;
        }
        self.coefficients = coefficients;
        self.margin = matches!(sums, Sums::ByClass { .. }).then_some(0.0);
        self.sums = sums;
        Ok(self)
    }

    #[inline(never)]
    pub fn run(
        mut self,
        observer: &mut dyn FnMut(&Progress<'_>) -> ControlFlow<()>,
    ) -> Result<Solution<X>> {
        let status = self.iterate(observer)?;
        // However it ended, the certificate speaks for every point.
        self.unshrink()?;
        self.float_margin();
        // The search is over, so the observer's answer no longer matters.
        let bounds = self.bounds();
        let _ = observer(&self.progress(bounds));
        let mut evaluation = Evaluation::from_values(
            self.programme,
            &self.coefficients,
            self.values.all(),
            self.values.drift(),
        )?;
        let status = evaluation.verdict(self.programme, status, self.tolerance(bounds));
        let mut programme = std::borrow::Cow::Borrowed(self.programme);
        if let Sums::Total { total, .. } = self.sums {
            let level = -bounds.middle();
            let error = bounds.violation() + 100.0 * self.values.rounding(total);
            sums::check_level(level, level > error, status)?;
        }
        if let Some(margin) = self.margin {
            let margin = sums::checked_margin(margin, margin > self.values.least_margin(), status)?;
            sums::divide(
                programme.to_mut(),
                &mut self.coefficients,
                &mut evaluation,
                margin,
            );
        }
        Solution::new(
            &programme,
            self.coefficients,
            &evaluation,
            status,
            self.iterations,
        )
    }

    /// Sets ρ so that both classes ask for the same bias. The violation is then the larger of theirs.
    fn float_margin(&mut self) {
        if self.margin.is_none() {
            return;
        }
        self.margin = Some(0.0);
        let mut classes = [BiasBounds::new(true); 2];
        for &v in &self.active {
            let (variable, a, shortfall) = self.state(v);
            classes[usize::from(variable.target > 0.0)].require(&variable, a, shortfall);
        }
        self.margin = Some((classes[0].middle() - classes[1].middle()) / 2.0);
    }

    fn iterate(
        &mut self,
        observer: &mut dyn FnMut(&Progress<'_>) -> ControlFlow<()>,
    ) -> Result<Status> {
        loop {
            self.float_margin();
            let bounds = self.bounds();
            if bounds.violation() <= self.goal(bounds) {
                match self.confirm(bounds)? {
                    Some(status) => return Ok(status),
                    None => continue,
                }
            }
            if observer(&self.progress(bounds)).is_break() {
                return Ok(Status::Cancelled);
            }
            if self.budget == 0 {
                return Ok(Status::IterationLimit);
            }
            self.shrink(bounds);
            self.select(bounds);
            if !self.improve(bounds)? && !self.retry_with_all()? {
                return Ok(Status::Stalled);
            }
        }
    }

    /// Variable `v`, its coefficient a and its shortfall t − f(x).
    #[inline(always)]
    pub(super) fn state(&self, v: usize) -> (Variable, f64, f64) {
        let variable = self.programme.variables[v];
        (
            variable,
            self.coefficients[v],
            self.margin.unwrap_or(1.0) * variable.target - self.values.all()[variable.point],
        )
    }

    fn bounds(&self) -> BiasBounds {
        let mut bounds = BiasBounds::new(self.programme.has_bias);
        for &v in &self.active {
            let (variable, a, shortfall) = self.state(v);
            bounds.require(&variable, a, shortfall);
        }
        bounds
    }

    /// The tolerance, or the rounding error of a shortfall if that is larger.
    fn goal(&self, bounds: BiasBounds) -> f64 {
        self.tolerance(bounds)
            .max(4.0 * f64::EPSILON * self.largest_target)
    }

    /// The violation at which to stop.
    fn tolerance(&self, bounds: BiasBounds) -> f64 {
        let tolerance = self.settings.tolerance;
        match (self.sums, self.margin) {
            (Sums::Total { total, unit }, _) => {
                let level = self.least_level(total).max(-bounds.middle());
                sums::one_class_tolerance(tolerance, unit, level, self.values.rounding(total))
            }
            // The answer will be divided by a floating margin, so a small one needs a smaller violation.
            (_, Some(margin)) => tolerance * margin.max(self.values.least_margin()).min(1.0),
            _ => tolerance,
        }
    }

    /// The tolerance follows a one-class level down to this. Coefficients that sum to less than 1 give less.
    fn least_level(&self, total: f64) -> f64 {
        self.values.least_margin() * total.min(1.0) / 100.0
    }

    /// Decides whether reaching the goal is the end. It is not while variables lie aside unchecked,
    /// or while the error gathered in the values could matter.
    fn confirm(&mut self, bounds: BiasBounds) -> Result<Option<Status>> {
        if self.active.len() < self.coefficients.len() {
            self.unshrink()?;
        } else if self.values.drift() <= ENOUGH * self.goal(bounds) {
            let is_met = bounds.violation() <= self.tolerance(bounds);
            return Ok(Some(if is_met {
                Status::Converged
            } else {
                Status::Stalled
            }));
        } else if self.recomputations == MAX_RECOMPUTATIONS {
            return Ok(Some(Status::Stalled));
        } else {
            self.recomputations += 1;
            self.values
                .recompute(self.programme.weights_of_points(&self.coefficients))?;
        }
        Ok(None)
    }

    /// Solves the working set and passes its changes on. Returns whether it took a step.
    fn improve(&mut self, bounds: BiasBounds) -> Result<bool> {
        let states: Vec<_> = self.members.iter().map(|&v| self.state(v)).collect();
        let points: Vec<usize> = self
            .members
            .iter()
            .map(|&v| self.programme.variables[v].point)
            .collect();
        self.values
            .fill_gram(&points, self.set.load(&states, self.programme.has_bias))?;

        let is_whole = self.members.len() == self.active.len();
        let tolerance = if is_whole {
            0.5 * self.goal(bounds)
        } else {
            (ENOUGH * bounds.violation()).max(0.5 * self.goal(bounds))
        };
        let most = self.budget.min(STEPS_PER_MEMBER * self.members.len());
        let steps = match self.margin {
            None => self.set.solve(tolerance, most)?,
            Some(_) => self.set.solve_by_class(tolerance, most)?,
        };
        self.iterations += steps;
        self.budget = self
            .budget
            .saturating_sub(steps.max(self.members.len() / 4));

        let mut changes = Vec::new();
        for ((&v, &point), &new) in self
            .members
            .iter()
            .zip(&points)
            .zip(self.set.coefficients())
        {
            changes.push((
                point,
                new - std::mem::replace(&mut self.coefficients[v], new),
            ));
        }
        changes.retain(|&(_, change)| change != 0.0);
        let (members, moved, active) = (points.len(), changes.len(), self.active.len());
        let evaluations = self.values.apply(changes)?;
        self.plan = Plan::after(
            &Round {
                members,
                moved,
                steps,
                active,
                evaluations,
                are_dear: self.values.are_dear(),
            },
            self.settings.working_set,
        );
        Ok(steps > 0)
    }

    /// Sets the settled variables aside, once there are enough of them to repay the effort.
    fn shrink(&mut self, bounds: BiasBounds) {
        if !self.settings.shrinking {
            return;
        }
        let is_unsettled = |&v: &usize| !self.is_settled(v, bounds);
        if self.active.iter().copied().filter(is_unsettled).count() * 8 > self.active.len() * 7 {
            return;
        }
        (self.active, self.members) = (
            self.active.iter().copied().filter(is_unsettled).collect(),
            self.members.iter().copied().filter(is_unsettled).collect(),
        );
        self.values.keep_only(
            self.active
                .iter()
                .map(|&v| self.programme.variables[v].point),
        );
    }

    /// After a round with no step, a variable that was wrongly set aside may still have one.
    /// Brings all back, and returns whether that has uncovered a larger violation.
    fn retry_with_all(&mut self) -> Result<bool> {
        let violation = self.bounds().violation();
        self.unshrink()?;
        Ok(self.bounds().violation() > violation)
    }

    /// Brings back the variables that were set aside.
    fn unshrink(&mut self) -> Result<()> {
        self.active = (0..self.coefficients.len()).collect();
        self.values.unshrink()
    }

    fn progress(&self, bounds: BiasBounds) -> Progress<'_> {
        Progress {
            iterations: self.iterations,
            kernel_evaluations: self.values.evaluations(),
            active: self.active.len(),
            violation: bounds.violation(),
            coefficients: &self.coefficients,
        }
    }
}

//! Keeping each group's sum at its total, without which weak duality would not hold.

use super::Problem;
use crate::duality::Variable;
use crate::rounding::{TERM_ERROR, accurate_sum};

/// How far a variable could move in both directions. It is zero unless the variable is free.
fn room(variable: &Variable, a: f64) -> f64 {
    (variable.upper - a).min(a - variable.lower)
}

impl Problem<'_> {
    /// The variables of a group, each with its coefficient.
    fn members<'a>(
        &'a self,
        group: usize,
        coefficients: &'a [f64],
    ) -> impl Iterator<Item = (&'a Variable, f64)> {
        let all = self.variables.iter().zip(coefficients.iter().copied());
        all.filter(move |(variable, _)| self.group(variable) == group)
    }

    /// By how much a group's sum exceeds its total.
    pub(super) fn excess(&self, group: usize, coefficients: &[f64]) -> f64 {
        accurate_sum(
            self.members(group, coefficients)
                .map(|(_, a)| a)
                .chain([-self.totals[group]]),
        )
    }

    /// What rounding each coefficient a few times could make of an excess of zero.
    pub(super) fn rounding_of_excess(&self, group: usize, coefficients: &[f64]) -> f64 {
        TERM_ERROR
            * self
                .members(group, coefficients)
                .map(|(_, a)| a.abs())
                .sum::<f64>()
    }

    /// Whether [`balance`](Self::balance) would leave every variable that is at a bound where it is.
    pub(super) fn can_give_way(&self, group: usize, coefficients: &[f64]) -> bool {
        let all_room: f64 = self
            .members(group, coefficients)
            .map(|(it, a)| room(it, a))
            .sum();
        self.excess(group, coefficients).abs()
            <= all_room / 2.0 + self.rounding_of_excess(group, coefficients)
    }

    /// Takes the excess off a group. The free variables give way first, then those that can shrink
    /// towards 0, and only then those that would become new support vectors.
    pub(super) fn balance(&self, group: usize, coefficients: &mut [f64]) {
        // Each says how far a variable may move against an excess of this sign.
        let allowances: [fn(&Variable, f64, f64) -> f64; 3] = [
            |variable, a, _| room(variable, a),
            |_, a, sign| (sign * a).max(0.0),
            |variable, a, sign| {
                if sign > 0.0 {
                    a - variable.lower
                } else {
                    variable.upper - a
                }
            },
        ];
        for allowance in allowances {
            let excess = self.excess(group, coefficients);
            if excess.abs() <= self.rounding_of_excess(group, coefficients) {
                return;
            }
            let sign = excess.signum();
            let all: f64 = self
                .members(group, coefficients)
                .map(|(it, a)| allowance(it, a, sign))
                .sum();
            let share = (excess.abs() / all).min(1.0);
            for (variable, a) in self.variables.iter().zip(&mut *coefficients) {
                if self.group(variable) == group {
                    *a = (*a - sign * share * allowance(variable, *a, sign))
                        .clamp(variable.lower, variable.upper);
                }
            }
        }
    }
}

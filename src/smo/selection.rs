//! Which variables to work on next.

use super::search::Search;
use crate::Input;
use crate::duality::BiasBounds;

impl<X: ?Sized + Input> Search<'_, X> {
    /// Replaces the working set: the worst violators, and then the likeliest of the old members.
    pub(super) fn select(&mut self, bounds: BiasBounds) {
        let size = self.settings.working_set;
        // When everything nearly fits, one set solves the rest of the problem.
        if self.active.len() <= size + size / 2 {
            return self.members.clone_from(&self.active);
        }
        let (mut rising, mut falling) = (Vec::new(), Vec::new());
        for &v in &self.active {
            let (variable, a, shortfall) = self.state(v);
            if a < variable.upper && shortfall > bounds.at_most {
                rising.push((-shortfall, v));
            }
            if a > variable.lower && shortfall < bounds.at_least {
                falling.push((shortfall, v));
            }
        }
        let is_free = |&v: &usize| {
            let (variable, a, _) = self.state(v);
            variable.lower < a && a < variable.upper
        };
        // Without its free variables, the next set would undo much of this one's work.
        let (free, bound): (Vec<usize>, Vec<usize>) =
            self.members.iter().copied().partition(is_free);
        let kept = free.len().min(size / 2);
        let each = ((size - kept) / 2).max(1);
        let newcomers = smallest(rising, each).chain(smallest(falling, each));

        let mut is_member = vec![false; self.coefficients.len()];
        let is_new = |&v: &usize| !std::mem::replace(&mut is_member[v], true);
        self.members = newcomers
            .chain(free)
            .chain(bound)
            .filter(is_new)
            .take(size)
            .collect();
    }

    /// Whether variable `v` rests against a bound, and is pressed into it whatever the bias.
    // ANCHOR: settled
    pub(super) fn is_settled(&self, v: usize, bounds: BiasBounds) -> bool {
        let (variable, a, shortfall) = self.state(v);
        (a == variable.upper && shortfall > bounds.at_least)
            || (a == variable.lower && shortfall < bounds.at_most)
    }
    // ANCHOR_END: settled
}

/// The variables with the `count` smallest keys, smallest first.
fn smallest(mut keyed: Vec<(f64, usize)>, count: usize) -> impl Iterator<Item = usize> {
    let order = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    if keyed.len() > count {
        keyed.select_nth_unstable_by(count, order);
        keyed.truncate(count);
    }
    keyed.sort_unstable_by(order);
    keyed.into_iter().map(|(_, v)| v)
}

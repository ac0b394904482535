//! The search for the highest peak: scan along one parameter at a time, and climb where the scan is high.

use super::landscape::{Candidate, Landscape};
use super::starts::Starts;
use super::{Process, Tunable, Tuning, profile, role::Role};
use crate::{Input, Result, parallel};

/// A later peak must gain this much log evidence, so that rounding does not choose among equals.
const CLEAR_GAIN: f64 = 1e-3;

/// The most climbs that one scan starts.
const CLIMBS: usize = 3;

/// The most times that every parameter is scanned. Rounds end sooner if one gains little.
const ROUNDS: usize = 4;

/// A round that gains less log evidence than this has found no new structure.
const LITTLE_GAIN: f64 = 0.5;

/// The peaks that have been found.
struct Search<'a, X: ?Sized + Input, K> {
    landscape: &'a Landscape<'a, X>,
    best: Tuning<K>,
}

/// The highest peak that can be found from the data's own scales, or from the `given` kernel.
pub(super) fn highest_peak<X: ?Sized + Input, K: Tunable<X>>(
    landscape: &Landscape<X>,
    given: &K,
) -> Result<Tuning<K>> {
    let starts = Starts::new(landscape, given)?;
    let mut tops = tops(scan(landscape, starts.together(given))?)
        .into_iter()
        .map(|(_, top)| top);
    let first = tops.next().expect("a scan with no candidate is an error");
    let best = landscape.climb(&first.kernel, first.noise)?;
    let mut search = Search { landscape, best };
    tops.for_each(|top| search.climb_if_promising(&top));
    if starts.is_simple() {
        return Ok(search.best);
    }
    for j in (0..starts.roles.len()).filter(|&j| starts.roles[j] == Role::Period) {
        search.try_periods(&starts, given, j)?;
    }
    // The caller may know what the data hide, such as a period.
    if let Ok(given) = landscape.profile(given) {
        search.climb(&given);
    }
    for _ in 0..ROUNDS {
        let before = search.best.log_evidence;
        for j in 0..starts.roles.len() {
            search.vary(&starts, j)?;
        }
        if search.best.log_evidence < before + LITTLE_GAIN {
            break;
        }
    }
    Ok(search.best)
}

impl<X: ?Sized + Input, K: Tunable<X>> Search<'_, X, K> {
    /// Scans the period `j` while the other terms are smooth. At a peak, they may have taken up the cycle.
    fn try_periods(&mut self, starts: &Starts<X>, given: &K, j: usize) -> Result<()> {
        let smooth = self.landscape.profile(&starts.neutral(given)?)?;
        let smooth = Process::new(smooth.kernel, smooth.noise).bias(self.landscape.has_bias);
        let periods = starts.values(&smooth, j)?;
        let rungs = periods.iter().map(|&it| starts.variants(&smooth, j, it));
        for (_, top) in tops(scan(self.landscape, rungs.collect())?) {
            self.climb(&top);
        }
        Ok(())
    }

    /// Scans parameter `j`, and climbs from the tops that are not the peak that is known already.
    fn vary(&mut self, starts: &Starts<X>, j: usize) -> Result<()> {
        let process = &self.best.process;
        let present = process.kernel.parameters()[j];
        let values = starts.values(process, j)?;
        let rungs = values.iter().map(|&it| starts.variants(process, j, it));
        let Ok(candidates) = scan(self.landscape, rungs.collect()) else {
            return Ok(());
        };
        let distance = |i: &usize| (values[*i] / present).ln().abs();
        let nearest = (0..values.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        for (place, top) in tops(candidates) {
            let is_known = nearest.is_some_and(|nearest| nearest.abs_diff(place) <= 1);
            if !is_known || top.log_evidence > self.best.log_evidence + CLEAR_GAIN {
                self.climb_if_promising(&top);
            }
        }
        Ok(())
    }

    /// A scan misses a peak by part of a step, which costs some evidence for every row.
    fn climb_if_promising(&mut self, start: &Candidate<K>) {
        let allowance = 3.0 + 0.05 * self.landscape.len() as f64;
        if start.log_evidence + allowance > self.best.log_evidence {
            self.climb(start);
        }
    }

    /// A start at which the evidence cannot be computed is no peak, and is passed over.
    fn climb(&mut self, start: &Candidate<K>) {
        if let Ok(peak) = self.landscape.climb(&start.kernel, start.noise)
            && peak.log_evidence > self.best.log_evidence + CLEAR_GAIN
        {
            self.best = peak;
        }
    }
}

/// The best candidate among the kernels of each rung that has any. If none has, the first error.
fn scan<X: ?Sized + Input, K: Tunable<X>>(
    landscape: &Landscape<X>,
    rungs: Vec<Result<Vec<K>>>,
) -> Result<Vec<Option<Candidate<K>>>> {
    let mut found = Vec::from_iter(rungs.iter().map(|_| None::<Candidate<K>>));
    let mut errors = vec![None; rungs.len()];
    let pieces = rungs.into_iter().zip(found.iter_mut().zip(&mut errors));
    parallel::for_each(pieces.collect(), |(kernels, (best, error))| {
        let profiles = kernels.and_then(|kernels| {
            let profiles = kernels.iter().map(|kernel| landscape.profile(kernel));
            profiles.collect::<Result<Vec<_>>>()
        });
        match profiles {
            Ok(all) => {
                *best = all
                    .into_iter()
                    .max_by(|a, b| a.log_evidence.total_cmp(&b.log_evidence))
            }
            Err(cause) => *error = Some(cause),
        }
        Ok(())
    })?;
    match errors.into_iter().flatten().next() {
        Some(error) if found.iter().all(Option::is_none) => Err(error),
        _ => Ok(found),
    }
}

/// The highest few local maxima of a scan, with their places, best first. Of equals, the earlier is better.
fn tops<K>(mut scan: Vec<Option<Candidate<K>>>) -> Vec<(usize, Candidate<K>)> {
    let height =
        |it: &Option<Candidate<K>>| it.as_ref().map_or(f64::NEG_INFINITY, |it| it.log_evidence);
    let heights = Vec::from_iter(scan.iter().map(height));
    let mut places = profile::local_maxima(&heights, CLEAR_GAIN);
    places.sort_by(|&a, &b| heights[b].total_cmp(&heights[a]));
    let tops = places
        .into_iter()
        .filter_map(|i| Some((i, scan[i].take()?)));
    tops.take(CLIMBS).collect()
}

//! Independent jobs, such as folds or pairs of classes, shared among the threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::parallel;

/// Jobs on up to this many rows run side by side. A larger one needs the memory, and can use
/// every thread by itself.
pub(super) const SMALL: usize = 3000;

/// The results of `work` on `jobs`, in order, up to the first error or the first that `is_last`.
///
/// No job has more than `rows` rows. A job is skipped only if an earlier one ended the list, so
/// the outcome does not depend on the threads.
pub(super) fn map<J: Send, T: Send, E: Send + From<crate::Error>>(
    rows: usize,
    jobs: Vec<J>,
    work: impl Fn(J) -> Result<T, E> + Sync,
    is_last: fn(&T) -> bool,
) -> Result<Vec<T>, E> {
    let last = AtomicUsize::new(jobs.len());
    let mut results: Vec<_> = jobs.iter().map(|_| None).collect();
    let run = |(number, (job, slot)): (_, (_, &mut Option<Result<T, E>>))| {
        if number <= last.load(Relaxed) && slot.insert(work(job)).as_ref().map_or(true, is_last) {
            last.fetch_min(number, Relaxed);
        }
        Ok(())
    };
    let mut pieces = jobs.into_iter().zip(&mut results).enumerate();
    if rows > SMALL {
        pieces.try_for_each(run)?;
    } else {
        parallel::for_each(pieces.collect(), run)?;
    }
    results.truncate(last.into_inner() + 1);
    results.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_ends_at_the_first_last_job_or_error() {
        for rows in [SMALL, SMALL + 1] {
            let up_to = |limit| {
                let work = |job| crate::check::index(job, limit).map(|()| job);
                map(rows, (0..100).collect(), work, |&job| job % 7 == 3)
            };
            assert_eq!(up_to(4), Ok(vec![0, 1, 2, 3]));
            assert_eq!(up_to(2), Err(crate::Error::OutOfRange { index: 2, len: 2 }));
        }
    }
}

//! Independent jobs, such as folds or pairs of classes, shared among the threads.

use crate::parallel;

/// Jobs on up to this many rows run side by side. A larger one needs the memory, and can use
/// every thread by itself.
pub(super) const SMALL: usize = 3000;

/// The results of `work` on each of `jobs`, in order. No job has more than `rows` rows.
pub(super) fn map<J: Send, T: Send, E: Send + From<crate::Error>>(
    rows: usize,
    jobs: Vec<J>,
    work: impl Fn(J) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    if rows > SMALL {
        return jobs.into_iter().map(work).collect();
    }
    let mut results: Vec<_> = jobs.iter().map(|_| None).collect();
    parallel::for_each(
        jobs.into_iter().zip(&mut results).collect(),
        |(job, result)| {
            *result = Some(work(job));
            Ok(())
        },
    )?;
    results.into_iter().flatten().collect()
}

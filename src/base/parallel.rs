//! The only place that knows about threads.
//!
//! Callers cut their work into pieces whose shapes do not depend on the number of threads, and no
//! two pieces add to the same number. So every result is the same, bit for bit, on any count.

use crate::Result;

/// How many pieces can be at work at one time.
pub fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Does `work` on every piece, and returns the error of the first piece that has one.
pub fn for_each<T: Send>(pieces: Vec<T>, work: impl Fn(T) -> Result<()> + Sync) -> Result<()> {
    #[cfg(feature = "parallel")]
    if pieces.len() > 1 && threads() > 1 {
        return threaded(pieces, &work);
    }
    pieces.into_iter().try_for_each(work)
}

/// Threads take pieces from one queue, in order. The calling thread takes its share, since a
/// solver calls this thousands of times and cannot wait for others to wake.
#[cfg(feature = "parallel")]
fn threaded<T: Send>(pieces: Vec<T>, work: &(impl Fn(T) -> Result<()> + Sync)) -> Result<()> {
    use std::sync::{Mutex, PoisonError};

    let threads = rayon::current_num_threads().min(pieces.len());
    let mut results = vec![Ok(()); pieces.len()];
    let queue = Mutex::new(pieces.into_iter().zip(&mut results));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || {
        while let Some((piece, result)) = next() {
            *result = work(piece);
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| drain());
        }
        drain();
    });
    drop(queue);
    results.into_iter().collect()
}

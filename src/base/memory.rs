//! Refuses a job that cannot fit in memory, before anything is allocated.

use crate::{Error, Result};

/// Asking the system takes time, so smaller requests than this are taken to fit.
const ALWAYS_FITS: f64 = 64e6;

/// Checks that there is room for `numbers` values of type `f64`.
///
/// The count is a float so that a product of sizes cannot wrap around.
pub fn ensure(numbers: f64, what: impl FnOnce() -> String, remedy: &'static str) -> Result<()> {
    let needed = numbers * size_of::<f64>() as f64;
    if needed <= ALWAYS_FITS {
        return Ok(());
    }
    let available = available();
    if needed <= available {
        return Ok(());
    }
    Err(Error::TooLarge {
        what: what(),
        needed,
        available,
        remedy,
    })
}

/// Whether there is room for so many values of type `f64`.
pub fn has_room(numbers: f64) -> bool {
    ensure(numbers, String::new, "").is_ok()
}

/// Checks that there is room for a dense matrix.
pub fn ensure_matrix(rows: usize, columns: usize) -> Result<()> {
    ensure(
        rows as f64 * columns as f64,
        || format!("a {rows} × {columns} matrix"),
        "use fewer points",
    )
}

/// The bytes that the system, or the container if there is one, can still give.
#[cfg(not(target_family = "wasm"))]
fn available() -> f64 {
    let Ok(mut system) = sysinfo::System::new() else {
        // Where the system will not say, only the address space is a known limit.
        return isize::MAX as f64;
    };
    system.refresh_memory();
    // A container's file cache is given back on demand, so only its resident memory counts as used.
    let container = system.cgroup_limits();
    let in_container = container.map_or(u64::MAX, |it| it.total_memory.saturating_sub(it.rss));
    system.available_memory().min(in_container) as f64
}

#[cfg(target_family = "wasm")]
fn available() -> f64 {
    isize::MAX as f64
}

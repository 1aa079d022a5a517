//! A limit on the work of exact arithmetic. Once it is spent every result is undefined, so whatever
//! was under way soon ends, and nothing is concluded from it.
//!
//! The count belongs to the thread, since the operators of a fraction can take no further argument.

use std::cell::Cell;

thread_local! {
    /// In about the products of two terms with short coefficients.
    static LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// Counts some work, and says whether it may be done.
pub fn spend(work: u64) -> bool {
    LEFT.set(LEFT.get().saturating_sub(work));
    LEFT.get() > 0
}

pub fn left() -> u64 {
    LEFT.get()
}

/// The result of a task on this thread, unless it takes more work than this or than is left.
pub fn within<T>(work: u64, task: impl FnOnce() -> T) -> Option<T> {
    let kept = LEFT.get().saturating_sub(work);
    LEFT.set(LEFT.get() - kept);
    let result = task();
    let unused = LEFT.get();
    LEFT.set(if kept > u64::MAX / 2 {
        u64::MAX
    } else {
        kept + unused
    });
    (unused > 0).then_some(result)
}

//! Spreads independent work over the machine's cores.

/// The results in the order of the items. Each piece of work speaks the caller's language.
#[cfg(not(target_arch = "wasm32"))]
pub fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    use rayon::prelude::*;

    let language = crate::base::language::Snapshot::current();
    // The thread may be in the middle of somebody else's work.
    let in_language = |item| language.during(|| work(item));
    items.par_iter().with_max_len(1).map(in_language).collect()
}

/// The browser has one thread.
#[cfg(target_arch = "wasm32")]
pub fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    items.iter().map(work).collect()
}

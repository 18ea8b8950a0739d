//! The backstop: a limit on time, for the work that operations and bytes do not count.

use std::cell::Cell;
use std::time::Duration;

use web_time::Instant;

/// For one run. A browser has no processor time to ask for, and a debug build runs the same
/// operations many times slower, so both allow more.
const MAX_TIME: Duration = Duration::from_secs(match () {
    () if cfg!(debug_assertions) => 60,
    () if cfg!(target_arch = "wasm32") => 10,
    () => 3,
});

/// Reading the processor time takes a system call, so it is read no more often than this.
const READING_INTERVAL: Duration = Duration::from_millis(10);

thread_local! {
    static LIMIT: Cell<Duration> = const { Cell::new(MAX_TIME) };
}

/// Runs `work` with another time limit for each run of a script on this thread.
pub fn with_time_limit<T>(limit: Duration, work: impl FnOnce() -> T) -> T {
    let outer = LIMIT.replace(limit);
    let result = work();
    LIMIT.set(outer);
    result
}

/// Measures the time that this thread works. It starts only once it has been asked for a while,
/// so a short run costs no system call.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stopwatch {
    next_reading: Option<Instant>,
    last_reading: Option<Duration>,
    used: Duration,
}

impl Stopwatch {
    /// Whether the time of this many runs is used up.
    pub fn has_used(&mut self, runs: u32) -> bool {
        let (now, limit) = (Instant::now(), LIMIT.get().saturating_mul(runs));
        let interval = READING_INTERVAL.min(limit);
        if now >= *self.next_reading.get_or_insert(now + interval) {
            self.next_reading = Some(now + interval);
            let reading = working_time();
            if let Some((reading, last)) = reading.zip(self.last_reading) {
                self.used += counted(reading.saturating_sub(last));
            }
            self.last_reading = reading;
        }
        self.used >= limit
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn working_time() -> Option<Duration> {
    cpu_time::ThreadTime::try_now().ok().map(|time| time.as_duration())
}

#[cfg(target_arch = "wasm32")]
fn working_time() -> Option<Duration> {
    thread_local!(static START: Instant = Instant::now());
    Some(START.with(Instant::elapsed))
}

/// In a browser, a long gap between two readings means that the page or the computer was asleep.
fn counted(gap: Duration) -> Duration {
    if cfg!(target_arch = "wasm32") { gap.min(Duration::from_secs(2)) } else { gap }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_counts_and_waiting_does_not() {
        let limit = Duration::from_millis(50);
        with_time_limit(limit, || {
            let mut stopwatch = Stopwatch::default();
            for _ in 0..5 {
                assert!(!stopwatch.has_used(1));
                std::thread::sleep(limit / 2);
            }
            let start = working_time().unwrap();
            while !stopwatch.has_used(1) {}
            assert!(working_time().unwrap() - start > limit / 2);
            assert!(!stopwatch.has_used(1_000));
        });
    }
}

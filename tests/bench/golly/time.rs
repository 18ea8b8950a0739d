//! Time by the clock, and time on a processor, which other programs disturb less. Linux only.

use std::time::Instant;

/// In milliseconds.
#[derive(Clone, Copy)]
pub struct Time {
    pub wall: f64,
    pub processor: f64,
}

impl Time {
    /// Of work on this thread.
    pub fn of(work: impl FnOnce()) -> Self {
        Self::by(thread_milliseconds, work)
    }

    /// Of work that starts processes and waits for them.
    pub fn of_children(work: impl FnOnce()) -> Self {
        Self::by(children_milliseconds, work)
    }

    /// The median of five times by the clock, and the mean of their processor times.
    pub fn typical(mut measure: impl FnMut() -> Self) -> Self {
        let mut times = [(); 5].map(|()| measure());
        times.sort_by(|a, b| a.wall.total_cmp(&b.wall));
        let processor = times.iter().map(|time| time.processor).sum::<f64>() / 5.0;
        Self { wall: times[2].wall, processor }
    }

    fn by(processor: fn() -> f64, work: impl FnOnce()) -> Self {
        let (before, start) = (processor(), Instant::now());
        work();
        Self { wall: start.elapsed().as_secs_f64() * 1000.0, processor: processor() - before }
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:.1} ({:.1})", self.wall, self.processor)
    }
}

fn thread_milliseconds() -> f64 {
    // Yielding makes the kernel bring its count of nanoseconds up to date.
    std::thread::yield_now();
    let counts = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
    counts.split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1e6
}

/// Finished child processes are counted in hundredths of a second.
fn children_milliseconds() -> f64 {
    let status = std::fs::read_to_string("/proc/self/stat").unwrap();
    let fields = status.rsplit(')').next().unwrap().split_whitespace();
    fields.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() * 10.0).sum()
}

//! How much of the server matches may take. `docs/authors/limits.md` states the numbers.

use std::time::Duration;

const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug)]
pub struct MatchLimits {
    /// Offered and running ones, on the whole server. A student is in at most one.
    pub matches: usize,
    /// How long an offer stays open.
    pub offer: Duration,
    /// How long a match goes on without a move. Like its length, this leaves out pauses.
    pub idle: Duration,
    pub length: Duration,
    /// For all of one match's scripts.
    pub processor_time: Duration,
    /// For a game's state, and again for its recorded moves.
    pub bytes: usize,
    /// How long a finished match is kept.
    pub kept: Duration,
}

impl Default for MatchLimits {
    fn default() -> Self {
        Self {
            matches: 100,
            offer: 15 * MINUTE,
            idle: 5 * MINUTE,
            length: 60 * MINUTE,
            processor_time: 2 * MINUTE,
            bytes: 4 << 20,
            kept: 120 * MINUTE,
        }
    }
}

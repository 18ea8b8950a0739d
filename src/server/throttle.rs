//! Rate limits, by the generic cell rate algorithm: each use moves a point in time forward by its
//! cost, and whoever is too far ahead of the clock is refused.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::workspace::locked;

pub(super) struct Throttle<K> {
    /// How far ahead of the clock one may be.
    burst: Duration,
    rested_at: Mutex<HashMap<K, Instant>>,
}

impl<K: Hash + Eq> Throttle<K> {
    pub fn new(burst: Duration) -> Self {
        Self { burst, rested_at: Mutex::default() }
    }

    /// Charges the cost unless somebody is too far ahead already, and gives whether it has.
    pub fn allows(&self, key: K, cost: Duration) -> bool {
        let is_allowed = self.debt(&key) <= self.burst;
        if is_allowed {
            self.charge(key, cost);
        }
        is_allowed
    }

    /// How far ahead of the clock somebody is.
    pub fn debt(&self, key: &K) -> Duration {
        locked(&self.rested_at)
            .get(key)
            .map_or(Duration::ZERO, |it| it.duration_since(Instant::now()))
    }

    pub fn charge(&self, key: K, cost: Duration) {
        let (mut all, now) = (locked(&self.rested_at), Instant::now());
        if all.len() == all.capacity() {
            all.retain(|_, rested_at| *rested_at > now);
        }
        let rested_at = all.entry(key).or_insert(now);
        *rested_at = now.max(*rested_at) + cost;
    }
}

//! Timing on a machine that others use too.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The least time of many runs, which is what a shared machine measures repeatably.
#[derive(Clone, Copy)]
pub struct Fastest(Duration);

impl Default for Fastest {
    fn default() -> Self {
        Self(Duration::MAX)
    }
}

impl Fastest {
    /// Runs `operation` once more.
    pub fn time<T>(&mut self, operation: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = black_box(operation());
        self.record(start.elapsed());
        result
    }

    /// Counts a run that was timed elsewhere.
    pub fn record(&mut self, time: Duration) {
        self.0 = self.0.min(time);
    }

    /// The least time so far, in microseconds.
    pub fn micros(self) -> f64 {
        self.0.as_secs_f64() * 1e6
    }
}

//! The least time of many runs, which is what a shared machine measures repeatably.

use std::hint::black_box;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub(crate) struct Fastest(Duration);

impl Default for Fastest {
    fn default() -> Self {
        Self(Duration::MAX)
    }
}

impl Fastest {
    pub(crate) fn time<T>(&mut self, operation: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = black_box(operation());
        self.0 = self.0.min(start.elapsed());
        result
    }

    pub(crate) fn micros(self) -> f64 {
        self.0.as_secs_f64() * 1e6
    }
}

/// Repeats `round` until `seconds` have passed, and at least three times.
pub(crate) fn repeat(
    seconds: f64,
    mut round: impl FnMut() -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < 3 || start.elapsed().as_secs_f64() < seconds {
        round()?;
        rounds += 1;
    }
    Ok(())
}

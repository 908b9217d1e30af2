//! The way in which all of the project's benchmarks take times.

mod timing;

pub use timing::{Fastest, take_turns};

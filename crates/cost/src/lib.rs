//! What a proof costs: its permutations as counted, and its time as measured.
//!
//! Hashing takes most of Picnic's time, so the count ranks parameters without running them.

#![forbid(unsafe_code)]

mod fastest;
mod permutations;

pub use crate::fastest::Fastest;
pub use crate::permutations::{
    Lengths, Permutations, count, count_kkw, count_proof, count_zkbpp, shake_rate,
};

//! The AVX2 and AVX-512 backends.

pub(super) mod avx2;
pub(super) mod avx512;
mod gfni;
mod nibbles;

/// Keccak-p on a single state, for which ANDN and RORX are as fast as any vector instruction.
#[target_feature(enable = "bmi1,bmi2")]
fn permute_one(state: &mut [u64; 25], rounds: usize) {
    crate::keccak::permute(state, rounds);
}

/// The byte shuffle that reverses each word of a 128-bit half.
const SWAP_BYTES: [i64; 2] = [0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f];

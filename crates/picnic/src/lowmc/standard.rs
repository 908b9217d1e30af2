//! The six instances of the standard parameter sets, with the tables that `build.rs` generates.
//!
//! Each table is a static of its own, so a program links only those of the sets that it names.

use super::{Cipher, MaskTables};

/// Starts on a cache line, so that no vector load of a matrix straddles two.
#[repr(C, align(64))]
struct Aligned<T>(T);

macro_rules! tables {
    ($kind:literal, $n:literal, $s:literal, $r:literal) => {{
        macro_rules! bytes {
            () => {
                include_bytes!(concat!(
                    env!("OUT_DIR"),
                    "/",
                    $kind,
                    "-",
                    $n,
                    "-",
                    $s,
                    "-",
                    $r
                ))
            };
        }
        static WORDS: Aligned<[u64; bytes!().len() / 8]> = Aligned(bytemuck::must_cast(*bytes!()));
        &WORDS.0
    }};
}

macro_rules! cipher {
    ($n:literal, $s:literal, $r:literal) => {
        Cipher {
            block_bits: $n,
            sboxes: $s,
            rounds: $r,
            tables: tables!("cipher", $n, $s, $r),
        }
    };
}

pub(crate) const PARTIAL_128: Cipher<'_> = cipher!(128, 10, 20);
pub(crate) const PARTIAL_192: Cipher<'_> = cipher!(192, 10, 30);
pub(crate) const PARTIAL_256: Cipher<'_> = cipher!(256, 10, 38);
pub(crate) const FULL_129: Cipher<'_> = cipher!(129, 43, 4);
pub(crate) const FULL_192: Cipher<'_> = cipher!(192, 64, 4);
pub(crate) const FULL_255: Cipher<'_> = cipher!(255, 85, 4);

pub(crate) const MASKS_129: MaskTables<'_> = MaskTables(tables!("masks", 129, 43, 4));
pub(crate) const MASKS_192: MaskTables<'_> = MaskTables(tables!("masks", 192, 64, 4));
pub(crate) const MASKS_255: MaskTables<'_> = MaskTables(tables!("masks", 255, 85, 4));

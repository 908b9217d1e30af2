//! The twelve standard parameter sets, and our three KKW sets. Specification 2 and 13.1.

use std::sync::OnceLock;

use crate::lowmc::LowMc;

pub(crate) const SALT_LEN: usize = 32;

/// A proof system with its non-interactive transform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// ZKB++ with Fiat-Shamir.
    Zkbpp,
    /// ZKB++ with Unruh's transform.
    ZkbppUnruh,
    /// KKW with Fiat-Shamir.
    Kkw,
}

/// Who laid down a set's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Picnic's designers. With [`System::Kkw`], this is Picnic3.
    Standard,
    /// This project, for picnic-L1-KKW, -L3-KKW and -L5-KKW. Specification 13.
    Ours,
}

/// A parameter set. Lengths are in bytes.
#[derive(Debug, PartialEq, Eq)]
pub struct Params {
    /// The first byte of a key.
    pub id: u8,
    /// The proof system.
    pub system: System,
    /// The format.
    pub format: Format,
    /// LowMC's block and key size in bits.
    pub n: usize,
    /// S-boxes per round.
    pub s: usize,
    /// Rounds.
    pub r: usize,
    /// `S`, the length of a seed.
    pub seed_len: usize,
    /// `T`, the number of repetitions.
    pub repetitions: usize,
    /// `u`, the number of repetitions that are opened, to check their online phase.
    pub opened: usize,
}

const fn set(id: u8, system: System, [n, s, r, seed_len, t, u]: [usize; 6]) -> Params {
    Params {
        id,
        system,
        format: Format::Standard,
        n,
        s,
        r,
        seed_len,
        repetitions: t,
        opened: u,
    }
}

const fn ours(id: u8, numbers: [usize; 6]) -> Params {
    Params {
        format: Format::Ours,
        ..set(id, System::Kkw, numbers)
    }
}

#[rustfmt::skip]
static SETS: [Params; 15] = [
    //                           n    s   r   S   T    u
    set(1,  System::Zkbpp,      [128, 10, 20, 16, 219, 219]), // picnic-L1-FS
    set(2,  System::ZkbppUnruh, [128, 10, 20, 16, 219, 219]), // picnic-L1-UR
    set(3,  System::Zkbpp,      [192, 10, 30, 24, 329, 329]), // picnic-L3-FS
    set(4,  System::ZkbppUnruh, [192, 10, 30, 24, 329, 329]), // picnic-L3-UR
    set(5,  System::Zkbpp,      [256, 10, 38, 32, 438, 438]), // picnic-L5-FS
    set(6,  System::ZkbppUnruh, [256, 10, 38, 32, 438, 438]), // picnic-L5-UR
    set(7,  System::Kkw,        [129, 43, 4,  16, 250, 36]),  // picnic3-L1
    set(8,  System::Kkw,        [192, 64, 4,  24, 419, 52]),  // picnic3-L3
    set(9,  System::Kkw,        [255, 85, 4,  32, 601, 68]),  // picnic3-L5
    set(10, System::Zkbpp,      [129, 43, 4,  16, 219, 219]), // picnic-L1-full
    set(11, System::Zkbpp,      [192, 64, 4,  24, 329, 329]), // picnic-L3-full
    set(12, System::Zkbpp,      [255, 85, 4,  32, 438, 438]), // picnic-L5-full
    ours(0x81,                  [128, 10, 20, 16, 250, 36]),  // picnic-L1-KKW
    ours(0x83,                  [192, 10, 30, 24, 419, 52]),  // picnic-L3-KKW
    ours(0x85,                  [256, 10, 38, 32, 601, 68]),  // picnic-L5-KKW
];

impl Params {
    /// The set with this id.
    pub fn from_id(id: u8) -> Option<&'static Self> {
        SETS.iter().find(|set| set.id == id)
    }

    /// `B`, the length of a block or a key.
    pub fn block_len(&self) -> usize {
        self.n.div_ceil(8)
    }

    /// The number of AND gates in the cipher.
    pub fn gates(&self) -> usize {
        3 * self.s * self.r
    }

    /// `A`, the length of a string with one bit per AND gate.
    pub fn gates_len(&self) -> usize {
        self.gates().div_ceil(8)
    }

    /// `D`, the length of a digest.
    pub fn digest_len(&self) -> usize {
        2 * self.seed_len
    }

    /// The set's cipher, whose constants are drawn on first use.
    pub(crate) fn lowmc(&self) -> &'static LowMc {
        static GENERATED: [OnceLock<LowMc>; SETS.len()] = [const { OnceLock::new() }; _];
        let shares_cipher = |set: &Self| (set.n, set.s, set.r) == (self.n, self.s, self.r);
        let first = SETS.iter().position(shares_cipher).expect("a standard set");
        GENERATED[first].get_or_init(|| LowMc::generate(self.n, self.s, self.r))
    }
}

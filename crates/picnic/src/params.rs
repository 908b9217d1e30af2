//! The twelve standard parameter sets.

use core::fmt;
use core::str::FromStr;

use picnic_kernels::Xof;

use crate::hash::Hash;
use crate::lowmc::standard::*;
use crate::lowmc::{Cipher, MaskTables};
use crate::scheme::{Scheme, System};
use crate::{Error, Options, Rejection, kkw, zkbpp};

/// One of the twelve parameter sets of Picnic 3.0. The default is picnic-L1-FS.
///
/// A program that names its sets by their constants links only their tables. [`ALL`](Self::ALL) and
/// look-up by name or id link all of them.
#[derive(Clone, Copy)]
pub struct ParameterSet(&'static Row);

struct Row {
    id: u8,
    name: &'static str,
    scheme: Scheme<'static>,
    status: &'static str,
}

/// How a parameter set proves knowledge of the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProofSystem {
    /// ZKB++ with the Fiat-Shamir transform: the `FS` and `full` sets.
    Zkbpp,
    /// ZKB++ with Unruh's transform: the `UR` sets.
    ZkbppUnruh,
    /// KKW with the Fiat-Shamir transform: Picnic3.
    Kkw,
}

/// What a security level fixes for both proof systems.
#[derive(Clone, Copy)]
struct Level {
    seed_len: usize,
    hash: &'static dyn Hash,
    zkbpp_repetitions: usize,
    kkw_repetitions: usize,
    kkw_opened: usize,
}

#[rustfmt::skip]
const LEVELS: [Level; 3] = [
    Level { seed_len: 16, hash: &Xof::SHAKE128, zkbpp_repetitions: 219, kkw_repetitions: 250, kkw_opened: 36 },
    Level { seed_len: 24, hash: &Xof::SHAKE256, zkbpp_repetitions: 329, kkw_repetitions: 419, kkw_opened: 52 },
    Level { seed_len: 32, hash: &Xof::SHAKE256, zkbpp_repetitions: 438, kkw_repetitions: 601, kkw_opened: 68 },
];

const fn zkbpp(level: usize, cipher: Cipher<'static>, unruh: bool) -> Scheme<'static> {
    let level = LEVELS[level / 2];
    let params = zkbpp::Params {
        repetitions: level.zkbpp_repetitions,
        seed_len: level.seed_len,
        digest_len: 2 * level.seed_len,
        unruh,
        length_field_len: 2,
        hash: level.hash,
    };
    Scheme {
        cipher,
        system: System::Zkbpp(params),
    }
}

const fn kkw(level: usize, cipher: Cipher<'static>, masks: MaskTables<'static>) -> Scheme<'static> {
    let level = LEVELS[level / 2];
    let params = kkw::Params {
        parties: 16,
        repetitions: level.kkw_repetitions,
        opened: level.kkw_opened,
        separate_commitments: false,
        seed_len: level.seed_len,
        digest_len: 2 * level.seed_len,
        hash: level.hash,
    };
    Scheme {
        cipher,
        system: System::Kkw(params, masks),
    }
}

// The best published attacks from one plaintext and ciphertext, in bit operations.
const PARTIAL_L1: &str = "no full-round attack known; the best reaches 12 of 20 rounds";
const PARTIAL_L3: &str = "no full-round attack known; the best reaches 19 of 30 rounds";
const PARTIAL_L5: &str = "no full-round attack known; the best reaches 25 of 38 rounds";
const FULL_L1: &str = "all rounds attacked in 2^130: under level 1 if memory is free";
const FULL_L3: &str = "all rounds attacked in 2^188: under level 3 if memory is free";
const FULL_L5: &str = "all rounds attacked in 2^245: under level 5 if memory is free";
// A flaw of the format, beside which the attacks on the cipher do not matter.
const BROKEN: &str = "BROKEN: one signature gives away the private key, so anyone can forge others";

macro_rules! sets {
    ($($constant:ident = $id:literal, $name:literal, $scheme:expr, $status:expr;)*) => {
        impl ParameterSet {
            $(
                #[doc = concat!($name, ", with the id ", $id, ".")]
                pub const $constant: Self = {
                    static ROW: Row = Row { id: $id, name: $name, scheme: $scheme, status: $status };
                    Self(&ROW)
                };
            )*

            /// All sets, in the order of their ids.
            pub const ALL: [Self; 12] = [$(Self::$constant),*];
        }
    };
}

sets! {
    PICNIC_L1_FS   =  1, "picnic-L1-FS",   zkbpp(1, PARTIAL_128, false), PARTIAL_L1;
    PICNIC_L1_UR   =  2, "picnic-L1-UR",   zkbpp(1, PARTIAL_128, true),  PARTIAL_L1;
    PICNIC_L3_FS   =  3, "picnic-L3-FS",   zkbpp(3, PARTIAL_192, false), PARTIAL_L3;
    PICNIC_L3_UR   =  4, "picnic-L3-UR",   zkbpp(3, PARTIAL_192, true),  PARTIAL_L3;
    PICNIC_L5_FS   =  5, "picnic-L5-FS",   zkbpp(5, PARTIAL_256, false), PARTIAL_L5;
    PICNIC_L5_UR   =  6, "picnic-L5-UR",   zkbpp(5, PARTIAL_256, true),  PARTIAL_L5;
    PICNIC3_L1     =  7, "picnic3-L1",     kkw(1, FULL_129, MASKS_129),  BROKEN;
    PICNIC3_L3     =  8, "picnic3-L3",     kkw(3, FULL_192, MASKS_192),  BROKEN;
    PICNIC3_L5     =  9, "picnic3-L5",     kkw(5, FULL_255, MASKS_255),  BROKEN;
    PICNIC_L1_FULL = 10, "picnic-L1-full", zkbpp(1, FULL_129, false),    FULL_L1;
    PICNIC_L3_FULL = 11, "picnic-L3-full", zkbpp(3, FULL_192, false),    FULL_L3;
    PICNIC_L5_FULL = 12, "picnic-L5-full", zkbpp(5, FULL_255, false),    FULL_L5;
}

impl ParameterSet {
    /// The set whose keys start with this byte.
    pub fn from_id(id: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|set| set.id() == id)
    }

    /// The first byte of its keys, from 1 to 12.
    pub const fn id(self) -> u8 {
        self.0.id
    }

    /// Its name in the specification, such as `picnic-L1-FS`.
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    /// The NIST security level that it was designed for: 1, 3 or 5.
    pub const fn level(self) -> u8 {
        (self.0.scheme.seed_len() / 4 - 3) as u8
    }

    /// The best attack that is known. Those on the cipher are not practical.
    pub const fn security_status(self) -> &'static str {
        self.0.status
    }

    /// Whether **anyone can compute the private key from one signature**, as with the Picnic3 sets.
    ///
    /// Their format makes a hidden party's commitment the start of its secret tape. Signing fails
    /// with [`Error::KeyDisclosure`] unless that has been [allowed](crate::hazmat::allow_key_disclosure).
    pub const fn signing_discloses_key(self) -> bool {
        matches!(self.0.scheme.system, System::Kkw(params, _) if !params.separate_commitments)
    }

    /// Whether **signatures under it can be forged**, because [each one gives away the
    /// key](Self::signing_discloses_key).
    ///
    /// Verifying fails with [`Error::BrokenSet`] unless that has been [allowed](Options::allow_broken).
    /// It then shows only that the signer had the key or some earlier signature.
    pub const fn is_broken(self) -> bool {
        self.signing_discloses_key()
    }

    /// The name of the set to move to from this one: the most conservative of the same level.
    ///
    /// It is only a name, because the set itself would link its tables into every program.
    pub const fn replacement(self) -> &'static str {
        match self.level() {
            1 => "picnic-L1-FS",
            3 => "picnic-L3-FS",
            _ => "picnic-L5-FS",
        }
    }

    /// Its LowMC instance: the bits in a block, the S-boxes per round, and the rounds.
    pub const fn lowmc(self) -> (usize, usize, usize) {
        let cipher = &self.0.scheme.cipher;
        (cipher.block_bits, cipher.sboxes, cipher.rounds)
    }

    /// Its proof system.
    pub const fn proof_system(self) -> ProofSystem {
        match self.0.scheme.system {
            System::Zkbpp(params) if params.unruh => ProofSystem::ZkbppUnruh,
            System::Zkbpp(_) => ProofSystem::Zkbpp,
            System::Kkw(..) => ProofSystem::Kkw,
        }
    }

    /// The bytes in a raw public key, `id || C || p`.
    pub const fn public_key_len(self) -> usize {
        1 + 2 * self.0.scheme.cipher.block_len()
    }

    /// The bytes in a raw private key, `id || k || C || p`.
    pub const fn private_key_len(self) -> usize {
        1 + 3 * self.0.scheme.cipher.block_len()
    }

    /// The bytes in the longest signature. Most are shorter, except with Unruh's transform.
    pub const fn max_signature_len(self) -> usize {
        self.0.scheme.max_signature_len()
    }

    /// The `u64` words of workspace that are enough to sign and to verify with these options.
    pub fn workspace_len(self, options: &Options) -> usize {
        self.0.scheme.workspace_len(options)
    }

    /// Checks that bytes have the form of a signature of this set: its length, its challenge and its
    /// padding. This needs no key, and **does not make it valid**.
    pub fn check_signature_encoding(self, signature: &[u8]) -> Result<(), Rejection> {
        const LONGEST_CHALLENGE: usize = (3 * LEVELS[2].kkw_opened).div_ceil(4);
        self.0
            .scheme
            .check_encoding(signature, &mut [0; LONGEST_CHALLENGE])
    }

    pub(crate) const fn scheme(self) -> &'static Scheme<'static> {
        &self.0.scheme
    }
}

impl Default for ParameterSet {
    fn default() -> Self {
        Self::PICNIC_L1_FS
    }
}

/// Accepts the set's name in any case, with `-` or `_`.
impl FromStr for ParameterSet {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let normal = |byte: u8| {
            if byte == b'_' {
                b'-'
            } else {
                byte.to_ascii_lowercase()
            }
        };
        let is_named = |set: &Self| set.name().bytes().map(normal).eq(name.bytes().map(normal));
        Self::ALL
            .into_iter()
            .find(is_named)
            .ok_or(Error::UnknownSet)
    }
}

impl PartialEq for ParameterSet {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for ParameterSet {}

impl core::hash::Hash for ParameterSet {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        state.write_u8(self.id());
    }
}

impl fmt::Display for ParameterSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for ParameterSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

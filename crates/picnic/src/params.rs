//! The parameter sets, as data (§2 and §13.1 of `docs/specification.md`).

use core::fmt;

use picnic_lowmc::standard::*;
use picnic_lowmc::{BackwardMasks, Cipher, ForwardMasks};
use picnic_mpcith::kkw::{self, Kkw};
use picnic_mpcith::zkbpp::{self, Zkbpp};
use picnic_mpcith::{Level, ThreeMoves};

use crate::kkw_sets::kkw;

/// One of the twelve parameter sets of Picnic 3.0, or of our three KKW sets. The default is
/// picnic-L1-FS.
///
/// The KKW sets have the shortest signatures that keep their key. **Their format is this project's
/// own and unreviewed**, and no other implementation verifies it.
///
/// A program that names its sets by their constants links only their tables. [`ALL`](Self::ALL) and
/// look-up by name or id link all of them.
#[derive(Clone, Copy)]
pub struct ParameterSet(&'static Row);

struct Row {
    id: u8,
    name: &'static str,
    level: Level,
    proof: Proof,
    status: &'static str,
}

/// A set's proof system, and the facts about it that a `const fn` could not ask it for.
struct Proof {
    system: &'static dyn ThreeMoves,
    cipher: &'static Cipher<'static>,
    kind: ProofSystem,
    max_len: usize,
    discloses_key: bool,
    signs_digest: bool,
}

/// How a parameter set proves knowledge of the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProofSystem {
    /// ZKB++ with the Fiat-Shamir transform: the `FS` and `full` sets.
    Zkbpp,
    /// ZKB++ with Unruh's transform: the `UR` sets.
    ZkbppUnruh,
    /// KKW with the Fiat-Shamir transform: the `KKW` sets, and Picnic3.
    Kkw,
}

const fn zkbpp(level: Level, circuit: Cipher<'static>, unruh: bool) -> Zkbpp<Cipher<'static>> {
    let params = zkbpp::Params {
        unruh,
        length_field_len: 2,
        ..zkbpp::Params::new(level)
    };
    Zkbpp { params, circuit }
}

pub(crate) const fn picnic3(level: Level) -> Kkw<BackwardMasks<'static>> {
    let params = kkw::Params {
        roles: &kkw::Roles::DISCLOSES_THE_INPUT,
        secret: kkw::Secret::CannotBeGuessed,
        ..kkw::Params::new(level)
    };
    let circuit = level.choose(MASKED);
    Kkw { params, circuit }
}

impl Proof {
    const fn zkbpp(system: &'static Zkbpp<Cipher<'static>>) -> Self {
        Self {
            system,
            cipher: &system.circuit,
            kind: match system.params.unruh {
                true => ProofSystem::ZkbppUnruh,
                false => ProofSystem::Zkbpp,
            },
            max_len: system.params.max_proof_len(system.circuit.shape()),
            discloses_key: false,
            signs_digest: false,
        }
    }

    const fn picnic3(system: &'static Kkw<BackwardMasks<'static>>) -> Self {
        Self {
            system,
            cipher: &system.circuit.cipher,
            kind: ProofSystem::Kkw,
            max_len: system.params.max_proof_len(&system.circuit.layout()),
            discloses_key: true,
            signs_digest: false,
        }
    }

    const fn kkw(system: &'static Kkw<ForwardMasks<'static>>) -> Self {
        Self {
            system,
            cipher: &system.circuit.cipher,
            kind: ProofSystem::Kkw,
            max_len: system.params.max_proof_len(&system.circuit.layout()),
            discloses_key: false,
            signs_digest: true,
        }
    }
}

// The best published attacks from one plaintext and ciphertext, in bit operations.
const PARTIAL_L1: &str = "no full-round attack known; the best reaches 12 of 20 rounds";
const PARTIAL_L3: &str = "no full-round attack known; the best reaches 19 of 30 rounds";
const PARTIAL_L5: &str = "no full-round attack known; the best reaches 25 of 38 rounds";
const FULL_L1: &str = "all rounds attacked in 2^130: under level 1 if memory is free";
const FULL_L3: &str = "all rounds attacked in 2^188: under level 3 if memory is free";
const FULL_L5: &str = "all rounds attacked in 2^245: under level 5 if memory is free";
const OURS_L1: &str = "our own format, unreviewed; its cipher is that of picnic-L1-FS";
const OURS_L3: &str = "our own format, unreviewed; its cipher is that of picnic-L3-FS";
const OURS_L5: &str = "our own format, unreviewed; its cipher is that of picnic-L5-FS";
// A flaw of the format, beside which the attacks on the cipher do not matter.
const BROKEN: &str = "BROKEN: one signature gives away the private key, so anyone can forge others";

macro_rules! sets {
    ($($constant:ident = $id:literal, $name:literal, $level:ident, $system:ident($($argument:expr),*), $status:expr;)*) => {
        impl ParameterSet {
            $(
                #[doc = concat!($name, ", with the id ", $id, ".")]
                pub const $constant: Self = {
                    static ROW: Row = Row {
                        id: $id,
                        name: $name,
                        level: Level::$level,
                        proof: Proof::$system(&$system(Level::$level, $($argument),*)),
                        status: $status,
                    };
                    Self(&ROW)
                };
            )*

            /// All sets, in the order of their ids.
            pub const ALL: [Self; 15] = [$(Self::$constant),*];
        }
    };
}

sets! {
    PICNIC_L1_FS   =  1, "picnic-L1-FS",   One,   zkbpp(PARTIAL_128, false), PARTIAL_L1;
    PICNIC_L1_UR   =  2, "picnic-L1-UR",   One,   zkbpp(PARTIAL_128, true),  PARTIAL_L1;
    PICNIC_L3_FS   =  3, "picnic-L3-FS",   Three, zkbpp(PARTIAL_192, false), PARTIAL_L3;
    PICNIC_L3_UR   =  4, "picnic-L3-UR",   Three, zkbpp(PARTIAL_192, true),  PARTIAL_L3;
    PICNIC_L5_FS   =  5, "picnic-L5-FS",   Five,  zkbpp(PARTIAL_256, false), PARTIAL_L5;
    PICNIC_L5_UR   =  6, "picnic-L5-UR",   Five,  zkbpp(PARTIAL_256, true),  PARTIAL_L5;
    PICNIC3_L1     =  7, "picnic3-L1",     One,   picnic3(),                 BROKEN;
    PICNIC3_L3     =  8, "picnic3-L3",     Three, picnic3(),                 BROKEN;
    PICNIC3_L5     =  9, "picnic3-L5",     Five,  picnic3(),                 BROKEN;
    PICNIC_L1_FULL = 10, "picnic-L1-full", One,   zkbpp(FULL_129, false),    FULL_L1;
    PICNIC_L3_FULL = 11, "picnic-L3-full", Three, zkbpp(FULL_192, false),    FULL_L3;
    PICNIC_L5_FULL = 12, "picnic-L5-full", Five,  zkbpp(FULL_255, false),    FULL_L5;
    PICNIC_L1_KKW = 129, "picnic-L1-KKW",  One,   kkw(),                     OURS_L1;
    PICNIC_L3_KKW = 131, "picnic-L3-KKW",  Three, kkw(),                     OURS_L3;
    PICNIC_L5_KKW = 133, "picnic-L5-KKW",  Five,  kkw(),                     OURS_L5;
}

impl ParameterSet {
    /// The twelve sets of specification 3.0, which other implementations have too.
    pub const STANDARD: [Self; 12] = *Self::ALL.first_chunk().unwrap();

    /// The set whose keys start with this byte.
    pub fn from_id(id: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|set| set.id() == id)
    }

    /// The first byte of its keys, from 1 to 12 for a standard set, and 128 plus its level for ours.
    pub const fn id(self) -> u8 {
        self.0.id
    }

    /// Whether it is one of the [`STANDARD`](Self::STANDARD) sets. The others are our own formats,
    /// and **unreviewed**.
    pub const fn is_standard(self) -> bool {
        self.id() < 128
    }

    /// Whether it signs a [digest](crate::MessageDigest) of the message, as the KKW sets do. Such a
    /// set reads a message only once, and takes a [context](crate::Options::context).
    pub const fn signs_digest(self) -> bool {
        self.0.proof.signs_digest
    }

    /// Its name in the specification, such as `picnic-L1-FS`.
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    /// The NIST security level that it was designed for: 1, 3 or 5.
    pub const fn level(self) -> u8 {
        self.0.level as u8
    }

    /// The best attack that is known. Those on the cipher are not practical.
    pub const fn security_status(self) -> &'static str {
        self.0.status
    }

    /// Whether **anyone can compute the private key from one signature**, as with the Picnic3 sets.
    ///
    /// Their format makes a hidden party's commitment the start of its secret tape. Signing fails
    /// with [`Error::KeyDisclosure`](crate::Error::KeyDisclosure) unless that has been
    /// [allowed](crate::hazmat::allow_key_disclosure).
    pub const fn signing_discloses_key(self) -> bool {
        self.0.proof.discloses_key
    }

    /// Whether **signatures under it can be forged**, because [each one gives away the
    /// key](Self::signing_discloses_key).
    ///
    /// Verifying fails with [`Error::BrokenSet`](crate::Error::BrokenSet) unless that has been
    /// [allowed](crate::Options::allow_broken).
    /// It then shows only that the signer had the key or some earlier signature.
    pub const fn is_broken(self) -> bool {
        self.signing_discloses_key()
    }

    /// The name of the set to move to from this one: the KKW set of the same level, whose
    /// signatures are nearly as short as Picnic3's.
    ///
    /// It is only a name, because the set itself would link its tables into every program.
    pub const fn replacement(self) -> &'static str {
        (self.0.level).choose(["picnic-L1-KKW", "picnic-L3-KKW", "picnic-L5-KKW"])
    }

    /// Its LowMC instance: the bits in a block, the S-boxes per round, and the rounds.
    pub const fn lowmc(self) -> (usize, usize, usize) {
        let cipher = self.cipher();
        (cipher.block_bits, cipher.sboxes, cipher.rounds)
    }

    /// Its proof system.
    pub const fn proof_system(self) -> ProofSystem {
        self.0.proof.kind
    }

    /// The bytes in a raw public key, `id || C || p`.
    pub const fn public_key_len(self) -> usize {
        1 + 2 * self.cipher().block_len()
    }

    /// The bytes in a raw private key, `id || k || C || p`.
    pub const fn private_key_len(self) -> usize {
        1 + 3 * self.cipher().block_len()
    }

    /// The bytes in the longest signature. Most are shorter, except with Unruh's transform.
    pub const fn max_signature_len(self) -> usize {
        self.0.proof.max_len
    }

    /// Its LowMC instance, with its tables.
    pub const fn cipher(self) -> &'static Cipher<'static> {
        self.0.proof.cipher
    }

    pub(crate) const fn parts(self) -> (Level, &'static dyn ThreeMoves) {
        (self.0.level, self.0.proof.system)
    }
}

impl Default for ParameterSet {
    fn default() -> Self {
        Self::PICNIC_L1_FS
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

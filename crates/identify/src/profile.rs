//! How many repetitions a run has.

use std::fmt;

use picnic_signatures::hazmat::{self, Hash, Scheme, System, kkw, zkbpp};
use picnic_signatures::{ParameterSet, ProofSystem};

use crate::Error;

/// The repetitions of a run, and optionally another hash function. The cipher, the number of
/// parties and the lengths of seeds and digests are those of the key's parameter set.
///
/// A profile is far too weak for a signature, whose forger can try again at will. It is not a
/// parameter set, so nothing that signs or verifies will take one:
///
/// ```compile_fail,E0308
/// picnic_signatures::SigningKey::generate(picnic_identify::Profile::KKW_72_12);
/// ```
#[derive(Clone, Copy)]
pub struct Profile {
    name: &'static str,
    repetitions: u16,
    /// How many of KKW's repetitions are opened. ZKB++ has no such choice.
    opened: Option<u16>,
    hash: Option<&'static dyn Hash>,
}

impl Profile {
    /// The default for Picnic3 keys, with a soundness error of 2<sup>-40.5</sup>.
    pub const KKW_72_12: Self = Self::kkw("kkw-72-12", 72, 12);
    /// Faster and larger, with a soundness error of 2<sup>-39.9</sup>.
    pub const KKW_48_16: Self = Self::kkw("kkw-48-16", 48, 16);
    /// Faster still, with a soundness error of 2<sup>-32.4</sup>.
    pub const KKW_36_16: Self = Self::kkw("kkw-36-16", 36, 16);
    /// The default for all other keys, with a soundness error of 2<sup>-40.4</sup>.
    pub const ZKBPP_69: Self = Self::zkbpp("zkbpp-69", 69);
    /// Faster and smaller, with a soundness error of 2<sup>-32.2</sup>.
    pub const ZKBPP_55: Self = Self::zkbpp("zkbpp-55", 55);

    /// The profiles of the Picnic3 paper's Table 10 that use the key's own hash function.
    pub const STANDARD: [Self; 5] = [
        Self::KKW_72_12,
        Self::KKW_48_16,
        Self::KKW_36_16,
        Self::ZKBPP_69,
        Self::ZKBPP_55,
    ];

    /// The bytes in the longest name.
    pub const MAX_NAME_LEN: usize = 32;

    /// The profile that a verifier uses unless it is given another.
    pub const fn default_for(set: ParameterSet) -> Self {
        match set.proof_system() {
            ProofSystem::Kkw => Self::KKW_72_12,
            ProofSystem::Zkbpp | ProofSystem::ZkbppUnruh => Self::ZKBPP_69,
        }
    }

    /// A profile of your own for Picnic3 keys, with the paper's `M` and `τ`. **Nothing checks that
    /// it is sound**: see [`soundness_error`](Self::soundness_error).
    ///
    /// # Panics
    /// Unless `M` is from 2 to 32,768, `τ` is from 1 to `M`, and the name has from 1 to 32 bytes.
    pub const fn kkw(name: &'static str, repetitions: u16, opened: u16) -> Self {
        assert!(2 <= repetitions && repetitions <= 1 << 15);
        assert!(1 <= opened && opened <= repetitions);
        Self {
            opened: Some(opened),
            ..Self::zkbpp(name, repetitions)
        }
    }

    /// A profile of your own for all other keys. **Nothing checks that it is sound.**
    ///
    /// # Panics
    /// Unless there is a repetition, and the name has from 1 to 32 bytes.
    pub const fn zkbpp(name: &'static str, repetitions: u16) -> Self {
        assert!(!name.is_empty() && name.len() <= Self::MAX_NAME_LEN && repetitions > 0);
        Self {
            name,
            repetitions,
            opened: None,
            hash: None,
        }
    }

    /// The same repetitions under another name, with `hash` in place of the key's SHAKE.
    ///
    /// # Panics
    /// Unless the name has from 1 to 32 bytes.
    #[must_use]
    pub const fn with_hash(self, name: &'static str, hash: &'static dyn Hash) -> Self {
        Self {
            opened: self.opened,
            hash: Some(hash),
            ..Self::zkbpp(name, self.repetitions)
        }
    }

    /// The name by which a verifier asks for it, such as `kkw-72-12`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it is for the proof system of this set.
    pub fn fits(&self, set: ParameterSet) -> bool {
        self.scheme(set).is_ok()
    }

    /// The greatest chance that one run accepts a prover without the key.
    pub fn soundness_error(&self, set: ParameterSet) -> Result<f64, Error> {
        Ok(match self.scheme(set)?.system {
            // A cheat can answer two of each repetition's three challenges.
            System::Zkbpp(_) => (2.0 / 3.0f64).powi(self.repetitions.into()),
            // Equation 1 of the paper. A cheat spoils the preprocessing of some repetitions, all of
            // which must be opened, and guesses the hidden party of the other opened ones.
            System::Kkw(params, _) => {
                let chance = |spoiled: usize| -> f64 {
                    let each = (0..params.opened).map(|i| match i < spoiled {
                        true => (params.opened - i) as f64 / (params.repetitions - i) as f64,
                        false => 1.0 / params.parties as f64,
                    });
                    each.product()
                };
                (0..=params.opened).map(chance).fold(0.0, f64::max)
            }
        })
    }

    /// The set's cipher and proof system, with this profile's repetitions and hash.
    pub(crate) fn scheme(&self, set: ParameterSet) -> Result<Scheme<'static>, Error> {
        let standard = hazmat::scheme(set);
        let (repetitions, hash) = (
            self.repetitions.into(),
            self.hash.unwrap_or(standard.hash()),
        );
        let system = match (standard.system, self.opened) {
            (System::Zkbpp(params), None) => System::Zkbpp(zkbpp::Params {
                repetitions,
                hash,
                // Unruh's transform stands in for a verifier, and here there is one.
                unruh: false,
                ..params
            }),
            (System::Kkw(params, masks), Some(opened)) => {
                let params = kkw::Params {
                    repetitions,
                    opened: opened.into(),
                    hash,
                    // As in a Picnic3 signature, the verifier would otherwise learn the key.
                    separate_commitments: true,
                    ..params
                };
                System::Kkw(params, masks)
            }
            _ => return Err(Error::ProfileDoesNotFit(self.name, set)),
        };
        Ok(Scheme {
            system,
            ..*standard
        })
    }

    /// `u16(repetitions) || u16(opened)`, so that two profiles of one name never share seeds.
    pub(crate) fn numbers(&self) -> [[u8; 2]; 2] {
        [self.repetitions, self.opened.unwrap_or(0)].map(u16::to_le_bytes)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_kkw_run_shows_the_verifier_a_hidden_tape() {
        for set in ParameterSet::ALL {
            let system = Profile::default_for(set).scheme(set).unwrap().system;
            let separates = matches!(system, System::Kkw(params, _) if params.separate_commitments);
            assert_eq!(separates, set.signing_discloses_key(), "{set}");
        }
    }
}

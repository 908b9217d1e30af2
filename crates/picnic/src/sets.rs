//! What can be done with a parameter set alone.

use core::str::FromStr;

use picnic_mpcith::{Hash, ProofSystem};

use crate::error::{Error, Rejection};
use crate::kkw_sets;
use crate::options::Options;
use crate::params::ParameterSet;
use crate::scheme::Scheme;

impl ParameterSet {
    /// Its proof system, which knows its soundness and its costs.
    pub fn system(self) -> &'static dyn ProofSystem {
        self.parts().1
    }

    /// The hash function of its proofs and coins: SHAKE, or TurboSHAKE for a KKW set.
    pub fn hash_function(self) -> &'static dyn Hash {
        match (self.signs_digest(), self.parts().0) {
            (true, level) => kkw_sets::hash(level),
            (false, level) => level.hash(),
        }
    }

    pub(crate) fn scheme(self) -> Scheme<'static> {
        Scheme {
            cipher: self.cipher(),
            system: self.system(),
            hash: self.hash_function(),
        }
    }

    /// The `u64` words of workspace that are enough to sign and to verify with these options.
    pub fn workspace_len(self, options: &Options) -> usize {
        self.scheme().workspace_lens(options).prove
    }

    /// Fails with [`Error::ContextRefused`] if `options` have a context and this set takes none.
    ///
    /// All signing and verifying makes this check. Call it yourself to refuse before there is a message.
    pub fn check_context(self, options: &Options) -> Result<(), Error> {
        match self.signs_digest() {
            true => Ok(()),
            false => options.check_no_context(),
        }
    }

    /// Checks that bytes have the form of a signature of this set: its length, its challenge and its
    /// padding. This needs no key, and **does not make it valid**.
    pub fn check_signature_encoding(self, signature: &[u8]) -> Result<(), Rejection> {
        // The expanded challenge of KKW at level 5 takes 51 words, and no set needs more.
        let workspace = &mut [0; 64];
        Ok(self.system().check_encoding(signature, workspace)?)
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

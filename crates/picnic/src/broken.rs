//! Why Picnic3 neither signs nor verifies, and the two permissions that let it.
//!
//! The format derives a party's tape and its commitment from the same input with the same XOF, so the
//! commitment is the start of the tape. A signature holds the commitment of each hidden party, and
//! with it the one share of the key's mask that was to stay secret. `tests/disclosure.rs` recovers a
//! key in this way. Verifiers recompute those commitments, so no signer can avoid it.
//!
//! That harms two people. The signer loses the key, and can agree to that by allowing *key
//! disclosure*. The verifier may be looking at a forgery, and can agree to that by allowing *broken*
//! sets. The first permission implies the second, so that throwaway keys make a round trip.

use core::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Options, ParameterSet};

static DISCLOSURE_ALLOWED: AtomicBool = AtomicBool::new(false);

/// Lets this whole process make signatures that **give away the private key**, which are those of
/// Picnic3, and accept them. It is for throwaway keys: known answers, benchmarks and tests of
/// interoperation. To accept such signatures only, use [`Options::allow_broken`].
///
/// With `std`, `PICNIC_ALLOW_KEY_DISCLOSURE=1` in the environment does the same.
pub fn allow_key_disclosure() {
    DISCLOSURE_ALLOWED.store(true, Ordering::Relaxed);
}

/// Fails unless such signatures have been [allowed](allow_key_disclosure).
pub fn check_key_disclosure() -> Result<(), Error> {
    (DISCLOSURE_ALLOWED.load(Ordering::Relaxed) || Environment::get().allows_disclosure)
        .then_some(())
        .ok_or(Error::KeyDisclosure)
}

/// Whether the whole process accepts broken sets, whatever the options of a call say.
pub(crate) fn is_allowed_everywhere() -> bool {
    Environment::get().allows_broken || check_key_disclosure().is_ok()
}

impl ParameterSet {
    /// Fails with [`Error::BrokenSet`] if this set [is broken](Self::is_broken) and `options` do not
    /// [allow that](Options::allows_broken).
    ///
    /// Every verification starts with this check. Call it yourself where you trust a key without
    /// verifying under it, as when you accept a certificate for it.
    pub fn check_trusted(self, options: &Options) -> Result<(), Error> {
        (!self.is_broken() || options.allows_broken())
            .then_some(())
            .ok_or(Error::BrokenSet { set: self })
    }

    /// Fails with [`Error::KeyDisclosure`] if a signature of this set [would give away its
    /// key](Self::signing_discloses_key), unless that has been [allowed](allow_key_disclosure).
    ///
    /// All signing starts with this check. Call it yourself to refuse before there is a message.
    pub fn check_signing(self) -> Result<(), Error> {
        match self.signing_discloses_key() {
            true => check_key_disclosure(),
            false => Ok(()),
        }
    }

    /// Whether these bytes are a signature of this set that gives away a key. This needs no key,
    /// and returns none.
    ///
    /// It is the way to recognise a Picnic3 signature. Its [form](Self::check_signature_encoding)
    /// is little more than a length, which other files can have by chance.
    #[cfg(feature = "alloc")]
    pub fn signature_discloses_key(self, signature: &[u8]) -> bool {
        self.signing_discloses_key()
            && self.check_signature_encoding(signature).is_ok()
            && self.scheme().discloses_key(signature)
    }
}

/// The permissions of a program that cannot be changed to ask for them.
#[derive(Clone, Copy, Default)]
struct Environment {
    allows_disclosure: bool,
    allows_broken: bool,
}

impl Environment {
    /// Reads the variables once, so that the answer does not change under a running program.
    #[cfg(feature = "std")]
    fn get() -> Self {
        static READ: std::sync::LazyLock<Environment> = std::sync::LazyLock::new(|| {
            let is_set = |name| std::env::var_os(name).is_some_and(|value| value == "1");
            Environment {
                allows_disclosure: is_set("PICNIC_ALLOW_KEY_DISCLOSURE"),
                allows_broken: is_set("PICNIC_ALLOW_BROKEN"),
            }
        });
        *READ
    }

    #[cfg(not(feature = "std"))]
    fn get() -> Self {
        Self::default()
    }
}

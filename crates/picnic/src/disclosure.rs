//! Why Picnic3 does not sign.
//!
//! The format derives a party's tape and its commitment from the same input with the same XOF, so the
//! commitment is the start of the tape. A signature holds the commitment of each hidden party, and
//! with it the one share of the key's mask that was to stay secret. `tests/disclosure.rs` recovers a
//! key in this way. Verifiers recompute those commitments, so no signer can avoid it.

use core::sync::atomic::{AtomicBool, Ordering};

use crate::Error;

static ALLOWED: AtomicBool = AtomicBool::new(false);

/// Lets this whole process make signatures that **give away the private key**, which are those of
/// Picnic3. It is for throwaway keys: known answers, benchmarks and tests of interoperation.
///
/// With `std`, `PICNIC_ALLOW_KEY_DISCLOSURE=1` in the environment does the same.
pub fn allow_key_disclosure() {
    ALLOWED.store(true, Ordering::Relaxed);
}

/// Fails unless such signatures have been [allowed](allow_key_disclosure).
pub fn check_key_disclosure() -> Result<(), Error> {
    #[cfg(feature = "std")]
    {
        static REQUESTED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            std::env::var_os("PICNIC_ALLOW_KEY_DISCLOSURE").is_some_and(|value| value == "1")
        });
        if *REQUESTED {
            return Ok(());
        }
    }
    ALLOWED
        .load(Ordering::Relaxed)
        .then_some(())
        .ok_or(Error::KeyDisclosure)
}

//! Carries bytes and results between C and Rust.

use std::ffi::c_int;
use std::io::{self, Write};
use std::panic::{self, UnwindSafe};
use std::sync::Once;
use std::{ptr, slice};

use picnic_kernels::secret;
use picnic_signatures::{Error, VerifyingKey};

/// The interface has one error code, and so no use for a cause.
pub(crate) struct Failure;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(_: Error) -> Self {
        Failure
    }
}

/// Turns an error under `key` into a failure, and says why if the key's set is refused.
///
/// A program that worked with the official library would otherwise just report a bad signature.
/// The line goes to standard error, once in the life of the process for each of the two refusals.
pub(crate) fn explain(error: Error, key: &VerifyingKey) -> Failure {
    static SIGNING: Once = Once::new();
    static VERIFYING: Once = Once::new();
    let once = match error {
        Error::KeyDisclosure => &SIGNING,
        Error::BrokenSet { .. } => &VERIFYING,
        _ => return Failure,
    };
    once.call_once(|| {
        let name = String::from_iter(key.as_bytes().iter().map(|byte| format!("{byte:02x}")));
        let line = format!("libpicnic: public key {name}: {error}\n");
        // The result does not depend on whether anyone listens.
        let _ = io::stderr().write_all(line.as_bytes());
    });
    Failure
}

pub(crate) fn require(condition: bool) -> Result<()> {
    if condition { Ok(()) } else { Err(Failure) }
}

/// The bytes of stack that this crate's frames may take above those of signing.
const OWN_FRAMES: usize = 2048;

/// Runs `operation`, and returns its value, or -1 if it fails or panics.
///
/// Each call loads its key afresh, which leaves copies on the stack. They are wiped here, so that
/// the caller's struct is the only one and `picnic_clear_private_key` is the end of a key.
pub(crate) fn status(operation: impl FnOnce() -> Result<c_int> + UnwindSafe) -> c_int {
    let status = catch(operation);
    secret::wipe_stack_by::<{ OWN_FRAMES + secret::SIGNING_STACK }>();
    status
}

/// Out of line, so that its frame is among those that [`status`] wipes.
#[inline(never)]
fn catch(operation: impl FnOnce() -> Result<c_int> + UnwindSafe) -> c_int {
    match panic::catch_unwind(operation) {
        Ok(Ok(value)) => value,
        Ok(Err(Failure)) | Err(_) => -1,
    }
}

/// Borrows `len` bytes. Null is accepted only when there are none.
///
/// # Safety
///
/// `data` is null or points to `len` bytes, which are not written while the slice is in use.
pub(crate) unsafe fn input<'a>(data: *const u8, len: usize) -> Result<&'a [u8]> {
    if len == 0 {
        return Ok(&[]);
    }
    // No object is this large: it is a negative number, such as a failed `read`, cast to `size_t`.
    require(!data.is_null() && isize::try_from(len).is_ok())?;
    // SAFETY: `data` is not null, so the caller vouches for its `len` bytes.
    Ok(unsafe { slice::from_raw_parts(data, len) })
}

/// Copies all of `bytes` to `out`, or nothing if they need more than `room`.
///
/// # Safety
///
/// `out` is null or points to `room` writable bytes, none of which is in `bytes`.
pub(crate) unsafe fn output(bytes: &[u8], out: *mut u8, room: usize) -> Result<()> {
    require(!out.is_null() && bytes.len() <= room)?;
    // SAFETY: `out` is not null, so the caller vouches for `room` bytes, which is enough.
    unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), out, bytes.len()) };
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_code() {
        assert_eq!(status(|| Ok(33)), 33);
        assert_eq!(status(|| Err(Failure)), -1);
        assert_eq!(status(|| panic!("this must not reach C")), -1);
    }
}

//! A PKCS #11 2.40 software token for Picnic keys.
//!
//! The token runs in the caller's process and keeps its keys in a file, encrypted under the PIN.
//! It is not a hardware boundary. `docs/pkcs11.md` is the manual.
//!
//! The shared library exports `C_GetFunctionList` alone. Behind it, `ffi` turns pointers into
//! slices and holds all the unsafe code; `token` follows the standard's rules for sessions, logins
//! and operations; `object` and `template` those for attributes; `parameter` those for a context;
//! and `store` and `seal` keep the keys. Rust callers need only the numbers in [`vendor`], and
//! [`is_store`] and [`Inventory`] for a file.

#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod ffi;
mod info;
mod object;
mod parameter;
mod seal;
mod store;
mod template;
#[cfg(test)]
mod tests;
mod token;

#[doc(hidden)]
pub use picnic_token_format::encoding::fuzz_store;
pub use picnic_token_format::{Inventory, StoreError, StoredKey, is_store, vendor};

/// The error is the return value that the application sees, and is never `CKR_OK`.
type Result<T, E = cryptoki_sys::CK_RV> = std::result::Result<T, E>;

fn require(condition: bool, otherwise: cryptoki_sys::CK_RV) -> Result<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Writes the cause of a failure to standard error, since a return value has no room for it.
fn report(cause: impl std::fmt::Display) {
    use std::io::Write;
    // A closed standard error is no reason to panic in someone else's process.
    let _ = writeln!(std::io::stderr(), "picnic-pkcs11: {cause}");
}

/// Reports a failure of the library for which the standard has no value of its own.
fn failed(cause: picnic_signatures::Error) -> cryptoki_sys::CK_RV {
    report(cause);
    cryptoki_sys::CKR_FUNCTION_FAILED
}

//! Signed messages, as NIST's `crypto_sign` makes them and `crypto_sign_open` reads them.
//!
//! A signed message is `len || message || signature`, where `len` is the signature's length in four
//! little-endian bytes. This is also the `sm` field of the known answers.
//!
//! ```
//! use picnic_signatures::{Hedge, ParameterSet, SigningKey, nist};
//!
//! let key = SigningKey::generate(ParameterSet::default())?;
//! let signed = nist::sign(&key, b"a message", &Hedge::system()?)?;
//! assert_eq!(nist::open(&key.verifying_key(), &signed)?, b"a message");
//! # Ok::<(), picnic_signatures::Error>(())
//! ```

use crate::Rejection;
#[cfg(feature = "alloc")]
use {
    crate::{Error, Hedge, Options, SigningKey, VerifyingKey},
    alloc::vec::Vec,
};

/// `crypto_sign`. With [`Hedge::deterministic`] it gives the bytes of the official library.
#[cfg(feature = "alloc")]
pub fn sign(key: &SigningKey, message: &[u8], hedge: &Hedge) -> Result<Vec<u8>, Error> {
    let signature = key.sign_with(message, hedge, &Options::new())?;
    let signature = signature.as_bytes();
    let len = u32::try_from(signature.len()).expect("no set has signatures of 4 GiB");
    Ok([&len.to_le_bytes(), message, signature].concat())
}

/// `crypto_sign_open`: returns the message if its signature is valid.
#[cfg(feature = "alloc")]
pub fn open<'a>(key: &VerifyingKey, signed: &'a [u8]) -> Result<&'a [u8], Error> {
    let (message, signature) = split_unverified(signed)?;
    key.verify_with(message, signature, &Options::new())?;
    Ok(message)
}

/// Separates the message from the signature, **without verifying**.
///
/// Without an allocator, pass both to [`verify_in`](crate::VerifyingKey::verify_in).
pub fn split_unverified(signed: &[u8]) -> Result<(&[u8], &[u8]), Rejection> {
    let (len, rest) = signed.split_first_chunk().ok_or(Rejection::TooShort)?;
    let len = usize::try_from(u32::from_le_bytes(*len)).ok();
    let message_len = len.and_then(|len| rest.len().checked_sub(len));
    Ok(rest.split_at(message_len.ok_or(Rejection::TooShort)?))
}

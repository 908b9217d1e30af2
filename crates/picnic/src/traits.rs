//! An owned signature, and the traits of the `signature` crate.

use alloc::vec::Vec;
use core::fmt;

use signature::rand_core::TryCryptoRng;
use signature::{
    Keypair, MultipartVerifier, RandomizedMultipartSigner, RandomizedSigner, SignatureEncoding,
    Verifier,
};

use crate::{Error, Hedge, Options, SigningKey, VerifyingKey};

/// The bytes of a signature.
///
/// They do not name their parameter set, so they are checked only when verified under a key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature(Vec<u8>);

impl Signature {
    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// So a `&Signature` can be given wherever a method verifies bytes.
impl core::ops::Deref for Signature {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Signature {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl From<Vec<u8>> for Signature {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl From<&[u8]> for Signature {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }
}

impl From<Signature> for Vec<u8> {
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl SignatureEncoding for Signature {
    type Repr = Vec<u8>;

    fn encoded_len(&self) -> usize {
        self.0.len()
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({} bytes)", self.0.len())
    }
}

impl From<Error> for signature::Error {
    fn from(error: Error) -> Self {
        Self::from_source(error)
    }
}

impl Keypair for SigningKey {
    type VerifyingKey = VerifyingKey;

    fn verifying_key(&self) -> VerifyingKey {
        self.verifying_key()
    }
}

/// Hedged with the operating system's randomness.
///
/// Prefer `try_sign`. The trait's `sign` panics on every error, and a Picnic3 key is one.
#[cfg(feature = "getrandom")]
impl signature::Signer<Signature> for SigningKey {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        self.try_sign_with_rng(&mut getrandom::SysRng, message)
    }
}

/// Hedged with the operating system's randomness.
#[cfg(feature = "getrandom")]
impl signature::MultipartSigner<Signature> for SigningKey {
    fn try_multipart_sign(&self, parts: &[&[u8]]) -> signature::Result<Signature> {
        self.try_multipart_sign_with_rng(&mut getrandom::SysRng, parts)
    }
}

impl RandomizedSigner<Signature> for SigningKey {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> signature::Result<Signature> {
        self.try_multipart_sign_with_rng(rng, &[message])
    }
}

impl RandomizedMultipartSigner<Signature> for SigningKey {
    fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        parts: &[&[u8]],
    ) -> signature::Result<Signature> {
        Ok(self.sign_with(parts, &Hedge::from_rng(rng)?, &Options::new())?)
    }
}

impl Verifier<Signature> for VerifyingKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl MultipartVerifier<Signature> for VerifyingKey {
    fn multipart_verify(&self, parts: &[&[u8]], signature: &Signature) -> signature::Result<()> {
        Ok(self.verify_with(parts, signature.as_bytes(), &Options::new())?)
    }
}

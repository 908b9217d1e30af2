//! The envelope that certificates and requests share: a signed part, an algorithm and a signature.

use der::asn1::{Any, BitString};
use der::pem::{self, LineEnding};
use der::{Decode, Encode, Sequence};
use picnic_signatures::pkcs8::{SIGNATURE_OID, set_from_oid};
use picnic_signatures::signature::{self, Keypair};
use picnic_signatures::{ParameterSet, Signature, VerifyingKey};
use x509_cert::AlgorithmIdentifier;

use crate::{Error, Invalid, PublicKey, Result};

/// The most bytes in the signed part of a certificate or request: room for thousands of names.
pub const MAX_SIGNED_LEN: usize = 128 << 10;

/// A Picnic private key, wherever it is kept. Whatever has the two `signature` traits is one.
pub trait Signer: signature::Signer<Signature> + Keypair<VerifyingKey = VerifyingKey> {}

impl<T: signature::Signer<Signature> + Keypair<VerifyingKey = VerifyingKey>> Signer for T {}

/// The signed part is kept as it came. A signature is over those bytes, and parsing them and
/// encoding the result need not give them back.
#[derive(Clone, Debug, PartialEq, Eq, Sequence)]
pub(crate) struct Signed {
    part: Any,
    pub(crate) algorithm: AlgorithmIdentifier,
    signature: BitString,
}

impl Signed {
    /// Signs the DER `part`, and checks the result: the signer may be a device with faults of its
    /// own, or one that gave out another key's public half.
    pub(crate) fn new(
        part: &[u8],
        algorithm: AlgorithmIdentifier,
        key: &impl Signer,
    ) -> Result<Self> {
        check_len(part)?;
        let signature = key.try_sign(part).map_err(Error::Signer)?;
        let signed = Self {
            part: Any::from_der(part)?,
            algorithm,
            signature: BitString::from_bytes(signature.as_bytes())?,
        };
        match signed.verify(&PublicKey::Picnic(key.verifying_key())) {
            Err(Error::Invalid(_)) => Err(Error::FaultySigner),
            verified => verified.map(|()| signed),
        }
    }

    /// The DER of the signed part.
    pub(crate) fn part(&self) -> Result<Vec<u8>> {
        let part = self.part.to_der()?;
        check_len(&part).map(|()| part)
    }

    pub(crate) fn verify(&self, key: &PublicKey) -> Result<()> {
        let signature = self.signature.as_bytes().ok_or(Invalid::Signature(None))?;
        key.verify(&self.algorithm, &self.part()?, signature)
    }

    /// The broken set that the algorithm names, or else the one whose form the signature has.
    pub(crate) fn broken_set(&self) -> Option<ParameterSet> {
        let oid = self.algorithm.oid;
        let signature = self.signature.raw_bytes();
        let made_it = |set: &ParameterSet| match set_from_oid(oid) {
            Some(named) => named == *set,
            None => {
                oid.starts_with(SIGNATURE_OID) && set.check_signature_encoding(signature).is_ok()
            }
        };
        ParameterSet::ALL
            .into_iter()
            .filter(|set| set.is_broken())
            .find(made_it)
    }

    pub(crate) fn der(&self) -> Vec<u8> {
        self.to_der().expect("it was read from DER, or is short")
    }

    pub(crate) fn pem(&self, label: &'static str) -> String {
        pem::encode_string(label, LineEnding::LF, &self.der()).expect("the label is valid")
    }
}

fn check_len(part: &[u8]) -> Result<()> {
    match part.len() {
        ..=MAX_SIGNED_LEN => Ok(()),
        _ => Err(Error::SignedPartTooLong),
    }
}

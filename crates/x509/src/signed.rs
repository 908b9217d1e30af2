//! The envelope that certificates and requests share: a signed part, an algorithm and a signature.

use asn1::{Asn1Read, Asn1Readable, Asn1Write, OwnedBitString};
use pem_rfc7468::LineEnding;
use picnic_signatures::pkcs8::SIGNATURE_OID;
use picnic_signatures::signature::{self, Keypair};
use picnic_signatures::{Options, ParameterSet, Signature, VerifyingKey};

use crate::syntax::{AlgorithmIdentifier, Any, SubjectPublicKeyInfo, encode, whole_bytes};
use crate::{Error, Invalid, Party, PublicKey, Result};

/// The most bytes in the signed part of a certificate or request: room for thousands of names.
pub const MAX_SIGNED_LEN: usize = 128 << 10;

/// A Picnic private key, wherever it is kept. Whatever has the two `signature` traits is one.
pub trait Signer: signature::Signer<Signature> + Keypair<VerifyingKey = VerifyingKey> {}

impl<T: signature::Signer<Signature> + Keypair<VerifyingKey = VerifyingKey>> Signer for T {}

/// The signed part is kept as it came. A signature is over those bytes, and parsing them and
/// encoding the result need not give them back.
#[derive(Clone, Debug, PartialEq, Asn1Read, Asn1Write)]
pub(crate) struct Signed {
    part: Any,
    pub(crate) algorithm: AlgorithmIdentifier,
    signature: OwnedBitString,
}

impl Signed {
    /// Signs `part`, and checks the result: the signer may be a device with faults of its own, or
    /// one that gave out another key's public half.
    pub(crate) fn new(
        part: Any,
        algorithm: AlgorithmIdentifier,
        key: &impl Signer,
    ) -> Result<Self> {
        let signature = key.try_sign(&bounded_der(&part)?).map_err(Error::Signer)?;
        let signature = OwnedBitString::new(signature.as_bytes().into(), 0);
        let signed = Self {
            part,
            algorithm,
            signature: signature.expect("whole bytes need no padding"),
        };
        // This looks for faults. Whether a broken set may sign was for the signer to decide.
        let options = Options::new().allow_broken(true);
        match signed.verify(&PublicKey::Picnic(key.verifying_key()), &options) {
            Err(Error::Invalid(_)) => Err(Error::FaultySigner),
            verified => verified.map(|()| signed),
        }
    }

    /// Reads the signed part.
    pub(crate) fn part<T: for<'a> Asn1Readable<'a>>(&self) -> Result<T> {
        Ok(asn1::parse_single(&bounded_der(&self.part)?)?)
    }

    pub(crate) fn verify(&self, key: &PublicKey, options: &Options) -> Result<()> {
        let signature = whole_bytes(&self.signature).ok_or(Invalid::Signature(None))?;
        key.verify(&self.algorithm, &encode(&self.part), signature, options)
    }

    /// The broken set that the algorithm names, or else the one whose form the signature has.
    pub(crate) fn broken_set(&self) -> Option<ParameterSet> {
        let oid = &self.algorithm.oid;
        let names_no_set = oid
            .short()
            .is_some_and(|oid| oid.starts_with(SIGNATURE_OID));
        let signature = self.signature.as_bitstring().as_bytes();
        let made_it = |set: &ParameterSet| match names_no_set {
            true => set.check_signature_encoding(signature).is_ok(),
            false => oid.picnic_set() == Some(*set),
        };
        let sets = ParameterSet::ALL.into_iter();
        sets.filter(|set| set.is_broken()).find(made_it)
    }

    /// Refuses a broken set that `options` do not allow, as the subject's `key` or as the signer's.
    pub(crate) fn check_trusted(
        &self,
        key: &SubjectPublicKeyInfo,
        party: Party,
        options: &Options,
    ) -> Result<()> {
        let is_refused = |set: &ParameterSet| set.check_trusted(options).is_err();
        if let Some(set) = key.algorithm.oid.picnic_set().filter(is_refused) {
            return Err(Error::BrokenKey(party, set));
        }
        match self.broken_set().filter(is_refused) {
            Some(set) => Err(Error::BrokenSignature(party, set)),
            None => Ok(()),
        }
    }

    pub(crate) fn pem(&self, label: &'static str) -> String {
        pem_rfc7468::encode_string(label, LineEnding::LF, &encode(self))
            .expect("the label is valid")
    }
}

fn bounded_der(part: &Any) -> Result<Vec<u8>> {
    let der = encode(part);
    match der.len() {
        ..=MAX_SIGNED_LEN => Ok(der),
        _ => Err(Error::SignedPartTooLong),
    }
}

//! Public keys, and the identifiers of the signatures that go with them.

use std::borrow::Cow;
use std::fmt;

use const_oid::ObjectIdentifier;
use const_oid::db::DB;
use der::referenced::OwnedToRef;
use picnic_signatures::pkcs8::{
    SIGNATURE_OID, SIGNATURE_SHA3_512_OID, SIGNATURE_SHA512_OID, SIGNATURE_SHAKE256_OID,
    decode_public, key_oid, set_from_oid,
};
use picnic_signatures::{Options, ParameterSet, VerifyingKey};
use sha2::{Digest, Sha512};
use sha3::digest::ExtendableOutput;
use sha3::{Sha3_512, Shake256};
use x509_cert::{AlgorithmIdentifier, SubjectPublicKeyInfo};

use crate::{ClassicalKey, Error, Invalid, Result};

/// The identifier to write beside a Picnic signature. The signature is the same for both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SignatureOid {
    /// That of the signer's key, which names its set. OpenSSL needs one identifier for each set.
    #[default]
    Key,
    /// Bouncy Castle's one identifier for all sets, which it verifies without being configured.
    BouncyCastle,
}

impl SignatureOid {
    pub(crate) fn algorithm(self, set: ParameterSet) -> AlgorithmIdentifier {
        AlgorithmIdentifier {
            oid: match self {
                Self::Key => key_oid(set),
                Self::BouncyCastle => SIGNATURE_OID,
            },
            parameters: None,
        }
    }
}

/// The name of an algorithm, extension or purpose, or its digits if it has none.
pub fn oid_name(oid: ObjectIdentifier) -> String {
    let name = match oid {
        SIGNATURE_OID => Some("Picnic"),
        SIGNATURE_SHA512_OID => Some("Picnic with SHA-512"),
        SIGNATURE_SHAKE256_OID => Some("Picnic with SHAKE256"),
        SIGNATURE_SHA3_512_OID => Some("Picnic with SHA3-512"),
        _ => set_from_oid(oid).map(ParameterSet::name),
    };
    let name = name.or_else(|| DB.by_oid(&oid));
    name.map_or_else(|| oid.to_string(), String::from)
}

/// The key of a certificate or request. It displays as its algorithm and size.
#[derive(Clone, Debug)]
pub enum PublicKey {
    /// A Picnic key.
    Picnic(VerifyingKey),
    /// An RSA, ECDSA or Ed25519 key.
    Classical(ClassicalKey),
}

impl PublicKey {
    /// Whether one signature gives away the private key, as with Picnic3.
    pub fn is_disclosed_by_signing(&self) -> bool {
        matches!(self, Self::Picnic(key) if key.set().signing_discloses_key())
    }

    pub(crate) fn picnic(&self) -> Option<VerifyingKey> {
        match self {
            Self::Picnic(key) => Some(*key),
            Self::Classical(_) => None,
        }
    }

    pub(crate) fn decode(info: &SubjectPublicKeyInfo) -> Result<Self> {
        let info = info.owned_to_ref();
        match set_from_oid(info.algorithm.oid) {
            Some(_) => Ok(Self::Picnic(
                decode_public(&info).map_err(Error::PicnicKey)?,
            )),
            None => ClassicalKey::decode(&info).map(Self::Classical),
        }
    }

    pub(crate) fn verify(
        &self,
        algorithm: &AlgorithmIdentifier,
        message: &[u8],
        signature: &[u8],
    ) -> Result<()> {
        let key = match self {
            Self::Picnic(key) => key,
            Self::Classical(key) => return key.verify(algorithm, message, signature),
        };
        let message = picnic_message(key.set(), algorithm, message)
            .ok_or(Invalid::Algorithm(algorithm.oid))?;
        key.verify_with(&message[..], signature, &Options::new())
            .map_err(|error| match error {
                picnic_signatures::Error::InvalidSignature(rejection) => {
                    Invalid::Signature(Some(rejection)).into()
                }
                other => Error::Picnic(other),
            })
    }
}

/// What a key of `set` signs under `algorithm`, if it can: the message, or 64 bytes of digest.
fn picnic_message<'a>(
    set: ParameterSet,
    algorithm: &AlgorithmIdentifier,
    message: &'a [u8],
) -> Option<Cow<'a, [u8]>> {
    Some(match algorithm.oid {
        _ if algorithm.parameters.is_some() => return None,
        oid if oid == SIGNATURE_OID || set_from_oid(oid) == Some(set) => message.into(),
        SIGNATURE_SHA512_OID => Sha512::digest(message).to_vec().into(),
        SIGNATURE_SHA3_512_OID => Sha3_512::digest(message).to_vec().into(),
        SIGNATURE_SHAKE256_OID => {
            let mut digest = vec![0; 64];
            Shake256::digest_xof(message, &mut digest);
            digest.into()
        }
        _ => return None,
    })
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Picnic(key) => key.set().fmt(f),
            Self::Classical(key) => key.fmt(f),
        }
    }
}

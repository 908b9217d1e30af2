//! RSA, ECDSA and Ed25519 keys, which only verify. The arithmetic is RustCrypto's and dalek's.

use std::fmt;
use std::ops::RangeInclusive;

use const_oid::db::rfc5912::*;
use const_oid::db::rfc8410::ID_ED_25519;
use const_oid::{AssociatedOid, ObjectIdentifier};
use der::asn1::{Any, UintRef};
use der::{Decode, Sequence};
use p256::ecdsa::signature::hazmat::PrehashVerifier;
use rsa::traits::PublicKeyParts;
use rsa::{BoxedUint, Pkcs1v15Sign, Pss};
use sha2::digest::FixedOutputReset;
use sha2::{Digest, Sha256, Sha384, Sha512};
use x509_cert::AlgorithmIdentifier;
use x509_cert::spki::{self, SubjectPublicKeyInfoRef};

use crate::{Error, Invalid, Result};

/// The sizes of RSA modulus that are accepted.
pub const RSA_BITS: RangeInclusive<usize> = 2048..=16384;

/// An RSA, ECDSA or Ed25519 public key. It displays as its algorithm and size.
#[derive(Clone, Debug)]
pub struct ClassicalKey(Box<Key>);

#[derive(Clone, Debug)]
enum Key {
    Rsa(rsa::PublicKey),
    /// RFC 4055 lets the owner of a key restrict it to PSS.
    RsaPss(rsa::PublicKey),
    P256(p256::ecdsa::VerifyingKey),
    P384(p384::ecdsa::VerifyingKey),
    P521(p521::ecdsa::VerifyingKey),
    Ed25519(ed25519_dalek::VerifyingKey),
}

/// A way of signing a digest.
#[derive(Clone, Copy)]
enum Scheme {
    Pkcs1,
    Pss { salt_len: usize },
    Ecdsa,
}

impl ClassicalKey {
    pub(crate) fn decode(info: &SubjectPublicKeyInfoRef<'_>) -> Result<Self> {
        // A string that ends inside a byte is no key of any algorithm, and nor is the empty one.
        let bytes = info.subject_public_key.as_bytes().unwrap_or_default();
        let key = match info.algorithm.oid {
            RSA_ENCRYPTION => Key::Rsa(rsa_key(bytes)?),
            ID_RSASSA_PSS => Key::RsaPss(rsa_key(bytes)?),
            ID_EC_PUBLIC_KEY => match info.algorithm.parameters_oid() {
                Ok(SECP_256_R_1) => bytes.try_into().ok().map(Key::P256),
                Ok(SECP_384_R_1) => bytes.try_into().ok().map(Key::P384),
                Ok(SECP_521_R_1) => bytes.try_into().ok().map(Key::P521),
                Ok(curve) => return Err(Error::Unsupported(curve)),
                Err(_) => None,
            }
            .ok_or(Error::ClassicalKey("named-curve ECDSA"))?,
            ID_ED_25519 => (bytes.try_into().ok().map(Key::Ed25519))
                .filter(|_| info.algorithm.parameters.is_none())
                .ok_or(Error::ClassicalKey("Ed25519"))?,
            other => return Err(Error::Unsupported(other)),
        };
        Ok(Self(Box::new(key)))
    }

    /// Whether the key can encrypt as well as sign.
    pub(crate) fn can_encipher(&self) -> bool {
        matches!(*self.0, Key::Rsa(_))
    }

    pub(crate) fn verify(
        &self,
        algorithm: &AlgorithmIdentifier,
        message: &[u8],
        signature: &[u8],
    ) -> Result<()> {
        let valid = match (&*self.0, algorithm.oid, &algorithm.parameters) {
            (Key::Ed25519(key), ID_ED_25519, None) => Some(
                ed25519_dalek::Signature::from_slice(signature)
                    .and_then(|signature| key.verify_strict(message, &signature))
                    .is_ok(),
            ),
            (_, ID_ED_25519, _) => None,
            (key, ..) => match scheme(algorithm)? {
                (scheme, ID_SHA_256) => key.verify::<Sha256>(scheme, message, signature),
                (scheme, ID_SHA_384) => key.verify::<Sha384>(scheme, message, signature),
                (scheme, ID_SHA_512) => key.verify::<Sha512>(scheme, message, signature),
                (_, digest) => return Err(Error::Unsupported(digest)),
            },
        };
        match valid.ok_or(Invalid::Algorithm(algorithm.oid))? {
            true => Ok(()),
            false => Err(Invalid::Signature(None).into()),
        }
    }
}

impl Key {
    /// Whether the signature is valid, unless `scheme` is not for this kind of key.
    fn verify<D>(&self, scheme: Scheme, message: &[u8], signature: &[u8]) -> Option<bool>
    where
        D: Digest + FixedOutputReset + AssociatedOid,
    {
        let digest = &D::digest(message);
        Some(match (self, scheme) {
            (Self::Rsa(key), Scheme::Pkcs1) => {
                let padding = Pkcs1v15Sign::new::<D>();
                key.verify(padding, digest, signature).is_ok()
            }
            (Self::Rsa(key) | Self::RsaPss(key), Scheme::Pss { salt_len }) => {
                let padding = Pss::<D>::new_with_salt(salt_len);
                key.verify(padding, digest, signature).is_ok()
            }
            (Self::P256(key), Scheme::Ecdsa) => {
                ecdsa::<p256::ecdsa::DerSignature>(key, digest, signature)
            }
            (Self::P384(key), Scheme::Ecdsa) => {
                ecdsa::<p384::ecdsa::DerSignature>(key, digest, signature)
            }
            (Self::P521(key), Scheme::Ecdsa) => {
                ecdsa::<p521::ecdsa::DerSignature>(key, digest, signature)
            }
            _ => return None,
        })
    }
}

fn ecdsa<S>(key: &impl PrehashVerifier<S>, digest: &[u8], signature: &[u8]) -> bool
where
    S: for<'a> TryFrom<&'a [u8]>,
{
    S::try_from(signature).is_ok_and(|signature| key.verify_prehash(digest, &signature).is_ok())
}

/// RFC 8017's `RSAPublicKey`.
#[derive(Sequence)]
struct RsaPublicKey<'a> {
    n: UintRef<'a>,
    e: UintRef<'a>,
}

fn rsa_key(der: &[u8]) -> Result<rsa::PublicKey> {
    const INVALID: Error = Error::ClassicalKey("RSA");
    let RsaPublicKey { n, e } = RsaPublicKey::from_der(der).map_err(|_| INVALID)?;
    let [n, e] = [n, e].map(|field| BoxedUint::from_be_slice_vartime(field.as_bytes()));
    let bits = n.bit_width() as usize;
    if !RSA_BITS.contains(&bits) {
        return Err(Error::RsaSize(bits));
    }
    rsa::PublicKey::new_with_size_limits(n, e, RSA_BITS).map_err(|_| INVALID)
}

/// The scheme and the digest that a signature algorithm stands for.
fn scheme(algorithm: &AlgorithmIdentifier) -> Result<(Scheme, ObjectIdentifier)> {
    let parameters = algorithm.parameters.as_ref();
    let (scheme, digest) = match algorithm.oid {
        SHA_256_WITH_RSA_ENCRYPTION => (Scheme::Pkcs1, ID_SHA_256),
        SHA_384_WITH_RSA_ENCRYPTION => (Scheme::Pkcs1, ID_SHA_384),
        SHA_512_WITH_RSA_ENCRYPTION => (Scheme::Pkcs1, ID_SHA_512),
        ECDSA_WITH_SHA_256 => (Scheme::Ecdsa, ID_SHA_256),
        ECDSA_WITH_SHA_384 => (Scheme::Ecdsa, ID_SHA_384),
        ECDSA_WITH_SHA_512 => (Scheme::Ecdsa, ID_SHA_512),
        ID_RSASSA_PSS => return pss(parameters).ok_or(Error::Unsupported(ID_RSASSA_PSS)),
        other => return Err(Error::Unsupported(other)),
    };
    match parameters.is_none_or(|any| *any == Any::null()) {
        true => Ok((scheme, digest)),
        false => Err(Invalid::Algorithm(algorithm.oid).into()),
    }
}

/// RFC 4055's `RSASSA-PSS-params` without the defaults that stand for SHA-1. The `pkcs1` crate's
/// has one byte for the salt's length, too little for what OpenSSL writes with a 3072-bit key.
#[derive(Sequence)]
struct PssParameters {
    #[asn1(context_specific = "0")]
    digest: AlgorithmIdentifier,
    #[asn1(context_specific = "1")]
    mask: spki::AlgorithmIdentifier<AlgorithmIdentifier>,
    #[asn1(context_specific = "2", optional = "true")]
    salt_len: Option<u16>,
}

fn pss(parameters: Option<&Any>) -> Option<(Scheme, ObjectIdentifier)> {
    let pss: PssParameters = parameters?.decode_as().ok()?;
    let one_digest = pss.mask.oid == ID_MGF_1 && pss.mask.parameters?.oid == pss.digest.oid;
    let salt_len = pss.salt_len.unwrap_or(20).into();
    one_digest.then_some((Scheme::Pss { salt_len }, pss.digest.oid))
}

impl fmt::Display for ClassicalKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Key::Rsa(key) => write!(f, "RSA {}", key.n().bit_width()),
            Key::RsaPss(key) => write!(f, "RSA-PSS {}", key.n().bit_width()),
            Key::P256(_) => f.write_str("ECDSA P-256"),
            Key::P384(_) => f.write_str("ECDSA P-384"),
            Key::P521(_) => f.write_str("ECDSA P-521"),
            Key::Ed25519(_) => f.write_str("Ed25519"),
        }
    }
}

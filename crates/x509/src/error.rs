//! What can go wrong.

use std::error::Error as _;
use std::fmt;

use const_oid::ObjectIdentifier;
use der::DateTime;
use picnic_signatures::pkcs8::DecodeError;
use picnic_signatures::{Rejection, keyfile, signature};

use crate::{Container, MAX_FILE_LEN, MAX_SIGNED_LEN, RSA_BITS, oid_name};

/// Why a certificate or request cannot be read, made or accepted.
///
/// Messages may quote names from the input, which a terminal should be given escaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is well formed, but fails a check.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The file is empty.
    #[error("the file is empty")]
    Empty,
    /// The file is longer than [`MAX_FILE_LEN`].
    #[error("too large for a certificate or request: the limit is {MAX_FILE_LEN} bytes")]
    FileTooLong,
    /// The signed part is longer than [`MAX_SIGNED_LEN`].
    #[error("too many names or extensions: the signed part is limited to {MAX_SIGNED_LEN} bytes")]
    SignedPartTooLong,
    /// The file is neither PEM nor DER.
    #[error("not a certificate or request: neither PEM (UTF-8, or UTF-16 with a BOM) nor DER")]
    UnknownFormat,
    /// The file is PEM with this label.
    #[error("not a certificate or request: its PEM label is \"{0}\"")]
    PemLabel(String),
    /// The file is a container, which is not read.
    #[error("a {0} file, which is not read; extract its certificates with: {command}", command = .0.extraction_command())]
    Container(Container),
    /// The PEM is damaged.
    #[error(transparent)]
    Pem(keyfile::Error),
    /// The file holds this many certificates or requests.
    #[error("holds {0} certificates or requests; give each a file of its own")]
    Several(usize),
    /// A request was found where a certificate is needed.
    #[error("a certificate request, where a certificate is needed")]
    NotACertificate,
    /// A certificate was found where a request is needed.
    #[error("a certificate, where a certificate request is needed")]
    NotARequest,
    /// The DER is malformed.
    #[error("not a certificate or request, or a damaged one: {0}")]
    Der(der::Error),
    /// An extension occurs twice, or does not have the form that its identifier implies.
    #[error("the extension {} is repeated or malformed", oid_name(*.0))]
    Extension(ObjectIdentifier),
    /// A key or signature has an algorithm, curve or digest that is not supported.
    #[error(
        "{} is not supported: use Picnic, Ed25519, or RSA, P-256, P-384 or P-521 with SHA-256, \
         SHA-384 or SHA-512",
        oid_name(*.0)
    )]
    Unsupported(ObjectIdentifier),
    /// A Picnic public key is invalid.
    #[error(transparent)]
    PicnicKey(DecodeError),
    /// A public key of this algorithm is invalid.
    #[error("the {0} public key is invalid")]
    ClassicalKey(&'static str),
    /// An RSA key has this many bits, which is outside [`RSA_BITS`].
    #[error("the RSA key has {0} bits, not {min} to {max}", min = RSA_BITS.start(), max = RSA_BITS.end())]
    RsaSize(usize),
    /// A distinguished or alternative name cannot go into a certificate.
    #[error("the name \"{name}\" {reason}")]
    Name {
        /// The name, or its faulty part.
        name: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// There is neither a subject nor an alternative name.
    #[error("there is no subject and no alternative name")]
    Nameless,
    /// A CA's certificate would have an empty subject.
    #[error("a CA needs a subject")]
    NamelessAuthority,
    /// A request asks for this extended key usage, which is not granted.
    #[error("the request asks for the purpose {}, which is not granted", oid_name(*.0))]
    Purpose(ObjectIdentifier),
    /// A request is for a Picnic3 key, which anyone can compute from the request's own signature.
    #[error(
        "the request's Picnic3 signature gives away its private key; ask for a key of another set"
    )]
    DisclosedKey,
    /// The signing key is not the one in the CA's certificate.
    #[error("the signing key is not the key of the CA certificate")]
    WrongKey,
    /// The CA's certificate has a path length constraint of zero.
    #[error("the CA certificate allows no intermediate CA below it")]
    PathLength,
    /// The period of validity is empty, or cannot be encoded.
    #[error("the validity must last a day or more, and lie within the years 1970 to 9999")]
    Period,
    /// The signer failed.
    #[error("signing failed{}", .0.source().map_or(String::new(), |why| format!(": {why}")))]
    Signer(signature::Error),
    /// The signer made a signature that its own public key rejects.
    #[error("the signer's signature does not verify under its own public key")]
    FaultySigner,
    /// The system's random generator failed, or `PICNIC_BACKEND` is unusable.
    #[error(transparent)]
    Picnic(picnic_signatures::Error),
    /// A structure could not be assembled.
    #[error(transparent)]
    Build(#[from] x509_cert::builder::Error),
}

impl From<der::Error> for Error {
    fn from(error: der::Error) -> Self {
        Self::Der(error)
    }
}

/// The check that a well-formed certificate or request fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// The signature does not verify. A Picnic signature comes with the reason.
    #[error("the signature does not verify{}", .0.map_or(String::new(), |why| format!(": {why}")))]
    Signature(Option<Rejection>),
    /// The signature's algorithm, or its parameters, do not go with the signer's key.
    #[error("the signature algorithm {} does not go with the signer's key", oid_name(*.0))]
    Algorithm(ObjectIdentifier),
    /// The algorithm beside the signature is not the one in the signed part.
    #[error("the certificate names two different signature algorithms")]
    AlgorithmsDiffer,
    /// The certificate's issuer is not the CA's subject.
    #[error("it was issued by \"{issuer}\", but the CA is \"{ca}\"")]
    Issuer {
        /// The issuer that the certificate names.
        issuer: String,
        /// The CA's subject.
        ca: String,
    },
    /// The period of validity starts at this later time.
    #[error("{0} is not valid before {1}")]
    NotYetValid(Party, DateTime),
    /// The period of validity ended at this earlier time.
    #[error("{0} expired at {1}")]
    Expired(Party, DateTime),
    /// An extension is critical and is not one that this crate understands.
    #[error("{0} has the critical extension {name}, which is not understood", name = oid_name(*.1))]
    CriticalExtension(Party, ObjectIdentifier),
    /// The CA's basic constraints do not make it one.
    #[error("the CA certificate is not that of a CA: its basic constraints do not say CA:TRUE")]
    NotAnAuthority,
    /// The CA's key usage lacks `keyCertSign`.
    #[error("the CA certificate's key usage does not allow signing certificates")]
    KeyUsage,
}

/// One of the two certificates of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    /// The CA's certificate.
    Issuer,
    /// The certificate that it signed.
    Subject,
}

impl fmt::Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Issuer => "the CA certificate",
            Self::Subject => "the certificate",
        })
    }
}

//! Why a key file cannot be read or written.

use std::string::String;
use std::{fmt, io};

use super::encrypted::name;
use super::{MAX_LEN, MAX_PBKDF2_ITERATIONS, MAX_SCRYPT_MEMORY, MAX_SCRYPT_WORK};
use crate::ParameterSet;
use crate::pkcs8::{DecodeError, ObjectIdentifier, der};

/// Why a key file cannot be read or written. No variant holds any part of a key or a passphrase.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed, or there is no memory for scrypt.
    Io(io::Error),
    /// The file is empty.
    Empty,
    /// The file is longer than [`MAX_LEN`].
    TooLong,
    /// The file is in none of the formats.
    NotAKey,
    /// The file holds more than one key.
    SeveralKeys,
    /// The file is PEM with this label, which is not that of a Picnic key.
    PemLabel(String),
    /// A PEM block has no matching last line.
    PemEnd,
    /// A PEM block's body is not base64.
    PemBase64,
    /// The DER is malformed.
    Der(der::Error),
    /// The file starts as a raw key of `set` does, but has the length of neither of its keys.
    RawLength {
        /// The set that the first byte names.
        set: ParameterSet,
        /// The file's length.
        len: usize,
    },
    /// The file has the length of a raw key, but starts with this id, which no set has.
    UnknownSetId(u8),
    /// The structure is sound but does not hold a valid Picnic key.
    Pkcs8(DecodeError),
    /// The raw key is invalid, or the system's random generator failed.
    Key(crate::Error),
    /// A public key was found where a private key is needed.
    NotPrivate,
    /// A private key was found where a public key is needed.
    NotPublic,
    /// The key is encrypted and no passphrase was given.
    PassphraseNeeded,
    /// The passphrase does not decrypt the key.
    WrongPassphrase,
    /// A passphrase file is empty, or a key was to be encrypted under an empty passphrase.
    EmptyPassphrase,
    /// A passphrase file is not text.
    PassphraseEncoding,
    /// A passphrase file has more than one line.
    PassphraseLines,
    /// A key was to be encrypted in the raw format.
    RawEncryption,
    /// The key is encrypted with this scheme, cipher or function, which is not supported.
    UnsupportedEncryption(ObjectIdentifier),
    /// The parameters of the encryption are invalid.
    EncryptionParameters,
    /// Decrypting would take the key derivation described here, which is over the limits.
    TooCostly(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Empty => f.write_str("not a key: the file is empty"),
            Self::TooLong => write!(f, "too large for a key file: the limit is {MAX_LEN} bytes"),
            Self::NotAKey => f.write_str(
                "not a key: neither PEM (in UTF-8, or UTF-16 with a byte-order mark), DER nor raw",
            ),
            Self::SeveralKeys => f.write_str("holds several keys; give each a file of its own"),
            Self::PemLabel(label) => write!(f, "not a Picnic key: its PEM label is \"{label}\""),
            Self::PemEnd => f.write_str("truncated PEM: no END line matches the BEGIN line"),
            Self::PemBase64 => {
                f.write_str("damaged PEM: the text between BEGIN and END is not base64")
            }
            Self::Der(error) => write!(f, "not a key, or a damaged one: {error}"),
            Self::RawLength { set, len } => write!(
                f,
                "not a key, or a damaged one: it starts like a raw {set} key, which has {} bytes \
                 (public) or {} (private), but has {len}",
                set.public_key_len(),
                set.private_key_len()
            ),
            Self::UnknownSetId(id) => write!(
                f,
                "it has the length of a raw key, but starts with the id {id}, which is not that of \
                 a set that this version knows (1 to {})",
                ParameterSet::ALL.len()
            ),
            Self::Pkcs8(error) => error.fmt(f),
            Self::Key(error) => error.fmt(f),
            Self::NotPrivate => f.write_str("a public key, where a private key is needed"),
            Self::NotPublic => f.write_str("a private key, where a public key is needed"),
            Self::PassphraseNeeded => f.write_str("the key is encrypted and needs a passphrase"),
            Self::WrongPassphrase => f.write_str("wrong passphrase, or the key is damaged"),
            Self::EmptyPassphrase => f.write_str("the passphrase is empty"),
            Self::PassphraseEncoding => f.write_str(
                "the passphrase is not text in UTF-8, or in UTF-16 with a byte-order mark",
            ),
            Self::PassphraseLines => f.write_str("has several lines, and a passphrase is one"),
            Self::RawEncryption => f.write_str("a raw key cannot be encrypted"),
            Self::UnsupportedEncryption(oid) => write!(
                f,
                "the key is encrypted with {} ({oid}), which is not read; with Picnic's provider \
                 in OPENSSL_CONF, convert it: \
                 openssl pkcs8 -topk8 -v2 aes-256-cbc -provider legacy -in OLD -out NEW",
                name(*oid)
            ),
            Self::EncryptionParameters => {
                f.write_str("the key's encryption parameters are invalid or out of range")
            }
            Self::TooCostly(cost) => write!(
                f,
                "the key asks for {cost}, which is over the limit (scrypt: {} MiB of memory and \
                 N*r*p = {MAX_SCRYPT_WORK}; PBKDF2: {MAX_PBKDF2_ITERATIONS} iterations)",
                MAX_SCRYPT_MEMORY >> 20
            ),
        }
    }
}

impl std::error::Error for Error {}

impl From<der::Error> for Error {
    fn from(error: der::Error) -> Self {
        Self::Der(error)
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::Pkcs8(error)
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::Key(error)
    }
}

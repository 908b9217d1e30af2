//! Why a key file cannot be read or written.

use std::io;
use std::string::String;

use super::limits::{MAX_LEN, MAX_PBKDF2_ITERATIONS, MAX_SCRYPT_MEMORY, MAX_SCRYPT_WORK};
use super::names::name;
use crate::ParameterSet;
use crate::pkcs8::{DecodeError, ObjectIdentifier, der};

/// Why a key file cannot be read or written. No variant holds any part of a key or a passphrase.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed, or there is no memory for scrypt.
    #[error("{0}")]
    Io(io::Error),
    /// The file is empty.
    #[error("not a key: the file is empty")]
    Empty,
    /// The file is longer than [`MAX_LEN`].
    #[error("too large for a key file: the limit is {MAX_LEN} bytes")]
    TooLong,
    /// The file is in none of the formats.
    #[error("not a key: neither PEM (in UTF-8, or UTF-16 with a byte-order mark), DER nor raw")]
    NotAKey,
    /// The file holds more than one key.
    #[error("holds several keys; give each a file of its own")]
    SeveralKeys,
    /// The file is PEM with this label, which is not that of a Picnic key.
    #[error("not a Picnic key: its PEM label is \"{0}\"")]
    PemLabel(String),
    /// A PEM block has no matching last line.
    #[error("truncated PEM: no END line matches the BEGIN line")]
    PemEnd,
    /// A PEM block's body is not base64.
    #[error("damaged PEM: the text between BEGIN and END is not base64")]
    PemBase64,
    /// The DER is malformed.
    #[error("not a key, or a damaged one: {0}")]
    Der(der::Error),
    /// The file starts as a raw key of `set` does, but has the length of neither of its keys.
    #[error(
        "not a key, or a damaged one: it starts like a raw {set} key, which has {} bytes \
         (public) or {} (private), but has {len}",
        set.public_key_len(),
        set.private_key_len()
    )]
    RawLength {
        /// The set that the first byte names.
        set: ParameterSet,
        /// The file's length.
        len: usize,
    },
    /// The file has the length of a raw key, but starts with this id, which no set has.
    #[error(
        "it has the length of a raw key, but starts with the id {0}, which is not that of \
         a set that this version knows"
    )]
    UnknownSetId(u8),
    /// The structure is sound but does not hold a valid Picnic key.
    #[error(transparent)]
    Pkcs8(#[from] DecodeError),
    /// The raw key is invalid, or the system's random generator failed.
    #[error(transparent)]
    Key(#[from] crate::Error),
    /// A public key was found where a private key is needed.
    #[error("a public key, where a private key is needed")]
    NotPrivate,
    /// A private key was found where a public key is needed.
    #[error("a private key, where a public key is needed")]
    NotPublic,
    /// The key is encrypted and no passphrase was given.
    #[error("the key is encrypted and needs a passphrase")]
    PassphraseNeeded,
    /// The passphrase does not decrypt the key.
    #[error("wrong passphrase, or the key is damaged")]
    WrongPassphrase,
    /// A passphrase file is empty, or a key was to be encrypted under an empty passphrase.
    #[error("the passphrase is empty")]
    EmptyPassphrase,
    /// A passphrase file is not text.
    #[error("the passphrase is not text in UTF-8, or in UTF-16 with a byte-order mark")]
    PassphraseEncoding,
    /// A passphrase file has more than one line.
    #[error("has several lines, and a passphrase is one")]
    PassphraseLines,
    /// A key was to be encrypted in the raw format.
    #[error("a raw key cannot be encrypted")]
    RawEncryption,
    /// The key is encrypted with this scheme, cipher or function, which is not supported.
    #[error(
        "the key is encrypted with {name} ({0}), which is not read; with Picnic's provider \
         in OPENSSL_CONF, convert it: \
         openssl pkcs8 -topk8 -v2 aes-256-cbc -provider legacy -in OLD -out NEW",
        name = name(*.0)
    )]
    UnsupportedEncryption(ObjectIdentifier),
    /// The parameters of the encryption are invalid.
    #[error("the key's encryption parameters are invalid or out of range")]
    EncryptionParameters,
    /// Decrypting would take the key derivation described here, which is over the limits.
    #[error(
        "the key asks for {0}, which is over the limit (scrypt: {memory} MiB of memory and \
         N*r*p = {MAX_SCRYPT_WORK}; PBKDF2: {MAX_PBKDF2_ITERATIONS} iterations)",
        memory = MAX_SCRYPT_MEMORY >> 20
    )]
    TooCostly(String),
}

impl From<der::Error> for Error {
    fn from(error: der::Error) -> Self {
        Self::Der(error)
    }
}

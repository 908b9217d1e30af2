//! What can go wrong, as OpenSSL's error queue shows it: a short reason, then the cause.

use std::ffi::{CStr, CString};

use picnic_signatures::pkcs8::DecodeError;
use picnic_signatures::{self as picnic, keyfile};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// No error carries a secret.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Picnic(#[from] picnic::Error),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    Encrypt(keyfile::Error),
    #[error("the key is empty")]
    NoPublicKey,
    #[error("a private key is needed")]
    NoPrivateKey,
    #[error("a key cannot be changed once it is set")]
    Occupied,
    #[error("cannot encrypt with {0:?}: use AES-256-CBC, or `openssl pkcs8 -topk8 -v2 CIPHER`")]
    Cipher(String),
    #[error("an encrypted key needs a cipher")]
    NoCipher,
    #[error("the text form cannot be encrypted")]
    EncryptedText,
    #[error("no passphrase was given")]
    NoPassphrase,
    #[error("the output cannot be written")]
    Write,
    #[error("Picnic signs the message itself, not its {0} digest")]
    Digest(String),
    #[error("the context string was refused, and no other has been set")]
    ContextString,
    #[error("no signature was set to verify")]
    NoSignature,
    #[error("a message given in parts is limited to {} MiB, except with a KKW set", .limit >> 20)]
    MessageTooLong { limit: usize },
    #[error("the operation was not started, or an earlier step failed")]
    Incomplete,
    #[error("a buffer is null but not empty, or has a negative length")]
    Buffer,
    #[error("the parameter {0:?} has the wrong type or size")]
    Param(&'static CStr),
    #[error("OpenSSL refused the object identifier {0:?}")]
    Registration(CString),
    /// A callback failed. The cause is for its owner to report.
    #[error("a callback failed")]
    Declined,
    #[error("a bug in the Picnic provider caused a panic")]
    Panic,
}

/// The codes that `ERR_GET_REASON` gives applications.
#[derive(Clone, Copy)]
pub(crate) enum Reason {
    Signature = 1,
    Key,
    Output,
    Argument,
    Internal,
}

impl Error {
    /// `None` for an error that stays off the queue.
    pub(crate) fn reason(&self) -> Option<Reason> {
        use Error::*;

        Some(match self {
            Declined => return None,
            Picnic(picnic::Error::InvalidSignature(_)) => Reason::Signature,
            Picnic(picnic::Error::BrokenSet { .. } | picnic::Error::KeyDisclosure) => Reason::Key,
            Decode(_) | NoPublicKey | NoPrivateKey | Occupied => Reason::Key,
            Encrypt(_) | Cipher(_) | NoCipher | EncryptedText | NoPassphrase | Write => {
                Reason::Output
            }
            Picnic(picnic::Error::BufferTooSmall { .. }) | Buffer => Reason::Argument,
            Picnic(picnic::Error::ContextRefused | picnic::Error::ContextTooLong(_)) => {
                Reason::Argument
            }
            Digest(_) | ContextString | NoSignature | MessageTooLong { .. } | Param(_) => {
                Reason::Argument
            }
            Picnic(_) | Incomplete | Registration(_) | Panic => Reason::Internal,
        })
    }
}

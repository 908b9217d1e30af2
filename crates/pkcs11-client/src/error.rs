//! What can go wrong with a token. No error carries a PIN.

use std::io;

use cryptoki::error::RvError;
use picnic_signatures::ParameterSet;
use picnic_token_format::vendor::MAX_MULTI_PART_LEN;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a token, or a key in it, cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The module cannot be loaded, for the reason given.
    #[error("cannot load the PKCS #11 module: {0}")]
    Module(String),
    /// The URI matches none of the module's tokens, whose labels are given.
    #[error("no token matches; the module has {0:?}")]
    NoToken(Vec<String>),
    /// The URI matches several tokens.
    #[error("several tokens match; add token= or serial= to the URI")]
    SeveralTokens,
    /// The token has not been initialised, or has no user PIN.
    #[error("the token has not been initialised")]
    Uninitialized,
    /// The token with this label is in use, and initialising it would erase its keys.
    #[error("the token \"{0}\" is already initialised, and doing so again would erase its keys")]
    Initialized(String),
    /// A label for a token is empty or too long.
    #[error("a token's label must have 1 to 32 bytes")]
    Label,
    /// The PIN is wrong.
    #[error("wrong PIN")]
    WrongPin,
    /// A new PIN is outside the token's limits.
    #[error("a PIN must have {min} to {max} bytes")]
    PinLength {
        /// The fewest bytes.
        min: usize,
        /// The most bytes.
        max: usize,
    },
    /// The URI matches no Picnic private key.
    #[error("the token has no such Picnic key")]
    NoKey,
    /// The URI matches this many keys.
    #[error("{0} keys match; add object= or id= to the URI")]
    SeveralKeys(usize),
    /// The URI for a new key gives it no label.
    #[error("a new key needs a label: add object=NAME to the URI")]
    Unnamed,
    /// The label or id of a new key is taken.
    #[error("the token already has a key with this label or id")]
    KeyExists,
    /// The token refuses an attribute of a new key of this set.
    #[error("the token refuses the key: its module lacks {0}, or the label or id is too long")]
    KeyRefused(ParameterSet),
    /// The token does not give a valid Picnic public key for a private one.
    #[error("the token gives no valid public key for this key")]
    PublicKey,
    /// The message is longer than the token takes with a key of a standard set.
    #[error(
        "too long for the token, which signs at most {} MiB with a standard set",
        MAX_MULTI_PART_LEN >> 20
    )]
    TooLong,
    /// The module refuses the parameter that holds the context.
    #[error("the token's module takes no context")]
    ContextUnsupported,
    /// The token's signature is not valid for the message and the context that it was given.
    #[error("the token's signature does not verify: it ignores the context, or is faulty")]
    WrongSignature,
    /// The key's set takes no context, or the backend cannot be used.
    #[error(transparent)]
    Picnic(#[from] picnic_signatures::Error),
    /// The key is a Picnic3 key, and the token has not been allowed to give it away by signing.
    #[error("{}", picnic_signatures::Error::KeyDisclosure)]
    KeyDisclosure,
    /// The message cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Any other failure of the module.
    #[error("the PKCS #11 module failed: {0}")]
    Pkcs11(String),
}

impl From<cryptoki::error::Error> for Error {
    fn from(error: cryptoki::error::Error) -> Self {
        use cryptoki::error::Error::{LibraryLoading, MissingSymbol, Pkcs11};
        match error {
            LibraryLoading(cause) => Self::Module(cause.to_string()),
            MissingSymbol(name) => Self::Module(format!("the library has no {name}")),
            Pkcs11(RvError::PinIncorrect, _) => Self::WrongPin,
            Pkcs11(RvError::DataLenRange, _) => Self::TooLong,
            // The crate's own text for a return value is a paragraph of the standard.
            Pkcs11(value, function) => Self::Pkcs11(format!("{function:?} returned {value:?}")),
            other => Self::Pkcs11(other.to_string()),
        }
    }
}

//! What can go wrong. No error carries a secret.

use core::fmt;

use crate::ParameterSet;

/// Why an operation failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The signature is not valid for this key and message.
    InvalidSignature(Rejection),
    /// A name is not that of a parameter set.
    UnknownSet,
    /// A key is empty, or its first byte is not the id of a parameter set.
    UnknownKeyId,
    /// A key is not of the parameter set that the caller named.
    WrongSet {
        /// The set that the caller named.
        expected: ParameterSet,
    },
    /// A key does not have the length of its parameter set.
    KeyLength {
        /// The bytes that it should have.
        expected: usize,
        /// The bytes that it has.
        actual: usize,
    },
    /// A padding bit of a key is set.
    KeyPadding,
    /// A private key's secret does not belong to its public part.
    KeyMismatch,
    /// No signature was made, because it would [give away the key](ParameterSet::signing_discloses_key).
    KeyDisclosure,
    /// Nothing was verified, because signatures under the key [can be forged](ParameterSet::is_broken).
    BrokenSet {
        /// The key's set.
        set: ParameterSet,
    },
    /// The source of randomness failed.
    Random,
    /// The two passes over a message saw different bytes, so no signature was made.
    MessageChanged,
    /// The buffer for a signature is shorter than the longest signature of the set.
    BufferTooSmall {
        /// The bytes that it needs.
        needed: usize,
    },
    /// The workspace is shorter than [`ParameterSet::workspace_len`].
    WorkspaceTooSmall {
        /// The words that it needs.
        needed: usize,
    },
    /// `PICNIC_BACKEND` is not the name of a backend.
    UnknownBackend,
    /// `PICNIC_BACKEND` names this backend, which the CPU cannot run.
    UnsupportedBackend(&'static str),
    /// A message could not be read.
    #[cfg(feature = "std")]
    Io(std::io::Error),
}

/// Why a signature is not valid. The later reasons come from the later checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rejection {
    /// Its challenge has a value that no challenge can have.
    ChallengeValue,
    /// It is shorter than its parameter set and challenge imply.
    TooShort,
    /// It is longer than its parameter set and challenge imply.
    TooLong,
    /// A padding bit is set.
    Padding,
    /// An opened repetition does not end in the claimed output.
    Output,
    /// Its challenge is not the one that this key and message give.
    Challenge,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidSignature(rejection) => write!(f, "invalid signature: {rejection}"),
            Self::UnknownSet => f.write_str("not the name of a parameter set"),
            Self::UnknownKeyId => {
                f.write_str("the key does not start with the id of a parameter set")
            }
            Self::WrongSet { expected } => write!(f, "the key is not a {expected} key"),
            Self::KeyLength { expected, actual } => {
                write!(f, "the key has {actual} bytes instead of {expected}")
            }
            Self::KeyPadding => f.write_str("the key is damaged: a padding bit is set"),
            Self::KeyMismatch => {
                f.write_str("the key is damaged: its secret does not match its public part")
            }
            Self::KeyDisclosure => f.write_str(
                "refusing to sign: anyone could compute the private key from one Picnic3 or Picnic2 \
                 signature. Use another set, such as picnic-L1-FS. For a throwaway key, set \
                 PICNIC_ALLOW_KEY_DISCLOSURE=1",
            ),
            Self::BrokenSet { set } => write!(
                f,
                "refusing to trust a {set} key: anyone who has seen one Picnic3 signature can forge \
                 others. Ask for a key of another set, such as {}. To take the risk, set \
                 PICNIC_ALLOW_BROKEN=1",
                set.replacement()
            ),
            Self::Random => f.write_str("the source of randomness failed"),
            Self::MessageChanged => f.write_str("the message changed while it was being signed"),
            Self::BufferTooSmall { needed } => {
                write!(f, "the signature buffer needs {needed} bytes")
            }
            Self::WorkspaceTooSmall { needed } => write!(f, "the workspace needs {needed} words"),
            Self::UnknownBackend => {
                f.write_str("PICNIC_BACKEND must be portable, avx2, avx512 or neon")
            }
            Self::UnsupportedBackend(name) => {
                write!(
                    f,
                    "PICNIC_BACKEND asks for {name}, which this CPU cannot run"
                )
            }
            #[cfg(feature = "std")]
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooShort => "it is too short (truncated, damaged, or of another parameter set)",
            Self::TooLong => "it is too long (extra bytes, damaged, or of another parameter set)",
            Self::ChallengeValue => {
                "its challenge is malformed (damaged, or of another parameter set)"
            }
            Self::Padding => "a padding bit is set (damaged, or of another parameter set)",
            Self::Output => "it is damaged, or was not made with this key",
            Self::Challenge => "it does not match this message and key",
        })
    }
}

impl core::error::Error for Error {}
impl core::error::Error for Rejection {}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        Self::InvalidSignature(rejection)
    }
}

#[cfg(feature = "std")]
impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}

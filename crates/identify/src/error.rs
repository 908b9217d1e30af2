//! The ways in which a run fails. No error carries a secret.

use std::fmt;

use picnic_signatures::{ParameterSet, Rejection};

use crate::{Kind, Outcome};

/// Why a run ended without identifying the prover. It cannot be resumed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The response is not a proof for this key, context and challenge.
    InvalidProof(Rejection),
    /// The verifier's challenge is not the one whose hash it sent, so it was not answered.
    ChallengeMismatch,
    /// The verifier expects a key of another parameter set.
    WrongSet {
        /// The set that the verifier named.
        expected: ParameterSet,
        /// The set of the prover's key.
        actual: ParameterSet,
    },
    /// The verifier asked for a profile that the prover does not have. This is its name, escaped.
    UnknownProfile(String),
    /// The verifier speaks this version of the protocol.
    UnknownVersion(u8),
    /// The peer sent something else where this message was due.
    Malformed(Kind),
    /// The peer ended the run, and gave this reason.
    Ended(Outcome),
    /// The profile of this name is for another proof system than this set's.
    ProfileDoesNotFit(&'static str, ParameterSet),
    /// The random number generator failed, or `PICNIC_BACKEND` is wrong.
    Local(picnic_signatures::Error),
}

impl Error {
    /// What to tell the peer before hanging up, if anything.
    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::InvalidProof(_) => Some(Outcome::InvalidProof),
            Self::ChallengeMismatch => Some(Outcome::ChallengeMismatch),
            Self::WrongSet { .. } => Some(Outcome::WrongSet),
            Self::UnknownProfile(_) | Self::UnknownVersion(_) | Self::ProfileDoesNotFit(..) => {
                Some(Outcome::Unsupported)
            }
            Self::Malformed(_) => Some(Outcome::Malformed),
            Self::Ended(_) | Self::Local(_) => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // A response to another run can fail any of the checks, so which one says little.
            Self::InvalidProof(_) => Outcome::InvalidProof.fmt(f),
            Self::ChallengeMismatch => Outcome::ChallengeMismatch.fmt(f),
            Self::WrongSet { expected, actual } => {
                write!(f, "the verifier expects a {expected} key, not {actual}")
            }
            Self::UnknownProfile(name) => {
                write!(f, "the verifier asks for the unknown profile \"{name}\"")
            }
            Self::UnknownVersion(version) => {
                write!(f, "the verifier speaks the unknown version {version}")
            }
            Self::Malformed(kind) => write!(f, "the peer did not send a well-formed {kind}"),
            Self::Ended(outcome) => write!(f, "the peer ended the run: {outcome}"),
            Self::ProfileDoesNotFit(name, set) => {
                write!(f, "the profile {name} is not for {set} keys")
            }
            Self::Local(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<picnic_signatures::Error> for Error {
    fn from(error: picnic_signatures::Error) -> Self {
        Self::Local(error)
    }
}

//! Keys from files, with failures that name the file.

use std::ffi::OsStr;
use std::path::Path;

use clap::builder::{PossibleValue, TypedValueParser};
use picnic_signatures::keyfile::{self, Fingerprint, KeyFile};
use picnic_signatures::{ParameterSet, SigningKey, VerifyingKey};

use crate::failure::{Context, Failure, Result, bail};
use crate::passphrase::{self, Passphrase};
use crate::{input, token};

/// Reads a key of any kind and format.
pub(crate) fn read(path: &Path) -> Result<KeyFile> {
    if token::is_uri(path) {
        bail!("this needs a key's file: a token signs, and gives out public keys alone");
    }
    KeyFile::read(input::open(path)?).about(path)
}

/// Reads a public key.
pub(crate) fn read_public(path: &Path) -> Result<VerifyingKey> {
    read(path)?.into_verifying_key().about(path)
}

/// The private key in `file`, which was read from `path`, and its passphrase, or an empty one.
pub(crate) fn unlock(
    file: KeyFile,
    path: &Path,
    passphrase_file: Option<&Path>,
) -> Result<(SigningKey, Passphrase)> {
    let passphrase = match file {
        KeyFile::Encrypted(_) => passphrase::existing(path, passphrase_file)?,
        _ => Passphrase::default(),
    };
    match file.into_signing_key(Some(passphrase.as_bytes())) {
        Err(error @ keyfile::Error::WrongPassphrase) if passphrase.trim() != *passphrase => {
            let hint = "the passphrase starts or ends with a space, which counts";
            Err(Failure::new(format_args!("{error} ({hint})")).about(path))
        }
        key => Ok((key.about(path)?, passphrase)),
    }
}

/// A key's set and fingerprint, for a line of output.
pub(crate) fn describe(key: &VerifyingKey) -> String {
    format!("{} {}", key.set(), Fingerprint::of(key))
}

/// Parses the name of a parameter set, and offers the names to help pages and completions.
#[derive(Clone)]
pub(crate) struct SetParser;

impl TypedValueParser for SetParser {
    type Value = ParameterSet;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> std::result::Result<ParameterSet, clap::Error> {
        let parse = |name: &str| {
            let names = ParameterSet::ALL.map(ParameterSet::name).join(", ");
            name.parse().map_err(|_| format!("the sets are {names}"))
        };
        parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        let names = ParameterSet::ALL.map(|set| set.name().into());
        Some(Box::new(names.into_iter()))
    }
}

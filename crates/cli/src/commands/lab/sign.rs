//! `picnic lab sign`

use std::path::PathBuf;

use picnic_lab::{SigningKey, Spec};
use picnic_signatures::{Hedge, Options, Reader, keyfile};

use super::options::{SchemeArgs, describe};
use crate::commands::sign::Files;
use crate::failure::Result;
use crate::message::open_rereadable;
use crate::output::Kind;
use crate::scheme;

/// Sign files with a lab key
///
/// Writes the signature of each FILE to FILE.sig, as `picnic sign` does.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The private key
    #[arg(short, long, value_name = "KEY")]
    key: PathBuf,

    #[command(flatten)]
    scheme: SchemeArgs,

    /// Use no randomness, as known answers need
    #[arg(long)]
    deterministic: bool,

    #[command(flatten)]
    files: Files,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let key = self.scheme.read_key(&self.key, SigningKey::from_bytes)?;
        let scheme = self.scheme.weakness.scheme(key.spec())?;
        let job = self.files.check([&*self.key], signatures(key.spec()))?;
        job.sign(&describe(key.spec()), open_rereadable, |message| {
            let hedge = match self.deterministic {
                true => Hedge::deterministic(),
                false => Hedge::system()?,
            };
            Ok(scheme.sign(
                &key,
                Reader::new(message),
                &hedge,
                &Options::new().threads(self.scheme.threads),
            )?)
        })
    }
}

/// The signatures of the key's `own` scheme, which may have no name, and of all that have one.
fn signatures(own: Spec) -> Kind {
    let max_len = own.max_signature_len().max(keyfile::MAX_LEN);
    Kind::new("a signature of a known scheme", max_len, move |file| {
        own.check_signature_encoding(file).is_ok() || !scheme::of_signature(file).is_empty()
    })
}

//! Keys whose signatures can be forged: the flag that accepts them, and the warning that stays.

use std::fmt::Display;
use std::path::Path;

use picnic_signatures::Options;

use crate::failure::{Context, Failure, Result};
use crate::keys::PublicKey;
use crate::{console, escape};

/// The option of every subcommand that verifies. They take it with `#[command(flatten)]`.
#[derive(clap::Args)]
pub(crate) struct TrustArgs {
    /// Accept Picnic3 or Picnic2, although anyone who has seen one such signature can forge others
    #[arg(long)]
    allow_broken: bool,
}

impl TrustArgs {
    /// The options to verify with.
    pub(crate) fn options(&self) -> Options {
        Options::new().allow_broken(self.allow_broken)
    }
}

/// The library's refusal of a broken set, which ends with the environment variable, and the flag.
pub(crate) fn refusal(error: impl Display) -> Failure {
    Failure::new(format_args!("{error} or give --allow-broken"))
}

/// Refuses a key that rests on a broken set, unless `options` allow it.
pub(crate) fn check(file: &PublicKey<'_>, options: &Options) -> Result {
    let Some(set) = file.broken else {
        return Ok(());
    };
    let trusted = set.check_trusted(options).map_err(refusal);
    match set == file.key.set() {
        true => trusted.about(file.path),
        false => trusted.context("the certificate's issuer").about(file.path),
    }
}

/// Tells the user that a result rests on a broken key in the file at `path`. No flag and no
/// variable turns this off: whoever set one may not be whoever reads the result.
pub(crate) fn warn_of_forgery(path: &Path) {
    console::note(format_args!(
        "warning: {}: anyone who has seen one signature of the broken set that it rests on can forge others",
        escape::name(path)
    ));
}

//! `picnic lab keygen`

use std::path::PathBuf;

use picnic_lab::Spec;
use picnic_signatures::hazmat;

use super::{Weakness, describe};
use crate::failure::{Result, bail};
use crate::output::{Inputs, Output, with_suffix};
use crate::{console, escape, input};

/// Make a key pair for a lab scheme
///
/// Writes BASE.key, which only you can read, and BASE.pub. Neither file may exist.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A name or description, as `picnic lab schemes` explains
    #[arg(long, value_name = "NAME")]
    scheme: Spec,

    #[command(flatten)]
    weakness: Weakness,

    /// The name of both files, without .key and .pub
    #[arg(short, long, value_name = "BASE", default_value = "lab")]
    output: PathBuf,

    /// Accepted as in `picnic keygen`; lab keys are never encrypted
    #[arg(long)]
    no_passphrase: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let base = &self.output;
        if input::is_standard(base) || base.as_os_str().as_encoded_bytes().ends_with(b"/") {
            bail!("-o needs a name to put before .key and .pub");
        }
        let paths = [".key", ".pub"].map(|suffix| with_suffix(base, suffix));
        let private = Output::fresh(&paths[0], &Inputs::default())?
            .file_only()?
            .secret();
        let public = Output::fresh(&paths[1], &Inputs::default())?.file_only()?;

        let key = self.weakness.scheme(self.scheme)?.generate_key()?;
        let staged = [
            private.stage(&key.to_bytes())?,
            public.stage(&key.verifying_key().to_bytes())?,
        ];
        staged.into_iter().try_for_each(|file| file.commit())?;

        if self.scheme.reveals_key() && hazmat::check_key_disclosure().is_err() {
            console::note("this key will not sign: one Picnic2 signature would give it away");
        }
        let [private, public] = paths.each_ref().map(escape::name);
        console::line(format_args!("private key: {private}"))?;
        console::line(format_args!(
            "public key: {public} ({})",
            describe(self.scheme)
        ))
    }
}

//! `picnic keygen`

use std::path::PathBuf;

use picnic_signatures::keyfile::{self, Format};
use picnic_signatures::{ParameterSet, SigningKey, hazmat};

use crate::failure::{Result, bail};
use crate::keys::{self, SetParser};
use crate::output::{Inputs, Output, with_suffix};
use crate::{console, escape, input, passphrase};

/// Make a key pair
///
/// Writes the private key to BASE.key, which only you can read, and the public key to BASE.pub.
/// Neither file may exist. The private key is encrypted unless you give --no-passphrase.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The parameter set, in any case, with - or _
    #[arg(long, value_name = "NAME", value_parser = SetParser, default_value_t)]
    set: ParameterSet,

    /// The name of both files, without .key and .pub
    #[arg(short, long, value_name = "BASE", default_value = "picnic")]
    output: PathBuf,

    /// Read the passphrase from this file instead of the terminal
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,

    /// Leave the private key unencrypted
    #[arg(long, conflicts_with = "passphrase_file")]
    no_passphrase: bool,

    /// Make and keep the private key in a token, as pkcs11:object=NAME, and write only BASE.pub
    #[arg(short, long, value_name = "URI", conflicts_with = "no_passphrase")]
    key: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let base = &self.output;
        if input::is_standard(base) || base.as_os_str().as_encoded_bytes().ends_with(b"/") {
            bail!("-o needs a name to put before .key and .pub");
        }
        let [private_path, public_path] = [".key", ".pub"].map(|suffix| with_suffix(base, suffix));
        if self.set.signing_discloses_key() && hazmat::check_key_disclosure().is_err() {
            console::note(format_args!(
                "a {} key serves only `picnic identify`: one signature would give it away",
                self.set
            ));
        }
        if let Some(uri) = &self.key {
            let pin_file = self.passphrase_file.as_deref();
            return super::token::keygen(uri, self.set, pin_file, &public_path);
        }
        let inputs = Inputs::new(&self.passphrase_file);
        let private_output = Output::fresh(&private_path, &inputs)?.file_only()?.secret();
        let public_output = Output::fresh(&public_path, &inputs)?.file_only()?;

        let key = SigningKey::generate(self.set)?;
        let private = if self.no_passphrase {
            keyfile::encode_private(&key, Format::Pem)
        } else {
            let flags = "--passphrase-file or --no-passphrase";
            let passphrase =
                passphrase::new(&private_path, self.passphrase_file.as_deref(), flags)?;
            keyfile::encode_encrypted(&key, Format::Pem, passphrase.as_bytes())?.into()
        };
        let public = keyfile::encode_public(&key.verifying_key(), Format::Pem);

        // The private key goes first: after a kill between the two, it can give the public one.
        let staged = [
            private_output.stage(&private)?,
            public_output.stage(&public)?,
        ];
        staged.into_iter().try_for_each(|file| file.commit())?;

        let description = keys::describe(&key.verifying_key());
        console::lines([
            format!("private key: {}", escape::name(&private_path)),
            format!("public key: {} ({description})", escape::name(&public_path)),
        ])
    }
}

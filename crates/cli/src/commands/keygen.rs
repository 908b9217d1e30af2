//! `picnic keygen`

use std::path::PathBuf;

use picnic_signatures::keyfile::{self, Format};
use picnic_signatures::{ParameterSet, SigningKey};

use crate::failure::Result;
use crate::key_pair::KeyPaths;
use crate::keys::{self, SetParser};
use crate::output::Inputs;
use crate::{console, passphrase};

/// Make a key pair
///
/// Writes the private key to BASE.key, which only you can read, and the public key to BASE.pub.
/// Neither file may exist. The private key is encrypted unless you give --no-passphrase.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The parameter set, in any case, with - or _; KKW is our own format, and unreviewed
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
        let paths = KeyPaths::new(&self.output)?;
        caution(self.set);
        if let Some(uri) = &self.key {
            let pin_file = self.passphrase_file.as_deref();
            return super::token::keygen(uri, self.set, pin_file, &paths.public);
        }
        let outputs = paths.outputs(&Inputs::new(&self.passphrase_file))?;

        let key = SigningKey::generate(self.set)?;
        let private = if self.no_passphrase {
            keyfile::encode_private(&key, Format::Pem)
        } else {
            let flags = "--passphrase-file or --no-passphrase";
            let passphrase =
                passphrase::new(&paths.private, self.passphrase_file.as_deref(), flags)?;
            keyfile::encode_encrypted(&key, Format::Pem, passphrase.as_bytes())?.into()
        };
        let public = keyfile::encode_public(&key.verifying_key(), Format::Pem);
        outputs.write(&private, &public)?;
        paths.announce(&keys::describe(&key.verifying_key()))
    }
}

/// Says what someone who asks for a key of `set` must know before relying on it.
fn caution(set: ParameterSet) {
    if set.check_signing().is_err() {
        console::note(format_args!(
            "a {set} key serves only `picnic identify`: one signature would give it away. To sign, \
             use another set, such as our own unreviewed {}",
            set.replacement()
        ));
    } else if !set.is_standard() {
        console::note(format_args!(
            "note: {set} is our own format, and unreviewed; see picnic sets"
        ));
    }
}

//! `picnic key`

use std::path::PathBuf;

use picnic_signatures::keyfile::{self, KeyFile};
use picnic_signatures::signature::Keypair;

use crate::failure::{Result, bail};
use crate::output::{Inputs, Output};
use crate::passphrase::{self, Attempt};
use crate::signer::KeyArgs;
use crate::trust::TrustArgs;
use crate::{keys, token};

/// Work with key files
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Export(Export),
}

impl Args {
    pub(crate) fn run(self) -> Result {
        match self.command {
            Command::Export(export) => export.run(),
        }
    }
}

/// Write a key in another format, under another passphrase, or its public half
///
/// An encrypted key keeps its passphrase unless you give a new one or --no-passphrase. An
/// unencrypted key is encrypted if you give any passphrase. OUT must not exist.
#[derive(clap::Args)]
struct Export {
    #[command(flatten)]
    key: KeyArgs,

    /// Write the public key; KEY may then be a public key or a certificate too
    #[arg(long)]
    public: bool,

    /// The format to write
    #[arg(long, value_enum, ignore_case = true, default_value = "pem")]
    format: Format,

    /// Write the private key unencrypted
    #[arg(long, group = "protection")]
    no_passphrase: bool,

    /// Ask on the terminal for a passphrase to encrypt OUT with
    #[arg(long, group = "protection", conflicts_with = "public")]
    new_passphrase: bool,

    /// Encrypt OUT with the passphrase in this file
    #[arg(
        long,
        value_name = "FILE",
        group = "protection",
        conflicts_with = "public"
    )]
    new_passphrase_file: Option<PathBuf>,

    #[command(flatten)]
    trust: TrustArgs,

    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// PKCS#8 or SubjectPublicKeyInfo, as text
    Pem,
    /// The same, as bytes
    Der,
    /// The official library's bytes, which cannot be encrypted
    Raw,
}

impl Export {
    fn run(self) -> Result {
        let inputs = Inputs::new(self.key.paths().chain(self.new_passphrase_file.as_deref()));
        let output = Output::fresh(&self.output, &inputs)?;
        let (path, passphrase_file) = (&self.key.key, self.key.passphrase_file.as_deref());
        let format = match self.format {
            Format::Pem => keyfile::Format::Pem,
            Format::Der => keyfile::Format::Der,
            Format::Raw => keyfile::Format::Raw,
        };

        if self.public && token::is_uri(path) {
            let key = token::key(path, passphrase_file)?.verifying_key();
            return output.write(&keyfile::encode_public(&key, format));
        }
        let (file, chain) = keys::read(path)?;
        if self.public {
            let key = match file {
                KeyFile::Public(key) => key,
                _ => keys::unlock(file, path, passphrase_file)?.0.verifying_key(),
            };
            if !chain.is_empty() {
                let certified = keys::PublicKey { key, path, chain };
                certified.check_trusted(&self.trust.options())?;
                certified.warn_if_broken();
            }
            return output.write(&keyfile::encode_public(&key, format));
        }

        let was_encrypted = matches!(file, KeyFile::Encrypted(_));
        let renew = self.new_passphrase || self.new_passphrase_file.is_some();
        let encrypt = !self.no_passphrase && (was_encrypted || renew || passphrase_file.is_some());
        if encrypt && format == keyfile::Format::Raw {
            bail!("a raw key cannot be encrypted; give --no-passphrase to write it in the clear");
        }
        let (key, old) = keys::unlock(file, path, passphrase_file)?;
        if !encrypt {
            return output
                .secret()
                .write(&keyfile::encode_private(&key, format));
        }
        let passphrase = match old {
            _ if renew => {
                let file = self.new_passphrase_file.as_deref();
                passphrase::new(&self.output, file, "--new-passphrase-file")?.into()
            }
            Some(old) => old,
            None if was_encrypted => bail!("the passphrase cannot be kept; give --new-passphrase"),
            None => Attempt::obtain(path, passphrase_file)?,
        };
        let encrypted = keyfile::encode_encrypted(&key, format, passphrase.exact())?;
        output.secret().write(&encrypted)
    }
}

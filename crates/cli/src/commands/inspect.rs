//! `picnic inspect`

use std::path::PathBuf;

use picnic_signatures::keyfile::{self, Fingerprint, Format, KeyFile};
use picnic_signatures::{ParameterSet, VerifyingKey};
use picnic_x509::Document;

use crate::failure::{Context, Failure, Result};
use crate::{console, input, keys};

/// Say what a key, signature, certificate or request file is
///
/// Shows its kind, its parameter set and a key's fingerprint, and never a secret. A signature does
/// not name its key, and is not verified.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Read a passphrase from this file, to show the set and fingerprint of an encrypted key
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,

    /// The file, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

pub(super) type Facts = Vec<(&'static str, String)>;

impl Args {
    pub(crate) fn run(self) -> Result {
        let bytes = input::read(&self.file, "a key or a signature", keyfile::MAX_LEN)?;
        let has_certificates = Document::is_in(&bytes);
        let mut facts = match KeyFile::parse(&bytes) {
            Ok(file) => self.key_facts(file, Format::of(&bytes))?,
            Err(error) if has_certificates && keyfile::holds_key(&bytes) => {
                vec![("kind", format!("key (not read: {error})"))]
            }
            Err(_) if has_certificates => Facts::new(),
            Err(error) => signature_facts(&bytes)
                .ok_or_else(|| Failure::new(format_args!("{error}; nor is it a whole signature")))
                .about(&self.file)?,
        };
        if has_certificates {
            facts.extend(super::cert::facts(&bytes).about(&self.file)?);
        }
        console::lines(facts.iter().map(|(name, value)| format!("{name}: {value}")))
    }

    fn key_facts(&self, file: KeyFile, format: Option<Format>) -> Result<Facts> {
        let kind = |kind: &str| ("kind", kind.into());
        let (mut facts, public) = match &file {
            KeyFile::Public(key) => (vec![kind("public key")], Some(*key)),
            KeyFile::Private(key) => (vec![kind("private key")], Some(key.verifying_key())),
            KeyFile::Encrypted(key) => {
                let cost = ("protection", key.to_string());
                (
                    vec![kind("encrypted private key"), cost],
                    self.unlock(file)?,
                )
            }
        };
        facts.extend(format.map(|format| ("format", format!("{format:?}").to_lowercase())));
        match public {
            Some(key) => facts.extend([
                ("set", key.set().to_string()),
                ("fingerprint", Fingerprint::of(&key).to_string()),
            ]),
            None => facts.push(("set", "unknown without --passphrase-file".into())),
        }
        Ok(facts)
    }

    /// Inspecting never prompts, so that it can be run over any files.
    fn unlock(&self, file: KeyFile) -> Result<Option<VerifyingKey>> {
        let Some(passphrase_file) = &self.passphrase_file else {
            return Ok(None);
        };
        let (key, _) = keys::unlock(file, &self.file, Some(passphrase_file))?;
        Ok(Some(key.verifying_key()))
    }
}

/// A signature has no header, but its length follows from its set and its challenge.
fn signature_facts(bytes: &[u8]) -> Option<Facts> {
    let fits = |set: &ParameterSet| set.check_signature_encoding(bytes).is_ok();
    let sets = ParameterSet::ALL.into_iter().filter(fits);
    let names: Vec<_> = sets.map(ParameterSet::name).collect();
    (!names.is_empty()).then(|| {
        vec![
            ("kind", "signature".into()),
            ("set", names.join(" or ")),
            ("bytes", bytes.len().to_string()),
        ]
    })
}

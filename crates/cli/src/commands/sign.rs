//! `picnic sign`

use std::path::{Path, PathBuf};

use crate::batch::Batch;
use crate::failure::{Context, Result, bail};
use crate::output::{Inputs, Output, with_suffix};
use crate::signer::KeyArgs;
use crate::{escape, input, keys, message};

/// Sign files
///
/// Writes the signature of each FILE to FILE.sig, in place of an older one. It is the standard
/// Picnic signature of the file's bytes and nothing else. The signature of - goes to standard
/// output.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: KeyArgs,

    /// Use no randomness, as the official library does; this makes fault attacks easier
    #[arg(long)]
    deterministic: bool,

    #[command(flatten)]
    files: Files,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        // A refusal comes before the passphrase is asked for.
        let inputs = self.files.inputs(self.key.paths())?;
        let signer = self.key.signer()?;
        let key = keys::describe(&signer.public_key());
        self.files.sign(&inputs, &key, |message| {
            signer.sign(message, self.deterministic)
        })
    }
}

/// The files to sign, and where their signatures go.
#[derive(clap::Args)]
pub(super) struct Files {
    /// Write the signature of the one FILE here
    #[arg(short, long, value_name = "SIG")]
    output: Option<PathBuf>,

    #[command(flatten)]
    batch: Batch,
}

impl Files {
    /// Checks the arguments, and returns all that no signature may replace.
    pub(super) fn inputs<'a>(&'a self, keys: impl IntoIterator<Item = &'a Path>) -> Result<Inputs> {
        let files = &self.batch.files;
        let inputs = Inputs::new(keys.into_iter().chain(files.iter().map(PathBuf::as_path)));
        if let [file] = &files[..] {
            self.output(file, &inputs)?;
        } else if self.output.is_some() {
            bail!("-o names one signature, but there are several files");
        } else if files.iter().any(|file| input::is_standard(file)) {
            bail!("standard input cannot be signed along with other files");
        }
        Ok(inputs)
    }

    /// Signs each file. `key` describes the key in the lines that are printed.
    pub(super) fn sign(
        &self,
        inputs: &Inputs,
        key: &str,
        sign: impl Fn(&mut message::Message) -> Result<Vec<u8>> + Sync,
    ) -> Result {
        self.batch.run(|file| {
            let output = self.output(file, inputs)?;
            let mut message = message::open_rereadable(file)?;
            output.write(&sign(&mut message).about(file)?)?;
            Ok((!output.is_stdout()).then(|| format!("signed: {} ({key})", escape::name(file))))
        })
    }

    fn output(&self, file: &Path, inputs: &Inputs) -> Result<Output> {
        match &self.output {
            Some(path) => Output::replacing(path, inputs),
            None if input::is_standard(file) => Output::replacing(file, inputs),
            None => Output::replacing(&with_suffix(file, ".sig"), inputs)?.file_only(),
        }
    }
}

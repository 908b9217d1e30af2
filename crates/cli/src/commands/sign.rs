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

    /// Write the signature of the one FILE here
    #[arg(short, long, value_name = "SIG")]
    output: Option<PathBuf>,

    #[command(flatten)]
    batch: Batch,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let files = &self.batch.files;
        let inputs = Inputs::new(self.key.paths().chain(files.iter().map(PathBuf::as_path)));
        if let [file] = &files[..] {
            // A refusal comes before the passphrase is asked for.
            self.output(file, &inputs)?;
        } else if self.output.is_some() {
            bail!("-o names one signature, but there are several files");
        } else if files.iter().any(|file| input::is_standard(file)) {
            bail!("standard input cannot be signed along with other files");
        }

        let signer = self.key.signer()?;
        let key = keys::describe(&signer.public_key());
        self.batch.run(|file| {
            let output = self.output(file, &inputs)?;
            let mut message = message::open_rereadable(file)?;
            output.write(&signer.sign(&mut message, self.deterministic).about(file)?)?;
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

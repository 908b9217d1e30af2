//! `picnic verify`

use std::path::{Path, PathBuf};

use picnic_signatures::{Error, Options, ParameterSet, Reader, VerifyingKey, verify_any};

use crate::batch::Batch;
use crate::failure::{Context, Failure, Result, bail};
use crate::output::{NOT_A_FILE, with_suffix};
use crate::trust::{self, TrustArgs};
use crate::{escape, input, keys, message};

/// The longest signature of any set.
const MAX_SIGNATURE_LEN: usize = ParameterSet::PICNIC_L5_UR.max_signature_len();

/// Verify files
///
/// Checks each FILE against FILE.sig. A valid file gets a line that starts with "valid:" on
/// standard output, and any other gets a line on standard error.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A public key to trust; give several to accept a signature by any of them
    #[arg(short, long = "public-key", value_name = "PUB", required = true)]
    public_keys: Vec<PathBuf>,

    #[command(flatten)]
    trust: TrustArgs,

    #[command(flatten)]
    files: Files,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        self.files.check()?;
        let keys = Keys::read(&self.public_keys, self.trust.options())?;
        self.files
            .verify(|file, signature| keys.verify(file, signature).map(keys::describe))
    }
}

/// The keys of `-p`, and the files that they came from.
struct Keys<'a> {
    keys: Vec<VerifyingKey>,
    paths: &'a [PathBuf],
    options: Options,
}

impl<'a> Keys<'a> {
    /// Fails at once if every key is refused. A broken key beside a safe one only gets a warning.
    fn read(paths: &'a [PathBuf], options: Options) -> Result<Self> {
        let keys = paths.iter().map(|path| keys::read_public(path));
        let keys = keys.collect::<Result<Vec<_>>>()?;
        let check = |key: &VerifyingKey| key.set().check_trusted(&options);
        if keys.iter().all(|key| check(key).is_err()) {
            check(&keys[0]).map_err(trust::refusal).about(&paths[0])?;
        }
        for (key, path) in keys.iter().zip(paths) {
            if key.set().is_broken() {
                trust::warn_of_forgery(path);
            }
        }
        Ok(Self {
            keys,
            paths,
            options,
        })
    }

    /// The key under which the signature at `path` is valid for `file`.
    fn verify(&self, file: &Path, path: &Path) -> Result<&VerifyingKey> {
        let message = Reader::new(message::open(file)?);
        let signature = input::read_start(path, MAX_SIGNATURE_LEN + 1)?;
        if signature.len() > MAX_SIGNATURE_LEN {
            let limit = format_args!("the limit for any set is {MAX_SIGNATURE_LEN} bytes");
            return Err(bad_signature(
                file,
                path,
                format_args!("it is too long ({limit})"),
            ));
        }
        match verify_any(&self.keys, message, &signature, &self.options) {
            Ok(index) => Ok(&self.keys[index]),
            Err(Error::InvalidSignature(rejection)) => Err(bad_signature(file, path, rejection)),
            Err(error @ Error::BrokenSet { set }) => {
                let index = self.keys.iter().position(|key| key.set() == set);
                Err(trust::refusal(error)
                    .about(&self.paths[index.unwrap_or(0)])
                    .about(file))
            }
            Err(error) => Err(error).about(file),
        }
    }
}

/// The files to verify, and where their signatures are.
#[derive(clap::Args)]
pub(super) struct Files {
    /// Read the signature of the one FILE from here
    #[arg(short, long, value_name = "SIG")]
    signature: Option<PathBuf>,

    #[command(flatten)]
    batch: Batch,
}

impl Files {
    /// Checks the arguments.
    pub(super) fn check(&self) -> Result {
        let files = &self.batch.files;
        if self.signature.is_some() && files.len() > 1 {
            bail!("-s names one signature, but there are several files");
        }
        if self.signature.is_none() && files.iter().any(|file| input::is_standard(file)) {
            bail!("to verify standard input, name its signature with -s");
        }
        Ok(())
    }

    /// Gives `verify` each file and the path of its signature. It returns a description of the key.
    pub(super) fn verify(&self, verify: impl Fn(&Path, &Path) -> Result<String> + Sync) -> Result {
        self.batch.run(|file| {
            let signature = self.signature.clone().map_or_else(|| beside(file), Ok)?;
            let key = verify(file, &signature)?;
            Ok(Some(format!("valid: {} ({key})", escape::name(file))))
        })
    }
}

/// FILE.sig. The user did not name it, so it must not be a pipe, which could block for ever.
fn beside(file: &Path) -> Result<PathBuf> {
    let path = with_suffix(file, ".sig");
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => Err(Failure::new(NOT_A_FILE).about(&path)),
        _ => Ok(path),
    }
}

/// The failure for a signature at `path` that is not valid for `file`.
pub(super) fn bad_signature(file: &Path, path: &Path, reason: impl std::fmt::Display) -> Failure {
    let name = escape::name(path);
    Failure::invalid(format_args!("bad signature {name}: {reason}")).about(file)
}

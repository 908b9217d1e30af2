//! The one place where `-k KEY` becomes something that signs.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use picnic_pkcs11_client::{Error, Key, MAX_MULTI_PART_LEN};
use picnic_signatures::signature::Keypair;
use picnic_signatures::{Hedge, Options, Reader, SigningKey, VerifyingKey};

use crate::failure::{Context, Result, bail};
use crate::{context, keys, token};

/// The options that name a private key. Subcommands take them with `#[command(flatten)]`.
#[derive(clap::Args)]
pub(crate) struct KeyArgs {
    /// The private key: a file in PEM, DER or raw form, or the pkcs11: URI of a key in a token
    #[arg(short, long, value_name = "KEY")]
    pub(crate) key: PathBuf,

    /// Read the key's passphrase, or the token's PIN, from this file instead of the terminal
    #[arg(long, value_name = "FILE")]
    pub(crate) passphrase_file: Option<PathBuf>,

    #[arg(skip)]
    pin_source: OnceLock<Option<PathBuf>>,
}

impl KeyArgs {
    /// The key, for a command that only needs signatures from it. A broken one is refused.
    pub(crate) fn signer(&self) -> Result<Box<dyn Signer>> {
        self.signer_with(Options::new())
    }

    /// The same, signing in the context of `options`. A key that cannot do so is refused.
    pub(crate) fn signer_with(&self, options: Options) -> Result<Box<dyn Signer>> {
        let signer: Box<dyn Signer> = if token::is_uri(&self.key) {
            let key = token::key(&self.key, self.passphrase_file.as_deref())?;
            Box::new(InContext { key, options })
        } else {
            let key = self.signing_key()?;
            Box::new(InContext { key, options })
        };
        let set = signer.public_key().set();
        set.check_signing().about(&self.key)?;
        context::check(set, &options).about(&self.key)?;
        Ok(signer)
    }

    /// The key, for a command that needs the secret itself.
    pub(crate) fn signing_key(&self) -> Result<SigningKey> {
        let (file, _) = keys::read(&self.key)?;
        Ok(keys::unlock(file, &self.key, self.passphrase_file.as_deref())?.0)
    }

    /// The files that these options name, for [`Inputs`](crate::output::Inputs).
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let pin_source = self.pin_source.get_or_init(|| token::pin_source(&self.key));
        [
            Some(self.key.as_path()),
            self.passphrase_file.as_deref(),
            pin_source.as_deref(),
        ]
        .into_iter()
        .flatten()
    }
}

/// A [`Message`](crate::message::Message) or a `Cursor`. A set that signs a digest never seeks in
/// it, so for such a set it may be a pipe.
pub(crate) trait Rereadable: Read + Seek {}

impl<T: Read + Seek> Rereadable for T {}

/// A private key, wherever it is kept.
pub(crate) trait Signer: Sync {
    /// The key that verifies its signatures.
    fn public_key(&self) -> VerifyingKey;

    /// Signs `message`, with fresh randomness unless `deterministic`.
    fn sign(&self, message: &mut dyn Rereadable, deterministic: bool) -> Result<Vec<u8>>;
}

/// A key, and the options that hold the context of its signatures.
struct InContext<K> {
    key: K,
    options: Options,
}

impl Signer for InContext<SigningKey> {
    fn public_key(&self) -> VerifyingKey {
        self.key.verifying_key()
    }

    fn sign(&self, message: &mut dyn Rereadable, deterministic: bool) -> Result<Vec<u8>> {
        let hedge = if deterministic {
            Hedge::deterministic()
        } else {
            Hedge::system()?
        };
        let signature = self
            .key
            .sign_with(Reader::new(message), &hedge, &self.options)?;
        Ok(signature.into())
    }
}

impl Signer for InContext<Key> {
    fn public_key(&self) -> VerifyingKey {
        self.key.verifying_key()
    }

    fn sign(&self, message: &mut dyn Rereadable, deterministic: bool) -> Result<Vec<u8>> {
        if deterministic {
            bail!("a token always hedges, and cannot sign with --deterministic");
        }
        if self.public_key().set().signs_digest() {
            return Ok(self.key.sign_with(message, &self.options)?.into());
        }
        // The token would refuse too, but only once it had been given all that it can hold.
        let start = message.stream_position()?;
        let end = message.seek(SeekFrom::End(0)).unwrap_or(start);
        if end.saturating_sub(start) > MAX_MULTI_PART_LEN as u64 {
            return Err(Error::TooLong.into());
        }
        message.seek(SeekFrom::Start(start))?;
        let signature = self.key.sign_with(&mut *message, &self.options)?;

        // The token read the message once. If it was being written meanwhile, the signature is for
        // a mixture of two versions, and a second reading shows that.
        message.seek(SeekFrom::Start(start))?;
        let (key, again) = (self.public_key(), Reader::new(message));
        match key.verify_with(again, signature.as_bytes(), &self.options) {
            Err(picnic_signatures::Error::InvalidSignature(_)) => {
                bail!("the message changed while it was being signed, or the token is faulty")
            }
            verified => Ok(verified.map(|()| signature.into())?),
        }
    }
}

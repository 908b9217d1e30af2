//! Which existing file an output may take the place of.
//!
//! No list of what is precious can be complete. So the guard knows what is cheap instead: an empty
//! file, and an older output of the kind that is being written.

use std::fs::File;
use std::path::Path;

use picnic_lab::Spec;
use picnic_signatures::keyfile;
use picnic_x509::{Certificate, Document};
use zeroize::Zeroizing;

use crate::failure::{Context, Result, bail};
use crate::signature_file::{self, Scheme};

/// The option of every subcommand whose output may replace a file.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Force {
    /// Replace an existing file of another kind, unless it is a key, a CA's certificate or an input
    #[arg(long)]
    force: bool,
}

/// An output that can be made again.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// A signature. A lab key's scheme is given, since it may be one that has no name.
    Signature(Option<Spec>),
    Proof,
    Request,
    /// A certificate that is not a CA's.
    Certificate,
    /// A table or a plot of the lab.
    Report,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Signature(None) => "a signature of a standard set",
            Self::Signature(Some(_)) => "a signature of a known scheme",
            Self::Proof => "a proof",
            Self::Request => "just one certificate request",
            Self::Certificate => "just one certificate",
            Self::Report => "a table or plot of the lab",
        }
    }

    /// No file of this kind is longer, except a proof, which is known by its start.
    fn max_len(self) -> usize {
        match self {
            Self::Signature(Some(spec)) => spec.max_signature_len().max(keyfile::MAX_LEN),
            _ => keyfile::MAX_LEN,
        }
    }

    /// Whether the regular file at `path` is empty or of this kind.
    pub(crate) fn is_in(self, path: &Path) -> Result<bool> {
        let start = read_start(path, self.max_len() + 1)?;
        Ok(start.is_empty() || self.matches(&start))
    }

    /// Whether a file that starts with `start` is of this kind, and holds nothing else.
    fn matches(self, start: &[u8]) -> bool {
        match self {
            Self::Proof => picnic_circuits::Header::of(start).is_some(),
            _ if start.len() > self.max_len() => false,
            // Some lab schemes' form is only a length, which a file worth keeping can have too.
            Self::Signature(None) => {
                signature_file::schemes(start).any(|it| matches!(it, Scheme::Standard(_)))
            }
            Self::Signature(Some(own)) => {
                own.check_signature_encoding(start).is_ok()
                    || signature_file::schemes(start).next().is_some()
            }
            Self::Request => matches!(Document::parse(start),
                Ok(Document::Request(it)) if is_only(start, &it.to_pem(), &it.to_der())),
            Self::Certificate => matches!(Document::parse(start),
                Ok(Document::Certificate(it))
                    if !is_authority(&it) && is_only(start, &it.to_pem(), &it.to_der())),
            Self::Report => str::from_utf8(start).is_ok_and(picnic_explorer::is_report),
        }
    }
}

/// What an output may replace.
#[derive(Clone, Copy)]
pub(super) enum Guard {
    Nothing,
    Older(Kind, Force),
}

impl Guard {
    /// Fails if the regular file at `path` has to stay.
    pub(super) fn check(self, path: &Path) -> Result {
        if let Self::Older(kind, _) = self
            && kind.is_in(path)?
        {
            return Ok(());
        }
        let start = read_start(path, keyfile::MAX_LEN)?;
        match self {
            _ if holds_key(&start) => bail!("holds a key, and will not be overwritten"),
            Self::Nothing => bail!("already exists, and will not be overwritten"),
            _ if holds_authority(&start) => {
                bail!("holds a CA's certificate, and will not be overwritten")
            }
            Self::Older(_, Force { force: true }) => Ok(()),
            Self::Older(kind, _) => bail!(
                "already exists and is not {}; give --force to replace it",
                kind.name()
            ),
        }
    }
}

fn read_start(path: &Path, len: usize) -> Result<Zeroizing<Vec<u8>>> {
    let start = File::open(path).and_then(|file| keyfile::read_secret(file, len));
    start.context("cannot check what it holds")
}

/// Whether `file` is one document in either form, with nothing beside it but white space.
fn is_only(file: &[u8], pem: &str, der: &[u8]) -> bool {
    let is_ink = |byte: &&u8| !byte.is_ascii_whitespace();
    file == der || (file.iter().filter(is_ink)).eq(pem.as_bytes().iter().filter(is_ink))
}

/// An old root has no extension to say that it is a CA, and is known by having issued itself.
fn is_authority(certificate: &Certificate) -> bool {
    certificate.is_ca() || certificate.issuer() == certificate.subject()
}

fn holds_authority(start: &[u8]) -> bool {
    let documents = Document::parse_all(start).unwrap_or_default();
    (documents.iter()).any(|it| matches!(it, Document::Certificate(it) if is_authority(it)))
}

fn holds_key(start: &[u8]) -> bool {
    picnic_pkcs11_client::is_store(start)
        || picnic_lab::holds_key(start)
        || keyfile::holds_key(start)
}

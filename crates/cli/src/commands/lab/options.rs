//! How `keygen`, `sign` and `verify` choose a scheme.

use std::ffi::OsString;
use std::path::Path;

use picnic_lab::{Error, Scheme, Spec};
use picnic_signatures::Error::ContextRefused;

use crate::failure::{Context, Failure, Result};
use crate::input;

/// Consent to a weak scheme. Verifying needs it too, since a key chooses its own scheme.
#[derive(clap::Args)]
pub(super) struct Weakness {
    /// Accept a scheme whose soundness or key is under 128 bits
    #[arg(long)]
    allow_weak: bool,
}

impl Weakness {
    pub(super) fn scheme(&self, spec: Spec) -> Result<Scheme> {
        if self.allow_weak {
            return Ok(Scheme::allowing_weak(spec));
        }
        Scheme::new(spec).map_err(|error| Failure::new(format!("{error}; --allow-weak accepts it")))
    }
}

/// The options that signing and verifying share.
#[derive(clap::Args)]
pub(super) struct SchemeArgs {
    /// The scheme that the key must have; Picnic2's keys do not say, so they need this
    #[arg(long, value_name = "NAME")]
    scheme: Option<Spec>,

    #[command(flatten)]
    pub(super) weakness: Weakness,

    /// Spread each signature over all cores (ZKB++ uses one in any case)
    #[arg(long)]
    pub(super) threads: bool,

    /// No lab scheme has a place for it. It is parsed only so that the refusal can say why.
    #[arg(long, hide = true)]
    context: Option<OsString>,
}

impl SchemeArgs {
    pub(super) fn read_key<K>(
        &self,
        path: &Path,
        parse: fn(&[u8], Option<Spec>) -> std::result::Result<K, Error>,
    ) -> Result<K> {
        if self.context.as_ref().is_some_and(|text| !text.is_empty()) {
            return Err(ContextRefused).context("--context with a lab key");
        }
        // More than any lab key, so that a PEM file is recognized as one.
        let bytes = input::read(path, "a lab key", 128 * picnic_lab::MAX_KEY_LEN)?;
        parse(&bytes, self.scheme).map_err(|error| match error {
            Error::NotALabKey if self.scheme.is_none() => {
                Failure::new(format!("{error} with --scheme")).about(path)
            }
            _ => Failure::new(error).about(path),
        })
    }
}

/// A scheme, for a line of output.
pub(super) fn describe(spec: Spec) -> String {
    format!("{spec}, {} bits of soundness", spec.soundness())
}

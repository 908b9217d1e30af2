//! `--context`, which binds a signature to a purpose.

use std::ffi::OsString;

use picnic_signatures::{Options, ParameterSet};

use crate::failure::{Context, Result};

/// The option of `sign` and `verify`. They take it with `#[command(flatten)]`.
#[derive(clap::Args)]
pub(crate) struct ContextArgs {
    /// The signature's purpose, in up to 255 bytes, which signer and verifier must both give; only the KKW sets take one
    #[arg(long, value_name = "TEXT")]
    context: Option<OsString>,
}

impl ContextArgs {
    /// `options` with the argument's bytes as their context.
    pub(crate) fn apply(&self, options: Options) -> Result<Options> {
        let text = self.context.as_deref().unwrap_or_default();
        options
            .context(text.as_encoded_bytes())
            .context("--context")
    }
}

/// Refuses the context of `options`, if they have one and a key of `set` takes none.
pub(crate) fn check(set: ParameterSet, options: &Options) -> Result {
    (set.check_context(options)).context(format_args!("--context with a {set} key"))
}

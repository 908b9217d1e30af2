//! What `CKM_PICNIC` is used for, and its parameter.

use cryptoki_sys::*;
use picnic_signatures::{Options, ParameterSet};

use crate::{Result, report};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Sign,
    Verify,
}

/// A `CK_SIGN_ADDITIONAL_CONTEXT`, as PKCS #11 3.2 defines it for ML-DSA.
#[derive(Clone, Copy)]
pub(crate) struct Parameter<'a> {
    pub(crate) hedge: CK_HEDGE_TYPE,
    pub(crate) context: &'a [u8],
}

impl Parameter<'_> {
    /// What the standard takes a mechanism without a parameter to mean.
    pub(crate) const ABSENT: Self = Self {
        hedge: CKH_HEDGE_PREFERRED,
        context: &[],
    };

    /// The options that do as it asks with a key of `set`. They are on the heap, since the stack
    /// is small.
    pub(crate) fn options(self, set: ParameterSet, purpose: Purpose) -> Result<Box<Options>> {
        // The standard has verification ignore the variant.
        let allows_hedge = matches!(self.hedge, CKH_HEDGE_PREFERRED | CKH_HEDGE_REQUIRED);
        if purpose == Purpose::Sign && !allows_hedge {
            return Err(invalid("the token always hedges, and has no other variant"));
        }
        let options = Options::new().context(self.context).map_err(invalid)?;
        set.check_context(&options).map_err(invalid)?;
        Ok(options.into())
    }
}

fn invalid(cause: impl std::fmt::Display) -> CK_RV {
    report(cause);
    CKR_MECHANISM_PARAM_INVALID
}

//! The engines under the signatures, for building other protocols and for research.
//!
//! **Nothing here is safe by default.** Parameters are not checked for soundness, sizes that do not
//! fit panic, and coins that meet two challenges reveal the secret. This module may change in any
//! release.
//!
//! From the bottom up: a circuit, such as [`lowmc`], is proved by the three moves of [`zkbpp`] or
//! [`kkw`]; an [`Engine`] makes either non-interactive; and a [`Scheme`] makes that a signature.

pub use picnic_kernels as kernels;

pub use crate::broken::{allow_key_disclosure, check_key_disclosure};
pub use crate::circuit::{Shape, Witness};
pub use crate::coins::CoinSource;
pub use crate::hash::{Hash, MAX_DIGEST_LEN, SALT_LEN, Salt};
pub use crate::proof::{Binding, Engine};
pub use crate::scheme::{Scheme, System, checked_witness};
pub use crate::workspace::Plan;

use crate::{Error, Hedge, ParameterSet, SigningKey};

/// ZKB++: three parties evaluate the circuit on shares of the input, and two of them are opened.
pub mod zkbpp {
    pub use crate::zkbpp::*;
}

/// KKW: many parties evaluate the circuit on masked values, and all but one of them are opened.
pub mod kkw {
    pub use crate::kkw::*;
}

/// The LowMC block cipher as a circuit for both.
pub mod lowmc {
    pub use crate::lowmc::*;
}

/// The cipher and proof system of a standard set.
pub const fn scheme(set: ParameterSet) -> &'static Scheme<'static> {
    set.scheme()
}

/// The random bytes of a hedge, unless it is deterministic.
pub fn hedge_bytes(hedge: &Hedge) -> Option<&[u8; 64]> {
    hedge.bytes()
}

/// Completes a key from `k` and `p`, whose padding is cleared. **Two plaintexts under one secret
/// weaken it**, and can break it outright.
///
/// # Panics
/// If either is not one block long.
pub fn key_from_parts(set: ParameterSet, k: &[u8], p: &[u8]) -> Result<SigningKey, Error> {
    let mut parts = [k, p].into_iter();
    SigningKey::draw(set, &mut |field| {
        field.copy_from_slice(parts.next().unwrap_or_default());
        Ok(())
    })
}

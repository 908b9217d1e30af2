//! Parameter sets as the official library numbers, names and sizes them, and ours beside them.

use std::ffi::{CStr, c_uint};

use picnic_signatures::ParameterSet;

/// `picnic_params_t`. C lets an enum hold any integer, so this cannot be a Rust enum.
pub(crate) type Params = c_uint;

pub(crate) const INVALID: Params = 0;

pub(crate) fn lookup(params: Params) -> Option<ParameterSet> {
    ParameterSet::from_id(params.try_into().ok()?)
}

pub(crate) fn name(params: Params) -> &'static CStr {
    match params {
        1 => c"Picnic_L1_FS",
        2 => c"Picnic_L1_UR",
        3 => c"Picnic_L3_FS",
        4 => c"Picnic_L3_UR",
        5 => c"Picnic_L5_FS",
        6 => c"Picnic_L5_UR",
        7 => c"Picnic3_L1",
        8 => c"Picnic3_L3",
        9 => c"Picnic3_L5",
        10 => c"Picnic_L1_full",
        11 => c"Picnic_L3_full",
        12 => c"Picnic_L5_full",
        129 => c"Picnic_L1_KKW",
        131 => c"Picnic_L3_KKW",
        133 => c"Picnic_L5_KKW",
        _ => c"Unknown parameter set",
    }
}

/// Bytes in each of `k`, `C` and `p`.
pub(crate) fn block_size(set: ParameterSet) -> usize {
    set.private_key_len() - set.public_key_len()
}

/// For Picnic3 the official sizes exceed the exact maxima, and callers have them compiled in.
pub(crate) fn signature_size(set: ParameterSet) -> usize {
    match set.id() {
        7 => 14608,
        8 => 35024,
        9 => 61024,
        _ => set.max_signature_len(),
    }
}

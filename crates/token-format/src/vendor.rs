//! The token's vendor-defined numbers and its limits.
//!
//! As with ML-DSA in PKCS #11 3.2, `CKA_PARAMETER_SET` names a key's set, here by its id, and
//! `CKA_VALUE` holds the raw key.

use std::ops::RangeInclusive;

use cryptoki_sys::{CK_KEY_TYPE, CK_MECHANISM_TYPE, CKK_VENDOR_DEFINED, CKM_VENDOR_DEFINED};

/// The key type of all parameter sets. The middle bytes spell "PI".
pub const CKK_PICNIC: CK_KEY_TYPE = CKK_VENDOR_DEFINED | 0x0050_4901;

/// Generates a key pair. It takes no parameter.
pub const CKM_PICNIC_KEY_PAIR_GEN: CK_MECHANISM_TYPE = CKM_VENDOR_DEFINED | 0x0050_4901;

/// Signs, hedged, and verifies the message itself rather than a digest.
///
/// Its optional parameter is the `CK_SIGN_ADDITIONAL_CONTEXT` of PKCS #11 3.2. Only a key of a KKW
/// set takes a context that is not empty.
pub const CKM_PICNIC: CK_MECHANISM_TYPE = CKM_VENDOR_DEFINED | 0x0050_4902;

/// The most bytes that a multi-part operation accepts with a key of a standard set.
///
/// The parts are kept in memory: signing reads the message twice, and verification cannot start
/// before it has the signature, which comes last. The KKW sets hash each part, and have no limit.
pub const MAX_MULTI_PART_LEN: usize = 256 << 20;

/// The lengths of PIN, in bytes, that can be set.
pub const PIN_LEN: RangeInclusive<usize> = 4..=1024;

/// The most bytes in a key's label, id or subject.
pub const MAX_ATTRIBUTE_LEN: usize = 4096;

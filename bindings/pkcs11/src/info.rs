//! What the library, its one slot, the token and the mechanisms say about themselves.

use cryptoki_sys::*;
use picnic_token_format::contents::Contents;

use crate::vendor::{CKM_PICNIC, CKM_PICNIC_KEY_PAIR_GEN, PIN_LEN};
use crate::{Result, require};

pub(crate) const CRYPTOKI_VERSION: CK_VERSION = CK_VERSION {
    major: 2,
    minor: 40,
};
pub(crate) const SLOT: CK_SLOT_ID = 0;
pub(crate) const MECHANISMS: [CK_MECHANISM_TYPE; 2] = [CKM_PICNIC_KEY_PAIR_GEN, CKM_PICNIC];

const MANUFACTURER: &str = "Picnic";
const DESCRIPTION: &str = "Picnic software token";
const VERSION: CK_VERSION = CK_VERSION {
    major: decimal(env!("CARGO_PKG_VERSION_MAJOR")),
    minor: decimal(env!("CARGO_PKG_VERSION_MINOR")),
};

const fn decimal(digits: &str) -> u8 {
    match u8::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => panic!("each part of a CK_VERSION is one byte"),
    }
}

/// Text fields are padded with blanks and have no terminator.
pub(crate) fn padded<const N: usize>(text: &str) -> [u8; N] {
    let mut field = [b' '; N];
    field[..text.len()].copy_from_slice(text.as_bytes());
    field
}

pub(crate) fn check_slot(slot: CK_SLOT_ID) -> Result<()> {
    require(slot == SLOT, CKR_SLOT_ID_INVALID)
}

pub(crate) fn library() -> CK_INFO {
    CK_INFO {
        cryptokiVersion: CRYPTOKI_VERSION,
        manufacturerID: padded(MANUFACTURER),
        flags: 0,
        libraryDescription: padded(DESCRIPTION),
        libraryVersion: VERSION,
    }
}

pub(crate) fn slot() -> CK_SLOT_INFO {
    CK_SLOT_INFO {
        slotDescription: padded(DESCRIPTION),
        manufacturerID: padded(MANUFACTURER),
        flags: CKF_TOKEN_PRESENT,
        hardwareVersion: VERSION,
        firmwareVersion: VERSION,
    }
}

pub(crate) fn token(contents: Option<&Contents>, sessions: usize, writing: usize) -> CK_TOKEN_INFO {
    let mut info = CK_TOKEN_INFO {
        label: padded(""),
        manufacturerID: padded(MANUFACTURER),
        model: padded("software"),
        serialNumber: padded(""),
        flags: CKF_RNG | CKF_LOGIN_REQUIRED,
        ulMaxSessionCount: CK_EFFECTIVELY_INFINITE,
        ulSessionCount: sessions as CK_ULONG,
        ulMaxRwSessionCount: CK_EFFECTIVELY_INFINITE,
        ulRwSessionCount: writing as CK_ULONG,
        ulMaxPinLen: *PIN_LEN.end() as CK_ULONG,
        ulMinPinLen: *PIN_LEN.start() as CK_ULONG,
        ulTotalPublicMemory: CK_UNAVAILABLE_INFORMATION,
        ulFreePublicMemory: CK_UNAVAILABLE_INFORMATION,
        ulTotalPrivateMemory: CK_UNAVAILABLE_INFORMATION,
        ulFreePrivateMemory: CK_UNAVAILABLE_INFORMATION,
        hardwareVersion: VERSION,
        firmwareVersion: VERSION,
        utcTime: padded(""),
    };
    if let Some(contents) = contents {
        info.label = contents.label;
        info.serialNumber = padded(&format!("{:016x}", u64::from_be_bytes(contents.serial)));
        info.flags |= CKF_TOKEN_INITIALIZED;
        if contents.user.is_some() {
            info.flags |= CKF_USER_PIN_INITIALIZED;
        }
    }
    info
}

/// Key sizes are those of the LowMC key, in bits.
pub(crate) fn mechanism(kind: CK_MECHANISM_TYPE) -> Result<CK_MECHANISM_INFO> {
    let flags = match kind {
        CKM_PICNIC_KEY_PAIR_GEN => CKF_GENERATE_KEY_PAIR,
        CKM_PICNIC => CKF_SIGN | CKF_VERIFY,
        _ => return Err(CKR_MECHANISM_INVALID),
    };
    Ok(CK_MECHANISM_INFO {
        ulMinKeySize: 128,
        ulMaxKeySize: 256,
        flags,
    })
}

pub(crate) fn check_generator(given: &CK_MECHANISM) -> Result<()> {
    let is_ours = given.mechanism == CKM_PICNIC_KEY_PAIR_GEN;
    require(is_ours, CKR_MECHANISM_INVALID)?;
    require(given.ulParameterLen == 0, CKR_MECHANISM_PARAM_INVALID)
}

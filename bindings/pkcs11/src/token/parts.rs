//! A message that arrives in parts.

use cryptoki_sys::*;
use picnic_signatures::{MessageDigest, MessageHasher, Options, ParameterSet};

use crate::vendor::MAX_MULTI_PART_LEN;
use crate::{Result, failed, require};

/// What has to be kept of the parts so far.
pub(super) enum Parts {
    /// All of them, for a standard set.
    Kept(Vec<u8>),
    /// The state of their hash, for a set that signs a digest.
    Hashed(Box<MessageHasher>),
}

/// A whole message.
pub(super) enum Message<'a> {
    /// The application's buffer, from a one-part call.
    Lent(&'a [u8]),
    Kept(Vec<u8>),
    Digest(Box<MessageDigest>),
}

impl Parts {
    pub(super) fn new(set: ParameterSet, options: &Options) -> Result<Self> {
        Ok(match set.signs_digest() {
            true => Self::Hashed(MessageHasher::new(set, options).map_err(failed)?.into()),
            false => Self::Kept(Vec::new()),
        })
    }

    pub(super) fn append(&mut self, part: &[u8]) -> Result<()> {
        match self {
            Self::Hashed(hasher) => hasher.update(part),
            Self::Kept(parts) => {
                let fits = part.len() <= MAX_MULTI_PART_LEN - parts.len();
                require(fits, CKR_DATA_LEN_RANGE)?;
                // The room doubles, and stops at the limit, which is a power of two.
                let room = (parts.len() + part.len()).next_power_of_two();
                let reserved = parts.try_reserve_exact(room - parts.len());
                reserved.map_err(|_| CKR_HOST_MEMORY)?;
                parts.extend_from_slice(part);
            }
        }
        Ok(())
    }

    /// This is out of line, so that the hash's sponges have left the stack when the proof begins.
    #[inline(never)]
    pub(super) fn finish(self) -> Message<'static> {
        match self {
            Self::Kept(parts) => Message::Kept(parts),
            Self::Hashed(hasher) => Message::Digest(hasher.finish().into()),
        }
    }
}

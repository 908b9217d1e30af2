//! `picnic_stream_t`: a message that arrives in pieces.
//!
//! The safety contract of every function here is the crate's.

use std::ffi::c_int;

use picnic_signatures::{MessageDigest, MessageHasher, Options, ParameterSet};

use crate::boundary::{Failure, Result, input};

/// The hash of a message so far, or nothing once a piece was lost. A caller who missed that failure
/// would otherwise sign a message with a gap.
pub(crate) struct Stream(Option<MessageHasher>);

impl Stream {
    /// An empty message, if `set` signs a digest.
    pub(crate) fn new(set: ParameterSet) -> Option<Box<Self>> {
        let hasher = MessageHasher::new(set, &Options::new()).ok()?;
        Some(Box::new(Self(Some(hasher))))
    }
}

pub(crate) unsafe fn update(stream: *mut Stream, data: *const u8, len: usize) -> Result<c_int> {
    // SAFETY: `stream` is null or a live stream, which no other call is using.
    let Stream(slot) = unsafe { stream.as_mut() }.ok_or(Failure)?;
    let mut hasher = slot.take().ok_or(Failure)?;
    // SAFETY: `data` is null or has `len` bytes.
    hasher.update(unsafe { input(data, len) }?);
    *slot = Some(hasher);
    Ok(0)
}

/// The digest of the message so far. It is out of line, so that the copy of the hasher has left the
/// stack when the proof begins.
#[inline(never)]
pub(crate) unsafe fn digest(stream: *const Stream) -> Result<MessageDigest> {
    // SAFETY: `stream` is null or a live stream, which no other call is changing.
    let Stream(hasher) = unsafe { stream.as_ref() }.ok_or(Failure)?;
    Ok(hasher.clone().ok_or(Failure)?.finish())
}

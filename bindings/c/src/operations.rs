//! Each function of the interface, written once for both layouts of key struct.
//!
//! The safety contract of every function here is the crate's.

use std::ffi::c_int;
use std::io::Cursor;
use std::mem::MaybeUninit;
use std::slice;

use picnic_signatures::{
    Error, Hedge, Options, ParameterSet, Reader, Signature, SigningKey, VerifyingKey, hazmat,
};
use zeroize::Zeroize;

use crate::boundary::{Failure, Result, explain, input, output, require};
use crate::keys::{Key, Layout};
use crate::sets::{self, Params};
use crate::stream::{self, Stream};

/// The longest message that is copied in order to be signed.
const COPY_LIMIT: usize = 16 << 20;

/// A message as C gives it. It stays a pointer until it is read, because an output may overlap it.
#[derive(Clone, Copy)]
pub(crate) enum Message {
    Whole(*const u8, usize),
    Streamed(*const Stream),
}

/// The options with the `len` bytes at `context`. It is out of line, so that its copies of them have
/// left the stack when the proof begins.
#[inline(never)]
pub(crate) unsafe fn with_context(context: *const u8, len: usize) -> Result<Options> {
    // SAFETY: `context` is null or has `len` bytes, which are copied.
    Ok(Options::new().context(unsafe { input(context, len) }?)?)
}

pub(crate) unsafe fn keygen(
    layout: Layout,
    set: ParameterSet,
    pk: *mut u8,
    sk: *mut u8,
) -> Result<c_int> {
    require(!pk.is_null() && !sk.is_null())?;
    let key = SigningKey::generate(set)?;
    // SAFETY: `pk` is a public key struct and `sk` a private one.
    unsafe {
        layout.store(&key.verifying_key(), pk)?;
        layout.store(&key, sk)?;
    }
    Ok(0)
}

/// The official function computes `C` and ignores the stored one, which is how its callers derive
/// a key from a seed. Here that needs a `C` of zeros. Any other wrong `C` means a damaged key, and
/// publishing a second plaintext and ciphertext under its `k` would weaken it.
pub(crate) unsafe fn sk_to_pk(layout: Layout, sk: *const u8, pk: *mut u8) -> Result<c_int> {
    // SAFETY: `sk` is null or a private key struct.
    let mut bytes = unsafe { layout.bytes::<SigningKey>(sk) }?;
    let set = ParameterSet::from_id(bytes[0]).ok_or(Failure)?;
    let block = sets::block_size(set);
    let (k, public) = bytes[1..].split_at_mut(block);
    let (c, p) = public.split_at_mut(block);
    if c.iter().all(|&byte| byte == 0) {
        let key = hazmat::key_from_parts(set, k, p)?;
        c.copy_from_slice(&key.verifying_key().as_bytes()[1..][..block]);
    }
    let key = SigningKey::from_bytes(&bytes)?.verifying_key();
    // SAFETY: `pk` is null or a public key struct.
    unsafe { layout.store(&key, pk) }?;
    Ok(0)
}

pub(crate) unsafe fn validate_keypair(
    layout: Layout,
    sk: *const u8,
    pk: *const u8,
) -> Result<c_int> {
    // SAFETY: each is null or a key struct of its kind.
    let (sk, pk): (SigningKey, VerifyingKey) = unsafe { (layout.load(sk)?, layout.load(pk)?) };
    require(sk.verifying_key() == pk)?;
    Ok(0)
}

pub(crate) unsafe fn key_param(key: *const u8) -> Params {
    // SAFETY: `key` is null or a key struct of `picnic.h`.
    unsafe { Layout::Tagged.set(key) }.map_or(sets::INVALID, |set| set.id().into())
}

pub(crate) unsafe fn write_key<K: Key>(
    layout: Layout,
    key: *const u8,
    out: *mut u8,
    room: usize,
) -> Result<c_int> {
    // SAFETY: `key` is null or a struct for a `K`.
    let key: K = unsafe { layout.load(key) }?;
    // SAFETY: `out` is null or has `room` bytes, and `key` is a copy.
    unsafe { output(key.serialized(), out, room) }?;
    key.serialized().len().try_into().or(Err(Failure))
}

/// As in the official library, bytes after the key are ignored: callers pass whole buffers.
pub(crate) unsafe fn read_key<K: Key>(
    layout: Layout,
    key: *mut u8,
    data: *const u8,
    len: usize,
) -> Result<c_int> {
    require(len > 0 && isize::try_from(len).is_ok())?;
    // SAFETY: `data` is null or has a first byte, which for a serialized key is the id.
    let set = unsafe { Layout::Tagged.set(data) }?;
    require(len >= K::serialized_len(set))?;
    // SAFETY: `data` has at least this many bytes.
    let parsed = K::parse(unsafe { input(data, K::serialized_len(set)) }?)?;
    // SAFETY: `key` is null or a struct for a `K`.
    unsafe { layout.store(&parsed, key) }?;
    Ok(0)
}

pub(crate) unsafe fn clear_private_key(layout: Layout, sk: *mut u8) {
    if !sk.is_null() {
        // SAFETY: `sk` is a private key struct, and nothing else is borrowed from the caller.
        unsafe { slice::from_raw_parts_mut(sk.cast::<MaybeUninit<u8>>(), layout.private_size()) }
            .zeroize();
    }
}

pub(crate) unsafe fn sign(
    layout: Layout,
    hedge: &Hedge,
    options: &Options,
    sk: *const u8,
    message: Message,
    out: *mut u8,
    out_len: *mut usize,
) -> Result<c_int> {
    require(!out.is_null() && !out_len.is_null())?;
    // SAFETY: `sk` is null or a private key struct.
    let key: SigningKey = unsafe { layout.load(sk) }?;
    let signed = match message {
        // SAFETY: `data` is null or has `len` bytes.
        Message::Whole(data, len) => {
            sign_foreign(&key, unsafe { input(data, len) }?, hedge, options)
        }
        Message::Streamed(stream) => {
            // SAFETY: `stream` is null or a stream.
            let digest = unsafe { stream::digest(stream) }?;
            key.sign_with(&digest, hedge, options)
        }
    };
    let signature = signed.map_err(|error| explain(error, &key.verifying_key()))?;
    // SAFETY: `out_len` is a `size_t` that gives the room at `out`. The message, which `out` may
    // overlap, is no longer in use.
    unsafe {
        output(signature.as_bytes(), out, out_len.read_unaligned())?;
        out_len.write_unaligned(signature.as_bytes().len());
    }
    Ok(0)
}

/// A standard set reads the message twice, and can disclose the key if the two reads differ. The
/// header forbids changing it, but a caller who maps a file cannot stop another process from writing
/// it. So sign a copy or, where that would take much memory, a reader, whose two passes are compared.
fn sign_foreign(
    key: &SigningKey,
    message: &[u8],
    hedge: &Hedge,
    options: &Options,
) -> std::result::Result<Signature, Error> {
    if key.set().signs_digest() {
        key.sign_with(message, hedge, options)
    } else if message.len() <= COPY_LIMIT {
        // The compiler takes the original for constant, and might otherwise read that instead.
        let copy = std::hint::black_box(message.to_vec());
        key.sign_with(copy.as_slice(), hedge, options)
    } else {
        key.sign_with(Reader::new(Cursor::new(message)), hedge, options)
    }
}

pub(crate) unsafe fn verify(
    layout: Layout,
    options: &Options,
    pk: *const u8,
    message: Message,
    signature: *const u8,
    signature_len: usize,
) -> Result<c_int> {
    // SAFETY: `pk` is null or a public key struct.
    let key: VerifyingKey = unsafe { layout.load(pk) }?;
    // SAFETY: `signature` is null or has `signature_len` bytes.
    let signature = unsafe { input(signature, signature_len) }?;
    let verified = match message {
        // SAFETY: `data` is null or has `len` bytes.
        Message::Whole(data, len) => {
            key.verify_with(unsafe { input(data, len) }?, signature, options)
        }
        Message::Streamed(stream) => {
            // SAFETY: `stream` is null or a stream.
            let digest = unsafe { stream::digest(stream) }?;
            key.verify_with(&digest, signature, options)
        }
    };
    verified.map(|()| 0).map_err(|error| explain(error, &key))
}

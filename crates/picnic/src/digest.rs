//! The digest of a message, which is all that the KKW sets need of it (§13.2).

use core::fmt;

use picnic_kernels::KangarooTwelve;

use crate::error::Error;
use crate::kkw_sets;
use crate::message::Message;
use crate::options::Options;
use crate::params::ParameterSet;

/// `KT(M)`: the KangarooTwelve digest of a message, with an empty customization string.
///
/// The sets that [sign a digest](ParameterSet::signs_digest) take a `&MessageDigest` wherever they
/// take a message, and the signature is the same. It has 32 bytes of KT128 at level 1, and 64 bytes
/// of KT256 at levels 3 and 5. It depends on no key and no context.
///
/// ```
/// use picnic_signatures::{Hedge, MessageHasher, Options, ParameterSet, SigningKey};
///
/// let (set, options) = (ParameterSet::PICNIC_L1_KKW, Options::new().context(b"release")?);
/// let mut hasher = MessageHasher::new(set, &options)?;
/// hasher.update(b"a message, ");
/// hasher.update(b"piece by piece");
///
/// let key = SigningKey::generate(set)?;
/// let signature = key.sign_with(&hasher.finish(), &Hedge::system()?, &options)?;
/// key.verifying_key().verify_with(b"a message, piece by piece", &signature, &options)?;
/// # Ok::<(), picnic_signatures::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MessageDigest {
    bytes: [u8; 64],
    len: usize,
}

impl MessageDigest {
    /// Reads a message once, and hashes it for `set`.
    pub fn of(
        set: ParameterSet,
        mut message: impl Message,
        options: &Options,
    ) -> Result<Self, Error> {
        Self::read(set, &mut message, options)
    }

    /// A digest that was computed elsewhere. **Whoever computed it chose what is signed.**
    pub fn from_bytes(set: ParameterSet, bytes: &[u8]) -> Result<Self, Error> {
        let mut digest = Self::blank(set.check_digest_len(bytes.len())?);
        digest.bytes[..bytes.len()].copy_from_slice(bytes);
        Ok(digest)
    }

    /// The 32 or 64 bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// [`of`](Self::of), compiled once for all forms of message.
    pub(crate) fn read(
        set: ParameterSet,
        message: &mut dyn Message,
        options: &Options,
    ) -> Result<Self, Error> {
        if let Some(digest) = message.digest() {
            return set.check_digest_len(digest.len).map(|_| *digest);
        }
        let mut hasher = MessageHasher::new(set, options)?;
        message.read(&mut |bytes| hasher.tree.absorb(bytes))?;
        Ok(hasher.finish())
    }

    fn blank(len: usize) -> Self {
        let bytes = [0; 64];
        Self { bytes, len }
    }
}

impl fmt::Debug for MessageDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("MessageDigest(")?;
        (self.as_bytes().iter()).try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_str(")")
    }
}

/// Computes a [`MessageDigest`] from pieces of any size.
///
/// With `alloc`, it gathers up to 64 KiB on the heap, so that short pieces fill the SIMD lanes too.
#[derive(Clone)]
pub struct MessageHasher {
    tree: KangarooTwelve,
    len: usize,
    /// Less than a stride of input, which `tree` has not had yet.
    #[cfg(feature = "alloc")]
    pending: alloc::vec::Vec<u8>,
}

impl MessageHasher {
    /// A hasher for `set`, which must [sign a digest](ParameterSet::signs_digest). Of the options,
    /// only the backend matters.
    pub fn new(set: ParameterSet, options: &Options) -> Result<Self, Error> {
        let len = set.message_digest_len().ok_or(Error::DigestRefused)?;
        let xof = *kkw_sets::hash(set.parts().0);
        Ok(Self {
            tree: KangarooTwelve::new(options.resolve_backend()?, xof),
            len,
            #[cfg(feature = "alloc")]
            pending: alloc::vec::Vec::new(),
        })
    }

    /// Appends to the message.
    #[cfg(feature = "alloc")]
    pub fn update(&mut self, mut bytes: &[u8]) {
        const STRIDE: usize = KangarooTwelve::STRIDE;
        if !self.pending.is_empty() {
            let (front, rest) = bytes.split_at(bytes.len().min(STRIDE - self.pending.len()));
            self.pending.extend_from_slice(front);
            if self.pending.len() == STRIDE {
                self.tree.absorb(&self.pending);
                self.pending.clear();
            }
            bytes = rest;
        }
        let (strides, rest) = bytes.as_chunks::<STRIDE>();
        self.tree.absorb(strides.as_flattened());
        self.pending.extend_from_slice(rest);
    }

    /// Appends to the message.
    #[cfg(not(feature = "alloc"))]
    pub fn update(&mut self, bytes: &[u8]) {
        self.tree.absorb(bytes);
    }

    /// The digest of the message.
    pub fn finish(self) -> MessageDigest {
        #[cfg_attr(not(feature = "alloc"), allow(unused_mut))]
        let (mut tree, mut digest) = (self.tree, MessageDigest::blank(self.len));
        #[cfg(feature = "alloc")]
        tree.absorb(&self.pending);
        tree.finish().squeeze(&mut digest.bytes[..self.len]);
        digest
    }
}

impl fmt::Debug for MessageHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MessageHasher").finish_non_exhaustive()
    }
}

#[cfg(feature = "std")]
impl std::io::Write for MessageHasher {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl ParameterSet {
    /// The bytes in a [`MessageDigest`] for this set, if it [signs one](Self::signs_digest).
    pub const fn message_digest_len(self) -> Option<usize> {
        match self.signs_digest() {
            true => Some(self.parts().0.choose([32, 64, 64])),
            false => None,
        }
    }

    /// Returns `len` if that is the length of this set's digests.
    pub(crate) fn check_digest_len(self, len: usize) -> Result<usize, Error> {
        match self.message_digest_len() {
            None => Err(Error::DigestRefused),
            Some(expected) if expected == len => Ok(len),
            Some(expected) => Err(Error::DigestLength {
                expected,
                actual: len,
            }),
        }
    }
}

//! The bytes of a store.
//!
//! | bytes | content |
//! |---|---|
//! | 12 | `picnic-token` |
//! | 1 | the format's version, 1 or 2 |
//! | 32 | SHA-256 of the body |
//! | the rest | the body: [`Contents`] in the postcard 1 wire format |
//!
//! The digest tells damage from a wrong PIN; against deliberate edits there are only the seals on
//! the private keys.
//!
//! The two versions have the same layout, and a store has version 2 just while it holds a key of a
//! KKW set. A module that does not know those sets then asks for a later one, where it would
//! otherwise call a sound store damaged.

use std::io;

use sha2::{Digest, Sha256};

use crate::contents::Contents;

const MAGIC: &[u8; 12] = b"picnic-token";
const VERSIONS: [u8; 2] = [1, 2];
const DIGEST_LEN: usize = 32;

/// The bytes before the body.
pub const HEADER_LEN: usize = MAGIC.len() + 1 + DIGEST_LEN;

/// The longest store that is read or written.
pub const MAX_LEN: usize = 16 << 20;

/// Why a store cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading the file failed.
    #[error("cannot read the store: {0}")]
    Read(io::Error),
    /// Replacing the file failed.
    #[error("cannot write the store: {0}")]
    Write(io::Error),
    /// The file does not start as a store does.
    #[error("this is not a token store")]
    NotAStore,
    /// The store has this version of the format, which is not known here.
    #[error("the store has format {0}, which needs a later module")]
    Version(u8),
    /// The file is longer than a store can be.
    #[error("the store is damaged: it is longer than {} MiB", MAX_LEN >> 20)]
    TooLong,
    /// The checksum does not match.
    #[error("the store is damaged: its checksum does not match")]
    Damaged,
    /// The checksum matches, but the contents are not those of a store.
    #[error("the store is damaged: its contents are malformed")]
    Malformed,
    /// The change would make the store too long.
    #[error("the store has reached its limit of {} MiB", MAX_LEN >> 20)]
    Full,
}

impl Contents {
    /// The bytes of a store with these contents.
    pub fn encode(&self) -> Result<Vec<u8>, Error> {
        let body = postcard::to_allocvec(self).map_err(|_| Error::Malformed)?;
        match HEADER_LEN + body.len() <= MAX_LEN {
            true => Ok(with_header(self.version(), &body)),
            false => Err(Error::Full),
        }
    }

    /// Reads a whole store.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(Error::NotAStore)?;
        let (&version, rest) = rest.split_first().ok_or(Error::Damaged)?;
        if !VERSIONS.contains(&version) {
            return Err(Error::Version(version));
        }
        if bytes.len() > MAX_LEN {
            return Err(Error::TooLong);
        }
        let (digest, body) = rest.split_at_checked(DIGEST_LEN).ok_or(Error::Damaged)?;
        if Sha256::digest(body)[..] != *digest {
            return Err(Error::Damaged);
        }
        match postcard::take_from_bytes::<Self>(body) {
            Ok((contents, [])) if contents.version() == version => Ok(contents),
            _ => Err(Error::Malformed),
        }
    }

    /// The earliest version that can hold these contents.
    fn version(&self) -> u8 {
        let mut keys = self.objects.values().map(|it| &it.attributes.public_key);
        match keys.all(|key| key.set().is_standard()) {
            true => 1,
            false => 2,
        }
    }
}

/// Whether a file that starts with `bytes` is a token's store, of any version.
pub fn is_store(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// A store with this version and body, whether or not those are well formed.
pub fn with_header(version: u8, body: &[u8]) -> Vec<u8> {
    [&MAGIC[..], &[version], &Sha256::digest(body), body].concat()
}

/// Parses `bytes` as a store and, to get past the digest, as the body of one.
///
/// # Panics
///
/// If something that parses does not survive being written and read again.
pub fn fuzz_store(bytes: &[u8]) {
    let [first, second] = VERSIONS.map(|version| with_header(version, bytes));
    for store in [bytes, &first, &second] {
        if let Ok(contents) = Contents::decode(store) {
            let written = contents.encode().expect("no longer than what was read");
            let again = Contents::decode(&written).and_then(|contents| contents.encode());
            assert_eq!(again.ok(), Some(written));
        }
    }
}

//! What can be told of a signature without its key.
//!
//! A signature has no header. But its length follows from its scheme and its challenge, and many
//! of its bits must be zero, so most files have the form of no scheme's signatures.

use std::fmt;

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};
use picnic_lab::{CATALOGUE, Spec};
use picnic_signatures::ParameterSet;
use picnic_signatures::keyfile::text;
use zeroize::Zeroizing;

/// A scheme that has a name.
#[derive(Clone, Copy)]
pub(crate) enum Scheme {
    Standard(ParameterSet),
    Lab(Spec),
}

impl Scheme {
    /// Whether its signatures give away their key.
    pub(crate) fn is_broken(self) -> bool {
        match self {
            Self::Standard(set) => set.is_broken(),
            Self::Lab(spec) => spec.reveals_key(),
        }
    }

    /// What is known against it.
    pub(crate) fn status(self) -> &'static str {
        match self {
            Self::Standard(set) => set.security_status(),
            Self::Lab(_) if self.is_broken() => ParameterSet::PICNIC3_L1.security_status(),
            Self::Lab(_) => "research, and not for protecting real data",
        }
    }

    fn may_have_made(self, signature: &[u8]) -> bool {
        match self {
            // Picnic3's form is shared by lab schemes that lack its fault, so look for the fault.
            Self::Standard(set) if set.is_broken() => set.signature_discloses_key(signature),
            Self::Standard(set) => set.check_signature_encoding(signature).is_ok(),
            Self::Lab(spec) => spec.check_signature_encoding(signature).is_ok(),
        }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard(set) => set.fmt(f),
            Self::Lab(spec) => spec.fmt(f),
        }
    }
}

/// The schemes that may have made `signature`, the standard sets first.
pub(crate) fn schemes(signature: &[u8]) -> impl Iterator<Item = Scheme> {
    let standard = ParameterSet::ALL.into_iter().map(Scheme::Standard);
    let lab = CATALOGUE.iter().map(|named| Scheme::Lab(named.spec));
    (standard.chain(lab)).filter(|scheme| scheme.may_have_made(signature))
}

/// A way in which people write bytes as text. No signature is accepted in one.
#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    Hexadecimal,
    Base64,
    Base64Url,
}

impl Spelling {
    /// The spelling that all of `file` is in, and the bytes that it spells.
    pub(crate) fn of(file: &[u8]) -> Option<(Self, Zeroizing<Vec<u8>>)> {
        // This stops at the first few bytes of most files. The others are those of a byte-order
        // mark, and the zeros of UTF-16.
        let may_spell = |byte: &u8| {
            byte.is_ascii_alphanumeric() || b"+/-_= \t\r\n\xef\xbb\xbf\xfe\xff\0".contains(byte)
        };
        if !file.iter().all(may_spell) {
            return None;
        }
        let digits = Zeroizing::new(String::from_iter(text::decode(file).split_whitespace()));
        let digits = Some(digits.trim_end_matches('=')).filter(|digits| !digits.is_empty())?;
        // Hexadecimal comes first, since it is also base64.
        let (spelling, bytes) = (hex::decode(digits).map(|bytes| (Self::Hexadecimal, bytes)))
            .or_else(|_| Base64Unpadded::decode_vec(digits).map(|bytes| (Self::Base64, bytes)))
            .or_else(|_| {
                Base64UrlUnpadded::decode_vec(digits).map(|bytes| (Self::Base64Url, bytes))
            })
            .ok()?;
        Some((spelling, bytes.into()))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Hexadecimal => "hexadecimal",
            Self::Base64 => "base64",
            Self::Base64Url => "base64url",
        }
    }

    /// Why `file` is not accepted, if it spells a signature.
    pub(crate) fn complaint(file: &[u8]) -> Option<String> {
        let (spelling, bytes) = Self::of(file)?;
        schemes(&bytes).next()?;
        let command = match spelling {
            Self::Hexadecimal => "xxd -r -p",
            Self::Base64 => "base64 -di",
            Self::Base64Url => "basenc --base64url -di",
        };
        Some(format!(
            "it is {} text, and a signature must be raw bytes; decode it with: {command} FILE",
            spelling.name()
        ))
    }
}

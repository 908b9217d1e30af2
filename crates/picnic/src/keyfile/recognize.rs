//! Telling keys from other files by their outline, without reading the key.

use super::text;
use crate::ParameterSet;
use crate::pkcs8::der::asn1::AnyRef;
use crate::pkcs8::der::{self, Decode, Reader, SliceReader, Tag, Tagged};

/// The three ASN.1 structures that hold keys.
pub(super) enum Structure {
    /// `SEQUENCE { SEQUENCE { OID, .. }, BIT STRING }`
    Public,
    /// `SEQUENCE { INTEGER, .. }`, which is also the outline of PKCS#1, SEC 1 and PKCS#12.
    Private,
    /// `SEQUENCE { SEQUENCE { OID, .. }, OCTET STRING }`
    Encrypted,
}

/// The structure that `der` has the outline of, if any.
pub(super) fn structure(der: &[u8]) -> der::Result<Option<Structure>> {
    let outer = AnyRef::from_der(der)?;
    outer.tag().assert_eq(Tag::Sequence)?;
    let mut fields = SliceReader::new(outer.value())?;
    let first: AnyRef<'_> = fields.decode()?;
    let second: AnyRef<'_> = fields.decode()?;
    Ok(match (first.tag(), second.tag()) {
        (Tag::Integer, _) => Some(Structure::Private),
        (Tag::Sequence, Tag::BitString) => Some(Structure::Public),
        (Tag::Sequence, Tag::OctetString) => Some(Structure::Encrypted),
        _ => None,
    })
}

/// Whether `bytes` have the length of some set's raw key, whatever id they start with.
///
/// Errors name that id, so it must not be part of a secret. Text is left out, since it may be a
/// passphrase. A raw key that has lost its id has a length that no key has.
pub(super) fn has_raw_outline(bytes: &[u8]) -> bool {
    let fits =
        |set: &ParameterSet| [set.public_key_len(), set.private_key_len()].contains(&bytes.len());
    ParameterSet::ALL.iter().any(fits) && str::from_utf8(bytes).is_err()
}

/// Whether a file that starts with `bytes` looks like a key, and so must not be overwritten.
///
/// This errs towards yes. Besides all that [`KeyFile::parse`](super::KeyFile::parse) reads, it is
/// true of other algorithms' keys in PEM or DER, of PEM keys that are damaged after their first
/// line, and of raw keys with wrong contents or surplus bytes.
pub fn holds_key(bytes: &[u8]) -> bool {
    let raw = matches!(bytes.len(), 33..=128) && ParameterSet::from_id(bytes[0]).is_some();
    let der = AnyRef::from_der_partial(bytes).is_ok_and(|(_, rest)| {
        let der = &bytes[..bytes.len() - rest.len()];
        rest.trim_ascii().is_empty() && matches!(structure(der), Ok(Some(_)))
    });
    raw || der || text::pem_blocks(&text::decode_pem(bytes)).any(|block| block.is_key())
}

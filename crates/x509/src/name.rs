//! Distinguished names as people type them, and what a certificate may say in one.

use std::collections::BTreeSet;

use const_oid::db::rfc3280::EMAIL_ADDRESS;
use const_oid::db::rfc4519::{
    COMMON_NAME, COUNTRY_NAME, DN_QUALIFIER, DOMAIN_COMPONENT, L, O, OU, SERIAL_NUMBER, ST, TITLE,
};
use der::asn1::{Any, BmpString, Ia5StringRef, PrintableStringRef, Utf8StringRef};
use der::{Decode, Encode, Tag, Tagged};
use x509_cert::attr::AttributeTypeAndValue;
use x509_cert::name::RelativeDistinguishedName;

use crate::{Error, Name, Result};

pub(crate) fn refuse<T>(name: impl ToString, reason: &'static str) -> Result<T> {
    let name = name.to_string();
    Err(Error::Name { name, reason })
}

/// Reads RFC 4514's `CN=www,O=Example`, or OpenSSL's `/O=Example/CN=www`, which is the same name.
///
/// `x509-cert` reads each attribute. It takes neither OpenSSL's form nor blanks after commas, and
/// drops an unfinished escape, so the text is cut up here.
pub(crate) fn parse(text: &str) -> Result<Name> {
    let rdns = match text.trim_ascii_start().strip_prefix('/') {
        Some(path) => split(path, '/')?,
        None => split(text, ',')?.into_iter().rev().collect(),
    };
    let rdn = |text| {
        let attributes = split(text, '+')?.into_iter().map(attribute);
        Ok(attributes.collect::<Result<Vec<_>>>()?.try_into()?)
    };
    let rdns = rdns.into_iter().filter(|rdn| !rdn.is_empty()).map(rdn);
    let rdns: Vec<RelativeDistinguishedName> = rdns.collect::<Result<_>>()?;
    Ok(Name::from_der(&rdns.to_der()?)?)
}

/// The pieces between unescaped separators, without the unescaped blanks around them.
fn split(text: &str, separator: char) -> Result<Vec<&str>> {
    let (mut pieces, mut start, mut end) = (Vec::new(), 0, 0);
    let mut characters = text.char_indices();
    while let Some((_, character)) = characters.next() {
        if character == separator {
            pieces.push(text[start..end].trim_ascii_start());
            (start, end) = (characters.offset(), characters.offset());
            continue;
        }
        if character == '\\' {
            let mut is_hex = || characters.next().map(|(_, next)| next.is_ascii_hexdigit());
            if !is_hex().is_some_and(|first| !first || is_hex() == Some(true)) {
                return refuse(text, "has an unfinished escape; write a backslash as \\\\");
            }
        }
        if !character.is_ascii_whitespace() {
            end = characters.offset();
        }
    }
    pieces.push(text[start..end].trim_ascii_start());
    Ok(pieces)
}

fn attribute(text: &str) -> Result<AttributeTypeAndValue> {
    let Some((kind, value)) = text.split_once('=') else {
        return refuse(
            text,
            "is not TYPE=VALUE, such as CN=www; in a value, write \\, and \\+",
        );
    };
    // RFC 4514 has no escape for a slash. Matching `\\` too keeps the pairs in step.
    let value: Vec<_> = (value.trim_ascii_start().split(r"\\"))
        .map(|run| run.replace(r"\/", "/"))
        .collect();
    match format!("{}={}", kind.trim_ascii_end(), value.join(r"\\")).parse() {
        Ok(attribute) => Ok(attribute),
        Err(_) => refuse(text, "has an unknown type or a wrong escape"),
    }
}

/// Refuses what RFC 5280 forbids, and unseen characters, with which a name can pass for another.
pub(crate) fn check(name: &Name) -> Result<()> {
    if name.iter_rdn().any(RelativeDistinguishedName::is_empty) {
        return refuse(name, "has an empty part");
    }
    for attribute in name.iter() {
        let Some(text) = text(attribute) else {
            return refuse(
                attribute,
                "is not text, or has a character that its type forbids",
            );
        };
        let reason = match (attribute.oid, text.chars().count()) {
            (_, 0) => "has an empty value",
            _ if text.chars().any(is_unseen) => "has an invisible or control character",
            (COUNTRY_NAME, len) if len != 2 || !text.chars().all(char::is_alphabetic) => {
                "needs a country code of two letters"
            }
            (COMMON_NAME | O | OU | TITLE | SERIAL_NUMBER, 65..) => "is longer than 64 characters",
            (L | ST, 129..) => "is longer than 128 characters",
            _ => continue,
        };
        return refuse(attribute, reason);
    }
    Ok(())
}

/// Controls, and the marks that have no width or reorder text. Joiners are part of spelling.
fn is_unseen(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}' | '\u{feff}'
        )
}

/// Whether a verifier may take two names for one. It ignores string types, case and the amount of
/// white space (RFC 5280, 7.1).
pub(crate) fn is_alike(first: &Name, second: &Name) -> bool {
    let fold = |attribute: &AttributeTypeAndValue| {
        let words = |text: String| Vec::from_iter(text.split_whitespace().map(str::to_lowercase));
        (attribute.oid, text(attribute).map(words))
    };
    let [first, second] = [first, second].map(|name| {
        let sets = name.iter_rdn().map(|rdn| rdn.iter().map(fold).collect());
        sets.collect::<Vec<BTreeSet<_>>>()
    });
    first == second
}

/// A name in RFC 4514's form. Unlike its `Display`, this shows the older string types as text too.
pub fn name_text(name: &Name) -> String {
    let readable = |attribute: &AttributeTypeAndValue| {
        let utf8 = text(attribute).and_then(|text| Any::new(Tag::Utf8String, text.as_bytes()).ok());
        let (oid, value) = (attribute.oid, utf8.unwrap_or(attribute.value.clone()));
        AttributeTypeAndValue { oid, value }.to_string()
    };
    let rdns = name.iter_rdn();
    let mut rdns =
        Vec::from_iter(rdns.map(|rdn| Vec::from_iter(rdn.iter().map(readable)).join("+")));
    rdns.reverse();
    rdns.join(",")
}

/// The value, if it is a string whose characters suit both its own type and the attribute's.
fn text(AttributeTypeAndValue { oid, value }: &AttributeTypeAndValue) -> Option<String> {
    let text = match value.tag() {
        Tag::Utf8String => Utf8StringRef::try_from(value).map(|text| text.to_string()),
        Tag::PrintableString => PrintableStringRef::try_from(value).map(|text| text.to_string()),
        Tag::Ia5String => Ia5StringRef::try_from(value).map(|text| text.to_string()),
        Tag::BmpString => value.decode_as::<BmpString>().map(|text| text.to_string()),
        // OpenSSL, which still writes this type if so configured, fills it with Latin-1.
        Tag::TeletexString => Ok(value.value().iter().copied().map(char::from).collect()),
        _ => return None,
    };
    text.ok().filter(|text: &String| match *oid {
        COUNTRY_NAME | DN_QUALIFIER | SERIAL_NUMBER => PrintableStringRef::new(text).is_ok(),
        DOMAIN_COMPONENT | EMAIL_ADDRESS => text.is_ascii(),
        _ => true,
    })
}

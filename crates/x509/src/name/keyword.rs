//! The words, such as `CN`, that stand for the types of attribute.

use const_oid::ObjectIdentifier;
use const_oid::db::DB;
use const_oid::db::rfc3280::EMAIL_ADDRESS;
use const_oid::db::rfc4519::{GIVEN_NAME, INITIALS, ST, TITLE};

use crate::Oid;

pub(super) const JURISDICTION_COUNTRY: ObjectIdentifier =
    ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.60.2.1.3");

/// Keywords that `const-oid` lacks: Windows' initials, and OpenSSL's for a company's registration.
#[rustfmt::skip]
const MORE_KEYWORDS: [(&str, ObjectIdentifier); 9] = [
    ("E", EMAIL_ADDRESS),
    ("G", GIVEN_NAME),
    ("I", INITIALS),
    ("S", ST),
    ("T", TITLE),
    ("organizationIdentifier", ObjectIdentifier::new_unwrap("2.5.4.97")),
    ("jurisdictionL", ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.60.2.1.1")),
    ("jurisdictionST", ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.60.2.1.2")),
    ("jurisdictionC", JURISDICTION_COUNTRY),
];

/// The type that a keyword in any case stands for. It may also be given as its numbers, which
/// Windows and Java write after `OID.`.
pub(super) fn parse(keyword: &str) -> Option<Oid> {
    let keyword = keyword.trim_ascii().to_ascii_uppercase();
    let is_it = |(name, _): &(&str, _)| name.eq_ignore_ascii_case(&keyword);
    let oid = (MORE_KEYWORDS.into_iter().find(is_it).map(|(_, oid)| oid))
        .or_else(|| DB.by_name(&keyword).copied())
        .or_else(|| {
            keyword
                .strip_prefix("OID.")
                .unwrap_or(&keyword)
                .parse()
                .ok()
        });
    oid.map(Oid::from)
}

/// The shortest keyword for a type, or else its numbers.
pub(super) fn of(oid: &Oid) -> String {
    let shortest = |oid| DB.find_names_for_oid(oid).min_by_key(|name| name.len());
    let more = || MORE_KEYWORDS.into_iter().find(|(_, it)| oid == it);
    let keyword = (oid.short().and_then(shortest)).or_else(|| Some(more()?.0));
    keyword.map_or_else(|| oid.to_string(), str::to_ascii_uppercase)
}

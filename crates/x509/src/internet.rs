//! The syntax of host names, e-mail addresses and URIs, as a certificate may have them.

use std::net::IpAddr;

use email_address::{EmailAddress, Options};
use iri_string::types::UriStr;

/// The most characters in a host name: what fits in the 255 bytes that DNS has for it.
pub(crate) const MAX_HOST_LEN: usize = 253;
const MAX_LABEL_LEN: usize = 63;

/// Labels with dots between them, within the lengths that DNS allows.
pub(crate) fn is_host(host: &str) -> bool {
    let fits = |label: &str| label.len() <= MAX_LABEL_LEN && is_label(label);
    host.len() <= MAX_HOST_LEN && host.split('.').all(fits)
}

/// RFC 1123's syntax, with the underscores that are in common use.
pub(crate) fn is_label(label: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    let ends_well = !label.starts_with('-') && !label.ends_with('-');
    !label.is_empty() && ends_well && label.bytes().all(is_allowed)
}

/// A host name without the dot that marks it as absolute. A certificate has no other kind, and
/// clients drop the dot from the host that they look for.
pub(crate) fn without_root(host: &str) -> &str {
    host.strip_suffix('.').unwrap_or(host)
}

/// A local part, `@` and a host name, all in ASCII (RFC 5280, 4.2.1.6).
pub(crate) fn is_mailbox(text: &str) -> bool {
    let options = (Options::default().without_display_text()).with_long_local_parts();
    text.bytes().all(|byte| byte.is_ascii_graphic())
        && EmailAddress::parse_with_options(text, options).is_ok_and(|it| is_host(it.domain()))
}

/// A URI of RFC 3986 with something after its scheme. If that is an authority, it must have a host
/// name or an IP address (RFC 5280, 4.2.1.6).
pub(crate) fn is_uri(text: &str) -> bool {
    UriStr::new(text).is_ok_and(|uri| match uri.authority_components() {
        Some(authority) => {
            let host = authority.host();
            is_host(without_root(host)) || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        }
        None => !uri.path_str().is_empty(),
    })
}

/// The address that has these 4 or 16 bytes.
pub(crate) fn ip_address(bytes: &[u8]) -> Option<IpAddr> {
    let v4 = <[u8; 4]>::try_from(bytes).map(IpAddr::from);
    v4.or(<[u8; 16]>::try_from(bytes).map(IpAddr::from)).ok()
}

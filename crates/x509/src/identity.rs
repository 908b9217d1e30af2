//! The names that a certificate binds to a key.

use std::fmt;
use std::net::IpAddr;

use der::asn1::Ia5String;
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::{Extension, ToExtension};

use crate::name::{self, refuse};
use crate::{Error, Name, Request, Result};

/// A subject and its alternative names, all fit to go into a certificate.
#[derive(Clone, Debug)]
pub struct Identity {
    subject: Name,
    alt_names: Vec<GeneralName>,
}

impl Identity {
    /// Takes a distinguished name in RFC 4514's form, `CN=www,O=Example`, or in OpenSSL's,
    /// `/O=Example/CN=www`. It may be empty if an alternative name follows.
    pub fn new(subject: &str) -> Result<Self> {
        Self::with_subject(name::parse(subject)?)
    }

    /// Adds a host name, which may start with `*.`.
    pub fn dns(self, host: &str) -> Result<Self> {
        check_host(host)?;
        self.with(GeneralName::DnsName(Ia5String::new(host)?))
    }

    /// Adds an IP address.
    #[must_use]
    pub fn ip(mut self, address: IpAddr) -> Self {
        self.alt_names.push(address.into());
        self
    }

    pub(crate) fn requested(request: &Request) -> Result<Self> {
        let identity = Self::with_subject(request.subject().clone())?;
        let mut names = request.alt_names().iter();
        names.try_fold(identity, |identity, name| identity.with(name.0.clone()))
    }

    fn with_subject(subject: Name) -> Result<Self> {
        let alt_names = Vec::new();
        name::check(&subject).map(|()| Self { subject, alt_names })
    }

    fn with(mut self, name: GeneralName) -> Result<Self> {
        let is_plain = |text: &Ia5String, separator| {
            let graphic = text.as_bytes().iter().all(u8::is_ascii_graphic);
            let halves = text.as_str().split_once(separator);
            graphic && halves.is_some_and(|(left, right)| !left.is_empty() && !right.is_empty())
        };
        match &name {
            GeneralName::DnsName(host) => check_host(host.as_str())?,
            GeneralName::IpAddress(bytes) if ip_address(bytes.as_bytes()).is_some() => {}
            GeneralName::Rfc822Name(mailbox) if is_plain(mailbox, '@') => {}
            GeneralName::UniformResourceIdentifier(uri) if is_plain(uri, ':') => {}
            _ => return refuse(AltName(name), "is not a host, IP address, mailbox or URI"),
        }
        self.alt_names.push(name);
        Ok(self)
    }

    /// The distinguished name.
    pub fn subject(&self) -> &Name {
        &self.subject
    }

    pub(crate) fn check_named(&self) -> Result<()> {
        match self.subject.is_empty() && self.alt_names.is_empty() {
            true => Err(Error::Nameless),
            false => Ok(()),
        }
    }

    /// The alternative names, which are critical if the subject is empty (RFC 5280, 4.2.1.6).
    pub(crate) fn extension(&self) -> Result<Option<Extension>> {
        let names = &SubjectAltName(self.alt_names.clone());
        let extension = (!names.0.is_empty()).then(|| names.to_extension(&self.subject, &[]));
        Ok(extension.transpose()?)
    }
}

/// RFC 1123's syntax, with the underscores and leading wildcards that are in common use.
fn check_host(host: &str) -> Result<()> {
    let is_label = |label: &str| {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        let ends_well = !label.starts_with('-') && !label.ends_with('-');
        (1..=63).contains(&label.len()) && ends_well && label.bytes().all(is_allowed)
    };
    let mut labels = host.strip_prefix("*.").unwrap_or(host).split('.');
    if !host.is_ascii() {
        refuse(host, "is not ASCII; give the host's xn-- form")
    } else if host.parse::<IpAddr>().is_ok() {
        refuse(host, "is an IP address, not a host name")
    } else if host.len() > 253 || !labels.all(is_label) {
        refuse(host, "is not a host name")
    } else {
        Ok(())
    }
}

fn ip_address(bytes: &[u8]) -> Option<IpAddr> {
    let v4 = <[u8; 4]>::try_from(bytes).map(IpAddr::from);
    v4.or(<[u8; 16]>::try_from(bytes).map(IpAddr::from)).ok()
}

/// An alternative name as it was read. It displays as OpenSSL writes it, such as `DNS:example.org`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AltName(pub(crate) GeneralName);

impl fmt::Display for AltName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            GeneralName::DnsName(host) => write!(f, "DNS:{host}"),
            GeneralName::Rfc822Name(mailbox) => write!(f, "email:{mailbox}"),
            GeneralName::UniformResourceIdentifier(uri) => write!(f, "URI:{uri}"),
            GeneralName::IpAddress(bytes) => match ip_address(bytes.as_bytes()) {
                Some(address) => write!(f, "IP:{address}"),
                None => write!(f, "IP:{:02x?}", bytes.as_bytes()),
            },
            GeneralName::DirectoryName(name) => write!(f, "dirName:{name}"),
            GeneralName::OtherName(other) => write!(f, "otherName:{}", other.type_id),
            GeneralName::RegisteredId(oid) => write!(f, "RID:{oid}"),
            GeneralName::EdiPartyName(_) => f.write_str("ediPartyName"),
        }
    }
}

//! Files that hold a certificate or a request, as PEM or DER.

use der::asn1::AnyRef;
use der::{Decode, Tag, Tagged};
use picnic_signatures::keyfile::text;
use picnic_signatures::{ParameterSet, VerifyingKey};

use crate::signed::Signed;
use crate::{Certificate, Container, Error, Request, Result};

/// The longest file, in bytes. The largest certificate fits even as PEM in UTF-16.
pub const MAX_FILE_LEN: usize = 1 << 20;

pub(crate) const CERTIFICATE_LABEL: &str = "CERTIFICATE";
pub(crate) const REQUEST_LABEL: &str = "CERTIFICATE REQUEST";
/// The last two are those that RFC 7468 lets a parser accept from older tools.
const LABELS: [&str; 4] = [
    CERTIFICATE_LABEL,
    REQUEST_LABEL,
    "X509 CERTIFICATE",
    "NEW CERTIFICATE REQUEST",
];

/// A certificate or a request. Reading one checks its form and not its signature.
#[derive(Clone, Debug)]
pub enum Document {
    /// A certificate.
    Certificate(Box<Certificate>),
    /// A certificate request.
    Request(Box<Request>),
}

impl Document {
    /// Whether `file` is meant to hold certificates or requests, even if they are damaged or in a
    /// [`Container`].
    pub fn is_in(file: &[u8]) -> bool {
        let is_ours = |block: text::PemBlock<'_>| LABELS.contains(&block.label());
        Signed::from_der(file).is_ok()
            || text::pem_blocks(&text::decode(file)).any(is_ours)
            || container(file).is_some()
    }

    /// Whether `file` holds the certificate of a root CA, which cannot be made again.
    pub fn has_root(file: &[u8]) -> bool {
        let is_root = |document: &Self| match document {
            Self::Certificate(it) => it.is_ca() && it.issuer() == it.subject(),
            Self::Request(_) => false,
        };
        Self::parse_all(file).is_ok_and(|documents| documents.iter().any(is_root))
    }

    /// Reads all of the certificates and requests in `file`, of which there must be at least one.
    ///
    /// PEM may have any line ends and line lengths, a byte-order mark (UTF-8 or UTF-16), text
    /// around it, and other blocks, such as a key.
    pub fn parse_all(file: &[u8]) -> Result<Vec<Self>> {
        if file.len() > MAX_FILE_LEN {
            return Err(Error::FileTooLong);
        }
        if let Some(container) = container(file) {
            return Err(Error::Container(container));
        }
        // DER comes first, since a name inside it may quote a whole PEM block.
        let not_der = match Signed::from_der(file) {
            Ok(signed) => return Ok(vec![Self::new(signed)?]),
            Err(error) => error,
        };
        let text = text::decode(file);
        let documents = text::pem_blocks(&text)
            .filter(|block| LABELS.contains(&block.label()))
            .map(|block| Self::new(Signed::from_der(&block.decode().map_err(Error::Pem)?)?))
            .collect::<Result<Vec<_>>>()?;
        if !documents.is_empty() {
            return Ok(documents);
        }
        Err(match (text::pem_blocks(&text).next(), file.first()) {
            (Some(block), _) => Error::PemLabel(block.label().into()),
            (None, Some(0x30)) => not_der.into(),
            (None, Some(_)) => Error::UnknownFormat,
            (None, None) => Error::Empty,
        })
    }

    /// As [`parse_all`](Self::parse_all), for a file that holds exactly one.
    pub fn parse(file: &[u8]) -> Result<Self> {
        match <[Self; 1]>::try_from(Self::parse_all(file)?) {
            Ok([document]) => Ok(document),
            Err(several) => Err(Error::Several(several.len())),
        }
    }

    /// The subject's key, if it is a valid Picnic key.
    pub fn picnic_key(&self) -> Option<VerifyingKey> {
        match self {
            Self::Certificate(certificate) => certificate.picnic_key(),
            Self::Request(request) => request.picnic_key(),
        }
    }

    /// See [`Certificate::broken_signature`].
    pub fn broken_signature(&self) -> Option<ParameterSet> {
        match self {
            Self::Certificate(certificate) => certificate.broken_signature(),
            Self::Request(request) => request.broken_signature(),
        }
    }

    /// A request's signed part has four fields, and a certificate's at least six.
    fn new(signed: Signed) -> Result<Self> {
        let part = signed.part()?;
        Ok(match Vec::<AnyRef<'_>>::from_der(&part)?[..] {
            [version, _, _, _] if version.tag() == Tag::Integer => {
                Self::Request(Request::from_signed(signed)?.into())
            }
            _ => Self::Certificate(Certificate::from_signed(signed)?.into()),
        })
    }
}

/// The container that `file` is, as it stands or in its first PEM block. The label is no guide:
/// Windows saves CMS as `CERTIFICATE`.
fn container(file: &[u8]) -> Option<Container> {
    Container::of(file, false).or_else(|| {
        let text = text::decode(file);
        Container::of(&text::pem_blocks(&text).next()?.decode().ok()?, true)
    })
}

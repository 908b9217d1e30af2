//! Certificate requests.

use std::collections::HashSet;

use const_oid::ObjectIdentifier;
use const_oid::db::rfc5912::ID_EXTENSION_REQ;
use picnic_signatures::{Options, ParameterSet, VerifyingKey};

use crate::document::REQUEST_LABEL;
use crate::extensions::{Extensions, KeyUsage};
use crate::signed::Signed;
use crate::syntax::{
    self, Any, Attribute, CertificationRequestInfo, Extension, REQUEST_V1, SequenceOf,
    SubjectPublicKeyInfo, encode,
};
use crate::{
    AltName, Document, Error, Identity, Name, Oid, Party, PublicKey, Result, SignatureOid, Signer,
};

/// The attribute in which Windows asks for extensions, beside or in place of the standard one.
const MICROSOFT_EXTENSION_REQ: ObjectIdentifier =
    ObjectIdentifier::new_unwrap("1.3.6.1.4.1.311.2.1.14");

/// A PKCS #10 request: names and a key, signed with that key.
#[derive(Clone, Debug)]
pub struct Request {
    signed: Signed,
    subject: Name,
    pub(crate) key_info: SubjectPublicKeyInfo,
    pub(crate) extensions: Extensions,
}

impl Request {
    /// Asks for a certificate that binds `key` to `identity`.
    pub fn new(key: &impl Signer, identity: &Identity, oid: SignatureOid) -> Result<Self> {
        identity.check_named()?;
        let attribute = identity.extension().map(|alt_names| Attribute {
            oid: ID_EXTENSION_REQ.into(),
            values: vec![Any::of(&SequenceOf::from(vec![alt_names]))].into(),
        });
        let public = key.verifying_key();
        let info = CertificationRequestInfo {
            version: REQUEST_V1,
            subject: identity.subject().0.clone(),
            subject_public_key_info: public.into(),
            attributes: Some(Vec::from_iter(attribute).into()),
        };
        Self::from_signed(Signed::new(
            Any::of(&info),
            oid.algorithm(public.set()),
            key,
        )?)
    }

    /// Reads the one request in a PEM or DER file. See [`Document::parse_all`].
    pub fn parse(file: &[u8]) -> Result<Self> {
        match Document::parse(file)? {
            Document::Request(request) => Ok(*request),
            Document::Certificate(_) => Err(Error::NotARequest),
        }
    }

    pub(crate) fn from_signed(signed: Signed) -> Result<Self> {
        let info: CertificationRequestInfo = signed.part()?;
        syntax::check_version(info.version)?;
        let wanted = wanted_extensions(info.attributes.as_deref().unwrap_or_default())?;
        Ok(Self {
            signed,
            subject: Name(info.subject),
            key_info: info.subject_public_key_info,
            extensions: Extensions::decode(&wanted)?,
        })
    }

    /// Checks the request's own signature, which shows that its author has the private key. It does
    /// not show that the author has any right to the names.
    ///
    /// A Picnic3 request is refused: that very signature gives its key away.
    pub fn verify(&self) -> Result<()> {
        self.verify_with(&Options::new())
    }

    /// As [`verify`](Self::verify), with `options`, which may [accept](Options::allow_broken) Picnic3.
    pub fn verify_with(&self, options: &Options) -> Result<()> {
        self.signed
            .check_trusted(&self.key_info, Party::Subject, options)?;
        self.signed.verify(&self.public_key()?, options)
    }

    /// The request as DER.
    pub fn to_der(&self) -> Vec<u8> {
        encode(&self.signed)
    }

    /// The request as PEM.
    pub fn to_pem(&self) -> String {
        self.signed.pem(REQUEST_LABEL)
    }

    /// The subject that it asks for.
    pub fn subject(&self) -> &Name {
        &self.subject
    }

    /// The alternative names that it asks for.
    pub fn alt_names(&self) -> &[AltName] {
        &self.extensions.alt_names
    }

    /// The extended key usages that it asks for.
    pub fn purposes(&self) -> &[Oid] {
        &self.extensions.purposes
    }

    /// Whether it asks to be a CA, or to sign certificates or revocation lists.
    pub fn asks_for_ca(&self) -> bool {
        let lists = |usage| self.extensions.lists(usage) == Some(true);
        self.extensions.is_ca() || lists(KeyUsage::KeyCertSign) || lists(KeyUsage::CrlSign)
    }

    /// The key, if it is valid and of a supported algorithm.
    pub fn public_key(&self) -> Result<PublicKey> {
        PublicKey::decode(&self.key_info)
    }

    /// The key, if it is a valid Picnic key.
    pub fn picnic_key(&self) -> Option<VerifyingKey> {
        self.public_key().ok()?.picnic()
    }

    /// See [`Certificate::broken_signature`](crate::Certificate::broken_signature).
    pub fn broken_signature(&self) -> Option<ParameterSet> {
        self.signed.broken_set()
    }

    /// The identifier of its signature.
    pub fn signature_algorithm(&self) -> &Oid {
        &self.signed.algorithm.oid
    }
}

/// The extensions in both kinds of attribute. One that is the same in both counts once; one that
/// differs is listed twice, and so refused.
fn wanted_extensions(attributes: &[Attribute]) -> Result<Vec<Extension>> {
    let listed_in = |oid: ObjectIdentifier| -> Result<Vec<Extension>> {
        let attributes = attributes.iter().filter(|attribute| attribute.oid == oid);
        let mut extensions = Vec::new();
        for value in attributes.flat_map(|attribute| attribute.values.iter()) {
            extensions.extend_from_slice(&value.decode::<SequenceOf<Extension>>()?);
        }
        Ok(extensions)
    };
    let standard = listed_in(ID_EXTENSION_REQ)?;
    let mut microsoft = listed_in(MICROSOFT_EXTENSION_REQ)?;
    let already: HashSet<_> = standard.iter().collect();
    microsoft.retain(|extension| !already.contains(extension));
    Ok([standard, microsoft].concat())
}

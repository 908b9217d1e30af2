//! Certificate requests.

use std::collections::HashSet;

use const_oid::ObjectIdentifier;
use const_oid::db::rfc5912::ID_EXTENSION_REQ;
use picnic_signatures::{Options, ParameterSet, VerifyingKey};

use crate::extensions::{Extensions, KeyUsage};
use crate::signed::{Signed, accessors, check_version};
use crate::syntax::{
    Any, Attribute, CertificationRequestInfo, Extension, REQUEST_V1, SequenceOf,
    SubjectPublicKeyInfo, encode,
};
use crate::{AltName, Identity, Name, Oid, Party, PublicKey, Result, SignatureOid, Signer};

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
    pub(crate) const LABEL: &str = "CERTIFICATE REQUEST";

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
            oid.algorithm(public.set())?,
            key,
        )?)
    }

    pub(crate) fn from_signed(signed: Signed) -> Result<Self> {
        let info: CertificationRequestInfo = signed.part()?;
        check_version(info.version)?;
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

    accessors!();

    /// Whether it asks to be a CA, or to sign certificates or revocation lists.
    pub fn asks_for_ca(&self) -> bool {
        let lists = |usage| self.extensions.lists(usage) == Some(true);
        self.extensions.is_ca() || lists(KeyUsage::KeyCertSign) || lists(KeyUsage::CrlSign)
    }
}

impl Identity {
    /// Takes the subject and the alternative names that `request` asks for.
    pub fn requested(request: &Request) -> Result<Self> {
        let identity = Self::with_subject(request.subject())?;
        request.alt_names().iter().try_fold(identity, Self::with)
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

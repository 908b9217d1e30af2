//! Certificate requests.

use const_oid::{AssociatedOid, ObjectIdentifier};
use der::{Decode, Encode};
use picnic_signatures::{ParameterSet, VerifyingKey};
use x509_cert::SubjectPublicKeyInfo;
use x509_cert::attr::Attributes;
use x509_cert::request::{CertReqInfo, ExtensionReq, Version};

use crate::document::REQUEST_LABEL;
use crate::extensions::Extensions;
use crate::signed::Signed;
use crate::{AltName, Document, Error, Identity, Name, PublicKey, Result, SignatureOid, Signer};

/// A PKCS #10 request: names and a key, signed with that key.
#[derive(Clone, Debug)]
pub struct Request {
    signed: Signed,
    pub(crate) info: CertReqInfo,
    pub(crate) extensions: Extensions,
}

impl Request {
    /// Asks for a certificate that binds `key` to `identity`.
    pub fn new(key: &impl Signer, identity: &Identity, oid: SignatureOid) -> Result<Self> {
        identity.check_named()?;
        let mut attributes = Attributes::new();
        if let Some(alt_names) = identity.extension()? {
            attributes.insert(ExtensionReq(vec![alt_names]).try_into()?)?;
        }
        let public = key.verifying_key();
        let info = CertReqInfo {
            version: Version::V1,
            subject: identity.subject().clone(),
            public_key: SubjectPublicKeyInfo::from_key(&public)
                .map_err(x509_cert::builder::Error::from)?,
            attributes,
        };
        let algorithm = oid.algorithm(public.set());
        Self::from_signed(Signed::new(&info.to_der()?, algorithm, key)?)
    }

    /// Reads the one request in a PEM or DER file. See [`Document::parse_all`].
    pub fn parse(file: &[u8]) -> Result<Self> {
        match Document::parse(file)? {
            Document::Request(request) => Ok(*request),
            Document::Certificate(_) => Err(Error::NotARequest),
        }
    }

    pub(crate) fn from_signed(signed: Signed) -> Result<Self> {
        let info = CertReqInfo::from_der(&signed.part()?)?;
        let mut wanted = Vec::new();
        for attribute in (info.attributes.iter()).filter(|each| each.oid == ExtensionReq::OID) {
            for value in attribute.values.iter() {
                wanted.extend(value.decode_as::<ExtensionReq>()?.0);
            }
        }
        let extensions = Extensions::decode(&wanted)?;
        Ok(Self {
            signed,
            info,
            extensions,
        })
    }

    /// Checks the request's own signature, which shows that its author has the private key. It does
    /// not show that the author has any right to the names.
    pub fn verify(&self) -> Result<()> {
        self.signed.verify(&self.public_key()?)
    }

    /// The request as DER.
    pub fn to_der(&self) -> Vec<u8> {
        self.signed.der()
    }

    /// The request as PEM.
    pub fn to_pem(&self) -> String {
        self.signed.pem(REQUEST_LABEL)
    }

    /// The subject that it asks for.
    pub fn subject(&self) -> &Name {
        &self.info.subject
    }

    /// The alternative names that it asks for.
    pub fn alt_names(&self) -> &[AltName] {
        &self.extensions.alt_names
    }

    /// The extended key usages that it asks for.
    pub fn purposes(&self) -> &[ObjectIdentifier] {
        &self.extensions.purposes
    }

    /// Whether it asks to be a CA, or to sign certificates or revocation lists.
    pub fn asks_for_ca(&self) -> bool {
        let usage = self.extensions.key_usage;
        self.extensions.is_ca() || usage.is_some_and(|u| u.key_cert_sign() || u.crl_sign())
    }

    /// The key, if it is valid and of a supported algorithm.
    pub fn public_key(&self) -> Result<PublicKey> {
        PublicKey::decode(&self.info.public_key)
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
    pub fn signature_algorithm(&self) -> ObjectIdentifier {
        self.signed.algorithm.oid
    }
}

//! Making certificates: what a CA grants, and the profile that it writes.

use std::time::{Duration, SystemTime};

use const_oid::ObjectIdentifier;
use const_oid::db::rfc5280::{
    ID_KP_CLIENT_AUTH, ID_KP_CODE_SIGNING, ID_KP_EMAIL_PROTECTION, ID_KP_SERVER_AUTH,
};
use der::DateTime;
use der::asn1::OctetString;
use picnic_signatures::signature::Keypair;
use picnic_signatures::{VerifyingKey, hazmat};
use sha2::{Digest, Sha256};
use x509_cert::builder::profile::BuilderProfile;
use x509_cert::builder::{self, Builder, CertificateBuilder};
use x509_cert::ext::Extension;
use x509_cert::ext::pkix::{
    AuthorityKeyIdentifier, BasicConstraints, ExtendedKeyUsage, KeyUsage, KeyUsages,
    SubjectKeyIdentifier,
};
use x509_cert::serial_number::SerialNumber;
use x509_cert::spki::{self, DynSignatureAlgorithmIdentifier, SubjectPublicKeyInfoRef};
use x509_cert::time::Validity;
use x509_cert::{AlgorithmIdentifier, SubjectPublicKeyInfo, TbsCertificate};

use crate::name::{is_alike, name_text, refuse};
use crate::signed::Signed;
use crate::{Certificate, Error, Identity, Name, PublicKey, Request, Result, SignatureOid, Signer};

/// The extended key usages that a request can have. Others, such as OCSP signing, would let the
/// subject speak for the CA; and to leave one out could only widen the certificate.
const PURPOSES: [ObjectIdentifier; 4] = [
    ID_KP_SERVER_AUTH,
    ID_KP_CLIENT_AUTH,
    ID_KP_CODE_SIGNING,
    ID_KP_EMAIL_PROTECTION,
];

/// When a certificate is valid, and how its signature is labelled.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The start of the validity.
    pub from: SystemTime,
    /// Its length.
    pub days: u32,
    /// The identifier of the signature.
    pub signature_oid: SignatureOid,
}

impl Terms {
    /// Valid from this moment for `days`, with the default identifier.
    pub fn days(days: u32) -> Self {
        Self {
            from: SystemTime::now(),
            days,
            signature_oid: SignatureOid::default(),
        }
    }

    fn period(&self) -> Result<[DateTime; 2]> {
        let len = Duration::from_secs(u64::from(self.days) * 24 * 60 * 60);
        let until = self.from.checked_add(len).filter(|_| self.days > 0);
        let date = |time: Option<SystemTime>| time?.try_into().ok();
        let period = date(Some(self.from)).zip(date(until));
        period.map(Into::into).ok_or(Error::Period)
    }
}

/// What the subject of a certificate may do. The CA chooses, and a request has no say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Anything but sign certificates.
    EndEntity,
    /// Sign certificates for end entities.
    Intermediate,
}

/// A new certificate, and where it falls short of what was asked for.
#[derive(Debug)]
pub struct Issued {
    /// The certificate.
    pub certificate: Certificate,
    /// The requested extensions that were left out.
    pub ignored: Vec<ObjectIdentifier>,
    /// Whether it ends early, together with the CA's certificate.
    pub shortened: bool,
}

/// Makes the certificate of a root CA.
pub fn self_sign(key: &impl Signer, identity: &Identity, terms: &Terms) -> Result<Certificate> {
    let public_key = SubjectPublicKeyInfo::from_key(&key.verifying_key());
    let public_key = public_key.map_err(builder::Error::from)?;
    let draft = Draft {
        issuer: identity.subject(),
        issuer_key: key_identifier(public_key.subject_public_key.raw_bytes())?,
        identity,
        public_key,
        rights: Rights::Authority { path_len: None },
        purposes: (false, &[]),
        period: terms.period()?,
    };
    draft.sign(key, terms.signature_oid)
}

/// A CA: its key, and the certificate for that key.
#[derive(Debug)]
pub struct Authority<'a, K> {
    key: &'a K,
    certificate: &'a Certificate,
}

impl<'a, K: Signer> Authority<'a, K> {
    /// Pairs a key with its certificate, and checks that they belong together.
    pub fn new(key: &'a K, certificate: &'a Certificate) -> Result<Self> {
        match certificate.public_key()? {
            PublicKey::Picnic(public) if public == key.verifying_key() => {
                Ok(Self { key, certificate })
            }
            _ => Err(Error::WrongKey),
        }
    }

    /// Checks the request's signature and certifies its key, subject, alternative names and
    /// purposes. Whether its author has a right to those names is for the caller to know.
    pub fn issue(&self, request: &Request, role: Role, terms: &Terms) -> Result<Issued> {
        let ca = self.certificate;
        ca.check_authority(terms.from)?;
        request.verify()?;
        let key = request.public_key()?;
        if key.is_disclosed_by_signing() && hazmat::check_key_disclosure().is_err() {
            return Err(Error::DisclosedKey);
        }
        let identity = &Identity::requested(request)?;
        if is_alike(identity.subject(), ca.subject()) {
            // A self-issued certificate is exempt from name and path length constraints.
            return refuse(
                name_text(identity.subject()),
                "is the CA's own; ask for another subject",
            );
        }
        let purposes = request.purposes();
        if let Some(&other) = purposes.iter().find(|oid| !PURPOSES.contains(oid)) {
            return Err(Error::Purpose(other));
        }

        let [from, until] = terms.period()?;
        let draft = Draft {
            issuer: ca.subject(),
            issuer_key: match &ca.extensions.key_identifier {
                Some(SubjectKeyIdentifier(identifier)) => identifier.clone(),
                None => key_identifier(ca.public_key_bits())?,
            },
            identity,
            public_key: request.info.public_key.clone(),
            rights: self.rights(role, &key)?,
            purposes: (request.extensions.purposes_are_critical, purposes),
            period: [from, until.min(ca.not_after())],
        };
        let ignored = request.extensions.others.iter();
        Ok(Issued {
            certificate: draft.sign(self.key, terms.signature_oid)?,
            ignored: ignored.map(|extension| extension.extn_id).collect(),
            shortened: until > ca.not_after(),
        })
    }

    fn rights(&self, role: Role, key: &PublicKey) -> Result<Rights> {
        let own = self.certificate.extensions.basic_constraints.as_ref();
        match (role, own.and_then(|basic| basic.path_len_constraint)) {
            (Role::Intermediate, Some(0)) => Err(Error::PathLength),
            (Role::Intermediate, _) => Ok(Rights::Authority { path_len: Some(0) }),
            (Role::EndEntity, _) => Ok(Rights::EndEntity {
                encipher: matches!(key, PublicKey::Classical(key) if key.can_encipher()),
            }),
        }
    }
}

#[derive(Clone, Copy)]
enum Rights {
    Authority { path_len: Option<u8> },
    EndEntity { encipher: bool },
}

impl Rights {
    fn extensions(self) -> (BasicConstraints, KeyUsage) {
        use KeyUsages::{CRLSign, DigitalSignature, KeyCertSign, KeyEncipherment};
        let (ca, path_len_constraint, usage) = match self {
            Self::Authority { path_len } => {
                (true, path_len, DigitalSignature | KeyCertSign | CRLSign)
            }
            Self::EndEntity { encipher: true } => (false, None, DigitalSignature | KeyEncipherment),
            Self::EndEntity { encipher: false } => (false, None, DigitalSignature.into()),
        };
        let constraints = BasicConstraints {
            ca,
            path_len_constraint,
        };
        (constraints, KeyUsage(usage))
    }
}

/// All that goes into a certificate but its serial number.
struct Draft<'a> {
    issuer: &'a Name,
    issuer_key: OctetString,
    identity: &'a Identity,
    public_key: SubjectPublicKeyInfo,
    rights: Rights,
    /// Whether the extended key usage is critical, and its list.
    purposes: (bool, &'a [ObjectIdentifier]),
    period: [DateTime; 2],
}

impl Draft<'_> {
    fn sign(&self, key: &impl Signer, oid: SignatureOid) -> Result<Certificate> {
        let (constraints, usage) = self.rights.extensions();
        if constraints.ca && self.identity.subject().is_empty() {
            return Err(Error::NamelessAuthority);
        }
        self.identity.check_named()?;

        let [from, until] = self.period.map(Into::into);
        let (serial, validity) = (random_serial_number()?, Validity::new(from, until));
        let mut builder = CertificateBuilder::new(self, serial, validity, self.public_key.clone())?;
        builder.add_extension((true, &constraints))?;
        builder.add_extension((true, &usage))?;
        let subject_key = key_identifier(self.public_key.subject_public_key.raw_bytes())?;
        builder.add_extension(&SubjectKeyIdentifier(subject_key))?;
        builder.add_extension(&AuthorityKeyIdentifier {
            key_identifier: Some(self.issuer_key.clone()),
            ..Default::default()
        })?;
        if let (critical, purposes @ [_, ..]) = self.purposes {
            builder.add_extension((critical, &ExtendedKeyUsage(purposes.to_vec())))?;
        }
        if let Some(alt_names) = self.identity.extension()? {
            builder.add_extension(alt_names)?;
        }

        let signer = PublicSigner(key.verifying_key(), oid);
        let part = builder.finalize(&signer)?;
        Certificate::from_signed(Signed::new(&part, signer.algorithm(), key)?)
    }
}

impl BuilderProfile for &Draft<'_> {
    fn get_issuer(&self, _subject: &Name) -> Name {
        self.issuer.clone()
    }

    fn get_subject(&self) -> Name {
        self.identity.subject().clone()
    }

    /// [`Draft::sign`] has added them all.
    fn build_extensions(
        &self,
        _subject_key: SubjectPublicKeyInfoRef<'_>,
        _issuer_key: SubjectPublicKeyInfoRef<'_>,
        _tbs: &TbsCertificate,
    ) -> builder::Result<Vec<Extension>> {
        Ok(Vec::new())
    }
}

/// What the builder asks of a signer before there is anything to sign.
struct PublicSigner(VerifyingKey, SignatureOid);

impl PublicSigner {
    fn algorithm(&self) -> AlgorithmIdentifier {
        self.1.algorithm(self.0.set())
    }
}

impl Keypair for PublicSigner {
    type VerifyingKey = VerifyingKey;

    fn verifying_key(&self) -> VerifyingKey {
        self.0
    }
}

impl DynSignatureAlgorithmIdentifier for PublicSigner {
    fn signature_algorithm_identifier(&self) -> spki::Result<AlgorithmIdentifier> {
        Ok(self.algorithm())
    }
}

/// The first 160 bits of the SHA-256 of a `subjectPublicKey`: method 1 of RFC 7093.
fn key_identifier(key_bits: &[u8]) -> Result<OctetString> {
    Ok(OctetString::new(&Sha256::digest(key_bits)[..20])?)
}

/// 158 random bits below a leading `01`, which makes the number positive and always 20 bytes long.
fn random_serial_number() -> Result<SerialNumber> {
    let mut bytes = [0; 20];
    getrandom::fill(&mut bytes).map_err(|_| Error::Picnic(picnic_signatures::Error::Random))?;
    bytes[0] = bytes[0] >> 2 | 0x40;
    Ok(SerialNumber::new(&bytes)?)
}

//! Making certificates: what a CA grants.

use std::time::{Duration, SystemTime};

use const_oid::ObjectIdentifier;
use const_oid::db::rfc5280::{
    ID_CE_NAME_CONSTRAINTS, ID_KP_CLIENT_AUTH, ID_KP_CODE_SIGNING, ID_KP_EMAIL_PROTECTION,
    ID_KP_SERVER_AUTH,
};
use picnic_signatures::Options;

use crate::draft::{Draft, Rights, key_identifier};
use crate::name::refuse;
use crate::{
    Certificate, DateTime, Error, Identity, Oid, Party, PublicKey, Request, Result, SignatureOid,
    Signer,
};

/// How long before the present [`Terms::days`] starts, so that a verifier whose clock is a little
/// slow accepts a new certificate.
pub const CLOCK_SKEW: Duration = Duration::from_secs(5 * 60);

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
    /// Valid for `days` from [`CLOCK_SKEW`] ago, with the default identifier.
    pub fn days(days: u32) -> Self {
        Self {
            from: SystemTime::now() - CLOCK_SKEW,
            days,
            signature_oid: SignatureOid::default(),
        }
    }

    fn period(&self) -> Result<[DateTime; 2]> {
        let len = Duration::from_secs(u64::from(self.days) * 24 * 60 * 60);
        let until = self.from.checked_add(len).filter(|_| self.days > 0);
        let period = DateTime::at(self.from).zip(until.and_then(DateTime::at));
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
    pub ignored: Vec<Oid>,
    /// Whether it ends early, together with the CA's certificate.
    pub shortened: bool,
    /// The common name, if the certificate could be a server's and names its host nowhere else. Many
    /// TLS clients look only among the alternative names, and will refuse it.
    pub host_only_in_subject: Option<String>,
}

/// Makes the certificate of a root CA.
pub fn self_sign(key: &impl Signer, identity: &Identity, terms: &Terms) -> Result<Certificate> {
    let public_key = &key.verifying_key().into();
    let draft = Draft {
        issuer: identity.subject(),
        issuer_key: key_identifier(public_key),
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
    options: Options,
}

impl<'a, K: Signer> Authority<'a, K> {
    /// Pairs a key with its certificate, and checks that they belong together.
    pub fn new(key: &'a K, certificate: &'a Certificate) -> Result<Self> {
        match certificate.public_key()? {
            PublicKey::Picnic(public) if public == key.verifying_key() => Ok(Self {
                key,
                certificate,
                options: Options::new(),
            }),
            _ => Err(Error::WrongKey),
        }
    }

    /// Verifies with `options`, which may [accept](Options::allow_broken) Picnic3 in a request and
    /// in the CA's certificate.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Checks the request's signature and certifies its key, subject, alternative names and
    /// purposes. The names must be within the CA's name constraints. Whether the request's author
    /// has a right to them is for the caller to know.
    pub fn issue(&self, request: &Request, role: Role, terms: &Terms) -> Result<Issued> {
        self.issue_for(&Identity::requested(request)?, request, role, terms)
    }

    /// As [`issue`](Self::issue), with `identity` in place of the names in the request. To add to
    /// those, start from [`Identity::requested`].
    pub fn issue_for(
        &self,
        identity: &Identity,
        request: &Request,
        role: Role,
        terms: &Terms,
    ) -> Result<Issued> {
        let ca = self.certificate;
        let [from, until] = terms.period()?;
        ca.check_trusted(Party::Issuer, &self.options)?;
        // This is the moment of issue. A CA that was made just now is not valid any earlier.
        ca.check_authority(terms.from + CLOCK_SKEW)?;
        request.verify_with(&self.options)?;
        self.check_names(identity)?;
        let purposes = request.purposes();
        if let Some(other) = purposes
            .iter()
            .find(|&oid| !PURPOSES.iter().any(|it| oid == it))
        {
            return Err(Error::Purpose(other.clone()));
        }

        let draft = Draft {
            issuer: ca.subject(),
            issuer_key: (ca.extensions.key_identifier.clone())
                .unwrap_or_else(|| key_identifier(&ca.key_info)),
            identity,
            public_key: &request.key_info,
            rights: self.rights(role, &request.public_key()?)?,
            purposes: (request.extensions.purposes_are_critical, purposes),
            period: [from, until.min(ca.not_after())],
        };
        let may_serve = role == Role::EndEntity
            && (purposes.is_empty() || purposes.contains(&ID_KP_SERVER_AUTH.into()));
        Ok(Issued {
            certificate: draft.sign(self.key, terms.signature_oid)?,
            ignored: ignored(request),
            shortened: until > ca.not_after(),
            host_only_in_subject: identity.host_only_in_subject().filter(|_| may_serve),
        })
    }

    fn check_names(&self, identity: &Identity) -> Result<()> {
        let subject = identity.subject();
        if subject.is_alike(self.certificate.subject()) {
            // A self-issued certificate is exempt from name and path length constraints.
            return refuse(subject, "is the CA's own; ask for another subject");
        }
        Ok(self
            .certificate
            .check_may_name(subject, identity.alt_names())?)
    }

    fn rights(&self, role: Role, key: &PublicKey) -> Result<Rights> {
        let own = &self.certificate.extensions.basic_constraints;
        match (role, own.path_len_constraint) {
            (Role::Intermediate, Some(0)) => Err(Error::PathLength),
            (Role::Intermediate, _) => Ok(Rights::Authority { path_len: Some(0) }),
            (Role::EndEntity, _) => Ok(Rights::EndEntity {
                encipher: matches!(key, PublicKey::Classical(key) if key.can_encipher()),
            }),
        }
    }
}

/// The extensions of a request that a certificate has nothing in place of.
fn ignored(request: &Request) -> Vec<Oid> {
    let wanted = &request.extensions;
    let unknown = wanted.others.iter().map(|extension| extension.oid.clone());
    let constraints = wanted.name_constraints.as_ref();
    unknown
        .chain(constraints.map(|_| ID_CE_NAME_CONSTRAINTS.into()))
        .collect()
}

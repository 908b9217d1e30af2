//! Certificates, and the check of one link in a chain.

use std::time::SystemTime;

use const_oid::ObjectIdentifier;
use der::{DateTime, Decode};
use picnic_signatures::{ParameterSet, VerifyingKey};
use x509_cert::TbsCertificate;

use crate::document::CERTIFICATE_LABEL;
use crate::extensions::Extensions;
use crate::name::name_text;
use crate::signed::Signed;
use crate::{AltName, Document, Error, Invalid, Name, Party, PublicKey, Result};

/// An X.509 certificate. Nothing that it says has been checked until [`verify`](Self::verify).
#[derive(Clone, Debug)]
pub struct Certificate {
    signed: Signed,
    tbs: TbsCertificate,
    pub(crate) extensions: Extensions,
}

impl Certificate {
    /// Reads the one certificate in a PEM or DER file. See [`Document::parse_all`].
    pub fn parse(file: &[u8]) -> Result<Self> {
        match Document::parse(file)? {
            Document::Certificate(certificate) => Ok(*certificate),
            Document::Request(_) => Err(Error::NotACertificate),
        }
    }

    pub(crate) fn from_signed(signed: Signed) -> Result<Self> {
        let tbs = TbsCertificate::from_der(&signed.part()?)?;
        let extensions = Extensions::decode(tbs.extensions().map_or(&[], Vec::as_slice))?;
        Ok(Self {
            signed,
            tbs,
            extensions,
        })
    }

    /// Checks that `ca`, which the caller trusts, issued this certificate, and that both are usable
    /// at the time `at`.
    ///
    /// That is one link and not path validation: it looks at no revocation, policy, purpose or host
    /// name, and at nothing above `ca`.
    pub fn verify(&self, ca: &Self, at: SystemTime) -> Result<()> {
        if self.issuer() != ca.subject() {
            let (issuer, ca) = (name_text(self.issuer()), name_text(ca.subject()));
            return Err(Invalid::Issuer { issuer, ca }.into());
        }
        if *self.tbs.signature() != self.signed.algorithm {
            return Err(Invalid::AlgorithmsDiffer.into());
        }
        self.signed.verify(&ca.public_key()?)?;
        ca.check_authority(at)?;
        Ok(self.check_usable(Party::Subject, at)?)
    }

    /// Checks that this certificate's key may sign certificates at the time `at`.
    pub(crate) fn check_authority(&self, at: SystemTime) -> Result<(), Invalid> {
        if !self.is_ca() {
            return Err(Invalid::NotAnAuthority);
        }
        if (self.extensions.key_usage).is_some_and(|usage| !usage.key_cert_sign()) {
            return Err(Invalid::KeyUsage);
        }
        self.check_usable(Party::Issuer, at)
    }

    fn check_usable(&self, party: Party, at: SystemTime) -> Result<(), Invalid> {
        if at < self.not_before().to_system_time() {
            return Err(Invalid::NotYetValid(party, self.not_before()));
        }
        // The period includes all of its last second (RFC 5280, 4.1.2.5).
        let since_end = at.duration_since(self.not_after().to_system_time());
        if since_end.is_ok_and(|time| time.as_secs() > 0) {
            return Err(Invalid::Expired(party, self.not_after()));
        }
        match self.extensions.others.iter().find(|other| other.critical) {
            Some(unknown) => Err(Invalid::CriticalExtension(party, unknown.extn_id)),
            None => Ok(()),
        }
    }

    /// The certificate as DER.
    pub fn to_der(&self) -> Vec<u8> {
        self.signed.der()
    }

    /// The certificate as PEM.
    pub fn to_pem(&self) -> String {
        self.signed.pem(CERTIFICATE_LABEL)
    }

    /// The serial number, as a big-endian integer.
    pub fn serial_number(&self) -> &[u8] {
        self.tbs.serial_number().as_bytes()
    }

    /// The name of the CA that signed it.
    pub fn issuer(&self) -> &Name {
        self.tbs.issuer()
    }

    /// The name of the key's owner.
    pub fn subject(&self) -> &Name {
        self.tbs.subject()
    }

    /// The owner's other names.
    pub fn alt_names(&self) -> &[AltName] {
        &self.extensions.alt_names
    }

    /// The extended key usages. If there are none, the key is for any purpose.
    pub fn purposes(&self) -> &[ObjectIdentifier] {
        &self.extensions.purposes
    }

    /// The first second of its validity.
    pub fn not_before(&self) -> DateTime {
        self.tbs.validity().not_before.to_date_time()
    }

    /// The last second of its validity.
    pub fn not_after(&self) -> DateTime {
        self.tbs.validity().not_after.to_date_time()
    }

    /// Whether its basic constraints make its owner a CA.
    pub fn is_ca(&self) -> bool {
        self.extensions.is_ca()
    }

    /// The key, if it is valid and of a supported algorithm.
    pub fn public_key(&self) -> Result<PublicKey> {
        PublicKey::decode(self.tbs.subject_public_key_info())
    }

    /// The key, if it is a valid Picnic key.
    pub fn picnic_key(&self) -> Option<VerifyingKey> {
        self.public_key().ok()?.picnic()
    }

    /// The [broken](ParameterSet::is_broken) set that made the signature, if one did.
    ///
    /// This needs no key, and verifies nothing. Bouncy Castle's identifiers name no set, so under
    /// them the set is told from the signature's length and form.
    pub fn broken_signature(&self) -> Option<ParameterSet> {
        self.signed.broken_set()
    }

    pub(crate) fn public_key_bits(&self) -> &[u8] {
        (self.tbs.subject_public_key_info().subject_public_key).raw_bytes()
    }

    /// The identifier of the issuer's signature.
    pub fn signature_algorithm(&self) -> ObjectIdentifier {
        self.signed.algorithm.oid
    }
}

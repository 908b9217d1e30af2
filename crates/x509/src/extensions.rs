//! The extensions that this crate understands, in a certificate or in a request.

use std::collections::BTreeSet;

use const_oid::{AssociatedOid, ObjectIdentifier};
use der::DecodeOwned;
use x509_cert::ext::Extension;
use x509_cert::ext::pkix::{
    BasicConstraints, ExtendedKeyUsage, KeyUsage, SubjectAltName, SubjectKeyIdentifier,
};

use crate::{AltName, Error, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Extensions {
    pub(crate) basic_constraints: Option<BasicConstraints>,
    pub(crate) key_usage: Option<KeyUsage>,
    pub(crate) key_identifier: Option<SubjectKeyIdentifier>,
    pub(crate) purposes: Vec<ObjectIdentifier>,
    pub(crate) alt_names: Vec<AltName>,
    /// All of the others, whose values have not been looked at.
    pub(crate) others: Vec<Extension>,
}

impl Extensions {
    /// Refuses a repeated extension, on which no two verifiers need agree (RFC 5280, 4.2).
    pub(crate) fn decode(list: &[Extension]) -> Result<Self> {
        let (mut known, mut seen) = (Self::default(), BTreeSet::new());
        for extension in list {
            match extension.extn_id {
                oid if !seen.insert(oid) => return Err(Error::Extension(oid)),
                BasicConstraints::OID => known.basic_constraints = Some(value(extension)?),
                KeyUsage::OID => known.key_usage = Some(value(extension)?),
                SubjectKeyIdentifier::OID => known.key_identifier = Some(value(extension)?),
                ExtendedKeyUsage::OID => known.purposes = value(extension)?,
                SubjectAltName::OID => {
                    let SubjectAltName(names) = value(extension)?;
                    known.alt_names = names.into_iter().map(AltName).collect();
                }
                _ => known.others.push(extension.clone()),
            }
        }
        Ok(known)
    }

    pub(crate) fn is_ca(&self) -> bool {
        self.basic_constraints
            .as_ref()
            .is_some_and(|basic| basic.ca)
    }
}

fn value<T: DecodeOwned>(extension: &Extension) -> Result<T> {
    T::from_der(extension.extn_value.as_bytes()).map_err(|_| Error::Extension(extension.extn_id))
}

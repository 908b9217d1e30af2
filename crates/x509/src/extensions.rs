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
    pub(crate) purposes_are_critical: bool,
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
                ExtendedKeyUsage::OID => {
                    known.purposes = value(extension)?;
                    known.purposes_are_critical = extension.critical;
                    // An empty list is malformed, and would be taken for no restriction at all.
                    if known.purposes.is_empty() {
                        return Err(Error::Extension(extension.extn_id));
                    }
                }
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

#[cfg(test)]
mod tests {
    use der::asn1::OctetString;

    use super::*;

    fn purposes(der: &[u8]) -> Extension {
        Extension {
            extn_id: ExtendedKeyUsage::OID,
            critical: true,
            extn_value: OctetString::new(der).unwrap(),
        }
    }

    #[test]
    fn a_repeated_extension_and_an_empty_list_of_purposes_are_refused() {
        let one = purposes(&[0x30, 5, 6, 3, 42, 3, 4]);
        let decoded = Extensions::decode(std::slice::from_ref(&one));
        assert!(decoded.unwrap().purposes_are_critical);
        assert!(Extensions::decode(&[one.clone(), one]).is_err());
        assert!(Extensions::decode(&[purposes(&[0x30, 0])]).is_err());
    }
}

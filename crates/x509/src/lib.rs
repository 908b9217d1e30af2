//! X.509 certificates (RFC 5280) and PKCS #10 requests (RFC 2986), signed with Picnic.
//!
//! Signing goes through [`Signer`], so the key may be in memory or in a token. The subject of a
//! request may also have an RSA, ECDSA or Ed25519 key. [`Certificate::verify`] checks one link of a
//! chain; path validation is left to a library such as OpenSSL.
//!
//! ```
//! use std::time::SystemTime;
//!
//! use picnic_signatures::{ParameterSet, SigningKey};
//! use picnic_x509::{Authority, Identity, Request, Role, SignatureOid, Terms, self_sign};
//!
//! let ca_key = SigningKey::generate(ParameterSet::default())?;
//! let ca = self_sign(&ca_key, &Identity::new("CN=Example CA")?, &Terms::days(3650))?;
//!
//! let key = SigningKey::generate(ParameterSet::PICNIC_L1_FS)?;
//! let identity = Identity::new("CN=www")?.dns("www.example.org")?;
//! let request = Request::new(&key, &identity, SignatureOid::Key)?;
//!
//! let issued = Authority::new(&ca_key, &ca)?.issue(&request, Role::EndEntity, &Terms::days(90))?;
//! issued.certificate.verify(&ca, SystemTime::now())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod algorithm;
mod authority;
mod certificate;
mod classical;
mod container;
mod document;
mod error;
mod extensions;
mod identity;
mod name;
mod request;
mod signed;

pub use der::DateTime;
pub use x509_cert::name::Name;

pub use crate::algorithm::{PublicKey, SignatureOid, oid_name};
pub use crate::authority::{Authority, Issued, Role, Terms, self_sign};
pub use crate::certificate::Certificate;
pub use crate::classical::{ClassicalKey, RSA_BITS};
pub use crate::container::Container;
pub use crate::document::{Document, MAX_FILE_LEN};
pub use crate::error::{Error, Invalid, Party};
pub use crate::identity::{AltName, Identity};
pub use crate::name::name_text;
pub use crate::request::Request;
pub use crate::signed::{MAX_SIGNED_LEN, Signer};

type Result<T, E = Error> = std::result::Result<T, E>;

//! What in one file rests on a broken scheme.
//!
//! Most files have nothing to do with Picnic, and get no finding. One that may hide a Picnic3 key
//! or signature is never passed over in silence: it is reported as not read.

use std::fmt::Display;

use memchr::memmem;
use picnic_pkcs11_client::{Inventory, Uri, is_store};
use picnic_signatures::keyfile::text::{self, PemBlock};
use picnic_signatures::keyfile::{self, Fingerprint, KeyFile};
use picnic_signatures::pkcs8::{self, ObjectIdentifier};
use picnic_signatures::{ParameterSet, VerifyingKey};
use picnic_x509::{Document, name_text};

use crate::passphrase::Attempt;
use crate::signature_file::{self, Spelling};

/// The tag with which every key, certificate and container in ASN.1 starts.
const SEQUENCE: u8 = 0x30;

pub(super) enum Finding {
    Broken {
        kind: &'static str,
        set: String,
        /// What tells it from others in the file, or how it was recognised.
        detail: String,
    },
    Unread(String),
}

impl Finding {
    fn broken(kind: &'static str, set: impl Display, detail: impl Display) -> Self {
        let (set, detail) = (set.to_string(), detail.to_string());
        Self::Broken { kind, set, detail }
    }

    fn unread(reason: impl Display) -> Self {
        Self::Unread(reason.to_string())
    }

    fn key(kind: &'static str, key: &VerifyingKey) -> Option<Self> {
        (key.set().is_broken()).then(|| Self::broken(kind, key.set(), Fingerprint::of(key)))
    }

    pub(super) fn token_key(uri: &Uri, key: &VerifyingKey) -> Option<Self> {
        let detail = format_args!("{uri} {}", Fingerprint::of(key));
        (key.set().is_broken()).then(|| Self::broken("token key", key.set(), detail))
    }
}

pub(super) struct Examination<'a> {
    passphrase: Option<&'a Attempt>,
    findings: Vec<Finding>,
}

impl<'a> Examination<'a> {
    /// The findings for a file. `bytes` are all of it, or else more than [`keyfile::MAX_LEN`].
    pub(super) fn of(bytes: &[u8], passphrase: Option<&'a Attempt>) -> Vec<Finding> {
        let findings = Vec::new();
        let mut this = Self {
            passphrase,
            findings,
        };
        if is_store(bytes) {
            this.store(bytes);
        } else if !this.signature(bytes, "as bytes") && !this.raw_key(bytes) {
            this.asn1(bytes);
            this.text(bytes);
        }
        this.findings
    }

    fn store(&mut self, bytes: &[u8]) {
        match Inventory::read(bytes) {
            Ok(Inventory { token, keys }) => {
                self.findings.extend(keys.into_iter().flat_map(|key| {
                    Finding::token_key(&Uri::of_key(&token, key.label, key.id), &key.public_key)
                }))
            }
            Err(error) => self.findings.push(Finding::unread(error)),
        }
    }

    /// Returns whether it is a broken signature.
    fn signature(&mut self, bytes: &[u8], spelling: impl Display) -> bool {
        let scheme = signature_file::schemes(bytes).find(|scheme| scheme.is_broken());
        let finding = |scheme| Finding::broken("signature", scheme, spelling);
        self.findings.extend(scheme.map(finding));
        scheme.is_some()
    }

    /// Returns whether it is a raw key, which is known only by its first byte and length.
    fn raw_key(&mut self, bytes: &[u8]) -> bool {
        // A tab is the id of picnic3-L5, but no key is text.
        if bytes
            .first()
            .is_none_or(|&id| ParameterSet::from_id(id).is_none())
            || str::from_utf8(bytes).is_ok()
        {
            return false;
        }
        if let Ok(key) = KeyFile::parse(bytes) {
            self.key(key);
            return true;
        }
        let Ok((spec, half)) = picnic_lab::identify_key(bytes) else {
            return false;
        };
        let kind = if half == "public" {
            "public key"
        } else {
            "private key"
        };
        self.findings.push(Finding::broken(kind, spec, "raw"));
        true
    }

    fn text(&mut self, bytes: &[u8]) {
        if let Some((spelling, decoded)) = Spelling::of(bytes) {
            if !self.signature(&decoded, format_args!("as {spelling}")) && !self.raw_key(&decoded) {
                self.asn1(&decoded);
            }
            return;
        }
        let text = text::decode_pem(bytes);
        let mut blocks = text::pem_blocks(&text)
            .filter(PemBlock::has_body)
            .peekable();
        let has_pem = blocks.peek().is_some();
        for block in blocks {
            let label = block.label();
            let may_be_picnic = label.contains("CERTIFICATE")
                || ["PUBLIC KEY", "PRIVATE KEY", "ENCRYPTED PRIVATE KEY"].contains(&label);
            match block.decode() {
                Ok(decoded) if !self.signature(&decoded, "as PEM") => self.asn1(&decoded),
                Err(error) if may_be_picnic => self.findings.push(Finding::unread(error)),
                _ => {}
            }
        }
        if has_pem && bytes.len() > keyfile::MAX_LEN {
            let limit = keyfile::MAX_LEN;
            (self.findings).push(Finding::unread(format_args!(
                "it has PEM in it, and only its first {limit} bytes were examined"
            )));
        }
    }

    fn asn1(&mut self, der: &[u8]) {
        if der.first() != Some(&SEQUENCE) {
            return;
        }
        let key_error = match KeyFile::parse(der) {
            Ok(key) => return self.key(key),
            Err(error) => error,
        };
        let document_error = match Document::parse(der) {
            Ok(document) => return self.document(&document),
            Err(error) => error,
        };

        // It is damaged, or is something else, such as CMS or a revocation list. Any such
        // structure names its algorithms, unless it is encrypted.
        let names = |oid: ObjectIdentifier| memmem::find(der, oid.as_bytes()).is_some();
        let is_named = |set: &ParameterSet| {
            let oids = [Some(pkcs8::key_oid(*set)), pkcs8::oqs_oid(*set)];
            set.is_broken() && oids.into_iter().flatten().any(names)
        };
        let finding = match ParameterSet::ALL.into_iter().find(is_named) {
            Some(set) => Finding::broken("identifier", set, "in ASN.1 that was not read further"),
            None if matches!(document_error, picnic_x509::Error::Container(_)) => {
                Finding::unread(document_error)
            }
            None if is_encrypted(&key_error) => Finding::unread(key_error),
            None if names(pkcs8::SIGNATURE_OID) => {
                Finding::unread("ASN.1 with a Picnic signature whose identifier names no set")
            }
            None => return,
        };
        self.findings.push(finding);
    }

    fn key(&mut self, key: KeyFile) {
        self.findings.extend(match (key, self.passphrase) {
            (KeyFile::Public(key), _) => Finding::key("public key", &key),
            (KeyFile::Private(key), _) => Finding::key("private key", &key.verifying_key()),
            (KeyFile::Encrypted(_), None) => {
                Some(Finding::unread("an encrypted key; give --passphrase-file"))
            }
            (KeyFile::Encrypted(key), Some(passphrase)) => match key.decrypt(passphrase.exact()) {
                Ok(key) => Finding::key("private key", &key.verifying_key()),
                Err(keyfile::Error::Pkcs8(pkcs8::DecodeError::UnknownAlgorithm(_))) => None,
                Err(error) => Some(Finding::unread(format_args!("an encrypted key: {error}"))),
            },
        });
    }

    fn document(&mut self, document: &Document) {
        let (kind, subject) = match document {
            Document::Certificate(it) => ("certificate", it.subject()),
            Document::Request(it) => ("certificate request", it.subject()),
        };
        let key = document.picnic_key().map(|key| key.set());
        let (set, part) = match (
            key.filter(|set| set.is_broken()),
            document.broken_signature(),
        ) {
            (Some(set), Some(_)) => (set, "key and signature"),
            (Some(set), None) => (set, "key"),
            (None, Some(set)) => (set, "signature"),
            (None, None) => return,
        };
        let detail = format_args!("the {part} of {}", name_text(subject));
        self.findings.push(Finding::broken(kind, set, detail));
    }
}

/// Whether a key was refused for the way in which it is encrypted.
fn is_encrypted(error: &keyfile::Error) -> bool {
    use keyfile::Error::{EncryptionParameters, TooCostly, UnsupportedEncryption};
    matches!(
        error,
        UnsupportedEncryption { .. } | EncryptionParameters | TooCostly(_)
    )
}

//! The token's rules, tested below the C boundary, where each test can have a token of its own.

mod durability;
mod keys;
mod kkw;
mod links;
mod logins;
mod stored;

use std::path::Path;
use std::ptr;

use cryptoki_sys::*;
use picnic_signatures::{ParameterSet, Signature, VerifyingKey};
use tempfile::TempDir;

use crate::object::attribute;
use crate::parameter::{Parameter, Purpose};
use crate::store::Store;
use crate::template::Attribute;
use crate::token::Token;
use crate::token::signing::Signing;
use crate::vendor::CKM_PICNIC_KEY_PAIR_GEN;
use crate::{Result, info};

const OFFICER_PIN: &[u8] = b"officer";
pub(crate) const USER_PIN: &[u8] = b"user";
pub(crate) const READ_WRITE: CK_FLAGS = CKF_SERIAL_SESSION | CKF_RW_SESSION;
const YES: &[u8] = &[CK_TRUE];
const NO: &[u8] = &[CK_FALSE];

pub(crate) fn mechanism(mechanism: CK_MECHANISM_TYPE) -> CK_MECHANISM {
    CK_MECHANISM {
        mechanism,
        pParameter: ptr::null_mut(),
        ulParameterLen: 0,
    }
}

/// The token in `directory`, with PINs that are quick to hash.
pub(crate) fn token(directory: &Path) -> Token {
    Token::new(Store::new(directory.into()), 2.try_into().unwrap())
}

/// A directory with an empty token that has both PINs.
pub(crate) fn initialized() -> TempDir {
    let directory = TempDir::new().unwrap();
    let mut token = token(directory.path());
    token.init_token(OFFICER_PIN, info::padded("test")).unwrap();
    let session = token.open_session(READ_WRITE).unwrap();
    token.login(session, CKU_SO, OFFICER_PIN).unwrap();
    token.init_pin(session, USER_PIN).unwrap();
    directory
}

/// An application in which the user has logged in.
struct User {
    token: Token,
    session: CK_SESSION_HANDLE,
}

impl User {
    fn new(directory: impl AsRef<Path>) -> Self {
        let mut token = token(directory.as_ref());
        let session = token.open_session(READ_WRITE).unwrap();
        token.login(session, CKU_USER, USER_PIN).unwrap();
        Self { token, session }
    }

    fn generate_with(
        &mut self,
        both: &[Attribute],
        private: &[Attribute],
    ) -> Result<[CK_ULONG; 2]> {
        let (generator, private) = (mechanism(CKM_PICNIC_KEY_PAIR_GEN), [both, private].concat());
        (self.token).generate_key_pair(self.session, &generator, both, &private)
    }

    fn generate(&mut self, label: &str) -> Result<[CK_OBJECT_HANDLE; 2]> {
        self.generate_with(&[(CKA_TOKEN, YES), (CKA_LABEL, label.as_bytes())], &[])
    }

    fn generate_of(&mut self, set: ParameterSet) -> [CK_OBJECT_HANDLE; 2] {
        let id = CK_ULONG::from(set.id()).to_ne_bytes();
        let both = [
            (CKA_TOKEN, YES),
            (CKA_LABEL, set.name().as_bytes()),
            (CKA_PARAMETER_SET, &id),
        ];
        self.generate_with(&both, &[]).unwrap()
    }

    fn find(&mut self, template: &[Attribute]) -> Vec<CK_OBJECT_HANDLE> {
        self.token
            .find_objects_init(self.session, template)
            .unwrap();
        let found = self.token.find_objects(self.session, usize::MAX).unwrap();
        self.token.find_objects_final(self.session).unwrap();
        found
    }

    fn get(&mut self, object: CK_OBJECT_HANDLE, kind: CK_ATTRIBUTE_TYPE) -> Result<Vec<u8>> {
        attribute(&self.token.get_attributes(self.session, object)?, kind)
    }

    fn begin(&mut self, purpose: Purpose, key: CK_OBJECT_HANDLE) -> Result<()> {
        (self.token).operation_init(self.session, purpose, Ok(Parameter::ABSENT), key)
    }

    fn update(&mut self, purpose: Purpose, part: &[u8]) -> Result<()> {
        let mut operation = self.token.take_operation(self.session, purpose)?;
        operation.append(part)?;
        self.token.resume(self.session, operation)
    }

    fn finish_signing(&mut self, data: Option<&[u8]>) -> Result<Signature> {
        match self.token.sign(self.session, data, usize::MAX)? {
            Signing::Ready(job) => job.run(),
            Signing::Needs(_) => unreachable!("there is room"),
        }
    }

    /// The sorted labels of the private keys, each of which has been unsealed.
    fn labels(&mut self) -> Vec<String> {
        let keys = self.find(&[(CKA_SIGN, YES)]).into_iter();
        let labels = keys.map(|key| String::from_utf8(self.get(key, CKA_LABEL).unwrap()).unwrap());
        let mut labels: Vec<_> = labels.collect();
        labels.sort();
        labels
    }

    /// Signs with the key of this label, and returns the public key that accepts the signature.
    fn prove(&mut self, label: &str) -> VerifyingKey {
        use picnic_signatures::signature::Verifier;
        let label = (CKA_LABEL, label.as_bytes());
        let private = self.find(&[label, (CKA_SIGN, YES)])[0];
        let public = self.find(&[label, (CKA_VERIFY, YES)])[0];
        let public = VerifyingKey::from_bytes(&self.get(public, CKA_VALUE).unwrap()).unwrap();
        self.begin(Purpose::Sign, private).unwrap();
        let signature = self.finish_signing(Some(b"message")).unwrap();
        public.verify(b"message", &signature).unwrap();
        public
    }
}

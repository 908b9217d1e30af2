//! Signing and verifying.
//!
//! An active operation holds a handle and no key, so that it cannot outlive a logout or the key's
//! destruction. It is taken out of the token for each part, and finishing it yields a job that has
//! no tie to the token, so that threads can hash and sign side by side.

use std::io::Cursor;

use cryptoki_sys::*;
use picnic_signatures::{
    Error, Hedge, Options, ParameterSet, Reader, Signature, SigningKey, VerifyingKey,
};
use picnic_token_format::contents::{Attributes, Class};

use super::Token;
use super::objects::Key;
use super::parts::{Message, Parts};
use crate::parameter::{Parameter, Purpose};
use crate::seal::Role;
use crate::{Result, failed, report, require};

/// A signing or a verification that has begun.
pub(crate) struct Operation {
    purpose: Purpose,
    key: CK_OBJECT_HANDLE,
    set: ParameterSet,
    options: Box<Options>,
    /// The message so far, once there has been an update.
    parts: Option<Parts>,
}

impl Operation {
    /// `C_SignUpdate` and `C_VerifyUpdate`, between [`Token::take_operation`] and [`Token::resume`].
    pub(crate) fn append(&mut self, part: &[u8]) -> Result<()> {
        let parts = match &mut self.parts {
            Some(parts) => parts,
            none => none.insert(Parts::new(self.set, &self.options)?),
        };
        parts.append(part)
    }

    /// The job for `key`. Its message is `data` from a one-part call, or else the parts.
    fn into_job<K>(self, key: K, data: Option<&[u8]>) -> Job<'_, K> {
        let whole = Message::Lent(data.unwrap_or_default());
        Job {
            key,
            message: self.parts.map_or(whole, |parts| parts.finish()),
            options: self.options,
        }
    }
}

/// The answer to `C_Sign` or `C_SignFinal`.
pub(crate) enum Signing<'a> {
    /// The signature needs this much room, and the operation is still active.
    Needs(usize),
    Ready(Job<'a, Box<SigningKey>>),
}

impl Token {
    /// `C_SignInit` and `C_VerifyInit`. A fault of the session is told before one of the mechanism.
    pub(crate) fn operation_init(
        &mut self,
        session: CK_SESSION_HANDLE,
        purpose: Purpose,
        parameter: Result<Parameter>,
        key: CK_OBJECT_HANDLE,
    ) -> Result<()> {
        self.check_idle(session)?;
        let parameter = parameter?;
        let usable = self.usable_key(session, purpose, key, CKR_KEY_HANDLE_INVALID)?;
        let set = usable.attributes.public_key.set();
        let operation = Operation {
            purpose,
            key,
            set,
            options: parameter.options(set, purpose)?,
            parts: None,
        };
        self.resume(session, operation)
    }

    /// Takes the operation out of its session, so that any error from here on ends it.
    pub(crate) fn take_operation(
        &mut self,
        session: CK_SESSION_HANDLE,
        purpose: Purpose,
    ) -> Result<Operation> {
        let operation = &mut self.session(session)?.operation;
        let taken = operation.take_if(|operation| operation.purpose == purpose);
        taken.ok_or(CKR_OPERATION_NOT_INITIALIZED)
    }

    /// Makes this the session's operation.
    pub(crate) fn resume(
        &mut self,
        session: CK_SESSION_HANDLE,
        operation: Operation,
    ) -> Result<()> {
        self.check_idle(session)?;
        self.session(session)?.operation = Some(operation);
        Ok(())
    }

    /// Ends the session's operation, if it has one for this purpose.
    pub(crate) fn cancel(&mut self, session: CK_SESSION_HANDLE, purpose: Purpose) -> Result<()> {
        match self.take_operation(session, purpose) {
            Ok(_) | Err(CKR_OPERATION_NOT_INITIALIZED) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// `C_Sign` with `data`, `C_SignFinal` without.
    ///
    /// A signature's length is random. Asking for room for the longest makes success depend on the
    /// caller's buffer alone, and never on luck.
    pub(crate) fn sign<'a>(
        &mut self,
        session: CK_SESSION_HANDLE,
        data: Option<&'a [u8]>,
        room: usize,
    ) -> Result<Signing<'a>> {
        let (operation, key) = self.finish(session, Purpose::Sign, data)?;
        let key = key.secret.ok_or(CKR_GENERAL_ERROR)?;
        let longest = key.set().max_signature_len();
        if room < longest {
            self.resume(session, operation)?;
            return Ok(Signing::Needs(longest));
        }
        Ok(Signing::Ready(operation.into_job(key, data)))
    }

    /// `C_Verify` with `data`, `C_VerifyFinal` without.
    pub(crate) fn verify<'a>(
        &mut self,
        session: CK_SESSION_HANDLE,
        data: Option<&'a [u8]>,
    ) -> Result<Job<'a, VerifyingKey>> {
        let (operation, key) = self.finish(session, Purpose::Verify, data)?;
        Ok(operation.into_job(key.attributes.public_key, data))
    }

    fn check_idle(&mut self, session: CK_SESSION_HANDLE) -> Result<()> {
        let idle = self.session(session)?.operation.is_none();
        require(idle, CKR_OPERATION_ACTIVE)
    }

    fn finish(
        &mut self,
        session: CK_SESSION_HANDLE,
        purpose: Purpose,
        data: Option<&[u8]>,
    ) -> Result<(Operation, Key)> {
        let operation = self.take_operation(session, purpose)?;
        let mixed = data.is_some() && operation.parts.is_some();
        require(!mixed, CKR_OPERATION_ACTIVE)?;
        let key = self.usable_key(session, purpose, operation.key, CKR_FUNCTION_FAILED)?;
        Ok((operation, key))
    }

    fn usable_key(
        &mut self,
        session: CK_SESSION_HANDLE,
        purpose: Purpose,
        handle: CK_OBJECT_HANDLE,
        if_missing: CK_RV,
    ) -> Result<Key> {
        let class = match purpose {
            Purpose::Sign => self.master(Role::User).map(|_| Class::PrivateKey)?,
            Purpose::Verify => Class::PublicKey,
        };
        let key = self.key(session, handle).map_err(|error| match error {
            CKR_OBJECT_HANDLE_INVALID => if_missing,
            other => other,
        })?;
        require(key.attributes.class == class, CKR_KEY_TYPE_INCONSISTENT)?;
        require(key.attributes.usable, CKR_KEY_FUNCTION_NOT_PERMITTED)?;
        check_set(&key.attributes, purpose).map(|()| key)
    }
}

/// Refuses Picnic3 unless the environment allows it, before the application has sent a message.
fn check_set(key: &Attributes, purpose: Purpose) -> Result<()> {
    let set = key.public_key.set();
    let permitted = match purpose {
        Purpose::Sign => set.check_signing(),
        Purpose::Verify => set.check_trusted(&Options::new()),
    };
    permitted.map_err(|reason| {
        let label = String::from_utf8_lossy(&key.label);
        report(format_args!("key {label:?}: {reason}"));
        CKR_KEY_FUNCTION_NOT_PERMITTED
    })
}

/// All that is needed to make a signature with a private key, or to check one with a public key.
pub(crate) struct Job<'a, K> {
    key: K,
    message: Message<'a>,
    options: Box<Options>,
}

impl Job<'_, Box<SigningKey>> {
    pub(crate) fn run(&self) -> Result<Signature> {
        let (key, options) = (&self.key, &self.options);
        let hedge = &Hedge::system().map_err(failed)?;
        match &self.message {
            // The application's buffer may be a mapped file. A reader's two passes are compared.
            Message::Lent(data) if !key.set().signs_digest() => {
                key.sign_with(Reader::new(Cursor::new(data)), hedge, options)
            }
            Message::Lent(data) => key.sign_with(*data, hedge, options),
            Message::Kept(parts) => key.sign_with(&parts[..], hedge, options),
            Message::Digest(digest) => key.sign_with(&**digest, hedge, options),
        }
        .map_err(failed)
    }
}

impl Job<'_, VerifyingKey> {
    pub(crate) fn run(&self, signature: &[u8]) -> Result<()> {
        let (key, options) = (&self.key, &self.options);
        let possible = 1..=key.set().max_signature_len();
        require(possible.contains(&signature.len()), CKR_SIGNATURE_LEN_RANGE)?;
        match &self.message {
            Message::Lent(data) => key.verify_with(*data, signature, options),
            Message::Kept(parts) => key.verify_with(&parts[..], signature, options),
            Message::Digest(digest) => key.verify_with(&**digest, signature, options),
        }
        .map_err(|error| match error {
            Error::InvalidSignature(_) => CKR_SIGNATURE_INVALID,
            other => failed(other),
        })
    }
}

//! The `C_` functions: each converts its arguments, makes one call and writes the results.

#![allow(non_snake_case)]

use std::ffi::c_void;

use cryptoki_sys::*;
use picnic_token_format::contents::Cost;

use super::instance::{self, entry, with_token};
use super::pointers::{Out, OutArray, array_len, bytes, parameter, read, template, zeroed};
use crate::object::attribute;
use crate::parameter::{Parameter, Purpose};
use crate::seal::fill_random;
use crate::store::Store;
use crate::token::Token;
use crate::token::signing::Signing;
use crate::{Result, info, require};

/// Defines functions whose bodies run inside [`entry`] and, if they name it, with the token locked.
macro_rules! functions {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(with $token:ident)? $body:block)*) => {$(
        pub(super) unsafe extern "C" fn $name($($argument: $type),*) -> CK_RV {
            // SAFETY: the application vouches for its pointers, as `pointers` sets out.
            #[allow(unused_unsafe)]
            entry(|| unsafe { functions!(@body $($token)? $body) })
        }
    )*};
    (@body $token:ident $body:block) => { with_token(|$token| $body) };
    (@body $body:block) => { $body };
}

type Session = CK_SESSION_HANDLE;
type Object = CK_OBJECT_HANDLE;
type Len = CK_ULONG;

functions! {
    fn C_Initialize(arguments: *mut c_void) {
        if !arguments.is_null() {
            check_locking(&read(arguments.cast())?)?;
        }
        instance::initialize(Token::new(Store::from_environment()?, Cost::FULL))
    }

    fn C_Finalize(reserved: *mut c_void) {
        require(reserved.is_null(), CKR_ARGUMENTS_BAD)?;
        instance::finalize()
    }

    fn C_GetInfo(out: *mut CK_INFO) with _token {
        Out::new(out)?.put(info::library())
    }

    fn C_GetSlotList(_present: CK_BBOOL, slots: *mut CK_SLOT_ID, count: *mut Len) with _token {
        OutArray::new(slots, count)?.put(&[info::SLOT])
    }

    fn C_GetSlotInfo(slot: CK_SLOT_ID, out: *mut CK_SLOT_INFO) with _token {
        info::check_slot(slot)?;
        Out::new(out)?.put(info::slot())
    }

    fn C_GetTokenInfo(slot: CK_SLOT_ID, out: *mut CK_TOKEN_INFO) with token {
        info::check_slot(slot)?;
        Out::new(out)?.put(token.get_token_info()?)
    }

    fn C_GetMechanismList(slot: CK_SLOT_ID, list: *mut CK_ULONG, count: *mut Len) with _token {
        info::check_slot(slot)?;
        OutArray::new(list, count)?.put(&info::MECHANISMS)
    }

    fn C_GetMechanismInfo(
        slot: CK_SLOT_ID, kind: CK_MECHANISM_TYPE, out: *mut CK_MECHANISM_INFO
    ) with _token {
        info::check_slot(slot)?;
        Out::new(out)?.put(info::mechanism(kind)?)
    }

    fn C_InitToken(slot: CK_SLOT_ID, pin: *mut u8, len: Len, label: *mut u8) with token {
        info::check_slot(slot)?;
        token.init_token(bytes(pin, len)?, read(label.cast())?)
    }

    fn C_InitPIN(session: Session, pin: *mut u8, len: Len) with token {
        token.init_pin(session, bytes(pin, len)?)
    }

    fn C_SetPIN(
        session: Session, old: *mut u8, old_len: Len, new: *mut u8, new_len: Len
    ) with token {
        token.set_pin(session, bytes(old, old_len)?, bytes(new, new_len)?)
    }

    fn C_OpenSession(
        slot: CK_SLOT_ID, flags: CK_FLAGS, _application: *mut c_void, _notify: CK_NOTIFY,
        out: *mut Session
    ) with token {
        info::check_slot(slot)?;
        Out::new(out)?.put(token.open_session(flags)?)
    }

    fn C_CloseSession(session: Session) with token {
        token.close_session(session)
    }

    fn C_CloseAllSessions(slot: CK_SLOT_ID) with token {
        info::check_slot(slot).map(|()| token.close_all_sessions())
    }

    fn C_GetSessionInfo(session: Session, out: *mut CK_SESSION_INFO) with token {
        Out::new(out)?.put(token.get_session_info(session)?)
    }

    fn C_Login(session: Session, user: CK_USER_TYPE, pin: *mut u8, len: Len) with token {
        token.login(session, user, bytes(pin, len)?)
    }

    fn C_Logout(session: Session) with token {
        token.logout(session)
    }

    fn C_GenerateKeyPair(
        session: Session, mechanism: *mut CK_MECHANISM,
        public: *mut CK_ATTRIBUTE, public_count: Len,
        private: *mut CK_ATTRIBUTE, private_count: Len,
        public_out: *mut Object, private_out: *mut Object
    ) with token {
        let (public_out, private_out) = (Out::new(public_out)?, Out::new(private_out)?);
        let [public, private] = token.generate_key_pair(
            session,
            &read(mechanism)?,
            &template(public, public_count)?,
            &template(private, private_count)?,
        )?;
        public_out.put(public)?;
        private_out.put(private)
    }

    fn C_CreateObject(
        session: Session, attributes: *mut CK_ATTRIBUTE, count: Len, out: *mut Object
    ) with token {
        Out::new(out)?.put(token.create_object(session, &template(attributes, count)?)?)
    }

    fn C_CopyObject(
        session: Session, object: Object, attributes: *mut CK_ATTRIBUTE, count: Len,
        out: *mut Object
    ) with token {
        Out::new(out)?.put(token.copy_object(session, object, &template(attributes, count)?)?)
    }

    fn C_DestroyObject(session: Session, object: Object) with token {
        token.destroy_object(session, object)
    }

    // Every attribute is answered, whatever becomes of the others.
    fn C_GetAttributeValue(
        session: Session, object: Object, wanted: *mut CK_ATTRIBUTE, count: Len
    ) with token {
        let attributes = token.get_attributes(session, object)?;
        let mut result = Ok(());
        for index in 0..array_len(wanted, count)? {
            let entry = wanted.add(index);
            let len = &raw mut (*entry).ulValueLen;
            let out = OutArray::new(read(&raw const (*entry).pValue)?.cast::<u8>(), len)?;
            let value = attribute(&attributes, read(&raw const (*entry).type_)?);
            if let Err(error) = value.and_then(|value| out.put(&value)) {
                Out::new(len)?.put(CK_UNAVAILABLE_INFORMATION)?;
                result = Err(error);
            }
        }
        result
    }

    fn C_SetAttributeValue(
        session: Session, object: Object, attributes: *mut CK_ATTRIBUTE, count: Len
    ) with token {
        token.set_attribute_value(session, object, &template(attributes, count)?)
    }

    fn C_FindObjectsInit(session: Session, attributes: *mut CK_ATTRIBUTE, count: Len) with token {
        token.find_objects_init(session, &template(attributes, count)?)
    }

    fn C_FindObjects(session: Session, found: *mut Object, room: Len, count: *mut Len) with token {
        let limit = array_len(found, room)?;
        OutArray::with_room(found, room, count)?.put(&token.find_objects(session, limit)?)
    }

    fn C_FindObjectsFinal(session: Session) with token {
        token.find_objects_final(session)
    }

    fn C_SignInit(session: Session, mechanism: *mut CK_MECHANISM, key: Object) {
        init(session, Purpose::Sign, read(mechanism).ok().map(|it| parameter(&it)), key)
    }

    fn C_SignUpdate(session: Session, part: *mut u8, len: Len) {
        update(session, Purpose::Sign, bytes(part, len))
    }

    fn C_Sign(session: Session, data: *mut u8, len: Len, out: *mut u8, out_len: *mut Len) {
        sign(session, bytes(data, len).map(Some), OutArray::new(out, out_len))
    }

    fn C_SignFinal(session: Session, out: *mut u8, out_len: *mut Len) {
        sign(session, Ok(None), OutArray::new(out, out_len))
    }

    fn C_VerifyInit(session: Session, mechanism: *mut CK_MECHANISM, key: Object) {
        init(session, Purpose::Verify, read(mechanism).ok().map(|it| parameter(&it)), key)
    }

    fn C_VerifyUpdate(session: Session, part: *mut u8, len: Len) {
        update(session, Purpose::Verify, bytes(part, len))
    }

    fn C_Verify(session: Session, data: *mut u8, len: Len, signature: *mut u8, signature_len: Len) {
        verify(session, bytes(data, len).map(Some), bytes(signature, signature_len))
    }

    fn C_VerifyFinal(session: Session, signature: *mut u8, len: Len) {
        verify(session, Ok(None), bytes(signature, len))
    }

    fn C_SeedRandom(session: Session, _seed: *mut u8, _len: Len) with token {
        token.check_session(session).and(Err(CKR_RANDOM_SEED_NOT_SUPPORTED))
    }

    fn C_GenerateRandom(session: Session, out: *mut u8, len: Len) with token {
        token.check_session(session)?;
        fill_random(zeroed(out, len)?)
    }
}

/// The token uses the system's locks, and so refuses an application that insists on its own.
fn check_locking(arguments: &CK_C_INITIALIZE_ARGS) -> Result<()> {
    let supplied = [
        { arguments.CreateMutex }.is_some(),
        { arguments.DestroyMutex }.is_some(),
        { arguments.LockMutex }.is_some(),
        { arguments.UnlockMutex }.is_some(),
    ];
    require(arguments.pReserved.is_null(), CKR_ARGUMENTS_BAD)?;
    match supplied {
        [false, false, false, false] => Ok(()),
        [true, true, true, true] => {
            require(arguments.flags & CKF_OS_LOCKING_OK != 0, CKR_CANT_LOCK)
        }
        _ => Err(CKR_ARGUMENTS_BAD),
    }
}

/// No mechanism cancels the operation, as in PKCS #11 3.0. Version 2.40 has no way to do so.
fn init(
    session: Session,
    purpose: Purpose,
    mechanism: Option<Result<Parameter>>,
    key: Object,
) -> Result<()> {
    with_token(|token| match mechanism {
        Some(parameter) => token.operation_init(session, purpose, parameter, key),
        None => token.cancel(session, purpose),
    })
}

/// A bad argument ends the operation, as any other error does.
fn checked<T>(session: Session, purpose: Purpose, argument: Result<T>) -> Result<T> {
    argument.or_else(|error| with_token(|token| token.cancel(session, purpose)).and(Err(error)))
}

fn update(session: Session, purpose: Purpose, part: Result<&[u8]>) -> Result<()> {
    let part = checked(session, purpose, part)?;
    let mut operation = with_token(|token| token.take_operation(session, purpose))?;
    operation.append(part)?;
    with_token(|token| token.resume(session, operation))
}

fn sign(session: Session, data: Result<Option<&[u8]>>, out: Result<OutArray<u8>>) -> Result<()> {
    let data = checked(session, Purpose::Sign, data)?;
    let out = checked(session, Purpose::Sign, out)?;
    match with_token(|token| token.sign(session, data, out.room()))? {
        Signing::Needs(len) => out.needs(len),
        Signing::Ready(job) => out.put(job.run()?.as_bytes()),
    }
}

fn verify(session: Session, data: Result<Option<&[u8]>>, signature: Result<&[u8]>) -> Result<()> {
    let data = checked(session, Purpose::Verify, data)?;
    let signature = checked(session, Purpose::Verify, signature)?;
    with_token(|token| token.verify(session, data))?.run(signature)
}

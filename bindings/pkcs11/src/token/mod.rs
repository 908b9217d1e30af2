//! The token as one application sees it. Each public method is the `C_` function of the same name.
//!
//! This file has the sessions. Nothing of the store is trusted to stay as it was from one call to
//! the next, since other processes may change it.

mod handles;
mod login;
mod objects;
mod parts;
pub(crate) mod signing;

use std::collections::BTreeMap;
use std::sync::Arc;

use cryptoki_sys::*;
use picnic_token_format::contents::{Contents, Cost, Object, ObjectId, Serial};

use self::handles::Handles;
use self::signing::Operation;
use crate::seal::{Role, SealingKey};
use crate::store::Store;
use crate::{Result, info, require};

pub(crate) struct Token {
    store: Store,
    /// The cost of the PINs that are set from here on.
    cost: Cost,
    /// The token on which the open sessions were opened.
    serial: Serial,
    sessions: BTreeMap<CK_SESSION_HANDLE, Session>,
    last_session: CK_SESSION_HANDLE,
    /// One login holds for all of the application's sessions.
    login: Option<(Role, SealingKey)>,
    /// Objects that all sessions see, each of which ends with the session that made it.
    session_objects: BTreeMap<ObjectId, (CK_SESSION_HANDLE, Object)>,
    handles: Handles,
}

struct Session {
    writable: bool,
    /// What an active search has yet to return.
    search: Option<std::vec::IntoIter<CK_OBJECT_HANDLE>>,
    operation: Option<Operation>,
}

impl Token {
    pub(crate) fn new(store: Store, cost: Cost) -> Self {
        Self {
            store,
            cost,
            serial: Serial::default(),
            sessions: BTreeMap::new(),
            last_session: CK_INVALID_HANDLE,
            login: None,
            session_objects: BTreeMap::new(),
            handles: Handles::default(),
        }
    }

    pub(crate) fn get_token_info(&mut self) -> Result<CK_TOKEN_INFO> {
        let contents = self.store.read()?;
        let writing = self.sessions.values().filter(|s| s.writable).count();
        Ok(info::token(
            contents.as_deref(),
            self.sessions.len(),
            writing,
        ))
    }

    pub(crate) fn open_session(&mut self, flags: CK_FLAGS) -> Result<CK_SESSION_HANDLE> {
        let (serial, writable) = (flags & CKF_SERIAL_SESSION != 0, flags & CKF_RW_SESSION != 0);
        require(serial, CKR_SESSION_PARALLEL_NOT_SUPPORTED)?;
        let contents = self.store.read()?.ok_or(CKR_TOKEN_NOT_RECOGNIZED)?;
        if contents.serial != self.serial {
            self.close_all_sessions();
            self.serial = contents.serial;
        }
        let allowed = writable || self.role() != Some(Role::Officer);
        require(allowed, CKR_SESSION_READ_WRITE_SO_EXISTS)?;

        self.last_session = self.last_session.checked_add(1).ok_or(CKR_SESSION_COUNT)?;
        let session = Session {
            writable,
            search: None,
            operation: None,
        };
        self.sessions.insert(self.last_session, session);
        Ok(self.last_session)
    }

    pub(crate) fn close_session(&mut self, session: CK_SESSION_HANDLE) -> Result<()> {
        self.session(session)?;
        self.sessions.remove(&session);
        self.destroy_session_objects(|owner, _| owner == session);
        if self.sessions.is_empty() {
            self.end_login();
        }
        Ok(())
    }

    pub(crate) fn close_all_sessions(&mut self) {
        self.sessions.clear();
        self.destroy_session_objects(|_, _| true);
        self.end_login();
    }

    pub(crate) fn get_session_info(
        &mut self,
        session: CK_SESSION_HANDLE,
    ) -> Result<CK_SESSION_INFO> {
        let writable = self.session(session)?.writable;
        self.contents()?;
        Ok(CK_SESSION_INFO {
            slotID: info::SLOT,
            state: match (self.role(), writable) {
                (None, false) => CKS_RO_PUBLIC_SESSION,
                (None, true) => CKS_RW_PUBLIC_SESSION,
                (Some(Role::User), false) => CKS_RO_USER_FUNCTIONS,
                (Some(Role::User), true) => CKS_RW_USER_FUNCTIONS,
                (Some(Role::Officer), _) => CKS_RW_SO_FUNCTIONS,
            },
            flags: CKF_SERIAL_SESSION | if writable { CKF_RW_SESSION } else { 0 },
            ulDeviceError: 0,
        })
    }

    pub(crate) fn check_session(&mut self, session: CK_SESSION_HANDLE) -> Result<()> {
        self.session(session).map(|_| ())
    }

    fn session(&mut self, session: CK_SESSION_HANDLE) -> Result<&mut Session> {
        let session = self.sessions.get_mut(&session);
        session.ok_or(CKR_SESSION_HANDLE_INVALID)
    }

    fn contents(&mut self) -> Result<Arc<Contents>> {
        let contents = self.store.read()?;
        let ours = contents.filter(|contents| contents.serial == self.serial);
        self.notice_removal(ours.ok_or(CKR_DEVICE_REMOVED))
    }

    /// Changes the store, unless `change` fails. The serial number is compared under the lock, so
    /// that nothing sealed under one master key is ever written to a token that has another.
    fn update(&mut self, change: impl FnOnce(&Self, &mut Contents) -> Result<()>) -> Result<()> {
        let updated = self.store.update(|contents| {
            let ours = contents.filter(|contents| contents.serial == self.serial);
            let mut contents = ours.ok_or(CKR_DEVICE_REMOVED)?;
            change(self, &mut contents)?;
            Ok(contents)
        });
        self.notice_removal(updated)
    }

    /// A token that someone else has deleted or initialised again is like a card that has been
    /// pulled from its reader, which closes its sessions.
    fn notice_removal<T>(&mut self, result: Result<T>) -> Result<T> {
        if matches!(result, Err(CKR_DEVICE_REMOVED)) {
            self.close_all_sessions();
        }
        result
    }

    fn destroy_session_objects(&mut self, doomed: impl Fn(CK_SESSION_HANDLE, &Object) -> bool) {
        let objects = &mut self.session_objects;
        for (id, _) in objects.extract_if(.., |_, (owner, object)| doomed(*owner, object)) {
            self.handles.forget(id);
        }
    }
}

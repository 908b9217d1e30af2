//! The process's one [`Token`], from `C_Initialize` to `C_Finalize`.

#![forbid(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process;
use std::sync::{Mutex, MutexGuard};

use cryptoki_sys::*;

use crate::token::Token;
use crate::{Result, require};

struct Instance {
    /// A forked child is another application. It must initialise the library and log in itself.
    process: u32,
    token: Token,
}

static INSTANCE: Mutex<Option<Instance>> = Mutex::new(None);

fn lock() -> Result<MutexGuard<'static, Option<Instance>>> {
    let mut instance = INSTANCE.lock().map_err(|_| CKR_GENERAL_ERROR)?;
    instance.take_if(|instance| instance.process != process::id());
    Ok(instance)
}

/// Runs the body of an exported function, and keeps a panic from ending the application.
pub(super) fn entry(body: impl FnOnce() -> Result<()>) -> CK_RV {
    // A panic that leaves the token half changed also poisons its lock.
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(CKR_GENERAL_ERROR));
    result.err().unwrap_or(CKR_OK)
}

pub(super) fn with_token<T>(call: impl FnOnce(&mut Token) -> Result<T>) -> Result<T> {
    call(&mut lock()?.as_mut().ok_or(CKR_CRYPTOKI_NOT_INITIALIZED)?.token)
}

pub(super) fn initialize(token: Token) -> Result<()> {
    let mut instance = lock()?;
    require(instance.is_none(), CKR_CRYPTOKI_ALREADY_INITIALIZED)?;
    let process = process::id();
    *instance = Some(Instance { process, token });
    Ok(())
}

pub(super) fn finalize() -> Result<()> {
    require(lock()?.take().is_some(), CKR_CRYPTOKI_NOT_INITIALIZED)
}

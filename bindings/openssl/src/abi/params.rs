//! Lists of named values, in which everything but messages and signatures travels: OSSL_PARAM(3).

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::marker::PhantomData;
use std::{ptr, slice};

use super::constants::*;
use crate::error::{Error, Result};

const INTEGERS: [c_uint; 2] = [OSSL_PARAM_INTEGER, OSSL_PARAM_UNSIGNED_INTEGER];

/// `OSSL_PARAM`. Unless `data` is null, it points to `data_size` bytes that live for `'a`.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Param<'a> {
    key: *const c_char,
    data_type: c_uint,
    data: *mut c_void,
    data_size: usize,
    return_size: usize,
    lifetime: PhantomData<&'a [u8]>,
}

impl<'a> Param<'a> {
    pub(crate) const END: Self = Self {
        key: ptr::null(),
        ..Self::describe(c"", 0)
    };

    /// An entry without a value, for the lists that say what can be read or set.
    pub(crate) const fn describe(key: &'static CStr, data_type: c_uint) -> Self {
        Self {
            key: key.as_ptr(),
            data_type,
            data: ptr::null_mut(),
            data_size: 0,
            return_size: usize::MAX,
            lifetime: PhantomData,
        }
    }

    pub(crate) fn int(key: &'static CStr, value: &'a c_int) -> Self {
        Self::new(key, OSSL_PARAM_INTEGER, value)
    }

    pub(crate) fn uint(key: &'static CStr, value: &'a c_uint) -> Self {
        Self::new(key, OSSL_PARAM_UNSIGNED_INTEGER, value)
    }

    pub(crate) fn text(key: &'static CStr, value: &'a CStr) -> Self {
        // The terminator is there to be read, but is not counted.
        Self {
            data_size: value.count_bytes(),
            ..Self::new(key, OSSL_PARAM_UTF8_STRING, value)
        }
    }

    /// The memory of `value` as an octet string.
    pub(crate) fn octets<T: ?Sized>(key: &'static CStr, value: &'a T) -> Self {
        Self::new(key, OSSL_PARAM_OCTET_STRING, value)
    }

    fn new<T: ?Sized>(key: &'static CStr, data_type: c_uint, value: &'a T) -> Self {
        Self {
            data: ptr::from_ref(value).cast_mut().cast(),
            data_size: size_of_val(value),
            ..Self::describe(key, data_type)
        }
    }

    /// The value of the entry `key`, which must have one of these types.
    fn bytes(&self, key: &'static CStr, types: &[c_uint]) -> Result<&'a [u8]> {
        if !types.contains(&self.data_type) {
            return Err(Error::Param(key));
        }
        // SAFETY: by the invariant of `Param`.
        unsafe { super::bytes(self.data.cast(), self.data_size) }
    }

    fn is_named(&self, key: &CStr) -> bool {
        // SAFETY: a key is a terminated string.
        unsafe { super::text(self.key) == key }
    }
}

/// Counts the entries before the terminator.
///
/// # Safety
///
/// `list` points to a terminated list.
unsafe fn count(list: *const Param<'_>) -> usize {
    // SAFETY: the search stops at the terminator.
    let is_entry = |&index: &usize| unsafe { !(*list.add(index)).key.is_null() };
    (0..).take_while(is_entry).count()
}

/// Values that OpenSSL passes in: a terminated list, or null. Unknown keys are to be ignored.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Params<'a>(*const Param<'a>);

impl<'a> Params<'a> {
    pub(crate) fn contains(self, key: &CStr) -> bool {
        self.find(key).is_some()
    }

    pub(crate) fn octets(self, key: &'static CStr) -> Result<Option<&'a [u8]>> {
        self.value(key, &[OSSL_PARAM_OCTET_STRING])
    }

    /// An octet string for which a null pointer is not a missing value, but as [`super::bytes`]
    /// takes it: empty, or an error if it comes with a length.
    pub(crate) fn nullable_octets(self, key: &'static CStr) -> Option<Result<&'a [u8]>> {
        self.find(key)
            .map(|param| param.bytes(key, &[OSSL_PARAM_OCTET_STRING]))
    }

    pub(crate) fn text(self, key: &'static CStr) -> Result<Option<String>> {
        // Some callers count the terminator.
        let bytes = self.value(key, &[OSSL_PARAM_UTF8_STRING])?;
        let bytes = bytes.and_then(|bytes| bytes.split(|&byte| byte == 0).next());
        Ok(bytes.map(|bytes| String::from_utf8_lossy(bytes).into_owned()))
    }

    /// Whether an integer, of any width, is other than zero.
    pub(crate) fn flag(self, key: &'static CStr) -> Result<Option<bool>> {
        let bytes = self.value(key, &INTEGERS)?;
        Ok(bytes.map(|bytes| bytes.iter().any(|&byte| byte != 0)))
    }

    /// An entry with a null pointer has no value.
    fn value(self, key: &'static CStr, types: &[c_uint]) -> Result<Option<&'a [u8]>> {
        match self.find(key) {
            Some(param) if param.data.is_null() && types.contains(&param.data_type) => Ok(None),
            found => found.map(|param| param.bytes(key, types)).transpose(),
        }
    }

    fn find(self, key: &CStr) -> Option<&'a Param<'a>> {
        if self.0.is_null() {
            return None;
        }
        // SAFETY: the list is terminated, and is lent for `'a`.
        let list = unsafe { slice::from_raw_parts(self.0, count(self.0)) };
        list.iter().find(|param| param.is_named(key))
    }
}

/// Values that OpenSSL asks for: a terminated list of writable buffers, or null.
///
/// Each method does nothing unless its key is asked for. A null buffer asks only for the size.
#[repr(transparent)]
pub(crate) struct Request<'a>(*mut Param<'a>);

impl<'a> Request<'a> {
    /// Answers with a number that fits every integer of 32 or 64 bits.
    pub(crate) fn number(&mut self, key: &'static CStr, value: usize) -> Result<()> {
        let narrow = i32::try_from(value).map_err(|_| Error::Param(key))?;
        match self.find(key) {
            None => Ok(()),
            Some(param) if param.data_size == size_of::<i64>() => {
                self.answer(key, &INTEGERS, &i64::from(narrow).to_ne_bytes(), 8)
            }
            Some(param) if param.data_size == size_of::<i32>() || param.data.is_null() => {
                self.answer(key, &INTEGERS, &narrow.to_ne_bytes(), 4)
            }
            Some(_) => Err(Error::Param(key)),
        }
    }

    pub(crate) fn octets(&mut self, key: &'static CStr, value: &[u8]) -> Result<()> {
        self.answer(key, &[OSSL_PARAM_OCTET_STRING], value, value.len())
    }

    pub(crate) fn text(&mut self, key: &'static CStr, value: &CStr) -> Result<()> {
        let terminated = value.to_bytes_with_nul();
        self.answer(
            key,
            &[OSSL_PARAM_UTF8_STRING],
            terminated,
            value.count_bytes(),
        )
    }

    /// Answers with the address of a string.
    pub(crate) fn text_pointer(&mut self, key: &'static CStr, value: &'static CStr) -> Result<()> {
        let Some(param) = self.find(key) else {
            return Ok(());
        };
        if param.data_type != OSSL_PARAM_UTF8_PTR {
            return Err(Error::Param(key));
        }
        param.return_size = value.count_bytes();
        if !param.data.is_null() {
            // SAFETY: with this type, `data` points to a pointer, whatever `data_size` says.
            unsafe { param.data.cast::<*const c_char>().write(value.as_ptr()) };
        }
        Ok(())
    }

    /// Writes the first `len` bytes of `value`, and as many of the others as there is room for.
    fn answer(
        &mut self,
        key: &'static CStr,
        types: &[c_uint],
        value: &[u8],
        len: usize,
    ) -> Result<()> {
        let Some(param) = self.find(key) else {
            return Ok(());
        };
        if !types.contains(&param.data_type) {
            return Err(Error::Param(key));
        }
        param.return_size = len;
        if param.data.is_null() {
            return Ok(());
        }
        if param.data_size < len {
            return Err(Error::Param(key));
        }
        let written = value.len().min(param.data_size);
        // SAFETY: the buffer is writable, is the caller's own, and has at least `written` bytes.
        unsafe { ptr::copy_nonoverlapping(value.as_ptr(), param.data.cast(), written) };
        Ok(())
    }

    fn find(&mut self, key: &CStr) -> Option<&mut Param<'a>> {
        if self.0.is_null() {
            return None;
        }
        // SAFETY: the list is terminated, and is lent to this call alone.
        let list = unsafe { slice::from_raw_parts_mut(self.0, count(self.0)) };
        list.iter_mut().find(|param| param.is_named(key))
    }
}

/// `OSSL_CALLBACK`, which takes values from the provider.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Callback(unsafe extern "C" fn(*const Param<'_>, *mut c_void) -> c_int);

impl Callback {
    /// Passes `params` on, with a terminator.
    ///
    /// # Safety
    ///
    /// `argument` is the one that OpenSSL passed with this callback.
    pub(crate) unsafe fn call(self, params: &[Param<'_>], argument: *mut c_void) -> Result<()> {
        let list = [params, &[Param::END]].concat();
        // SAFETY: the list is terminated and outlives the call, which only reads it.
        match unsafe { self.0(list.as_ptr(), argument) } {
            0 => Err(Error::Declined),
            _ => Ok(()),
        }
    }
}

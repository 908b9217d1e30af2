//! The application's pointers, checked as far as they can be.
//!
//! # Safety
//!
//! Every function here relies on what PKCS #11 asks of an application: a pointer is null, or else
//! valid for the stated number of elements until the call returns, and nothing else writes to them
//! meanwhile. Alignment is not assumed. Outputs are written through raw pointers and after the
//! inputs have been used, so they may be uninitialised and may overlap the inputs.

use std::ptr::NonNull;

use cryptoki_sys::*;

use crate::parameter::Parameter;
use crate::template::Attribute;
use crate::vendor::CKM_PICNIC;
use crate::{Result, require};

pub(super) unsafe fn read<T>(pointer: *const T) -> Result<T> {
    require(!pointer.is_null(), CKR_ARGUMENTS_BAD)?;
    // SAFETY: it is not null, so it points to a `T`.
    Ok(unsafe { pointer.read_unaligned() })
}

/// The length of an array that could exist. Null is the empty array.
pub(super) fn array_len<T>(pointer: *const T, len: CK_ULONG) -> Result<usize> {
    let len = usize::try_from(len).map_err(|_| CKR_ARGUMENTS_BAD)?;
    let possible = len <= isize::MAX as usize / size_of::<T>() && (len == 0 || !pointer.is_null());
    require(possible, CKR_ARGUMENTS_BAD).map(|()| len)
}

pub(super) unsafe fn bytes<'a>(pointer: *const u8, len: CK_ULONG) -> Result<&'a [u8]> {
    Ok(match array_len(pointer, len)? {
        0 => &[],
        // SAFETY: it is not null, so it points to `len` bytes, and `len` fits in an `isize`.
        len => unsafe { std::slice::from_raw_parts(pointer, len) },
    })
}

/// A buffer to fill. It is zeroed first, since a slice may not cover uninitialised bytes.
pub(super) unsafe fn zeroed<'a>(pointer: *mut u8, len: CK_ULONG) -> Result<&'a mut [u8]> {
    Ok(match array_len(pointer, len)? {
        0 => &mut [],
        // SAFETY: it is not null, so it points to room for `len` bytes, and `len` fits in an `isize`.
        len => unsafe {
            pointer.write_bytes(0, len);
            std::slice::from_raw_parts_mut(pointer, len)
        },
    })
}

pub(super) unsafe fn template<'a>(
    array: *const CK_ATTRIBUTE,
    count: CK_ULONG,
) -> Result<Vec<Attribute<'a>>> {
    // SAFETY: the index is within the array, and each attribute's pointer goes with its length.
    let attribute = |index| unsafe {
        let attribute = read(array.add(index))?;
        let value = bytes(attribute.pValue.cast(), attribute.ulValueLen)?;
        Ok((attribute.type_, value))
    };
    (0..array_len(array, count)?).map(attribute).collect()
}

/// The parameter of a mechanism, which must be `CKM_PICNIC`.
pub(super) unsafe fn parameter<'a>(mechanism: &CK_MECHANISM) -> Result<Parameter<'a>> {
    require(mechanism.mechanism == CKM_PICNIC, CKR_MECHANISM_INVALID)?;
    if mechanism.ulParameterLen == 0 {
        return Ok(Parameter::ABSENT);
    }
    let invalid = CKR_MECHANISM_PARAM_INVALID;
    let len = size_of::<CK_SIGN_ADDITIONAL_CONTEXT>() as CK_ULONG;
    require(mechanism.ulParameterLen == len, invalid)?;
    // SAFETY: the parameter has the structure's length, and the context's pointer goes with its length.
    unsafe {
        let given: CK_SIGN_ADDITIONAL_CONTEXT =
            read(mechanism.pParameter.cast()).map_err(|_| invalid)?;
        Ok(Parameter {
            hedge: given.hedgeVariant,
            context: bytes(given.pContext, given.ulContextLen).map_err(|_| invalid)?,
        })
    }
}

/// The place for one result. It is checked first, so that no work is done whose result is lost.
pub(super) struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    pub(super) unsafe fn new(pointer: *mut T) -> Result<Self> {
        NonNull::new(pointer).map(Self).ok_or(CKR_ARGUMENTS_BAD)
    }

    pub(super) fn put(self, value: T) -> Result<()> {
        // SAFETY: `new` was given room for a `T`.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }
}

/// The place for a result of variable length, or, if null, a request for that length alone.
pub(super) struct OutArray<T> {
    array: Option<NonNull<T>>,
    room: usize,
    len: Out<CK_ULONG>,
}

impl<T: Copy> OutArray<T> {
    /// `*len` holds the room in `array`, and will hold the length of the result.
    pub(super) unsafe fn new(array: *mut T, len: *mut CK_ULONG) -> Result<Self> {
        // SAFETY: `len` is valid. In a request for the length it need not be initialised.
        unsafe { Self::with_room(array, if array.is_null() { 0 } else { read(len)? }, len) }
    }

    pub(super) unsafe fn with_room(
        array: *mut T,
        room: CK_ULONG,
        len: *mut CK_ULONG,
    ) -> Result<Self> {
        Ok(Self {
            array: NonNull::new(array),
            room: usize::try_from(room).unwrap_or(usize::MAX),
            // SAFETY: `len` is valid.
            len: unsafe { Out::new(len) }?,
        })
    }

    pub(super) fn room(&self) -> usize {
        self.room
    }

    /// Says how long the result is, without giving it.
    pub(super) fn needs(self, len: usize) -> Result<()> {
        self.len.put(len as CK_ULONG)?;
        require(self.array.is_none(), CKR_BUFFER_TOO_SMALL)
    }

    pub(super) fn put(self, values: &[T]) -> Result<()> {
        let Some(array) = self.array.filter(|_| values.len() <= self.room) else {
            return self.needs(values.len());
        };
        let (from, to) = (values.as_ptr().cast::<u8>(), array.as_ptr().cast::<u8>());
        // SAFETY: the array has room for the values, which are ours and so do not overlap it.
        unsafe { from.copy_to_nonoverlapping(to, size_of_val(values)) };
        self.len.put(values.len() as CK_ULONG)
    }
}

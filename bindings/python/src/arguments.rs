//! Python arguments as Rust values.

use std::ops::Deref;

use picnic_signatures::keyfile::Format;
use picnic_signatures::{Options, ParameterSet};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};
use zeroize::Zeroizing;

use crate::error::exception;

/// The contents of a bytes-like object, in memory that cannot change.
///
/// A standard set reads a message twice to sign, and can disclose the key if the two reads differ.
/// So only `bytes` is borrowed. All else is copied, even if read-only: it may be a view of what is not.
pub(crate) struct Bytes(PyBackedBytes);

impl FromPyObject<'_, '_> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let bytes = match object.cast::<PyBytes>() {
            Ok(bytes) => bytes.to_owned(),
            Err(_) => PyMemoryView::from(&object)?
                .call_method0(intern!(object.py(), "tobytes"))?
                .cast_into()?,
        };
        Ok(Self(bytes.into()))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// A bytes-like object, or a string in UTF-8.
pub(crate) struct BytesOrText(pub(crate) Bytes);

impl FromPyObject<'_, '_> for BytesOrText {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match object.cast::<PyString>() {
            Ok(text) => Bytes(text.encode_utf8()?.into()),
            Err(_) => object.extract()?,
        }))
    }
}

/// A private key or a passphrase, in a copy that is wiped.
///
/// A `bytearray` is the one type that its owner can wipe, so it must not pass through `bytes`.
pub(crate) struct Secret(pub(crate) Zeroizing<Vec<u8>>);

impl FromPyObject<'_, '_> for Secret {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(Zeroizing::new(match object.cast::<PyByteArray>() {
            Ok(array) => array.to_vec(),
            Err(_) => object.extract::<BytesOrText>()?.0.to_vec(),
        })))
    }
}

pub(crate) fn or_empty(text: &Option<BytesOrText>) -> &[u8] {
    text.as_ref().map_or(&[], |text| &text.0)
}

/// The options with the argument `context`.
pub(crate) fn options(context: Option<BytesOrText>) -> PyResult<Options> {
    Options::new()
        .context(or_empty(&context))
        .map_err(exception)
}

pub(crate) fn parameter_set(name: &str) -> PyResult<ParameterSet> {
    name.parse().map_err(|_| {
        let known = ParameterSet::ALL.map(ParameterSet::name).join(", ");
        PyValueError::new_err(format!("unknown parameter set {name:?}; there are {known}, of which the KKW sets are unreviewed"))
    })
}

pub(crate) fn encoding(name: &str) -> PyResult<Format> {
    match name {
        "pem" => Ok(Format::Pem),
        "der" => Ok(Format::Der),
        "raw" => Ok(Format::Raw),
        _ => Err(PyValueError::new_err(format!(
            "unknown encoding {name:?}; there are pem, der and raw"
        ))),
    }
}

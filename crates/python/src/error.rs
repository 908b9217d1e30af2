//! The library's errors as Python exceptions.

use picnic_signatures::{Error, keyfile};
use pyo3::exceptions::{PyException, PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(
    picnic_signatures,
    InvalidSignature,
    PyException,
    "A signature is not valid for its key and message.\n\n\
     After verify_batch, `indices` holds the position of each item that is not."
);

pub(crate) fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::InvalidSignature(_) => InvalidSignature::new_err(message),
        Error::Io(error) => error.into(),
        // No argument is at fault in these.
        Error::MessageChanged
        | Error::Random
        | Error::UnknownBackend
        | Error::UnsupportedBackend(_) => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub(crate) fn key_exception(error: keyfile::Error) -> PyErr {
    match error {
        keyfile::Error::Key(error) => exception(error),
        _ => PyValueError::new_err(error.to_string()),
    }
}

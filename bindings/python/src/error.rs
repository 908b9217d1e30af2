//! The library's errors as Python exceptions.

use picnic_signatures::keyfile::{self, Fingerprint};
use picnic_signatures::{Error, VerifyingKey};
use pyo3::exceptions::{PyException, PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(
    picnic_signatures,
    InvalidSignature,
    PyException,
    "A signature is not valid for its key and message.\n\n\
     After verify_batch, `indices` holds the position of each item that is not."
);

create_exception!(
    picnic_signatures,
    BrokenSet,
    InvalidSignature,
    "A signature was not checked, because those of its key's parameter set can be forged."
);

/// The library's refusal of a broken set, with the key and this package's own way on.
pub(crate) fn refusal(key: &VerifyingKey, error: &Error) -> String {
    format!(
        "{}: {error} or pass allow_broken=True",
        Fingerprint::of(key)
    )
}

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
        keyfile::Error::Io(error) => error.into(),
        _ => PyValueError::new_err(error.to_string()),
    }
}

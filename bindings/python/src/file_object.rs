//! Python's binary file objects as Rust readers.

use std::io::{self, Read, Seek, SeekFrom};

use pyo3::exceptions::{PyBlockingIOError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::arguments::Bytes;

/// An object with a `read` method. Each call takes the GIL, and an exception becomes the payload of
/// an `io::Error`, from which PyO3 recovers it.
pub(crate) struct FileObject(pub(crate) Py<PyAny>);

impl FileObject {
    fn read_into(&self, py: Python<'_>, buffer: &mut [u8]) -> PyResult<usize> {
        // An object that is written in C may never run the handlers itself.
        py.check_signals()?;
        let piece = (self.0.bind(py)).call_method1(intern!(py, "read"), (buffer.len(),))?;
        // To take this for the end of the file would be to sign only its start.
        if piece.is_none() {
            return Err(PyBlockingIOError::new_err(
                "the file is non-blocking, and has no data yet",
            ));
        }
        let piece: Bytes = piece.extract()?;
        let room = buffer.get_mut(..piece.len());
        let room = room.ok_or_else(|| PyValueError::new_err("read returned too many bytes"))?;
        room.copy_from_slice(&piece);
        Ok(piece.len())
    }

    /// The new position, or none if the object cannot seek.
    fn seek_to(&self, py: Python<'_>, position: SeekFrom) -> PyResult<Option<u64>> {
        let file = self.0.bind(py);
        if !(file.hasattr("seekable")? && file.call_method0("seekable")?.is_truthy()?) {
            return Ok(None);
        }
        match position {
            SeekFrom::Start(offset) => file.call_method1("seek", (offset, 0)),
            SeekFrom::Current(offset) => file.call_method1("seek", (offset, 1)),
            SeekFrom::End(offset) => file.call_method1("seek", (offset, 2)),
        }?;
        file.call_method0("tell")?.extract().map(Some)
    }
}

impl Read for FileObject {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| self.read_into(py, buffer)).map_err(io::Error::other)
    }
}

impl Seek for FileObject {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let position = Python::attach(|py| self.seek_to(py, position)).map_err(io::Error::other)?;
        position.ok_or(io::ErrorKind::NotSeekable.into())
    }
}

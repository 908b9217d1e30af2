//! Verifying many signatures on several threads.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use picnic_signatures::{Error, Options};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rayon::ThreadPoolBuilder;

use crate::arguments::Bytes;
use crate::error::{InvalidSignature, exception};
use crate::public_key::PublicKey;

/// A key, a signature and a message.
type Item = (PublicKey, Bytes, Bytes);

/// Items are drawn a round at a time, which bounds memory and the wait after Ctrl-C.
const ITEMS_PER_THREAD: usize = 128;

/// Verifies each `(public_key, signature, data)`, on `threads` threads or else on all cores.
///
/// If any is not valid, this raises `InvalidSignature`, whose `indices` are the positions of all such.
#[pyfunction]
#[pyo3(signature = (items, *, threads = None))]
pub(crate) fn verify_batch(items: &Bound<'_, PyAny>, threads: Option<isize>) -> PyResult<()> {
    let py = items.py();
    let cores = available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = match threads {
        None => cores,
        Some(threads @ 1..) => threads.unsigned_abs().min(cores),
        Some(_) => return Err(PyValueError::new_err("threads must be at least 1")),
    };

    let mut items = items.try_iter()?.map(|item| item?.extract::<Item>()).fuse();
    let (mut count, mut invalid) = (0, Vec::new());
    loop {
        let round = items.by_ref().take(threads * ITEMS_PER_THREAD);
        let round = round.collect::<PyResult<Vec<_>>>()?;
        if round.is_empty() {
            break;
        }
        for result in py.detach(|| verify_round(&round, threads))? {
            match result {
                Ok(()) => {}
                Err(Error::InvalidSignature(rejection)) => invalid.push((count, rejection)),
                Err(error) => return Err(exception(error)),
            }
            count += 1;
        }
        py.check_signals()?;
    }

    let Some((first, rejection)) = invalid.first() else {
        return Ok(());
    };
    let error = InvalidSignature::new_err(format!(
        "invalid signatures: {} of {count}, the first at index {first}: {rejection}",
        invalid.len()
    ));
    let indices = PyTuple::new(py, invalid.iter().map(|(index, _)| index))?;
    error.value(py).setattr("indices", indices)?;
    Err(error)
}

/// Uses a pool of its own. The global one would be left without threads in a forked process.
fn verify_round(round: &[Item], threads: usize) -> PyResult<Vec<Result<(), Error>>> {
    let verify = |threads| {
        let items = round.iter();
        let items = items.map(|(key, signature, data)| (&key.0, &**data, &**signature));
        picnic_signatures::verify_batch(items, &Options::new().threads(threads))
    };
    match threads.min(round.len()) {
        1 => Ok(verify(false)),
        threads => ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_scoped(|thread| thread.run(), |pool| pool.install(|| verify(true)))
            .map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}"))),
    }
}

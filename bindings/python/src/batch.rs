//! Verifying many signatures on several threads.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use picnic_signatures::{Error, Options};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rayon::ThreadPoolBuilder;

use crate::arguments::{self, Bytes, BytesOrText};
use crate::error::{BrokenSet, InvalidSignature, exception, refusal};
use crate::public_key::PublicKey;

/// A key, a signature and a message.
type Item = (PublicKey, Bytes, Bytes);

/// Items are drawn a round at a time, which bounds memory and the wait after Ctrl-C.
const ITEMS_PER_THREAD: usize = 128;

/// Verifies each `(public_key, signature, data)`, on `threads` threads or else on all cores.
/// The one `context` is for every item.
///
/// If any is not valid, this raises `InvalidSignature`, whose `indices` are the positions of all such.
/// That is a `BrokenSet` if any has a Picnic3 key, unless `allow_broken` accepts those.
#[pyfunction]
#[pyo3(signature = (items, *, context = None, threads = None, allow_broken = false))]
pub(crate) fn verify_batch(
    items: &Bound<'_, PyAny>,
    context: Option<BytesOrText>,
    threads: Option<isize>,
    allow_broken: bool,
) -> PyResult<()> {
    let py = items.py();
    let cores = available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = match threads {
        None => cores,
        Some(threads @ 1..) => threads.unsigned_abs().min(cores),
        Some(_) => return Err(PyValueError::new_err("threads must be at least 1")),
    };

    let mut items = items.try_iter()?.map(|item| item?.extract::<Item>()).fuse();
    let (mut count, mut invalid, mut refused) = (0, Vec::new(), None);
    let options = arguments::options(context)?.allow_broken(allow_broken);
    loop {
        let round = items.by_ref().take(threads * ITEMS_PER_THREAD);
        let round = round.collect::<PyResult<Vec<_>>>()?;
        if round.is_empty() {
            break;
        }
        let results = py.detach(|| verify_round(&round, threads, options))?;
        for ((key, ..), result) in round.iter().zip(results) {
            match result {
                Ok(()) => {}
                Err(Error::InvalidSignature(rejection)) => invalid.push((count, Some(rejection))),
                Err(error @ Error::BrokenSet { .. }) => {
                    refused.get_or_insert_with(|| {
                        format!("at index {count}, {}", refusal(&key.0, &error))
                    });
                    invalid.push((count, None));
                }
                Err(error @ Error::ContextRefused) => {
                    return Err(PyValueError::new_err(format!("at index {count}, {error}")));
                }
                Err(error) => return Err(exception(error)),
            }
            count += 1;
        }
        py.check_signals()?;
    }

    let summary = format!("invalid signatures: {} of {count}", invalid.len());
    let error = match (refused, invalid.first()) {
        (Some(refusal), _) => BrokenSet::new_err(format!("{summary}; {refusal}")),
        (None, Some((first, Some(rejection)))) => InvalidSignature::new_err(format!(
            "{summary}, the first at index {first}: {rejection}"
        )),
        (None, _) => return Ok(()),
    };
    let indices = PyTuple::new(py, invalid.iter().map(|(index, _)| index))?;
    error.value(py).setattr("indices", indices)?;
    Err(error)
}

/// Uses a pool of its own. The global one would be left without threads in a forked process.
fn verify_round(
    round: &[Item],
    threads: usize,
    options: Options,
) -> PyResult<Vec<Result<(), Error>>> {
    let verify = |threads| {
        let items = round.iter();
        let items = items.map(|(key, signature, data)| (&key.0, &**data, &**signature));
        picnic_signatures::verify_batch(items, &options.threads(threads))
    };
    match threads.min(round.len()) {
        1 => Ok(verify(false)),
        threads => ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_scoped(|thread| thread.run(), |pool| pool.install(|| verify(true)))
            .map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}"))),
    }
}

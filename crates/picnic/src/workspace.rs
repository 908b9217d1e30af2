//! The memory that a proof works in, and how the work is cut to fit it.

use core::ops::{Deref, DerefMut};

use picnic_kernels::{Worker, secret};

use crate::bytes::take_mut;

/// How an engine trades memory for time. No plan changes the bytes of a proof.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The most repetitions in a batch, each of which has its own lanes. At least 1.
    pub width: usize,
    /// Whether results that are needed again are kept. Otherwise they are recomputed, and memory
    /// holds one batch per worker.
    pub keep: bool,
    /// The batches in progress at once, each on its own thread. At least 1. ZKB++ uses one only: its
    /// time is that of a sponge over all repetitions, which cannot be split.
    pub workers: usize,
}

impl Plan {
    /// The words that a batch lends to the hash. A plan that keeps nothing is for devices whose
    /// only backend has small states, and leaves them on the stack.
    pub(crate) const fn words_to_hash(&self) -> usize {
        if self.keep { Worker::WORDS_TO_HASH } else { 0 }
    }
}

/// Words per cache line. A vector that straddles two lines takes twice as long to load.
const LINE: usize = 8;

/// The words that [`split`] needs for areas of these lengths.
pub(crate) fn total(lens: &[usize]) -> usize {
    LINE - 1 + lens.iter().map(|&len| whole_lines(len)).sum::<usize>()
}

pub(crate) fn whole_lines(words: usize) -> usize {
    words.next_multiple_of(LINE)
}

/// Cuts a workspace into areas of these lengths in words, each of which starts a cache line.
pub(crate) fn split<const N: usize>(workspace: &mut [u64], lens: [usize; N]) -> [&mut [u64]; N] {
    let misalignment = workspace.as_ptr().addr().wrapping_neg() / 8 % LINE;
    let mut rest = &mut workspace[misalignment..];
    lens.map(|len| &mut take_mut(&mut rest, whole_lines(len))[..len])
}

pub(crate) fn as_bytes(words: &mut [u64]) -> &mut [u8] {
    bytemuck::cast_slice_mut(words)
}

/// Memory that is wiped however its use ends.
pub(crate) struct Wiped<'a>(pub(crate) &'a mut [u64]);

impl Deref for Wiped<'_> {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        self.0
    }
}

impl DerefMut for Wiped<'_> {
    fn deref_mut(&mut self) -> &mut [u64] {
        self.0
    }
}

impl Drop for Wiped<'_> {
    fn drop(&mut self) {
        secret::wipe(self.0);
    }
}

/// Lends a workspace from the heap.
///
/// With `std`, each thread keeps its last one, which holds no secret, for its next call. Allocators
/// return blocks of this size to the system, and the page faults would add a fifth to a signature.
#[cfg(feature = "alloc")]
pub(crate) fn with_workspace<T>(len: usize, work: impl FnOnce(&mut [u64]) -> T) -> T {
    use alloc::vec::Vec;

    #[cfg(feature = "std")]
    std::thread_local!(static SPARE: core::cell::Cell<Vec<u64>> = const { core::cell::Cell::new(Vec::new()) });

    #[cfg(feature = "std")]
    let mut workspace = SPARE.try_with(core::cell::Cell::take).unwrap_or_default();
    #[cfg(not(feature = "std"))]
    let mut workspace = Vec::new();
    if workspace.len() < len {
        workspace = alloc::vec![0; len];
    }
    let result = work(&mut workspace[..len]);
    #[cfg(feature = "std")]
    let _ = SPARE.try_with(|spare| spare.set(workspace));
    result
}

/// Runs every job, with `scratch` divided equally among `workers` threads.
///
/// The caller is one of the workers, so a pool that is slow to wake costs little.
pub(crate) fn run_jobs<J>(
    workers: usize,
    scratch: &mut [u64],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J, &mut [u64]) + Sync,
) {
    let share = scratch.len() / workers;
    #[cfg(feature = "rayon")]
    if workers > 1 {
        let jobs = std::sync::Mutex::new(jobs);
        let next = || jobs.lock().ok()?.next();
        let worker = |scratch: &mut [u64]| {
            core::iter::from_fn(next).for_each(|job| work(job, scratch));
            // The job may be any circuit's.
            secret::wipe_stack_by::<{ secret::ANY_STACK }>();
        };
        let (own, others) = scratch.split_at_mut(share);
        return rayon::in_place_scope(|scope| {
            for scratch in others.chunks_exact_mut(share) {
                scope.spawn(|_| worker(scratch));
            }
            worker(own);
        });
    }
    for job in jobs {
        work(job, &mut scratch[..share]);
    }
}

//! The same work on many files, on several threads, with a line for each in the order given.
//!
//! A worker takes a file from opening to its finished output, so that one file's wait for the disk
//! overlaps another's hashing, and only as many files are open as there are workers.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZero;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::failure::{Context, Failure, Result, Status};
use crate::output::with_suffix;
use crate::{console, escape};

/// The most threads that can be asked for.
const MAX_JOBS: i64 = 1024;

/// What became of a file: its line for standard output, if it has one, or its failure.
pub(crate) type Outcome = Result<Option<String>>;

/// FILE.sig, where the signature of `file` is unless the user names another place.
pub(crate) fn signature_path(file: &Path) -> PathBuf {
    with_suffix(file, ".sig")
}

/// The files of a command, and how many of them to work on at once.
#[derive(clap::Args)]
pub(crate) struct Batch {
    /// Work on this many files at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,

    /// The files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub(crate) files: Vec<PathBuf>,
}

impl Batch {
    /// Leaves out each file that is the signature of another, so that `*` can name a signed folder.
    /// Returns those files.
    ///
    /// This goes by names. Going by links would let whoever plants one choose a file to be skipped.
    pub(crate) fn skip_signatures(&mut self) -> Vec<PathBuf> {
        let signature_of = |file: &Path| comparable(&signature_path(file));
        let signatures = HashSet::<_>::from_iter(self.files.iter().map(|file| signature_of(file)));
        let is_signature = |file: &mut PathBuf| signatures.contains(&comparable(file));
        let skipped = Vec::from_iter(self.files.extract_if(.., is_signature));
        // Nothing reads or writes the signature of a file that is skipped, so say that it is there.
        let unused = HashSet::<_>::from_iter(skipped.iter().map(|file| signature_of(file)));
        for file in skipped
            .iter()
            .filter(|file| unused.contains(&comparable(file)))
        {
            let name = escape::name(file);
            console::note(format_args!(
                "{name}: skipped, as the signature of a signature"
            ));
        }
        skipped
    }

    /// Does `work` for every file, whatever becomes of the others. The status is the worst one.
    pub(crate) fn run(&self, work: impl Fn(&Path) -> Outcome + Sync) -> Result {
        let mut report = Report::default();
        match &self.files[..] {
            [file] => return work(file)?.map_or(Ok(()), console::line),
            files => in_order(files, self.jobs(), work, |outcome| report.add(outcome))?,
        }
        report.finish(self.files.len())
    }

    fn jobs(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = self.jobs.map_or_else(cores, usize::from);
        jobs.min(self.files.len())
    }
}

/// `path` without the `./` that would make two spellings of it differ.
fn comparable(path: &Path) -> PathBuf {
    let parts = path.components();
    parts.filter(|part| *part != Component::CurDir).collect()
}

/// Passes each file's outcome to `done`, as soon as all before it have been passed.
fn in_order(
    files: &[PathBuf],
    jobs: usize,
    work: impl Fn(&Path) -> Outcome + Sync,
    mut done: impl FnMut(Outcome),
) -> Result {
    let (taken, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, jobs) {
            let worker = move || {
                loop {
                    let index = taken.fetch_add(1, Ordering::Relaxed);
                    let Some(file) = files.get(index) else { break };
                    if sender.send((index, work(file))).is_err() {
                        break;
                    }
                }
            };
            let spawned = thread::Builder::new().spawn_scoped(scope, worker);
            spawned.context("cannot start a thread (try a lower --jobs)")?;
        }

        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, outcome) in receiver {
            early.insert(index, outcome);
            while let Some(outcome) = early.remove(&next) {
                done(outcome);
                next += 1;
            }
        }
        Ok(())
    })
}

#[derive(Default)]
struct Report {
    failed: usize,
    worst: Option<Status>,
    /// Losing standard output, as to `head`, fails the command but leaves no file undone.
    lost_stdout: Option<Failure>,
}

impl Report {
    fn add(&mut self, outcome: Outcome) {
        match outcome {
            Ok(Some(line)) if self.lost_stdout.is_none() => {
                self.lost_stdout = console::line(line).err();
            }
            Ok(_) => {}
            Err(failure) => {
                console::complain(&failure);
                self.failed += 1;
                self.worst = self.worst.max(Some(failure.status()));
            }
        }
    }

    fn finish(self, total: usize) -> Result {
        let summary = format!("{} of {total} files failed", self.failed);
        let failed = self.worst.map(|worst| Failure::with_status(worst, summary));
        self.lost_stdout.or(failed).map_or(Ok(()), Err)
    }
}

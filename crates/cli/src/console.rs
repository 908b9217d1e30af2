//! Lines for people and scripts. `println!` would neither escape them nor survive a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use crate::failure::{Context, Failure, Result};
use crate::{escape, progress};

/// Prints one line of results on standard output, escaped.
pub(crate) fn line(line: impl Display) -> Result {
    lines([line])
}

/// Prints a short report in one write, so that a reader such as `grep -q` may stop at any line.
pub(crate) fn lines(lines: impl IntoIterator<Item = impl Display>) -> Result {
    let escaped = |line: String| escape::text(&line) + "\n";
    document(String::from_iter(
        lines.into_iter().map(|line| escaped(line.to_string())),
    ))
}

/// Prints text of several lines on standard output, as it is. Users' text in it must be escaped.
pub(crate) fn document(text: impl AsRef<[u8]>) -> Result {
    let mut stdout = io::stdout();
    progress::suspend(|| stdout.write_all(text.as_ref()).and(stdout.flush()))
        .context("standard output")
}

/// Prints one line that is not a result on standard error, escaped.
pub(crate) fn note(note: impl Display) {
    let line = format!("picnic: {}\n", escape::text(&note.to_string()));
    // There is nowhere left to report a failure to, and the exit status does not depend on it.
    let _ = progress::suspend(|| io::stderr().write_all(line.as_bytes()));
}

/// Prints a failure on standard error.
pub(crate) fn complain(failure: &Failure) {
    note(failure.message());
}

//! Why a command failed, and the exit status that says so.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use crate::escape;

/// The result of anything that a command does.
pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

/// An exit status other than success. Of several, the greatest is the command's.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Status {
    /// A signature or proof was checked and does not verify, or an audit found something.
    Invalid = 1,
    /// Anything else.
    Error = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// A one-line message and an exit status. The message is escaped when it is printed.
#[derive(Debug)]
pub(crate) struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    /// A failure with [`Status::Error`], which is also what `?` makes of any error.
    pub(crate) fn new(message: impl Display) -> Self {
        Self::with_status(Status::Error, message)
    }

    /// A failure with [`Status::Invalid`].
    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::with_status(Status::Invalid, message)
    }

    pub(crate) fn with_status(status: Status, message: impl Display) -> Self {
        let message = message.to_string();
        Self { status, message }
    }

    /// Puts the name of the file at fault before the message.
    pub(crate) fn about(self, path: &Path) -> Self {
        self.context(escape::name(path))
    }

    /// Puts `context` and a colon before the message.
    pub(crate) fn context(self, context: impl Display) -> Self {
        Self::with_status(self.status, format_args!("{context}: {}", self.message))
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

/// [`Failure::about`] and [`Failure::context`] for results.
pub(crate) trait Context<T> {
    fn about(self, path: &Path) -> Result<T>;
    fn context(self, context: impl Display) -> Result<T>;
}

impl<T, E: Into<Failure>> Context<T> for std::result::Result<T, E> {
    fn about(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().about(path))
    }

    fn context(self, context: impl Display) -> Result<T> {
        self.map_err(|error| error.into().context(context))
    }
}

/// Returns a [`Failure::new`] with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::failure::Failure::new(format_args!($($message)*)))
    };
}
pub(crate) use bail;

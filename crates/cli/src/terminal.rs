//! Reading one line from the terminal, unseen and byte for byte.
//!
//! The terminal's own line editing stays on, so the user's erase keys work as in any other program.
//! The crates for this job edit the line themselves, and drop or replace some of what is typed.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use nix::sys::signal::{SigSet, Signal};
use nix::sys::termios::{InputFlags, LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};
use nix::unistd::{getpgrp, tcgetpgrp};
use zeroize::Zeroizing;

use crate::failure::{Result, bail};

/// The longest line that Linux's terminals hold, with its end.
const MAX_LINE_LEN: usize = 4096;

/// The question that is being asked, where a signal can find it.
static ASKING: Mutex<Option<Question>> = Mutex::new(None);

/// A terminal whose echo is off until this is dropped.
struct Question {
    terminal: File,
    prompt: String,
    settings: Termios,
}

impl Question {
    fn show(&mut self) -> Result {
        let mut hidden = self.settings.clone();
        hidden.local_flags.remove(LocalFlags::ECHO);
        (hidden.local_flags).insert(LocalFlags::ICANON | LocalFlags::ECHONL);
        hidden.input_flags.remove(InputFlags::ISTRIP);
        hidden.input_flags.insert(InputFlags::ICRNL);
        self.apply(SetArg::TCSANOW, &hidden)?;
        Ok(self.terminal.write_all(self.prompt.as_bytes())?)
    }

    /// Discards a half-typed answer, which the shell would otherwise read and show.
    fn withdraw(&self) {
        // If this fails, the terminal is gone or is another job's.
        let _ = self.apply(SetArg::TCSAFLUSH, &self.settings);
    }

    fn apply(&self, when: SetArg, settings: &Termios) -> Result {
        if tcgetpgrp(&self.terminal)? != getpgrp() {
            bail!("the command is running in the background");
        }
        Ok(tcsetattr(&self.terminal, when, settings)?)
    }
}

impl Drop for Question {
    fn drop(&mut self) {
        // Unlike `withdraw`, this keeps the answer to a next question that was typed ahead.
        let _ = self.apply(SetArg::TCSANOW, &self.settings);
    }
}

fn asking() -> MutexGuard<'static, Option<Question>> {
    ASKING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows `prompt`, and returns the line that is typed, without its end.
pub(crate) fn read_hidden(prompt: String) -> Result<Zeroizing<Vec<u8>>> {
    // A read from the background then fails. Otherwise it would suspend every thread, even the one
    // that is about to deliver the signal of a `kill`.
    SigSet::from(Signal::SIGTTIN).thread_block()?;
    let mut terminal = File::options().read(true).write(true).open("/dev/tty")?;
    let question = Question {
        terminal: terminal.try_clone()?,
        prompt,
        settings: tcgetattr(&terminal)?,
    };
    let shown = asking().insert(question).show();
    let line = shown.and_then(|()| read_line(&mut terminal));
    *asking() = None;
    line
}

fn read_line(terminal: &mut File) -> Result<Zeroizing<Vec<u8>>> {
    let (mut line, mut len) = (Zeroizing::new(vec![0; MAX_LINE_LEN]), 0);
    // One read gives the whole line, unless Ctrl-D was pressed in the middle of it.
    while !line[..len].ends_with(b"\n") {
        match terminal.read(&mut line[len..])? {
            0 => bail!("the input ended before the line did"),
            count => len += count,
        }
    }
    line.truncate(len - 1);
    Ok(line)
}

/// Runs `interruption` with the terminal as the user had it. If that returns, a question that was
/// being asked starts again.
pub(crate) fn with_echo_restored(interruption: impl FnOnce()) {
    let mut question = asking();
    question.iter().for_each(Question::withdraw);
    interruption();
    if let Some(question) = question.as_mut() {
        // If this fails, so does the read that is waiting.
        let _ = question.show();
    }
}

//! Passphrases, from a file or from the terminal. Never from an argument, which others can see.

use std::io::{self, IsTerminal};
use std::path::Path;

use picnic_signatures::keyfile::{self, text};
use zeroize::Zeroizing;

use crate::failure::{Context, Result, bail};
use crate::{escape, input};

/// The longest passphrase in bytes. OpenSSL cuts off longer ones, and could not open the key.
const MAX_LEN: usize = 1023;
/// The longest passphrase file in bytes.
const MAX_FILE_LEN: usize = 4096;

/// A passphrase, which is wiped when dropped.
pub(crate) type Passphrase = Zeroizing<String>;

/// The passphrase that unlocks `key`: from `file` if there is one, or else from the terminal.
pub(crate) fn existing(key: &Path, file: Option<&Path>) -> Result<Passphrase> {
    match file {
        Some(file) => read(file),
        None => prompt("Passphrase", key, "--passphrase-file"),
    }
}

/// A passphrase to protect `key` with: from `file` if there is one, or else typed twice.
///
/// `flags` are those to suggest when there is no terminal.
pub(crate) fn new(key: &Path, file: Option<&Path>, flags: &str) -> Result<Passphrase> {
    if let Some(file) = file {
        return read(file);
    }
    let passphrase = prompt("New passphrase", key, flags)?;
    if passphrase != prompt("The same again", key, flags)? {
        bail!("the two passphrases differ");
    }
    Ok(passphrase)
}

fn prompt(what: &str, key: &Path, flags: &str) -> Result<Passphrase> {
    let advice = format!("needs a passphrase, and there is no terminal to ask on; give {flags}");
    let ask = || {
        // Either stream will do: the other may be a message in a pipe, or a log.
        if !io::stdin().is_terminal() && !io::stderr().is_terminal() {
            bail!("{advice}");
        }
        let typed = rpassword::prompt_password(format!("{what} for {}: ", escape::name(key)));
        let typed = typed.context(format_args!("cannot ask for a passphrase (try {flags})"))?;
        checked(Zeroizing::new(typed))
    };
    ask().about(key)
}

fn read(file: &Path) -> Result<Passphrase> {
    let bytes = input::read(file, "a passphrase file", MAX_FILE_LEN)?;
    checked(text::passphrase(&bytes).about(file)?).about(file)
}

fn checked(passphrase: Passphrase) -> Result<Passphrase> {
    match passphrase.len() {
        0 => Err(keyfile::Error::EmptyPassphrase.into()),
        1..=MAX_LEN => Ok(passphrase),
        _ => bail!("the passphrase is too long: the limit is {MAX_LEN} bytes"),
    }
}

//! The files below some paths.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::failure::{Failure, Result, bail};
use crate::input;

/// Each file in the order of names, and each place that could not be entered with the reason.
pub(super) fn files<'a>(roots: &'a [&PathBuf]) -> impl Iterator<Item = (PathBuf, Result)> + 'a {
    let (standard, roots): (Vec<_>, Vec<_>) = roots.iter().partition(|it| input::is_standard(it));
    let covered = Vec::from_iter(roots.iter().flat_map(|root: &&PathBuf| root.canonicalize()));
    let entries = (roots.into_iter()).flat_map(|root| WalkDir::new(root).sort_by_file_name());
    let files = entries.filter_map(move |entry| match entry {
        Ok(entry) => match is_to_read(&entry, &covered) {
            Ok(false) => None,
            reached => Some((entry.into_path(), reached.map(drop))),
        },
        Err(error) => {
            let path = error.path().unwrap_or(Path::new(".")).to_owned();
            let cause = error
                .io_error()
                .map_or_else(|| Failure::new(&error), Failure::new);
            Some((path, Err(cause)))
        }
    });
    (standard
        .into_iter()
        .map(|name: &PathBuf| (name.clone(), Ok(()))))
    .chain(files)
}

/// `covered` are the folders that are walked in any case.
fn is_to_read(entry: &DirEntry, covered: &[PathBuf]) -> Result<bool> {
    let path = entry.path();
    if entry.depth() == 0 {
        return Ok(!path.is_dir());
    }
    // A pipe or a device that the user did not name could block for ever, and stores nothing.
    if !entry.path_is_symlink() {
        return Ok(entry.file_type().is_file());
    }
    let target = match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        target => target?,
    };
    // Following it could lead anywhere, as to the whole disk.
    if target.is_dir() && !covered.iter().any(|folder| target.starts_with(folder)) {
        bail!("a link to a folder elsewhere, which is audited only if you name it");
    }
    Ok(target.is_file())
}

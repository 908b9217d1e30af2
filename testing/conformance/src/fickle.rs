//! Messages that cannot be read twice: a file that another process meddles with, and a pipe.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

/// Reads as one message until it is rewound, and from then on as another.
pub struct FickleFile<'a> {
    current: Cursor<&'a [u8]>,
    later: Option<&'a [u8]>,
}

impl<'a> FickleFile<'a> {
    /// A file whose contents change from `first` to `later`.
    pub fn changing(first: &'a [u8], later: &'a [u8]) -> Self {
        Self {
            current: Cursor::new(first),
            later: Some(later),
        }
    }

    /// A file that can be read once, and then gives an error.
    pub fn vanishing(first: &'a [u8]) -> Self {
        Self {
            current: Cursor::new(first),
            later: None,
        }
    }
}

impl Read for FickleFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.current.read(buffer)
    }
}

impl Seek for FickleFile<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        // Asking for the position is no rewind.
        if to != SeekFrom::Current(0) {
            *self.current.get_mut() = self.later.ok_or(io::ErrorKind::NotFound)?;
        }
        self.current.seek(to)
    }
}

/// Gives its bytes once, in short pieces between interruptions, and refuses every seek.
pub struct Pipe<'a> {
    rest: &'a [u8],
    piece: usize,
    was_interrupted: bool,
    breaks: bool,
}

impl<'a> Pipe<'a> {
    /// A pipe whose reads give at most `piece` bytes.
    pub fn new(bytes: &'a [u8], piece: usize) -> Self {
        Self {
            rest: bytes,
            piece,
            was_interrupted: false,
            breaks: false,
        }
    }

    /// The same pipe, with an error in place of its end.
    pub fn breaking(mut self) -> Self {
        self.breaks = true;
        self
    }
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.was_interrupted ^= true;
        if self.was_interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if self.breaks && self.rest.is_empty() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        (&mut self.rest).take(self.piece as u64).read(buffer)
    }
}

impl Seek for Pipe<'_> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

//! Buffers that let the two long sponges of a proof ride along with the short ones.

use core::ops::Range;

use picnic_kernels::{Rider, Sponge, Squeezer};

/// No sponge has a longer block.
const BLOCK: usize = 200;

/// Input that a sponge has yet to absorb.
pub(super) struct Backlog<'a> {
    sponge: &'a mut Sponge,
    buffer: &'a mut [u8],
    waiting: Range<usize>,
}

impl<'a> Backlog<'a> {
    /// The size of the buffer, if no more than `longest` bytes are pushed at once.
    pub(super) fn words(longest: usize) -> usize {
        (2 * longest).div_ceil(8)
    }

    pub(super) fn new(sponge: &'a mut Sponge, buffer: &'a mut [u8]) -> Self {
        Self {
            sponge,
            buffer,
            waiting: 0..0,
        }
    }

    /// Room for the next `len` bytes of input.
    pub(super) fn push(&mut self, len: usize) -> &mut [u8] {
        if self.waiting.end + len > self.buffer.len() {
            self.absorb((self.waiting.len() + len).saturating_sub(self.buffer.len()));
            self.buffer.copy_within(self.waiting.clone(), 0);
            self.waiting = 0..self.waiting.len();
        }
        self.waiting.end += len;
        &mut self.buffer[self.waiting.end - len..self.waiting.end]
    }

    /// Offers the backlog to some hashing.
    pub(super) fn carry(&mut self, hashing: impl FnOnce(&mut Rider<'_>)) {
        let mut rider = self.sponge.rider(&self.buffer[self.waiting.clone()]);
        hashing(&mut rider);
        self.waiting.start += rider.carried();
    }

    pub(super) fn flush(mut self) {
        self.absorb(self.waiting.len());
    }

    fn absorb(&mut self, len: usize) {
        self.sponge
            .absorb(&self.buffer[self.waiting.start..][..len]);
        self.waiting.start += len;
    }
}

/// The prover's coins, squeezed ahead of their use.
pub(super) struct Coins<'a> {
    squeezer: Squeezer,
    buffer: &'a mut [u8],
    ready: Range<usize>,
}

impl<'a> Coins<'a> {
    /// The size of the buffer, if no more than `longest` bytes are taken at once.
    pub(super) fn words(longest: usize) -> usize {
        (longest + BLOCK).div_ceil(8)
    }

    pub(super) fn new(squeezer: &Squeezer, buffer: &'a mut [u8]) -> Self {
        Self {
            squeezer: squeezer.clone(),
            buffer,
            ready: 0..0,
        }
    }

    /// Starts again at `squeezer`.
    pub(super) fn rewind(&mut self, squeezer: &Squeezer) {
        self.squeezer.clone_from(squeezer);
        self.ready = 0..0;
    }

    /// The next `len` bytes.
    pub(super) fn take(&mut self, len: usize) -> &[u8] {
        self.compact();
        if self.ready.end < len {
            self.squeezer.squeeze(&mut self.buffer[self.ready.end..len]);
            self.ready.end = len;
        }
        self.ready.start = len;
        &self.buffer[..len]
    }

    /// Offers the free part of the buffer to some hashing.
    pub(super) fn carry(&mut self, hashing: impl FnOnce(&mut Rider<'_>)) {
        self.compact();
        let mut rider = self.squeezer.rider(&mut self.buffer[self.ready.end..]);
        hashing(&mut rider);
        self.ready.end += rider.carried();
    }

    fn compact(&mut self) {
        if self.ready.start > 0 {
            self.buffer.copy_within(self.ready.clone(), 0);
            self.ready = 0..self.ready.len();
        }
    }
}

//! One sponge per lane.

use crate::lanes::Lanes;
use crate::seat::Seat;
use crate::sponge::{Rider, Xof};
use crate::strings::{Parts, Strings, last_bytes, top_bits};

/// A field of the input to [`Backend::hash`](crate::Backend::hash).
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// The same bytes for every lane.
    Bytes(&'a [u8]),
    /// Each lane's own string, padded with zero bits to whole bytes. It must start on a word.
    Each(Strings<'a>),
    /// [`Each`](Self::Each) of the parts in turn.
    Parts(Parts<'a>),
}

/// # Safety
/// Every string must start on a word and have as many lanes as the first output, and no output may
/// be shared.
#[inline(always)]
pub(crate) unsafe fn hash<V: Lanes>(
    xof: Xof,
    inputs: &[Input<'_>],
    outputs: &[Strings<'_>],
    rider: &mut Rider<'_>,
) {
    let zero = V::splat(0);
    let mut state = [zero; 25];
    let mut seat = Seat::<V>::take(&mut state, xof, rider);

    let (mut lane, lanes) = (0, outputs[0].lane_count());
    while lane < lanes {
        let count = (V::WIDTH - usize::from(seat.has_lane())).min(lanes - lane);
        if seat.has_lane() {
            for word in &mut state {
                *word = word.and(seat.mask());
            }
        } else {
            state = [zero; 25];
        }
        let mut group = Group {
            state: &mut state,
            seat: &mut seat,
            xof,
            lane,
            count,
            index: 0,
            spare: zero,
            spare_len: 0,
        };
        // SAFETY: the group's lanes exist in every string, by this function's contract.
        unsafe {
            for input in inputs {
                match input {
                    Input::Bytes(bytes) => group.absorb_bytes(bytes),
                    Input::Each(strings) => group.absorb(strings),
                    Input::Parts(parts) => {
                        for index in 0..parts.count() {
                            group.absorb(&parts.get(index));
                        }
                    }
                }
            }
            group.pad();
            for output in outputs {
                group.squeeze(output);
            }
        }
        lane += count;
    }
    seat.leave(&state);
}

/// The sponges of lanes `lane..lane + count`, which move in step.
struct Group<'a, 'b, 'c, V> {
    state: &'a mut [V; 25],
    seat: &'a mut Seat<'b, 'c, V>,
    xof: Xof,
    lane: usize,
    count: usize,
    /// The next word of the block.
    index: usize,
    /// Up to seven bytes that are not absorbed yet, or that are squeezed and not handed out yet.
    /// Fields have any length, so they seldom line up with Keccak's little-endian words.
    spare: V,
    spare_len: usize,
}

impl<V: Lanes> Group<'_, '_, '_, V> {
    #[inline(always)]
    fn absorb_bytes(&mut self, bytes: &[u8]) {
        let (words, tail) = bytes.as_chunks();
        for word in words {
            self.push(self.repeat(u64::from_le_bytes(*word)), 8);
        }
        if !tail.is_empty() {
            self.push(self.repeat(last_bytes(bytes, tail.len())), tail.len());
        }
    }

    /// # Safety
    /// `strings` must start on a word and have the group's lanes.
    #[inline(always)]
    unsafe fn absorb(&mut self, strings: &Strings<'_>) {
        let (mut words, tail) = (strings.bit_len() / 64, strings.bit_len() % 64);
        let (mut row, shift) = (strings.row(0).wrapping_add(self.lane), 8 * self.spare_len);
        // Whole words keep their alignment, so they need none of the bookkeeping of `push`.
        while words > 0 {
            let run = words.min(self.xof.rate / 8 - self.index);
            for state in &mut self.state[self.index..][..run] {
                // SAFETY: the word holds bits of the strings, and the lanes exist.
                let word = unsafe { V::load(row, self.count) }.swap_bytes();
                *state = state.xor3(self.spare, word.shl(shift));
                self.spare = word.shr(1).shr(63 - shift);
                row = row.wrapping_add(strings.stride());
            }
            words -= run;
            self.advance(run);
        }
        if tail != 0 {
            // SAFETY: as above.
            let word = unsafe { V::load(row, self.count) }.and(V::splat(top_bits(tail)));
            self.push(word.swap_bytes(), tail.div_ceil(8));
        }
    }

    /// Absorbs the low `len` bytes of `word`, whose other bytes are zero.
    #[inline(always)]
    fn push(&mut self, word: V, len: usize) {
        let shift = 8 * self.spare_len;
        self.spare = self.spare.xor(word.shl(shift));
        self.spare_len += len;
        if self.spare_len >= 8 {
            self.xor_word(self.index, self.spare);
            self.spare = word.shr(1).shr(63 - shift);
            self.spare_len -= 8;
            self.advance(1);
        }
    }

    #[inline(always)]
    fn advance(&mut self, words: usize) {
        self.index += words;
        if 8 * self.index == self.xof.rate {
            self.next_block();
        }
    }

    #[inline(always)]
    fn pad(&mut self) {
        let suffix = self.repeat(u64::from(self.xof.suffix) << (8 * self.spare_len));
        self.xor_word(self.index, self.spare.xor(suffix));
        self.xor_word(self.xof.rate / 8 - 1, self.repeat(1 << 63));
        self.next_block();
        (self.spare, self.spare_len) = (V::splat(0), 0);
    }

    /// # Safety
    /// `strings` must be writable, start on a word and have the group's lanes.
    #[inline(always)]
    unsafe fn squeeze(&mut self, strings: &Strings<'_>) {
        let mut len = strings.bit_len().div_ceil(8);
        let mut row = strings.row(0).wrapping_add(self.lane);
        while len > 0 {
            let run = (len / 8).min(self.xof.rate / 8 - self.index);
            if self.spare_len == 0 && run > 0 {
                for state in &self.state[self.index..][..run] {
                    // SAFETY: the word holds bits of the strings, and the lanes exist.
                    unsafe { state.swap_bytes().store(row, self.count) };
                    row = row.wrapping_add(strings.stride());
                }
                self.index += run;
                len -= 8 * run;
            } else {
                // SAFETY: as above.
                unsafe { self.pull(len.min(8)).swap_bytes().store(row, self.count) };
                row = row.wrapping_add(strings.stride());
                len = len.saturating_sub(8);
            }
        }
    }

    /// Squeezes `len` bytes into the low end of a word, whose other bytes are of no use.
    #[inline(always)]
    fn pull(&mut self, len: usize) -> V {
        let spare = self.spare;
        if len <= self.spare_len {
            self.spare = spare.shr(8 * len);
            self.spare_len -= len;
            return spare;
        }
        if 8 * self.index == self.xof.rate {
            self.next_block();
        }
        let fresh = self.state[self.index];
        self.index += 1;
        let (shift, used) = (8 * self.spare_len, len - self.spare_len);
        self.spare = fresh.shr(1).shr(8 * used - 1);
        self.spare_len = 8 - used;
        spare.xor(fresh.shl(shift))
    }

    /// A word in every lane but the rider's. Loads leave that lane zero as well.
    #[inline(always)]
    fn repeat(&self, word: u64) -> V {
        V::splat(word).and_not(self.seat.mask())
    }

    #[inline(always)]
    fn xor_word(&mut self, index: usize, word: V) {
        self.state[index] = self.state[index].xor(word);
    }

    #[inline(always)]
    fn next_block(&mut self) {
        self.seat.permute(self.state);
        self.index = 0;
    }
}

//! One sponge per lane.

use crate::lanes::Lanes;
use crate::sponge::{Cargo, Rider, Xof};
use crate::strings::{Parts, Strings, little_endian, top_bits};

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
        let count = (V::WIDTH - usize::from(seat.is_taken())).min(lanes - lane);
        for word in &mut state {
            *word = word.and(seat.mask());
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
            self.push(V::splat(u64::from_le_bytes(*word)), 8);
        }
        if !tail.is_empty() {
            self.push(V::splat(little_endian(tail)), tail.len());
        }
    }

    /// # Safety
    /// `strings` must start on a word and have the group's lanes.
    #[inline(always)]
    unsafe fn absorb(&mut self, strings: &Strings<'_>) {
        let (words, tail) = (strings.bit_len() / 64, strings.bit_len() % 64);
        for index in 0..words {
            // SAFETY: the word holds bits of the strings, and the lanes exist.
            let word = unsafe { V::load(strings.row(index).add(self.lane), self.count) };
            self.push(word.swap_bytes(), 8);
        }
        if tail != 0 {
            // SAFETY: as above.
            let word = unsafe { V::load(strings.row(words).add(self.lane), self.count) };
            let word = word.and(V::splat(top_bits(tail)));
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
            self.index += 1;
            if 8 * self.index == self.xof.rate {
                self.next_block();
            }
            self.spare = word.shr(1).shr(63 - shift);
            self.spare_len -= 8;
        }
    }

    #[inline(always)]
    fn pad(&mut self) {
        let suffix = V::splat(u64::from(self.xof.suffix) << (8 * self.spare_len));
        self.xor_word(self.index, self.spare.xor(suffix));
        self.xor_word(self.xof.rate / 8 - 1, V::splat(1 << 63));
        self.next_block();
        (self.spare, self.spare_len) = (V::splat(0), 0);
    }

    /// # Safety
    /// `strings` must be writable, start on a word and have the group's lanes.
    #[inline(always)]
    unsafe fn squeeze(&mut self, strings: &Strings<'_>) {
        let len = strings.bit_len().div_ceil(8);
        for index in 0..len.div_ceil(8) {
            let word = self.pull((len - 8 * index).min(8)).swap_bytes();
            // SAFETY: the word holds bits of the strings, and the lanes exist.
            unsafe { word.store(strings.row(index).add(self.lane), self.count) };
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

    #[inline(always)]
    fn xor_word(&mut self, index: usize, word: V) {
        self.state[index] = self.state[index].xor(word.and_not(self.seat.mask()));
    }

    #[inline(always)]
    fn next_block(&mut self) {
        self.seat.before_permutation(self.state);
        V::permute(self.state, self.xof.rounds);
        self.seat.after_permutation(self.state);
        self.index = 0;
    }
}

/// The last lane, while a [`Rider`] has it.
struct Seat<'a, 'b, V> {
    rider: &'a mut Rider<'b>,
    xof: Xof,
    taken: bool,
    /// All ones in the last lane while it is taken, and otherwise zero.
    mask: V,
}

impl<'a, 'b, V: Lanes> Seat<'a, 'b, V> {
    const OFFERED: bool = V::WIDTH == 8;

    #[inline(always)]
    fn take(state: &mut [V; 25], xof: Xof, rider: &'a mut Rider<'b>) -> Self {
        let taken = Self::OFFERED && rider.is_waiting(xof);
        let mut mask = V::splat(0);
        if taken {
            // SAFETY: the array has `WIDTH` words.
            mask = unsafe { V::load([0, 0, 0, 0, 0, 0, 0, u64::MAX].as_ptr(), V::WIDTH) };
            for (word, own) in state.iter_mut().zip(rider.state()) {
                *word = V::splat(*own);
            }
        }
        Self {
            rider,
            xof,
            taken,
            mask,
        }
    }

    #[inline(always)]
    fn is_taken(&self) -> bool {
        Self::OFFERED && self.taken
    }

    #[inline(always)]
    fn mask(&self) -> V {
        if Self::OFFERED {
            self.mask
        } else {
            V::splat(0)
        }
    }

    #[inline(always)]
    fn before_permutation(&mut self, state: &mut [V; 25]) {
        if let (true, Cargo::Input(bytes)) = (self.is_taken(), &self.rider.cargo) {
            let (block, _) = bytes[self.rider.carried..][..self.xof.rate].as_chunks();
            for (word, input) in state.iter_mut().zip(block) {
                *word = word.xor(V::splat(u64::from_le_bytes(*input)).and(self.mask));
            }
        }
    }

    #[inline(always)]
    fn after_permutation(&mut self, state: &[V; 25]) {
        if !self.is_taken() {
            return;
        }
        if let Cargo::Output(bytes) = &mut self.rider.cargo {
            let (block, _) = bytes[self.rider.carried..][..self.xof.rate].as_chunks_mut();
            for (output, word) in block.iter_mut().zip(state) {
                *output = last_lane(word).to_le_bytes();
            }
        }
        self.rider.carried += self.xof.rate;
        if !self.rider.is_waiting(self.xof) {
            self.leave(state);
        }
    }

    #[inline(always)]
    fn leave(&mut self, state: &[V; 25]) {
        if self.is_taken() {
            for (own, word) in self.rider.state().iter_mut().zip(state) {
                *own = last_lane(word);
            }
            (self.taken, self.mask) = (false, V::splat(0));
        }
    }
}

/// The read is volatile so that the compiler cannot make a gather of a loop over the state. Gathers
/// leak their data to other processes on some Intel CPUs (Gather Data Sampling).
#[inline(always)]
fn last_lane<V: Lanes>(vector: &V) -> u64 {
    let mut lanes = [0; 8];
    // SAFETY: no vector has more than eight lanes.
    unsafe {
        vector.store(lanes.as_mut_ptr(), V::WIDTH);
        (&raw const lanes[V::WIDTH - 1]).read_volatile()
    }
}

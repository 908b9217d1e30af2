//! A [`Rider`]'s place among the sponges of one call.

use crate::lanes::{Lanes, Seating};
use crate::sponge::{Cargo, Rider, Xof};

pub(crate) struct Seat<'a, 'b, V> {
    rider: &'a mut Rider<'b>,
    xof: Xof,
    /// Whether the rider has a block for the next permutation.
    taken: bool,
    /// All ones in the lane that holds the rider's state, if one does.
    mask: V,
}

impl<'a, 'b, V: Lanes> Seat<'a, 'b, V> {
    #[inline(always)]
    pub(crate) fn take(state: &mut [V; 25], xof: Xof, rider: &'a mut Rider<'b>) -> Self {
        let mut seat = Self {
            taken: V::SEATING != Seating::None && rider.is_waiting(xof),
            rider,
            xof,
            mask: V::splat(0),
        };
        if seat.has_lane() {
            // SAFETY: no vector has more than eight lanes.
            seat.mask = unsafe { V::load([0, 0, 0, 0, 0, 0, 0, u64::MAX].as_ptr(), V::WIDTH) };
            for (word, own) in state.iter_mut().zip(seat.rider.parts().0) {
                *word = V::splat(*own);
            }
        }
        seat
    }

    #[inline(always)]
    pub(crate) fn has_lane(&self) -> bool {
        V::SEATING == Seating::InLane && self.taken
    }

    #[inline(always)]
    pub(crate) fn mask(&self) -> V {
        match V::SEATING {
            Seating::InLane => self.mask,
            _ => V::splat(0),
        }
    }

    /// Permutes all lanes, and takes the rider one block further.
    #[inline(always)]
    pub(crate) fn permute(&mut self, state: &mut [V; 25]) {
        let Xof { rate, rounds, .. } = self.xof;
        if V::SEATING == Seating::None || !self.taken {
            return V::permute(state, rounds);
        }
        let (in_lane, start) = (self.has_lane(), self.rider.carried);
        let (own, cargo) = self.rider.parts();

        if let Cargo::Input(bytes) = cargo {
            let (block, _) = bytes[start..][..rate].as_chunks();
            for ((word, own), input) in state.iter_mut().zip(own.iter_mut()).zip(block) {
                let input = u64::from_le_bytes(*input);
                match in_lane {
                    true => *word = word.xor(V::splat(input).and(self.mask)),
                    false => *own ^= input,
                }
            }
        }
        match in_lane {
            true => V::permute(state, rounds),
            false => V::permute_both(state, own, rounds),
        }
        if let Cargo::Output(bytes) = cargo {
            let (block, _) = bytes[start..][..rate].as_chunks_mut();
            for ((word, own), output) in state.iter().zip(own.iter()).zip(block) {
                *output = if in_lane { last_lane(word) } else { *own }.to_le_bytes();
            }
        }

        self.rider.carried += rate;
        if !self.rider.is_waiting(self.xof) {
            self.leave(state);
        }
    }

    #[inline(always)]
    pub(crate) fn leave(&mut self, state: &[V; 25]) {
        if self.has_lane() {
            for (own, word) in self.rider.parts().0.iter_mut().zip(state) {
                *own = last_lane(word);
            }
        }
        (self.taken, self.mask) = (false, V::splat(0));
    }
}

/// The read is volatile so that the compiler cannot make a gather of a loop over the state. Gathers
/// leak their data to other processes on some Intel CPUs (Gather Data Sampling).
#[inline(always)]
fn last_lane<V: Lanes>(vector: &V) -> u64 {
    let words = core::ptr::from_ref(vector).cast::<u64>();
    // SAFETY: a vector is `WIDTH` words.
    unsafe { words.add(V::WIDTH - 1).read_volatile() }
}

//! Which repetitions are opened, and which party each of them hides.

use picnic_kernels::Backend;

use super::Params;
use super::cover::{Cover, Outline};
use crate::Rejection;
use crate::hash::Digests;

/// The specification's lists `X` and `P`.
#[derive(Clone, Copy)]
pub struct Challenge<'a> {
    pub(super) cover: Cover<'a>,
    /// The hidden party of each of `cover.sorted`.
    pub(super) hidden: &'a [u16],
}

impl<'a> Challenge<'a> {
    /// The length of the buffer that holds a challenge.
    pub const fn buffer_len(params: &Params) -> usize {
        3 * params.opened
    }

    /// Expands a digest. Every digest gives distinct repetitions and parties that exist.
    pub fn expand(params: &Params, backend: Backend, digest: &[u8], buffer: &'a mut [u16]) -> Self {
        let (drawn, rest) = buffer[..Self::buffer_len(params)].split_at_mut(params.opened);
        let (sorted, hidden) = rest.split_at_mut(params.opened);
        let mut digests = Digests::new(params.hash, backend, digest);

        draw(
            &mut digests,
            params.repetitions,
            params.opened,
            |count, t| {
                let Err(place) = sorted[..count].binary_search(&t) else {
                    return false;
                };
                sorted.copy_within(place..count, place + 1);
                (drawn[count], sorted[place]) = (t, t);
                true
            },
        );
        digests.refill();
        draw(&mut digests, params.parties, params.opened, |count, j| {
            hidden[sorted.partition_point(|&t| t < drawn[count])] = j;
            true
        });
        Self::new(params, drawn, sorted, hidden)
    }

    /// Checks the lists `X` and `P` of a format that sends them in place of a digest.
    ///
    /// # Panics
    /// Unless both have one entry per opened repetition.
    pub fn from_lists(
        params: &Params,
        [drawn, parties]: [&'a [u16]; 2],
        buffer: &'a mut [u16],
    ) -> Result<Self, Rejection> {
        assert!(drawn.len() == params.opened && parties.len() == params.opened);
        let (sorted, hidden) = buffer[..2 * params.opened].split_at_mut(params.opened);
        for (count, (&t, &j)) in drawn.iter().zip(parties).enumerate() {
            let exist = usize::from(t) < params.repetitions && usize::from(j) < params.parties;
            let (true, Err(place)) = (exist, sorted[..count].binary_search(&t)) else {
                return Err(Rejection::ChallengeValue);
            };
            sorted.copy_within(place..count, place + 1);
            hidden.copy_within(place..count, place + 1);
            (sorted[place], hidden[place]) = (t, j);
        }
        Ok(Self::new(params, drawn, sorted, hidden))
    }

    fn new(params: &Params, drawn: &'a [u16], sorted: &'a [u16], hidden: &'a [u16]) -> Self {
        let outline = Outline {
            leaves: params.repetitions,
        };
        Self {
            cover: Cover {
                outline,
                drawn,
                sorted,
            },
            hidden,
        }
    }

    /// Each opened repetition with its hidden party, in the order in which they were drawn.
    pub fn drawn(self) -> impl Iterator<Item = (u16, u16)> {
        let place = move |t| self.cover.sorted.partition_point(|&other| other < t);
        self.cover
            .drawn
            .iter()
            .map(move |&t| (t, self.hidden[place(t)]))
    }

    /// The opened repetitions in ascending order, in batches, each with its hidden parties.
    pub(super) fn batches(self, width: usize) -> impl Iterator<Item = (&'a [u16], &'a [u16])> {
        self.cover
            .sorted
            .chunks(width)
            .zip(self.hidden.chunks(width))
    }
}

/// Offers numbers below `bound` until `accept` has taken `wanted` of them. It is also told how many
/// it has so far. The first bit of a number is its least significant, and none spans two digests.
fn draw(
    digests: &mut Digests,
    bound: usize,
    wanted: usize,
    mut accept: impl FnMut(usize, u16) -> bool,
) {
    let width = Outline { leaves: bound }.height();
    let mut count = 0;
    loop {
        let digest = digests.current();
        let bit = |i: usize| u16::from(digest[i / 8] >> (7 - i % 8) & 1);
        for chunk in 0..8 * digest.len() / width {
            let number = (0..width).fold(0, |number, i| number | bit(chunk * width + i) << i);
            count += usize::from(usize::from(number) < bound && accept(count, number));
            if count == wanted {
                return;
            }
        }
        digests.refill();
    }
}

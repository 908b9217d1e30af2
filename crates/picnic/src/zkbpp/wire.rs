//! The encoding of a response.

use super::{Challenge, Params};
use crate::Rejection;
use crate::bytes::{check_len, check_padding, take};
use crate::circuit::Shape;

/// What one repetition reveals for the challenge `e`, in the order in which it is sent.
pub(super) struct Fields<T> {
    /// The commitment of the hidden party, `e + 2`.
    pub(super) commitment: T,
    /// Its second commitment, with Unruh's transform only.
    pub(super) unruh: T,
    /// `z_{e+1}`, which depends on the hidden party.
    pub(super) transcript: T,
    /// The seeds of parties `e` and `e + 1`.
    pub(super) seeds: [T; 2],
    /// `k_2`, which no seed gives, unless party 2 is the hidden one.
    pub(super) input: T,
}

impl Fields<usize> {
    pub(super) const fn lens(params: &Params, shape: Shape, e: usize) -> Self {
        Self {
            commitment: params.digest_len,
            unruh: params.unruh_len(shape, (e + 2) % 3),
            transcript: shape.gates.div_ceil(8),
            seeds: [params.seed_len; 2],
            input: if e == 0 { 0 } else { shape.input.div_ceil(8) },
        }
    }

    const fn total(&self) -> usize {
        self.commitment + self.unruh + self.transcript + self.seeds[0] + self.seeds[1] + self.input
    }

    /// Cuts the fields from a buffer, with `take` giving the next so many bytes.
    #[inline(always)]
    pub(super) fn cut<T>(&self, mut take: impl FnMut(usize) -> T) -> Fields<T> {
        Fields {
            commitment: take(self.commitment),
            unruh: take(self.unruh),
            transcript: take(self.transcript),
            seeds: [take(self.seeds[0]), take(self.seeds[1])],
            input: take(self.input),
        }
    }
}

impl Params {
    /// The bytes in party `j`'s Unruh commitment: as many as in what it commits to.
    pub(super) const fn unruh_len(&self, shape: Shape, j: usize) -> usize {
        match (self.unruh, j) {
            (false, _) => 0,
            (true, 2) => self.seed_len + shape.input.div_ceil(8) + shape.gates.div_ceil(8),
            (true, _) => self.seed_len + shape.gates.div_ceil(8),
        }
    }

    /// The bytes in the response to `challenge`.
    pub fn response_len(&self, shape: Shape, challenge: Challenge<'_>) -> usize {
        let lens = [0, 1, 2].map(|e| Fields::lens(self, shape, e).total());
        challenge.values().map(|e| lens[e]).sum()
    }

    /// The bytes in the longest response.
    pub const fn max_response_len(&self, shape: Shape) -> usize {
        self.repetitions * Fields::lens(self, shape, 1).total()
    }

    /// Checks a response's length and padding. Every other bit of it is bound by the challenge.
    pub fn check_response(
        &self,
        shape: Shape,
        challenge: Challenge<'_>,
        mut response: &[u8],
    ) -> Result<(), Rejection> {
        check_len(response, self.response_len(shape, challenge))?;
        let lens = [0, 1, 2].map(|e| Fields::lens(self, shape, e));
        challenge.values().try_for_each(|e| {
            let fields = lens[e].cut(|len| take(&mut response, len));
            check_padding(fields.transcript, shape.gates)?;
            check_padding(fields.input, shape.input)
        })
    }
}

//! The encoding of a response.
//!
//! It has the seeds that cover the audited repetitions, the Merkle nodes that cover their views, and
//! then the [`Fields`] of each opened repetition in ascending order.

use super::cover::Outline;
use super::{Challenge, Layout, Params};
use crate::Rejection;
use crate::bytes::{check_len, check_padding, take};

/// What an opened repetition reveals, in the order in which it is sent.
pub(super) struct Fields<T> {
    /// The seeds that cover all parties but the hidden one.
    pub(super) seeds: T,
    /// The last party's correction, unless that party is the hidden one.
    pub(super) aux: T,
    pub(super) masked_input: T,
    /// The hidden party's broadcast.
    pub(super) broadcast: T,
    /// The hidden party's commitment.
    pub(super) commitment: T,
}

impl Fields<usize> {
    pub(super) fn lens(params: &Params, layout: &Layout, hidden: u16) -> Self {
        let siblings = params.party_tree().siblings(hidden.into()).count();
        let is_last = usize::from(hidden) == params.parties - 1;
        Self::with(params, layout, siblings, !is_last)
    }

    const fn with(params: &Params, layout: &Layout, siblings: usize, has_aux: bool) -> Self {
        Self {
            seeds: siblings * params.seed_len,
            aux: if has_aux {
                layout.shape.gates.div_ceil(8)
            } else {
                0
            },
            masked_input: layout.shape.input.div_ceil(8),
            broadcast: layout.broadcast.div_ceil(8),
            commitment: params.digest_len,
        }
    }

    const fn total(&self) -> usize {
        self.seeds + self.aux + self.masked_input + self.broadcast + self.commitment
    }

    /// Cuts the fields from a buffer, with `take` giving the next so many bytes.
    pub(super) fn cut<T>(&self, mut take: impl FnMut(usize) -> T) -> Fields<T> {
        Fields {
            seeds: take(self.seeds),
            aux: take(self.aux),
            masked_input: take(self.masked_input),
            broadcast: take(self.broadcast),
            commitment: take(self.commitment),
        }
    }
}

impl Params {
    pub(super) const fn party_tree(&self) -> Outline {
        Outline {
            leaves: self.parties,
        }
    }

    /// The bytes that these opened repetitions take.
    pub(super) fn openings_len(&self, layout: &Layout, hidden: &[u16]) -> usize {
        hidden
            .iter()
            .map(|&j| Fields::lens(self, layout, j).total())
            .sum()
    }

    /// The bytes in the response to `challenge`.
    pub fn response_len(&self, layout: &Layout, challenge: Challenge<'_>) -> usize {
        let nodes = challenge.cover.in_leaf_order().count();
        nodes * (self.seed_len + self.digest_len) + self.openings_len(layout, challenge.hidden)
    }

    /// The bytes in the longest response.
    pub const fn max_response_len(&self, layout: &Layout) -> usize {
        let nodes = Outline {
            leaves: self.repetitions,
        }
        .largest_cover(self.opened);
        let longest = Fields::with(self, layout, self.party_tree().height(), true);
        nodes * (self.seed_len + self.digest_len) + self.opened * longest.total()
    }

    /// Checks a response's length and padding. Every other bit of it is bound by the challenge.
    pub fn check_response(
        &self,
        layout: &Layout,
        challenge: Challenge<'_>,
        response: &[u8],
    ) -> Result<(), Rejection> {
        check_len(response, self.response_len(layout, challenge))?;
        let mut rest = &response[response.len() - self.openings_len(layout, challenge.hidden)..];
        challenge.hidden.iter().try_for_each(|&j| {
            let fields = Fields::lens(self, layout, j).cut(|len| take(&mut rest, len));
            check_padding(fields.aux, layout.shape.gates)?;
            check_padding(fields.masked_input, layout.shape.input)?;
            check_padding(fields.broadcast, layout.broadcast)
        })
    }
}

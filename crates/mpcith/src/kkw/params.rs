//! The numbers and choices that fix a proof's format.

use picnic_kernels::{Rider, Worker};

use super::circuit::{Circuit, Layout};
use super::cover::{Reveal, TreeShape};
use super::roles::Roles;
use crate::hash::{Hash, Hasher};
use crate::level::Level;
use crate::plan::Plan;
use crate::workspace::whole_lines;

/// The parameters of KKW, apart from its circuit. Start from [`Params::new`], which with fresh coins
/// is safe for any secret.
#[derive(Clone, Copy)]
pub struct Params {
    /// The parties, `N`, from 2 to 32,768.
    pub parties: usize,
    /// The repetitions, `T`, from 2 to 32,768. The papers call it `M`.
    pub repetitions: usize,
    /// The repetitions that are opened, `u`, from 1 to `T`. The papers call it `τ`.
    pub opened: usize,
    /// The bytes in a seed, `S`.
    pub seed_len: usize,
    /// The bytes in a digest, `D`.
    pub digest_len: usize,
    /// The hash function.
    pub hash: &'static dyn Hash,
    /// How its uses are kept apart.
    pub roles: &'static Roles,
    /// What must be assumed of the secret.
    pub secret: Secret,
    /// How the challenge is sent.
    pub challenge: ChallengeForm,
    /// Which nodes of the seed tree are sent.
    pub reveal: Reveal,
}

/// Whether a proof has to stop others from testing a guess at the secret.
///
/// A proof holds the seeds of the audited repetitions, and Merkle nodes over the digests of their
/// online phases. Such a node is a known function of seeds and secret, so it confirms a right guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secret {
    /// The secret is followed by a random *blinder* as long as a digest. No gate reads it, but it
    /// is masked and hashed with the input, so a guess would have to include it. It is drawn from
    /// the coins, which must therefore have fresh randomness in them.
    MayBeGuessed,
    /// There is no blinder. This is for a random key, which the statement already lets anyone test.
    CannotBeGuessed,
}

/// The encoding of a challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChallengeForm {
    /// The digest, which the verifier expands (§8.3).
    Digest,
    /// The expanded lists, as in Picnic2 (§11.2). At most 1,024 repetitions may be opened.
    Lists,
}

impl Params {
    /// 16 parties, with Picnic3's repetitions and hash for this level (§2). Unlike Picnic3, the
    /// roles are [separated](Roles::SEPARATED) and the secret is [blinded](Secret::MayBeGuessed).
    pub const fn new(level: Level) -> Self {
        Self {
            parties: 16,
            repetitions: level.choose([250, 419, 601]),
            opened: level.choose([36, 52, 68]),
            seed_len: level.seed_len(),
            digest_len: 2 * level.seed_len(),
            hash: level.hash(),
            roles: &Roles::SEPARATED,
            secret: Secret::MayBeGuessed,
            challenge: ChallengeForm::Digest,
            reveal: Reveal::AsPicnic3,
        }
    }

    /// Whether **every proof gives away the start of the secret**, because a party's commitment is
    /// [the start of its tape](Roles::DISCLOSES_THE_INPUT).
    pub fn discloses_input(&self) -> bool {
        self.roles
            .commitment
            .is_same_function(&self.roles.tape, self.hash)
    }

    /// Whether such a commitment can simply be copied from the tape.
    pub(super) fn copies_commitments(&self, layout: &Layout) -> bool {
        self.discloses_input() && self.blinder_len() == 0 && 8 * self.digest_len <= layout.tape
    }

    /// The bytes in the blinder.
    pub(super) const fn blinder_len(&self) -> usize {
        match self.secret {
            Secret::MayBeGuessed => self.digest_len,
            Secret::CannotBeGuessed => 0,
        }
    }

    pub(super) const fn party_tree(&self) -> TreeShape {
        TreeShape::new(self.parties)
    }

    pub(super) const fn repetition_tree(&self) -> TreeShape {
        TreeShape::new(self.repetitions)
    }
}

/// A system with a plan. The circuit's type is erased, so that the protocol is compiled once.
pub(super) struct Engine<'a> {
    pub(super) params: &'a Params,
    pub(super) circuit: &'a dyn Circuit,
    pub(super) layout: Layout,
    pub(super) plan: Plan,
}

impl Engine<'_> {
    /// A hasher that works in the front of a worker's `scratch`, and the rest of that.
    pub(super) fn hasher<'w>(&self, scratch: &'w mut [u64]) -> (Hasher<'w>, &'w mut [u64]) {
        let (states, rest) = scratch.split_at_mut(whole_lines(self.plan.words_to_hash()));
        let worker = Worker::new(self.plan.backend, states);
        (Hasher::new(self.params.hash, worker, Rider::none()), rest)
    }
}

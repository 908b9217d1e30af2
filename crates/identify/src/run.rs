//! What both sides know of a run, and the three hashes that are taken over it.

use picnic_signatures::hazmat::kernels::{Backend, Sponge, Squeezer};
use picnic_signatures::hazmat::{Salt, Scheme};
use picnic_signatures::{Options, VerifyingKey};

use crate::message::Challenge;
use crate::{Error, Profile};

/// The start of each hash input. The tags come before the key, where a signature's seeds have
/// nothing, so that no choice of message makes a signer derive the seeds of a run.
mod tag {
    pub(super) const CHALLENGE: &[u8] = b"picnic identify 1 challenge\0";
    pub(super) const COINS: &[u8] = b"picnic identify 1 coins\0";
    pub(super) const COMMITMENT: &[u8] = b"picnic identify 1 commitment\0";
}

/// All that is fixed before the prover's first move, except the challenge.
pub(crate) struct Run {
    pub(crate) public_key: VerifyingKey,
    pub(crate) scheme: Scheme<'static>,
    pub(crate) backend: Backend,
    pub(crate) options: Options,
    profile: Profile,
    context: Vec<u8>,
}

impl Run {
    pub(crate) fn new(
        public_key: VerifyingKey,
        profile: Profile,
        context: &[u8],
        options: Options,
    ) -> Result<Self, Error> {
        Ok(Self {
            public_key,
            scheme: profile.scheme(public_key.set())?,
            backend: options.resolve_backend()?,
            options,
            profile,
            context: context.to_vec(),
        })
    }

    /// The bytes in a digest, `D`.
    pub(crate) fn digest_len(&self) -> usize {
        2 * self.scheme.seed_len()
    }

    /// `H(tag || challenge)`.
    pub(crate) fn hash_challenge(&self, challenge: &Challenge) -> Vec<u8> {
        self.digest(self.sponge(tag::CHALLENGE).absorb(challenge))
    }

    /// `XOF(tag || run || k || hedge)`: the prover's seeds and salt.
    pub(crate) fn coins(&self, challenge_hash: &[u8], secret: &[u8], hedge: &[u8]) -> Squeezer {
        let mut sponge = self.bound_sponge(tag::COINS, challenge_hash);
        sponge.absorb(secret).absorb(hedge).finish()
    }

    /// `H(tag || run || first move || salt)`, where `first_move` absorbs that move and returns the
    /// salt. A verifier's attempt to rebuild it can fail.
    pub(crate) fn commitment<E>(
        &self,
        challenge_hash: &[u8],
        first_move: impl FnOnce(&mut Sponge) -> Result<Salt, E>,
    ) -> Result<Vec<u8>, E> {
        let mut sponge = self.bound_sponge(tag::COMMITMENT, challenge_hash);
        let salt = first_move(&mut sponge)?;
        Ok(self.digest(sponge.absorb(&salt)))
    }

    /// A sponge that has absorbed `tag || run`. Each field of the run follows its length.
    fn bound_sponge(&self, tag: &[u8], challenge_hash: &[u8]) -> Sponge {
        let mut sponge = self.sponge(tag);
        for field in [
            self.public_key.as_bytes(),
            self.profile.name().as_bytes(),
            self.profile.numbers().as_flattened(),
            &self.context,
            challenge_hash,
        ] {
            let len = field.len() as u64;
            sponge.absorb(&len.to_le_bytes()).absorb(field);
        }
        sponge
    }

    fn sponge(&self, tag: &[u8]) -> Sponge {
        let mut sponge = self.scheme.hash().sponge(self.backend);
        sponge.absorb(tag);
        sponge
    }

    fn digest(&self, sponge: &Sponge) -> Vec<u8> {
        let mut digest = vec![0; self.digest_len()];
        sponge.finish().squeeze(&mut digest);
        digest
    }
}

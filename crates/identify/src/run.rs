//! What both sides know of a run, its three moves, and the hashes that are taken over it.

use picnic_kernels::{Sponge, Squeezer, log};
use picnic_lowmc::Cipher;
use picnic_mpcith::{Committed, Opening, Plan, Prover, Rejection, Statement, ThreeMoves, Verifier};
use picnic_signatures::{Options, VerifyingKey};

use crate::message::Challenge;
use crate::roles::{self, RunRole};
use crate::{Error, Profile};

/// All that is fixed before the prover's first move, except the challenge.
pub(crate) struct Run {
    pub(crate) public_key: VerifyingKey,
    pub(crate) system: Box<dyn ThreeMoves + Send>,
    pub(crate) plan: Plan,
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
        (options.check_no_context()).map_err(|_| Error::ContextInOptions)?;
        let system = profile.system(public_key.set())?;
        Ok(Self {
            public_key,
            plan: options.plan(&*system)?,
            system,
            options,
            profile,
            context: context.to_vec(),
        })
    }

    /// The bytes in a digest, `D`.
    pub(crate) fn digest_len(&self) -> usize {
        self.system.framing().digest_len
    }

    pub(crate) fn cipher(&self) -> &'static Cipher<'static> {
        self.public_key.set().cipher()
    }

    /// The claim to know the key, in [`Cipher::statement_len`] words of `memory`.
    pub(crate) fn statement<'m>(&self, memory: &'m mut [u64]) -> Statement<'m> {
        let blocks = &self.public_key.as_bytes()[1..];
        (self.cipher()).statement_of_key(self.plan.backend, blocks, memory)
    }

    /// `H(tag || challenge)`.
    pub(crate) fn hash_challenge(&self, challenge: &Challenge) -> Vec<u8> {
        self.digest(self.sponge(roles::CHALLENGE).absorb(challenge))
    }

    /// `XOF(tag || run || k || hedge)`: the prover's seeds and salt.
    pub(crate) fn coins(&self, challenge_hash: &[u8], secret: &[u8], hedge: &[u8]) -> Squeezer {
        let mut sponge = self.bound_sponge(roles::COINS, challenge_hash);
        sponge.absorb(secret).absorb(hedge).finish()
    }

    /// Makes the first move, and returns its digest too: `H(tag || run || first move || salt)`.
    pub(crate) fn commit<'p>(
        &'p self,
        challenge_hash: &[u8],
        prover: Prover<'p>,
    ) -> (Committed<'p>, Vec<u8>) {
        let mut sponge = self.bound_sponge(roles::COMMITMENT, challenge_hash);
        let prover = self.system.commit(prover, &mut sponge);
        let digest = self.digest(sponge.absorb(prover.salt()));
        (prover, digest)
    }

    /// Makes the last move: `salt || response`.
    pub(crate) fn respond(&self, prover: Committed<'_>, challenge: &Challenge) -> Vec<u8> {
        let (salt, mut response) = (*prover.salt(), vec![0; self.system.max_proof_len()]);
        let len = (self.system).respond(prover, &self.encode(challenge), &mut response);
        [&salt, &response[..len.expect("an encoded challenge")]].concat()
    }

    /// The digest of the first move that the last one implies.
    pub(crate) fn reconstruct(
        &self,
        challenge: &Challenge,
        last: &[u8],
    ) -> Result<Vec<u8>, Rejection> {
        let (salt, response) = last.split_first_chunk().ok_or(Rejection::TooShort)?;
        let opening = Opening {
            challenge: &self.encode(challenge),
            salt,
            response,
        };
        let memory = &mut vec![0; self.cipher().statement_len()];
        let verifier = Verifier {
            plan: self.plan,
            statement: self.statement(memory),
            workspace: &mut vec![0; self.system.workspace_lens(&self.plan).verify],
        };
        let mut sponge = self.bound_sponge(roles::COMMITMENT, &self.hash_challenge(challenge));
        self.system.reconstruct(verifier, opening, &mut sponge)?;
        Ok(self.digest(sponge.absorb(salt)))
    }

    /// The verifier's random bytes take the place of a signature's digest.
    fn encode(&self, challenge: &Challenge) -> Vec<u8> {
        let mut encoded = Vec::new();
        let sink = &mut |bytes: &[u8]| encoded.extend(bytes);
        (self.system).encode_challenge(self.plan.backend, challenge, sink);
        encoded
    }

    /// A sponge that has absorbed `tag || run`. Each field of the run follows its length.
    fn bound_sponge(&self, role: RunRole, challenge_hash: &[u8]) -> Sponge {
        let mut sponge = self.sponge(role);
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

    fn sponge(&self, role: RunRole) -> Sponge {
        let xof = self.profile.xof(self.public_key.set(), role);
        let mut sponge = log::named(role.tag, || Sponge::new(self.plan.backend, xof));
        sponge.absorb(role.tag.as_bytes());
        sponge
    }

    fn digest(&self, sponge: &Sponge) -> Vec<u8> {
        let mut digest = vec![0; self.digest_len()];
        sponge.finish().squeeze(&mut digest);
        digest
    }
}

//! KKW: `N` parties evaluate the circuit on masked values, after a preprocessing that needs no secret.
//!
//! Most repetitions are *audited*: the verifier gets their seed and redoes the preprocessing. The
//! other `u` are *opened*: it replays the online phase with all parties but one (§8).
//!
//! | File | Job |
//! |---|---|
//! | `protocol` | The steps of proving and verifying, in order. **Start here.** |
//! | `roles` | Every use of the hash |
//! | `repetitions` | Each step, on a batch of repetitions |
//! | `tree`, `cover` | The seed tree and the Merkle tree, and which of their nodes are sent |
//! | `challenge`, `wire` | The encodings |
//! | `schedule` | Batches, memory and threads |

#[cfg(feature = "analysis")]
mod analysis;
mod challenge;
mod circuit;
mod cover;
mod disclosure;
mod params;
mod protocol;
mod repetitions;
mod roles;
mod schedule;
mod tree;
mod wire;

use picnic_kernels::{Backend, Sponge};

pub use self::challenge::Challenge;
pub use self::circuit::{Circuit, Layout, Replay, Simulation, Tapes};
pub use self::cover::Reveal;
pub use self::params::{ChallengeForm, Params, Secret};
pub use self::roles::Roles;

use self::params::Engine;
use self::schedule::Schedule;
use crate::circuit::Witness;
use crate::error::{Aborted, Rejection};
use crate::fiat_shamir;
use crate::plan::Plan;
use crate::system::{ProofSystem, Prover, Transcript, Verifier};
use crate::three_moves::{Committed, Framing, Opening, ThreeMoves};
use crate::workspace::{Wiped, WorkspaceLens};

/// KKW for a circuit.
#[derive(Clone, Copy)]
pub struct Kkw<C> {
    /// The parameters.
    pub params: Params,
    /// The circuit.
    pub circuit: C,
}

impl<C: Circuit> Kkw<C> {
    /// Whether these bytes are a proof of this system that [gives away](Roles::DISCLOSES_THE_INPUT)
    /// its secret, which must be no longer than a digest. This needs no statement.
    ///
    /// `zeros` is a witness of nothing but zeros, and the workspace is a verifier's.
    pub fn proof_discloses_input(
        &self,
        plan: Plan,
        proof: &[u8],
        zeros: &Witness<'_>,
        mut workspace: Wiped<'_>,
    ) -> bool {
        disclosure::check(&self.engine(plan), proof, zeros, &mut workspace).unwrap_or(false)
    }

    fn engine(&self, plan: Plan) -> Engine<'_> {
        Engine {
            params: &self.params,
            circuit: &self.circuit,
            layout: self.circuit.layout(),
            plan,
        }
    }
}

impl<C: Circuit> ProofSystem for Kkw<C> {
    fn max_proof_len(&self) -> usize {
        self.params.max_proof_len(&self.circuit.layout())
    }

    fn plan(&self, backend: Backend, low_memory: bool) -> Plan {
        Plan::new(backend, if low_memory { 1 } else { 32 }, !low_memory)
    }

    fn workspace_lens(&self, plan: &Plan) -> WorkspaceLens {
        Schedule::workspace_lens(&self.engine(*plan))
    }

    fn prove(
        &self,
        prover: Prover<'_>,
        transcript: Transcript<'_>,
        proof: &mut [u8],
    ) -> Result<usize, Aborted> {
        fiat_shamir::prove(self, prover, transcript, proof)
    }

    fn verify(
        &self,
        verifier: Verifier<'_>,
        transcript: Transcript<'_>,
        proof: &[u8],
    ) -> Result<(), Rejection> {
        fiat_shamir::verify(self, verifier, transcript, proof)
    }

    fn check_encoding(&self, proof: &[u8], workspace: &mut [u64]) -> Result<(), Rejection> {
        self.check_opening(self.framing().split(proof)?, workspace)
    }

    fn discloses_input(&self) -> bool {
        self.params.discloses_input()
    }

    #[cfg(feature = "analysis")]
    fn soundness(&self) -> crate::Soundness {
        let params = &self.params;
        crate::Soundness::kkw(params.parties, params.repetitions, params.opened)
    }

    #[cfg(feature = "analysis")]
    fn mean_proof_len(&self) -> f64 {
        analysis::mean_proof_len(&self.params, &self.circuit.layout())
    }

    #[cfg(feature = "analysis")]
    fn permutations(&self, transcript_len: usize) -> Option<[crate::Permutations; 2]> {
        let layout = &self.circuit.layout();
        Some(analysis::permutations(&self.params, layout, transcript_len))
    }
}

impl<C: Circuit> ThreeMoves for Kkw<C> {
    fn framing(&self) -> Framing {
        self.params.framing()
    }

    fn challenge_hash(&self, backend: Backend, domain: &[u8]) -> Sponge {
        let Params { roles, hash, .. } = self.params;
        roles.challenge.sponge(hash, backend, domain)
    }

    fn commit<'a>(&'a self, mut prover: Prover<'a>, first_message: &mut Sponge) -> Committed<'a> {
        let salt = protocol::commit(&self.engine(prover.plan), &mut prover, first_message);
        Committed::seal(self, prover, salt)
    }

    fn encode_challenge(&self, backend: Backend, digest: &[u8], sink: &mut dyn FnMut(&[u8])) {
        challenge::encode(&self.params, backend, digest, sink);
    }

    fn respond(
        &self,
        mut prover: Committed<'_>,
        challenge: &[u8],
        response: &mut [u8],
    ) -> Result<usize, Rejection> {
        let (prover, salt) = prover.unseal(self);
        protocol::respond(&self.engine(prover.plan), prover, salt, challenge, response)
    }

    fn check_opening(&self, opening: Opening<'_>, workspace: &mut [u64]) -> Result<(), Rejection> {
        let (layout, buffer) = (&self.circuit.layout(), bytemuck::cast_slice_mut(workspace));
        wire::check(&self.params, layout, Backend::PORTABLE, opening, buffer).map(drop)
    }

    fn reconstruct(
        &self,
        verifier: Verifier<'_>,
        opening: Opening<'_>,
        first_message: &mut Sponge,
    ) -> Result<(), Rejection> {
        let engine = self.engine(verifier.plan);
        protocol::reconstruct(&engine, verifier, opening, first_message)
    }
}

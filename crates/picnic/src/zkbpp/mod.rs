//! ZKB++: three parties evaluate the circuit on shares of the input, and two of them are opened.
//!
//! The three moves are [`Prover::commit`], a [`Challenge`], and [`Prover::respond`]. The verifier
//! [reconstructs](reconstruct) the first from the other two. Names follow the specification: party
//! `j` of repetition `t` has a key share `k_j`, a transcript `z_j` of its shares of the AND gates,
//! and an output share `y_j`. Party numbers are taken modulo 3.

mod batch;
mod challenge;
mod prover;
mod queues;
mod verifier;
mod wire;

use core::ops::Range;

use picnic_kernels::{Backend, Rider, Sponge, Strings, Worker};

pub use self::challenge::Challenge;
pub use self::prover::Prover;
pub use self::verifier::reconstruct;

use self::batch::{Batch, Roster, Section};
use self::queues::Backlog;
use crate::circuit::Shape;
use crate::hash::{Hash, Salt};
use crate::workspace::{self, Plan, as_bytes};

/// The parameters of a proof, apart from its circuit.
#[derive(Clone, Copy)]
pub struct Params {
    /// The repetitions, `T`, from 1 to 65,536. Each catches a cheat with probability 1/3.
    pub repetitions: usize,
    /// The bytes in a seed, `S`.
    pub seed_len: usize,
    /// The bytes in a digest, `D`.
    pub digest_len: usize,
    /// Whether each view also gets the length-preserving commitment of Unruh's transform.
    pub unruh: bool,
    /// The bytes in which an output length is hashed: 2 in signatures, and at most 8.
    pub length_field_len: usize,
    /// The hash function.
    pub hash: &'static dyn Hash,
}

/// A circuit with its public inputs and its claimed output.
pub trait Circuit: Sync {
    /// Its sizes.
    fn shape(&self) -> Shape;

    /// The claimed output, `C`.
    fn output(&self) -> &[u64];

    /// The words of scratch that [`simulate`](Self::simulate) needs for this many repetitions.
    fn scratch_len(&self, width: usize) -> usize;

    /// Completes the transcripts and computes the output shares of two parties per repetition.
    fn simulate(&self, backend: Backend, pair: &Pair<'_>, scratch: &mut [u64]);
}

/// Two consecutive parties for each of `width` repetitions: the first in lanes `0..width` and the
/// second in lanes `width..2 * width`.
///
/// A party's share of a gate `u & v` is `u_j & v_j ^ u_j & v_{j+1} ^ u_{j+1} & v_j` plus randomness.
/// The first party has its successor at hand. The second has not, so the verifier takes its shares
/// from the proof, and the prover gets the third party's operands from the plain ones.
pub struct Pair<'a> {
    /// The repetitions.
    pub width: usize,
    /// The shares of the input.
    pub inputs: Strings<'a>,
    /// Each gate's randomness, to which the simulation adds the rest of the share. A verifier's
    /// second party is already complete.
    pub transcripts: Strings<'a>,
    /// Where the shares of the output go.
    pub outputs: Strings<'a>,
    /// The lanes of party 0, which alone adds public values.
    pub leaders: [Range<usize>; 2],
    /// The prover's [`Witness::wires`](crate::hazmat::Witness::wires).
    pub wires: Option<&'a [u64]>,
}

/// All that fixes a proof's format and how it is computed.
#[derive(Clone, Copy)]
pub struct Engine<'a> {
    /// The parameters.
    pub params: Params,
    /// The statement.
    pub circuit: &'a dyn Circuit,
    /// The kernels.
    pub backend: Backend,
    /// The use of memory.
    pub plan: Plan,
}

/// The areas of a workspace.
struct Memory<'a> {
    batches: &'a mut [u64],
    scratch: &'a mut [u64],
    backlog: &'a mut [u8],
    worker: Worker<'a>,
}

/// Where the views of a batch come from.
trait Role {
    /// Which party is in which lane.
    fn roster(&self, repetitions: Range<usize>) -> Roster;

    /// Brings a batch to the point where its output shares are known. The calls of one pass over
    /// the repetitions come in order.
    fn run(&mut self, batch: &Batch<'_>, scratch: &mut [u64], rider: &mut Rider<'_>);
}

impl Engine<'_> {
    /// The words of workspace that the prover needs, and the verifier.
    pub fn workspace_len(&self) -> usize {
        workspace::total(&self.areas())
    }

    fn areas(&self) -> [usize; 5] {
        let Plan { width, keep, .. } = self.plan;
        let stored = if keep { self.params.repetitions } else { width };
        let shape = self.circuit.shape();
        let sections = Section::all(&self.params).iter();
        let longest = sections
            .map(|section| section.len(&self.params, shape))
            .max();
        [
            stored * Batch::words_per_repetition(self),
            self.circuit.scratch_len(width),
            Backlog::words(width * longest.unwrap_or(0)),
            queues::Coins::words(3 * width * self.params.seed_len),
            self.plan.words_to_hash(),
        ]
    }

    /// Also returns the buffer for the prover's coins.
    fn split<'w>(&self, workspace: &'w mut [u64]) -> (Memory<'w>, &'w mut [u8]) {
        let [batches, scratch, backlog, coins, states] = workspace::split(workspace, self.areas());
        let memory = Memory {
            batches,
            scratch,
            backlog: as_bytes(backlog),
            worker: Worker::new(self.backend, states),
        };
        (memory, as_bytes(coins))
    }

    fn batches(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (total, Plan { width, keep, .. }) = (self.params.repetitions, self.plan);
        // The first batch has nothing to carry, and nothing carries the last. So where carrying is
        // cheapest, what is left over from the whole batches is shared between both ends.
        let is_tapered = keep && total > 3 * width && self.backend.width() == 8;
        let first = if is_tapered {
            total % width / 16 * 8
        } else {
            0
        };
        let rest = (first..total)
            .step_by(width)
            .map(move |start| start..total.min(start + width));
        core::iter::once(0..first)
            .chain(rest)
            .filter(|batch| !batch.is_empty())
    }

    /// Absorbs the first message: all output shares, then all commitments, then Unruh's.
    ///
    /// What one batch adds to the message is absorbed on the side while the next is hashed.
    fn first_message(&self, role: &mut dyn Role, memory: Memory<'_>, sink: &mut Sponge) {
        let mut backlog = Backlog::new(sink, memory.backlog);
        for &section in Section::all(&self.params) {
            for repetitions in self.batches() {
                let batch = Batch::new(
                    self,
                    memory.worker,
                    memory.batches,
                    role.roster(repetitions),
                );
                backlog.carry(|rider| {
                    if section == Section::Outputs || !self.plan.keep {
                        role.run(&batch, memory.scratch, rider);
                    }
                    batch.commit(section, rider);
                });
                batch.emit(section, &mut backlog);
            }
        }
        backlog.flush();
    }
}

/// What the verifier gets: the last two moves.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    /// The prover's salt.
    pub salt: &'a Salt,
    /// The challenge.
    pub challenge: Challenge<'a>,
    /// What [`Prover::respond`] wrote.
    pub response: &'a [u8],
}

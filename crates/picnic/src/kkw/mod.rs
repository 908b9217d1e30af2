//! KKW: `N` parties evaluate the circuit on masked values, after a preprocessing that needs no secret.
//!
//! Most repetitions are *audited*: the verifier gets their seed and redoes the preprocessing. The
//! other `u` are *opened*: it replays the online phase with all parties but one. The three moves are
//! [`Prover::commit`], a [`Challenge`], and [`Prover::respond`], and the verifier
//! [reconstructs](reconstruct) the first from the other two.

mod batch;
mod challenge;
mod cover;
#[cfg(feature = "alloc")]
mod disclosure;
mod prover;
mod tree;
mod verifier;
mod wire;

use picnic_kernels::{Backend, Input, Parts, Rider, Strings, Term, Worker};

pub use self::challenge::Challenge;
#[cfg(feature = "alloc")]
pub(crate) use self::disclosure::discloses_input;
pub use self::prover::Prover;
pub use self::verifier::reconstruct;

use self::batch::Batch;
use self::tree::{MerkleTree, SeedTree};
use crate::circuit::{Shape, Witness};
use crate::hash::{Hash, Salt};
use crate::workspace::{self, Plan, as_bytes, whole_lines};

/// The parameters of a proof, apart from its circuit.
#[derive(Clone, Copy)]
pub struct Params {
    /// The parties, `N`, from 2 to 32,768.
    pub parties: usize,
    /// The repetitions, `T`, from 2 to 32,768.
    pub repetitions: usize,
    /// The repetitions that are opened, `u`, from 1 to `T`.
    pub opened: usize,
    /// The bytes in a seed, `S`.
    pub seed_len: usize,
    /// The bytes in a digest, `D`.
    pub digest_len: usize,
    /// Whether a prefix sets a party's commitment apart from its tape.
    ///
    /// **Without it, one proof reveals the start of the witness, which is all of a LowMC key.**
    /// Picnic2 and Picnic3 are specified without it. The two hashes then have one input, so the hidden
    /// party's commitment is the start of its tape, which holds the missing share of the input's mask.
    pub separate_commitments: bool,
    /// The hash function.
    pub hash: &'static dyn Hash,
}

/// The sizes, in bits, of a circuit and of what its parties hold.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The circuit. There is one correction bit in `aux` per AND gate.
    pub shape: Shape,
    /// A party's random tape.
    pub tape: usize,
    /// All that a party broadcasts, `msgs_j`.
    pub broadcast: usize,
    /// The masked values that the broadcasts depend on.
    pub state: usize,
}

/// A circuit with its public inputs and its claimed output, and the way in which tapes mask it.
///
/// Each lane is a repetition. All that a party computes must be linear in its tape: the verifier
/// gives the hidden party a tape of zeros, and relies on that party adding nothing.
pub trait Circuit: Sync {
    /// Its sizes.
    fn layout(&self) -> Layout;

    /// The claimed output, `C`.
    fn output(&self) -> &[u64];

    /// The words of scratch that the other methods need for this many repetitions.
    fn scratch_len(&self, width: usize) -> usize;

    /// Computes `aux`, the shares of the mask products that the last party must use in place of
    /// those on its tape. [`run`](Self::run) passes `online`, which is to be filled as well.
    fn preprocess(
        &self,
        backend: Backend,
        tapes: Tapes<'_>,
        aux: Strings<'_>,
        online: Option<Masked<'_>>,
        scratch: &mut [u64],
    );

    /// Writes `aux` into the last party's tape.
    fn correct(&self, backend: Backend, tape: Strings<'_>, aux: Strings<'_>);

    /// Sets the broadcasts of some parties, from their tapes and the prover's masked state.
    fn broadcast(
        &self,
        backend: Backend,
        tapes: Parts<'_>,
        state: Strings<'_>,
        broadcasts: Parts<'_>,
        scratch: &mut [u64],
    );

    /// Sets all that the prover derives from the tapes. A circuit that can do so in fewer passes
    /// may replace this, and need not correct the last tape.
    fn run(&self, backend: Backend, run: Run<'_>, scratch: &mut [u64]) {
        let tapes = Tapes::new(backend, run.tapes, run.tape_sum);
        self.preprocess(backend, tapes, run.aux, Some(run.online), scratch);
        self.correct(backend, tapes.last, run.aux);
        self.broadcast(
            backend,
            run.tapes,
            run.online.state,
            run.broadcasts,
            scratch,
        );
    }

    /// Runs the online phase as the verifier does, and sets the unmasked output. Each party's
    /// messages are *added* to `broadcasts`, which hold the hidden party's and are otherwise zero.
    fn replay(&self, backend: Backend, replay: Replay<'_>, scratch: &mut [u64]);
}

/// What preprocessing needs of the tapes.
#[derive(Clone, Copy)]
pub struct Tapes<'a> {
    /// The XOR of all parties' tapes.
    pub sum: Strings<'a>,
    /// The last party's.
    pub last: Strings<'a>,
}

impl<'a> Tapes<'a> {
    fn new(backend: Backend, all: Parts<'a>, sum: Strings<'a>) -> Self {
        backend.set(sum, Term::Sum(all));
        let last = all.get(all.count() - 1);
        Self { sum, last }
    }
}

/// The operands of [`Circuit::run`].
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// Every party's tape.
    pub tapes: Parts<'a>,
    /// Room for their sum.
    pub tape_sum: Strings<'a>,
    /// Where the last party's correction goes.
    pub aux: Strings<'a>,
    /// The witness, and where its masked values go.
    pub online: Masked<'a>,
    /// Where every party's broadcast goes.
    pub broadcasts: Parts<'a>,
}

/// The public values of the prover's online phase: the plain ones under their masks.
#[derive(Clone, Copy)]
pub struct Masked<'a> {
    /// The plain values.
    pub witness: &'a Witness<'a>,
    /// The masked input.
    pub input: Strings<'a>,
    /// The masked state.
    pub state: Strings<'a>,
}

/// The operands of [`Circuit::replay`].
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    /// Every party's tape, with the last one corrected.
    pub tapes: Parts<'a>,
    /// The masked input.
    pub input: Strings<'a>,
    /// Room for the masked state.
    pub state: Strings<'a>,
    /// Every party's broadcast.
    pub broadcasts: Parts<'a>,
    /// Where the output goes.
    pub output: Strings<'a>,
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
    /// The use of memory and threads.
    pub plan: Plan,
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

/// The areas of a workspace.
struct Memory<'a> {
    /// Good for its leaves only. [`Engine::seed_tree`] has the inner nodes.
    seeds: SeedTree<'a>,
    views: MerkleTree<'a>,
    /// One batch per worker. The trees hash here too, between batches.
    scratch: &'a mut [u64],
    /// The prover's record of each repetition, if the plan keeps them.
    records: &'a mut [u8],
}

impl Engine<'_> {
    /// The words of workspace that the prover needs.
    pub fn workspace_len(&self) -> usize {
        workspace::total(&self.areas(self.plan.keep))
    }

    /// The words of workspace that the verifier needs, which are no more.
    pub fn verifier_workspace_len(&self) -> usize {
        workspace::total(&self.areas(false))
    }

    fn hash(&self, worker: Worker<'_>, inputs: &[Input<'_>], outputs: &[Strings<'_>]) {
        (self.params.hash).each(worker, inputs, outputs, &mut Rider::none());
    }

    /// Takes the hash's room from the front of a worker's `scratch`, and returns the rest too.
    fn worker<'w>(&self, scratch: &'w mut [u64]) -> (Worker<'w>, &'w mut [u64]) {
        let (states, rest) = scratch.split_at_mut(whole_lines(self.plan.words_to_hash()));
        (Worker::new(self.backend, states), rest)
    }

    /// The words before the Merkle tree. The two trees fill most of a small workspace, so unless
    /// all is kept, the seed tree's inner nodes lie where the Merkle tree does and take turns with it.
    fn seeds_len(&self, keep: bool) -> usize {
        match keep {
            true => SeedTree::words(&self.params),
            false => SeedTree::leaf_words(&self.params),
        }
    }

    fn areas(&self, keep: bool) -> [usize; 3] {
        let trees = self.seeds_len(keep) + MerkleTree::words(&self.params);
        let records = if keep { self.params.repetitions } else { 0 };
        [
            trees.max(SeedTree::words(&self.params)),
            self.plan.workers * Batch::words(self),
            records * Batch::record_len(self) / 8,
        ]
    }

    fn split<'w>(&self, workspace: &'w mut [u64], keep: bool) -> Memory<'w> {
        let [trees, scratch, records] = workspace::split(workspace, self.areas(keep));
        let (seeds, views) = trees.split_at_mut(self.seeds_len(keep));
        Memory {
            seeds: SeedTree::new(&self.params, as_bytes(seeds)),
            views: MerkleTree::new(&self.params, as_bytes(views)),
            scratch,
            records: as_bytes(records),
        }
    }

    /// The whole seed tree, and the scratch in which it grows.
    fn seed_tree<'w>(&self, workspace: &'w mut [u64], keep: bool) -> (SeedTree<'w>, &'w mut [u64]) {
        let [trees, scratch, _] = workspace::split(workspace, self.areas(keep));
        (SeedTree::new(&self.params, as_bytes(trees)), scratch)
    }
}

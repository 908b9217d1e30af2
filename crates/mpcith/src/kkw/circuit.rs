//! What KKW needs of a circuit.

use picnic_kernels::{Backend, Operations, Parts, Strings, Term};

use crate::circuit::{Shape, Witness};

/// The sizes, in bits, of a circuit and of what its parties hold.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The circuit. There is one correction bit in `aux` per AND gate.
    pub shape: Shape,
    /// A party's random tape.
    pub tape: usize,
    /// All that a party broadcasts, `msgs_j`.
    pub broadcast: usize,
    /// Whether a broadcast ends in the party's share of the output's mask, which a proof then leaves
    /// out for the hidden party. The verifier takes it to be what gives the claimed output (§13.3).
    pub implies_output_mask: bool,
    /// The masked values that the broadcasts depend on.
    pub state: usize,
}

impl Layout {
    /// The bits at the front of the hidden party's broadcast that a proof sends.
    pub const fn sent(&self) -> usize {
        match self.implies_output_mask {
            true => self.broadcast - self.shape.output,
            false => self.broadcast,
        }
    }
}

/// A circuit, and the way in which the parties' tapes mask its wires.
///
/// Each lane is a repetition. All that a party computes must be linear in its tape: the verifier
/// gives the hidden party a tape of zeros, and relies on that party adding nothing.
pub trait Circuit: Sync {
    /// Its sizes.
    fn layout(&self) -> Layout;

    /// The words of scratch that the other methods need for this many repetitions.
    fn scratch_len(&self, width: usize) -> usize;

    /// The preprocessing, as an audit runs it.
    ///
    /// Each AND gate needs shares of the product of the masks on its operands. Random tapes do not
    /// add up to that, so the last party takes its shares from `aux`, which this computes.
    fn preprocess(&self, backend: Backend, tapes: Tapes<'_>, aux: Strings<'_>, scratch: &mut [u64]);

    /// Writes `aux` into the last party's tape.
    fn correct(&self, backend: Backend, tape: Strings<'_>, aux: Strings<'_>);

    /// The preprocessing and the online phase, as the prover runs them. They are one method so that
    /// a circuit can do both in one pass over its gates. It may change the last party's tape.
    fn simulate(&self, backend: Backend, simulation: Simulation<'_>, scratch: &mut [u64]);

    /// Sets the broadcasts of some parties again, from their tapes and the masked state. This spares
    /// the prover from keeping every party's broadcast until it knows which one is hidden.
    fn broadcast(
        &self,
        backend: Backend,
        tapes: Parts<'_>,
        state: Strings<'_>,
        broadcasts: Parts<'_>,
        scratch: &mut [u64],
    );

    /// The online phase, as the verifier runs it, which ends in the unmasked output.
    fn replay(&self, backend: Backend, replay: Replay<'_>, scratch: &mut [u64]);
}

/// What the preprocessing needs of the tapes.
#[derive(Clone, Copy)]
pub struct Tapes<'a> {
    /// The XOR of all parties' tapes, which has the whole masks.
    pub sum: Strings<'a>,
    /// The last party's.
    pub last: Strings<'a>,
}

impl<'a> Tapes<'a> {
    /// Adds up all tapes in `sum`.
    pub fn new(backend: Backend, all: Parts<'a>, sum: Strings<'a>) -> Self {
        backend.set(sum, Term::Sum(all));
        let last = all.get(all.count() - 1);
        Self { sum, last }
    }
}

/// The operands of [`Circuit::simulate`].
#[derive(Clone, Copy)]
pub struct Simulation<'a> {
    /// The plain values. A masked value is the plain one XOR its mask.
    pub witness: &'a Witness<'a>,
    /// Every party's tape.
    pub tapes: Parts<'a>,
    /// Room for their sum.
    pub tape_sum: Strings<'a>,
    /// Where the last party's correction goes.
    pub aux: Strings<'a>,
    /// Where the masked input goes.
    pub input: Strings<'a>,
    /// Where the masked state goes.
    pub state: Strings<'a>,
    /// Where every party's broadcast goes.
    pub broadcasts: Parts<'a>,
}

/// The operands of [`Circuit::replay`].
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    /// The statement's [public input](crate::Statement::input).
    pub public_input: &'a [u64],
    /// Every party's tape, with the last one corrected.
    pub tapes: Parts<'a>,
    /// The masked input.
    pub input: Strings<'a>,
    /// Room for the masked state.
    pub state: Strings<'a>,
    /// At first the hidden party's broadcast, and zeros for the others. Each party's messages are
    /// to be *added* to its own.
    pub broadcasts: Parts<'a>,
    /// Where the output goes.
    pub output: Strings<'a>,
}

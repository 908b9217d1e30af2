//! A circuit on masked values, for KKW.
//!
//! Each wire `w` has a mask `λ_w`, of which every party holds a share, and all parties know the
//! masked value `ŵ = w ^ λ_w`. Secret inputs and the outputs of AND gates take their masks from the
//! tapes, public values have none, and XOR gates carry masks forwards.
//!
//! For a gate `w = u & v`, the parties also hold shares `prod_j` of `λ_u & λ_v ^ λ_w`. (The KKW paper
//! shares `λ_u & λ_v` alone. The two differ by a share that each party has anyway.) Party `j`
//! broadcasts `û & λ_v,j ^ v̂ & λ_u,j ^ prod_j`, and `ŵ` is `û & v̂` plus the sum of the broadcasts.
//! At the end, the parties broadcast their shares of the outputs' masks.

use picnic_signatures::Backend;
use picnic_signatures::hazmat::kernels::{Parts, Slice, Strings, Term};
use picnic_signatures::hazmat::kkw::{Circuit, Layout, Masked, Replay, Tapes};

use crate::Statement;
use crate::evaluation::halves;
use crate::machine::Machine;

/// The parties at every level.
const PARTIES: usize = 16;

/// The most repetitions in a batch: all their parties fill a slice.
pub(crate) const MAX_WIDTH: usize = Slice::LANES / PARTIES;

pub(crate) struct ForwardMasks<'a>(pub(crate) &'a Statement<'a>);

impl ForwardMasks<'_> {
    /// The masks of the secret inputs, the masks of the AND gates, and `prod`.
    fn tape_lens(&self) -> [usize; 3] {
        let shape = self.0.shape();
        [shape.input, shape.gates, shape.gates]
    }

    /// The masked left operands of the AND gates, and the right ones.
    fn state_lens(&self) -> [usize; 2] {
        [self.0.shape().gates; 2]
    }

    fn tapes<'s>(&self, tapes: Parts<'s>) -> [Vec<Strings<'s>>; 3] {
        let field = |index| {
            tapes
                .iter()
                .map(move |tape| fields(tape, self.tape_lens())[index])
        };
        [0, 1, 2].map(|index| field(index).collect())
    }

    /// The broadcasts for the AND gates, and those for the outputs. They are sent, so they are not
    /// padded apart.
    fn broadcasts<'s>(&self, broadcasts: Parts<'s>) -> [Vec<Strings<'s>>; 2] {
        let (gates, len) = (self.0.shape().gates, self.layout().broadcast);
        [0..gates, gates..len].map(|range| broadcasts.bits(range).iter().collect())
    }
}

impl Circuit for ForwardMasks<'_> {
    fn layout(&self) -> Layout {
        let shape = self.0.shape();
        Layout {
            shape,
            tape: 64 * Strings::words(1, &self.tape_lens()),
            broadcast: shape.gates + shape.output,
            state: 64 * Strings::words(1, &self.state_lens()),
        }
    }

    fn output(&self) -> &[u64] {
        &self.0.output
    }

    fn scratch_len(&self, _width: usize) -> usize {
        Machine::<2>::scratch_len(self.0)
    }

    /// `aux = λ_u & λ_v ^ λ_w ^ prod_0 ^ ... ^ prod_{N-2}`, by one pass over the whole masks.
    fn preprocess(
        &self,
        backend: Backend,
        tapes: Tapes<'_>,
        aux: Strings<'_>,
        online: Option<Masked<'_>>,
        scratch: &mut [u64],
    ) {
        let [input_masks, gate_masks, all_products] = fields(tapes.sum, self.tape_lens());
        let [.., last_products] = fields(tapes.last, self.tape_lens());
        backend.set(aux, Term::Xor3(gate_masks, all_products, last_products));

        // A masked value is the plain one under its mask, so the prover needs no online phase.
        let mut state = [None; 2];
        if let Some(online) = online {
            let input = Strings::shared(online.witness.input, input_masks.bit_len());
            backend.set(online.input, Term::Xor(input_masks, input));
            let operands = fields(online.state, self.state_lens());
            for (masked, plain) in operands.into_iter().zip(halves(online.witness.wires)) {
                backend.set(masked, Term::Copy(Strings::shared(plain, aux.bit_len())));
            }
            state = operands.map(Some);
        }

        let mut machine = Machine::new(self.0, backend, MAX_WIDTH, scratch);
        machine.load([Slice::ZERO], [&[input_masks]]);
        machine.run(
            [&[gate_masks]],
            [&[aux], state[0].as_slice(), state[1].as_slice()],
            #[inline(always)]
            |_, [u], [v], [w]| ([w], [u & v, u, v]),
        );
    }

    fn correct(&self, backend: Backend, tape: Strings<'_>, aux: Strings<'_>) {
        let [.., products] = fields(tape, self.tape_lens());
        backend.set(products, Term::Copy(aux));
    }

    fn broadcast(
        &self,
        backend: Backend,
        tapes: Parts<'_>,
        state: Strings<'_>,
        broadcasts: Parts<'_>,
        scratch: &mut [u64],
    ) {
        let [input_masks, gate_masks, products] = self.tapes(tapes);
        let [for_gates, for_outputs] = self.broadcasts(broadcasts);
        let [left, right] = fields(state, self.state_lens()).map(|all| vec![all; tapes.count()]);
        for j in 0..tapes.count() {
            backend.set(for_gates[j], Term::Copy(products[j]));
            backend.set(for_outputs[j], Term::Zero);
        }

        let mut machine = Machine::new(self.0, backend, MAX_WIDTH, scratch);
        machine.load([Slice::ZERO], [&input_masks]);
        machine.run(
            [&gate_masks, &left, &right],
            [&for_gates],
            #[inline(always)]
            |_, [u], [v], [w, u_hat, v_hat]| ([w], [u_hat & v ^ v_hat & u]),
        );
        machine.store([], [&for_outputs], |mask, []| mask);
    }

    /// A wire is each party's share of its mask, and each party's copy of its masked value.
    fn replay(&self, backend: Backend, replay: Replay<'_>, scratch: &mut [u64]) {
        let [input_masks, gate_masks, products] = self.tapes(replay.tapes);
        let [for_gates, for_outputs] = self.broadcasts(replay.broadcasts);
        for (&broadcast, &products) in for_gates.iter().zip(&products) {
            backend.add(broadcast, Term::Copy(products));
        }
        backend.set(replay.output, Term::Zero);

        let mut machine = Machine::new(self.0, backend, MAX_WIDTH, scratch);
        let one = [Slice::ZERO, Slice::ones(0..Slice::LANES)];
        machine.load(one, [&input_masks, &[replay.input; PARTIES]]);
        machine.run(
            [&gate_masks, &for_gates],
            [&for_gates],
            #[inline(always)]
            |_, [u, u_hat], [v, v_hat], [w, so_far]| {
                let term = u_hat & v ^ v_hat & u;
                ([w, u_hat & v_hat ^ sum_of_parties(so_far ^ term)], [term])
            },
        );
        machine.store(
            [&for_outputs],
            [&for_outputs, &[replay.output]],
            |[mask, masked], [hidden]| [mask, masked ^ sum_of_parties(mask ^ hidden)],
        );
    }
}

/// Cuts strings into fields of these lengths, each of which starts a word.
fn fields<const N: usize>(strings: Strings<'_>, lens: [usize; N]) -> [Strings<'_>; N] {
    let mut end: usize = 0;
    lens.map(|len| {
        end = end.next_multiple_of(64) + len;
        strings.bits(end - len..end)
    })
}

/// Gives every party of a repetition the XOR of all their bits.
#[inline(always)]
fn sum_of_parties(mut slice: Slice) -> Slice {
    for level in 0..PARTIES.ilog2() {
        slice = slice ^ slice.rotate(MAX_WIDTH << level);
    }
    slice
}

//! LowMC on masked values, for any S-box layer: the KKW sets (§13.3) and Picnic2 (§11.1).
//!
//! A party's tape is its share of the key's mask, and two bits per AND gate: `fresh`, its share of
//! the mask on the gate's output, and `prod`, its share of the product of the masks on the gate's
//! inputs. Every party takes its masks forwards through the cipher, and ends by broadcasting its
//! share of the mask on the output.

use core::ops::Range;

use picnic_kernels::{Backend, Operations, Parts, Strings, Term, Worker};
use picnic_mpcith::kkw::{Circuit, Layout, Replay, Simulation, Tapes};

use crate::cipher::{Cipher, Wires};

/// One of the two bits that a tape has for each AND gate.
#[derive(Clone, Copy)]
pub enum GateBit {
    /// The share of the mask on the gate's output.
    Fresh,
    /// The share of the product of the masks on its inputs.
    Prod,
}

/// What two formats with forward masks can differ in. `bits` is a tape after the key's mask.
pub trait TapeFormat: Sync {
    /// Whether a proof sends the hidden party's share of the output's mask.
    const SENDS_OUTPUT_MASK: bool;

    /// Gives `take` one bit of every gate, as a term for each run of gates.
    fn read(bit: GateBit, bits: Strings<'_>, take: impl FnMut(Range<usize>, Term<'_>));

    /// Replaces the `prod` bits.
    fn set_products(backend: Backend, bits: Strings<'_>, products: Strings<'_>);
}

/// The format of the KKW sets: all `fresh` bits come before all `prod` bits, and the verifier
/// derives the hidden party's share of the output's mask.
#[derive(Clone, Copy)]
pub struct InFields;

impl InFields {
    fn field(bit: GateBit, bits: Strings<'_>) -> Strings<'_> {
        let gates = bits.bit_len() / 2;
        match bit {
            GateBit::Fresh => bits.bits(0..gates),
            GateBit::Prod => bits.bits(gates..2 * gates),
        }
    }
}

impl TapeFormat for InFields {
    const SENDS_OUTPUT_MASK: bool = false;

    fn read(bit: GateBit, bits: Strings<'_>, mut take: impl FnMut(Range<usize>, Term<'_>)) {
        let field = Self::field(bit, bits);
        take(0..field.bit_len(), Term::Copy(field));
    }

    fn set_products(backend: Backend, bits: Strings<'_>, products: Strings<'_>) {
        backend.set(Self::field(GateBit::Prod, bits), Term::Copy(products));
    }
}

/// A cipher whose parties take their masks forwards.
#[derive(Clone, Copy)]
pub struct ForwardMasks<'a, F = InFields> {
    /// The instance.
    pub cipher: Cipher<'a>,
    /// Where a tape has which bits, and what is sent.
    pub format: F,
}

/// The lanes that a product should have. A batch has fewer repetitions than this, so several
/// parties take their masks through the cipher side by side.
const WIDE: usize = 128;

/// How many parties go side by side, in a batch of so many repetitions. A batch of one is meant to
/// save memory.
fn side_by_side(width: usize) -> usize {
    match width {
        1 => 1,
        _ => (WIDE / width).max(1),
    }
}

impl<F: TapeFormat> ForwardMasks<'_, F> {
    /// The sizes of what its parties hold.
    pub const fn layout(&self) -> Layout {
        let shape = self.cipher.shape();
        Layout {
            shape,
            tape: shape.input + 2 * shape.gates,
            broadcast: shape.gates + shape.output,
            implies_output_mask: !F::SENDS_OUTPUT_MASK,
            state: shape.gates,
        }
    }

    /// A tape's share of the key's mask, and its bits for the gates.
    fn split_tape<'t>(&self, tape: Strings<'t>) -> [Strings<'t>; 2] {
        let n = self.cipher.block_bits;
        [tape.bits(0..n), tape.bits(n..tape.bit_len())]
    }

    /// A broadcast's bits for the gates, and for the output.
    fn split_broadcast<'t>(&self, broadcast: Strings<'t>) -> [Strings<'t>; 2] {
        let (gates, len) = (self.cipher.shape().gates, broadcast.bit_len());
        [broadcast.bits(0..gates), broadcast.bits(gates..len)]
    }

    /// Adds a tape's `prod` bits to `out`.
    fn add_products(&self, backend: Backend, out: Strings<'_>, tape: Strings<'_>) {
        F::read(GateBit::Prod, self.split_tape(tape)[1], |gates, term| {
            backend.add(out.bits(gates), term);
        });
    }

    /// The bits in a lane of the key, S-box inputs, gates and output, and of the cipher's scratch.
    fn wire_lens(&self) -> [usize; 5] {
        let (n, gates) = (self.cipher.block_bits, self.cipher.shape().gates);
        [n, gates, gates, n, n]
    }

    /// The masks on all wires that follow from each of `tapes`, one tape's lanes after another's.
    ///
    /// They are the cipher without its constants, with `fresh` for the outputs of the gates.
    fn masks<'s>(&self, backend: Backend, tapes: Parts<'_>, scratch: &'s mut [u64]) -> Wires<'s> {
        let width = tapes.get(0).lane_count();
        let ([key, inputs, gates, output, spare], tables) =
            Strings::carve(scratch, tapes.count() * width, self.wire_lens());
        for (j, tape) in tapes.iter().enumerate() {
            let (lanes, [key_mask, bits]) = (j * width..(j + 1) * width, self.split_tape(tape));
            backend.set(key.lanes(lanes.clone()), Term::Copy(key_mask));
            let gates = gates.lanes(lanes);
            F::read(GateBit::Fresh, bits, |run, term| {
                backend.set(gates.bits(run), term);
            });
        }
        let wires = Wires {
            key,
            inputs,
            gates,
            output,
            spare,
            public_lanes: [0..0, 0..0],
        };
        let worker = Worker::new(backend, tables);
        self.cipher.walk(worker, &[], &wires, &mut |_| {});
        wires
    }

    /// `aux = U(m) & V(m) ^ prod_0 ^ ... ^ prod_{N-2}`. Returns `m`, the masks on the S-box inputs.
    /// All that masks depend on is linear, so the sum of the tapes gives them at once.
    fn compute_aux<'s>(
        &self,
        backend: Backend,
        tapes: Tapes<'_>,
        aux: Strings<'_>,
        scratch: &'s mut [u64],
    ) -> Strings<'s> {
        let masks = self.masks(backend, tapes.sum.into(), scratch).inputs;
        backend.set(aux, Term::Gates(masks));
        self.add_products(backend, aux, tapes.sum);
        self.add_products(backend, aux, tapes.last);
        masks
    }

    /// `msgs_j = U(x) & V(mask_j) ^ V(x) & U(mask_j) ^ fresh_j ^ prod_j`, and then the party's share
    /// of the output's mask. `write` either sets a broadcast or adds to it.
    fn write_broadcasts(
        &self,
        backend: Backend,
        write: fn(Backend, Strings<'_>, Term<'_>),
        (tapes, broadcasts): (Parts<'_>, Parts<'_>),
        x: Strings<'_>,
        scratch: &mut [u64],
    ) {
        let width = x.lane_count();
        for first in (0..tapes.count()).step_by(side_by_side(width)) {
            let parties = first..tapes.count().min(first + side_by_side(width));
            let masks = self.masks(backend, tapes.range(parties.clone()), scratch);
            for (place, j) in parties.enumerate() {
                let [mask, fresh, output_mask] = [masks.inputs, masks.gates, masks.output]
                    .map(|all| all.lanes(place * width..(place + 1) * width));
                let [gates, output] = self.split_broadcast(broadcasts.get(j));
                write(backend, gates, Term::Cross(x, mask, fresh));
                self.add_products(backend, gates, tapes.get(j));
                write(backend, output, Term::Copy(output_mask));
            }
        }
    }

    /// Sets the masked state and the masked output, from the masked input.
    ///
    /// A broadcast is linear in its tape. So the sum of the tapes gives the sum of the opened
    /// parties' broadcasts, and no party's masks have to be kept from one round to the next.
    fn evaluate_masked(&self, backend: Backend, replay: &Replay<'_>, scratch: &mut [u64]) {
        let (width, state) = (replay.input.lane_count(), replay.state);
        let ([sum, gates, spare], scratch) = Strings::carve(scratch, width, self.replay_lens());
        backend.set(sum, Term::Sum(replay.tapes));
        backend.set(gates, Term::Sum(replay.broadcasts.bits(0..gates.bit_len())));
        self.add_products(backend, gates, sum);

        let (own, tables) = scratch.split_at_mut(self.masks_len(width));
        let known = self.masks(backend, sum.into(), own);
        let wires = Wires {
            key: replay.input,
            inputs: state,
            gates,
            output: replay.output,
            spare,
            public_lanes: [0..width, 0..0],
        };
        let worker = Worker::new(backend, tables);
        (self.cipher).walk(worker, replay.public_input, &wires, &mut |round| {
            let [g, x, mask, fresh] =
                [gates, state, known.inputs, known.gates].map(|all| all.bits(round.clone()));
            backend.add(g, Term::Cross(x, mask, fresh));
            backend.add(g, Term::Gates(x));
        });
    }

    /// The bits in a lane of the sum of the tapes, the masked gates, and the cipher's scratch.
    fn replay_lens(&self) -> [usize; 3] {
        let Layout { shape, tape, .. } = self.layout();
        [tape, shape.gates, shape.input]
    }

    /// The words of scratch that [`masks`](Self::masks) needs for so many lanes.
    fn masks_len(&self, lanes: usize) -> usize {
        Strings::words(lanes, &self.wire_lens()) + Worker::words_to_multiply(lanes)
    }
}

impl<F: TapeFormat> Circuit for ForwardMasks<'_, F> {
    fn layout(&self) -> Layout {
        ForwardMasks::layout(self)
    }

    fn scratch_len(&self, width: usize) -> usize {
        // The last batch may be narrower than the others, and then has more parties side by side.
        let lanes = if width == 1 { 1 } else { width.max(WIDE) };
        let replay = Strings::words(width, &self.replay_lens()) + self.masks_len(width);
        (self.masks_len(lanes)).max(replay + Worker::words_to_multiply(width))
    }

    fn preprocess(
        &self,
        backend: Backend,
        tapes: Tapes<'_>,
        aux: Strings<'_>,
        scratch: &mut [u64],
    ) {
        self.compute_aux(backend, tapes, aux, scratch);
    }

    /// A masked value is the plain one under its mask, so the prover evaluates no cipher here.
    fn simulate(&self, backend: Backend, simulation: Simulation<'_>, scratch: &mut [u64]) {
        let (Simulation { input, state, .. }, witness) = (simulation, simulation.witness);
        let tapes = Tapes::new(backend, simulation.tapes, simulation.tape_sum);
        let masks = self.compute_aux(backend, tapes, simulation.aux, scratch);
        let key = Strings::shared(witness.input, input.bit_len());
        backend.set(input, Term::Xor(key, self.split_tape(tapes.sum)[0]));
        let plain = Strings::shared(witness.wires, state.bit_len());
        backend.set(state, Term::Xor(plain, masks));

        self.correct(backend, tapes.last, simulation.aux);
        let (tapes, broadcasts) = (simulation.tapes, simulation.broadcasts);
        self.broadcast(backend, tapes, state, broadcasts, scratch);
    }

    fn correct(&self, backend: Backend, tape: Strings<'_>, aux: Strings<'_>) {
        F::set_products(backend, self.split_tape(tape)[1], aux);
    }

    fn broadcast(
        &self,
        backend: Backend,
        tapes: Parts<'_>,
        state: Strings<'_>,
        broadcasts: Parts<'_>,
        scratch: &mut [u64],
    ) {
        self.write_broadcasts(backend, Backend::set, (tapes, broadcasts), state, scratch);
    }

    fn replay(&self, backend: Backend, replay: Replay<'_>, scratch: &mut [u64]) {
        self.evaluate_masked(backend, &replay, scratch);
        let (tapes, broadcasts) = (replay.tapes, replay.broadcasts);
        self.write_broadcasts(
            backend,
            Backend::add,
            (tapes, broadcasts),
            replay.state,
            scratch,
        );
        let Layout {
            shape, broadcast, ..
        } = self.layout();
        let output_masks = broadcasts.bits(shape.gates..broadcast);
        backend.add(replay.output, Term::Sum(output_masks));
    }
}

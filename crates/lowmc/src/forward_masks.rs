//! LowMC on masked values, for the KKW sets (§13.3) and Picnic2 (§11.1).
//!
//! A party's tape is `key_mask || fresh || prod`: its share of the key's mask, and then for each AND
//! gate its share of the mask on the output, and of the product of the masks on the inputs. Every
//! party takes its masks forwards through the cipher, and ends by broadcasting its share of the mask
//! on the output. This works for any S-box layer.

use picnic_kernels::{Backend, Operations, Parts, Strings, Term, Worker};
use picnic_mpcith::kkw::{Circuit, Layout, Replay, Simulation, Tapes};

use crate::cipher::{Cipher, Wires};

/// An instance whose parties take their masks forwards.
#[derive(Clone, Copy)]
pub struct ForwardMasks<'a> {
    /// The instance.
    pub cipher: Cipher<'a>,
}

/// The fields of a tape.
struct Tape<'a> {
    key_mask: Strings<'a>,
    fresh: Strings<'a>,
    prod: Strings<'a>,
}

impl ForwardMasks<'_> {
    /// The sizes of what its parties hold.
    pub const fn layout(&self) -> Layout {
        let shape = self.cipher.shape();
        Layout {
            shape,
            tape: shape.input + 2 * shape.gates,
            broadcast: shape.gates + shape.output,
            implies_output_mask: true,
            state: shape.gates,
        }
    }

    fn fields<'t>(&self, tape: Strings<'t>) -> Tape<'t> {
        let (n, gates) = (self.cipher.block_bits, self.cipher.shape().gates);
        Tape {
            key_mask: tape.bits(0..n),
            fresh: tape.bits(n..n + gates),
            prod: tape.bits(n + gates..n + 2 * gates),
        }
    }

    /// The broadcasts' bits for the gates, and for the output.
    fn split<'t>(&self, broadcasts: Parts<'t>) -> [Parts<'t>; 2] {
        let Layout {
            shape, broadcast, ..
        } = self.layout();
        [0..shape.gates, shape.gates..broadcast].map(|range| broadcasts.bits(range))
    }

    /// `aux = U(m) & V(m) ^ prod_0 ^ ... ^ prod_{N-2}`, where `m` masks the S-box inputs.
    fn compute_aux(&self, backend: Backend, tapes: Tapes<'_>, m: Strings<'_>, aux: Strings<'_>) {
        let [all, last] = [tapes.sum, tapes.last].map(|tape| self.fields(tape).prod);
        backend.set(aux, Term::Xor(all, last));
        backend.add(aux, Term::Gates(m));
    }

    /// `msgs_j = U(x) & V(mask_j) ^ V(x) & U(mask_j) ^ fresh_j ^ prod_j`, where `x` is the masked state.
    fn set_message(&self, backend: Backend, out: Strings<'_>, [x, mask, tape]: [Strings<'_>; 3]) {
        let Tape { fresh, prod, .. } = self.fields(tape);
        backend.set(out, Term::Cross(x, mask, fresh));
        backend.add(out, Term::Copy(prod));
    }

    /// The rest of a simulation, once each party's masks are in the place of its message. A masked
    /// value is the plain one under its mask, so the prover evaluates no cipher here.
    ///
    /// This and the next are out of line, so that their frames are not above the parties' products.
    #[inline(never)]
    fn finish_simulation(&self, backend: Backend, simulation: &Simulation<'_>) {
        let (Simulation { input, state, .. }, witness) = (*simulation, simulation.witness);
        let [messages, _] = self.split(simulation.broadcasts);
        let tapes = Tapes::new(backend, simulation.tapes, simulation.tape_sum);
        let key = Strings::shared(witness.input, input.bit_len());
        backend.set(input, Term::Xor(key, self.fields(tapes.sum).key_mask));
        backend.set(state, Term::Sum(messages));
        self.compute_aux(backend, tapes, state, simulation.aux);
        self.correct(backend, tapes.last, simulation.aux);
        let plain = Strings::shared(witness.wires, state.bit_len());
        backend.add(state, Term::Copy(plain));

        for (tape, message) in simulation.tapes.iter().zip(messages.iter()) {
            self.set_message(backend, message, [state, message, tape]);
        }
    }

    /// Sets the masked state and the masked output, from the masked input.
    ///
    /// A broadcast is linear in its tape. So the sum of the tapes gives the sum of the opened
    /// parties' broadcasts, and no party's masks have to be kept from one round to the next.
    #[inline(never)]
    fn evaluate_masked(&self, backend: Backend, replay: &Replay<'_>, scratch: &mut [u64]) {
        let (width, state) = (replay.input.lane_count(), replay.state);
        let ([sum, gates, spare], scratch) = Strings::carve(scratch, width, self.replay_lens());
        let (own, tables) = scratch.split_at_mut(self.cipher.masks_len(width));
        backend.set(sum, Term::Sum(replay.tapes));
        let (tape, masks) = (self.fields(sum), self.cipher.masks(backend, sum, own));
        backend.set(gates, Term::Sum(self.split(replay.broadcasts)[0]));
        backend.add(gates, Term::Copy(tape.prod));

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
                [gates, state, masks.inputs, tape.fresh].map(|all| all.bits(round.clone()));
            backend.add(g, Term::Cross(x, mask, fresh));
            backend.add(g, Term::Gates(x));
        });
    }

    /// The bits in a lane of the sum of the tapes, the masked gates, and the cipher's scratch.
    fn replay_lens(&self) -> [usize; 3] {
        let Layout { shape, tape, .. } = self.layout();
        [tape, shape.gates, shape.input]
    }
}

impl Circuit for ForwardMasks<'_> {
    fn layout(&self) -> Layout {
        ForwardMasks::layout(self)
    }

    fn scratch_len(&self, width: usize) -> usize {
        let replay = Strings::words(width, &self.replay_lens()) + Worker::words_to_multiply(width);
        (replay + self.cipher.masks_len(width)).max(self.cipher.side_by_side_len(width))
    }

    /// Masks are linear in the tapes, so an audit takes only the sum of those through the cipher.
    fn preprocess(
        &self,
        backend: Backend,
        tapes: Tapes<'_>,
        aux: Strings<'_>,
        scratch: &mut [u64],
    ) {
        let masks = self.cipher.masks(backend, tapes.sum, scratch);
        self.compute_aux(backend, tapes, masks.inputs, aux);
    }

    fn simulate(&self, backend: Backend, simulation: Simulation<'_>, scratch: &mut [u64]) {
        // A message needs the masked state, and that needs every party's masks. So each party's
        // masks wait in the place of its message.
        let [messages, output_masks] = self.split(simulation.broadcasts);
        (self.cipher).for_each_party(backend, simulation.tapes, scratch, &mut |j, masks| {
            backend.set(messages.get(j), Term::Copy(masks.inputs));
            backend.set(output_masks.get(j), Term::Copy(masks.output));
        });
        self.finish_simulation(backend, &simulation);
    }

    fn correct(&self, backend: Backend, tape: Strings<'_>, aux: Strings<'_>) {
        backend.set(self.fields(tape).prod, Term::Copy(aux));
    }

    fn broadcast(
        &self,
        backend: Backend,
        tapes: Parts<'_>,
        state: Strings<'_>,
        broadcasts: Parts<'_>,
        scratch: &mut [u64],
    ) {
        let [messages, output_masks] = self.split(broadcasts);
        (self.cipher).for_each_party(backend, tapes, scratch, &mut |j, masks| {
            self.set_message(
                backend,
                messages.get(j),
                [state, masks.inputs, tapes.get(j)],
            );
            backend.set(output_masks.get(j), Term::Copy(masks.output));
        });
    }

    fn replay(&self, backend: Backend, replay: Replay<'_>, scratch: &mut [u64]) {
        self.evaluate_masked(backend, &replay, scratch);
        let [messages, output_masks] = self.split(replay.broadcasts);
        (self.cipher).for_each_party(backend, replay.tapes, scratch, &mut |j, masks| {
            let operands = [replay.state, masks.inputs, replay.tapes.get(j)];
            self.set_message(backend, masks.inputs, operands);
            backend.add(messages.get(j), Term::Copy(masks.inputs));
            backend.add(output_masks.get(j), Term::Copy(masks.output));
        });
        backend.add(replay.output, Term::Sum(output_masks));
    }
}

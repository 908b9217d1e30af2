//! The cipher's linear part, on the masks of many parties at once.
//!
//! Masks pass through the cipher without its constants, and a tape has the masks on all gates in
//! advance. What is left is one long chain of matrix products. Those are fastest on hundreds of
//! lanes, so the parties of a batch lie side by side, each in its own run of lanes.

use core::cell::Cell;

use picnic_kernels::{Backend, Operations, Parts, Slice, Strings, Term, Worker};

use crate::cipher::{Cipher, Wires};

/// With no more lanes than this, filling a slice is not worth it.
const FEW_LANES: usize = Slice::LANES / 4;

/// What follows from one party's tape, or from a sum of tapes.
#[derive(Clone, Copy)]
pub(crate) struct Masks<'a> {
    /// The masks on the S-box inputs.
    pub(crate) inputs: Strings<'a>,
    /// The mask on the ciphertext.
    pub(crate) output: Strings<'a>,
}

/// The most lanes for batches of up to `width` repetitions. A batch of one is meant to save memory.
const fn capacity(width: usize) -> usize {
    match width {
        2..Slice::LANES => Slice::LANES,
        _ => width,
    }
}

impl Cipher<'_> {
    /// The words of scratch that [`for_each_party`](Self::for_each_party) needs.
    pub(crate) fn side_by_side_len(&self, width: usize) -> usize {
        match capacity(width) {
            1 => self.masks_len(1),
            lanes => self.masks_len(lanes) + Slice::words(Slice::TABLES),
        }
    }

    /// The words of scratch that [`masks`](Self::masks) needs.
    pub(crate) fn masks_len(&self, lanes: usize) -> usize {
        Strings::words(lanes, &self.wire_lens()) + Worker::words_to_multiply(lanes)
    }

    /// The masks that follow from one tape, which starts with the key's mask and then the gates'.
    pub(crate) fn masks<'s>(
        &self,
        backend: Backend,
        tape: Strings<'s>,
        scratch: &'s mut [u64],
    ) -> Masks<'s> {
        let [key, gates] = self.sources(tape);
        let [_, _, inputs, output, spare] = self.wire_lens();
        let (results, tables) = Strings::carve(scratch, tape.lane_count(), [inputs, output, spare]);
        let [inputs, output, spare] = results;
        self.walk_masks(
            Worker::new(backend, tables),
            [key, gates, inputs, output, spare],
        )
    }

    /// Shows `visit` each party's number and its [`masks`](Self::masks).
    pub(crate) fn for_each_party(
        &self,
        backend: Backend,
        tapes: Parts<'_>,
        scratch: &mut [u64],
        visit: &mut dyn FnMut(usize, Masks<'_>),
    ) {
        let width = tapes.get(0).lane_count();
        let at_once = capacity(width) / width;
        for first in (0..tapes.count()).step_by(at_once) {
            let tapes = tapes.range(first..tapes.count().min(first + at_once));
            let all = match tapes.count() {
                1 => self.masks(backend, tapes.get(0), scratch),
                _ => self.side_by_side(backend, tapes, scratch),
            };
            for place in 0..tapes.count() {
                let lanes = place * width..(place + 1) * width;
                let [inputs, output] = [all.inputs, all.output].map(|all| all.lanes(lanes.clone()));
                visit(first + place, Masks { inputs, output });
            }
        }
    }

    /// The masks of these parties, one party's lanes after another's.
    ///
    /// It and its steps are out of line. The products below them are the deepest point of a
    /// signature's stack, which has to fit both the wipe and a microcontroller.
    #[inline(never)]
    fn side_by_side<'s>(
        &self,
        backend: Backend,
        tapes: Parts<'s>,
        scratch: &'s mut [u64],
    ) -> Masks<'s> {
        let (width, lens) = (tapes.get(0).lane_count(), self.wire_lens());
        let (slices, lanes) = (Slice::carve(scratch), tapes.count() * width);
        self.gather(backend, tapes, Slice::as_words(slices));

        let is_sliced = backend.prefers_slices() && lanes > FEW_LANES && !self.is_full();
        if is_sliced {
            self.walk_slices(backend, slices);
        }
        let (wires, tables) = Strings::carve(Slice::as_words(slices), Slice::LANES, lens);
        let wires @ [_, _, inputs, output, _] = wires.map(|all| all.lanes(0..lanes));
        match is_sliced {
            true => Masks { inputs, output },
            false => self.walk_masks(Worker::new(backend, tables), wires),
        }
    }

    /// Starts `memory` with the masks on the key and on the gates, each party's in its own lanes.
    #[inline(never)]
    fn gather(&self, backend: Backend, tapes: Parts<'_>, memory: &mut [u64]) {
        let (width, [n, gates, ..]) = (tapes.get(0).lane_count(), self.wire_lens());
        let (sources, _) = Strings::carve(memory, Slice::LANES, [n, gates]);
        for (place, tape) in tapes.iter().enumerate() {
            let lanes = place * width..(place + 1) * width;
            for (all, own) in sources.into_iter().zip(self.sources(tape)) {
                backend.set(all.lanes(lanes.clone()), Term::Copy(own));
            }
        }
    }

    fn walk_masks<'s>(&self, worker: Worker<'_>, wires: [Strings<'s>; 5]) -> Masks<'s> {
        let [key, gates, inputs, output, spare] = wires;
        let wires = Wires {
            key,
            inputs,
            gates,
            output,
            spare,
            public_lanes: [0..0, 0..0],
        };
        self.walk(worker, &[], &wires, &mut |_| {});
        Masks { inputs, output }
    }

    /// The same on bit slices. `memory` starts with the wires as strings, and ends that way too.
    /// One word of all their lanes takes the room of 64 slices, so they are transposed in place.
    #[inline(never)]
    fn walk_slices(&self, backend: Backend, memory: &mut [Slice]) {
        let [n, gates, ..] = self.wire_lens();
        let (key_len, gates_len) = (n.next_multiple_of(64), gates.next_multiple_of(64));
        let (sources, rest) = memory.split_at_mut(key_len + gates_len);
        let (results, tables) = rest.split_at_mut(gates_len + key_len);
        backend.transpose(sources);
        results.fill(Slice::ZERO);

        let [given, found] =
            [&mut *sources, &mut *results].map(|all| Cell::from_mut(all).as_slice_of_cells());
        let (key, fresh) = (&given[..n], &given[key_len..][..gates]);
        let (inputs, output) = (&found[..gates], &found[gates_len..][..n]);
        let mut add_product = |out, matrix, x| backend.add_slice_product(out, matrix, x, tables);
        self.add_key(key, inputs, output, &mut add_product);
        self.partial_rounds([inputs, fresh, output], &mut add_product, &mut |_| {});
        backend.transpose(results);
    }

    /// A tape's mask on the key, and its masks on the gates.
    fn sources<'t>(&self, tape: Strings<'t>) -> [Strings<'t>; 2] {
        let [n, gates, ..] = self.wire_lens();
        [tape.bits(0..n), tape.bits(n..n + gates)]
    }

    /// The bits in a lane of the key, gates, S-box inputs and output, and of the cipher's scratch.
    fn wire_lens(&self) -> [usize; 5] {
        let (n, gates) = (self.block_bits, self.shape().gates);
        [n, gates, gates, n, if self.is_full() { n } else { 0 }]
    }
}

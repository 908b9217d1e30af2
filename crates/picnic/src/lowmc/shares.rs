//! LowMC on three shares, for ZKB++.

use core::ops::Range;

use picnic_kernels::{Backend, Strings, Term, Worker};

use super::{Statement, Wires};
use crate::circuit::Shape;
use crate::zkbpp::{Circuit, Pair};

impl Circuit for Statement<'_> {
    fn shape(&self) -> Shape {
        self.cipher.shape()
    }

    fn output(&self) -> &[u64] {
        self.ciphertext
    }

    fn scratch_len(&self, width: usize) -> usize {
        Strings::words(2 * width, &[self.shape().gates, self.shape().input])
            + Worker::words_to_multiply(2 * width)
    }

    fn simulate(&self, backend: Backend, pair: &Pair<'_>, scratch: &mut [u64]) {
        walk_shares(backend, pair, scratch, |worker, wires, and| {
            self.cipher.walk(worker, self.start, wires, and);
        });
    }
}

/// [`Circuit::simulate`] for any function that does what [`Cipher::walk`](super::Cipher::walk)
/// does. It needs the scratch of a [`Statement`].
#[inline]
pub fn walk_shares(
    backend: Backend,
    pair: &Pair<'_>,
    scratch: &mut [u64],
    walk: impl FnOnce(Worker<'_>, &Wires<'_>, &mut dyn FnMut(Range<usize>)),
) {
    let lens = [pair.transcripts.bit_len(), pair.inputs.bit_len()];
    let ([inputs, spare], tables) = Strings::carve(scratch, 2 * pair.width, lens);
    let wires = Wires {
        key: pair.inputs,
        inputs,
        gates: pair.transcripts,
        output: pair.outputs,
        spare,
        leaders: pair.leaders.clone(),
    };
    let (first, second) = (0..pair.width, pair.width..2 * pair.width);
    let x = [inputs.lanes(first.clone()), inputs.lanes(second.clone())];
    let z = [wires.gates.lanes(first), wires.gates.lanes(second)];
    let plain = pair
        .wires
        .map(|plain| Strings::shared(plain, inputs.bit_len()));

    walk(Worker::new(backend, tables), &wires, &mut |round| {
        let (x0, x1) = (x[0].bits(round.clone()), x[1].bits(round.clone()));
        backend.add(z[0].bits(round.clone()), Term::Share(x0, x1));
        if let Some(plain) = plain {
            // `x_2` is `x_0 ^ x_1 ^ plain`, and `x_1`'s two cross terms with itself cancel.
            let share = Term::ShareOfSum(x1, x0, plain.bits(round.clone()));
            backend.add(z[1].bits(round), share);
        }
    });
}

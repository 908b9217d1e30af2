//! LowMC on three shares, for ZKB++.

use picnic_kernels::{Backend, Strings, Term};

use super::{Statement, Wires};
use crate::circuit::Shape;
use crate::zkbpp::{Circuit, Pair};

impl Statement<'_> {
    fn scratch_lens(&self) -> [usize; 2] {
        [self.cipher.shape().gates, self.cipher.block_bits]
    }
}

impl Circuit for Statement<'_> {
    fn shape(&self) -> Shape {
        self.cipher.shape()
    }

    fn output(&self) -> &[u64] {
        self.ciphertext
    }

    fn scratch_len(&self, width: usize) -> usize {
        Strings::words(2 * width, &self.scratch_lens())
    }

    fn simulate(&self, backend: Backend, pair: &Pair<'_>, scratch: &mut [u64]) {
        let ([inputs, spare], _) = Strings::carve(scratch, 2 * pair.width, self.scratch_lens());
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

        self.cipher.walk(backend, self.start, &wires, &mut |round| {
            let (x0, x1) = (x[0].bits(round.clone()), x[1].bits(round.clone()));
            backend.add(z[0].bits(round.clone()), Term::Share(x0, x1));
            if let Some(plain) = plain {
                // `x_2` is `x_0 ^ x_1 ^ plain`, and `x_1`'s two cross terms with itself cancel.
                let share = Term::ShareOfSum(x1, x0, plain.bits(round.clone()));
                backend.add(z[1].bits(round), share);
            }
        });
    }
}

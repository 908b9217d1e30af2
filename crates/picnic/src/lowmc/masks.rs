//! LowMC on masked values, for Picnic3.
//!
//! With full S-box layers, a party's tape is `mask[1] || prod[1] || mask[2] || ...`: per round, its
//! share of the mask on the S-box inputs, and its share of each gate's product of masks. These are
//! the three optimizations of the Picnic3 paper's section 5. Masks are sampled where the S-boxes
//! need them, so that no party multiplies by a matrix. The masks on the S-box outputs and on the key
//! follow backwards from their sums. And the output has no mask, so that none is broadcast.

use core::ops::Range;

use picnic_kernels::{Backend, Matrix, Parts, Strings, Term, Worker};

use super::{Cipher, Statement, Wires};
use crate::kkw::{Circuit, Layout, Masked, Replay, Tapes};

/// What `picnic_lowmc::Instance::mask_tables` returns.
#[derive(Clone, Copy)]
pub struct MaskTables<'a>(pub &'a [u64]);

/// A statement about an instance with full S-box layers, masked as Picnic3 does it.
#[derive(Clone, Copy)]
pub struct BackwardMasks<'a> {
    /// The statement.
    pub statement: Statement<'a>,
    /// The tables for its instance.
    pub tables: MaskTables<'a>,
}

impl BackwardMasks<'_> {
    /// The [`Circuit::layout`] for an instance.
    pub const fn layout_of(cipher: &Cipher<'_>) -> Layout {
        let shape = cipher.shape();
        Layout {
            shape,
            tape: 2 * shape.gates,
            broadcast: shape.gates,
            state: shape.gates,
        }
    }

    /// A tape's `mask` and `prod` for a round, given as its bits in a string of gates.
    fn blocks<'a>(tape: Strings<'a>, round: &Range<usize>) -> [Strings<'a>; 2] {
        let middle = round.start + round.end;
        [
            tape.bits(2 * round.start..middle),
            tape.bits(middle..2 * round.end),
        ]
    }

    fn rounds(&self) -> impl Iterator<Item = Range<usize>> {
        let cipher = self.statement.cipher;
        (0..cipher.rounds).map(|i| cipher.round(i))
    }
}

impl Circuit for BackwardMasks<'_> {
    fn layout(&self) -> Layout {
        Self::layout_of(self.statement.cipher)
    }

    fn output(&self) -> &[u64] {
        self.statement.ciphertext
    }

    fn scratch_len(&self, width: usize) -> usize {
        let shape = self.layout().shape;
        Strings::words(width, &[shape.gates, shape.input]) + Worker::words_to_multiply(width)
    }

    /// `aux<i> = U(m_i) & V(m_i) ^ Put(out_i ^ Lin(m_i)) ^ prod_0[i] ^ ... ^ prod_{N-2}[i]`, where
    /// `m_i` is the sum of the masks and `out_i` is the mask that the S-box output must carry.
    fn preprocess(
        &self,
        backend: Backend,
        tapes: Tapes<'_>,
        aux: Strings<'_>,
        online: Option<Masked<'_>>,
        scratch: &mut [u64],
    ) {
        let worker = Worker::new(backend, scratch);
        let (cipher, mut tables) = (self.statement.cipher, self.tables.0);
        let n = cipher.block_bits;
        let mask = |i| Self::blocks(tapes.sum, &cipher.round(i))[0];
        let to_key = Matrix::split_off(&mut tables, n, n);
        let from_first = Matrix::split_off(&mut tables, aux.bit_len(), n);

        worker.set(aux, Term::Product(from_first, mask(0)));
        for (i, round) in self.rounds().enumerate() {
            let [m, all_products] = Self::blocks(tapes.sum, &round);
            let [_, last_product] = Self::blocks(tapes.last, &round);
            let aux = aux.bits(round);
            if i + 1 < cipher.rounds {
                worker.add(
                    aux,
                    Term::Product(Matrix::split_off(&mut tables, n, n), mask(i + 1)),
                );
            }
            worker.add(aux, Term::Gates(m));
            worker.add(aux, Term::PutLin(m, all_products));
            worker.add(aux, Term::Copy(last_product));
        }

        // The masked state is the plain one under its mask, so the prover evaluates no cipher.
        if let Some(Masked {
            witness,
            input,
            state,
        }) = online
        {
            worker.set(input, Term::Product(to_key, mask(0)));
            worker.add(input, Term::Copy(Strings::shared(witness.input, n)));
            let plain = Strings::shared(witness.wires, state.bit_len());
            for (i, round) in self.rounds().enumerate() {
                worker.set(
                    state.bits(round.clone()),
                    Term::Xor(mask(i), plain.bits(round)),
                );
            }
        }
    }

    fn correct(&self, backend: Backend, tape: Strings<'_>, aux: Strings<'_>) {
        for round in self.rounds() {
            let [_, product] = Self::blocks(tape, &round);
            backend.set(product, Term::Copy(aux.bits(round)));
        }
    }

    /// `msgs_j<i> = U(x) & V(mask_j[i]) ^ V(x) & U(mask_j[i]) ^ prod_j[i]`.
    fn broadcast(
        &self,
        backend: Backend,
        tapes: Parts<'_>,
        state: Strings<'_>,
        broadcasts: Parts<'_>,
        _scratch: &mut [u64],
    ) {
        for (tape, broadcast) in tapes.iter().zip(broadcasts.iter()) {
            for round in self.rounds() {
                let [mask, product] = Self::blocks(tape, &round);
                let message = Term::Cross(state.bits(round.clone()), mask, product);
                backend.set(broadcast.bits(round), message);
            }
        }
    }

    fn replay(&self, backend: Backend, replay: Replay<'_>, scratch: &mut [u64]) {
        let (shape, width) = (self.layout().shape, replay.input.lane_count());
        let ([gates, spare], tables) = Strings::carve(scratch, width, [shape.gates, shape.input]);
        let wires = Wires {
            key: replay.input,
            inputs: replay.state,
            gates,
            output: replay.output,
            spare,
            leaders: [0..width, 0..0],
        };
        let (Statement { cipher, start, .. }, worker) =
            (self.statement, Worker::new(backend, tables));
        cipher.walk(worker, start, &wires, &mut |round| {
            let (x, messages) = (
                replay.state.bits(round.clone()),
                replay.broadcasts.bits(round.clone()),
            );
            for (tape, message) in replay.tapes.iter().zip(messages.iter()) {
                let [mask, product] = Self::blocks(tape, &round);
                backend.add(message, Term::Cross(x, mask, product));
            }
            let gates = gates.bits(round);
            backend.set(gates, Term::Sum(messages));
            backend.add(gates, Term::Gates(x));
        });
    }
}

//! The LowMC block cipher, as a circuit whose secret input is the key.
//!
//! The cipher is written once, in [`Cipher::walk`]. Plain evaluation and both proof systems differ
//! only in how they compute AND gates. The `tables` module of `picnic-lowmc` derives the form that
//! is evaluated here.

mod masks;
mod shares;
pub(crate) mod standard;

use core::ops::Range;

use picnic_kernels::{Backend, Matrix, Strings, Term, Worker};

pub use self::masks::{BackwardMasks, MaskTables};
pub use self::shares::walk_shares;

use crate::bytes::take_mut;
use crate::circuit::{Shape, Witness};

/// A LowMC instance whose key is as long as its block.
#[derive(Clone, Copy)]
pub struct Cipher<'a> {
    /// The block and key size in bits, `n`.
    pub block_bits: usize,
    /// The S-boxes per round, `s`.
    pub sboxes: usize,
    /// The rounds, `r`.
    pub rounds: usize,
    /// What `picnic_lowmc::Instance::cipher_tables` returns.
    pub tables: &'a [u64],
}

/// One evaluation of the cipher per lane, on plain values, shares or masks.
#[derive(Clone)]
pub struct Wires<'a> {
    /// The key, `n` bits.
    pub key: Strings<'a>,
    /// Where the S-box inputs of all rounds go, `3sr` bits.
    pub inputs: Strings<'a>,
    /// The outputs of the AND gates of all rounds, `3sr` bits.
    pub gates: Strings<'a>,
    /// Where the ciphertext goes, `n` bits.
    pub output: Strings<'a>,
    /// Scratch of `n` bits.
    pub spare: Strings<'a>,
    /// The lanes that add the plaintext and the round constants.
    pub leaders: [Range<usize>; 2],
}

/// The claim that some key takes a plaintext to a ciphertext.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    /// The instance.
    pub cipher: &'a Cipher<'a>,
    /// The plaintext in the form that [`Cipher::walk`] adds.
    pub start: &'a [u64],
    /// The ciphertext.
    pub ciphertext: &'a [u64],
}

impl<'a> Cipher<'a> {
    /// The sizes of the circuit.
    pub const fn shape(&self) -> Shape {
        Shape {
            input: self.block_bits,
            gates: 3 * self.sboxes * self.rounds,
            output: self.block_bits,
        }
    }

    /// The bytes in a block or key, `B`.
    pub const fn block_len(&self) -> usize {
        self.block_bits.div_ceil(8)
    }

    /// The words that [`statement`](Self::statement) needs.
    pub const fn statement_len(&self) -> usize {
        3 * self.block_bits.div_ceil(64)
    }

    /// The words that [`Statement::evaluate`] needs.
    pub const fn evaluation_len(&self) -> usize {
        3 * self.block_bits.div_ceil(64) + 2 * self.shape().gates.div_ceil(64)
    }

    /// Prepares a claim about two blocks, in `memory`.
    pub fn statement(
        &'a self,
        backend: Backend,
        plaintext: &[u8],
        ciphertext: &[u8],
        memory: &'a mut [u64],
    ) -> Statement<'a> {
        let n = self.block_bits;
        let ([start, output, block], _) = Strings::carve(memory, 1, [n; 3]);
        output.write(0, ciphertext);
        block.write(0, plaintext);
        if self.is_full() {
            backend.set(start, Term::Copy(block));
        } else {
            let mut tables = self.tables().rounds;
            backend.set(
                start,
                Term::Product(Matrix::split_off(&mut tables, n, n), block),
            );
        }
        let (start, rest) = memory.split_at(n.div_ceil(64));
        Statement {
            cipher: self,
            start,
            ciphertext: &rest[..start.len()],
        }
    }

    /// Evaluates all that is linear, and asks `and` for the rest.
    ///
    /// Once per round, `and` is given a range of `wires.inputs`, and must set the same range of
    /// `wires.gates`.
    pub fn walk(
        &self,
        worker: Worker<'_>,
        start: &[u64],
        wires: &Wires<'_>,
        and: &mut dyn FnMut(Range<usize>),
    ) {
        let (n, tables) = (self.block_bits, self.tables());
        worker.set(wires.inputs, Term::Product(tables.key_inputs, wires.key));
        worker.set(wires.output, Term::Product(tables.key_output, wires.key));

        let entry = if self.is_full() {
            wires.inputs.bits(0..n)
        } else {
            wires.output
        };
        for lanes in wires.leaders.iter().filter(|lanes| !lanes.is_empty()) {
            for (target, public) in [
                (wires.inputs, tables.input_constants),
                (wires.output, tables.output_constant),
                (entry, start),
            ] {
                let public = Strings::shared(public, target.bit_len());
                worker.add(target.lanes(lanes.clone()), Term::Copy(public));
            }
        }

        if self.is_full() {
            self.full_rounds(worker, tables.rounds, wires, and);
        } else {
            let after_the_plaintexts = &tables.rounds[Matrix::blocks(n, n)..];
            self.partial_rounds(worker, after_the_plaintexts, wires, and);
        }
    }

    fn full_rounds(
        &self,
        worker: Worker<'_>,
        mut tables: &[u64],
        wires: &Wires<'_>,
        and: &mut dyn FnMut(Range<usize>),
    ) {
        let n = self.block_bits;
        for i in 0..self.rounds {
            let round = self.round(i);
            and(round.clone());
            let (x, g) = (wires.inputs.bits(round.clone()), wires.gates.bits(round));
            worker.set(wires.spare, Term::PutLin(x, g));
            let next = match i + 1 == self.rounds {
                true => wires.output,
                false => wires.inputs.bits(self.round(i + 1)),
            };
            worker.add(
                next,
                Term::Product(Matrix::split_off(&mut tables, n, n), wires.spare),
            );
        }
    }

    fn partial_rounds(
        &self,
        worker: Worker<'_>,
        mut tables: &[u64],
        wires: &Wires<'_>,
        and: &mut dyn FnMut(Range<usize>),
    ) {
        let mut add_product = |target: Strings<'_>, x: Strings<'_>| {
            let matrix = Matrix::split_off(&mut tables, target.bit_len(), x.bit_len());
            worker.add(target, Term::Product(matrix, x));
        };
        for i in (0..self.rounds).step_by(2) {
            let (first, last) = (self.round(i), self.round((i + 1).min(self.rounds - 1)));
            let pair = first.start..last.end;
            add_product(wires.inputs.bits(pair.clone()), wires.output);
            and(first.clone());
            if last != first {
                add_product(wires.inputs.bits(last.clone()), wires.gates.bits(first));
                and(last);
            }
            add_product(wires.output, wires.gates.bits(pair));
        }
    }

    /// The bits of round `i`, counting from 0, in a string with one bit per AND gate.
    pub fn round(&self, i: usize) -> Range<usize> {
        3 * self.sboxes * i..3 * self.sboxes * (i + 1)
    }

    const fn is_full(&self) -> bool {
        3 * self.sboxes == self.block_bits
    }

    fn tables(&self) -> Tables<'a> {
        let (n, gates) = (self.block_bits, self.shape().gates);
        let (rest, output_constant) = self.tables.split_at(self.tables.len() - n.div_ceil(64));
        let (mut rest, input_constants) = rest.split_at(rest.len() - gates.div_ceil(64));
        Tables {
            key_inputs: Matrix::split_off(&mut rest, gates, n),
            key_output: Matrix::split_off(&mut rest, n, n),
            rounds: rest,
            input_constants,
            output_constant,
        }
    }
}

struct Tables<'a> {
    key_inputs: Matrix<'a>,
    key_output: Matrix<'a>,
    rounds: &'a [u64],
    input_constants: &'a [u64],
    output_constant: &'a [u64],
}

impl Statement<'_> {
    /// Encrypts the plaintext under `key`, in `memory`, which the caller must wipe. Returns the
    /// evaluation and the ciphertext that it gave.
    pub fn evaluate<'m>(
        &self,
        backend: Backend,
        key: &[u8],
        mut memory: &'m mut [u64],
    ) -> (Witness<'m>, Strings<'m>) {
        let Shape {
            input: n, gates, ..
        } = self.cipher.shape();
        let lens = [n, gates, gates, n, n];
        let ([own_key, inputs, gates, output, spare], _) = Strings::carve(memory, 1, lens);
        own_key.write(0, key);
        let wires = Wires {
            key: own_key,
            inputs,
            gates,
            output,
            spare,
            leaders: [0..1, 0..0],
        };
        self.cipher
            .walk(backend.into(), self.start, &wires, &mut |round| {
                backend.set(gates.bits(round.clone()), Term::Gates(inputs.bits(round)));
            });

        let [input, wires, gates, output, _] =
            lens.map(|len| &*take_mut(&mut memory, len.div_ceil(64)));
        (
            Witness {
                input,
                wires,
                gates,
            },
            Strings::shared(output, n),
        )
    }
}

//! The views of a batch of repetitions, from seeds to commitments. Prover and verifier share it.

use core::ops::Range;

use picnic_kernels::Input::{Bytes, Each};
use picnic_kernels::{Input, Rider, Strings, Term, Worker};

use super::queues::Backlog;
use super::{Engine, Pair, Params};
use crate::circuit::{Shape, Witness};
use crate::hash::{Salt, labelled, prefix};

/// A list in the first message, with one entry per repetition and party.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Outputs,
    Commitments,
    Unruh,
}

impl Section {
    pub(super) fn all(params: &Params) -> &'static [Self] {
        &[Self::Outputs, Self::Commitments, Self::Unruh][..2 + usize::from(params.unruh)]
    }

    /// The bytes per repetition.
    pub(super) fn len(self, params: &Params, shape: Shape) -> usize {
        self.entry_lens(params, shape).iter().sum()
    }

    fn entry_lens(self, params: &Params, shape: Shape) -> [usize; 3] {
        match self {
            Self::Outputs => [shape.output.div_ceil(8); 3],
            Self::Commitments => [params.digest_len; 3],
            Self::Unruh => [0, 1, 2].map(|j| params.unruh_len(shape, j)),
        }
    }
}

/// Where the parties that need special treatment are.
///
/// A batch has three *slots* of one lane per repetition, which hold three consecutive parties. For
/// the prover these are 0, 1 and 2. For the verifier they are `e`, `e + 1` and the hidden party.
pub(super) struct Roster {
    pub(super) repetitions: Range<usize>,
    /// The lanes whose seeds are known are `0..known`: three slots or two.
    pub(super) known: usize,
    /// The known lanes of party 0, in the first two slots.
    pub(super) leaders: [Range<usize>; 2],
    /// The known lanes of party 2, whose input share does not come from its tape.
    pub(super) last: Range<usize>,
}

pub(super) struct Batch<'a> {
    engine: &'a Engine<'a>,
    worker: Worker<'a>,
    shape: Shape,
    pub(super) roster: Roster,
    /// Each lane's repetition and party.
    pub(super) labels: Strings<'a>,
    pub(super) seeds: Strings<'a>,
    pub(super) inputs: Strings<'a>,
    pub(super) transcripts: Strings<'a>,
    outputs: Strings<'a>,
    /// Before the commitments, these two hold the hashed seeds.
    pub(super) commitments: Strings<'a>,
    pub(super) unruh: Strings<'a>,
}

impl<'a> Batch<'a> {
    pub(super) fn words_per_repetition(engine: &Engine<'_>) -> usize {
        Strings::words(3, &Self::lens(&engine.params, engine.circuit.shape()))
    }

    fn lens(params: &Params, shape: Shape) -> [usize; 7] {
        let (seed, digest) = (8 * params.seed_len, 8 * params.digest_len);
        let unruh = match 8 * params.unruh_len(shape, 2) {
            0 => 0,
            len => len.max(digest),
        };
        [
            32,
            seed,
            shape.input,
            shape.gates,
            shape.output,
            digest,
            unruh,
        ]
    }

    /// The batch's place in `memory`, with whatever that holds.
    pub(super) fn new(
        engine: &'a Engine<'a>,
        worker: Worker<'a>,
        memory: &'a mut [u64],
        roster: Roster,
    ) -> Self {
        let (shape, width) = (engine.circuit.shape(), roster.repetitions.len());
        let skipped = if engine.plan.keep {
            roster.repetitions.start
        } else {
            0
        };
        let memory = &mut memory[skipped * Self::words_per_repetition(engine)..];
        let (
            [
                labels,
                seeds,
                inputs,
                transcripts,
                outputs,
                commitments,
                unruh,
            ],
            _,
        ) = Strings::carve(memory, 3 * width, Self::lens(&engine.params, shape));
        Self {
            engine,
            worker,
            shape,
            roster,
            labels,
            seeds,
            inputs,
            transcripts,
            outputs,
            commitments,
            unruh,
        }
    }

    pub(super) fn width(&self) -> usize {
        self.roster.repetitions.len()
    }

    /// The first step towards the tapes, and the only one that does not need the salt.
    pub(super) fn hash_seeds(&self, rider: &mut Rider<'_>) {
        self.hash_seeds_into(prefix::SEED_FOR_TAPE, self.commitments, rider);
    }

    /// Runs the parties, after [`hash_seeds`](Self::hash_seeds).
    ///
    /// The verifier has no witness. It must have put `k_2` in its place, and `z_{e+1}` in the third
    /// slot, where the tapes do not overwrite it.
    ///
    /// The circuit makes the deepest calls of a proof. The steps around it are kept out of line, so
    /// that their variables are not on the stack meanwhile.
    pub(super) fn simulate(
        &self,
        salt: &Salt,
        witness: Option<&Witness<'_>>,
        scratch: &mut [u64],
        rider: &mut Rider<'_>,
    ) {
        self.expand_tapes(salt, rider);
        self.mix_randomness(witness.is_some());
        let width = self.width();
        let pair = Pair {
            width,
            inputs: self.inputs.lanes(0..2 * width),
            transcripts: self.transcripts.lanes(0..2 * width),
            outputs: self.outputs.lanes(0..2 * width),
            leaders: self.roster.leaders.clone(),
            wires: witness.map(|witness| witness.wires),
        };
        (self.engine.circuit).simulate(self.engine.backend, &pair, scratch);
        self.complete_third_party(witness);
    }

    /// The lanes of `strings` in each of the three slots.
    fn slots(&self, strings: Strings<'a>) -> [Strings<'a>; 3] {
        let width = self.width();
        [0, 1, 2].map(|slot| strings.lanes(slot * width..(slot + 1) * width))
    }

    /// Starts each `z_j` as `rand_j ^ rand_{j+1}`. The verifier has `z_{e+1}` whole instead.
    #[inline(never)]
    fn mix_randomness(&self, is_prover: bool) {
        let (backend, z) = (self.engine.backend, self.slots(self.transcripts));
        backend.add(z[0], Term::Copy(z[1]));
        match is_prover {
            true => backend.add(z[1], Term::Copy(z[2])),
            false => backend.set(z[1], Term::Copy(z[2])),
        }
    }

    /// Three shares add up to the plain value, so the third party is never simulated.
    #[inline(never)]
    fn complete_third_party(&self, witness: Option<&Witness<'_>>) {
        let complete = |shares: Strings<'a>, plain| {
            let [first, second, third] = self.slots(shares);
            let plain = Strings::shared(plain, shares.bit_len());
            (self.engine.backend).set(third, Term::Xor3(first, second, plain));
        };
        complete(self.outputs, self.engine.circuit.output());
        if let Some(witness) = witness {
            complete(self.inputs, witness.input);
            complete(self.transcripts, witness.gates);
        }
    }

    /// `k_j || rand_j = XOF(H(2 || seed_j) || salt || t || j || len)`, without `k_2`.
    #[inline(never)]
    fn expand_tapes(&self, salt: &Salt, rider: &mut Rider<'_>) {
        for (lanes, is_last) in self.runs() {
            let [hashed_seeds, labels, inputs, transcripts] =
                [self.commitments, self.labels, self.inputs, self.transcripts]
                    .map(|strings| strings.lanes(lanes.clone()));
            let tape = &[inputs, transcripts][usize::from(is_last)..];
            let len = self.length(tape.iter().map(|part| part.bit_len().div_ceil(8)).sum());
            let len = &len[..self.engine.params.length_field_len];
            self.hash(
                &[Each(hashed_seeds), Bytes(salt), Each(labels), Bytes(len)],
                tape,
                rider,
            );
        }
    }

    /// Computes a section's entries for the known parties, after [`simulate`](Self::simulate).
    pub(super) fn commit(&self, section: Section, rider: &mut Rider<'_>) {
        match section {
            Section::Outputs => {}
            Section::Commitments => self.commit_views(rider),
            Section::Unruh => self.commit_unruh(rider),
        }
    }

    /// `com_j = H(0 || H(4 || seed_j) || k_j || z_j || y_j)`.
    fn commit_views(&self, rider: &mut Rider<'_>) {
        self.hash_seeds_into(prefix::SEED_FOR_VIEW, self.commitments, rider);
        let [digests, k, z, y] = [
            self.commitments,
            self.inputs,
            self.transcripts,
            self.outputs,
        ]
        .map(|strings| strings.lanes(0..self.roster.known));
        let view = [
            Bytes(prefix::VIEW),
            Each(digests),
            Each(k),
            Each(z),
            Each(y),
        ];
        self.hash(&view, &[digests], rider);
    }

    /// `unruh_j = XOF(H(5 || seed_j) || z_j || len)`, with `k_2` before `z_2`.
    fn commit_unruh(&self, rider: &mut Rider<'_>) {
        let params = &self.engine.params;
        let hashed_seeds = self.unruh.bits(0..8 * params.digest_len);
        self.hash_seeds_into(prefix::SEED_FOR_UNRUH, hashed_seeds, rider);
        for (lanes, is_last) in self.runs() {
            let [hashed_seeds, k, z, unruh] =
                [hashed_seeds, self.inputs, self.transcripts, self.unruh]
                    .map(|strings| strings.lanes(lanes.clone()));
            let (k, j) = if is_last { (k, 2) } else { (k.bits(0..0), 0) };
            let len = params.unruh_len(self.shape, j);
            let field = &self.length(len)[..params.length_field_len];
            let view = [Each(hashed_seeds), Each(k), Each(z), Bytes(field)];
            self.hash(&view, &[unruh.bits(0..8 * len)], rider);
        }
    }

    /// Appends a section's entries, ordered by repetition and then by party.
    pub(super) fn emit(&self, section: Section, backlog: &mut Backlog<'_>) {
        let entries = match section {
            Section::Outputs => self.outputs,
            Section::Commitments => self.commitments,
            Section::Unruh => self.unruh,
        };
        let lens = section.entry_lens(&self.engine.params, self.shape);
        let stride: usize = lens.iter().sum();
        let bytes = backlog.push(self.width() * stride);
        for lane in 0..3 * self.width() {
            let (t, j) = labelled(&self.labels, lane);
            // Only the last party's entry can be longer than the others.
            let start = (t - self.roster.repetitions.start) * stride + j * lens[0];
            entries.read(lane, &mut bytes[start..][..lens[j]]);
        }
    }

    /// The known lanes in runs, each with whether it is party 2.
    fn runs(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        let Roster { last, known, .. } = &self.roster;
        let runs = [
            (0..last.start, false),
            (last.clone(), true),
            (last.end..*known, false),
        ];
        runs.into_iter().filter(|(lanes, _)| !lanes.is_empty())
    }

    fn hash_seeds_into(&self, prefix: &[u8], digests: Strings<'_>, rider: &mut Rider<'_>) {
        let [seeds, digests] = [self.seeds, digests].map(|all| all.lanes(0..self.roster.known));
        self.hash(&[Bytes(prefix), Each(seeds)], &[digests], rider);
    }

    fn hash(&self, inputs: &[Input<'_>], outputs: &[Strings<'_>], rider: &mut Rider<'_>) {
        (self.engine.params.hash).each(self.worker, inputs, outputs, rider);
    }

    /// A length in little-endian bytes, of which only the length field may be nonzero.
    fn length(&self, len: usize) -> [u8; 8] {
        let bytes = (len as u64).to_le_bytes();
        let excess = &bytes[self.engine.params.length_field_len..];
        assert!(
            excess.iter().all(|&byte| byte == 0),
            "the length field is too short"
        );
        bytes
    }
}

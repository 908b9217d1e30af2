//! The parties of a batch of repetitions, from seeds to digests. Prover and verifier share it.

use picnic_kernels::Input::{self, Bytes, Each};
use picnic_kernels::{Parts, Strings, Term, Worker};

use super::cover::Node;
use super::tree::SeedTree;
use super::{Engine, Masked, Run, Tapes};
use crate::circuit::Witness;
use crate::hash::{Salt, label, prefix};
use crate::workspace::whole_lines;

/// One repetition per lane, and one part per party.
pub(super) struct Batch<'a> {
    engine: &'a Engine<'a>,
    worker: Worker<'a>,
    salt: &'a Salt,
    /// Each lane's repetition, and a party of the caller's choice.
    pub(super) labels: Strings<'a>,
    /// The party seed tree, by breadth-first index.
    nodes: Parts<'a>,
    pub(super) tapes: Parts<'a>,
    pub(super) commitments: Parts<'a>,
    pub(super) broadcasts: Parts<'a>,
    tape_sum: Strings<'a>,
    digest: Strings<'a>,
    pub(super) output: Strings<'a>,
    pub(super) record: Record<'a>,
    pub(super) scratch: &'a mut [u64],
}

/// What the prover keeps of a repetition. It is an eighth of the whole, and any party's part of a
/// response follows from it in a few hashes.
pub(super) struct Record<'a> {
    /// The other fields as one string.
    pub(super) whole: Strings<'a>,
    pub(super) aux: Strings<'a>,
    pub(super) masked_input: Strings<'a>,
    pub(super) state: Strings<'a>,
    /// The last party's broadcast and commitment, which unlike the others' depend on `aux`.
    pub(super) broadcast: Strings<'a>,
    pub(super) commitment: Strings<'a>,
}

impl<'a> Batch<'a> {
    pub(super) fn words(engine: &Engine<'_>) -> usize {
        let width = engine.plan.width;
        let own = Strings::words(width, &Self::lens(engine)) + engine.circuit.scratch_len(width);
        whole_lines(engine.plan.words_to_hash()) + whole_lines(own)
    }

    /// The bytes in a record, which are whole words.
    pub(super) fn record_len(engine: &Engine<'_>) -> usize {
        8 * Strings::words(1, &Self::record_lens(engine))
    }

    fn record_lens(engine: &Engine<'_>) -> [usize; 5] {
        let layout = engine.circuit.layout();
        let digest = 8 * engine.params.digest_len;
        [
            layout.shape.gates,
            layout.shape.input,
            layout.state,
            layout.broadcast,
            digest,
        ]
    }

    /// The number and length of the seeds, tapes, commitments and broadcasts.
    fn parts(engine: &Engine<'_>) -> [(usize, usize); 4] {
        let (params, layout) = (&engine.params, engine.circuit.layout());
        [
            ((2 << params.party_tree().height()) - 1, 8 * params.seed_len),
            (params.parties, layout.tape),
            (params.parties, 8 * params.digest_len),
            (params.parties, layout.broadcast),
        ]
    }

    fn lens(engine: &Engine<'_>) -> [usize; 9] {
        let layout = engine.circuit.layout();
        let [a, b, c, d] = Self::parts(engine).map(|(count, len)| Parts::total_len(count, len));
        let (digest, record) = (8 * engine.params.digest_len, 8 * Self::record_len(engine));
        [
            32,
            layout.tape,
            digest,
            layout.shape.output,
            record,
            a,
            b,
            c,
            d,
        ]
    }

    /// A batch of these repetitions. Their root seeds are taken from `seeds`, known or not.
    pub(super) fn new(
        engine: &'a Engine<'a>,
        salt: &'a Salt,
        seeds: &SeedTree<'_>,
        width: usize,
        repetitions: impl Iterator<Item = usize>,
        memory: &'a mut [u64],
    ) -> Self {
        let (worker, memory) = engine.worker(memory);
        let (strings, scratch) = Strings::carve(memory, engine.plan.width, Self::lens(engine));
        let [labels, tape_sum, digest, output, whole, lists @ ..] =
            strings.map(|strings| strings.lanes(0..width));
        let parts = Self::parts(engine);
        let [nodes, tapes, commitments, broadcasts] =
            [0, 1, 2, 3].map(|i| lists[i].parts(parts[i].0, parts[i].1));

        let mut start = 0;
        let [aux, masked_input, state, broadcast, commitment] =
            Self::record_lens(engine).map(|len| {
                let field = whole.bits(start..start + len);
                start += len.next_multiple_of(64);
                field
            });

        for (lane, t) in (0..width).zip(repetitions) {
            label(&labels, lane, t, 0);
            nodes.get(0).write(lane, seeds.leaf(t));
        }
        Self {
            engine,
            worker,
            salt,
            labels,
            nodes,
            tapes,
            commitments,
            broadcasts,
            tape_sum,
            digest,
            output,
            record: Record {
                whole,
                aux,
                masked_input,
                state,
                broadcast,
                commitment,
            },
            scratch,
        }
    }

    pub(super) fn node(&self, node: Node) -> Strings<'a> {
        self.nodes.get(self.engine.params.party_tree().index(node))
    }

    pub(super) fn seed(&self, j: usize) -> Strings<'a> {
        self.node(Node {
            height: 0,
            position: j,
        })
    }

    pub(super) fn last(&self) -> usize {
        self.engine.params.parties - 1
    }

    /// Derives the party seeds from the root.
    pub(super) fn grow_seeds(&self) {
        for height in (1..=self.engine.params.party_tree().height()).rev() {
            self.grow_level(height);
        }
    }

    /// `left || right = XOF(1 || seed || salt || t || index)` for the nodes of one height.
    pub(super) fn grow_level(&self, height: usize) {
        let outline = self.engine.params.party_tree();
        for position in 0..outline.width(height) {
            let index = outline.index(Node { height, position });
            let inputs = [
                Bytes(prefix::SEED_TREE),
                Each(self.nodes.get(index)),
                Bytes(self.salt),
                Each(self.labels.bits(0..16)),
                Bytes(&(index as u16).to_le_bytes()),
            ];
            self.hash(
                &inputs,
                &[1, 2].map(|child| self.nodes.get(2 * index + child)),
            );
        }
    }

    /// `tape_j = XOF(seed_j || salt || t || j)`.
    pub(super) fn expand_tapes(&self) {
        for (j, tape) in self.tapes.iter().enumerate() {
            self.hash_seed(&[], j, Bytes(&[]), tape);
        }
    }

    /// Computes `aux`.
    pub(super) fn preprocess(&mut self) {
        let Engine {
            backend, circuit, ..
        } = *self.engine;
        let tapes = Tapes::new(backend, self.tapes, self.tape_sum);
        circuit.preprocess(backend, tapes, self.record.aux, None, self.scratch);
    }

    /// Computes `aux`, the masked input and state, and the broadcasts.
    pub(super) fn run(&mut self, witness: &Witness<'_>) {
        let run = Run {
            tapes: self.tapes,
            tape_sum: self.tape_sum,
            aux: self.record.aux,
            online: Masked {
                witness,
                input: self.record.masked_input,
                state: self.record.state,
            },
            broadcasts: self.broadcasts,
        };
        self.engine
            .circuit
            .run(self.engine.backend, run, self.scratch);
    }

    /// Makes the last party use `aux`.
    pub(super) fn correct(&self) {
        let Engine {
            backend, circuit, ..
        } = *self.engine;
        circuit.correct(backend, self.tapes.get(self.last()), self.record.aux);
    }

    /// `com_j = H(seed_j || salt || t || j)`, with `aux` after the last party's seed.
    /// The tapes must be expanded.
    pub(super) fn commit_parties(&self) {
        let (prefix, last) = (self.commitment_prefix(), self.last());
        for j in 0..last {
            let (tape, commitment) = (self.tapes.get(j), self.commitments.get(j));
            if prefix.is_empty() && commitment.bit_len() <= tape.bit_len() {
                // The input is the tape's, and so is the output.
                let start = tape.bits(0..commitment.bit_len());
                self.engine.backend.set(commitment, Term::Copy(start));
            } else {
                self.hash_seed(prefix, j, Bytes(&[]), commitment);
            }
        }
        self.hash_seed(
            prefix,
            last,
            Each(self.record.aux),
            self.commitments.get(last),
        );
    }

    fn commitment_prefix(&self) -> &'static [u8] {
        match self.engine.params.separate_commitments {
            true => prefix::PARTY_COMMITMENT,
            false => &[],
        }
    }

    /// Sets the first tape and commitment to those of the party in each lane's label, given its
    /// seed. They are of no use where that is the last party.
    pub(super) fn expand_labelled_party(&self, seed: Strings<'_>) {
        let inputs = [
            Bytes(self.commitment_prefix()),
            Each(seed),
            Bytes(self.salt),
            Each(self.labels),
        ];
        self.hash(&inputs[1..], &[self.tapes.get(0)]);
        self.hash(&inputs, &[self.commitments.get(0)]);
    }

    /// `pre[t] = H(com_0 || ... || com_{N-1})` for each lane.
    pub(super) fn digest_preprocessing(&self, digests: &mut [u8]) {
        self.digest(&[Input::Parts(self.commitments)], digests);
    }

    /// `view[t] = H(masked_key || msgs_0 || ... || msgs_{N-1})` for each lane.
    pub(super) fn digest_views(&self, digests: &mut [u8]) {
        self.digest(
            &[
                Each(self.record.masked_input),
                Input::Parts(self.broadcasts),
            ],
            digests,
        );
    }

    fn digest(&self, inputs: &[Input<'_>], digests: &mut [u8]) {
        self.hash(inputs, &[self.digest]);
        for (lane, digest) in digests
            .chunks_mut(self.engine.params.digest_len)
            .enumerate()
        {
            self.digest.read(lane, digest);
        }
    }

    fn hash(&self, inputs: &[Input<'_>], outputs: &[Strings<'_>]) {
        self.engine.hash(self.worker, inputs, outputs);
    }

    fn hash_seed(&self, prefix: &[u8], j: usize, aux: Input<'_>, output: Strings<'_>) {
        let inputs = [
            Bytes(prefix),
            Each(self.seed(j)),
            aux,
            Bytes(self.salt),
            Each(self.labels.bits(0..16)),
            Bytes(&(j as u16).to_le_bytes()),
        ];
        self.hash(&inputs, &[output]);
    }
}

//! The steps of KKW on one batch of repetitions. Prover and verifier share them.

use picnic_kernels::Input::{self, Bytes, Each};
use picnic_kernels::{Operations, Parts, Strings, Term};

use super::circuit::{Replay, Simulation, Tapes};
use super::cover::Node;
use super::params::Engine;
use super::wire::{BatchFields, Fields};
use crate::bytes::take_mut;
use crate::circuit::{Statement, Witness};
use crate::error::Rejection;
use crate::hash::{Hasher, LABEL_BITS, Salt, label, set_label};
use crate::workspace::whole_lines;

/// What all batches of a proof start from.
pub(super) struct Common<'a> {
    engine: &'a Engine<'a>,
    salt: &'a Salt,
    /// The seed of each repetition.
    seeds: &'a [u8],
    /// The prover's blinder, if there is one.
    blinder: &'a [u64],
}

impl<'a> Common<'a> {
    pub(super) fn new(
        engine: &'a Engine<'a>,
        salt: &'a Salt,
        seeds: &'a [u8],
        blinder: &'a [u64],
    ) -> Self {
        Self {
            engine,
            salt,
            seeds,
            blinder,
        }
    }
}

/// One repetition in each lane, with one part of each [`Parts`] for each party.
pub(super) struct Repetitions<'a> {
    engine: &'a Engine<'a>,
    common: &'a Common<'a>,
    hasher: Hasher<'a>,
    /// `u16(t)`, and room for the number of a party.
    labels: Strings<'a>,
    /// The seed tree over the parties, by breadth-first index.
    nodes: Parts<'a>,
    pub(super) tapes: Parts<'a>,
    /// The shares of the blinder's mask.
    blinder_masks: Parts<'a>,
    /// `com_j`.
    commitments: Parts<'a>,
    /// `msgs_j`.
    broadcasts: Parts<'a>,
    tape_sum: Strings<'a>,
    output: Strings<'a>,
    /// `pre[t]`.
    pub(super) pre: Strings<'a>,
    /// `view[t]`.
    pub(super) view: Strings<'a>,
    pub(super) record: Record<'a>,
    scratch: &'a mut [u64],
}

/// What the prover keeps of a repetition until it has the challenge. That is about an eighth of
/// the whole, and any party's part of a response follows from it and the seed in a few hashes.
pub(super) struct Record<'a> {
    /// The other fields as one string.
    pub(super) whole: Strings<'a>,
    aux: Strings<'a>,
    pub(super) masked_input: Strings<'a>,
    masked_blinder: Strings<'a>,
    state: Strings<'a>,
    /// The last party's broadcast and commitment, which unlike the others' depend on `aux`.
    last_broadcast: Strings<'a>,
    last_commitment: Strings<'a>,
}

impl<'a> Record<'a> {
    /// The bytes in a record, which are whole words.
    pub(super) fn len(engine: &Engine<'_>) -> usize {
        8 * Strings::words(1, &Self::lens(engine))
    }

    /// The bits in each field.
    fn lens(Engine { params, layout, .. }: &Engine<'_>) -> [usize; 6] {
        let (aux, input) = (layout.shape.gates, layout.shape.input);
        let (blinder, digest) = (8 * params.blinder_len(), 8 * params.digest_len);
        [aux, input, blinder, layout.state, layout.broadcast, digest]
    }

    fn new(engine: &Engine<'_>, whole: Strings<'a>) -> Self {
        let (mut lens, mut start) = (Self::lens(engine).into_iter(), 0);
        let mut next = || {
            let len = lens.next().unwrap_or_default();
            let field = whole.bits(start..start + len);
            start += len.next_multiple_of(64);
            field
        };
        Self {
            whole,
            aux: next(),
            masked_input: next(),
            masked_blinder: next(),
            state: next(),
            last_broadcast: next(),
            last_commitment: next(),
        }
    }
}

impl<'a> Repetitions<'a> {
    /// The words that one worker needs.
    pub(super) fn words(engine: &Engine<'_>) -> usize {
        let width = engine.plan.width;
        let own = Strings::words(width, &Self::lens(engine)) + engine.circuit.scratch_len(width);
        whole_lines(engine.plan.words_to_hash()) + whole_lines(own)
    }

    /// The number and the bits of the nodes, tapes, blinder masks, commitments and broadcasts.
    fn parts(Engine { params, layout, .. }: &Engine<'_>) -> [(usize, usize); 5] {
        [
            ((2 << params.party_tree().height()) - 1, 8 * params.seed_len),
            (params.parties, layout.tape),
            (params.parties, 8 * params.blinder_len()),
            (params.parties, 8 * params.digest_len),
            (params.parties, layout.broadcast),
        ]
    }

    /// The bits in a lane of the labels, tape sum, output, two digests, record, and all parts.
    fn lens(engine: &Engine<'_>) -> [usize; 7] {
        let (tape, output) = (engine.layout.tape, engine.layout.shape.output);
        let (digest, record) = (8 * engine.params.digest_len, 8 * Record::len(engine));
        let parts = Self::parts(engine).map(|(count, len)| Parts::total_len(count, len));
        let parts = parts.iter().sum();
        [LABEL_BITS, tape, output, digest, digest, record, parts]
    }

    /// A batch of the first `width` of these repetitions. Each gets its seed, known or not.
    pub(super) fn new(
        common: &'a Common<'a>,
        width: usize,
        repetitions: &mut dyn Iterator<Item = usize>,
        memory: &'a mut [u64],
    ) -> Self {
        let engine = common.engine;
        let (hasher, memory) = engine.hasher(memory);
        let (strings, scratch) = Strings::carve(memory, engine.plan.width, Self::lens(engine));
        let [labels, tape_sum, output, pre, view, record, mut rest] =
            strings.map(|strings| strings.lanes(0..width));
        let [nodes, tapes, blinder_masks, commitments, broadcasts] =
            Self::parts(engine).map(|(count, len)| {
                let parts = rest.parts(count, len);
                rest = rest.bits(Parts::total_len(count, len)..rest.bit_len());
                parts
            });
        for (lane, t) in (0..width).zip(repetitions) {
            set_label(&labels, lane, t, 0);
            let len = engine.params.seed_len;
            nodes.get(0).write(lane, &common.seeds[t * len..][..len]);
        }
        Self {
            engine,
            common,
            hasher,
            labels,
            nodes,
            tapes,
            blinder_masks,
            commitments,
            broadcasts,
            tape_sum,
            output,
            pre,
            view,
            record: Record::new(engine, record),
            scratch,
        }
    }

    fn node(&self, node: Node) -> Strings<'a> {
        self.nodes.get(self.engine.params.party_tree().index(node))
    }

    fn seed(&self, j: usize) -> Strings<'a> {
        self.node(Node::new(0, j))
    }

    /// `u16(t)`.
    fn numbers(&self) -> Strings<'a> {
        self.labels.bits(0..16)
    }

    fn last(&self) -> usize {
        self.engine.params.parties - 1
    }

    /// Where the hash of party `j`'s seed goes. Its share of the blinder's mask is taken from the
    /// words that follow its share of the input's mask, and the circuit does not see it.
    fn tape_fields(&self, j: usize) -> [Strings<'a>; 3] {
        let (tape, layout) = (self.tapes.get(j), &self.engine.layout);
        let cut = 64 * layout.shape.input.div_ceil(64).min(layout.tape / 64);
        let (before, after) = (tape.bits(0..cut), tape.bits(cut..layout.tape));
        [before, self.blinder_masks.get(j), after]
    }

    /// Derives every party's seed from the repetition's (§7.2).
    pub(super) fn grow_party_seeds(&mut self) {
        for height in (1..=self.engine.params.party_tree().height()).rev() {
            self.grow_children(height);
        }
    }

    /// Derives the seeds of the children of all nodes at one height.
    fn grow_children(&mut self, height: usize) {
        let (params, salt, t) = (self.engine.params, self.common.salt, self.numbers());
        for position in 0..params.party_tree().width(height) {
            let index = params.party_tree().index(Node::new(height, position));
            let (seed, number) = (self.nodes.get(index), (index as u16).to_le_bytes());
            let children = [1, 2].map(|child| self.nodes.get(2 * index + child));
            let fields = [Each(seed), Bytes(salt), Each(t), Bytes(&number)];
            (self.hasher).each(&params.roles.party_seeds, fields, &children);
        }
    }

    /// `tape_j` for every party.
    pub(super) fn expand_tapes(&mut self) {
        let (params, salt, t) = (self.engine.params, self.common.salt, self.numbers());
        for j in 0..params.parties {
            let (tape, number) = (self.tape_fields(j), (j as u16).to_le_bytes());
            let fields = [Each(self.seed(j)), Bytes(salt), Each(t), Bytes(&number)];
            self.hasher.each(&params.roles.tape, fields, &tape);
        }
    }

    /// Computes `aux`.
    pub(super) fn preprocess(&mut self) {
        let (backend, circuit) = (self.engine.plan.backend, self.engine.circuit);
        let tapes = Tapes::new(backend, self.tapes, self.tape_sum);
        circuit.preprocess(backend, tapes, self.record.aux, self.scratch);
    }

    /// Computes `aux`, the masked input, blinder and state, and every `msgs_j`.
    pub(super) fn run_both_phases(&mut self, witness: &Witness<'_>) {
        let (backend, record) = (self.engine.plan.backend, &self.record);
        let simulation = Simulation {
            witness,
            tapes: self.tapes,
            tape_sum: self.tape_sum,
            aux: record.aux,
            input: record.masked_input,
            state: record.state,
            broadcasts: self.broadcasts,
        };
        (self.engine.circuit).simulate(backend, simulation, self.scratch);

        let blinder = Strings::shared(self.common.blinder, record.masked_blinder.bit_len());
        backend.set(record.masked_blinder, Term::Sum(self.blinder_masks));
        backend.add(record.masked_blinder, Term::Copy(blinder));
    }

    /// `com_j` for every party. The tapes must be expanded, and `aux` known.
    pub(super) fn commit_to_parties(&mut self) {
        let (params, salt, t) = (self.engine.params, self.common.salt, self.numbers());
        let is_copied = params.copies_commitments(&self.engine.layout);
        for (j, commitment) in self.commitments.iter().enumerate() {
            let aux = match j == self.last() {
                true => Each(self.record.aux),
                false if is_copied => {
                    // The hash would only repeat the start of the tape. This is Picnic3's fault.
                    let start = self.tapes.get(j).bits(0..commitment.bit_len());
                    self.engine.plan.backend.set(commitment, Term::Copy(start));
                    continue;
                }
                false => Bytes(&[]),
            };
            let (seed, number) = (self.seed(j), (j as u16).to_le_bytes());
            let fields = [Each(seed), aux, Bytes(salt), Each(t), Bytes(&number)];
            (self.hasher).each(&params.roles.commitment, fields, &[commitment]);
        }
    }

    /// `pre[t]`.
    pub(super) fn digest_preprocessing(&mut self) {
        let role = &self.engine.params.roles.preprocessing;
        (self.hasher).each(role, [Input::Parts(self.commitments)], &[self.pre]);
    }

    /// `view[t]`.
    pub(super) fn digest_online_phase(&mut self) {
        let (input, blinder) = (self.record.masked_input, self.record.masked_blinder);
        let fields = [Each(input), Each(blinder), Input::Parts(self.broadcasts)];
        (self.hasher).each(&self.engine.params.roles.view, fields, &[self.view]);
    }

    /// Copies the last party's results into the record, after the prover's steps.
    pub(super) fn complete_record(&self) {
        let (backend, record, j) = (self.engine.plan.backend, &self.record, self.last());
        backend.set(record.last_broadcast, Term::Copy(self.broadcasts.get(j)));
        backend.set(record.last_commitment, Term::Copy(self.commitments.get(j)));
    }

    /// Writes the prover's response for each repetition (§8.3), from its party seeds and its record.
    pub(super) fn open(&mut self, hidden: &[u16], response: &mut &mut [u8]) {
        // The first and last steps are out of line, so that their frames are not above the circuit's.
        self.rehash_as_party_0(hidden);
        let [tape, broadcast] = [self.tapes, self.broadcasts].map(|parts| parts.range(0..1));
        let (backend, state) = (self.engine.plan.backend, self.record.state);
        (self.engine.circuit).broadcast(backend, tape, state, broadcast, self.scratch);
        self.write_openings(hidden, response);
    }

    #[inline(never)]
    fn write_openings(&self, hidden: &[u16], response: &mut &mut [u8]) {
        let (Engine { params, layout, .. }, record) = (self.engine, &self.record);
        for (lane, &j) in hidden.iter().enumerate() {
            let fields = Fields::lens(params, layout, j).cut(|len| take_mut(response, len));
            let siblings = params.party_tree().siblings(j.into());
            for (node, seed) in siblings.zip(fields.seeds.chunks_mut(params.seed_len)) {
                self.node(node).read(lane, seed);
            }
            record.aux.read(lane, fields.aux);
            record.masked_input.read(lane, fields.masked_input);
            record.masked_blinder.read(lane, fields.masked_blinder);
            let (broadcast, commitment) = match usize::from(j) == self.last() {
                true => (record.last_broadcast, record.last_commitment),
                false => (self.broadcasts.get(0), self.commitments.get(0)),
            };
            (broadcast.bits(0..layout.sent())).read(lane, fields.broadcast);
            commitment.read(lane, fields.commitment);
        }
    }

    /// Computes the tape and commitment of each lane's hidden party, in the place of party 0, so that
    /// all lanes share the work. The last party's commitment and broadcast come out wrong, since they
    /// depend on `aux`, and are in the record instead.
    #[inline(never)]
    fn rehash_as_party_0(&mut self, hidden: &[u16]) {
        let roles = self.engine.params.roles;
        // The root seed is not needed again, so its place can gather the hidden parties' seeds.
        let seeds = self.nodes.get(0);
        for (lane, &j) in hidden.iter().enumerate() {
            set_label(&self.labels, lane, label(&self.labels, lane).0, j.into());
            seeds.copy_lane(lane, &self.seed(j.into()), lane);
        }
        let fields = [Each(seeds), Bytes(self.common.salt), Each(self.labels)];
        let (tape, commitment) = (self.tape_fields(0), self.commitments.get(0));
        self.hasher.each(&roles.tape, fields, &tape);
        self.hasher.each(&roles.commitment, fields, &[commitment]);
    }

    /// Derives the seeds and tapes of the opened parties, and takes `aux` and the masked input.
    ///
    /// The lanes hide different parties, so every party is computed in every lane. A hidden one
    /// starts from a meaningless seed, and [`load_hidden_party`](Self::load_hidden_party) replaces
    /// all that follows from it.
    pub(super) fn load_opened_parties(&mut self, openings: BatchFields<'_>) {
        let (params, tree) = (self.engine.params, self.engine.params.party_tree());
        for height in (0..tree.height()).rev() {
            for (lane, j, fields) in openings.lanes(self.engine) {
                let mut seeds = tree.siblings(j).zip(fields.seeds.chunks(params.seed_len));
                if let Some((node, seed)) = seeds.find(|(node, _)| node.height == height) {
                    self.node(node).write(lane, seed);
                }
            }
            if height > 0 {
                self.grow_children(height);
            }
        }
        self.expand_tapes();
        for (lane, _, fields) in openings.lanes(self.engine) {
            self.record.aux.write(lane, fields.aux);
            self.record.masked_input.write(lane, fields.masked_input);
            (self.record.masked_blinder).write(lane, fields.masked_blinder);
        }
    }

    /// Makes the last party use `aux`. Then gives each hidden party the commitment and broadcast
    /// from the response, and a tape of zeros so that it adds nothing to that broadcast.
    pub(super) fn load_hidden_party(&mut self, openings: BatchFields<'_>) {
        let (backend, circuit) = (self.engine.plan.backend, self.engine.circuit);
        circuit.correct(backend, self.tapes.get(self.last()), self.record.aux);
        for broadcast in self.broadcasts.iter() {
            backend.set(broadcast, Term::Zero);
        }
        for (lane, j, fields) in openings.lanes(self.engine) {
            self.tapes.get(j).write(lane, &[]);
            self.broadcasts.get(j).write(lane, fields.broadcast);
            self.commitments.get(j).write(lane, fields.commitment);
        }
    }

    /// Computes the opened parties' broadcasts, and the output.
    pub(super) fn replay_online_phase(&mut self, statement: &Statement<'_>) {
        let replay = Replay {
            public_input: statement.input,
            tapes: self.tapes,
            input: self.record.masked_input,
            state: self.record.state,
            broadcasts: self.broadcasts,
            output: self.output,
        };
        (self.engine.circuit).replay(self.engine.plan.backend, replay, self.scratch);
    }

    /// Completes each hidden party's broadcast, if the format leaves out its share of the output's
    /// mask. That share is whatever turns the output so far into the claimed one.
    pub(super) fn imply_output_masks(&self, openings: BatchFields<'_>, statement: &Statement<'_>) {
        let (backend, layout) = (self.engine.plan.backend, &self.engine.layout);
        if !layout.implies_output_mask {
            return;
        }
        let claimed = Strings::shared(statement.output, layout.shape.output);
        for (lane, j, _) in openings.lanes(self.engine) {
            let share = self.broadcasts.get(j).bits(layout.sent()..layout.broadcast);
            let [share, output] = [share, self.output].map(|all| all.lanes(lane..lane + 1));
            backend.set(share, Term::Xor(output, claimed));
            backend.add(output, Term::Copy(share));
        }
    }

    /// Succeeds if every replayed output is the claimed one.
    pub(super) fn check_outputs(&self, statement: &Statement<'_>) -> Result<(), Rejection> {
        let claimed = Strings::shared(statement.output, self.output.bit_len());
        let is_claimed = |lane| {
            let mut words = 0..claimed.bit_len().div_ceil(64);
            words.all(|i| self.output.word(lane, i) == claimed.word(0, i))
        };
        let all = (0..self.output.lane_count()).all(is_claimed);
        all.then_some(()).ok_or(Rejection::Output)
    }
}

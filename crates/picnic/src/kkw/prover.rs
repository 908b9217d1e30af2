//! The first and third move.

use picnic_kernels::{Sponge, Squeezer, Term, secret};

use super::batch::Batch;
use super::cover::Node;
use super::wire::Fields;
use super::{Challenge, Engine};
use crate::bytes::take_mut;
use crate::circuit::Witness;
use crate::hash::{SALT_LEN, Salt, label};
use crate::workspace::{Wiped, run_jobs};

/// A prover that has committed, and can answer one challenge. Two answers would reveal the witness,
/// so [`respond`](Self::respond) consumes it and it cannot be copied. It wipes its workspace.
pub struct Prover<'a> {
    engine: Engine<'a>,
    witness: Witness<'a>,
    coins: &'a Squeezer,
    workspace: Wiped<'a>,
    salt: Salt,
}

impl<'a> Prover<'a> {
    /// Runs all repetitions, and absorbs the first message into `sink`: every `pre[t]`, and then the
    /// root of the Merkle tree over the views.
    ///
    /// `coins` gives the salt and then the root seed. Coins must be secret, and **the same coins must
    /// never meet two different challenges**.
    pub fn commit(
        engine: Engine<'a>,
        witness: Witness<'a>,
        coins: &'a Squeezer,
        workspace: &'a mut [u64],
        sink: &mut Sponge,
    ) -> Self {
        let Engine { params, plan, .. } = engine;
        let mut workspace = Wiped(&mut workspace[..engine.workspace_len()]);
        let salt = grow_seed_tree(&engine, coins, &mut workspace);
        let mut memory = engine.split(&mut workspace, plan.keep);

        let (views, pre) = memory.views.leaves_and_spare();
        let (digests_len, record_len) =
            (plan.width * params.digest_len, Batch::record_len(&engine));
        let mut records = &mut *memory.records;
        let jobs = pre
            .chunks_mut(digests_len)
            .zip(views.chunks_mut(digests_len));
        let jobs = jobs.map(|digests| {
            let len = records.len().min(plan.width * record_len);
            (digests, take_mut(&mut records, len))
        });
        run_jobs(
            plan.workers,
            memory.scratch,
            jobs.enumerate(),
            |job, scratch| {
                let (index, ((pre, views), records)) = job;
                let (width, repetitions) = (pre.len() / params.digest_len, index * plan.width..);
                let mut batch =
                    Batch::new(&engine, &salt, &memory.seeds, width, repetitions, scratch);
                run(&engine, &mut batch, &witness);
                batch.digest_preprocessing(pre);
                batch.digest_views(views);
                for (lane, record) in records.chunks_mut(record_len).enumerate() {
                    batch.record.whole.read(lane, record);
                }
            },
        );

        sink.absorb(pre);
        memory.views.fold(&engine, &salt, |_| true, memory.scratch);
        sink.absorb(memory.views.0.root());
        Self {
            engine,
            witness,
            coins,
            workspace,
            salt,
        }
    }

    /// The salt, which the verifier needs.
    pub fn salt(&self) -> &Salt {
        &self.salt
    }

    /// Writes the response, which has [`response_len`](super::Params::response_len) bytes.
    pub fn respond(mut self, challenge: Challenge<'_>, response: &mut [u8]) {
        let (engine, cover) = (&self.engine, challenge.cover);
        let Engine { params, plan, .. } = *engine;
        let (mut rest, covering) = (&mut *response, cover.in_leaf_order().count());
        let [seeds, digests] = [params.seed_len, params.digest_len]
            .map(|len| take_mut(&mut rest, covering * len).chunks_mut(len));

        let mut views = engine.split(&mut self.workspace, plan.keep).views;
        for (node, digest) in cover.in_leaf_order().zip(digests) {
            digest.copy_from_slice(views.0.get(node));
        }
        if !plan.keep {
            grow_seed_tree(engine, self.coins, &mut self.workspace);
        }
        let (mut tree, _) = engine.seed_tree(&mut self.workspace, plan.keep);
        for (node, seed) in cover.in_drawn_order().zip(seeds) {
            seed.copy_from_slice(tree.0.get(node));
        }

        let memory = engine.split(&mut self.workspace, plan.keep);
        let record_len = Batch::record_len(engine);
        for (opened, hidden) in challenge.batches(engine.plan.width) {
            let repetitions = || opened.iter().map(|&t| usize::from(t));
            let (seeds, scratch) = (&memory.seeds, &mut *memory.scratch);
            let mut batch = Batch::new(
                engine,
                &self.salt,
                seeds,
                opened.len(),
                repetitions(),
                scratch,
            );
            if engine.plan.keep {
                batch.grow_seeds();
                for (lane, t) in repetitions().enumerate() {
                    batch
                        .record
                        .whole
                        .write(lane, &memory.records[t * record_len..][..record_len]);
                }
            } else {
                run(engine, &mut batch, &self.witness);
            }
            open(engine, &mut batch, opened, hidden, &mut rest);
        }
        secret::declassify(response);
    }
}

/// Derives the salt, which it returns, and the seeds of all repetitions.
fn grow_seed_tree(engine: &Engine<'_>, coins: &Squeezer, workspace: &mut [u64]) -> Salt {
    let (mut tree, scratch) = engine.seed_tree(workspace, engine.plan.keep);
    let (mut coins, mut salt) = (coins.clone(), [0; SALT_LEN]);
    coins.squeeze(&mut salt);
    coins.squeeze(tree.0.root());
    secret::declassify(&mut salt);
    tree.expand(engine, &salt, |_| true, scratch);
    salt
}

/// Runs the preprocessing and the online phase, and fills in the record.
fn run(engine: &Engine<'_>, batch: &mut Batch<'_>, witness: &Witness<'_>) {
    let backend = engine.backend;
    batch.grow_seeds();
    batch.expand_tapes();
    batch.run(witness);
    batch.commit_parties();
    backend.set(
        batch.record.broadcast,
        Term::Copy(batch.broadcasts.get(batch.last())),
    );
    backend.set(
        batch.record.commitment,
        Term::Copy(batch.commitments.get(batch.last())),
    );
}

/// Writes the fields of opened repetitions, given their party seeds and their records.
fn open(
    engine: &Engine<'_>,
    batch: &mut Batch<'_>,
    opened: &[u16],
    hidden: &[u16],
    response: &mut &mut [u8],
) {
    let Engine {
        params,
        backend,
        circuit,
        ..
    } = *engine;
    let (outline, layout) = (params.party_tree(), circuit.layout());

    // The root is never revealed, so its place can gather the hidden parties' seeds.
    let hidden_seeds = batch.node(Node {
        height: outline.height(),
        position: 0,
    });
    for (lane, (&t, &j)) in opened.iter().zip(hidden).enumerate() {
        label(&batch.labels, lane, t.into(), j.into());
        hidden_seeds.copy_lane(lane, &batch.seed(j.into()), lane);
    }
    batch.expand_labelled_party(hidden_seeds);
    let [tape, broadcast] = [batch.tapes, batch.broadcasts].map(|parts| parts.range(0..1));
    circuit.broadcast(backend, tape, batch.record.state, broadcast, batch.scratch);

    for (lane, &j) in hidden.iter().enumerate() {
        let fields = Fields::lens(&params, &layout, j).cut(|len| take_mut(response, len));
        for (node, seed) in outline
            .siblings(j.into())
            .zip(fields.seeds.chunks_mut(params.seed_len))
        {
            batch.node(node).read(lane, seed);
        }
        batch.record.aux.read(lane, fields.aux);
        batch.record.masked_input.read(lane, fields.masked_input);
        let (broadcast, commitment) = match usize::from(j) == batch.last() {
            true => (batch.record.broadcast, batch.record.commitment),
            false => (broadcast.get(0), batch.commitments.get(0)),
        };
        broadcast.read(lane, fields.broadcast);
        commitment.read(lane, fields.commitment);
    }
}

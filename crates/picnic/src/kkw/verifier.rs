//! The first move, rebuilt from the other two.

use core::sync::atomic::{AtomicBool, Ordering};

use picnic_kernels::{Sponge, Strings, Term};

use super::batch::Batch;
use super::wire::Fields;
use super::{Engine, Layout, Opening, Params, Replay};
use crate::Rejection;
use crate::bytes::{take, take_mut};
use crate::workspace::run_jobs;

/// A batch's inputs, and the room for its digests.
enum Job<'a> {
    Audit {
        /// How many audited repetitions come before this batch.
        skipped: usize,
        pre: &'a mut [u8],
    },
    Open {
        opened: &'a [u16],
        hidden: &'a [u16],
        fields: &'a [u8],
        pre: &'a mut [u8],
        views: &'a mut [u8],
    },
}

/// Checks the encoding of a response and the output of every opened repetition, and absorbs the
/// first message that the response implies into `sink`.
///
/// **Success is not acceptance.** The caller must still compare that message with the prover's.
pub fn reconstruct(
    engine: &Engine<'_>,
    opening: Opening<'_>,
    workspace: &mut [u64],
    sink: &mut Sponge,
) -> Result<(), Rejection> {
    let Engine { params, plan, .. } = *engine;
    let Opening {
        salt,
        challenge,
        response: mut rest,
    } = opening;
    let (layout, cover, len) = (engine.circuit.layout(), challenge.cover, params.digest_len);
    params.check_response(&layout, challenge, rest)?;

    let (mut tree, scratch) = engine.seed_tree(workspace, false);
    let mut covering = 0;
    for node in cover.in_drawn_order() {
        let seed = take(&mut rest, params.seed_len);
        tree.0.get(node).copy_from_slice(seed);
        covering += 1;
    }
    let merkle_nodes = take(&mut rest, covering * len);
    let is_known = |node| cover.is_free(node) && !cover.is_replaced(node);
    tree.expand(engine, salt, is_known, scratch);
    let mut memory = engine.split(workspace, false);

    // Digests are stored in the order of the jobs, and put in the order of repetitions afterwards.
    let (leaves, pre) = memory.views.leaves_and_spare();
    let (opened_pre, audited_pre) = pre.split_at_mut(params.opened * len);
    let (mut free_pre, mut free_views) = (&mut *opened_pre, &mut *leaves);
    let opens = challenge
        .batches(plan.width)
        .map(|(opened, hidden)| Job::Open {
            opened,
            hidden,
            fields: take(&mut rest, params.openings_len(&layout, hidden)),
            pre: take_mut(&mut free_pre, opened.len() * len),
            views: take_mut(&mut free_views, opened.len() * len),
        });
    let audits = (0..)
        .step_by(plan.width)
        .zip(audited_pre.chunks_mut(plan.width * len));
    let jobs = opens.chain(audits.map(|(skipped, pre)| Job::Audit { skipped, pre }));

    let wrong_output = AtomicBool::new(false);
    run_jobs(
        plan.workers,
        memory.scratch,
        jobs,
        |job, scratch| match job {
            Job::Audit { skipped, pre } => {
                let (width, audited) = (pre.len() / len, cover.gaps().flatten().skip(skipped));
                audit(
                    &mut Batch::new(engine, salt, &memory.seeds, width, audited, scratch),
                    pre,
                );
            }
            Job::Open {
                opened,
                hidden,
                fields,
                pre,
                views,
            } => {
                let (width, opened) = (opened.len(), opened.iter().map(|&t| t.into()));
                let mut batch = Batch::new(engine, salt, &memory.seeds, width, opened, scratch);
                if !replay(engine, &mut batch, hidden, fields) {
                    wrong_output.store(true, Ordering::Relaxed);
                }
                batch.digest_preprocessing(pre);
                batch.digest_views(views);
            }
        },
    );
    // No digest implies this: a prover with any input at all can commit to consistent views.
    if wrong_output.into_inner() {
        return Err(Rejection::Output);
    }

    let (mut audited_pre, mut opened_pre) = (&*audited_pre, opened_pre.chunks(len));
    for gap in cover.gaps() {
        sink.absorb(take(&mut audited_pre, gap.len() * len));
        sink.absorb(opened_pre.next().unwrap_or_default());
    }

    // A view only ever moves to the right, so going backwards overwrites none that is still due.
    for (rank, &t) in cover.sorted.iter().enumerate().rev() {
        leaves.copy_within(rank * len..(rank + 1) * len, usize::from(t) * len);
    }
    for (node, digest) in cover.in_leaf_order().zip(merkle_nodes.chunks(len)) {
        memory.views.0.get(node).copy_from_slice(digest);
    }
    memory
        .views
        .fold(engine, salt, |node| !cover.is_free(node), memory.scratch);
    sink.absorb(memory.views.0.root());
    Ok(())
}

/// Redoes the preprocessing from the root seeds.
fn audit(batch: &mut Batch<'_>, pre: &mut [u8]) {
    batch.grow_seeds();
    batch.expand_tapes();
    batch.preprocess();
    batch.commit_parties();
    batch.digest_preprocessing(pre);
}

/// Replays the online phase, and returns whether every output is the claimed one.
///
/// Lanes hide different parties, so all parties are computed in all of them. The hidden one starts
/// from a meaningless seed, and all that follows from it is replaced before it is used.
#[must_use]
fn replay(engine: &Engine<'_>, batch: &mut Batch<'_>, hidden: &[u16], fields: &[u8]) -> bool {
    let Engine {
        params,
        backend,
        circuit,
        ..
    } = *engine;
    let layout = circuit.layout();
    let lanes = || opened_lanes(&params, &layout, hidden, fields);

    expand_opened_parties(engine, batch, hidden, fields);
    for (lane, _, fields) in lanes() {
        batch.record.aux.write(lane, fields.aux);
        batch.record.masked_input.write(lane, fields.masked_input);
    }
    batch.correct();
    batch.commit_parties();

    for broadcast in batch.broadcasts.iter() {
        backend.set(broadcast, Term::Zero);
    }
    for (lane, j, fields) in lanes() {
        batch.tapes.get(j).write(lane, &[]);
        batch.broadcasts.get(j).write(lane, fields.broadcast);
        batch.commitments.get(j).write(lane, fields.commitment);
    }
    let replay = Replay {
        tapes: batch.tapes,
        input: batch.record.masked_input,
        state: batch.record.state,
        broadcasts: batch.broadcasts,
        output: batch.output,
    };
    circuit.replay(backend, replay, batch.scratch);

    let claimed = Strings::shared(circuit.output(), layout.shape.output);
    let is_claimed = |lane| {
        (0..layout.shape.output.div_ceil(64))
            .all(|i| batch.output.word(lane, i) == claimed.word(0, i))
    };
    (0..hidden.len()).all(is_claimed)
}

/// Each lane of a batch of opened repetitions, with its hidden party and its part of the response.
pub(super) fn opened_lanes<'a>(
    params: &Params,
    layout: &Layout,
    hidden: &[u16],
    mut fields: &'a [u8],
) -> impl Iterator<Item = (usize, usize, Fields<&'a [u8]>)> {
    hidden.iter().enumerate().map(move |(lane, &j)| {
        let own = Fields::lens(params, layout, j).cut(|len| take(&mut fields, len));
        (lane, usize::from(j), own)
    })
}

/// Derives the seeds and tapes of all parties but the hidden ones, from the seeds in the response.
pub(super) fn expand_opened_parties(
    engine: &Engine<'_>,
    batch: &Batch<'_>,
    hidden: &[u16],
    fields: &[u8],
) {
    let (params, layout) = (&engine.params, engine.circuit.layout());
    let outline = params.party_tree();
    for height in (0..outline.height()).rev() {
        if height + 1 < outline.height() {
            batch.grow_level(height + 1);
        }
        for (lane, j, fields) in opened_lanes(params, &layout, hidden, fields) {
            let mut seeds = outline
                .siblings(j)
                .zip(fields.seeds.chunks(params.seed_len));
            if let Some((node, seed)) = seeds.find(|(node, _)| node.height == height) {
                batch.node(node).write(lane, seed);
            }
        }
    }
    batch.expand_tapes();
}

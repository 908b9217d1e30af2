//! KKW, step by step (§8.1 and §8.4). Each step acts on a batch of repetitions, and the schedule
//! applies it to all of them.

use picnic_kernels::{Sponge, secret};

use super::challenge::Challenge;
use super::params::Engine;
use super::repetitions::Repetitions;
use super::schedule::Schedule;
use super::wire::{self, BatchFields, Response};
use crate::circuit::{Statement, Witness};
use crate::error::Rejection;
use crate::hash::Salt;
use crate::system::{Prover, Verifier};
use crate::three_moves::Opening;

/// The prover's first move.
pub(super) fn commit(engine: &Engine<'_>, prover: &mut Prover<'_>, sink: &mut Sponge) -> Salt {
    let (mut schedule, _) = Schedule::for_prover(engine, &mut prover.workspace);
    // 1. Draw the blinder, the salt and a root seed, and grow a seed for each repetition from that.
    let salt = schedule.draw_seeds(prover.coins);
    let preprocessing_digests = schedule.run_all(&salt, &|repetitions| {
        // 2. Simulate the parties of each repetition, as below.
        simulate(repetitions, &prover.witness);
        // 3. Commit to the two phases separately, since the verifier will see only one of them.
        repetitions.digest_preprocessing();
        repetitions.digest_online_phase();
    });
    sink.absorb(preprocessing_digests);
    // 4. Most online phases are never shown, so a Merkle tree stands for their digests.
    sink.absorb(schedule.merkle_root(&salt, |_| true));
    salt
}

/// What the prover does in each repetition.
fn simulate(repetitions: &mut Repetitions<'_>, witness: &Witness<'_>) {
    // a. Grow a seed for each party.
    repetitions.grow_party_seeds();
    // b. Expand it into a tape, which has the party's shares of the masks.
    repetitions.expand_tapes();
    // c. Run the preprocessing, which gives `aux`, and the online phase, in which the parties get
    //    the masked input and blinder, and broadcast a bit for each AND gate.
    repetitions.run_both_phases(witness);
    // d. Commit to each party's seed, and to `aux`.
    repetitions.commit_to_parties();
}

/// The prover's last move. Returns the length of the response.
pub(super) fn respond(
    engine: &Engine<'_>,
    prover: &mut Prover<'_>,
    salt: &Salt,
    challenge: &[u8],
    response: &mut [u8],
) -> Result<usize, Rejection> {
    let (mut schedule, buffer) = Schedule::for_prover(engine, &mut prover.workspace);
    let challenge = Challenge::parse(engine.params, engine.plan.backend, challenge, buffer)?;
    let (len, mut parts) = Response::room(engine, challenge, response);
    // 1. For the audited repetitions, send their seeds, and the Merkle nodes above their views.
    schedule.open_trees(prover.coins, challenge.cover, parts.seeds, parts.nodes);
    // 2. For each opened one, send all parties but the hidden one, and what that one broadcast.
    let simulate = |repetitions: &mut Repetitions<'_>| simulate(repetitions, &prover.witness);
    schedule.revisit(salt, challenge, &simulate, &mut |repetitions, hidden| {
        repetitions.open(hidden, &mut parts.openings);
    });
    secret::declassify(&mut response[..len]);
    Ok(len)
}

/// The verifier rebuilds the first message.
pub(super) fn reconstruct(
    engine: &Engine<'_>,
    verifier: Verifier<'_>,
    opening: Opening<'_>,
    sink: &mut Sponge,
) -> Result<(), Rejection> {
    let (mut schedule, buffer) = Schedule::for_verifier(engine, verifier.workspace);
    let Engine { params, layout, .. } = engine;
    let (challenge, response) = wire::check(params, layout, engine.plan.backend, opening, buffer)?;
    let (salt, cover) = (opening.salt, challenge.cover);
    // 1. Grow the seeds of the audited repetitions.
    schedule.regrow_seeds(salt, cover, response.seeds);
    // 2. Audit those, and 3. replay the others. Both kinds give the digest of their preprocessing.
    let replay = |repetitions: &mut Repetitions<'_>, openings: BatchFields<'_>| {
        replay(repetitions, openings, &verifier.statement)
    };
    schedule.check_all(salt, challenge, response.openings, &audit, &replay, sink)?;
    // 4. Compute the Merkle root from the replayed views and the nodes in the response.
    schedule.merkle_tree().fill(cover, response.nodes);
    sink.absorb(schedule.merkle_root(salt, |node| !cover.is_free(node)));
    Ok(())
}

/// Redoes the preprocessing from the seed, and so finds the only `aux` that an honest prover has.
fn audit(repetitions: &mut Repetitions<'_>) {
    repetitions.grow_party_seeds();
    repetitions.expand_tapes();
    repetitions.preprocess();
    repetitions.commit_to_parties();
    repetitions.digest_preprocessing();
}

/// Redoes the online phase without the hidden party, and takes `aux` on trust.
fn replay(
    repetitions: &mut Repetitions<'_>,
    openings: BatchFields<'_>,
    statement: &Statement<'_>,
) -> Result<(), Rejection> {
    repetitions.load_opened_parties(openings);
    repetitions.commit_to_parties();
    repetitions.load_hidden_party(openings);
    repetitions.replay_online_phase(statement);
    repetitions.imply_output_masks(openings, statement);
    repetitions.digest_preprocessing();
    repetitions.digest_online_phase();
    // No digest implies this: a prover with any input at all can commit to consistent views. Only
    // where the output's mask is implied does a wrong output change the view instead.
    repetitions.check_outputs(statement)
}

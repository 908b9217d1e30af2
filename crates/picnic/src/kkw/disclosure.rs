//! Recognising a proof whose commitments are the starts of its tapes.
//!
//! Such a proof gives away its secret input (see [`Params::separate_commitments`]), once in every
//! opened repetition. So two repetitions that give the same input show, without the statement, that
//! the bytes are such a proof. Any other bytes give unrelated values.
//!
//! [`Params::separate_commitments`]: super::Params::separate_commitments

use picnic_kernels::Term;

use super::batch::Batch;
use super::verifier::{expand_opened_parties, opened_lanes};
use super::{Engine, Memory, Opening};
use crate::circuit::Witness;
use crate::workspace::Wiped;

/// Whether `opening`, whose encoding has been checked, gives away the prover's input.
///
/// The input must be no longer than a digest. `zeros` is a witness of nothing but zeros, and the
/// circuit of `engine` need not have a statement.
pub(crate) fn discloses_input(
    engine: &Engine<'_>,
    opening: Opening<'_>,
    zeros: &Witness<'_>,
    workspace: &mut [u64],
) -> bool {
    let (params, layout) = (&engine.params, engine.circuit.layout());
    let (challenge, response) = (opening.challenge, opening.response);
    let fields = &response[response.len() - params.openings_len(&layout, challenge.hidden)..];
    let hidden = &challenge.hidden[..params.opened.min(engine.plan.width)];
    let repetitions = challenge.cover.sorted.iter().map(|&t| t.into());

    let mut workspace = Wiped(workspace);
    let Memory { seeds, scratch, .. } = engine.split(&mut workspace, false);
    let width = hidden.len();
    let mut batch = Batch::new(engine, opening.salt, &seeds, width, repetitions, scratch);
    expand_opened_parties(engine, &batch, hidden, fields);
    for (lane, j, fields) in opened_lanes(params, &layout, hidden, fields) {
        batch.tapes.get(j).write(lane, fields.commitment);
    }

    // A masked input of zeros is the mask itself. The proof's own masked input then unmasks it.
    batch.run(zeros);
    let inputs = batch.record.masked_input;
    let sent = batch.tapes.get(0).bits(0..inputs.bit_len());
    for (lane, _, fields) in opened_lanes(params, &layout, hidden, fields) {
        sent.write(lane, fields.masked_input);
    }
    engine.backend.add(inputs, Term::Copy(sent));

    // Not all lanes agree: the last party's commitment also covers `aux`, and so is not its tape.
    let words = inputs.bit_len().div_ceil(64);
    (1..width).any(|lane| (0..words).all(|i| inputs.word(lane, i) == inputs.word(lane - 1, i)))
}

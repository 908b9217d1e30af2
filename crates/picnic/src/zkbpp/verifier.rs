//! The first move, rebuilt from the other two.

use core::ops::Range;

use picnic_kernels::{Rider, Sponge};

use super::batch::{Batch, Roster};
use super::wire::Fields;
use super::{Engine, Opening, Role};
use crate::Rejection;
use crate::bytes::take;
use crate::hash::label;

/// Checks the encoding of a response, and absorbs the first message that it implies into `sink`.
///
/// **Success is not acceptance.** The caller must still compare that message with the prover's.
pub fn reconstruct(
    engine: &Engine<'_>,
    opening: Opening<'_>,
    workspace: &mut [u64],
    sink: &mut Sponge,
) -> Result<(), Rejection> {
    let (params, shape) = (&engine.params, engine.circuit.shape());
    params.check_response(shape, opening.challenge, opening.response)?;
    let mut loader = Loader {
        opening,
        lens: [0, 1, 2].map(|e| Fields::lens(params, shape, e)),
        rest: opening.response,
    };
    engine.first_message(&mut loader, engine.split(workspace).0, sink);
    Ok(())
}

/// Takes the opened parties from a response.
///
/// A batch is sorted by challenge in the order 1, 0, 2. The first two slots then hold the parties
/// 1, 0, 2 and 2, 1, 0, so that party 2, which hashes differently, is one run of lanes.
struct Loader<'a> {
    opening: Opening<'a>,
    lens: [Fields<usize>; 3],
    rest: &'a [u8],
}

impl Loader<'_> {
    /// The positions in a slot of the repetitions with each challenge.
    fn positions(&self, repetitions: Range<usize>) -> [Range<usize>; 3] {
        let mut counts = [0; 3];
        for t in repetitions.clone() {
            counts[self.opening.challenge.get(t)] += 1;
        }
        let (zeros, twos) = (counts[1], counts[1] + counts[0]);
        [zeros..twos, 0..zeros, twos..repetitions.len()]
    }

    /// Puts each field of the batch's repetitions in its lane. It is out of line, so that its
    /// variables are off the stack when the circuit runs.
    #[inline(never)]
    fn load(&mut self, batch: &Batch<'_>) {
        let repetitions = batch.roster.repetitions.clone();
        if repetitions.start == 0 {
            self.rest = self.opening.response;
        }
        let mut next = self.positions(repetitions.clone()).map(|run| run.start);
        for t in repetitions {
            let e = self.opening.challenge.get(t);
            let lanes = [0, 1, 2].map(|slot| slot * batch.width() + next[e]);
            next[e] += 1;
            for (slot, lane) in lanes.into_iter().enumerate() {
                label(&batch.labels, lane, t, (e + slot) % 3);
            }
            let fields = self.lens[e].cut(|len| take(&mut self.rest, len));
            batch.commitments.write(lanes[2], fields.commitment);
            batch.unruh.write(lanes[2], fields.unruh);
            batch.transcripts.write(lanes[2], fields.transcript);
            batch.seeds.write(lanes[0], fields.seeds[0]);
            batch.seeds.write(lanes[1], fields.seeds[1]);
            batch.inputs.write(lanes[2 - e], fields.input);
        }
    }
}

impl Role for Loader<'_> {
    fn roster(&self, repetitions: Range<usize>) -> Roster {
        let width = repetitions.len();
        let [zeros, ones, twos] = self.positions(repetitions.clone());
        Roster {
            repetitions,
            known: 2 * width,
            leaders: [zeros, width + twos.start..2 * width],
            last: twos.start..width + ones.end,
        }
    }

    fn run(&mut self, batch: &Batch<'_>, scratch: &mut [u64], rider: &mut Rider<'_>) {
        self.load(batch);
        batch.hash_seeds(rider);
        batch.simulate(self.opening.salt, None, scratch, rider);
    }
}

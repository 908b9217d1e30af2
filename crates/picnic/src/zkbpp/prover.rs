//! The first and third move.

use core::ops::Range;

use picnic_kernels::{Rider, Sponge, Squeezer, secret};

use super::batch::{Batch, Roster, Section};
use super::queues::Coins;
use super::wire::Fields;
use super::{Challenge, Engine, Role};
use crate::bytes::take_mut;
use crate::circuit::Witness;
use crate::hash::{SALT_LEN, Salt, label};
use crate::workspace::Wiped;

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
    /// Runs all repetitions, and absorbs the first message into `sink`.
    ///
    /// `coins` gives the seeds and then the salt. Coins must be secret, and **the same coins must
    /// never meet two different challenges**.
    pub fn commit(
        engine: Engine<'a>,
        witness: Witness<'a>,
        coins: &'a Squeezer,
        workspace: &'a mut [u64],
        sink: &mut Sponge,
    ) -> Self {
        let mut workspace = Wiped(&mut workspace[..engine.workspace_len()]);
        let (memory, buffer) = engine.split(&mut workspace);
        let mut dealer = Dealer::new(&engine, witness, coins, buffer, [0; SALT_LEN]);

        // No tape can be made before the salt, which comes after all seeds.
        for repetitions in engine.batches() {
            let batch = Batch::new(
                &engine,
                memory.worker,
                memory.batches,
                dealer.roster(repetitions),
            );
            dealer.deal(&batch);
            if engine.plan.keep {
                dealer.coins.carry(|rider| batch.hash_seeds(rider));
            }
        }
        dealer.salt.copy_from_slice(dealer.coins.take(SALT_LEN));
        secret::declassify(&mut dealer.salt);

        engine.first_message(&mut dealer, memory, sink);
        Self {
            salt: dealer.salt,
            engine,
            witness,
            coins,
            workspace,
        }
    }

    /// The salt, which the verifier needs.
    pub fn salt(&self) -> &Salt {
        &self.salt
    }

    /// Writes the response, which has [`response_len`](super::Params::response_len) bytes.
    pub fn respond(mut self, challenge: Challenge<'_>, response: &mut [u8]) {
        let engine = &self.engine;
        let (memory, buffer) = engine.split(&mut self.workspace);
        let mut dealer = Dealer::new(engine, self.witness, self.coins, buffer, self.salt);
        let lens = [0, 1, 2].map(|e| Fields::lens(&engine.params, engine.circuit.shape(), e));

        let mut rest = &mut *response;
        for repetitions in engine.batches() {
            let batch = Batch::new(
                engine,
                memory.worker,
                memory.batches,
                dealer.roster(repetitions.clone()),
            );
            if !engine.plan.keep {
                dealer.run(&batch, memory.scratch, &mut Rider::none());
                for &section in Section::all(&engine.params) {
                    batch.commit(section, &mut Rider::none());
                }
            }
            for (position, t) in repetitions.enumerate() {
                let e = challenge.get(t);
                let lane = |j: usize| j % 3 * batch.width() + position;
                let fields = lens[e].cut(|len| take_mut(&mut rest, len));
                let [first_seed, second_seed] = fields.seeds;
                batch.commitments.read(lane(e + 2), fields.commitment);
                batch.unruh.read(lane(e + 2), fields.unruh);
                batch.transcripts.read(lane(e + 1), fields.transcript);
                batch.seeds.read(lane(e), first_seed);
                batch.seeds.read(lane(e + 1), second_seed);
                batch.inputs.read(lane(2), fields.input);
            }
        }
        secret::declassify(response);
    }
}

/// Gives each party its seed.
struct Dealer<'a> {
    engine: &'a Engine<'a>,
    witness: Witness<'a>,
    start: &'a Squeezer,
    coins: Coins<'a>,
    salt: Salt,
}

impl<'a> Dealer<'a> {
    fn new(
        engine: &'a Engine<'a>,
        witness: Witness<'a>,
        start: &'a Squeezer,
        buffer: &'a mut [u8],
        salt: Salt,
    ) -> Self {
        Self {
            engine,
            witness,
            start,
            coins: Coins::new(start, buffer),
            salt,
        }
    }

    fn deal(&mut self, batch: &Batch<'_>) {
        let (repetitions, seed_len) = (
            batch.roster.repetitions.clone(),
            self.engine.params.seed_len,
        );
        if repetitions.start == 0 {
            self.coins.rewind(self.start);
        }
        let seeds = self.coins.take(3 * repetitions.len() * seed_len);
        for (position, (t, seeds)) in repetitions.zip(seeds.chunks(3 * seed_len)).enumerate() {
            for (j, seed) in seeds.chunks(seed_len).enumerate() {
                let lane = j * batch.width() + position;
                label(&batch.labels, lane, t, j);
                batch.seeds.write(lane, seed);
            }
        }
    }
}

impl Role for Dealer<'_> {
    fn roster(&self, repetitions: Range<usize>) -> Roster {
        let width = repetitions.len();
        Roster {
            repetitions,
            known: 3 * width,
            leaders: [0..width, 0..0],
            last: 2 * width..3 * width,
        }
    }

    fn run(&mut self, batch: &Batch<'_>, scratch: &mut [u64], rider: &mut Rider<'_>) {
        if !self.engine.plan.keep {
            self.deal(batch);
            batch.hash_seeds(rider);
        }
        batch.simulate(&self.salt, Some(&self.witness), scratch, rider);
    }
}

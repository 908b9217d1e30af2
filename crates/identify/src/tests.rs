//! The best provers without a key, against the real verifier, with profiles small enough to count
//! their wins.
//!
//! The public key is the result of an evaluation in which one AND gate is wrong. The cheat knows
//! that evaluation, and has to hide the gate.

use std::sync::atomic::{AtomicUsize, Ordering};

use picnic_kernels::{Backend, Operations, Parts, Strings, Term};
use picnic_lowmc::standard::{MASKED, PARTIAL_128};
use picnic_lowmc::{ForwardMasks, Wires};
use picnic_mpcith::kkw::{Circuit, Kkw, Layout, Replay, Simulation, Tapes};
use picnic_mpcith::{Prover, Wiped, Witness};
use picnic_signatures::{Options, ParameterSet, VerifyingKey};
use sha2::{Digest, Sha256};

use crate::message::{Challenge, Hello};
use crate::run::Run;
use crate::{Error, Kind, Profile, Verifier};

const RUNS: u32 = 1000;

/// The sets of level 1 that run KKW, each with its circuit.
const KKW: [(ParameterSet, &dyn Circuit); 2] = [
    (ParameterSet::PICNIC3_L1, &MASKED[0]),
    (
        ParameterSet::PICNIC_L1_KKW,
        &ForwardMasks {
            cipher: PARTIAL_128,
        },
    ),
];

#[test]
fn a_zkbpp_cheat_wins_as_often_as_the_formula_says() {
    let set = ParameterSet::PICNIC_L1_FULL;
    for repetitions in [1, 3] {
        let profile = Profile::zkbpp("tiny", repetitions);
        assert_wins(set, profile, 0, profile.soundness_error(set).unwrap());
    }
}

#[test]
fn a_kkw_cheat_wins_as_often_as_the_formula_says() {
    let profile = Profile::kkw("tiny", 3, 2);
    for (set, _) in KKW {
        assert_wins(set, profile, 2, profile.soundness_error(set).unwrap());
    }
}

/// The formula's next term: the spoiled repetition is opened, and the other hides the liar.
#[test]
fn a_kkw_cheat_that_guesses_a_party_wins_as_often_as_its_term_says() {
    for (set, _) in KKW {
        assert_wins(set, Profile::kkw("tiny", 3, 2), 1, 2.0 / 3.0 / 16.0);
    }
}

fn assert_wins(set: ParameterSet, profile: Profile, spoiled: usize, chance: f64) {
    let (public_key, [input, wires, gates]) = faulty_evaluation(set);
    let witness = Witness {
        input: &input,
        wires: &wires,
        gates: &gates,
    };
    let wins = (0..RUNS).filter(|number| {
        let challenge = Sha256::digest(number.to_le_bytes()).into();
        match cheat(public_key, profile, witness, spoiled, challenge) {
            Ok(()) => true,
            Err(Error::InvalidProof(_)) => false,
            Err(error) => panic!("{error}"),
        }
    });
    let (wins, expected) = (wins.count() as f64, f64::from(RUNS) * chance);
    println!("{set}: {wins} wins in {RUNS} runs, against {expected:.1}");
    let deviation = (expected * (1.0 - chance)).sqrt();
    assert!((wins - expected).abs() < 3.0 * deviation);
}

/// One run, in which the cheat sees the challenge only after it has committed.
fn cheat(
    public_key: VerifyingKey,
    profile: Profile,
    witness: Witness<'_>,
    spoiled: usize,
    challenge: Challenge,
) -> Result<(), Error> {
    let verifier = Verifier::new(public_key, b"").profile(profile)?;
    let (verifier, hello) = verifier.announce(challenge.into())?;
    let challenge_hash = Hello::parse(&hello)?.challenge_hash;

    let mut run = Run::new(public_key, profile, b"", Options::new())?;
    // With ZKB++ the wrong gate lands in party 2's transcript, which one challenge in three
    // recomputes. KKW needs a party that lies.
    if let Some((set, honest)) = KKW.into_iter().find(|(set, _)| *set == public_key.set()) {
        let params = profile.kkw_params(set, 2);
        let circuit = Liar {
            honest,
            repetitions: params.repetitions,
            spoiled,
            calls: AtomicUsize::new(0),
        };
        (run.system, run.plan.width) = (Box::new(Kkw { params, circuit }), 1);
    }
    let (statement, workspace) = (
        run.cipher().statement_len(),
        run.system.workspace_lens(&run.plan),
    );
    let [statement, workspace] = &mut [statement, workspace.prove].map(|len| vec![0; len]);
    let prover = Prover {
        plan: run.plan,
        statement: run.statement(statement),
        witness,
        coins: &run.coins(challenge_hash, b"no secret", b""),
        workspace: Wiped(workspace),
    };
    let (prover, digest) = run.commit(challenge_hash, prover);
    let (verifier, _) = verifier.challenge(&Kind::Commitment.encode(&[&digest]))?;
    verifier.verify(&Kind::Response.encode(&[&run.respond(prover, &challenge)]))
}

/// Encrypts zero under zero with gate 0 inverted. Returns the public key and the witness's fields.
fn faulty_evaluation(set: ParameterSet) -> (VerifyingKey, [Vec<u64>; 3]) {
    let (cipher, backend) = (set.cipher(), Backend::PORTABLE);
    let (n, count) = (cipher.block_bits, cipher.shape().gates);
    let memory = &mut vec![0; cipher.evaluation_len()];
    let ([key, inputs, gates, output, spare], _) =
        Strings::carve(memory, 1, [n, count, count, n, n]);
    let wires = Wires {
        key,
        inputs,
        gates,
        output,
        spare,
        public_lanes: [0..1, 0..0],
    };
    cipher.walk(backend.into(), &[0; 4], &wires, &mut |round| {
        let term = Term::Gates(inputs.bits(round.clone()));
        backend.set(gates.bits(round.clone()), term);
        if round.start == 0 {
            invert_gate_0(gates);
        }
    });

    let mut public_key = vec![0; set.public_key_len()];
    public_key[0] = set.id();
    output.read(0, &mut public_key[1..=cipher.block_len()]);
    let words = |strings: Strings<'_>| {
        let indices = 0..strings.bit_len().div_ceil(64);
        indices.map(|index| strings.word(0, index)).collect()
    };
    let public_key = VerifyingKey::from_bytes(&public_key).unwrap();
    (public_key, [key, inputs, gates].map(words))
}

fn invert_gate_0(strings: Strings<'_>) {
    strings.set_word(0, 0, strings.word(0, 0) ^ 1 << 63);
}

/// Inverts gate 0 by a wrong correction in the first repetitions, and by a lie of party 0 in the rest.
struct Liar {
    honest: &'static dyn Circuit,
    repetitions: usize,
    spoiled: usize,
    /// Parties broadcast once per repetition, and then once more per opened repetition. A run can be
    /// won only if the spoiled ones are opened, and so are the first both times.
    calls: AtomicUsize,
}

impl Liar {
    fn next_is_spoiled(&self) -> bool {
        self.calls.fetch_add(1, Ordering::Relaxed) % self.repetitions < self.spoiled
    }
}

impl Circuit for Liar {
    fn layout(&self) -> Layout {
        self.honest.layout()
    }

    fn scratch_len(&self, width: usize) -> usize {
        self.honest.scratch_len(width)
    }

    fn simulate(&self, backend: Backend, simulation: Simulation<'_>, scratch: &mut [u64]) {
        self.honest.simulate(backend, simulation, scratch);
        let liar = if self.next_is_spoiled() {
            invert_gate_0(simulation.aux);
            simulation.broadcasts.count() - 1
        } else {
            0
        };
        invert_gate_0(simulation.broadcasts.get(liar));
    }

    fn broadcast(
        &self,
        backend: Backend,
        tapes: Parts<'_>,
        state: Strings<'_>,
        broadcasts: Parts<'_>,
        scratch: &mut [u64],
    ) {
        (self.honest).broadcast(backend, tapes, state, broadcasts, scratch);
        if !self.next_is_spoiled() {
            invert_gate_0(broadcasts.get(0));
        }
    }

    fn preprocess(&self, _: Backend, _: Tapes<'_>, _: Strings<'_>, _: &mut [u64]) {
        unreachable!("only verifiers audit");
    }

    fn correct(&self, _: Backend, _: Strings<'_>, _: Strings<'_>) {
        unreachable!("only verifiers take a correction");
    }

    fn replay(&self, _: Backend, _: Replay<'_>, _: &mut [u64]) {
        unreachable!("only verifiers replay");
    }
}

//! Identification: a run succeeds if no message is changed, and ends in an error if one is.

#![no_main]

use std::sync::LazyLock;

use picnic_conformance::Source;
use picnic_identify::{Error, Outcome, Profile, Prover, Verifier};
use picnic_signatures::{Hedge, ParameterSet, SigningKey};

/// Few repetitions make a run fast. With an odd number, trees have nodes with one child.
const CASES: [(ParameterSet, Profile); 6] = [
    (ParameterSet::PICNIC_L1_UR, Profile::zkbpp("a", 2)),
    (ParameterSet::PICNIC_L5_FULL, Profile::zkbpp("b", 3)),
    (ParameterSet::PICNIC3_L1, Profile::kkw("c", 5, 2)),
    (ParameterSet::PICNIC3_L5, Profile::kkw("d", 3, 3)),
    (ParameterSet::PICNIC_L1_KKW, Profile::kkw("e", 5, 2)),
    (ParameterSet::PICNIC_L3_KKW, Profile::kkw("f", 3, 1)),
];

static KEYS: LazyLock<[SigningKey; CASES.len()]> =
    LazyLock::new(|| CASES.map(|(set, _)| picnic_fuzz::key(set)));

fn run(
    case: usize,
    challenge: u8,
    mut channel: impl FnMut(u8, Vec<u8>) -> Vec<u8>,
) -> Result<(), Error> {
    let (key, profiles) = (&KEYS[case], CASES.map(|(_, profile)| profile));
    let verifier = Verifier::new(key.verifying_key(), b"").profile(profiles[case])?;
    let prover = Prover::new(key, b"").profiles(&profiles);

    let (verifier, hello) = verifier.start_with(&mut Source(std::io::repeat(challenge)))?;
    let (prover, commitment) = prover.commit_with(&channel(0, hello), &Hedge::deterministic())?;
    let (verifier, challenge) = verifier.challenge(&channel(1, commitment))?;
    let response = prover.respond(&channel(2, challenge))?;
    verifier.verify(&channel(3, response))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[choice, challenge, low, high, ref bytes @ ..] = input else {
        return;
    };
    if let Ok(outcome) = Outcome::parse(bytes) {
        assert_eq!(outcome.encode(), bytes);
    }

    // From some place on, one message is either replaced by the bytes or has them added to it.
    let (target, replaces) = (choice & 3, choice & 4 != 0);
    let case = usize::from(choice >> 3) % CASES.len();
    let mut is_changed = false;
    let verdict = run(case, challenge, |index, original| {
        let mut message = original.clone();
        let place = usize::from(u16::from_le_bytes([low, high])) % (message.len() + 1);
        if index == target && replaces {
            message.splice(place.., bytes.iter().copied());
        } else if index == target {
            for (byte, mask) in message[place..].iter_mut().zip(bytes) {
                *byte ^= mask;
            }
        }
        is_changed |= message != original;
        message
    });
    assert_eq!(verdict.is_err(), is_changed);
});

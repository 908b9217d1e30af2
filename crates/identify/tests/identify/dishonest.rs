//! One side, or the channel, does not follow the protocol.

use std::collections::HashSet;

use picnic_identify::{Kind, Outcome, Profile};
use picnic_lowmc::standard::PARTIAL_128;
use picnic_mpcith::zkbpp::{self, Zkbpp};
use picnic_mpcith::{Level, SALT_LEN, ThreeMoves};
use picnic_signatures::{Backend, Options, Rejection};

use super::*;

#[track_caller]
fn assert_invalid<T: std::fmt::Debug>(result: Result<T, Error>) {
    assert!(matches!(result, Err(Error::InvalidProof(_))), "{result:?}");
}

#[test]
fn another_key_or_context_is_refused() {
    for set in SYSTEMS {
        let (own, other) = (key(set, 0), key(set, 1));
        let verifier = parties(&own).0;
        assert_invalid(run(verifier, Prover::new(&other, CONTEXT), 0));
        assert_invalid(run(verifier, Prover::new(&own, b"test\0"), 0));
        assert_invalid(run(verifier, Prover::new(&own, b""), 0));
    }
}

#[test]
fn a_key_of_another_set_makes_no_move() {
    let [expected, actual, _] = SYSTEMS.map(|set| key(set, 0));
    let error = run(parties(&expected).0, parties(&actual).1, 0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the verifier expects a picnic-L1-FS key, not picnic3-L1"
    );
}

#[test]
fn a_replay_is_refused() {
    for key in SYSTEMS.map(|set| key(set, 0)) {
        let (verifier, prover) = parties(&key);
        let [_, commitment, _, response] = run(verifier, prover, 0).unwrap();
        let (verifier, _) = start(verifier, 1).0.challenge(&commitment).unwrap();
        assert_invalid(verifier.verify(&response));
    }
}

#[test]
fn the_prover_cannot_choose_a_weaker_profile() {
    let key = key(ParameterSet::PICNIC_L1_FS, 0);
    let (verifier, prover) = parties(&key);
    let weaker = [Profile::zkbpp(Profile::ZKBPP_69.name(), 55)];
    assert_invalid(run(verifier, prover.profiles(&weaker), 0));
}

/// A restored snapshot makes the same commitment again, and the verifier tries another challenge.
#[test]
fn a_commitment_answers_only_the_challenge_that_was_announced() {
    for key in SYSTEMS.map(|set| key(set, 0)) {
        let (verifier, prover) = parties(&key);
        let [hello, commitment, ..] = run(verifier, prover, 0).unwrap();
        let [_, _, other_challenge, _] = run(verifier, prover, 1).unwrap();

        let (restored, again) = prover.commit_with(&hello, &Hedge::deterministic()).unwrap();
        assert_eq!(again, commitment);
        let answer = restored.respond(&other_challenge);
        assert!(matches!(answer, Err(Error::ChallengeMismatch)));
    }
}

/// The salt comes from the same stream as the seeds, so a new salt means new seeds.
#[test]
fn a_stuck_generator_never_repeats_seeds_in_another_run() {
    let fs = key(ParameterSet::PICNIC_L1_FS, 0);
    let same_secret = |set: ParameterSet| {
        SigningKey::from_bytes(&[&[set.id()], &fs.as_bytes()[1..]].concat()).unwrap()
    };
    let [ur, kkw] = [ParameterSet::PICNIC_L1_UR, ParameterSet::PICNIC_L1_KKW].map(same_secret);
    let picnic3 = key(ParameterSet::PICNIC3_L1, 0);

    let mut salts = HashSet::new();
    for (key, profile, context, challenge) in [
        (&fs, Profile::ZKBPP_69, "", 0),
        (&fs, Profile::ZKBPP_69, "", 1),
        (&fs, Profile::ZKBPP_69, "another", 0),
        (&ur, Profile::ZKBPP_69, "", 0),
        (&kkw, Profile::KKW_72_12, "", 0),
        (&kkw, Profile::KKW_72_12, "", 1),
        (&kkw, Profile::KKW_72_12, "another", 0),
        (&kkw, Profile::KKW_48_16, "", 0),
        (&picnic3, Profile::kkw("one name", 8, 2), "", 0),
        (&picnic3, Profile::kkw("one name", 8, 3), "", 0),
        (&picnic3, Profile::kkw("one name", 9, 2), "", 0),
        (&picnic3, Profile::kkw("another", 8, 2), "", 0),
    ] {
        let (context, profiles) = (context.as_bytes(), [profile]);
        let verifier = Verifier::new(key.verifying_key(), context).profile(profile);
        let prover = Prover::new(key, context).profiles(&profiles);
        let [.., response] = run(verifier.unwrap(), prover, challenge).unwrap();
        assert!(salts.insert(response[1..=SALT_LEN].to_vec()));
    }
}

/// Even with all the repetitions of a signature, and so with its exact form.
#[test]
fn a_run_is_not_a_signature() {
    let key = key(ParameterSet::PICNIC_L1_FS, 0);
    let (params, circuit) = (zkbpp::Params::new(Level::One), PARTIAL_128);
    let profiles = [Profile::zkbpp("full size", params.repetitions as u16)];
    let (verifier, prover) = parties(&key);
    let verifier = verifier.profile(profiles[0]).unwrap();
    let [hello, _, challenge, response] = run(verifier, prover.profiles(&profiles), 0).unwrap();

    let mut signature = Vec::new();
    let sink = &mut |bytes: &[u8]| signature.extend_from_slice(bytes);
    Zkbpp { params, circuit }.encode_challenge(Backend::PORTABLE, &challenge[1..], sink);
    signature.extend(&response[1..]);
    key.set().check_signature_encoding(&signature).unwrap();
    for message in [b"", CONTEXT, &hello, &challenge[1..]] {
        let public_key = key.verifying_key();
        assert!(matches!(
            public_key.verify_with(message, &signature, &Options::new()),
            Err(picnic_signatures::Error::InvalidSignature(
                Rejection::Challenge
            ))
        ));
    }
}

#[test]
fn any_change_to_any_message_ends_the_run() {
    let (zkbpp, kkw) = (Profile::zkbpp("tiny", 2), Profile::kkw("tiny", 3, 1));
    for (set, profile) in SYSTEMS.into_iter().zip([zkbpp, kkw, kkw]) {
        let (key, profiles) = (key(set, 0), [profile]);
        let (verifier, prover) = parties(&key);
        let verifier = verifier.profile(profile).unwrap();
        let prover = prover.profiles(&profiles);
        let messages = run(verifier, prover, 0).unwrap();
        for (target, original) in messages.iter().enumerate() {
            let refuses = |change: &dyn Fn(&mut Vec<u8>)| {
                let channel = |index, message: &mut Vec<u8>| {
                    if index == target {
                        change(message);
                    }
                };
                run_through(verifier, prover, 0, channel).is_err()
            };
            assert!(refuses(&|message| message.push(0)));
            for place in 0..original.len() {
                // The lowest bit is padding wherever a field has any.
                assert!(refuses(&|message| message[place] ^= 1), "{place}");
            }
            for len in [0, 1, 2, 3, 4, original.len() / 2, original.len() - 1] {
                assert!(refuses(&|message| message.truncate(len)), "{len}");
            }
        }
    }
}

#[test]
fn a_message_out_of_turn_is_named() {
    let key = key(ParameterSet::default(), 0);
    let (verifier, prover) = parties(&key);
    let kinds = [
        Kind::Hello,
        Kind::Commitment,
        Kind::Challenge,
        Kind::Response,
    ];
    for (target, due) in kinds.into_iter().enumerate() {
        let receive = |outcome: Outcome| {
            let channel = |index, message: &mut Vec<u8>| {
                if index == target {
                    *message = outcome.encode().into();
                }
            };
            run_through(verifier, prover, 0, channel).unwrap_err()
        };
        // Nobody is identified by saying so.
        assert!(matches!(receive(Outcome::Identified), Error::Malformed(kind) if kind == due));
        let refusal = receive(Outcome::Unsupported);
        assert!(matches!(refusal, Error::Ended(Outcome::Unsupported)));
    }
}

#[test]
fn a_hello_that_cannot_be_followed_says_why() {
    let key = key(ParameterSet::PICNIC_L1_FS, 0);
    let refusal = |hello: &[u8]| parties(&key).1.commit(hello).unwrap_err().to_string();
    assert_eq!(
        refusal(b"\x01\x02"),
        "the verifier speaks the unknown version 2"
    );
    assert_eq!(
        refusal(b"\x01\x01\x01\x05\x1b[2K\n"),
        r#"the verifier asks for the unknown profile "\x1b[2K\n""#
    );
    assert_eq!(
        refusal(b"\x01\x01\x01\x09kkw-72-12"),
        "the profile kkw-72-12 is not for picnic-L1-FS keys"
    );
}

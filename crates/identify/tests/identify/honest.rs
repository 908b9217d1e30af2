//! Both sides follow the protocol.

use picnic_identify::{AwaitingChallenge, AwaitingCommitment, AwaitingResponse, Profile};
use picnic_kernels::Xof;
use picnic_signatures::{Backend, Options};

use super::*;

/// The number of runs of these sets with every profile that fits, and the digest of their messages.
fn run_all(sets: &[ParameterSet]) -> (u32, String) {
    let (mut messages, mut runs) = (Sha256::new(), 0);
    for &set in sets {
        let key = key(set, 0);
        let (verifier, prover) = parties(&key);
        for profile in Profile::STANDARD {
            match verifier.profile(profile) {
                Ok(verifier) => messages.update(run(verifier, prover, runs).unwrap().concat()),
                Err(Error::ProfileDoesNotFit(..)) if !profile.fits(set) => continue,
                Err(error) => panic!("{error}"),
            }
            runs += 1;
        }
    }
    (runs, hex::encode(messages.finalize()))
}

/// The digests pin the messages of version 1.
#[test]
fn every_set_identifies_with_every_profile_that_fits() {
    let standard = "99f89736799a6a0ae9e80d75d7bd6f5cf03db830a4b52bf85db647fced5ee8a6";
    assert_eq!(
        run_all(&ParameterSet::STANDARD),
        (9 * 2 + 3 * 3, standard.into())
    );
    let kkw = "90db17287c70000d0e5d3723ba9aeaf6de76ba40319c79f4556ffd1bbe560a18";
    assert_eq!(run_all(&KKW_SETS), (3 * 3, kkw.into()));
}

#[test]
fn the_default_profile_is_the_same_at_every_level() {
    for set in ParameterSet::ALL {
        let is_kkw = set.name().starts_with("picnic3") || KKW_SETS.contains(&set);
        let expected = if is_kkw { "kkw-72-12" } else { "zkbpp-69" };
        assert_eq!(Profile::default_for(set).name(), expected);
    }
}

#[test]
fn backend_and_memory_mode_change_no_message() {
    for key in SYSTEMS.map(|set| key(set, 0)) {
        let (verifier, prover) = parties(&key);
        let expected = run(verifier, prover, 0).unwrap();
        let backends = Backend::available().map(|backend| Options::new().backend(backend));
        for options in backends.chain([Options::new().low_memory(true)]) {
            let messages = run(verifier.options(options), prover.options(options), 0);
            assert_eq!(messages.unwrap(), expected);
        }
    }
}

#[test]
fn both_sides_use_fresh_randomness_by_default() {
    let key = key(ParameterSet::default(), 0);
    let (verifier, prover) = parties(&key);
    let [hello, another] = [(); 2].map(|()| verifier.start().unwrap().1);
    assert_ne!(hello, another);
    let [commitment, another] = [(); 2].map(|()| prover.commit(&hello).unwrap().1);
    assert_ne!(commitment, another);
}

#[test]
fn a_verifier_without_randomness_does_not_start() {
    let key = key(ParameterSet::default(), 0);
    let empty = &mut Source(std::io::empty());
    let error = parties(&key).0.start_with(empty).unwrap_err();
    assert_eq!(error.to_string(), "the source of randomness failed");
}

#[test]
fn a_profile_brings_its_own_hash() {
    const TURBO_SHAKE: Xof = Xof::TURBO_SHAKE128;
    let own = [Profile::KKW_48_16.with_hash("turbo", &TURBO_SHAKE)];
    let same_name = [Profile::kkw("turbo", 48, 16)];
    let key = key(ParameterSet::PICNIC3_L1, 0);
    let (verifier, prover) = parties(&key);
    let verifier = verifier.profile(own[0]).unwrap();

    run(verifier, prover.profiles(&own), 0).unwrap();
    let unknown = run(verifier, prover, 0);
    assert!(matches!(unknown, Err(Error::UnknownProfile(name)) if name == "turbo"));
    let other_hash = run(verifier, prover.profiles(&same_name), 0);
    assert!(matches!(other_hash, Err(Error::ChallengeMismatch)));
}

#[test]
fn a_kkw_key_takes_no_other_hash_even_if_the_verifier_asks() {
    let key = key(ParameterSet::PICNIC_L1_KKW, 0);
    let (verifier, prover) = parties(&key);
    let own = [Profile::KKW_72_12.with_hash("kkw-72-12", &Xof::SHAKE128)];
    assert!(matches!(
        verifier.profile(own[0]),
        Err(Error::ProfileDoesNotFit(..))
    ));
    let refusal = run(verifier, prover.profiles(&own), 0);
    assert!(matches!(refusal, Err(Error::ProfileDoesNotFit(..))));
}

/// A server that awaits a message must be able to resume on another thread.
#[test]
fn a_run_can_move_between_threads() {
    fn moved<T: Send + 'static>(state: T) -> T {
        std::thread::spawn(|| state).join().unwrap()
    }
    let key = key(ParameterSet::default(), 0);
    let (verifier, prover) = parties(&key);
    let (verifier, hello) = verifier.start().unwrap();
    let (prover, commitment) = prover.commit(&hello).unwrap();
    let verifier = moved::<AwaitingCommitment>(verifier);
    let (verifier, challenge) = verifier.challenge(&commitment).unwrap();
    let response = moved::<AwaitingChallenge>(prover).respond(&challenge);
    let verifier = moved::<AwaitingResponse>(verifier);
    verifier.verify(&response.unwrap()).unwrap();
}

#[test]
fn a_signatures_context_is_refused_and_not_ignored() {
    let key = key(ParameterSet::PICNIC_L1_KKW, 0);
    let (verifier, prover) = parties(&key);
    let prover = prover.options(Options::new().context(b"release").unwrap());
    assert!(matches!(
        run(verifier, prover, 0),
        Err(Error::ContextInOptions)
    ));
}

//! Table 10 of the Picnic3 paper.

use picnic_identify::{Outcome, Profile};
use picnic_lab::HashFunction;

use super::*;

/// Each row's key and profile, its mean bytes, and the logarithm of its soundness error.
#[rustfmt::skip]
fn rows() -> [(ParameterSet, Profile, f64, &'static str); 8] {
    let k12 = Profile::KKW_48_16.with_hash("kkw-48-16-k12", HashFunction::KangarooTwelve.xof());
    [
        (ParameterSet::PICNIC3_L1,     Profile::KKW_72_12, 4128.0,  "-40.5"),
        (ParameterSet::PICNIC3_L1,     Profile::KKW_48_16, 4837.0,  "-39.9"),
        (ParameterSet::PICNIC3_L1,     k12,                4835.0,  "-39.9"),
        (ParameterSet::PICNIC3_L1,     Profile::KKW_36_16, 4574.0,  "-32.4"),
        (ParameterSet::PICNIC_L1_FS,   Profile::ZKBPP_69,  10414.0, "-40.4"),
        (ParameterSet::PICNIC_L1_FULL, Profile::ZKBPP_69,  9769.0,  "-40.4"),
        (ParameterSet::PICNIC_L1_FS,   Profile::ZKBPP_55,  8317.0,  "-32.2"),
        (ParameterSet::PICNIC_L1_FULL, Profile::ZKBPP_55,  7802.0,  "-32.2"),
    ]
}

#[test]
fn soundness_is_the_papers() {
    for (set, profile, _, expected) in rows() {
        let error = profile.soundness_error(set).unwrap();
        assert_eq!(format!("{:.1}", error.log2()), expected, "{profile}");
    }
}

#[test]
fn the_default_is_the_first_row_of_its_kind_at_every_level() {
    for set in ParameterSet::ALL {
        let is_picnic3 = set.name().starts_with("picnic3");
        let expected = if is_picnic3 { "kkw-72-12" } else { "zkbpp-69" };
        assert_eq!(Profile::default_for(set).name(), expected);
    }
}

/// This counts the outcome too, and the two bytes of length that the command puts before each message.
#[test]
fn a_run_is_at_most_five_percent_larger_than_the_papers() {
    const RUNS: u32 = 32;
    for (set, profile, published, _) in rows() {
        let (key, profiles) = (key(set, 0), [profile]);
        let (verifier, prover) = parties(&key);
        let verifier = verifier.profile(profile).unwrap();
        let prover = prover.profiles(&profiles);
        let bytes = |number| run(verifier, prover, number).unwrap().concat().len();
        let mean = (0..RUNS).map(bytes).sum::<usize>() / RUNS as usize;
        let mean = (mean + Outcome::MESSAGE_LEN + 5 * 2) as f64;
        assert!(mean <= 1.05 * published, "{set} {profile}: {mean}");
    }
}

//! Prints the bytes and the times of each row of the paper's Table 10, as a Markdown table.

use std::error::Error;
use std::time::{Duration, Instant};

use picnic_identify::{Outcome, Profile, Prover, Verifier};
use picnic_lab::HashFunction;
use picnic_signatures::{ParameterSet, SigningKey};

const RUNS: usize = 2000;

fn timed<T>(total: &mut Duration, step: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = step();
    *total += start.elapsed();
    result
}

/// The bytes of one run, and the time that the prover and the verifier spent on it.
fn run(key: &SigningKey, profile: Profile) -> Result<(usize, [Duration; 2]), Box<dyn Error>> {
    let verifier = Verifier::new(key.verifying_key(), b"").profile(profile)?;
    let profiles = [profile];
    let prover = Prover::new(key, b"").profiles(&profiles);
    let [mut proving, mut verifying] = [Duration::ZERO; 2];
    let (verifier, hello) = timed(&mut verifying, || verifier.start())?;
    let (prover, commitment) = timed(&mut proving, || prover.commit(&hello))?;
    let (verifier, challenge) = timed(&mut verifying, || verifier.challenge(&commitment))?;
    let response = timed(&mut proving, || prover.respond(&challenge))?;
    timed(&mut verifying, || verifier.verify(&response))?;

    // The command sends two bytes of length before each message.
    let outcome = Outcome::Identified.encode().into();
    let messages = [hello, commitment, challenge, response, outcome];
    let bytes = messages.iter().map(|message| 2 + message.len()).sum();
    Ok((bytes, [proving, verifying]))
}

fn main() -> Result<(), Box<dyn Error>> {
    let backend = picnic_signatures::backend()?.description();
    println!("{backend}; mean bytes and least times of {RUNS} runs\n");
    println!("| Key | Profile | Bytes | Prover (ms) | Verifier (ms) |\n|---|---|--:|--:|--:|");
    let k12 = Profile::KKW_48_16.with_hash("kkw-48-16-k12", HashFunction::KangarooTwelve.xof());
    for profile in Profile::STANDARD.into_iter().chain([k12]) {
        for set in [
            ParameterSet::PICNIC3_L1,
            ParameterSet::PICNIC_L1_FS,
            ParameterSet::PICNIC_L1_FULL,
        ] {
            if !profile.fits(set) {
                continue;
            }
            let key = SigningKey::generate(set)?;
            let (mut total, mut least) = (0, [Duration::MAX; 2]);
            for _ in 0..RUNS {
                let (bytes, times) = run(&key, profile)?;
                total += bytes;
                least = [0, 1].map(|side| least[side].min(times[side]));
            }
            let [prover, verifier] = least.map(|time| time.as_secs_f64() * 1e3);
            let bytes = total / RUNS;
            println!("| {set} | `{profile}` | {bytes} | {prover:.3} | {verifier:.3} |");
        }
    }
    Ok(())
}

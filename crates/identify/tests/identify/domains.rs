//! With a key of a KKW set, a run hashes as the manual says, and never as a signature does.

use std::collections::BTreeSet;

use picnic_kernels::log::{Log, record};
use picnic_kernels::{Backend, Sponge, Xof};

use super::*;

fn turbo_shake(set: ParameterSet, domain: u8) -> Xof {
    match set.level() {
        1 => Xof::TURBO_SHAKE128.with_domain(domain),
        _ => Xof::TURBO_SHAKE256.with_domain(domain),
    }
}

/// Each use in a log, with its domain byte.
fn uses(set: ParameterSet, log: &Log) -> BTreeSet<(u8, &'static str)> {
    let domain = |xof| (1..0x80).find(|&byte| turbo_shake(set, byte) == xof);
    let calls = log.calls.iter();
    calls
        .map(|call| (domain(call.xof).unwrap(), call.name.unwrap_or_default()))
        .collect()
}

#[test]
fn each_use_has_its_own_domain_byte_and_no_signature_has_it() {
    let expected = BTreeSet::from_iter((0x2b..).zip([
        "repetition seeds",
        "party seeds",
        "tape",
        "commitment",
        "preprocessing",
        "view",
        "Merkle node",
        "picnic identify 1 commitment\0",
        "refill",
        "picnic identify 1 challenge\0",
        "picnic identify 1 coins\0",
    ]));
    for set in KKW_SETS {
        let key = key(set, 0);
        let (verifier, prover) = parties(&key);
        let (_, log) = record(|| run(verifier, prover, 0).unwrap());
        assert_eq!(uses(set, &log), expected);
        let (_, log) = record(|| key.sign_deterministic(CONTEXT).unwrap());
        assert_eq!(uses(set, &log).last(), Some(&(0x2a, "refill")));
    }
}

#[test]
fn the_hello_and_the_salt_follow_the_manuals_formulas() {
    for set in KKW_SETS {
        let key = key(set, 0);
        let (verifier, prover) = parties(&key);
        let [hello, commitment, challenge, response] = run(verifier, prover, 0).unwrap();
        let hash = |domain, fields: &[&[u8]], len| {
            let mut sponge = Sponge::new(Backend::PORTABLE, turbo_shake(set, domain));
            let mut output = vec![0; len];
            sponge
                .absorb(&fields.concat())
                .finish()
                .squeeze(&mut output);
            output
        };

        let announced: [&[u8]; 2] = [b"picnic identify 1 challenge\0", &challenge[1..]];
        let h = hash(0x34, &announced, commitment.len() - 1);
        assert_eq!(
            hello,
            [&[1, 1, set.id(), 9], &b"kkw-72-12"[..], &h].concat()
        );

        let (public_key, k) = (key.verifying_key(), &key.as_bytes()[1..][..h.len() / 2]);
        let run = [
            public_key.as_bytes(),
            b"kkw-72-12",
            &[72, 0, 12, 0],
            CONTEXT,
            &h,
        ];
        let run = run.map(|field| [&(field.len() as u64).to_le_bytes(), field].concat());
        let salt = hash(0x35, &[b"picnic identify 1 coins\0", &run.concat(), k], 32);
        assert_eq!(response[1..=32], salt);
    }
}

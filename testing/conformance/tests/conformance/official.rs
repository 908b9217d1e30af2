//! Differential tests against the official library.

use std::collections::BTreeSet;

use picnic_conformance::official::{PrivateKey, PublicKey};
use picnic_conformance::{Draws, for_each_set, quick_options};
use picnic_signatures::{Hedge, Options, ParameterSet, ProofSystem};

use crate::{assert_same, params};

for_each_set!(standard: agrees_around_the_sponge_rate, accepts_our_hedged_signatures);

/// Message lengths that end a hash input one byte short of a block, on it, and one byte past it.
fn edge_lengths(set: ParameterSet) -> BTreeSet<usize> {
    let rate = if set.level() == 1 { 168 } else { 136 };
    let p = params(set);
    let (b, d, t) = (p.block_len(), p.digest_len(), p.repetitions);
    let unruh = 3 * (p.seed_len + p.gates_len()) + b;
    let first_message = match set.proof_system() {
        ProofSystem::Zkbpp => 1 + 3 * t * (b + d),
        ProofSystem::ZkbppUnruh => 1 + 3 * t * (b + d) + t * unruh,
        ProofSystem::Kkw => (t + 1) * d,
    };
    // What is hashed besides the message: before it in the coins, in all of the coins, and in
    // the challenge.
    let others = [b, 3 * b + 2, first_message + 2 * b + 32];
    let fills = others.map(|len| 2 * rate - len % rate);
    fills
        .into_iter()
        .flat_map(|len| len - 1..=len + 1)
        .chain([0])
        .collect()
}

fn agrees_around_the_sponge_rate(set: ParameterSet) {
    let mut draws = Draws::seeded("official", set);
    let options: Vec<Options> = quick_options(set.id().into()).collect();
    for (len, options) in edge_lengths(set).into_iter().zip(options.iter().cycle()) {
        let (key, message) = (draws.key(set), draws.bytes(len));
        let theirs = PrivateKey::read(key.as_bytes()).unwrap().sign(&message);
        let ours = key
            .sign_with(&message[..], &Hedge::deterministic(), options)
            .unwrap();
        assert_same(ours.as_bytes(), &theirs, (len, options));
        key.verifying_key()
            .verify_with(&message[..], &theirs, options)
            .unwrap();
    }
}

/// The library cannot make these, so they do not follow from the test above.
fn accepts_our_hedged_signatures(set: ParameterSet) {
    let mut draws = Draws::seeded("hedged", set);
    for options in quick_options(set.id().into()) {
        let (key, message) = (draws.key(set), draws.message(100_000));
        let hedge = Hedge::from_rng(&mut draws).unwrap();
        let signature = key.sign_with(&message[..], &hedge, &options).unwrap();
        let public = PublicKey::read(key.verifying_key().as_bytes()).unwrap();
        assert!(
            public.verifies(&message, signature.as_bytes()),
            "{options:?}"
        );
    }
}

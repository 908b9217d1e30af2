//! Verification: a changed key, message, signature or context is refused. Under a standard set, the
//! official library must agree.
//!
//! The input is a set, a backend and memory mode, a manner, and the changes to make to a valid case,
//! each as a kind, an offset and a byte. The manner's lowest bit fits the signature's length to its
//! challenge, and the next two choose the form of the message.

#![no_main]

use std::sync::LazyLock;

use picnic_conformance::{Draws, fit_to_challenge, official, serial_options};
use picnic_signatures::{Error, Hedge, MessageDigest, Options, ParameterSet, VerifyingKey};

/// A public key, a message, its signature and its context.
type Case = [Vec<u8>; 4];

static VALID: LazyLock<[Case; ParameterSet::ALL.len()]> =
    LazyLock::new(|| ParameterSet::ALL.map(valid_case));

fn valid_case(set: ParameterSet) -> Case {
    let mut draws = Draws::fixed("fuzz", set);
    let (key, message) = (draws.key(set), draws.bytes(40));
    let (signature, context) = if set.is_standard() {
        let key = official::PrivateKey::read(key.as_bytes()).unwrap();
        (key.sign(&message), vec![])
    } else {
        // One more byte makes the context of level 3 too long.
        let context = draws.bytes([7, Options::MAX_CONTEXT_LEN, 0][usize::from(set.level() / 2)]);
        let options = Options::new().context(&context).unwrap();
        let signature = key.sign_with(&message, &Hedge::deterministic(), &options);
        (signature.unwrap().into(), context)
    };
    let key = key.verifying_key().as_bytes().to_vec();
    [key, message, signature, context]
}

fn change(field: &mut Vec<u8>, how: u8, offset: usize, byte: u8) {
    let len = field.len();
    match if len == 0 { 0 } else { how } {
        0 => field.push(byte),
        1 => field.truncate(1 + offset % len),
        // The challenge is a small target.
        2 => field[offset % len.min(128)] ^= byte,
        _ => field[offset % len] ^= byte,
    }
}

fn verify(
    [key, message, signature, context]: &Case,
    form: u8,
    options: Options,
) -> Result<(), Error> {
    let (key, options) = (VerifyingKey::from_bytes(key)?, options.context(context)?);
    match form {
        1 => {
            let mut verification = key.begin_verify(signature, &options)?;
            message
                .chunks(7)
                .for_each(|piece| verification.update(piece));
            verification.finish()
        }
        2 if key.set().signs_digest() => {
            let digest = MessageDigest::of(key.set(), message, &options)?;
            key.verify_with(&digest, signature, &options)
        }
        _ => key.verify_with(message, signature, &options),
    }
}

libfuzzer_sys::fuzz_target!(|recipe: &[u8]| {
    let &[base, options, manner, ref changes @ ..] = recipe else {
        return;
    };
    let valid = &VALID[usize::from(base) % VALID.len()];
    let options = usize::from(options) % serial_options().count();
    let options = serial_options().nth(options).unwrap();

    let mut case = valid.clone();
    for &[kind, offset @ .., byte] in changes.as_chunks::<6>().0 {
        let (field, offset) = (usize::from(kind % 4), u32::from_le_bytes(offset) as usize);
        change(&mut case[field], kind / 4 % 8, offset, byte);
    }
    let set = ParameterSet::from_id(case[0][0]);
    if let Some(set) = set {
        // The official library ignores bytes after a key. The `raw_key` target covers those.
        case[0].truncate(set.public_key_len());
        if manner % 2 == 1 {
            fit_to_challenge(set, &mut case[2]);
        }
    }

    let ours = verify(&case, manner / 2 % 4, options).is_ok();
    assert_eq!(ours, case == *valid);

    let [key, message, signature, context] = &case;
    if context.is_empty() && set.is_none_or(ParameterSet::is_standard) {
        let theirs = official::PublicKey::read(key);
        assert_eq!(
            ours,
            theirs.is_some_and(|key| key.verifies(message, signature))
        );
    }
});

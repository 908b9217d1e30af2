//! A context is bound into the signature or refused. It is never ignored.

use picnic_conformance::{Draws, for_each_set};
use picnic_signatures::{
    Error, Hedge, Options, ParameterSet, Rejection, VerifyingKey, verify_any, verify_batch,
};

use crate::{flipped, with_context};

for_each_set!(kkw: a_signature_holds_in_its_own_context_only, a_context_is_no_part_of_the_message);
for_each_set!(standard: a_context_is_refused);

const MESSAGE: &[u8] = b"message";

/// The outcome of each way to verify that takes options.
fn verdicts(key: &VerifyingKey, signature: &[u8], options: &Options) -> Vec<Result<(), Error>> {
    let workspace = &mut vec![0; key.set().workspace_len(options)];
    let mut verdicts = vec![
        key.verify_with(MESSAGE, signature, options),
        key.verify_in(workspace, MESSAGE, signature, options),
        verify_any(&[*key], MESSAGE, signature, options).map(drop),
    ];
    let begun = [
        key.begin_verify(signature, options),
        key.begin_verify_in(workspace, signature, options),
    ];
    verdicts.extend(begun.map(|begun| {
        let mut verification = begun?;
        verification.update(MESSAGE);
        verification.finish()
    }));
    let items = [(key, MESSAGE, signature); 2];
    verdicts.extend(verify_batch(items, &options.threads(true)));
    verdicts
}

fn a_signature_holds_in_its_own_context_only(set: ParameterSet) {
    let mut draws = Draws::seeded("contexts", set);
    let (key, longest) = (draws.key(set), draws.bytes(255));
    // Each context comes with one that is easily mistaken for it.
    let pairs: [(&[u8], &[u8]); _] = [
        (&[], &[0]),
        (&[0], &[]),
        (&longest, &longest[..254]),
        (&longest, &flipped(&longest, 8 * 255 - 1)),
    ];
    for (own, other) in pairs {
        let (own, other) = (with_context(own), with_context(other));
        let signature = key.sign_with(MESSAGE, &Hedge::deterministic(), &own);
        let (public, signature) = (key.verifying_key(), Vec::from(signature.unwrap()));
        for verdict in verdicts(&public, &signature, &own) {
            assert!(verdict.is_ok(), "{verdict:?} with {own:?}");
        }
        for verdict in verdicts(&public, &signature, &other) {
            let refused = matches!(verdict, Err(Error::InvalidSignature(Rejection::Challenge)));
            assert!(refused, "{verdict:?} with {other:?}");
        }
    }
}

fn a_context_is_no_part_of_the_message(set: ParameterSet) {
    let key = Draws::seeded("boundary", set).key(set);
    let signature = key.sign_with(b"cd", &Hedge::deterministic(), &with_context(b"ab"));
    let (public, signature) = (key.verifying_key(), Vec::from(signature.unwrap()));
    for cut in 0..=4 {
        let (context, message) = b"abcd".split_at(cut);
        let verdict = public.verify_with(message, &signature, &with_context(context));
        assert_eq!(verdict.is_ok(), cut == 2, "{cut} bytes of context");
    }
}

fn a_context_is_refused(set: ParameterSet) {
    let key = Draws::seeded("no context", set).key(set);
    let (hedge, options) = (Hedge::deterministic(), with_context(&[0]));
    // The empty context is no context.
    let signature = Vec::from(key.sign_with(MESSAGE, &hedge, &with_context(&[])).unwrap());
    let mut outcomes = verdicts(&key.verifying_key(), &signature, &options);

    let workspace = &mut vec![0; set.workspace_len(&options)];
    let out = &mut vec![0; set.max_signature_len()];
    let batch = key.sign_batch([MESSAGE; 2], Hedge::system, &options.threads(true));
    outcomes.extend(batch.into_iter().map(|signed| signed.map(drop)));
    outcomes.extend([
        key.sign_with(MESSAGE, &hedge, &options).map(drop),
        key.sign_into(MESSAGE, &hedge, &options, out).map(drop),
        (key.sign_in(workspace, MESSAGE, &hedge, &options, out)).map(drop),
        set.check_context(&options),
    ]);
    for (way, outcome) in outcomes.iter().enumerate() {
        let refused = matches!(outcome, Err(Error::ContextRefused));
        assert!(refused, "way {way} gave {outcome:?}");
    }
    assert!(out.iter().all(|&byte| byte == 0), "bytes were released");
}

#[test]
fn a_context_of_256_bytes_is_an_error() {
    // Cut to one byte, these lengths would pass for 0 and 1.
    for len in [256, 257, 65_536] {
        let outcome = Options::new().context(&vec![0; len]);
        assert!(matches!(outcome, Err(Error::ContextTooLong(said)) if said == len));
    }
}

#[test]
fn a_second_context_replaces_the_first() {
    let options = with_context(b"a longer one").context(b"short").unwrap();
    assert_eq!(options.context_bytes(), b"short");
}

#[test]
fn a_standard_key_beside_a_kkw_key_does_not_lose_the_context() {
    let sets = [ParameterSet::PICNIC_L1_KKW, ParameterSet::PICNIC_L1_FS];
    let keys = sets.map(|set| Draws::seeded("mixed", set).key(set));
    let [kkw, fs] = keys.each_ref().map(|key| key.verifying_key());
    let options = with_context(b"release");
    let by_kkw = keys[0].sign_with(MESSAGE, &Hedge::deterministic(), &options);
    let by_kkw = Vec::from(by_kkw.unwrap());
    let by_fs = Vec::from(keys[1].sign_deterministic(MESSAGE).unwrap());

    for keys in [[kkw, fs], [fs, kkw]] {
        for signature in [&by_kkw, &by_fs] {
            let outcome = verify_any(&keys, MESSAGE, signature, &options);
            assert!(matches!(outcome, Err(Error::ContextRefused)), "{outcome:?}");
        }
    }
    // The items of a batch stand or fall alone.
    let items = [(&kkw, MESSAGE, &by_kkw[..]), (&fs, MESSAGE, &by_fs[..])];
    let outcomes = verify_batch(items, &options);
    assert!(matches!(outcomes[..], [Ok(()), Err(Error::ContextRefused)]));
}

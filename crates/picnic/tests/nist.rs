//! The framing of signed messages.

use picnic_signatures::{Error, Hedge, ParameterSet, Rejection, SigningKey, nist};
use sha2::{Digest, Sha256};

/// `sk`, `msg` and the SHA-256 of `sm` in the Picnic team's known answer for picnic-L1-FS.
const KEY: &str = "017c9935a0b07694aa0c6d10e4db6b1add515486e906d9d106e5976de2740fd982\
                   91282214654cb55e7c2cacd53919604d";
const MESSAGE: &str = "d81c4d8d734fcbfbeade3d3f8a039faa2a2c9957e835ad55b22e75bf57bb556ac8";
const SIGNED: &str = "1e15ff29b6dc2c33cdb6a8778cd1eaa8f8c93c423e0d323567b78ae542ebd573";

#[test]
fn the_known_answer_is_made_and_opened() {
    let key = SigningKey::from_bytes(&hex::decode(KEY).unwrap()).unwrap();
    let message = hex::decode(MESSAGE).unwrap();
    let signed = nist::sign(&key, &message, &Hedge::deterministic()).unwrap();
    assert_eq!(hex::encode(Sha256::digest(&signed)), SIGNED);
    assert_eq!(nist::open(&key.verifying_key(), &signed).unwrap(), message);
}

#[test]
fn the_empty_message_is_opened_with_every_set() {
    picnic_signatures::hazmat::allow_key_disclosure();
    for set in ParameterSet::ALL {
        let key = SigningKey::generate(set).unwrap();
        let signed = nist::sign(&key, b"", &Hedge::system().unwrap()).unwrap();
        assert_eq!(nist::open(&key.verifying_key(), &signed).unwrap(), b"");
    }
}

#[test]
fn a_changed_length_message_or_signature_is_refused() {
    let key = SigningKey::generate(ParameterSet::default()).unwrap();
    let signed = nist::sign(&key, b"abc", &Hedge::system().unwrap()).unwrap();
    let is_refused = |bytes: &[u8]| {
        let result = nist::open(&key.verifying_key(), bytes);
        matches!(result, Err(Error::InvalidSignature(_)))
    };
    for bit in 0..8 * 8 {
        let mut changed = signed.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        assert!(is_refused(&changed), "bit {bit}");
    }
    assert!(is_refused(&signed[..signed.len() - 1]));
    assert!(is_refused(&[&signed[..], &[0]].concat()));
}

#[test]
fn the_length_may_not_exceed_what_follows_it() {
    let split = nist::split_unverified;
    assert_eq!(split(b"\x01\0\0\0ms"), Ok((&b"m"[..], &b"s"[..])));
    assert_eq!(split(b"\x02\0\0\0ms"), Ok((&b""[..], &b"ms"[..])));
    for short in [&b""[..], b"\0\0\0", b"\x03\0\0\0ms", b"\xff\xff\xff\xffms"] {
        assert_eq!(split(short), Err(Rejection::TooShort));
    }
}

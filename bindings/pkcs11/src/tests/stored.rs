//! The store's bytes: those of both formats, and those of a store that has come to harm.

use std::fs;

use picnic_signatures::ParameterSet;
use picnic_token_format::contents::Contents;
use picnic_token_format::encoding::{Error, with_header};

use super::*;
use crate::Inventory;

/// A token with the tests' PINs and one picnic-L1-FS key pair, labelled `sample`.
const FORMAT_1: &[u8] = include_bytes!("../../tests/data/format-1.store");

fn holding(store: &[u8]) -> TempDir {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("store"), store).unwrap();
    directory
}

#[test]
fn the_sample_of_format_1_signs_and_is_written_back_unchanged() {
    let directory = holding(FORMAT_1);
    assert_eq!(
        User::new(&directory).prove("sample").set(),
        ParameterSet::PICNIC_L1_FS
    );
    assert_eq!(
        Contents::decode(FORMAT_1).unwrap().encode().unwrap(),
        FORMAT_1
    );
}

#[test]
fn a_store_has_format_2_just_while_it_holds_a_kkw_key() {
    let (directory, set) = (holding(FORMAT_1), ParameterSet::PICNIC_L3_KKW);
    let store = || fs::read(directory.path().join("store")).unwrap();
    let mut user = User::new(&directory);
    let pair = user.generate_of(set);
    assert!(store().starts_with(b"picnic-token\x02"));
    assert_eq!(User::new(&directory).prove(set.name()).set(), set);
    let inventory = Inventory::read(&store()).unwrap();
    assert_eq!(inventory.keys[0].public_key.set(), set);

    let as_version = |version| Contents::decode(&with_header(version, &store()[45..]));
    assert!(matches!(as_version(1), Err(Error::Malformed)));
    assert!(matches!(as_version(3), Err(Error::Version(3))));

    for key in pair {
        user.token.destroy_object(user.session, key).unwrap();
    }
    assert_eq!(store(), FORMAT_1);
}

#[test]
fn every_truncation_and_every_changed_byte_is_noticed() {
    for at in 0..FORMAT_1.len() {
        assert!(Contents::decode(&FORMAT_1[..at]).is_err());
        let mut changed = FORMAT_1.to_vec();
        changed[at] ^= 3;
        match (at, Contents::decode(&changed)) {
            (..12, Err(Error::NotAStore)) | (12, Err(Error::Malformed)) => {}
            (13.., Err(Error::Damaged)) => {}
            _ => panic!("byte {at}"),
        }
    }
}

#[test]
fn a_store_that_cannot_be_read_is_never_replaced() {
    for store in [
        &b""[..],
        b"picnic-token\x03 of a later format",
        &FORMAT_1[..100],
    ] {
        let directory = holding(store);
        let erased = token(directory.path()).init_token(OFFICER_PIN, info::padded(""));
        assert_eq!(erased, Err(CKR_DEVICE_ERROR));
        assert_eq!(fs::read(directory.path().join("store")).unwrap(), store);
    }
}

#[test]
fn a_private_key_that_was_renamed_in_the_store_does_not_open() {
    let mut contents = Contents::decode(FORMAT_1).unwrap();
    for object in contents.objects.values_mut() {
        object.attributes.label = b"root".to_vec();
    }
    let directory = holding(&contents.encode().unwrap());
    let mut user = User::new(&directory);
    let private = user.find(&[(CKA_SIGN, YES)])[0];
    assert_eq!(user.begin(Purpose::Sign, private), Err(CKR_DEVICE_ERROR));
}

#[test]
fn every_key_is_listed_without_a_pin() {
    let directory = holding(FORMAT_1);
    let mut user = User::new(&directory);
    let set = CK_ULONG::from(ParameterSet::PICNIC3_L1.id()).to_ne_bytes();
    let hidden = [(CKA_TOKEN, YES), (CKA_PRIVATE, YES), (CKA_ID, b"\xff")];
    user.generate_with(&hidden, &[(CKA_PARAMETER_SET, &set)])
        .unwrap();
    let [_, private] = user.generate("public half").unwrap();
    user.token.destroy_object(user.session, private).unwrap();

    let store = fs::read(directory.path().join("store")).unwrap();
    let inventory = Inventory::read(&store).unwrap();
    assert_eq!(inventory.token, "test");
    let keys = inventory.keys.iter();
    let keys = keys.map(|key| (&key.label[..], key.public_key.set(), key.is_private));
    assert_eq!(
        Vec::from_iter(keys),
        [
            (&b""[..], ParameterSet::PICNIC3_L1, true),
            (b"public half", ParameterSet::PICNIC_L1_FS, false),
            (b"sample", ParameterSet::PICNIC_L1_FS, true),
        ]
    );
    assert_eq!(inventory.keys[0].id, b"\xff");
    assert!(matches!(Inventory::read(&store[..99]), Err(Error::Damaged)));
}

#[test]
fn a_store_cannot_ask_for_a_higher_cost() {
    // The header has 45 bytes, and the officer's cost follows the serial number and the label.
    let mut body = FORMAT_1[45..].to_vec();
    for (cost, accepted) in [(0, false), (17, true), (18, false)] {
        body[8 + 32] = cost;
        assert_eq!(Contents::decode(&with_header(1, &body)).is_ok(), accepted);
    }
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_store() {
    use std::os::unix::fs::MetadataExt;
    let parent = TempDir::new().unwrap();
    let directory = parent.path().join("token");
    token(&directory)
        .init_token(OFFICER_PIN, info::padded(""))
        .unwrap();
    for path in [directory.join("store"), directory] {
        assert_eq!(path.metadata().unwrap().mode() & 0o077, 0);
    }
}

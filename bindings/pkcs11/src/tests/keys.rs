//! Objects, their attributes, and the operations on them.

use picnic_signatures::{ParameterSet, SigningKey};

use super::*;
use crate::vendor::{CKK_PICNIC, MAX_ATTRIBUTE_LEN, MAX_MULTI_PART_LEN};

#[test]
fn nothing_makes_a_private_key_readable() {
    let directory = initialized();
    let mut user = User::new(&directory);
    let ([_, private], session) = (user.generate("key").unwrap(), user.session);
    assert_eq!(user.get(private, CKA_VALUE), Err(CKR_ATTRIBUTE_SENSITIVE));
    for weaker in [
        (CKA_SENSITIVE, NO),
        (CKA_EXTRACTABLE, YES),
        (CKA_PRIVATE, NO),
    ] {
        assert_eq!(
            user.generate_with(&[], &[weaker]),
            Err(CKR_TEMPLATE_INCONSISTENT)
        );
        let changed = user.token.set_attribute_value(session, private, &[weaker]);
        assert_eq!(changed, Err(CKR_ATTRIBUTE_READ_ONLY));
        let copied = user.token.copy_object(session, private, &[weaker]);
        assert_eq!(copied, Err(CKR_ATTRIBUTE_READ_ONLY));
    }
    assert_eq!(user.find(&[]).len(), 2);
}

#[test]
fn an_imported_key_is_sealed_like_a_generated_one() {
    let directory = initialized();
    let mut user = User::new(&directory);
    let key = SigningKey::generate(ParameterSet::PICNIC_L1_FS).unwrap();
    let (class, kind) = (CKO_PRIVATE_KEY.to_ne_bytes(), CKK_PICNIC.to_ne_bytes());
    let mut import = |value: &[u8]| {
        let template = [
            (CKA_CLASS, &class[..]),
            (CKA_KEY_TYPE, &kind),
            (CKA_TOKEN, YES),
            (CKA_VALUE, value),
        ];
        user.token.create_object(user.session, &template)
    };
    assert_eq!(
        import(&key.as_bytes()[..48]),
        Err(CKR_ATTRIBUTE_VALUE_INVALID)
    );
    let private = import(key.as_bytes()).unwrap();

    assert_eq!(user.get(private, CKA_NEVER_EXTRACTABLE).unwrap(), NO);
    assert_eq!(user.find(&[(CKA_VALUE, key.as_bytes())]), []);
    let (store, secret) = (
        std::fs::read(directory.path().join("store")).unwrap(),
        &key.as_bytes()[1..17],
    );
    assert!(!store.windows(secret.len()).any(|window| window == secret));
}

#[test]
fn a_refused_template_leaves_nothing_behind() {
    let directory = initialized();
    let mut user = User::new(&directory);
    let number = CK_ULONG::to_ne_bytes;
    for (wrong, error) in [
        (
            (CKA_PARAMETER_SET, &number(2)[..]),
            CKR_TEMPLATE_INCONSISTENT,
        ),
        ((CKA_KEY_TYPE, &number(CKK_RSA)), CKR_TEMPLATE_INCONSISTENT),
        ((CKA_VERIFY, YES), CKR_TEMPLATE_INCONSISTENT),
        ((CKA_MODULUS, b"1"), CKR_ATTRIBUTE_TYPE_INVALID),
        ((CKA_LOCAL, YES), CKR_ATTRIBUTE_READ_ONLY),
        ((CKA_SIGN, b""), CKR_ATTRIBUTE_VALUE_INVALID),
        ((CKA_START_DATE, b"tomorrow"), CKR_ATTRIBUTE_VALUE_INVALID),
        (
            (CKA_ID, &[0; MAX_ATTRIBUTE_LEN + 1]),
            CKR_ATTRIBUTE_VALUE_INVALID,
        ),
    ] {
        let both = [(CKA_TOKEN, YES), (CKA_PARAMETER_SET, &number(1))];
        assert_eq!(
            user.generate_with(&both, &[wrong]),
            Err(error),
            "{:#x}",
            wrong.0
        );
    }
    for id in [0, 13, 257] {
        let set = [(CKA_PARAMETER_SET, &number(id)[..])];
        assert_eq!(
            user.generate_with(&set, &[]),
            Err(CKR_ATTRIBUTE_VALUE_INVALID)
        );
    }
    assert_eq!(user.find(&[]), []);
}

#[test]
fn session_objects_end_with_their_session_and_token_objects_need_a_writer() {
    let directory = initialized();
    let mut user = User::new(&directory);
    let [_, lasting] = user.generate("lasting").unwrap();
    let writer = user.session;
    user.session = user.token.open_session(CKF_SERIAL_SESSION).unwrap();
    assert_eq!(user.generate("refused"), Err(CKR_SESSION_READ_ONLY));
    assert_eq!(
        user.token.destroy_object(user.session, lasting),
        Err(CKR_SESSION_READ_ONLY)
    );

    user.generate_with(&[(CKA_LABEL, b"passing")], &[]).unwrap();
    assert_eq!(user.labels(), ["lasting", "passing"]);
    assert_eq!(User::new(&directory).labels(), ["lasting"]);
    user.token.close_session(user.session).unwrap();
    user.session = writer;
    assert_eq!(user.labels(), ["lasting"]);
}

#[test]
fn changes_reach_other_applications_and_prohibitions_hold() {
    let directory = initialized();
    let (mut user, mut other) = (User::new(&directory), User::new(&directory));
    let ([_, key], session) = (user.generate("old").unwrap(), user.session);
    assert_eq!(other.labels(), ["old"]);
    user.token
        .set_attribute_value(session, key, &[(CKA_LABEL, b"new")])
        .unwrap();
    assert_eq!(other.labels(), ["new"]);

    let frozen = [CKA_SIGN, CKA_MODIFIABLE, CKA_COPYABLE, CKA_DESTROYABLE].map(|kind| (kind, NO));
    let copy = user.token.copy_object(session, key, &frozen).unwrap();
    assert_eq!(
        user.begin(Purpose::Sign, copy),
        Err(CKR_KEY_FUNCTION_NOT_PERMITTED)
    );
    assert_eq!(
        user.token.set_attribute_value(session, copy, &[]),
        Err(CKR_ACTION_PROHIBITED)
    );
    assert_eq!(
        user.token.copy_object(session, copy, &[]),
        Err(CKR_ACTION_PROHIBITED)
    );
    assert_eq!(
        user.token.destroy_object(session, copy),
        Err(CKR_ACTION_PROHIBITED)
    );

    let theirs = other.find(&[(CKA_SIGN, YES)])[0];
    other.begin(Purpose::Sign, theirs).unwrap();
    user.token.destroy_object(session, key).unwrap();
    assert_eq!(other.finish_signing(None).err(), Some(CKR_FUNCTION_FAILED));
}

#[test]
fn a_copy_of_a_read_only_key_is_the_same_read_only_key() {
    let directory = initialized();
    let mut user = User::new(&directory);
    let locked = [(CKA_MODIFIABLE, NO), (CKA_LABEL, b"retired")];
    let [public, private] = user.generate_with(&locked, &[(CKA_SIGN, NO)]).unwrap();
    for (key, change) in [
        (private, (CKA_MODIFIABLE, YES)),
        (private, (CKA_SIGN, YES)),
        (private, (CKA_LABEL, b"root")),
        (private, (CKA_END_DATE, b"20990101")),
        (public, (CKA_VERIFY, NO)),
        (public, (CKA_ID, b"1")),
    ] {
        let copy = user.token.copy_object(user.session, key, &[change]);
        assert_eq!(copy, Err(CKR_ATTRIBUTE_READ_ONLY), "{change:?}");
    }

    let lasting = [(CKA_TOKEN, YES), (CKA_SIGN, NO), locked[0], locked[1]];
    let copy = user.token.copy_object(user.session, private, &lasting);
    assert_eq!(user.get(copy.unwrap(), CKA_MODIFIABLE).unwrap(), NO);
}

#[test]
fn picnic3_neither_signs_nor_verifies() {
    let directory = initialized();
    let mut user = User::new(&directory);
    for set in ParameterSet::ALL.into_iter().filter(|set| set.is_broken()) {
        let [public, private] = user.generate_of(set);
        for (purpose, key) in [(Purpose::Sign, private), (Purpose::Verify, public)] {
            assert_eq!(
                user.begin(purpose, key),
                Err(CKR_KEY_FUNCTION_NOT_PERMITTED)
            );
        }
    }
    assert_eq!(user.find(&[]).len(), 6);
}

#[test]
fn operations_are_hedged_and_end_at_any_error() {
    let directory = initialized();
    let mut user = User::new(&directory);
    let ([public, private], session) = (user.generate("key").unwrap(), user.session);
    assert_eq!(
        user.begin(Purpose::Sign, public),
        Err(CKR_KEY_TYPE_INCONSISTENT)
    );
    let [first, second] = [(); 2].map(|()| {
        user.begin(Purpose::Sign, private).unwrap();
        assert_eq!(
            user.begin(Purpose::Sign, private),
            Err(CKR_OPERATION_ACTIVE)
        );
        user.finish_signing(None).unwrap()
    });
    assert_ne!(first, second);

    let mut verify = |message: &[u8], signature: &[u8]| {
        user.begin(Purpose::Verify, public).unwrap();
        user.token.verify(session, Some(message))?.run(signature)
    };
    assert_eq!(verify(b"", first.as_bytes()), Ok(()));
    assert_eq!(verify(b"x", first.as_bytes()), Err(CKR_SIGNATURE_INVALID));
    assert_eq!(verify(b"", b""), Err(CKR_SIGNATURE_LEN_RANGE));

    user.begin(Purpose::Sign, private).unwrap();
    user.update(Purpose::Sign, b"1").unwrap();
    let rest = vec![0; MAX_MULTI_PART_LEN];
    assert_eq!(user.update(Purpose::Sign, &rest), Err(CKR_DATA_LEN_RANGE));
    assert_eq!(
        user.finish_signing(None).err(),
        Some(CKR_OPERATION_NOT_INITIALIZED)
    );
}

//! What only the KKW sets have: a context, and parts without a limit.

use picnic_signatures::Options;

use super::*;
use crate::vendor::MAX_MULTI_PART_LEN;

impl User {
    fn begin_in(&mut self, context: &[u8], purpose: Purpose, key: CK_OBJECT_HANDLE) -> Result<()> {
        let hedge = CKH_HEDGE_REQUIRED;
        let parameter = Ok(Parameter { hedge, context });
        (self.token).operation_init(self.session, purpose, parameter, key)
    }

    fn finish_verifying(&mut self, data: Option<&[u8]>, signature: &[u8]) -> Result<()> {
        self.token.verify(self.session, data)?.run(signature)
    }
}

#[test]
fn a_signature_is_for_its_context_however_the_message_is_cut() {
    let directory = initialized();
    let mut user = User::new(&directory);
    let message = Vec::from_iter((0..200_000u32).map(|index| (index % 251) as u8));
    let context = &[b'c'; Options::MAX_CONTEXT_LEN];
    let options = Options::new().context(context).unwrap();
    for set in ParameterSet::ALL.into_iter().filter(|it| it.signs_digest()) {
        let [public, private] = user.generate_of(set);
        let key = VerifyingKey::from_bytes(&user.get(public, CKA_VALUE).unwrap()).unwrap();
        // The message is given whole, or in parts of this length.
        for part_len in [None, Some(1000), Some(70_000)] {
            let send = |user: &mut User, purpose| {
                let Some(len) = part_len else {
                    return Some(&message[..]);
                };
                for part in message.chunks(len) {
                    user.update(purpose, part).unwrap();
                }
                None
            };
            user.begin_in(context, Purpose::Sign, private).unwrap();
            let data = send(&mut user, Purpose::Sign);
            let signature = user.finish_signing(data).unwrap();
            key.verify_with(&message, &signature, &options).unwrap();

            for (context, verdict) in [(&context[..], Ok(())), (b"", Err(CKR_SIGNATURE_INVALID))] {
                user.begin_in(context, Purpose::Verify, public).unwrap();
                let data = send(&mut user, Purpose::Verify);
                assert_eq!(user.finish_verifying(data, &signature), verdict);
            }
        }
    }
}

#[test]
fn parts_have_no_limit() {
    let directory = initialized();
    let mut user = User::new(&directory);
    let [public, private] = user.generate_of(ParameterSet::PICNIC_L1_KKW);
    let long = vec![0; MAX_MULTI_PART_LEN + 1];
    user.begin(Purpose::Sign, private).unwrap();
    user.update(Purpose::Sign, &long).unwrap();
    let signature = user.finish_signing(None).unwrap();
    user.begin(Purpose::Verify, public).unwrap();
    assert_eq!(user.finish_verifying(Some(&long), &signature), Ok(()));
}

#[test]
fn a_parameter_that_cannot_be_followed_is_refused() {
    let directory = initialized();
    let mut user = User::new(&directory);
    let refused = Err(CKR_MECHANISM_PARAM_INVALID);
    let kkw = user.generate_of(ParameterSet::PICNIC_L1_KKW);
    let standard = user.generate_of(ParameterSet::PICNIC_L1_FS);
    for (half, purpose) in [Purpose::Verify, Purpose::Sign].into_iter().enumerate() {
        assert_eq!(user.begin_in(&[0; 256], purpose, kkw[half]), refused);
        assert_eq!(user.begin_in(b"c", purpose, standard[half]), refused);
        assert_eq!(user.begin_in(b"", purpose, standard[half]), Ok(()));
        user.token.cancel(user.session, purpose).unwrap();
    }

    let deterministic = Ok(Parameter {
        hedge: CKH_DETERMINISTIC_REQUIRED,
        ..Parameter::ABSENT
    });
    let mut begin =
        |purpose, key| (user.token).operation_init(user.session, purpose, deterministic, key);
    assert_eq!(begin(Purpose::Sign, kkw[1]), refused);
    assert_eq!(begin(Purpose::Verify, kkw[0]), Ok(()));
}

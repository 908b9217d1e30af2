//! What only a caller in C can do: null pointers, short buffers and calls out of order.

use std::ptr::null_mut;

use cryptoki_sys::*;

use super::functions::*;
use super::{FUNCTIONS, instance};
use crate::tests::{READ_WRITE, USER_PIN, initialized, mechanism, token};
use crate::vendor::{CKM_PICNIC, CKM_PICNIC_KEY_PAIR_GEN};

fn attribute(kind: CK_ATTRIBUTE_TYPE, buffer: &mut [u8]) -> CK_ATTRIBUTE {
    CK_ATTRIBUTE {
        type_: kind,
        pValue: buffer.as_mut_ptr().cast(),
        ulValueLen: buffer.len() as CK_ULONG,
    }
}

/// This is one test because a process has one instance.
#[test]
fn pointers_and_lengths_follow_the_standard() {
    let directory = initialized();
    let (mut session, mut public, mut private, mut len) = (0, 0, 0, 0);
    let (mut generator, mut picnic) = (mechanism(CKM_PICNIC_KEY_PAIR_GEN), mechanism(CKM_PICNIC));
    let (mut pin, mut signature) = (USER_PIN.to_vec(), vec![0xa5; 34032]);
    let (pin, out) = (pin.as_mut_ptr(), signature.as_mut_ptr());

    // SAFETY: each pointer is null or points to a live value of the length given with it.
    unsafe {
        let unsupported = || {
            [
                FUNCTIONS.C_DigestInit.unwrap()(1, null_mut()),
                FUNCTIONS.C_WaitForSlotEvent.unwrap()(0, null_mut(), null_mut()),
                FUNCTIONS.C_CancelFunction.unwrap()(1),
            ]
        };
        assert_eq!(super::C_GetFunctionList(null_mut()), CKR_ARGUMENTS_BAD);
        assert_eq!(C_Logout(1), CKR_CRYPTOKI_NOT_INITIALIZED);
        assert_eq!(unsupported(), [CKR_CRYPTOKI_NOT_INITIALIZED; 3]);
        instance::initialize(token(directory.path())).unwrap();
        let (unknown, legacy) = (CKR_FUNCTION_NOT_SUPPORTED, CKR_FUNCTION_NOT_PARALLEL);
        assert_eq!(unsupported(), [unknown, unknown, legacy]);
        assert_eq!(C_GetInfo(null_mut()), CKR_ARGUMENTS_BAD);
        assert_eq!(C_CloseAllSessions(1), CKR_SLOT_ID_INVALID);
        assert_eq!(
            C_GetMechanismList(0, &mut 0, &mut len),
            CKR_BUFFER_TOO_SMALL
        );
        assert_eq!(len, 2);

        assert_eq!(
            C_OpenSession(0, READ_WRITE, null_mut(), None, &mut session),
            CKR_OK
        );
        assert_eq!(C_Login(session, CKU_USER, null_mut(), 4), CKR_ARGUMENTS_BAD);
        assert_eq!(C_Login(session, CKU_USER, pin, 4), CKR_OK);
        let mut generate = |private| {
            let none = null_mut();
            C_GenerateKeyPair(
                session,
                &mut generator,
                none,
                0,
                none,
                0,
                &mut public,
                private,
            )
        };
        assert_eq!(generate(null_mut()), CKR_ARGUMENTS_BAD);
        assert_eq!(generate(&mut private), CKR_OK);

        // Each attribute gets its own answer.
        let (mut value, mut class, mut sign) = ([0; 97], [0; 1], [0; 8]);
        let mut wanted = [
            attribute(CKA_CLASS, &mut class),
            attribute(CKA_VALUE, &mut value),
            attribute(CKA_SIGN, &mut sign),
        ];
        let result = C_GetAttributeValue(session, private, wanted.as_mut_ptr(), 3);
        assert_eq!(result, CKR_ATTRIBUTE_SENSITIVE);
        let unavailable = CK_UNAVAILABLE_INFORMATION;
        assert_eq!(
            wanted.map(|each| each.ulValueLen),
            [unavailable, unavailable, 1]
        );
        assert_eq!((value, sign[0]), ([0; 97], CK_TRUE));

        // Neither a question about the length nor a short buffer ends the operation.
        assert_eq!(C_SignInit(session, &mut picnic, private), CKR_OK);
        assert_eq!(C_Sign(session, null_mut(), 0, null_mut(), &mut len), CKR_OK);
        assert_eq!(len, 34032);
        len -= 1;
        assert_eq!(
            C_Sign(session, null_mut(), 0, out, &mut len),
            CKR_BUFFER_TOO_SMALL
        );
        assert_eq!((len, *out), (34032, 0xa5));
        assert_eq!(C_Sign(session, null_mut(), 0, out, &mut len), CKR_OK);
        assert_eq!(C_VerifyInit(session, &mut picnic, public), CKR_OK);
        assert_eq!(C_Verify(session, null_mut(), 0, out, len), CKR_OK);

        // A bad argument does.
        assert_eq!(C_SignInit(session, &mut picnic, private), CKR_OK);
        assert_eq!(C_SignUpdate(session, null_mut(), 1), CKR_ARGUMENTS_BAD);
        assert_eq!(
            C_SignFinal(session, out, &mut len),
            CKR_OPERATION_NOT_INITIALIZED
        );

        // A parameter is a whole structure, whose context is there if it has a length.
        let whole = size_of::<CK_SIGN_ADDITIONAL_CONTEXT>() as CK_ULONG;
        let mut contexts = [0, 1].map(|len| CK_SIGN_ADDITIONAL_CONTEXT {
            hedgeVariant: CKH_HEDGE_PREFERRED,
            pContext: null_mut(),
            ulContextLen: len,
        });
        let [empty, missing] = contexts.each_mut().map(std::ptr::from_mut);
        assert_eq!(
            C_SignInit(session, &mut generator, private),
            CKR_MECHANISM_INVALID
        );
        for (parameter, len, result) in [
            (null_mut(), whole, CKR_MECHANISM_PARAM_INVALID),
            (empty, whole - 1, CKR_MECHANISM_PARAM_INVALID),
            (missing, whole, CKR_MECHANISM_PARAM_INVALID),
            (empty, whole, CKR_OK),
        ] {
            (picnic.pParameter, picnic.ulParameterLen) = (parameter.cast(), len);
            assert_eq!(C_SignInit(session, &mut picnic, private), result);
        }

        assert_eq!(C_Finalize(null_mut()), CKR_OK);
        assert_eq!(C_Finalize(null_mut()), CKR_CRYPTOKI_NOT_INITIALIZED);
    }
}

//! NIST's signed messages: splitting loses no byte, and only a valid signature opens one.

#![no_main]

use picnic_fuzz::NIST_SETS;
use picnic_reference::PublicKey;
use picnic_signatures::nist;

libfuzzer_sys::fuzz_target!(|signed: &[u8]| {
    let parts = nist::split_unverified(signed);
    if let Ok((message, signature)) = parts {
        let len = u32::try_from(signature.len()).unwrap().to_le_bytes();
        assert_eq!([&len, message, signature].concat(), signed);
    }
    for key in NIST_SETS.map(|set| picnic_fuzz::key(set).verifying_key()) {
        let Ok(opened) = nist::open(&key, signed) else {
            continue;
        };
        let (message, signature) = *parts.as_ref().unwrap();
        assert_eq!(opened, message);
        let reference = PublicKey::from_bytes(key.as_bytes()).unwrap();
        assert!(picnic_reference::verify(&reference, message, signature).is_ok());
    }
});

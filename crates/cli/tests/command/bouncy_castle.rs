//! Keys and signatures that Bouncy Castle made, on every backend.

use picnic_signatures::{Backend, ParameterSet};

use crate::shell::Shell;

/// Runs `script` in the folder of Bouncy Castle's files, once for each backend.
fn on_every_backend(script: &str) {
    let sh = Shell::new().with_picnic3();
    for backend in Backend::available().map(Backend::name) {
        sh.ok(&format!(
            "export PICNIC_BACKEND={backend}; cd \"${{PICNIC_VECTORS:?}}/bouncycastle\"; {script}"
        ));
    }
}

#[test]
#[ignore = "needs PICNIC_VECTORS"]
fn shared_vectors_keys_are_read_and_written_byte_for_byte() {
    for set in ParameterSet::STANDARD {
        let name = set.name().to_lowercase().replace('-', "");
        on_every_backend(&format!(
            "picnic inspect {name}.pub.pem | grep -qx 'set: {set}'
            picnic key export -k {name}.key.pem -o - | cmp - {name}.key.pem
            picnic key export -k {name}.key.pem --public -o - | cmp - {name}.pub.pem"
        ));
    }
}

#[test]
#[ignore = "needs PICNIC_VECTORS"]
fn shared_vectors_signatures_verify_and_are_reproduced() {
    let message = "cat message.txt";
    for (key, signature, message) in [
        ("picnicl1fs", "sig", message),
        ("picnic3l1", "sig", message),
        (
            "picnic3l1",
            "sha512.sig",
            "openssl dgst -binary -sha512 message.txt",
        ),
        (
            "picnic3l1",
            "sha3-512.sig",
            "openssl dgst -binary -sha3-512 message.txt",
        ),
        (
            "picnic3l1",
            "shake256.sig",
            "openssl dgst -binary -shake256 -xoflen 64 message.txt",
        ),
    ] {
        on_every_backend(&format!(
            "{message} | picnic verify -p {key}.pub.pem -s {key}.{signature} - 2>&1
            {message} | picnic sign -k {key}.key.pem --deterministic - | cmp - {key}.{signature}"
        ));
    }
}

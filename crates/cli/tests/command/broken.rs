//! Picnic3 and Picnic2, whose signatures give away their key: refused unless asked for.

use crate::shell::Shell;

const WARNING: &str = "warning: three.pub: anyone who has seen one signature";
const PERMISSIONS: [(&str, &str); 3] = [
    ("", "--allow-broken"),
    ("PICNIC_ALLOW_BROKEN=1", ""),
    ("PICNIC_ALLOW_KEY_DISCLOSURE=1", ""),
];

/// The usual files, the pair `three.key` and `three.pub`, and its signature `b.sig`.
fn with_a_picnic3_signature() -> Shell {
    let sh = Shell::new();
    sh.ok("export PICNIC_ALLOW_KEY_DISCLOSURE=1
        picnic keygen --set picnic3-L1 --no-passphrase -o three; picnic sign -k three.key b");
    sh
}

#[test]
fn picnic3_does_not_sign_even_where_it_may_verify() {
    let sh = Shell::new();
    let made = sh.run(0, "picnic keygen --set picnic3-L1 --no-passphrase -o three");
    assert!(made.stderr.contains("one signature would give it away"));
    assert!(made.stderr.contains("unreviewed picnic-L1-KKW"));
    for script in [
        "sign -k three.key b",
        "sign -k three.key --deterministic b",
        "cert self-sign -k three.key --subject CN=a -o a.pem",
        "cert request -k three.key --subject CN=a -o a.csr",
    ] {
        let script = format!("PICNIC_ALLOW_BROKEN=1 picnic {script}");
        sh.fails(2, &script, "three.key: refusing to sign");
    }
}

#[test]
fn the_refusal_names_the_key_the_reason_and_the_way_on() {
    let sh = with_a_picnic3_signature();
    for part in [
        "three.pub: refusing to trust a picnic3-L1 key",
        "can forge",
        "such as picnic-L1-KKW",
        "PICNIC_ALLOW_BROKEN=1 or give --allow-broken",
    ] {
        sh.fails(2, "picnic verify -p three.pub b", part);
    }
    for value in ["0", "", "no"] {
        let script = format!("PICNIC_ALLOW_BROKEN={value} picnic verify -p three.pub b");
        sh.fails(2, &script, "refusing");
    }
}

#[test]
fn each_permission_accepts_the_signature_and_none_silences_the_warning() {
    let sh = with_a_picnic3_signature();
    for (variable, flag) in PERMISSIONS {
        let verify = format!("{variable} picnic verify {flag} -p three.pub");
        let printed = sh.run(0, &format!("{verify} b"));
        assert!(printed.stdout.starts_with("valid: b (picnic3-L1 "));
        assert!(printed.stderr.contains(WARNING), "{}", printed.stderr);
        sh.fails(1, &format!("{verify} -s b.sig a"), "bad signature");
    }
}

#[test]
fn a_picnic3_key_does_not_spoil_the_result_of_a_safe_one() {
    let sh = with_a_picnic3_signature();
    let alone = sh.ok("picnic verify -p k.pub a");
    for keys in ["-p three.pub -p k.pub", "-p k.pub -p three.pub"] {
        let verify = format!("picnic verify {keys}");
        assert_eq!(sh.run(0, &format!("{verify} a")).stdout, alone);
        sh.fails(1, &format!("{verify} -s a.sig b"), "does not match");
        sh.fails(2, &format!("{verify} b"), "b: three.pub: refusing to trust");
    }
}

#[test]
fn picnic2_is_refused_in_the_same_way() {
    let (sh, scheme) = (Shell::new(), "--scheme picnic2-L1-FS");
    sh.ok(&format!(
        "export PICNIC_ALLOW_KEY_DISCLOSURE=1
        picnic lab keygen {scheme} -o three; picnic lab sign {scheme} -k three.key b"
    ));
    let sign = format!("picnic lab sign {scheme} -k three.key b");
    sh.fails(2, &sign, "refusing to sign");
    let verify = format!("picnic lab verify {scheme} -p three.pub b");
    sh.fails(2, &verify, "three.pub: refusing to trust a picnic2-L1-FS");
    for (variable, flag) in PERMISSIONS {
        let printed = sh.run(0, &format!("{variable} {verify} {flag}"));
        assert!(printed.stderr.contains(WARNING), "{}", printed.stderr);
    }
}

#[test]
fn a_safe_key_is_not_taken_from_a_certificate_that_picnic3_signed() {
    let sh = with_a_picnic3_signature();
    sh.run(
        0,
        "export PICNIC_ALLOW_KEY_DISCLOSURE=1
        picnic cert self-sign -k three.key --subject CN=CA -o ca.pem
        picnic cert request -k k.key --subject CN=leaf -o leaf.csr
        picnic cert issue -k three.key --ca ca.pem -o leaf.pem leaf.csr",
    );
    let refusal = "leaf.pem: the certificate's issuer: refusing to trust a picnic3-L1 key";
    sh.fails(2, "picnic verify -p leaf.pem a", refusal);
    sh.fails(2, "picnic identify verifier -p leaf.pem --stdio", refusal);
    sh.fails(2, "picnic key export --public -k leaf.pem -o x", refusal);
    sh.fails(2, "picnic verify -p ca.pem b", "ca.pem: refusing");
    sh.fails(
        2,
        "picnic identify verifier -p ca.pem --stdio",
        "ca.pem: refusing",
    );
    sh.run(0, "picnic verify -p leaf.pem -p k.pub a");
    let allowed = sh.run(0, "picnic verify -p leaf.pem --allow-broken a");
    assert!(allowed.stderr.contains("warning: leaf.pem"));
}

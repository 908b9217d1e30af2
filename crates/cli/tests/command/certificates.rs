//! `picnic cert`, and certificates in `picnic inspect`.

use crate::shell::Shell;

/// OpenSSL's requests.
const REQUESTS: &str = "$DATA/../../../x509/tests/data";

/// Adds `ca.pem` for the key `k`, and `leaf.csr` and `leaf.pem` for the key `leaf`.
fn with_certificates() -> Shell {
    let sh = Shell::new().with_picnic3();
    sh.ok(
        "picnic cert self-sign -k k.key --subject CN=CA --days 30 -o ca.pem
        picnic keygen --set picnic3-L1 --no-passphrase -o leaf
        picnic cert request -k leaf.key --subject /CN=www --dns a.example --ip ::1 -o leaf.csr
        picnic cert issue -k k.key --ca ca.pem --days 10 -o leaf.pem leaf.csr",
    );
    sh
}

#[test]
fn verify_tells_a_valid_link_from_an_invalid_one_and_from_a_wrong_file() {
    let sh = with_certificates();
    let printed = sh.run(0, "picnic cert verify --ca ca.pem leaf.pem");
    let line = "valid: leaf.pem (CN=www; DNS:a.example; IP:::1, issued by CN=CA)\n";
    assert_eq!(printed.stdout, line);
    assert!(
        printed
            .stderr
            .contains("full path validation is OpenSSL's job")
    );

    sh.ok("picnic cert self-sign -k leaf.key --subject CN=CA -o twin.pem");
    for (status, arguments, complaint) in [
        (1, "--ca twin.pem leaf.pem", "leaf.pem: the signature"),
        (
            1,
            "--ca ca.pem --at 9999-01-01T00:00:00Z leaf.pem",
            "expired",
        ),
        (
            2,
            "--ca ca.pem leaf.csr",
            "leaf.csr: a certificate request, where",
        ),
        (2, "--ca k.pub leaf.pem", "k.pub: not a certificate"),
        (2, "--ca ca.pem /dev/zero", "too large"),
    ] {
        sh.fails(
            status,
            &format!("picnic cert verify {arguments}"),
            complaint,
        );
    }
}

#[test]
fn issue_says_what_it_did_not_grant() {
    let sh = with_certificates();
    let script = format!(
        "picnic cert issue -k k.key --ca ca.pem -o - {REQUESTS}/wants-ca.csr | picnic inspect -"
    );
    let printed = sh.run(0, &script);
    assert!(printed.stdout.contains("\nca: no\n") && printed.stdout.contains("\nkey: Ed25519\n"));
    for note in [
        "rights of a CA, which were not granted",
        "1.2.3.4 was left out",
        "ends early",
    ] {
        assert!(printed.stderr.contains(note), "{}", printed.stderr);
    }
}

#[test]
fn a_refusal_names_the_file_at_fault_and_writes_nothing() {
    let sh = with_certificates();
    sh.ok(&format!("cp {REQUESTS}/rsa1024.csr ."));
    for (arguments, complaint) in [
        (
            "issue -k leaf.key --ca ca.pem -o x leaf.csr",
            "ca.pem: the signing key is not",
        ),
        (
            "issue -k leaf.key --ca leaf.pem -o x leaf.csr",
            "leaf.pem: the CA certificate is not",
        ),
        (
            "issue -k k.key --ca ca.pem -o x rsa1024.csr",
            "rsa1024.csr: the RSA key has 1024 bits",
        ),
        (
            "issue -k k.key --ca ca.pem -o ca.pem leaf.csr",
            "is also an input",
        ),
        ("request -k k.key --subject CN=a -o leaf.key", "holds a key"),
        (
            "request -k k.key --subject CN=a -o ca.pem",
            "holds a CA's certificate",
        ),
        (
            "request -k k.key --subject CN=a --dns a,b -o x",
            "--dns: the name \"a,b\"",
        ),
        (
            "self-sign -k k.key --subject CN=CA -o ca.pem",
            "already exists",
        ),
    ] {
        sh.fails(2, &format!("picnic cert {arguments}"), complaint);
    }
}

#[test]
fn inspect_shows_all_that_a_file_holds() {
    let sh = with_certificates();
    let shown = sh.ok("cat leaf.key leaf.csr leaf.pem | picnic inspect -");
    let values = |name: &str| -> Vec<_> {
        shown
            .lines()
            .filter_map(|line| line.strip_prefix(name))
            .collect()
    };
    assert_eq!(
        values("kind: "),
        ["private key", "certificate request", "certificate"]
    );
    let fingerprints = values("fingerprint: ");
    assert_eq!(fingerprints, [fingerprints[0]; 3]);
    assert_eq!(
        values("signature: "),
        ["picnic3-L1 (not verified)", "picnic-L1-FS (not verified)"]
    );

    let two_keys = sh.ok("cat k.key leaf.key ca.pem | picnic inspect -");
    assert!(two_keys.starts_with("kind: key (not read: "), "{two_keys}");
    let spaced =
        sh.ok("picnic cert request -k k.key --subject 'CN=a\u{a0}b' -o - | picnic inspect -");
    assert!(spaced.contains(r"subject: CN=a\u{a0}b"), "{spaced}");
}

#[test]
fn a_picnic3_key_is_neither_certified_nor_trusted_in_silence() {
    let sh = with_certificates();
    let by_default = "unset PICNIC_ALLOW_KEY_DISCLOSURE; picnic cert";
    let issue = format!("{by_default} issue -k k.key --ca ca.pem -o x leaf.csr");
    sh.fails(2, &issue, "leaf.csr: refusing to trust a picnic3-L1 key");
    let printed = sh.run(0, "picnic cert verify --ca ca.pem leaf.pem");
    assert!(printed.stderr.contains("can forge"));
}

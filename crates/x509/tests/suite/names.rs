//! Names as people type them.

use super::*;

#[test]
fn both_forms_of_a_name_are_read() {
    let key = key();
    for (typed, meant) in [
        ("CN=www,O=Example,C=DE", "CN=www,O=Example,C=DE"),
        (" cn = www , O = Example Ltd ", "CN=www,O=Example Ltd"),
        (
            "/C=DE/O=Example, Inc./CN=a\\/b/",
            "CN=a/b,O=Example\\, Inc.,C=DE",
        ),
        (
            r"CN=C\+\+ \\\, Zo\C3\AB\ ,O=a\\/b",
            r"CN=C\+\+ \\\, Zoë\ ,O=a\\/b",
        ),
        ("OU=b+CN=a,2.5.4.10=名", "CN=a+OU=b,O=名"),
    ] {
        assert_eq!(request(&key, typed).subject().to_string(), meant);
    }
}

#[test]
fn a_name_that_cannot_be_certified_is_refused_with_its_fault() {
    for (typed, cause) in [
        ("example.org", "is not TYPE=VALUE"),
        ("O=Example, Inc.", "is not TYPE=VALUE"),
        ("XY=1", "unknown type"),
        (r"CN=a\", "unfinished escape"),
        (r"CN=a\4,O=b", "unfinished escape"),
        (r"CN=a\q", "wrong escape"),
        (r"CN=a\00b", "control character"),
        (r"CN=\ff", "is not text"),
        ("DC=é", "its type forbids"),
        ("serialNumber=#0c0121", "its type forbids"),
        ("CN=", "empty value"),
        ("CN=a\u{200b}b", "invisible"),
        ("CN=a\u{202e}b", "invisible"),
        ("C=Germany", "two letters"),
        ("C=12", "two letters"),
        (&format!("O={}", "a".repeat(65)), "64 characters"),
        (&format!("CN={}", "a".repeat(65)), "64 characters"),
    ] {
        assert_refused(Identity::new(typed), cause);
    }
}

#[test]
fn older_string_types_are_shown_as_text() {
    let request = request(&key(), "CN=#14035a6feb,O=#1e02540d");
    assert_eq!(picnic_x509::name_text(request.subject()), "CN=Zoë,O=名");
}

#[test]
fn the_cas_own_name_is_refused_however_it_is_written() {
    let (root, key) = (Root::new("CN=A B,O=x"), key());
    for name in [
        "CN=A B,O=x",
        "CN=a b,O=X",
        "CN=A  B,O=x",
        "CN=#1303412042,O=x",
    ] {
        assert_refused(root.issue(&request(&key, name)), "the CA's own");
    }
    for name in ["CN=AB,O=x", "O=x,CN=A B", "CN=A B"] {
        root.issue(&request(&key, name)).unwrap();
    }
}

#[test]
fn hosts_are_checked() {
    let with = |host: &str| Identity::new("").unwrap().dns(host);
    for host in ["localhost", "*.example.org", "_srv.xn--bcher-kva.example"] {
        with(host).unwrap();
    }
    for host in [
        "",
        "*",
        "a..b",
        "a.*.b",
        "-a.b",
        "a.b.",
        "a,b",
        "a\0.b",
        &"a".repeat(64),
    ] {
        assert_refused(with(host), "is not a host name");
    }
    assert_refused(with("bücher.example"), "xn--");
    assert_refused(with("127.0.0.1"), "IP address");
}

#[test]
fn only_an_end_entity_with_another_name_can_do_without_a_subject() {
    let (key, empty) = (key(), Identity::new("").unwrap());
    assert_refused(Request::new(&key, &empty, Default::default()), "no subject");
    let host = empty.dns("example.org").unwrap();
    assert_refused(
        self_sign(&key, &host, &Terms::days(1)),
        "a CA needs a subject",
    );
    let request = Request::new(&key, &host, Default::default()).unwrap();
    assert!(
        Root::new("CN=CA")
            .issue(&request)
            .unwrap()
            .subject()
            .is_empty()
    );
}

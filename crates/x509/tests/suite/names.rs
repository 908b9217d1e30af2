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
        (
            r#"CN=www, O="A, ""B"" + \43 " , C=DE"#,
            r#"CN=www,O=A\, \"B\" \+ C\ ,C=DE"#,
        ),
        (r#"CN=5" disk"#, r#"CN=5\" disk"#),
        (
            "E=a@b, S=Texas, T=a, G=b, I=c, OID.2.5.4.3=d",
            "EMAIL=a@b,ST=Texas,TITLE=a,GN=b,INITIALS=c,CN=d",
        ),
        (
            "DNQ=a, unstructuredName=b, jurisdictionCountryName=DE",
            "DNQUALIFIER=a,UNSTRUCTUREDNAME=b,JURISDICTIONC=DE",
        ),
        ("1.2.840.113549.1.1.11=x", "1.2.840.113549.1.1.11=x"),
        ("CN=#0c03626f62", "CN=bob"),
        ("CN=TCP/IP; x/y=z", r"CN=TCP/IP\; x/y=z"),
        (r#"CN="Test/O=Example""#, r"CN=Test/O\=Example"),
        (r"CN=a\\\/O=b", r"CN=a\\/O\=b"),
        // In OpenSSL's form there is no hexadecimal and no quoting, and blanks count.
        ("/CN=#0c03626f62", r"CN=\#0c03626f62"),
        ("/CN=#1 fan", r"CN=\#1 fan"),
        (r"/CN=a\41\q", "CN=a41q"),
        (r#"/O="a"/CN= b "#, r#"CN=\ b\ ,O=\"a\""#),
    ] {
        assert_eq!(request(&key, typed).subject().to_string(), meant);
        assert_eq!(Identity::new(meant).unwrap().subject().to_string(), meant);
    }
}

#[test]
fn a_name_that_cannot_be_certified_is_refused_with_its_fault() {
    for (typed, cause) in [
        ("example.org", "is not TYPE=VALUE"),
        ("O=Example, Inc.", "is not TYPE=VALUE"),
        ("XY=1", "unknown type"),
        ("sha256WithRSAEncryption=x", "unknown type"),
        (r"CN=a\", "unfinished escape"),
        (r"CN=a\4,O=b", "unfinished escape"),
        (r"CN=a\q", "wrong escape"),
        (r"CN=a\00b", "control character"),
        (r"CN=\ff", "is not text"),
        ("DC=é", "its type forbids"),
        ("serialNumber=#0c0121", "its type forbids"),
        ("dnQualifier=a_b", "its type forbids"),
        ("CN=Test/O=Example", "several attributes"),
        ("CN=Test; O=Example", "several attributes"),
        ("CN=#1 fan", "hexadecimal"),
        ("CN=C+", "is not TYPE=VALUE"),
        ("/CN=a\\", "unfinished escape"),
        ("CN=\"a", "no closing quotation mark"),
        ("CN=\"a\" b", "goes on after"),
        ("E=a@b@c", "not an e-mail address"),
        ("CN=", "empty value"),
        ("CN=a\u{200b}b", "invisible"),
        ("CN=a\u{202e}b", "invisible"),
        ("C=Germany", "two letters"),
        ("C=12", "two letters"),
        (&format!("O={}", "a".repeat(65)), "64 characters"),
    ] {
        assert_refused(Identity::new(typed), cause);
    }
}

#[test]
fn the_bounds_of_rfc_5280_are_held_to_the_character() {
    for (start, most) in [
        ("CN=é", 64),
        ("L=é", 128),
        ("pseudonym=é", 128),
        ("SN=é", 32768),
    ] {
        let of_len = |len: usize| Identity::new(&format!("{start}{}", "a".repeat(len - 1)));
        of_len(most).unwrap();
        assert_refused(of_len(most + 1), &format!("{most} characters"));
    }
    let mailbox = |len: usize| Identity::new(&format!("E={}@a.test", "a".repeat(len - 7)));
    mailbox(255).unwrap();
    assert_refused(mailbox(256), "255 characters");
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
    for host in [
        "localhost",
        "a.b.",
        "*.example.org",
        "_srv.xn--bcher-kva.example",
    ] {
        with(host).unwrap();
    }
    for host in [
        "",
        "*",
        "a..b",
        "a.*.b",
        "-a.b",
        "a.b..",
        ".",
        "a,b",
        "a\0.b",
        &"a".repeat(64),
    ] {
        assert_refused(with(host), "is not a host name");
    }
    assert_refused(with("bücher.example"), "xn--");
    assert_refused(with("127.0.0.1."), "IP address");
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

//! Requests and certificates as other tools write them.

use std::time::SystemTime;
use std::{env, fs, path};

use const_oid::db::rfc5280::ID_KP_CLIENT_AUTH;
use picnic_x509::{Container, Document, MAX_FILE_LEN};

use super::handmade::*;
use super::*;

const COMMON_NAME: &str = "2.5.4.3";
const MICROSOFT_EXTENSIONS: &str = "1.3.6.1.4.1.311.2.1.14";

fn certified(request: Result<Request, Error>) -> Result<Certificate, Error> {
    Root::new("CN=CA").issue(&request?)
}

fn with_attributes(attributes: &[Der]) -> Result<Request, Error> {
    raw_request(0, typed_name("CN=a"), tlv(0xa0, attributes.concat()))
}

#[test]
fn extensions_in_microsofts_attribute_count_like_any_others() {
    let hosts = |host| alt_names(&[general_name(host)]);
    let client = extension("2.5.29.37", sequence(&[oid("1.3.6.1.5.5.7.3.2")]));
    let microsoft = attribute(
        MICROSOFT_EXTENSIONS,
        sequence(&[hosts("DNS:a.test"), client]),
    );
    let standard = |host| attribute(EXTENSION_REQUEST, sequence(&[hosts(host)]));

    for beside in [vec![], standard("DNS:a.test")] {
        let leaf = certified(with_attributes(&[beside, microsoft.clone()])).unwrap();
        assert_eq!(shown(leaf.alt_names()), ["DNS:a.test"]);
        assert_eq!(leaf.purposes(), [ID_KP_CLIENT_AUTH]);
    }
    assert_refused(
        with_attributes(&[standard("DNS:b.test"), microsoft]),
        "repeated",
    );
}

#[test]
fn a_request_may_lack_attributes_or_have_a_certificates_version() {
    for (version, attributes) in [(0, vec![]), (2, tlv(0xa0, []))] {
        let leaf = certified(raw_request(version, typed_name("CN=a"), attributes)).unwrap();
        assert_eq!(leaf.subject().to_string(), "CN=a");
    }
    assert_refused(
        raw_request(7, typed_name("CN=a"), vec![]),
        "version field is 7",
    );
}

#[test]
fn attributes_may_be_unsorted_and_defaults_written_out() {
    let not_critical = tlv(1, [0]);
    let not_ca = tlv(4, sequence(&[tlv(1, [0])]));
    let wanted = [
        sequence(&[oid("2.5.29.19"), not_critical, not_ca]),
        alt_names(&[general_name("DNS:a.test")]),
    ];
    let password = attribute("1.2.840.113549.1.9.7", tlv(PRINTABLE, "p@ss"));
    let request = with_attributes(&[attribute(EXTENSION_REQUEST, sequence(&wanted)), password]);
    assert!(!request.as_ref().unwrap().asks_for_ca());
    assert_eq!(
        shown(certified(request).unwrap().alt_names()),
        ["DNS:a.test"]
    );
}

#[test]
fn identifiers_of_any_length_are_read_wherever_they_stand() {
    let root = Root::new("CN=CA");
    for long in [UUID_OID, &format!("1.3{}", ".4294967295".repeat(30))] {
        let unknown = [extension(long, tlv(5, []))];
        let subject = name(long, tlv(UTF8, "a"));
        let request = raw_request(0, subject, asking_for(&unknown)).unwrap();
        let issued = root.issue_as(&request, Role::EndEntity, 1).unwrap();
        assert_eq!(shown(&issued.ignored), [long]);
        assert_eq!(
            issued.certificate.subject().to_string(),
            format!("{long}=a")
        );

        let purpose = [extension("2.5.29.37", sequence(&[oid(long)]))];
        let leaf = raw_certificate(&root.key, year_2000(), typed_name("CN=a"), &purpose);
        assert_eq!(shown(leaf.purposes()), [long]);
        assert_refused(
            certified(raw_request(0, typed_name("CN=a"), asking_for(&purpose))),
            long,
        );
    }
}

#[test]
fn a_padded_identifier_cannot_hide_an_extension() {
    let padded = sequence(&[tlv(6, [0x55, 29, 0x80, 37]), tlv(4, sequence(&[]))]);
    assert_refused(
        raw_request(0, typed_name("CN=a"), asking_for(&[padded])),
        "damaged",
    );
}

#[test]
fn text_in_a_wrong_or_rare_string_type_is_certified_in_a_sound_one() {
    let universal = Vec::from_iter("𝄞é".chars().flat_map(|it| u32::from(it).to_be_bytes()));
    for (kind, given, text, tag) in [
        (COMMON_NAME, tlv(PRINTABLE, "*.a_b&c"), "*.a_b&c", UTF8),
        (COMMON_NAME, tlv(PRINTABLE, "sound"), "sound", PRINTABLE),
        (COMMON_NAME, tlv(28, universal), "𝄞é", UTF8),
        (COMMON_NAME, tlv(IA5, "a@b"), "a@b", UTF8),
        ("2.5.4.10", tlv(18, "123"), "123", UTF8),
        ("1.2.840.113549.1.9.2", tlv(IA5, "router"), "router", IA5),
        ("1.2.643.100.1", tlv(18, "123"), "123", 18),
        ("2.5.4.46", tlv(UTF8, "qualifier"), "qualifier", PRINTABLE),
        ("1.2.840.113549.1.9.1", tlv(PRINTABLE, "a@b"), "a@b", IA5),
    ] {
        let request = raw_request(0, name(kind, given), vec![]);
        let subject = request.as_ref().unwrap().subject().to_string();
        assert_eq!(subject.split_once('=').unwrap().1, text);
        assert_eq!(
            certified(request).unwrap().subject().to_der(),
            name(kind, tlv(tag, text))
        );
    }
    let unknowable = name(COMMON_NAME, tlv(PRINTABLE, "é"));
    assert_refused(
        certified(raw_request(0, unknowable, vec![])),
        "its type forbids",
    );
}

#[test]
fn alternative_names_must_be_well_formed() {
    let root = Root::new("CN=CA");
    let issue = |name| root.issue(&request_for("CN=a", &[name]));
    for name in [
        "URI:https://a.test:8443/b?c#d",
        "URI:spiffe://trust_domain/a",
        "URI:http://[::1]/",
        "URI:urn:uuid:1",
        "email:first.last+tag@a.test",
        "email:\"a@b\"@localhost",
    ] {
        assert_eq!(shown(issue(name).unwrap().alt_names()), [name]);
    }
    for uri in [
        "URI:http://",
        "URI:http:///a",
        "URI:http://:80",
        "URI:a:",
        "URI:/a:b",
        "URI:1:a",
        "URI:a:%",
        "URI:a://b..c",
    ] {
        assert_refused(issue(uri), "is not a URI");
    }
    for mailbox in [
        "email:a@b@c",
        "email:a@",
        "email:@b",
        "email:a..b@c",
        "email:a@b..c",
        "email:<a@b>",
        "email:é@b",
    ] {
        assert_refused(issue(mailbox), "is not an e-mail address");
    }
    assert_refused(issue("DNS:bücher.test"), "xn--");
}

#[test]
fn a_hosts_last_dot_is_dropped() {
    let request = request_for("CN=a", &["DNS:a.test.", "DNS:a.test", "DNS:*.b.test."]);
    let leaf = certified(Ok(request)).unwrap();
    assert_eq!(shown(leaf.alt_names()), ["DNS:a.test", "DNS:*.b.test"]);
}

#[test]
fn a_ca_may_start_before_1970_and_have_a_long_path() {
    for (from, meant) in [
        (tlv(23, "500101000000Z"), "1950-01-01T00:00:00Z"),
        (tlv(24, "00010203040506Z"), "0001-02-03T04:05:06Z"),
    ] {
        let root = raw_root(from, tlv(2, [1, 0]), &[]);
        let ca = &root.certificate;
        assert_eq!(
            shown(&[ca.not_before(), ca.not_after()]),
            [meant, "9999-12-31T23:59:59Z"]
        );
        ca.verify(ca, ca.not_before().to_system_time()).unwrap();
        let issued = root
            .issue_as(&request(&key(), "CN=a"), Role::Intermediate, 1)
            .unwrap();
        issued.certificate.verify(ca, SystemTime::now()).unwrap();
    }
}

#[test]
fn containers_are_named_from_their_start_whatever_their_length() {
    assert_containers_are_named(300);
    assert_containers_are_named(MAX_FILE_LEN);
}

/// Each container has `len` bytes of content.
fn assert_containers_are_named(len: usize) {
    let content = |kind| sequence(&[oid(kind), tlv(0xa0, tlv(4, vec![0; len]))]);
    let cms = content("1.2.840.113549.1.7.2");
    let pkcs12 = sequence(&[tlv(2, [3]), content("1.2.840.113549.1.7.1")]);
    let indefinite = |der: &[u8]| {
        let fields = &der[2 + usize::from(der[1] & 0x7f)..];
        [&[0x30, 0x80], fields, &[0, 0]].concat()
    };
    let pem = |label| {
        pem_rfc7468::encode_string(label, Default::default(), &cms)
            .unwrap()
            .into()
    };
    let mut files = vec![
        (indefinite(&pkcs12), Container::Pkcs12),
        (pkcs12, Container::Pkcs12),
        (cms.clone(), Container::Cms { pem: false }),
        (indefinite(&cms), Container::Cms { pem: false }),
        (pem("PKCS7"), Container::Cms { pem: true }),
    ];
    if len < MAX_FILE_LEN {
        files.push((pem("CERTIFICATE"), Container::Cms { pem: true }));
    }
    for (file, container) in files {
        for file in [&file[..], &file[..file.len().min(MAX_FILE_LEN)]] {
            assert!(Document::is_in(file));
            let result = Document::parse_all(file);
            assert!(matches!(result, Err(Error::Container(found)) if found == container));
            assert_refused(result, container.extraction_command());
        }
    }
}

#[test]
fn a_trusted_certificate_is_read_but_not_used_against_its_settings() {
    let ca = Root::new("CN=CA").certificate;
    let saved = |after: Der| {
        let der = [ca.to_der(), after].concat();
        pem_rfc7468::encode_string("TRUSTED CERTIFICATE", Default::default(), &der).unwrap()
    };
    for harmless in [vec![], sequence(&[tlv(UTF8, "alias")])] {
        let read = Certificate::parse(saved(harmless).as_bytes()).unwrap();
        ca.verify(&read, SystemTime::now()).unwrap();
    }
    for trusted_or_rejected in [0x30, 0xa0] {
        let file = saved(sequence(&[tlv(
            trusted_or_rejected,
            oid("1.3.6.1.5.5.7.3.1"),
        )]));
        assert_refused(Certificate::parse(file.as_bytes()), "trust settings");
        let Ok(Document::Certificate(read)) = Document::parse(file.as_bytes()) else {
            panic!("{file}");
        };
        assert_refused(ca.verify(&read, SystemTime::now()), "trust settings");
    }
}

#[test]
fn a_revocation_list_is_named() {
    let list = [
        sequence(&[oid("1.3.101.112")]),
        typed_name("CN=CA"),
        year_2000(),
    ];
    assert_refused(Document::parse(&signed(&key(), &list)), "a revocation list");
}

#[test]
#[ignore = "needs PICNIC_VECTORS"]
fn shared_vectors_ordinary_requests() {
    let cases = path::Path::new(&env::var_os("PICNIC_VECTORS").unwrap()).join("../cases");
    let (host, subject) = (&["DNS:www.example.org"][..], "CN=www.example.org");
    for (case, subject, names, purposes) in [
        (
            "ms-extension-attribute",
            subject,
            host,
            &[ID_KP_CLIENT_AUTH][..],
        ),
        ("common-name-only", subject, &[], &[]),
        ("no-attributes", subject, &[], &[]),
        (
            "printable-string",
            "CN=*.example.org",
            &["DNS:*.example.org"],
            &[],
        ),
        ("uuid-extension", subject, host, &[]),
        ("request-version", "", host, &[]),
        ("trailing-dot", subject, host, &[]),
    ] {
        let file = fs::read(cases.join(case).join("in.csr")).unwrap();
        let leaf = certified(Request::parse(&file)).expect(case);
        assert_eq!(leaf.subject().to_string(), subject, "{case}");
        assert_eq!(shown(leaf.alt_names()), names, "{case}");
        assert_eq!(leaf.purposes(), purposes, "{case}");
    }
}

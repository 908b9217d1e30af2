//! A CA's name constraints. `tests/openssl/compare.sh` holds OpenSSL to the same table.

use std::time::SystemTime;

use super::handmade::*;
use super::*;

const NAME_CONSTRAINTS: &str = "2.5.29.30";

/// The extension with the constraints that OpenSSL writes as `shown`.
fn constraints(critical: bool, shown: &str) -> Der {
    let list = |(tag, prefix)| {
        let bases = shown.split(',').filter_map(|it| it.strip_prefix(prefix));
        let subtrees = Vec::from_iter(bases.flat_map(|base| sequence(&[general_name(base)])));
        (!subtrees.is_empty()).then(|| tlv(tag, subtrees))
    };
    let lists = [(0xa0, "permitted;"), (0xa1, "excluded;")].into_iter();
    let value = sequence(&Vec::from_iter(lists.filter_map(list)));
    match critical {
        true => critical_extension(NAME_CONSTRAINTS, value),
        false => extension(NAME_CONSTRAINTS, value),
    }
}

fn constrained(critical: bool, shown: &str) -> Root {
    raw_root(year_2000(), vec![], &[constraints(critical, shown)])
}

fn permitting(base: &str) -> Root {
    constrained(false, &format!("permitted;{base}"))
}

fn asking_for_constraints(shown: &str) -> Request {
    raw_request(
        0,
        typed_name("CN=x"),
        asking_for(&[constraints(false, shown)]),
    )
    .unwrap()
}

/// Verifies a certificate that `root` signed without a look at its constraints.
fn verify(root: &Root, subject: Der, names: &[&str]) -> Result<(), Error> {
    let names = Vec::from_iter(names.iter().copied().map(general_name));
    let leaf = raw_certificate(&root.key, year_2000(), subject, &[alt_names(&names)]);
    leaf.verify(&root.certificate, SystemTime::now())
}

#[test]
fn issuing_and_verifying_follow_the_table_whether_critical_or_not() {
    let lines = include_str!("../data/name-constraints.txt").lines();
    for line in lines.filter(|line| line.contains('|')) {
        let [verdict, constraints, subject, names] = Vec::from_iter(line.split('|'))[..] else {
            panic!("{line}");
        };
        let names = Vec::from_iter(names.split_terminator(','));
        for critical in [false, true] {
            let root = constrained(critical, constraints);
            let issued = root.issue(&request_for(subject, &names)).map(drop);
            for result in [issued, verify(&root, typed_name(subject), &names)] {
                let found = match result {
                    Ok(()) => "valid",
                    Err(Error::Invalid(Invalid::NameConstraint { breach, .. })) => match breach {
                        Breach::NotPermitted => "permit",
                        Breach::Excluded => "exclude",
                        _ => "unchecked",
                    },
                    Err(other) => panic!("{line}: {other}"),
                };
                assert_eq!(found, verdict.trim_end_matches('+'), "{line}");
            }
        }
    }
}

#[test]
fn a_form_that_cannot_be_checked_is_refused_only_where_it_binds() {
    let plain = || typed_name("CN=x");
    let root = permitting("otherName:1.2.3.4");
    verify(&root, plain(), &["DNS:a.test", "otherName:1.2.3.5"]).unwrap();
    assert_refused(
        verify(&root, plain(), &["otherName:1.2.3.4"]),
        "this form of name",
    );

    let root = permitting("email:b");
    assert_refused(
        verify(&root, plain(), &["otherName:1.3.6.1.5.5.7.8.9"]),
        "this form of name",
    );
    assert_refused(verify(&root, plain(), &["email:b"]), "a malformed e-mail");
    let mailbox = name("1.2.840.113549.1.9.1", tlv(UTF8, "a@b"));
    assert_refused(verify(&root, mailbox, &[]), "no IA5String");

    let two_hosts = name("2.5.4.3", tlv(UTF8, "b.test\0.a.test"));
    assert_refused(verify(&permitting("DNS:a.test"), two_hosts, &[]), "a NUL");
    let no_mask = permitting("IP:10.0.0.1");
    assert_refused(
        verify(&no_mask, plain(), &["IP:10.0.0.1"]),
        "a malformed IP",
    );

    let bounded = sequence(&[general_name("DNS:a.test"), tlv(0x81, [1])]);
    let bounded = extension(NAME_CONSTRAINTS, sequence(&[tlv(0xa0, bounded)]));
    let root = raw_root(year_2000(), vec![], &[bounded]);
    verify(&root, plain(), &["IP:10.0.0.1"]).unwrap();
    assert_refused(
        verify(&root, plain(), &["DNS:a.test"]),
        "minimum or maximum",
    );
}

#[test]
fn a_root_is_not_bound_by_its_own_constraints() {
    let ca = permitting("dirName:/O=a").certificate;
    ca.verify(&ca, SystemTime::now()).unwrap();
}

#[test]
fn the_comparisons_are_limited() {
    let root = constrained(false, &"permitted;DNS:a,".repeat(1024));
    verify(&root, typed_name("CN=x"), &["DNS:a"; 1023]).unwrap();
    assert_refused(
        verify(&root, typed_name("CN=x"), &["DNS:a"; 1024]),
        "too many names",
    );
}

#[test]
fn a_dot_at_either_end_of_a_host_does_not_get_round_an_exclusion() {
    let root = constrained(false, "excluded;DNS:a.test,excluded;email:.a.test");
    for name in ["DNS:a.test.", "email:x@.a.test", "email:x@b.a.test."] {
        assert_refused(verify(&root, typed_name("CN=x"), &[name]), "with a dot");
    }
}

#[test]
fn a_cas_common_name_is_a_host_only_where_openssl_would_miss_it() {
    let root = permitting("DNS:a.test");
    let issue = |subject| root.issue_as(&request(&key(), subject), Role::Intermediate, 1);
    let issued = issue("CN=ca.corp.example").unwrap().certificate;
    issued.verify(&root.certificate, SystemTime::now()).unwrap();
    assert_refused(issue("CN=*.corp.example"), "constraints permit");
}

#[test]
fn an_intermediate_issues_only_what_its_issuer_could() {
    let (root, key) = (permitting("DNS:a.test"), key());
    let issued = root.issue_as(&request(&key, "CN=below"), Role::Intermediate, 1);
    let certificate = issued.unwrap().certificate;
    let below = Root { key, certificate };
    below.issue(&request_for("CN=x", &["DNS:a.test"])).unwrap();
    assert_refused(
        below.issue(&request_for("CN=x", &["DNS:b.test"])),
        "constraints permit",
    );
}

#[test]
fn an_intermediate_gets_both_its_issuers_constraints_and_its_own() {
    let (hosts, net) = ("permitted;DNS:a.test", "permitted;IP:10.0.0.0/255.0.0.0");
    let subnet = "permitted;IP:10.1.0.0/255.255.0.0";
    let issue = |own, wanted| {
        constrained(false, own).issue_as(&asking_for_constraints(wanted), Role::Intermediate, 1)
    };
    for (own, wanted, both) in [
        ("", hosts, hosts),
        (net, subnet, subnet),
        (hosts, net, &format!("{net},{hosts}")),
        (
            "permitted;DNS:a.test,permitted;DNS:b.test,excluded;DNS:x.a.test",
            "permitted;DNS:.a.test,excluded;DNS:y.a.test",
            "permitted;DNS:.a.test,excluded;DNS:x.a.test,excluded;DNS:y.a.test",
        ),
    ] {
        let (issued, both) = (issue(own, wanted).unwrap(), constraints(true, both));
        let der = issued.certificate.to_der();
        assert!(der.windows(both.len()).any(|it| it == both), "{wanted}");
        assert!(issued.ignored.is_empty());
    }
    for (own, wider) in [
        (hosts, "permitted;DNS:a.test,permitted;DNS:b.test"),
        ("permitted;DNS:.a.test", hosts),
        (net, "permitted;IP:10.0.0.0/254.0.0.0"),
        (net, "permitted;IP:11.0.0.0/255.0.0.0"),
        (net, "permitted;IP:::/::"),
        ("permitted;email:x@a.test", "permitted;email:a.test"),
        ("permitted;dirName:/CN=x", "permitted;dirName:/CN=y"),
    ] {
        assert_refused(issue(own, wider), "not plainly inside");
    }
}

#[test]
fn constraints_that_an_end_entity_asks_for_are_reported_as_left_out() {
    let request = asking_for_constraints("permitted;DNS:a.test");
    let issued = Root::new("CN=CA").issue_as(&request, Role::EndEntity, 1);
    assert_eq!(shown(&issued.unwrap().ignored), [NAME_CONSTRAINTS]);
}

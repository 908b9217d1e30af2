//! A CA's name constraints. `tests/openssl/compare.sh` holds OpenSSL to the same table.

use std::time::SystemTime;

use super::handmade::*;
use super::*;

const NAME_CONSTRAINTS: &str = "2.5.29.30";

/// A root with these permitted and excluded subtrees.
fn constrained(critical: bool, subtrees: [Vec<Der>; 2]) -> Root {
    let lists = [0xa0, 0xa1].into_iter().zip(subtrees);
    let lists = lists.filter(|(_, list)| !list.is_empty());
    let value = sequence(&Vec::from_iter(
        lists.map(|(tag, list)| tlv(tag, list.concat())),
    ));
    let critical = if critical { tlv(1, [0xff]) } else { vec![] };
    let extension = sequence(&[oid(NAME_CONSTRAINTS), critical, tlv(4, value)]);
    raw_root(year_2000(), vec![], &[extension])
}

fn permitting(base: &str) -> Root {
    constrained(false, [vec![sequence(&[general_name(base)])], vec![]])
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
        let subtrees = ["permitted;", "excluded;"].map(|list| {
            let bases = constraints
                .split(',')
                .filter_map(|it| it.strip_prefix(list));
            Vec::from_iter(bases.map(|base| sequence(&[general_name(base)])))
        });
        let names = Vec::from_iter(names.split_terminator(','));
        for critical in [false, true] {
            let root = constrained(critical, subtrees.clone());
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
                assert_eq!(found, verdict, "{line}");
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
    let root = constrained(false, [vec![bounded], vec![]]);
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
    let subtrees = vec![sequence(&[general_name("DNS:a")]); 1024];
    let root = constrained(false, [subtrees, vec![]]);
    verify(&root, typed_name("CN=x"), &["DNS:a"; 1023]).unwrap();
    assert_refused(
        verify(&root, typed_name("CN=x"), &["DNS:a"; 1024]),
        "too many names",
    );
}

#[test]
fn constraints_that_a_request_asks_for_are_reported_as_left_out() {
    let wanted = extension(NAME_CONSTRAINTS, sequence(&[]));
    let request = raw_request(0, typed_name("CN=x"), asking_for(&[wanted])).unwrap();
    let issued = Root::new("CN=CA").issue_as(&request, Role::Intermediate, 1);
    assert_eq!(shown(&issued.unwrap().ignored), [NAME_CONSTRAINTS]);
}

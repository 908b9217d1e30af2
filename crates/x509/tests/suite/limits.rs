//! Limits that a request sets itself. None is dropped.

use picnic_x509::oid_name;

use super::handmade::*;
use super::*;

const SERVER: &str = "1.3.6.1.5.5.7.3.1";
const CLIENT: &str = "1.3.6.1.5.5.7.3.2";

fn issue(wanted: &[Der], role: Role) -> Result<Issued, Error> {
    let request = raw_request(0, typed_name("CN=a"), asking_for(wanted))?;
    Root::new("CN=CA").issue_as(&request, role, 1)
}

#[test]
fn netscapes_and_windows_purposes_become_the_extended_key_usage() {
    let netscape = |bits| extension("2.16.840.1.113730.1.1", tlv(3, [0, bits]));
    let windows = |purpose| {
        let policies = sequence(&[sequence(&[oid(purpose)])]);
        critical_extension("1.3.6.1.4.1.311.21.10", policies)
    };
    let (client, server) = (0x80, 0x40);
    let both = extension("2.5.29.37", sequence(&[oid(SERVER), oid(CLIENT)]));
    for wanted in [
        &[netscape(client)][..],
        &[windows(CLIENT)],
        &[both.clone(), netscape(client)],
        &[both, windows(CLIENT), netscape(client | server)],
    ] {
        let issued = issue(wanted, Role::EndEntity).unwrap();
        assert_eq!(shown(issued.certificate.purposes()), [CLIENT]);
        assert!(issued.ignored.is_empty());
    }
    for (wanted, cause) in [
        (&[netscape(0)][..], "no purpose"),
        (&[netscape(server), windows(CLIENT)], "no purpose"),
        (&[windows("1.3.6.1.5.5.7.3.9")], "OCSPSigning"),
    ] {
        assert_refused(issue(wanted, Role::EndEntity), cause);
    }
}

#[test]
fn an_extension_that_is_critical_or_only_narrows_is_not_left_out() {
    let unknown = critical_extension("1.2.3.4", tlv(5, []));
    assert_refused(
        issue(&[unknown], Role::EndEntity),
        "1.2.3.4 is not supported",
    );
    for limit in ["2.5.29.16", "2.5.29.36", "2.5.29.54", "1.3.6.1.5.5.7.1.24"] {
        let name = oid_name(const_oid::ObjectIdentifier::new_unwrap(limit));
        let wanted = [extension(limit, sequence(&[]))];
        assert_refused(issue(&wanted, Role::Intermediate), &name);
    }
}

#[test]
fn a_request_that_says_it_is_no_ca_is_not_made_one() {
    let not_ca = [extension("2.5.29.19", sequence(&[]))];
    issue(&not_ca, Role::EndEntity).unwrap();
    assert_refused(issue(&not_ca, Role::Intermediate), "CA:FALSE");
}

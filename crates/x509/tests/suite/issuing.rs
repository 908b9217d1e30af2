//! What a CA grants, and what it writes.

use std::time::{Duration, SystemTime};

use picnic_signatures::signature::{self, Keypair, Signer};
use picnic_signatures::{Signature, VerifyingKey};
use picnic_x509::{CLOCK_SKEW, SignatureOid, oid_name};
use x509_cert::der::Decode;
use x509_cert::ext::pkix::{AuthorityKeyIdentifier, KeyUsage, KeyUsages, SubjectKeyIdentifier};

use super::handmade::*;
use super::*;

fn tbs(certificate: &Certificate) -> x509_cert::TbsCertificate {
    let whole = x509_cert::Certificate::from_der(&certificate.to_der()).unwrap();
    whole.tbs_certificate().clone()
}

#[test]
fn every_standard_set_signs_under_both_identifiers() {
    let identity = Identity::new("CN=CA").unwrap();
    picnic_signatures::hazmat::allow_key_disclosure();
    for set in ParameterSet::STANDARD {
        let key = SigningKey::generate(set).unwrap();
        let ca = self_sign(&key, &identity, &Terms::days(1)).unwrap();
        assert_eq!(oid_name(ca.signature_algorithm()), set.name());
        let ca = Certificate::parse(ca.to_pem().as_bytes()).unwrap();
        ca.verify(&ca, SystemTime::now()).unwrap();

        let request = Request::new(&key, &identity, SignatureOid::BouncyCastle).unwrap();
        assert_eq!(
            request.signature_algorithm().to_string(),
            "1.3.6.1.4.1.22554.2.6.2"
        );

        let broken = set.is_broken().then_some(set);
        assert_eq!(
            [ca.broken_signature(), request.broken_signature()],
            [broken; 2]
        );
        assert_eq!(
            [ca.picnic_key(), request.picnic_key()],
            [Some(key.verifying_key()); 2]
        );
    }
}

#[test]
fn openssls_requests_are_certified_unless_they_were_altered() {
    let root = Root::new("CN=CA");
    for (name, key) in [
        ("rsa", "RSA 2048"),
        ("rsa-pss", "RSA 3072"),
        ("p256", "ECDSA P-256"),
        ("p384", "ECDSA P-384"),
        ("p521", "ECDSA P-521"),
        ("ed25519", "Ed25519"),
    ] {
        let request = openssl_request(name);
        let leaf = root.issue(&request).unwrap();
        leaf.verify(&root.certificate, SystemTime::now()).unwrap();
        assert_eq!(leaf.subject().to_string(), format!("CN={name},O=Example"));
        assert_eq!(leaf.public_key().unwrap().to_string(), key);

        let mut der = request.to_der();
        let at = der.windows(7).position(|text| text == b"Example").unwrap();
        der[at] = b'e';
        assert_refused(
            root.issue(&Request::parse(&der).unwrap()),
            "does not verify",
        );
    }
}

#[test]
fn the_profile_is_that_of_rfc_5280() {
    let root = Root::new("CN=CA");
    let [leaf, again] = [(); 2].map(|()| root.issue(&openssl_request("rsa")).unwrap());
    assert_ne!(leaf.serial_number(), again.serial_number());
    assert_eq!(
        (leaf.serial_number().len(), leaf.serial_number()[0] >> 6),
        (20, 1)
    );
    assert_eq!(
        shown(leaf.alt_names()),
        ["DNS:www.example.org", "IP:127.0.0.1", "email:a@example.org"]
    );
    assert_eq!(leaf.purposes(), [const_oid::db::rfc5280::ID_KP_SERVER_AUTH]);
    let [first, last] = [leaf.not_before(), leaf.not_after()].map(|date| date.to_system_time());
    assert_eq!(last, first + Duration::from_secs(10 * 86_400));

    let (ca, leaf) = (tbs(&root.certificate), tbs(&leaf));
    let usage = KeyUsage(KeyUsages::DigitalSignature | KeyUsages::KeyEncipherment);
    assert_eq!(leaf.get_extension().unwrap(), Some((true, usage)));
    let (_, SubjectKeyIdentifier(ca_key)) = ca.get_extension().unwrap().unwrap();
    let (critical, authority) = leaf
        .get_extension::<AuthorityKeyIdentifier>()
        .unwrap()
        .unwrap();
    assert_eq!((critical, authority.key_identifier), (false, Some(ca_key)));
}

#[test]
fn a_request_cannot_get_the_rights_of_a_ca() {
    let (root, greedy) = (Root::new("CN=CA"), openssl_request("wants-ca"));
    assert!(greedy.asks_for_ca());
    let issued = root.issue_as(&greedy, Role::EndEntity, 1).unwrap();
    assert!(!issued.certificate.is_ca());
    let usage = KeyUsage(KeyUsages::DigitalSignature.into());
    assert_eq!(
        tbs(&issued.certificate).get_extension().unwrap(),
        Some((true, usage))
    );
    assert_eq!(shown(&issued.ignored), ["1.2.3.4"]);
    assert_eq!(tbs(&issued.certificate).extensions().unwrap().len(), 4);

    assert_refused(root.issue(&openssl_request("wants-ocsp")), "OCSPSigning");
}

#[test]
fn a_key_usage_is_never_wider_than_the_requests() {
    let root = Root::new("CN=CA");
    let usage = |request, role| {
        let issued = root.issue_as(&request, role, 1)?;
        let (_, KeyUsage(usage)) = tbs(&issued.certificate).get_extension().unwrap().unwrap();
        Ok(usage)
    };
    let asking = |bits| {
        let wanted = [extension("2.5.29.15", tlv(3, [0, bits]))];
        raw_request(0, typed_name("CN=a"), asking_for(&wanted)).unwrap()
    };
    let (signs, enciphers, certifies) = (0x80, 0x20, 0x04);
    for (request, role, granted) in [
        (
            openssl_request("rsa-enciphers"),
            Role::EndEntity,
            KeyUsages::KeyEncipherment,
        ),
        (
            asking(signs | enciphers),
            Role::EndEntity,
            KeyUsages::DigitalSignature,
        ),
        (
            asking(certifies),
            Role::Intermediate,
            KeyUsages::KeyCertSign,
        ),
    ] {
        assert_eq!(usage(request, role).unwrap(), granted);
    }
    for bits in [0, enciphers, certifies] {
        assert_refused(usage(asking(bits), Role::EndEntity), "lists nothing");
    }
    assert_refused(
        usage(asking(signs), Role::Intermediate),
        "lacks keyCertSign",
    );
}

#[test]
fn weak_and_unknown_requests_are_refused_by_name() {
    let root = Root::new("CN=CA");
    for (name, cause) in [
        ("rsa1024", "1024 bits"),
        ("sha1", "is not supported"),
        ("secp256k1", "is not supported"),
        ("bad-host", "is not a host name"),
    ] {
        assert_refused(root.issue(&openssl_request(name)), cause);
    }
}

#[test]
fn only_a_ca_issues_and_an_intermediate_makes_no_other() {
    let root = Root::new("CN=root");
    let below = |role| {
        let key = key();
        let certificate = root
            .issue_as(&request(&key, "CN=below"), role, 50)
            .unwrap()
            .certificate;
        Root { key, certificate }
    };
    let (intermediate, leaf) = (below(Role::Intermediate), request(&key(), "CN=leaf"));
    let issued = intermediate.issue(&leaf).unwrap();
    issued
        .verify(&intermediate.certificate, SystemTime::now())
        .unwrap();
    assert_refused(
        intermediate.issue_as(&leaf, Role::Intermediate, 1),
        "no intermediate",
    );
    assert_refused(below(Role::EndEntity).issue(&leaf), "CA:TRUE");
    assert_refused(Authority::new(&key(), &root.certificate), "not the key");
}

#[test]
fn no_certificate_outlives_its_ca() {
    let (root, request) = (Root::new("CN=CA"), openssl_request("ed25519"));
    assert!(
        !root
            .issue_as(&request, Role::EndEntity, 99)
            .unwrap()
            .shortened
    );
    let long = root.issue_as(&request, Role::EndEntity, 101).unwrap();
    assert!(long.shortened);
    assert_eq!(long.certificate.not_after(), root.certificate.not_after());
    for days in [0, u32::MAX] {
        assert_refused(root.issue_as(&request, Role::EndEntity, days), "validity");
    }
}

#[test]
fn a_verifier_whose_clock_is_slow_accepts_a_new_certificate() {
    let root = Root::new("CN=CA");
    let leaf = root.issue(&openssl_request("ed25519")).unwrap();
    let behind = SystemTime::now() - Duration::from_secs(5 * 60);
    leaf.verify(&root.certificate, behind).unwrap();
}

#[test]
fn a_ca_issues_from_its_first_second_and_no_earlier() {
    let root = raw_root(tlv(24, "20600101000000Z"), vec![], &[]);
    let authority = Authority::new(&root.key, &root.certificate).unwrap();
    let issue_at = |now: SystemTime| {
        let terms = Terms {
            from: now - CLOCK_SKEW,
            ..Terms::days(1)
        };
        authority.issue(&openssl_request("ed25519"), Role::EndEntity, &terms)
    };
    let first = root.certificate.not_before().to_system_time();
    let leaf = issue_at(first).unwrap().certificate;
    assert_eq!(leaf.not_before().to_string(), "2059-12-31T23:55:00Z");
    assert_refused(
        issue_at(first - Duration::from_secs(1)),
        "is not valid before",
    );
}

#[test]
fn a_server_whose_host_is_only_in_its_subject_is_pointed_out() {
    let root = Root::new("CN=CA");
    let found = |request, role| {
        root.issue_as(&request, role, 1)
            .unwrap()
            .host_only_in_subject
    };
    for host in ["a.test", "*.a.test", "localhost", "::1"] {
        let request = request_for(&format!("CN={host}"), &["email:a@a.test"]);
        assert_eq!(found(request, Role::EndEntity).as_deref(), Some(host));
    }
    let client = extension("2.5.29.37", sequence(&[oid("1.3.6.1.5.5.7.3.2")]));
    let client = raw_request(0, typed_name("CN=a.test"), asking_for(&[client])).unwrap();
    for (request, role) in [
        (client, Role::EndEntity),
        (request_for("CN=J. Doe", &[]), Role::EndEntity),
        (request_for("CN=alice", &[]), Role::EndEntity),
        (request_for("CN=a.test", &["DNS:a.test"]), Role::EndEntity),
        (request_for("CN=a.test", &[]), Role::Intermediate),
    ] {
        assert_eq!(found(request, role), None);
    }
}

#[test]
fn a_signer_that_uses_another_key_is_caught() {
    struct Confused([SigningKey; 2]);
    impl Signer<Signature> for Confused {
        fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
            self.0[0].try_sign(message)
        }
    }
    impl Keypair for Confused {
        type VerifyingKey = VerifyingKey;
        fn verifying_key(&self) -> VerifyingKey {
            self.0[1].verifying_key()
        }
    }
    let (signer, identity) = (Confused([key(), key()]), Identity::new("CN=CA").unwrap());
    assert_refused(
        self_sign(&signer, &identity, &Terms::days(1)),
        "its own public key",
    );
}

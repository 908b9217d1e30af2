//! The check of one link.

use std::time::{Duration, SystemTime};
use std::{env, fs, path};

use picnic_signatures::Options;
use picnic_signatures::pkcs8::{SIGNATURE_OID, key_oid};
use picnic_signatures::signature::Signer;
use x509_cert::der::asn1::{Any, BitString};
use x509_cert::der::{Decode, Encode};

use super::handmade::*;
use super::*;

fn replace(bytes: &mut [u8], from: &[u8], to: &[u8]) {
    let at = bytes.windows(from.len()).position(|window| window == from);
    bytes[at.unwrap()..][..from.len()].copy_from_slice(to);
}

/// What `root` would have issued, had it written `to` for the first `from` in the signed part.
fn reissued(
    root: &Root,
    model: &Certificate,
    from: &[u8],
    to: &[u8],
) -> Result<Certificate, Error> {
    let mut fields = Vec::<Any>::from_der(&model.to_der()).unwrap();
    let mut part = fields[0].to_der().unwrap();
    replace(&mut part, from, to);
    let signature = BitString::from_bytes(root.key.sign(&part).as_bytes()).unwrap();
    fields[0] = Any::from_der(&part).unwrap();
    fields[2] = Any::encode_from(&signature).unwrap();
    Certificate::parse(&fields.to_der().unwrap())
}

fn link() -> (Root, Certificate) {
    let root = Root::new("CN=CA");
    let leaf = root.issue(&openssl_request("ed25519")).unwrap();
    (root, leaf)
}

#[test]
fn the_name_and_the_key_must_both_be_the_issuers() {
    let ((_, leaf), others) = (link(), ["CN=other", "CN=CA"].map(Root::new));
    assert_refused(
        leaf.verify(&others[0].certificate, SystemTime::now()),
        "issued by \"CN=CA\"",
    );
    assert_refused(
        leaf.verify(&others[1].certificate, SystemTime::now()),
        "does not verify",
    );
}

#[test]
fn no_byte_before_the_signature_can_be_changed() {
    let (root, leaf) = link();
    let der = leaf.to_der();
    let signature_len = x509_cert::Certificate::from_der(&der)
        .unwrap()
        .signature()
        .raw_bytes()
        .len();
    for at in (0..der.len() - signature_len).chain([der.len() - 1]) {
        let mut changed = der.clone();
        changed[at] ^= 1;
        let verified = Certificate::parse(&changed)
            .and_then(|changed| changed.verify(&root.certificate, SystemTime::now()));
        assert!(verified.is_err(), "byte {at}");
    }
}

#[test]
fn the_unsigned_algorithm_must_be_the_signed_one() {
    let (root, leaf) = link();
    let mut fields = Vec::<Any>::from_der(&leaf.to_der()).unwrap();
    fields[1] = Any::encode_from(&vec![SIGNATURE_OID]).unwrap();
    let relabelled = Certificate::parse(&fields.to_der().unwrap()).unwrap();
    assert_refused(
        relabelled.verify(&root.certificate, SystemTime::now()),
        "two different",
    );

    // A request names its algorithm once, and it must be that of the key's own set.
    let mut fields = Vec::<Any>::from_der(&request(&key(), "CN=a").to_der()).unwrap();
    fields[1] = Any::encode_from(&vec![key_oid(ParameterSet::PICNIC_L1_FS)]).unwrap();
    assert_refused(
        Request::parse(&fields.to_der().unwrap()).unwrap().verify(),
        "does not go with",
    );
}

#[test]
fn both_certificates_must_be_valid_to_the_second() {
    let (root, leaf) = link();
    let verify = |at| leaf.verify(&root.certificate, at);
    let [first, last] = [leaf.not_before(), leaf.not_after()].map(|date| date.to_system_time());
    verify(first).unwrap();
    verify(last + Duration::from_millis(999)).unwrap();
    assert_refused(
        verify(first - Duration::from_secs(1)),
        "is not valid before",
    );
    assert_refused(
        verify(last + Duration::from_secs(1)),
        "the certificate expired",
    );
    assert_refused(
        verify(last + Duration::from_secs(100 * 86_400)),
        "the CA certificate expired",
    );
}

#[test]
fn extensions_are_enforced() {
    // An extension's identifier is 2.5.29.n, and a critical one is followed by TRUE.
    let [key_usage, policies, basic_constraints] = [15, 32, 19].map(|n| [0x55, 29, n, 1, 1, 0xff]);
    let (root, leaf) = link();
    let (ca, now) = (&root.certificate, SystemTime::now());

    let unknown = reissued(&root, &leaf, &key_usage, &policies).unwrap();
    assert_refused(
        unknown.verify(ca, now),
        "the certificate has the critical extension",
    );
    let unknown = reissued(&root, ca, &key_usage, &policies).unwrap();
    assert_refused(
        leaf.verify(&unknown, now),
        "the CA certificate has the critical extension",
    );

    let not_ca = reissued(&root, ca, &basic_constraints, &policies).unwrap();
    assert_refused(leaf.verify(&not_ca, now), "CA:TRUE");
    let only_lists = reissued(&root, ca, &[3, 2, 1, 0x86], &[3, 2, 1, 0x82]).unwrap();
    assert_refused(leaf.verify(&only_lists, now), "key usage");

    let [authority_key, subject_key] = [35, 14].map(|n| [6, 3, 0x55, 29, n]);
    assert_refused(
        reissued(&root, &leaf, &authority_key, &subject_key),
        "repeated or malformed",
    );
}

#[test]
fn the_authority_key_identifier_must_match_as_far_as_both_have_one() {
    let root = raw_root(
        year_2000(),
        vec![],
        &[extension("2.5.29.14", tlv(4, "own"))],
    );
    let verify = |root: &Root, field| {
        let named = [extension("2.5.29.35", sequence(&[field]))];
        let leaf = raw_certificate(&root.key, year_2000(), typed_name("CN=a"), &named);
        leaf.verify(&root.certificate, SystemTime::now())
    };
    verify(&root, tlv(0x80, "own")).unwrap();
    verify(&root, tlv(0x82, [1])).unwrap();
    verify(&raw_root(year_2000(), vec![], &[]), tlv(0x80, "other")).unwrap();
    assert_refused(verify(&root, tlv(0x80, "other")), "subject key identifier");
    assert_refused(verify(&root, tlv(0x82, [2])), "serial number");
}

#[test]
fn an_empty_key_usage_and_a_subject_that_is_not_text_are_invalid() {
    let root = raw_root(year_2000(), vec![], &[]);
    let verify = |subject, usage: &[u8]| {
        let usage = [extension("2.5.29.15", tlv(3, usage))];
        let leaf = raw_certificate(&root.key, year_2000(), name("2.5.4.3", subject), &usage);
        leaf.verify(&root.certificate, SystemTime::now())
    };
    for empty in [&[0][..], &[0, 0]] {
        assert_refused(verify(tlv(UTF8, "a"), empty), "an empty key usage");
    }
    assert_refused(verify(tlv(UTF8, [0xff]), &[7, 0x80]), "invalid Unicode");
}

#[test]
#[ignore = "needs PICNIC_VECTORS"]
fn shared_vectors_bouncy_castle_certificates() {
    let folder = path::Path::new(&env::var_os("PICNIC_VECTORS").unwrap()).join("bouncycastle");
    for name in [
        "picnicl1fs",
        "picnic3l1",
        "picnic3l1.sha512",
        "picnic3l1.shake256",
        "picnic3l1.sha3-512",
    ] {
        let file = fs::read(folder.join(format!("{name}.cert.pem"))).unwrap();
        let certificate = Certificate::parse(&file).unwrap();
        let is_broken = name.starts_with("picnic3");
        assert_eq!(
            certificate.broken_signature().is_some(),
            is_broken,
            "{name}"
        );
        let options = Options::new().allow_broken(is_broken);
        certificate
            .verify_with(&certificate, SystemTime::now(), &options)
            .expect(name);
    }
}

//! Picnic3 in certificates and requests.
//!
//! The permission to sign with it holds for a whole process and lets that process verify too. So
//! these tests are a program apart, which never signs with it, and read files that were made before.

use picnic_signatures::{Options, ParameterSet, SigningKey};
use picnic_x509::{
    Authority, Certificate, Error, Identity, Party, Request, Role, Terms, self_sign,
};

const PICNIC3: ParameterSet = ParameterSet::PICNIC3_L1;

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/{name}.der")).unwrap()
}

fn allowing() -> Options {
    Options::new().allow_broken(true)
}

#[test]
fn a_picnic3_request_and_its_certificate_need_the_option() {
    let key = SigningKey::generate(ParameterSet::PICNIC_L1_FULL).unwrap();
    let terms = Terms::days(1);
    let ca = self_sign(&key, &Identity::new("CN=CA").unwrap(), &terms).unwrap();
    let authority = Authority::new(&key, &ca).unwrap();
    let request = Request::parse(&file("picnic3-request")).unwrap();
    let refused = authority.issue(&request, Role::EndEntity, &terms).map(drop);

    let authority = authority.with_options(allowing());
    let leaf = authority
        .issue(&request, Role::EndEntity, &terms)
        .unwrap()
        .certificate;
    leaf.verify_with(&ca, terms.from, &allowing()).unwrap();
    request.verify_with(&allowing()).unwrap();

    for result in [refused, request.verify(), leaf.verify(&ca, terms.from)] {
        assert!(matches!(
            result,
            Err(Error::BrokenKey(Party::Subject, set)) if set == PICNIC3
        ));
    }
}

#[test]
fn a_picnic3_ca_needs_the_option() {
    let ca = Certificate::parse(&file("picnic3-ca")).unwrap();
    let at = ca.not_before().to_system_time();
    assert!(matches!(
        ca.verify(&ca, at),
        Err(Error::BrokenKey(Party::Issuer, set)) if set == PICNIC3
    ));
    ca.verify_with(&ca, at, &allowing()).unwrap();
}

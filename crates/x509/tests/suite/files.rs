//! Files as people save them.

use picnic_x509::{Document, MAX_FILE_LEN};

use super::*;

#[test]
fn the_way_that_a_file_was_saved_makes_no_difference() {
    let request = openssl_request("p256");
    let (pem, der) = (request.to_pem(), request.to_der());
    let utf16 = format!("\u{feff}{}", pem.replace('\n', "\r\n"));
    for file in [
        der.clone(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        utf16.into(),
        pem.trim_end().into(),
        pem.replace('\n', " \n\n").into(),
        pem.replace("CERTIFICATE", "NEW CERTIFICATE").into(),
        format!("0 errors\n-----BEGIN KEY-----\nAA==\n-----END KEY-----\n{pem}").into(),
    ] {
        assert!(Document::is_in(&file));
        assert_eq!(Request::parse(&file).unwrap().to_der(), der);
    }
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let request = openssl_request("p256");
    let (pem, der) = (request.to_pem(), request.to_der());
    for (file, cause) in [
        (&b""[..], "empty"),
        (b"hello", "neither PEM"),
        (&der[..100], "damaged"),
        (&pem.as_bytes()[..100], "truncated PEM"),
        (
            pem.replace("CERTIFICATE REQUEST", "PUBLIC KEY").as_bytes(),
            "\"PUBLIC KEY\"",
        ),
        (pem.repeat(2).as_bytes(), "holds 2"),
        (
            &Root::new("CN=CA").certificate.to_der(),
            "a certificate, where",
        ),
        (&vec![0; MAX_FILE_LEN + 1], "too large"),
    ] {
        assert_refused(Request::parse(file), cause);
    }
    assert_refused(Certificate::parse(&der), "a certificate request, where");
}

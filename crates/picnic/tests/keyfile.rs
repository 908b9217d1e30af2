//! Key files, against DER that is put together here byte by byte.

use picnic_signatures::keyfile::{self, Error, Fingerprint, Format, KeyFile, text};
use picnic_signatures::pkcs8::{DecodeError, DecodePrivateKey, DecodePublicKey};
use picnic_signatures::{ParameterSet, SigningKey, VerifyingKey};

const BOUNCY_CASTLE: &str = "2b0601040181b01a020601";
const OQS: &str = "2b060104018237590201";
const PBKDF2: &str = "2a864886f70d01050c";
const SCRYPT: &str = "2b06010401da47040b";

/// Written by version 0.1.0 under the passphrase "correct horse".
const STORED: &str = "\
-----BEGIN ENCRYPTED PRIVATE KEY-----
MIGrMFcGCSqGSIb3DQEFDTBKMCkGCSsGAQQB2kcECzAcBBAjpf+WfDLK1DoR5C+S
wUGYAgJAAAIBCAIBBTAdBglghkgBZQMEASoEEG2KfK0VvM+cCF4S4BwQep0EUCka
Pw9xXwPDfj4BCnMRQE3QpIhU6MfSblr59TYgg4lODGSp82LKUAWNJRX4Kt47HljK
UFcE/qu4SQAyQptBL5lRr4ISObByfwlanw1iP45C
-----END ENCRYPTED PRIVATE KEY-----
";

fn tlv(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let value = parts.concat();
    let len = u8::try_from(value.len()).unwrap();
    let long_form: &[u8] = if len < 0x80 { &[] } else { &[0x81] };
    [&[tag], long_form, &[len], &value].concat()
}

fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    tlv(0x30, parts)
}

fn octets(bytes: &[u8]) -> Vec<u8> {
    tlv(0x04, &[bytes])
}

fn integer(value: u64) -> Vec<u8> {
    let len = (64 - value.leading_zeros() as usize) / 8 + 1;
    tlv(0x02, &[&u128::from(value).to_be_bytes()[16 - len..]])
}

fn algorithm(oid: &str, parameters: &[u8]) -> Vec<u8> {
    sequence(&[&tlv(0x06, &[&hex::decode(oid).unwrap()]), parameters])
}

fn key_algorithm(family: &str, arc: u8) -> Vec<u8> {
    algorithm(&format!("{family}{arc:02x}"), &[])
}

fn spki(algorithm: &[u8], bits: &[u8]) -> Vec<u8> {
    sequence(&[algorithm, &tlv(0x03, &[&[0], bits])])
}

fn pkcs8(algorithm: &[u8], raw: &[u8]) -> Vec<u8> {
    sequence(&[&integer(0), algorithm, &octets(&octets(raw))])
}

fn encrypted(kdf: &str, cost: &[u64]) -> Vec<u8> {
    let cost: Vec<u8> = cost.iter().copied().flat_map(integer).collect();
    let kdf = algorithm(kdf, &sequence(&[&octets(&[1; 16]), &cost]));
    let aes_256_cbc = algorithm("60864801650304012a", &octets(&[2; 16]));
    let pbes2 = algorithm("2a864886f70d01050d", &sequence(&[&kdf, &aes_256_cbc]));
    sequence(&[&pbes2, &octets(&[3; 80])])
}

fn key(set: ParameterSet, seed: u8) -> SigningKey {
    SigningKey::from_seed(set, &[seed; 64]).unwrap()
}

fn private(bytes: &[u8]) -> Result<SigningKey, Error> {
    KeyFile::parse(bytes)?.into_signing_key(None)
}

fn public(bytes: &[u8]) -> Result<VerifyingKey, Error> {
    KeyFile::parse(bytes)?.into_verifying_key()
}

#[test]
fn keys_are_written_as_bouncy_castle_writes_them_and_read_in_every_format() {
    for set in ParameterSet::ALL {
        let (sk, id) = (key(set, 1), key_algorithm(BOUNCY_CASTLE, set.id()));
        let pk = sk.verifying_key();
        let (sk_der, pk_der) = (pkcs8(&id, sk.as_bytes()), spki(&id, &octets(pk.as_bytes())));
        assert_eq!(*keyfile::encode_private(&sk, Format::Der), sk_der);
        assert_eq!(keyfile::encode_public(&pk, Format::Der), pk_der);
        assert_eq!(SigningKey::from_pkcs8_der(&sk_der).unwrap(), sk);
        assert_eq!(VerifyingKey::from_public_key_der(&pk_der).unwrap(), pk);
        for format in [Format::Pem, Format::Der, Format::Raw] {
            let sk_file = keyfile::encode_private(&sk, format);
            let pk_file = keyfile::encode_public(&pk, format);
            assert_eq!(private(&sk_file).unwrap(), sk);
            assert_eq!(public(&pk_file).unwrap(), pk);
            assert!(keyfile::holds_key(&sk_file) && keyfile::holds_key(&pk_file));
        }
    }
}

#[test]
fn oqs_keys_are_read() {
    for (id, arc) in [(1, 1), (2, 4), (7, 21), (8, 24), (9, 26), (10, 7)] {
        let (set, oid) = (ParameterSet::from_id(id).unwrap(), key_algorithm(OQS, arc));
        let (sk, other) = (key(set, 1), key(set, 2).verifying_key());
        let pk = sk.verifying_key();
        let with = |pk: &VerifyingKey| pkcs8(&oid, &[sk.as_bytes(), pk.as_bytes()].concat());
        assert_eq!(public(&spki(&oid, pk.as_bytes())).unwrap(), pk);
        assert_eq!(private(&with(&pk)).unwrap(), sk);
        assert!(matches!(
            private(&with(&other)),
            Err(Error::Pkcs8(DecodeError::PublicKeyMismatch))
        ));
    }
}

/// FS and UR keys, like -full and Picnic3 keys, differ in nothing but their id. Believing either
/// the OID or the id would let an edited file sign under a second set.
#[test]
fn a_key_whose_id_and_oid_disagree_is_refused() {
    for set in ParameterSet::ALL {
        let sk = key(set, 1);
        for other in (1..=12).filter(|&id| id != set.id()) {
            let oid = key_algorithm(BOUNCY_CASTLE, other);
            let sk_der = pkcs8(&oid, sk.as_bytes());
            let pk_der = spki(&oid, &octets(sk.verifying_key().as_bytes()));
            assert!(SigningKey::from_pkcs8_der(&sk_der).is_err());
            assert!(VerifyingKey::from_public_key_der(&pk_der).is_err());
            for der in [sk_der, pk_der] {
                assert!(matches!(
                    KeyFile::parse(&der),
                    Err(Error::Pkcs8(DecodeError::SetMismatch { named, id }))
                        if named.id() == other && id == set.id()
                ));
            }
        }
    }
}

#[test]
fn no_damaged_private_key_is_read() {
    let sk = key(ParameterSet::PICNIC3_L1, 1);
    let der = keyfile::encode_private(&sk, Format::Der).to_vec();
    for bit in 0..8 * der.len() {
        let mut damaged = der.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(private(&damaged).is_err(), "bit {bit}");
    }
    for whole in [&der, sk.as_bytes()] {
        assert!((0..whole.len()).all(|len| private(&whole[..len]).is_err()));
        assert!(private(&[whole, &[0]].concat()).is_err());
    }
}

#[test]
fn pem_is_read_as_people_save_it() {
    let sk = key(ParameterSet::default(), 1);
    let pem = String::from_utf8(keyfile::encode_private(&sk, Format::Pem).to_vec()).unwrap();
    let certificate = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    for saved in [
        pem.replace('\n', "\r\n"),
        pem.replace('\n', " \n\n\t"),
        pem.trim_end().into(),
        format!("\n0 Clé de signature\n{pem}keep it safe\n"),
        format!("{certificate}{pem}"),
    ] {
        let marked = format!("\u{feff}{saved}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let (little, big): (Vec<u8>, Vec<u8>) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
        for bytes in [saved.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(private(bytes).unwrap(), sk, "{saved}");
            assert!(keyfile::holds_key(bytes));
        }
    }
    let refusal = |text: &str| private(text.as_bytes()).unwrap_err();
    assert!(matches!(refusal(&pem.repeat(2)), Error::SeveralKeys));
    assert!(matches!(refusal(&pem[..100]), Error::PemEnd));
    assert!(matches!(refusal(certificate), Error::PemLabel(_)));
}

#[test]
fn a_stored_encrypted_key_opens() {
    let open = |passphrase| KeyFile::parse(STORED.as_bytes())?.into_signing_key(passphrase);
    assert_eq!(
        Fingerprint::of(&open(Some(b"correct horse")).unwrap().verifying_key()).to_string(),
        "sha256:3162c8dc2fb302666f795408fa15dc273b2aaf64f721883e88a4bd7c856961e7"
    );
    assert!(matches!(open(Some(b"wrong")), Err(Error::WrongPassphrase)));
    assert!(matches!(open(None), Err(Error::PassphraseNeeded)));
}

#[test]
fn the_cost_of_an_encrypted_key_is_checked_before_it_is_spent() {
    let parse = |kdf, cost: &[u64]| KeyFile::parse(&encrypted(kdf, cost));
    assert!(parse(SCRYPT, &[1 << 18, 8, 8]).is_ok());
    assert!(parse(PBKDF2, &[10_000_000]).is_ok());
    for (kdf, cost) in [
        (SCRYPT, &[1 << 19, 8, 1][..]),
        (SCRYPT, &[1 << 18, 8, 9]),
        (SCRYPT, &[2, 128, 65_535]),
        (SCRYPT, &[1 << 63, 65_535, 65_535]),
        (PBKDF2, &[10_000_001]),
    ] {
        let result = parse(kdf, cost);
        assert!(matches!(result, Err(Error::TooCostly(_))), "{cost:?}");
    }
    for (kdf, cost) in [
        (SCRYPT, &[0, 8, 1][..]),
        (SCRYPT, &[3, 8, 1]),
        (SCRYPT, &[4, 0, 1]),
        (PBKDF2, &[0]),
        (PBKDF2, &[1 << 40]),
    ] {
        let result = parse(kdf, cost);
        assert!(
            matches!(result, Err(Error::EncryptionParameters)),
            "{cost:?}"
        );
    }
}

#[test]
fn a_passphrase_is_the_one_line_of_its_file() {
    for saved in [
        &b" a b"[..],
        b"\n a b\n \n",
        b"\xef\xbb\xbf a b\r\n\r\n",
        b"\xff\xfe \0a\0 \0b\0\r\0\n\0",
    ] {
        assert_eq!(*text::passphrase(saved).unwrap(), " a b");
    }
    let refusal = |bytes| text::passphrase(bytes).unwrap_err();
    assert!(matches!(refusal(b"\n"), Error::EmptyPassphrase));
    assert!(matches!(refusal(b"a\nb\n"), Error::PassphraseLines));
    assert!(matches!(refusal(b"cl\xe9"), Error::PassphraseEncoding));
    assert!(matches!(refusal(b"a\0b\0"), Error::PassphraseEncoding));
}

//! Key files, against DER that is put together here byte by byte.

use picnic_signatures::keyfile::{self, Error, Fingerprint, Format, KeyFile, text};
use picnic_signatures::pkcs8::{DecodeError, DecodePrivateKey, DecodePublicKey};
use picnic_signatures::{ParameterSet, SigningKey, VerifyingKey};

const BOUNCY_CASTLE: &str = "2b0601040181b01a020601";
const OQS: &str = "2b060104018237590201";
const KKW: &str = "2a864886f71401be40937a82f21383820683fd6e81904782f52686bbea1283efe048";
const PBKDF2: &str = "2a864886f70d01050c";
const SCRYPT: &str = "2b06010401da47040b";
const AES_256_CBC: &str = "60864801650304012a";
const AES_256_GCM: &str = "60864801650304012e";
const TRIPLE_DES: &str = "2a864886f70d0307";

/// Written by version 0.1.0 under the passphrase "correct horse".
const STORED: &str = "\
-----BEGIN ENCRYPTED PRIVATE KEY-----
MIGrMFcGCSqGSIb3DQEFDTBKMCkGCSsGAQQB2kcECzAcBBAjpf+WfDLK1DoR5C+S
wUGYAgJAAAIBCAIBBTAdBglghkgBZQMEASoEEG2KfK0VvM+cCF4S4BwQep0EUCka
Pw9xXwPDfj4BCnMRQE3QpIhU6MfSblr59TYgg4lODGSp82LKUAWNJRX4Kt47HljK
UFcE/qu4SQAyQptBL5lRr4ISObByfwlanw1iP45C
-----END ENCRYPTED PRIVATE KEY-----
";

/// One key under the passphrase "correct horse", as other programs write it. A line above each
/// block says how, and a blank line ends it.
const READ: &str = include_str!("data/encrypted-read.pem");
const NAMED: &str = include_str!("data/encrypted-named.pem");

fn tlv(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let value = parts.concat();
    let len = match u16::try_from(value.len()).unwrap().to_be_bytes() {
        [0, low @ ..0x80] => vec![low],
        [0, low] => vec![0x81, low],
        [high, low] => vec![0x82, high, low],
    };
    [&[tag][..], &len, &value].concat()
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
    unwrapped_pkcs8(algorithm, &octets(raw))
}

fn unwrapped_pkcs8(algorithm: &[u8], raw: &[u8]) -> Vec<u8> {
    sequence(&[&integer(0), algorithm, &octets(raw)])
}

/// The private and the public file of a key, under the identifier of `set` and wrapped as that asks.
fn files_naming(set: ParameterSet, sk: &SigningKey) -> [Vec<u8>; 2] {
    let pk = sk.verifying_key();
    if set.is_standard() {
        let id = key_algorithm(BOUNCY_CASTLE, set.id());
        [pkcs8(&id, sk.as_bytes()), spki(&id, &octets(pk.as_bytes()))]
    } else {
        let id = key_algorithm(KKW, set.level());
        [
            unwrapped_pkcs8(&id, sk.as_bytes()),
            spki(&id, pk.as_bytes()),
        ]
    }
}

fn kkw_sets() -> impl Iterator<Item = ParameterSet> {
    ParameterSet::ALL
        .into_iter()
        .filter(|set| !set.is_standard())
}

fn encrypted(kdf: &str, cost: &[u64]) -> Vec<u8> {
    pbes2(
        kdf,
        &[1; 16],
        cost,
        &algorithm(AES_256_CBC, &octets(&[2; 16])),
    )
}

fn pbes2(kdf: &str, salt: &[u8], cost: &[u64], cipher: &[u8]) -> Vec<u8> {
    let cost: Vec<u8> = cost.iter().copied().flat_map(integer).collect();
    let kdf = algorithm(kdf, &sequence(&[&octets(salt), &cost]));
    let pbes2 = algorithm("2a864886f70d01050d", &sequence(&[&kdf, cipher]));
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
fn keys_are_written_as_bouncy_castle_or_the_specification_has_them_and_read_in_every_format() {
    for set in ParameterSet::ALL {
        let sk = key(set, 1);
        let (pk, [sk_der, pk_der]) = (sk.verifying_key(), files_naming(set, &sk));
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
fn a_kkw_key_has_one_encoding() {
    for set in kkw_sets() {
        let (sk, id) = (key(set, 1), key_algorithm(KKW, set.level()));
        let pk = sk.verifying_key();
        let with_null = algorithm(&format!("{KKW}{:02x}", set.level()), &[0x05, 0]);
        let no_such_level = key_algorithm(KKW, set.level() + 1);
        let both = [sk.as_bytes(), pk.as_bytes()].concat();
        for (fault, der) in [
            ("wrapped sk", pkcs8(&id, sk.as_bytes())),
            ("wrapped pk", spki(&id, &octets(pk.as_bytes()))),
            ("pk after sk", unwrapped_pkcs8(&id, &both)),
            (
                "sk without its id",
                unwrapped_pkcs8(&id, &sk.as_bytes()[1..]),
            ),
            (
                "sk with parameters",
                unwrapped_pkcs8(&with_null, sk.as_bytes()),
            ),
            ("pk with parameters", spki(&with_null, pk.as_bytes())),
            ("pk of no level", spki(&no_such_level, pk.as_bytes())),
        ] {
            assert!(KeyFile::parse(&der).is_err(), "{set}: {fault}");
        }
    }
}

/// Version 2 of PKCS#8 stores the public key too, and that is unwrapped as well.
#[test]
fn the_public_key_beside_a_private_kkw_key_must_be_its_own() {
    for set in kkw_sets() {
        let (sk, id) = (key(set, 1), key_algorithm(KKW, set.level()));
        let with = |pk: VerifyingKey| {
            let public = tlv(0x81, &[&[0], pk.as_bytes()]);
            private(&sequence(&[
                &integer(1),
                &id,
                &octets(sk.as_bytes()),
                &public,
            ]))
        };
        assert_eq!(with(sk.verifying_key()).unwrap(), sk);
        assert!(matches!(
            with(key(set, 2).verifying_key()),
            Err(Error::Pkcs8(DecodeError::PublicKeyMismatch))
        ));
    }
}

/// One set is enough, since the cipher sees only bytes and deriving its key is slow.
#[test]
fn an_encrypted_kkw_key_opens() {
    let sk = key(ParameterSet::PICNIC_L5_KKW, 1);
    let pem = keyfile::encode_encrypted(&sk, Format::Pem, b"correct horse").unwrap();
    let open = |passphrase| KeyFile::parse(&pem)?.into_signing_key(Some(passphrase));
    assert_eq!(open(b"correct horse").unwrap(), sk);
    assert!(matches!(open(b"wrong"), Err(Error::WrongPassphrase)));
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

/// FS, UR and KKW keys, like -full and Picnic3 keys, differ in nothing but their id. Believing either
/// the OID or the id would let an edited file sign under a second set.
#[test]
fn a_key_whose_id_and_oid_disagree_is_refused() {
    for set in ParameterSet::ALL {
        let sk = key(set, 1);
        for other in ParameterSet::ALL.into_iter().filter(|&other| other != set) {
            let [sk_der, pk_der] = files_naming(other, &sk);
            assert!(SigningKey::from_pkcs8_der(&sk_der).is_err());
            assert!(VerifyingKey::from_public_key_der(&pk_der).is_err());
            for der in [sk_der, pk_der] {
                assert!(matches!(
                    KeyFile::parse(&der),
                    Err(Error::Pkcs8(DecodeError::SetMismatch { named, id }))
                        if named == other && id == set.id()
                ));
            }
        }
    }
}

#[test]
fn no_damaged_private_key_is_read() {
    for set in [ParameterSet::PICNIC3_L1, ParameterSet::PICNIC_L1_KKW] {
        let sk = key(set, 1);
        let der = keyfile::encode_private(&sk, Format::Der).to_vec();
        for bit in 0..8 * der.len() {
            let mut damaged = der.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(private(&damaged).is_err(), "bit {bit} of {set}");
        }
        for whole in [&der, sk.as_bytes()] {
            assert!((0..whole.len()).all(|len| private(&whole[..len]).is_err()));
            assert!(private(&[whole, &[0]].concat()).is_err());
        }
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
fn the_encryption_of_other_programs_opens() {
    for pem in READ.split("\n\n") {
        let open = |passphrase| KeyFile::parse(pem.as_bytes())?.into_signing_key(Some(passphrase));
        let key = open(b"correct horse").unwrap_or_else(|error| panic!("{pem}: {error}"));
        assert_eq!(
            Fingerprint::of(&key.verifying_key()).to_string(),
            "sha256:6daa9203af49c265ace31196bec9ba8b26df2f6fc8959fe1e7e882ea454bcde8"
        );
        assert!(
            matches!(open(b"wrong"), Err(Error::WrongPassphrase)),
            "{pem}"
        );
    }
}

#[test]
fn encryption_that_is_not_read_is_named_with_the_way_to_convert_it() {
    for pem in NAMED.split("\n\n") {
        let message = KeyFile::parse(pem.as_bytes()).unwrap_err().to_string();
        let name = pem.lines().next().unwrap();
        assert!(message.contains(&format!("with {name} (")), "{message}");
        assert!(message.contains("openssl pkcs8 -topk8"), "{message}");
    }
}

#[test]
fn the_parameters_of_a_cipher_must_fit_it() {
    let parse = |cost: &[u64], cipher, parameters: &[u8]| {
        KeyFile::parse(&pbes2(
            PBKDF2,
            b"salt",
            cost,
            &algorithm(cipher, parameters),
        ))
    };
    let gcm = |nonce: &[u8], tag_len| sequence(&[&octets(nonce), &integer(tag_len)]);
    assert!(parse(&[1, 24], TRIPLE_DES, &octets(&[2; 8])).is_ok());
    assert!(parse(&[1], AES_256_GCM, &gcm(&[2; 12], 12)).is_ok());
    assert!(parse(&[1], AES_256_GCM, &octets(&[2; 12])).is_ok());
    for result in [
        parse(&[1, 32], TRIPLE_DES, &octets(&[2; 8])),
        parse(&[1], TRIPLE_DES, &octets(&[2; 7])),
        parse(&[1], AES_256_CBC, &[]),
        parse(&[1], AES_256_GCM, &gcm(&[2; 12], 4)),
        parse(&[1], AES_256_GCM, &gcm(&[], 16)),
    ] {
        assert!(
            matches!(result, Err(Error::EncryptionParameters)),
            "{result:?}"
        );
    }
}

#[test]
fn a_salt_may_have_any_length_but_counts_towards_the_work_of_scrypt() {
    let cipher = algorithm(AES_256_CBC, &octets(&[2; 16]));
    let parse = |kdf, len, cost: &[u64]| KeyFile::parse(&pbes2(kdf, &vec![1; len], cost, &cipher));
    for len in [0, 33, 60_000] {
        assert!(parse(PBKDF2, len, &[10_000_000]).is_ok());
        assert!(parse(SCRYPT, len, &[1 << 18, 8, 8]).is_ok());
    }
    assert!(parse(SCRYPT, 64, &[2, 8, 65_535]).is_ok());
    let refusal = parse(SCRYPT, 60_000, &[2, 8, 65_535]).unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("60000 bytes of salt, which is over")
    );
}

#[test]
fn the_id_of_an_unknown_set_is_named_unless_it_may_be_secret() {
    for set in ParameterSet::ALL {
        let sk = key(set, 1);
        for raw in [sk.as_bytes(), sk.verifying_key().as_bytes()] {
            for id in [0, 13, 128, 130, 255] {
                let refusal = KeyFile::parse(&[&[id], &raw[1..]].concat()).unwrap_err();
                assert!(refusal.to_string().contains(&format!("the id {id},")));
            }
        }
        let without_id = KeyFile::parse(&sk.as_bytes()[1..]);
        assert!(!matches!(without_id, Err(Error::UnknownSetId(_))));
    }
    let passphrase = KeyFile::parse(&[b'p'; 49]);
    assert!(matches!(passphrase, Err(Error::NotAKey)));

    let der = pkcs8(&key_algorithm(BOUNCY_CASTLE, 13), &[13; 49]);
    let refusal = KeyFile::parse(&der).unwrap_err();
    assert!(refusal.to_string().contains("the id 13,"));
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

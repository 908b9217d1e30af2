//! `picnic audit`

use picnic_signatures::ParameterSet;
use picnic_signatures::pkcs8::key_oid;
use serde_json::Value;

use crate::shell::Shell;

/// The path and the `fields` of each entry in one list of the JSON report, sorted.
fn entries(report: &str, list: &str, fields: &[&str]) -> Vec<String> {
    let report: Value = report.parse().unwrap();
    let line = |entry: &Value| {
        let values = ["path"]
            .iter()
            .chain(fields)
            .map(|name| entry[name].as_str().unwrap());
        Vec::from_iter(values).join(" ")
    };
    let mut lines = Vec::from_iter(report[list].as_array().unwrap().iter().map(line));
    lines.sort();
    lines
}

#[test]
fn everything_that_rests_on_picnic3_is_found_whatever_its_name() {
    let sh = Shell::new().with_picnic3();
    sh.ok("mkdir -p d/.deep; cd d; cp ../a .; exec 2>/dev/null
        picnic keygen --set picnic3-L1 --no-passphrase -o one
        picnic keygen --set picnic3-L3 --no-passphrase -o ../three
        picnic keygen --set picnic3-L5 --no-passphrase -o ../five
        picnic key export -k ../three.key --format raw -o .deep/raw
        picnic key export -k ../five.key --format der --public -o .deep/der
        picnic sign -k one.key a; picnic sign -k ../three.key -o 3 a
        picnic sign -k ../five.key - <a | base64 >5.txt
        cat ../k.pub ../three.pub a ../five.pub >ring
        picnic cert self-sign -k one.key --subject CN=old -o old.pem
        picnic cert self-sign -k ../k.key --subject CN=new -o new.pem
        picnic cert request -k ../k.key --subject CN=safe -o safe.csr
        picnic cert request -k ../three.key --subject CN=weak -o weak.csr
        picnic cert issue -k one.key --ca old.pem --signature-oid bc -o signed.pem safe.csr
        picnic cert issue -k ../k.key --ca new.pem -o keyed.pem weak.csr
        picnic lab keygen --scheme picnic2-L1-FS -o two
        picnic lab sign --scheme picnic2-L1-FS -k two.key -o two.sig a");
    sh.ok(
        r"cd d; base64 ../three.pub >secret.b64; basenc --base64url 3 | tr -d = >3.url
        { printf 'keystore'; sed /^-/d old.pem | base64 -d; } >store.jks
        { picnic key export --public -k one.key --format raw -o -; head -c 30 /dev/zero; } >struct",
    );
    let utf16 = String::from_utf8(sh.read("five.pub")).unwrap();
    let utf16 = "\u{feff}".encode_utf16().chain(utf16.encode_utf16());
    sh.write(
        "d/notepad",
        Vec::from_iter(utf16.flat_map(u16::to_le_bytes)),
    );
    let oid = key_oid(ParameterSet::PICNIC3_L3);
    sh.write(
        "d/list",
        [&[0x30, 0x0e, 0x06, 0x0c], oid.as_bytes()].concat(),
    );

    let report = sh.run(1, "picnic audit --json d").stdout;
    assert_eq!(
        entries(&report, "broken", &["set", "kind"]),
        [
            "d/.deep/der picnic3-L5 public key",
            "d/.deep/raw picnic3-L3 private key",
            "d/3 picnic3-L3 signature",
            "d/3.url picnic3-L3 signature",
            "d/5.txt picnic3-L5 signature",
            "d/a.sig picnic3-L1 signature",
            "d/keyed.pem picnic3-L3 certificate",
            "d/list picnic3-L3 identifier",
            "d/notepad picnic3-L5 public key",
            "d/old.pem picnic3-L1 certificate",
            "d/one.key picnic3-L1 private key",
            "d/one.pub picnic3-L1 public key",
            "d/ring picnic3-L3 public key",
            "d/ring picnic3-L5 public key",
            "d/secret.b64 picnic3-L3 public key",
            "d/signed.pem picnic3-L1 certificate",
            "d/store.jks picnic3-L1 identifier",
            "d/struct picnic3-L1 public key",
            "d/two.key picnic2-L1-FS private key",
            "d/two.pub picnic2-L1-FS public key",
            "d/two.sig picnic2-L1-FS signature",
            "d/weak.csr picnic3-L3 certificate request",
        ]
    );
    assert_eq!(entries(&report, "unread", &[]), [""; 0]);

    let moves = entries(&report, "broken", &["replacement"]);
    for expected in ["d/5.txt picnic-L5-KKW", "d/two.sig picnic-L1-KKW"] {
        assert!(moves.contains(&expected.into()), "{moves:?}");
    }

    let printed = sh.run(1, "picnic audit d/signed.pem - <d/3");
    let advice = "replace picnic3-L1 with picnic-L1-KKW, picnic3-L3 with picnic-L3-KKW\n";
    assert!(printed.stderr.ends_with(advice), "{}", printed.stderr);
    assert_eq!(
        printed.stdout,
        "broken: -: picnic3-L3 signature (as bytes)
broken: d/signed.pem: picnic3-L1 certificate (the signature of CN=safe)
2 examined: 2 broken, 0 not read\n"
    );
}

#[test]
fn a_folder_of_safe_things_is_clean() {
    let sh = Shell::new();
    // This scheme's signatures have exactly the form of picnic3-L1's, and lack its fault.
    sh.ok(
        "picnic lab keygen --scheme kkw-16-250-36-lowmc-129-43-4 --allow-weak
        picnic lab sign -k lab.key --allow-weak b
        picnic cert self-sign -k k.key --subject CN=CA -o ca.pem
        mkfifo pipe; ln -s . loop; ln -s nowhere dangling; truncate -s 10G huge; : >empty
        echo 'A key starts with -----BEGIN PUBLIC KEY-----.' >manual",
    );
    let form = ParameterSet::PICNIC3_L1.check_signature_encoding(&sh.read("b.sig"));
    assert_eq!(form, Ok(()));
    // It has the first byte, the length and the padding of a raw picnic3-L5 public key.
    sh.write("indented", format!("\t{}", "b".repeat(64)));
    assert!(
        sh.ok("picnic audit .")
            .ends_with(" examined: 0 broken, 0 not read\n")
    );
}

#[test]
fn what_may_hide_something_is_listed_as_not_read() {
    let sh = Shell::new().with_picnic3();
    sh.ok("mkdir d elsewhere; ln -s ../elsewhere d/link
        picnic keygen --set picnic3-L1 --passphrase-file pw -o old; mv old.key d
        head -n 2 k.pub >d/cut; cp k.pub d/long; truncate -s 2M d/long");
    sh.write("d/mail", "Content-Type: application/pkcs7-mime\n\nMIAG");
    let cms = b"\x30\x80\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02";
    sh.write("d/cms", [&cms[..], &[1; 2 << 20]].concat());
    let printed = sh.run(2, "picnic audit --json d missing");
    assert!(printed.stderr.contains("not everything could be read"));
    let unread = entries(&printed.stdout, "unread", &["reason"]);
    let reasons = [
        "d/cms a CMS",
        "d/cut truncated",
        "d/link a link",
        "d/long it has PEM",
        "d/mail S/MIME",
        "d/old.key an encrypted",
        "missing No such",
    ];
    assert_eq!(unread.len(), reasons.len(), "{unread:?}");
    assert!(
        unread
            .iter()
            .zip(reasons)
            .all(|(line, start)| line.starts_with(start)),
        "{unread:?}"
    );

    let opened = sh
        .run(1, "picnic audit --passphrase-file pw d/old.key")
        .stdout;
    assert!(opened.starts_with("broken: d/old.key: picnic3-L1 private key (sha256:"));
    let wrong = sh
        .run(2, "picnic audit --passphrase-file a d/old.key")
        .stdout;
    assert!(wrong.contains("wrong passphrase"), "{wrong}");
}

#[test]
fn a_name_cannot_fake_a_line_of_the_report() {
    let sh = Shell::new().with_picnic3();
    sh.ok("mkdir d; picnic keygen --set picnic3-L1 --no-passphrase -o old; mv old.pub 'd/x\n0 examined'");
    let report = sh.run(1, "picnic audit d").stdout;
    assert!(report.starts_with(r"broken: d/x\n0 examined: ") && report.lines().count() == 2);
}

#[test]
fn pem_is_pem_though_it_has_only_the_letters_of_base64url() {
    let sh = Shell::new();
    let line = "MDgwDgYMKwYBBAGBsBoCBgEHAyYABCMHaiXNFYi0pMKNBirrLcRBJYD0gRpYIA21";
    sh.write("cut", format!("-----BEGIN PUBLIC KEY-----\n{line}\n"));
    assert!(sh.run(2, "picnic audit cut").stdout.contains("truncated"));
}

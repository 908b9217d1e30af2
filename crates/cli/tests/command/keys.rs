//! `picnic keygen` and `picnic key export`.

use crate::shell::Shell;

#[test]
fn a_new_key_is_private_encrypted_pem_of_the_default_set() {
    let sh = Shell::new();
    assert!(
        sh.ok("picnic keygen --passphrase-file pw")
            .contains("picnic-L1-FS")
    );
    assert!(
        sh.read("picnic.key")
            .starts_with(b"-----BEGIN ENCRYPTED PRIVATE KEY-----\n")
    );
    assert!(
        sh.read("picnic.pub")
            .starts_with(b"-----BEGIN PUBLIC KEY-----\n")
    );
    assert_eq!(
        (sh.mode("picnic.key"), sh.mode("picnic.pub")),
        (0o600, 0o644)
    );

    sh.ok(
        "printf 'correct horse' | picnic sign -k picnic.key --passphrase-file - b
        picnic verify -p picnic.pub b",
    );
    let sign = "picnic sign -k picnic.key b";
    sh.fails(
        2,
        &format!("{sign} --passphrase-file a"),
        "picnic.key: wrong passphrase",
    );
    sh.fails(
        2,
        &format!("echo 'correct horse ' | {sign} --passphrase-file -"),
        "ends with a space",
    );
    sh.fails(2, sign, "no terminal to ask on; give --passphrase-file");
}

#[test]
fn keygen_never_guesses() {
    let sh = Shell::new();
    for (arguments, complaint) in [
        ("", "give --passphrase-file or --no-passphrase"),
        ("--passphrase-file /dev/null", "the passphrase is empty"),
        ("--passphrase-file k.pub", "k.pub: has several lines"),
        (
            "--passphrase-file pw --no-passphrase",
            "cannot be used with",
        ),
        (
            "--no-passphrase --set picnic-L2-FS",
            "the sets are picnic-L1-FS, ",
        ),
        ("--no-passphrase -o -", "needs a name"),
        (
            "--no-passphrase -o gone/k",
            "gone/k.key: its directory: No such file",
        ),
    ] {
        sh.fails(2, &format!("picnic keygen {arguments}"), complaint);
    }
}

#[test]
fn names_are_taken_as_people_type_them() {
    let stdout = Shell::new().ok("picnic keygen --no-passphrase --set PICNIC_l5-Full -o v1.2");
    assert!(stdout.contains("v1.2.pub (picnic-L5-full "));
}

#[test]
fn keys_are_exported_and_read_in_every_format() {
    let sh = Shell::new();
    for format in ["pem", "der", "raw"] {
        sh.ok(&format!(
            "picnic key export -k k.key --format {format} -o key.{format}
            picnic key export -k k.key --format {format} --public -o pub.{format}
            picnic sign -k key.{format} b; picnic verify -p pub.{format} a b
            picnic key export -k key.{format} -o - | cmp - k.key
            picnic key export -k pub.{format} --public -o - | cmp - k.pub"
        ));
        assert_eq!(sh.mode(&format!("key.{format}")), 0o600);
    }
    assert_eq!(
        (sh.read("key.raw").len(), sh.read("pub.raw").len()),
        (49, 33)
    );
    sh.ok("picnic key export -k k.key -o - >redirected");
    assert_eq!(sh.mode("redirected"), 0o600);
}

#[test]
fn an_encrypted_key_is_exported_in_the_clear_only_on_request() {
    let sh = Shell::new();
    sh.ok("picnic key export -k k.key --passphrase-file pw -o locked");
    let export = "picnic key export -k locked --passphrase-file pw";
    let kept = sh.ok(&format!("{export} --format der -o - | picnic inspect -"));
    assert!(kept.starts_with("kind: encrypted private key\n"));
    sh.fails(
        2,
        &format!("{export} --format raw -o raw"),
        "give --no-passphrase",
    );
    sh.ok(&format!(
        "{export} --public -o - | cmp - k.pub
        {export} --new-passphrase-file a -o renewed
        picnic key export -k renewed --passphrase-file a --no-passphrase -o - | cmp - k.key"
    ));
}

#[test]
fn a_key_saved_by_powershell_works() {
    let sh = Shell::new();
    for name in ["k.key", "k.pub"] {
        let pem = String::from_utf8(sh.read(name)).unwrap();
        let saved = format!("\u{feff}Release key\n\n{}", pem.trim_end()).replace('\n', "\r\n");
        sh.write(
            name,
            Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)),
        );
    }
    sh.ok("picnic sign -k k.key b; picnic verify -p k.pub a b");
    sh.fails(2, "picnic sign -k k.key -o k.pub b", "holds a key");
}

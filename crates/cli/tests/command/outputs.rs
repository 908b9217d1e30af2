//! Nothing is lost: not to a wrong flag, a full disk or a kill.

use crate::shell::Shell;

#[test]
fn no_command_overwrites_a_key() {
    let sh = Shell::new();
    sh.ok(
        "picnic key export -k k.key --passphrase-file pw --format der -o locked
        for format in pem der raw; do
            picnic key export -k k.key --format $format -o key.$format
            picnic key export -k k.key --format $format --public -o pub.$format
        done
        echo '-----BEGIN OPENSSH PRIVATE KEY-----' >foreign; cp k.key b.sig; cp k.pub half.pub",
    );
    for key in [
        "locked", "key.pem", "key.der", "key.raw", "pub.pem", "pub.der", "pub.raw", "foreign",
    ] {
        for command in [
            "sign -k k.key a",
            "key export -k k.key",
            "key export -k k.key --public",
        ] {
            sh.fails(
                2,
                &format!("picnic {command} -o {key}"),
                &format!("{key}: holds a key"),
            );
        }
    }
    sh.fails(2, "picnic sign -k k.key b", "b.sig: holds a key");
    sh.fails(
        2,
        "picnic keygen --no-passphrase -o k",
        "k.key: holds a key",
    );
    sh.fails(
        2,
        "picnic keygen --no-passphrase -o half",
        "half.pub: holds a key",
    );
    sh.fails(2, "picnic key export -k k.key -o b", "b: already exists");
}

#[test]
fn a_key_that_appears_while_signing_is_not_overwritten() {
    let sh = Shell::new();
    // Opening the pipe returns once picnic has opened it, which is after it checked the output.
    let script = "mkfifo fifo; { cp k.key a.sig; echo message; } >fifo &
        picnic sign -k k.key -o a.sig fifo";
    assert!(sh.run(2, script).stderr.contains("a.sig: holds a key"));
    assert_eq!(sh.read("a.sig"), sh.read("k.key"));
}

#[test]
fn no_input_is_overwritten_under_any_name() {
    let sh = Shell::new();
    sh.ok("ln a hard; ln -s a soft");
    for arguments in [
        "-o a a",
        "-o ./a a",
        "-o hard a",
        "-o a soft",
        "-o a - <a",
        "-o - a >>a",
        "-o k.key a",
        "--passphrase-file pw -o pw a",
    ] {
        sh.fails(
            2,
            &format!("picnic sign -k k.key {arguments}"),
            "is also an input",
        );
    }
    let before = sh.read("a.sig");
    sh.run(2, "picnic sign -k k.key a a.sig");
    assert!(sh.read("a.sig") == before);
}

#[test]
fn a_link_or_a_directory_in_place_of_the_output_is_left_alone() {
    let sh = Shell::new();
    sh.ok("ln -s pw b.sig; ln -s nowhere new.key; mkdir folder");
    sh.fails(2, "picnic sign -k k.key b", "b.sig: is a symbolic link");
    sh.fails(
        2,
        "picnic keygen --no-passphrase -o new",
        "new.key: is a symbolic link",
    );
    sh.fails(2, "picnic sign -k k.key -o folder b", "not a regular file");
}

#[test]
fn only_a_name_that_the_user_gave_can_be_a_stream() {
    let sh = Shell::new();
    sh.ok("ln -s /dev/null b.sig; ln -s /dev/null new.key; picnic sign -k k.key -o b.sig b");
    for command in ["sign -k k.key b", "keygen --no-passphrase -o new"] {
        sh.fails(2, &format!("picnic {command}"), "not a regular file");
    }
}

/// A limit on the size of files makes a write fail halfway, as a full disk does.
#[test]
fn a_failed_write_leaves_everything_as_it_was() {
    let sh = Shell::new();
    for (blocks, script) in [
        (8, "picnic sign -k k.key a"),
        (8, "picnic sign -k k.key b"),
        (0, "echo message | picnic sign -k k.key -o a.sig -"),
        (0, "picnic keygen --no-passphrase"),
        (0, "picnic key export -k k.key -o copy"),
    ] {
        sh.fails(
            2,
            &format!("trap '' XFSZ; ulimit -f {blocks}; {script}"),
            "File too large",
        );
    }
}

/// Unless its signal is ignored, the same limit kills the process in the middle of the write.
#[test]
fn a_kill_leaves_no_partial_output() {
    let sh = Shell::new();
    let before = sh.read("a.sig");
    for file in ["a", "b"] {
        let script =
            format!("(ulimit -c 0; ulimit -f 8; picnic sign -k k.key {file}) || kill -l $?");
        assert_eq!(sh.run(0, &script).stdout, "XFSZ\n");
    }
    assert!(sh.read("a.sig") == before);
    sh.ok("test ! -e b.sig");
}

#[test]
fn losing_standard_output_is_an_error_but_no_file_is_skipped() {
    let sh = Shell::new();
    // Descriptor 4 is a pipe whose only reader has gone.
    let broken = "rm -f fifo; mkfifo fifo; : <fifo & exec 4>fifo; wait";
    for command in [
        "sign -k k.key a b",
        "sign -k k.key -o - a",
        "verify -p k.pub a",
        "sets",
        "manual",
    ] {
        let printed = sh.run(2, &format!("{broken}; picnic {command} >&4"));
        assert!(printed.stderr.contains("Broken pipe"), "{}", printed.stderr);
    }
    sh.ok("picnic verify -p k.pub a b >&-");
    sh.run(
        1,
        &format!("{broken}; picnic verify -p k.pub -s a.sig b 2>&4"),
    );
}

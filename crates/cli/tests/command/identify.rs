//! `picnic identify`, against itself and against peers that the tests play.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::{fs, thread, time};

use picnic_identify::{Outcome, Prover, Verifier};
use picnic_signatures::{ParameterSet, SigningKey};
use tempfile::TempDir;

use crate::shell::Shell;

fn key(name: &str) -> SigningKey {
    let (set, seed) = match name {
        "alice" => (ParameterSet::PICNIC_L1_FS, 0),
        "mallory" => (ParameterSet::PICNIC_L1_FS, 1),
        "kkw" => (ParameterSet::PICNIC_L5_KKW, 0),
        _ => (ParameterSet::PICNIC3_L1, 0),
    };
    SigningKey::from_seed(set, &[seed; 64]).unwrap()
}

/// A running command, in a directory with four key pairs.
struct Party {
    child: Child,
    _directory: TempDir,
}

impl Party {
    fn start(arguments: &str) -> Self {
        let directory = TempDir::new().unwrap();
        for name in ["alice", "mallory", "kkw", "picnic3"] {
            let (key, path) = (key(name), directory.path().join(name));
            fs::write(path.with_extension("key"), key.as_bytes()).unwrap();
            fs::write(path.with_extension("pub"), key.verifying_key().as_bytes()).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_picnic"));
        command.arg("identify").args(arguments.split(' '));
        command.current_dir(&directory).stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Self {
            child: command.spawn().unwrap(),
            _directory: directory,
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, message: &[u8]) {
        self.write(&[&(message.len() as u16).to_le_bytes(), message].concat());
    }

    fn receive(&mut self) -> Vec<u8> {
        let (output, mut len) = (self.child.stdout.as_mut().unwrap(), [0; 2]);
        output.read_exact(&mut len).unwrap();
        let mut message = vec![0; u16::from_le_bytes(len).into()];
        output.read_exact(&mut message).unwrap();
        message
    }

    /// Waits, with its input still open, for it to exit with this status and to say this.
    #[track_caller]
    fn ends(mut self, status: i32, words: &str) {
        let _open = self.child.stdin.take();
        let output = self.child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(match status {
            0 if output.stderr.is_empty() => &output.stdout,
            _ => &output.stderr,
        });
        assert_eq!(output.status.code(), Some(status), "{said}");
        assert!(said.contains(words), "{said}");
    }
}

/// Starts a verifier on a free port, and a prover that connects to it.
fn over_tcp(verifier: &str, prover: &str) -> [Party; 2] {
    let mut verifier = Party::start(&format!("verifier --listen 0 {verifier}"));
    let mut line = String::new();
    let mut log = BufReader::new(verifier.child.stderr.as_mut().unwrap());
    log.read_line(&mut line).unwrap();
    let port = line.trim().strip_prefix("picnic: listening on 127.0.0.1:");
    let prover = format!("prover --connect {} {prover}", port.expect(&line));
    [verifier, Party::start(&prover)]
}

#[test]
fn the_manuals_example_runs() {
    let manual = include_str!("../../../../docs/identification.md");
    let script = manual.split("```sh").nth(1).unwrap().split("```").next();
    let log = Shell::new().run(0, script.unwrap()).stderr;
    assert!(log.contains("picnic: identified: picnic-L1-FS"), "{log}");
    assert!(log.contains("picnic: accepted by the verifier"), "{log}");
}

#[test]
fn the_verifier_fixes_the_profile() {
    for (option, profile) in [("", "(kkw-72-12)"), (" --profile kkw-36-16", "(kkw-36-16)")] {
        let [verifier, prover] = over_tcp(&format!("-p picnic3.pub{option}"), "-k picnic3.key");
        let output = verifier.child.wait_with_output().unwrap();
        let [result, warning] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(
            output.status.success() && result.contains(profile),
            "{result}"
        );
        assert!(warning.contains("has ever signed"), "{warning}");
        prover.ends(0, "accepted by the verifier");
    }
}

#[test]
fn a_kkw_key_identifies_with_a_context_of_any_length_and_no_warning() {
    let context = "x".repeat(300);
    let [verifier, prover] = over_tcp(
        &format!("-p kkw.pub --context {context}"),
        &format!("-k kkw.key --context {context}"),
    );
    verifier.ends(0, "identified: picnic-L5-KKW");
    prover.ends(0, "accepted by the verifier");
}

#[test]
fn a_wrong_key_or_context_is_status_1_on_both_sides() {
    for (prover, words) in [
        ("-k mallory.key", "the proof is not valid"),
        ("-k alice.key --context another", "the proof is not valid"),
        ("-k picnic3.key", "not identified"),
    ] {
        for party in over_tcp("-p alice.pub", prover) {
            party.ends(1, words);
        }
    }
}

#[test]
fn a_replay_is_status_1() {
    let key = key("alice");
    let mut first = Party::start("verifier -p alice.pub --stdio");
    let (prover, commitment) = Prover::new(&key, b"").commit(&first.receive()).unwrap();
    first.send(&commitment);
    let response = prover.respond(&first.receive()).unwrap();
    first.send(&response);
    first.ends(0, "identified");

    let mut second = Party::start("verifier -p alice.pub --stdio");
    second.send(&commitment);
    second.send(&response);
    second.ends(1, "not identified: the proof is not valid");
}

#[test]
fn a_challenge_that_does_not_match_its_hash_gets_no_response() {
    let verifier = Verifier::new(key("alice").verifying_key(), b"");
    let (verifier, hello) = verifier.start().unwrap();
    let mut prover = Party::start("prover -k alice.key --stdio");
    prover.send(&hello);
    let (_, mut challenge) = verifier.challenge(&prover.receive()).unwrap();
    challenge[1] ^= 1;
    prover.send(&challenge);
    assert_eq!(prover.receive(), Outcome::ChallengeMismatch.encode());
    prover.ends(2, "the challenge does not match the hash");
}

#[test]
fn a_stalled_peer_is_given_up_on() {
    let prover = Party::start("prover -k alice.key --stdio --timeout 1");
    let mut verifier = Party::start("verifier -p alice.pub --stdio --timeout 1");

    // No byte is late by itself, but the whole commitment would take eight seconds.
    verifier.receive();
    verifier.write(&[33, 0]);
    let input = verifier.child.stdin.as_mut().unwrap();
    while input.write_all(&[2]).is_ok() {
        thread::sleep(time::Duration::from_millis(250));
    }
    verifier.ends(2, "no commitment received: timed out after 1 s");
    prover.ends(2, "no hello received: timed out after 1 s");
}

#[test]
fn garbage_is_refused_at_once() {
    for (role, due) in [
        ("verifier -p alice.pub --stdio", "commitment"),
        ("prover -k alice.key --stdio", "hello"),
    ] {
        let mut party = Party::start(role);
        party.write(b"GET / HTTP/1.1\r\n");
        party.ends(2, "the peer announced 17735 bytes, and the limit is");

        let mut party = Party::start(role);
        party.send(b"garbage");
        party.ends(2, &format!("did not send a well-formed {due}"));

        let mut party = Party::start(role);
        party.write(&[9, 0, 1]);
        party.child.stdin = None;
        party.ends(2, &format!("no {due} received: the peer hung up"));
    }
}

#[test]
fn arguments_that_cannot_work_are_refused_before_any_message() {
    for (arguments, words) in [
        ("verifier -p alice.pub", "--listen"),
        ("prover -k alice.key --stdio --connect 0", "cannot be used"),
        ("prover -k - --stdio", "standard input"),
        ("verifier -p alice.pub --listen 65536", "cannot listen on"),
        (
            "verifier -p alice.pub --stdio --profile kkw-72-12",
            "the profile kkw-72-12 is not for picnic-L1-FS keys",
        ),
    ] {
        Party::start(arguments).ends(2, words);
    }
}

#[test]
fn the_provers_help_offers_no_token() {
    let help = crate::shell::Shell::new().ok("picnic identify prover --help");
    assert!(help.contains("The private key: a file") && !help.contains("token"));
}

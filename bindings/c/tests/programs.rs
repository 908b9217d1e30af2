//! Compiles the C programs in this folder against the headers and the shared library, and runs them.
#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use picnic_conformance::Source;
use picnic_signatures::{Hedge, Options, ParameterSet, SigningKey};
use serde_json::Value;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// The functions of `picnic.h` that the official library lacks.
const ADDED_FUNCTIONS: [&str; 8] = [
    "picnic_sign_hedged",
    "picnic_sign_with_context",
    "picnic_verify_with_context",
    "picnic_stream_new",
    "picnic_stream_update",
    "picnic_stream_sign",
    "picnic_stream_verify",
    "picnic_stream_free",
];

/// Cargo leaves the library beside this test's executable.
fn library() -> PathBuf {
    env::current_exe().unwrap().with_file_name("libpicnic.so")
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// A folder with `source` compiled as `program`, and the library under its soname.
fn compile(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    for set in ParameterSet::ALL {
        let name = set.name().replace('-', "_").replace("picnic", "Picnic");
        let prefix = name.to_lowercase();
        let header = include_str!("../include/set.h.in");
        let header = header.replace("@SET@", &name).replace("@set@", &prefix);
        fs::write(path(&format!("{prefix}.h")), header).unwrap();
    }
    std::os::unix::fs::symlink(library(), path("libpicnic.so.3")).unwrap();
    output_of(
        Command::new("cc")
            .args(["-std=c11", "-pthread", "-Iinclude", source, "-I"])
            .args([folder.path(), &library()])
            .arg("-o")
            .arg(path("program")),
    );
    folder
}

fn run(folder: &TempDir) -> String {
    output_of(program(folder).env("PICNIC_ALLOW_KEY_DISCLOSURE", "1"))
}

fn program(folder: &TempDir) -> Command {
    let mut command = Command::new(folder.path().join("program"));
    command.env("LD_LIBRARY_PATH", folder.path());
    command
}

/// The dynamic symbols of `file` that pass the `nm` option `filter`.
fn symbols(file: &Path, filter: &str) -> BTreeSet<String> {
    let table = output_of(Command::new("nm").args(["-DP", filter]).arg(file));
    let names = table.lines().filter_map(|line| line.split(' ').next());
    names.map(String::from).collect()
}

/// The symbols of the library that a compiled program uses.
fn called(folder: &TempDir) -> BTreeSet<String> {
    let mut called = symbols(&folder.path().join("program"), "--undefined-only");
    called.retain(|name| name.starts_with("picnic"));
    called
}

/// What the library exports besides our own additions, all of which must be there.
fn official_exports() -> BTreeSet<String> {
    let mut exports = symbols(&library(), "--defined-only");
    let mut ours = Vec::from(ADDED_FUNCTIONS.map(String::from));
    for function in exports
        .iter()
        .filter_map(|it| it.strip_prefix("picnic_l1_fs_"))
    {
        ours.extend([1, 3, 5].map(|level| format!("picnic_l{level}_kkw_{function}")));
    }
    for name in ours {
        assert!(exports.remove(&name), "{name} is not exported");
    }
    exports
}

#[test]
fn every_official_export_gives_the_results_of_the_official_library() {
    let folder = compile("tests/transcript.c");
    assert_eq!(called(&folder).len(), 185);
    assert_eq!(called(&folder), official_exports());

    let digest = hex::encode(Sha256::digest(run(&folder)));
    assert_eq!(digest, include_str!("transcript.sha256")[..64]);
}

#[test]
fn bad_arguments_and_threads_are_safe() {
    run(&compile("tests/safety.c"));
}

#[test]
fn picnic3_neither_signs_nor_verifies_unless_the_environment_allows_it() {
    let folder = compile("tests/broken.c");
    let run = |variable: &str| {
        let mut command = program(&folder);
        let output = command
            .current_dir(&folder)
            .env(variable, "1")
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap())
    };
    assert_eq!(run("PICNIC_ALLOW_KEY_DISCLOSURE"), ["0 0 0\n0 0\n", ""]);
    assert_eq!(run("PICNIC_ALLOW_BROKEN")[0], "-1 -1 -1\n0 0\n");

    let [results, complaints] = run("UNRELATED");
    assert_eq!(results, "-1 -1 -1\n-1 -1\n");
    let [signing, verifying] = Vec::from_iter(complaints.lines())[..] else {
        panic!("{complaints}");
    };
    assert!(signing.contains("refusing to sign"));
    assert!(signing.contains("picnic-L1-KKW") && verifying.contains("picnic-L1-KKW"));
    assert!(verifying.starts_with("libpicnic: public key 07") && verifying.contains("can forge"));
}

/// Runs `kkw.c`, and returns what its three ways of verifying make of `signature`. Its three ways
/// of signing must agree with Rust.
fn exchange(
    folder: &TempDir,
    key: &SigningKey,
    [message, context, signature]: [&[u8]; 3],
) -> String {
    let path = |name| folder.path().join(name);
    let names = ["key", "message", "context", "signature"];
    for (name, bytes) in names
        .into_iter()
        .zip([key.as_bytes(), message, context, signature])
    {
        fs::write(path(name), bytes).unwrap();
    }
    let verdicts = output_of(program(folder).current_dir(folder));

    let read = |name| fs::read(path(name)).unwrap();
    assert_eq!(
        read("deterministic"),
        key.sign_deterministic(message).unwrap().as_bytes()
    );
    let options = Options::new().context(context).unwrap();
    let unhedged = key.sign_with(message, &Hedge::deterministic(), &options);
    let unhedged = Vec::from(unhedged.unwrap());
    for hedged in ["whole", "streamed"].map(read) {
        key.verifying_key()
            .verify_with(message, &hedged, &options)
            .unwrap();
        assert_ne!(hedged, unhedged);
    }
    verdicts
}

/// The verdicts on a good signature. `picnic_verify` has only the empty context.
fn valid(context: &[u8]) -> &'static str {
    if context.is_empty() {
        "0 0 0"
    } else {
        "-1 0 0"
    }
}

const INVALID: &str = "-1 -1 -1";

fn message(len: u64) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

#[test]
fn contexts_and_streams_agree_with_rust() {
    let folder = compile("tests/kkw.c");
    for (set, len, context) in [
        (ParameterSet::PICNIC_L1_KKW, 300_000, &b"release"[..]),
        (ParameterSet::PICNIC_L3_KKW, 0, &[0; 255]),
        (ParameterSet::PICNIC_L5_KKW, 8193, b""),
    ] {
        let (key, message) = (SigningKey::from_seed(set, &[0; 64]).unwrap(), message(len));
        let options = Options::new().context(context).unwrap();
        let signature = key.sign_with(&message, &Hedge::deterministic(), &options);
        let signature = Vec::from(signature.unwrap());
        assert_eq!(
            exchange(&folder, &key, [&message, context, &signature]),
            valid(context)
        );
        assert_eq!(
            exchange(&folder, &key, [b"another", context, &signature]),
            INVALID
        );
    }
}

fn shared_file(name: &str) -> String {
    let folder = PathBuf::from(env::var_os("PICNIC_VECTORS").expect("PICNIC_VECTORS is not set"));
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
#[ignore = "needs PICNIC_VECTORS"]
fn shared_vectors_list_the_same_symbols() {
    let list = shared_file("libpicnic-symbols.txt");
    assert_eq!(official_exports(), list.lines().map(String::from).collect());
}

#[test]
#[ignore = "needs PICNIC_VECTORS"]
fn shared_vectors_of_the_kkw_sets_hold_in_c() {
    let folder = compile("tests/kkw.c");
    let bytes = |value: &Value| hex::decode(value.as_str().unwrap()).unwrap();
    let message = |case: &Value| message(case["messageLength"].as_u64().unwrap());
    let sets: [Value; 3] = serde_json::from_str(&shared_file("kkw-sets.json")).unwrap();
    for set in sets {
        let key = SigningKey::from_bytes(&bytes(&set["privateKey"])).unwrap();
        // C cannot choose a hedge. So Rust makes each signature, and its digest identifies it.
        for case in set["signed"].as_array().unwrap() {
            let (message, context) = (message(case), bytes(&case["context"]));
            let hedge = [bytes(&case["hedge"]), vec![0; 64]].concat();
            let hedge = Hedge::from_rng(&mut Source(&hedge[..])).unwrap();
            let options = Options::new().context(&context).unwrap();
            let signature = Vec::from(key.sign_with(&message, &hedge, &options).unwrap());
            assert_eq!(Sha256::digest(&signature)[..], bytes(&case["sha256"]));
            assert_eq!(
                exchange(&folder, &key, [&message, &context, &signature]),
                valid(&context)
            );
        }

        let flipped = set["flips"].as_array().unwrap().iter().map(|flip| {
            let [offset, mask] = ["offset", "mask"].map(|name| flip[name].as_u64().unwrap());
            let mut signature = bytes(&set["signature"]);
            signature[offset as usize] ^= mask as u8;
            signature
        });
        let first = message(&set["signed"][0]);
        for signature in flipped.chain([bytes(&set["wrongSecret"])]) {
            assert_eq!(exchange(&folder, &key, [&first, b"", &signature]), INVALID);
        }
    }
}

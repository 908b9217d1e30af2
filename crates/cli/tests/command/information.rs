//! The subcommands that only print.

use picnic_signatures::ParameterSet;
use serde_json::Value;

use crate::shell::Shell;

#[test]
fn inspect_shows_the_same_public_facts_for_every_form_of_a_key() {
    let sh = Shell::new();
    let public = sh.ok("picnic inspect k.pub");
    let facts = public.strip_prefix("kind: public key\n").unwrap();
    let digest = facts.strip_prefix("format: pem\nset: picnic-L1-FS\nfingerprint: sha256:");
    assert_eq!(digest.unwrap().trim_end().len(), 64);
    assert_eq!(
        sh.ok("picnic inspect k.key"),
        format!("kind: private key\n{facts}")
    );

    sh.ok("picnic key export -k k.key --passphrase-file pw -o locked");
    let locked = "kind: encrypted private key\nprotection: scrypt with N = 16384, r = 8, p = 5\n";
    assert_eq!(
        sh.ok("picnic inspect --passphrase-file pw locked"),
        format!("{locked}{facts}")
    );
    assert!(
        sh.ok("picnic inspect locked")
            .ends_with("set: unknown without --passphrase-file\n")
    );

    assert!(
        sh.ok("picnic inspect a.sig")
            .starts_with("kind: signature\nset: picnic-L1-FS\n")
    );
    sh.fails(2, "picnic inspect a", "a: not a key");
}

#[test]
fn sets_lists_sizes_and_status() {
    let sh = Shell::new();
    let table = sh.ok("picnic sets");
    let json: Value = serde_json::from_str(&sh.ok("picnic sets --json")).unwrap();
    for (index, set) in ParameterSet::ALL.into_iter().enumerate() {
        let row = table.lines().nth(1 + index).unwrap();
        assert!(row.starts_with(set.name()) && row.ends_with(set.security_status()));
        assert_eq!(json[index]["name"], set.name());
        assert_eq!(json[index]["max_signature_bytes"], set.max_signature_len());
        assert_eq!(json[index]["default"], index == 0);
    }
}

#[test]
fn bench_names_the_backend_that_ran() {
    let sh = Shell::new();
    let bench = "PICNIC_BACKEND=portable picnic bench --set picnic_l1_full";
    assert!(sh.ok(bench).starts_with("backend: portable"));
    let json: Value = serde_json::from_str(&sh.ok(&format!("{bench} --json"))).unwrap();
    assert_eq!(json["backend"], "portable");
    assert_eq!(json["sets"][0]["name"], "picnic-L1-full");
    assert!(json["sets"][0]["sign_us"].as_f64().unwrap() > 0.0);
}

#[test]
fn completions_and_the_manual_reach_nested_subcommands() {
    let sh = Shell::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = sh.ok(&format!("picnic completions {shell}"));
        assert!(script.contains("new-passphrase-file") && script.contains("picnic3-L5"));
    }
    let manual = sh.ok("picnic manual");
    assert!(manual.contains("\n.SH PICNIC KEY EXPORT\n") && manual.contains("exit status"));
}

//! `picnic sets`

use picnic_signatures::{Options, ParameterSet, ProofSystem};
use serde_json::{Value, json};

use crate::console;
use crate::failure::Result;

const HEADING: &str = "set             level  public  private  signature  status";
const NOTES: &str = "
Sizes are in bytes, for raw keys and the longest signature. Attacks on the LowMC cipher are in bit
operations, and none of those is practical. Picnic is not a NIST standard.
";

const OURS: &str = "\
The KKW sets are our own format: it is unreviewed, and no other implementation verifies it. They read
a message once, and take a --context. What the format does not give, as docs/security.md explains:";

/// What the format of the KKW sets does not give.
const CAVEATS: [&str; 4] = [
    "Its security proof is not tight, and leaves out the derived seeds and the message's hash.",
    "Its hash is TurboSHAKE, which has 12 of Keccak's 24 rounds.",
    "A collision of the message's hash (2^128 work at level 1) forges under every key and context.",
    "It is for LowMC keys only: a signature lets anyone test a guess at the secret.",
];

/// List the parameter sets, with their sizes and security status
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        if self.json {
            let sets = Value::from_iter(ParameterSet::ALL.map(to_json));
            return console::document(format!("{sets:#}\n"));
        }
        let rows = ParameterSet::ALL.map(|set| {
            format!(
                "{set:<14}  {:>5}  {:>6}  {:>7}  {:>9}  {}",
                set.level(),
                set.public_key_len(),
                set.private_key_len(),
                set.max_signature_len(),
                set.security_status()
            )
        });
        let rows = rows.join("\n");
        let default = ParameterSet::default();
        let caveats = CAVEATS.map(|caveat| format!("- {caveat}\n")).concat();
        console::document(format!(
            "{HEADING}\n{rows}\n{NOTES}The default is {default}.\n\n{OURS}\n{caveats}"
        ))
    }
}

fn to_json(set: ParameterSet) -> Value {
    let (block_bits, sboxes, rounds) = set.lowmc();
    let proof_system = match set.proof_system() {
        ProofSystem::Zkbpp => "ZKB++",
        ProofSystem::ZkbppUnruh => "ZKB++ (Unruh)",
        ProofSystem::Kkw => "KKW",
    };
    let caveats = if set.is_standard() { &[] } else { &CAVEATS[..] };
    let max_context_len = if set.signs_digest() {
        Options::MAX_CONTEXT_LEN
    } else {
        0
    };
    json!({
        "name": set.name(),
        "id": set.id(),
        "default": set == ParameterSet::default(),
        "standard": set.is_standard(),
        "level": set.level(),
        "proof_system": proof_system,
        "lowmc": { "block_bits": block_bits, "sboxes": sboxes, "rounds": rounds },
        "public_key_bytes": set.public_key_len(),
        "private_key_bytes": set.private_key_len(),
        "max_signature_bytes": set.max_signature_len(),
        "max_context_bytes": max_context_len,
        "broken": set.is_broken(),
        "replacement": set.is_broken().then(|| set.replacement()),
        "signing_discloses_key": set.signing_discloses_key(),
        "security_status": set.security_status(),
        "caveats": caveats,
    })
}

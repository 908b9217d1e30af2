//! `picnic sets`

use picnic_signatures::{ParameterSet, ProofSystem};
use serde_json::{Value, json};

use crate::console;
use crate::failure::Result;

const HEADING: &str = "set             level  public  private  signature  status";
const NOTES: &str = "
Sizes are in bytes, for raw keys and the longest signature. Attacks on the LowMC cipher are in bit
operations, and none of those is practical. Picnic is not a NIST standard.
";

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
        console::document(format!(
            "{HEADING}\n{rows}\n{NOTES}The default is {default}.\n"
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
    json!({
        "name": set.name(),
        "id": set.id(),
        "default": set == ParameterSet::default(),
        "level": set.level(),
        "proof_system": proof_system,
        "lowmc": { "block_bits": block_bits, "sboxes": sboxes, "rounds": rounds },
        "public_key_bytes": set.public_key_len(),
        "private_key_bytes": set.private_key_len(),
        "max_signature_bytes": set.max_signature_len(),
        "broken": set.is_broken(),
        "signing_discloses_key": set.signing_discloses_key(),
        "security_status": set.security_status(),
    })
}

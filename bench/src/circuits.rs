//! Proofs for a Bristol Fashion circuit, beside their hashing floor.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use picnic_circuits::{Builder, Circuit, Input, Level, Parameters, Statement, System};
use picnic_timing::{Fastest, Stopwatch, for_seconds, take_turns};

use crate::floor::Costs;

/// A tag, a proof's header and the digest of its statement.
const TRANSCRIPT_LEN: usize = 48 + 11 + 64;

/// Proofs for a circuit whose last input is public, on one thread, beside the hashing floor
#[derive(clap::Args)]
pub(crate) struct Proofs {
    /// A circuit in Bristol Fashion
    circuit: PathBuf,
    /// The security level
    #[arg(long, default_value_t)]
    level: Level,
}

/// Prints a chain of calls to a compression function, with one secret block for each
#[derive(clap::Args)]
pub(crate) struct Chain {
    /// A circuit from a block and a chaining value to the next chaining value
    circuit: PathBuf,
    /// The number of calls
    calls: usize,
}

impl Proofs {
    pub(crate) fn run(&self, seconds: f64) -> Result<()> {
        let mut reading = Fastest::default();
        let circuit = reading.time(|| read(&self.circuit))?;
        let widths = circuit.input_widths();
        // No time depends on a value.
        let values = Vec::from_iter(widths.iter().map(|width| vec![0; width.div_ceil(8)]));
        let (last, secrets) = values.split_last().context("the circuit has no input")?;
        let mut inputs = Vec::from_iter(secrets.iter().map(|value| Input::Secret(value)));
        let mut public = vec![None; inputs.len()];
        inputs.push(Input::Public(last));
        public.push(Some(&last[..]));

        let level = self.level;
        let all = System::ALL.map(|system| Parameters { system, level });
        let mut costs = Costs::new(picnic_signatures::backend()?, 24);
        let records = take_turns(&all, for_seconds(seconds), |&parameters, record| {
            let ([prove, verify], len): &mut ([Fastest; 2], usize) = record;
            // Twice, so that once it finds the caches as it left them.
            for _ in 0..2 {
                costs.measure();
                let proof = prove.time(|| circuit.prove(&inputs, b"", parameters))?;
                verify.time(|| {
                    Statement::new(&circuit, &public, &proof.outputs, b"")?
                        .verify(&proof.bytes, level)
                })?;
                *len = proof.bytes.len().max(*len);
            }
            anyhow::Ok(())
        })?;

        println!(
            "{} gates, {} of them AND, read and digested in {:.0} ms. Pairs are prove / verify.\n",
            circuit.gate_count(),
            circuit.and_count(),
            reading.micros() / 1e3
        );
        println!("| System | Time, ms | Floor, ms | Times the floor | Proof, kB |");
        println!("|---|--:|--:|--:|--:|");
        let statement = Statement::new(&circuit, &public, &circuit.evaluate(&values)?, b"")?;
        for (parameters, (times, len)) in all.into_iter().zip(records) {
            let floor = costs.floors(&*statement.proof_system(parameters), TRANSCRIPT_LEN);
            let times = times.map(|time| time.micros());
            let cells =
                [(times, [1e3; 2]), (floor, [1e3; 2]), (times, floor)].map(|(pair, units)| {
                    format!("{:.2} / {:.2}", pair[0] / units[0], pair[1] / units[1])
                });
            println!(
                "| {} | {} | {} |",
                parameters.system,
                cells.join(" | "),
                len / 1000
            );
        }
        Ok(())
    }
}

impl Chain {
    pub(crate) fn run(&self) -> Result<()> {
        let compression = read(&self.circuit)?;
        let widths = compression.input_widths();
        ensure!(widths.len() == 2, "the circuit must have two inputs");
        let mut builder = Builder::new(&[self.calls.saturating_mul(widths[0]), widths[1]])?;
        let mut state = builder.input(1)?;
        for block in builder.input(0)?.chunks(widths[0]) {
            state = builder.call(&compression, &[block, &state])?.concat();
        }
        let mut out = BufWriter::new(stdout().lock());
        write!(out, "{}", builder.build(&[state])?)?;
        Ok(out.flush()?)
    }
}

fn read(path: &Path) -> Result<Circuit> {
    let file = File::open(path).with_context(|| path.display().to_string())?;
    Ok(Circuit::read(BufReader::new(file))?)
}

//! Times signing and verifying through the public API, and prints Markdown tables.
//!
//! The things compared take turns within one run, and each figure is the fastest seen. Our times
//! include hedging, allocation, dispatch and wiping. `PICNIC_BACKEND` chooses the backend.

mod floor;
mod peer;
mod timing;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use picnic_signatures::{Hedge, Options, ParameterSet, Signature, SigningKey, verify_batch};

use crate::floor::Costs;
use crate::peer::Peer;
use crate::timing::{Fastest, repeat};

const MESSAGE: &[u8; 32] = b"thirty-two bytes of message text";

/// Times picnic-signatures.
#[derive(Parser)]
struct Arguments {
    /// A parameter set to time [default: all]
    #[arg(long = "set", global = true)]
    sets: Vec<ParameterSet>,
    /// The time to spend on each set
    #[arg(long, global = true, default_value_t = 2.0)]
    seconds: f64,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// One thread, beside the hashing floor and another library
    Peer {
        /// A libpicnic.so
        library: PathBuf,
    },
    /// All cores beside one, for one signature and for a batch
    Threads,
    /// The low-memory mode beside the default
    Memory,
}

fn main() -> Result<()> {
    let Arguments {
        mut sets,
        seconds,
        command,
    } = Arguments::parse();
    if sets.is_empty() {
        sets = ParameterSet::ALL.to_vec();
    }
    let keys = sets
        .into_iter()
        .map(SigningKey::generate)
        .collect::<Result<Vec<_>, _>>()?;
    println!("Backend: {}.", picnic_signatures::backend()?.description());
    match command {
        Command::Peer { library } => beside_peer(&keys, seconds, &Peer::load(&library)?),
        Command::Threads => with_threads(&keys, seconds),
        Command::Memory => with_low_memory(&keys, seconds),
    }
}

/// The fastest signing and the fastest verifying.
#[derive(Clone, Copy, Default)]
struct Times([Fastest; 2]);

impl Times {
    fn round(&mut self, key: &SigningKey, options: &Options) -> Result<Signature> {
        let ([sign, verify], public) = (&mut self.0, key.verifying_key());
        let signature = sign.time(|| key.sign_with(MESSAGE, &Hedge::system()?, options))?;
        verify.time(|| public.verify_with(MESSAGE, signature.as_bytes(), options))?;
        Ok(signature)
    }

    fn batch_round(&mut self, key: &SigningKey, options: &Options) -> Result<()> {
        let ([sign, verify], public) = (&mut self.0, key.verifying_key());
        let signatures = sign.time(|| key.sign_batch([MESSAGE; 64], Hedge::system, options));
        let signatures = signatures.into_iter().collect::<Result<Vec<_>, _>>()?;
        let items = signatures
            .iter()
            .map(|signature| (&public, MESSAGE, signature.as_bytes()));
        Ok(verify
            .time(|| verify_batch(items, options))
            .into_iter()
            .collect::<Result<_, _>>()?)
    }

    fn micros(self) -> [f64; 2] {
        self.0.map(Fastest::micros)
    }

    /// How many times as long `self` takes.
    fn over(self, other: Self) -> String {
        let [sign, verify] = [0, 1].map(|i| self.micros()[i] / other.micros()[i]);
        format!("{sign:.2} / {verify:.2}")
    }
}

fn pair([sign, verify]: [f64; 2]) -> String {
    format!("{sign:.0} / {verify:.0}")
}

fn heading(columns: &[&str]) {
    println!(
        "Pairs are sign / verify.\n\n| Set | {} |",
        columns.join(" | ")
    );
    println!("|---|{}", "--:|".repeat(columns.len()));
}

fn row(key: &SigningKey, cells: &[String]) {
    println!("| {} | {} |", key.set(), cells.join(" | "));
}

fn beside_peer(keys: &[SigningKey], seconds: f64, peer: &Peer) -> Result<()> {
    peer::keep_the_heap();
    let costs = Costs::measure(picnic_signatures::backend()?);
    println!(
        "Keccak-f: {:.1} ns per lane, {:.0} ns alone.",
        1e3 * costs.per_lane,
        1e3 * costs.alone
    );
    heading(&["Ours, µs", "Peer, µs", "Times faster", "Floor, µs"]);
    let mut buffer = Peer::buffer();
    for key in keys {
        let len = peer.sign(key, MESSAGE, &mut buffer)?;
        ensure!(
            buffer[..len] == *key.sign_deterministic(MESSAGE)?.as_bytes(),
            "the signatures differ"
        );

        let ([mut ours, mut theirs], public) = ([Times::default(); 2], key.verifying_key());
        repeat(seconds, || {
            // Each goes twice, so that once it finds the caches as it left them.
            ours.round(key, &Options::new())?;
            let signature = ours.round(key, &Options::new())?;
            for _ in 0..2 {
                theirs.0[0].time(|| peer.sign(key, MESSAGE, &mut buffer))?;
                theirs.0[1]
                    .time(|| peer.verify(public.as_bytes(), MESSAGE, signature.as_bytes()))?;
            }
            Ok(())
        })?;
        let floor = floor::count(key.set(), MESSAGE.len()).map(|count| costs.floor(count));
        row(
            key,
            &[
                pair(ours.micros()),
                pair(theirs.micros()),
                theirs.over(ours),
                pair(floor),
            ],
        );
    }
    Ok(())
}

fn with_threads(keys: &[SigningKey], seconds: f64) -> Result<()> {
    let modes = [Options::new(), Options::new().threads(true)];
    println!("Threads: {}.", modes[1].workers());
    heading(&[
        "One signature, µs",
        "Times faster",
        "Batch of 64, times faster",
    ]);
    for key in keys {
        let [mut single, mut batch] = [[Times::default(); 2]; 2];
        repeat(seconds, || {
            for (i, options) in modes.iter().enumerate() {
                batch[i].batch_round(key, options)?;
                (0..16).try_for_each(|_| single[i].round(key, options).map(drop))?;
            }
            Ok(())
        })?;
        row(
            key,
            &[
                pair(single[1].micros()),
                single[0].over(single[1]),
                batch[0].over(batch[1]),
            ],
        );
    }
    Ok(())
}

fn with_low_memory(keys: &[SigningKey], seconds: f64) -> Result<()> {
    let modes = [Options::new(), Options::new().low_memory(true)];
    heading(&[
        "Default workspace, KiB",
        "Low-memory workspace, KiB",
        "Times slower",
    ]);
    for key in keys {
        let mut times = [Times::default(); 2];
        repeat(seconds, || {
            (0..2).try_for_each(|i| times[i].round(key, &modes[i]).map(drop))
        })?;
        let [default, low] =
            modes.map(|options| 8.0 * key.set().workspace_len(&options) as f64 / 1024.0);
        row(
            key,
            &[
                format!("{default:.0}"),
                format!("{low:.1}"),
                times[1].over(times[0]),
            ],
        );
    }
    Ok(())
}

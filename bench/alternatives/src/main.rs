//! `picnic-alternatives PLOT.svg`: prints a table of the level 1 schemes, and draws it.

#![forbid(unsafe_code)]

use anyhow::{Context, Result};
use faest::{FAEST128fSignature, FAEST128fSigningKey, KeypairGenerator};
use picnic_signatures::signature::{Keypair, Signer, Verifier};
use picnic_signatures::{ParameterSet, SigningKey};
use picnic_timing::{Median, Stopwatch, for_seconds, take_turns};
use plotters::prelude::*;
use pqcrypto_traits::sign::DetachedSignature;

const MESSAGE: &[u8] = b"thirty-two bytes of message text";
const SECONDS: f64 = 40.0;

/// The fastest call would flatter ML-DSA, which retries until it is lucky.
#[derive(Default)]
struct Record {
    sign: Median,
    verify: Median,
    bytes: usize,
    runs: usize,
}

impl Record {
    fn mean_len(&self) -> f64 {
        self.bytes as f64 / self.runs as f64
    }
}

/// Signs and verifies once, and returns the signature's length.
type Round = Box<dyn Fn(&mut Record) -> Result<usize>>;

fn through_traits<S: AsRef<[u8]>, K>(key: K) -> Round
where
    K: Signer<S> + Keypair<VerifyingKey: Verifier<S>> + 'static,
{
    Box::new(move |record| {
        let public = key.verifying_key();
        let signature = record.sign.time(|| key.try_sign(MESSAGE))?;
        record.verify.time(|| public.verify(MESSAGE, &signature))?;
        Ok(signature.as_ref().len())
    })
}

macro_rules! pqclean {
    ($scheme:path) => {{
        use $scheme as scheme;
        let (public, private) = scheme::keypair();
        Box::new(move |record: &mut Record| {
            let signature = record
                .sign
                .time(|| scheme::detached_sign(MESSAGE, &private));
            record
                .verify
                .time(|| scheme::verify_detached_signature(&signature, MESSAGE, &public))?;
            Ok(signature.as_bytes().len())
        })
    }};
}

fn main() -> Result<()> {
    let path = std::env::args_os()
        .nth(1)
        .context("usage: picnic-alternatives PLOT.svg")?;
    picnic_signatures::hazmat::allow_key_disclosure();
    let faest = FAEST128fSigningKey::generate(&mut rand::rng());
    let mut schemes: Vec<(&str, Round)> = vec![
        ("ML-DSA-44", pqclean!(pqcrypto_mldsa::mldsa44)),
        (
            "SLH-DSA-128f",
            pqclean!(pqcrypto_sphincsplus::sphincssha2128fsimple),
        ),
        (
            "SLH-DSA-128s",
            pqclean!(pqcrypto_sphincsplus::sphincssha2128ssimple),
        ),
        ("FAEST-128f", through_traits::<FAEST128fSignature, _>(faest)),
    ];
    for set in ParameterSet::ALL.into_iter().filter(|set| set.level() == 1) {
        schemes.push((set.name(), through_traits(SigningKey::generate(set)?)));
    }

    let rounds = for_seconds(SECONDS);
    let records = take_turns(&schemes, rounds, |(_, round), record: &mut Record| {
        // Several in a row, so that most find the caches as the last one left them.
        for _ in 0..5 {
            record.bytes += round(record)?;
            record.runs += 1;
        }
        anyhow::Ok(())
    })?;
    let results: Vec<_> = schemes.iter().map(|(name, _)| *name).zip(records).collect();

    println!("| Scheme | Mean signature, bytes | Sign, µs | Verify, µs |\n|---|--:|--:|--:|");
    for (name, record) in &results {
        let (sign, verify) = (record.sign.micros(), record.verify.micros());
        println!(
            "| {name} | {:.0} | {sign:.0} | {verify:.0} |",
            record.mean_len()
        );
    }
    plot(path.as_ref(), &results)
}

fn plot(path: &std::path::Path, results: &[(&str, Record)]) -> Result<()> {
    let area = SVGBackend::new(path, (720, 440)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(55)
        .build_cartesian_2d((0.01..1000.0).log_scale(), 0.0..60.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|ms| format!("{ms}"))
        .y_label_formatter(&|kb| format!("{kb}"))
        .x_desc("Signing time, ms")
        .y_desc("Signature size, kB")
        .draw()?;
    chart.draw_series(results.iter().map(|(name, record)| {
        let colour = if name.starts_with("picnic") {
            RGBColor(0, 90, 181)
        } else {
            RGBColor(90, 90, 90)
        };
        // Picnic3 lies almost on picnic-L1-KKW, so its name goes below.
        let label = if name.starts_with("picnic3") {
            (-20, 9)
        } else {
            (9, -5)
        };
        EmptyElement::at((record.sign.micros() / 1e3, record.mean_len() / 1e3))
            + Circle::new((0, 0), 4, colour.filled())
            + Text::new(
                name.to_string(),
                label,
                ("sans-serif", 15).into_font().color(&colour),
            )
    }))?;
    Ok(area.present()?)
}

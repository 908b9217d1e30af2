//! `picnic cert`

mod facts;
mod make;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use picnic_x509::{Certificate, DateTime, Error, MAX_FILE_LEN, name_text};

pub(super) use self::facts::facts;
use crate::failure::{Context, Failure, Result};
use crate::{console, escape, input, trust};

/// Make and check X.509 certificates
///
/// Certificates and requests are read as PEM or DER, and written as PEM.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    SelfSign(make::SelfSign),
    Request(make::Request),
    Issue(make::Issue),
    Verify(Verify),
}

impl Args {
    pub(crate) fn run(self) -> Result {
        match self.command {
            Command::SelfSign(args) => args.run(),
            Command::Request(args) => args.run(),
            Command::Issue(args) => args.run(),
            Command::Verify(args) => args.run(),
        }
    }
}

/// Check that a CA issued a certificate
///
/// Checks one link: the signature, the issuer's name, the dates of both certificates, the CA's
/// rights, and that neither has an unknown critical extension. Full path validation, with
/// revocation, policies, purposes and host names, is OpenSSL's job.
#[derive(clap::Args)]
struct Verify {
    /// The certificate of the CA, which you trust
    #[arg(long, value_name = "CA")]
    ca: PathBuf,

    /// Check the dates as of this time, such as 2030-01-31T12:00:00Z [default: now]
    #[arg(long, value_name = "TIME", value_parser = time)]
    at: Option<SystemTime>,

    /// The certificate, or - for standard input
    #[arg(value_name = "CERT")]
    certificate: PathBuf,
}

impl Verify {
    fn run(self) -> Result {
        let ca = read(&self.ca, Certificate::parse)?;
        ca.public_key().about(&self.ca)?;
        let certificate = read(&self.certificate, Certificate::parse)?;
        let verified = certificate.verify(&ca, self.at.unwrap_or_else(SystemTime::now));
        verified.map_err(failure).about(&self.certificate)?;
        let is_forgeable = |it: &Certificate| {
            it.public_key()
                .is_ok_and(|key| key.is_disclosed_by_signing())
        };
        if is_forgeable(&ca) || is_forgeable(&certificate) {
            trust::warn_of_forgery(&self.certificate);
        }
        console::line(format_args!(
            "valid: {} ({}, issued by {})",
            escape::name(&self.certificate),
            facts::names(certificate.subject(), certificate.alt_names()),
            name_text(ca.subject())
        ))?;
        console::note("one link was checked; full path validation is OpenSSL's job");
        Ok(())
    }
}

fn time(text: &str) -> std::result::Result<SystemTime, &'static str> {
    let time = text.parse::<DateTime>().map(|time| time.to_system_time());
    time.map_err(|_| "write it as 2030-01-31T12:00:00Z")
}

fn read<T>(path: &Path, parse: fn(&[u8]) -> std::result::Result<T, Error>) -> Result<T> {
    parse(&input::read(
        path,
        "a certificate or request",
        MAX_FILE_LEN,
    )?)
    .about(path)
}

/// What was checked and found wanting gets the exit status of a bad signature.
fn failure(error: Error) -> Failure {
    match error {
        Error::Invalid(_) => Failure::invalid(error),
        _ => error.into(),
    }
}

//! The subcommands of `picnic cert` that sign.

use std::io::Cursor;
use std::net::IpAddr;
use std::path::PathBuf;

use picnic_signatures::signature::{self, Keypair};
use picnic_signatures::{Signature, VerifyingKey};
use picnic_x509::{
    Authority, Certificate, Error, Identity, Invalid, Issued, Role, Terms, oid_name,
};

use crate::failure::{Context, Failure, Result};
use crate::output::{Force, Inputs, Kind, Output};
use crate::signer::{KeyArgs, Signer};
use crate::trust::{self, TrustArgs};
use crate::{console, escape, facts, keys};

/// Make the self-signed certificate of a root CA
///
/// OUT must not exist.
#[derive(clap::Args)]
pub(super) struct SelfSign {
    #[command(flatten)]
    signing: Signing,

    #[command(flatten)]
    names: Names,

    /// The days for which it is valid, from five minutes ago
    #[arg(long, value_name = "N", default_value_t = 3650)]
    days: u32,
}

impl SelfSign {
    pub(super) fn run(self) -> Result {
        let Self {
            signing,
            names,
            days,
        } = self;
        let identity = names.identity()?;
        let output = Output::fresh(&signing.output, &Inputs::new(signing.key.paths()))?;
        let certificate = picnic_x509::self_sign(&signing.key()?, &identity, &signing.terms(days))?;
        signing.write_certificate(&output, &certificate)
    }
}

/// Make a request for a certificate
#[derive(clap::Args)]
pub(super) struct Request {
    #[command(flatten)]
    signing: Signing,

    #[command(flatten)]
    names: Names,

    #[command(flatten)]
    force: Force,
}

impl Request {
    pub(super) fn run(self) -> Result {
        let (signing, identity) = (self.signing, self.names.identity()?);
        let inputs = Inputs::new(signing.key.paths());
        let output = Output::replacing(&signing.output, &inputs, Kind::request(), self.force)?;
        let oid = signing.signature_oid.into();
        let request = picnic_x509::Request::new(&signing.key()?, &identity, oid)?;
        let names = facts::names(request.subject(), request.alt_names());
        signing.write(&output, &request.to_pem(), "request", &names)
    }
}

/// Issue a certificate for a request
///
/// Checks the request's signature, and certifies its key (Picnic, RSA, ECDSA or Ed25519), subject,
/// alternative names and purposes. Whether its author has a right to those names is for you to
/// know: see them first with picnic inspect. A request cannot get the rights of a CA by asking,
/// nor a name that the CA's name constraints rule out. A limit that it sets itself, such as a key
/// usage, is kept, or else the request is refused. --dns and --ip add to its names.
#[derive(clap::Args)]
pub(super) struct Issue {
    #[command(flatten)]
    signing: Signing,

    /// The CA's certificate, whose private key is KEY
    #[arg(long, value_name = "CA")]
    ca: PathBuf,

    /// The days for which it is valid, from five minutes ago; it ends no later than the CA's
    #[arg(long, value_name = "N", default_value_t = 365)]
    days: u32,

    /// Make the subject a CA that can issue certificates within this CA's name constraints, but make
    /// no further CA
    #[arg(long)]
    intermediate: bool,

    #[command(flatten)]
    hosts: Hosts,

    #[command(flatten)]
    trust: TrustArgs,

    #[command(flatten)]
    force: Force,

    /// The request, or - for standard input
    #[arg(value_name = "REQUEST")]
    request: PathBuf,
}

impl Issue {
    pub(super) fn run(self) -> Result {
        let signing = &self.signing;
        let inputs = Inputs::new(signing.key.paths().chain([&*self.ca, &self.request]));
        let output = Output::replacing(&signing.output, &inputs, Kind::certificate(), self.force)?;
        let ca = keys::read_document(&self.ca, Certificate::parse)?;
        let request = keys::read_document(&self.request, picnic_x509::Request::parse)?;
        let requested = Identity::requested(&request).about(&self.request)?;
        let identity = self.hosts.add_to(requested)?;
        let role = match self.intermediate {
            true => Role::Intermediate,
            false => Role::EndEntity,
        };

        let key = signing.key()?;
        let authority = Authority::new(&key, &ca).about(&self.ca)?;
        let authority = authority.with_options(self.trust.options());
        let issued = authority.issue_for(&identity, &request, role, &signing.terms(self.days));
        let issued = issued.map_err(|error| self.blame(error))?;

        trust::warn_if_broken(&self.ca, ca.picnic_key(), ca.broken_signature());
        trust::warn_if_broken(
            &self.request,
            request.picnic_key(),
            request.broken_signature(),
        );
        if request.asks_for_ca() && role == Role::EndEntity {
            console::note("the request asks for the rights of a CA, which were not granted");
        }
        note_shortcomings(&issued);
        signing.write_certificate(&output, &issued.certificate)
    }

    /// Names the file at fault, if there is one.
    fn blame(&self, error: Error) -> Failure {
        match error {
            Error::Invalid(Invalid::Signature(_) | Invalid::Algorithm(_)) => {
                Failure::invalid(error).about(&self.request)
            }
            Error::Invalid(Invalid::NameConstraint { .. } | Invalid::TooManyNames) => {
                Failure::new(error).about(&self.request)
            }
            Error::Invalid(_) | Error::PathLength => Failure::new(error).about(&self.ca),
            Error::Period | Error::SignatureOid(_) | Error::Signer(_) | Error::FaultySigner => {
                error.into()
            }
            _ => trust::blame(error, &self.ca, &self.request),
        }
    }
}

fn note_shortcomings(issued: &Issued) {
    for oid in &issued.ignored {
        console::note(format_args!(
            "the requested extension {} was left out",
            oid_name(oid)
        ));
    }
    if issued.shortened {
        console::note("the certificate ends early, together with the CA's");
    }
    if let Some(host) = &issued.host_only_in_subject {
        let option = if host.parse::<IpAddr>().is_ok() {
            "--ip"
        } else {
            "--dns"
        };
        console::note(format_args!(
            "no alternative name is a host, and many TLS clients ignore the common name; \
             for a server, issue it with {option} {host}"
        ));
    }
}

/// The options of all three.
#[derive(clap::Args)]
struct Signing {
    #[command(flatten)]
    key: KeyArgs,

    /// The identifier to write beside the signature
    #[arg(
        long,
        value_name = "OID",
        value_enum,
        ignore_case = true,
        default_value = "key"
    )]
    signature_oid: SignatureOid,

    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Signing {
    fn key(&self) -> Result<Key> {
        self.key.signer().map(Key)
    }

    fn terms(&self, days: u32) -> Terms {
        Terms {
            signature_oid: self.signature_oid.into(),
            ..Terms::days(days)
        }
    }

    fn write_certificate(&self, output: &Output, certificate: &Certificate) -> Result {
        let kind = if certificate.is_ca() {
            "CA certificate"
        } else {
            "certificate"
        };
        let names = facts::names(certificate.subject(), certificate.alt_names());
        let summary = format!("{names}, until {}", certificate.not_after());
        self.write(output, &certificate.to_pem(), kind, &summary)
    }

    fn write(&self, output: &Output, pem: &str, kind: &str, summary: &str) -> Result {
        output.write(pem.as_bytes())?;
        if output.is_stdout() {
            return Ok(());
        }
        console::line(format_args!(
            "{kind}: {} ({summary})",
            escape::name(&self.output)
        ))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SignatureOid {
    /// That of the signer's key, for OpenSSL with the Picnic provider
    Key,
    /// Bouncy Castle's, for Java programs that cannot be given an alias; not with a KKW key
    Bc,
}

impl From<SignatureOid> for picnic_x509::SignatureOid {
    fn from(oid: SignatureOid) -> Self {
        match oid {
            SignatureOid::Key => Self::Key,
            SignatureOid::Bc => Self::BouncyCastle,
        }
    }
}

#[derive(clap::Args)]
struct Names {
    /// The distinguished name, as CN=www,O=Example or as /O=Example/CN=www
    #[arg(long, value_name = "DN")]
    subject: String,

    #[command(flatten)]
    hosts: Hosts,
}

impl Names {
    fn identity(&self) -> Result<Identity> {
        self.hosts
            .add_to(Identity::new(&self.subject).context("--subject")?)
    }
}

#[derive(clap::Args)]
struct Hosts {
    /// A host name; may be repeated
    #[arg(long, value_name = "NAME")]
    dns: Vec<String>,

    /// An IP address; may be repeated
    #[arg(long, value_name = "ADDRESS")]
    ip: Vec<IpAddr>,
}

impl Hosts {
    fn add_to(&self, identity: Identity) -> Result<Identity> {
        let named = self
            .dns
            .iter()
            .try_fold(identity, |all, host| all.dns(host));
        Ok((self.ip.iter().copied()).fold(named.context("--dns")?, Identity::ip))
    }
}

/// A key in a file or a token, with the traits that `picnic_x509` signs through.
struct Key(Box<dyn Signer>);

impl signature::Signer<Signature> for Key {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        let signed = self.0.sign(&mut Cursor::new(message), false);
        (signed.map(Signature::from)).map_err(|why| signature::Error::from_source(why.message()))
    }
}

impl Keypair for Key {
    type VerifyingKey = VerifyingKey;

    fn verifying_key(&self) -> VerifyingKey {
        self.0.public_key()
    }
}

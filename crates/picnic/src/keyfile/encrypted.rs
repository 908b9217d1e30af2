//! Private keys under a passphrase: PKCS#8's `EncryptedPrivateKeyInfo` with PBES2 (RFC 8018).

use std::boxed::Box;
use std::vec::Vec;
use std::{fmt, format};

use ::pkcs8::EncryptedPrivateKeyInfoRef;
use ::pkcs8::pkcs5::pbes2::{self, Kdf};
use ::pkcs8::pkcs5::{self, scrypt};
use zeroize::Zeroizing;

use super::{Error, FITS_DER, Format, encode_private};
use crate::SigningKey;
use crate::pkcs8::der::asn1::OctetStringRef;
use crate::pkcs8::der::{self, Decode, Encode};
use crate::pkcs8::{PrivateKeyInfoRef, decode_private};

/// The most memory that a key may ask scrypt for, in bytes: 128·r·(N + p).
///
/// It admits N = 2^18 with r = 8, eight times what OpenSSL opens.
pub const MAX_SCRYPT_MEMORY: u64 = 257 << 20;
/// The most work that a key may ask scrypt for, as N·r·p. Keys written here ask for 655,360.
pub const MAX_SCRYPT_WORK: u64 = 1 << 24;
/// The most iterations that a key may ask PBKDF2 for.
pub const MAX_PBKDF2_ITERATIONS: u32 = 10_000_000;

/// log2(N), r and p. OpenSSL refuses to spend more than 32 MiB on a key, which N = 2^15 would just
/// exceed, so the remaining cost is in p.
const SCRYPT_COST: (u8, u32, u32) = (14, 8, 5);

/// An encrypted private key whose cost is within this module's limits.
///
/// It displays as the name and cost of its key derivation function.
#[derive(Clone, Debug)]
pub struct EncryptedKey {
    scheme: Box<pbes2::Parameters>,
    ciphertext: Vec<u8>,
}

impl EncryptedKey {
    /// Encrypts `key` with AES-256-CBC under scrypt (N = 2^14, r = 8, p = 5), with a fresh salt.
    ///
    /// An empty passphrase protects nothing and is refused.
    pub fn new(key: &SigningKey, passphrase: &[u8]) -> Result<Self, Error> {
        if passphrase.is_empty() {
            return Err(Error::EmptyPassphrase);
        }
        let [mut salt, mut iv] = [[0; 16]; 2];
        for bytes in [&mut salt, &mut iv] {
            getrandom::fill(bytes).map_err(|_| crate::Error::Random)?;
        }
        let (log_n, r, p) = SCRYPT_COST;
        let scheme = scrypt::Params::new(log_n, r, p)
            .ok()
            .and_then(|cost| pbes2::Parameters::generate_scrypt_aes256cbc(cost, &salt, iv).ok())
            .expect("the cost and the salt's length are valid");
        let ciphertext = scheme
            .encrypt(passphrase, &encode_private(key, Format::Der))
            .expect("the scheme is supported");
        let scheme = Box::new(scheme);
        Ok(Self { scheme, ciphertext })
    }

    /// Reads an `EncryptedPrivateKeyInfo` and checks its cost, without spending it.
    pub fn from_der(der: &[u8]) -> Result<Self, Error> {
        let info =
            EncryptedPrivateKeyInfoRef::from_der(der).map_err(|error| match error.kind() {
                der::ErrorKind::OidUnknown { oid } => Error::UnsupportedEncryption(oid),
                _ => Error::EncryptionParameters,
            })?;
        let algorithm = &info.encryption_algorithm;
        let unsupported = Error::UnsupportedEncryption(algorithm.oid());
        let key = Self {
            scheme: Box::new(algorithm.pbes2().ok_or(unsupported)?.clone()),
            ciphertext: info.encrypted_data.as_bytes().to_vec(),
        };
        key.check_cost()?;
        Ok(key)
    }

    /// The `EncryptedPrivateKeyInfo`.
    pub fn to_der(&self) -> Vec<u8> {
        let info = EncryptedPrivateKeyInfoRef {
            encryption_algorithm: (*self.scheme).clone().into(),
            encrypted_data: OctetStringRef::new(&self.ciphertext).expect(FITS_DER),
        };
        info.to_der().expect(FITS_DER)
    }

    /// Decrypts the key and checks it.
    pub fn decrypt(&self, passphrase: &[u8]) -> Result<SigningKey, Error> {
        let mut buffer = Zeroizing::new(self.ciphertext.clone());
        let plaintext = match self.scheme.decrypt_in_place(passphrase, &mut buffer) {
            Ok(plaintext) => plaintext,
            Err(pkcs5::Error::DecryptFailed) => return Err(Error::WrongPassphrase),
            Err(pkcs5::Error::UnsupportedAlgorithm { oid }) => {
                return Err(Error::UnsupportedEncryption(oid));
            }
            Err(_) => return Err(Error::EncryptionParameters),
        };
        // CBC has no tag, and one wrong passphrase in 256 yields valid padding.
        let info = PrivateKeyInfoRef::from_der(plaintext).map_err(|_| Error::WrongPassphrase)?;
        Ok(decode_private(&info)?)
    }

    fn check_cost(&self) -> Result<(), Error> {
        let (valid, affordable) = match &self.scheme.kdf {
            Kdf::Pbkdf2(pbkdf2) => {
                let iterations = pbkdf2.iteration_count;
                (iterations > 0, iterations <= MAX_PBKDF2_ITERATIONS)
            }
            Kdf::Scrypt(scrypt) => {
                let n = u128::from(scrypt.cost_parameter);
                let [r, p] = [scrypt.block_size, scrypt.parallelization].map(u128::from);
                (
                    n > 1 && n.is_power_of_two() && r > 0 && p > 0,
                    128 * r * (n + p) <= MAX_SCRYPT_MEMORY.into()
                        && n * r * p <= MAX_SCRYPT_WORK.into(),
                )
            }
            other => return Err(Error::UnsupportedEncryption(other.oid())),
        };
        match (valid, affordable) {
            (_, false) => Err(Error::TooCostly(format!("{self}"))),
            (false, true) => Err(Error::EncryptionParameters),
            (true, true) => Ok(()),
        }
    }
}

impl fmt::Display for EncryptedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.scheme.kdf {
            Kdf::Pbkdf2(pbkdf2) => write!(f, "PBKDF2 with {} iterations", pbkdf2.iteration_count),
            Kdf::Scrypt(scrypt) => write!(
                f,
                "scrypt with N = {}, r = {}, p = {}",
                scrypt.cost_parameter, scrypt.block_size, scrypt.parallelization
            ),
            other => other.oid().fmt(f),
        }
    }
}

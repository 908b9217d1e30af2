//! Verifying with the keys of the parameter sets.

use picnic_mpcith::fiat_shamir;

use crate::representative::Representative;
use crate::scheme::transcript;
use crate::{Error, Message, MessageDigest, MessageHasher, Options, VerifyingKey};
#[cfg(feature = "alloc")]
use {crate::batch::map_batch, crate::workspace::with_workspace, alloc::vec::Vec};

/// A proof that has been checked up to the last hash.
type Proof<'a> = fiat_shamir::Verification<'a>;

impl VerifyingKey {
    /// Verifies without allocating. `workspace` needs
    /// [`workspace_len`](crate::ParameterSet::workspace_len) words, with any contents.
    pub fn verify_in(
        &self,
        workspace: &mut [u64],
        mut message: impl Message,
        signature: &[u8],
        options: &Options,
    ) -> Result<(), Error> {
        let set = self.set();
        if set.signs_digest() {
            let proof = self.reconstruct(workspace, signature, options)?;
            return self.finish_message(proof, &mut message, options);
        }
        set.check_trusted(options)?;
        (set.scheme()).verify(
            &self.as_bytes()[1..],
            &mut message,
            signature,
            options,
            workspace,
        )
    }

    /// Checks all that does not depend on the message, which can then be given in pieces.
    pub fn begin_verify_in<'s>(
        &self,
        workspace: &mut [u64],
        signature: &'s [u8],
        options: &Options,
    ) -> Result<Verification<'s>, Error> {
        let proof = self.reconstruct(workspace, signature, options)?;
        let digesting = match self.set().signs_digest() {
            true => Some((
                MessageHasher::new(self.set(), options)?,
                self.representative(options)?,
            )),
            false => None,
        };
        Ok(Verification { proof, digesting })
    }

    /// Verifies any form of message, with given options.
    ///
    /// For bytes and the defaults, there is [`Verifier`](signature::Verifier).
    #[cfg(feature = "alloc")]
    pub fn verify_with(
        &self,
        message: impl Message,
        signature: &[u8],
        options: &Options,
    ) -> Result<(), Error> {
        with_workspace(self.workspace_len(options), |workspace| {
            self.verify_in(workspace, message, signature, options)
        })
    }

    /// Like [`begin_verify_in`](Self::begin_verify_in), with a workspace from the heap.
    #[cfg(feature = "alloc")]
    pub fn begin_verify<'s>(
        &self,
        signature: &'s [u8],
        options: &Options,
    ) -> Result<Verification<'s>, Error> {
        with_workspace(self.workspace_len(options), |workspace| {
            self.begin_verify_in(workspace, signature, options)
        })
    }

    /// Rebuilds the proof's first message. The challenge's hash then lacks only the message, or `mu`.
    fn reconstruct<'s>(
        &self,
        workspace: &mut [u64],
        signature: &'s [u8],
        options: &Options,
    ) -> Result<Proof<'s>, Error> {
        let (set, key) = (self.set(), &self.as_bytes()[1..]);
        set.check_trusted(options)?;
        set.check_context(options)?;
        let verifier = set.scheme().verifier(key, options, workspace)?;
        // `mu` has the key in it, and takes its place.
        let transcript = transcript(if set.signs_digest() { &[] } else { key });
        Ok(Proof::begin(
            set.parts().1,
            verifier,
            transcript,
            signature,
        )?)
    }

    fn representative(&self, options: &Options) -> Result<Representative, Error> {
        let backend = options.resolve_backend()?;
        Ok(Representative::new(backend, self, options.context_bytes()))
    }

    /// The end of a verification under a set that signs a digest. It is out of line, so that its
    /// sponges are not on the stack while the parties run.
    #[inline(never)]
    fn finish_message(
        &self,
        proof: Proof<'_>,
        message: &mut dyn Message,
        options: &Options,
    ) -> Result<(), Error> {
        let digest = MessageDigest::read(self.set(), message, options)?;
        finish_digest(proof, self.representative(options)?, &digest)
    }

    #[cfg(feature = "alloc")]
    fn workspace_len(&self, options: &Options) -> usize {
        self.set().scheme().workspace_lens(options).verify
    }
}

/// A verification that lacks only the message. Nothing is verified until [`finish`](Self::finish).
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` succeeds"]
pub struct Verification<'a> {
    proof: Proof<'a>,
    /// What a set that signs a digest passes the message through.
    digesting: Option<(MessageHasher, Representative)>,
}

impl Verification<'_> {
    /// Appends to the message. Under a KKW set, this is [`MessageHasher::update`].
    pub fn update(&mut self, bytes: &[u8]) {
        match &mut self.digesting {
            Some((hasher, _)) => hasher.update(bytes),
            None => self.proof.update(bytes),
        }
    }

    /// Succeeds if the signature is valid for the message given so far.
    pub fn finish(self) -> Result<(), Error> {
        match self.digesting {
            Some((hasher, mu)) => finish_digest(self.proof, mu, &hasher.finish()),
            None => Ok(self.proof.finish()?),
        }
    }
}

fn finish_digest(
    mut proof: Proof<'_>,
    mu: Representative,
    digest: &MessageDigest,
) -> Result<(), Error> {
    proof.update(mu.finish(digest, &mut [0; 64]));
    Ok(proof.finish()?)
}

/// Returns the index of the first key under which the signature is valid, reading the message once.
///
/// A context or a [`MessageDigest`] is an error unless every key's set takes it.
///
/// Keys of a [broken](crate::ParameterSet::is_broken) set are passed over unless `options` allow
/// them. If no key is left that accepts the signature, the error is [`Error::BrokenSet`] when the
/// signature may be by such a key, and otherwise the rejection by the key that got furthest.
#[cfg(feature = "alloc")]
pub fn verify_any(
    keys: &[VerifyingKey],
    mut message: impl Message,
    signature: &[u8],
    options: &Options,
) -> Result<usize, Error> {
    use alloc::collections::BTreeMap;

    use crate::Rejection;

    let (mut candidates, mut furthest, mut refused) = (Vec::new(), None, Vec::new());
    for (index, key) in keys.iter().enumerate() {
        if let Some(digest) = message.digest() {
            key.set().check_digest_len(digest.as_bytes().len())?;
        }
        let begun = with_workspace(key.workspace_len(options), |workspace| {
            key.reconstruct(workspace, signature, options)
        });
        match begun {
            Ok(proof) => candidates.push((index, key, proof)),
            Err(Error::InvalidSignature(rejection)) => furthest = furthest.max(Some(rejection)),
            Err(Error::BrokenSet { set }) => refused.push(set),
            Err(error) => return Err(error),
        }
    }

    // The keys of the KKW sets share one digest of each length, and the others hash for themselves.
    let mut hashers = BTreeMap::new();
    for set in candidates.iter().map(|(_, key, _)| key.set()) {
        if let Some(len) = set.message_digest_len() {
            hashers.insert(len, MessageHasher::new(set, options)?);
        }
    }
    if !candidates.is_empty() && message.digest().is_none() {
        message.read(&mut |bytes| {
            hashers.values_mut().for_each(|hasher| hasher.update(bytes));
            let standard = candidates
                .iter_mut()
                .filter(|(_, key, _)| !key.set().signs_digest());
            standard.for_each(|(.., proof)| proof.update(bytes));
        })?;
    }
    let digests: BTreeMap<_, _> = (hashers.into_iter())
        .map(|(len, hasher)| (len, hasher.finish()))
        .collect();

    for (index, key, proof) in candidates {
        let verdict = match key.set().message_digest_len() {
            Some(len) => {
                let mut digest = message.digest().unwrap_or(&digests[&len]);
                key.finish_message(proof, &mut digest, options)
            }
            None => proof.finish().map_err(Error::from),
        };
        match verdict {
            Ok(()) => return Ok(index),
            Err(Error::InvalidSignature(_)) => furthest = Some(Rejection::Challenge),
            Err(error) => return Err(error),
        }
    }
    // A signature of a safe set that is simply bad must not be blamed on a broken key beside it.
    let is_to_blame = |set: &crate::ParameterSet| {
        furthest.is_none() || set.check_signature_encoding(signature).is_ok()
    };
    Err(match refused.into_iter().find(is_to_blame) {
        Some(set) => Error::BrokenSet { set },
        None => furthest.unwrap_or(Rejection::Challenge).into(),
    })
}

/// Verifies each key, message and signature. The results are in the order of the items. With
/// `Options::threads`, each thread takes whole items.
#[cfg(feature = "alloc")]
pub fn verify_batch<'a, M: Message + Send>(
    items: impl IntoIterator<Item = (&'a VerifyingKey, M, &'a [u8])>,
    options: &Options,
) -> Vec<Result<(), Error>> {
    map_batch(items, options, |(key, message, signature), options| {
        key.verify_with(message, signature, options)
    })
}

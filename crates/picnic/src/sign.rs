//! Signing with the keys of the parameter sets.

use crate::representative::{Buffer, Representative};
use crate::scheme::Subject;
use crate::{Error, Hedge, Message, MessageDigest, Options, Rereadable, SigningKey};
#[cfg(feature = "alloc")]
use crate::{Signature, batch::map_batch, workspace::with_workspace};
#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};

impl SigningKey {
    /// Signs without allocating. Returns the length of the signature, at the front of `out`.
    ///
    /// `workspace` needs [`workspace_len`](crate::ParameterSet::workspace_len) words, with any
    /// contents, and no secret is left in it. `out` needs
    /// [`max_signature_len`](crate::ParameterSet::max_signature_len) bytes. It is never used as
    /// scratch, and a failure leaves it as it was.
    pub fn sign_in(
        &self,
        workspace: &mut [u64],
        mut message: impl Rereadable,
        hedge: &Hedge,
        options: &Options,
        out: &mut [u8],
    ) -> Result<usize, Error> {
        let (set, (id, key)) = (self.set(), self.as_bytes().split_at(1));
        let (scheme, hedge_len) = (set.scheme(), 2 * set.parts().0.seed_len());
        let random = hedge.as_bytes().get(..hedge_len);
        if set.signs_digest() {
            let buffer = &mut [0; 64];
            let mu = self.representative(&mut message, options, buffer)?;
            let subject = Subject::Representative(mu, random.unwrap_or(&[0; 64][..hedge_len]));
            return scheme.sign_subject(key, subject, options, workspace, out);
        }
        // The standard derivation of the coins leaves out the set, so a hedge brings its id.
        let hedge: &[&[u8]] = match random {
            Some(random) => &[id, random],
            None => &[],
        };
        scheme.sign(key, &mut message, hedge, options, workspace, out)
    }

    /// Reads the message for `mu`. It is out of line, so that its sponges have left the stack when
    /// the proof begins.
    #[inline(never)]
    fn representative<'b>(
        &self,
        message: &mut dyn Message,
        options: &Options,
        buffer: &'b mut Buffer,
    ) -> Result<&'b [u8], Error> {
        let (key, backend) = (self.verifying_key(), options.resolve_backend()?);
        let digest = MessageDigest::read(key.set(), message, options)?;
        Ok(Representative::new(backend, &key, options.context_bytes()).finish(&digest, buffer))
    }

    /// Signs *into* your buffer, with a workspace from the heap. [`sign_in`](Self::sign_in) also
    /// works *in* your workspace, and [`sign_with`](Self::sign_with) allocates both.
    #[cfg(feature = "alloc")]
    pub fn sign_into(
        &self,
        message: impl Rereadable,
        hedge: &Hedge,
        options: &Options,
        out: &mut [u8],
    ) -> Result<usize, Error> {
        with_workspace(self.set().workspace_len(options), |workspace| {
            self.sign_in(workspace, message, hedge, options, out)
        })
    }

    /// Signs any form of message, with a given hedge and options.
    ///
    /// With `std`, the thread keeps the wiped [workspace](crate::ParameterSet::workspace_len) for its
    /// next call. [`sign_in`](Self::sign_in) keeps nothing.
    ///
    /// For bytes, the system's randomness and the defaults, there is [`Signer`](signature::Signer).
    #[cfg(feature = "alloc")]
    pub fn sign_with(
        &self,
        message: impl Rereadable,
        hedge: &Hedge,
        options: &Options,
    ) -> Result<Signature, Error> {
        let mut bytes = vec![0; self.set().max_signature_len()];
        let len = self.sign_into(message, hedge, options, &mut bytes)?;
        bytes.truncate(len);
        Ok(Signature::from(bytes))
    }

    /// Signs with no randomness, as the official library does. See [`Hedge::deterministic`].
    #[cfg(feature = "alloc")]
    pub fn sign_deterministic(&self, message: impl Rereadable) -> Result<Signature, Error> {
        self.sign_with(message, &Hedge::deterministic(), &Options::new())
    }

    /// Signs each message with its own hedge, such as `Hedge::system` makes. The results are in the
    /// order of the messages. With `Options::threads`, each thread takes whole messages.
    #[cfg(feature = "alloc")]
    pub fn sign_batch<M: Rereadable + Send>(
        &self,
        messages: impl IntoIterator<Item = M>,
        hedge: impl Fn() -> Result<Hedge, Error> + Sync,
        options: &Options,
    ) -> Vec<Result<Signature, Error>> {
        map_batch(messages, options, |message, options| {
            self.sign_with(message, &hedge()?, options)
        })
    }
}

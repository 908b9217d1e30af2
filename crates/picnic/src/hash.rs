//! The hash function of a proof, and the bytes that separate its uses.

use picnic_kernels::{Backend, Input, Rider, Sponge, Strings, Worker, Xof};

/// The longest digest that a proof may use, in bytes. Seeds are at most half as long.
pub const MAX_DIGEST_LEN: usize = 128;

/// The bytes in a salt.
pub const SALT_LEN: usize = 32;

/// Makes the hashes of one proof useless for attacking another.
pub type Salt = [u8; SALT_LEN];

/// An extendable-output function. Proofs use it on many short inputs, and on a few long ones.
pub trait Hash: Sync {
    /// Hashes one input per lane, as [`Worker::hash`] does.
    fn each(
        &self,
        worker: Worker<'_>,
        inputs: &[Input<'_>],
        outputs: &[Strings<'_>],
        rider: &mut Rider<'_>,
    );

    /// A sponge for the coins or the challenge.
    fn sponge(&self, backend: Backend) -> Sponge;
}

impl Hash for Xof {
    fn each(
        &self,
        worker: Worker<'_>,
        inputs: &[Input<'_>],
        outputs: &[Strings<'_>],
        rider: &mut Rider<'_>,
    ) {
        worker.hash(*self, inputs, outputs, rider);
    }

    fn sponge(&self, backend: Backend) -> Sponge {
        Sponge::new(backend, *self)
    }
}

/// The first byte of a hash input. Uses that are not listed have none.
pub(crate) mod prefix {
    pub(crate) const VIEW: &[u8] = &[0];
    pub(crate) const CHALLENGE: &[u8] = &[1];
    pub(crate) const SEED_TREE: &[u8] = &[1];
    pub(crate) const SEED_FOR_TAPE: &[u8] = &[2];
    pub(crate) const MERKLE_TREE: &[u8] = &[3];
    pub(crate) const SEED_FOR_VIEW: &[u8] = &[4];
    pub(crate) const SEED_FOR_UNRUH: &[u8] = &[5];
    /// Not in the specification: see `kkw::Params::separate_commitments`.
    pub(crate) const PARTY_COMMITMENT: &[u8] = &[6];
}

/// A digest from which a challenge is read, and which is hashed again when it is used up.
pub(crate) struct Digests {
    hash: &'static dyn Hash,
    backend: Backend,
    bytes: [u8; MAX_DIGEST_LEN],
    len: usize,
}

impl Digests {
    pub(crate) fn new(hash: &'static dyn Hash, backend: Backend, first: &[u8]) -> Self {
        let mut bytes = [0; MAX_DIGEST_LEN];
        bytes[..first.len()].copy_from_slice(first);
        Self {
            hash,
            backend,
            bytes,
            len: first.len(),
        }
    }

    pub(crate) fn current(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    pub(crate) fn refill(&mut self) {
        let mut sponge = self.hash.sponge(self.backend);
        sponge.absorb(prefix::CHALLENGE).absorb(self.current());
        sponge.finish().squeeze(&mut self.bytes[..self.len]);
    }
}

/// Two numbers, each as the `u16` that hashes take, in one lane of a 32-bit string.
pub(crate) fn label(labels: &Strings<'_>, lane: usize, first: usize, second: usize) {
    let [first, second] = [first, second].map(|n| u64::from((n as u16).swap_bytes()));
    labels.set_word(lane, 0, first << 48 | second << 32);
}

/// The numbers that [`label`] wrote.
pub(crate) fn labelled(labels: &Strings<'_>, lane: usize) -> (usize, usize) {
    let numbers = labels.word(lane, 0).swap_bytes();
    ((numbers as u16).into(), ((numbers >> 16) as u16).into())
}

//! The randomness of a signature, and the check that it belongs to the message that is signed.

use picnic_kernels::{Backend, Sponge, Squeezer, Xof, log, secret};
use picnic_mpcith::Aborted;
use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroizing;

use crate::kkw_sets;
use crate::message::Rereadable;
use crate::message::sealed::ReadError;

/// `TS(k || mu || hedge)`: the coins of a set that signs a digest (§13.2). The challenge takes the
/// same `mu` and nothing else, so there is no second reading to compare.
pub(crate) fn from_representative(xof: Xof, backend: Backend, fields: [&[u8]; 3]) -> Squeezer {
    let xof = xof.with_domain(kkw_sets::COINS);
    let mut sponge = log::named("coins", || Sponge::new(backend, xof));
    for field in fields {
        sponge.absorb(field);
    }
    sponge.finish()
}

/// A message that is being signed, and what has gone wrong with it.
pub(crate) struct Reading<'a> {
    pub(crate) message: &'a mut dyn Rereadable,
    pub(crate) error: Option<ReadError>,
    pub(crate) has_changed: bool,
}

impl Reading<'_> {
    fn pass(&mut self, sink: &mut dyn FnMut(&[u8])) -> Result<(), Aborted> {
        self.error = self.message.reread(sink).err();
        self.error.is_none().then_some(()).ok_or(Aborted)
    }
}

/// All that a standard set's coins, `XOF(k || M || C || p || n || hedge)`, take besides the message.
pub(crate) struct CoinSource<'a> {
    pub(crate) xof: Xof,
    pub(crate) backend: Backend,
    /// `k`.
    pub(crate) key: &'a [u8],
    /// `C || p`.
    pub(crate) public_key: &'a [u8],
    /// `n`.
    pub(crate) block_bits: usize,
    /// The parts of the hedge. With none, signing is deterministic.
    pub(crate) hedge: &'a [&'a [u8]],
}

impl CoinSource<'_> {
    /// Reads the message for the coins.
    #[inline]
    pub(crate) fn first_pass(&self, reading: &mut Reading<'_>) -> Result<Squeezer, Aborted> {
        self.derive(reading, &mut |_| {})
    }

    /// Reads the message for the challenge, and fails unless it is the one that gave `coins`.
    ///
    /// If the challenge saw another message than the coins did, the same seeds could be opened for
    /// two challenges, which reveals the key. So a message that can change is hashed into the coins
    /// once more, from the very bytes that the challenge gets.
    #[inline]
    pub(crate) fn second_pass(
        &self,
        coins: &Squeezer,
        reading: &mut Reading<'_>,
        challenge: &mut dyn FnMut(&[u8]),
    ) -> Result<(), Aborted> {
        if reading.message.is_immutable() {
            return reading.pass(challenge);
        }
        let same = are_equal(coins, &self.derive(reading, challenge)?);
        reading.has_changed = !same;
        same.then_some(()).ok_or(Aborted)
    }

    /// `also` sees the same bytes of the message.
    fn derive(
        &self,
        reading: &mut Reading<'_>,
        also: &mut dyn FnMut(&[u8]),
    ) -> Result<Squeezer, Aborted> {
        let mut sponge = log::named("coins", || Sponge::new(self.backend, self.xof));
        sponge.absorb(self.key);
        reading.pass(&mut |bytes| {
            sponge.absorb(bytes);
            also(bytes);
        })?;
        let n = (self.block_bits as u16).to_le_bytes();
        sponge.absorb(self.public_key).absorb(&n);
        for part in self.hedge {
            sponge.absorb(part);
        }
        Ok(sponge.finish())
    }
}

/// Compares two streams by 64 bytes, so that finding a false match is no easier than a collision.
fn are_equal(a: &Squeezer, b: &Squeezer) -> bool {
    let mut starts = Zeroizing::new([[0; 64]; 2]);
    a.clone().squeeze(&mut starts[0]);
    b.clone().squeeze(&mut starts[1]);
    reveal(starts[0].ct_eq(&starts[1]))
}

/// Makes the result of a comparison of secrets public.
pub(crate) fn reveal(choice: Choice) -> bool {
    let mut bit = choice.unwrap_u8();
    secret::declassify(&mut bit);
    bit == 1
}

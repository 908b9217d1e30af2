//! Which two parties each repetition opens.

use picnic_kernels::Backend;

use super::Params;
use crate::Rejection;
use crate::bytes::{check_len, check_padding};
use crate::hash::Digests;

/// A value `e` below 3 for each repetition, which opens parties `e` and `e + 1`.
///
/// It is held as it is sent: two bits per value, the *low* one first.
#[derive(Clone, Copy)]
pub struct Challenge<'a> {
    bytes: &'a [u8],
    repetitions: usize,
}

impl<'a> Challenge<'a> {
    /// The bytes in its encoding.
    pub const fn encoded_len(params: &Params) -> usize {
        params.repetitions.div_ceil(4)
    }

    /// Expands a digest into `buffer`, which has [`encoded_len`](Self::encoded_len) bytes.
    pub fn expand(params: &Params, backend: Backend, digest: &[u8], buffer: &'a mut [u8]) -> Self {
        buffer.fill(0);
        for (t, e) in draw(params, backend, digest).enumerate() {
            buffer[t / 4] |= swap_bits(e) << shift(t);
        }
        Self {
            bytes: buffer,
            repetitions: params.repetitions,
        }
    }

    /// Checks an encoding.
    pub fn parse(params: &Params, bytes: &'a [u8]) -> Result<Self, Rejection> {
        check_len(bytes, Self::encoded_len(params))?;
        check_padding(bytes, 2 * params.repetitions)?;
        if bytes.iter().any(|byte| byte & byte >> 1 & 0x55 != 0) {
            return Err(Rejection::ChallengeValue);
        }
        Ok(Self {
            bytes,
            repetitions: params.repetitions,
        })
    }

    /// Whether `digest` expands to this challenge.
    pub fn matches(&self, params: &Params, backend: Backend, digest: &[u8]) -> bool {
        draw(params, backend, digest)
            .map(usize::from)
            .eq(self.values())
    }

    /// The value for repetition `t`.
    pub fn get(&self, t: usize) -> usize {
        swap_bits(self.bytes[t / 4] >> shift(t) & 3).into()
    }

    /// All values in turn.
    pub fn values(self) -> impl Iterator<Item = usize> {
        (0..self.repetitions).map(move |t| self.get(t))
    }
}

/// Reads pairs of bits, the *high* one first, and skips those with the value 3.
fn draw(params: &Params, backend: Backend, digest: &[u8]) -> impl Iterator<Item = u8> + use<> {
    let mut digests = Digests::new(params.hash, backend, digest);
    let mut used = 0;
    let pairs = core::iter::repeat_with(move || {
        if used == 4 * digests.current().len() {
            digests.refill();
            used = 0;
        }
        let pair = digests.current()[used / 4] >> shift(used) & 3;
        used += 1;
        pair
    });
    pairs.filter(|&pair| pair != 3).take(params.repetitions)
}

/// Where pair number `index` lies in its byte.
fn shift(index: usize) -> usize {
    6 - 2 * (index % 4)
}

fn swap_bits(pair: u8) -> u8 {
    (pair & 1) << 1 | pair >> 1
}

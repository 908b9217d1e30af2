//! The portable matrix product for many lanes: bit slicing and the method of four Russians.
//!
//! After a transposition, one slice holds the same input bit of 128 lanes. The 16 sums of each four
//! slices go into a table, and a row of the matrix then adds one entry per table. Only the public
//! matrix picks the entries.

use core::ops::BitXor;

use crate::product::{MAX_COLUMNS, Product};
use crate::window::Window;

const LANES: usize = 128;
const MAX_WORDS: usize = MAX_COLUMNS / 64;

/// For each byte of an input word, the tables of its high and its low nibble.
type Tables = [[[Slice; 16]; 2]; 8];

/// Two words that move in step, which compilers keep in one register where there is such a one.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slice([u64; 2]);

impl BitXor for Slice {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
}

pub(super) fn multiply(product: &Product<'_>) {
    for first in (0..product.out.lane_count()).step_by(LANES) {
        // SAFETY: the tables are words.
        unsafe {
            match product.x.bit_len() {
                ..=64 => product.with_tables(|tables| tile::<1>(product, first, tables)),
                65..=128 => product.with_tables(|tables| tile::<2>(product, first, tables)),
                _ => product.with_tables(|tables| tile::<MAX_WORDS>(product, first, tables)),
            }
        }
    }
}

/// Multiplies up to [`LANES`] lanes, whose inputs have at most `WORDS` words.
#[inline(never)]
fn tile<const WORDS: usize>(product: &Product<'_>, first: usize, tables: &mut [Tables; WORDS]) {
    let Product { out, matrix, x, .. } = product;
    let lanes = (out.lane_count() - first).min(LANES);
    let mut square = [Slice::default(); 64];

    for (index, tables) in tables[..x.bit_len().div_ceil(64)].iter_mut().enumerate() {
        let window = Window::word(x, index);
        for (pair, slice) in square[..lanes.div_ceil(2)].iter_mut().enumerate() {
            let both = [2 * pair, (2 * pair + 1).min(lanes - 1)];
            // SAFETY: the lanes exist, by the invariant of `Product`.
            slice.0 = both.map(|lane| unsafe { window.read(first + lane, 1) });
        }
        transpose(&mut square);
        let nibbles = square
            .as_chunks::<4>()
            .0
            .iter()
            .take((x.bit_len() - 64 * index).div_ceil(4));
        for (table, bits) in tables.as_flattened_mut().iter_mut().zip(nibbles) {
            for (weight, &bit) in [1, 2, 4, 8].into_iter().zip(bits.iter().rev()) {
                for entry in 0..weight {
                    table[weight + entry] = table[entry] ^ bit;
                }
            }
        }
    }

    for index in 0..out.bit_len().div_ceil(64) {
        let bytes = (out.bit_len() - 64 * index).div_ceil(8).min(8);
        for (byte, rows) in square.as_chunks_mut().0[..bytes].iter_mut().enumerate() {
            let mut sums = [Slice::default(); 8];
            for (strip, [high, low]) in matrix.strips(index).iter().zip(tables.as_flattened()) {
                for (sum, row) in sums.iter_mut().zip(strip[byte].to_le_bytes()) {
                    *sum = *sum ^ high[usize::from(row >> 4)] ^ low[usize::from(row & 15)];
                }
            }
            *rows = sums;
        }
        transpose(&mut square);
        let window = Window::word(out, index);
        for lane in 0..lanes {
            // SAFETY: the lane exists, by the invariant of `Product`.
            unsafe { window.write(product.mode, first + lane, 1, square[lane / 2].0[lane % 2]) };
        }
    }
}

/// Transposes two 64×64 matrices, whose columns are numbered from the most significant bit.
#[inline(never)]
fn transpose(square: &mut [Slice; 64]) {
    // Swapping the off-diagonal quarters of every square of one size, for each size, two at a time.
    swap_quarters::<32, 16>(square);
    swap_quarters::<8, 4>(square);
    swap_quarters::<2, 1>(square);
}

#[inline(always)]
fn swap_quarters<const OUTER: usize, const INNER: usize>(square: &mut [Slice; 64]) {
    for rows in square.chunks_exact_mut(2 * OUTER) {
        for i in 0..INNER {
            let (a, c) = swap::<OUTER>(rows[i], rows[i + OUTER]);
            let (b, d) = swap::<OUTER>(rows[i + INNER], rows[i + INNER + OUTER]);
            (rows[i], rows[i + INNER]) = swap::<INNER>(a, b);
            (rows[i + OUTER], rows[i + INNER + OUTER]) = swap::<INNER>(c, d);
        }
    }
}

/// Swaps the odd groups of `BITS` bits of `upper` with the even ones of `lower`.
#[inline(always)]
fn swap<const BITS: usize>(upper: Slice, lower: Slice) -> (Slice, Slice) {
    let odd = const { u64::MAX / ((1 << BITS) + 1) };
    let (Slice([a, b]), Slice([c, d])) = (upper, lower);
    let moved = [(a ^ c >> BITS) & odd, (b ^ d >> BITS) & odd];
    (
        upper ^ Slice(moved),
        lower ^ Slice([moved[0] << BITS, moved[1] << BITS]),
    )
}

//! A public matrix times a vector of [`Slice`]s, by the method of four Russians.
//!
//! For each four slices of the input, a table holds the XORs of all 16 subsets of them. A row of the
//! matrix then needs one entry per table, instead of up to four slices. Only the public matrix picks
//! the entries, so the addresses reveal nothing.
//!
//! The products on [`Strings`](crate::Strings) rearrange their operands in every call. This one does
//! not, which pays when many products follow each other on hundreds of lanes.

use core::cell::Cell;

use crate::lanes::Lanes;
use crate::product::Matrix;
use crate::slices::Slice;

/// The tables for 64 slices: for each byte of a row, those of its high and its low nibble.
pub(crate) type SliceTables = [[[Slice; 16]; 2]; 8];

/// `out ^= matrix · x`.
#[inline(always)]
pub(crate) fn add<V: Lanes>(
    out: &[Cell<Slice>],
    matrix: &Matrix<'_>,
    x: &[Cell<Slice>],
    tables: &mut SliceTables,
) {
    assert!(matrix.size() == (out.len(), x.len()));
    // The columns go in bands of 64, so that their tables stay in the fastest cache.
    for (band, x) in x.chunks(64).enumerate() {
        fill::<V>(tables, x);
        for (word, out) in out.chunks(64).enumerate() {
            let strips = &matrix.strips(word)[8 * band..];
            // As many rows go together as fill eight vector registers.
            match V::WIDTH {
                8 => add_band::<V, 8>(out, strips, tables),
                4 => add_band::<V, 4>(out, strips, tables),
                _ => add_band::<V, 2>(out, strips, tables),
            }
        }
    }
}

#[inline(always)]
fn fill<V: Lanes>(tables: &mut SliceTables, x: &[Cell<Slice>]) {
    let used = 2 * x.len().div_ceil(8);
    for (nibble, table) in tables.as_flattened_mut()[..used].iter_mut().enumerate() {
        let mut inputs = [Slice::ZERO; 4];
        for (input, x) in inputs.iter_mut().zip(x.iter().skip(4 * nibble)) {
            *input = x.get();
        }
        for index in 0..Slice::vectors::<V>() {
            // Each input doubles the table: the new entries are the old ones plus that input.
            let mut entries = [V::splat(0); 16];
            for (weight, input) in [(1, 3), (2, 2), (4, 1), (8, 0)] {
                for entry in 0..weight {
                    entries[weight + entry] = entries[entry].xor(inputs[input].vector(index));
                }
            }
            for (slice, entry) in table.iter_mut().zip(entries) {
                slice.set_vector(index, entry);
            }
        }
    }
}

/// Adds what up to 64 columns give to up to 64 rows.
#[inline(always)]
fn add_band<V: Lanes, const ROWS: usize>(
    out: &[Cell<Slice>],
    strips: &[[u64; 8]],
    tables: &SliceTables,
) {
    for (first, out) in (0..64).step_by(ROWS).zip(out.chunks(ROWS)) {
        let mut sums = [[V::splat(0); 8]; ROWS];
        for (strip, [high, low]) in strips.iter().zip(tables) {
            let rows = strip[first / 8] >> (8 * (first % 8));
            for (sum, row) in sums.iter_mut().zip(rows.to_le_bytes()) {
                let (high, low) = (&high[usize::from(row >> 4)], &low[usize::from(row & 15)]);
                for (index, sum) in sum[..Slice::vectors::<V>()].iter_mut().enumerate() {
                    *sum = sum.xor3(high.vector(index), low.vector(index));
                }
            }
        }
        for (row, sum) in sums.iter().enumerate() {
            if let Some(out) = out.get(row) {
                let mut slice = out.get();
                for (index, sum) in sum[..Slice::vectors::<V>()].iter().enumerate() {
                    slice.set_vector(index, sum.xor(slice.vector(index)));
                }
                out.set(slice);
            }
        }
    }
}

//! Picnic2's tapes, in which the two bits of each AND gate stand together (§11.1 of
//! `docs/specification.md`). The rest of its masking is that of the KKW sets.

use std::ops::Range;
use std::sync::OnceLock;

use picnic_kernels::{Backend, Operations, Strings, Term};
use picnic_lowmc::{GateBit, Matrix, TapeFormat};
use zeroize::Zeroizing;

use crate::table::Table;

/// `fresh` and `prod` take turns on a tape, and a proof sends the hidden party's output mask.
pub(crate) struct InPairs;

/// Matrices that take apart the pairs of bits on a tape, up to 64 gates at a time. That is a linear
/// map, so the product kernel does it for all lanes.
struct Maps {
    fresh: Table,
    prod: Table,
    /// From `prod` back to pairs.
    spread: Table,
}

impl Maps {
    fn of(gates: usize) -> &'static Self {
        static ALL: [OnceLock<Maps>; 64] = [const { OnceLock::new() }; 64];
        ALL[gates - 1].get_or_init(|| {
            let [fresh, prod] =
                [0, 1].map(|bit| Matrix::from_fn(gates, 2 * gates, |i, j| j == 2 * i + bit));
            Self {
                spread: Table::new(&prod.transpose()),
                fresh: Table::new(&fresh),
                prod: Table::new(&prod),
            }
        })
    }
}

/// The gates of each word, with their pairs and their maps.
fn words(bits: Strings<'_>) -> impl Iterator<Item = (Range<usize>, Strings<'_>, &'static Maps)> {
    let gates = bits.bit_len() / 2;
    (0..gates).step_by(64).map(move |start| {
        let end = gates.min(start + 64);
        let pairs = bits.bits(2 * start..2 * end);
        (start..end, pairs, Maps::of(end - start))
    })
}

impl TapeFormat for InPairs {
    const SENDS_OUTPUT_MASK: bool = true;

    fn read(bit: GateBit, bits: Strings<'_>, mut take: impl FnMut(Range<usize>, Term<'_>)) {
        for (gates, pairs, maps) in words(bits) {
            let map = match bit {
                GateBit::Fresh => &maps.fresh,
                GateBit::Prod => &maps.prod,
            };
            take(gates, map.times(pairs));
        }
    }

    fn set_products(backend: Backend, bits: Strings<'_>, products: Strings<'_>) {
        let mut memory = Zeroizing::new(vec![0; bits.lane_count()]);
        let ([word], _) = Strings::carve(&mut memory, bits.lane_count(), [64]);
        for (gates, pairs, maps) in words(bits) {
            let difference = word.bits(0..gates.len());
            backend.set(difference, maps.prod.times(pairs));
            backend.add(difference, Term::Copy(products.bits(gates)));
            backend.add(pairs, maps.spread.times(difference));
        }
    }
}

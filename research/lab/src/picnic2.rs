//! Picnic2's masks (§11.1 of `docs/specification.md`), which are the KKW sets' in another order.
//!
//! On its tapes, the two bits of each AND gate stand together. So each method here sorts the tapes
//! into fields, and leaves the rest to [`ForwardMasks`].

use std::ops::Range;
use std::sync::OnceLock;

use picnic_kernels::{Backend, Operations, Parts, Strings, Term};
use picnic_lowmc::{ForwardMasks, Matrix};
use picnic_mpcith::Shape;
use picnic_mpcith::kkw::{Circuit, Layout, Replay, Simulation, Tapes};
use zeroize::Zeroizing;

use crate::table::Table;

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

/// A cipher, masked as Picnic2 does it for so many parties.
pub(crate) struct Picnic2<'a> {
    pub(crate) masks: ForwardMasks<'a>,
    pub(crate) parties: usize,
}

impl Picnic2<'_> {
    /// The gates of each word, with their pairs on `tape` and their maps.
    fn words<'a>(
        &self,
        tape: Strings<'a>,
    ) -> impl Iterator<Item = (Range<usize>, Strings<'a>, &'static Maps)> {
        let Shape { input, gates, .. } = self.layout().shape;
        (0..gates).step_by(64).map(move |start| {
            let end = gates.min(start + 64);
            let pairs = tape.bits(input + 2 * start..input + 2 * end);
            (start..end, pairs, Maps::of(end - start))
        })
    }

    /// Copies so many tapes to the front of `scratch`, as `key_mask || fresh || prod`. Returns the
    /// copies, and the rest of `scratch`.
    fn sort<'s, 't>(
        &self,
        backend: Backend,
        (count, tape): (usize, impl Fn(usize) -> Strings<'t>),
        scratch: &'s mut [u64],
    ) -> (Parts<'s>, &'s mut [u64]) {
        let Layout {
            shape, tape: len, ..
        } = self.layout();
        let (n, lanes) = (shape.input, tape(0).lane_count());
        let ([all], rest) = Strings::carve(scratch, lanes, [Parts::total_len(count, len)]);
        let copies = all.parts(count, len);
        for (copy, tape) in copies.iter().zip((0..).map(tape)) {
            backend.set(copy.bits(0..n), Term::Copy(tape.bits(0..n)));
            let (fresh, prod) = (copy.bits(n..len), copy.bits(n + shape.gates..len));
            for (gates, pairs, maps) in self.words(tape) {
                backend.set(fresh.bits(gates.clone()), maps.fresh.times(pairs));
                backend.set(prod.bits(gates), maps.prod.times(pairs));
            }
        }
        (copies, rest)
    }
}

fn each<'a>(tapes: Parts<'a>) -> (usize, impl Fn(usize) -> Strings<'a>) {
    (tapes.count(), move |j| tapes.get(j))
}

impl Circuit for Picnic2<'_> {
    fn layout(&self) -> Layout {
        Layout {
            implies_output_mask: false,
            ..self.masks.layout()
        }
    }

    fn scratch_len(&self, width: usize) -> usize {
        let copies = Parts::total_len(self.parties, self.layout().tape);
        Strings::words(width, &[copies]) + self.masks.scratch_len(width)
    }

    fn preprocess(
        &self,
        backend: Backend,
        tapes: Tapes<'_>,
        aux: Strings<'_>,
        scratch: &mut [u64],
    ) {
        let (both, scratch) = self.sort(backend, (2, |i| [tapes.sum, tapes.last][i]), scratch);
        let (sum, last) = (both.get(0), both.get(1));
        (self.masks).preprocess(backend, Tapes { sum, last }, aux, scratch);
    }

    fn simulate(&self, backend: Backend, simulation: Simulation<'_>, scratch: &mut [u64]) {
        let (tapes, scratch) = self.sort(backend, each(simulation.tapes), scratch);
        (self.masks).simulate(
            backend,
            Simulation {
                tapes,
                ..simulation
            },
            scratch,
        );
    }

    fn correct(&self, backend: Backend, tape: Strings<'_>, aux: Strings<'_>) {
        let mut memory = Zeroizing::new(vec![0; tape.lane_count()]);
        let ([word], _) = Strings::carve(&mut memory, tape.lane_count(), [64]);
        for (gates, pairs, maps) in self.words(tape) {
            let difference = word.bits(0..gates.len());
            backend.set(difference, maps.prod.times(pairs));
            backend.add(difference, Term::Copy(aux.bits(gates)));
            backend.add(pairs, maps.spread.times(difference));
        }
    }

    fn broadcast(
        &self,
        backend: Backend,
        tapes: Parts<'_>,
        state: Strings<'_>,
        broadcasts: Parts<'_>,
        scratch: &mut [u64],
    ) {
        let (tapes, scratch) = self.sort(backend, each(tapes), scratch);
        (self.masks).broadcast(backend, tapes, state, broadcasts, scratch);
    }

    fn replay(&self, backend: Backend, replay: Replay<'_>, scratch: &mut [u64]) {
        let (tapes, scratch) = self.sort(backend, each(replay.tapes), scratch);
        (self.masks).replay(backend, Replay { tapes, ..replay }, scratch);
    }
}

//! The time that the Keccak permutations of an operation take, and nothing else.

use std::hint::black_box;

use picnic_bench::Fastest;
use picnic_signatures::hazmat::kernels::{Input, Rider, Sponge, Strings, Xof};
use picnic_signatures::hazmat::{self, SALT_LEN, System, kkw, zkbpp};
use picnic_signatures::{Backend, ParameterSet};

/// A number of permutations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Permutations {
    /// Those of short hashes, which can share a vector.
    parallel: f64,
    /// Those of the coins and the challenge, each of which waits for the one before.
    serial: f64,
}

/// The time that a permutation takes.
pub(crate) struct Costs {
    backend: Backend,
    lanes: Fastest,
    alone: Fastest,
}

/// One measurement takes this many vectors through this many permutations.
const GROUPS: usize = 4;
const BLOCKS: usize = 50;

impl Costs {
    pub(crate) fn new(backend: Backend) -> Self {
        let [lanes, alone] = [Fastest::default(); 2];
        Self {
            backend,
            lanes,
            alone,
        }
    }

    pub(crate) fn measure(&mut self) {
        // With a rate of one word, next to nothing but the permutation is timed.
        let (backend, xof) = (self.backend, Xof::new(8, 24, 0x1f));
        let mut memory = [0; 8 * GROUPS * BLOCKS];
        let (outputs, _) = Strings::carve(&mut memory, backend.width() * GROUPS, [64 * BLOCKS]);
        self.lanes
            .time(|| backend.hash(xof, &[Input::Bytes(&[])], &outputs, &mut Rider::none()));
        self.alone
            .time(|| _ = black_box(Sponge::new(backend, xof).absorb(&[0; 8 * BLOCKS])));
    }

    /// Per lane of a vector, and for a state by itself.
    pub(crate) fn micros(&self) -> [f64; 2] {
        let states = (self.backend.width() * GROUPS * BLOCKS) as f64;
        [
            self.lanes.micros() / states,
            self.alone.micros() / BLOCKS as f64,
        ]
    }

    pub(crate) fn floor(&self, Permutations { parallel, serial }: Permutations) -> f64 {
        let [per_lane, alone] = self.micros();
        match self.backend.width() {
            // The serial permutations can take one of the lanes.
            8 => ((parallel + serial) * per_lane).max(serial * alone),
            // One can run beside each vector.
            4 => parallel * per_lane + (serial - parallel / 4.0).max(0.0) * alone,
            _ => parallel * per_lane + serial * alone,
        }
    }
}

/// The lengths of a proof's strings, in bytes.
pub(crate) struct Lengths {
    pub(crate) level: u8,
    pub(crate) input: usize,
    pub(crate) gates: usize,
    pub(crate) output: usize,
    /// What a party of KKW draws, and what it broadcasts.
    pub(crate) tape: usize,
    pub(crate) broadcast: usize,
    /// The statement and the message, which enter the coins and the challenge.
    pub(crate) public: usize,
}

impl Lengths {
    fn hash(&self, input: usize, output: usize) -> f64 {
        let rate = match self.level {
            1 => Xof::SHAKE128.rate(),
            _ => Xof::SHAKE256.rate(),
        };
        (input / rate + output.div_ceil(rate)) as f64
    }

    /// The coins, and the challenge over a first message of `first` bytes.
    fn serial(&self, coins: usize, first: usize, digest: usize) -> [f64; 2] {
        let challenge = self.hash(first + SALT_LEN + self.public, digest);
        [
            self.hash(self.input + self.public + 2, coins + SALT_LEN) + challenge,
            challenge,
        ]
    }
}

/// The permutations to sign and to verify, as means over all challenges. Expanding the challenge,
/// a few more, is left out.
pub(crate) fn count(set: ParameterSet, message: usize) -> [Permutations; 2] {
    let scheme = hazmat::scheme(set);
    let block = scheme.cipher.block_len();
    let gates = scheme.cipher.shape().gates.div_ceil(8);
    let lengths = Lengths {
        level: set.level(),
        input: block,
        gates,
        output: block,
        tape: 2 * gates,
        broadcast: gates,
        public: 2 * block + message,
    };
    count_proof(&scheme.system, &lengths)
}

/// As [`count`], for any circuit.
pub(crate) fn count_proof(system: &System<'_>, lengths: &Lengths) -> [Permutations; 2] {
    let (parallel, serial) = match system {
        System::Zkbpp(params) => count_zkbpp(params, lengths),
        System::Kkw(params, _) => count_kkw(params, lengths),
    };
    [0, 1].map(|i| Permutations {
        parallel: parallel[i],
        serial: serial[i],
    })
}

fn count_zkbpp(params: &zkbpp::Params, lengths: &Lengths) -> ([f64; 2], [f64; 2]) {
    let (t, s, d) = (params.repetitions, params.seed_len, params.digest_len);
    let (b, a, y) = (lengths.input, lengths.gates, lengths.output);
    let (mut parallel, mut first) = (0.0, 1);
    for (from_tape, in_unruh) in [(b, 0), (b, 0), (0, b)] {
        let seed = lengths.hash(1 + s, d);
        parallel += seed + lengths.hash(d + SALT_LEN + 6, from_tape + a);
        parallel += seed + lengths.hash(1 + d + b + a + y, d);
        first += t * (y + d);
        if params.unruh {
            parallel += seed + lengths.hash(d + in_unruh + a + 2, s + in_unruh + a);
            first += t * (s + in_unruh + a);
        }
    }
    let sign = parallel * t as f64;
    (
        [sign, sign * 2.0 / 3.0],
        lengths.serial(3 * t * s, first, d),
    )
}

fn count_kkw(params: &kkw::Params, lengths: &Lengths) -> ([f64; 2], [f64; 2]) {
    let (n, t, u) = (params.parties, params.repetitions, params.opened);
    let (s, d, b, a) = (
        params.seed_len,
        params.digest_len,
        lengths.input,
        lengths.gates,
    );
    let seed = lengths.hash(1 + s + SALT_LEN + 4, 2 * s);
    let merkle = lengths.hash(1 + 2 * d + SALT_LEN + 2, d);
    let labelled = s + SALT_LEN + 4;
    let parties = n as f64 * lengths.hash(labelled, lengths.tape)
        + (n - 1) as f64 * lengths.hash(labelled, d)
        + lengths.hash(labelled + a, d);
    let preprocessing = (n - 1) as f64 * seed + parties + lengths.hash(n * d, d);
    let view = lengths.hash(b + n * lengths.broadcast, d);

    // The verifier expands the inner nodes with no opened leaf below, and folds the others.
    let (mut inner, mut free) = (0.0, 0.0);
    for height in 1..=t.next_power_of_two().ilog2() {
        for first in (0..t).step_by(1 << height) {
            let others = (t - (t - first).min(1 << height)) as f64;
            free += (0..u)
                .map(|i| (others - i as f64).max(0.0) / (t - i) as f64)
                .product::<f64>();
            inner += 1.0;
        }
    }
    let hidden = f64::from(n.ilog2()) * seed + parties / n as f64;
    let sign = t as f64 * (preprocessing + view) + inner * (seed + merkle);
    let verify = t as f64 * preprocessing
        + u as f64 * (view - hidden)
        + free * seed
        + (inner - free) * merkle;
    ([sign, verify], lengths.serial(s, (t + 1) * d, d))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures come from an independent count, which includes expanding the challenge.
    #[test]
    fn the_counts_are_the_known_ones() {
        for (set, expected) in [
            (ParameterSet::PICNIC_L1_FS, [(2628, 254), (1752, 191)]),
            (ParameterSet::PICNIC_L3_UR, [(9541, 1753), (6361, 1578)]),
            (ParameterSet::PICNIC_L5_FULL, [(7446, 1241), (4964, 931)]),
            (ParameterSet::PICNIC3_L1, [(15002, 53), (13037, 52)]),
            (ParameterSet::PICNIC3_L5, [(54706, 289), (44726, 288)]),
        ] {
            for (counted, (parallel, serial)) in count(set, 32).into_iter().zip(expected) {
                assert!(
                    (counted.parallel - f64::from(parallel)).abs() < 4.0,
                    "{set} {counted:?}"
                );
                assert!(
                    (counted.serial - f64::from(serial)).abs() < 5.0,
                    "{set} {counted:?}"
                );
            }
        }
    }
}

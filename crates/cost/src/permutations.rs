//! The permutations in a proof, from its parameters alone.

use picnic_signatures::ParameterSet;
use picnic_signatures::hazmat::kernels::Xof;
use picnic_signatures::hazmat::lowmc::BackwardMasks;
use picnic_signatures::hazmat::{self, SALT_LEN, Shape, System, kkw, zkbpp};

/// A number of permutations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Permutations {
    /// Those of short hashes, which can share a vector.
    pub parallel: f64,
    /// Those of the coins and the challenge, each of which waits for the one before.
    pub serial: f64,
}

impl Permutations {
    /// Both kinds together.
    pub fn total(self) -> f64 {
        self.parallel + self.serial
    }
}

/// The lengths of a proof's strings, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    /// What one permutation absorbs or squeezes.
    pub rate: usize,
    /// The circuit's secret input.
    pub input: usize,
    /// One bit for each AND gate.
    pub gates: usize,
    /// The circuit's output.
    pub output: usize,
    /// What a party of KKW draws.
    pub tape: usize,
    /// What a party of KKW broadcasts.
    pub broadcast: usize,
    /// The statement and the message, which enter the coins and the challenge.
    pub public: usize,
}

/// The rate of the SHAKE that a security level uses.
pub fn shake_rate(level: u8) -> usize {
    match level {
        1 => Xof::SHAKE128.rate(),
        _ => Xof::SHAKE256.rate(),
    }
}

impl Lengths {
    /// Those of a signature on `message` bytes. Only KKW uses more of the layout than its shape.
    pub fn signature(rate: usize, layout: kkw::Layout, message: usize) -> Self {
        let Shape {
            input,
            gates,
            output,
        } = layout.shape;
        let [input, gates, output, tape, broadcast] =
            [input, gates, output, layout.tape, layout.broadcast].map(|bits| bits.div_ceil(8));
        Self {
            rate,
            input,
            gates,
            output,
            tape,
            broadcast,
            public: 2 * output + message,
        }
    }

    fn hash(&self, input: usize, output: usize) -> f64 {
        (input / self.rate + output.div_ceil(self.rate)) as f64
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

/// The permutations to sign and to verify `message` bytes with a standard set.
pub fn count(set: ParameterSet, message: usize) -> [Permutations; 2] {
    let scheme = hazmat::scheme(set);
    let layout = BackwardMasks::layout_of(&scheme.cipher);
    count_proof(
        &scheme.system,
        &Lengths::signature(shake_rate(set.level()), layout, message),
    )
}

/// The permutations to prove and to verify, as means over all challenges. Expanding the challenge,
/// a few more, is left out.
pub fn count_proof(system: &System<'_>, lengths: &Lengths) -> [Permutations; 2] {
    match system {
        System::Zkbpp(params) => count_zkbpp(params, lengths),
        System::Kkw(params, _) => count_kkw(params, lengths),
    }
}

fn paired(parallel: [f64; 2], serial: [f64; 2]) -> [Permutations; 2] {
    [0, 1].map(|i| Permutations {
        parallel: parallel[i],
        serial: serial[i],
    })
}

/// [`count_proof`] for ZKB++.
pub fn count_zkbpp(params: &zkbpp::Params, lengths: &Lengths) -> [Permutations; 2] {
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
    paired(
        [sign, sign * 2.0 / 3.0],
        lengths.serial(3 * t * s, first, d),
    )
}

/// [`count_proof`] for KKW.
pub fn count_kkw(params: &kkw::Params, lengths: &Lengths) -> [Permutations; 2] {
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
    let committed = usize::from(params.separate_commitments) + labelled;
    // A commitment that is not separate is the start of a tape, and costs nothing more.
    let hashed = if params.separate_commitments {
        n - 1
    } else {
        0
    };
    let parties = n as f64 * lengths.hash(labelled, lengths.tape)
        + hashed as f64 * lengths.hash(committed, d)
        + lengths.hash(committed + a, d);
    let preprocessing = (n - 1) as f64 * seed + parties + lengths.hash(n * d, d);
    let view = lengths.hash(b + n * lengths.broadcast, d);

    // The verifier expands the inner nodes with no opened leaf below, and folds the others.
    let is_free = |leaves: usize| -> f64 {
        let misses = |i: usize| (t - i).saturating_sub(leaves) as f64 / (t - i) as f64;
        (0..u).map(misses).product()
    };
    let (mut inner, mut free) = (0.0, 0.0);
    for leaves in (1..=t.next_power_of_two().ilog2()).map(|height| 1 << height) {
        inner += t.div_ceil(leaves) as f64;
        free += (t / leaves) as f64 * is_free(leaves);
        if !t.is_multiple_of(leaves) {
            free += is_free(t % leaves);
        }
    }
    let hidden = (n as f64).log2() * seed + parties / n as f64;
    let sign = t as f64 * (preprocessing + view) + inner * (seed + merkle);
    let verify = t as f64 * preprocessing
        + u as f64 * (view - hidden)
        + free * seed
        + (inner - free) * merkle;
    paired([sign, verify], lengths.serial(s, (t + 1) * d, d))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures come from an independent count, which includes expanding the challenge, and
    /// the 15 commitments per repetition that Picnic3 can copy.
    #[test]
    fn the_counts_are_the_known_ones() {
        for (set, expected) in [
            (ParameterSet::PICNIC_L1_FS, [(2628, 254), (1752, 191)]),
            (ParameterSet::PICNIC_L3_UR, [(9541, 1753), (6361, 1578)]),
            (ParameterSet::PICNIC_L5_FULL, [(7446, 1241), (4964, 931)]),
            (
                ParameterSet::PICNIC3_L1,
                [(15002 - 3750, 53), (13037 - 3716, 52)],
            ),
            (
                ParameterSet::PICNIC3_L5,
                [(54706 - 9015, 289), (44726 - 8951, 288)],
            ),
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

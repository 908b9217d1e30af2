//! The Keccak-p[1600] permutation (FIPS 202, section 3), on any number of states at once.

use crate::lanes::Lanes;

/// The round constants, from the shift register of FIPS 202's algorithm 5.
const IOTA: [u64; 24] = {
    let mut constants = [0; 24];
    let mut register = 1u8;
    let mut step = 0;
    while step < 24 * 7 {
        constants[step / 7] |= ((register & 1) as u64) << ((1 << (step % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// Applies the last `rounds` rounds, an even number. Word `(x, y)` is `state[x + 5 * y]`.
#[inline(always)]
pub(crate) fn permute<V: Lanes>(state: &mut [V; 25], rounds: usize) {
    let mut a = *state;
    // Two rounds at a time let the words return to their registers without being copied.
    for &[first, second] in IOTA[24 - rounds..].as_chunks().0 {
        a = round(&round(&a, first), second);
    }
    *state = a;
}

#[inline(always)]
fn round<V: Lanes>(a: &[V; 25], iota: u64) -> [V; 25] {
    let mut parity = [a[0]; 5];
    for x in 0..5 {
        parity[x] = a[x].xor3(a[x + 5], a[x + 10]).xor3(a[x + 15], a[x + 20]);
    }

    let mut out = *a;
    // Each line makes one output plane. It lists the words that π moves there, with their ρ offsets.
    macro_rules! plane {
        ($y:literal: $($word:literal << $rho:literal),*) => {
            let b = [$(a[$word].theta_rho::<{ (64 - $rho) % 64 }>(
                parity[($word + 4) % 5],
                parity[($word + 1) % 5],
            )),*];
            for x in 0..5 {
                out[x + 5 * $y] = b[x].chi(b[(x + 1) % 5], b[(x + 2) % 5]);
            }
        };
    }
    plane!(0: 0 << 0, 6 << 44, 12 << 43, 18 << 21, 24 << 14);
    plane!(1: 3 << 28, 9 << 20, 10 << 3, 16 << 45, 22 << 61);
    plane!(2: 1 << 1, 7 << 6, 13 << 25, 19 << 8, 20 << 18);
    plane!(3: 4 << 27, 5 << 36, 11 << 10, 17 << 15, 23 << 56);
    plane!(4: 2 << 62, 8 << 55, 14 << 39, 15 << 41, 21 << 2);

    out[0] = out[0].xor(V::splat(iota));
    out
}

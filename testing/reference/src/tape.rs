//! What a KKW party reads from its tape. Specification 8.1 and 13.3.
//!
//! The two formats put their random masks in different places. Picnic3 draws the mask on each
//! round's *input*, which works because every bit of its state goes through an S-box. The KKW sets
//! draw masks for the key and for each AND gate's *output*, and carry them through the cipher.
//!
//! Every function here is linear. On the XOR of all tapes, it gives the XOR of all shares.

use crate::bits::Bits;
use crate::{Format, Params};

/// The length of a tape in bytes.
pub(crate) fn len(params: &Params) -> usize {
    match params.format {
        Format::Standard => 2 * params.gates_len(),
        Format::Ours => (params.n + 2 * params.gates()).div_ceil(8),
    }
}

/// `mask_j`: the party's share of the mask on the state before each round, and after the last.
pub(crate) fn masks(params: &Params, tape: &[u8]) -> Vec<Bits> {
    let (n, lowmc) = (params.n, params.lowmc());
    match params.format {
        // The output has no mask, so that anyone can compare it with `C`.
        Format::Standard => {
            let drawn = (0..params.r).map(|i| Bits::read(tape, 2 * n * i, n));
            drawn.chain([Bits::zero(n)]).collect()
        }
        // A mask goes the way of the state, with a fresh one in place of each AND gate.
        Format::Ours => {
            let key_mask = Bits::read(tape, 0, n);
            let mut masks = vec![&lowmc.k_0 * &key_mask];
            for (i, round) in lowmc.rounds.iter().enumerate() {
                let fresh = fresh(params, tape, i);
                masks.push(lowmc.linear_part(round, &masks[i], &fresh, &key_mask));
            }
            masks
        }
    }
}

/// `fresh_j`: its share of the mask on the output of each AND gate of round `i`, counted from 0.
///
/// Picnic3 has none. Its preprocessing works that mask out, and adds it to `aux`.
pub(crate) fn fresh(params: &Params, tape: &[u8], i: usize) -> Bits {
    let gates = 3 * params.s;
    match params.format {
        Format::Standard => Bits::zero(gates),
        Format::Ours => Bits::read(tape, params.n + gates * i, gates),
    }
}

/// `prod_j`: its share of the AND of the masks on each of those gates' inputs.
pub(crate) fn prod(params: &Params, tape: &[u8], i: usize) -> Bits {
    let (n, gates) = (params.n, 3 * params.s);
    match params.format {
        Format::Standard => Bits::read(tape, 2 * n * i + n, gates),
        Format::Ours => Bits::read(tape, n + params.gates() + gates * i, gates),
    }
}

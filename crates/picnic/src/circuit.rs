//! What both proof systems know of the statement that they prove.

/// The sizes of a Boolean circuit, in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The secret input.
    pub input: usize,
    /// The AND gates.
    pub gates: usize,
    /// The public output.
    pub output: usize,
}

/// A secret input, and one plain evaluation of the circuit on it.
///
/// The shares of every wire add up to its plain value, which saves the prover a party's worth of
/// work in each repetition. Bit 0 of each string is the most significant bit of its first word.
#[derive(Clone, Copy)]
pub struct Witness<'a> {
    /// The secret input.
    pub input: &'a [u64],
    /// The operands of the AND gates, in a layout that only the circuit need know.
    pub wires: &'a [u64],
    /// The output of each AND gate.
    pub gates: &'a [u64],
}

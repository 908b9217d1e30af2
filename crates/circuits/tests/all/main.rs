//! The public interface. One program, because linking takes longer than most of the tests.

mod bristol;
mod builder;
mod proofs;
mod random;
mod sample;

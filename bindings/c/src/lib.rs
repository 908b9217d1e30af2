//! The C interface of libpicnic 3.0.18, over `picnic-signatures`. `include/picnic.h` specifies it.
//!
//! The interface exists once for keys that name their parameter set, and once for
//! each set. [`exports`] stamps out the symbols, and [`operations`] implements each function once.
//!
//! # Safety
//!
//! The `unsafe` functions of this crate share the header's contract. Each pointer is null, or
//! points to the struct that the header names or to as many bytes as the length beside it says.
//! Pointers may be unaligned and may overlap, and outputs may be uninitialised. So results are
//! computed in memory of our own, and copied out once the inputs are no longer borrowed. A stream
//! is null, or came from `picnic_stream_new` and has not been freed.

mod boundary;
mod exports;
mod keys;
mod operations;
mod sets;
mod stream;

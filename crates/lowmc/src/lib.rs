//! Makes LowMC instances, and the tables from which `picnic-signatures` evaluates them.
//!
//! Everything here is public data, and nothing here handles a key. `picnic-signatures` runs this
//! crate at build time for the six standard instances, so its source holds no constants.
//!
//! ```
//! use picnic_lowmc::Instance;
//!
//! let instance = Instance::generate(129, 43, 4);
//! assert_eq!(instance.linear_layers.len(), 4);
//! assert!(!instance.cipher_tables().is_empty());
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod grain;
mod instance;
mod matrix;
mod tables;

pub use grain::Grain;
pub use instance::Instance;
pub use matrix::Matrix;

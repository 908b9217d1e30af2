//! The Picnic post-quantum signature scheme: all twelve parameter sets, byte-compatible with the official library.

//! SIMD kernels of picnic-signatures: Keccak, GF(2) products and S-box layers over many strings at once.

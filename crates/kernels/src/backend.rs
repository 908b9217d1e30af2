//! The choice of instruction set, and the safe way into its kernels.

use core::fmt;

use crate::arch::{self, Kernels};
use crate::combine::Term;
use crate::hash::Input;
use crate::product::{MAX_COLUMNS, Matrix, Product};
use crate::slices::{Bundle, Direction, Slice};
use crate::sponge::{Rider, Xof};
use crate::strings::Strings;
use crate::window::Mode;

/// Kernels that this CPU can run. All backends compute the same results.
// Invariant: `is_supported` has returned true.
#[derive(Clone, Copy)]
pub struct Backend(&'static Kernels);

impl Backend {
    /// Plain 64-bit arithmetic, which runs anywhere.
    pub const PORTABLE: Self = Self(&arch::portable::PORTABLE);

    /// The names of the backends of all architectures.
    pub const NAMES: [&str; 4] = ["portable", "avx2", "avx512", "neon"];

    /// The fastest backend for this CPU.
    pub fn detect() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }

    /// Every backend that this CPU can run, fastest first. Two that differ only in an optional
    /// extension, such as GFNI, have the same name.
    pub fn available() -> impl Iterator<Item = Self> {
        let supported = arch::ALL.iter().filter(|kernels| (kernels.is_supported)());
        supported.map(|kernels| Self(kernels))
    }

    /// The fastest backend of this name, if this CPU can run one.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::available().find(|backend| backend.name() == name)
    }

    /// One of [`NAMES`](Self::NAMES).
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The instruction sets in use, such as `AVX-512 + GFNI`.
    pub fn description(self) -> &'static str {
        self.0.description
    }

    /// How many Keccak states are permuted at once.
    pub fn width(self) -> usize {
        self.0.width
    }

    /// Hashes each lane's concatenated `inputs`, and cuts the result into its `outputs`.
    ///
    /// An output takes a whole number of bytes from the hash. It must start on a word, and the rest
    /// of its last word is overwritten. It may also be an input.
    pub fn hash(
        self,
        xof: Xof,
        inputs: &[Input<'_>],
        outputs: &[Strings<'_>],
        rider: &mut Rider<'_>,
    ) {
        let lanes = outputs[0].lane_count();
        let fits = |strings: &Strings<'_>| strings.offset() == 0 && strings.lane_count() == lanes;
        assert!(outputs.iter().all(|out| fits(out) && !out.is_shared()));
        assert!(inputs.iter().all(|input| match input {
            Input::Bytes(_) => true,
            Input::Each(strings) => fits(strings),
            Input::Parts(parts) => fits(&parts.get(0)),
        }));
        #[cfg(feature = "haraka")]
        if xof == Xof::HARAKA {
            // SAFETY: the assertions are the kernel's contract.
            return unsafe { crate::haraka::hash(self, inputs, outputs) };
        }
        // SAFETY: the CPU has the instructions, and the assertions are the kernel's contract.
        unsafe { (self.0.hash)(xof, inputs, outputs, rider) }
    }

    /// `out = term` in every lane.
    #[inline]
    pub fn set(self, out: Strings<'_>, term: Term<'_>) {
        self.evaluate(&out, Mode::Set, &term);
    }

    /// `out ^= term` in every lane.
    #[inline]
    pub fn add(self, out: Strings<'_>, term: Term<'_>) {
        self.evaluate(&out, Mode::Add, &term);
    }

    #[inline]
    fn evaluate(self, out: &Strings<'_>, mode: Mode, term: &Term<'_>) {
        match term {
            Term::Product(matrix, x) => self.multiply(out, mode, matrix, x),
            // SAFETY: the CPU has the instructions, and the kernel checks its own operands.
            _ => unsafe { (self.0.combine)(out, mode, term) },
        }
    }

    fn multiply(self, out: &Strings<'_>, mode: Mode, matrix: &Matrix<'_>, x: &Strings<'_>) {
        assert!(matrix.size() == (out.bit_len(), x.bit_len()) && x.bit_len() > 0);
        assert!(!out.is_shared() && (x.is_shared() || x.lane_count() == out.lane_count()));
        for start in (0..x.bit_len()).step_by(MAX_COLUMNS) {
            let matrix = matrix.columns_from(start);
            let product = Product {
                out: *out,
                mode: if start == 0 { mode } else { Mode::Add },
                matrix,
                x: x.bits(start..start + matrix.size().1),
            };
            // SAFETY: the CPU has the instructions, and the assertions are the product's invariant.
            unsafe { (self.0.multiply)(&product) }
        }
    }

    /// Sets `slices[i]` to bit `64 * word + i` of the bundle, and to zero in the lanes that it
    /// leaves empty. Slices past the end of the strings are of no use.
    #[inline]
    pub fn slice(self, bundle: Bundle<'_>, word: usize, slices: &mut [Slice; 64]) {
        // SAFETY: the CPU has the instructions, and the kernel checks its own operands.
        unsafe { (self.0.transpose)(&bundle, word, slices, Direction::SetSlices) }
    }

    /// Adds `slices[i]` to bit `64 * word + i` of the bundle, where it has one, and scrambles them.
    #[inline]
    pub fn add_slices(self, bundle: Bundle<'_>, word: usize, slices: &mut [Slice; 64]) {
        // SAFETY: the CPU has the instructions, and the kernel checks its own operands.
        unsafe { (self.0.transpose)(&bundle, word, slices, Direction::AddToStrings) }
    }

    /// Runs `task` compiled for this backend's vectors, which then hold a [`Slice`]. That reaches
    /// only as far as inlining does, so mark the closure and all it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn specialize<T>(self, task: impl FnOnce() -> T) -> T {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        match self.name() {
            // SAFETY: the backend of this name has checked the CPU for these instructions.
            "avx512" => return unsafe { arch::x86_64::with_avx512(task) },
            // SAFETY: so has this one.
            "avx2" => return unsafe { arch::x86_64::with_avx2(task) },
            _ => {}
        }
        task()
    }

    pub(crate) fn permute(self, state: &mut [u64; 25], rounds: usize) {
        // SAFETY: the CPU has the instructions.
        unsafe { (self.0.permute)(state, rounds) }
    }
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.0, other.0)
    }
}

impl Eq for Backend {}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.description())
    }
}

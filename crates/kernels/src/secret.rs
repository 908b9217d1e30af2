//! Wiping secrets, and telling Valgrind which values they are.

/// Zeroes memory in a way that the compiler may not remove, at the speed of `memset`.
#[inline]
pub fn wipe<T: Copy + Default>(memory: &mut [T]) {
    memory.fill(T::default());
    zeroize::optimization_barrier(memory);
}

/// The bytes of stack below which no call of signing goes. The kernels keep their tables elsewhere.
///
/// Frames are as large as the compiler makes them, so this is checked by a test of the release
/// build. Without optimisation they are several times larger.
pub const SIGNING_STACK: usize = if cfg!(debug_assertions) {
    ANY_STACK
} else {
    9_728
};

/// The same for work whose kernels may keep their tables on the stack.
pub const ANY_STACK: usize = 32 << 10;

/// Zeroes [`SIGNING_STACK`] bytes of the stack below the caller.
#[inline(always)]
pub fn wipe_stack() {
    wipe_stack_by::<SIGNING_STACK>();
}

/// Zeroes this many bytes of the stack below the caller, where the frames of its calls were.
#[inline(never)]
pub fn wipe_stack_by<const BYTES: usize>() {
    // A variable, because a reference to the bare array would point to a constant.
    let zeros = [0u8; BYTES];
    zeroize::optimization_barrier(&zeros);
}

/// Marks a value as secret. With the `valgrind` feature, Memcheck then reports any branch or
/// address that depends on it. Without, this does nothing.
#[inline]
pub fn classify<T: ?Sized>(value: &mut T) {
    const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;
    memcheck(MAKE_MEM_UNDEFINED, value);
}

/// Marks a value that was computed from secrets as public. See [`classify`].
#[inline]
pub fn declassify<T: ?Sized>(value: &mut T) {
    const MAKE_MEM_DEFINED: usize = 0x4d43_0002;
    memcheck(MAKE_MEM_DEFINED, value);
}

#[cfg(all(feature = "valgrind", target_arch = "x86_64"))]
#[inline]
fn memcheck<T: ?Sized>(request: usize, value: &mut T) {
    let len = size_of_val(value);
    let address = core::ptr::from_mut(value).cast::<u8>().expose_provenance();
    let arguments = [request, address, len, 0, 0, 0];
    // SAFETY: the rotations add up to 128 and the exchange is with itself, so a CPU does nothing.
    // Valgrind takes the sequence as a request with its arguments at rax and its result in rdx.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") 0usize => _,
            options(nostack),
        );
    }
}

#[cfg(not(all(feature = "valgrind", target_arch = "x86_64")))]
#[inline]
fn memcheck<T: ?Sized>(_request: usize, _value: &mut T) {}

//! Wiping secrets, and telling Valgrind which values they are.

/// Zeroes memory in a way that the compiler may not remove, at the speed of `memset`.
#[inline]
pub fn wipe<T: Copy + Default>(memory: &mut [T]) {
    memory.fill(T::default());
    zeroize::optimization_barrier(memory);
}

/// Zeroes the stack below the caller, as deep as kernels that it has called can have used it.
#[inline(never)]
pub fn wipe_stack() {
    // A variable, because a reference to the bare array would point to a constant.
    let zeros = [0u64; 4 * 1024];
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

//! The processor's settings for floating-point numbers. A host game, or a library in its process,
//! may have it flush the smallest numbers to zero, which would change the bits of a match.
#![allow(
    unsafe_code,
    reason = "the register belongs to the host, and Rust has no safe call for it"
)]

use std::marker::PhantomData;

#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    pub type Bits = u32;
    /// Flush to zero, the way of rounding, and denormals are zero, in MXCSR.
    pub const UNUSUAL: Bits = 0x8000 | 0x6000 | 0x40;

    pub fn read() -> Bits {
        let mut bits = 0;
        // SAFETY: it writes four bytes to a place that has them.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits
    }

    pub fn write(bits: Bits) {
        // SAFETY: these are the bits that were read, or those with the settings that Rust assumes.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Bits = u64;
    /// Flush to zero, and the way of rounding, in FPCR.
    pub const UNUSUAL: Bits = 1 << 24 | 0b11 << 22;

    pub fn read() -> Bits {
        let bits;
        // SAFETY: any program may read this register.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    pub fn write(bits: Bits) {
        // SAFETY: these are the bits that were read, or those with the settings that Rust assumes.
        unsafe { asm!("msr fpcr, {}", in(reg) bits, options(nostack)) };
    }
}

/// WebAssembly has no such settings.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub type Bits = u32;
    pub const UNUSUAL: Bits = 0;

    pub fn read() -> Bits {
        0
    }

    pub fn write(_: Bits) {}
}

/// While it lives, this thread has the standard settings, and so has any thread that it starts. The host then gets its own back.
#[must_use]
pub struct StandardFloats {
    of_host: Option<register::Bits>,
    /// The register is a thread's own.
    on_this_thread: PhantomData<*const ()>,
}

impl StandardFloats {
    /// It costs next to nothing where the settings are standard already.
    pub fn set() -> Self {
        let bits = register::read();
        let standard = bits & !register::UNUSUAL;
        if bits != standard {
            register::write(standard);
        }
        Self { of_host: (bits != standard).then_some(bits), on_this_thread: PhantomData }
    }
}

impl Drop for StandardFloats {
    fn drop(&mut self) {
        self.of_host.into_iter().for_each(register::write);
    }
}

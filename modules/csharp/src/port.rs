//! What C# is lent for the length of one request. `Bridge.cs` has its twin.
#![expect(unsafe_code, reason = "foreign bindings")]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use keel::prelude::*;

use crate::face;

/// C# sees the fields up to `reply_length`.
#[repr(C)]
pub struct Port<'a> {
    call: Option<unsafe extern "system" fn(&mut Port, u32, u32, *const u8, usize) -> u32>,
    answer: unsafe extern "system" fn(&mut Port, *const u8, usize),
    from_angle: extern "system" fn(f32, &mut [f32; 2]),
    reply: *const u8,
    reply_length: usize,
    ctx: Option<&'a Context>,
    /// The reply to the last call, and in the end the answer.
    bytes: Vec<u8>,
}

impl<'a> Port<'a> {
    pub fn new(ctx: Option<&'a Context>) -> Self {
        Self {
            call: ctx.and(Some(call)),
            answer,
            from_angle,
            reply: ptr::null(),
            reply_length: 0,
            ctx,
            bytes: Vec::new(),
        }
    }

    pub fn into_answer(self) -> Vec<u8> {
        self.bytes
    }
}

/// # Safety
/// `start` is that of `length` bytes, which stay as they are. It is null if there are none.
unsafe fn lent<'a>(start: *const u8, length: usize) -> &'a [u8] {
    match length {
        0 => &[],
        // SAFETY: the caller's promise.
        _ => unsafe { slice::from_raw_parts(start, length) },
    }
}

unsafe extern "system" fn call(
    port: &mut Port,
    service: u32,
    function: u32,
    input: *const u8,
    length: usize,
) -> u32 {
    // SAFETY: C# pins its arguments. They are copied, since a nested request would reuse them.
    let input = unsafe { lent(input, length) }.to_vec();
    let ctx = port.ctx;
    let work = || {
        face::call(
            ctx.expect("`call` is lent with one"),
            service,
            function,
            &input,
        )
    };
    let panicked = |_| Err(Error::new("the `csharp` module panicked"));
    let (status, bytes) = match catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked) {
        Ok(bytes) => (0, bytes),
        Err(error) => (error.kind() as u32 + 1, error.to_string().into_bytes()),
    };
    port.bytes = bytes;
    (port.reply, port.reply_length) = (port.bytes.as_ptr(), port.bytes.len());
    status
}

unsafe extern "system" fn answer(port: &mut Port, start: *const u8, length: usize) {
    // SAFETY: C# pins its answer.
    port.bytes = unsafe { lent(start, length) }.to_vec();
}

/// .NET's sine is the system's, which differs from glam's in the last bit.
extern "system" fn from_angle(radians: f32, direction: &mut [f32; 2]) {
    *direction = Vec2::from_angle(radians).to_array();
}

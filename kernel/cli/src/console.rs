//! Standard input and output, which belong to the process and so outlast any module.

use std::io::{self, BufRead, Read, Write};

use keel_abi::Result;
use keel_kernel::Outside;

/// The longest line of input that is read whole.
const MAX_LINE: u64 = 256 << 20;

/// Prints a result. A reader that has gone away, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Takes standard output for replies, and sends whatever else is printed to standard error.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a foreign binding")]
pub fn take_output() -> Result<Box<dyn Write>> {
    use std::os::fd::AsFd;
    let replies = std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // SAFETY: both descriptors stay open, and nothing has been printed yet.
    if unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) } < 0 {
        return Err(io::Error::last_os_error().into());
    }
    Ok(Box::new(replies))
}

/// The same on Windows, where Rust and .NET print to a handle, and C to a descriptor.
#[cfg(windows)]
#[expect(unsafe_code, reason = "a foreign binding")]
pub fn take_output() -> Result<Box<dyn Write>> {
    use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
    const STANDARD_OUTPUT: u32 = -11_i32 as u32;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
    }
    let replies = std::fs::File::from(io::stdout().as_handle().try_clone_to_owned()?);
    // SAFETY: standard error stays open, and nothing has been printed yet.
    unsafe {
        libc::dup2(2, 1);
        if SetStdHandle(STANDARD_OUTPUT, io::stderr().as_raw_handle()) == 0 {
            return Err(io::Error::last_os_error().into());
        }
    }
    Ok(Box::new(replies))
}

/// Hands each line of standard input to the kernel, from a thread of its own.
pub fn forward_input(outside: Outside) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let mut line = Vec::new();
            let Ok(1..) = (&mut input).take(MAX_LINE).read_until(b'\n', &mut line) else {
                return outside.line(None);
            };
            if line.len() as u64 == MAX_LINE {
                tracing::error!("a line of input is past the limit of 256 MB");
                _ = input.skip_until(b'\n');
                // What is left of it is answered as a request that cannot be parsed.
                line.truncate(64);
            }
            outside.line(Some(
                String::from_utf8_lossy(line.trim_ascii_end()).into_owned(),
            ));
        }
    });
}

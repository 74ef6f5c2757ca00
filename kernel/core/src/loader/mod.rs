//! Turns a library, or a header that is linked in, into an [`Image`] that is safe to start.
#![expect(unsafe_code, reason = "the loader")]

mod c;
mod copies;
mod descriptor;
mod inspect;
mod layout;
mod system;

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use keel_abi::boundary::{ABI_MAJOR, ABI_MINOR, Header};
use keel_abi::manifest::{Manifest, Topic};
use keel_abi::{Data, Error, Result, Value};

pub use copies::Copies;
use copies::Copy;
pub use descriptor::Descriptor;

/// The executable must answer `PROBE_ARGUMENT LIBRARY` by calling [`probe`] and exiting with zero.
pub const PROBE_ARGUMENT: &str = "--probe-library";
/// Names the header to the probe, which then need not read the whole file.
const PROBE_SYMBOL: &str = "KEEL_PROBE_SYMBOL";
const PROBE_PATIENCE: Duration = Duration::from_secs(30);

/// A module's code, checked and mapped. It is never unmapped, since pointers into it live on in
/// layouts, vectors and threads; dropping it only gives its pages back.
pub struct Image {
    pub descriptor: Descriptor,
    pub manifest: Manifest,
    /// The manifest's topics, to share with the messages sent on them.
    pub topics: Vec<Arc<Topic>>,
    /// A hash of the library; zero if it is linked in.
    pub hash: u64,
    _copy: Option<Copy>,
}

impl Image {
    /// Loads a private copy of a library, after trying it in a child process.
    pub fn load(library: &Path, bytes: &[u8], hash: u64, copies: &Copies) -> Result<Self> {
        let symbol = inspect::module_symbol(bytes)?;
        system::check_room_for_another()?;
        let copy = copies.write(library, bytes)?;
        try_in_child(copy.path(), &symbol)?;
        let image = Self::from_header(open(copy.path(), &symbol)?, Some(copy))?;
        Ok(Self { hash, ..image })
    }

    pub fn linked(header: &'static Header) -> Result<Self> {
        Self::from_header(header, None)
    }

    fn from_header(header: *const Header, copy: Option<Copy>) -> Result<Self> {
        // SAFETY: every version of the header starts with these two numbers.
        let [major, minor] = unsafe { header.cast::<[u32; 2]>().read() };
        if major != ABI_MAJOR {
            return Err(Error::invalid(format_args!(
                "it was built for ABI version {major}.{minor}, and this kernel has \
                 {ABI_MAJOR}.{ABI_MINOR}; rebuild it with this engine's SDK"
            )));
        }
        // SAFETY: the version has just been checked.
        let descriptor = unsafe { Descriptor::read(header) }?;
        let described = descriptor.describe().into_result();
        let described = described.map_err(|error| error.at("in `declare`"))?;
        let manifest =
            Manifest::from_value_strict(&Value::from_bytes(&described)?).map_err(|error| {
                let lack =
                    format!("it needs a newer kernel (it was built for ABI {major}.{minor})");
                error.at(lack)
            })?;
        Ok(Self {
            descriptor,
            topics: manifest.topics.iter().cloned().map(Arc::new).collect(),
            manifest,
            hash: 0,
            _copy: copy,
        })
    }
}

/// Loads a library as the kernel would. All that matters is whether the process survives: any
/// orderly error is met again, and reported, by the kernel itself.
pub fn probe(library: &Path) {
    system::crash_quietly();
    let symbol = std::env::var(PROBE_SYMBOL).unwrap_or_default();
    _ = open(library, &symbol).and_then(|header| Image::from_header(header, None));
}

fn open(path: &Path, symbol: &str) -> Result<*const Header> {
    let explain = |error: libloading::Error| {
        let cause = std::error::Error::source(&error).map(ToString::to_string);
        let cause = cause.unwrap_or_else(|| error.to_string());
        let cause = cause.replace(&format!("{}: ", path.display()), "");
        Error::new(format_args!("the system cannot load it: {cause}"))
    };
    // SAFETY: loading runs the library's constructors, which the user asked for by naming it. The
    // library is leaked, so the address stays good.
    unsafe {
        let library = Box::leak(Box::new(system::load(path).map_err(explain)?));
        Ok(*library.get::<*const Header>(symbol).map_err(explain)?)
    }
}

fn try_in_child(copy: &Path, symbol: &str) -> Result<()> {
    // A rebuild may have replaced the executable's file, and Linux can still run this process's.
    let executable = std::env::current_exe().ok().filter(|file| file.is_file());
    let executable = executable.unwrap_or_else(|| "/proc/self/exe".into());
    let mut child = Command::new(executable)
        .arg(PROBE_ARGUMENT)
        .arg(copy)
        .env(PROBE_SYMBOL, symbol)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let deadline = Instant::now() + PROBE_PATIENCE;
    while Instant::now() < deadline {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => {
                return Err(Error::invalid(format_args!(
                    "it crashed a test process that loaded it ({status}); \
                     it is half-written, or a static constructor is faulty"
                )));
            }
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    }
    child.kill()?;
    child.wait()?;
    Err(Error::invalid("it hung a test process that loaded it"))
}

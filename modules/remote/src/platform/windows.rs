//! A named pipe that only its owner can open. The temporary folder is the user's own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use interprocess::ConnectWaitMode;
use interprocess::local_socket::Stream;
use interprocess::os::windows::named_pipe::pipe_mode::Bytes;
use interprocess::os::windows::named_pipe::{
    DuplexPipeStream, PipeListener, PipeListenerOptions, local_socket,
};
use interprocess::os::windows::security_descriptor::SecurityDescriptor;
use keel::Result;

pub type Listener = PipeListener<Bytes, Bytes>;

/// No more than this moves in a frame, and a local socket's own is 512.
const BUFFER_BYTES: u32 = 1 << 20;

/// What connecting to a killed engine gives.
pub const NOBODY_LISTENS: io::ErrorKind = io::ErrorKind::NotFound;
pub const ADVICE: &str = "set TMP to a folder of your own";

pub fn folder() -> Result<PathBuf> {
    Ok(env::temp_dir().join("keel-remote"))
}

pub fn create_private(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn check_private(folder: &Path) -> io::Result<()> {
    fs::metadata(folder).map(drop)
}

/// Each pipe has a new name, which the file `socket` holds: the one from before a swap of this
/// module keeps its name until its last client lets go.
pub fn listen(socket: &Path) -> io::Result<Listener> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let name = format!(r"\\.\pipe\keel-{}-{}", std::process::id(), now.as_nanos());
    let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
    let listener = PipeListenerOptions::new()
        .path(name.as_str())
        .nonblocking(true)
        .input_buffer_size_hint(BUFFER_BYTES)
        .output_buffer_size_hint(BUFFER_BYTES)
        .security_descriptor(Some(owner_only))
        .create_duplex()?;
    fs::write(socket, &name)?;
    Ok(listener)
}

pub fn accept(listener: &Listener) -> io::Result<Stream> {
    Ok(local_socket::Stream::from(listener.accept()?).into())
}

pub fn connect(socket: &Path, wait: ConnectWaitMode) -> io::Result<Stream> {
    let name = fs::read_to_string(socket)?;
    let pipe = DuplexPipeStream::<Bytes>::connect_by_path_with_wait_mode(name, wait)?;
    pipe.set_nonblocking(true)?;
    Ok(local_socket::Stream::from(pipe).into())
}

/// An empty pipe and a closed one both read as nothing, but only a closed one refuses a write.
pub fn has_closed(mut stream: &Stream) -> bool {
    stream.write(&[]).is_err()
}

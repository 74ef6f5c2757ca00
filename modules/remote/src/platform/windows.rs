//! A named pipe that only its owner can open. The temporary folder is the user's own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use interprocess::local_socket::{
    GenericNamespaced, Listener, ListenerOptions, Name, Stream, ToNsName,
};
use interprocess::os::windows::local_socket::ListenerOptionsExt;
use interprocess::os::windows::security_descriptor::SecurityDescriptor;
use keel::Result;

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

pub fn name(socket: &Path) -> io::Result<Name<'static>> {
    let pid = socket.file_stem().unwrap_or_default().display();
    format!("keel-remote-{pid}").to_ns_name::<GenericNamespaced>()
}

pub fn listen(options: ListenerOptions, _socket: &Path) -> io::Result<Listener> {
    let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
    options.security_descriptor(owner_only).create_sync()
}

/// A pipe can't be deleted from under its engine.
pub fn may_listen(_socket: &Path) -> bool {
    true
}

/// An empty pipe and a closed one both read as nothing, but only a closed one refuses a write.
pub fn has_closed(mut stream: &Stream) -> bool {
    stream.write(&[]).is_err()
}

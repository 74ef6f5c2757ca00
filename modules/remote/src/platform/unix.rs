//! A Unix socket, in a folder that only its owner can enter.

use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use interprocess::ConnectWaitMode;
pub use interprocess::local_socket::Listener;
use interprocess::local_socket::traits::Listener as _;
use interprocess::local_socket::{
    ConnectOptions, GenericFilePath, ListenerNonblockingMode, ListenerOptions, Stream, ToFsName,
};
use keel::{Error, Result};

/// What connecting to a killed engine gives.
pub const NOBODY_LISTENS: io::ErrorKind = io::ErrorKind::ConnectionRefused;
pub const ADVICE: &str = "set XDG_RUNTIME_DIR to a folder of your own with a short path";

pub fn folder() -> Result<PathBuf> {
    let runtime = env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from);
    let base = (runtime.filter(|base| base.is_absolute())).unwrap_or_else(env::temp_dir);
    match user(&base) {
        Ok(user) => Ok(base.join(format!("keel-remote-{user}"))),
        Err(error) => Err(Error::new(format_args!("{error}; {ADVICE}")).at(base.display())),
    }
}

pub fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    builder.mode(0o700).recursive(true).create(folder)?;
    check_private(folder)
}

pub fn check_private(folder: &Path) -> io::Result<()> {
    let found = fs::symlink_metadata(folder)?;
    let owned = found.uid() == user(folder.parent().unwrap_or(folder))?;
    if found.is_dir() && owned && found.mode() & 0o077 == 0 {
        return Ok(());
    }
    Err(io::Error::other(
        "this is not a folder that only you can open; remove it",
    ))
}

pub fn listen(socket: &Path) -> io::Result<Listener> {
    let options = ListenerOptions::new().name(socket.to_fs_name::<GenericFilePath>()?);
    let options = options.nonblocking(ListenerNonblockingMode::Both);
    let listener = options.try_overwrite(true).create_sync()?;
    fs::set_permissions(socket, fs::Permissions::from_mode(0o600))?;
    Ok(listener)
}

pub fn accept(listener: &Listener) -> io::Result<Stream> {
    listener.accept()
}

pub fn connect(socket: &Path, wait: ConnectWaitMode) -> io::Result<Stream> {
    let options = ConnectOptions::new().name(socket.to_fs_name::<GenericFilePath>()?);
    let options = options.wait_mode(wait).nonblocking_stream(true);
    options.connect_sync()
}

/// Whether a read that gave nothing means that the other side has closed.
pub fn has_closed(_stream: &Stream) -> bool {
    true
}

/// This process's user: the owner of a file that it makes.
fn user(writable: &Path) -> io::Result<u32> {
    Ok(tempfile::tempfile_in(writable)?.metadata()?.uid())
}

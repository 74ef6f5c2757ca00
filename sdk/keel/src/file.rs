//! Writing a file so that a crash loses nothing.

use std::fs;
use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::Result;

/// Makes or replaces a file in one move, with what `write` writes, and makes its folders. If
/// anything fails, the old file stays whole. Through a link, the file behind it is replaced.
///
/// ```no_run
/// # fn save(path: &std::path::Path) -> keel::Result<()> {
/// keel::replace_file(path, |file| Ok(file.write_all(b"format: 1\n")?))
/// # }
/// ```
pub fn replace_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let replace = || -> Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let behind = fs::read_link(path).and_then(|_| path.canonicalize());
        let mut file = AtomicWriteFile::open(behind.as_deref().unwrap_or(path))?;
        write(&mut file)?;
        Ok(file.commit()?)
    };
    replace().map_err(|error| error.at(format_args!("cannot write {}", path.display())))
}

//! The code of an export: its executable, its modules and its C#.

use std::fs;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use keel::prelude::*;

use super::{DATA, DOTNET, Export, MODULES};
use crate::destination::copy;
use crate::licences;
use crate::project::spelt;
use crate::trial::{Trial, texts};

impl Export<'_> {
    /// The executable, the modules, and the config that names them.
    pub(super) fn write_libraries(&mut self) -> Result<()> {
        let mut config = self.config.clone();
        config.project = DATA.into();
        config.set("csharp", "prebuilt", DOTNET);
        if config.setting("window", "title").is_none() {
            config.set("window", "title", &*self.name);
        }
        let mut binaries = vec![(self.platform.executable.clone(), self.executable())];
        for entry in &mut config.modules {
            let library = self
                .platform
                .library(entry, &self.project.folder, self.progress)?;
            let ending = library
                .as_deref()
                .and_then(Path::extension)
                .unwrap_or_default();
            let inside = Path::new(MODULES)
                .join(&entry.name)
                .with_added_extension(ending);
            entry.library = library.is_some().then(|| inside.clone());
            binaries.extend(library.map(|library| (library, self.folder.join(inside))));
        }
        self.progress.begin("Copying the modules")?;
        fs::create_dir_all(self.folder.join(DATA))?;
        binaries
            .iter()
            .try_for_each(|(from, to)| self.write_binary(from, to))?;
        Ok(fs::write(self.folder.join("keel.yaml"), config.text())?)
    }

    fn write_binary(&mut self, source: &Path, target: &Path) -> Result<()> {
        self.progress.go_on()?;
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        if !self.platform.strip(source, target, self.progress) {
            self.warn("the binaries keep their debug information; with `strip` from binutils they are far smaller");
            copy(source, target)?;
        }
        #[cfg(unix)]
        fs::set_permissions(target, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Ok(())
    }

    pub(super) fn write_csharp(&mut self, trial: &mut Trial) -> Result<()> {
        if self.order.one_file {
            let cause = "a game with C# cannot be one file, since .NET runs from a folder; export it as a folder";
            return Err(Error::invalid(cause));
        }
        self.progress.begin("Copying .NET")?;
        let mut params = Value::map([("path", spelt(&self.folder.join(DOTNET)).into())]);
        params.set(
            "runtime",
            self.platform.dotnet().as_deref().map(spelt).to_value(),
        );
        let written = trial.call("csharp.export", params)?;
        if texts(&written, "licenses").next().is_none() {
            self.warn(format!(
                "this .NET came without its licence files; add them to {}",
                licences::FILE
            ));
        }
        texts(&written, "licenses").try_for_each(|it| self.licences.add_file(".NET", Path::new(it)))
    }
}

/// Marks a Windows program as one with a window, which opens no console beside it.
pub fn hide_console(executable: &Path) -> Result<()> {
    const HEADER_ADDRESS: u64 = 0x3c;
    const SUBSYSTEM: i64 = 88;
    const GRAPHICAL: u16 = 2;
    let mut file = fs::File::options()
        .read(true)
        .write(true)
        .open(executable)?;
    let mut read_at = |at: u64| {
        let mut word = [0; 4];
        file.seek(SeekFrom::Start(at))
            .and_then(|_| file.read_exact(&mut word))
            .map(|()| word)
    };
    let header = read_at(HEADER_ADDRESS).and_then(|at| read_at(u32::from_le_bytes(at).into()));
    if header.ok() != Some(*b"PE\0\0") {
        return Err(Error::invalid("this is not a Windows program"));
    }
    file.seek(SeekFrom::Current(SUBSYSTEM))?;
    Ok(file.write_all(&GRAPHICAL.to_le_bytes())?)
}

//! What a module's file says of itself, read without running any of it.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::{ARCH, OS};

use keel::{Error, Result};
use object::elf::{DT_NEEDED, DT_RPATH, DT_RUNPATH, VER_FLG_WEAK};
use object::read::elf::{Dyn, ElfFile64};
use object::read::pe::PeFile64;
use object::{Architecture, File, LittleEndian, Object, ObjectSection};

/// A module exports its header under this and a name of its own.
const HEADER: &str = "keel_module_";
/// `keel::module!` exports this too, where a panic does not unwind.
const ABORTS: &str = "keel_aborts_";

pub struct Library {
    /// `OS-ARCH`, as Rust spells them.
    pub platform: String,
    /// The name of its header.
    pub symbol: String,
    /// Major and minor.
    pub abi: [u32; 2],
    aborts: bool,
    /// The libraries that it is linked to, each with the symbol versions that it must have.
    pub needs: BTreeMap<String, BTreeSet<String>>,
    /// The folders in which it asks for those to be looked for.
    pub run_path: Vec<String>,
}

pub fn this_platform() -> String {
    format!("{OS}-{ARCH}")
}

/// Where an add-on keeps its library for a platform, which is where the kernel looks.
pub fn place(platform: &str, addon: &str) -> String {
    let stem = addon.replace('-', "_");
    match platform.split('-').next() {
        Some("windows") => format!("{platform}/{stem}.dll"),
        Some("macos") => format!("{platform}/lib{stem}.dylib"),
        _ => format!("{platform}/lib{stem}.so"),
    }
}

impl Library {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let file = File::parse(bytes).map_err(damaged)?;
        let platform = platform_of(&file)?;
        let exports = file.exports().map_err(damaged)?;
        // Mach-O puts an underscore before each name.
        let name = |export: &object::Export| text(export.name()).trim_start_matches('_').to_owned();
        let headers = exports
            .iter()
            .filter(|export| name(export).starts_with(HEADER));
        let [header] = headers.collect::<Vec<_>>()[..] else {
            return Err(Error::invalid(
                "this library is not a Keel module: it must have one `keel::module!`, or its like in C",
            ));
        };
        let mut library = Self {
            platform,
            symbol: name(header),
            abi: abi_at(&file, header.address()).ok_or_else(|| damaged("it has no ABI version"))?,
            aborts: exports
                .iter()
                .any(|export| name(export).starts_with(ABORTS)),
            needs: BTreeMap::new(),
            run_path: Vec::new(),
        };
        let links = match &file {
            File::Elf64(elf) => library.read_elf(elf),
            File::Pe64(pe) => library.read_pe(pe),
            other => library.read_imports(other),
        };
        links.map_err(damaged)?;
        Ok(library)
    }

    /// Refuses a library that no Keel of this major version should load, on any machine.
    pub fn check(&self) -> Result<()> {
        check_abi(&self.abi_text())?;
        if self.aborts {
            return Err(Error::invalid(
                "it was built with `panic = \"abort\"`, so a panic in it would end the whole game; \
                 take that out of Cargo.toml's profile or RUSTFLAGS, and build it again",
            ));
        }
        Ok(())
    }

    pub fn abi_text(&self) -> String {
        format!("{}.{}", self.abi[0], self.abi[1])
    }

    /// The oldest glibc that loads it.
    pub fn glibc(&self) -> Option<Glibc> {
        Glibc::newest(self.needs.values().flatten())
    }

    fn read_elf(&mut self, elf: &ElfFile64) -> object::Result<()> {
        let (sections, endian, data) = (elf.elf_section_table(), elf.endian(), elf.data());
        if let Some((entries, strings)) = sections.dynamic(endian, data)? {
            let strings = sections.strings(endian, data, strings)?;
            for entry in entries {
                let value = || entry.string(endian, strings).map(text);
                match entry.tag32(endian) {
                    Some(DT_NEEDED) => _ = self.needs.entry(value()?).or_default(),
                    Some(DT_RPATH | DT_RUNPATH) => {
                        self.run_path.extend(value()?.split(':').map(str::to_owned))
                    }
                    _ => {}
                }
            }
        }
        let Some((mut needs, strings)) = sections.gnu_verneed(endian, data)? else {
            return Ok(());
        };
        let strings = sections.strings(endian, data, strings)?;
        while let Some((need, mut versions)) = needs.next()? {
            let wanted = self
                .needs
                .entry(text(need.file(endian, strings)?))
                .or_default();
            while let Some(version) = versions.next()? {
                if version.vna_flags.get(endian) & VER_FLG_WEAK == 0 {
                    wanted.insert(text(version.name(endian, strings)?));
                }
            }
        }
        Ok(())
    }

    fn read_pe(&mut self, pe: &PeFile64) -> object::Result<()> {
        let Some(table) = pe.import_table()? else {
            return Ok(());
        };
        let mut imports = table.descriptors()?;
        while let Some(import) = imports.next()? {
            let name = text(table.name(import.name.get(LittleEndian))?);
            self.needs.entry(name.to_lowercase()).or_default();
        }
        Ok(())
    }

    fn read_imports(&mut self, file: &File) -> object::Result<()> {
        let imports = file.imports()?;
        let names = imports.iter().map(|import| text(import.library()));
        let names = names.filter(|name| !name.is_empty());
        self.needs.extend(names.map(|name| (name, BTreeSet::new())));
        Ok(())
    }
}

/// The kernel loads any module of its own major version, as it did this one.
pub fn check_abi(abi: &str) -> Result<()> {
    let (major, minor) = (crate::KEEL_MODULE.major, crate::KEEL_MODULE.minor);
    if abi.split('.').next() == Some(&major.to_string()) {
        return Ok(());
    }
    Err(Error::invalid(format_args!(
        "it was built for ABI version {abi}, and this Keel has {major}.{minor}; \
         it must be built again with this engine's SDK"
    )))
}

fn platform_of(file: &File) -> Result<String> {
    let processor = match file.architecture() {
        Architecture::X86_64 => "x86_64",
        Architecture::Aarch64 => "aarch64",
        Architecture::Riscv64 => "riscv64",
        other => {
            return Err(Error::invalid(format_args!(
                "it is for the processor {other:?}, which is no platform of Keel's"
            )));
        }
    };
    match file {
        File::Elf64(_) => Ok(format!("linux-{processor}")),
        File::Pe64(_) => Ok(format!("windows-{processor}")),
        File::MachO64(_) => Ok(format!("macos-{processor}")),
        _ => Err(Error::invalid("this is not a 64-bit shared library")),
    }
}

/// Every version of the header starts with these two numbers.
fn abi_at(file: &File, address: u64) -> Option<[u32; 2]> {
    let mut sections = file.sections().filter(|section| section.address() != 0);
    let bytes = sections.find_map(|section| section.data_range(address, 8).ok()?)?;
    let (&[major, minor], _) = bytes.as_chunks::<4>() else {
        return None;
    };
    Some([major, minor].map(u32::from_le_bytes))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format_args!("this is not a whole shared library ({cause})"))
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// A version of the GNU C library.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Glibc(Vec<u32>);

impl Glibc {
    pub fn parse(version: &str) -> Option<Self> {
        let numbers = version.split('.').map(|number| number.parse().ok());
        numbers.collect::<Option<_>>().map(Self)
    }

    /// The newest among symbol versions.
    pub fn newest<'a>(versions: impl Iterator<Item = &'a String>) -> Option<Self> {
        versions
            .filter_map(|name| Self::parse(name.strip_prefix("GLIBC_")?))
            .max()
    }
}

impl std::fmt::Display for Glibc {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let numbers: Vec<String> = self.0.iter().map(u32::to_string).collect();
        formatter.write_str(&numbers.join("."))
    }
}

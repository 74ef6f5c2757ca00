//! `addon.yaml`: what an add-on is, and the checksum of each of its files.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};

use keel::prelude::*;
use keel::schema;
use keel::yaml::{self, Document};
use sha2::{Digest, Sha256};

use crate::interface::Provides;
use crate::names::{self, shown};

pub const FILE: &str = "addon.yaml";
pub const ASSETS: &str = "assets";
const FORMAT: u32 = 1;

#[derive(Data, Clone, Default)]
pub struct Manifest {
    /// The module's name, which is also its folder and its key in the config.
    #[keel(required)]
    pub name: String,
    /// A semantic version.
    #[keel(required)]
    pub version: String,
    /// What it is for, in one line.
    pub description: String,
    /// An SPDX expression, or the file that has the terms.
    #[keel(required)]
    pub license: String,
    /// `MAJOR.MINOR` of the ABI that it was built for.
    #[keel(required)]
    pub abi: String,
    /// What the module brings.
    pub provides: Provides,
    /// The services that it cannot start without, with their versions.
    pub requires: BTreeMap<String, u32>,
    /// The services that it calls where they are there.
    pub uses: BTreeMap<String, u32>,
    /// By platform.
    #[keel(required)]
    pub libraries: BTreeMap<String, Build>,
    /// The SHA-256 of every other file.
    #[keel(required)]
    pub files: BTreeMap<String, String>,
}

/// The library for one platform.
#[derive(Data, Clone, Default)]
pub struct Build {
    /// Its path in the add-on.
    #[keel(required)]
    pub file: String,
    /// The oldest glibc that loads it.
    pub glibc: Option<String>,
    /// The system's libraries that it is linked to.
    pub needs: Vec<String>,
}

impl Manifest {
    pub fn parse(document: &Document) -> Result<Self> {
        let manifest: Self = document.parse_as(FORMAT)?;
        manifest.check().map_err(|error| error.at(&document.name))?;
        Ok(manifest)
    }

    /// What its file holds.
    pub fn document(&self) -> Result<Value> {
        let fields = schema::to_sparse_value(&Self::ty(), &self.to_bytes())?;
        let format = ("format".to_owned(), FORMAT.into());
        Ok(Value::map(
            [format].into_iter().chain(fields.entries().to_vec()),
        ))
    }

    pub fn text(&self) -> Result<String> {
        Ok(yaml::write(&self.document()?))
    }

    pub fn title(&self) -> String {
        format!("{} {}", self.name, self.version)
    }

    pub fn platforms(&self) -> String {
        Vec::from_iter(self.libraries.keys().cloned()).join(", ")
    }

    pub fn is_library(&self, path: &str) -> bool {
        self.libraries.values().any(|build| build.file == path)
    }

    pub fn check(&self) -> Result<()> {
        names::check_addon(&self.name)?;
        check_version(&self.version)?;
        let lines = [&self.description, &self.license, &self.abi];
        if let Some(line) = lines.iter().find(|line| line.contains(char::is_control)) {
            return Err(Error::invalid(format_args!(
                "{} is not one line of plain text",
                shown(line)
            )));
        }
        names::check_files(
            [FILE]
                .into_iter()
                .chain(self.files.keys().map(String::as_str)),
        )?;
        for (platform, Build { file, .. }) in &self.libraries {
            if !self.files.contains_key(file) || !names::folders_of(file).eq([&**platform]) {
                let (platform, file) = (shown(platform), shown(file));
                return Err(Error::invalid(format_args!(
                    "the library {file} must be in the folder {platform}, and listed in `files`"
                )));
            }
        }
        self.files
            .keys()
            .try_for_each(|path| self.check_place(path))
    }

    fn check_place(&self, path: &str) -> Result<()> {
        let folder = names::folders_of(path).next();
        let cause = if path == FILE {
            "cannot have a checksum of itself"
        } else if path.to_lowercase().ends_with(".cs") {
            "is a C# script, which any project that holds it would compile and run; leave it out"
        } else if folder.is_some_and(|folder| folder != ASSETS) && !self.is_library(path) {
            "is neither a library nor in `assets`"
        } else {
            return Ok(());
        };
        Err(Error::invalid(format_args!("{} {cause}", shown(path))))
    }
}

pub fn check_version(version: &str) -> Result<semver::Version> {
    version.parse().map_err(|error| {
        Error::invalid(format_args!(
            "the version {} is not one like 1.2.0: {error}",
            shown(version)
        ))
    })
}

/// Copies all of `source`, and gives its checksum.
pub fn copy(mut source: impl Read, mut sink: impl Write) -> io::Result<String> {
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    loop {
        let length = source.read(&mut buffer)?;
        if length == 0 {
            return Ok(format!("{:x}", hash.finalize()));
        }
        hash.update(&buffer[..length]);
        sink.write_all(&buffer[..length])?;
    }
}

pub fn checksum(source: impl Read) -> io::Result<String> {
    copy(source, io::sink())
}

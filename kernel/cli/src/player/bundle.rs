//! The zip archive after a game's executable. It lists the game's files, and may hold them.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};

use keel_abi::yaml::{self, Document};
use keel_abi::{Data, Error, Result, Value};
use zip::ZipArchive;

pub const CONTENTS: &str = "keel-export.yaml";
const FORMAT: u32 = 1;
/// The archive's comment, and so the file's last bytes.
const MARK: &str = "keel game, format: 1";

#[derive(Data, Clone, Default)]
pub struct Contents {
    pub name: String,
    /// Changes whenever a file does.
    pub edition: String,
    pub files: Vec<String>,
}

pub struct Bundle {
    archive: ZipArchive<BufReader<File>>,
    pub contents: Contents,
    /// Where the files are, unless they are in the archive.
    pub folder: Option<PathBuf>,
}

impl Contents {
    pub fn parse(document: &Document) -> Result<Self> {
        let contents: Self = document.parse_as(FORMAT)?;
        let leads_down = |part: Component<'_>| matches!(part, Component::Normal(_));
        for path in contents.files.iter().chain([&contents.name]) {
            if path.is_empty() || !Path::new(path).components().all(leads_down) {
                let cause = format!("`{path}` is not inside the game");
                return Err(Error::invalid(cause).at(&document.name));
            }
        }
        Ok(contents)
    }

    pub fn text(&self) -> String {
        let mut entries = vec![("format".to_owned(), FORMAT.to_value())];
        entries.extend_from_slice(self.to_value().entries());
        yaml::write(&Value::Map(entries))
    }
}

impl Bundle {
    /// This process's executable, if it is a game's.
    pub fn own() -> Option<PathBuf> {
        let executable = std::env::current_exe().ok()?;
        let (mut file, mut end) = (File::open(&executable).ok()?, [0; MARK.len()]);
        file.seek(SeekFrom::End(-(MARK.len() as i64))).ok()?;
        file.read_exact(&mut end).ok()?;
        (end == MARK.as_bytes()).then_some(executable)
    }

    pub fn open(executable: &Path) -> Result<Self> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(executable)?))?;
        let (name, text) = (
            CONTENTS.to_owned(),
            io::read_to_string(archive.by_name(CONTENTS)?)?,
        );
        Ok(Self {
            contents: Contents::parse(&Document { name, text })?,
            folder: (executable.parent().filter(|_| archive.len() == 1)).map(Path::to_owned),
            archive,
        })
    }

    pub fn copy(&mut self, path: &str, to: &mut impl Write) -> Result<()> {
        let mut copy = || match &self.folder {
            Some(folder) => io::copy(&mut File::open(folder.join(path))?, to),
            None => io::copy(&mut self.archive.by_name(path)?, to),
        };
        copy().map(drop).map_err(|error| Error::new(error).at(path))
    }
}

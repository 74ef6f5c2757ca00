//! The content of the packed `gadget`, which a test changes and zips again as another tool would.

use std::env::consts::ARCH;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::sync::OnceLock;

use keel_tests::{Project, library};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{Files, done, printed};

/// Where [`Bundle::save`] puts an archive, from the project's folder.
pub const ARCHIVE: &str = "../gadget.keeladdon";
pub const MODEL: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

pub type Zip = ZipWriter<Cursor<Vec<u8>>>;

#[derive(Clone)]
pub struct Bundle {
    /// The manifest up to its `files`.
    head: String,
    pub files: Files,
}

pub fn library_path() -> String {
    format!("linux-{ARCH}/libgadget.so")
}

pub fn checksum(content: &[u8]) -> String {
    format!("{:x}", Sha256::digest(content))
}

/// An author's folder with no crate, and the words that pack it.
pub fn workshop() -> (Project, &'static str) {
    let project = Project::default();
    let mut strip = project.command("strip");
    strip.args(["-o", "built.so"]).arg(library("addon_gadget"));
    printed(&mut strip, true);
    project.write("LICENSE", "Use it freely.\n");
    project.write("assets/models/dial.obj", MODEL);
    project.write("assets/notes.txt", "first\n");
    (
        project,
        "pack --library built.so --version 1.0.0 --license MIT --description Counts",
    )
}

pub fn unzip(project: &Project, archive: &str) -> Files {
    let mut zip = ZipArchive::new(fs::File::open(project.path(archive)).unwrap()).unwrap();
    let files = (0..zip.len()).map(|position| {
        let (mut file, mut content) = (zip.by_index(position).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (file.name().to_owned(), content)
    });
    files.collect()
}

pub fn zip(files: &Files, more: impl FnOnce(&mut Zip, SimpleFileOptions)) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::default());
    for (path, content) in files {
        zip.start_file(path, options).unwrap();
        zip.write_all(content).unwrap();
    }
    more(&mut zip, options);
    zip.finish().unwrap().into_inner()
}

/// Writes over each place that has `old`.
pub fn patch(bytes: &mut [u8], old: &str, new: &str) {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let starts =
        (0..bytes.len()).filter(|at| bytes[*at] == old[0] && bytes[*at..].starts_with(old));
    let starts: Vec<usize> = starts.collect();
    assert!(!starts.is_empty());
    for at in starts {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
}

impl Bundle {
    pub fn new() -> Self {
        static PACKED: OnceLock<Bundle> = OnceLock::new();
        let pack = || {
            let (project, words) = workshop();
            done(&project, words);
            let mut files = unzip(&project, "gadget-1.0.0.keeladdon");
            let manifest = String::from_utf8(files.remove("addon.yaml").unwrap()).unwrap();
            let head = manifest.split_once("files:").unwrap().0.to_owned();
            Self { head, files }
        };
        PACKED.get_or_init(pack).clone()
    }

    pub fn saying(mut self, old: &str, new: &str) -> Self {
        assert!(self.head.contains(old), "{}", self.head);
        self.head = self.head.replace(old, new);
        self
    }

    pub fn version(self, version: &str) -> Self {
        self.saying("\"1.0.0\"", version)
    }

    pub fn with(mut self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.files
            .insert(path.to_owned(), content.as_ref().to_vec());
        self
    }

    pub fn without(mut self, path: &str) -> Self {
        self.files.remove(path).unwrap();
        self
    }

    pub fn library(&mut self) -> &mut Vec<u8> {
        self.files.get_mut(&library_path()).unwrap()
    }

    pub fn patched(mut self, old: &str, new: &str) -> Self {
        patch(self.library(), old, new);
        self
    }

    /// The files, with a manifest that has their checksums.
    pub fn sealed(&self) -> Files {
        let line = |(path, content): (&String, &Vec<u8>)| {
            format!("  {path:?}: \"{}\"\n", checksum(content))
        };
        let manifest = format!(
            "{}files:\n{}",
            self.head,
            String::from_iter(self.files.iter().map(line))
        );
        self.clone().with("addon.yaml", manifest).files
    }

    pub fn save(&self, project: &Project) {
        project.write(ARCHIVE, zip(&self.sealed(), |_, _| {}));
    }

    #[track_caller]
    pub fn install(&self, project: &Project) -> String {
        self.save(project);
        done(project, &format!("install {ARCHIVE}"))
    }
}

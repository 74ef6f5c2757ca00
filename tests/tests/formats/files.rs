//! The frozen project, and the outer layout of its binary files, written here a second time so that
//! a change to the engine's own readers and writers cannot go unseen.
#![allow(dead_code, reason = "the fuzzing tests share this file")]

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use keel_abi::kernel::Snapshot;
use keel_abi::{Data, Type, schema};
use keel_tests::{Project, repository};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

/// The handle of `materials/stone.material`, from when that was `stone.material`.
pub const HANDLE: &str = "4d7eed825852ded6";
const SAVE_HEADING: &[u8] = b"keel saved game, format: 1\n";
const REPLAY_HEADING: &[u8] = b"keel replay, format: 1\n";

pub fn folder() -> PathBuf {
    repository().join("tests/tests/formats/1")
}

pub fn frozen_text(name: &str) -> String {
    fs::read_to_string(folder().join(name)).unwrap()
}

/// Each file's content, by its path in the project.
pub fn frozen() -> BTreeMap<String, Vec<u8>> {
    let entries = WalkDir::new(folder())
        .into_iter()
        .filter_entry(|entry| entry.file_name() != ".keel");
    let files = entries
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let read = |file: walkdir::DirEntry| {
        let name = file
            .path()
            .strip_prefix(folder())
            .unwrap()
            .to_string_lossy();
        (name.replace('\\', "/"), fs::read(file.path()).unwrap())
    };
    files.map(read).collect()
}

/// A copy to run.
pub fn project() -> Project {
    let project = Project::default();
    for (name, bytes) in frozen() {
        project.write(name, bytes);
    }
    project
}

pub fn read_save(file: &[u8]) -> Snapshot {
    let mut body = &file.strip_prefix(SAVE_HEADING).unwrap()[8..];
    schema::read_as(&Type::unpack(&mut body).unwrap(), body).unwrap()
}

pub fn write_save(packed_snapshot: &[u8]) -> Vec<u8> {
    let body = [&Snapshot::ty().to_bytes(), packed_snapshot].concat();
    [SAVE_HEADING, &xxh3_64(&body).to_le_bytes(), &body].concat()
}

/// The schemas, the opening, and then the passages.
pub struct Replay {
    pub records: Vec<Vec<u8>>,
}

impl Replay {
    pub fn read(file: &[u8]) -> Self {
        let (mut rest, mut records) = (file.strip_prefix(REPLAY_HEADING).unwrap(), Vec::new());
        while let Ok(length) = u32::unpack(&mut rest) {
            let record = rest.split_off(..8 + length as usize).unwrap();
            records.push(lz4_flex::decompress_size_prepended(&record[8..]).unwrap());
        }
        Self { records }
    }

    pub fn write(&self) -> Vec<u8> {
        let mut file = REPLAY_HEADING.to_vec();
        for packed in self
            .records
            .iter()
            .map(|record| lz4_flex::compress_prepend_size(record))
        {
            file.extend(
                [
                    (packed.len() as u32).to_bytes(),
                    xxh3_64(&packed).to_bytes(),
                    packed,
                ]
                .concat(),
            );
        }
        file
    }
}

//! Add-on archives, whose manifests and libraries are damaged under right checksums.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};

use keel_tests::{Project, fuzz, library};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::mutate;
use crate::victim::limited;

type Files = BTreeMap<String, Vec<u8>>;

fn packed() -> Files {
    let author = Project::default();
    let mut strip = author.command("strip");
    assert!(
        strip
            .args(["-o", "built.so"])
            .arg(library("addon_gadget"))
            .status()
            .unwrap()
            .success()
    );
    author.write("LICENSE", "Use it freely.\n");
    author.write("assets/notes.txt", "first\n");
    let words = "module pack --library built.so --version 1.0.0 --license MIT --description Counts";
    let output = author.output(&words.split(' ').collect::<Vec<_>>());
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let mut archive =
        ZipArchive::new(fs::File::open(author.path("gadget-1.0.0.keeladdon")).unwrap()).unwrap();
    let files = (0..archive.len()).map(|at| {
        let (mut file, mut content) = (archive.by_index(at).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (file.name().to_owned(), content)
    });
    files.collect()
}

fn zipped(files: &Files) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, options).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn archives() {
    let whole = packed();
    let checksum = |content: &[u8]| format!("{:x}", Sha256::digest(content));
    fuzz(12, |random| {
        let mut files = whole.clone();
        let mut manifest = String::from_utf8(whole["addon.yaml"].clone()).unwrap();
        if random.u8(..3) == 0 {
            let (_, code) = files
                .iter_mut()
                .find(|(name, _)| name.ends_with(".so"))
                .unwrap();
            // A library's headers and symbols lie at its start, and its sections' list at its end.
            let (before, start) = (
                checksum(code),
                mutate::pick(random, &[0, 0, 700, code.len() - 2000]),
            );
            let damaged = mutate::raw(random, &code[start..start + 700]);
            code.splice(start..start + 700, damaged);
            manifest = manifest.replace(&before, &checksum(code));
        } else {
            manifest = mutate::yaml(random, &manifest);
        }
        files.insert("addon.yaml".to_owned(), manifest.into_bytes());
        let project = Project::default();
        project.write("new.keeladdon", zipped(&files));
        for action in [
            ["inspect", "new.keeladdon"],
            ["install", "new.keeladdon"],
            ["remove", "gadget"],
        ] {
            let output = limited(&project)
                .arg("module")
                .args(action)
                .output()
                .unwrap();
            let log = String::from_utf8_lossy(&output.stderr);
            assert!(
                matches!(output.status.code(), Some(0 | 1)) && !log.contains("panicked"),
                "{}: {log}",
                output.status
            );
        }
    });
}

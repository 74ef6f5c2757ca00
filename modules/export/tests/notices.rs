//! `NOTICES.txt` holds the licences of all that is inside Keel's binaries. This makes it from their own files.

#[path = "../src/crates.rs"]
mod crates;

use std::fs;
use std::path::Path;
use std::process::Command;

use crates::section;

const PREFACE: &str = "\
Keel is under the MIT licence or the Apache licence, version 2.0, at your option. Its binaries hold the fonts and the
Rust crates below, unchanged. Each crate's source is at the address after its name. They also hold Rust's standard
library, copyright The Rust Project Developers, which is under the same two licences as Keel.

";
const OWN: [(&str, &str); 4] = [
    ("Keel (MIT)", "LICENSE-MIT"),
    ("Keel (Apache-2.0)", "LICENSE-APACHE"),
    ("The font Inter", "assets/fonts/LICENSE"),
    ("The icons Lucide", "assets/fonts/LICENSE-Lucide"),
];
const PLATFORMS: [&str; 2] = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu"];

#[test]
fn the_notices_are_those_of_the_locked_crates() {
    let root = Path::new("../..").canonicalize().unwrap();
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--format-version=1", "--locked"]);
    cargo.args(PLATFORMS.map(|platform| format!("--filter-platform={platform}")));
    let output = cargo.current_dir(&root).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let is_shipped = |manifest: &Path| {
        ["kernel", "modules"]
            .iter()
            .any(|it| manifest.starts_with(root.join(it)))
    };
    let crates = crates::notices(
        &serde_json::from_slice(&output.stdout).unwrap(),
        is_shipped,
        "",
    );
    for part in [
        "\nwgpu ",
        "\nrapier3d ",
        "\nwindows-sys ",
        "Omar Cornut",
        "Mozilla Public License",
    ] {
        assert!(crates.contains(part), "nothing of {part}");
    }
    assert!(
        !crates.contains("\nserde_derive "),
        "a macro is in no binary"
    );

    let own =
        OWN.map(|(heading, file)| section(heading, &fs::read_to_string(root.join(file)).unwrap()));
    let (notices, file) = (
        [PREFACE, &own.concat(), &crates].concat(),
        root.join("NOTICES.txt"),
    );
    if std::env::var_os("KEEL_UPDATE").is_some() {
        fs::write(&file, &notices).unwrap();
    }
    assert!(
        fs::read_to_string(file)
            .unwrap()
            .lines()
            .eq(notices.lines()),
        "NOTICES.txt is out of date; run `cargo xtask test --test notices` with KEEL_UPDATE=1 set"
    );
}

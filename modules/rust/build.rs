//! Lists the SDK's sources, so that the module carries the very SDK that it was built with.

use std::path::Path;
use std::{env, fs, io};

const CRATES: [&str; 4] = ["sdk/abi", "sdk/keel", "sdk/macros", "sdk/testing"];
const AT_THE_ROOT: [&str; 4] = ["Cargo.toml", "Cargo.lock", "LICENSE-APACHE", "LICENSE-MIT"];

fn main() -> io::Result<()> {
    let mut files = AT_THE_ROOT.map(str::to_owned).to_vec();
    for name in CRATES {
        files.push(format!("{name}/Cargo.toml"));
        list(&format!("{name}/src"), &mut files)?;
        println!("cargo::rerun-if-changed=../../{name}/src");
    }
    files.sort();
    let entries = files.iter().map(|file| {
        let path = format!("/../../{file}");
        format!("({file:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
    });
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let table = format!("&[\n{}]", entries.collect::<String>());
    fs::write(Path::new(&out).join("sdk.rs"), table)
}

fn list(folder: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in Path::new("../..").join(folder).read_dir()? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            list(&path, files)?;
        } else if [".rs", ".yaml"].iter().any(|end| path.ends_with(end)) {
            files.push(path);
        }
    }
    Ok(())
}

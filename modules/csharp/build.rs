//! Lists the sources of the C# library, so that they travel inside the module.

use std::fmt::Write;
use std::{env, fs};

const FOLDER: &str = "../../sdk/csharp/Keel";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut list = String::new();
    for entry in walkdir::WalkDir::new(FOLDER).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "cs") {
            let (name, text) = (path.strip_prefix(FOLDER)?, fs::read_to_string(&path)?);
            writeln!(list, "({name:?}, {text:?}),")?;
        }
    }
    let target = format!("{}/library.rs", env::var("OUT_DIR")?);
    Ok(fs::write(target, format!("&[{list}]"))?)
}

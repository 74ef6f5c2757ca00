//! Brings `docs/reference` up to date with the built engine: `cargo xtask describe`.
#![forbid(unsafe_code)]

use std::fs;
use std::process::ExitCode;

use keel::{Error, Result};
use keel_surface::{DESCRIPTION, Description, FOLDER, Product, reference};

fn main() -> ExitCode {
    match update() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn update() -> Result<()> {
    let (product, folder) = (Product::read()?, keel_tests::repository().join(FOLDER));
    Description::of(&product).record(&folder.join(DESCRIPTION))?;
    for (file, page) in reference::pages(&product) {
        fs::write(folder.join(file), page)?;
    }
    println!("Wrote {FOLDER}");
    match &reference::undocumented(&product)[..] {
        [] => Ok(()),
        names => Err(Error::new(names.join("\n  ")).at("give these a doc comment")),
    }
}

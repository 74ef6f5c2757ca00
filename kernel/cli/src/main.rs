//! The `keel` executable.

#[cfg(feature = "standard")]
mod standard;

fn main() -> std::process::ExitCode {
    #[cfg(feature = "standard")]
    let linked = standard::MODULES;
    #[cfg(not(feature = "standard"))]
    let linked = &[];
    keel_cli::main(linked)
}

//! The `keel` executable.

fn main() -> std::process::ExitCode {
    keel_cli::main(&[])
}

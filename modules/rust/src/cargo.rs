//! One run of cargo. Its output goes to files, so that no thread has to read it.

use std::env::consts::DLL_SUFFIX;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use keel::prelude::*;
use keel::script::Diagnostic;
use serde_json::Value as Json;

use crate::{sdk, statics};

/// Where the project's `library_paths` looks. Cargo's own folder is apart from an IDE's, so that
/// neither waits for the other.
const LIBRARIES: &str = ".keel/modules";
const TARGET: &str = ".keel/target";

pub struct Build {
    cargo: Child,
    messages: Capture,
    log: Capture,
}

/// A file that holds one of cargo's outputs, and goes with the build.
struct Capture(PathBuf, File);

impl Capture {
    fn new(project: &Path, kind: &str) -> Result<Self> {
        let path = project.join(format!(".keel/cargo-{}.{kind}", std::process::id()));
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).truncate(true);
        Ok(Self(path.clone(), file.open(path)?))
    }

    fn text(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        self.1.rewind()?;
        self.1.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
    }
}

impl Build {
    pub fn start(project: &Path) -> Result<Self> {
        sdk::unpack(project)?;
        if !project.join(LIBRARIES).exists() {
            keel::info!("building the project's Rust scripts; the first time takes a few minutes");
        }
        let (messages, log) = (
            Capture::new(project, "json")?,
            Capture::new(project, "log")?,
        );
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--lib", "--message-format=json", "--color=never"]);
        if std::env::var_os("CARGO_TARGET_DIR").is_none() {
            cargo.args(["--target-dir", TARGET]);
        }
        cargo.current_dir(project).stdin(Stdio::null());
        (cargo.stdout(messages.1.try_clone()?)).stderr(log.1.try_clone()?);
        let cargo = cargo.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::new(
                "this project has Rust scripts, and `cargo` is not on the PATH; \
                 install Rust from https://rustup.rs",
            ),
            _ => Error::from(error).at("cannot run cargo"),
        })?;
        Ok(Self {
            cargo,
            messages,
            log,
        })
    }

    /// What the build found, once it has ended. If it passed, its library is then in place.
    pub fn poll(&mut self, project: &Path) -> Option<Result<Vec<Diagnostic>>> {
        let status = self.cargo.try_wait().transpose()?;
        let status = status.map_err(Error::from);
        Some(status.and_then(|status| self.conclude(project, status.success())))
    }

    fn conclude(&mut self, project: &Path, passed: bool) -> Result<Vec<Diagnostic>> {
        let manifest = project.join("Cargo.toml").canonicalize()?;
        let is_own = |message: &Json| {
            let path = message["manifest_path"].as_str().map(fs::canonicalize);
            path.is_some_and(|path| path.is_ok_and(|path| path == manifest))
        };
        let mut diagnostics = Vec::new();
        for line in self.messages.text()?.lines() {
            let message: Json = serde_json::from_str(line).unwrap_or_default();
            let own = is_own(&message);
            diagnostics.extend(diagnostic(&message["message"]).filter(|d| own || d.error));
            if let Some(library) = library(&message).filter(|_| own && passed) {
                install(Path::new(library), &project.join(LIBRARIES))?;
                let root = message["target"]["src_path"].as_str().unwrap_or_default();
                diagnostics.extend(statics::find(project, Path::new(root)));
            }
        }
        if !passed && !diagnostics.iter().any(|diagnostic| diagnostic.error) {
            let log = self.log.text()?;
            let cause = log.find("error").map_or(&*log, |at| &log[at..]);
            diagnostics.push(failure(format!("cargo: {}", cause.trim())));
        }
        Ok(diagnostics)
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        _ = self.cargo.kill();
        _ = self.cargo.wait();
    }
}

/// An error that is about no file.
pub fn failure(message: String) -> Diagnostic {
    Diagnostic {
        message,
        error: true,
        ..Diagnostic::default()
    }
}

fn library(artifact: &Json) -> Option<&str> {
    let kinds = artifact["target"]["crate_types"].as_array()?;
    let mut files = artifact["filenames"].as_array()?.iter();
    let file = files.find_map(|file| file.as_str().filter(|file| file.ends_with(DLL_SUFFIX)));
    file.filter(|_| kinds.contains(&"cdylib".into()))
}

/// Copies a library in one move, and only if it differs, since each copy brings a swap.
fn install(library: &Path, folder: &Path) -> Result<()> {
    let (content, path) = (
        fs::read(library)?,
        folder.join(library.file_name().unwrap_or_default()),
    );
    if fs::read(&path).is_ok_and(|present| present == content) {
        return Ok(());
    }
    let draft = path.with_extension(format!("{}.part", std::process::id()));
    fs::create_dir_all(folder)?;
    fs::write(&draft, content)?;
    Ok(fs::rename(draft, path)?)
}

/// An error with no place, such as a file that is not UTF-8, or the linker's.
fn placeless(message: &Json) -> Option<Diagnostic> {
    let text = message["rendered"].as_str()?.trim();
    let text = text.strip_prefix("error: ").unwrap_or(text);
    let is_news = message["level"] == "error" && !text.starts_with("aborting due to");
    is_news.then(|| failure(text.to_owned()))
}

/// One of rustc's messages.
fn diagnostic(message: &Json) -> Option<Diagnostic> {
    let spans = message["spans"].as_array()?;
    let Some(mut span) = spans.iter().find(|span| span["is_primary"] == true) else {
        return placeless(message);
    };
    let label = span["label"].as_str().map(|label| format!(": {label}"));
    // A fault inside a macro is shown where the project uses the macro.
    while span["expansion"].is_object() {
        span = &span["expansion"]["span"];
    }
    let mut text = message["message"].as_str()?.to_owned() + &label.unwrap_or_default();
    for line in span["text"].as_array()?.iter().take(1) {
        text += &format!("\n    {}", line["text"].as_str()?.trim());
    }
    for child in message["children"].as_array()?.iter().take(3) {
        let (level, advice) = (child["level"].as_str()?, child["message"].as_str()?);
        text += &format!(
            "\n    {level}: {}",
            advice.lines().next().unwrap_or_default()
        );
    }
    Some(Diagnostic {
        file: span["file_name"].as_str()?.replace('\\', "/"),
        line: span["line_start"].as_u64()? as u32,
        column: span["column_start"].as_u64()? as u32,
        message: text,
        error: message["level"] == "error",
        ..Default::default()
    })
}

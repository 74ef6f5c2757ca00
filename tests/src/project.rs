//! A project in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

use crate::{Game, executable};

/// A folder for one test, which is removed with it.
pub struct Project {
    root: TempDir,
}

impl Default for Project {
    fn default() -> Self {
        let root = TempDir::new().expect("a temporary folder");
        for folder in ["project", "tmp"] {
            fs::create_dir(root.path().join(folder)).expect("a folder");
        }
        Self { root }
    }
}

impl Project {
    /// A project whose `keel.yaml` runs `remote` and these modules. Each is a name, or a name with
    /// its entry: `"physics3d: {settings: {gravity: [0, 0, 0]}}"`.
    pub fn with_modules(modules: &[&str]) -> Self {
        let project = Self::default();
        project.configure(modules);
        project
    }

    /// Writes `keel.yaml` again, as [`Project::with_modules`] does.
    pub fn configure(&self, modules: &[&str]) {
        let mut config = "format: 1\nproject: .\nmodules:\n  remote: {}\n".to_owned();
        for module in modules {
            let entry = if module.contains(':') { "" } else { ": {}" };
            config += &format!("  {module}{entry}\n");
        }
        self.write("keel.yaml", config);
    }

    /// The project's folder.
    pub fn folder(&self) -> PathBuf {
        self.root.path().join("project")
    }

    /// Where `keel` keeps its temporary files and sockets when run from here.
    pub fn temporary(&self) -> PathBuf {
        self.root.path().join("tmp")
    }

    /// A file of the project.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder().join(name)
    }

    /// Replaces a file in one move, making its folders.
    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let (path, draft) = (self.path(name), self.root.path().join("draft"));
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("a folder");
        fs::write(&draft, content).expect("a draft");
        fs::rename(draft, &path).expect("a rename");
        path
    }

    /// A text file's content.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// A command for a program, run in the project and apart from every other test.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder()).stdin(Stdio::null());
        for variable in ["TMPDIR", "TMP", "XDG_RUNTIME_DIR"] {
            command.env(variable, self.temporary());
        }
        for variable in ["RUST_BACKTRACE", "DISPLAY", "WAYLAND_DISPLAY"] {
            command.env_remove(variable);
        }
        command
    }

    /// The command for `keel` with these arguments.
    pub fn keel(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(executable("keel"));
        command.args(arguments);
        command
    }

    /// Runs `keel` to its end.
    pub fn output(&self, arguments: &[&str]) -> Output {
        self.keel(arguments).output().expect("`keel` runs")
    }

    /// Runs `keel.yaml`, paused.
    pub fn launch(&self) -> Game {
        self.launch_with(&["keel.yaml"])
    }

    /// Runs `keel run ARGUMENTS --rpc --paused`.
    pub fn launch_with(&self, arguments: &[&str]) -> Game {
        Game::spawn(self.keel(&["run", "--rpc", "--paused"]).args(arguments))
    }
}

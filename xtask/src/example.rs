//! A project under `examples/`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use crate::checkout::Checkout;
use crate::{dotnet, process};

/// How long an example runs before its picture is taken.
const STEPS: u32 = 150;

/// Where an example is shown, when there is a display.
#[derive(Clone, Copy)]
pub enum Venue {
    OwnWindow,
    Editor,
}

pub struct Example {
    name: String,
    folder: PathBuf,
    /// For an example in C#, the variable that leads to .NET.
    dotnet: Option<(&'static str, PathBuf)>,
}

impl Example {
    pub fn find(checkout: &Checkout, typed: &str) -> Result<Self> {
        let names = checkout.folders_with("examples", "keel.yaml")?;
        // A shell completes `sandbox` as `examples/sandbox/`.
        let wanted = Path::new(typed).file_name().unwrap_or_default();
        let Some(name) = names.iter().find(|name| wanted.eq_ignore_ascii_case(name)) else {
            bail!("there is no example `{typed}`; try {}", names.join(", "));
        };
        let folder = checkout.root.join("examples").join(name);
        let dotnet = folder.join("Game.csproj").is_file().then(dotnet::provide);
        Ok(Self {
            name: name.clone(),
            folder,
            dotnet: dotnet.transpose()?.flatten(),
        })
    }

    /// Compiles each C file in its folder to a module of that name, beside the other libraries.
    pub fn compile_c(&self, checkout: &Checkout) -> Result<()> {
        for entry in self.folder.read_dir()? {
            let (name, source) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            if let Some(module) = name.to_string_lossy().strip_suffix(".c") {
                let mut cc = Command::new("cc");
                cc.args(["-shared", "-fPIC", "-O2", "-g", "-I"]);
                cc.arg(checkout.root.join("sdk/c")).arg(source);
                process::run(cc.args(["-lm", "-o"]).arg(checkout.library(module)))?;
            }
        }
        Ok(())
    }

    /// The command for `keel`, with what this example needs.
    fn keel(&self, executable: &Path) -> Command {
        let mut keel = Command::new(executable);
        keel.envs(self.dotnet.clone());
        keel
    }

    /// The command that shows it on the display.
    pub fn shown(&self, executable: &Path, venue: Venue) -> Command {
        let mut keel = self.keel(executable);
        match venue {
            Venue::OwnWindow => keel.arg("run").arg(self.folder.join("keel.yaml")),
            Venue::Editor => keel.args(["run", "editor", "--project"]).arg(&self.folder),
        };
        keel
    }

    /// Runs the example without a window, and returns the picture that it wrote.
    pub fn photograph(&self, checkout: &Checkout) -> Result<PathBuf> {
        self.compile_c(checkout)?;
        let picture = checkout.target.join(format!("{}.png", self.name));
        let requests = [
            ("kernel.step", json!({"frames": STEPS})),
            (
                "render.screenshot",
                json!({"path": picture, "width": 1280, "height": 720}),
            ),
        ];
        let mut keel = self.headless(checkout);
        keel.args(["--rpc", "--paused"]);
        let mut game = process::start(keel.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        for (method, params) in &requests {
            let request =
                json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params});
            // If the game has failed to start, its status says more than this error would.
            _ = writeln!(game.stdin.as_mut().expect("piped"), "{request}");
        }
        let output = game.wait_with_output()?;
        process::check(&keel, output.status)?;
        let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let answers: Vec<Value> = answers.collect::<Result<_, _>>()?;
        for ((method, _), answer) in requests.iter().zip(&answers) {
            if let Some(message) = answer["error"]["message"].as_str() {
                bail!("{method}: {message}");
            }
        }
        ensure!(answers.len() == requests.len(), "the game ended early");
        Ok(picture)
    }

    fn headless(&self, checkout: &Checkout) -> Command {
        let mut keel = self.keel(&checkout.executable("keel"));
        keel.args(["run", "headless", "--project"])
            .arg(&self.folder);
        // Without this variable, Mesa's look for a Wayland display prints an alarming error.
        if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
            keel.env("XDG_RUNTIME_DIR", std::env::temp_dir());
        }
        keel
    }
}

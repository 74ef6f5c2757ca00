//! A run of the game in another process, which the export asks what the game is made of.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command};

use keel::{Error, Result, Value};

use crate::config::Config;
use crate::platform::own_executable;
use crate::progress::{Program, Progress};

/// How long the project and its export are played to compare them.
pub const STEPS: u64 = 120;

pub struct Trial<'a> {
    input: Option<ChildStdin>,
    replies: BufReader<ChildStdout>,
    program: Program<'a>,
    has_world: bool,
}

impl<'a> Trial<'a> {
    /// The config is written into `scratch`.
    pub fn start(config: &Config, scratch: &Path, progress: &'a Progress) -> Result<Self> {
        let file = scratch.join("trial.yaml");
        std::fs::write(&file, config.text())?;
        let mut keel = Command::new(own_executable()?);
        keel.arg("run").arg(file).args(["--rpc", "--paused"]);
        let (program, input, output) = progress.start(keel.env("KEEL_LOG", "warn"))?;
        let mut trial = Self {
            input: Some(input),
            replies: BufReader::new(output),
            program,
            has_world: config.entry("world").is_some(),
        };
        trial.ask("kernel.status")?;
        Ok(trial)
    }

    pub fn ask(&mut self, method: &str) -> Result<Value> {
        self.call(method, Value::Map(Vec::new()))
    }

    pub fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        let mut request = Value::map([("jsonrpc", "2.0".into()), ("id", 1.into())]);
        request.set("method", method);
        request.set("params", params);
        let (request, mut line) = (serde_json::to_string(&request)?, String::new());
        // If the game has ended, its log says why.
        _ = (self.input.as_mut()).map(|input| writeln!(input, "{request}"));
        if self.replies.read_line(&mut line)? == 0 {
            self.program.wait();
            return Err(self.program.failure());
        }
        let mut reply: Value = serde_json::from_str(&line)?;
        match reply.get("error") {
            Some(error) => Err(Error::new(text(error, "message"))),
            None => Ok(reply.remove("result").unwrap_or_default()),
        }
    }

    /// Plays the first steps, and gives the world's hash. Every module must then be running.
    pub fn play(&mut self) -> Result<Value> {
        self.call("kernel.step", Value::map([("frames", STEPS.into())]))?;
        let modules = self.ask("module.list")?;
        let mut modules = modules.items().iter();
        if let Some(module) = modules.find(|module| text(module, "state") == "failed") {
            let place = format!("the module `{}` fails", text(module, "name"));
            return Err(Error::new(text(module, "error")).at(place));
        }
        match self.has_world {
            true => self.ask("world.hash"),
            false => Ok(Value::Null),
        }
    }

    /// The warnings and errors so far, each once.
    pub fn complaints(&mut self) -> Result<Vec<String>> {
        let (log, mut lines) = (self.ask("kernel.log")?, Vec::new());
        for line in log.items().iter().map(|entry| text(entry, "text")) {
            if !lines.iter().any(|known| known == line) {
                lines.push(line.to_owned());
            }
        }
        Ok(lines)
    }

    /// The end of its input lets the game stop its modules in order.
    pub fn finish(mut self) {
        self.input = None;
        _ = std::io::copy(&mut self.replies, &mut std::io::sink());
        self.program.wait();
    }
}

/// A field of a reply; empty if it is missing.
pub fn text<'v>(reply: &'v Value, key: &str) -> &'v str {
    reply.get(key).and_then(Value::as_str).unwrap_or_default()
}

/// The texts in a field that is a list.
pub fn texts<'v>(reply: &'v Value, key: &str) -> impl Iterator<Item = &'v str> {
    let items = reply.get(key).map_or(&[][..], Value::items);
    items.iter().filter_map(Value::as_str)
}

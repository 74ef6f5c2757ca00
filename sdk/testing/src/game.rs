//! A running `keel`, driven over JSON-RPC.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::launch;

/// Ends a hung test. It measures nothing, so it is long enough for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

/// A `keel run --rpc` process. It is ended in order when this is dropped.
///
/// Each method panics, with the game's log, if its command fails or the game has gone.
pub struct Game {
    child: Child,
    input: Option<ChildStdin>,
    replies: Receiver<String>,
    log: Arc<Mutex<String>>,
    log_reader: Option<JoinHandle<()>>,
    next_id: u64,
    /// The folder of the config that [`Game::launch_with`] wrote, which the game watches.
    config: Option<TempDir>,
}

impl Game {
    /// Runs a project under the `simulation` preset, paused on its start scene.
    ///
    /// A module that the project names without a `library` is first looked for among those that
    /// `cargo test` has just built.
    #[track_caller]
    pub fn launch(project: impl AsRef<Path>) -> Self {
        Self::launch_with("simulation", project)
    }

    /// As [`Game::launch`], with another preset, or a config file, laid over the project's own.
    #[track_caller]
    pub fn launch_with(config: impl AsRef<Path>, project: impl AsRef<Path>) -> Self {
        running(Self::try_launch(config.as_ref(), project.as_ref()))
    }

    /// Starts any command that runs `keel run --rpc`, and waits until it answers.
    #[track_caller]
    pub fn spawn(command: &mut Command) -> Self {
        running(Self::try_spawn(command))
    }

    pub(crate) fn try_launch(config: &Path, project: &Path) -> Result<Self, String> {
        let (mut command, folder) = launch::command(config, project)
            .map_err(|error| format!("cannot run {}: {error}", project.display()))?;
        let mut game = Self::try_spawn(&mut command)?;
        game.config = Some(folder);
        Ok(game)
    }

    fn try_spawn(command: &mut Command) -> Result<Self, String> {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.stderr(Stdio::piped()).spawn().map_err(|error| {
            let program = command.get_program().display();
            format!("cannot run {program} ({error}); put `keel` on the PATH, or name it in KEEL")
        })?;
        let mut output = lines(child.stdout.take().expect("piped"));
        let errors = lines(child.stderr.take().expect("piped"));
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        let log = Arc::<Mutex<String>>::default();
        let written = Arc::clone(&log);
        let log_reader = thread::spawn(move || {
            errors.for_each(|line| written.lock().expect("unpoisoned").extend([&line, "\n"]));
        });
        let mut game = Self {
            input: child.stdin.take(),
            child,
            replies,
            log,
            log_reader: Some(log_reader),
            next_id: 0,
            config: None,
        };
        game.request("kernel.status", json!({}))?;
        Ok(game)
    }

    /// The whole JSON-RPC reply to a command, with its `result` or its `error`; or why none came.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.next_id += 1;
        let id = self.next_id;
        let request = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        let line = format!("{request}\n");
        _ = (self.input.as_mut()).map(|input| input.write_all(line.as_bytes()));
        let Ok(reply) = self.replies.recv_timeout(PATIENCE) else {
            // A game that fails closes its output before it logs the cause.
            self.end();
            let (status, log) = self.wait();
            let line = line.trim_end();
            return Err(format!(
                "no reply to {line:.200} ({status}); the log:\n{log}"
            ));
        };
        let parsed = serde_json::from_str::<Value>(&reply).ok();
        let answer = parsed.filter(|parsed| parsed["id"] == id);
        answer.ok_or_else(|| format!("this is no reply to {method}: {reply}"))
    }

    /// The result of a command that may fail.
    ///
    /// # Errors
    ///
    /// The message with which the command failed.
    #[track_caller]
    pub fn try_call(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let mut reply = running(self.request(method, params));
        match reply["error"]["message"].as_str() {
            Some(message) => Err(message.to_owned()),
            None => Ok(reply["result"].take()),
        }
    }

    /// The result of a command that must succeed.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        match self.try_call(method, params) {
            Ok(result) => result,
            Err(error) => panic!("{method} failed: {error}\nthe log:\n{}", self.log()),
        }
    }

    /// Runs fixed steps, and returns the frame reached.
    #[track_caller]
    pub fn step(&mut self, frames: u64) -> u64 {
        let reached = self.call("kernel.step", json!({"frames": frames}));
        reached["frame"].as_u64().expect("a frame")
    }

    /// The hash of all simulation data, which is equal for equal worlds.
    #[track_caller]
    pub fn hash(&mut self) -> String {
        let hash = self.call("world.hash", json!({}));
        hash["hash"].as_str().expect("a hash").to_owned()
    }

    /// Swaps a module for a new copy of its library, and returns its generation.
    #[track_caller]
    pub fn reload(&mut self, module: &str) -> u64 {
        let reloaded = self.call("module.reload", json!({"name": module}));
        reloaded["generation"].as_u64().expect("a generation")
    }

    /// A component's fields, or null if the entity lacks it. `entity` is an id or a unique name.
    #[track_caller]
    pub fn get(&mut self, entity: &str, component: &str) -> Value {
        self.call("world.get", json!({"entity": entity}))["components"][component].take()
    }

    /// Writes some of a component's fields.
    #[track_caller]
    pub fn set(&mut self, entity: &str, component: &str, fields: Value) {
        let params = json!({"entity": entity, "component": component, "fields": fields});
        self.call("world.set", params);
    }

    /// What the game has logged so far. It may lag behind replies; [`Game::finish`] gives it all.
    pub fn log(&self) -> String {
        self.log.lock().expect("unpoisoned").clone()
    }

    /// The process's id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Waits for the process to end by itself, and returns its status and whole log.
    pub fn wait(&mut self) -> (ExitStatus, String) {
        let status = self.child.wait().expect("a child can be awaited");
        self.log_reader.take().map(JoinHandle::join);
        (status, self.log())
    }

    /// Ends the game in order, checks that it ended well, and returns the whole log.
    #[track_caller]
    pub fn finish(mut self) -> String {
        self.input = None;
        let (status, log) = self.wait();
        assert!(status.success(), "{status}; the log:\n{log}");
        log
    }

    /// Ends the process at once, as a crash would.
    pub fn kill(mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    /// Ends the input, and kills a game that does not then end by itself.
    fn end(&mut self) {
        self.input = None;
        let deadline = Instant::now() + PATIENCE / 10;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        _ = self.child.kill();
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.end();
        _ = self.child.wait();
    }
}

/// Fails the test if the game did not start, or has gone.
#[track_caller]
fn running<T>(outcome: Result<T, String>) -> T {
    match outcome {
        Ok(value) => value,
        Err(cause) => panic!("{cause}"),
    }
}

/// A module may print any bytes, and the pipe must be read on past them.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
    lines.map(|line| String::from_utf8_lossy(&line).into_owned())
}

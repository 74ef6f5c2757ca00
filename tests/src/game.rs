//! A running `keel`, driven over JSON-RPC.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Ends a hung test. It measures nothing, so it is long enough for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

/// A `keel run --rpc` process, which is ended when this is dropped.
pub struct Game {
    child: Child,
    input: Option<ChildStdin>,
    replies: Receiver<String>,
    log: Arc<Mutex<String>>,
    log_reader: Option<JoinHandle<()>>,
    next_id: u64,
    /// Whether its project is one of the examples, where a kill would leave a crash report.
    in_example: bool,
}

impl Game {
    /// Starts a command that speaks JSON-RPC, and waits until it answers.
    pub fn spawn(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.stderr(Stdio::piped()).spawn().expect("`keel` starts");
        let output = BufReader::new(child.stdout.take().expect("piped"));
        let errors = BufReader::new(child.stderr.take().expect("piped"));
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|l| sender.send(l))
        });
        let log = Arc::<Mutex<String>>::default();
        let written = Arc::clone(&log);
        let log_reader = thread::spawn(move || {
            for line in errors.lines().map_while(Result::ok) {
                written.lock().expect("unpoisoned").extend([&line, "\n"]);
            }
        });
        let mut game = Self {
            input: child.stdin.take(),
            child,
            replies,
            log,
            log_reader: Some(log_reader),
            next_id: 0,
            in_example: false,
        };
        let status = game.call("kernel.status", json!({}));
        let project = Path::new(status["project"].as_str().unwrap_or_default());
        game.in_example = project
            .parent()
            .is_some_and(|above| above.ends_with("examples"));
        game
    }

    /// The process's id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Sends one line and returns the next line of output.
    #[track_caller]
    pub fn exchange(&mut self, line: &str) -> Value {
        _ = writeln!(self.input.as_mut().expect("input is open"), "{line}");
        let Ok(reply) = self.replies.recv_timeout(PATIENCE) else {
            _ = self.child.kill();
            let (status, log) = self.wait();
            panic!("no reply to {line:.200} ({status}); the log:\n{log}");
        };
        serde_json::from_str(&reply).unwrap_or_else(|_| panic!("not JSON: {reply}"))
    }

    /// A command's result, or its error's message.
    #[track_caller]
    pub fn try_call(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.next_id += 1;
        let id = self.next_id;
        let request = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        let mut reply = self.exchange(&request.to_string());
        assert_eq!(reply["id"], id, "{reply}");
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

    /// The message of a command that must fail.
    #[track_caller]
    pub fn refusal(&mut self, method: &str, params: Value) -> String {
        match self.try_call(method, params) {
            Ok(result) => panic!("{method} should have failed, and gave {result}"),
            Err(error) => error,
        }
    }

    /// Runs fixed steps, and returns the frame reached.
    #[track_caller]
    pub fn step(&mut self, frames: u64) -> u64 {
        let reached = self.call("kernel.step", json!({"frames": frames}));
        reached["frame"].as_u64().expect("a frame")
    }

    /// `world.hash`.
    #[track_caller]
    pub fn hash(&mut self) -> String {
        let hash = self.call("world.hash", json!({}));
        hash["hash"].as_str().expect("a hash").to_owned()
    }

    /// Swaps a module, and returns its generation.
    #[track_caller]
    pub fn reload(&mut self, name: &str) -> u64 {
        let reloaded = self.call("module.reload", json!({"name": name}));
        reloaded["generation"].as_u64().expect("a generation")
    }

    /// A module's entry in `module.list`, or null.
    #[track_caller]
    pub fn module(&mut self, name: &str) -> Value {
        let list = self.call("module.list", json!({}));
        let mut modules = list.as_array().expect("a list").iter();
        modules
            .find(|m| m["name"] == name)
            .cloned()
            .unwrap_or_default()
    }

    /// Spawns an entity, and returns its id.
    #[track_caller]
    pub fn spawn_entity(&mut self, name: &str, components: Value) -> String {
        let made = self.call(
            "world.spawn",
            json!({"name": name, "components": components}),
        );
        made["id"].as_str().expect("an id").to_owned()
    }

    /// A component's fields, or null.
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

    /// An entity's `transform.position`.
    #[track_caller]
    pub fn position(&mut self, entity: &str) -> [f64; 3] {
        let position = self.get(entity, "transform")["position"].take();
        serde_json::from_value(position).expect("a position")
    }

    /// What has come on standard error so far. It may lag behind replies: see [`Game::await_log`].
    pub fn log(&self) -> String {
        self.log.lock().expect("unpoisoned").clone()
    }

    /// Waits for something that happens by itself, such as a reload after a file has changed.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + PATIENCE / 5;
        while !holds(self) {
            assert!(
                Instant::now() < deadline,
                "never {what}; the log:\n{}",
                self.log()
            );
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for a log line that holds `text`, and returns it.
    #[track_caller]
    pub fn await_log(&mut self, text: &str) -> String {
        self.until(&format!("logged {text:?}"), |game| {
            game.log().contains(text)
        });
        let log = self.log();
        log.lines()
            .find(|l| l.contains(text))
            .unwrap_or(text)
            .to_owned()
    }

    /// Waits for the process to end by itself, and returns its status and whole log.
    pub fn wait(&mut self) -> (ExitStatus, String) {
        let status = self.child.wait().expect("a child can be awaited");
        self.log_reader.take().map(JoinHandle::join);
        (status, self.log())
    }

    /// Ends the input, checks that the run ends well, and returns the whole log.
    #[track_caller]
    pub fn finish(mut self) -> String {
        self.input = None;
        let (status, log) = self.wait();
        assert!(status.success(), "{status}; the log:\n{log}");
        log
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if self.in_example {
            self.input = None;
            let deadline = Instant::now() + PATIENCE / 10;
            while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
                thread::sleep(Duration::from_millis(10));
            }
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

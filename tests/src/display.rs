//! An X server of a test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::skip;

/// An Xvfb, which is ended when this is dropped. It has no window manager.
pub struct Display {
    server: Child,
    name: String,
}

impl Display {
    /// Starts a server on a free display number. Where Xvfb or xdotool is missing, says that `test`
    /// is skipped.
    pub fn start(test: &str) -> Option<Self> {
        let has_xdotool = Command::new("xdotool").arg("help").output().is_ok();
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset".split(' '));
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let Some(Ok(mut server)) = has_xdotool.then(|| command.spawn()) else {
            skip(test, "it needs Xvfb and xdotool");
            return None;
        };
        let mut number = String::new();
        _ = BufReader::new(server.stdout.as_mut().expect("piped")).read_line(&mut number);
        let name = format!(":{}", number.trim());
        let display = Self { server, name };
        assert!(display.name.len() > 1, "Xvfb did not start");
        Some(display)
    }

    /// The value for `DISPLAY`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs xdotool with these words, and returns what it prints.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &self.name).args(words.split(' '));
        let output = command.output().expect("xdotool runs");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "xdotool {words}: {errors}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked and not killed, so that it removes its socket and its lock file.
        let id = self.server.id().to_string();
        let asked = Command::new("sh").args(["-c", "kill $0", &id]).status();
        if !asked.is_ok_and(|status| status.success()) {
            _ = self.server.kill();
        }
        _ = self.server.wait();
    }
}

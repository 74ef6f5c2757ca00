//! Baselines in C++, against Debian's `librecast-dev`. They are compiled when a benchmark runs, so
//! the workspace builds without that package.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use keel_tests::Project;

const NEEDS: &str = "the baseline needs a C++ compiler and Recast: apt install g++ librecast-dev";

/// A running program that answers each line with a line.
pub struct Baseline {
    child: Child,
    answers: BufReader<ChildStdout>,
    _folder: Project,
}

impl Baseline {
    /// Compiles and starts a program, which may include `recast_bake.h`.
    pub fn start(source: &str) -> Result<Self> {
        let folder = Project::default();
        folder.write("recast_bake.h", include_str!("recast_bake.h"));
        let (source, program) = (folder.write("main.cpp", source), folder.path("baseline"));
        let mut compiler = Command::new("c++");
        compiler
            .args(["-O3", "-DNDEBUG", "-I/usr/include/recastnavigation", "-o"])
            .args([&program, &source]);
        let output = compiler
            .args(["-lDetourCrowd", "-lDetour", "-lRecast"])
            .output()
            .context(NEEDS)?;
        ensure!(
            output.status.success(),
            "{NEEDS}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let mut child = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(child.stdout.take().context("the baseline has no output")?);
        Ok(Self {
            child,
            answers,
            _folder: folder,
        })
    }

    pub fn ask(&mut self, line: &str) -> Result<String> {
        let input = self
            .child
            .stdin
            .as_mut()
            .context("the baseline has no input")?;
        input.write_all(format!("{line}\n").as_bytes())?;
        let mut answer = String::new();
        ensure!(
            self.answers.read_line(&mut answer)? > 0,
            "the baseline ended without an answer"
        );
        Ok(answer.trim_end().to_owned())
    }
}

impl Drop for Baseline {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

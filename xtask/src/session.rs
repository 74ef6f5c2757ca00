//! A game in its window, with a build after each save. The kernel sees the new libraries itself.

use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::checkout::Checkout;
use crate::example::{Example, Venue};
use crate::process;
use crate::sources::Sources;

const TICK: Duration = Duration::from_millis(150);
/// How long the game has to shut down in order.
const QUIT_WITHIN: Duration = Duration::from_secs(20);

/// Builds and runs the example until its window is closed, or Ctrl+C.
pub fn play(checkout: &Checkout, example: &Example, venue: Venue) -> Result<()> {
    let mut builder = Builder {
        checkout,
        example,
        built_from: Sources::scan(&checkout.root),
        build: None,
    };
    checkout.build()?;
    example.compile_c(checkout)?;
    let (interrupt, interrupted) = mpsc::channel();
    ctrlc::set_handler(move || _ = interrupt.send(()))?;
    // Under `--rpc` the game quits at the end of its input, so it can't outlive this process.
    let mut keel = example.shown(&checkout.spare_keel()?, venue);
    keel.arg("--rpc");
    let mut game = process::start(keel.stdin(Stdio::piped()))?;
    if let Venue::Editor = venue {
        eprintln!("Press F5 in the editor to play, and F8 to stop.");
    }
    eprintln!("Save a module's source and it is rebuilt and swapped in. Ctrl+C quits.");
    while interrupted.recv_timeout(TICK).is_err() && game.try_wait()?.is_none() {
        builder.advance()?;
    }
    drop(builder);
    process::check(&keel, quit(game)?)
}

fn quit(mut game: Child) -> Result<ExitStatus> {
    game.stdin = None;
    let deadline = Instant::now() + QUIT_WITHIN;
    while game.try_wait()?.is_none() {
        if Instant::now() > deadline {
            game.kill()?;
        }
        thread::sleep(TICK / 10);
    }
    Ok(game.wait()?)
}

struct Builder<'a> {
    checkout: &'a Checkout,
    example: &'a Example,
    /// The sources when the last build began, so that a save during it brings another.
    built_from: Sources,
    build: Option<Child>,
}

impl Builder<'_> {
    fn advance(&mut self) -> Result<()> {
        if let Some(build) = &mut self.build {
            let Some(status) = build.try_wait()? else {
                return Ok(());
            };
            if !status.success() {
                eprintln!("The build failed. The game runs on; save again to retry.");
            }
            self.build = None;
        }
        let sources = Sources::scan(&self.checkout.root);
        if sources != self.built_from {
            self.built_from = sources;
            if let Err(error) = self.example.compile_c(self.checkout) {
                eprintln!("{error:#}. The game runs on; save again to retry.");
            }
            self.build = Some(process::start(&mut self.checkout.cargo("build"))?);
        }
        Ok(())
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        if let Some(build) = &mut self.build {
            _ = build.kill();
            _ = build.wait();
        }
    }
}

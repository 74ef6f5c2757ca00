//! Surviving a crash. Each process has a folder under `.keel/runs`, which an orderly end removes.
//! The kernel keeps the name of the running module there, and the logbook the last of the play.

mod logbook;
mod wreck;

use std::path::PathBuf;

use keel::Ticket;
use keel::prelude::*;

use crate::Timeline;
use crate::files::Purpose;
use crate::files::format::Reel;
pub use logbook::Logbook;

const EXTENSION: &str = "replay";

fn runs(ctx: &Context) -> PathBuf {
    ctx.project().join(".keel").join("runs")
}

impl Timeline {
    pub fn recover(&mut self, ctx: &Context, (ticket, ()): (Ticket, ())) -> Result<()> {
        let runs = runs(ctx);
        let mut wrecks = wreck::find(&runs).into_iter();
        let Some((file, wreck)) = wrecks.find_map(|wreck| Some((wreck.play()?, wreck))) else {
            let cause = format_args!("no crashed run has left its play in {}", runs.display());
            return Err(Error::invalid(format_args!(
                "there is nothing to resume: {cause}"
            )));
        };
        let reel = Reel::read(&file).map_err(|error| error.at(file.display()))?;
        self.play(ctx, ticket, reel, Purpose::Recover(wreck.module))
    }
}

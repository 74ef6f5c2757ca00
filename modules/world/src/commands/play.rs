//! Starting and ending play.

use keel::prelude::*;
use keel::world::Mode;

use crate::WorldModule;

pub fn declare(module: &mut Declaration<WorldModule>) {
    let doc = "Sets whether the scene is edited, simulated or played.";
    module.command(Command::edit("world.mode", doc), set_mode);
    let doc = "Stops Play where an editor runs, and otherwise ends the run.";
    module.command(Command::effect("game.quit", doc), quit);
}

#[derive(Data, Clone, Default)]
struct Params {
    /// Each mode activates all that the one before it does, and more.
    #[keel(required)]
    mode: Mode,
}

fn set_mode(world: &WorldModule, _: &Context, Params { mode }: Params) -> Result<()> {
    world.editable()?.set_mode(mode);
    Ok(())
}

fn quit(_: &WorldModule, ctx: &Context, (): ()) -> Result<()> {
    match ctx.command("editor.stop", &Value::Null) {
        Err(error) if error.kind() == ErrorKind::Absent => {
            ctx.command("kernel.quit", &Value::Null).map(drop)
        }
        stopped => stopped.map(drop),
    }
}

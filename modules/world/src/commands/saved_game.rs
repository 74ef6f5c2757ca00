//! A saved game is a snapshot in a file: a line that names the format, a checksum, and then the
//! snapshot's schema and its packed value.

use keel::prelude::*;
use keel::timeline::Snapshot;
use keel::{Ticket, Type, schema};
use xxhash_rust::xxh3::xxh3_64;

use super::File;
use crate::disk::{existing, locate, replace};
use crate::store::STATE_VERSION;
use crate::{WorldModule, project};

const HEADING: &str = "keel saved game, format: ";
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 4 << 30;

/// A `game.load` that waits for the kernel.
#[derive(Data, Clone, Default)]
pub struct Loading {
    asked: Ticket,
    restoring: Ticket,
}

pub fn declare(module: &mut Declaration<WorldModule>) {
    let effect = Command::effect;
    module.command(
        effect(
            "game.save",
            "Writes the whole running simulation to a file.",
        ),
        save,
    );
    module.command_later(effect("game.load", "Goes on from a saved game."), load);
    module.system(Phase::Frame, finish_loads);
}

fn save(_: &WorldModule, ctx: &Context, File { path }: File) -> Result<Value> {
    let snapshot = ctx.snapshot()?;
    let mut body = Snapshot::ty().to_bytes();
    snapshot.pack(&mut body);
    let (heading, checksum) = (format!("{HEADING}{FORMAT}\n"), xxh3_64(&body).to_le_bytes());
    replace(&locate(ctx, &path), &[heading.as_bytes(), &checksum, &body])?;
    Ok(Value::map([("frame", snapshot.at.step.into())]))
}

fn load(world: &WorldModule, ctx: &Context, (asked, File { path }): (Ticket, File)) -> Result<()> {
    let path = existing(ctx, &path)?;
    let read = || match std::fs::metadata(&path)?.len() {
        ..=MAX_BYTES => decode(&std::fs::read(&path)?),
        _ => Err(Error::invalid("the file is past the limit of 4 GB")),
    };
    let snapshot = read().map_err(|error| error.at(path.display()))?;
    let restoring = ctx.restore(snapshot, Vec::new())?;
    world
        .session
        .borrow_mut()
        .loads
        .push(Loading { asked, restoring });
    Ok(())
}

fn decode(file: &[u8]) -> Result<Snapshot> {
    let foreign = || Error::invalid("this is not a saved game");
    let rest = file.strip_prefix(HEADING.as_bytes()).ok_or_else(foreign)?;
    let (format, mut body) =
        rest.split_at(rest.iter().position(|b| *b == b'\n').ok_or_else(foreign)? + 1);
    let format: u32 = String::from_utf8_lossy(format)
        .trim()
        .parse()
        .map_err(|_| foreign())?;
    if format > FORMAT {
        let cause = format_args!("format {format} is newer than this Keel reads ({FORMAT})");
        return Err(Error::invalid(format_args!("{cause}; upgrade Keel")));
    }
    if u64::unpack(&mut body).ok() != Some(xxh3_64(body)) {
        return Err(Error::invalid("the file is damaged or cut short"));
    }
    let snapshot = schema::read_as(&Type::unpack(&mut body)?, body)?;
    check_world(&snapshot).map(|()| snapshot)
}

/// A module that cannot read its state starts afresh, which for the world would lose every entity.
fn check_world(snapshot: &Snapshot) -> Result<()> {
    let world = snapshot
        .modules
        .iter()
        .find(|module| module.implementation == "world");
    match world
        .and_then(|world| world.state.as_ref()?.last_chunk().copied())
        .map(u32::from_le_bytes)
    {
        Some(STATE_VERSION) => Ok(()),
        Some(1..) => Err(Error::invalid("a newer Keel saved its world; upgrade Keel")),
        _ => Err(Error::invalid("it holds no world")),
    }
}

fn finish_loads(world: &WorldModule, ctx: &Context) -> Result<()> {
    let loads = std::mem::take(&mut world.session.borrow_mut().loads);
    for load in loads {
        match ctx.poll(load.restoring).transpose() {
            Some(outcome) => {
                ctx.finish(load.asked, outcome)?;
                // The project's types may have changed since the game was saved.
                project::read_components(world, ctx, true)?;
            }
            None => world.session.borrow_mut().loads.push(load),
        }
    }
    Ok(())
}

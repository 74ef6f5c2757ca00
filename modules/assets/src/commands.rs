//! The `asset.*` commands.

use std::fs;

use keel::Ticket;
use keel::prelude::*;

use crate::folder::{fingerprint, is_outside};
use crate::library::Library;
use crate::refresh::{REPLACE, Request};
use crate::registry::Handle;
use crate::spelling::Speller;
use crate::{AssetStore, memory, report, sources};

#[derive(Data, Clone, Default)]
struct ImportParams {
    /// A path from the project's folder, or a handle.
    #[keel(required)]
    path: Asset,
}

#[derive(Data, Clone, Default)]
struct CheckParams {
    /// One asset to check.
    path: Option<Asset>,
    /// Several. With neither, the whole project is checked.
    paths: Option<Vec<Asset>>,
}

#[derive(Data, Clone, Default)]
struct Names {
    /// Paths or handles.
    paths: Vec<Asset>,
}

#[derive(Data, Clone, Default)]
struct MoveParams {
    /// The file's path or handle.
    #[keel(required)]
    from: Asset,
    /// Its new path. If the file is there already, only the registry changes.
    #[keel(required)]
    to: Asset,
}

#[derive(Data, Clone, Default)]
struct Moved {
    handle: String,
    path: String,
}

#[derive(Data, Clone, Default)]
struct Workload {
    done: u32,
    total: u32,
    imported: u64,
    cached: u64,
}

pub fn declare(module: &mut Declaration<AssetStore>) {
    let doc = "Imports a file as it is on the disk, saves its handle, and describes it";
    module.command_later(Command::effect("asset.import", doc), import);
    let doc = "Brings every loaded asset up to date with the disk, as after a rewind";
    module.command_later(Command::effect("asset.refresh", doc), refresh);
    let doc = "Moves or renames a file; its handle and its old path keep working";
    module.command(Command::effect("asset.move", doc), move_file);
    let doc = "Lists the project's assets with their handles, errors and references";
    module.command(Command::query("asset.list", doc), list);
    let doc = "Says whether assets and all that they refer to load";
    module.command(Command::query("asset.check", doc), check);
    let doc = "Gives the files that assets are made of, and the assets that they name";
    module.command(Command::query("asset.sources", doc).internal(), sources);
    let doc = "Says how far the imports in the background have come";
    module.command(Command::query("asset.progress", doc), progress);
    let doc = "Gives assets other content, by its hash; a changed file arrives as this edit";
    module.command(Command::edit(REPLACE, doc).internal(), AssetStore::replace);
}

fn import(store: &AssetStore, _: &Context, call: (Ticket, ImportParams)) -> Result<()> {
    let (ticket, Asset(name)) = (call.0, call.1.path);
    if name.is_empty() {
        return Err(Error::invalid("path: expected a file's path or a handle"));
    }
    if memory::is_named_by(&name) {
        return Err(Error::invalid("an asset from memory has no file to import").at(name));
    }
    let asset = Some(name);
    (store.refresh.borrow_mut().waiting).push(Request { ticket, asset });
    Ok(())
}

fn refresh(store: &AssetStore, _: &Context, (ticket, ()): (Ticket, ())) -> Result<()> {
    let asset = None;
    (store.refresh.borrow_mut().waiting).push(Request { ticket, asset });
    Ok(())
}

fn list(store: &AssetStore, ctx: &Context, (): ()) -> Result<Vec<report::Listing>> {
    report::list(ctx, &*store.library()?)
}

fn check(store: &AssetStore, ctx: &Context, params: CheckParams) -> Result<report::Verdict> {
    let mut assets = params.paths;
    if let Some(path) = params.path {
        assets.get_or_insert_default().push(path);
    }
    report::check(ctx, &mut *store.library()?, assets)
}

fn sources(store: &AssetStore, ctx: &Context, names: Names) -> Result<Vec<sources::Sources>> {
    sources::of(ctx, &mut *store.library()?, names.paths)
}

fn progress(store: &AssetStore, _: &Context, (): ()) -> Result<Workload> {
    let (progress, library) = (store.refresh.borrow().progress(), store.library()?);
    Ok(Workload {
        done: progress.done,
        total: progress.total,
        imported: library.catalog.imported,
        cached: library.catalog.cached,
    })
}

fn move_file(store: &AssetStore, _: &Context, params: MoveParams) -> Result<Moved> {
    let library = &mut *store.library()?;
    let (from, to) = (
        path_of(library, &params.from)?,
        library.folder.tidy(&params.to.0),
    );
    let folder = library.folder.clone();
    if let Some(outside) = [&from, &to].into_iter().find(|path| is_outside(path)) {
        return Err(Error::invalid("this is outside the project").at(outside));
    }
    let (source, target) = (folder.absolute(&from), folder.absolute(&to));
    let is_there = source.exists();
    match (is_there, target.exists()) {
        (true, true) => return Err(Error::invalid("something is there already").at(to)),
        (false, false) => return Err(Speller::new(&folder).missing(&from)),
        _ => {}
    }
    let print = fingerprint(&folder.read(if is_there { &from } else { &to })?);
    let handle = library.locator().handles()(&from);
    let registry = library.registry.get_mut().expect("`handles` has read it");
    // The registry goes first: if that cannot be written, nothing has moved.
    registry.record(&folder, handle, &from, &print)?;
    if is_there {
        let made = target.parent().map_or(Ok(()), fs::create_dir_all);
        let moved = made.and_then(|()| fs::rename(source, target));
        moved.map_err(|error| Error::new(error).at(&to))?;
    }
    registry.record(&folder, handle, &to, &print)?;
    library.catalog.changed.extend([from, to.clone()]);
    let handle = handle.to_string();
    Ok(Moved { handle, path: to })
}

/// The path that a name gives, without following a move.
fn path_of(library: &Library, Asset(name): &Asset) -> Result<String> {
    let locator = library.locator();
    let path = match Handle::parse(name) {
        Some(handle) => locator.path_of(handle?)?,
        None => library.folder.tidy(name),
    };
    Ok(Speller::new(&library.folder).find(&path)?.unwrap_or(path))
}

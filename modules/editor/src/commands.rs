//! The editor's commands, which do what its menus do.

use keel::Ticket;
use keel::prelude::*;
use keel::world::Mode;

use crate::history::{Call, replace_file};
use crate::{Editor, EditorModule};

#[derive(Data, Clone, Default)]
struct Entities {
    /// Ids or unique names. Without them, the selection.
    entities: Option<Vec<Value>>,
}

#[derive(Data, Clone, Default)]
struct Reparent {
    /// Ids or unique names. Without them, the selection.
    entities: Option<Vec<Value>>,
    /// An id or a unique name. Without it, they become roots.
    parent: Value,
}

#[derive(Data, Clone, Default)]
struct Edit {
    /// What the Edit menu calls it.
    #[keel(required)]
    label: String,
    /// Each a `command` with its `params`. If one fails, those before it stay, and can be undone.
    #[keel(required)]
    calls: Vec<Call>,
}

#[derive(Data, Clone, Default)]
struct Prefab {
    /// An id, or a unique name.
    #[keel(required)]
    entity: Value,
    /// From the project's folder. Without it, an instance's changes are applied to its own prefab.
    path: Option<String>,
}

#[derive(Data, Clone, Default)]
struct Place {
    /// From the project's folder.
    #[keel(required)]
    asset: String,
    /// The entity that it is dropped on: an id, or a unique name.
    onto: Value,
    /// Where a new entity goes.
    position: Option<Vec3>,
}

#[derive(Data, Clone, Default)]
struct WriteFile {
    /// From the project's folder.
    #[keel(required)]
    path: String,
    /// Without it, the file is deleted.
    text: Option<String>,
}

#[derive(Data, Clone, Default)]
struct New {
    /// Whether it is a 2D scene.
    flat: bool,
}

#[derive(Data, Clone, Default)]
struct Open {
    /// From the project's folder.
    #[keel(required)]
    path: String,
}

#[derive(Data, Clone, Default)]
struct Save {
    /// From the project's folder. Without it, the scene's own file.
    path: Option<String>,
}

#[derive(Data, Clone, Default)]
struct Recover {
    /// Whether to throw the copy away instead.
    discard: bool,
}

#[derive(Data, Clone)]
struct Start {
    /// `play`, or `simulate` for physics and animation alone.
    #[keel(default = Mode::Play)]
    mode: Mode,
}

#[derive(Data, Clone, Default)]
struct Show {
    /// The name on its tab.
    #[keel(required)]
    panel: String,
}

#[derive(Data, Clone, Default)]
struct Status {
    scene: Option<String>,
    unsaved: bool,
    mode: Mode,
    paused: bool,
    selection: Vec<Entity>,
    /// The labels of the history, each list with its next entry last.
    undo: Vec<String>,
    redo: Vec<String>,
    recoverable: bool,
}

/// Declares a command that works through an [`Editor`]. What it edits is one entry of the history.
pub fn serve<P: Data, R: Data>(
    module: &mut Declaration<EditorModule>,
    name: &str,
    doc: &str,
    run: fn(Editor, P) -> Result<R>,
) {
    module.command(
        Command::effect(name, doc),
        move |module: &EditorModule, ctx: &Context, params: P| {
            let editor = module.editor(ctx);
            editor.close_entry().and(editor.follow_outline())?;
            let result = run(editor, params);
            editor.close_entry().and(result)
        },
    );
}

pub fn declare(module: &mut Declaration<EditorModule>) {
    declare_edits(module);
    serve(
        module,
        "editor.new",
        "Opens a new scene, without asking about unsaved changes.",
        |it, New { flat }| it.new_scene(flat),
    );
    serve(
        module,
        "editor.open",
        "Opens a scene, without asking about unsaved changes.",
        |it, Open { path }| it.open_scene(&path),
    );
    serve(
        module,
        "editor.save",
        "Saves the scene.",
        |it, Save { path }| it.save_scene(path),
    );
    serve(
        module,
        "editor.recover",
        "Opens what a crashed run left unsaved.",
        |it, Recover { discard }| it.recover(discard),
    );
    serve(
        module,
        "editor.play",
        "Starts or resumes the game.",
        |it, Start { mode }| it.play(mode),
    );
    serve(
        module,
        "editor.show",
        "Opens a panel, and brings it to the front.",
        |it, Show { panel }| it.show_checked(&panel),
    );
    let stop = Command::effect(
        "editor.stop",
        "Ends play, and goes back to the edited scene.",
    );
    module.command_later(
        stop,
        |module: &EditorModule, ctx: &Context, (ticket, ()): (Ticket, ())| {
            module.editor(ctx).stop(Some(ticket))
        },
    );
    module.command(
        Command::query(
            "editor.status",
            "The scene, the mode, the selection and the history.",
        ),
        status,
    );
}

fn declare_edits(module: &mut Declaration<EditorModule>) {
    serve(
        module,
        "editor.undo",
        "Takes back the last edit.",
        |it, ()| it.undo(),
    );
    serve(
        module,
        "editor.redo",
        "Brings back the last edit that was undone.",
        |it, ()| it.redo(),
    );
    serve(
        module,
        "editor.edit",
        "Runs commands as one entry of the history.",
        |it, Edit { label, calls }| {
            calls
                .into_iter()
                .map(|call| it.edit(&label, &call.command, call.params))
                .collect::<Result<Vec<_>>>()
        },
    );
    serve(
        module,
        "editor.select",
        "Selects entities.",
        |it, Entities { entities }| {
            resolve(it, entities.or(Some(Vec::new()))).map(|entities| it.select(entities))
        },
    );
    serve(
        module,
        "editor.delete",
        "Deletes entities.",
        |it, Entities { entities }| it.delete(&resolve(it, entities)?),
    );
    serve(
        module,
        "editor.copy",
        "Copies entities.",
        |it, Entities { entities }| it.copy(&resolve(it, entities)?),
    );
    serve(
        module,
        "editor.paste",
        "Adds what was copied, and lists the new roots.",
        |it, ()| it.paste(),
    );
    serve(
        module,
        "editor.duplicate",
        "Adds copies of entities, and lists them.",
        |it, Entities { entities }| it.duplicate(&resolve(it, entities)?),
    );
    serve(
        module,
        "editor.reparent",
        "Gives entities another parent, where they stand.",
        |it, Reparent { entities, parent }| {
            it.reparent(&resolve(it, entities)?, optional(it, &parent)?)
        },
    );
    serve(
        module,
        "editor.prefab",
        "Makes a prefab, or applies an instance's changes to its own.",
        |it, Prefab { entity, path }| it.save_prefab(it.world().resolve(&entity)?, path),
    );
    serve(
        module,
        "editor.place",
        "Does what dropping an asset in the scene does.",
        |it,
         Place {
             asset,
             onto,
             position,
         }| { it.use_asset(&asset, optional(it, &onto)?, position) },
    );
    serve(
        module,
        "editor.write_file",
        "Writes or deletes a file of the project, as an edit.",
        |it, WriteFile { path, text }| {
            it.edit_file(
                &format!("Edit {path}"),
                &path,
                text.as_deref().map(str::as_bytes),
            )
        },
    );
    let replace = Command::effect(
        "editor.replace_file",
        "Replaces a file if it holds what is expected, as undo does.",
    );
    module.command(
        replace.internal(),
        |module: &EditorModule, ctx: &Context, replacement| {
            replace_file(module.editor(ctx), replacement)
        },
    );
}

fn resolve(editor: Editor, entities: Option<Vec<Value>>) -> Result<Vec<Entity>> {
    let each = |given: Vec<Value>| {
        given
            .iter()
            .map(|entity| editor.world().resolve(entity))
            .collect()
    };
    entities.map_or_else(|| Ok(editor.selection().to_vec()), each)
}

fn optional(editor: Editor, entity: &Value) -> Result<Option<Entity>> {
    (*entity != Value::Null)
        .then(|| editor.world().resolve(entity))
        .transpose()
}

fn status(module: &EditorModule, ctx: &Context, (): ()) -> Result<Status> {
    let editor = module.editor(ctx);
    editor.absorb_changes().and(editor.follow_outline())?;
    let [undo, redo] = module.history.borrow().labels();
    Ok(Status {
        scene: editor.scene_path(),
        unsaved: editor.is_unsaved(),
        mode: editor.mode(),
        paused: editor.is_paused(),
        selection: editor.selection().to_vec(),
        undo,
        redo,
        recoverable: editor.recoverable().is_some(),
    })
}

//! The navigation mesh: what it is made from, its settings, and its bake.

use keel::prelude::*;

use crate::answers::Answer;
use crate::form::Form;
use crate::gui::{Gui, icons, theme};
use crate::panel::{About, Panel, Place};
use crate::viewport::ViewportPanel;
use crate::{Editor, params};

const SETTINGS: &str = "nav_mesh";
const WIDE: [f32; 2] = [-f32::MIN_POSITIVE, 0.0];
const MAX_FAULTS: usize = 20;

#[derive(Default)]
pub struct Navmesh;

impl Panel for Navmesh {
    fn about(&self) -> About {
        About {
            open: false,
            ..About::new("Navmesh", icons::MAP, Place::Right)
        }
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let status = match editor.call("nav.status", Value::Null) {
            Err(error) if error.kind() == ErrorKind::Absent => {
                ui.placeholder(
                    icons::MAP,
                    "Load the navmesh module\nto bake ground for agents.",
                );
                return Ok(());
            }
            status => status?,
        };
        let has_level = draw_level(ui, editor)?;
        draw_settings(ui, editor)?;
        if has_level {
            draw_bake(ui, editor, &status)?;
        }
        Ok(())
    }
}

/// Says whether there is anything to bake.
fn draw_level(ui: &Gui, editor: Editor) -> Result<bool> {
    let (sources, obstacles) = (
        editor.world().members("nav_source")?,
        editor.world().members("nav_obstacle")?,
    );
    ui.heading("Level");
    if sources.is_empty() {
        ui.paragraph(
            theme::DIM,
            "Select the floors and walls, and add them as ground.",
        );
    }
    for (label, noun, component, members) in [
        ("Ground", "ground", "nav_source", &sources),
        ("Obstacles", "obstacles", "nav_obstacle", &obstacles),
    ] {
        ui.property(label);
        let count = format!(
            "{} {}",
            members.len(),
            if members.len() == 1 {
                "entity"
            } else {
                "entities"
            }
        );
        if ui.button_with_size(
            format!("{count}###{label}"),
            [-ui.frame_height() - 6.0, 0.0],
        ) {
            editor.select(members.iter().copied());
        }
        ui.tip("Selects them");
        ui.same_line();
        let _unavailable = ui.begin_disabled(editor.primary().is_none());
        if ui.icon_button(icons::PLUS, &format!("Add the selection as {noun}")) {
            let add = |entity: &Entity| {
                let params = params! { entity: entity, component: component, fields: Value::Map(Vec::new()) };
                editor
                    .edit(&format!("Add {noun}"), "world.set", params)
                    .map(drop)
            };
            editor.report(editor.selection().iter().try_for_each(add));
        }
    }
    Ok(!sources.is_empty())
}

/// With no `nav_mesh` in the scene the defaults are shown, and the first change makes one.
fn draw_settings(ui: &Gui, editor: Editor) -> Result<()> {
    let (world, owners) = (editor.world(), editor.world().members(SETTINGS)?);
    let schema = world.schema(SETTINGS)?;
    for at in 0..owners.len().max(1) {
        let (owner, _id) = (owners.get(at).copied(), ui.push_id_usize(at));
        match owner.filter(|_| owners.len() > 1) {
            Some(owner) => ui.heading(&editor.outline().label(owner)),
            None => ui.heading("Settings"),
        }
        let mut settings = owner
            .map_or(Ok(None), |owner| world.get_value(owner, SETTINGS))?
            .unwrap_or_default();
        if let Some(field) = Form::new(ui, editor, SETTINGS).rows(schema.ty.fields(), &mut settings)
        {
            editor.report(set(
                editor,
                owner,
                Value::map([(field.as_str(), settings.part(&field).clone())]),
            ));
        }
    }
    Ok(())
}

fn set(editor: Editor, owner: Option<Entity>, fields: Value) -> Result<Value> {
    const LABEL: &str = "Edit navmesh";
    match owner {
        Some(owner) => editor.edit(
            LABEL,
            "world.set",
            params! { entity: owner, component: SETTINGS, fields: fields },
        ),
        None => editor.edit(
            LABEL,
            "world.spawn",
            params! { name: "Navmesh", components: Value::map([(SETTINGS, fields)]) },
        ),
    }
}

fn draw_bake(ui: &Gui, editor: Editor, status: &Value) -> Result<()> {
    ui.heading("Mesh");
    let bakes = ui.primary_button(format!("{}  Bake", icons::HAMMER), WIDE);
    if bakes {
        editor.report(editor.call("nav.bake", params! { wait: false }));
    }
    editor.with_panel(|viewport: &mut ViewportPanel| {
        let shown = viewport.overlay("Navmesh");
        *shown |= bakes;
        Ok(ui.checkbox("Show in the viewport", shown))
    })?;
    status
        .list("meshes")
        .iter()
        .for_each(|mesh| draw_mesh(ui, editor, mesh));
    for fault in status
        .list("faults")
        .iter()
        .take(MAX_FAULTS)
        .filter_map(Value::as_str)
    {
        ui.paragraph(theme::WARNING, fault);
    }
    let _unavailable = ui.begin_disabled(
        status
            .list("meshes")
            .iter()
            .any(|mesh| mesh.text("state") != "ready"),
    );
    if ui.button_with_size(format!("{}  Save tiles", icons::SAVE), WIDE) {
        editor.report(save_tiles(editor));
    }
    ui.tip("Keeps the tiles in a file that the scene names, so that a shipped game bakes nothing as it starts");
    Ok(())
}

fn draw_mesh(ui: &Gui, editor: Editor, mesh: &Value) {
    ui.spacing();
    let (icon, color, word) = match mesh.text("state") {
        "ready" => (icons::CIRCLE_CHECK, theme::GOOD, "Ready"),
        "failed" => (icons::CIRCLE_X, theme::ERROR, "Failed"),
        _ => (icons::HAMMER, theme::ACCENT, "Baking"),
    };
    ui.text_colored(color, format!("{icon}  {word}"));
    ui.mark(word);
    ui.same_line();
    ui.text_disabled(format!(
        "for agents of {:.2} by {:.2} m",
        mesh.number("radius"),
        mesh.number("height")
    ));
    match word {
        "Ready" => ui.text_disabled(format!(
            "{} polygons in {} tiles",
            mesh.number("polygons"),
            mesh.number("tiles")
        )),
        "Failed" => ui.paragraph(theme::ERROR, mesh.text("error")),
        _ => {
            imgui::ProgressBar::new(mesh.number("progress") as f32)
                .size(WIDE)
                .build(ui);
            editor.wake();
        }
    }
    for link in mesh
        .list("loose_links")
        .iter()
        .take(MAX_FAULTS)
        .filter_map(|link| Entity::from_value(link).ok())
    {
        ui.paragraph(
            theme::WARNING,
            &format!(
                "An end of the link {} is not near this mesh.",
                editor.outline().label(link)
            ),
        );
    }
}

fn save_tiles(editor: Editor) -> Result<()> {
    let owner = editor.world().members(SETTINGS)?.first().copied();
    let settings = owner
        .map_or(Ok(None), |owner| editor.world().get_value(owner, SETTINGS))?
        .unwrap_or_default();
    let scene = editor.scene_name();
    let path = match settings.text("baked") {
        "" => editor.free_path(&format!(
            "assets/{}.navmesh",
            scene.split('.').next().unwrap_or_default()
        )),
        path => path.to_owned(),
    };
    editor.track_file("Save tiles", &path, || {
        editor.call("nav.save", params! { path: path })
    })?;
    set(editor, owner, params! { baked: path })?;
    editor.notify(format!("Saved {path}"));
    Ok(())
}

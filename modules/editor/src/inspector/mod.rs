//! What is selected, field by field. It knows components only by their schemas.

mod adding;
mod asset;
mod component;
mod reading;

use std::collections::BTreeMap;

use imgui::{StyleColor, StyleVar};
use keel::prelude::*;
use keel::standard::explain::Explain;

use crate::content::file_name;
use crate::form::{Form, title};
use crate::gui::theme::{self, Rgba};
use crate::gui::{Gui, Payload, icons};
use crate::panel::{About, Panel, Place, State};
use crate::{Editor, EditorModule, params};
use reading::Reading;

#[derive(Default)]
pub struct Inspector {
    kept: Kept,
    reading: Option<Reading>,
    /// The entity that was shown last. Another is shown from the top.
    shown: Option<Entity>,
    files: asset::Files,
    adding: adding::Adding,
    /// A component's name and its fields.
    copied: Option<(String, Value)>,
}

#[derive(Data, Clone, Default)]
struct Kept {
    /// The sections that the user has opened or closed.
    unfolded: BTreeMap<String, bool>,
}

pub fn declare(module: &mut Declaration<EditorModule>) {
    module.uses::<dyn Explain>();
}

impl Panel for Inspector {
    fn about(&self) -> About {
        About::new("Inspector", icons::SLIDERS_HORIZONTAL, Place::Right)
    }

    fn state(&mut self) -> Option<&mut dyn State> {
        Some(&mut self.kept)
    }

    fn open_asset(&mut self, editor: Editor, path: &str) -> Result<bool> {
        let is_shown = ["material", "model", "texture"].contains(&editor.asset_kind(path).as_str());
        if is_shown {
            editor.select_asset(Some(path.to_owned()));
        }
        Ok(is_shown)
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let _rows = ui.push_style_var(StyleVar::ItemSpacing([6.0, 4.0]));
        if let Some(path) = editor.selected_asset() {
            return self.files.draw(ui, editor, &path);
        }
        let Some(primary) = editor
            .primary()
            .filter(|entity| editor.outline().get(*entity).is_some())
        else {
            ui.placeholder(
                icons::MOUSE_POINTER_2,
                "Nothing is selected.\nClick an entity or a file.",
            );
            return Ok(());
        };
        let mut reading = match self
            .reading
            .take()
            .filter(|reading| reading.is_current(editor))
        {
            Some(reading) => reading,
            None => Reading::of(editor)?,
        };
        let sections = ui
            .child_window("sections")
            .size([0.0, -adding::HEIGHT - 4.0]);
        sections.build(|| self.draw_sections(ui, editor, primary, &mut reading));
        editor.report(self.adding.draw(ui, editor, &reading));
        // A refused edit changes no revision, and must not stay in sight.
        self.reading =
            Some(reading).filter(|reading| reading.parts.iter().all(|part| !part.edited));
        Ok(())
    }
}

impl Inspector {
    fn draw_sections(&mut self, ui: &Gui, editor: Editor, primary: Entity, reading: &mut Reading) {
        if self.shown.replace(primary) != Some(primary) {
            ui.set_scroll_y(0.0);
        }
        let _id = ui.push_id_usize(primary.0 as usize);
        editor.report(draw_identity(ui, editor, reading));
        self.draw_explanations(ui, editor, reading);
        for part in &mut reading.parts {
            if let Some(added) = self.adding.added.take_if(|added| *added == part.name) {
                self.kept.unfolded.remove(&added);
                ui.set_scroll_here_y_with_ratio(0.2);
            }
            editor.report(self.draw_component(ui, editor, &reading.entities, part));
        }
        if reading.unshared > 0 {
            ui.spacing();
            ui.paragraph(
                theme::DIM,
                "Components that only some of them have are not shown.",
            );
        }
        for path in reading.materials() {
            let _id = ui.push_id(&path);
            if self.section(
                ui,
                "material",
                (icons::PALETTE, theme::ACCENT),
                file_name(&path),
                false,
            ) {
                self.files.draw_material(ui, editor, &path);
            }
        }
        take_assets(ui, editor, primary);
    }

    /// The bar that folds a section. Widgets may follow it on its line. Says whether it is open.
    fn section(
        &mut self,
        ui: &Gui,
        name: &str,
        (icon, tint): (&str, Rgba),
        text: &str,
        at_first: bool,
    ) -> bool {
        ui.spacing();
        let (corner, width) = (
            Vec2::from(ui.cursor_screen_pos()),
            ui.content_region_avail()[0].max(1.0),
        );
        let is_open = self.kept.unfolded.get(name).copied().unwrap_or(at_first);
        let size = Vec2::new(width, ui.frame_height());
        // The end of the bar is left to a component's switch and menu.
        if ui.invisible_button("bar", [(width - 2.0 * size.y - 4.0).max(1.0), size.y]) {
            self.kept.unfolded.insert(name.to_owned(), !is_open);
        }
        ui.mark(name);
        ui.fill(
            corner,
            size,
            if ui.is_item_hovered() {
                theme::HOVERED
            } else {
                theme::RAISED
            },
            4.0,
        );
        let chevron = if is_open {
            icons::CHEVRON_DOWN
        } else {
            icons::CHEVRON_RIGHT
        };
        ui.write(corner + Vec2::new(4.0, 4.0), theme::DIM, chevron);
        ui.write(corner + Vec2::new(23.0, 4.0), tint, icon);
        ui.write(
            corner + Vec2::new(44.0, 4.0),
            theme::TEXT,
            &ui.fit(text, width - 2.0 * size.y - 48.0),
        );
        is_open
    }

    /// What modules know of the entity as it plays.
    fn draw_explanations(&mut self, ui: &Gui, editor: Editor, reading: &Reading) {
        for (name, answer) in &reading.explanations {
            let key = format!("live.{name}");
            let _id = ui.push_id(&key);
            if self.section(
                ui,
                &key,
                (icons::ACTIVITY, theme::GOOD),
                &format!("{} now", title(name)),
                true,
            ) {
                let form = Form::new(ui, editor, &key);
                match answer {
                    Value::Map(entries) => entries
                        .iter()
                        .for_each(|(name, value)| form.show(name, value)),
                    other => form.show(name, other),
                }
            }
        }
    }
}

fn draw_identity(ui: &Gui, editor: Editor, reading: &Reading) -> Result<()> {
    let [entity] = reading.entities[..] else {
        ui.align_text_to_frame_padding();
        ui.text(format!(
            "{}  {} entities",
            icons::BOXES,
            reading.entities.len()
        ));
        ui.mark(&format!("{} entities", reading.entities.len()));
        return Ok(());
    };
    let mut name = reading.name.clone();
    ui.property("Name");
    let renamed = ui
        .input_text("##Name", &mut name)
        .hint(format!("Entity {entity}"))
        .build();
    ui.mark("Name");
    ui.tip(&format!("Its id is {entity}."));
    let mut tags = reading.tags.join(", ");
    ui.property("Tags");
    let retagged = ui.input_text("##Tags", &mut tags).hint("None").build();
    ui.mark("Tags");
    ui.tip("Words to find it by, with commas between them.");
    if let Some(prefab) = &reading.prefab {
        ui.property("Prefab");
        let _tint = ui.push_style_color(StyleColor::Text, theme::ACCENT);
        if ui.button_with_size(
            format!("{}  {}###Prefab", icons::PACKAGE, file_name(prefab)),
            [-f32::MIN_POSITIVE, 0.0],
        ) {
            editor.reveal_asset(prefab)?;
        }
        ui.tip(&format!("An instance of {prefab}. Click to find the file."));
    }
    if renamed && name.trim() != reading.name {
        editor.edit(
            "Rename",
            "world.update",
            params! { entity: entity, name: name.trim() },
        )?;
    }
    let tags = Vec::from_iter(
        tags.split(',')
            .map(str::trim)
            .filter(|tag| !tag.is_empty())
            .map(str::to_owned),
    );
    if retagged && tags != reading.tags {
        editor.edit(
            "Set tags",
            "world.update",
            params! { entity: entity, tags: tags },
        )?;
    }
    Ok(())
}

/// The space below the components takes what the entity itself would.
fn take_assets(ui: &Gui, editor: Editor, entity: Entity) {
    let [width, height] = ui.content_region_avail();
    ui.dummy([width.max(1.0), height.max(24.0)]);
    ui.mark("Space");
    let dropped = ui.drop_target(|payload| match payload {
        Payload::Asset { path, kind } if editor.takes_asset(kind) => Some(path.clone()),
        _ => None,
    });
    editor.report(dropped.map_or(Ok(()), |path| editor.use_asset(&path, Some(entity), None)));
}

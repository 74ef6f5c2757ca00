//! One component's section.

use std::collections::HashSet;

use imgui::{MouseButton, StyleVar};
use keel::prelude::*;
use keel::world::Mode;
use keel::{Field, Type};

use super::Inspector;
use super::reading::Part;
use crate::form::{Form, angles, default_of, title};
use crate::gui::theme::{self, Rgba};
use crate::gui::{Gui, icons};
use crate::{Editor, params};

const SCRIPT: &str = "script.";
const FLAT: Rgba = theme::rgb(0x6fc7d6);
const PHYSICAL: Rgba = theme::rgb(0xf09a5a);
/// By how a component's name begins, and in the order of the sections.
const LOOKS: [(&str, &str, Rgba); 20] = [
    ("transform", icons::AXIS_3D, theme::ACCENT),
    ("camera", icons::CAMERA, theme::rgb(0xb79cff)),
    ("light", icons::LIGHTBULB, theme::WARNING),
    ("environment", icons::SUN, theme::WARNING),
    ("particles", icons::SPARKLES, theme::WARNING),
    ("mesh", icons::BOX, theme::rgb(0xb8bfcd)),
    ("anim", icons::FILM, theme::rgb(0xb8bfcd)),
    ("sprite", icons::IMAGE, FLAT),
    ("disc", icons::CIRCLE, FLAT),
    ("tilemap", icons::GRID_3X3, FLAT),
    ("text", icons::TYPE, FLAT),
    ("body", icons::ATOM, PHYSICAL),
    ("collider", icons::SHAPES, PHYSICAL),
    ("joint", icons::LINK, PHYSICAL),
    ("character", icons::GAMEPAD_2, PHYSICAL),
    ("behavior", icons::WORKFLOW, theme::GOOD),
    ("nav_", icons::ROUTE, theme::GOOD),
    ("senses", icons::EYE, theme::GOOD),
    ("perceivable", icons::SCAN_EYE, theme::GOOD),
    (SCRIPT, icons::CODE, theme::rgb(0xe58fd0)),
];

pub fn look(component: &str) -> (&'static str, Rgba) {
    let found = LOOKS
        .iter()
        .find(|(start, ..)| component.starts_with(start));
    found.map_or((icons::PUZZLE, theme::DIM), |(_, icon, tint)| {
        (*icon, *tint)
    })
}

pub fn rank(component: &str) -> usize {
    let found = LOOKS
        .iter()
        .position(|(start, ..)| component.starts_with(start));
    found.unwrap_or(LOOKS.len())
}

pub fn component_title(component: &str) -> String {
    match component.strip_prefix(SCRIPT) {
        Some(class) => format!("{class} (script)"),
        None => title(&component.replace('.', " ")),
    }
}

/// Writes some fields of a component on each entity.
pub fn set_all(
    editor: Editor,
    label: &str,
    entities: &[Entity],
    component: &str,
    fields: &Value,
) -> Result<()> {
    let set = |entity: &Entity| {
        editor.edit(
            label,
            "world.set",
            params! { entity: entity, component: component, fields: fields },
        )
    };
    entities.iter().try_for_each(|entity| set(entity).map(drop))
}

impl Inspector {
    pub(super) fn draw_component(
        &mut self,
        ui: &Gui,
        editor: Editor,
        entities: &[Entity],
        part: &mut Part,
    ) -> Result<()> {
        let (_id, name) = (ui.push_id(&part.name), component_title(&part.name));
        let (icon, tint) = if part.schema.is_some() {
            look(&part.name)
        } else {
            (icons::CIRCLE_QUESTION_MARK, theme::WARNING)
        };
        let waits = part
            .schema
            .as_ref()
            .is_some_and(|schema| schema.starts_in > editor.mode() && editor.mode() != Mode::Play);
        let look = match (part.enabled, &part.why_inactive) {
            (false, _) => (icon, theme::DIM),
            (true, Some(_)) if !waits && part.schema.is_some() => {
                (icons::TRIANGLE_ALERT, theme::WARNING)
            }
            _ => (icon, tint),
        };
        let is_open = self.section(ui, &part.name, look, &name, true);
        let doc = part
            .schema
            .as_ref()
            .map(|schema| schema.doc.as_str())
            .unwrap_or_default();
        ui.tip(format!("{}\n{}", part.name, doc.replace('\n', " ")).trim_end());
        let controlled = self.draw_controls(ui, editor, entities, part);
        if !is_open {
            return controlled;
        }
        if let Some(reason) = part.why_inactive.as_ref().filter(|_| part.enabled) {
            let _small = ui.push_font(ui.fonts.small);
            let kept = if part.schema.is_none() {
                " Its values are kept, and saved with the scene."
            } else {
                ""
            };
            ui.paragraph(
                if waits { theme::DIM } else { theme::WARNING },
                &format!("Inactive: {}.{kept}", reason.replace('`', "")),
            );
            ui.mark(&format!("{} is inactive: {reason}", part.name));
        }
        if part.name == "tilemap"
            && ui.button_with_size(
                format!("{}  Paint tiles", icons::BRUSH),
                [-f32::MIN_POSITIVE, 0.0],
            )
        {
            editor.show("Tiles");
        }
        let _faded = (!part.enabled).then(|| ui.push_style_var(StyleVar::Alpha(0.55)));
        let edited = draw_fields(ui, editor, entities, part);
        controlled.and(edited)
    }

    /// The switch and the menu at the end of the bar.
    fn draw_controls(
        &mut self,
        ui: &Gui,
        editor: Editor,
        entities: &[Entity],
        part: &Part,
    ) -> Result<()> {
        let (component, name, mut enabled) = (
            part.name.as_str(),
            component_title(&part.name),
            part.enabled,
        );
        let asks_menu = ui.is_item_hovered() && ui.is_mouse_released(MouseButton::Right);
        ui.same_line_with_spacing(0.0, 4.0);
        let icon = if enabled { icons::EYE } else { icons::EYE_OFF };
        {
            let _unknown = ui.begin_disabled(part.schema.is_none());
            enabled ^= ui.tinted_toggle(
                icon,
                if enabled { "Disable" } else { "Enable" },
                false,
                theme::DIM,
            );
        }
        ui.mark(&format!("{component}.enabled"));
        ui.same_line_with_spacing(0.0, 0.0);
        if ui.tinted_toggle(icons::ELLIPSIS_VERTICAL, "More", false, theme::DIM) || asks_menu {
            ui.open_popup("menu");
        }
        ui.mark(&format!("Menu of {component}"));
        if enabled != part.enabled {
            let label = format!("{} {name}", if enabled { "Enable" } else { "Disable" });
            return set_all(
                editor,
                &label,
                entities,
                component,
                &params! { enabled: enabled },
            );
        }
        let Some(_menu) = ui.begin_popup("menu") else {
            return Ok(());
        };
        let fields = part
            .schema
            .as_ref()
            .map(|schema| schema.ty.fields())
            .unwrap_or_default();
        if ui.menu_entry(icons::ROTATE_CCW, "Reset", None, !fields.is_empty()) {
            let defaults = Value::map(
                fields
                    .iter()
                    .map(|field| (field.name.as_str(), default_of(field))),
            );
            set_all(
                editor,
                &format!("Reset {name}"),
                entities,
                component,
                &defaults,
            )?;
        }
        if ui.menu_entry(icons::COPY, "Copy values", None, !fields.is_empty()) {
            let known = fields.iter().filter_map(|field| {
                Some((field.name.as_str(), part.fields.get(&field.name)?.clone()))
            });
            self.copied = Some((component.to_owned(), Value::map(known)));
        }
        let copied = self
            .copied
            .as_ref()
            .filter(|(copied, _)| copied == component);
        if ui.menu_entry(
            icons::CLIPBOARD_PASTE,
            "Paste values",
            None,
            copied.is_some(),
        ) && let Some((_, fields)) = copied
        {
            set_all(
                editor,
                &format!("Paste {name}"),
                entities,
                component,
                fields,
            )?;
        }
        ui.separator();
        if ui.menu_item(icons::TRASH_2, "Remove") {
            for entity in entities {
                editor.edit(
                    &format!("Remove {name}"),
                    "world.remove",
                    params! { entity: entity, component: component },
                )?;
            }
        }
        Ok(())
    }
}

fn draw_fields(ui: &Gui, editor: Editor, entities: &[Entity], part: &mut Part) -> Result<()> {
    let form = Form::new(ui, editor, &part.name);
    let fields = part
        .schema
        .as_ref()
        .map(|schema| schema.ty.fields())
        .unwrap_or_default();
    let mut outcome = Ok(());
    for field in fields.iter().filter(|field| !field.name.starts_with('$')) {
        let mut value = part
            .fields
            .get(&field.name)
            .cloned()
            .unwrap_or_else(|| default_of(field));
        if let Some(axis) = form.shared_row(field, &mut value, part.mixed(&field.name, &field.ty)) {
            part.edited = true;
            outcome = set_field(editor, entities, &part.name, field, &value, axis);
        }
    }
    let is_unknown = |key: &str| key != "enabled" && fields.iter().all(|field| field.name != key);
    let mut unknown = part
        .fields
        .entries()
        .iter()
        .filter(|(key, _)| is_unknown(key))
        .peekable();
    if part.schema.is_some() && unknown.peek().is_some() {
        let _small = ui.push_font(ui.fonts.small);
        ui.paragraph(
            theme::WARNING,
            "Its type has no such fields. They are kept:",
        );
    }
    unknown.for_each(|(key, value)| form.show(key, value));
    outcome
}

/// With an `axis`, each entity keeps the other parts of its own vector.
fn set_field(
    editor: Editor,
    entities: &[Entity],
    component: &str,
    field: &Field,
    value: &Value,
    axis: Option<usize>,
) -> Result<()> {
    let label = format!("Set {}", title(&field.name).to_lowercase());
    let mut entities = entities.to_vec();
    // The section may be shown for more entities than were compared.
    if entities.len() > 1 {
        let members: HashSet<Entity> = editor.world().members(component)?.into_iter().collect();
        entities.retain(|entity| members.contains(entity));
    }
    let values = match axis.filter(|_| entities.len() > 1) {
        None => vec![value.clone(); entities.len()],
        Some(axis) => {
            let read = editor.call(
                "world.read",
                params! { component: component, field: field.name, entities: entities },
            )?;
            let with_axis = |own: &Value| {
                let mut parts = match field.ty {
                    Type::Rotation => angles(own).map(Value::Float).to_vec(),
                    _ => own.items().to_vec(),
                };
                parts[axis] = value.items()[axis].clone();
                Value::List(parts)
            };
            read.get("values")
                .map(Value::items)
                .unwrap_or_default()
                .iter()
                .map(with_axis)
                .collect()
        }
    };
    let write = params! { component: component, field: field.name, entities: entities, values: Value::List(values) };
    editor.edit(&label, "world.write", write).map(drop)
}

//! One entity's line in the hierarchy.

use imgui::{Key, MouseButton};
use keel::prelude::*;

use super::Hierarchy;
use super::rows::Row;
use crate::gui::theme::{self, Rgba};
use crate::gui::{Gui, Payload, icons};
use crate::{Editor, params};

pub const HEIGHT: f32 = 24.0;
const INDENT: f32 = 16.0;
/// An entity is shown by the first of these components that it has.
const LOOKS: [(&str, &str, Rgba); 11] = [
    ("camera", icons::CAMERA, theme::rgb(0xb79cff)),
    ("light", icons::LIGHTBULB, theme::WARNING),
    ("behavior", icons::BOT, theme::GOOD),
    ("nav_agent", icons::BOT, theme::GOOD),
    ("tilemap", icons::GRID_3X3, theme::rgb(0x6fc7d6)),
    ("sprite", icons::IMAGE, theme::rgb(0x6fc7d6)),
    ("disc", icons::CIRCLE, theme::rgb(0x6fc7d6)),
    ("mesh", icons::BOX, theme::rgb(0xb8bfcd)),
    ("particles", icons::SPARKLES, theme::WARNING),
    ("text", icons::TYPE, theme::DIM),
    ("panel", icons::LAYOUT_DASHBOARD, theme::DIM),
];

impl Hierarchy {
    pub(super) fn draw_row(&mut self, ui: &Gui, editor: Editor, Row { entity, depth }: Row) {
        let _id = ui.push_id_usize(entity.0 as usize);
        let (corner, width) = (
            Vec2::from(ui.cursor_screen_pos()),
            ui.content_region_avail()[0].max(1.0),
        );
        let arrow = corner + Vec2::new((depth as f32 * INDENT).min(width / 2.0) + 2.0, 4.0);
        let (label, has_children) = (
            editor.outline().label(entity),
            editor.outline().children(entity).next().is_some(),
        );
        if self
            .renaming
            .as_ref()
            .is_some_and(|renaming| renaming.entity == entity)
        {
            return self.draw_name_field(ui, editor, corner, arrow.x + INDENT - corner.x);
        }
        let clicked = ui.invisible_button("row", [width, HEIGHT]);
        ui.mark(&label);
        let on_arrow = has_children && (arrow.x - 2.0..arrow.x + INDENT).contains(&ui.pointer().x);
        let fill = if editor.is_selected(entity) {
            Some(theme::CHOSEN)
        } else {
            ui.is_item_hovered().then_some(theme::RAISED)
        };
        let (icon, tint) = self.look(editor, entity);
        let instance = editor
            .outline()
            .get(entity)
            .is_some_and(|node| node.instance);

        let list = ui.get_window_draw_list();
        if let Some(fill) = fill {
            list.add_rect(
                corner.to_array(),
                [corner.x + width, corner.y + HEIGHT],
                fill,
            )
            .rounding(4.0)
            .filled(true)
            .build();
        }
        if has_children {
            list.add_text(
                arrow.to_array(),
                theme::DIM,
                if self.is_unfolded(entity) {
                    icons::CHEVRON_DOWN
                } else {
                    icons::CHEVRON_RIGHT
                },
            );
            ui.mark_area(&format!("Unfold {label}"), arrow, arrow + 15.0);
        }
        list.add_text(
            [arrow.x + INDENT + 1.0, arrow.y],
            tint,
            if instance { icons::PACKAGE } else { icon },
        );
        list.add_text(
            [arrow.x + INDENT + 23.0, arrow.y],
            if instance {
                theme::rgb(0x9cc2ff)
            } else {
                theme::TEXT
            },
            &label,
        );
        drop(list);

        match on_arrow {
            true if ui.is_item_clicked() => self.unfold(entity, !self.is_unfolded(entity)),
            true => {}
            false => self.follow_clicks(ui, editor, entity, clicked),
        }
        ui.drag_source(&label, || {
            Payload::Entities(if editor.is_selected(entity) {
                editor.selection().to_vec()
            } else {
                vec![entity]
            })
        });
        self.take_drops(ui, editor, Some(entity));
    }

    /// A row is selected as the button comes up, so that it can be dragged to the inspector's fields.
    fn follow_clicks(&mut self, ui: &Gui, editor: Editor, entity: Entity, clicked: bool) {
        if ui.is_item_clicked() && ui.is_mouse_double_clicked(MouseButton::Left) {
            editor.module.shell.framing.set(true);
        }
        if ui.is_item_clicked_with_button(MouseButton::Right) {
            self.menu_for = Some(entity);
            if !editor.is_selected(entity) {
                editor.select([entity]);
            }
        }
        if !clicked || ui.mouse_drag_delta() != [0.0, 0.0] {
            return;
        }
        match (
            self.anchor.and_then(|anchor| self.rows.position(anchor)),
            self.rows.position(entity),
        ) {
            (Some(from), Some(to)) if ui.io().key_shift => {
                let range = self.rows.list[from.min(to)..=from.max(to)]
                    .iter()
                    .map(|row| row.entity);
                return editor.select(range.filter(|other| *other != entity).chain([entity]));
            }
            _ if ui.holds_ctrl() => editor.toggle_selected(entity),
            _ => editor.select([entity]),
        }
        self.anchor = Some(entity);
    }

    /// Lets the last widget take entities as its children, and assets.
    pub(super) fn take_drops(&mut self, ui: &Gui, editor: Editor, onto: Option<Entity>) {
        let dropped = ui.drop_target(|payload| match payload {
            Payload::Entities(entities) => {
                editor.can_reparent(entities, onto).then(|| payload.clone())
            }
            Payload::Asset { kind, .. } => editor.takes_asset(kind).then(|| payload.clone()),
        });
        match dropped {
            Some(Payload::Entities(entities)) => editor.report(editor.reparent(&entities, onto)),
            Some(Payload::Asset { path, .. }) => editor.report(editor.use_asset(&path, onto, None)),
            None => return,
        }
        onto.into_iter()
            .for_each(|parent| self.unfold(parent, true));
    }

    fn draw_name_field(&mut self, ui: &Gui, editor: Editor, corner: Vec2, indent: f32) {
        let Some(renaming) = &mut self.renaming else {
            return;
        };
        ui.set_cursor_screen_pos([corner.x + indent, corner.y]);
        if !std::mem::replace(&mut renaming.begun, true) {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(-f32::MIN_POSITIVE);
        ui.input_text("##name", &mut renaming.name)
            .auto_select_all(true)
            .build();
        ui.mark("Name");
        if ui.is_item_deactivated() {
            if !ui.is_key_pressed(Key::Escape) {
                editor.report(editor.edit(
                    "Rename",
                    "world.update",
                    params! { entity: renaming.entity, name: renaming.name.trim() },
                ));
            }
            self.renaming = None;
        }
    }

    fn look(&mut self, editor: Editor, entity: Entity) -> (&'static str, Rgba) {
        *self.looks.entry(entity).or_insert_with(|| {
            let has =
                |component| matches!(editor.world().get_value(entity, component), Ok(Some(_)));
            let found = LOOKS.iter().find(|(component, ..)| has(component));
            found.map_or((icons::CIRCLE_DOT, theme::DIM), |(_, icon, tint)| {
                (*icon, *tint)
            })
        })
    }
}

//! The list of component types to add.

use imgui::Key;
use keel::prelude::*;
use keel::world::provider::ComponentSchema;

use super::component::{component_title, look, set_all};
use super::reading::Reading;
use crate::Editor;
use crate::gui::{Chord, Gui, icons};

/// Of the button, which stays in sight below the components.
pub const HEIGHT: f32 = 28.0;

#[derive(Default)]
pub struct Adding {
    search: String,
    types: Vec<ComponentSchema>,
    /// The one that Enter takes, among those that were found.
    current: usize,
    /// The one that was just added, until it has been brought into sight.
    pub added: Option<String>,
}

impl Adding {
    pub fn draw(&mut self, ui: &Gui, editor: Editor, reading: &Reading) -> Result<()> {
        if ui.button_with_size(
            format!("{}  Add component", icons::PLUS),
            [-f32::MIN_POSITIVE, HEIGHT],
        ) {
            let mut types = editor.world().schemas()?;
            types.retain(|ty| {
                !ty.name.starts_with('$') && reading.parts.iter().all(|part| part.name != ty.name)
            });
            types.sort_by_cached_key(|ty| component_title(&ty.name).to_lowercase());
            *self = Self {
                types,
                ..Self::default()
            };
            ui.open_popup("add");
        }
        let chosen = self.choose(ui);
        self.added.clone_from(&chosen);
        match chosen {
            Some(name) => set_all(
                editor,
                &format!("Add {}", component_title(&name)),
                &reading.entities,
                &name,
                &Value::Map(Vec::new()),
            ),
            None => Ok(()),
        }
    }

    fn choose(&mut self, ui: &Gui) -> Option<String> {
        let _popup = ui.begin_popup("add")?;
        if ui.is_window_appearing() {
            ui.set_keyboard_focus_here();
        }
        if ui.search(&mut self.search, 280.0) {
            self.current = 0;
        }
        let found = find(&self.types, &self.search);
        let step = isize::from(ui.is_key_pressed(Key::DownArrow))
            - isize::from(ui.is_key_pressed(Key::UpArrow));
        self.current = self
            .current
            .saturating_add_signed(step)
            .min(found.len().saturating_sub(1));
        let mut chosen = found
            .get(self.current)
            .filter(|_| ui.pressed(Chord::plain(Key::Enter)));
        ui.child_window("types").size([280.0, 315.0]).build(|| {
            for (at, ty) in found.iter().enumerate() {
                let _id = ui.push_id_usize(at);
                if ui.list_item(
                    look(&ty.name).0,
                    &component_title(&ty.name),
                    at == self.current,
                ) {
                    chosen = Some(ty);
                }
                ui.tip(format!("{}\n{}", ty.name, ty.doc.replace('\n', " ")).trim_end());
                if step != 0 && at == self.current {
                    ui.set_scroll_here_y();
                }
            }
            if found.is_empty() {
                ui.placeholder(icons::SEARCH, "No other component has that name.");
            }
        });
        if chosen.is_some() || ui.pressed(Chord::plain(Key::Escape)) {
            ui.close_current_popup();
        }
        chosen.map(|ty| ty.name.clone())
    }
}

/// Those of that name first, then those whose name begins so or holds it, then those whose doc does.
fn find<'a>(types: &'a [ComponentSchema], search: &str) -> Vec<&'a ComponentSchema> {
    let plain = |text: &str| text.to_lowercase().replace([' ', '_'], "");
    let wanted = plain(search);
    let rank = |ty: &ComponentSchema| {
        let name = plain(&ty.name);
        let own = name.rsplit('.').next().unwrap_or_default();
        let in_doc = ty
            .doc
            .to_lowercase()
            .contains(&search.trim().to_lowercase());
        [
            own == wanted,
            own.starts_with(&wanted),
            name.contains(&wanted),
            in_doc,
        ]
        .iter()
        .position(|fits| *fits)
    };
    let mut found: Vec<_> = types
        .iter()
        .filter_map(|ty| Some((rank(ty)?, ty)))
        .collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, ty)| ty).collect()
}

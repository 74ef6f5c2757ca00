//! The panels and menu items of other modules, and the widgets that they draw with.

use keel::prelude::*;
use keel::standard::editor::{EditorPanel, EditorUi, MenuItem, MenuPlace};

use crate::gui::{Gui, icons, theme};
use crate::panel::{About, Place};
use crate::{Editor, EditorModule};

pub fn declare(module: &mut Declaration<EditorModule>) {
    module.uses::<dyn EditorPanel>();
    module.uses::<dyn MenuItem>();
    module.provides::<dyn EditorUi>();
}

/// Each with its extension's id.
pub fn panels(editor: Editor) -> Vec<(About, u64)> {
    let extensions = editor
        .ctx
        .extensions::<dyn EditorPanel>()
        .unwrap_or_default()
        .into_iter();
    extensions
        .map(|panel| {
            (
                About::new(&panel.name, icons::PUZZLE, Place::Right),
                panel.id,
            )
        })
        .collect()
}

pub fn draw_panel(ui: &Gui, editor: Editor, id: u64, name: &str) -> Result<()> {
    editor.module.shell.loan.lend(ui, || {
        editor.ctx.extension::<dyn EditorPanel>(id).draw(name)
    })
}

pub struct Item {
    pub menu: String,
    name: String,
    id: u64,
}

pub fn menu_items(editor: Editor) -> Vec<Item> {
    let extensions = editor
        .ctx
        .extensions::<dyn MenuItem>()
        .unwrap_or_default()
        .into_iter();
    let items = extensions.map(|item| {
        let menu = MenuPlace::from_value(&item.info).unwrap_or_default().menu;
        Item {
            menu: if menu.is_empty() {
                "Tools".to_owned()
            } else {
                menu
            },
            name: item.name,
            id: item.id,
        }
    });
    items.collect()
}

impl Item {
    pub fn draw(&self, ui: &Gui, editor: Editor) {
        if ui.menu_item(icons::PUZZLE, &self.name) {
            editor.report(
                editor
                    .ctx
                    .extension::<dyn MenuItem>(self.id)
                    .chosen(&self.name),
            );
        }
    }
}

impl EditorModule {
    fn widget<T>(&self, draw: impl FnOnce(&Gui) -> T) -> Result<T> {
        let outside =
            || Error::invalid("the editor's widgets work only inside `EditorPanel::draw`");
        self.shell.loan.with(draw).ok_or_else(outside)
    }

    /// A labelled row, whose widget says whether it changed the value.
    fn field<T>(
        &self,
        label: &str,
        mut value: T,
        draw: impl FnOnce(&Gui, &str, &mut T) -> bool,
    ) -> Result<Option<T>> {
        self.widget(|ui| {
            ui.property(label);
            let changed = draw(ui, &format!("##{label}"), &mut value);
            ui.mark(label);
            changed.then_some(value)
        })
    }
}

impl EditorUi for EditorModule {
    fn text(&self, _: &Context, text: &str) -> Result<()> {
        self.widget(|ui| {
            ui.paragraph(theme::TEXT, text);
            ui.mark(text);
        })
    }

    fn heading(&self, _: &Context, text: &str) -> Result<()> {
        self.widget(|ui| ui.heading(text))
    }

    fn same_line(&self, _: &Context) -> Result<()> {
        self.widget(|ui| ui.same_line())
    }

    fn button(&self, _: &Context, label: &str) -> Result<bool> {
        // ImGui ends the process for a label that is empty.
        self.widget(|ui| ui.button(format!("{label}##button")))
    }

    fn checkbox(&self, _: &Context, label: &str, value: bool) -> Result<Option<bool>> {
        self.field(label, value, |ui, id, value| {
            imgui::Ui::checkbox(ui, id, value)
        })
    }

    fn number(
        &self,
        _: &Context,
        label: &str,
        value: f32,
        min: f32,
        max: f32,
    ) -> Result<Option<f32>> {
        let speed = ((max - min) / 300.0).clamp(1e-4, 0.1_f32.max(value.abs() / 100.0));
        let drag = |ui: &Gui, id: &str, value: &mut f32| {
            imgui::Drag::new(id)
                .range(min, max)
                .speed(speed)
                .display_format("%g")
                .build(ui, value)
        };
        Ok(self
            .field(label, value, drag)?
            .map(|value| value.min(max).max(min)))
    }

    fn input(&self, _: &Context, label: &str, value: &str) -> Result<Option<String>> {
        self.field(label, value.to_owned(), |ui, id, value| {
            ui.input_text(id, value).build()
        })
    }

    fn choice(
        &self,
        _: &Context,
        label: &str,
        value: u32,
        options: &[String],
    ) -> Result<Option<u32>> {
        self.field(label, value, |ui, id, value| {
            let Some(_list) =
                ui.begin_combo(id, options.get(*value as usize).map_or("", String::as_str))
            else {
                return false;
            };
            let chosen = (0..)
                .zip(options)
                .filter(|(at, option)| ui.selectable(format!("{option}##{at}"), at == value));
            chosen.last().map(|(at, _)| *value = at).is_some()
        })
    }

    fn plot(&self, _: &Context, label: &str, values: &[f32]) -> Result<()> {
        let plot = |ui: &Gui, id: &str, (): &mut ()| {
            ui.plot_lines(id, values).graph_size([0.0, 48.0]).build();
            false
        };
        self.field(label, (), plot).map(drop)
    }

    fn selection(&self, ctx: &Context) -> Result<Vec<Entity>> {
        Ok(self.editor(ctx).selection().to_vec())
    }

    fn edit(&self, ctx: &Context, label: &str, command: &str, params: &Value) -> Result<Value> {
        self.editor(ctx).edit(label, command, params.clone())
    }
}

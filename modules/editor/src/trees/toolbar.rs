//! The bar above the graph, and choosing or making a file.

use keel::prelude::*;

use super::graph::{Caller, Graph};
use super::{KIND, Trees};
use crate::answers::Answer;
use crate::content::{self, file_name};
use crate::gui::{Gui, icons, theme};
use crate::{Editor, params};

const BLANK: &str = "format: 1\nroot: {type: selector}\n";

impl Trees {
    pub(super) fn draw_toolbar(&mut self, ui: &Gui, editor: Editor, graph: Option<&Graph>) {
        if let Some(Caller { file: outer, node }) = self.outer.last().cloned() {
            if ui.icon_button(
                icons::ARROW_LEFT,
                &format!("Back (to {})", file_name(&outer)),
            ) {
                let rest = self.outer[..self.outer.len() - 1].to_vec();
                self.open(&outer);
                (self.outer, self.kept.selected) = (rest, Some(node));
            }
            ui.same_line();
        }
        let shown = if self.kept.path.is_empty() {
            "Open a tree"
        } else {
            file_name(&self.kept.path)
        };
        let chosen = ui.drop_down("Tree", shown, &self.files, 160.0);
        if ui.is_item_activated() {
            self.files = content::search(editor, ".btree")
                .into_iter()
                .filter(|file| file.kind == KIND)
                .map(|file| file.path)
                .collect();
        } else if let Some(path) = chosen.map(|at| self.files[at].clone()) {
            self.open(&path);
        }
        ui.same_line();
        if ui.icon_button(icons::FILE_PLUS, "New tree") {
            self.ask_for_file(editor);
        }
        if let Some(graph) = graph {
            self.draw_tools(ui, editor, graph);
            self.draw_standing(ui, editor, graph);
        }
    }

    fn draw_tools(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        ui.divider();
        if ui.button(format!("{}  Add node", icons::PLUS)) {
            self.ask_for_node(graph);
        }
        ui.same_line();
        if ui.icon_button(icons::NETWORK, "Auto layout") {
            editor.report(editor.edit_tree("Arrange tree", &self.kept.path, |file| file.arrange()));
            self.kept.fits = true;
        }
        ui.same_line();
        self.kept.fits |= ui.icon_button(icons::FOCUS, "Fit (F)");
        ui.same_line();
        let unavailable = ui.begin_disabled(editor.primary().is_none());
        if ui.icon_button(
            icons::BOT,
            "Give to selection (the selected entities run this tree)",
        ) {
            let give = |entity: &Entity| {
                let params = params! { entity: entity, component: "behavior", fields: params! { tree: self.kept.path } };
                editor.edit("Assign tree", "world.set", params).map(drop)
            };
            editor.report(editor.selection().iter().try_for_each(give));
        }
        unavailable.end();
        if self.live.has_breakpoints() {
            ui.same_line();
            if ui.tinted_toggle(icons::CIRCLE_X, "Clear breakpoints", false, theme::ERROR) {
                editor.report(editor.call("bt.break", params! { on: false }));
            }
        }
        ui.divider();
    }

    /// The faults, or else whose run is shown.
    fn draw_standing(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        let faulty = || graph.cards.iter().filter(|card| !card.faults.is_empty());
        let count = graph.faults.len() + faulty().map(|card| card.faults.len()).sum::<usize>();
        let (color, text) = match self.live.agent {
            _ if graph.file.catalog.0.is_empty() => (
                theme::WARNING,
                "The behavior module is not running".to_owned(),
            ),
            _ if count > 0 => (
                theme::ERROR,
                format!(
                    "{}  {count} error{}",
                    icons::TRIANGLE_ALERT,
                    if count == 1 { "" } else { "s" }
                ),
            ),
            Some(_) if !self.live.state.text("waiting").is_empty() => {
                (theme::WARNING, self.live.state.text("waiting").to_owned())
            }
            Some(agent) => (
                theme::WARNING,
                format!(
                    "{}  {} at step {}",
                    icons::ACTIVITY,
                    editor.outline().label(agent),
                    editor.ctx.time().step
                ),
            ),
            None if editor.is_editing() => (
                theme::DIM,
                format!(
                    "{} node{}",
                    graph.cards.len(),
                    if graph.cards.len() == 1 { "" } else { "s" }
                ),
            ),
            None => (theme::DIM, "Select an agent to watch it".to_owned()),
        };
        ui.align_text_to_frame_padding();
        ui.text_colored(color, ui.fit(&text, ui.content_region_avail()[0] - 40.0));
        ui.mark("Standing");
        if ui.is_item_clicked() {
            let next = faulty()
                .find(|card| Some(&card.path) > self.kept.selected.as_ref())
                .or(faulty().next());
            self.choose(next.map(|card| card.path.clone()));
            self.reveals = true;
        }
        ui.at_right(ui.frame_height() + theme::PADDING);
        self.kept.hides_side ^=
            ui.toggle(icons::SLIDERS_HORIZONTAL, "Details", !self.kept.hides_side);
    }

    pub(super) fn ask_for_file(&mut self, editor: Editor) {
        self.naming = Some(editor.free_path("assets/tree.btree"));
    }

    pub(super) fn draw_naming(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let Some(typed) = &mut self.naming else {
            return Ok(());
        };
        ui.enter("Dialog");
        let answer = ui.dialog("New behavior tree", 440.0, || {
            if ui.is_window_appearing() {
                ui.set_keyboard_focus_here();
            }
            ui.set_next_item_width(-f32::MIN_POSITIVE);
            ui.input_text("##path", typed).build();
            ui.mark("Path");
            let path = new_path(editor, typed);
            match &path {
                Ok(path) => ui.paragraph(theme::DIM, &format!("It will be made at {path}")),
                Err(error) => ui.paragraph(theme::ERROR, &error.to_string()),
            }
            match ui.answers(&["Cancel", "Create"])? {
                "Cancel" => Some(None),
                _ => path.ok().map(Some),
            }
        });
        let Some(answer) = answer.flatten() else {
            return Ok(());
        };
        self.naming = None;
        let Some(path) = answer else {
            return Ok(());
        };
        editor.edit_file(
            &format!("Create {}", file_name(&path)),
            &path,
            Some(BLANK.as_bytes()),
        )?;
        self.open(&path);
        self.choose(Some(Vec::new()));
        Ok(())
    }
}

/// The file that a typed name stands for, if it is free. A name without a folder goes in `assets`.
fn new_path(editor: Editor, typed: &str) -> Result<String> {
    let mut path = typed.trim().replace('\\', "/");
    editor.locate(&path)?;
    if !path.contains('/') {
        path.insert_str(0, "assets/");
    }
    if !path.to_lowercase().ends_with(".btree") {
        path += ".btree";
    }
    if editor.locate(&path)?.exists() {
        return Err(Error::invalid("there is a file of that name already").at(path));
    }
    Ok(path.trim_start_matches("./").to_owned())
}

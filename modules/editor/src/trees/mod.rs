//! The behavior tree editor.
//!
//! The file is the only truth: each edit rewrites it, and the `graph` is made from what it holds.
//! So undo, a script and a text editor all show at once, and a running game follows.

mod actions;
mod blackboard;
mod canvas;
mod cards;
mod catalog;
mod commands;
mod details;
mod edits;
mod file;
mod graph;
mod keys;
mod live;
mod palette;
mod remarks;
mod toolbar;

use std::rc::Rc;
use std::time::{Duration, Instant};

use keel::prelude::*;

pub use commands::declare;

use crate::answers::Answer;
use crate::gui::{Gui, icons, theme};
use crate::panel::{About, Panel, Place, State};
use crate::{Editor, params};
use file::{Path, TreeFile};
use graph::{Caller, Graph};
use live::{Live, path_of};

const NAME: &str = "Behavior tree";
const KIND: &str = "behavior_tree";
const SIDE_WIDTH: f32 = 290.0;
/// How soon a change to a module, a subtree or an include shows.
const RECHECK: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Trees {
    kept: Kept,
    reading: Option<Reading>,
    live: Live,
    /// The way into the open file as a subtree, from the outermost.
    outer: Vec<Caller>,
    /// The project's trees, when they were last listed.
    files: Vec<String>,
    /// The selected entity and its tree, and the breakpoint's hit, when each was last followed.
    followed: Option<(Entity, String)>,
    hit: Value,
    gesture: Option<canvas::Gesture>,
    palette: Option<palette::Palette>,
    copied: Option<Value>,
    opens_menu: bool,
    /// Whether the selected node, or else the root, is to be brought into sight.
    reveals: bool,
    /// What is typed for a new file's path.
    naming: Option<String>,
    /// A key that was just added, and one with what is typed for its name.
    new_key: Option<String>,
    renaming: Option<(String, String)>,
}

#[derive(Data, Clone, Default)]
struct Kept {
    path: String,
    selected: Option<Path>,
    /// The point of the graph that is in the middle of the canvas.
    centre: Vec2,
    zoom: f32,
    /// Whether the view keeps the whole tree in sight, as it does until it is moved.
    fits: bool,
    shows_keys: bool,
    hides_side: bool,
}

struct Reading {
    text: String,
    graph: Result<Rc<Graph>>,
    revision: u64,
    made: Instant,
}

impl Panel for Trees {
    fn about(&self) -> About {
        About {
            canvas: true,
            ..About::new(NAME, icons::WORKFLOW, Place::Centre)
        }
    }

    fn state(&mut self) -> Option<&mut dyn State> {
        Some(&mut self.kept)
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        self.follow_selection(editor);
        let (graph, top) = (self.graph(editor), ui.cursor_pos()[1]);
        let was_live = std::mem::replace(&mut self.live, Live::read(editor, &self.kept.path))
            .agent
            .is_some();
        self.kept.shows_keys |= !was_live && self.live.agent.is_some();
        ui.set_cursor_pos([theme::PADDING, top + 4.0]);
        self.draw_toolbar(ui, editor, graph.as_deref().ok());
        match graph {
            Ok(graph) => self.draw_graph(ui, editor, &graph),
            Err(_)
                if !editor
                    .locate(&self.kept.path)
                    .is_ok_and(|file| file.exists()) =>
            {
                ui.placeholder(
                    icons::WORKFLOW,
                    "No tree is open.\nSelect an entity that has one, or make a new one.",
                );
                ui.set_cursor_pos([
                    ((ui.window_size()[0] - 170.0) / 2.0).floor(),
                    ui.cursor_pos()[1] + 8.0,
                ]);
                if ui.primary_button("New behavior tree", [170.0, 28.0]) {
                    self.ask_for_file(editor);
                }
            }
            Err(error) => {
                ui.placeholder(
                    icons::TRIANGLE_ALERT,
                    &format!("This file cannot be shown until it is mended.\n{error}"),
                );
                ui.mark("Unreadable");
            }
        }
        Ok(())
    }

    fn tend(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        self.follow_hit(editor);
        self.draw_naming(ui, editor)
    }

    fn open_asset(&mut self, _: Editor, path: &str) -> Result<bool> {
        let is_tree = path.to_lowercase().ends_with(".btree");
        if is_tree {
            self.open(path);
        }
        Ok(is_tree)
    }
}

impl Trees {
    fn draw_graph(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        if let Some(fault) = graph.faults.first() {
            ui.set_cursor_pos([theme::PADDING, ui.cursor_pos()[1]]);
            ui.paragraph(theme::ERROR, fault);
        }
        let side = if self.kept.hides_side {
            0.0
        } else {
            SIDE_WIDTH.min(ui.window_size()[0] / 2.0)
        };
        let canvas = ui
            .child_window("canvas")
            .size([-side, 0.0])
            .scroll_bar(false)
            .scrollable(false);
        canvas.build(|| self.draw_canvas(ui, editor, graph));
        if side > 0.0 {
            ui.same_line_with_spacing(0.0, 0.0);
            ui.child_window("side")
                .always_use_window_padding(true)
                .build(|| self.draw_side(ui, editor, graph));
        }
        self.follow_keys(ui, editor, graph);
        self.draw_menu(ui, editor, graph);
        self.draw_palette(ui, editor, graph);
    }

    fn draw_side(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        let width = ((ui.content_region_avail()[0] - 2.0) / 2.0).floor();
        for (label, keys) in [("Node", false), ("Blackboard", true)] {
            let color = if self.kept.shows_keys == keys {
                theme::CHOSEN
            } else {
                theme::WELL
            };
            let _color = ui.push_style_color(imgui::StyleColor::Button, color);
            if keys {
                ui.same_line_with_spacing(0.0, 2.0);
            }
            if ui.button_with_size(label, [width, 0.0]) {
                self.kept.shows_keys = keys;
            }
        }
        ui.spacing();
        ui.child_window("page")
            .build(|| match self.kept.shows_keys {
                true => self.draw_blackboard(ui, editor, graph),
                false => self.draw_details(ui, editor, graph),
            });
    }

    fn open(&mut self, path: &str) {
        let path = path
            .trim()
            .replace('\\', "/")
            .trim_start_matches("./")
            .to_owned();
        if path != self.kept.path {
            self.kept = Kept {
                path,
                selected: None,
                zoom: 1.0,
                fits: true,
                ..self.kept.clone()
            };
            (self.reading, self.gesture, self.outer) = (None, None, Vec::new());
            self.reveals = true;
        }
    }

    fn enter_subtree(&mut self, graph: &Graph, path: &[u32]) {
        if let Some(node) = graph
            .file
            .node(path)
            .ok()
            .filter(|node| node.text("type").eq_ignore_ascii_case("subtree"))
            && !node.part("params").text("tree").is_empty()
        {
            let mut outer = self.outer.clone();
            outer.push(Caller {
                file: self.kept.path.clone(),
                node: path.to_vec(),
            });
            self.open(node.part("params").text("tree"));
            self.outer = outer;
        }
    }

    fn choose(&mut self, path: Option<Path>) {
        (self.kept.selected, self.kept.shows_keys) = (path, false);
    }

    /// Edits the open file, and selects the node that the change gives.
    fn change(
        &mut self,
        editor: Editor,
        label: &str,
        change: impl FnOnce(&mut TreeFile) -> Result<Path>,
    ) {
        let changed = editor.edit_tree(label, &self.kept.path, change);
        editor.report(changed.map(|path| {
            self.reveals = self.kept.selected.as_ref() != Some(&path);
            self.choose(Some(path));
        }));
    }

    fn graph(&mut self, editor: Editor) -> Result<Rc<Graph>> {
        let (document, revision) = (editor.tree_text(&self.kept.path)?, editor.revision());
        let is_good = |reading: &Reading| {
            reading.text == document.text
                && (reading.revision == revision || reading.made.elapsed() < RECHECK)
        };
        let reading = self.reading.take().filter(is_good).unwrap_or_else(|| {
            let graph = Graph::new(editor, &document, &self.outer).map(Rc::new);
            Reading {
                text: document.text.clone(),
                graph,
                revision,
                made: Instant::now(),
            }
        });
        self.reading.insert(reading).graph.clone()
    }

    /// Opens the tree of an entity that has just been selected, or been given one.
    fn follow_selection(&mut self, editor: Editor) {
        let tree_of = |entity| {
            Some((
                entity,
                editor
                    .world()
                    .get_value(entity, "behavior")
                    .ok()??
                    .text("tree")
                    .to_owned(),
            ))
        };
        let now = editor.primary().and_then(tree_of);
        if std::mem::replace(&mut self.followed, now.clone()) != now
            && let Some((_, tree)) = now.filter(|(_, tree)| {
                !tree.is_empty() && self.outer.first().is_none_or(|caller| caller.file != *tree)
            })
        {
            self.open(&tree);
        }
    }

    /// Shows the agent and the node at which a breakpoint has paused the game.
    fn follow_hit(&mut self, editor: Editor) {
        if editor.is_editing() {
            self.hit = Value::Null;
        }
        if editor.is_editing() || !editor.is_paused() {
            return;
        }
        let hit = editor
            .call("bt.breakpoints", Value::Null)
            .unwrap_or_default()
            .part("hit")
            .clone();
        if hit.get("frame").is_none()
            || hit.number("frame") as u64 != editor.ctx.time().step
            || self.hit == hit
        {
            return;
        }
        let (agent, path) = (
            Entity::from_value(hit.part("entity")).unwrap_or_default(),
            path_of(&hit).unwrap_or_default(),
        );
        let state = editor
            .call("bt.agent", params! { entity: agent })
            .unwrap_or_default();
        let on_the_way = Vec::from_iter(
            state
                .list("nodes")
                .iter()
                .filter(|node| path_of(node).is_some_and(|at| path.starts_with(&at))),
        );
        if let Some(file) = on_the_way.last().map(|node| node.text("file")) {
            let depth = on_the_way
                .iter()
                .take_while(|node| node.text("file") != file)
                .count();
            editor.select([agent]);
            self.follow_selection(editor);
            self.open(file);
            (self.kept.selected, self.reveals) = (path.get(depth..).map(<[u32]>::to_vec), true);
            editor.show(NAME);
        }
        self.hit = hit;
    }
}

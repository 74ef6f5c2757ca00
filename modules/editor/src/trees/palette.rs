//! The searchable list of every type of node.

use imgui::Key;
use keel::prelude::*;
use keel::standard::behavior::NodeKind;

use super::Trees;
use super::catalog::{KINDS, NodeType};
use super::file::{Path, TreeFile, list_mut, put};
use super::graph::Graph;
use super::remarks::is_remark;
use crate::answers::Answer;
use crate::gui::{Chord, Gui, theme};
use crate::{Editor, params};

const SIZE: Vec2 = Vec2::new(320.0, 280.0);

pub struct Palette {
    purpose: Purpose,
    typed: String,
    /// The one that Enter takes, among those that are listed.
    at: usize,
    is_new: bool,
}

#[derive(Clone)]
pub enum Purpose {
    /// Below this node, by default as its last.
    Child(Path, Option<u32>),
    Condition(Path),
    Service(Path),
    Wrapper(Path),
    /// Another type for this node.
    Retype(Path),
}

impl Purpose {
    fn offers(&self, ty: &NodeType, graph: &Graph) -> bool {
        let fits = |path: &Path| match graph
            .file
            .node(path)
            .map_or(0, |node| node.list("children").len())
        {
            0 => ty.kind != NodeKind::Service,
            1 => [NodeKind::Composite, NodeKind::Decorator].contains(&ty.kind),
            _ => ty.kind == NodeKind::Composite,
        };
        match self {
            Self::Child(..) => true,
            Self::Condition(_) => ty.kind == NodeKind::Condition,
            Self::Service(_) => {
                ty.kind == NodeKind::Service || ["set", "add"].contains(&ty.name.as_str())
            }
            Self::Wrapper(_) => [NodeKind::Composite, NodeKind::Decorator].contains(&ty.kind),
            Self::Retype(path) => fits(path),
        }
    }

    fn apply(self, file: &mut TreeFile, ty: &NodeType, blank: Value) -> Result<Path> {
        let (path, list) = match self {
            Self::Child(path, _) if ty.kind == NodeKind::Service => (path, "services"),
            Self::Child(parent, index) => return file.add(&parent, index, blank),
            Self::Wrapper(path) => return file.wrap(&path, blank),
            Self::Retype(path) => return retype(file, &path, ty, &blank),
            Self::Condition(path) => (path, "conditions"),
            Self::Service(path) => (path, "services"),
        };
        list_mut(file.node_mut(&path)?, list)?.push(blank);
        Ok(path)
    }
}

/// It keeps the parameters that the new type has too.
fn retype(file: &mut TreeFile, path: &[u32], ty: &NodeType, blank: &Value) -> Result<Path> {
    let mut kept = file.node(path)?.part("params").entries().to_vec();
    kept.retain(|(name, _)| {
        is_remark(name) || keel::Field::find(ty.params.fields(), name).is_some()
    });
    let mut params = if kept.is_empty() {
        Value::Null
    } else {
        Value::Map(kept)
    };
    for (name, guess) in blank.part("params").entries() {
        if params.get(name).is_none() {
            params.set(name, guess.clone());
        }
    }
    put(file.node_mut(path)?, "params", params);
    file.set(path, &params! { type: ty.name })
}

impl Palette {
    /// By kind; or while something is typed, with the best match first.
    fn listed<'a>(&self, graph: &'a Graph) -> Vec<&'a NodeType> {
        let wanted = self.typed.trim().to_lowercase().replace(' ', "_");
        let rank = |ty: &NodeType| {
            let (name, about) = (
                ty.name.to_lowercase(),
                format!("{} {}", ty.module, ty.doc)
                    .to_lowercase()
                    .replace(' ', "_"),
            );
            [
                name == wanted,
                name.starts_with(&wanted),
                name.contains(&wanted),
                about.contains(&wanted),
            ]
            .iter()
            .position(|is| *is)
        };
        let mut types = Vec::from_iter(
            graph
                .file
                .catalog
                .0
                .iter()
                .filter(|ty| self.purpose.offers(ty, graph) && rank(ty).is_some()),
        );
        types.sort_by_cached_key(|ty| {
            (
                rank(ty),
                KINDS.iter().position(|(kind, ..)| *kind == ty.kind),
            )
        });
        types
    }

    fn draw<'a>(&mut self, ui: &Gui, graph: &'a Graph) -> Option<&'a NodeType> {
        if ui.is_window_appearing() {
            ui.set_keyboard_focus_here();
        }
        let has_typed = ui.search(&mut self.typed, SIZE.x);
        let types = self.listed(graph);
        let step = isize::from(ui.is_key_pressed(Key::DownArrow))
            - isize::from(ui.is_key_pressed(Key::UpArrow));
        self.at = if has_typed {
            0
        } else {
            self.at
                .saturating_add_signed(step)
                .min(types.len().saturating_sub(1))
        };
        let mut chosen = types
            .get(self.at)
            .copied()
            .filter(|_| ui.pressed(Chord::plain(Key::Enter)));
        ui.child_window("types").size(SIZE.to_array()).build(|| {
            for (at, ty) in types.iter().enumerate() {
                if self.typed.trim().is_empty() && (at == 0 || types[at - 1].kind != ty.kind) {
                    let _small = ui.push_font(ui.fonts.small);
                    ui.text_disabled(
                        KINDS
                            .iter()
                            .find(|(kind, ..)| *kind == ty.kind)
                            .map_or("Others", |kind| kind.1),
                    );
                }
                if self.row(ui, at, ty) {
                    chosen = Some(*ty);
                }
                if at == self.at && (step != 0 || has_typed) {
                    ui.set_scroll_here_y();
                }
            }
        });
        ui.separator();
        ui.child_window("about").size([SIZE.x, 52.0]).build(|| {
            let empty = if graph.file.catalog.0.is_empty() {
                "Load the behavior module to list its nodes."
            } else {
                "No node has that name."
            };
            ui.paragraph(
                theme::DIM,
                types.get(self.at).map_or(empty, |ty| ty.doc.as_str()),
            );
        });
        chosen
    }

    fn row(&mut self, ui: &Gui, at: usize, ty: &NodeType) -> bool {
        let (corner, width, _id) = (
            Vec2::from(ui.cursor_screen_pos()),
            ui.content_region_avail()[0],
            ui.push_id_usize(at),
        );
        let (clicked, (icon, color)) = (ui.list_item("", &ty.name, at == self.at), ty.look());
        if ui.is_item_hovered() && ui.io().mouse_delta != [0.0; 2] {
            self.at = at;
        }
        ui.write(corner + Vec2::X * 2.0, color, icon);
        if ty.module != "behavior" {
            ui.write(
                corner + Vec2::X * (width - ui.calc_text_size(&ty.module)[0] - 4.0),
                theme::DIM,
                &ty.module,
            );
        }
        clicked
    }
}

impl Trees {
    pub(super) fn ask(&mut self, purpose: Purpose) {
        self.palette = Some(Palette {
            purpose,
            typed: String::new(),
            at: 0,
            is_new: true,
        });
    }

    pub(super) fn ask_for_node(&mut self, graph: &Graph) {
        self.ask(match self.next_place(graph) {
            Some((parent, index)) => Purpose::Child(parent, index),
            None => Purpose::Wrapper(Vec::new()),
        });
    }

    /// Where a new node goes: below the selected one, or else after it.
    pub(super) fn next_place(&self, graph: &Graph) -> Option<(Path, Option<u32>)> {
        let (mut parent, mut index) = (self.kept.selected.clone().unwrap_or_default(), None);
        while !graph
            .file
            .node(&parent)
            .is_ok_and(|node| graph.file.has_room(node))
        {
            index = Some(parent.pop()? + 1);
        }
        Some((parent, index))
    }

    pub(super) fn draw_palette(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        let Some(mut palette) = self.palette.take() else {
            return;
        };
        if std::mem::take(&mut palette.is_new) {
            ui.open_popup("palette");
        }
        let Some(_popup) = ui.begin_popup("palette") else {
            return;
        };
        let chosen = palette.draw(ui, graph);
        if chosen.is_some() || ui.pressed(Chord::plain(Key::Escape)) {
            ui.close_current_popup();
        }
        match chosen {
            Some(ty) => self.change(editor, &format!("Add {}", ty.name), |file| {
                palette.purpose.apply(file, ty, ty.blank(&graph.keys))
            }),
            None => self.palette = Some(palette),
        }
    }
}

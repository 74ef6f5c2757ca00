//! The pointer on the graph: panning, zooming, moving and linking.

use imgui::{ButtonFlags, MouseButton};
use keel::prelude::*;

use super::cards::Painter;
use super::file::{Path, position};
use super::graph::{BODY, Card, Graph, caption, summary, title};
use super::live::verdict;
use super::palette::Purpose;
use super::{KIND, Trees};
use crate::answers::Answer;
use crate::gui::{Gui, Payload, theme};
use crate::{Editor, params};

const ZOOMS: (f32, f32) = (0.1, 1.5);
/// A tree that opens or grows is fitted no smaller than this.
const READABLE: f32 = 0.55;
/// How near the pointer must be to a port, and how far it must move for a drag.
const REACH: f32 = 11.0;
const SLACK: f32 = 4.0;
const MARGIN: f32 = 24.0;

pub struct Gesture {
    held: Held,
    button: MouseButton,
    /// Where the pointer and the view's centre were as it began.
    from: Vec2,
    centre: Vec2,
    has_moved: bool,
}

enum Held {
    Canvas,
    Node(Path),
    Input(Path),
    Output(Path),
}

fn card_at(graph: &Graph, point: Vec2, aside: Option<&Path>) -> Option<usize> {
    graph.cards.iter().rposition(|card| {
        let [min, max] = card.bounds();
        point.cmpge(min - SLACK).all()
            && point.cmple(max + SLACK).all()
            && aside.is_none_or(|aside| !card.path.starts_with(aside))
    })
}

fn grab(graph: &Graph, point: Vec2) -> Held {
    for card in graph.cards.iter().rev() {
        if card.output().distance(point) < REACH && graph.file.has_room(graph.node(card)) {
            return Held::Output(card.path.clone());
        } else if card.input().distance(point) < REACH && card.parent.is_some() {
            return Held::Input(card.path.clone());
        }
    }
    card_at(graph, point, None).map_or(Held::Canvas, |at| Held::Node(graph.cards[at].path.clone()))
}

/// The child and the parent that letting go here would link.
fn proposal<'a>(graph: &'a Graph, held: &Held, point: Vec2) -> Option<(&'a Card, &'a Card)> {
    let (child, parent) = match held {
        Held::Node(path) | Held::Input(path) => (
            graph.card(path)?,
            &graph.cards[card_at(graph, point, Some(path))?],
        ),
        Held::Output(path) => (
            &graph.cards[card_at(graph, point, None)?],
            graph.card(path)?,
        ),
        Held::Canvas => return None,
    };
    (!parent.path.starts_with(&child.path) && graph.file.has_room(graph.node(parent)))
        .then_some((child, parent))
}

impl Trees {
    pub(super) fn draw_canvas(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        let (min, size) = (
            Vec2::from(ui.cursor_screen_pos()),
            Vec2::from(ui.content_region_avail()).max(Vec2::splat(8.0)),
        );
        ui.invisible_button_flags("canvas", size.to_array(), ButtonFlags::all());
        ui.mark("Canvas");
        let (middle, is_hovered) = (min + size / 2.0, ui.is_item_hovered());
        self.follow_view(ui, graph, size, is_hovered.then(|| ui.pointer() - middle));
        let point = self.kept.centre + (ui.pointer() - middle) / self.kept.zoom;
        let hovered = card_at(graph, point, None)
            .filter(|_| is_hovered)
            .map(|at| &graph.cards[at]);
        let dropped = ui.drop_target(|payload| match payload {
            Payload::Asset { path, kind } if kind == KIND => Some(path.clone()),
            _ => None,
        });
        if let Some(tree) = dropped {
            self.take_tree(editor, graph, &tree, card_at(graph, point, None));
        }
        if let Some(card) = hovered
            .filter(|card| self.kept.hides_side || self.kept.selected.as_ref() != Some(&card.path))
        {
            ui.tip(&self.describe(graph, card));
        }
        if is_hovered {
            self.begin_gesture(ui, editor, graph, point);
        }
        self.follow_gesture(ui, editor, graph, point);
        ui.fill(min, size, theme::WELL, 0.0);
        let (origin, zoom) = (middle - self.kept.centre * self.kept.zoom, self.kept.zoom);
        let painter = Painter {
            ui,
            graph,
            live: &self.live,
            origin,
            zoom,
        };
        painter.grid(min, min + size);
        // Text shrinks more slowly than its card, and so stays legible for longer.
        ui.set_window_font_scale(zoom.max(zoom.powf(0.75)));
        self.paint(&painter, point, hovered);
        ui.set_window_font_scale(1.0);
        if graph.cards.len() == 1 {
            let hint = "Click + on a node, or press Space, to add a child.";
            ui.write_centred(
                Vec2::new(middle.x, min.y + size.y - MARGIN),
                theme::DIM,
                hint,
            );
        }
    }

    /// `pointer` is from the canvas's middle.
    fn follow_view(&mut self, ui: &Gui, graph: &Graph, size: Vec2, pointer: Option<Vec2>) {
        let (view, [min, max]) = (&mut self.kept, graph.bounds());
        let fitting = ((size - 2.0 * MARGIN) / (max - min))
            .min_element()
            .clamp(ZOOMS.0, 1.0);
        let reveals = std::mem::take(&mut self.reveals);
        if view.fits && reveals && fitting < READABLE {
            let root = graph.cards[0].input() + Vec2::X * (size.x / 2.0 - MARGIN) / READABLE;
            (view.centre, view.zoom, view.fits) = (root, READABLE, false);
        } else if view.fits {
            (view.centre, view.zoom) = ((min + max) / 2.0, fitting);
        }
        if let Some(card) = view
            .selected
            .as_ref()
            .filter(|_| reveals)
            .and_then(|path| graph.card(path))
        {
            let ([low, high], reach) = (card.bounds(), (size / 2.0 - MARGIN) / view.zoom);
            view.centre = view.centre.max(high - reach).min(low + reach);
        }
        if let Some(pointer) = pointer.filter(|_| ui.io().mouse_wheel != 0.0) {
            let zoom = (view.zoom * 1.15_f32.powf(ui.io().mouse_wheel)).clamp(ZOOMS.0, ZOOMS.1);
            (view.centre, view.zoom, view.fits) = (
                view.centre + pointer / view.zoom - pointer / zoom,
                zoom,
                false,
            );
        }
    }

    fn begin_gesture(&mut self, ui: &Gui, editor: Editor, graph: &Graph, point: Vec2) {
        let buttons = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
        let Some(button) = buttons
            .into_iter()
            .find(|button| ui.is_mouse_clicked(*button))
        else {
            return;
        };
        let held = if button == MouseButton::Left {
            grab(graph, point)
        } else {
            Held::Canvas
        };
        if let Held::Node(path) | Held::Input(path) = &held {
            self.choose(Some(path.clone()));
        }
        match (&held, ui.is_mouse_double_clicked(MouseButton::Left)) {
            (Held::Node(path), true) => self.enter_subtree(graph, path),
            (Held::Canvas, true) => self.ask_for_node(graph),
            _ => {
                self.gesture = Some(Gesture {
                    held,
                    button,
                    from: ui.pointer(),
                    centre: self.kept.centre,
                    has_moved: false,
                })
            }
        }
        editor.wake();
    }

    fn follow_gesture(&mut self, ui: &Gui, editor: Editor, graph: &Graph, point: Vec2) {
        let Some(mut gesture) = self
            .gesture
            .take()
            .filter(|_| !ui.is_key_pressed(imgui::Key::Escape))
        else {
            return;
        };
        let moved = (ui.pointer() - gesture.from) / self.kept.zoom;
        gesture.has_moved |= ui.pointer().distance(gesture.from) > SLACK;
        if let (Held::Canvas, true) = (&gesture.held, gesture.has_moved) {
            (self.kept.centre, self.kept.fits) = (gesture.centre - moved, false);
        }
        if ui.is_mouse_down(gesture.button) {
            self.gesture = Some(gesture);
            return;
        }
        let under = card_at(graph, point, None).map(|at| graph.cards[at].path.clone());
        if let Some((child, parent)) =
            proposal(graph, &gesture.held, point).filter(|_| gesture.has_moved)
        {
            return self.change(editor, "Link node", |file| {
                file.relink(&child.path, &parent.path, None)
            });
        }
        match (gesture.held, gesture.has_moved) {
            (Held::Node(path), true) => self.drop_node(editor, graph, &path, moved),
            (Held::Output(path), has_moved) if !has_moved || under.is_none() => {
                self.ask(Purpose::Child(path, None))
            }
            (Held::Canvas, false) if gesture.button == MouseButton::Left => {
                self.kept.selected = None
            }
            (Held::Canvas, false) if gesture.button == MouseButton::Right => match under {
                Some(path) => {
                    self.choose(Some(path));
                    self.opens_menu = true;
                }
                None => self.ask_for_node(graph),
            },
            _ => {}
        }
    }

    /// The order of the children is that of their cards. Those that are laid out automatically stay so when it changes.
    fn drop_node(&mut self, editor: Editor, graph: &Graph, path: &Path, moved: Vec2) {
        let Some(card) = graph.card(path) else { return };
        let (to, siblings) = (card.corner + moved, || {
            graph.brood(card).filter(|other| other.path != *path)
        });
        let [before, after] = [card.corner.y, to.y]
            .map(|height| siblings().filter(|other| other.corner.y < height).count() as u32);
        let is_placed = graph
            .brood(card)
            .any(|other| position(graph.node(other)).is_some());
        self.kept.fits &= before != after;
        self.change(editor, "Move node", |file| {
            match path.split_last().filter(|_| before != after) {
                Some((_, parent)) if is_placed => file
                    .relink(path, parent, Some(after))
                    .and_then(|new| file.shift(&new, card.corner, to)),
                Some((_, parent)) => file.relink(path, parent, Some(after)),
                None => file.shift(path, card.corner, to),
            }
        });
    }

    /// A file that is dropped on a node becomes its subtree. Anywhere else it is opened.
    fn take_tree(&mut self, editor: Editor, graph: &Graph, tree: &str, onto: Option<usize>) {
        let node = Value::map([
            ("type", "subtree".into()),
            ("params", params! { tree: tree }),
        ]);
        match onto {
            Some(at) => self.change(editor, "Add subtree", |file| {
                file.add(&graph.cards[at].path, None, node)
            }),
            None => self.open(tree),
        }
    }

    fn describe(&self, graph: &Graph, card: &Card) -> String {
        let node = graph.node(card);
        let doc = match (node.text("doc"), graph.file.catalog.of(node)) {
            ("", Some(ty)) => ty.doc.as_str(),
            (own, _) => own,
        };
        let mut lines = vec![
            format!("{}  {}", title(node), summary(node)),
            doc.to_owned(),
        ];
        lines.extend(
            node.list("conditions")
                .iter()
                .map(|condition| format!("If {}", caption(condition))),
        );
        lines.extend(verdict(self.live.result(&card.path)).map(|(word, ..)| word.to_owned()));
        lines.extend(card.faults.iter().cloned());
        lines.push(self.live.error(&card.path).to_owned());
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }

    fn paint(&self, painter: &Painter, point: Vec2, hovered: Option<&Card>) {
        let (graph, gesture) = (
            painter.graph,
            self.gesture.as_ref().filter(|gesture| gesture.has_moved),
        );
        let shift = |card: &Card| match gesture {
            Some(Gesture {
                held: Held::Node(path),
                from,
                ..
            }) if card.path.starts_with(path) => (painter.ui.pointer() - *from) / painter.zoom,
            _ => Vec2::ZERO,
        };
        let proposed = gesture.and_then(|gesture| proposal(graph, &gesture.held, point));
        let mut cards = Vec::from_iter(&graph.cards);
        cards.sort_by_key(|card| {
            (
                shift(card) != Vec2::ZERO,
                self.live.result(&card.path) == "running",
            )
        });
        for card in &cards {
            if let Some(parent) = card.parent.map(|at| &graph.cards[at]) {
                painter.link(
                    card,
                    parent.output() + shift(parent),
                    card.input() + shift(card),
                );
            }
        }
        for card in cards {
            let is = |other: &Card| other.path == card.path;
            let ring = match proposed {
                Some((child, parent)) if is(child) || is(parent) => Some(theme::GOOD),
                _ if self.kept.selected.as_ref() == Some(&card.path) => Some(theme::ACCENT),
                _ => hovered
                    .filter(|other| is(other))
                    .map(|_| theme::rgb(0x5d6372)),
            };
            painter.card(card, shift(card), ring);
        }
        let corner = |path: &Path| graph.card(path).map_or(point, Card::input);
        match gesture.map(|gesture| &gesture.held) {
            Some(Held::Output(path)) => {
                painter.wire(corner(path) + Vec2::X * BODY.x, point, theme::ACCENT, 2.0)
            }
            Some(Held::Input(path)) => painter.wire(point, corner(path), theme::ACCENT, 2.0),
            _ => {}
        }
    }
}

//! What can be done to the selected node, from its menu or the keyboard.

use imgui::Key;

use super::Trees;
use super::file::each;
use super::graph::{Card, Graph};
use super::palette::Purpose;
use crate::Editor;
use crate::answers::Answer;
use crate::gui::{Chord, Gui, icons};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Add,
    Condition,
    Service,
    Wrap,
    Retype,
    Earlier,
    Later,
    Copy,
    Paste,
    Duplicate,
    Delete,
    Break,
    BreakAgent,
}

type Entry = (Action, &'static str, &'static str, Option<Chord>);

const MENU: [&[Entry]; 4] = [
    &[
        (
            Action::Add,
            icons::PLUS,
            "Add node…",
            Some(Chord::plain(Key::Space)),
        ),
        (
            Action::Condition,
            icons::CIRCLE_QUESTION_MARK,
            "Add condition…",
            None,
        ),
        (Action::Service, icons::REFRESH_CW, "Add service…", None),
        (Action::Wrap, icons::DIAMOND, "Wrap in…", None),
        (Action::Retype, icons::REPLACE, "Change type…", None),
    ],
    &[
        (
            Action::Earlier,
            icons::ARROW_UP,
            "Run earlier",
            Some(Chord::ctrl(Key::UpArrow)),
        ),
        (
            Action::Later,
            icons::ARROW_DOWN,
            "Run later",
            Some(Chord::ctrl(Key::DownArrow)),
        ),
    ],
    &[
        (Action::Copy, icons::COPY, "Copy", Some(Chord::ctrl(Key::C))),
        (
            Action::Paste,
            icons::CLIPBOARD_PASTE,
            "Paste",
            Some(Chord::ctrl(Key::V)),
        ),
        (
            Action::Duplicate,
            icons::COPY_PLUS,
            "Duplicate",
            Some(Chord::ctrl(Key::D)),
        ),
        (
            Action::Delete,
            icons::TRASH_2,
            "Delete",
            Some(Chord::plain(Key::Delete)),
        ),
    ],
    &[
        (
            Action::Break,
            icons::CIRCLE_DOT,
            "Toggle breakpoint",
            Some(Chord::plain(Key::F9)),
        ),
        (
            Action::BreakAgent,
            icons::BOT,
            "Break for this agent only",
            None,
        ),
    ],
];

impl Trees {
    pub(super) fn draw_menu(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        if std::mem::take(&mut self.opens_menu) {
            ui.open_popup("node");
        }
        let Some(_popup) = ui.begin_popup("node") else {
            return;
        };
        let Some(card) = self
            .kept
            .selected
            .as_ref()
            .and_then(|path| graph.card(path))
        else {
            return ui.close_current_popup();
        };
        for (at, group) in MENU.into_iter().enumerate() {
            if at > 0 {
                ui.separator();
            }
            for (action, icon, label, chord) in group {
                if ui.menu_entry(icon, label, *chord, self.allows(*action, graph, card)) {
                    self.run(*action, editor, graph, card);
                }
            }
        }
    }

    pub(super) fn follow_keys(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        if !ui.has_keys() || ui.is_any_mouse_down() {
            return;
        }
        self.kept.fits |= ui.pressed(Chord::plain(Key::F));
        let selected = self
            .kept
            .selected
            .as_ref()
            .and_then(|path| graph.card(path));
        let card = selected.unwrap_or(&graph.cards[0]);
        for (action, .., chord) in MENU.into_iter().flatten() {
            let has_subject = selected.is_some() || [Action::Add, Action::Paste].contains(action);
            if chord.is_some_and(|chord| ui.pressed(chord))
                && has_subject
                && self.allows(*action, graph, card)
            {
                self.run(*action, editor, graph, card);
            }
        }
        let (path, above) = (
            &card.path[..],
            &card.path[..card.path.len().saturating_sub(1)],
        );
        let beside = |by| {
            path.last()
                .and_then(|at| at.checked_add_signed(by))
                .map(|at| [above, &[at]].concat())
        };
        let ways = [
            (Key::LeftArrow, Some(above.to_vec())),
            (Key::RightArrow, Some([path, &[0]].concat())),
            (Key::UpArrow, beside(-1)),
            (Key::DownArrow, beside(1)),
        ];
        for (key, next) in ways {
            if ui.pressed(Chord::plain(key))
                && next.as_ref().is_some_and(|next| graph.card(next).is_some())
            {
                self.choose(next);
                self.reveals = true;
            }
        }
    }

    fn allows(&self, action: Action, graph: &Graph, card: &Card) -> bool {
        let parent = card.parent.map(|at| graph.node(&graph.cards[at]));
        match action {
            Action::Earlier => card.path.last().is_some_and(|at| *at > 0),
            Action::Later => card
                .path
                .last()
                .zip(parent)
                .is_some_and(|(at, parent)| *at as usize + 1 < parent.list("children").len()),
            Action::Paste => self.copied.is_some() && self.next_place(graph).is_some(),
            Action::Duplicate => parent.is_some_and(|parent| graph.file.has_room(parent)),
            Action::BreakAgent => {
                self.live.agent.is_some()
                    && self.live.breakpoint(&card.path, graph.node(card)).is_none()
            }
            _ => true,
        }
    }

    fn run(&mut self, action: Action, editor: Editor, graph: &Graph, card: &Card) {
        let (path, mut node) = (card.path.clone(), graph.node(card).clone());
        let (index, parent) = card
            .path
            .split_last()
            .map_or((0, &[][..]), |(index, parent)| (*index, parent));
        each(&mut node, &["children"], &mut |node| {
            _ = node.remove("position")
        });
        match action {
            Action::Add => self.ask_for_node(graph),
            Action::Condition => self.ask(Purpose::Condition(path)),
            Action::Service => self.ask(Purpose::Service(path)),
            Action::Wrap => self.ask(Purpose::Wrapper(path)),
            Action::Retype => self.ask(Purpose::Retype(path)),
            Action::Earlier => self.change(editor, "Move node", |file| {
                file.relink(&path, parent, Some(index - 1))
            }),
            Action::Later => self.change(editor, "Move node", |file| {
                file.relink(&path, parent, Some(index + 1))
            }),
            Action::Copy => self.copied = Some(node),
            Action::Paste => {
                if let Some(((parent, index), node)) =
                    self.next_place(graph).zip(self.copied.clone())
                {
                    self.change(editor, "Paste node", |file| file.add(&parent, index, node));
                }
            }
            Action::Duplicate => self.change(editor, "Duplicate node", |file| {
                file.add(parent, Some(index + 1), node)
            }),
            Action::Delete => self.change(editor, "Delete node", |file| file.remove(&path)),
            Action::Break => editor.report(self.live.toggle_breakpoint(editor, &path, &node, None)),
            Action::BreakAgent => {
                editor.report(
                    self.live
                        .toggle_breakpoint(editor, &path, &node, self.live.agent),
                )
            }
        }
    }
}

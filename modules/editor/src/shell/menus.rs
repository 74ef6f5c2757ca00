//! The menu bar.

use imgui::StyleVar;

use super::actions::{ENTITY_ACTIONS, FILE_ACTIONS, GAME_ACTIONS, QUIT, REDO, UNDO};
use super::{dock, shortcuts};
use crate::gui::{Gui, icons};
use crate::panel::Place;
use crate::{Editor, addons, placing};

const MENUS: [&str; 6] = ["File", "Edit", "Create", "Game", "Window", "Help"];

pub fn draw(ui: &Gui, editor: Editor) {
    let items = addons::menu_items(editor);
    let mut menus = MENUS.to_vec();
    for item in &items {
        if !menus.contains(&item.menu.as_str()) {
            menus.insert(menus.len() - 2, &item.menu);
        }
    }
    let borderless = ui.push_style_var(StyleVar::WindowBorderSize(0.0));
    let bar = ui.begin_main_menu_bar();
    drop(borderless);
    let Some(_bar) = bar else { return };
    let _roomy = ui.push_style_var(StyleVar::ItemSpacing([12.0, 7.0]));
    for name in menus {
        ui.enter("Menu");
        let Some(_menu) = ui.begin_menu(name) else {
            continue;
        };
        own_items(name, ui, editor);
        for seat in &editor.module.panels {
            let added = seat.panel.borrow_mut().menu(name, ui, editor);
            editor.report(added);
        }
        items
            .iter()
            .filter(|item| item.menu == name)
            .for_each(|item| item.draw(ui, editor));
        if name == "File" {
            ui.separator();
            QUIT.menu_item(ui, editor);
        }
    }
}

fn own_items(menu: &str, ui: &Gui, editor: Editor) {
    match menu {
        "File" => FILE_ACTIONS
            .iter()
            .for_each(|action| action.menu_item(ui, editor)),
        "Edit" => {
            for (action, redo) in [(UNDO, false), (REDO, true)] {
                let entry = editor.next_entry(redo);
                let label = entry.as_ref().map_or(action.name.to_owned(), |entry| {
                    format!("{}: {entry}", action.name)
                });
                if ui.menu_entry(action.icon, &label, action.chord, entry.is_some()) {
                    editor.report((action.run)(editor));
                }
            }
            for group in ENTITY_ACTIONS {
                ui.separator();
                group.iter().for_each(|action| action.menu_item(ui, editor));
            }
        }
        "Create" => placing::create_menu(ui, editor, None),
        "Game" => GAME_ACTIONS
            .iter()
            .for_each(|action| action.menu_item(ui, editor)),
        "Window" => window_items(ui, editor),
        "Help" if ui.menu_item(icons::KEYBOARD, "Shortcuts") => {
            editor.show(&shortcuts::about().name)
        }
        _ => {}
    }
}

fn window_items(ui: &Gui, editor: Editor) {
    for about in dock::abouts(editor)
        .iter()
        .filter(|about| about.place != Place::Cover)
    {
        if ui.menu_switch(about.icon, &about.name, &mut editor.is_open(about)) {
            editor.show(&about.name);
        }
    }
    ui.separator();
    if ui.menu_item(icons::LAYOUT_DASHBOARD, "Reset layout") {
        dock::reset(editor);
    }
}

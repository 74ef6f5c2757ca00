//! The viewport's toolbar, its keys and its compass.

use imgui::{Drag, Key, SliderFlags, StyleVar};
use keel::prelude::*;

use super::{OVERLAYS, Sight, Tool, ViewportPanel};
use crate::Editor;
use crate::gui::{Chord, Gui, icons, theme};
use crate::shell::{ENTITY_ACTIONS, FOCUS};

pub const TOOLBAR_HEIGHT: f32 = 32.0;
const TOOLS: [(Tool, &str, Key); 4] = [
    (Tool::Select, icons::MOUSE_POINTER_2, Key::Q),
    (Tool::Move, icons::MOVE, Key::W),
    (Tool::Rotate, icons::ROTATE_3D, Key::E),
    (Tool::Scale, icons::SCALE_3D, Key::R),
];

impl ViewportPanel {
    pub(super) fn draw_toolbar(&mut self, ui: &Gui, editor: Editor) {
        let _padding = ui.push_style_var(StyleVar::WindowPadding([theme::PADDING; 2]));
        let [x, y] = ui.cursor_screen_pos();
        let end = [x + ui.window_size()[0], y + TOOLBAR_HEIGHT];
        ui.get_window_draw_list()
            .add_rect([x, y], end, theme::PANEL)
            .filled(true)
            .build();
        let ([left, top], options) = (ui.cursor_pos(), &mut self.kept.options);
        ui.set_cursor_pos([left + 6.0, top + 4.0]);
        for (tool, icon, key) in TOOLS {
            if ui.toggle(icon, &format!("{tool:?} ({key:?})"), options.tool == tool) {
                options.tool = tool;
            }
            ui.same_line_with_spacing(0.0, 2.0);
        }
        ui.divider();
        let (icon, name) = if options.local {
            (icons::BOX, "Local axes (X)")
        } else {
            (icons::GLOBE, "World axes (X)")
        };
        options.local ^= ui.icon_button(icon, name);
        ui.same_line_with_spacing(0.0, 2.0);
        options.snap ^= ui.toggle(
            icons::MAGNET,
            "Snap (hold Ctrl for the opposite)",
            options.snap,
        );
        ui.same_line_with_spacing(0.0, 2.0);
        self.draw_step(ui);
        ui.divider();
        if ui.icon_button(icons::FOCUS, "Focus (F)") {
            editor.module.shell.framing.set(true);
        }
        ui.same_line_with_spacing(0.0, 2.0);
        if ui.icon_button(icons::EYE, "Show") {
            ui.open_popup("show");
        }
        ui.popup("show", || self.draw_show_menu(ui));
        ui.same_line();
        self.draw_cameras(ui);
        ui.set_cursor_pos([left, top + TOOLBAR_HEIGHT]);
    }

    fn draw_step(&mut self, ui: &Gui) {
        let options = &mut self.kept.options;
        let (step, format, speed) = match options.tool {
            Tool::Rotate => (&mut options.rotate_step, "%g°", 1.0),
            Tool::Scale => (&mut options.scale_step, "× %g", 0.01),
            _ => (&mut options.move_step, "%g m", 0.01),
        };
        ui.set_next_item_width(58.0);
        Drag::new("##step")
            .range(0.001, 1000.0)
            .speed(speed)
            .display_format(format)
            .flags(SliderFlags::ALWAYS_CLAMP)
            .build(ui, step);
        ui.mark("Step");
        ui.tip("The step that this tool snaps to");
    }

    fn draw_show_menu(&mut self, ui: &Gui) {
        let options = &mut self.kept.options;
        ui.menu_switch(icons::GRID_3X3, "Grid", &mut options.grid);
        ui.menu_switch(icons::LIGHTBULB, "Lights and cameras", &mut options.markers);
        ui.separator();
        for (name, icon, _) in OVERLAYS {
            ui.menu_switch(icon, name, self.overlay(name));
        }
    }

    fn draw_cameras(&mut self, ui: &Gui) {
        const WIDTHS: [f32; 3] = [36.0, 36.0, 54.0];
        let start = ui.window_size()[0] - WIDTHS.iter().sum::<f32>() - 10.0;
        ui.set_cursor_pos([start.max(ui.cursor_pos()[0]), ui.cursor_pos()[1]]);
        let current = if self.kept.game {
            2
        } else {
            usize::from(self.kept.rig.flat)
        };
        let tips = [
            "The editor's camera, in perspective",
            "The editor's camera, facing a 2D scene",
            "What the player sees",
        ];
        for (at, name) in ["3D", "2D", "Game"].into_iter().enumerate() {
            let _fill = ui.push_style_color(
                imgui::StyleColor::Button,
                if at == current {
                    theme::CHOSEN
                } else {
                    theme::CLEAR
                },
            );
            if ui.button_with_size(name, [WIDTHS[at], 0.0]) {
                (self.kept.game, self.kept.rig.flat) =
                    (at == 2, if at == 2 { self.kept.rig.flat } else { at == 1 });
            }
            ui.tip(tips[at]);
            ui.same_line_with_spacing(0.0, 2.0);
        }
        ui.new_line();
    }

    /// The tools' keys count where the pointer is, so that they work just after a click in the hierarchy.
    pub(super) fn follow_keys(&mut self, ui: &Gui, editor: Editor, hovered: bool) {
        if ui.is_any_mouse_down()
            || ui.io().want_text_input
            || ui.has_popup()
            || !hovered && !ui.has_keys()
        {
            return;
        }
        let options = &mut self.kept.options;
        let chosen = TOOLS
            .into_iter()
            .find(|(.., key)| ui.pressed(Chord::plain(*key)));
        options.tool = chosen.map_or(options.tool, |(tool, ..)| tool);
        options.local ^= ui.pressed(Chord::plain(Key::X));
        if FOCUS.chord.is_some_and(|chord| ui.pressed(chord)) {
            editor.module.shell.framing.set(true);
        }
        if ui.has_keys() {
            ENTITY_ACTIONS
                .into_iter()
                .flatten()
                .for_each(|action| action.listen(ui, editor));
        }
    }

    /// The world's axes in a corner. A click on one looks along it. Says whether the pointer is on it.
    pub(super) fn draw_compass(&mut self, ui: &Gui, sight: &Sight) -> bool {
        const ARM: f32 = 26.0;
        let (centre, list) = (
            sight.origin + Vec2::new(sight.size.x - 46.0, 46.0),
            ui.get_window_draw_list(),
        );
        let mut ends =
            Vec::from_iter((0..3).flat_map(|at| [(at, Vec3::AXES[at]), (at, -Vec3::AXES[at])]));
        let seen = |side: Vec3| sight.eye.rotation.inverse() * side;
        ends.sort_by(|a, b| seen(a.1).z.total_cmp(&seen(b.1).z));
        list.add_circle(
            centre.to_array(),
            ARM + 12.0,
            theme::faded(theme::CHROME, 0.3),
        )
        .filled(true)
        .build();
        let _small = ui.push_font(ui.fonts.small);
        for (at, side) in ends {
            let (spot, name) = (
                (centre + Vec2::new(seen(side).x, -seen(side).y) * ARM).round(),
                ["X", "Y", "Z"][at],
            );
            let is_pointed_at = sight.hovered && spot.distance(ui.pointer()) < 8.0;
            let color = if is_pointed_at {
                theme::TEXT
            } else {
                theme::AXES[at]
            };
            if side[at] > 0.0 {
                list.add_line(centre.to_array(), spot.to_array(), color)
                    .thickness(2.0)
                    .build();
                list.add_circle(spot.to_array(), 8.0, color)
                    .filled(true)
                    .build();
                list.add_text(
                    (spot - Vec2::from(ui.calc_text_size(name)) / 2.0)
                        .round()
                        .to_array(),
                    theme::CHROME,
                    name,
                );
                ui.mark_area(&format!("Look from {name}"), spot - 4.0, spot + 4.0);
            } else {
                list.add_circle(spot.to_array(), 5.5, theme::faded(color, 0.55))
                    .filled(true)
                    .build();
            }
            if is_pointed_at && ui.is_mouse_clicked(imgui::MouseButton::Left) {
                self.kept.rig.look_from(side);
            }
        }
        centre.distance(ui.pointer()) < ARM + 12.0
    }
}

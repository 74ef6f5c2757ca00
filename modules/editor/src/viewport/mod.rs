//! The picture of the scene, and all that is done in it.

mod controls;
mod gizmo;
mod handles;
mod markers;
mod picking;
mod rig;
mod sight;

use std::collections::BTreeMap;

use imgui::{ButtonFlags, MouseButton, TextureId};
use keel::prelude::*;
use keel::standard::input::Route;
use keel::standard::overlay::Viewport;
use keel::world::Mode;

pub use sight::Sight;

use crate::gui::{Gui, icons, theme};
use crate::panel::{About, Panel, Place, State};
use crate::pictures::VIEWPORT;
use crate::{Editor, params};
use gizmo::Gizmo;
use picking::Picker;
use rig::Rig;

const NAME: &str = "Viewport";
/// Each with its icon, and the commands that switch it.
const OVERLAYS: [(&str, &str, &[&str]); 3] = [
    (
        "Colliders",
        icons::BOXES,
        &["physics3d.overlay", "physics2d.overlay"],
    ),
    ("Navmesh", icons::MAP, &["nav.overlay"]),
    ("Perception", icons::SCAN_EYE, &["perception.overlay"]),
];

#[derive(Default)]
pub struct ViewportPanel {
    kept: Kept,
    gizmo: Gizmo,
    /// Where a click or a box began.
    pressed: Option<Vec2>,
    /// The overlays that their modules were last told to draw.
    switched: BTreeMap<String, bool>,
    /// The scene's number and the mode, in the last frame.
    seen: Option<(u64, Mode)>,
    /// What is outlined, for this selection and this revision of the outline.
    outlined: (std::rc::Rc<[Entity]>, u64, Vec<Entity>),
    /// Counts the frames that must be drawn although the world is as it was.
    redraws: u64,
}

#[derive(Data, Clone, Default)]
struct Kept {
    rig: Rig,
    /// The scene that the rig was set up for.
    scene: Option<String>,
    /// Whether it shows the game's own picture.
    game: bool,
    options: Options,
}

#[derive(Data, Clone)]
struct Options {
    tool: Tool,
    local: bool,
    snap: bool,
    #[keel(default = 0.5)]
    move_step: f32,
    #[keel(default = 15.0)]
    rotate_step: f32,
    #[keel(default = 0.1)]
    scale_step: f32,
    #[keel(default = true)]
    grid: bool,
    #[keel(default = true)]
    markers: bool,
    overlays: BTreeMap<String, bool>,
}

#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
enum Tool {
    Select,
    #[default]
    Move,
    Rotate,
    Scale,
}

impl Options {
    fn step(&self, tool: Tool) -> f32 {
        match tool {
            Tool::Rotate => self.rotate_step,
            Tool::Scale => self.scale_step,
            _ => self.move_step,
        }
    }
}

impl Panel for ViewportPanel {
    fn about(&self) -> About {
        About {
            canvas: true,
            background: false,
            ..About::new(NAME, icons::AXIS_3D, Place::Centre)
        }
    }

    fn state(&mut self) -> Option<&mut dyn State> {
        Some(&mut self.kept)
    }

    fn tend(&mut self, _: &Gui, editor: Editor) -> Result<()> {
        self.follow_scene(editor)?;
        editor
            .module
            .shell
            .looking_at
            .set(self.kept.rig.workplace());
        for (name, _, commands) in OVERLAYS {
            let on = self.kept.options.overlays.get(name) == Some(&true);
            if self.switched.insert(name.to_owned(), on).unwrap_or(false) != on {
                self.redraws += 1;
                commands
                    .iter()
                    .try_for_each(|command| editor.call_if_served(command, params! { on: on }))?;
            }
        }
        Ok(())
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        self.draw_toolbar(ui, editor);
        let (origin, size) = (
            Vec2::from(ui.cursor_screen_pos()),
            Vec2::from(ui.content_region_avail()).max(Vec2::ONE),
        );
        let buttons = ButtonFlags::MOUSE_BUTTON_LEFT
            | ButtonFlags::MOUSE_BUTTON_RIGHT
            | ButtonFlags::MOUSE_BUTTON_MIDDLE;
        ui.invisible_button_flags("picture", size.to_array(), buttons);
        ui.mark("Picture");
        let [corner, end] = [origin, origin + size].map(|corner| (corner * ui.scale).round());
        let picture = (
            TextureId::new(VIEWPORT as usize),
            (corner / ui.scale).to_array(),
            (end / ui.scale).to_array(),
        );
        ui.get_window_draw_list()
            .add_image(picture.0, picture.1, picture.2)
            .build();

        let mut viewport = Viewport {
            size: end - corner,
            ..Viewport::default()
        };
        let mut route = Route {
            origin: corner,
            size: viewport.size,
            keys: false,
            pointer: false,
            ..Default::default()
        };
        let _clip = ui.clip(origin, origin + size);
        if self.kept.game {
            let plays = editor.mode() == Mode::Play;
            (route.keys, route.pointer) = (
                plays && ui.has_keys(),
                plays && (ui.is_item_hovered() || ui.is_item_active()),
            );
            // The game's camera may be steered, or its world drawn between two steps.
            self.redraws += u64::from(!editor.is_paused() || plays && ui.is_item_active());
            mind_camera(ui, editor, origin, size)?;
        } else {
            self.redraws += u64::from(!editor.is_paused());
            editor.report(self.work_in(ui, editor, [origin, size], &mut viewport));
        }
        editor.module.shell.route.set(route);
        editor
            .module
            .shell
            .viewport
            .replace(Some((viewport, editor.revision() + self.redraws)));
        Ok(())
    }
}

impl ViewportPanel {
    /// Whether one of the [`OVERLAYS`] is drawn.
    pub fn overlay(&mut self, name: &str) -> &mut bool {
        self.kept
            .options
            .overlays
            .entry(name.to_owned())
            .or_default()
    }

    /// The picture must be the last widget.
    fn work_in(
        &mut self,
        ui: &Gui,
        editor: Editor,
        [origin, size]: [Vec2; 2],
        viewport: &mut Viewport,
    ) -> Result<()> {
        let (hovered, active) = (ui.is_item_hovered(), ui.is_item_active());
        let mut sight = Sight {
            origin,
            size,
            eye: self.kept.rig.eye(),
            hovered,
            held: active && ui.is_mouse_down(MouseButton::Left),
        };
        self.follow_keys(ui, editor, hovered);
        if !self.gizmo.is_dragging() {
            self.kept.rig.steer(ui, &sight, active);
        }
        sight.eye = self.kept.rig.eye();
        sight.hovered &= !ui.io().key_alt
            && !ui.is_mouse_down(MouseButton::Right)
            && !ui.is_mouse_down(MouseButton::Middle);
        (viewport.eye, viewport.grid) = (Some(sight.eye.clone()), self.kept.options.grid);

        let markers = if self.kept.options.markers {
            markers::find(editor, &sight)?
        } else {
            Vec::new()
        };
        editor.report(
            Picker {
                editor,
                sight: &sight,
                viewport,
                markers: &markers,
            }
            .take_drop(ui),
        );
        markers::draw(ui, editor, &sight, &markers)?;
        if !sight.is_flat() && self.draw_compass(ui, &sight) {
            sight.hovered = false;
        }
        let picker = Picker {
            editor,
            sight: &sight,
            viewport,
            markers: &markers,
        };
        match others_take_button(ui, editor, &sight)?
            || self.gizmo.run(ui, editor, &sight, &self.kept.options)?
        {
            true => self.pressed = None,
            false => picker.follow(ui, &mut self.pressed)?,
        }
        if editor.module.shell.framing.take()
            && let Some(bounds) = picker.bounds()?
        {
            self.kept.rig.frame(bounds, size);
        }
        viewport.outlined = self.outlined(editor);
        Ok(())
    }

    /// The selection and its descendants.
    fn outlined(&mut self, editor: Editor) -> Vec<Entity> {
        let (selection, outline) = (editor.selection(), editor.outline());
        if !std::rc::Rc::ptr_eq(&selection, &self.outlined.0) || outline.revision != self.outlined.1
        {
            let (mut all, mut next) = (outline.topmost(&selection), 0);
            while let Some(entity) = all.get(next).copied() {
                all.extend(outline.children(entity));
                next += 1;
            }
            self.outlined = (selection, outline.revision, all);
        }
        self.outlined.2.clone()
    }

    /// Looks at each scene that is opened, and through the game's camera while it is played.
    fn follow_scene(&mut self, editor: Editor) -> Result<()> {
        let (now, path) = ((editor.scene_number(), editor.mode()), editor.scene_path());
        let before = self.seen.replace(now);
        let is_reopened = before.is_some_and(|(number, _)| number != now.0);
        if (is_reopened || before.is_none())
            && self.kept.scene != Some(path.clone().unwrap_or_default())
        {
            self.kept.rig = Rig::of_scene(editor)?;
        }
        self.kept.scene = Some(path.unwrap_or_default());
        if before.map_or(editor.module.is_first_build.get(), |(_, mode)| {
            mode != now.1
        }) {
            self.kept.game = now.1 == Mode::Play && rig::primary_camera(editor.world())?.is_some();
            // Behind another tab it stays there, since that may be what the user wants to watch.
            if self.kept.game && editor.module.shell.viewport.borrow().is_some() {
                editor.show(NAME);
            }
        }
        Ok(())
    }
}

fn others_take_button(ui: &Gui, editor: Editor, sight: &Sight) -> Result<bool> {
    for seat in editor
        .module
        .panels
        .iter()
        .filter(|seat| editor.is_open(&seat.about))
    {
        if let Ok(mut panel) = seat.panel.try_borrow_mut()
            && panel.over_viewport(ui, editor, sight)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn mind_camera(ui: &Gui, editor: Editor, origin: Vec2, size: Vec2) -> Result<()> {
    if rig::primary_camera(editor.world())?.is_none() {
        ui.get_window_draw_list()
            .add_rect(origin.to_array(), (origin + size).to_array(), theme::WELL)
            .filled(true)
            .build();
        ui.set_cursor_screen_pos(origin.to_array());
        ui.placeholder(
            icons::CAMERA,
            "The scene has no camera.\nAdd one from the Create menu.",
        );
    }
    Ok(())
}

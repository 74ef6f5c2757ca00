//! The ruler and the lanes under it, and the pointer on them.

use imgui::{ButtonFlags, MouseButton};
use keel::prelude::*;

use super::Timeline;
use super::scale::{RULER, Scale, draw_ruler};
use super::stretches::{LANE, describe, draw_lane};
use crate::answers::Answer;
use crate::gui::theme::{self, Rgba, faded};
use crate::gui::{Gui, icons};
use crate::{Editor, params};

const NAMES: f32 = 132.0;
/// The least that is in sight unless the user zooms in, and the least at all, in steps.
const SPANS: (f64, f64) = (300.0, 10.0);
const EARLIER: Rgba = theme::rgb(0xf29a4b);

impl Timeline {
    pub(super) fn draw_track(&mut self, ui: &Gui, editor: Editor, status: &Value) {
        let (corner, size) = (
            Vec2::from(ui.cursor_screen_pos()),
            Vec2::from(ui.content_region_avail()).max(Vec2::new(NAMES + 60.0, RULER)),
        );
        ui.invisible_button_flags("track", size.to_array(), ButtonFlags::all());
        let (start, end) = (status.number("start"), status.number("end"));
        let (first, last) = self.view.unwrap_or((start, end.max(start + SPANS.0)));
        let scale = Scale {
            min: corner + Vec2::X * (NAMES + 8.0),
            max: corner + size - Vec2::X * 12.0,
            first,
            last,
        };
        ui.mark_area(
            "Recording",
            Vec2::new(scale.x(start), corner.y),
            Vec2::new(scale.x(end), corner.y + RULER),
        );
        let pointer = ui.is_item_hovered().then(|| ui.pointer());
        self.follow_wheel(ui, scale, status, pointer);
        self.follow_buttons(ui, editor, scale, status);
        ui.fill(
            corner + Vec2::X * NAMES,
            size - Vec2::X * NAMES,
            theme::WELL,
            0.0,
        );
        self.draw_lanes(ui, editor, scale, status, pointer);
        let _clip = ui.clip(corner + Vec2::X * NAMES, corner + size);
        draw_ruler(ui, scale, editor.ctx.time().dt);
        self.draw_markers(ui, scale, status);
    }

    /// The wheel zooms over the ruler or with Ctrl, and otherwise scrolls the lanes.
    fn follow_wheel(&mut self, ui: &Gui, scale: Scale, status: &Value, pointer: Option<Vec2>) {
        let (wheel, span) = (ui.io().mouse_wheel, scale.last - scale.first);
        let (start, whole) = (
            status.number("start"),
            (status.number("end") - status.number("start")).max(SPANS.0),
        );
        let view = |first: f64, span: f64| {
            (span < whole)
                .then(|| first.clamp(start, start + whole - span))
                .map(|first| (first, first + span))
        };
        match pointer.filter(|_| wheel != 0.0) {
            Some(pointer) if ui.holds_ctrl() || pointer.y < scale.min.y + RULER => {
                let (pivot, new) = (
                    scale.step(pointer.x),
                    (span * 0.8_f64.powf(wheel.into())).max(SPANS.1),
                );
                self.view = view(pivot - (pivot - scale.first) * new / span, new);
            }
            Some(_) => self.scroll -= wheel * LANE,
            None if ui.is_item_active() && ui.is_mouse_down(MouseButton::Middle) => {
                self.view = view(scale.step(scale.min.x - ui.io().mouse_delta[0]), span);
            }
            None => {}
        }
        let hidden =
            self.lanes.watched.len() as f32 * LANE - (scale.max.y - scale.min.y - RULER - 4.0);
        self.scroll = self.scroll.min(hidden).max(0.0);
    }

    /// The left button scrubs. The right one, or the left with Shift, marks a loop.
    fn follow_buttons(&mut self, ui: &Gui, editor: Editor, scale: Scale, status: &Value) {
        let step = scale
            .step(ui.pointer().x)
            .round()
            .max(status.number("start"))
            .min(status.number("end")) as u64;
        if ui.is_item_activated() && ui.pointer().x >= scale.min.x - 8.0 {
            let marks = ui.is_mouse_down(MouseButton::Right)
                || ui.is_mouse_down(MouseButton::Left) && ui.io().key_shift;
            (self.marking, self.is_scrubbing) = (
                marks.then_some([step; 2]),
                !marks && ui.is_mouse_down(MouseButton::Left),
            );
        }
        self.is_scrubbing &= ui.is_item_active();
        if self.is_scrubbing && (step != status.number("frame") as u64 || !editor.is_paused()) {
            self.seek(step);
        }
        self.marking = self.marking.map(|[anchor, _]| [anchor, step]);
        if let Some([anchor, _]) = self
            .marking
            .take_if(|_| !ui.is_item_active())
            .filter(|[anchor, _]| *anchor != step)
        {
            self.send(
                "timeline.loop",
                params! { from: anchor.min(step), to: anchor.max(step) },
            );
        }
    }

    fn draw_lanes(
        &mut self,
        ui: &Gui,
        editor: Editor,
        scale: Scale,
        status: &Value,
        pointer: Option<Vec2>,
    ) {
        let (left, top, end) = (
            scale.min.x - NAMES - 8.0,
            scale.min.y + RULER + 2.0,
            status.number("end") as u64,
        );
        let (count, agents) = (self.lanes.watched.len(), self.lanes.agents);
        let heading = if agents > count {
            format!("{count} of {agents} agents")
        } else {
            "Agents".to_owned()
        };
        ui.write(
            Vec2::new(left + theme::PADDING, scale.min.y + 5.0),
            theme::DIM,
            &heading,
        );
        let _clip = ui.clip(Vec2::new(left, top), scale.max + Vec2::X * 12.0);
        if count == 0 {
            let middle = Vec2::new((scale.min.x + scale.max.x) / 2.0, (top + scale.max.y) / 2.0);
            ui.write_centred(
                middle,
                theme::DIM,
                "Entities with a behavior tree show their decisions here.",
            );
        }
        if std::mem::replace(&mut self.revealed, editor.primary()) != editor.primary()
            && let Some(at) = self
                .lanes
                .watched
                .keys()
                .position(|entity| Some(*entity) == editor.primary())
        {
            self.scroll = self
                .scroll
                .max((at + 1) as f32 * LANE - (scale.max.y - top))
                .min(at as f32 * LANE);
        }
        for (at, (entity, lane)) in self.lanes.watched.iter_mut().enumerate() {
            let corner = Vec2::new(left, top + at as f32 * LANE - self.scroll);
            if corner.y + LANE < top || corner.y > scale.max.y {
                continue;
            }
            let (name, pointer) = (
                editor.outline().label(*entity),
                pointer.filter(|at| (corner.y.max(top)..corner.y + LANE).contains(&at.y)),
            );
            if pointer.is_some()
                && ui.is_mouse_clicked(MouseButton::Left)
                && editor.world().exists(*entity) == Ok(true)
            {
                editor.select([*entity]);
            }
            if editor.is_selected(*entity) {
                ui.fill(
                    corner + Vec2::new(4.0, 1.0),
                    Vec2::new(NAMES - 8.0, LANE - 2.0),
                    theme::CHOSEN,
                    4.0,
                );
            }
            ui.write(corner + Vec2::new(10.0, 4.0), theme::DIM, icons::BOT);
            ui.write(
                corner + Vec2::new(32.0, 4.0),
                theme::TEXT,
                &ui.fit(&name, NAMES - 40.0),
            );
            ui.mark_area(
                &format!("Agent {name}"),
                corner,
                corner + Vec2::new(NAMES, LANE),
            );
            lane.catch_up(editor, *entity, status.number("start") as u64, end);
            let _clip = ui.clip(Vec2::new(left + NAMES, top), scale.max + Vec2::X * 12.0);
            if let Some(stretch) = draw_lane(
                ui,
                scale,
                (&name, lane),
                corner.y,
                end,
                pointer.filter(|at| at.x >= scale.min.x),
            ) {
                ui.tip(&describe(stretch, end));
            }
        }
    }

    fn draw_markers(&self, ui: &Gui, scale: Scale, status: &Value) {
        let (top, bottom, span) = (scale.min.y, scale.max.y, |key| {
            status
                .part(key)
                .get("to")
                .map(|_| ["from", "to"].map(|end| status.part(key).number(end)))
        });
        scale.band(
            ui,
            [status.number("start"), status.number("end")],
            [top + RULER - 3.0, top + RULER],
            theme::HOVERED,
        );
        if let Some(range) = span("earlier") {
            scale.band(
                ui,
                range,
                [top + RULER - 3.0, top + RULER],
                faded(EARLIER, 0.8),
            );
        }
        let marking = self
            .marking
            .map(|[a, b]| [a.min(b) as f64, a.max(b) as f64]);
        if let Some(range) = marking.or(span("loop")) {
            scale.band(ui, range, [top, bottom], faded(theme::ACCENT, 0.08));
            scale.band(
                ui,
                range,
                [top, top + RULER - 3.0],
                faded(theme::ACCENT, 0.22),
            );
            range
                .into_iter()
                .for_each(|edge| scale.band(ui, [edge; 2], [top, bottom], theme::ACCENT));
        }
        let flag = |step: f64, color: Rgba, name: &str| {
            let (x, base) = (scale.x(step) + 0.5, top + RULER - 10.0);
            scale.band(ui, [step; 2], [base, bottom], color);
            ui.get_window_draw_list()
                .add_triangle([x - 6.0, base], [x + 6.0, base], [x, base + 9.0], color)
                .filled(true)
                .build();
            ui.mark_area(
                name,
                Vec2::new(x - 6.0, base),
                Vec2::new(x + 6.0, base + 9.0),
            );
        };
        if let Some(frame) = status.part("divergence").part("frame").as_f64() {
            flag(frame, EARLIER, "Divergence");
        }
        flag(status.number("frame"), theme::TEXT, "Playhead");
    }
}

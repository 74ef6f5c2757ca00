//! The recording of the game, with each agent's decisions on it.

mod lanes;
mod scale;
mod stretches;
mod track;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use imgui::Key;
use keel::prelude::*;

use crate::answers::{Answer, Pending};
use crate::gui::{Chord, Gui, icons, theme};
use crate::history::Call;
use crate::panel::{About, Panel, Place};
use crate::{Editor, params};
use lanes::Lanes;

const SEEK: &str = "timeline.seek";
/// How often new agents are looked for in play, and the lanes are read again in a replay.
const REFRESH: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Timeline {
    lanes: Lanes,
    /// The editor's revision and the selected entity when the agents were last looked for.
    watched_at: Option<(u64, Option<Entity>, Instant)>,
    /// The game's step and the recording's end when the lanes were last right.
    read_at: Option<(u64, u64, Instant)>,
    has_rerun: bool,
    /// The commands to run in turn, and the one that runs.
    queue: VecDeque<Call>,
    pending: Option<Pending>,
    /// The steps in sight. Unset for all.
    view: Option<(f64, f64)>,
    scroll: f32,
    revealed: Option<Entity>,
    is_scrubbing: bool,
    /// The ends of a loop that is being dragged out.
    marking: Option<[u64; 2]>,
}

/// Minutes and seconds.
fn clock(seconds: f64, decimals: usize) -> String {
    let width = if decimals == 0 { 2 } else { decimals + 3 };
    format!(
        "{}:{:0width$.decimals$}",
        (seconds / 60.0).floor(),
        seconds % 60.0
    )
}

impl Panel for Timeline {
    fn about(&self) -> About {
        About {
            canvas: true,
            ..About::new("Timeline", icons::FILM, Place::Bottom)
        }
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let status = match editor.call("timeline.status", Value::Null) {
            Ok(status) if status.is("recording") => status,
            status => return self.draw_idle(ui, editor, status.map(drop)),
        };
        self.follow_takes(&status);
        ui.set_cursor_pos([theme::PADDING, ui.cursor_pos()[1] + 4.0]);
        self.draw_transport(ui, editor, &status);
        self.draw_tools(ui, editor, &status);
        self.draw_divergence(ui, editor, status.part("divergence"));
        self.draw_track(ui, editor, &status);
        Ok(())
    }

    fn tend(&mut self, _: &Gui, editor: Editor) -> Result<()> {
        let (revision, primary) = (editor.revision(), editor.primary());
        let is_due = |(old, selected, when): (u64, Option<Entity>, Instant)| {
            selected != primary
                || old != revision && (editor.is_editing() || when.elapsed() > REFRESH)
        };
        if editor.is_open(&self.about()) && self.watched_at.is_none_or(is_due) {
            self.watched_at = Some((revision, primary, Instant::now()));
            self.lanes.watch(editor);
        }
        self.has_rerun |= editor.ctx.time().replaying || editor.is_editing();
        if editor.is_editing() {
            (self.view, self.read_at) = (None, None);
            self.queue.clear();
        }
        self.run_queue(editor)
    }
}

impl Timeline {
    fn draw_idle(&mut self, ui: &Gui, editor: Editor, status: Result<()>) -> Result<()> {
        (self.view, self.read_at, self.has_rerun) = (None, None, true);
        match status {
            Err(error) if error.kind() == ErrorKind::Absent => {
                ui.placeholder(icons::FILM, "Load the timeline module to record play.")
            }
            Err(error) => return Err(error),
            Ok(()) if editor.is_editing() => ui.placeholder(
                icons::FILM,
                "Play is recorded here.\nScrub back to see what each agent decided.",
            ),
            Ok(()) => {
                ui.placeholder(icons::FILM, "The game is not being recorded.");
                ui.set_cursor_pos([
                    ((ui.window_size()[0] - 120.0) / 2.0).floor(),
                    ui.cursor_pos()[1],
                ]);
                if ui.primary_button("Record", [120.0, 0.0]) {
                    self.send("timeline.record", Value::Null);
                }
            }
        }
        Ok(())
    }

    fn send(&mut self, command: &str, params: Value) {
        self.queue.push_back(Call::new(command, params));
    }

    /// Of the seeks that wait, only the last matters.
    fn seek(&mut self, frame: u64) {
        self.queue.retain(|call| call.command != SEEK);
        self.send(SEEK, params! { frame: frame });
    }

    fn run_queue(&mut self, editor: Editor) -> Result<()> {
        if self.pending.is_none() {
            self.pending = self
                .queue
                .pop_front()
                .map(|call| Pending::start(editor, &call.command, &call.params));
        }
        let Some(result) = self
            .pending
            .as_ref()
            .and_then(|pending| pending.finished(editor))
        else {
            return Ok(());
        };
        (self.pending, self.has_rerun) = (None, true);
        result.map(drop)
    }

    /// Live play only adds to the lanes. After anything else they are read afresh.
    fn follow_takes(&mut self, status: &Value) {
        let (frame, end) = (status.number("frame") as u64, status.number("end") as u64);
        let (old_frame, old_end, when) =
            self.read_at.unwrap_or((u64::MAX, u64::MAX, Instant::now()));
        let is_stale =
            end < old_end || self.has_rerun && frame != old_frame && when.elapsed() > REFRESH;
        if is_stale {
            self.lanes.forget();
            self.has_rerun = false;
        }
        self.read_at = Some(if is_stale {
            (frame, end, Instant::now())
        } else {
            (old_frame, end, when)
        });
    }

    fn draw_transport(&mut self, ui: &Gui, editor: Editor, status: &Value) {
        let [start, frame, end] = ["start", "frame", "end"].map(|key| status.number(key) as u64);
        let mut button = |icon: &str, name: &str, key: Key, to: u64| {
            if ui.icon_button(icon, name) || ui.shortcut(Chord::plain(key)) {
                self.seek(to.max(start).min(end));
            }
            ui.same_line_with_spacing(0.0, 2.0);
        };
        button(icons::SKIP_BACK, "To the start (Home)", Key::Home, start);
        button(
            icons::CHEVRON_LEFT,
            "Step back (Left)",
            Key::LeftArrow,
            frame.saturating_sub(1),
        );
        let (icon, name) = if editor.is_paused() {
            (icons::PLAY, "Play on (Space)")
        } else {
            (icons::PAUSE, "Pause (Space)")
        };
        if ui.icon_button(icon, name) || ui.shortcut(Chord::plain(Key::Space)) {
            editor.report(editor.pause(!editor.is_paused()));
        }
        ui.same_line_with_spacing(0.0, 2.0);
        button(
            icons::CHEVRON_RIGHT,
            "Step on (Right)",
            Key::RightArrow,
            frame + 1,
        );
        button(icons::SKIP_FORWARD, "To the end (End)", Key::End, end);
        ui.divider();
    }

    fn draw_tools(&mut self, ui: &Gui, editor: Editor, status: &Value) {
        let (loops, is_past) = (
            status.part("loop").get("to").is_some(),
            status.number("frame") < status.number("end"),
        );
        if ui.toggle(
            icons::REPEAT,
            "Loop (from here to the end, or drag out a range with Shift)",
            loops,
        ) {
            let from = status.part(if is_past { "frame" } else { "start" });
            self.send(
                "timeline.loop",
                if loops {
                    Value::Null
                } else {
                    params! { from: from }
                },
            );
        }
        ui.same_line_with_spacing(0.0, 2.0);
        if ui.toggle(
            icons::ROUTE,
            "Trails (of the selection, in this run and the earlier one)",
            status.is("trails"),
        ) {
            self.send(
                "timeline.trails",
                params! { on: !status.is("trails"), entities: editor.selection().to_vec() },
            );
        }
        ui.same_line_with_spacing(0.0, 2.0);
        if ui.icon_button(icons::SAVE, "Save replay") {
            let path = editor.free_path("replays/take.replay");
            editor.report(
                editor
                    .call("timeline.save", params! { path: path })
                    .map(|_| editor.notify(format!("Saved {path}"))),
            );
        }
        ui.divider();
        let (frame, dt) = (status.number("frame"), f64::from(editor.ctx.time().dt));
        ui.align_text_to_frame_padding();
        let left = ui.cursor_pos()[0];
        ui.text(clock(frame * dt, 2));
        ui.same_line_with_pos(left + 60.0);
        ui.text_disabled(format!("step {frame} of {}", status.number("end")));
        if is_past {
            ui.at_right(150.0 + theme::PADDING);
            if ui.button_with_size(
                format!("{}  Go live from here", icons::GAMEPAD_2),
                [150.0, 0.0],
            ) {
                self.send("timeline.resume", params! { inputs: "live" });
            }
            ui.tip("Drops the rest of the recording, and takes your input again");
        } else {
            ui.at_right(56.0 + theme::PADDING);
            ui.text_colored(theme::ERROR, format!("{}  Live", icons::CIRCLE_DOT));
        }
    }

    fn draw_divergence(&mut self, ui: &Gui, editor: Editor, divergence: &Value) {
        if divergence.get("frame").is_none() {
            return;
        }
        ui.set_cursor_pos([theme::PADDING, ui.cursor_pos()[1]]);
        if ui.button("Go there") {
            self.seek(divergence.number("frame") as u64);
            if let Ok(Some(entity)) = Option::<Entity>::from_value(divergence.part("entity")) {
                editor.select([entity]);
            }
        }
        ui.same_line();
        let text = format!(
            "{}  This run differs from the earlier one: {}",
            icons::GIT_BRANCH,
            divergence.text("text").replace('`', "")
        );
        ui.text_colored(
            theme::WARNING,
            ui.fit(&text, ui.content_region_avail()[0] - theme::PADDING),
        );
        ui.tip(divergence.text("text"));
    }
}

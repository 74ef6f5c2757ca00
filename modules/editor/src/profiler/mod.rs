//! A plot of each module's share of the frame.

mod samples;

use keel::prelude::*;

pub use samples::Samples;

use crate::Editor;
use crate::gui::theme::{self, Rgba, rgb};
use crate::gui::{Gui, icons};
use crate::panel::{About, Panel, Place};
use samples::{KEPT, Sample};

/// For the modules that take most. The rest share [`theme::DIM`].
const COLORS: [Rgba; 6] = [
    theme::ACCENT,
    theme::WARNING,
    theme::GOOD,
    rgb(0xb79cff),
    theme::ERROR,
    rgb(0x6fc7d6),
];
const LEGEND_WIDTH: f32 = 300.0;

#[derive(Default)]
pub struct Profiler {
    frozen: bool,
}

impl Panel for Profiler {
    fn about(&self) -> About {
        About::new("Profiler", icons::ACTIVITY, Place::Bottom)
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        if !self.frozen {
            editor.sample_times()?;
        }
        self.frozen ^= ui.toggle(icons::PAUSE, "Freeze", self.frozen);
        ui.same_line();
        if ui.icon_button(icons::TRASH_2, "Clear") {
            editor.module.samples.borrow_mut().list.clear();
        }
        ui.divider();
        let (samples, recent) = (
            editor.module.samples.borrow(),
            editor.module.samples.borrow().recent(),
        );
        ui.align_text_to_frame_padding();
        ui.text(format!("{:.0} frames a second", recent.frames_a_second));
        ui.same_line_with_spacing(0.0, 16.0);
        ui.text_disabled(format!(
            "{:.2} ms of work in each, on the main thread",
            recent.total()
        ));

        let (modules, [width, height]) = (ranked(&samples), ui.content_region_avail());
        let size = Vec2::new(width - LEGEND_WIDTH, height).max(Vec2::splat(40.0));
        let pointed_at = plot(ui, &samples, &modules, size);
        ui.same_line_with_spacing(0.0, 12.0);
        ui.child_window("legend")
            .build(|| legend(ui, pointed_at.unwrap_or(&recent), &modules));
        Ok(())
    }
}

/// Those that have taken most come first.
fn ranked(samples: &Samples) -> Vec<&str> {
    let names = samples
        .list
        .back()
        .into_iter()
        .flat_map(|sample| sample.times.keys());
    let mut sums = Vec::from_iter(names.map(|name| {
        (
            name.as_str(),
            samples
                .list
                .iter()
                .map(|it| it.of_module(name))
                .sum::<f32>(),
        )
    }));
    sums.sort_by(|a, b| b.1.total_cmp(&a.1));
    sums.into_iter().map(|(name, _)| name).collect()
}

/// A stack of bars for each sample. Gives the one under the pointer.
fn plot<'a>(ui: &Gui, samples: &'a Samples, modules: &[&str], size: Vec2) -> Option<&'a Sample> {
    let corner = Vec2::from(ui.cursor_screen_pos());
    ui.invisible_button("plot", size.to_array());
    ui.mark("Plot");
    ui.fill(corner, size, theme::WELL, 4.0);
    let highest = samples.list.iter().map(Sample::total).fold(0.4, f32::max) * 1.1;
    let (top, pitch) = (highest.log2().ceil().exp2(), size.x / KEPT as f32);
    let mut pointed_at = None;
    for (age, sample) in samples.list.iter().rev().enumerate() {
        let (left, mut floor) = (
            corner.x + size.x - (age + 1) as f32 * pitch,
            corner.y + size.y,
        );
        if ui.is_item_hovered() && (left..left + pitch).contains(&ui.pointer().x) {
            ui.fill(
                Vec2::new(left, corner.y),
                Vec2::new(pitch, size.y),
                theme::RAISED,
                0.0,
            );
            pointed_at = Some(sample);
        }
        let named = Vec::from_iter(
            modules
                .iter()
                .zip(COLORS)
                .map(|(module, color)| (sample.of_module(module), color)),
        );
        let rest = sample.total() - named.iter().map(|(time, _)| time).sum::<f32>();
        for (time, color) in named.into_iter().chain([(rest, theme::DIM)]) {
            let height = time / top * size.y;
            floor -= height;
            ui.fill(
                Vec2::new(left, floor),
                Vec2::new((pitch - 1.0).max(1.0), height),
                color,
                0.0,
            );
        }
    }
    let _small = ui.push_font(ui.fonts.small);
    ui.fill(
        corner + Vec2::Y * (size.y / 2.0).floor(),
        Vec2::new(size.x, 1.0),
        theme::faded(theme::TEXT, 0.12),
        0.0,
    );
    for part in [1.0, 0.5] {
        ui.write(
            corner + Vec2::new(6.0, size.y * (1.0 - part) + 3.0),
            theme::DIM,
            &format!("{} ms", top * part),
        );
    }
    pointed_at
}

fn legend(ui: &Gui, sample: &Sample, modules: &[&str]) {
    for (rank, module) in modules.iter().enumerate() {
        let (corner, width) = (
            Vec2::from(ui.cursor_screen_pos()),
            ui.content_region_avail()[0],
        );
        ui.dummy([width, ui.text_line_height()]);
        ui.mark(module);
        let phases = Vec::from_iter(sample.times.get(*module).into_iter().flatten());
        ui.tip(
            &Vec::from_iter(
                phases
                    .iter()
                    .map(|(phase, time)| format!("{phase}: {time:.3} ms")),
            )
            .join("\n"),
        );
        ui.fill(
            corner + Vec2::new(0.0, 3.0),
            Vec2::splat(10.0),
            COLORS.get(rank).copied().unwrap_or(theme::DIM),
            2.0,
        );
        ui.write(corner + Vec2::X * 18.0, theme::TEXT, &ui.fit(module, 96.0));
        if let Some((phase, _)) = phases
            .iter()
            .filter(|(_, time)| **time >= 0.005)
            .max_by(|a, b| a.1.total_cmp(b.1))
        {
            ui.write(corner + Vec2::X * 118.0, theme::DIM, phase);
        }
        let time = format!("{:.2} ms", sample.of_module(module));
        ui.write(
            corner + Vec2::X * (width - ui.calc_text_size(&time)[0] - 4.0),
            theme::TEXT,
            &time,
        );
    }
}

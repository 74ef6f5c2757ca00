//! Paints an agent's lane.

use keel::glam::Vec2;

use super::lanes::{Lane, Stretch};
use super::scale::Scale;
use crate::gui::Gui;
use crate::gui::theme::{self, Rgba, faded};

pub const LANE: f32 = 24.0;
const HUES: [u32; 8] = [
    0x3f68ad, 0x6d55ad, 0x2f8079, 0x9a5580, 0x5b7d3c, 0x96693a, 0x3a7c9e, 0x666c80,
];

/// Gives the stretch that is under the pointer.
pub fn draw_lane<'a>(
    ui: &Gui,
    scale: Scale,
    (agent, lane): (&str, &'a Lane),
    top: f32,
    end: u64,
    pointer: Option<Vec2>,
) -> Option<&'a Stretch> {
    let (_small, mut hovered, mut drawn_to) = (ui.push_font(ui.fonts.small), None, f32::MIN);
    let first = lane
        .stretches
        .partition_point(|stretch| (stretch.to.unwrap_or(end) as f64) < scale.first);
    for stretch in lane.stretches[first..]
        .iter()
        .take_while(|stretch| stretch.from as f64 <= scale.last)
    {
        let (left, right) = (
            scale.x(stretch.from as f64),
            scale.x(stretch.to.unwrap_or(end) as f64),
        );
        let (corner, size) = (
            Vec2::new(left, top + 2.0),
            Vec2::new((right - left - 1.0).max(2.0), LANE - 4.0),
        );
        // Many may fall on one pixel.
        if left + size.x < drawn_to + 2.0 {
            continue;
        }
        drawn_to = left + size.x;
        ui.fill(
            corner,
            size,
            hue(&stretch.path),
            if size.x > 8.0 { 3.0 } else { 0.0 },
        );
        if let Some(color) = [("failure", theme::ERROR), ("abort", theme::WARNING)]
            .iter()
            .find(|(event, _)| *event == stretch.ending)
        {
            ui.fill(
                corner + Vec2::X * (size.x - 2.0),
                Vec2::new(2.0, size.y),
                color.1,
                0.0,
            );
        }
        let (start, leaf) = (
            left.max(scale.min.x),
            stretch.branch.last().map_or("", String::as_str),
        );
        if right - start > 30.0 {
            let (room, whole) = (right - start - 10.0, stretch.branch.join(" \u{203a} "));
            let text = if ui.calc_text_size(&whole)[0] <= room {
                whole
            } else {
                ui.fit(leaf, room)
            };
            ui.write(Vec2::new(start + 5.0, top + 5.0), theme::TEXT, &text);
            ui.mark_area(&format!("{agent}: {leaf}"), corner, corner + size);
        }
        hovered = pointer
            .filter(|at| (left..=drawn_to).contains(&at.x))
            .map(|_| stretch)
            .or(hovered);
    }
    hovered
}

/// The leaves of one parent share a colour, and every other one is darker.
fn hue(path: &[u32]) -> Rgba {
    let (branch, leaf) = path.split_at(if path.len() > 1 {
        path.len() - 1
    } else {
        path.len()
    });
    let at = branch
        .iter()
        .rev()
        .fold(0, |sum, child| (sum * 3 + *child as usize) % HUES.len());
    faded(
        theme::rgb(HUES[at]),
        if leaf.iter().any(|leaf| leaf % 2 == 1) {
            0.68
        } else {
            1.0
        },
    )
}

pub fn describe(stretch: &Stretch, end: u64) -> String {
    let ending = if stretch.ending.is_empty() {
        String::new()
    } else {
        format!(", ending in {}", stretch.ending)
    };
    let steps = format!(
        "Steps {} to {}{ending}",
        stretch.from,
        stretch.to.unwrap_or(end)
    );
    format!(
        "{}\n{steps}\n{}",
        stretch.branch.join(" \u{203a} "),
        stretch.why
    )
    .trim_end()
    .to_owned()
}

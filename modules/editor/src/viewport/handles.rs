//! The gizmo's handles, as shapes on the screen.

use std::f32::consts::TAU;

use keel::prelude::*;

use super::{Sight, Tool};
use crate::gui::Gui;
use crate::gui::theme::{self, Rgba};

/// How long an arm is on the screen, and how near the pointer must come to it.
const LENGTH: f32 = 84.0;
const REACH: f32 = 8.0;
const LIT: Rgba = theme::rgb(0xffe066);

/// What a handle moves along, turns about or scales. Axes are numbered from X.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Axis(usize),
    /// The plane across this axis.
    Plane(usize),
    /// The plane of the screen, or every axis at once.
    Free,
}

pub struct Handle {
    pub grip: Grip,
    /// A line, or for a plane and the centre the corners of an area.
    points: Vec<Vec2>,
}

/// Where the gizmo stands.
#[derive(Clone, Copy)]
pub struct Pivot {
    pub position: Vec3,
    pub axes: [Vec3; 3],
}

/// Those that can be used from this side, the one that wins where they overlap first.
pub fn of(tool: Tool, pivot: Pivot, sight: &Sight) -> Vec<Handle> {
    let Some(centre) = sight.project(pivot.position) else {
        return Vec::new();
    };
    let (length, gaze) = (
        LENGTH * sight.pixel_size(pivot.position),
        sight.ray(centre).direction,
    );
    let handle = |grip, offsets: &[Vec3]| {
        let points = offsets
            .iter()
            .map(|offset| sight.project(pivot.position + *offset * length));
        points
            .collect::<Option<Vec<_>>>()
            .map(|points| Handle { grip, points })
    };
    let mut handles = Vec::new();
    if tool != Tool::Rotate {
        let corners = [
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
            Vec2::ONE,
            Vec2::new(-1.0, 1.0),
        ];
        handles.push(Handle {
            grip: Grip::Free,
            points: corners.map(|corner| centre + corner * 6.0).into(),
        });
    }
    for (at, axis) in pivot.axes.into_iter().enumerate() {
        let ([u, v], facing) = (
            [1, 2].map(|next| pivot.axes[(at + next) % 3]),
            axis.dot(gaze).abs(),
        );
        if tool == Tool::Rotate {
            let arc = ring([u, v], gaze, facing > 0.97);
            handles
                .extend(handle(Grip::Axis(at), &arc).filter(|_| !sight.is_flat() || facing > 0.5));
            continue;
        }
        handles.extend(handle(Grip::Axis(at), &[axis * 0.14, axis]).filter(|_| facing < 0.98));
        let square = [(0.24, 0.24), (0.46, 0.24), (0.46, 0.46), (0.24, 0.46)]
            .map(|(along_u, along_v)| u * along_u + v * along_v);
        handles.extend(
            handle(Grip::Plane(at), &square).filter(|_| tool == Tool::Move && facing > 0.2),
        );
    }
    handles
}

/// The half of a circle that is nearer to the eye, or all of it.
fn ring([u, v]: [Vec3; 2], gaze: Vec3, whole: bool) -> Vec<Vec3> {
    let (nearest, sweep) = (
        (-gaze.dot(v)).atan2(-gaze.dot(u)),
        if whole { TAU } else { TAU * 0.55 },
    );
    let angles = (0..=48).map(|step| nearest + (step as f32 / 48.0 - 0.5) * sweep);
    angles
        .map(|angle| (u * angle.cos() + v * angle.sin()) * 0.9)
        .collect()
}

/// The handle that the pointer is on.
pub fn under(handles: &[Handle], pointer: Vec2) -> Option<Grip> {
    let near = handles
        .iter()
        .map(|handle| (handle.grip, handle.distance(pointer)))
        .filter(|(_, distance)| *distance <= REACH);
    near.min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(grip, _)| grip)
}

impl Handle {
    pub fn draw(&self, ui: &Gui, tool: Tool, lit: bool) {
        let (color, name) = match self.grip {
            Grip::Axis(at) => (theme::AXES[at], ["X", "Y", "Z"][at]),
            Grip::Plane(at) => (theme::AXES[at], ["YZ", "XZ", "XY"][at]),
            Grip::Free => (theme::TEXT, "freely"),
        };
        let (color, list) = (if lit { LIT } else { color }, ui.get_window_draw_list());
        let mut points: Vec<[f32; 2]> = self.points.iter().map(Vec2::to_array).collect();
        let (start, end) = (self.points[0], self.points[self.points.len() - 1]);
        if self.is_area() {
            list.add_polyline(points.clone(), theme::faded(color, 0.4))
                .filled(true)
                .build();
            points.push(points[0]);
            list.add_polyline(points, color).thickness(1.3).build();
        } else {
            list.add_polyline(points.clone(), [0.0, 0.0, 0.0, 0.3])
                .thickness(4.5)
                .build();
            list.add_polyline(points, color).thickness(2.5).build();
        }
        let along = (end - start).normalize_or_zero();
        match tool {
            _ if self.is_area() => {}
            Tool::Move => {
                let [tip, left, right] = [
                    along * 12.0,
                    along.perp() * 6.0 - along * 3.0,
                    along.perp() * -6.0 - along * 3.0,
                ];
                list.add_triangle(
                    (end + tip).to_array(),
                    (end + left).to_array(),
                    (end + right).to_array(),
                    color,
                )
                .filled(true)
                .build();
            }
            Tool::Scale => list
                .add_rect((end - 5.5).to_array(), (end + 5.5).to_array(), color)
                .rounding(2.0)
                .filled(true)
                .build(),
            _ => {}
        }
        let spot = match self.points.len() {
            2 => start.lerp(end, 0.8),
            4 => (start + self.points[2]) / 2.0,
            count => self.points[count * 3 / 8],
        };
        ui.mark_area(&format!("{tool:?} {name}"), spot - 2.0, spot + 2.0);
    }

    fn is_area(&self) -> bool {
        !matches!(self.grip, Grip::Axis(_))
    }

    fn distance(&self, pointer: Vec2) -> f32 {
        let closed = self
            .points
            .iter()
            .cycle()
            .skip(1)
            .take(self.points.len() - usize::from(!self.is_area()));
        let edges: Vec<_> = self
            .points
            .iter()
            .zip(closed)
            .map(|(from, to)| (*to - *from, pointer - *from))
            .collect();
        if self.is_area() {
            let inside = |side: f32| {
                edges
                    .iter()
                    .all(|(edge, offset)| edge.perp_dot(*offset) * side >= 0.0)
            };
            return if inside(1.0) || inside(-1.0) {
                0.0
            } else {
                f32::MAX
            };
        }
        // An arm reaches on to the end of its tip.
        let most = if edges.len() == 1 { 1.1 } else { 1.0 };
        let to_edge = |(edge, offset): &(Vec2, Vec2)| {
            offset.distance(*edge * (offset.dot(*edge) / edge.length_squared()).clamp(0.0, most))
        };
        edges.iter().map(to_edge).fold(f32::MAX, f32::min)
    }
}

//! Debug lines for the mesh, its links, and the last path that a command asked for.

use std::f32::consts::TAU;

use keel::prelude::*;
use keel::standard::navigation::{NavPath, PathStatus};
use keel::standard::render::{DebugLines, Line};

use crate::mesh::{Boundary, Mesh};
use crate::module::Navmesh;

const WALL: Color = Color::rgb(0.2, 0.95, 1.0);
const INNER: Color = Color::rgb(0.25, 0.6, 0.85);
const AREA: Color = Color::rgb(0.35, 0.9, 0.45);
const DEAR: Color = Color::rgb(1.0, 0.6, 0.15);
const SHUT: Color = Color::rgb(1.0, 0.2, 0.2);
const LINK: Color = Color::rgb(0.9, 0.45, 1.0);
const PATH: Color = Color::rgb(1.0, 0.92, 0.2);
/// The lines in a ring or an arc.
const PARTS: u16 = 16;

#[derive(Data, Clone, Default)]
pub struct Overlay {
    switch: Switch,
    /// The answer to the last `nav.path`.
    pub path: NavPath,
}

#[derive(Data, Clone, Default)]
pub struct Switch {
    /// Whether to draw.
    #[keel(required)]
    on: bool,
    /// The radius of the agents whose mesh is drawn; unset for the one that questions use.
    #[keel(min = 0.01, unit = "m")]
    radius: Option<f32>,
}

/// The lines of the mesh that was drawn last. They stay while its successor is baked.
#[derive(Default)]
pub struct Sketch {
    of: std::sync::Weak<Mesh>,
    pen: Pen,
}

pub fn switch(navmesh: &mut Navmesh, _: &Context, switch: Switch) -> Result<()> {
    (navmesh.kept.overlay.switch, navmesh.sketch) = (switch, Sketch::default());
    Ok(())
}

pub fn draw(navmesh: &mut Navmesh, ctx: &Context) -> Result<()> {
    let Switch { on: true, radius } = navmesh.kept.overlay.switch else {
        return Ok(());
    };
    let meshes = navmesh.meshes();
    let recipe = meshes.recipe(ctx, radius, None);
    let baking = meshes
        .batch(ctx, &meshes.level.current, &recipe)
        .is_ok_and(|batch| batch.outcome().is_none());
    match (!baking).then(|| meshes.by_recipe(ctx, &recipe)) {
        Some(Ok(mesh)) if navmesh.sketch.of.as_ptr() != &raw const *mesh => {
            navmesh.sketch = Sketch {
                of: std::sync::Arc::downgrade(&mesh),
                pen: Pen::of(&mesh),
            };
        }
        Some(Err(_)) => navmesh.sketch = Sketch::default(),
        _ => {}
    }
    let mut pen = navmesh.sketch.pen.clone();
    pen.path(&navmesh.kept.overlay.path);
    crate::agents::draw(navmesh, ctx, &mut pen.lines)?;
    ctx.send(&DebugLines {
        lines: pen.lines,
        ..Default::default()
    })
}

/// Draws in the world, a little off the ground.
#[derive(Clone, Default)]
struct Pen {
    lines: Vec<Line>,
    /// Unit length, away from the ground.
    up: Vec3,
    lift: f32,
    radius: f32,
}

impl Pen {
    fn of(mesh: &Mesh) -> Self {
        let (up, lift) = if mesh.flat() {
            (Vec3::Z, 0.01)
        } else {
            (Vec3::Y, mesh.recipe().cell_height as f32)
        };
        let mut pen = Self {
            lines: Vec::new(),
            up,
            lift,
            radius: mesh.radius(),
        };
        mesh.trace_edges(|points, boundary, cost| {
            let color = match boundary {
                _ if cost.is_infinite() => SHUT,
                _ if cost > 1.0 => DEAR,
                Boundary::Wall => WALL,
                Boundary::Area => AREA,
                Boundary::Inner => INNER,
            };
            pen.stroke(points.iter().map(|point| mesh.to_world(*point)), color);
        });
        for ends in mesh.jumps() {
            let [from, to] = ends.map(|end| mesh.to_world(end));
            pen.ring(from, LINK);
            pen.arc(from, to, LINK);
        }
        // Paths are drawn over the edges that they run along.
        pen.lift *= 2.0;
        pen
    }

    fn stroke(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let (lift, mut last) = (self.up * self.lift, None);
        for to in points.into_iter().map(|point| point + lift) {
            self.lines
                .extend(last.replace(to).map(|from| Line { from, to, color }));
        }
    }

    fn ring(&mut self, centre: Vec3, color: Color) {
        let (across, radius) = (self.up.cross(Vec3::X), self.radius);
        let turns = (0..=PARTS)
            .map(|part| Vec2::from_angle(f32::from(part) / f32::from(PARTS) * TAU) * radius);
        self.stroke(
            turns.map(|turn| centre + Vec3::X * turn.x + across * turn.y),
            color,
        );
    }

    /// A leap, with an arrowhead where it lands.
    fn arc(&mut self, from: Vec3, to: Vec3, color: Color) {
        let rise = self.up * from.distance(to);
        let at = |share: f32| from.lerp(to, share) + rise * share * (1.0 - share);
        self.stroke(
            (0..=PARTS).map(|part| at(f32::from(part) / f32::from(PARTS))),
            color,
        );
        let back = (at(0.9) - to).normalize_or_zero() * self.radius * 1.5;
        let side = back.cross(self.up) / 2.0;
        self.stroke([to + back + side, to, to + back - side], color);
    }

    fn path(&mut self, path: &NavPath) {
        let (Some(&start), Some(&end), true) =
            (path.points.first(), path.points.last(), self.radius > 0.0)
        else {
            return;
        };
        for (index, leg) in (0..).zip(path.points.windows(2)) {
            match path.links.iter().any(|link| link.point == index) {
                true => self.arc(leg[0], leg[1], PATH),
                false => self.stroke([leg[0], leg[1]], PATH),
            }
        }
        let color = if path.status == PathStatus::Complete {
            PATH
        } else {
            SHUT
        };
        self.ring(start, PATH);
        self.ring(end, color);
        self.stroke([end, end + self.up * self.radius * 4.0], color);
    }
}

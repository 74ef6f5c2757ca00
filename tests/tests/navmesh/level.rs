//! Building levels out of boxes, and measuring paths.

use std::ops::{Deref, DerefMut};

use keel_tests::{Game, Project, json};
use serde_json::Value;

pub type Point = [f64; 3];

pub const MODULES: &[&str] = &["world", "assets", "navmesh", "nav_probe"];

pub struct Level {
    pub game: Game,
    pub project: Project,
}

pub struct Path {
    pub status: String,
    pub points: Vec<Point>,
    pub links: Value,
    pub cost: f64,
}

impl Level {
    pub fn new() -> Self {
        Self::of(Project::with_modules(MODULES))
    }

    pub fn of(project: Project) -> Self {
        Self {
            game: project.launch(),
            project,
        }
    }

    /// A floor round the origin, whose top is at zero.
    pub fn with_floor(width: f64, depth: f64) -> Self {
        let mut level = Self::new();
        level.block("floor", [0.0, -0.5, 0.0], [width, 1.0, depth]);
        level
    }

    /// A cube of the level, by its centre and its size.
    pub fn block(&mut self, name: &str, centre: Point, size: Point) -> String {
        self.turned(name, centre, size, [0.0; 3])
    }

    pub fn turned(&mut self, name: &str, centre: Point, size: Point, degrees: Point) -> String {
        let transform = json!({"position": centre, "scale": size, "rotation": degrees});
        self.spawn_entity(
            name,
            json!({"transform": transform, "mesh": {}, "nav_source": {}}),
        )
    }

    pub fn obstacle(&mut self, name: &str, centre: Point, size: Point) {
        let collider = json!({"half_extents": size.map(|side| side / 2.0)});
        self.spawn_entity(
            name,
            json!({"transform": {"position": centre}, "collider3d": collider, "nav_obstacle": {}}),
        );
    }

    pub fn path(&mut self, from: Point, to: Point) -> Path {
        self.path_with(from, to, json!({}))
    }

    pub fn path_with(&mut self, from: Point, to: Point, mut params: Value) -> Path {
        (params["from"], params["to"]) = (json!(from), json!(to));
        Path::of(&self.call("nav.path", params))
    }

    /// The paths between many pairs, through the service.
    pub fn paths(&mut self, pairs: &[[Point; 2]]) -> Vec<Path> {
        let journeys: Vec<_> = pairs
            .iter()
            .map(|[from, to]| json!({"from": from, "to": to}))
            .collect();
        let reply = self.call("nav_probe.paths", json!({"journeys": journeys}));
        reply["paths"]
            .as_array()
            .expect("paths")
            .iter()
            .map(Path::of)
            .collect()
    }

    pub fn nearest(&mut self, to: Point) -> Point {
        point(&self.call("nav.nearest", json!({"point": to}))["point"])
    }

    /// The status of the first mesh.
    pub fn mesh(&mut self) -> Value {
        self.call("nav.status", json!({}))["meshes"][0].clone()
    }
}

impl Deref for Level {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Level {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Path {
    pub fn of(reply: &Value) -> Self {
        Self {
            status: reply["status"].as_str().expect("a status").to_owned(),
            points: reply["points"]
                .as_array()
                .expect("points")
                .iter()
                .map(point)
                .collect(),
            links: reply["links"].clone(),
            cost: reply["cost"].as_f64().expect("a cost"),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.status == "complete"
    }

    /// Seen from above.
    pub fn length(&self) -> f64 {
        self.points
            .windows(2)
            .map(|leg| (leg[1][0] - leg[0][0]).hypot(leg[1][2] - leg[0][2]))
            .sum()
    }

    pub fn end(&self) -> Point {
        *self.points.last().expect("a point")
    }

    /// Points all along it, no further apart than this.
    pub fn samples(&self, spacing: f64) -> Vec<Point> {
        let legs = self.points.windows(2).flat_map(|leg| {
            let parts = (distance(leg[0], leg[1]) / spacing).ceil().max(1.0);
            (0..=parts as u32).map(move |part| {
                [0, 1, 2].map(|axis| {
                    leg[0][axis] + (leg[1][axis] - leg[0][axis]) * f64::from(part) / parts
                })
            })
        });
        legs.collect()
    }
}

pub fn point(value: &Value) -> Point {
    [0, 1, 2].map(|axis| {
        value[axis]
            .as_f64()
            .unwrap_or_else(|| panic!("{value} is not a point"))
    })
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}

#[track_caller]
pub fn assert_near(found: Point, wanted: Point, within: f64) {
    assert!(
        distance(found, wanted) <= within,
        "{found:?} is not within {within} of {wanted:?}"
    );
}

#[track_caller]
pub fn assert_says(message: &str, words: &[&str]) {
    assert!(
        words.iter().all(|word| message.contains(word)),
        "`{message}` lacks one of {words:?}"
    );
}

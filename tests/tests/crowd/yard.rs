//! A floor with walls and agents, in either dimension. Points are seen from above.

use keel_tests::{Game, Project, Value, json};

pub type Point = [f64; 2];

pub const RADIUS: f64 = 0.4;

pub struct Yard {
    pub game: Game,
    pub project: Project,
    pub flat: bool,
    /// Every event so far.
    events: Vec<Value>,
}

/// Runs a test in 3D and in 2D.
pub fn in_both(modules: &[&str], test: impl Fn(&mut Yard)) {
    for flat in [false, true] {
        println!("flat: {flat}");
        let mut yard = Yard::bare(flat, modules);
        yard.floor("floor", [0.0, 0.0], [12.0, 12.0]);
        test(&mut yard);
    }
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The least distance between two of the points.
pub fn tightest(points: &[Point]) -> f64 {
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let distances = pairs.map(|(a, b)| distance(points[a], points[b]));
    distances.fold(f64::INFINITY, f64::min)
}

#[track_caller]
pub fn assert_near(found: Point, expected: Point, tolerance: f64) {
    let near = distance(found, expected) <= tolerance;
    assert!(
        near,
        "expected {expected:?} within {tolerance}, found {found:?}"
    );
}

pub fn merged(mut base: Value, more: Value) -> Value {
    for (key, value) in more.as_object().expect("a map") {
        base[key] = value.clone();
    }
    base
}

impl Yard {
    /// In 3D, with a floor from -12 to 12.
    pub fn new(modules: &[&str]) -> Self {
        let mut yard = Self::bare(false, modules);
        yard.floor("floor", [0.0, 0.0], [12.0, 12.0]);
        yard
    }

    pub fn bare(flat: bool, modules: &[&str]) -> Self {
        let project = Project::with_modules(&[&["assets", "world", "navmesh"], modules].concat());
        let mut game = project.launch();
        game.call("bus.watch", json!({"topic": "nav.event"}));
        let events = Vec::new();
        Self {
            game,
            project,
            flat,
            events,
        }
    }

    pub fn at(&self, [x, y]: Point) -> Value {
        if self.flat {
            json!([x, y, 0])
        } else {
            json!([x, 0, y])
        }
    }

    pub fn point(&self, vector: &Value) -> Point {
        [0, if self.flat { 1 } else { 2 }].map(|at| vector[at].as_f64().expect("a vector"))
    }

    pub fn floor(&mut self, name: &str, centre: Point, half: Point) {
        self.block(name, centre, half, [-1.0, 0.0], json!({"nav_source": {}}));
    }

    pub fn wall(&mut self, name: &str, centre: Point, half: Point) {
        self.block(name, centre, half, [0.0, 2.0], json!({"nav_obstacle": {}}));
    }

    /// A box between two heights. In 2D, one whose top is the ground is a floor.
    pub fn block(
        &mut self,
        name: &str,
        [x, y]: Point,
        half: Point,
        [low, high]: Point,
        more: Value,
    ) {
        let shade = if high <= 0.0 { 0.25 } else { 0.6 };
        let components = match self.flat {
            true => json!({
                "transform": {"position": [x, y, 0]},
                "collider2d": {"half_extents": half, "trigger": high <= 0.0},
            }),
            false => json!({
                "transform": {"position": [x, (low + high) / 2.0, y], "scale": [half[0] * 2.0, high - low, half[1] * 2.0]},
                "collider3d": {},
                "mesh": {"color": [shade, shade, shade]},
            }),
        };
        self.game.spawn_entity(name, merged(components, more));
    }

    /// A wall along X = 0, with a gap in its middle.
    pub fn doorway(&mut self, width: f64) {
        for side in [-1.0, 1.0] {
            self.wall(
                &format!("jamb {side}"),
                [0.0, side * (7.0 + width / 2.0)],
                [0.25, 7.0],
            );
        }
    }

    pub fn marker(&mut self, name: &str, position: Point) -> String {
        let transform = json!({"position": self.at(position)});
        self.game
            .spawn_entity(name, json!({"transform": transform}))
    }

    pub fn agent(&mut self, name: &str, from: Point, fields: Value) -> String {
        let id = self.marker(name, from);
        self.game.set(&id, "nav_agent", fields);
        id
    }

    pub fn walker(&mut self, name: &str, from: Point, to: Point) -> String {
        self.agent(name, from, json!({"target": self.at(to)}))
    }

    pub fn put(&mut self, name: &str, position: Point) {
        let position = self.at(position);
        self.game
            .set(name, "transform", json!({"position": position}));
    }

    pub fn position(&mut self, name: &str) -> Point {
        let position = json!(self.game.position(name));
        self.point(&position)
    }

    /// Every agent's, in order of id.
    pub fn positions(&mut self) -> Vec<Point> {
        let agents = self.states()["entities"].take();
        let params = json!({"component": "transform", "field": "position", "entities": agents});
        let read = self.game.call("world.read", params);
        (read["values"].as_array().expect("a list").iter())
            .map(|at| self.point(at))
            .collect()
    }

    pub fn state(&mut self, name: &str) -> Value {
        self.game.get(name, "nav_agent")["state"].take()
    }

    fn states(&mut self) -> Value {
        self.game.call(
            "world.read",
            json!({"component": "nav_agent", "field": "state"}),
        )
    }

    /// Steps until an agent is in a state, and gives where it was after each step.
    #[track_caller]
    pub fn until(&mut self, name: &str, state: &str, seconds: u32) -> Vec<Point> {
        let mut trail = Vec::new();
        for _ in 0..seconds * 60 {
            self.game.step(1);
            trail.push(self.position(name));
            if self.state(name) == state {
                return trail;
            }
        }
        let (at, now) = (self.position(name), self.state(name));
        panic!(
            "{name} is {now} at {at:?}, and not {state}\n{}",
            self.game.log()
        );
    }

    /// Steps until no agent is on its way, and gives the nearest that two came to each other.
    #[track_caller]
    pub fn settle(&mut self, seconds: u32) -> f64 {
        let mut nearest = f64::INFINITY;
        for round in 0..seconds * 10 {
            self.game.step(6);
            nearest = nearest.min(tightest(&self.positions()));
            let states = self.states();
            let mut states = states["values"].as_array().expect("a list").iter();
            if states.all(|state| state == "arrived" || state == "idle") {
                println!(
                    "settled in {} s, no nearer than {nearest:.3}",
                    f64::from(round) / 10.0
                );
                return nearest;
            }
        }
        panic!(
            "still walking: {} at {:.1?}",
            self.states()["values"],
            self.positions()
        );
    }

    pub fn events(&mut self) -> &[Value] {
        let taken = self.game.call("bus.take", json!({"topic": "nav.event"}));
        self.events
            .extend(taken.as_array().expect("a list").iter().cloned());
        &self.events
    }

    pub fn event_kinds(&mut self) -> Vec<Value> {
        self.events()
            .iter()
            .map(|event| event["kind"].clone())
            .collect()
    }

    /// How far a point is from the mesh.
    pub fn off_mesh(&mut self, point: Point) -> f64 {
        let point_in_world = self.at(point);
        let path = self.game.call(
            "nav.path",
            json!({"from": point_in_world, "to": point_in_world}),
        );
        match &path["points"][0] {
            Value::Null => f64::INFINITY,
            nearest => distance(self.point(nearest), point),
        }
    }

    /// Two blocks of agents on either side of X = 0, each bound for its mirror image's start.
    pub fn two_groups(&mut self, each: u32) -> Vec<Point> {
        let mut goals = Vec::new();
        for side in [-1.0, 1.0] {
            for at in 0..each {
                let (x, y) = (4.0 + f64::from(at / 5) * 1.3, f64::from(at % 5) * 1.3 - 2.6);
                self.walker(&format!("{side} {at}"), [side * x, y], [-side * x, y]);
                goals.push([-side * x, y]);
            }
        }
        goals
    }
}

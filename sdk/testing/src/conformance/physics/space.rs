//! The words of the physics cases, for either dimension.

use serde_json::{Value, json};

use crate::conformance::case::{Outcome, Stop, ensure, near};
use crate::conformance::trial::{Trial, list, number, text};

pub const GRAVITY: f64 = 9.81;
/// How far a body at rest may sink into what holds it, or hover over it.
pub const SLOP: f64 = 0.05;

/// A static floor whose top is at zero.
pub fn floor() -> Value {
    block([0.0, -0.5], json!({"half_extents": [20, 0.5, 20]}))
}

/// A static collider.
pub fn block([x, y]: [f64; 2], collider: Value) -> Value {
    json!({"transform": {"position": [x, y, 0]}, "collider3d": collider})
}

/// A body with its collider.
pub fn solid(position: [f64; 2], body: Value, collider: Value) -> Value {
    let mut components = block(position, collider);
    components["body3d"] = body;
    components
}

/// A body that is a box, one metre a side.
pub fn cube(position: [f64; 2], body: Value) -> Value {
    solid(position, body, json!({}))
}

/// A body that is a ball, one metre across.
pub fn ball(position: [f64; 2], body: Value) -> Value {
    solid(position, body, json!({"shape": "sphere"}))
}

pub fn near_xy(what: &str, found: &Value, [x, y]: [f64; 2], within: f64) -> Outcome {
    let [found_x, found_y] = [0, 1].map(|axis| number(&found[axis]));
    ensure!(
        (found_x - x).hypot(found_y - y) <= within,
        "{what} is ({found_x:.3}, {found_y:.3}), and should be ({x:.3}, {y:.3}) within {within}"
    );
    Ok(())
}

impl Trial {
    pub fn is_flat(&self) -> bool {
        self.role == "physics2d"
    }

    /// Opens a scene, and listens for its contacts. A component that stays inactive is unsupported.
    pub fn space(&mut self, entities: Value) -> Outcome {
        let topic = json!({"topic": format!("{}.contact", self.role)});
        self.call("bus.watch", topic.clone())?;
        self.call("bus.take", topic)?;
        self.load(&self.fit("", entities))?;
        self.all_active()
    }

    /// Writes fields of a component.
    pub fn edit(&mut self, entity: &str, component: &str, fields: Value) -> Outcome {
        self.set(entity, &self.name(component), self.fit(component, fields))?;
        self.all_active()
    }

    pub fn read(&mut self, entity: &str, component: &str) -> Outcome<Value> {
        self.get(entity, &self.name(component))
    }

    /// Runs one of the module's commands.
    pub fn ask(&mut self, function: &str, params: Value) -> Outcome<Value> {
        self.call(&format!("{}.{function}", self.role), self.fit("", params))
    }

    pub fn position(&mut self, entity: &str) -> Outcome<[f64; 2]> {
        let transform = self.get(entity, "transform")?;
        Ok([0, 1].map(|axis| number(&transform["position"][axis])))
    }

    pub fn is_at(&mut self, entity: &str, expected: [f64; 2], within: f64) -> Outcome {
        let found = json!(self.position(entity)?);
        near_xy(
            &format!("the position of `{entity}`"),
            &found,
            expected,
            within,
        )
    }

    pub fn moves_at(&mut self, entity: &str, expected: [f64; 2], within: f64) -> Outcome {
        let found = self.read(entity, "body3d")?["velocity"].take();
        near_xy(
            &format!("the velocity of `{entity}`"),
            &found,
            expected,
            within,
        )
    }

    /// Checks the angle about Z, in degrees.
    pub fn is_turned(&mut self, entity: &str, expected: f64, within: f64) -> Outcome {
        let rotation = self.get(entity, "transform")?["rotation"].take();
        let angle = match rotation.get(3) {
            Some(w) => 2.0 * (number(&rotation[2]) / number(w)).atan().to_degrees(),
            None => number(&rotation[2]),
        };
        near(&format!("the angle of `{entity}`"), angle, expected, within)
    }

    /// Checks the height of what a ray from above meets first at `x`.
    pub fn has_top(&mut self, x: f64, expected: Option<f64>) -> Outcome {
        let hit = self.ask(
            "cast_ray",
            json!({"origin": [x, 30, 0], "direction": [0, -1, 0]}),
        )?;
        let what = format!("the height of what a ray down at x = {x} hits");
        let Some(expected) = expected else {
            ensure!(
                hit.is_null(),
                "{what} is {}, and it should hit nothing",
                hit["point"][1]
            );
            return Ok(());
        };
        ensure!(
            !hit.is_null(),
            "a ray down at x = {x} hits nothing, and should at y = {expected}"
        );
        near(&what, number(&hit["point"][1]), expected, 0.02)
    }

    /// The contact messages since the last call. Each pair's must take turns to begin and end.
    pub fn contacts(&mut self) -> Outcome<Vec<Value>> {
        let taken = self.call(
            "bus.take",
            json!({"topic": format!("{}.contact", self.role)}),
        )?;
        for contact in list(&taken) {
            let pair = format!("{} and {}", text(&contact["a"]), text(&contact["b"]));
            if contact["phase"] == "begin" {
                let earlier = self.touching.insert(pair.clone(), contact.clone());
                ensure!(
                    earlier.is_none(),
                    "the contact of {pair} began twice without an end"
                );
                continue;
            }
            let Some(mut begin) = self.touching.remove(&pair) else {
                return Err(Stop::Failed(format!(
                    "the contact of {pair} ended without a begin"
                )));
            };
            (begin["phase"], begin["impulse"]) = (json!("end"), json!(0.0));
            ensure!(
                *contact == begin,
                "an end is {contact}, and should repeat its begin: {begin}"
            );
        }
        Ok(list(&taken).to_vec())
    }

    /// Checks the phases of those messages.
    pub fn reported(&mut self, when: &str, expected: &[&str]) -> Outcome<Vec<Value>> {
        let contacts = self.contacts()?;
        let phases: Vec<_> = contacts
            .iter()
            .map(|contact| text(&contact["phase"]))
            .collect();
        ensure!(
            phases == expected,
            "{when}, the contact messages are {phases:?}, and should be {expected:?}"
        );
        Ok(contacts)
    }

    fn all_active(&mut self) -> Outcome {
        let inactive = self.call("world.status", json!({}))?;
        let mut refused = list(&inactive)
            .iter()
            .filter(|status| status["enabled"] == true);
        refused.next().map_or(Ok(()), |status| {
            let (component, reason) = (text(&status["component"]), text(&status["reason"]));
            Err(Stop::Unsupported(format!(
                "`{component}` is inactive: {reason}"
            )))
        })
    }

    fn name(&self, component: &str) -> String {
        match component.strip_suffix("3d") {
            Some(stem) if self.is_flat() => format!("{stem}2d"),
            _ => component.to_owned(),
        }
    }

    /// What stands under a key, as this dimension spells it.
    pub fn fit(&self, key: &str, value: Value) -> Value {
        if !self.is_flat() {
            return value;
        }
        match (key, value) {
            ("transform" | "rotation", value) => value,
            ("angular" | "angular_velocity", spin) => spin[2].clone(),
            ("lock_rotation", _) => json!(true),
            ("axis", axis) if axis == json!([0, 0, 1]) => json!([0, 1]),
            ("shape", shape) if shape == "sphere" => json!("circle"),
            (_, Value::Array(parts)) if parts.len() == 3 && parts[0].is_number() => {
                json!(parts[..2])
            }
            (_, Value::Array(items)) => items.into_iter().map(|item| self.fit("", item)).collect(),
            (_, Value::Object(fields)) => {
                let fields = fields.into_iter();
                fields
                    .map(|(key, value)| (self.name(&key), self.fit(&key, value)))
                    .collect()
            }
            (_, other) => other,
        }
    }
}

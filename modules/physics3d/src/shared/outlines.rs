//! Debug lines: every collider as the solver has it, and every joint.

use keel::prelude::*;
use keel::standard::render::{DebugLines, Line};

use super::Physics;
use super::simulation::{Id, Simulation};
use crate::dimension::rapier::prelude::{Collider, RigidBody};
use crate::dimension::{self, NAME, Pose, Vector};

const STATIC: Color = Color::rgb(0.2, 0.9, 0.3);
const KINEMATIC: Color = Color::rgb(0.2, 0.7, 1.0);
const AWAKE: Color = Color::rgb(1.0, 0.5, 0.1);
const ASLEEP: Color = Color::rgb(0.6, 0.6, 0.7);
const TRIGGER: Color = Color::rgb(1.0, 0.95, 0.2);
const JOINT: Color = Color::rgb(1.0, 0.2, 0.9);

#[derive(Data, Clone)]
struct Switch {
    /// False hides them.
    #[keel(default = true)]
    on: bool,
}

pub fn declare(module: &mut Declaration<Physics>) {
    module.sends::<DebugLines>();
    module.presentation_state(|physics| &mut physics.overlay);
    module.system(Phase::Frame, |physics: &Physics, ctx: &Context| {
        match physics.overlay || physics.settings.debug_lines {
            true => physics.simulation.draw(ctx),
            false => Ok(()),
        }
    });
    let (name, doc) = (format!("{NAME}.overlay"), "Draws colliders and joints.");
    let switch = |physics: &mut Physics, _: &Context, Switch { on }: Switch| {
        physics.overlay = on;
        Ok(())
    };
    module.command(Command::effect(&name, doc), switch);
}

impl Simulation {
    fn draw(&self, ctx: &Context) -> Result<()> {
        let mut lines = Vec::new();
        // In 2D, each line is drawn at the depth of its entity.
        let mut add = |ends: [Vector; 2], depth: Vec3, color| {
            let [from, to] = ends.map(|end| dimension::lift(&Pose::from_translation(end), depth).0);
            lines.push(Line { from, to, color });
        };
        for record in self.colliders.records.values() {
            let collider = &self.rapier.colliders[record.handle];
            let body = (record.mount.body).and_then(|body| self.bodies.records.get(&body));
            let depth = record.mount.place.position + body.map_or(Vec3::ZERO, |b| b.place.position);
            let color = color(collider, body.map(|body| &self.rapier.bodies[body.handle]));
            // A kinematic body that was moved gets there only in the next step.
            let target = (record.mount.body).and_then(|body| self.bodies.targets.get(&body));
            let mounted = target.zip(collider.position_wrt_parent());
            let pose = mounted.map_or(*collider.position(), |(body, own)| body * own);
            let (points, edges) = dimension::outline(collider.shape());
            for edge in edges {
                add(edge.map(|end| pose * points[end as usize]), depth, color);
            }
        }
        for (_, joint) in self.rapier.impulse_joints() {
            let (other, own) = (
                &self.rapier.bodies[joint.body1()],
                &self.rapier.bodies[joint.body2()],
            );
            let record = self.bodies.records.get(&(own.user_data as Id));
            let depth = record.map_or(Vec3::ZERO, |record| record.place.position);
            let anchor = own.position() * joint.data.local_anchor2();
            add([own.translation(), anchor], depth, JOINT);
            add(
                [anchor, other.position() * joint.data.local_anchor1()],
                depth,
                JOINT,
            );
        }
        ctx.send(&DebugLines {
            lines,
            ..Default::default()
        })
    }
}

fn color(collider: &Collider, body: Option<&RigidBody>) -> Color {
    match body {
        _ if collider.is_sensor() => TRIGGER,
        Some(body) if body.is_kinematic() => KINEMATIC,
        Some(body) if body.is_dynamic() && body.is_sleeping() => ASLEEP,
        Some(body) if body.is_dynamic() => AWAKE,
        _ => STATIC,
    }
}

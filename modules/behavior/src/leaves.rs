//! The standard nodes that touch the world. They are written as an add-on's would be.

use keel::glam::Mat3;
use keel::prelude::*;
use keel::script::Note;
use keel::standard::animation::Animator;
use keel::standard::audio::{Audio, OneShot};
use keel::standard::behavior::{Action, Agent, Condition, Status, TreeService};
use keel::world::Placement;

use crate::Trees;

pub fn declare(module: &mut Declaration<Trees>) {
    module.component::<Animator>();
    module.sends::<Note>();
    module.action::<LookAt>();
    module.action::<PlayAnimation>();
    module.uses::<dyn Audio>();
    module.action::<PlaySound>();
    module.action::<SendMessage>();
    module.action::<RunCommand>();
    module.action::<Log>();
    module.condition::<Near>();
    module.tree_service::<Track>();
}

/// Where the agent is, and where its target is, unless that is unset or gone.
fn locate(agent: &Agent, target: &Value) -> Result<Option<(Placement, Vec3)>> {
    let world = agent.world();
    let place = |entity| Ok::<_, Error>(world.placements(&[entity])?[0]);
    let point = match target {
        Value::Null => return Ok(None),
        Value::List(parts) if parts.len() == 2 => Vec2::from_value(target)?.extend(0.0),
        Value::List(_) => Vec3::from_value(target)?,
        _ => match world.resolve(target) {
            Ok(entity) => place(entity)?.position,
            // An entity in a key may have been despawned, but a wrong name is a slip.
            Err(_) if Entity::from_value(target).is_ok() => return Ok(None),
            Err(error) => return Err(error),
        },
    };
    Ok(Some((place(agent.entity())?, point)))
}

#[derive(Data, Clone)]
struct LookAt {
    /// An entity or a point.
    #[keel(required, holds = "goal")]
    target: Value,
    /// How fast it turns; zero for at once.
    #[keel(default = 360.0, min = 0, unit = "deg/s")]
    speed: f32,
    /// `yaw` turns -Z about +Y, `free` tilts it too, and `flat` turns +X about +Z, for 2D.
    turn: Turn,
    /// Whether it follows the target until it is aborted.
    keep: bool,
}

#[derive(Data, Clone, Copy, Default)]
enum Turn {
    #[default]
    Yaw,
    Free,
    Flat,
}

impl Turn {
    fn facing(self, offset: Vec3) -> Option<Quat> {
        match self {
            Self::Flat => offset
                .truncate()
                .try_normalize()
                .map(|to| Quat::from_rotation_z(to.to_angle())),
            Self::Yaw => Self::Free.facing(offset.with_y(0.0)),
            Self::Free => {
                let back = -offset.try_normalize()?;
                let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
                Some(Quat::from_mat3(&Mat3::from_cols(
                    right,
                    back.cross(right),
                    back,
                )))
            }
        }
    }
}

impl Action for LookAt {
    const NAME: &str = "look_at";
    const DOC: &str = "Turns the agent until it faces a target. It fails if there is none.";
    type State = ();

    fn tick(&self, agent: &Agent, (): &mut ()) -> Result<Status> {
        let Some((own, target)) = locate(agent, &self.target)? else {
            return Ok(Status::Failure);
        };
        let goal = self
            .turn
            .facing(target - own.position)
            .unwrap_or(own.rotation);
        let (left, most) = (
            own.rotation.angle_between(goal),
            self.speed.to_radians() * agent.dt(),
        );
        let arrives = self.speed == 0.0 || left <= most;
        let mut rotation = if arrives {
            goal
        } else {
            own.rotation.slerp(goal, most / left).normalize()
        };
        let world = agent.world();
        if own.parent != Entity::NONE {
            rotation = world.placements(&[own.parent])?[0]
                .to_local(own.position, rotation)
                .1;
        }
        world.set(agent.entity(), &Facing { rotation })?;
        Ok(if arrives && !self.keep {
            Status::Success
        } else {
            Status::Running
        })
    }
}

#[derive(Component, Clone, Default)]
#[keel(name = "transform")]
struct Facing {
    #[keel(live)]
    rotation: Quat,
}

#[derive(Data, Clone)]
struct PlayAnimation {
    /// A clip of the agent's model.
    #[keel(required)]
    clip: String,
    /// Whether to play it once from its start and wait for its end, or to loop it and succeed at once.
    wait: bool,
    /// 1 is as it was made.
    #[keel(default = 1.0, min = 0, max = 1000)]
    speed: f32,
    /// How long the cross-fade takes.
    #[keel(default = 0.2, min = 0, unit = "s")]
    fade: f32,
    /// Whose `animator`; the agent's own if unset.
    entity: Option<Entity>,
}

impl PlayAnimation {
    fn animator(&self, agent: &Agent) -> Result<(Entity, Animator)> {
        let entity = self.entity.unwrap_or(agent.entity());
        if entity == Entity::NONE {
            return Err(Error::invalid("the key in `entity` is empty"));
        }
        let lacking = || Error::invalid(format_args!("entity {entity} has no `animator`"));
        Ok((entity, agent.world().get(entity)?.ok_or_else(lacking)?))
    }
}

impl Action for PlayAnimation {
    const NAME: &str = "play_animation";
    const DOC: &str = "Plays a clip on an `animator`.";
    /// How far the clip had come at the last tick.
    type State = Option<f32>;

    fn start(&self, agent: &Agent, seen: &mut Option<f32>) -> Result<()> {
        let (entity, animator) = self.animator(agent)?;
        let time = if self.wait || animator.clip != self.clip {
            0.0
        } else {
            animator.time
        };
        *seen = None;
        let (clip, speed, fade) = (self.clip.clone(), self.speed, self.fade);
        agent.world().set(
            entity,
            &Animator {
                clip,
                speed,
                fade,
                time,
                looping: !self.wait,
                ..animator
            },
        )
    }

    fn tick(&self, agent: &Agent, seen: &mut Option<f32>) -> Result<Status> {
        let (_, animator) = self.animator(agent)?;
        // A clip that doesn't repeat holds still at its end.
        let has_ended = seen.replace(animator.time) == Some(animator.time) && animator.speed != 0.0;
        Ok(match animator.clip == self.clip {
            true if self.wait && !has_ended => Status::Running,
            is_playing => is_playing.into(),
        })
    }
}

#[derive(Data, Clone)]
struct PlaySound {
    /// A WAV, Ogg Vorbis, FLAC or MP3 file.
    #[keel(required, holds = "sound")]
    asset: Asset,
    /// Multiplies the samples: 1 is as recorded.
    #[keel(default = 1.0, min = 0, max = 16)]
    volume: f32,
    /// Multiplies the speed: 2 is an octave higher and half as long.
    #[keel(default = 1.0, min = 0.01, max = 16)]
    pitch: f32,
    /// The bus whose volume it follows.
    #[keel(default = String::from("effects"))]
    bus: String,
    /// The distance from the agent at which it has faded to nothing.
    #[keel(default = 30.0, min = 0, unit = "m")]
    range: f32,
}

impl Action for PlaySound {
    const NAME: &str = "play_sound";
    const DOC: &str = "Plays a sound once from the agent. It succeeds at once, also on a server.";
    type State = ();

    fn tick(&self, agent: &Agent, (): &mut ()) -> Result<Status> {
        let sound = OneShot {
            entity: Some(agent.entity()),
            volume: self.volume,
            pitch: self.pitch,
            bus: self.bus.clone(),
            range: self.range,
            ..OneShot::new(self.asset.clone())
        };
        match agent.context().service::<dyn Audio>().play(&sound) {
            Err(error) if error.kind() != ErrorKind::Absent => Err(error),
            _ => Ok(Status::Success),
        }
    }
}

#[derive(Data, Clone, Default)]
struct SendMessage {
    /// What it is about.
    #[keel(required)]
    name: String,
    /// Whose scripts get it; the agent's own if unset.
    to: Option<Entity>,
    /// What it carries.
    value: Value,
}

impl Action for SendMessage {
    const NAME: &str = "send_message";
    const DOC: &str = "Sends `script.message`, which reaches modules and scripts.";
    type State = ();

    fn tick(&self, agent: &Agent, (): &mut ()) -> Result<Status> {
        let Self { name, to, value } = self.clone();
        if to == Some(Entity::NONE) {
            return Ok(Status::Failure);
        }
        agent.context().send(&Note {
            from: agent.entity(),
            to: to.unwrap_or(agent.entity()),
            name,
            value,
            ..Default::default()
        })?;
        Ok(Status::Success)
    }
}

#[derive(Data, Clone, Default)]
struct RunCommand {
    /// Its name, such as `world.set`.
    #[keel(required)]
    command: String,
    /// Its parameters.
    params: Value,
}

impl Action for RunCommand {
    const NAME: &str = "run_command";
    const DOC: &str =
        "Runs a command, and fails if that does. An effect runs when the step has ended.";
    type State = ();

    fn tick(&self, agent: &Agent, (): &mut ()) -> Result<Status> {
        agent
            .context()
            .command(&self.command, &self.params)
            .map(|_| Status::Success)
    }
}

#[derive(Data, Clone, Default)]
struct Log {
    /// Text, a key, or a list of these.
    #[keel(required)]
    message: Value,
}

impl Action for Log {
    const NAME: &str = "log";
    const DOC: &str = "Writes a line to the log.";
    type State = ();

    fn tick(&self, agent: &Agent, (): &mut ()) -> Result<Status> {
        if !agent.context().time().muted {
            let words = match &self.message {
                Value::List(words) => words.iter().map(crate::inspect::spell).collect(),
                word => vec![crate::inspect::spell(word)],
            };
            keel::info!("agent {}: {}", agent.entity(), words.join(" "));
        }
        Ok(Status::Success)
    }
}

#[derive(Data, Clone)]
struct Near {
    /// An entity or a point.
    #[keel(required, holds = "goal")]
    target: Value,
    /// The furthest that counts as near.
    #[keel(default = 1.0, min = 0, unit = "m")]
    distance: f32,
}

impl Condition for Near {
    const NAME: &str = "near";
    const DOC: &str = "Whether a target is within a distance of the agent.";
    type State = ();

    fn check(&self, agent: &Agent, (): &mut ()) -> Result<bool> {
        Ok(locate(agent, &self.target)?
            .is_some_and(|(own, target)| own.position.distance(target) <= self.distance))
    }
}

#[derive(Data, Clone, Default)]
struct Track {
    /// An entity or a point.
    #[keel(required, holds = "goal")]
    target: Value,
    /// The key for where it is.
    #[keel(holds = "key:vector")]
    position: String,
    /// The key for how far away it is.
    #[keel(holds = "key:float")]
    distance: String,
}

impl TreeService for Track {
    const NAME: &str = "track";
    const DOC: &str = "Writes a target's position and distance to keys, while there is one.";
    type State = ();

    fn run(&self, agent: &Agent, (): &mut ()) -> Result<()> {
        let Some((own, target)) = locate(agent, &self.target)? else {
            return Ok(());
        };
        if !self.position.is_empty() {
            agent.set_key(&self.position, &target)?;
        }
        if !self.distance.is_empty() {
            agent.set_key(&self.distance, &own.position.distance(target))?;
        }
        Ok(())
    }
}

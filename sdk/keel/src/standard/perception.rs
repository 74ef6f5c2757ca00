//! Senses and memory.
//!
//! An entity with [`Senses`] is an *agent*, and one with [`Perceivable`] is a *target*. At its
//! interval an agent takes a *turn*, in which it learns what it senses now and remembers the rest.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::script::Api;
use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Component, Context, Data, Entity, Message, Result, service};

/// Lets an entity see, hear and feel others, and remember them. Changing a field keeps its memory.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "senses", hosted, starts_in = "play")]
pub struct Senses {
    /// The time between its turns; 0 for every step. Agents' turns are spread over the steps.
    #[keel(live, default = 0.2, min = 0, max = 3600, unit = "s")]
    pub interval: f32,
    /// Whether it lives in the XY plane: Z is ignored, and 2D colliders are what stand in the way.
    #[keel(live)]
    pub flat: bool,
    /// Where it sees and hears from, in its entity's space.
    #[keel(live, unit = "m")]
    pub eye: Vec3,
    /// Where it looks, in its entity's space. Unset, that is -Z, or +X if it is `flat`.
    #[keel(live)]
    pub forward: Option<Vec3>,
    /// The collider layers that block sight and muffle noises; empty for all.
    #[keel(live)]
    pub blocked_by: Vec<String>,
    /// The teams that it notices; empty for all.
    #[keel(live)]
    pub teams: Vec<String>,
    /// Whether it overlooks the team of its own `perceivable`.
    #[keel(live)]
    pub ignores_allies: bool,
    /// Whether it sees.
    #[keel(live, default = true)]
    pub sight: bool,
    /// How near a target must come to be seen.
    #[keel(live, default = 10.0, min = 0, max = 1e6, unit = "m")]
    pub sight_range: f32,
    /// How far a seen target must go to be lost. Anything below `sight_range` stands for that.
    #[keel(live, min = 0, max = 1e6, unit = "m")]
    pub lose_range: f32,
    /// The whole angle of its cone of sight.
    #[keel(live, default = 90.0, min = 0, max = 360, unit = "deg")]
    pub fov: f32,
    /// The types of target that it sees; empty for all.
    #[keel(live)]
    pub sight_types: Vec<String>,
    /// Whether it hears.
    #[keel(live, default = true)]
    pub hearing: bool,
    /// It hears nothing from farther away.
    #[keel(live, default = 10.0, min = 0, max = 1e6, unit = "m")]
    pub hearing_range: f32,
    /// The least loudness that it hears.
    #[keel(live, default = 0.05, min = 0)]
    pub hearing_threshold: f32,
    /// The share of a noise's loudness that is lost if a collider is in the way. 0 casts no rays.
    #[keel(live, default = 0.5, min = 0, max = 1)]
    pub muffling: f32,
    /// The types of noise that it hears; empty for all.
    #[keel(live)]
    pub hearing_types: Vec<String>,
    /// Whether it feels the targets that its colliders touch.
    #[keel(live, default = true)]
    pub touch: bool,
    /// It also feels targets this near to its origin, with or without colliders.
    #[keel(live, min = 0, max = 1e6, unit = "m")]
    pub touch_range: f32,
    /// Whether it notices who damages it, whatever their team.
    #[keel(live, default = true)]
    pub damage: bool,
    /// The senses that it has from add-ons, each with its range.
    #[keel(live, unit = "m")]
    pub addons: BTreeMap<String, f32>,
    /// How long it remembers a target after it last sensed it.
    #[keel(live, default = 5.0, min = 0, unit = "s")]
    pub forget_after: f32,
    /// The same for a target that it last only heard; unset for `forget_after`.
    #[keel(live, min = 0, unit = "s")]
    pub forget_heard_after: Option<f32>,
    /// How many targets it keeps in mind. The least important give way.
    #[keel(live, default = 16, min = 1, max = 256)]
    pub capacity: u32,
    /// The blackboard key for the most important target that it senses or remembers.
    #[keel(live)]
    pub target_key: String,
    /// The blackboard key for that target's last known position.
    #[keel(live)]
    pub position_key: String,
    /// The blackboard key for whether it senses that target now.
    #[keel(live)]
    pub sensed_key: String,
    /// The blackboard key for whether it senses or remembers any.
    #[keel(live)]
    pub aware_key: String,
}

/// Lets agents see and feel an entity.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "perceivable")]
pub struct Perceivable {
    /// While this is off it is not seen, heard or felt, but still has its team.
    #[keel(live, default = true)]
    pub detectable: bool,
    /// Its side. One without a team is nobody's ally.
    #[keel(live)]
    pub team: String,
    /// What it is, such as `player`. A filter accepts it if it names any of these.
    #[keel(live)]
    pub types: Vec<String>,
    /// Agents put targets of a higher priority first.
    #[keel(live)]
    pub priority: i32,
    /// Up to 16 places besides its origin at which it can be seen, such as its head.
    #[keel(live, unit = "m")]
    pub points: Vec<Vec3>,
    /// Whether `points` are along the world's axes, and so neither turn nor scale with it.
    #[keel(live)]
    pub world_axes: bool,
}

/// What an agent knows of one target.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Percept {
    /// The target, which may be gone by now. It is no entity for a noise or damage without a source.
    pub target: Entity,
    /// Whether the agent sensed it in its last turn. If not, this is a memory.
    pub sensed: bool,
    /// How it was last sensed: `sight`, `hearing`, `touch`, `damage`, or an add-on's sense.
    pub senses: Vec<String>,
    /// Where it was then.
    #[keel(unit = "m")]
    pub position: Vec3,
    /// How long ago that was.
    #[keel(unit = "s")]
    pub age: f32,
    /// The amount of damage; else 1 if seen or touched; else the loudness heard, or an add-on's figure.
    pub strength: f32,
    /// The type of the noise that was heard, or else the target's first type.
    pub r#type: String,
}

/// What has become of a target in an agent's mind.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Awareness {
    /// It is sensed, and was not before.
    #[default]
    Perceived,
    /// No sense has it any more, and it is remembered.
    Lost,
    /// It is no longer remembered. It was lost first.
    Forgotten,
}

/// An agent perceived, lost or forgot a target.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "perception.event")]
pub struct PerceptionEvent {
    /// The entity with the senses.
    pub agent: Entity,
    /// What happened.
    pub change: Awareness,
    /// What the agent knows, or last knew.
    pub percept: Percept,
}

/// A sound that agents may hear. Its loudness falls evenly, to nothing at its range.
#[keel_macros::open]
#[derive(Data, Clone, Debug, PartialEq)]
pub struct Noise {
    /// Who made it, if anyone. An agent does not hear itself.
    pub source: Entity,
    /// Where it was made; unset for where its source is.
    #[keel(unit = "m")]
    pub position: Option<Vec3>,
    /// How loud it is there.
    #[keel(default = 1.0, min = 0)]
    pub loudness: f32,
    /// How far it carries; 0 for each listener's `hearing_range`.
    #[keel(min = 0, unit = "m")]
    pub range: f32,
    /// What kind of noise it is; empty for the types of its source.
    pub r#type: String,
}

/// Harm that an agent notices. Reporting it takes no hit points: that is the game's business.
#[keel_macros::open]
#[derive(Data, Clone, Debug, PartialEq)]
pub struct Damage {
    /// Who was hurt.
    pub victim: Entity,
    /// Who did it, if anyone.
    pub source: Entity,
    /// Where it came from; unset for where its source is, or else its victim.
    #[keel(unit = "m")]
    pub position: Option<Vec3>,
    /// How much it was.
    #[keel(default = 1.0, min = 0)]
    pub amount: f32,
}

/// Asks what agents know, and tells them what happens. Only the simulation may tell.
#[service(name = "perception", version = 1)]
pub trait Perception {
    /// What an agent senses and then what it remembers, the most important first. An entity
    /// without active senses knows nothing.
    fn percepts(&self, ctx: &Context, agent: Entity) -> Result<Vec<Percept>>;

    /// Makes a noise. Those in earshot as the next step begins notice it in their next turn.
    fn report_noise(&self, ctx: &Context, noise: &Noise) -> Result<()>;

    /// Has a victim notice damage in its next turn.
    fn report_damage(&self, ctx: &Context, damage: &Damage) -> Result<()>;

    /// Has an agent lose and forget one target at once, or with `None` all of them.
    fn forget(&self, ctx: &Context, agent: Entity, target: Option<Entity>) -> Result<()>;
}

/// An extension point for further senses, such as smell. An agent has one by giving the
/// extension's name in [`Senses::addons`].
#[service(name = "perception.sense", version = 1)]
pub trait Sense {
    /// What these agents sense now. It is called once a step, with all whose turn it is.
    fn sense(&self, ctx: &Context, observers: &[Observer]) -> Result<Vec<Stimulus>>;
}

/// An agent in its turn, as a [`Sense`] is shown it.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Observer {
    /// The entity with the senses.
    pub agent: Entity,
    /// Where its eye is in the world.
    #[keel(unit = "m")]
    pub position: Vec3,
    /// Where it looks, as a unit vector.
    pub forward: Vec3,
    /// The range that it gives this sense.
    #[keel(unit = "m")]
    pub range: f32,
    /// The targets in that range whose team it notices, by priority and then nearest first. Each is
    /// ready to be returned, with a strength of 1.
    pub nearby: Vec<Stimulus>,
}

/// Something that a [`Sense`] found.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Stimulus {
    /// Who senses it: one of the observers.
    pub agent: Entity,
    /// What is sensed. It need not be among the nearby, nor perceivable.
    pub target: Entity,
    /// Where the agent takes it to be.
    #[keel(unit = "m")]
    pub position: Vec3,
    /// How strongly it is sensed, in the sense's own measure.
    pub strength: f32,
}

/// Perception, for scripts.
impl Api<'_> {
    /// Any agent's percepts, and noises, damage and forgetting in full.
    pub fn perception(&self) -> PerceptionClient<'_> {
        self.context().service::<dyn Perception>()
    }

    /// What the script's entity senses and then what it remembers, the most important first.
    pub fn percepts(&self) -> Result<Vec<Percept>> {
        self.perception().percepts(self.entity())
    }

    /// Makes a noise where the script's entity is. A `range` of 0 is each listener's own.
    pub fn make_noise(&self, loudness: f32, range: f32) -> Result<()> {
        self.perception().report_noise(&Noise {
            source: self.entity(),
            loudness,
            range,
            ..Noise::default()
        })
    }

    /// Has a victim notice that the script's entity hurt it.
    pub fn report_damage(&self, victim: Entity, amount: f32) -> Result<()> {
        self.perception().report_damage(&Damage {
            victim,
            source: self.entity(),
            position: None,
            amount,
            ..Default::default()
        })
    }
}

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    vec![Senses::schema(), Perceivable::schema()]
}

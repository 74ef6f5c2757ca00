//! The service again, as commands for tools and trees, and a count of the work.

use keel::prelude::*;
use keel::standard::perception::{Damage, Noise, Percept, Perception};

use crate::{PerceptionModule, explain};

#[derive(Data, Clone, Default)]
struct OfAgent {
    /// The agent's id or name.
    #[keel(required)]
    entity: Value,
}

#[derive(Data, Clone, Default)]
struct OfTarget {
    /// The agent's id or name.
    #[keel(required)]
    entity: Value,
    /// The target's id or name.
    #[keel(required)]
    target: Value,
}

#[derive(Data, Clone, Default)]
struct Forgetting {
    /// The agent's id or name.
    #[keel(required)]
    entity: Value,
    /// The target's id or name; unset for all.
    target: Value,
}

#[derive(Data, Clone)]
struct NamedNoise {
    /// The id or name of who made it, if anyone.
    source: Value,
    /// Where it was made; unset for where its source is.
    #[keel(unit = "m")]
    position: Option<Vec3>,
    /// How loud it is there.
    #[keel(default = 1.0, min = 0)]
    loudness: f32,
    /// How far it carries; 0 for each listener's `hearing_range`.
    #[keel(min = 0, unit = "m")]
    range: f32,
    /// What kind of noise it is; empty for the types of its source.
    r#type: String,
}

#[derive(Data, Clone)]
struct NamedDamage {
    /// The id or name of who was hurt.
    #[keel(required)]
    victim: Value,
    /// The id or name of who did it, if anyone.
    source: Value,
    /// Where it came from; unset for where its source is, or else its victim.
    #[keel(unit = "m")]
    position: Option<Vec3>,
    /// How much it was.
    #[keel(default = 1.0, min = 0)]
    amount: f32,
}

#[derive(Data, Clone, Default)]
struct Status {
    agents: u32,
    targets: u32,
    /// The agents whose turn has been put off for want of rays.
    waiting: u32,
    /// The most steps for which one of them has waited.
    longest_wait: u64,
    /// In all, so far.
    turns: u64,
    /// In all, so far.
    rays: u64,
}

pub fn declare(module: &mut Declaration<PerceptionModule>) {
    let doc = "What an agent senses and remembers, the most important first.";
    module.command(Command::query("perception.list", doc), list);
    let doc = "Why an agent would or would not see a target now.";
    module.command(Command::query("perception.why", doc), why);
    let doc = "Counts the agents, the targets, the turns and the rays.";
    module.command(Command::query("perception.status", doc), status);
    let doc = "Makes a noise that agents may hear.";
    module.command(Command::edit("perception.noise", doc), noise);
    let doc = "Has an agent notice damage.";
    module.command(Command::edit("perception.damage", doc), damage);
    let doc = "Has an agent forget a target, or all of them.";
    module.command(Command::edit("perception.forget", doc), forget);
}

fn list(perception: &PerceptionModule, ctx: &Context, of: OfAgent) -> Result<Vec<Percept>> {
    perception.percepts(ctx, ctx.world().resolve(&of.entity)?)
}

fn why(perception: &PerceptionModule, ctx: &Context, of: OfTarget) -> Result<explain::Verdict> {
    let (agent, target) = (
        ctx.world().resolve(&of.entity)?,
        ctx.world().resolve(&of.target)?,
    );
    explain::sight(ctx, &perception.scene.borrow(), agent, target)
}

fn status(perception: &PerceptionModule, ctx: &Context, (): ()) -> Result<Status> {
    let (scene, step) = (perception.scene.borrow(), ctx.time().step);
    let waits = scene
        .agents
        .rows()
        .iter()
        .map(|agent| step.saturating_sub(agent.mind.due));
    Ok(Status {
        agents: scene.agents.rows().len() as u32,
        targets: scene.targets.rows().len() as u32,
        waiting: waits.clone().filter(|wait| *wait > 0).count() as u32,
        longest_wait: waits.max().unwrap_or(0),
        turns: scene.tally.turns,
        rays: scene.tally.rays,
    })
}

fn noise(perception: &PerceptionModule, ctx: &Context, named: NamedNoise) -> Result<()> {
    let noise = Noise {
        source: optional(ctx, &named.source)?.unwrap_or_default(),
        position: named.position,
        loudness: named.loudness,
        range: named.range,
        r#type: named.r#type,
        ..Default::default()
    };
    perception.report_noise(ctx, &noise)
}

fn damage(perception: &PerceptionModule, ctx: &Context, named: NamedDamage) -> Result<()> {
    let damage = Damage {
        victim: ctx.world().resolve(&named.victim)?,
        source: optional(ctx, &named.source)?.unwrap_or_default(),
        position: named.position,
        amount: named.amount,
        ..Default::default()
    };
    perception.report_damage(ctx, &damage)
}

fn forget(perception: &PerceptionModule, ctx: &Context, of: Forgetting) -> Result<()> {
    let agent = ctx.world().resolve(&of.entity)?;
    // A target that is gone can still be named by its id.
    let gone = |error| Entity::from_value(&of.target).map(Some).or(Err(error));
    perception.forget(ctx, agent, optional(ctx, &of.target).or_else(gone)?)
}

pub fn optional(ctx: &Context, reference: &Value) -> Result<Option<Entity>> {
    let given = (*reference != Value::Null).then(|| ctx.world().resolve(reference));
    given.transpose()
}

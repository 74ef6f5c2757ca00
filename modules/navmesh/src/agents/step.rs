//! The crowd's part of a step.

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::script::Note;
use keel::standard::navigation::{NavAgent, NavEvent, NavEventKind, NavState};

use super::avoidance::Wish;
use super::ground::Ground;
use super::member::{Aim, Aims, Member, Outcome, Stride};
use super::shifts::Shifts;
use super::walker::Walker;
use super::{Scratch, steering, write_back};
use crate::level::Level;
use crate::meshes::Meshes;
use crate::module::Navmesh;

#[derive(Component, Clone, Default)]
#[keel(name = "nav_link")]
struct Carrier {
    scripted: bool,
}

/// Gives every agent its orders and its path, and moves it.
pub fn run(nav: &mut Navmesh, ctx: &Context) -> Result<()> {
    let (budget, threads) = (nav.settings.budget, nav.settings.threads);
    let shifts = Shifts { ctx, threads };
    let (meshes, crowd, scratch) = nav.split();
    if crowd.active == 0 && crowd.walkers.is_empty() {
        return Ok(());
    }
    let (world, time) = (ctx.world(), ctx.time());
    let (mut entities, mut agents) = (Vec::new(), Vec::with_capacity(crowd.walkers.len()));
    world.each_active(|entity, agent: &NavAgent| {
        entities.push(entity);
        agents.push(agent.clone());
    })?;
    crowd.call_roll(&entities);
    crowd.gaits.apply(&entities, &mut agents);
    let grounds = grounds(ctx, meshes, &agents);
    let walkers = crowd.walkers.iter_mut();
    let (mut members, mut outcomes) = gather(ctx, scratch, &entities, walkers, &grounds)?;

    let (mut aims, level) = (Aims::default(), meshes.level);
    for member in &mut members {
        member.aim = aims.of(world, member.agent)?;
    }
    let mut events = shifts.run(&mut members, |_, part| {
        let mut events = Vec::new();
        (part.iter_mut()).for_each(|member| member.prepare(level, time.dt, &mut events));
        events
    });
    let aside = |m: &mut Member| {
        m.airborne.is_some() || m.walker.crossing.is_some() || m.walker.place.is_none()
    };
    outcomes.extend(
        members
            .extract_if(.., aside)
            .map(|mut m| m.outcome(time.dt)),
    );
    crowd.planner.run(&mut members, budget);
    let mut scripted = Vec::new();
    world.each(|link, it: &Carrier| scripted.extend(it.scripted.then_some(link)))?;
    let walked = steering::walk(shifts, &mut members, |member| {
        let event = member.review(&scripted).map(Box::new);
        (event, member.outcome(time.dt))
    });
    outcomes.reserve(walked.len());
    for (event, outcome) in walked {
        events.extend(event.map(|event| *event));
        outcomes.push(outcome);
    }
    outcomes.sort_by_key(|outcome| outcome.entity);
    write_back::apply(world, &outcomes)?;
    events.iter().try_for_each(|event| announce(ctx, event))
}

/// Brings back those that physics or late code has moved off the mesh, before the step is seen.
pub fn confine(nav: &mut Navmesh, ctx: &Context) -> Result<()> {
    let (meshes, crowd, scratch) = nav.split();
    if crowd.walkers.is_empty() {
        return Ok(());
    }
    let on_foot = |w: &&mut Walker| !w.stopped && w.crossing.is_none() && w.place.is_some();
    let walkers: Vec<&mut Walker> = crowd.walkers.iter_mut().filter(on_foot).collect();
    let placements = ctx.world().placements(&ids(&walkers))?;
    let moved = (walkers.into_iter().zip(placements)).filter(|(w, at)| w.was_moved(at.position));
    let moved: Vec<&mut Walker> = moved.map(|(walker, _)| walker).collect();
    if moved.is_empty() {
        return Ok(());
    }
    let entities = ids(&moved);
    let agents = ctx.world().get_all::<NavAgent>(&entities)?;
    let agents: Vec<_> = agents.into_iter().map(Option::unwrap_or_default).collect();
    let grounds = grounds(ctx, meshes, &agents);
    let (mut members, _) = gather(ctx, scratch, &entities, moved, &grounds)?;
    let dt = ctx.time().dt;
    let outcomes = members.iter_mut().map(|member| {
        let expected = member.place().point;
        member.catch_up();
        let shortfall = (member.place().point - expected).xz();
        if member.has_character && shortfall.length() < member.agent.radius {
            member.walker.velocity += shortfall / dt;
        }
        Outcome {
            position: member.put_back,
            state: None,
            ..member.reported()
        }
    });
    write_back::apply(ctx.world(), &outcomes.collect::<Vec<_>>())
}

impl Member<'_> {
    fn prepare(&mut self, level: &Level, dt: f32, events: &mut Vec<NavEvent>) {
        if let Some(crossing) = self.walker.crossing {
            return self.cross(crossing, dt);
        }
        self.catch_up();
        match self.walker.place {
            Some(_) => self.take_orders(level, events),
            None => self.walker.strand(),
        }
    }
}

fn ids(walkers: &[&mut Walker]) -> Vec<Entity> {
    walkers.iter().map(|walker| walker.entity).collect()
}

/// Agents that follow one another, and the ground that they share.
type Run<'a> = (&'a [NavAgent], Result<Ground>);

fn grounds<'a>(ctx: &Context, meshes: Meshes, agents: &'a [NavAgent]) -> Vec<Run<'a>> {
    let runs = agents.chunk_by(Ground::is_shared);
    (runs.map(|run| (run, Ground::of(meshes, ctx, &run[0])))).collect()
}

/// The members, and the outcomes of the agents for whose size there is no mesh.
fn gather<'a>(
    ctx: &Context,
    scratch: &mut Scratch,
    entities: &[Entity],
    walkers: impl IntoIterator<Item = &'a mut Walker>,
    grounds: &'a [Run],
) -> Result<(Vec<Member<'a>>, Vec<Outcome>)> {
    let placements = entities.iter().zip(ctx.world().placements(entities)?);
    let characters = write_back::characters(ctx.world())?;
    let agents = (grounds.iter()).flat_map(|(run, ground)| run.iter().map(move |it| (it, ground)));
    let (mut members, mut stranded) = (Vec::with_capacity(entities.len()), Vec::new());
    for ((walker, (agent, ground)), (entity, placement)) in
        walkers.into_iter().zip(agents).zip(placements)
    {
        let has_character = characters.binary_search(entity).is_ok();
        match ground {
            Ok(ground) => members.push(Member {
                walker,
                agent,
                ground,
                placement,
                aim: Aim::Nothing,
                wish: Wish::default(),
                has_character,
                at_the_crowd: false,
                put_back: None,
                airborne: None,
            }),
            Err(error) => {
                scratch.complain(error);
                walker.strand();
                stranded.push(Outcome {
                    entity: walker.entity,
                    state: Some(NavState::OffMesh),
                    character: has_character.then_some(Stride::Walk(Vec3::ZERO)),
                    ..Outcome::default()
                });
            }
        }
    }
    Ok((members, stranded))
}

fn announce(ctx: &Context, event: &NavEvent) -> Result<()> {
    ctx.send(event)?;
    let name = match event.kind {
        NavEventKind::Arrived => "nav.arrived",
        NavEventKind::Blocked => "nav.blocked",
        NavEventKind::Stuck => "nav.stuck",
        _ => "nav.link",
    };
    let mut hearers = std::iter::once(event.agent).chain(event.link);
    hearers.try_for_each(|to| {
        let (from, name, value) = (event.agent, name.to_owned(), event.to_value());
        ctx.send(&Note {
            to,
            from,
            name,
            value,
            ..Default::default()
        })
    })
}

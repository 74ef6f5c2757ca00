//! The crowd's part of a step.

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::script::Note;
use keel::standard::navigation::{NavAgent, NavEvent, NavEventKind, NavState};

use super::ground::Ground;
use super::member::{Aim, Aims, Member, Outcome, Stride};
use super::walker::Walker;
use super::{Scratch, steering, write_back};
use crate::meshes::Meshes;
use crate::module::Navmesh;

/// Gives every agent its orders and its path, and moves it.
pub fn run(nav: &mut Navmesh, ctx: &Context) -> Result<()> {
    let budget = nav.settings.budget;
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
    let walkers = crowd.walkers.iter_mut().collect();
    let (mut members, mut outcomes) = gather(ctx, meshes, scratch, walkers, agents)?;

    let (mut aims, mut events) = (Aims::default(), Vec::new());
    for member in &mut members {
        member.aim = aims.of(world, &member.agent)?;
        member.prepare(meshes, time.dt, &mut events);
    }
    let aside = |m: &mut Member| {
        m.airborne.is_some() || m.walker.crossing.is_some() || m.walker.place.is_none()
    };
    outcomes.extend(
        members
            .extract_if(.., aside)
            .map(|mut m| m.outcome(time.dt)),
    );
    crowd.planner.run(&mut members, budget);
    steering::walk(&mut members, time.step, time.dt);
    for member in &mut members {
        member.review(ctx, &mut events)?;
        outcomes.push(member.outcome(time.dt));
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
    let agents = ctx.world().get_all::<NavAgent>(&ids(&moved))?;
    let agents = agents.into_iter().map(Option::unwrap_or_default).collect();
    let (mut members, _) = gather(ctx, meshes, scratch, moved, agents)?;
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
    fn prepare(&mut self, meshes: Meshes, dt: f32, events: &mut Vec<NavEvent>) {
        if let Some(crossing) = self.walker.crossing {
            return self.cross(crossing, dt);
        }
        self.catch_up();
        match self.walker.place {
            Some(_) => self.take_orders(meshes, events),
            None => self.walker.strand(),
        }
    }
}

fn ids(walkers: &[&mut Walker]) -> Vec<Entity> {
    walkers.iter().map(|walker| walker.entity).collect()
}

/// The members, and the outcomes of the agents for whose size there is no mesh.
fn gather<'a>(
    ctx: &Context,
    meshes: Meshes,
    scratch: &mut Scratch,
    walkers: Vec<&'a mut Walker>,
    agents: Vec<NavAgent>,
) -> Result<(Vec<Member<'a>>, Vec<Outcome>)> {
    let placements = ctx.world().placements(&ids(&walkers))?;
    let characters = write_back::characters(ctx.world())?;
    let (mut members, mut stranded) = (Vec::with_capacity(walkers.len()), Vec::new());
    for ((walker, agent), placement) in walkers.into_iter().zip(agents).zip(placements) {
        let has_character = characters.binary_search(&walker.entity).is_ok();
        let shared = members
            .last()
            .and_then(|last: &Member| last.ground.shared_with(&agent));
        match shared.map_or_else(|| Ground::of(meshes, ctx, &agent), Ok) {
            Ok(ground) => members.push(Member {
                walker,
                agent,
                ground,
                placement,
                aim: Aim::Nothing,
                has_character,
                at_the_crowd: false,
                put_back: None,
                airborne: None,
            }),
            Err(error) => {
                scratch.complain(&error);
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

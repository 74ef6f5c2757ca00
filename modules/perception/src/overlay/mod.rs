//! Debug lines for cones, noises and memories.

mod cone;
mod pen;

use std::cell::RefCell;
use std::collections::VecDeque;

use keel::Time;
use keel::prelude::*;
use keel::standard::render::DebugLines;

use crate::agents::Agent;
use crate::eye::Eye;
use crate::hearing::Sound;
use crate::memory::{Channel, Memory};
use crate::obstacles::Obstacles;
use crate::{PerceptionModule, commands};
use pen::{Pen, faded};

const MOST_AGENTS: usize = 256;
const MOST_NOISES: usize = 256;
/// How many seconds a noise is drawn for.
const RIPPLE_TIME: f32 = 1.0;

const CALM: Color = Color::rgb(0.3, 0.95, 0.7);
const SEARCHING: Color = Color::rgb(1.0, 0.8, 0.2);
const ALERT: Color = Color::rgb(1.0, 0.3, 0.25);
const SOUND: Color = Color::rgb(0.35, 0.7, 1.0);
const FELT: Color = Color::rgb(1.0, 0.45, 0.95);

#[derive(Data, Clone, Default)]
struct Switch {
    /// Whether to draw.
    #[keel(required)]
    on: bool,
    /// The id or name of the only agent to draw; unset for all.
    entity: Value,
}

#[derive(Data, Clone, Default)]
struct Shown {
    on: bool,
    only: Option<Entity>,
}

#[derive(Default)]
pub struct Overlay {
    shown: Shown,
    /// The latest noises, each with its step.
    ripples: RefCell<VecDeque<(u64, Sound)>>,
}

pub fn declare(module: &mut Declaration<PerceptionModule>) {
    module.sends::<DebugLines>();
    module.presentation_state(|perception| &mut perception.overlay.shown);
    module.system(Phase::Frame, draw);
    let doc = "Draws the agents' cones of sight, the noises, and what is sensed and remembered.";
    module.command(Command::effect("perception.overlay", doc), switch);
}

fn switch(
    perception: &mut PerceptionModule,
    ctx: &Context,
    Switch { on, entity }: Switch,
) -> Result<()> {
    let only = commands::optional(ctx, &entity)?;
    perception.overlay.shown = Shown { on, only };
    Ok(())
}

impl Overlay {
    pub fn show(&self, sounds: &[Sound], time: &Time) {
        if !self.shown.on {
            return;
        }
        let mut ripples = self.ripples.borrow_mut();
        // After a rewind, these steps are being run again.
        ripples.retain(|(step, _)| *step < time.step);
        ripples.extend(
            sounds
                .iter()
                .take(MOST_NOISES)
                .map(|sound| (time.step, sound.clone())),
        );
        let excess = ripples.len().saturating_sub(MOST_NOISES);
        ripples.drain(..excess);
    }
}

fn draw(perception: &PerceptionModule, ctx: &Context) -> Result<()> {
    let (Overlay { shown, ripples }, scene) = (&perception.overlay, perception.scene.borrow());
    if !shown.on {
        return Ok(());
    }
    let agents = scene
        .agents
        .entities()
        .iter()
        .copied()
        .zip(scene.agents.rows());
    let agents = agents.filter(|(entity, _)| shown.only.is_none_or(|only| only == *entity));
    let (entities, agents): (Vec<_>, Vec<_>) = agents.take(MOST_AGENTS).unzip();
    let (mut pen, obstacles, time) = (Pen::default(), Obstacles::new(ctx), ctx.time());
    for ((entity, agent), place) in entities
        .iter()
        .zip(&agents)
        .zip(ctx.world().placements(&entities)?)
    {
        let eye = Eye::new(*entity, &agent.senses, &place);
        if agent.senses.sight {
            cone::draw(&mut pen, &eye, &agent.senses, obstacles, mood(agent))?;
        }
        if agent.senses.hearing && shown.only.is_some() {
            pen.dashed_ring(
                eye.position,
                agent.senses.hearing_range,
                eye.flat,
                faded(SOUND, 0.6),
            );
        }
        for memory in &agent.mind.memories {
            draw_memory(&mut pen, &eye, agent, memory, &time);
        }
    }
    // A noise has no plane or range of its own, so it borrows a listener's.
    let listener = agents
        .first()
        .map(|agent| (*agent.senses).clone())
        .unwrap_or_default();
    for (step, sound) in ripples
        .borrow()
        .iter()
        .filter(|(step, _)| *step <= time.step)
    {
        let progress = (time.step - step) as f32 * time.dt / RIPPLE_TIME;
        let range = if sound.range > 0.0 {
            sound.range
        } else {
            listener.hearing_range
        };
        if progress < 1.0 {
            draw_noise(&mut pen, sound.position, range, listener.flat, progress);
        }
    }
    ctx.send(&DebugLines {
        lines: pen.lines,
        ..Default::default()
    })
}

fn mood(agent: &Agent) -> Color {
    match agent.mind.memories.first() {
        Some(focus) if focus.senses_by(Channel::Sight) => ALERT,
        Some(_) => SEARCHING,
        None => CALM,
    }
}

/// A solid line leads to what is sensed, and a dashed one to a memory, whose ring runs down.
fn draw_memory(pen: &mut Pen, eye: &Eye, agent: &Agent, memory: &Memory, time: &Time) {
    let at = eye.position + eye.offset(memory.position);
    let size = agent.senses.sight_range.max(agent.senses.hearing_range) / 16.0;
    if memory.sensed {
        let by = |channel| memory.came_by(channel);
        let color = match (by(Channel::Sight), by(Channel::Hearing)) {
            (true, _) => ALERT,
            (_, true) => SOUND,
            _ => FELT,
        };
        pen.line(eye.position, at, color);
        pen.diamond(at, size, eye.flat, color);
    } else {
        let left = (1.0 - memory.age(time) / memory.lifetime(&agent.senses)).clamp(0.0, 1.0);
        pen.dashed_line(
            eye.position,
            at,
            size / 2.0,
            faded(SEARCHING, 0.5 + 0.5 * left),
        );
        pen.diamond(at, size * 0.7, eye.flat, SEARCHING);
        pen.dial(at, size * 1.2, left, eye.flat, SEARCHING);
    }
}

fn draw_noise(pen: &mut Pen, center: Vec3, range: f32, flat: bool, progress: f32) {
    let reach = range * (0.15 + 0.85 * progress.sqrt());
    for (share, weight) in [(1.0, 1.0), (0.85, 0.7), (0.7, 0.5), (0.55, 0.35)] {
        pen.dial(
            center,
            reach * share,
            1.0,
            flat,
            faded(SOUND, weight * (1.0 - 0.7 * progress * progress)),
        );
    }
    pen.dial(center, range / 50.0, 1.0, flat, SOUND);
}

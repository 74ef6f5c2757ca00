//! What the pointer does to buttons.

use std::collections::BTreeSet;
use std::{iter, mem};

use keel::prelude::*;
use keel::standard::input::{KeyChanged, Pointer};
use keel::standard::ui::{Button, ButtonAction, ButtonEvent, ButtonState};

use crate::Menus;
use crate::layout::{self, Placed};
use crate::screen::Resized;

#[derive(Data, Clone, Default)]
pub struct Buttons {
    pub screen: Resized,
    /// In pixels. Unset until the pointer first moves.
    pointer: Option<Vec2>,
    /// Those since the last step, so that a quick click counts where it was made.
    strokes: Vec<Stroke>,
    hovered: Entity,
    /// The button on which the pointer went down, until it comes up.
    held: Entity,
}

/// The left button went down or up.
#[derive(Data, Clone, Default)]
struct Stroke {
    pointer: Option<Vec2>,
    down: bool,
}

impl Menus {
    pub fn on_pointer(&mut self, _: &Context, movement: Pointer) -> Result<()> {
        self.buttons.pointer = Some(movement.position);
        Ok(())
    }

    pub fn on_key(&mut self, _: &Context, change: KeyChanged) -> Result<()> {
        if change.key == "MouseLeft" {
            let (pointer, down) = (self.buttons.pointer, change.down);
            self.buttons.strokes.push(Stroke { pointer, down });
        }
        Ok(())
    }
}

impl Buttons {
    pub fn work(&mut self, ctx: &Context) -> Result<()> {
        let (world, screen, mut buttons) = (ctx.world(), self.screen, BTreeSet::new());
        world.each(|entity, _: &Button| _ = buttons.insert(entity))?;
        let placed = match buttons.is_empty() {
            true => Vec::new(),
            false => layout::of(world, screen.points())?,
        };
        let under = |pointer: Option<Vec2>| {
            let button = pointer.and_then(|at| button_at(screen.to_points(at), &placed, &buttons));
            button.unwrap_or(Entity::NONE)
        };
        for stroke in mem::take(&mut self.strokes) {
            self.hover(ctx, under(stroke.pointer))?;
            if stroke.down {
                self.held = self.hovered;
                report(ctx, self.held, ButtonAction::Press)?;
            } else if mem::take(&mut self.held) == self.hovered {
                report(ctx, self.hovered, ButtonAction::Click)?;
            }
        }
        self.hover(ctx, under(self.pointer))?;
        world.each(|entity, button: &mut Button| {
            button.state = match (entity == self.hovered, entity == self.held) {
                (true, true) => ButtonState::Pressed,
                (true, false) => ButtonState::Hovered,
                (false, _) => ButtonState::Idle,
            };
        })
    }

    fn hover(&mut self, ctx: &Context, button: Entity) -> Result<()> {
        let left = mem::replace(&mut self.hovered, button);
        if left != button {
            report(ctx, left, ButtonAction::Leave)?;
            report(ctx, button, ButtonAction::Enter)?;
        }
        Ok(())
    }
}

/// The foremost panel at a point if that is a button, or else the button that it is in.
fn button_at(point: Vec2, placed: &[Placed], buttons: &BTreeSet<Entity>) -> Option<Entity> {
    let foremost = placed.iter().rfind(|Placed { area, panel, .. }| {
        let solid = panel.is_some_and(|p| p.color.0[3] > 0.0 || buttons.contains(&area.entity));
        let inside = point - area.position;
        solid && inside.cmpge(Vec2::ZERO).all() && inside.cmplt(area.size).all()
    });
    let outward = iter::successors(foremost, |inner| inner.within.map(|at| &placed[at]));
    (outward.map(|placed| placed.area.entity)).find(|entity| buttons.contains(entity))
}

fn report(ctx: &Context, entity: Entity, action: ButtonAction) -> Result<()> {
    if entity == Entity::NONE {
        return Ok(());
    }
    ctx.send(&ButtonEvent {
        entity,
        name: ctx.world().name(entity).unwrap_or_default(),
        action,
        ..Default::default()
    })
}

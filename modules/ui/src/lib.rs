//! Lays out panels and labels, and works buttons. The renderer draws them.
//!
//! Buttons are part of the simulation. They answer the journaled pointer, on a screen whose size is
//! journaled too, so a replay clicks the same ones in any window or in none.
#![forbid(unsafe_code)]

mod buttons;
mod layout;
mod screen;

use keel::prelude::*;
use keel::standard::input::Input;
use keel::standard::ui::{Area, Button, ButtonEvent, Label, Panel, Ui};
use keel::standard::window::Window;

use buttons::Buttons;
use screen::Resized;

#[derive(Default)]
struct Menus {
    buttons: Buttons,
    /// The last size of the window that was sent to the simulation, and in which step.
    reported: Option<(Resized, u64)>,
}

impl Module for Menus {
    fn declare(module: &mut Declaration<Self>) {
        module.provides::<dyn Ui>();
        module.uses::<dyn Input>();
        module.uses::<dyn Window>();
        module.component::<Panel>();
        module.component::<Label>();
        module.component::<Button>();
        module.state(|menus| &mut menus.buttons);

        module.sends::<Resized>();
        module.system_at(Phase::Input, 100, Self::report_size);
        module.on(Self::on_resized);

        module.sends::<ButtonEvent>();
        module.on(Self::on_pointer);
        module.on(Self::on_key);
        module.system(Phase::PreUpdate, |menus: &mut Self, ctx: &Context| {
            menus.buttons.work(ctx)
        });
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}

impl Ui for Menus {
    fn layout(&self, ctx: &Context, screen: Vec2) -> Result<Vec<Area>> {
        let placed = layout::of(ctx.world(), screen)?;
        Ok(placed.into_iter().map(|placed| placed.area).collect())
    }
}

keel::module!(Menus, "ui");

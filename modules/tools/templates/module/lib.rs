//! A module for Keel. Run `cargo build` while a game runs, and the game has the new code.

use keel::prelude::*;

/// Turns its entity about +Y.
#[derive(Component, Clone)]
#[keel(name = "$NAME.spin")]
struct Spin {
    /// How fast it turns, once it has wound up.
    #[keel(default = 90.0, unit = "deg/s")]
    speed: f32,
}

/// All that the module remembers. A swap hands it to the new code.
#[derive(Data, Clone, Default)]
struct Motor {
    /// From 0 at the start to 1 at full speed.
    power: f32,
}

impl Module for Motor {
    fn declare(module: &mut Declaration<Self>) {
        module.component::<Spin>();
        module.state(|motor| motor);
        module.system(Phase::Update, Self::turn);
        let status = Command::query("$NAME.status", "The motor's power.");
        module.command(status, Self::status);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}

impl Motor {
    fn turn(&mut self, ctx: &Context) -> Result<()> {
        let (world, dt) = (ctx.world(), ctx.time().dt);
        self.power = (self.power + dt).min(1.0);
        world.each(|_, transform: &mut Transform, spin: &Spin| {
            let angle = spin.speed.to_radians() * self.power * dt;
            transform.rotation *= Quat::from_rotation_y(angle);
        })
    }

    fn status(&self, _: &Context, (): ()) -> Result<Self> {
        Ok(self.clone())
    }
}

keel::module!(Motor, "$NAME");

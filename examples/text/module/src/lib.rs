//! Text that changes, a menu that changes it, and a debug label.
#![forbid(unsafe_code)]

use keel::prelude::*;
use keel::standard::text::{DebugLabel, DebugLabels, Text};
use keel::standard::ui::{ButtonAction, ButtonEvent, Label};

/// Shows the time in its entity's text.
#[derive(Component, Clone)]
#[keel(name = "text_example.stopwatch")]
struct Stopwatch {
    /// How long it has run.
    #[keel(unit = "s")]
    seconds: f32,
    /// Whether it runs.
    #[keel(default = true)]
    running: bool,
}

/// Turns its entity about the vertical.
#[derive(Component, Clone, Default)]
#[keel(name = "text_example.spin")]
struct Spin {
    /// How fast.
    #[keel(unit = "deg/s")]
    speed: f32,
}

struct Example;

impl Module for Example {
    fn declare(module: &mut Declaration<Self>) {
        module.component::<Stopwatch>();
        module.component::<Spin>();
        module.system(Phase::Update, Self::tick);
        module.on(Self::on_button);
        module.sends::<DebugLabels>();
        module.system(Phase::Frame, Self::show_angles);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Example {
    fn tick(&self, ctx: &Context) -> Result<()> {
        let (world, dt) = (ctx.world(), ctx.time().dt);
        world.each(|_, watch: &mut Stopwatch, text: &mut Text| {
            watch.seconds += if watch.running { dt } else { 0.0 };
            text.text = format!("{:.2} s", watch.seconds);
        })?;
        world.each(|_, transform: &mut Transform, spin: &Spin| {
            transform.rotation *= Quat::from_rotation_y(spin.speed.to_radians() * dt);
        })
    }

    fn on_button(&self, ctx: &Context, event: ButtonEvent) -> Result<()> {
        let world = ctx.world();
        match (event.action, event.name.as_str()) {
            (ButtonAction::Click, "reset") => {
                world.each(|_, watch: &mut Stopwatch| watch.seconds = 0.0)
            }
            (ButtonAction::Click, "toggle") => world.each(|_, watch: &mut Stopwatch| {
                watch.running = !watch.running;
                let mut label: Label = world.get(event.entity)?.unwrap_or_default();
                label.text = if watch.running { "Stop" } else { "Start" }.to_owned();
                world.set(event.entity, &label)
            }),
            _ => Ok(()),
        }
    }

    fn show_angles(&self, ctx: &Context) -> Result<()> {
        let mut labels = Vec::new();
        ctx.world().each(|_, transform: &Transform, _: &Spin| {
            let front = transform.rotation * Vec3::Z;
            labels.push(DebugLabel {
                position: transform.position + Vec3::Y * 1.05,
                text: format!("yaw {:.0}°", front.x.atan2(front.z).to_degrees()),
                color: Color::rgb(1.0, 0.9, 0.4),
                ..Default::default()
            });
        })?;
        ctx.send(&DebugLabels {
            labels,
            ..Default::default()
        })
    }
}

keel::module!(Example, "text_example");

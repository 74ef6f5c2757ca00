//! Fills a plain with sheep and a few wolves. What they do is in their trees.
#![forbid(unsafe_code)]

use keel::script::prelude::*;
use keel::standard::render::Mesh;
use keel::standard::ui::Label;

const SQUARE_METRES_AN_AGENT: f32 = 12.0;
const AGENTS_A_WOLF: u32 = 100;
/// The distance between two rocks.
const PITCH: f32 = 16.0;
const CALM: Color = Color::rgb(0.95, 0.93, 0.86);
const AFRAID: Color = Color::rgb(1.0, 0.6, 0.1);

/// Sizes its entity to the crowd, fills it, and keeps the count.
#[derive(Class, Clone)]
struct Plain {
    #[keel(default = 5000, min = 1, max = 100_000)]
    pub agents: u32,
    /// The label that shows the count.
    pub sign: Entity,
    /// How many sheep are running from a wolf.
    pub fleeing: u32,
}

impl Script for Plain {
    fn create(&mut self, api: &Api) -> Result<()> {
        let side = (self.agents as f32 * SQUARE_METRES_AN_AGENT)
            .sqrt()
            .max(PITCH);
        api.set_scale(Vec3::new(side, 1.0, side))?;
        let rocks = (side / PITCH) as u32;
        let line = |at: u32| (at as f32 - (rocks - 1) as f32 / 2.0) * PITCH;
        for at in 0..rocks * rocks {
            api.spawn(
                &"prefabs/rock.yaml".into(),
                Vec3::new(line(at % rocks), 1.0, line(at / rocks)),
            )?;
        }
        let mut random = api.random()?;
        let in_line = |part: f32| (0..rocks).any(|at| (part - line(at)).abs() < 2.5);
        let places = std::iter::repeat_with(|| {
            [(); 2].map(|()| random.range(1.0 - side / 2.0..side / 2.0 - 1.0))
        });
        let clear = places.filter(|[x, z]| !(in_line(*x) && in_line(*z)));
        for (serial, [x, z]) in (0..self.agents).zip(clear) {
            let prefab = if serial % AGENTS_A_WOLF == 0 {
                "prefabs/wolf.yaml"
            } else {
                "prefabs/sheep.yaml"
            };
            api.spawn(&prefab.into(), Vec3::new(x, 0.5, z))?;
        }
        api.every(0.25, "count")
    }

    fn message(&mut self, _: &Api, note: &Note) -> Result<()> {
        if note.name == "fleeing" {
            self.fleeing = self
                .fleeing
                .saturating_add_signed(i32::from_value(&note.value)?);
        }
        Ok(())
    }

    fn timer(&mut self, api: &Api, _: &str) -> Result<()> {
        let mut label: Label = api.world().get(self.sign)?.unwrap_or_default();
        label.text = format!("{} agents, {} fleeing   ", self.agents, self.fleeing);
        api.world().set(self.sign, &label)
    }
}

/// Shows what its tree has decided.
#[derive(Class, Clone, Default)]
struct Sheep {
    afraid: bool,
}

impl Script for Sheep {
    fn message(&mut self, api: &Api, note: &Note) -> Result<()> {
        let afraid = note.name == "afraid";
        if !(afraid || note.name == "calm") || std::mem::replace(&mut self.afraid, afraid) == afraid
        {
            return Ok(());
        }
        api.edit(|mesh: &mut Mesh| mesh.color = if afraid { AFRAID } else { CALM })?;
        let plain = api.world().find("plain")?.unwrap_or_default();
        api.send(plain, "fleeing", &if afraid { 1 } else { -1_i32 })
    }
}

keel::scripts!("crowd": Plain, Sheep);

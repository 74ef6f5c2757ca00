//! Roll a ball into the coins. A new one appears every two seconds.

use keel::script::prelude::*;
use keel::standard::physics::Push3d;
use keel::standard::ui::Label;

/// Rolls with the keys, and keeps the score.
#[derive(Class, Clone)]
struct Player {
    #[keel(default = 6.0, unit = "N")]
    pub push: f32,
    /// The label that shows the score.
    pub display: Entity,
    score: u32,
}

impl Script for Player {
    fn update(&mut self, api: &Api) -> Result<()> {
        let (x, z) = (api.input().axis("sideways")?, -api.input().axis("forward")?);
        let linear = Vec3::new(x, 0.0, z) * self.push;
        let push = Push3d {
            linear,
            ..Push3d::default()
        };
        api.physics3d().apply_force(api.entity(), push)?;
        if api.position()?.y < -5.0 {
            api.open_scene("scenes/main.yaml")?;
        }
        Ok(())
    }

    fn message(&mut self, api: &Api, note: &Note) -> Result<()> {
        if note.name == "coin" {
            self.score += u32::from_value(&note.value)?;
            let mut label: Label = api.world().get(self.display)?.unwrap_or_default();
            label.text = format!("Score: {}", self.score);
            api.world().set(self.display, &label)?;
        }
        Ok(())
    }
}

/// Spins until something touches it.
#[derive(Class, Clone)]
struct Coin {
    #[keel(default = 1)]
    pub worth: u32,
}

impl Script for Coin {
    fn update(&mut self, api: &Api) -> Result<()> {
        api.rotate(Quat::from_rotation_y(3.0 * api.dt()))
    }

    fn overlap_begin(&mut self, api: &Api, touch: &Touch) -> Result<()> {
        if api.script::<Player>(touch.other)?.is_some() {
            api.send(touch.other, "coin", &self.worth)?;
            api.destroy(api.entity())?;
        }
        Ok(())
    }
}

/// Keeps up to eight coins on the table.
#[derive(Class, Clone, Default)]
struct Mint;

impl Script for Mint {
    fn create(&mut self, api: &Api) -> Result<()> {
        api.every(2.0, "mint")
    }

    fn timer(&mut self, api: &Api, _: &str) -> Result<()> {
        if api.world().tagged("coin")?.len() < 8 {
            let mut random = api.random()?;
            let at = Vec3::new(random.range(-5.0..5.0), 0.6, random.range(-5.0..5.0));
            api.spawn(&"assets/coin.yaml".into(), at)?;
        }
        Ok(())
    }
}

keel::scripts!("first_game": Player, Coin, Mint);

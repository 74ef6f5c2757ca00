//! A yard that players share. The server gives each a hero, and runs the wardens' trees.
#![forbid(unsafe_code)]

use keel::script::prelude::*;
use keel::standard::flat::{Sprite, SpriteAnimation};
use keel::standard::net::{Joined, Left, Role, Viewer};
use keel::standard::physics::Character2d;
use keel::standard::ui::Label;

/// What a player's own machine has the say over.
const OWNED: [&str; 6] = [
    "transform",
    "body2d",
    "character2d",
    "sprite",
    "sprite_animation",
    "script.Hero",
];
const CLOAKS: [Color; 4] = [
    Color::rgb(1.0, 1.0, 1.0),
    Color::rgb(0.55, 1.0, 0.6),
    Color::rgb(0.6, 0.75, 1.0),
    Color::rgb(1.0, 0.9, 0.4),
];

/// Lets players in and out. It is not networked, so every peer runs its own.
#[derive(Class, Clone, Default)]
struct Gate {
    /// Says how many are here.
    pub sign: Entity,
}

impl Script for Gate {
    fn message(&mut self, api: &Api, note: &Note) -> Result<()> {
        match (&*note.name, api.net().role()?) {
            ("net.joined", Role::Server) => admit(api, Joined::from_value(&note.value)?.client),
            ("net.left", Role::Server) => see_off(api, Left::from_value(&note.value)?.client),
            ("net.joined" | "net.left", _) => self.write_sign(api),
            _ => Ok(()),
        }
    }
}

impl Gate {
    fn write_sign(&self, api: &Api) -> Result<()> {
        let mut label: Label = api.world().get(self.sign)?.unwrap_or_default();
        label.text = match (api.net().client()?, api.net().clients()?.len()) {
            (0, _) => "The server is gone".to_owned(),
            (client, players) => format!("You are player {client}. Players here: {players}"),
        };
        api.world().set(self.sign, &label)
    }
}

fn admit(api: &Api, client: u64) -> Result<()> {
    let (world, turn) = (api.world(), client as usize % CLOAKS.len());
    let hero = api.spawn(
        &"prefabs/hero.yaml".into(),
        api.position()? + Vec3::X * turn as f32,
    )?;
    let sprite: Sprite = world.get(hero)?.unwrap_or_default();
    world.set(
        hero,
        &Sprite {
            color: CLOAKS[turn],
            ..sprite
        },
    )?;
    world.set(
        hero,
        &Viewer {
            client,
            ..Viewer::default()
        },
    )?;
    world.set_name(hero, &format!("player {client}"))?;
    api.net().delegate(hero, &OWNED.map(String::from), client)
}

fn see_off(api: &Api, client: u64) -> Result<()> {
    let hero = api.world().find(&format!("player {client}"))?;
    hero.map_or(Ok(()), |hero| api.destroy(hero))
}

/// Walks by the keys. Like every script, it runs only on the peer that owns it.
#[derive(Class, Clone)]
struct Hero {
    #[keel(default = 4.0, unit = "m/s")]
    pub speed: f32,
}

impl Script for Hero {
    fn update(&mut self, api: &Api) -> Result<()> {
        let way = Vec2::new(api.input().axis("east")?, api.input().axis("north")?);
        api.edit(|character: &mut Character2d| {
            character.velocity = way.clamp_length_max(1.0) * self.speed
        })?;
        face(api, way)
    }
}

/// Faces the way that its tree walks it.
#[derive(Class, Clone, Default)]
struct Warden {
    last: Vec2,
}

impl Script for Warden {
    fn update(&mut self, api: &Api) -> Result<()> {
        let now = api.position()?.truncate();
        face(api, now - std::mem::replace(&mut self.last, now))
    }
}

fn face(api: &Api, way: Vec2) -> Result<()> {
    let clip = match (way.x.abs() >= way.y.abs(), way.x < 0.0, way.y < 0.0) {
        _ if way.length() < 0.005 => return Ok(()),
        (true, true, _) => "left",
        (true, false, _) => "right",
        (false, _, true) => "down",
        (false, _, false) => "up",
    };
    api.edit(|animation: &mut SpriteAnimation| animation.clip = clip.into())
}

keel::scripts!("commons": Gate, Hero, Warden);

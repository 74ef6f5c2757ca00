//! How a guard shows what its tree has decided.

use keel::script::prelude::*;
use keel::standard::text::Text;

use crate::sight::SightCone;

const CALM: Color = Color::rgb(0.75, 0.95, 1.0);
const WARY: Color = Color::rgb(1.0, 0.75, 0.15);
const ANGRY: Color = Color::rgb(1.0, 0.22, 0.2);
const AFRAID: Color = Color::rgb(0.75, 0.5, 1.0);

/// Turns the tree's `mood` key into a sign overhead, the colour of the cone, and a sound.
#[derive(Class, Clone, Default)]
pub struct Guard {
    pub sign: Entity,
    pub cone: Entity,
    mood: String,
}

impl Guard {
    pub fn mood(&self) -> &str {
        &self.mood
    }
}

impl Script for Guard {
    fn update(&mut self, api: &Api) -> Result<()> {
        let mood: String = api.key("mood")?;
        if mood == self.mood {
            return Ok(());
        }
        let (mark, color, sound) = match mood.as_str() {
            "wary" => ("?", WARY, Some("sounds/huh.wav")),
            "called" => ("!?", WARY, None),
            "chasing" => ("!", ANGRY, Some("sounds/whistle.wav")),
            "hiding" => ("Ow!", AFRAID, Some("sounds/ow.wav")),
            "giving up" => ("…", CALM, None),
            _ => ("", CALM, None),
        };
        self.mood = mood;
        let mut sign: Text = api.world().get(self.sign)?.unwrap_or_default();
        (sign.text, sign.color) = (mark.to_owned(), color);
        api.world().set(self.sign, &sign)?;
        api.with(self.cone, |cone: &mut SightCone| cone.color = color)?;
        sound.map_or(Ok(()), |sound| api.play_sound_here(sound, 1.0, 35.0))
    }
}

//! Sound by command.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::audio::OneShot;

use crate::Player;
use crate::file::Sound;
use crate::mixer::CAPTURE_RATE;
use crate::output::Destination;

#[derive(Data, Clone)]
struct Play {
    /// A WAV, Ogg Vorbis, FLAC or MP3 file.
    #[keel(required, holds = "sound")]
    asset: Asset,
    /// Multiplies the samples: 1 is as recorded.
    #[keel(default = 1.0, min = 0, max = 16)]
    volume: f32,
    /// Multiplies the speed: 2 is an octave higher and half as long.
    #[keel(default = 1.0, min = 0.01, max = 16)]
    pitch: f32,
    /// The bus whose volume it follows.
    #[keel(default = String::from("effects"))]
    bus: String,
    /// The id or name of the entity that it comes from.
    entity: Value,
    /// Where it comes from, if not from an entity. With neither, it is the same everywhere.
    #[keel(unit = "m")]
    position: Option<Vec3>,
    /// The distance at which it has faded to nothing.
    #[keel(default = 30.0, min = 0, unit = "m")]
    range: f32,
}

#[derive(Data, Clone)]
struct Volume {
    /// The bus; `master` is all sound.
    #[keel(default = String::from("master"))]
    bus: String,
    /// 1 is as recorded, and 0 is silent.
    #[keel(required, min = 0, max = 16)]
    volume: f32,
}

#[derive(Data, Clone)]
struct Render {
    /// How much sound to mix.
    #[keel(default = 0.1, min = 0, max = 10, unit = "s")]
    seconds: f64,
}

#[derive(Data, Clone, Default)]
struct Rendered {
    rate: u32,
    left: Vec<f32>,
    right: Vec<f32>,
}

#[derive(Data, Clone, Default)]
struct Status {
    output: Destination,
    buses: BTreeMap<String, f32>,
    sounds: Vec<Playing>,
}

#[derive(Data, Clone, Default)]
struct Playing {
    asset: Asset,
    entity: Option<Entity>,
    time: f64,
    gain: f32,
    pan: f32,
    heard: bool,
}

pub fn declare(module: &mut Declaration<Player>) {
    module.command(Command::effect("audio.play", "Plays a sound once."), play);
    module.command(Command::effect("audio.stop", "Stops every one-shot."), stop);
    module.command(
        Command::effect("audio.volume", "Sets the volume of a bus."),
        volume,
    );
    let doc = "Where sound goes, the volume of each bus, and all that is playing.";
    module.command(Command::query("audio.status", doc), status);
    let doc = "Mixes the next samples, if the module's `output` is `capture`.";
    module.command(Command::effect("audio.render", doc), render);
}

fn play(player: &mut Player, ctx: &Context, play: Play) -> Result<()> {
    let entity = Some(&play.entity).filter(|entity| **entity != Value::Null);
    let sound = OneShot {
        entity: entity
            .map(|entity| ctx.world().resolve(entity))
            .transpose()?,
        asset: play.asset,
        volume: play.volume,
        pitch: play.pitch,
        bus: play.bus,
        position: play.position,
        range: play.range,
        ..Default::default()
    };
    ctx.service::<dyn Assets>().get::<Sound>(&sound.asset)?;
    player.start_one_shot(ctx, sound)
}

fn stop(player: &mut Player, _: &Context, (): ()) -> Result<()> {
    player.carried.tracks.stop_one_shots();
    Ok(())
}

fn volume(player: &mut Player, _: &Context, Volume { bus, volume }: Volume) -> Result<()> {
    player.buses.set(&mut player.carried.faders, &bus, volume)
}

fn status(player: &Player, ctx: &Context, (): ()) -> Result<Status> {
    let mixer = player.output.mixer.as_ref();
    let unfinished = player.carried.tracks.iter().filter(|track| !track.ended);
    let sounds = unfinished.map(|track| Playing {
        asset: track.sound.asset.clone(),
        entity: track.sound.entity,
        time: track.position,
        gain: track.mix.gain,
        pan: track.mix.pan,
        heard: mixer.is_some_and(|mixer| mixer.position(track.id).is_some()),
    });
    Ok(Status {
        output: player.output.destination(ctx),
        buses: player.buses.volumes(&player.carried.faders),
        sounds: sounds.collect(),
    })
}

fn render(player: &mut Player, ctx: &Context, Render { seconds }: Render) -> Result<Rendered> {
    let refusal =
        || Error::invalid("nothing is captured; set `output: capture` in the settings of `audio`");
    player.conduct(ctx)?;
    let mixer = player.output.mixer.as_mut().ok_or_else(refusal)?;
    let frames = (seconds * f64::from(CAPTURE_RATE)).round() as usize;
    let samples = mixer.render(frames).ok_or_else(refusal)?;
    player.carried.tracks.advance(mixer, seconds);
    player.conduct(ctx)?;
    let side = |first: usize| samples.iter().skip(first).step_by(2).copied().collect();
    Ok(Rendered {
        rate: CAPTURE_RATE,
        left: side(0),
        right: side(1),
    })
}

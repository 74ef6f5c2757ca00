//! Sound: sources, one-shots and buses, mixed by kira.
//!
//! The simulation keeps only a *cue* for each source, which says when it began. Each frame turns the
//! cues and the one-shots into *tracks*, and gives the loudest of those a *voice* in the mixer. A
//! track needs no voice to know where it is, so pausing, a swap, a rewind and a sound that is out of
//! earshot all work alike: the voice is dropped, and another starts at the track's position.
#![forbid(unsafe_code)]

mod buses;
mod commands;
mod cues;
mod ear;
mod file;
mod library;
mod mixer;
mod output;
mod playing;
mod tracks;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::audio::{Audio, AudioListener, AudioSource};

use buses::Buses;
use cues::Cues;
use library::Library;
use output::{Destination, Output};
use tracks::Tracks;

#[derive(Data, Clone, Default)]
struct Settings {
    /// The volume of `master`, `effects` and `music`, and of any further bus: `{music: 0.5, speech: 1}`.
    buses: std::collections::BTreeMap<String, f32>,
    /// Where the sound goes. `auto` is the device if there is a window, and otherwise `none`.
    output: Destination,
}

struct Player {
    buses: Buses,
    cues: Cues,
    carried: Carried,
    library: Library,
    output: Output,
    last_complaint: Option<Error>,
}

/// What a swap hands over and a rewind leaves alone.
#[derive(Data, Clone, Default)]
struct Carried {
    tracks: Tracks,
    faders: buses::Faders,
    /// Whether the lack of a device has been reported.
    warned: bool,
}

impl Module for Player {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.requires::<dyn Assets>();
        module.provides::<dyn Audio>();
        module.importer(file::EXTENSIONS, 1, file::import);
        module.hooks::<AudioSource>();
        module.component::<AudioListener>();
        module.state(|player| &mut player.cues);
        module.presentation_state(|player| &mut player.carried);
        module.on(Self::on_restored);
        module.system(Phase::Ready, |player: &mut Self, _: &Context| {
            player.buses.follow_settings(&mut player.carried.faders);
            Ok(())
        });
        module.system(Phase::Render, Self::play_frame);
        commands::declare(module);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let settings: Settings = ctx.settings()?;
        Ok(Self {
            buses: Buses::new(settings.buses)?,
            cues: Cues::default(),
            carried: Carried::default(),
            library: Library::default(),
            output: Output::new(settings.output),
            last_complaint: None,
        })
    }
}

keel::module!(Player, "audio");

//! Where the mix goes. A device is opened only when there is first something to play.

use keel::prelude::*;
use keel::standard::window::Window;

use crate::mixer::Mixer;

#[derive(Data, Clone, Copy, Default, PartialEq, Eq)]
pub enum Destination {
    /// The device if there is a window, and otherwise nowhere.
    #[default]
    Auto,
    /// The system's default device.
    Device,
    /// Sound stands still until `audio.render` asks for samples.
    Capture,
    /// Nowhere.
    None,
}

pub struct Output {
    wanted: Destination,
    pub mixer: Option<Mixer>,
}

impl Output {
    pub fn new(wanted: Destination) -> Self {
        let mixer = (wanted == Destination::Capture).then(Mixer::capture);
        Self { wanted, mixer }
    }

    /// Never `Auto`, and `None` once a device has failed to open.
    pub fn destination(&self, ctx: &Context) -> Destination {
        match self.wanted {
            Destination::Auto if ctx.has::<dyn Window>() => Destination::Device,
            Destination::Auto => Destination::None,
            wanted => wanted,
        }
    }

    /// Opens the device, if it is not open. A failure is reported unless one has been `warned` of.
    pub fn open(&mut self, warned: &mut bool) {
        if self.mixer.is_some() {
            return;
        }
        // ALSA would print a dozen lines of its own.
        #[cfg(target_os = "linux")]
        drop(alsa::Output::local_error_handler());
        match Mixer::device() {
            Ok(mixer) => (self.mixer, *warned) = (Some(mixer), false),
            Err(error) => {
                self.wanted = Destination::None;
                if !std::mem::replace(warned, true) {
                    keel::warn!(
                        "there is no audio device, so the game is silent ({error}); reload `audio` to look again"
                    );
                }
            }
        }
    }
}

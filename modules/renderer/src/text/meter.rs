//! The frame rate.

use keel::standard::ui::FrameRate;

/// Frames are averaged over this many seconds, so that the figure holds still to be read.
const PERIOD: f32 = 0.5;

#[derive(Default)]
pub struct Meter {
    frames: f32,
    seconds: f32,
    /// The mean length of a frame in the last whole period.
    mean: Option<f32>,
}

impl Meter {
    pub fn count(&mut self, seconds: f32) {
        (self.frames, self.seconds) = (self.frames + 1.0, self.seconds + seconds);
        if self.seconds >= PERIOD {
            self.mean = Some(self.seconds / self.frames);
            (self.frames, self.seconds) = (0.0, 0.0);
        }
    }

    pub fn reading(&self, rate: &FrameRate) -> String {
        match (self.mean, rate.milliseconds) {
            (None, _) => "– fps".to_owned(),
            (Some(mean), false) => format!("{:.0} fps", mean.recip()),
            (Some(mean), true) => format!("{:.0} fps, {:.1} ms", mean.recip(), mean * 1000.0),
        }
    }
}

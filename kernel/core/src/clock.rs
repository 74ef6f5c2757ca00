//! Turns wall time into fixed steps.

use std::time::{Duration, Instant};

use keel_abi::kernel::Time;

use crate::config::Config;

pub struct Clock {
    /// How many steps have ended.
    pub step: u64,
    pub paused: bool,
    /// With `--frames`: the step at which the run ends. Each frame is then one step, at once.
    pub last_step: Option<u64>,
    /// How many steps this process has run, whatever was rewound.
    pub steps_run: u64,
    step_rate: u32,
    frame_began: Instant,
    frame_length: Duration,
    /// Wall time that no step has covered yet, in steps.
    owed: f64,
}

impl Clock {
    pub fn new(config: &Config, paused: bool, last_step: Option<u64>) -> Self {
        Self {
            step: 0,
            paused,
            last_step,
            steps_run: 0,
            step_rate: config.step_rate,
            frame_began: Instant::now(),
            frame_length: Duration::ZERO,
            owed: 0.0,
        }
    }

    /// Starts a frame, and says how many steps it owes. Time past the cap is let go, so that a
    /// slow machine runs the game slowly rather than falling ever further behind.
    pub fn begin_frame(&mut self, config: &Config) -> u32 {
        let now = Instant::now();
        self.frame_length = now - std::mem::replace(&mut self.frame_began, now);
        self.step_rate = config.step_rate;
        if self.paused || self.last_step.is_some() {
            return u32::from(self.hurried());
        }
        self.owed += self.frame_length.as_secs_f64() * f64::from(self.step_rate);
        let due = (self.owed as u32).min(config.max_catch_up);
        self.owed = self.owed.fract();
        due
    }

    /// Lets go of the time that something other than the game took.
    pub fn restart_frame(&mut self) {
        self.frame_began = Instant::now();
    }

    /// Whether the next frame should begin without waiting.
    pub fn hurried(&self) -> bool {
        !self.paused && self.last_step.is_some_and(|last| self.step < last)
    }

    pub fn next_frame(&self, config: &Config) -> Instant {
        self.frame_began + Duration::from_secs(1) / config.max_frame_rate
    }

    pub fn time(&self) -> Time {
        let exact = self.paused || self.last_step.is_some();
        Time {
            step: self.step,
            dt: 1.0 / self.step_rate as f32,
            frame_dt: self.frame_length.as_secs_f32(),
            alpha: if exact { 1.0 } else { self.owed as f32 },
            paused: self.paused,
            ..Time::default()
        }
    }
}

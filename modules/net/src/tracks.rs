//! Smooth motion from a server's sparse and lossy samples, shown a little in the past.

use keel::prelude::*;

use crate::Network;
use crate::wire::Rest;

/// How much of the clock's error each packet mends. Little, so that jitter doesn't show.
const CLOCK_GAIN: f64 = 0.05;
/// A clock that is this many seconds out is set instead.
const CLOCK_LEAP: f64 = 0.5;
/// How many samples wait at most, while the client is slower than its server.
const MOST_SAMPLES: usize = 256;

/// The part of a transform that is interpolated.
#[derive(Component, Clone, Copy, Default)]
#[keel(name = "transform")]
struct Located {
    position: Vec3,
    rotation: Quat,
}

#[derive(Data, Clone, Default)]
pub struct Tracks {
    /// The server's clock, as it would be read off a packet that came now.
    clock: f64,
    /// The latest reading that a packet has had.
    heard: f64,
    /// In order of entity.
    tracks: Vec<Track>,
}

#[derive(Data, Clone, Default)]
struct Track {
    entity: Entity,
    /// The last sample that the shown moment has passed.
    passed: Sample,
    /// In order of time.
    ahead: Vec<Sample>,
}

#[derive(Data, Clone, Copy, Default)]
struct Sample {
    time: f64,
    pose: Located,
}

impl Tracks {
    pub fn hear(&mut self, time: f64) {
        if time <= self.heard {
            return;
        }
        let error = time - self.clock;
        self.clock += if error.abs() > CLOCK_LEAP {
            error
        } else {
            error * CLOCK_GAIN
        };
        self.heard = time;
    }

    /// Starts an entity's track afresh from where it is now, or ends it.
    pub fn restart(&mut self, entity: Entity, time: f64, transform: Option<Transform>) {
        let Some(Transform {
            position, rotation, ..
        }) = transform
        else {
            return self.forget(&[entity]);
        };
        let passed = Sample {
            time,
            pose: Located { position, rotation },
        };
        let track = Track {
            entity,
            passed,
            ahead: Vec::new(),
        };
        match self.find(entity) {
            Ok(at) => self.tracks[at] = track,
            Err(at) => self.tracks.insert(at, track),
        }
    }

    /// The entities are in order of id.
    pub fn forget(&mut self, entities: &[Entity]) {
        if !entities.is_empty() {
            self.tracks
                .retain(|track| entities.binary_search(&track.entity).is_err());
        }
    }

    /// An `exact` pose is where the entity has come to rest, so it is never left out for lack of room.
    pub fn add(&mut self, time: f64, poses: &[Rest], exact: bool) {
        for &Rest {
            entity,
            position,
            rotation,
        } in poses
        {
            let Ok(at) = self.find(entity) else { continue };
            let (track, sample) = (
                &mut self.tracks[at],
                Sample {
                    time,
                    pose: Located { position, rotation },
                },
            );
            if time <= track.passed.time || track.ahead.len() >= MOST_SAMPLES && !exact {
                continue;
            }
            if let Err(at) = track
                .ahead
                .binary_search_by(|other| other.time.total_cmp(&time))
            {
                track.ahead.insert(at, sample);
            }
        }
    }

    fn find(&self, entity: Entity) -> Result<usize, usize> {
        self.tracks
            .binary_search_by_key(&entity, |track| track.entity)
    }

    /// Moves the clock on, and gives the poses of all that moves.
    fn advance(&mut self, dt: f64, delay: f64) -> Vec<(Entity, Located)> {
        self.clock += dt;
        let shown = self.clock - delay;
        let poses = self
            .tracks
            .iter_mut()
            .filter_map(|track| Some((track.entity, track.show(shown, delay)?)));
        poses.collect()
    }
}

impl Track {
    fn show(&mut self, moment: f64, delay: f64) -> Option<Located> {
        let passed = self.ahead.partition_point(|sample| sample.time <= moment);
        let last = self.ahead.drain(..passed).next_back();
        self.passed = last.unwrap_or(self.passed);
        let Some(next) = self.ahead.first() else {
            return last.map(|last| last.pose);
        };
        // One that has stood still sets off only now, however old its last sample is.
        let from = self.passed.time.max(next.time - delay.max(f64::EPSILON));
        let share = ((moment - from) / (next.time - from)).clamp(0.0, 1.0) as f32;
        Some(Located {
            position: self.passed.pose.position.lerp(next.pose.position, share),
            rotation: self.passed.pose.rotation.lerp(next.pose.rotation, share),
        })
    }
}

impl Network {
    pub fn interpolate(&self, ctx: &Context) -> Result<()> {
        let tracks = &mut self.session.borrow_mut().tracks;
        if tracks.heard == 0.0 {
            return Ok(());
        }
        let (world, mut poses) = (
            ctx.world(),
            tracks.advance(ctx.time().dt.into(), self.settings.delay),
        );
        // The client's own code may have despawned one.
        poses.retain(|(entity, _)| world.exists(*entity).unwrap_or(false));
        world.canonically(|| world.set_all(poses))
    }
}

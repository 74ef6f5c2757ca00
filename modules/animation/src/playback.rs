//! One step of an animator.

use keel::prelude::*;
use keel::standard::animation::{Animator, ClipEnded, Playback};
use keel::standard::render::Mesh;

use crate::Animation;
use crate::durations::Clips;

/// The most clips in a mix. Past that, the faintest gives its share to the rest.
const MAX_MIX: usize = 8;

impl Animation {
    pub(crate) fn step(&mut self, ctx: &Context) -> Result<()> {
        self.durations.refresh(ctx)?;
        let dt = ctx.time().dt;
        (ctx.world()).each_active(|entity, animator: &mut Animator, mesh: &Mesh| {
            let clips = self.durations.of(ctx, &mesh.asset);
            clips.check(&animator.clip);
            if advance(animator, clips, dt) {
                let clip = animator.clip.clone();
                ctx.send(&ClipEnded {
                    entity,
                    clip,
                    ..Default::default()
                })?;
            }
            Ok(())
        })
    }
}

/// Says whether the clip came to its end.
fn advance(animator: &mut Animator, clips: &Clips, dt: f32) -> bool {
    let mut current = take_current(animator, clips);
    let has_ended = run(&mut current, clips, dt);
    let fading = &mut animator.mix;
    if fading.len() >= MAX_MIX {
        fading.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        fading.truncate(MAX_MIX - 1);
    }
    let rest: f32 = fading.iter().map(|playback| playback.weight).sum();
    current.weight += dt / animator.fade;
    // The margin keeps rounding from adding a step to the fade.
    if current.weight < 0.9999 && rest > 0.0 {
        for playback in fading.iter_mut() {
            playback.weight *= (1.0 - current.weight) / rest;
            run(playback, clips, dt);
        }
    } else {
        current.weight = 1.0;
        fading.clear();
    }
    animator.time = current.time;
    fading.push(current);
    has_ended
}

/// Takes the playback of the animator's clip out of the mix, or starts one.
fn take_current(animator: &mut Animator, clips: &Clips) -> Playback {
    let was_sought =
        (animator.mix.last()).map_or(animator.time != 0.0, |p| p.time != animator.time);
    let continued = (animator.mix).pop_if(|newest| newest.clip == animator.clip);
    let time = if continued.is_some() || was_sought {
        animator.time
    } else if animator.speed < 0.0 {
        clips.get(&animator.clip).unwrap_or_default()
    } else {
        0.0
    };
    Playback {
        clip: animator.clip.clone(),
        time,
        speed: animator.speed,
        looping: animator.looping,
        weight: continued.map_or(0.0, |playback| playback.weight),
        ..Default::default()
    }
}

/// Moves a clock on, and says whether it came to an end.
fn run(playback: &mut Playback, clips: &Clips, dt: f32) -> bool {
    let Some(duration) = clips.get(&playback.clip) else {
        return false;
    };
    let (before, after) = (playback.time, playback.time + playback.speed * dt);
    if playback.looping && duration > 0.0 {
        playback.time = after.rem_euclid(duration);
        return (playback.speed > 0.0 && after >= duration) || after < 0.0;
    }
    playback.time = after.min(duration).max(0.0);
    (before < duration && after >= duration) || (before > 0.0 && after <= 0.0)
}

//! From an animator's clocks to where each bone is.

use keel::glam::{Affine3A, Quat, Vec3, Vec4};
use keel::standard::Transform;
use keel::standard::animation::{Animator, Playback};
use keel::standard::assets::{Clip, Interpolation, Property, Skeleton, Track};

/// What an animator showed `lag` seconds ago. Until a step has seen a write to it, as while
/// paused or editing, its clip shows at once.
pub fn mix(animator: &Animator, lag: f32) -> Vec<Playback> {
    let is_current = |p: &Playback| p.clip == animator.clip && p.time == animator.time;
    let mut mix = animator.mix.clone();
    match mix.last() {
        Some(newest) if is_current(newest) || lag > 0.0 => {}
        _ => {
            return vec![Playback {
                clip: animator.clip.clone(),
                time: animator.time,
                weight: 1.0,
                ..Playback::default()
            }];
        }
    }
    for playback in &mut mix {
        playback.time -= playback.speed * lag;
    }
    mix
}

/// How each bone moves the model's vertices.
pub fn bones(skeleton: &Skeleton, mix: &[Playback]) -> Vec<Affine3A> {
    let mut placed: Vec<Affine3A> = Vec::with_capacity(skeleton.joints.len());
    for (joint, at) in skeleton.joints.iter().zip(blended(skeleton, mix)) {
        let own = Affine3A::from_scale_rotation_translation(at.scale, at.rotation, at.position);
        let parent = joint.parent.and_then(|parent| placed.get(parent as usize));
        placed.push(parent.map_or(own, |parent| parent * own));
    }
    let bones = skeleton.bones.iter().map(|bone| {
        let tie = Affine3A::from_cols(
            bone.x.into(),
            bone.y.into(),
            bone.z.into(),
            bone.origin.into(),
        );
        (placed.get(bone.joint as usize)).map_or(Affine3A::IDENTITY, |joint| joint * tie)
    });
    bones.collect()
}

/// Each joint from its parent. A clip that the skeleton lacks counts as the rest pose.
fn blended(skeleton: &Skeleton, mix: &[Playback]) -> Vec<Transform> {
    let rest: Vec<Transform> = skeleton.joints.iter().map(|joint| joint.rest).collect();
    let (mut blend, mut total) = (rest.clone(), 0.0);
    for playback in mix.iter().filter(|playback| playback.weight > 0.0) {
        let mut pose = rest.clone();
        if let Some(clip) = skeleton.clips.iter().find(|c| c.name == playback.clip) {
            apply(clip, playback, &mut pose);
        }
        total += playback.weight;
        let share = playback.weight / total;
        for (sum, joint) in blend.iter_mut().zip(pose) {
            sum.position = sum.position.lerp(joint.position, share);
            sum.rotation = sum.rotation.slerp(joint.rotation, share);
            sum.scale = sum.scale.lerp(joint.scale, share);
        }
    }
    blend
}

fn apply(clip: &Clip, playback: &Playback, pose: &mut [Transform]) {
    let time = match playback.looping && clip.duration > 0.0 {
        true => playback.time.rem_euclid(clip.duration),
        false => playback.time,
    };
    for track in &clip.tracks {
        let joint = pose.get_mut(track.joint as usize);
        match (joint.zip(sample(track, time)), track.property) {
            (Some((joint, value)), Property::Position) => joint.position = value.truncate(),
            (Some((joint, value)), Property::Scale) => joint.scale = value.truncate(),
            (Some((joint, value)), Property::Rotation) => joint.rotation = rotation(value),
            _ => {}
        }
    }
}

/// Before its first key and after its last, a track holds still.
fn sample(track: &Track, time: f32) -> Option<Vec4> {
    let next = track.times.partition_point(|key| *key <= time);
    let (from, to) = (
        next.saturating_sub(1),
        next.min(track.times.len().checked_sub(1)?),
    );
    let span = track.times[to] - track.times[from];
    let along = match span > 0.0 {
        true => (time - track.times[from]) / span,
        false => 0.0,
    };
    let value = |at: usize| track.values.get(at).copied();
    Some(match (track.interpolation, track.property) {
        (Interpolation::Step, _) => value(from)?,
        (Interpolation::Cubic, _) => {
            let (start, end) = (value(3 * from + 1)?, value(3 * to + 1)?);
            let (leaving, arriving) = (value(3 * from + 2)? * span, value(3 * to)? * span);
            let (near, far) = (1.0 - along, along);
            start.lerp(end, far * far * (3.0 - 2.0 * far))
                + (leaving * near - arriving * far) * near * far
        }
        (_, Property::Rotation) => {
            (rotation(value(from)?).slerp(rotation(value(to)?), along)).into()
        }
        _ => value(from)?.lerp(value(to)?, along),
    })
}

fn rotation(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec3::ZERO.extend(1.0)))
}

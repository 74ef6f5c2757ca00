//! glTF's animations, as clips.

use std::collections::BTreeSet;

use gltf::accessor::DataType::{F32, I8, I16, U8, U16};
use gltf::accessor::Dimensions;
use gltf::animation::util::ReadOutputs;
use gltf::animation::{self, Channel};
use gltf::{Gltf, Node};
use keel::glam::{Vec3, Vec4};
use keel::standard::assets::{Clip, Interpolation, Property, Track};
use keel::{Error, Result};

use super::{Buffers, accessor};

/// The most keys in all the clips of a file.
const MAX_KEYS: usize = 20_000_000;

/// A clip without a name of its own is `clipN`, by its place in the file.
pub fn read_all(
    gltf: &Gltf,
    buffers: &Buffers,
    joint_of: impl Fn(&Node) -> Option<u32>,
) -> Result<Vec<Clip>> {
    check_size(gltf)?;
    let (mut clips, mut names) = (Vec::new(), BTreeSet::new());
    for animation in gltf.animations() {
        let (mut tracks, index) = (Vec::new(), animation.index());
        for channel in animation.channels() {
            if let Some(joint) = joint_of(&channel.target().node()) {
                let place = || format!("animations[{index}].channels[{}]", channel.index());
                tracks.extend(track(&channel, joint, buffers).map_err(|e| e.at(place()))?);
            }
        }
        let mut name = animation.name().unwrap_or_default().to_owned();
        while name.is_empty() || !names.insert(name.clone()) {
            name = format!("{name}clip{index}");
        }
        let ends = tracks.iter().filter_map(|track| track.times.last());
        clips.push(Clip {
            name,
            duration: ends.copied().fold(0.0, f32::max),
            tracks,
            ..Default::default()
        });
    }
    Ok(clips)
}

fn check_size(gltf: &Gltf) -> Result<()> {
    let channels = gltf.animations().flat_map(|animation| animation.channels());
    let samplers = channels.map(|channel| channel.sampler());
    let keys = samplers.map(|sampler| sampler.input().count().max(sampler.output().count()));
    if keys.fold(0, usize::saturating_add) > MAX_KEYS {
        return Err(Error::invalid(format_args!(
            "its clips are past the limit of {} million keys; export fewer",
            MAX_KEYS / 1_000_000
        )));
    }
    Ok(())
}

/// Gives nothing for the weights of morph targets.
fn track(channel: &Channel, joint: u32, buffers: &Buffers) -> Result<Option<Track>> {
    let (property, shape, types): (_, _, &[_]) = match channel.target().property() {
        animation::Property::Translation => (Property::Position, Dimensions::Vec3, &[F32]),
        animation::Property::Scale => (Property::Scale, Dimensions::Vec3, &[F32]),
        animation::Property::Rotation => (
            Property::Rotation,
            Dimensions::Vec4,
            &[F32, I8, U8, I16, U16],
        ),
        animation::Property::MorphTargetWeights => return Ok(None),
    };
    let sampler = channel.sampler();
    accessor::check(&sampler.input(), &[Dimensions::Scalar], &[F32], buffers)?;
    accessor::check(&sampler.output(), &[shape], types, buffers)?;
    let (interpolation, per_key) = match sampler.interpolation() {
        animation::Interpolation::Linear => (Interpolation::Linear, 1),
        animation::Interpolation::Step => (Interpolation::Step, 1),
        animation::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
    };
    let reader = channel.reader(|buffer| buffers.get(buffer.index()).map(|bytes| &**bytes));
    let times: Vec<f32> = reader.read_inputs().into_iter().flatten().collect();
    let values: Vec<Vec4> = match reader.read_outputs() {
        Some(ReadOutputs::Translations(list) | ReadOutputs::Scales(list)) => {
            list.map(|value| Vec3::from(value).extend(0.0)).collect()
        }
        Some(ReadOutputs::Rotations(list)) => list.into_f32().map(Vec4::from).collect(),
        _ => Vec::new(),
    };
    if values.len() != times.len() * per_key {
        let cause = format!("it has {} times and {} values", times.len(), values.len());
        return Err(Error::invalid(cause));
    }
    if !times.iter().all(|time| time.is_finite()) || !values.iter().all(|v| v.is_finite()) {
        return Err(Error::invalid("a key is infinite or not a number"));
    }
    if !times.is_sorted() {
        return Err(Error::invalid("its times are out of order"));
    }
    Ok(Some(Track {
        joint,
        property,
        interpolation,
        times,
        values,
        ..Default::default()
    }))
}

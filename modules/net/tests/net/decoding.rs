//! Properties of the decoders.

use fastrand::Rng;
use keel::glam::{Quat, Vec3};
use keel::{Data, Entity, Value};

use crate::decoders::motion::{self, Packets, Pose};
use crate::decoders::wire::{Grant, Kind, Report, Row, Update, Write};

fn poses(random: &mut Rng) -> Vec<(Entity, Vec3, Quat)> {
    let (mut id, reach) = (0, [1.0, 16_000.0][random.usize(..2)]);
    let poses = (0..random.usize(1..300)).map(|_| {
        let bits = random.u32(1..40);
        id += random.u64(1..1 << bits);
        let [x, y, z, a, b, c, d] = [0; 7].map(|_| random.f32() * 2.0 - 1.0);
        (
            Entity(id),
            Vec3::new(x, y, z) * reach,
            Quat::from_xyzw(a, b, c, d).normalize(),
        )
    });
    poses.collect()
}

fn packets(poses: &[(Entity, Vec3, Quat)]) -> Vec<Vec<u8>> {
    let mut packets = Packets::default();
    for &(entity, position, rotation) in poses {
        packets.push(1.5, entity, Pose::new(position, rotation).unwrap());
    }
    packets.packets
}

#[test]
fn a_pose_comes_back_within_a_millimetre_and_a_third_of_a_degree() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..50 {
        let sent = poses(random);
        let read: Vec<_> = packets(&sent)
            .iter()
            .flat_map(|packet| motion::read(packet).unwrap().1)
            .collect();
        assert_eq!(read.len(), sent.len());
        for (read, (entity, position, rotation)) in read.iter().zip(sent) {
            assert_eq!(read.entity, entity);
            assert!(read.position.abs_diff_eq(position, 0.001), "{position}");
            assert!(
                read.rotation.angle_between(rotation).to_degrees() < 0.33,
                "{rotation}"
            );
        }
    }
    assert!(Pose::new(Vec3::X * 17_000.0, Quat::IDENTITY).is_none());
    assert!(Pose::new(Vec3::NAN, Quat::IDENTITY).is_none());
}

pub fn damage(random: &mut Rng, whole: &[u8]) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len());
        bytes[at] = [0, 1, 255, random.u8(..)][random.usize(..4)];
    }
    bytes.truncate(random.usize(..bytes.len() * 3));
    bytes
}

#[test]
fn damaged_bytes_are_refused_or_read_as_something_sound() {
    let random = &mut Rng::with_seed(2);
    let grant = Grant {
        entity: Entity(4),
        component: "health".to_owned(),
        epoch: 2,
    };
    let fields = Value::map([("list", vec![Value::Null, "text".into(), 1.5.into()].into())]);
    let report = Report {
        write: Some(Write {
            grant: grant.clone(),
            serial: 1,
            fields,
        }),
        ..Report::default()
    };
    let kind = Kind {
        name: "report".to_owned(),
        version: 1,
        ty: Report::ty(),
    };
    let update = Update {
        types: Some(vec![kind]),
        rows: vec![Row::default()],
        grants: vec![grant],
        ..Update::default()
    };
    let (report, update, packet) = (
        report.to_bytes(),
        update.bytes(),
        packets(&poses(random)).remove(0),
    );
    let mut refused = 0;
    keel_tests::fuzz(3_000, |random| {
        let bytes = damage(random, &report);
        match Report::from_bytes(&bytes) {
            Ok(read) => assert!(read.to_bytes().len() <= bytes.len()),
            Err(_) => refused += 1,
        }
        if let Ok(read) = Update::read(&damage(random, &update)) {
            assert!(read.time.is_finite());
        }
        for pose in motion::read(&damage(random, &packet)).unwrap_or_default().1 {
            assert!(pose.position.is_finite() && pose.rotation.is_normalized());
        }
    });
    assert!(refused > 1_000 || std::env::var_os("KEEL_FUZZ_CASE").is_some());
}

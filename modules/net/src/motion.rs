//! Poses in 13 bytes, for the packets that may be lost.
//!
//! A packet is the server's clock, then for each entity its id, as the step from the last id in
//! seven-bit groups, and its pose. A position is three 24-bit numbers. A rotation is the place of
//! its largest part and the other three in ten bits each.

use std::f32::consts::SQRT_2;

use keel::prelude::*;

use super::wire::Rest;

/// So a position is within a millimetre, up to 16 km from its parent.
const STEPS_A_METRE: f32 = 512.0;
const MOST_STEPS: f32 = ((1 << 23) - 1) as f32;
/// A part of a rotation is a number within this of itself, so that zero is exact.
const HALF_TURN_STEPS: f32 = 511.0;
/// renet cuts a longer message into slices, and then loses it with any of them.
const PACKET_SIZE: usize = 1190;
const LONGEST_ENTRY: usize = 8 + size_of::<Pose>();

#[derive(Clone, Copy)]
pub struct Pose([u8; 13]);

impl Pose {
    /// None if it is out of reach.
    pub fn new(position: Vec3, rotation: Quat) -> Option<Self> {
        let (steps, parts) = (
            (position * STEPS_A_METRE).round(),
            rotation.normalize().to_array(),
        );
        if !steps.abs().cmple(Vec3::splat(MOST_STEPS)).all()
            || !parts.iter().all(|part| part.is_finite())
        {
            return None;
        }
        let mut bytes = [0; 13];
        for (cell, steps) in bytes.chunks_exact_mut(3).zip(steps.as_ivec3().to_array()) {
            cell.copy_from_slice(&steps.to_le_bytes()[..3]);
        }
        let largest = (0..4).max_by(|a, b| parts[*a].abs().total_cmp(&parts[*b].abs()))?;
        let scale = parts[largest].signum() * SQRT_2 * HALF_TURN_STEPS;
        let others = (0..4).filter(|at| *at != largest);
        let bits = others.fold(largest as u32, |bits, at| {
            bits << 10 | (parts[at] * scale + HALF_TURN_STEPS).round() as u32
        });
        bytes[9..].copy_from_slice(&bits.to_le_bytes());
        Some(Self(bytes))
    }

    fn position(self) -> Vec3 {
        let part =
            |at: usize| i32::from_le_bytes([0, self.0[at], self.0[at + 1], self.0[at + 2]]) >> 8;
        Vec3::from_array([0, 3, 6].map(|at| part(at) as f32)) / STEPS_A_METRE
    }

    fn rotation(self) -> Quat {
        let bits = u32::from_le_bytes([9, 10, 11, 12].map(|at| self.0[at]));
        let part = |shift: u32| {
            ((bits >> shift & 1023) as f32 - HALF_TURN_STEPS) / HALF_TURN_STEPS / SQRT_2
        };
        let others = Vec3::from_array([20, 10, 0].map(part));
        let mut parts = others
            .extend((1.0 - others.length_squared()).max(0.0).sqrt())
            .to_array();
        parts[(bits >> 30) as usize..].rotate_right(1);
        Quat::from_array(parts).normalize()
    }
}

/// The poses of one moment, in order of id.
#[derive(Default)]
pub struct Packets {
    pub packets: Vec<Vec<u8>>,
    last: u64,
}

impl Packets {
    pub fn push(&mut self, time: f64, entity: Entity, pose: Pose) {
        let packet = match self.packets.last_mut() {
            Some(packet) if packet.len() + LONGEST_ENTRY <= PACKET_SIZE => packet,
            _ => {
                let packet = self.packets.push_mut(Vec::with_capacity(PACKET_SIZE));
                time.pack(packet);
                self.last = 0;
                packet
            }
        };
        let mut step = entity.0 - std::mem::replace(&mut self.last, entity.0);
        while step >= 0x80 {
            packet.push(step as u8 | 0x80);
            step >>= 7;
        }
        packet.push(step as u8);
        packet.extend_from_slice(&pose.0);
    }
}

/// A packet's moment and poses; none if it is damaged.
pub fn read(mut packet: &[u8]) -> Option<(f64, Vec<Rest>)> {
    let time = f64::unpack(&mut packet)
        .ok()
        .filter(|time| time.is_finite())?;
    let (mut poses, mut last) = (Vec::with_capacity(packet.len() / 14), 0_u64);
    while !packet.is_empty() {
        let length = packet.iter().take(8).position(|byte| *byte < 0x80)? + 1;
        let groups = packet.split_off(..length)?.iter().rev();
        last = last.checked_add(groups.fold(0, |step, byte| step << 7 | u64::from(byte & 0x7F)))?;
        let pose = Pose(packet.split_off(..size_of::<Pose>())?.try_into().ok()?);
        poses.push(Rest {
            entity: Entity(last),
            position: pose.position(),
            rotation: pose.rotation(),
        });
    }
    Some((time, poses))
}

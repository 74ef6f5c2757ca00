//! Bodies and colliders. What HRealEngine would not simulate is kept, and disabled.

use keel::prelude::*;

use super::Draft;
use crate::entry::Entry;

pub const FLAT: &str = "Rigidbody2DComponent";
pub const SOLID: &str = "Rigidbody3DComponent";
/// In kg/m³. With it, scripts' forces keep their meaning.
const SOLID_DENSITY: f32 = 1000.0;

fn add(draft: &mut Draft, component: &'static str, mut fields: Value, simulated: bool) {
    if !simulated {
        fields.set("enabled", false);
        draft.warn(format_args!(
            "its {component} is disabled, since it was not simulated"
        ));
    }
    draft.add(component, fields);
}

fn kind(body: &Entry) -> Result<Value> {
    const KINDS: [&str; 3] = ["static", "dynamic", "kinematic"];
    Ok(KINDS[body.get("BodyType").choice(&KINDS, 0)?].into())
}

pub fn body2d(draft: &mut Draft, body: &Entry) -> Result<()> {
    let fields = fields!(kind: kind(body)?, lock_rotation: body.get("FixedRotation").flag(false)?);
    add(draft, "body2d", fields, draft.scene.flat);
    Ok(())
}

pub fn box2d(draft: &mut Draft, collider: &Entry) -> Result<()> {
    if collider.get("Offset").numbers([0.0; 2])? != [0.0; 2] {
        draft.warn("its box's Offset is left out, since the simulation ignored it");
    }
    let half_extents = Vec2::from(collider.get("Size").numbers([0.5; 2])?).abs();
    collider2d(draft, collider, fields!(half_extents: half_extents))
}

pub fn circle2d(draft: &mut Draft, collider: &Entry) -> Result<()> {
    // Keel scales an offset, and the original doesn't.
    let offset = Vec2::from(collider.get("Offset").numbers([0.0; 2])?);
    let offset = offset / draft.original.scale.truncate();
    let shape = fields!(
        shape: Value::from("circle"),
        radius: collider.get("Radius").number(0.5)?.abs(),
        offset: if offset.is_finite() { offset } else { Vec2::ZERO },
    );
    collider2d(draft, collider, shape)
}

fn collider2d(draft: &mut Draft, collider: &Entry, mut shape: Value) -> Result<()> {
    shape.set("density", collider.get("Density").amount(1.0)?.to_value());
    set_surface(&mut shape, collider, 0.5)?;
    add(
        draft,
        "collider2d",
        shape,
        draft.scene.flat && draft.original.has(FLAT),
    );
    Ok(())
}

pub fn body3d(draft: &mut Draft, body: &Entry) -> Result<()> {
    let mut fields = fields!(kind: kind(body)?);
    for (ours, theirs) in [
        ("lock_position", "LockPosition"),
        ("lock_rotation", "LockRotation"),
    ] {
        let mut axes = Vec::new();
        for axis in ["x", "y", "z"] {
            axes.extend(
                body.get(&format!("{theirs}{axis}"))
                    .flag(false)?
                    .then(|| Value::from(axis)),
            );
        }
        if !axes.is_empty() {
            fields.set(ours, axes);
        }
    }
    add(draft, "body3d", fields, !draft.scene.flat);
    // Before there were colliders, a body had a shape.
    let collider = draft.original.entry.get("BoxCollider3DComponent");
    match body.get("CollisionShape").is_given() && !collider.is_given() {
        true => box3d(draft, &collider),
        false => Ok(()),
    }
}

pub fn box3d(draft: &mut Draft, collider: &Entry) -> Result<()> {
    let mut shape = fields!(
        half_extents: collider.get("Size").vec3(Vec3::splat(0.5))?.abs(),
        // A negative scale doesn't mirror the original's offset.
        offset: collider.get("Offset").vec3(Vec3::ZERO)? * draft.original.scale.signum(),
        trigger: collider.get("IsTrigger").flag(false)?,
        density: SOLID_DENSITY,
    );
    set_surface(&mut shape, &draft.original.entry.get(SOLID), 0.05)?;
    add(draft, "collider3d", shape, !draft.scene.flat);
    Ok(())
}

fn set_surface(shape: &mut Value, source: &Entry, friction: f32) -> Result<()> {
    shape.set(
        "friction",
        source.get("Friction").amount(friction)?.to_value(),
    );
    shape.set(
        "restitution",
        source.get("Restitution").amount(0.0)?.min(1.0).to_value(),
    );
    Ok(())
}

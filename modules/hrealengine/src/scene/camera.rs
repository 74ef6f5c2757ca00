//! Cameras.

use std::f32::consts::FRAC_PI_4;

use keel::prelude::*;

use super::Draft;
use crate::entry::Entry;

const BACKGROUND: Color = Color([0.1, 0.1, 0.1, 1.0]);
/// How far behind itself one of Keel's orthographic cameras sees.
const SEEN_BEHIND: f32 = 0.01;

pub fn convert(draft: &mut Draft, component: &Entry) -> Result<()> {
    let lens = component.get("Camera");
    let is_primary = draft.scene.camera == Some(draft.id);
    let mut camera = fields!(
        fov: lens.get("PerspectiveFOV").number(FRAC_PI_4)?.to_degrees().clamp(1.0, 179.0),
        near: lens.get("PerspectiveNear").number(0.01)?.max(0.001),
        background: BACKGROUND,
        priority: i32::from(is_primary),
    );
    if lens
        .get("ProjectionType")
        .choice(&["Perspective", "Orthographic"], 1)?
        == 1
    {
        let near = lens.get("OrthographicNear").number(-1.0)?;
        let retreat = if is_primary {
            step_back(draft, -near)
        } else {
            0.0
        };
        let depth = lens.get("OrthographicFar").number(1.0)? + retreat;
        camera.set("projection", "orthographic");
        camera.set(
            "height",
            lens.get("OrthographicSize")
                .number(10.0)?
                .max(0.001)
                .to_value(),
        );
        camera.set("depth", depth.max(0.1).to_value());
    }
    draft.add("camera", camera);
    Ok(())
}

/// The original sees `behind` itself. If anything is there, this moves back by that and says so.
fn step_back(draft: &mut Draft, behind: f32) -> f32 {
    let (eye, back) = (draft.original.position, draft.original.rotation() * Vec3::Z);
    let mut distances = draft
        .scene
        .entities
        .iter()
        .map(|other| (other.position - eye).dot(back));
    if !distances.any(|distance| (SEEN_BEHIND..=behind).contains(&distance)) {
        return 0.0;
    }
    draft
        .transform
        .set("position", (eye + back * behind).to_value());
    draft.warn(format_args!(
        "moved back by {behind} m, to see what was behind it"
    ));
    behind
}

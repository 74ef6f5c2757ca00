//! Trees on entities, senses, and what they perceive.

use keel::prelude::*;

use super::Draft;
use crate::entry::Entry;

const TYPES: [&str; 4] = ["player", "enemy", "neutral", "environment"];
const MAX_RANGE: f32 = 1e6;
const MAX_POINTS: usize = 16;

pub fn behavior(draft: &mut Draft, component: &Entry) -> Result<()> {
    let handle = component.get("BehaviorTreeHandle").handle()?;
    if let Some(file) = draft.conversion.named(handle, String::new(), "btree") {
        let tree = draft.conversion.asset(&file);
        draft.add("behavior", fields!(tree: tree));
    }
    Ok(())
}

pub fn senses(draft: &mut Draft, controller: &Entry) -> Result<()> {
    let (sight, hearing) = (
        controller.get("SightConfig"),
        controller.get("HearingConfig"),
    );
    let senses = fields!(
        interval: controller.get("UpdateInterval").amount(0.5)?.min(3600.0),
        sight: controller.get("SightEnabled").flag(false)?,
        sight_range: sight.get("SightRadius").amount(10.0)?.min(MAX_RANGE),
        fov: sight.get("FieldOfView").amount(90.0)?.min(360.0),
        sight_types: types(&sight.get("DetectableTypes"))?,
        forget_after: sight.get("ForgetDuration").amount(5.0)?,
        hearing: controller.get("HearingEnabled").flag(false)?,
        hearing_range: hearing.get("HearingRadius").amount(10.0)?.min(MAX_RANGE),
        hearing_types: types(&hearing.get("DetectableTypes"))?,
        forget_heard_after: hearing.get("ForgetDuration").amount(5.0)?,
        muffling: 0.0_f32,
        touch: false,
        damage: false,
    );
    draft.add("senses", senses);
    Ok(())
}

pub fn perceivable(draft: &mut Draft, component: &Entry) -> Result<()> {
    let mut points = component
        .get("DetectablePointsOffsets")
        .each(|it| it.vec3(Vec3::ZERO))?;
    if points.len() > MAX_POINTS {
        draft.warn(format_args!(
            "only its first {MAX_POINTS} detectable points are kept"
        ));
        points.truncate(MAX_POINTS);
    }
    let perceivable = fields!(
        detectable: component.get("IsDetectable").flag(true)?,
        priority: component.get("DetectionPriority").whole()?,
        types: types(&component.get("Types"))?,
        points: points,
        world_axes: true,
    );
    draft.add("perceivable", perceivable);
    Ok(())
}

fn types(list: &Entry) -> Result<Vec<String>> {
    list.each(|item| Ok(TYPES[item.choice(&TYPES, 2)?].to_owned()))
}

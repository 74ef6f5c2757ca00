//! Names the entity and field in which the world differs from an earlier take of the same step.

use std::collections::BTreeSet;

use keel::prelude::*;
use keel::timeline::ComponentDigest;

use crate::why::why;

#[derive(Data, Clone, Default)]
pub struct Divergence {
    pub frame: u64,
    /// The first entity that differs. Unset where the budget has left too little of the step to tell.
    pub entity: Option<Entity>,
    pub name: String,
    pub component: String,
    /// The first of `fields`.
    pub field: Option<String>,
    /// The component's fields that differ, in any entity.
    pub fields: Vec<String>,
    /// What `field` holds now.
    pub value: Value,
    /// All that in words.
    pub text: String,
}

/// The marks of an old step may be gone, and the sums say as much.
fn alike(a: &ComponentDigest, b: &ComponentDigest) -> bool {
    (a.count, a.ids, a.sum, &a.name, &a.fields) == (b.count, b.ids, b.sum, &b.name, &b.fields)
}

pub fn agree(then: &[ComponentDigest], now: &[ComponentDigest]) -> bool {
    then.len() == now.len() && then.iter().zip(now).all(|(a, b)| alike(a, b))
}

impl Divergence {
    /// `now` must be of the world as it is.
    pub fn find(
        ctx: &Context,
        frame: u64,
        then: &[ComponentDigest],
        now: &[ComponentDigest],
    ) -> Option<Self> {
        if agree(then, now) {
            return None;
        }
        let names: BTreeSet<&String> = then.iter().chain(now).map(|digest| &digest.name).collect();
        let differing = names.into_iter().filter_map(|name| {
            let of = |all: &[ComponentDigest]| {
                let found = all.iter().find(|digest| digest.name == *name).cloned();
                found.unwrap_or(ComponentDigest {
                    name: name.clone(),
                    ..ComponentDigest::default()
                })
            };
            let (then, now) = (of(then), of(now));
            (!alike(&then, &now)).then(|| Self::within(ctx, frame, &then, &now))
        });
        // The world's own types start with `$`, and say less than a component does.
        differing.min_by_key(|found| {
            (
                found.entity.is_none(),
                found.entity,
                found.component.starts_with('$'),
            )
        })
    }

    fn within(ctx: &Context, frame: u64, then: &ComponentDigest, now: &ComponentDigest) -> Self {
        let world = ctx.world();
        // What a module keeps beside a component is named as in its explanation: `COMPONENT.PART`.
        let beside = (now.name.rsplit_once('.')).filter(|_| world.schema(&now.name).is_err());
        let owner = beside.map_or(&*now.name, |(owner, _)| owner);
        let members = world.members(owner).unwrap_or_default();
        let entity = first_entity(then, now, &members);
        let same_entities = (then.count, then.ids) == (now.count, now.ids);
        let names: BTreeSet<&String> = then.fields.keys().chain(now.fields.keys()).collect();
        let differs =
            |name: &&String| same_entities && then.fields.get(*name) != now.fields.get(*name);
        let fields: Vec<String> = names.into_iter().filter(differs).cloned().collect();
        let component = entity.and_then(|entity| match beside {
            Some((owner, part)) => why(ctx, &entity.to_value())
                .ok()?
                .remove(owner)?
                .remove(part),
            None => world.get_value(entity, &now.name).ok()?,
        });
        let value = fields.first().and_then(|field| component?.remove(field));
        let mut found = Self {
            frame,
            entity,
            name: entity
                .and_then(|entity| world.name(entity).ok())
                .unwrap_or_default(),
            component: now.name.clone(),
            field: fields.first().cloned(),
            fields,
            value: value.unwrap_or_default(),
            text: String::new(),
        };
        found.text = found.describe(then, now);
        found
    }

    fn describe(&self, then: &ComponentDigest, now: &ComponentDigest) -> String {
        let (frame, component, fields) = (self.frame, &self.component, self.fields.join("`, `"));
        let whose = match (self.entity, &*self.name) {
            (None, _) => String::new(),
            (Some(entity), "") => format!(" of entity {entity}"),
            (Some(entity), name) => format!(" of `{name}` (entity {entity})"),
        };
        let how = match &self.fields[..] {
            [] if then.count != now.count => {
                format!("is on {} entities, and was on {}", now.count, then.count)
            }
            [] if then.ids != now.ids => "is on other entities than it was".to_owned(),
            [] => "differs in whether it is enabled".to_owned(),
            _ => format!("differs in `{fields}`"),
        };
        format!("at step {frame}, `{component}`{whose} {how}")
    }
}

fn first_entity(
    then: &ComponentDigest,
    now: &ComponentDigest,
    members: &[Entity],
) -> Option<Entity> {
    if then.count.abs_diff(now.count) == 1 {
        return Some(Entity(then.ids.abs_diff(now.ids)));
    }
    // Where only one differs, the weighted sums differ by its id times what the plain ones do.
    let (sum, weighted) = (
        now.sum.wrapping_sub(then.sum),
        now.weighted.wrapping_sub(then.weighted),
    );
    let mut fitting =
        (members.iter()).filter(|entity| sum.wrapping_mul(entity.0 as u32) == weighted);
    let alone = fitting.next().filter(|_| fitting.next().is_none());
    let has_marks = then.marks.len() == then.count as usize
        && now.count >= then.count
        && members.len() == now.count as usize;
    let marked =
        (0..now.marks.len()).find(|at| has_marks && then.marks.get(*at) != now.marks.get(*at));
    marked.and_then(|at| members.get(at)).or(alone).copied()
}

//! One entity as the clients know it, and how it has changed since the last update.

use keel::prelude::*;
use keel::world::provider::Identity;
use keel::{Field, Type};

use crate::motion::Pose;
use crate::wire::{self, Rest, Row};

/// A transform's first two fields.
const POSE_FIELDS: u64 = 0b11;

/// A replicated component.
pub struct Kind {
    pub wire: wire::Kind,
    pub shape: Vec<u8>,
    /// Its place among the types.
    pub index: u16,
}

#[derive(Clone, PartialEq)]
pub struct Cell {
    pub enabled: bool,
    pub bytes: Vec<u8>,
    /// Whether its type has changed since it was read.
    stale: bool,
}

#[derive(Default)]
pub struct Shadow {
    pub identity: Identity,
    /// The nearest networked entity from itself upwards; none if it only travels as a dependency.
    pub unit: Option<Entity>,
    /// Its components, by kind.
    pub cells: Vec<(u16, Cell)>,
    /// The entities that they depend on.
    pub needs: Vec<(u16, Entity)>,
    /// Whether a client may have only a rounded pose.
    moving: bool,
    pub change: Change,
}

#[derive(Default)]
pub struct Change {
    /// Whether clients must be sent all of it.
    pub whole: bool,
    pub renamed: bool,
    pub rows: Vec<Row>,
    pub pose: Option<Pose>,
    pub rest: Option<Rest>,
    moved: bool,
}

impl Kind {
    fn fields(&self) -> &[Field] {
        self.wire.ty.fields()
    }

    fn split<'a>(&'a self, mut bytes: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        self.fields()
            .iter()
            .map_while(move |field| field.ty.split(&mut bytes).ok())
    }

    fn needs(&self, bytes: &[u8], needs: &mut Vec<(u16, Entity)>) {
        let fields = self.fields().iter().zip(self.split(bytes));
        for (field, mut cell) in fields.filter(|(field, _)| !field.needs.is_empty()) {
            _ = field.ty.walk(&mut cell, &mut |ty, part| {
                let entity = Entity::from_bytes(part)
                    .ok()
                    .filter(|_| *ty == Type::Entity);
                needs.extend(
                    entity
                        .filter(|e| *e != Entity::NONE)
                        .map(|e| (self.index, e)),
                );
            });
        }
    }
}

impl Shadow {
    fn cell(&self, kind: u16) -> Option<&Cell> {
        self.cells
            .iter()
            .find(|(other, _)| *other == kind)
            .map(|(_, cell)| cell)
    }

    /// Renumbers its components. `successors` has each former kind's new place, and whether its
    /// type is the same. Every component must be read again afterwards.
    pub fn retype(&mut self, successors: &[Option<(u16, bool)>]) {
        self.needs.clear();
        self.cells.retain_mut(|(kind, cell)| {
            let successor = successors[usize::from(*kind)];
            if let Some((index, same)) = successor {
                (*kind, cell.stale) = (index, !same);
            }
            successor.is_some()
        });
    }

    /// All of a component, or that it is gone.
    pub fn row(&self, entity: Entity, kind: u16) -> Row {
        let cell = self.cell(kind);
        Row {
            entity,
            kind,
            enabled: cell.map(|cell| cell.enabled),
            fields: u64::MAX,
            cells: cell.map(|cell| cell.bytes.clone()).unwrap_or_default(),
        }
    }

    /// Takes a component as the world has it now, and says whether its dependencies have changed.
    pub fn take(&mut self, entity: Entity, kind: &Kind, now: Option<(bool, &[u8])>) -> bool {
        let at = self
            .cells
            .iter()
            .position(|(other, _)| *other == kind.index);
        match (at, now) {
            (None, None) => return false,
            (Some(at), Some((enabled, bytes))) if !self.cells[at].1.stale => {
                self.compare(entity, kind, at, enabled, bytes)
            }
            (_, now) => {
                self.cells.retain(|(other, _)| *other != kind.index);
                self.cells.extend(now.map(|(enabled, bytes)| {
                    (
                        kind.index,
                        Cell {
                            enabled,
                            bytes: bytes.to_vec(),
                            stale: false,
                        },
                    )
                }));
                self.change.rows.push(self.row(entity, kind.index));
            }
        }
        if kind.fields().iter().all(|field| field.needs.is_empty()) {
            return false;
        }
        let before: Vec<_> = self
            .needs
            .extract_if(.., |(other, _)| *other == kind.index)
            .collect();
        let kept = self.needs.len();
        now.into_iter()
            .for_each(|(_, bytes)| kind.needs(bytes, &mut self.needs));
        self.needs[kept..] != before
    }

    fn compare(&mut self, entity: Entity, kind: &Kind, at: usize, enabled: bool, bytes: &[u8]) {
        let cell = &mut self.cells[at].1;
        let mut row = Row {
            entity,
            kind: kind.index,
            enabled: Some(enabled),
            ..Row::default()
        };
        let posed = if kind.wire.name == Transform::NAME {
            POSE_FIELDS
        } else {
            0
        };
        for (field, (old, new)) in kind.split(&cell.bytes).zip(kind.split(bytes)).enumerate() {
            if old != new && posed >> field & 1 == 1 {
                self.change.moved = true;
            } else if old != new {
                row.fields |= 1 << field;
                row.cells.extend_from_slice(new);
            }
        }
        if row.fields != 0 || enabled != cell.enabled {
            self.change.rows.push(row);
        }
        cell.enabled = enabled;
        bytes.clone_into(&mut cell.bytes);
    }

    /// A pose is sent rounded while it changes, and exactly once it has stopped.
    pub fn settle_motion(&mut self, entity: Entity, transform: u16) {
        if !self.change.moved && !self.moving {
            return;
        }
        let Some(Ok(Transform {
            position, rotation, ..
        })) = self.cell(transform).map(|c| Data::from_bytes(&c.bytes))
        else {
            return;
        };
        self.change.pose = self
            .change
            .moved
            .then(|| Pose::new(position, rotation))
            .flatten();
        self.moving = self.change.pose.is_some();
        self.change.rest = (!self.moving).then_some(Rest {
            entity,
            position,
            rotation,
        });
    }
}

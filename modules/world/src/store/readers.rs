//! Change tracking: a list of changed entities for each module that has asked for one.

use keel::prelude::*;
use keel::world::Changes;
use keel::world::provider::Outline;

use super::{Kind, KindId, Node, Store};

/// A list is deduplicated when it has grown by this much, and by its own length.
const SLACK: usize = 1024;

#[derive(Data, Clone, Default)]
pub struct Reader {
    module: String,
    /// Whether it reads from simulation code, so that its list is part of a snapshot.
    pub simulation: bool,
    entities: Vec<Entity>,
    distinct: u64,
}

impl Reader {
    fn compact(&mut self) {
        self.entities.sort();
        self.entities.dedup();
        self.distinct = self.entities.len() as u64;
    }
}

impl Store {
    pub fn take_changes(&mut self, module: &str, simulation: bool, kind: KindId) -> Changes {
        let readers = &mut self.kinds[kind].readers;
        let same =
            |reader: &&mut Reader| reader.module == module && reader.simulation == simulation;
        if let Some(reader) = readers.iter_mut().find(same) {
            reader.compact();
            reader.distinct = 0;
            let (all, entities) = (false, std::mem::take(&mut reader.entities));
            return Changes {
                all,
                entities,
                ..Default::default()
            };
        }
        readers.push(Reader {
            module: module.to_owned(),
            simulation,
            ..Reader::default()
        });
        let (all, entities) = (true, self.tables.column(kind).members());
        Changes {
            all,
            entities,
            ..Default::default()
        }
    }

    pub fn take_outline(&mut self, module: &str, simulation: bool, whole: bool) -> Result<Outline> {
        let Changes { all, entities, .. } = self.take_changes(module, simulation, Kind::IDENTITY);
        let all = all || whole;
        let entities = if all {
            self.tables.entities()
        } else {
            entities
        };
        let identity = |&entity: &Entity| {
            let identity = self.tables.contains(entity).then(|| self.identity(entity));
            identity.transpose()
        };
        let linked = |&entity: &Entity| {
            self.row(Node {
                kind: Kind::PREFAB,
                entity,
            })
            .is_some()
        };
        Ok(Outline {
            all,
            identities: entities.iter().map(identity).collect::<Result<_>>()?,
            instances: entities.iter().copied().filter(linked).collect(),
            entities,
            ..Default::default()
        })
    }

    /// Tells every reader but the writer. Descendants move with a transform, whoever wrote it.
    pub(super) fn tell_readers(&mut self, writer: &str, kind: KindId, entities: &[Entity]) {
        // Whether an entity is a prefab's instance is part of the outline.
        let kind = if kind == Kind::PREFAB {
            Kind::IDENTITY
        } else {
            kind
        };
        if self.kinds[kind].readers.is_empty() {
            return;
        }
        let carried = match kind {
            Kind::TRANSFORM => self.index.descendants(entities),
            _ => Vec::new(),
        };
        let most = 2 * self.tables.len() + SLACK;
        self.kinds[kind].readers.retain_mut(|reader| {
            reader.entities.extend(&carried);
            if reader.module != writer {
                reader.entities.extend(entities);
            }
            if reader.entities.len() > 2 * reader.distinct as usize + SLACK {
                reader.compact();
            }
            // One that has stopped asking is dropped, and is told everything if it asks again.
            reader.distinct as usize <= most + entities.len()
        });
    }
}

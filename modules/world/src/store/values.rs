//! Components as files and commands spell them.

use keel::prelude::*;
use keel::schema::{self, Packer, Problem};
use keel::{Field, unknown_name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{KindId, Node, Store, flag};

/// Some fields of one component, checked and ready to be written.
#[derive(Clone)]
pub struct Packed {
    pub kind: KindId,
    enabled: Option<bool>,
    /// A bit for each field that is given.
    given: u64,
    /// Those fields, in the schema's order.
    bytes: Vec<u8>,
    extras: Vec<(String, Value)>,
}

/// What to do with a field that the schema doesn't know.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    Refuse,
    Keep,
}

impl Packed {
    /// The names of the fields that the schema doesn't know.
    pub fn unknown(&self) -> impl Iterator<Item = &str> {
        self.extras.iter().map(|(name, _)| &**name)
    }

    /// The value of each of the schema's fields, where it is given.
    fn cells<'a>(&'a self, fields: &'a [Field]) -> impl Iterator<Item = Option<&'a [u8]>> {
        let mut bytes = &self.bytes[..];
        fields.iter().enumerate().map(move |(at, field)| {
            let given = self.given >> at & 1 == 1;
            given.then(|| field.ty.split(&mut bytes).ok()).flatten()
        })
    }

    /// Those of these unknown fields that `other` lacks, or has another value for.
    fn extras_beyond(extras: &[(String, Value)], other: &Packed) -> Vec<(String, Value)> {
        let theirs: FxHashMap<&str, &Value> = other.extras.iter().map(|(k, v)| (&**k, v)).collect();
        let beyond = |(name, value): &&(String, Value)| theirs.get(&**name) != Some(&value);
        extras.iter().filter(beyond).cloned().collect()
    }

    /// Lays other fields of the same component over these.
    pub fn overlay(&mut self, top: Packed, fields: &[Field]) {
        let cells = top.cells(fields).zip(self.cells(fields));
        let bytes = cells
            .filter_map(|(top, base)| top.or(base))
            .flatten()
            .copied();
        self.bytes = bytes.collect();
        self.given |= top.given;
        self.enabled = top.enabled.or(self.enabled);
        let again: FxHashSet<&str> = top.unknown().collect();
        self.extras.retain(|(name, _)| !again.contains(&**name));
        self.extras.extend(top.extras);
    }
}

impl Store {
    pub fn pack(
        &self,
        kind: KindId,
        value: &Value,
        packer: Packer,
        unknown: Unknown,
    ) -> Result<Packed, Problem> {
        if !matches!(value, Value::Map(_) | Value::Null) {
            let found = value.summary();
            return Err(Problem::new(format!(
                "expected a map of `field: value`, found {found}"
            )));
        }
        let fields = self.kinds[kind].fields();
        let (mut enabled, mut extras, mut given) = (None, Vec::new(), Vec::new());
        for (key, value) in value.entries() {
            let at_key = |cause: String| Problem::new(cause).within(&**key);
            match Field::find(fields, key) {
                Some(at) if given.iter().any(|(other, _, _)| *other == at) => {
                    return Err(at_key(format!("`{}` is given twice", fields[at].name)));
                }
                Some(at) => given.push((at, key, value)),
                None if key.eq_ignore_ascii_case("enabled") => {
                    enabled = Some(bool::from_value(value).map_err(|e| at_key(e.to_string()))?);
                }
                None if unknown == Unknown::Keep => extras.push((key.clone(), value.clone())),
                None => return Err(at_key(self.unknown_field(kind, key))),
            }
        }
        given.sort_by_key(|(at, _, _)| *at);
        let mut bytes = Vec::new();
        for (at, key, value) in &given {
            (packer.field(&fields[*at], value, &mut bytes)).map_err(|p| p.within(key.as_str()))?;
        }
        Ok(Packed {
            kind,
            enabled,
            given: given.iter().fold(0, |mask, (at, _, _)| mask | 1 << at),
            bytes,
            extras,
        })
    }

    /// Packs what a command gives, in which entities may be named and every field must be known.
    pub fn pack_known(&self, component: &str, fields: &Value) -> Result<Packed> {
        let (kind, entity) = (self.typed_kind(component)?, &|text: &str| {
            self.reference(text)
        });
        let packed = self.pack(kind, fields, Packer::new(entity), Unknown::Refuse);
        Ok(packed.map_err(|problem| problem.within(component))?)
    }

    pub fn unknown_field(&self, kind: KindId, typed: &str) -> String {
        let names = self.kinds[kind].fields().iter().map(|field| &*field.name);
        unknown_name("field", typed, names.chain(["enabled"]))
    }

    /// Writes a component, adding it if need be. With `whole`, what isn't given is reset.
    pub fn put(&mut self, entity: Entity, packed: &Packed, whole: bool) -> Result<()> {
        let kind = packed.kind;
        let row = self.ensure_row("", Node { kind, entity })?;
        let (column, fields) = (self.tables.column_mut(kind), self.kinds[kind].fields());
        let mut changed = 0;
        for (at, value) in packed.cells(fields).enumerate() {
            if let Some(value) = value.or(whole.then_some(&fields[at].default)) {
                changed |= u64::from(column.fields[at].set(row, value)) << at;
            }
        }
        let mut extras = column
            .extras
            .remove(&entity)
            .filter(|_| !whole)
            .unwrap_or_default();
        let again: FxHashSet<&str> = packed.unknown().collect();
        extras.retain(|(name, _)| {
            let replaced = Field::find(fields, name).is_some_and(|at| packed.given >> at & 1 == 1);
            !replaced && !again.contains(&**name)
        });
        extras.extend_from_slice(&packed.extras);
        if !extras.is_empty() {
            column.extras.insert(entity, extras);
        }
        if changed != 0 {
            self.note_writes("", kind, &[(entity, changed)]);
        }
        let enabled = packed.enabled.or(whole.then_some(true));
        enabled.map_or(Ok(()), |enabled| {
            self.enable(Node { kind, entity }, enabled)
        })
    }

    /// Writes only what differs between two spellings of a component that the entity has.
    pub fn put_difference(&mut self, entity: Entity, old: &Packed, new: &Packed) -> Result<()> {
        let (kind, fields) = (new.kind, self.kinds[new.kind].fields());
        let enabled = new.enabled.unwrap_or(true);
        let mut difference = Packed {
            kind,
            enabled: (enabled != old.enabled.unwrap_or(true)).then_some(enabled),
            given: 0,
            bytes: Vec::new(),
            extras: Packed::extras_beyond(&new.extras, old),
        };
        for (at, (old, new)) in old.cells(fields).zip(new.cells(fields)).enumerate() {
            let [old, new] = [old, new].map(|cell| cell.unwrap_or(&fields[at].default));
            if old != new {
                difference.given |= 1 << at;
                difference.bytes.extend_from_slice(new);
            }
        }
        self.remember(entity)?;
        if let Some(extras) = self.tables.column_mut(kind).extras.get_mut(&entity) {
            let mut dropped: FxHashSet<&str> = old.unknown().collect();
            new.unknown().for_each(|name| _ = dropped.remove(name));
            extras.retain(|(name, _)| !dropped.contains(&**name));
        }
        self.put(entity, &difference, false)
    }

    /// Every field of a component.
    pub fn describe(&self, node: Node) -> Result<Value> {
        self.describe_where(node, None, |_, _| true)
    }

    /// The fields in which a component differs from `base`, or else from the defaults.
    pub fn describe_changes(&self, node: Node, base: Option<&Packed>) -> Result<Value> {
        let fields = self.kinds[node.kind].fields();
        let given: Vec<_> = base
            .into_iter()
            .flat_map(|base| base.cells(fields))
            .collect();
        let before = |at: usize| {
            given
                .get(at)
                .copied()
                .flatten()
                .unwrap_or(&fields[at].default)
        };
        self.describe_where(node, base, |at, value| value != before(at))
    }

    fn describe_where(
        &self,
        node: Node,
        base: Option<&Packed>,
        wanted: impl Fn(usize, &[u8]) -> bool,
    ) -> Result<Value> {
        let row = self
            .row(node)
            .ok_or_else(|| Error::new("the component is gone"))?;
        let (column, mut value) = (self.tables.column(node.kind), Value::Map(Vec::new()));
        let enabled = column.flags[row] & flag::DISABLED == 0;
        if enabled != base.and_then(|base| base.enabled).unwrap_or(true) {
            value.set("enabled", enabled);
        }
        for (at, field) in self.kinds[node.kind].fields().iter().enumerate() {
            let cell = column.fields[at].get(row);
            if wanted(at, cell) {
                value.set(&field.name, schema::to_value(&field.ty, cell)?);
            }
        }
        let extras = column.extras.get(&node.entity).map_or(&[][..], |kept| kept);
        let extras = base.map_or_else(|| extras.to_vec(), |b| Packed::extras_beyond(extras, b));
        if let Value::Map(entries) = &mut value {
            // A kept value that a field could not take stands in for that field.
            entries.retain(|(name, _)| {
                extras
                    .iter()
                    .all(|(kept, _)| !kept.eq_ignore_ascii_case(name))
            });
            entries.extend(extras);
        }
        Ok(value)
    }

    /// The components that users see on an entity, out of `kinds`.
    pub fn nodes_of(&self, entity: Entity, kinds: &[KindId]) -> Vec<Node> {
        let nodes = kinds.iter().map(|&kind| Node { kind, entity });
        nodes.filter(|node| self.row(*node).is_some()).collect()
    }

    /// Every field of every component of an entity.
    pub fn describe_components(&self, entity: Entity) -> Result<Value> {
        let nodes = self.nodes_of(entity, &self.kinds_by_name()).into_iter();
        let each = nodes.map(|n| Ok((self.kinds[n.kind].name().to_owned(), self.describe(n)?)));
        each.collect::<Result<_>>().map(Value::Map)
    }

    /// A row of one of the world's own types, in that type's own layout.
    pub fn get_own<T: Data>(&self, kind: KindId, entity: Entity) -> Result<Option<T>> {
        let Some(row) = self.row(Node { kind, entity }) else {
            return Ok(None);
        };
        let cells = self.tables.column(kind).fields.iter();
        let bytes: Vec<&[u8]> = cells.map(|cells| cells.get(row)).collect();
        T::from_bytes(&bytes.concat()).map(Some)
    }

    /// Writes such a row, or with none removes it at once.
    pub fn set_own<T: Data>(
        &mut self,
        kind: KindId,
        entity: Entity,
        row: Option<&T>,
    ) -> Result<()> {
        let Some(row) = row else {
            return self.delete_row(Node { kind, entity });
        };
        let packed = Packed {
            kind,
            enabled: None,
            given: u64::MAX,
            bytes: row.to_bytes(),
            extras: Vec::new(),
        };
        self.put(entity, &packed, false)
    }
}

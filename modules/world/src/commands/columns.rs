//! One field of many entities, read or written in one call.

use keel::prelude::*;
use keel::{Field, schema};

use super::existing;
use crate::WorldModule;
use crate::store::{KindId, Node, Store};

pub fn declare(module: &mut Declaration<WorldModule>) {
    let doc = "Reads one field of many entities.";
    module.command(Command::query("world.read", doc), read);
    let doc = "Writes one field of many entities, all or none.";
    module.command(Command::edit("world.write", doc), write);
}

#[derive(Data, Clone, Default)]
struct Read {
    /// The component's name.
    #[keel(required)]
    component: String,
    /// The field's name.
    #[keel(required)]
    field: String,
    /// Ids or unique names. Without them, all that have the component, in order of id.
    entities: Option<Vec<Value>>,
}

#[derive(Data, Clone, Default)]
struct Write {
    /// The component's name.
    #[keel(required)]
    component: String,
    /// The field's name.
    #[keel(required)]
    field: String,
    /// Ids or unique names. Without them, all that have the component, in order of id.
    entities: Option<Vec<Value>>,
    /// One for each entity.
    #[keel(required)]
    values: Vec<Value>,
}

#[derive(Data, Clone, Default)]
struct Column {
    entities: Vec<Entity>,
    /// Null where an entity lacks the component.
    values: Vec<Value>,
}

fn chosen(store: &Store, kind: KindId, given: Option<Vec<Value>>) -> Result<Vec<Entity>> {
    let Some(given) = given else {
        return Ok(store.tables.column(kind).members());
    };
    let each = given.iter().enumerate().map(|(at, reference)| {
        existing(store, reference).map_err(|error| error.at(format_args!("entities[{at}]")))
    });
    each.collect()
}

fn read(world: &WorldModule, _: &Context, params: Read) -> Result<Column> {
    let store = world.editable()?;
    let kind = store.typed_kind(&params.component)?;
    let fields = store.kinds[kind].fields();
    let unknown = || Error::invalid(store.unknown_field(kind, &params.field));
    let at = Field::find(fields, &params.field).ok_or_else(unknown)?;
    let entities = chosen(&store, kind, params.entities)?;
    let cells = &store.tables.column(kind).fields[at];
    let values = entities
        .iter()
        .map(|&entity| match store.row(Node { kind, entity }) {
            Some(row) => Ok(schema::to_value(&fields[at].ty, cells.get(row))?),
            None => Ok(Value::Null),
        });
    let values = values.collect::<Result<_>>()?;
    Ok(Column { entities, values })
}

fn write(world: &WorldModule, _: &Context, params: Write) -> Result<()> {
    let mut store = world.editable()?;
    let kind = store.typed_kind(&params.component)?;
    let entities = chosen(&store, kind, params.entities)?;
    if entities.len() != params.values.len() {
        let (values, entities) = (params.values.len(), entities.len());
        let cause = format_args!("values: there are {values} for {entities} entities");
        return Err(Error::invalid(cause));
    }
    let each = entities.iter().zip(params.values).enumerate();
    let packed = each.map(|(at, (&entity, value))| {
        store.check_authority(Node { kind, entity })?;
        let fields = Value::Map(vec![(params.field.clone(), value)]);
        let packed = store.pack_known(&params.component, &fields);
        packed.map_err(|error| error.at(format_args!("values[{at}]")))
    });
    let packed: Vec<_> = packed.collect::<Result<_>>()?;
    let mut each = entities.into_iter().zip(packed);
    each.try_for_each(|(entity, packed)| store.put(entity, &packed, false))
}

//! Components by name, for code that was built without their structs.

use super::World;
use super::provider::ComponentSchema;
use crate::{Entity, Error, Result, Value};

impl World<'_> {
    /// Every declared component type.
    pub fn schemas(self) -> Result<Vec<ComponentSchema>> {
        self.service().schemas("")
    }

    /// A component type, with every field that any module has declared for it.
    pub fn schema(self, component: &str) -> Result<ComponentSchema> {
        let found = self.service().schemas(component)?.pop();
        let found = found.filter(|_| !component.is_empty());
        found.ok_or_else(|| Error::invalid("the component's name is empty"))
    }

    /// The entities that have a component, enabled or not.
    pub fn members(self, component: &str) -> Result<Vec<Entity>> {
        self.service().members(component)
    }

    /// A component's fields, as `world.get` gives them.
    pub fn get_value(self, entity: Entity, component: &str) -> Result<Option<Value>> {
        let fields = self.service().value(component, entity)?;
        Ok(Some(fields).filter(|fields| *fields != Value::Null))
    }

    /// Writes some fields of a component as `world.set` does, adding it if it is missing.
    pub fn set_value(self, entity: Entity, component: &str, fields: &Value) -> Result<()> {
        self.service().set_value(component, entity, fields)
    }
}

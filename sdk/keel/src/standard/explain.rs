//! Why an entity does what it does.

use crate::{Context, Entity, Result, Value, service};

/// An extension point for modules that know more of an entity than its components show. The
/// timeline and the editor list each answer under its extension's name.
#[service(name = "explain", version = 1)]
pub trait Explain {
    /// What the module holds on an entity now; null if nothing. It changes nothing.
    fn explain(&self, ctx: &Context, entity: Entity) -> Result<Value>;
}

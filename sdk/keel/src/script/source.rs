//! How the world learns of script classes.

use crate::world::provider::{ComponentSchema, Hook, HookOutcome};
use crate::{Context, Entity, Result, service};

/// An extension point of the world, for component types that come, change and go while a module
/// runs. Such a type has just the fields given: a value that no longer fits is kept but not used,
/// and one that was at its default follows the new default.
#[service(name = "world.types", version = 1)]
pub trait TypeSource {
    /// The types that it has now. It is asked when modules change, and by `world.retype`.
    fn types(&self, ctx: &Context) -> Result<Vec<ComponentSchema>>;
    /// Runs one hook of one of them for each entity.
    fn hook(
        &self,
        ctx: &Context,
        component: &str,
        hook: Hook,
        entities: &[Entity],
    ) -> Result<Vec<HookOutcome>>;
}

//! The trait that `#[derive(Component)]` writes.

use super::columns::{FieldCursor, Row, RowMut};
use super::provider::ComponentSchema;
use crate::{Data, Result, Value};

/// Data on an entity. Derive it.
///
/// The struct is a *view*: its fields are bound to the stored ones by name and type. So a struct
/// with the same `name` and only some of the fields reads and writes just those.
pub trait Component: Data {
    /// The name in scene files and commands.
    const NAME: &'static str;

    #[doc(hidden)]
    type Fields: Copy + AsRef<[FieldCursor]> + for<'a> TryFrom<&'a [FieldCursor]>;

    #[doc(hidden)]
    fn schema() -> ComponentSchema;

    #[doc(hidden)]
    fn migrate(_from: u32, _fields: &mut Value) -> Result<()> {
        Ok(())
    }

    #[doc(hidden)]
    fn load(row: &Row<Self>) -> Self;

    #[doc(hidden)]
    fn store(&self, before: &Self, row: &mut RowMut<Self>);
}

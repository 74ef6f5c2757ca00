//! From `.btree` files to a [`Program`], which all the agents of a tree share.

mod arguments;
mod builtin;
mod catalog;
mod compile;
mod declarations;
mod file;
mod key;
mod mapping;
mod program;
mod template;

pub use arguments::Argument;
pub use builtin::{Comparison, Until};
pub use catalog::Catalog;
pub use compile::{Recipe, compile};
pub use file::{Source, import};
pub use key::{ANY_ENTITY, Datum, Key, KeyId, schema_of};
pub use mapping::Mapping;
pub use program::{Fault, Hosted, Op, Part, PartId, Program, ROOT};
pub use template::{Operand, Template};

//! All that crosses a library boundary. Module authors use the `keel` crate instead.
//!
//! The boundary has two layers. [`boundary`] is a few C structs that never change and carry only
//! bytes. Those bytes are *packed* by a [`Type`] that each side states in its [`manifest`], and
//! the kernel matches the two by name. So functions, arguments and fields can all be added
//! without breaking a binary that was built earlier.

extern crate self as keel;

#[expect(unsafe_code, reason = "the ABI layer")]
pub mod boundary;
mod data;
mod error;
pub mod kernel;
pub mod manifest;
mod nearest;
mod primitives;
pub mod schema;
mod service;
mod value;
pub mod yaml;

pub use data::{Data, Malformed, Message, Sink};
pub use error::{Error, ErrorKind, Result};
pub use keel_macros::{Data, Message, service};
pub use nearest::{nearest, unknown_name};
pub use primitives::{Asset, Color, Entity, Tagged};
pub use schema::{Field, Type};
pub use service::{Dispatch, Handle, Link, Service};
pub use value::Value;

/// What generated code names.
#[doc(hidden)]
pub mod __macro {
    pub use crate::data::{Data, Malformed, Message, Sink, total_size};
    pub use crate::error::Result;
    pub use crate::manifest::Signature;
    pub use crate::schema::{Field, Type};
    pub use crate::service::{Argument, Dispatch, Handle, Returned, Service, enter, enter_mut};
}

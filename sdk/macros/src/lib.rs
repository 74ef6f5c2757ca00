//! The macros of the Keel SDK. Use them through the `keel` crate, which documents them.
#![forbid(unsafe_code)]

mod attributes;
mod class;
mod component;
mod data;
mod open;
mod service;

use proc_macro::TokenStream;
use syn::{DeriveInput, ItemStruct, ItemTrait, parse_macro_input};

/// Describes a struct, or an enum without fields, with a schema.
///
/// | On a field | Meaning |
/// |---|---|
/// | `#[keel(default = EXPR)]` | The value when none is given. With one of these, the derive also writes `Default`. |
/// | `#[keel(required)]` | Leaving the field out is an error. |
/// | `#[keel(was = "NAME")]` | A former name, under which older data and older modules know it. |
/// | `#[keel(min = N, max = N)]` | The range that files and commands must keep to. |
/// | `#[keel(unit = "m/s")]` | The unit shown to people. |
/// | `#[keel(live)]` | In a component: a write calls the `on_live` hook and restarts nothing. |
/// | `#[keel(needs = "COMPONENT")]` | In a component: the entities in this field must have that component active. |
/// | `#[keel(holds = "KIND")]` | The kind of asset that it names, such as `texture`, for `keel check`. |
#[proc_macro_derive(Data, attributes(keel))]
pub fn derive_data(input: TokenStream) -> TokenStream {
    finish(data::expand(&parse_macro_input!(input as DeriveInput)))
}

/// Makes a struct a component. It takes the field attributes of `Data`, and these on the struct:
///
/// | Attribute | Meaning |
/// |---|---|
/// | `name = "PREFIX.NAME"` | Required. The name in scene files and commands. |
/// | `was = "NAME"` | A former name. |
/// | `version = N`, `migrate = FUNCTION` | `FUNCTION(from: u32, fields: &mut Value) -> Result<()>` rewrites older data. |
/// | `presentation` | Neither hashed nor rewound, and writable outside a step. |
/// | `hosted` | Active only while a module supplies its hooks. |
/// | `authority` | Active only where authority over it is held. |
/// | `replicated` | Sent from a server to its clients. |
/// | `starts_in = "play"` | Inactive while a scene is edited or only simulated; `"simulate"` is active in the latter. |
#[proc_macro_derive(Component, attributes(keel))]
pub fn derive_component(input: TokenStream) -> TokenStream {
    finish(component::expand(&parse_macro_input!(input as DeriveInput)))
}

/// Makes a struct a script class. Its `pub` fields are those of its component, and all its fields
/// survive a reload. It takes the field attributes of `Data`, and on the struct `name = "NAME"`
/// (the struct's own by default) and `was = "NAME"`.
#[proc_macro_derive(Class, attributes(keel))]
pub fn derive_class(input: TokenStream) -> TokenStream {
    finish(class::expand(&parse_macro_input!(input as DeriveInput)))
}

/// Makes a struct a message on the topic `#[keel(name = "PREFIX.NAME")]`.
///
/// Add `presentation` for a topic that is no part of the simulation.
#[proc_macro_derive(Message, attributes(keel))]
pub fn derive_message(input: TokenStream) -> TokenStream {
    finish(data::expand_message(&parse_macro_input!(
        input as DeriveInput
    )))
}

/// Turns a trait into a service or extension point: `#[service(name = "NAME", version = 1)]`.
///
/// Each function takes `&self` or `&mut self`, then `&Context`, then arguments that are `Data`
/// (or `&T`, `&str`, `&[T]`), and returns `Result<T>`. Callers get a `<Trait>Client` with the same
/// functions less the context. A function with a default body is optional: a provider built
/// without it is accepted, and calling it there answers `ErrorKind::Unsupported`.
#[proc_macro_attribute]
pub fn service(arguments: TokenStream, input: TokenStream) -> TokenStream {
    finish(service::expand(
        arguments.into(),
        &parse_macro_input!(input as ItemTrait),
    ))
}

/// Lets a struct of the SDK gain fields in a later release: a literal of it must end in
/// `..Default::default()`, and a pattern in `..`. It goes above the derive.
#[proc_macro_attribute]
pub fn open(_: TokenStream, input: TokenStream) -> TokenStream {
    finish(open::expand(parse_macro_input!(input as ItemStruct)))
}

fn finish(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

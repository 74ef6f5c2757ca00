//! `#[open]`: room for a struct of the SDK to gain fields.
//!
//! `#[non_exhaustive]` would forbid literals outside the SDK, even with `..Default::default()`. A
//! hidden field allows exactly those, and its name is what the compiler tells an author who forgets.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident};
use syn::{Fields, Ident, ItemStruct, parse_quote};

/// The hidden field, which is no part of the schema.
pub fn field() -> Ident {
    format_ident!("_take_the_rest_from_default")
}

pub fn expand(mut item: ItemStruct) -> syn::Result<TokenStream> {
    let Fields::Named(fields) = &mut item.fields else {
        let message = "expected a struct with named fields";
        return Err(syn::Error::new(item.ident.span(), message));
    };
    let name = field();
    let hidden = parse_quote!(#[doc(hidden)] pub #name: ());
    fields.named.push(hidden);
    Ok(item.into_token_stream())
}

/// What ends a literal of the struct that names each field of its schema.
pub fn rest(input: &syn::DeriveInput) -> Option<TokenStream> {
    let syn::Data::Struct(body) = &input.data else {
        return None;
    };
    let name = field();
    let is_open = body.fields.iter().any(|f| f.ident.as_ref() == Some(&name));
    is_open.then(|| quote::quote!(#name: ()))
}

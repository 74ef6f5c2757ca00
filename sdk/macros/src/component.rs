//! `#[derive(Component)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::attributes::{TypeOptions, doc};
use crate::{data, open};

/// Which fields a write changed travels as one 64-bit mask.
const MAX_FIELDS: usize = 64;

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let data = data::expand(input)?;
    let members = data::named_fields(input)?;
    let ident = &input.ident;
    if members.len() > MAX_FIELDS {
        let message = "a component has at most 64 fields; group some in a struct";
        return Err(syn::Error::new(ident.span(), message));
    }
    if let Some(member) = members.iter().find(|member| member.ident == "enabled") {
        let message = "every component has `enabled` already; name this field otherwise";
        return Err(syn::Error::new(member.ident.span(), message));
    }
    let options = TypeOptions::read(&input.attrs)?;
    let name = options.name(ident)?;
    let schema = schema(input, &options);
    let migrate = options.migrate.as_ref().map(|function| {
        quote! {
            fn migrate(from: u32, fields: &mut ::keel::Value) -> ::keel::Result<()> {
                #function(from, fields)
            }
        }
    });
    let (count, rest) = (members.len(), open::rest(input));
    let names: Vec<_> = members.iter().map(|member| member.ident).collect();
    let indices: Vec<usize> = (0..count).collect();
    Ok(quote! {
        #data
        #[allow(unused_variables)]
        impl ::keel::world::Component for #ident {
            const NAME: &'static str = #name;
            type Fields = [::keel::__macro::FieldCursor; #count];
            #schema
            #migrate
            #[inline(always)]
            fn load(row: &::keel::__macro::Row<Self>) -> Self {
                Self { #(#names: row.load(#indices),)* #rest }
            }
            #[inline(always)]
            fn store(&self, before: &Self, row: &mut ::keel::__macro::RowMut<Self>) {
                #(row.store(#indices, &before.#names, &self.#names);)*
            }
        }
    })
}

fn schema(input: &DeriveInput, options: &TypeOptions) -> TokenStream {
    let TypeOptions {
        was,
        presentation,
        hosted,
        authority,
        replicated,
        ..
    } = options;
    let doc = doc(&input.attrs);
    let version = options.version.as_ref().map_or(quote!(1), |v| quote!(#v));
    let starts_in = options.starts_in.as_ref();
    let starts_in = starts_in.map_or(quote!(Edit), |mode| quote!(#mode));
    quote! {
        fn schema() -> ::keel::__macro::ComponentSchema {
            ::keel::__macro::ComponentSchema {
                name: <Self as ::keel::world::Component>::NAME.into(),
                doc: #doc.into(),
                was: ::std::vec![#(#was.into()),*],
                version: #version,
                presentation: #presentation,
                hosted: #hosted,
                authority: #authority,
                replicated: #replicated,
                starts_in: ::keel::world::Mode::#starts_in,
                ty: <Self as ::keel::__macro::Data>::ty(),
                ..::core::default::Default::default()
            }
        }
    }
}

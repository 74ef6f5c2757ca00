//! `#[derive(Class)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{DeriveInput, Ident, Visibility};

use crate::attributes::{TypeOptions, doc};
use crate::data;

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let ident = &input.ident;
    let syn::Data::Struct(body) = &input.data else {
        return Err(syn::Error::new(ident.span(), "a script is a struct"));
    };
    let data = data::expand(input)?;
    let part = |public: bool| -> Vec<&Ident> {
        let fields = body.fields.iter();
        let fields = fields.filter(|field| matches!(field.vis, Visibility::Public(_)) == public);
        fields.filter_map(|field| field.ident.as_ref()).collect()
    };
    let (public, private) = (part(true), part(false));
    if let Some(field) = public.iter().find(|field| **field == "enabled") {
        let message = "every script has `enabled` already; name this field otherwise";
        return Err(syn::Error::new(field.span(), message));
    }
    let options = TypeOptions::read(&input.attrs)?;
    let name = options.name(ident).map(|name| name.value());
    let name = name.unwrap_or_else(|_| ident.unraw().to_string());
    let (doc, was) = (doc(&input.attrs), &options.was);
    let names = public.iter().map(|field| field.unraw().to_string());
    let types = body
        .fields
        .iter()
        .filter(|field| matches!(field.vis, Visibility::Public(_)));
    let types = types.map(|field| &field.ty);
    Ok(quote! {
        #data
        #[allow(unused_variables)]
        impl ::keel::script::Class for #ident {
            const NAME: &'static str = #name;
            const DOC: &'static str = #doc;
            const WAS: &'static [&'static str] = &[#(#was),*];
            const PUBLIC: &'static [&'static str] = &[#(#names),*];
            const PUBLIC_SIZE: ::core::option::Option<usize> =
                ::keel::__macro::total_size(&[#(<#types as ::keel::__macro::Data>::SIZE),*]);
            #[inline(always)]
            fn pack_part(&self, public: bool, out: &mut impl ::keel::__macro::Sink) {
                match public {
                    true => { #(::keel::__macro::Data::pack(&self.#public, out);)* }
                    false => { #(::keel::__macro::Data::pack(&self.#private, out);)* }
                }
            }
            fn unpack_part(
                &mut self,
                public: bool,
                input: &mut &[u8],
            ) -> ::core::result::Result<(), ::keel::__macro::Malformed> {
                match public {
                    true => { #(self.#public = ::keel::__macro::Data::unpack(input)?;)* }
                    false => { #(self.#private = ::keel::__macro::Data::unpack(input)?;)* }
                }
                ::core::result::Result::Ok(())
            }
        }
    })
}

//! `#[derive(Data)]` and `#[derive(Message)]`.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{DataEnum, DeriveInput, Expr, Fields, Ident};

use crate::attributes::{FieldOptions, TypeOptions, doc};
use crate::open;

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    if !input.generics.params.is_empty() {
        let message = "a type with a schema cannot be generic";
        return Err(syn::Error::new_spanned(&input.generics, message));
    }
    match &input.data {
        syn::Data::Enum(variants) => expand_enum(&input.ident, variants),
        _ => expand_struct(input, &named_fields(input)?),
    }
}

pub fn expand_message(input: &DeriveInput) -> syn::Result<TokenStream> {
    let data = expand(input)?;
    let options = TypeOptions::read(&input.attrs)?;
    let ident = &input.ident;
    let (name, presentation) = (options.name(ident)?, options.presentation);
    let doc = doc(&input.attrs);
    Ok(quote! {
        #data
        impl ::keel::__macro::Message for #ident {
            const TOPIC: &'static str = #name;
            const PRESENTATION: bool = #presentation;
            const DOC: &'static str = #doc;
        }
    })
}

/// A struct's field with what its attributes say.
pub struct Member<'a> {
    pub ident: &'a Ident,
    pub ty: &'a syn::Type,
    doc: String,
    options: FieldOptions,
}

pub fn named_fields(input: &DeriveInput) -> syn::Result<Vec<Member<'_>>> {
    let refusal = || syn::Error::new(input.ident.span(), "expected a struct with named fields");
    let syn::Data::Struct(body) = &input.data else {
        return Err(refusal());
    };
    let fields = body.fields.iter();
    let fields = fields.filter(|field| field.ident != Some(open::field()));
    let members = fields.map(|field| {
        Ok(Member {
            ident: field.ident.as_ref().ok_or_else(refusal)?,
            ty: &field.ty,
            doc: doc(&field.attrs),
            options: FieldOptions::read(&field.attrs)?,
        })
    });
    members.collect()
}

fn expand_struct(input: &DeriveInput, members: &[Member]) -> syn::Result<TokenStream> {
    let (ident, rest) = (&input.ident, open::rest(input));
    let names: Vec<&Ident> = members.iter().map(|member| member.ident).collect();
    let types = members.iter().map(|member| member.ty);
    let descriptions = members.iter().map(describe);
    let default = default_impl(input, members);
    Ok(quote! {
        #default
        #[allow(unused_variables)]
        impl ::keel::__macro::Data for #ident {
            const SIZE: ::core::option::Option<usize> =
                ::keel::__macro::total_size(&[#(<#types as ::keel::__macro::Data>::SIZE),*]);
            fn ty() -> ::keel::__macro::Type {
                let defaults = <Self as ::core::default::Default>::default();
                ::keel::__macro::Type::Record(::std::vec![#(#descriptions),*])
            }
            #[inline]
            fn pack(&self, out: &mut impl ::keel::__macro::Sink) {
                #(::keel::__macro::Data::pack(&self.#names, out);)*
            }
            #[inline]
            fn unpack(input: &mut &[u8]) -> ::core::result::Result<Self, ::keel::__macro::Malformed> {
                ::core::result::Result::Ok(Self { #(#names: ::keel::__macro::Data::unpack(input)?,)* #rest })
            }
        }
    })
}

fn describe(member: &Member) -> TokenStream {
    let Member { ident, doc, .. } = member;
    let FieldOptions {
        required,
        was,
        unit,
        live,
        needs,
        holds,
        ..
    } = &member.options;
    let name = ident.unraw().to_string();
    let bound = |bound: &Option<Expr>| match bound {
        Some(value) => quote!(::core::option::Option::Some(f64::from(#value))),
        None => quote!(::core::option::Option::None),
    };
    let (min, max) = (bound(&member.options.min), bound(&member.options.max));
    quote! {{
        let mut field = ::keel::__macro::Field::with_default(#name, &defaults.#ident);
        field.doc = #doc.into();
        field.unit = #unit.into();
        field.needs = #needs.into();
        field.holds = #holds.into();
        field.was = ::std::vec![#(#was.into()),*];
        (field.min, field.max, field.live, field.required) = (#min, #max, #live, #required);
        field
    }}
}

fn default_impl(input: &DeriveInput, members: &[Member]) -> Option<TokenStream> {
    let (ident, rest) = (&input.ident, open::rest(input));
    members.iter().find(|m| m.options.default.is_some())?;
    let values = members.iter().map(|member| {
        let name = member.ident;
        match &member.options.default {
            Some(value) => quote!(#name: #value),
            None => quote!(#name: ::core::default::Default::default()),
        }
    });
    Some(quote! {
        impl ::core::default::Default for #ident {
            fn default() -> Self {
                Self { #(#values,)* #rest }
            }
        }
    })
}

fn expand_enum(ident: &Ident, body: &DataEnum) -> syn::Result<TokenStream> {
    let with_fields = |variant: &&syn::Variant| !matches!(variant.fields, Fields::Unit);
    if let Some(variant) = body.variants.iter().find(with_fields) {
        let message = "an enum with a schema cannot hold fields; put them in a struct beside it";
        return Err(syn::Error::new_spanned(variant, message));
    }
    let variants: Vec<&Ident> = body.variants.iter().map(|v| &v.ident).collect();
    let names = variants.iter().map(|v| v.to_string().to_snake_case());
    let indices: Vec<u32> = (0..).take(variants.len()).collect();
    Ok(quote! {
        impl ::keel::__macro::Data for #ident {
            const SIZE: ::core::option::Option<usize> = ::core::option::Option::Some(4);
            fn ty() -> ::keel::__macro::Type {
                ::keel::__macro::Type::Enum(::std::vec![#(#names.into()),*])
            }
            #[inline]
            fn pack(&self, out: &mut impl ::keel::__macro::Sink) {
                let index: u32 = match self { #(Self::#variants => #indices),* };
                ::keel::__macro::Data::pack(&index, out);
            }
            #[inline]
            fn unpack(input: &mut &[u8]) -> ::core::result::Result<Self, ::keel::__macro::Malformed> {
                match <u32 as ::keel::__macro::Data>::unpack(input)? {
                    #(#indices => ::core::result::Result::Ok(Self::#variants),)*
                    _ => ::core::result::Result::Err(::keel::__macro::Malformed),
                }
            }
        }
    })
}

//! `#[service]`: a trait becomes a function table, a client and a dispatcher.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::{FnArg, Ident, ItemTrait, Pat, ReturnType, TraitItem, TraitItemFn, Type};

use crate::attributes::TypeOptions;

struct Function<'a> {
    item: &'a TraitItemFn,
    exclusive: bool,
    context: &'a Type,
    names: Vec<&'a Ident>,
    types: Vec<&'a Type>,
    result: &'a Type,
}

pub fn expand(arguments: TokenStream, input: &ItemTrait) -> syn::Result<TokenStream> {
    let mut options = TypeOptions::default();
    syn::meta::parser(|meta| options.take(&meta)).parse2(arguments)?;
    let (ident, visibility) = (&input.ident, &input.vis);
    let name = options.name(ident)?;
    let version = options.version.as_ref().map_or(quote!(1), |v| quote!(#v));
    let functions: Vec<Function> = input.items.iter().map(read).collect::<syn::Result<_>>()?;
    let Some(Function { context, .. }) = functions.first() else {
        return Err(syn::Error::new(ident.span(), "a service needs a function"));
    };
    let client = format_ident!("{ident}Client");
    let client_doc = format!("Calls whichever module provides [`{ident}`] at the time.");
    let signatures = functions.iter().map(signature);
    let methods = (0..).zip(&functions).map(client_method);
    let arms = (0..)
        .zip(&functions)
        .map(|entry| dispatch_arm(ident, entry));
    Ok(quote! {
        #input

        #[doc = #client_doc]
        #[derive(Clone, Copy)]
        #visibility struct #client<'a>(::keel::__macro::Handle<'a>);

        #[allow(dead_code)]
        impl #client<'_> { #(#methods)* }

        impl ::keel::__macro::Service for dyn #ident {
            const NAME: &'static str = #name;
            const VERSION: u32 = #version;
            type Client<'a> = #client<'a>;
            fn signatures() -> ::std::vec::Vec<::keel::__macro::Signature> {
                ::std::vec![#(#signatures),*]
            }
            fn client(handle: ::keel::__macro::Handle<'_>) -> #client<'_> {
                #client(handle)
            }
        }

        impl<P: #ident> ::keel::__macro::Dispatch<P, #context> for dyn #ident {
            #[allow(unused_mut, unused_variables)]
            fn dispatch(
                __provider: &::core::cell::RefCell<P>,
                __context: &#context,
                __function: u32,
                mut __input: &[u8],
            ) -> ::keel::__macro::Result<::std::vec::Vec<u8>> {
                match __function {
                    #(#arms)*
                    _ => ::core::result::Result::Err(::keel::__macro::Malformed.into()),
                }
            }
        }
    })
}

fn read(item: &TraitItem) -> syn::Result<Function<'_>> {
    let shape = "expected `fn name(&self, context: &Context, argument: Type, ...) -> Result<T>`";
    let refusal = || syn::Error::new_spanned(item, shape);
    let TraitItem::Fn(item) = item else {
        return Err(refusal());
    };
    let receiver = item.sig.receiver().ok_or_else(refusal)?;
    let mut arguments = item.sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(argument) => Some(argument),
        FnArg::Receiver(_) => None,
    });
    let (Some(Type::Reference(context)), ReturnType::Type(_, result)) =
        (arguments.next().map(|a| &*a.ty), &item.sig.output)
    else {
        return Err(refusal());
    };
    let (mut names, mut types) = (Vec::new(), Vec::new());
    for argument in arguments {
        let Pat::Ident(name) = &*argument.pat else {
            return Err(refusal());
        };
        names.push(&name.ident);
        types.push(&*argument.ty);
    }
    Ok(Function {
        item,
        exclusive: receiver.mutability.is_some(),
        context: &context.elem,
        names,
        types,
        result,
    })
}

/// The type behind a reference, or the type itself.
fn referent(ty: &Type) -> &Type {
    match ty {
        Type::Reference(reference) => &reference.elem,
        owned => owned,
    }
}

fn signature(function: &Function) -> TokenStream {
    let name = function.item.sig.ident.unraw().to_string();
    let optional = function.item.default.is_some();
    // A default body that ignores an argument spells it `_name`, which is the same argument.
    let names = (function.names.iter()).map(|n| n.unraw().to_string().trim_matches('_').to_owned());
    let types = function.types.iter().copied().map(referent);
    let result = function.result;
    quote! {
        ::keel::__macro::Signature {
            name: #name.into(),
            optional: #optional,
            params: ::keel::__macro::Type::Record(::std::vec![#(
                ::keel::__macro::Field::new(#names, <#types as ::keel::__macro::Argument>::described())
            ),*]),
            result: <<#result as ::keel::__macro::Returned>::Value as ::keel::__macro::Data>::ty(),
        }
    }
}

fn client_method((index, function): (u32, &Function)) -> TokenStream {
    let Function {
        names,
        types,
        result,
        item,
        ..
    } = function;
    let ident = &item.sig.ident;
    let docs = item.attrs.iter().filter(|a| a.path().is_ident("doc"));
    let packing = names.iter().zip(types).map(|(name, ty)| match ty {
        Type::Reference(_) => quote!(::keel::__macro::Argument::put(#name, &mut __input);),
        _ => quote!(::keel::__macro::Data::pack(&#name, &mut __input);),
    });
    // Growing from nothing would cost most calls several allocations.
    let capacity: usize = if names.is_empty() { 0 } else { 128 };
    quote! {
        #(#docs)*
        #[allow(unused_mut)]
        pub fn #ident(&self, #(#names: #types),*) -> #result {
            let mut __input = ::std::vec::Vec::<u8>::with_capacity(#capacity);
            #(#packing)*
            self.0.call(#index, &__input)
        }
    }
}

fn dispatch_arm(service: &Ident, (index, function): (u32, &Function)) -> TokenStream {
    let Function { names, types, .. } = function;
    let ident = &function.item.sig.ident;
    let unpacking = names.iter().zip(types).map(|(name, ty)| match ty {
        Type::Reference(reference) => {
            let ty = &reference.elem;
            quote!(let #name = &*<#ty as ::keel::__macro::Argument>::take(&mut __input)?;)
        }
        _ => quote!(let #name = <#ty as ::keel::__macro::Data>::unpack(&mut __input)?;),
    });
    let provider = if function.exclusive {
        quote!(&mut *::keel::__macro::enter_mut(__provider)?)
    } else {
        quote!(&*::keel::__macro::enter(__provider)?)
    };
    quote! {
        #index => {
            #(#unpacking)*
            let __result = <P as #service>::#ident(#provider, __context, #(#names),*)?;
            ::core::result::Result::Ok(::keel::__macro::Data::to_bytes(&__result))
        }
    }
}

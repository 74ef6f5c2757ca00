//! Reads `#[keel(...)]` and doc attributes.

use syn::meta::ParseNestedMeta;
use syn::{Attribute, Expr, Ident, Lit, LitInt, LitStr, Path};

/// What `#[keel(...)]` says about a whole type.
#[derive(Default)]
pub struct TypeOptions {
    name: Option<LitStr>,
    pub was: Vec<LitStr>,
    pub version: Option<LitInt>,
    pub migrate: Option<Path>,
    pub presentation: bool,
    pub hosted: bool,
    pub authority: bool,
    pub replicated: bool,
    /// A variant of `Mode`.
    pub starts_in: Option<Ident>,
}

impl TypeOptions {
    pub fn read(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut options = Self::default();
        each_option(attributes, |meta| options.take(&meta))?;
        Ok(options)
    }

    pub fn take(&mut self, meta: &ParseNestedMeta) -> syn::Result<()> {
        match key(meta).as_str() {
            "name" => self.name = Some(meta.value()?.parse()?),
            "was" => self.was.push(meta.value()?.parse()?),
            "version" => self.version = Some(meta.value()?.parse()?),
            "migrate" => self.migrate = Some(meta.value()?.parse()?),
            "presentation" => self.presentation = true,
            "hosted" => self.hosted = true,
            "authority" => self.authority = true,
            "replicated" => self.replicated = true,
            "starts_in" => self.starts_in = Some(mode(&meta.value()?.parse()?)?),
            _ => {
                return Err(meta.error(
                    "expected name, was, version, migrate, presentation, hosted, authority, \
                     replicated or starts_in",
                ));
            }
        }
        Ok(())
    }

    /// The name is never taken from the Rust identifier, so that renaming a type breaks no file.
    pub fn name(&self, of: &Ident) -> syn::Result<&LitStr> {
        self.name.as_ref().ok_or_else(|| {
            let advice = "give it a lasting name, such as #[keel(name = \"my_game.health\")]";
            syn::Error::new(of.span(), advice)
        })
    }
}

/// What `#[keel(...)]` says about one field.
#[derive(Default)]
pub struct FieldOptions {
    pub default: Option<Expr>,
    pub required: bool,
    pub was: Vec<LitStr>,
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    pub unit: String,
    pub live: bool,
    pub needs: String,
    pub holds: String,
}

impl FieldOptions {
    pub fn read(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut options = Self::default();
        each_option(attributes, |meta| {
            match key(&meta).as_str() {
                "default" => options.default = Some(meta.value()?.parse()?),
                "required" => options.required = true,
                "was" => options.was.push(meta.value()?.parse()?),
                "min" => options.min = Some(meta.value()?.parse()?),
                "max" => options.max = Some(meta.value()?.parse()?),
                "unit" => options.unit = meta.value()?.parse::<LitStr>()?.value(),
                "live" => options.live = true,
                "needs" => options.needs = meta.value()?.parse::<LitStr>()?.value(),
                "holds" => options.holds = meta.value()?.parse::<LitStr>()?.value(),
                _ => {
                    return Err(meta.error(
                        "expected default, required, was, min, max, unit, live, needs or holds",
                    ));
                }
            }
            Ok(())
        })?;
        Ok(options)
    }
}

/// The doc comment as one line.
pub fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("doc"))
        .filter_map(
            |attribute| match &attribute.meta.require_name_value().ok()?.value {
                Expr::Lit(syn::ExprLit {
                    lit: Lit::Str(text),
                    ..
                }) => Some(text.value().trim().to_owned()),
                _ => None,
            },
        );
    let lines: Vec<String> = lines.filter(|line| !line.is_empty()).collect();
    lines.join(" ")
}

fn mode(name: &LitStr) -> syn::Result<Ident> {
    let variant = match &*name.value() {
        "edit" => "Edit",
        "simulate" => "Simulate",
        "play" => "Play",
        _ => {
            return Err(syn::Error::new(
                name.span(),
                "expected edit, simulate or play",
            ));
        }
    };
    Ok(Ident::new(variant, name.span()))
}

fn key(meta: &ParseNestedMeta) -> String {
    let ident = meta.path.get_ident();
    ident.map(Ident::to_string).unwrap_or_default()
}

fn each_option(
    attributes: &[Attribute],
    mut take: impl FnMut(ParseNestedMeta) -> syn::Result<()>,
) -> syn::Result<()> {
    attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("keel"))
        .try_for_each(|attribute| attribute.parse_nested_meta(&mut take))
}

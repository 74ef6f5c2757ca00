//! Faults that compiling cannot see: in the files that nodes name, and in a save that could not be
//! imported, whose last good version is what gets compiled.

use keel::Type;
use keel::prelude::*;
use keel::schema::Problem;
use keel::standard::assets::Assets;

use crate::tree::{Argument, Fault, Program, Source};

/// What keeps the latest save of each of these files from being read.
pub fn refused_saves(ctx: &Context, sources: &[Source]) -> Vec<Fault> {
    let refusal = |source: &Source| {
        let params = Value::map([("path", source.asset.to_value())]);
        // Another provider of assets may lack the command.
        let verdict = ctx.command_now("asset.check", &params).ok()?;
        let mut errors = verdict
            .get("errors")?
            .items()
            .iter()
            .filter_map(Value::as_str);
        let own = errors.find(|error| error.starts_with(&format!("{}:", source.path)))?;
        Some(Fault::of_file(source.path.clone(), own.to_owned()))
    };
    let loaded = sources.iter().filter(|source| source.error.is_empty());
    loaded.filter_map(refusal).collect()
}

/// The parameters that name a missing or broken asset, or one of another kind.
pub fn bad_references(ctx: &Context, program: &Program) -> Vec<Fault> {
    let mut faults = Vec::new();
    for part in &program.parts {
        let Some(hosted) = part.hosted() else {
            continue;
        };
        for (field, argument) in hosted.ty.params.fields().iter().zip(&hosted.arguments) {
            let Argument::Packed(bytes) = argument else {
                continue;
            };
            let mut assets = Vec::new();
            _ = field.ty.walk(&mut &bytes[..], &mut |ty, packed| {
                if matches!(ty, Type::Asset) {
                    assets.extend(String::from_bytes(packed).map(Asset));
                }
            });
            for cause in assets
                .iter()
                .filter_map(|asset| objection(ctx, asset, &field.holds))
            {
                let problem = Problem::new(cause).within(&*field.name).within("params");
                faults.push(Fault {
                    path: Some(part.path.clone()),
                    ..program.fault(&part.place, &problem)
                });
            }
        }
    }
    faults
}

fn objection(ctx: &Context, asset: &Asset, kind: &str) -> Option<String> {
    // Only a running game can tell whether a module will make it.
    if asset.0.is_empty() || asset.0.starts_with("memory:") {
        return None;
    }
    match ctx.service::<dyn Assets>().data(asset) {
        Ok(found) if kind.is_empty() || found.kind == kind => None,
        Ok(found) => Some(format!(
            "this takes a {kind}, and {asset} is a {}",
            found.kind
        )),
        Err(error) => Some(error.to_string()),
    }
}

//! What a module provides and requires, as it tells the kernel. This runs the library's code, so
//! only packing asks.

use std::collections::BTreeMap;
use std::path::Path;

use keel::prelude::*;

use crate::manifest::Manifest;

/// The extension point that component types extend.
const COMPONENTS: &str = "world.component";

#[derive(Data, Clone, Default)]
pub struct Provides {
    /// With their versions.
    services: BTreeMap<String, u32>,
    /// The component types that it declares.
    components: Vec<String>,
    /// Its extensions' names, by extension point.
    extensions: BTreeMap<String, Vec<String>>,
    /// Its commands.
    commands: Vec<String>,
    /// The topics that it sends or receives.
    topics: Vec<String>,
}

/// The parts of a manifest that come from the module itself.
pub fn describe(ctx: &Context, library: &Path) -> Result<Manifest> {
    let params = Value::map([("library", library.display().to_string().into())]);
    let module = ctx.command_now("module.describe", &params)?;
    let mut manifest = Manifest {
        name: name_of(&module)?.to_lowercase(),
        provides: provides(&module)?,
        ..Manifest::default()
    };
    for import in field(&module, "imports").items() {
        let (service, version) = table(import)?;
        match bool::from_value(field(import, "required"))? {
            _ if service == "kernel" => None,
            true => manifest.requires.insert(service, version),
            false => manifest.uses.insert(service, version),
        };
    }
    Ok(manifest)
}

fn provides(module: &Value) -> Result<Provides> {
    let names = |list: &str| {
        let items = field(module, list).items().iter();
        let public = items.filter(|item| *field(item, "internal") != Value::Bool(true));
        public.map(name_of).collect::<Result<Vec<_>>>()
    };
    let mut provides = Provides {
        commands: names("commands")?,
        topics: names("topics")?,
        ..Provides::default()
    };
    for export in field(module, "exports").items() {
        let (service, version) = table(export)?;
        match field(export, "extension").as_str().map(str::to_owned) {
            None => _ = provides.services.insert(service, version),
            Some(name) if service == COMPONENTS => provides.components.push(name),
            Some(name) => provides.extensions.entry(service).or_default().push(name),
        }
    }
    Ok(provides)
}

fn table(holder: &Value) -> Result<(String, u32)> {
    let table = field(holder, "table");
    let service = String::from_value(field(table, "service"))?;
    Ok((service, u32::from_value(field(table, "version"))?))
}

fn name_of(item: &Value) -> Result<String> {
    String::from_value(field(item, "name"))
}

fn field<'a>(record: &'a Value, key: &str) -> &'a Value {
    record.get(key).unwrap_or(&Value::Null)
}

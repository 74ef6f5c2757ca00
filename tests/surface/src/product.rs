//! The schemas of the built kernel and standard modules.

use std::collections::BTreeMap;
use std::fs;

use keel::world::provider::{ComponentSchema, ComponentType, Declared};
use keel::{Data, Result, Service, Type, Value};
use keel_abi::kernel::Kernel;
use keel_abi::manifest::{Command, Manifest, Table, Topic};
use keel_tests::{Game, Project, json, library, repository};

/// Everything by its name.
#[derive(Clone, Default)]
pub struct Product {
    /// Each with its module's name.
    pub commands: BTreeMap<String, (String, Command)>,
    /// The component types.
    pub components: BTreeMap<String, ComponentSchema>,
    /// The topics.
    pub topics: BTreeMap<String, Topic>,
    /// The settings of every module, be they empty.
    pub settings: BTreeMap<String, Type>,
    /// The services and extension points, and the kernel's own table.
    pub tables: BTreeMap<String, Table>,
    /// The module that provides each service.
    pub providers: BTreeMap<String, String>,
    /// The parameters of each type of tree node.
    pub nodes: BTreeMap<String, Type>,
    /// The text of the C header.
    pub header: String,
}

impl Product {
    /// Asks a running engine, and each library under `modules/`.
    pub fn read() -> Result<Self> {
        let (project, root) = (Project::default(), repository());
        let mut game = project.launch_with(&["simulation"]);
        let mut product = Self {
            header: fs::read_to_string(root.join("sdk/c/keel.h"))?,
            ..Self::default()
        };
        product.add_kernel(&mut game)?;
        (keel::standard::schemas().into_iter()).for_each(|schema| product.add_component(schema));
        let folders = fs::read_dir(root.join("modules"))?.map(|entry| Ok(entry?.file_name()));
        let mut folders = folders.collect::<Result<Vec<_>>>()?;
        folders.sort();
        for folder in folders {
            let params = json!({"library": library(&format!("keel_{}", folder.display()))});
            let manifest = ask(&mut game, "module.describe", params)?;
            product.add_module(Manifest::from_value(&manifest)?)?;
        }
        for node in ask(&mut game, "bt.nodes", json!({}))?.items() {
            let node = Command::from_value(&Value::map(
                ["name", "params"].map(|key| (key, node.get(key).cloned().unwrap_or_default())),
            ))?;
            product.nodes.insert(node.name, node.params);
        }
        Ok(product)
    }

    fn add_kernel(&mut self, game: &mut Game) -> Result<()> {
        for listed in ask(game, "kernel.commands", json!({}))?.items() {
            if listed.get("module").and_then(Value::as_str) == Some("kernel") {
                self.add_command("kernel", Command::from_value(listed)?);
            }
        }
        self.add_table(Table {
            service: <dyn Kernel>::NAME.to_owned(),
            version: <dyn Kernel>::VERSION,
            functions: <dyn Kernel>::signatures(),
        });
        Ok(())
    }

    fn add_module(&mut self, manifest: Manifest) -> Result<()> {
        let module = manifest.name;
        for command in manifest.commands {
            self.add_command(&module, command);
        }
        for topic in manifest.topics {
            let size = |topic: &Topic| topic.ty.fields().len();
            keep_fullest(&mut self.topics, topic.name.clone(), topic, size);
        }
        for export in manifest.exports {
            let service = &export.table.service;
            if service == <dyn ComponentType>::NAME {
                self.add_component(Declared::from_value(&export.info)?.schema);
            } else if export.extension.is_none() {
                self.providers.insert(service.clone(), module.clone());
            }
            self.add_table(export.table);
        }
        (manifest.imports.into_iter()).for_each(|import| self.add_table(import.table));
        self.settings.insert(module, manifest.settings);
        Ok(())
    }

    fn add_command(&mut self, module: &str, command: Command) {
        (self.commands).insert(command.name.clone(), (module.to_owned(), command));
    }

    fn add_component(&mut self, schema: ComponentSchema) {
        let size = |schema: &ComponentSchema| schema.ty.fields().len();
        keep_fullest(&mut self.components, schema.name.clone(), schema, size);
    }

    fn add_table(&mut self, table: Table) {
        let size = |table: &Table| table.functions.len();
        keep_fullest(&mut self.tables, table.service.clone(), table, size);
    }
}

/// Several modules may know a thing, and some only a part of it.
fn keep_fullest<T>(all: &mut BTreeMap<String, T>, name: String, new: T, size: fn(&T) -> usize) {
    if all.get(&name).is_none_or(|known| size(known) < size(&new)) {
        all.insert(name, new);
    }
}

fn ask(game: &mut Game, command: &str, params: serde_json::Value) -> Result<Value> {
    let result = game.try_call(command, params).map_err(keel::Error::new)?;
    Ok(serde_json::from_value(result)?)
}

//! The files that one load reaches: a scene, and its prefabs at any depth.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use keel::prelude::*;
use keel::schema::Problem;
use keel::standard::assets::{Assets, Text};
use keel::world::provider::ComponentType;
use keel::yaml::Document;

use super::file::SceneFile;
use crate::store::{MAX_ENTITIES, Store};

/// How deep prefabs may hold other prefabs.
const MAX_NESTING: usize = 32;
/// A few small files that each use the next many times would otherwise fill the memory.
const MAX_PREFAB_ENTITIES: usize = 250_000;
/// The most text that a file may stand for, with each instance written out.
const MAX_EXPANDED_BYTES: usize = 1 << 30;

/// A file with the prefab of each of its entries.
pub struct Source {
    pub file: SceneFile,
    pub prefabs: Vec<Option<Rc<Source>>>,
    /// How many entities it makes.
    pub size: usize,
    /// Its own name, and that of each prefab that it reaches.
    pub uses: BTreeSet<String>,
    /// Its length, with that of each use of a prefab.
    bytes: usize,
}

pub struct Library<'a> {
    ctx: &'a Context,
    /// The text of each prefab. One that isn't here is asked of `assets`, and added.
    pub texts: BTreeMap<String, String>,
    sources: BTreeMap<Asset, Rc<Source>>,
    /// The prefabs being read, outermost first.
    chain: Vec<Asset>,
}

impl<'a> Library<'a> {
    pub fn new(ctx: &'a Context, texts: BTreeMap<String, String>) -> Self {
        Self {
            ctx,
            texts,
            sources: BTreeMap::new(),
            chain: Vec::new(),
        }
    }

    /// Reads a file's prefabs, and brings its components up to their current versions.
    pub fn link(&mut self, store: &Store, mut file: SceneFile) -> Result<Source> {
        self.migrate(store, &mut file)?;
        let (mut prefabs, mut size) = (
            Vec::<Option<Rc<Source>>>::with_capacity(file.entries.len()),
            0,
        );
        let mut bytes = file.document.text.len();
        let most = match self.chain.is_empty() {
            true => MAX_ENTITIES,
            false => MAX_PREFAB_ENTITIES,
        };
        for (at, entry) in file.entries.iter().enumerate() {
            let at_key = |cause| file.explain(at, Problem::new(cause).within("prefab"));
            let prefab = entry
                .instance
                .as_ref()
                .map(|i| self.prefab(store, &i.prefab));
            let prefab = prefab.transpose().map_err(at_key)?;
            size += prefab.as_ref().map_or(1, |prefab| prefab.size);
            bytes += prefab.as_ref().map_or(0, |prefab| prefab.bytes);
            if size > most {
                let limit = format_args!("this makes over {most} entities, the limit");
                return Err(at_key(Error::invalid(limit)));
            }
            if bytes > MAX_EXPANDED_BYTES {
                let limit = "with each instance written out, this is past the limit of 1 GB";
                return Err(at_key(Error::invalid(limit)));
            }
            prefabs.push(prefab);
        }
        let mut uses = BTreeSet::from([file.document.name.clone()]);
        for prefab in prefabs.iter().flatten() {
            if !uses.contains(&prefab.file.document.name) {
                uses.extend(prefab.uses.iter().cloned());
            }
        }
        Ok(Source {
            uses,
            file,
            prefabs,
            size,
            bytes,
        })
    }

    pub fn prefab(&mut self, store: &Store, asset: &Asset) -> Result<Rc<Source>> {
        if let Some(source) = self.sources.get(asset) {
            return Ok(Rc::clone(source));
        }
        if self.chain.contains(asset) {
            return Err(Error::invalid(format_args!(
                "the prefab `{asset}` includes itself"
            )));
        }
        if self.chain.len() >= MAX_NESTING {
            return Err(Error::invalid(format_args!(
                "prefabs nest at most {MAX_NESTING} deep"
            )));
        }
        if !self.texts.contains_key(&asset.0) {
            let Text { text, .. } = self.ctx.service::<dyn Assets>().get(asset)?;
            self.texts.insert(asset.0.clone(), text);
        }
        let (name, text) = (asset.0.clone(), self.texts[&asset.0].clone());
        let file = SceneFile::parse(Document { name, text })?;
        if file.root().is_none() {
            return Err(Error::invalid("a prefab needs an entity without a parent").at(asset));
        }
        self.chain.push(asset.clone());
        let source = self.link(store, file);
        self.chain.pop();
        let source = Rc::new(source?);
        self.sources.insert(asset.clone(), Rc::clone(&source));
        Ok(source)
    }

    fn migrate(&self, store: &Store, file: &mut SceneFile) -> Result<()> {
        for (name, &from) in &file.versions {
            let kind = store.find_kind(name).map(|kind| &store.kinds[kind]);
            let Some(kind) = kind.filter(|kind| kind.typed && kind.schema.version != from) else {
                continue;
            };
            let at_key = |cause: String| {
                (file.document).explain(&Problem::new(cause).within(&**name).within("versions"))
            };
            if from > kind.schema.version {
                let (ours, advice) = (kind.schema.version, "update the module that declares it");
                return Err(at_key(format!(
                    "version {from} is newer than {ours}; {advice}"
                )));
            }
            let Some(migrator) = kind.migrator else {
                continue;
            };
            let patches = file.entries.iter_mut().flat_map(|entry| {
                let overrides = entry.instance.iter_mut().flat_map(|i| &mut i.overrides);
                overrides
                    .map(|(_, patch, _)| patch)
                    .chain([&mut entry.patch])
            });
            let components = patches.flat_map(|patch| &mut patch.components);
            let mut rows: Vec<&mut Value> = (components.filter(|(other, _)| other == name))
                .map(|(_, row)| row)
                .collect();
            let old = rows.iter_mut().map(|row| std::mem::take(*row)).collect();
            let new = self
                .ctx
                .extension::<dyn ComponentType>(migrator)
                .migrate(from, old);
            let new = new.map_err(|error| at_key(format!("cannot migrate it: {error}")))?;
            rows.into_iter().zip(new).for_each(|(row, new)| *row = new);
        }
        Ok(())
    }
}

//! The slow half of a swap: reading the config, and loading and checking libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use keel_abi::boundary::Header;
use keel_abi::{Error, Result, Value};
use xxhash_rust::xxh3::xxh3_64;

use crate::config::{Config, ModuleConfig, Source};
use crate::lineup::Member;
use crate::loader::{Copies, Image};
use crate::workers::Workers;

/// What to load again, as one transaction.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Order {
    /// The config, and the libraries that are new in it.
    pub config: bool,
    /// These modules, where the file is not one that has been tried.
    pub modules: BTreeSet<String>,
    /// Whether those modules are swapped whatever their files hold.
    pub forced: bool,
}

impl Order {
    pub fn config() -> Self {
        Self {
            config: true,
            ..Self::default()
        }
    }

    pub fn module(name: &str, forced: bool) -> Self {
        Self {
            config: false,
            modules: [name.to_owned()].into(),
            forced,
        }
    }

    /// An order for each module, and then one for the config.
    pub fn parts(&self) -> Vec<Self> {
        let modules = (self.modules.iter()).map(|name| Self::module(name, self.forced));
        modules.chain(self.config.then(Self::config)).collect()
    }
}

/// The content hash of the library last tried for each module.
pub type Tried = BTreeMap<String, u64>;

pub struct Prepared {
    /// The config that was used, if it could be read.
    pub config: Option<Arc<Config>>,
    /// Every module, in the config's order.
    pub members: Result<Vec<Member>>,
    pub tried: Tried,
}

/// What preparing needs, which never changes.
pub struct Workshop {
    pub source: Source,
    pub copies: Copies,
    /// A thread of its own, so that a swap never queues behind modules' jobs.
    pub loader: Workers,
    linked: Vec<Arc<Image>>,
}

impl Workshop {
    pub fn new(source: Source, linked: &[&'static Header]) -> Result<Self> {
        let linked = linked.iter().map(|h| Image::linked(h).map(Arc::new));
        let loader = Workers::start("keel-loader", 1)?;
        Ok(Self {
            source,
            copies: Copies::new(loader.clone())?,
            loader,
            linked: linked.collect::<Result<_>>()?,
        })
    }

    /// Another config as one value, with the library that each of its modules would run from.
    pub fn flatten(&self, source: &Source) -> Result<Value> {
        let config = Config::read(source)?;
        config.flat(|module| {
            let draft = Draft {
                workshop: self,
                config: &config,
                module,
                current: None,
            };
            Ok(match draft.origin(&Order::config())? {
                Origin::Library(library) => Some(library),
                Origin::Linked(_) => None,
            })
        })
    }

    /// Works out the modules that should run. `config` is read anew if there is none.
    pub fn prepare(
        &self,
        order: &Order,
        config: Option<Arc<Config>>,
        running: &[Member],
        mut tried: Tried,
    ) -> Prepared {
        let config = config.map_or_else(|| Config::read(&self.source).map(Arc::new), Ok);
        let members = config.clone().and_then(|config| {
            let mut draft = |module: &ModuleConfig| {
                let draft = Draft {
                    workshop: self,
                    config: &config,
                    module,
                    current: running.iter().find(|member| member.name == module.name),
                };
                draft.member(order, &mut tried)
            };
            if order.config {
                return config.modules.iter().map(draft).collect();
            }
            // The others stay as they run, which after a rollback is not as they are configured.
            let members = running.iter().map(|member| {
                let module = config.modules.iter().find(|m| m.name == member.name);
                let ordered = module.filter(|module| order.modules.contains(&module.name));
                ordered.map_or_else(|| Ok(member.clone()), &mut draft)
            });
            members.collect()
        });
        Prepared {
            config: config.ok(),
            members,
            tried,
        }
    }
}

enum Origin {
    Library(PathBuf),
    Linked(Arc<Image>),
}

/// One module on its way into a lineup.
struct Draft<'a> {
    workshop: &'a Workshop,
    config: &'a Config,
    module: &'a ModuleConfig,
    current: Option<&'a Member>,
}

impl Draft<'_> {
    fn member(&self, order: &Order, tried: &mut Tried) -> Result<Member> {
        let name = &self.module.name;
        let (library, image) = match self.origin(order)? {
            Origin::Linked(image) => (None, image),
            Origin::Library(library) => {
                let place = format!("cannot load `{name}` from {}", library.display());
                let image = self.image(&library, order, tried);
                // `Invalid` is kept for a build that loads and doesn't fit.
                (Some(library), image.map_err(|e| Error::new(e).at(place))?)
            }
        };
        let settings = self.module.settings(&image.manifest.settings)?;
        let swapped = self.current.is_none_or(|current| {
            let reconfigured = current.settings != settings && !image.manifest.pinned;
            !Arc::ptr_eq(&current.image, &image) || reconfigured || self.forced(order)
        });
        Ok(Member {
            name: name.clone(),
            generation: self.current.map_or(0, |m| m.generation) + u64::from(swapped),
            library,
            image,
            settings,
        })
    }

    fn origin(&self, order: &Order) -> Result<Origin> {
        let (module, folders) = (self.module, &self.config.library_paths);
        // A module keeps the file that was found for it, which a build may be replacing.
        let kept = self.current.filter(|_| !order.config);
        let kept = kept.and_then(|kept| kept.library.as_ref());
        if let Some(library) = module.library.as_ref().or(kept) {
            return Ok(Origin::Library(library.clone()));
        }
        let linked = &self.workshop.linked;
        let names = linked.iter().map(|image| &*image.manifest.name);
        let Some(position) = names.clone().position(|name| name == module.sought) else {
            let found = module.search(folders).map(Origin::Library);
            return found.map_err(|error| module.misspelling(names).unwrap_or(error));
        };
        Ok(match module.search(&folders[..self.config.before_engine]) {
            Ok(library) => Origin::Library(library),
            Err(_) => Origin::Linked(Arc::clone(&linked[position])),
        })
    }

    fn forced(&self, order: &Order) -> bool {
        order.forced && order.modules.contains(&self.module.name)
    }

    fn image(&self, library: &Path, order: &Order, tried: &mut Tried) -> Result<Arc<Image>> {
        let name = &self.module.name;
        let same_file = |member: &&Member| member.library.as_deref() == Some(library);
        let kept = self
            .current
            .filter(same_file)
            .filter(|_| !self.forced(order));
        let changed = order.modules.contains(name);
        if let Some(kept) = kept.filter(|_| !changed || !library.exists()) {
            return Ok(Arc::clone(&kept.image));
        }
        if !library.is_file() {
            return Err(Error::invalid("there is no such file"));
        }
        let bytes = std::fs::read(library)?;
        let hash = xxh3_64(&bytes);
        match kept.filter(|_| tried.get(name) == Some(&hash)) {
            Some(kept) => Ok(Arc::clone(&kept.image)),
            None => {
                tried.insert(name.clone(), hash);
                Image::load(library, &bytes, hash, &self.workshop.copies).map(Arc::new)
            }
        }
    }
}

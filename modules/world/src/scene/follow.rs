//! Follows the open scene's file. When someone else changes it, the old and the new text go into
//! one journaled edit. A timeline's rewind gets the same edit again, from the text that it goes back to.

use std::collections::BTreeMap;

use keel::FileChanged;
use keel::prelude::*;
use keel::timeline::{Source, SourceInfo};
use keel::yaml::Document;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::file::SceneFile;
use super::{Loaded, revision};
use crate::WorldModule;
use crate::store::Store;

const REVISE: &str = "scene.revise";
/// How many earlier texts are kept for a rewind to go back to, and how large they may be together.
const MAX_EARLIER: (usize, usize) = (64, 64 << 20);

#[derive(Data, Clone, Default)]
pub struct Following {
    /// The newest is last.
    baselines: Vec<Baseline>,
    /// Whether the file has changed since it was last read.
    stale: bool,
    /// The digest of the text that was last refused.
    refused: u64,
    /// The scenes whose files have changed while they were open.
    revised: BTreeMap<String, Revised>,
}

/// The digests of a file's first text and of its latest.
#[derive(Data, Clone, Default)]
struct Revised {
    first: u64,
    latest: u64,
}

/// A text of a scene that the world has been brought up to.
#[derive(Data, Clone, Default)]
struct Baseline {
    /// What the ledger has as its `scene` while this is the open one.
    stamp: u64,
    name: String,
    text: String,
    /// The entity of each entry. Empty if the text gives every id.
    entities: Vec<Entity>,
}

#[derive(Data, Clone, Default)]
struct Revise {
    /// What messages call the scene.
    name: String,
    /// The old text, as YAML.
    #[keel(required)]
    before: String,
    /// The new text.
    #[keel(required)]
    after: String,
    /// The entity of each entry of the old text, unless that gives their ids.
    entities: Vec<Entity>,
}

pub fn declare(module: &mut Declaration<WorldModule>) {
    let doc = "Applies what differs between two texts of the open scene.";
    module.command(Command::edit(REVISE, doc).internal(), revise);
    module.on(notice);
    module.system(Phase::Frame, follow);
    let edits = vec![REVISE.to_owned()];
    module.extends::<dyn Source>(
        "scene",
        &SourceInfo {
            edits,
            ..Default::default()
        },
    );
}

impl Source for WorldModule {
    fn edition(&self, _: &Context) -> Result<u64> {
        let revised = &self.session.borrow().following.revised;
        Ok((revised.values()).fold(0, |edition, file| edition ^ file.first ^ file.latest))
    }

    /// A snapshot holds all that came of a scene, so a replay needs none.
    fn versions(&self, _: &Context) -> Result<BTreeMap<String, u64>> {
        Ok(BTreeMap::new())
    }

    fn catch_up(&self, ctx: &Context) -> Result<()> {
        {
            let following = &mut self.session.borrow_mut().following;
            let open = following
                .open(&*self.store()?)
                .map(|open| open.name.clone());
            following.stale |= open.is_some_and(|name| following.revised.contains_key(&name));
        }
        follow(self, ctx)
    }
}

impl Following {
    /// Makes a text the open scene's.
    pub(super) fn advance(&mut self, store: &mut Store, document: Document, entities: Vec<Entity>) {
        let Document { name, text } = document;
        let seed = xxh3_64_with_seed(name.as_bytes(), store.ledger.scene);
        let stamp = xxh3_64_with_seed(text.as_bytes(), seed);
        (store.ledger.scene, self.refused) = (stamp, 0);
        self.baselines.retain(|baseline| baseline.stamp != stamp);
        let bytes = |earlier: &[Baseline]| earlier.iter().map(|b| b.text.len()).sum::<usize>();
        while self.baselines.len() > MAX_EARLIER.0 || bytes(&self.baselines) > MAX_EARLIER.1 {
            self.baselines.remove(0);
        }
        self.baselines.push(Baseline {
            stamp,
            name,
            text,
            entities,
        });
    }

    /// Notes what `scene.save` wrote, which is no change to bring in.
    /// With `adopt`, that file is the open scene's from now on.
    pub fn saved(&mut self, store: &Store, Document { name, text }: Document, adopt: bool) {
        if adopt && self.open(store).is_none() {
            self.baselines.push_mut(Baseline::default()).stamp = store.ledger.scene;
        }
        if let Some(open) = self.open(store).filter(|open| adopt || open.name == name) {
            (open.name, open.text, open.entities) = (name, text, Vec::new());
        }
    }

    /// The open scene's file, or what stood for it when it came as text.
    pub fn name(&mut self, store: &Store) -> String {
        let open = self.open(store).map(|open| &open.name);
        open.unwrap_or(&store.ledger.scene_name).clone()
    }

    /// Notes that the world has the text of a file, and says whether that text is news.
    fn note(&mut self, open: &Baseline, latest: u64) -> bool {
        let first = xxh3_64_with_seed(open.text.as_bytes(), 0);
        if first == latest && !self.revised.contains_key(&open.name) {
            return false;
        }
        let unchanged = Revised {
            first,
            latest: first,
        };
        let file = self.revised.entry(open.name.clone()).or_insert(unchanged);
        std::mem::replace(&mut file.latest, latest) != latest
    }

    /// A refused text may have lacked only a prefab.
    pub fn retry(&mut self) {
        self.stale |= self.refused != 0;
    }

    fn open(&mut self, store: &Store) -> Option<&mut Baseline> {
        let mut baselines = self.baselines.iter_mut();
        baselines.find(|baseline| baseline.stamp == store.ledger.scene)
    }
}

fn notice(world: &WorldModule, ctx: &Context, changed: FileChanged) -> Result<()> {
    let following = &mut world.session.borrow_mut().following;
    let open = following.open(&*world.store()?);
    let itself = open.is_some_and(|open| ctx.project().join(&open.name) == changed.path);
    following.stale |= itself;
    Ok(())
}

fn follow(world: &WorldModule, ctx: &Context) -> Result<()> {
    if !world.session.borrow().following.stale {
        return Ok(());
    }
    let following = || std::cell::RefMut::map(world.session.borrow_mut(), |s| &mut s.following);
    following().stale = false;
    let Some(open) = following().open(&*world.store()?).cloned() else {
        return Ok(());
    };
    // Some editors move a file away before they write the new one.
    let path = ctx.project().join(&open.name);
    let Some(text) = path.exists().then(|| Document::read(&path).map(|d| d.text)) else {
        return Ok(());
    };
    let digest = xxh3_64_with_seed(text.as_deref().unwrap_or_default().as_bytes(), 0);
    let refused = std::mem::take(&mut following().refused);
    match text.and_then(|text| bring_in(ctx, &open, text)) {
        Ok(loaded) => {
            if let (true, Some(loaded)) = (following().note(&open, digest), loaded) {
                keel::info!("{} has changed, and the running scene with it", open.name);
                loaded.warn();
            }
        }
        Err(error) => {
            following().refused = digest;
            if digest != refused {
                keel::error!("{error}. The running scene stays as it was");
            }
        }
    }
    Ok(())
}

fn bring_in(ctx: &Context, open: &Baseline, after: String) -> Result<Option<Loaded>> {
    if after == open.text {
        return Ok(None);
    }
    let revise = Revise {
        name: open.name.clone(),
        before: open.text.clone(),
        after,
        entities: open.entities.clone(),
    };
    Loaded::from_value(&ctx.command_now(REVISE, &revise.to_value())?).map(Some)
}

fn revise(world: &WorldModule, ctx: &Context, params: Revise) -> Result<Loaded> {
    let document = |text| Document {
        name: params.name.clone(),
        text,
    };
    let (before, after) = (document(params.before), document(params.after));
    let new = SceneFile::parse(after.clone())?;
    let store = &mut *world.editable()?;
    let files = [SceneFile::parse(before)?, new];
    let (loaded, entities) = revision::revise(store, ctx, files, &params.entities)?;
    (world.session.borrow_mut().following).advance(store, after, entities);
    Ok(loaded)
}

//! `addon.remove`: takes out what was installed, and leaves all that the user made.

use keel::prelude::*;
use keel::yaml::Document;

use crate::Addons;
use crate::change::Change;
use crate::folder::{Folder, Found};
use crate::manifest::{self, Manifest};
use crate::names::listed;
use crate::outcome::Outcome;

#[derive(Data, Clone, Default)]
pub struct Params {
    /// The installed add-on.
    #[keel(required)]
    name: String,
}

pub fn remove(_: &Addons, ctx: &Context, Params { name }: Params) -> Result<Outcome> {
    let folder = Folder::find(ctx.project(), &name)?;
    let mut change = Change::begin(&folder)?;
    let Some(manifest) = folder.manifest()? else {
        let (name, summary) = (
            folder.name.clone(),
            format!("Removed what an interrupted install left in {folder}."),
        );
        return Ok(Outcome::new(
            &Manifest {
                name,
                ..Manifest::default()
            },
            &folder.root,
            summary,
            Vec::new(),
        ));
    };
    for (path, checksum) in &manifest.files {
        if folder.look(path)? == Found::File(checksum.clone()) {
            change.take_out(path);
        }
    }
    change.take_out(manifest::FILE);
    change.commit()?;
    let (mut warnings, kept) = (Vec::new(), folder.files());
    if !kept.is_empty() {
        warnings.push(format!(
            "what you have edited or added stays in {folder}: {}",
            listed(&kept)
        ));
    }
    if is_configured(ctx, &manifest.name) {
        warnings.push(format!(
            "keel.yaml still names `{}`; take it out of `modules`",
            manifest.name
        ));
    }
    Ok(Outcome::new(
        &manifest,
        &folder.root,
        format!("Removed {}.", manifest.title()),
        warnings,
    ))
}

fn is_configured(ctx: &Context, name: &str) -> bool {
    let config = Document::read(&ctx.project().join("keel.yaml")).and_then(|file| file.parse());
    let entry = |map: &Value, key: &str| {
        let found = map
            .entries()
            .iter()
            .find(|(typed, _)| typed.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.clone())
    };
    config.is_ok_and(|config| {
        entry(&config, "modules").is_some_and(|modules| entry(&modules, name).is_some())
    })
}

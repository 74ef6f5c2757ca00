//! What the commands tell about assets.

use std::collections::{BTreeMap, BTreeSet};

use keel::glam::Vec3;
use keel::standard::assets::{AssetData, Imported, Material, Model, Skeleton, Texture};
use keel::{Asset, Context, Data, Error, Result, Type, Value, warn};

use crate::catalog::{Name, advice_on_move};
use crate::folder::is_outside;
use crate::importers::Importers;
use crate::library::Library;
use crate::{builtin, memory};

#[derive(Data, Clone, Default)]
pub struct Listing {
    path: String,
    /// Unset where there is no file.
    handle: Option<String>,
    kind: String,
    /// Whether the game has asked for it. Only then are its error and references known.
    loaded: bool,
    error: Option<String>,
    refers: Vec<String>,
}

#[derive(Data, Clone, Default)]
pub struct Verdict {
    ok: bool,
    /// How many assets were tried.
    checked: u32,
    errors: Vec<String>,
    warnings: Vec<String>,
}

/// The answer of `asset.import`, which also writes the asset's handle into the registry.
pub fn imported(ctx: &Context, library: &mut Library, name: &str) -> Result<Value> {
    library.load(ctx, &[name.into()])?;
    let known = library.catalog.names.get(name).cloned().unwrap_or_default();
    if let Some(error) = known.error {
        return Err(Error::invalid(error));
    }
    let mut answer = facts(library.content(name)?)?;
    for part in references(library, known.latest) {
        if part.ends_with("#skeleton") {
            library.load(ctx, &[Asset(part.clone())])?;
            answer.set("clips", clips(&library.content(&part)?.read()?));
        }
    }
    let place = known.place.unwrap_or_default();
    let file = library.catalog.files.get(&place.file).cloned();
    let record = file.unwrap_or_default().record;
    let handle = register(library, &place.file, &record.print);
    answer.set("handle", with_part(&handle, &place.part).to_value());
    answer.set("path", with_part(&place.file, &place.part).to_value());
    answer.set("version", format!("{:016x}", known.latest).to_value());
    answer.set("refers", references(library, known.latest).to_value());
    answer.set("warnings", record.warnings.to_value());
    Ok(answer)
}

/// Every file that an importer takes, and every asset that was asked for.
pub fn list(ctx: &Context, library: &Library) -> Result<Vec<Listing>> {
    let (importers, locator) = (Importers::running(ctx)?, library.locator());
    let handle_of = locator.handles();
    let listing = |file: &str, part: &str| Listing {
        path: with_part(file, part),
        handle: Some(match has_handle(file) {
            true => with_part(&handle_of(file).to_string(), part),
            false => with_part(file, part),
        }),
        kind: (importers.of(file).map(|i| i.info.kind.clone())).unwrap_or_default(),
        ..Listing::default()
    };
    let files = locator.files().iter().map(|file| &*file.path);
    let files = files.filter(|file| importers.of(file).is_some());
    let mut listed: BTreeMap<_, _> = files.map(|f| (f.to_owned(), listing(f, ""))).collect();
    for (spelling, name) in &library.catalog.names {
        let mut entry = Listing::default();
        match &name.place {
            Some(place) => entry = listing(&place.file, &place.part),
            None => entry.path.clone_from(spelling),
        }
        if let Some(content) = library.catalog.content(name.latest) {
            entry.kind.clone_from(&content.kind);
        }
        (entry.loaded, entry.error) = (true, name.error.clone());
        entry.refers = references(library, name.latest);
        listed.insert(entry.path.clone(), entry);
    }
    Ok(listed.into_values().collect())
}

/// Loads assets and all that they refer to. With none given, it takes the whole project.
pub fn check(ctx: &Context, library: &mut Library, assets: Option<Vec<Asset>>) -> Result<Verdict> {
    let mut verdict = Verdict::default();
    let mut round = match assets {
        Some(assets) => assets,
        None => {
            let faults = library.locator().registry().faults();
            verdict.errors.extend(faults.map(Error::to_string));
            let listed = list(ctx, library)?.into_iter();
            listed.map(|listing| Asset(listing.path)).collect()
        }
    };
    let mut referrers: BTreeMap<String, Option<String>> = BTreeMap::new();
    round.retain(|asset| !asset.0.is_empty() && referrers.insert(asset.0.clone(), None).is_none());
    while !round.is_empty() {
        library.load(ctx, &round)?;
        for Asset(spelling) in std::mem::take(&mut round) {
            // Only a running game can tell whether a module will make it.
            if memory::is_named_by(&spelling) {
                continue;
            }
            let name = &library.catalog.names[&spelling];
            verdict.judge(library, &spelling, name, referrers[&spelling].as_deref());
            for reference in references(library, name.latest) {
                referrers.entry(reference.clone()).or_insert_with(|| {
                    round.push(Asset(reference));
                    Some(spelling.clone())
                });
            }
        }
    }
    let mut told = BTreeSet::new();
    verdict.errors.retain(|error| told.insert(error.clone()));
    (verdict.ok, verdict.checked) = (verdict.errors.is_empty(), referrers.len() as u32);
    Ok(verdict)
}

impl Verdict {
    fn judge(&mut self, library: &Library, spelling: &str, name: &Name, referrer: Option<&str>) {
        let referrer = referrer.map_or_else(String::new, |by| format!(" (named by {by})"));
        let error = name.error.as_ref();
        self.errors.extend(error.map(|e| format!("{e}{referrer}")));
        if let Some(place) = &name.place {
            let advice = advice_on_move(spelling, place);
            self.warnings.extend(advice.map(|text| text + &referrer));
            let file = library.catalog.files.get(&place.file);
            let left_out = file.iter().flat_map(|file| &file.record.warnings);
            self.errors.extend(left_out.cloned());
        }
    }
}

/// Gives a file's handle, and writes it down if the project can be written.
fn register(library: &mut Library, file: &str, print: &str) -> String {
    if !has_handle(file) {
        return file.to_owned();
    }
    let handle = library.locator().handles()(file);
    if let Some(registry) = library.registry.get_mut()
        && let Err(error) = registry.record(&library.folder, handle, file, print)
    {
        warn!("the handle of {file} is not saved, so it may not survive a move: {error}");
    }
    handle.to_string()
}

/// A built-in asset or a file outside the project goes by its name alone.
fn has_handle(file: &str) -> bool {
    !builtin::is_named_by(file) && !is_outside(file)
}

fn with_part(whole: &str, part: &str) -> String {
    match part {
        "" => whole.to_owned(),
        _ => format!("{whole}#{part}"),
    }
}

/// The assets that some content names, found from its schema.
pub fn references(library: &Library, version: u64) -> Vec<String> {
    let mut found = BTreeSet::new();
    if let Some(Imported { ty, bytes, .. }) = library.catalog.content(version) {
        // Damaged content is reported by whoever reads it.
        _ = ty.walk(&mut &bytes[..], &mut |ty, packed| {
            if matches!(ty, Type::Asset) {
                found.extend(String::from_bytes(packed));
            }
        });
    }
    found.into_iter().filter(|name| !name.is_empty()).collect()
}

fn facts(content: &Imported) -> Result<Value> {
    let mut facts = Value::map([("kind", content.kind.to_value())]);
    match &*content.kind {
        Model::KIND => describe_model(&content.read()?, &mut facts),
        Material::KIND => facts.set("material", content.read::<Material>()?.to_value()),
        Texture::KIND => {
            let texture: Texture = content.read()?;
            facts.set("width", texture.width.to_value());
            facts.set("height", texture.height.to_value());
        }
        _ => {}
    }
    Ok(facts)
}

fn clips(skeleton: &Skeleton) -> Value {
    let clips = skeleton.clips.iter().map(|clip| {
        Value::map([
            ("name", clip.name.to_value()),
            ("duration", clip.duration.to_value()),
        ])
    });
    Value::List(clips.collect())
}

fn describe_model(model: &Model, facts: &mut Value) {
    let corner = |index: u32| model.positions.get(index as usize).copied();
    let corners = model.indices.iter().filter_map(|index| corner(*index));
    let (triangles, _) = model.indices.as_chunks::<3>();
    let areas = triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|index| corner(index).unwrap_or_default().as_dvec3());
        (b - a).cross(c - a).length() / 2.0
    });
    let materials = model.submeshes.iter().map(|part| part.material.to_value());
    facts.set("triangles", triangles.len() as u64);
    facts.set("vertices", model.positions.len() as u64);
    facts.set("min", corners.clone().reduce(Vec3::min).to_value());
    facts.set("max", corners.reduce(Vec3::max).to_value());
    facts.set("area", areas.sum::<f64>().to_value());
    facts.set("materials", Value::List(materials.collect()));
}

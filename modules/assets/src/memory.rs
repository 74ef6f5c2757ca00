//! Assets that modules make, under names that start with `memory:`.

use std::collections::BTreeMap;

use keel::glam::{Vec2, Vec3};
use keel::standard::assets::{AssetData, Imported, Model, Submesh, Texture};
use keel::{Data, Error, Result};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::pipeline::version_of;

const PREFIX: &str = "memory:";

pub fn is_named_by(name: &str) -> bool {
    name.starts_with(PREFIX)
}

/// Contents by name. The simulation has one shelf, and presentation another.
#[derive(Data, Clone, Default)]
pub struct Shelf {
    entries: BTreeMap<String, Stored>,
    /// A hash of every name with its version.
    pub revision: u64,
}

#[derive(Data, Clone, Default)]
pub struct Stored {
    pub version: u64,
    pub content: Imported,
}

impl Shelf {
    pub fn get(&self, name: &str) -> Option<&Stored> {
        self.entries.get(name)
    }

    /// Says whether that changed anything.
    pub fn store(&mut self, name: &str, content: Option<Imported>) -> Result<bool> {
        if !is_named_by(name) {
            let cause = format!("the name of an asset from memory must start with `{PREFIX}`");
            return Err(Error::invalid(cause).at(name));
        }
        let content = content.map(completed).transpose().map_err(|e| e.at(name))?;
        let version = content.as_ref().map(version_of);
        let old = match version.zip(content) {
            Some((version, content)) => {
                (self.entries).insert(name.to_owned(), Stored { version, content })
            }
            None => self.entries.remove(name),
        };
        let old = old.map(|old| old.version);
        for version in old.into_iter().chain(version) {
            self.revision ^= xxh3_64_with_seed(name.as_bytes(), version);
        }
        Ok(old != version)
    }
}

/// Readers trust a model or a texture to be whole, as an importer leaves it.
fn completed(content: Imported) -> Result<Imported> {
    match &*content.kind {
        Model::KIND => {
            let mut model = content.read()?;
            check_model(&model)?;
            complete(&mut model);
            Ok(Imported::new(&model))
        }
        Texture::KIND => check_texture(&content.read()?).map(|()| content),
        _ => Ok(content),
    }
}

fn check_texture(texture: &Texture) -> Result<()> {
    let (width, height, found) = (texture.width, texture.height, texture.pixels.len());
    if found == 0 || u128::from(width) * u128::from(height) * 4 != found as u128 {
        return Err(Error::invalid(format_args!(
            "it has {found} bytes for {width} by {height} pixels; give four for each, and at least \
             one pixel"
        )));
    }
    Ok(())
}

fn check_model(model: &Model) -> Result<()> {
    let (count, corners) = (model.positions.len(), model.indices.len());
    let lists = [
        ("normals", model.normals.len(), count),
        ("uvs", model.uvs.len(), count),
        ("colors", model.colors.len(), count),
        ("bones", model.bones.len(), 4 * count),
        ("weights", model.weights.len(), count),
    ];
    let is_uneven = |(_, found, due): &(_, usize, usize)| ![0, *due].contains(found);
    let overruns = |part: &Submesh| part.first as usize + part.count as usize > corners;
    let cause = if let Some((list, found, due)) = lists.into_iter().find(is_uneven) {
        format!("it has {found} {list} for {count} positions; give {due} or none")
    } else if let Some(index) = model.indices.iter().find(|at| **at as usize >= count) {
        format!("a triangle uses vertex {index}, and there are {count}")
    } else if corners == 0 || corners % 3 != 0 {
        format!("it has {corners} indices; give three for each triangle, and at least one triangle")
    } else if model.submeshes.iter().any(overruns) {
        format!("a submesh runs past its {corners} indices")
    } else if !model.positions.iter().all(|at| at.is_finite()) {
        "a position is infinite or not a number".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::invalid(cause))
}

/// Makes up what was left empty. Normals are smooth wherever triangles share a vertex.
fn complete(model: &mut Model) {
    let count = model.positions.len();
    model.uvs.resize(count, Vec2::ZERO);
    if model.submeshes.is_empty() {
        model.submeshes.push(Submesh {
            count: model.indices.len() as u32,
            ..Submesh::default()
        });
    }
    if model.normals.is_empty() {
        let mut sums = vec![Vec3::ZERO; count];
        for triangle in model.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|at| model.positions[at as usize]);
            (triangle.iter()).for_each(|at| sums[*at as usize] += (b - a).cross(c - a));
        }
        model.normals = sums.iter().map(|sum| sum.normalize_or(Vec3::Y)).collect();
    }
}

//! The material libraries of OBJ files.
//!
//! tobj does not read these. It panics on `Kd 0.5` and names no lines, so every number would have
//! to be parsed here first; and it hands back a map's options, `Tr`, `Pr`, `Pm` and their maps as
//! raw text, to be parsed here afterwards. That is all that this file does.

use std::collections::BTreeMap;

use keel::glam::{Vec2, Vec3};
use keel::standard::assets::{AlphaMode, Import, Material, Wrap};
use keel::{Asset, Color, Error, Result};

use super::statement::{Statement, decode, number, statements, unquoted};

/// A material, with how its texture lies on the model.
#[derive(Clone, Default)]
pub struct Surface {
    pub material: Material,
    scale: Option<Vec2>,
    offset: Vec2,
    /// `d` outranks `Tr`, and `Pr` outranks `Ns`, wherever they stand.
    has_dissolve: bool,
    has_roughness: bool,
    has_metallic: bool,
    has_alpha_map: bool,
}

/// The options in front of a map's name.
#[derive(Default)]
struct Options {
    scale: Option<Vec2>,
    offset: Vec2,
    strength: Option<f32>,
    is_clamped: bool,
}

#[derive(Default)]
pub struct Surfaces {
    by_name: BTreeMap<String, Surface>,
    /// Each name by its lower case.
    names: BTreeMap<String, String>,
    is_complete: bool,
}

impl Surfaces {
    /// Reads the libraries that `mtllib` statements name.
    pub fn read(import: &Import, lists: &[String]) -> Result<Self> {
        // Every file is asked for before any error is passed on, so the import starts over once.
        let found: Vec<_> = lists.iter().map(|list| libraries(import, list)).collect();
        let mut surfaces = Self {
            is_complete: !lists.is_empty(),
            ..Self::default()
        };
        for (list, found) in lists.iter().zip(found) {
            let found = found?;
            if found.is_empty() {
                import.warn(format_args!("there is no material file `{list}`"));
                surfaces.is_complete = false;
            }
            for (name, bytes) in found {
                surfaces.parse(import, &name, &decode(bytes))?;
            }
        }
        Ok(surfaces)
    }

    /// The surface that `usemtl` names, or a plain one.
    pub fn get(&self, import: &Import, name: &str) -> Surface {
        let respelt = || self.by_name.get(self.names.get(&name.to_lowercase())?);
        let surface = self.by_name.get(name).or_else(respelt);
        // Blender writes these two for faces without a material.
        if surface.is_none() && self.is_complete && !["", "None", "(null)"].contains(&name) {
            import.warn(format_args!("its material files have no `{name}`"));
        }
        surface.cloned().unwrap_or_default()
    }

    fn parse(&mut self, import: &Import, library: &str, text: &str) -> Result<()> {
        let file = import.refer(library).0;
        let mut current = None;
        for statement in statements(text) {
            if statement.keyword() == "newmtl" {
                let name = statement.name();
                self.names.insert(name.to_lowercase(), name.to_owned());
                let entry = self.by_name.entry(name.to_owned());
                current = Some(entry.or_default());
            } else if let Some(surface) = &mut current {
                let applied = surface.apply(import, library, &statement);
                applied.map_err(|cause| statement.fault(&file, cause))?;
            }
        }
        Ok(())
    }
}

/// The files of one `mtllib`, which is one name with spaces or else a list.
fn libraries<'a>(import: &'a Import, list: &str) -> Result<Vec<(String, &'a [u8])>> {
    let escaped = list.replace("\\ ", "\0");
    let words = escaped.split_whitespace().map(|w| w.replace('\0', " "));
    let names = [list.to_owned()].into_iter().chain(words);
    let names = names.map(|name| unquoted(&name).replace('\\', "/"));
    let reads: Vec<_> = names.map(|name| (import.read(&name), name)).collect();
    let mut found = Vec::new();
    for (position, (bytes, name)) in reads.into_iter().enumerate() {
        found.extend(bytes?.map(|bytes| (name, bytes)));
        if position == 0 && !found.is_empty() {
            break;
        }
    }
    Ok(found)
}

impl Surface {
    /// A coordinate of the OBJ file, which counts from the bottom, as the model has it.
    pub fn place(&self, uv: Vec2) -> Vec2 {
        let placed = uv * self.scale.unwrap_or(Vec2::ONE) + self.offset;
        Vec2::new(placed.x, 1.0 - placed.y)
    }

    pub fn into_material(self) -> Material {
        let mut material = self.material;
        // MTL cannot say, and faces that are wound carelessly should leave no holes.
        material.double_sided = true;
        let is_set = |map: &Asset| !map.0.is_empty();
        // Maya writes a black colour beside a map that it means to be seen.
        for (map, color) in [
            (&material.texture, &mut material.color),
            (&material.emissive_texture, &mut material.emissive),
        ] {
            if is_set(map) && color.0[..3] == [0.0; 3] {
                color.0[..3].fill(1.0);
            }
        }
        if is_set(&material.roughness_texture) && !self.has_roughness {
            material.roughness = 1.0;
        }
        if is_set(&material.metallic_texture) && !self.has_metallic {
            material.metallic = 1.0;
        }
        material.alpha = match (material.color.0[3] < 1.0, self.has_alpha_map) {
            (true, _) => AlphaMode::Blend,
            (false, true) => AlphaMode::Cutout,
            (false, false) => AlphaMode::Opaque,
        };
        material
    }

    fn apply(&mut self, import: &Import, library: &str, statement: &Statement) -> Result<()> {
        let last = || number(statement.words().last().unwrap_or_default());
        let map = || {
            let (options, name) = Options::take(statement.name());
            (options, locate(import, library, name))
        };
        let material = &mut self.material;
        match &*statement.keyword() {
            "kd" => {
                let given = color(statement, "Kd")?.map(|color| color.clamp(Vec3::ZERO, Vec3::ONE));
                let alpha = material.color.0[3];
                material.color = given.map_or(material.color, |c| Color(c.extend(alpha).into()));
            }
            "ke" => {
                let glow = color(statement, "Ke")?.unwrap_or_default().max(Vec3::ZERO);
                material.emissive_strength = glow.max_element().max(1.0);
                material.emissive = Color((glow / material.emissive_strength).extend(1.0).into());
            }
            "d" => (material.color.0[3], self.has_dissolve) = (last()?.clamp(0.0, 1.0), true),
            "tr" if !self.has_dissolve => material.color.0[3] = 1.0 - last()?.clamp(0.0, 1.0),
            "pr" => (material.roughness, self.has_roughness) = (last()?.clamp(0.0, 1.0), true),
            "ns" if !self.has_roughness => {
                material.roughness = 1.0 - (last()? / 1000.0).clamp(0.0, 1.0).sqrt();
            }
            "pm" => (material.metallic, self.has_metallic) = (last()?.clamp(0.0, 1.0), true),
            "map_kd" => {
                let options;
                (options, material.texture) = map();
                (self.scale, self.offset) = (options.scale, options.offset);
                if options.is_clamped {
                    (material.sampler.wrap_u, material.sampler.wrap_v) = (Wrap::Clamp, Wrap::Clamp);
                }
            }
            "norm" | "bump" | "map_bump" => {
                let options;
                (options, material.normal_texture) = map();
                material.normal_scale = options.strength.unwrap_or(1.0);
            }
            "map_ke" => material.emissive_texture = map().1,
            "map_pr" => material.roughness_texture = map().1,
            "map_pm" => material.metallic_texture = map().1,
            "map_d" => self.has_alpha_map = true,
            _ => {}
        }
        Ok(())
    }
}

impl Options {
    /// Reads the options, and gives the name that follows them.
    fn take<'a>(mut rest: &'a str) -> (Self, &'a str) {
        let next = |text: &'a str| {
            let (word, rest) = text.split_once(char::is_whitespace)?;
            Some((word, rest.trim_start()))
        };
        let mut options = Self::default();
        while let Some((option, after)) = next(rest).filter(|(word, _)| word.starts_with('-')) {
            let mut numbers = Vec::new();
            rest = after;
            while let Some((word, after)) = next(rest)
                && let Ok(number) = number(word)
                && numbers.len() < 3
            {
                numbers.push(number);
                rest = after;
            }
            let at = |index: usize, default| numbers.get(index).copied().unwrap_or(default);
            match &*option.to_ascii_lowercase() {
                "-s" => options.scale = Some(Vec2::new(at(0, 1.0), at(1, 1.0))),
                "-o" => options.offset = Vec2::new(at(0, 0.0), at(1, 0.0)),
                "-bm" => options.strength = Some(at(0, 1.0)),
                // Such as `-clamp on`, with one word.
                option if numbers.is_empty() => {
                    let word;
                    (word, rest) = next(rest).unwrap_or(("", rest));
                    options.is_clamped |= option == "-clamp" && word.eq_ignore_ascii_case("on");
                }
                _ => {}
            }
        }
        (options, rest)
    }
}

/// A map's file, which is named from its library's folder.
fn locate(import: &Import, library: &str, name: &str) -> Asset {
    let name = unquoted(name).replace('\\', "/");
    let is_absolute = name.starts_with('/') || name.contains(":/");
    let folder = library.rfind('/').filter(|_| !is_absolute);
    match name.is_empty() {
        true => Asset::default(),
        false => import.refer(&format!(
            "{}{name}",
            folder.map_or("", |at| &library[..=at])
        )),
    }
}

/// Gives nothing for a colour that is not in red, green and blue.
fn color(statement: &Statement, keyword: &str) -> Result<Option<Vec3>> {
    if matches!(statement.words().next(), Some("spectral" | "xyz")) {
        return Ok(None);
    }
    match statement
        .words()
        .map(number)
        .collect::<Result<Vec<f32>>>()?[..]
    {
        [grey] => Ok(Some(Vec3::splat(grey))),
        [red, green, blue, ..] => Ok(Some(Vec3::new(red, green, blue))),
        _ => Err(Error::invalid(format_args!(
            "`{keyword}` takes red, green and blue"
        ))),
    }
}

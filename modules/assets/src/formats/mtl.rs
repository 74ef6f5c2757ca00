//! The material libraries of OBJ files.

use std::collections::BTreeMap;

use keel::glam::Vec2;
use keel::standard::assets::{Import, Material};
use keel::{Color, Error, Result};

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

    pub fn into_material(mut self) -> Material {
        // Maya writes a black `Kd` beside a texture that it means to be seen.
        if !self.material.texture.0.is_empty() && self.material.color.0[..3] == [0.0; 3] {
            self.material.color.0[..3].fill(1.0);
        }
        self.material
    }

    fn apply(&mut self, import: &Import, library: &str, statement: &Statement) -> Result<()> {
        let last = || number(statement.words().last().unwrap_or_default());
        let material = &mut self.material;
        match &*statement.keyword() {
            "kd" => material.color = diffuse(statement, material.color)?,
            "d" => (material.color.0[3], self.has_dissolve) = (last()?.clamp(0.0, 1.0), true),
            "tr" if !self.has_dissolve => material.color.0[3] = 1.0 - last()?.clamp(0.0, 1.0),
            "pr" => (material.roughness, self.has_roughness) = (last()?.clamp(0.0, 1.0), true),
            "ns" if !self.has_roughness => {
                material.roughness = 1.0 - (last()? / 1000.0).clamp(0.0, 1.0).sqrt();
            }
            "pm" => material.metallic = last()?.clamp(0.0, 1.0),
            "map_kd" => {
                let name = unquoted(self.take_options(statement.name())).replace('\\', "/");
                let is_absolute = name.starts_with('/') || name.contains(":/");
                let folder = library.rfind('/').filter(|_| !is_absolute);
                let folder = folder.map_or("", |at| &library[..=at]);
                if !name.is_empty() {
                    self.material.texture = import.refer(&format!("{folder}{name}"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads the options in front of a texture's name, and gives the name.
    fn take_options<'a>(&mut self, mut rest: &'a str) -> &'a str {
        let next = |text: &'a str| {
            let (word, rest) = text.split_once(char::is_whitespace)?;
            Some((word, rest.trim_start()))
        };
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
                "-s" => self.scale = Some(Vec2::new(at(0, 1.0), at(1, 1.0))),
                "-o" => self.offset = Vec2::new(at(0, 0.0), at(1, 0.0)),
                // Such as `-clamp on`, with one word.
                _ if numbers.is_empty() => rest = next(rest).map_or(rest, |(_, after)| after),
                _ => {}
            }
        }
        rest
    }
}

fn diffuse(statement: &Statement, old: Color) -> Result<Color> {
    if matches!(statement.words().next(), Some("spectral" | "xyz")) {
        return Ok(old);
    }
    let numbers = statement.words().map(|w| Ok(number(w)?.clamp(0.0, 1.0)));
    match numbers.collect::<Result<Vec<f32>>>()?[..] {
        [grey] => Ok(Color([grey, grey, grey, old.0[3]])),
        [red, green, blue, ..] => Ok(Color([red, green, blue, old.0[3]])),
        _ => Err(Error::invalid("`Kd` takes red, green and blue")),
    }
}

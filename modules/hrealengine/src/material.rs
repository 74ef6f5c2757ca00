//! `.hmat` files.

use keel::prelude::*;

use crate::conversion::Conversion;
use crate::dialect::File;

/// The roughness whose highlight is as wide as the default exponent's.
const PLAIN_ROUGHNESS: f32 = 0.5;

#[derive(Clone)]
pub struct Material {
    pub color: Color,
    /// New paths.
    pub texture: Option<String>,
    pub normal_texture: Option<String>,
    pub roughness: f32,
}

impl Material {
    pub fn plain(color: Color) -> Self {
        Self {
            color,
            texture: None,
            normal_texture: None,
            roughness: PLAIN_ROUGHNESS,
        }
    }

    pub fn read(conversion: &mut Conversion, file: &str) -> Result<Self> {
        let parsed = File::read(&conversion.source.folder.join(file))?;
        let top = parsed.top("Type", "material")?;
        let base = top.get("BaseColor");
        let Color([red, green, blue, _]) = if base.is_given() {
            base
        } else {
            top.get("Color")
        }
        .color()?;
        let mut map = |name: &str| -> Result<Option<String>> {
            let handle = top.get(&format!("{name}Handle")).handle()?;
            let file = conversion.named(handle, top.get(name).text()?, "png");
            Ok(file.map(|file| conversion.asset(&file)))
        };
        let (texture, normal_texture) = (map("AlbedoTexture")?, map("NormalTexture")?);
        if map("SpecularTexture")?.is_some() {
            let warning = format!("{file}: Keel has no specular maps; give it a roughness map");
            conversion.report.warnings.insert(warning);
        }
        // GGX's alpha, which is the roughness squared, matches Blinn-Phong at sqrt(2 / (n + 2)).
        let roughness = (2.0 / (top.get("Shininess").amount(32.0)? + 2.0)).powf(0.25);
        Ok(Self {
            color: Color([red, green, blue, 1.0]),
            texture,
            normal_texture,
            roughness,
        })
    }
}

pub fn convert(conversion: &mut Conversion, file: &str) -> Result<()> {
    let material = Material::read(conversion, file)?;
    let mut value = fields!(color: material.color, roughness: material.roughness);
    for (key, map) in [
        ("texture", material.texture),
        ("normal_texture", material.normal_texture),
    ] {
        if let Some(map) = map {
            value.set(key, map);
        }
    }
    conversion.destination.add_yaml(&conversion.current, &value);
    Ok(())
}

//! glTF's materials.

use gltf::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::{Image, Texture};
use keel::glam::Affine2;
use keel::standard::assets::{AlphaMode, Filter, Material, Sampler, Wrap};
use keel::{Asset, Result};

use crate::formats::assembly::from_linear;

/// A texture, with the set of coordinates that it uses.
type Map<'a> = Option<(Texture<'a>, u32)>;

pub fn convert(
    material: &gltf::Material,
    mut read_image: impl FnMut(&Image) -> Result<Asset>,
) -> Result<Material> {
    let (pbr, maps) = (material.pbr_metallic_roughness(), maps(material));
    let (set, _) = mapping(material);
    let first = maps.iter().flatten().next();
    let sampler = first.map(|(texture, _)| sampler(&texture.sampler()));
    // A model has one set of coordinates, and a map would be garbled by another's.
    let [texture, packed, emissive, normal, occlusion] = maps.map(|map| match map {
        Some((texture, own)) if own == set => read_image(&texture.source()),
        _ => Ok(Asset::default()),
    });
    let mut color = from_linear(pbr.base_color_factor());
    let alpha = match material.alpha_mode() {
        gltf::material::AlphaMode::Opaque => AlphaMode::Opaque,
        gltf::material::AlphaMode::Mask => AlphaMode::Cutout,
        gltf::material::AlphaMode::Blend => AlphaMode::Blend,
    };
    if alpha == AlphaMode::Opaque {
        color.0[3] = 1.0;
    }
    let [red, green, blue] = material.emissive_factor();
    Ok(Material {
        color,
        texture: texture?,
        roughness: pbr.roughness_factor(),
        metallic: pbr.metallic_factor(),
        roughness_texture: packed.clone()?,
        metallic_texture: packed?,
        normal_texture: normal?,
        normal_scale: material.normal_texture().map_or(1.0, |map| map.scale()),
        emissive: from_linear([red, green, blue, 1.0]),
        emissive_strength: material.emissive_strength().unwrap_or(1.0),
        emissive_texture: emissive?,
        occlusion_texture: occlusion?,
        occlusion_strength: (material.occlusion_texture()).map_or(1.0, |map| map.strength()),
        alpha,
        cutoff: material.alpha_cutoff().unwrap_or(0.5),
        unlit: material.unlit(),
        double_sided: material.double_sided(),
        sampler: sampler.unwrap_or_default(),
        ..Material::default()
    })
}

/// Which coordinates the material's first map uses, and how it scales, turns and shifts them.
pub fn mapping(material: &gltf::Material) -> (u32, Affine2) {
    let first = maps(material).into_iter().flatten().next();
    let set = first.map_or(0, |(_, set)| set);
    let info = infos(material).into_iter().flatten().next();
    let Some(transform) = info.and_then(|info| info.texture_transform()) else {
        return (set, Affine2::IDENTITY);
    };
    let (scale, offset) = (transform.scale().into(), transform.offset().into());
    let mapping = Affine2::from_scale_angle_translation(scale, -transform.rotation(), offset);
    (set, mapping)
}

fn infos<'a>(material: &gltf::Material<'a>) -> [Option<gltf::texture::Info<'a>>; 3] {
    let pbr = material.pbr_metallic_roughness();
    [
        pbr.base_color_texture(),
        pbr.metallic_roughness_texture(),
        material.emissive_texture(),
    ]
}

fn maps<'a>(material: &gltf::Material<'a>) -> [Map<'a>; 5] {
    let [color, packed, emissive] = infos(material).map(|info| {
        let info = info?;
        let moved = info.texture_transform().and_then(|to| to.tex_coord());
        Some((info.texture(), moved.unwrap_or(info.tex_coord())))
    });
    let normal = (material.normal_texture()).map(|map| (map.texture(), map.tex_coord()));
    let occlusion = (material.occlusion_texture()).map(|map| (map.texture(), map.tex_coord()));
    [color, packed, emissive, normal, occlusion]
}

fn sampler(sampler: &gltf::texture::Sampler) -> Sampler {
    let wrap = |mode| match mode {
        WrappingMode::Repeat => Wrap::Repeat,
        WrappingMode::ClampToEdge => Wrap::Clamp,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
    };
    Sampler {
        filter: match sampler.mag_filter() {
            Some(MagFilter::Nearest) => Filter::Nearest,
            _ => Filter::Linear,
        },
        wrap_u: wrap(sampler.wrap_s()),
        wrap_v: wrap(sampler.wrap_t()),
        mipmaps: !matches!(
            sampler.min_filter(),
            Some(MinFilter::Nearest | MinFilter::Linear)
        ),
        ..Sampler::default()
    }
}

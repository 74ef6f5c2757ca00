//! From a style's asset names to a model and materials on the GPU.

use std::collections::BTreeMap;
use std::rc::Rc;

use keel::Asset;
use keel::standard::assets::{AlphaMode, Material};

use super::items::Style;
use super::material::{Binder, GpuMaterial, Maps};
use super::pipelines::Pipelines;
use super::programs::Programs;
use crate::frame::Frame;
use crate::gpu::Gpu;
use crate::library::{Library, is_published};
use crate::model::GpuModel;

/// A look is made anew after this many pictures, which tells the library that its assets are in use.
const LIFETIME: u32 = 256;

pub struct Look {
    pub model: Rc<GpuModel>,
    /// One for each of the model's parts.
    pub materials: Vec<Rc<GpuMaterial>>,
    pub is_placeholder: bool,
}

pub struct Looks {
    pub binder: Binder,
    pub programs: Programs,
    /// Each with the number of pictures that it is still good for.
    kept: BTreeMap<Style, (Rc<Look>, u32)>,
    revision: u64,
    /// Whether the look being made shows a texture that is good for this picture alone.
    fleeting: bool,
}

impl Looks {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            binder: Binder::new(gpu),
            programs: Programs::new(gpu),
            kept: BTreeMap::new(),
            revision: 0,
            fleeting: false,
        }
    }

    /// Counts one picture, and says whether any asset has changed.
    pub fn refresh(&mut self, library: &Library) -> bool {
        let changed = std::mem::replace(&mut self.revision, library.revision) != library.revision;
        self.kept.retain(|_, (_, left)| {
            *left -= 1;
            *left > 0 && !changed
        });
        changed
    }

    pub fn get(
        &mut self,
        frame: &Frame,
        library: &mut Library,
        pipelines: &Pipelines,
        style: &Style,
    ) -> Rc<Look> {
        if let Some((look, _)) = self.kept.get(style) {
            return Rc::clone(look);
        }
        self.fleeting = false;
        let look = Rc::new(match style {
            Style::Mesh {
                model,
                texture,
                material,
            } => self.of_mesh(frame, library, pipelines, [model, texture, material]),
            Style::Particle { texture, additive } => {
                self.of_particle(frame, library, texture, *additive)
            }
        });
        // Lifetimes differ, so that a scene's looks are not all made again in one picture.
        let left = if self.fleeting {
            1
        } else {
            LIFETIME + self.kept.len() as u32 % LIFETIME
        };
        self.kept.insert(style.clone(), (Rc::clone(&look), left));
        look
    }

    fn of_mesh(
        &mut self,
        frame: &Frame,
        library: &mut Library,
        pipelines: &Pipelines,
        [model, texture, material]: [&Asset; 3],
    ) -> Look {
        let Some(model) = library.model(frame.ctx, frame.gpu, model) else {
            return Look {
                model: Rc::clone(&library.missing_model),
                materials: vec![self.placeholder(frame.gpu, library)],
                is_placeholder: true,
            };
        };
        let replacement = (!material.0.is_empty()).then(|| library.material(frame.ctx, material));
        let mut bind = |material: Option<&Material>| {
            let bound = material.and_then(|material| {
                let program = self.programs.get(frame, pipelines, &material.shader)?;
                let maps = self.maps(frame, library, material, texture);
                Some(
                    self.binder
                        .bind(frame.gpu, material, &maps, &library.white, program),
                )
            });
            bound.map_or_else(|| self.placeholder(frame.gpu, library), Rc::new)
        };
        let materials = match replacement {
            Some(material) => vec![bind(material.as_deref()); model.parts.len()],
            None => model
                .parts
                .iter()
                .map(|part| bind(Some(&part.material)))
                .collect(),
        };
        Look {
            model,
            materials,
            is_placeholder: false,
        }
    }

    fn of_particle(
        &mut self,
        frame: &Frame,
        library: &mut Library,
        texture: &Asset,
        additive: bool,
    ) -> Look {
        let material = Material {
            alpha: if additive {
                AlphaMode::Additive
            } else {
                AlphaMode::Blend
            },
            unlit: true,
            ..Material::default()
        };
        let mut maps = self.maps(frame, library, &material, texture);
        maps[0].get_or_insert_with(|| library.dot.clone());
        let program = self.programs.standard.clone();
        let material = self
            .binder
            .bind(frame.gpu, &material, &maps, &library.white, program);
        Look {
            model: Rc::clone(&library.square),
            materials: vec![Rc::new(material)],
            is_placeholder: false,
        }
    }

    fn placeholder(&mut self, gpu: &Gpu, library: &Library) -> Rc<GpuMaterial> {
        let mut maps = Maps::default();
        maps[0] = Some(library.missing_texture.clone());
        let material = Material {
            double_sided: true,
            ..Material::default()
        };
        let program = self.programs.standard.clone();
        Rc::new(
            self.binder
                .bind(gpu, &material, &maps, &library.white, program),
        )
    }

    /// A material's maps, with `texture` as the colour if that is set.
    fn maps(
        &mut self,
        frame: &Frame,
        library: &mut Library,
        material: &Material,
        texture: &Asset,
    ) -> Maps {
        let color = if texture.0.is_empty() {
            &material.texture
        } else {
            texture
        };
        let maps = [
            (color, true),
            (&material.roughness_texture, false),
            (&material.metallic_texture, false),
            (&material.normal_texture, false),
            (&material.emissive_texture, true),
            (&material.occlusion_texture, false),
        ];
        maps.map(|(asset, is_color)| {
            self.fleeting |= is_published(asset);
            match is_color {
                _ if asset.0.is_empty() => None,
                true => Some(library.texture(frame.ctx, frame.gpu, asset)),
                false => library.linear_texture(frame.ctx, frame.gpu, asset),
            }
        })
    }
}

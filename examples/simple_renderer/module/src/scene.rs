//! What one picture shows, read from the world.

use std::array;
use std::ops::Range;
use std::rc::Rc;

use keel::glam::UVec2;
use keel::prelude::*;
use keel::standard::assets::{Model, Texture};
use keel::standard::overlay::Spot;
use keel::standard::render::Mesh;
use keel::world::Placement;

use crate::light::{Lighting, linear};
use crate::raster::Raster;
use crate::stock::Stock;
use crate::view::View;

/// How many levels of linear light are told apart. It takes this many to reach each dark sRGB level.
const LEVELS: usize = 4096;

pub struct Scene {
    lighting: Lighting,
    parts: Vec<Part>,
}

/// The triangles of a mesh that share a material.
struct Part {
    entity: Entity,
    at: Placement,
    model: Rc<Model>,
    indices: Range<usize>,
    color: Vec3,
    texture: Option<Rc<Texture>>,
    unlit: bool,
    double_sided: bool,
}

/// The point of a part that a pixel shows.
struct Surface<'a> {
    part: &'a Part,
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

impl Scene {
    pub fn read(ctx: &Context, stock: &mut Stock) -> Result<Self> {
        stock.refresh(ctx)?;
        let (world, mut entities, mut meshes) = (ctx.world(), Vec::new(), Vec::new());
        world.each_active(|entity, mesh: &Mesh| {
            entities.push(entity);
            meshes.push(mesh.clone());
        })?;
        let mut parts = Vec::new();
        for ((&entity, mesh), at) in entities
            .iter()
            .zip(meshes)
            .zip(world.placements(&entities)?)
        {
            let Some(model) = stock.models.get(ctx, &mesh.asset) else {
                continue;
            };
            let own_material = stock.materials.get(ctx, &mesh.material);
            for submesh in &model.submeshes {
                let material = own_material.as_deref().unwrap_or(&submesh.material);
                let mut maps = [&mesh.texture, &material.texture].into_iter();
                parts.push(Part {
                    entity,
                    at,
                    model: Rc::clone(&model),
                    indices: submesh.first as usize..(submesh.first + submesh.count) as usize,
                    color: linear(mesh.color) * linear(material.color),
                    texture: maps.find_map(|map| stock.textures.get(ctx, map)),
                    unlit: material.unlit,
                    double_sided: material.double_sided,
                });
            }
        }
        let lighting = Lighting::read(world)?;
        Ok(Self { lighting, parts })
    }

    pub fn paint(&self, view: &View) -> Texture {
        let to_linear: [f32; 256] =
            array::from_fn(|level| linear(Color([level as f32 / 255.0; 4])).x);
        let to_srgb: [u8; LEVELS] = array::from_fn(|level| {
            to_linear.partition_point(|lower| *lower < (level as f32 - 0.5) / LEVELS as f32) as u8
        });
        let encode = |light: Vec3| {
            let [red, green, blue] = light
                .to_array()
                .map(|part| to_srgb[((part * LEVELS as f32) as usize).min(LEVELS - 1)]);
            [red, green, blue, 255]
        };
        let exposure = view.camera.exposure.exp2();
        let mut pixels = vec![[0; 4]; view.size.element_product() as usize];
        let mut raster = Raster::new(view, UVec2::ZERO, view.size);
        self.draw(
            view,
            &mut raster,
            |index,
             Surface {
                 part,
                 position,
                 normal,
                 uv,
             }| {
                let texel =
                    (part.texture.as_deref()).map_or([255; 3], |texture| sample(texture, uv));
                let color = part.color * Vec3::from(texel.map(|level| to_linear[level as usize]));
                pixels[index] = encode(match part.unlit {
                    true => color,
                    false => color * self.lighting.at(position, normal) * exposure,
                });
            },
        );
        let background = view.camera.background.map(linear);
        for (index, pixel) in pixels
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| raster.is_empty_at(*index))
        {
            let place = UVec2::new(index as u32 % view.size.x, index as u32 / view.size.x);
            let sky = || self.lighting.sky(view.direction(place.as_vec2() + 0.5)) * exposure;
            *pixel = encode(background.unwrap_or_else(sky));
        }
        Texture {
            width: view.size.x,
            height: view.size.y,
            pixels: pixels.into_flattened(),
            ..Texture::default()
        }
    }

    /// Draws a picture of one pixel.
    pub fn pick(&self, view: &View, pixel: Vec2) -> Option<Spot> {
        let inside = pixel.min_element() >= 0.0 && pixel.cmplt(view.size.as_vec2()).all();
        let mut raster = inside.then(|| Raster::new(view, pixel.as_uvec2(), UVec2::ONE))?;
        let mut nearest = None;
        self.draw(view, &mut raster, |_, surface| {
            nearest = Some(Spot {
                entity: surface.part.entity,
                position: Some(surface.position),
                ..Spot::default()
            });
        });
        nearest
    }

    /// Calls `cover` whenever a pixel comes to show a nearer surface.
    fn draw(&self, view: &View, raster: &mut Raster, mut cover: impl FnMut(usize, Surface)) {
        for part in &self.parts {
            let (model, at, matrix) = (&*part.model, part.at, part.at.matrix());
            for corners in model.indices[part.indices.clone()].as_chunks::<3>().0 {
                let mut corners = corners.map(|corner| corner as usize);
                // A mirror reverses the order in which the corners run.
                if at.scale.element_product() < 0.0 {
                    corners.reverse();
                }
                let positions =
                    corners.map(|corner| matrix.transform_point3(model.positions[corner]));
                let normals = corners
                    .map(|corner| at.rotation * (or_zero(&model.normals, corner) / at.scale));
                let uvs = corners.map(|corner| or_zero(&model.uvs, corner).extend(0.0));
                raster.triangle(
                    positions.map(|point| view.see(point)),
                    part.double_sided,
                    |fragment| {
                        let mix = |[a, b, c]: [Vec3; 3]| {
                            a * fragment.weights.x + b * fragment.weights.y + c * fragment.weights.z
                        };
                        let normal = mix(normals).normalize_or_zero()
                            * if fragment.front { 1.0 } else { -1.0 };
                        let (position, uv) = (mix(positions), mix(uvs).truncate());
                        cover(
                            fragment.index,
                            Surface {
                                part,
                                position,
                                normal,
                                uv,
                            },
                        );
                    },
                );
            }
        }
    }
}

/// A model that a module has made may lack normals or texture coordinates.
fn or_zero<T: Copy + Default>(values: &[T], corner: usize) -> T {
    values.get(corner).copied().unwrap_or_default()
}

/// The nearest pixel of a texture that repeats.
fn sample(texture: &Texture, uv: Vec2) -> [u8; 3] {
    let size = UVec2::new(texture.width, texture.height);
    let place = (uv.fract_gl() * size.as_vec2())
        .as_uvec2()
        .min(size.saturating_sub(UVec2::ONE));
    let texel = texture
        .pixels
        .as_chunks::<4>()
        .0
        .get((place.y * size.x + place.x) as usize);
    texel.map_or([255; 3], |&[red, green, blue, _]| [red, green, blue])
}

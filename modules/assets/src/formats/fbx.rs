//! FBX, binary or text: its meshes, each placed by its nodes, in metres with Y up.

use keel::glam::{DMat4, DVec2, DVec3, DVec4};
use keel::standard::assets::{AlphaMode, Import, Material, Model, Wrap};
use keel::{Asset, Color, Error, Result};

use super::assembly::{Assembly, Piece, Vertex, check_triangles, from_linear};
use super::picture::Embedded;

/// What ufbx may take while it parses, and again for the scene.
const MAX_MEMORY: usize = 2 << 30;
const MAX_DEPTH: u32 = 1024;

pub fn import(import: &Import) -> Result<Model> {
    let scene = ufbx::load_memory(import.bytes(), options()).map_err(|error| {
        Error::invalid(format_args!(
            "the FBX cannot be read: {}",
            error.description
        ))
    })?;
    let nodes = scene.nodes.iter().filter(|node| node.visible);
    let meshes = nodes.filter_map(|node| Some((&**node, &**node.mesh.as_ref()?)));
    let meshes: Vec<_> = meshes.collect();
    check_triangles(meshes.iter().map(|(_, mesh)| mesh.num_triangles).sum())?;
    let mut assembly = Assembly::new();
    for (node, mesh) in meshes {
        for part in &mesh.material_parts {
            let material = node.materials.get(part.index as usize);
            let slot = material.map(|material| material.element.typed_id as usize);
            assembly.add(piece(mesh, part), matrix(&node.geometry_to_world), slot)?;
        }
    }
    let mut embedded = Embedded::new(import);
    assembly.finish(|slot| {
        let Some(material) = slot.map(|index| &scene.materials[index]) else {
            return Ok(two_sided());
        };
        surface(&material.pbr, |map| {
            let file = map
                .texture
                .as_ref()
                .and_then(|map| map.file_textures.first());
            file.map_or(Ok(Asset::default()), |file| {
                read_image(import, file, &mut embedded)
            })
        })
    })
}

/// FBX does not say which side of a face is seen.
fn two_sided() -> Material {
    Material {
        double_sided: true,
        ..Material::default()
    }
}

fn options() -> ufbx::LoadOpts<'static> {
    let allocator = || ufbx::AllocatorOpts {
        memory_limit: MAX_MEMORY,
        ..Default::default()
    };
    ufbx::LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        node_depth_limit: MAX_DEPTH,
        file_format: ufbx::FileFormat::Fbx,
        ignore_animation: true,
        use_blender_pbr_material: true,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        ..Default::default()
    }
}

fn matrix(m: &ufbx::Matrix) -> DMat4 {
    DMat4::from_cols_array_2d(&[
        [m.m00, m.m10, m.m20, 0.0],
        [m.m01, m.m11, m.m21, 0.0],
        [m.m02, m.m12, m.m22, 0.0],
        [m.m03, m.m13, m.m23, 1.0],
    ])
}

fn piece(mesh: &ufbx::Mesh, part: &ufbx::MeshPart) -> Piece {
    let (mut corners, mut triangles) = (Vec::new(), Vec::new());
    for face in &part.face_indices {
        let count = ufbx::triangulate_face_vec(&mut triangles, mesh, mesh.faces[*face as usize]);
        corners.extend_from_slice(&triangles[..3 * count as usize]);
    }
    Piece::welded(corners.into_iter().map(|at| vertex(mesh, at as usize)))
}

fn vertex(mesh: &ufbx::Mesh, corner: usize) -> Vertex {
    let vector = |v: ufbx::Vec3| DVec3::new(v.x, v.y, v.z).as_vec3();
    let mut vertex = Vertex {
        position: vector(mesh.vertex_position[corner]),
        ..Vertex::default()
    };
    if mesh.vertex_normal.exists {
        vertex.normal = vector(mesh.vertex_normal[corner]);
    }
    if mesh.vertex_uv.exists {
        let uv = mesh.vertex_uv[corner];
        vertex.uv = DVec2::new(uv.x, 1.0 - uv.y).as_vec2();
    }
    if mesh.vertex_color.exists {
        vertex.color = Color(channels(mesh.vertex_color[corner]));
    }
    vertex
}

fn channels(color: ufbx::Vec4) -> [f32; 4] {
    (DVec4::new(color.x, color.y, color.z, color.w).as_vec4()).to_array()
}

fn read_image(import: &Import, file: &ufbx::Texture, embedded: &mut Embedded) -> Result<Asset> {
    let names = [&file.relative_filename, &file.absolute_filename];
    let name = names.into_iter().find(|name| !name.is_empty());
    let name = name.map_or("", |name| name);
    if !file.content.is_empty() {
        return embedded.add(file.file_index as usize, &file.content, name);
    }
    Ok(match name {
        "" => Asset::default(),
        _ => import.refer(name),
    })
}

/// In FBX a map takes its value's place.
fn surface(
    pbr: &ufbx::MaterialPbrMaps,
    mut image: impl FnMut(&ufbx::MaterialMap) -> Result<Asset>,
) -> Result<Material> {
    let number = |map: &ufbx::MaterialMap, default: f32| match (&map.texture, map.has_value) {
        (Some(_), _) => 1.0,
        (None, true) => (map.value_vec4.x as f32).max(0.0),
        (None, false) => default,
    };
    let color = |map: &ufbx::MaterialMap, default: Color| match (&map.texture, map.has_value) {
        (Some(_), _) => Color::WHITE,
        (None, true) => from_linear(channels(ufbx::Vec4 {
            w: 1.0,
            ..map.value_vec4
        })),
        (None, false) => default,
    };
    let plain = two_sided();
    let mut material = Material {
        color: color(&pbr.base_color, plain.color),
        texture: image(&pbr.base_color)?,
        roughness: number(&pbr.roughness, plain.roughness).min(1.0),
        metallic: number(&pbr.metalness, plain.metallic).min(1.0),
        roughness_texture: image(&pbr.roughness)?,
        metallic_texture: image(&pbr.metalness)?,
        normal_texture: image(&pbr.normal_map)?,
        emissive: color(&pbr.emission_color, plain.emissive),
        emissive_strength: number(&pbr.emission_factor, 1.0),
        emissive_texture: image(&pbr.emission_color)?,
        occlusion_texture: image(&pbr.ambient_occlusion)?,
        ..plain
    };
    material.color.0[3] = number(&pbr.opacity, 1.0).min(1.0);
    if material.color.0[3] < 1.0 {
        material.alpha = AlphaMode::Blend;
    } else if pbr.opacity.texture.is_some() || pbr.transmission_color.texture.is_some() {
        material.alpha = AlphaMode::Cutout;
    }
    if let Some(texture) = &pbr.base_color.texture {
        let wrap = |mode| match mode {
            ufbx::WrapMode::Repeat => Wrap::Repeat,
            ufbx::WrapMode::Clamp => Wrap::Clamp,
        };
        material.sampler.wrap_u = wrap(texture.wrap_u);
        material.sampler.wrap_v = wrap(texture.wrap_v);
    }
    Ok(material)
}

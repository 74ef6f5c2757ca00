//! The triangles of glTF's primitives.

use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use gltf::{Accessor, Mesh, Primitive};
use keel::glam::{Affine2, DMat4, Vec3};
use keel::{Error, Result};

use super::{Buffers, bytes_of};
use crate::formats::assembly::{Piece, Vertex, check_triangles, from_linear};

/// Counts every instance's triangles, before any is made.
pub fn check_size(meshes: &[(Mesh, DMat4)]) -> Result<()> {
    let mut primitives = meshes.iter().flat_map(|(mesh, _)| mesh.primitives());
    let mut triangles = 0_usize;
    primitives.try_for_each(|primitive| {
        triangles = triangles.saturating_add(cost(&primitive));
        check_triangles(triangles)
    })
}

pub fn has_faces(primitive: &Primitive) -> bool {
    let modes = [Mode::Triangles, Mode::TriangleStrip, Mode::TriangleFan];
    modes.contains(&primitive.mode())
}

/// What a primitive counts for against the limit of triangles. Unused vertices take memory too.
fn cost(primitive: &Primitive) -> usize {
    let vertices = (primitive.get(&Semantic::Positions)).map_or(0, |list| list.count());
    let corners = primitive.indices().map_or(vertices, |list| list.count());
    match primitive.mode() {
        Mode::Triangles => (corners.max(vertices) / 3).max(1),
        Mode::TriangleStrip | Mode::TriangleFan => corners.max(vertices).max(1),
        _ => 1,
    }
}

pub fn piece(primitive: &Primitive, buffers: &Buffers) -> Result<Piece> {
    let (set, mapping) = texture_mapping(primitive);
    check_accessors(primitive, set, buffers)?;
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|bytes| &**bytes));
    let positions = reader.read_positions().into_iter().flatten();
    let mut normals = reader.read_normals().into_iter().flatten();
    let mut uvs = (reader.read_tex_coords(set).into_iter()).flat_map(|uvs| uvs.into_f32());
    let mut colors = (reader.read_colors(0).into_iter()).flat_map(|list| list.into_rgba_f32());
    let vertices = positions.map(|position| Vertex {
        position: position.into(),
        normal: normals.next().map(Vec3::from).unwrap_or_default(),
        uv: mapping.transform_point2(uvs.next().unwrap_or_default().into()),
        color: colors.next().map(from_linear).unwrap_or_default(),
    });
    let vertices: Vec<Vertex> = vertices.collect();
    let corners: Vec<u32> = match reader.read_indices() {
        Some(indices) => indices.into_u32().collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    let triples = corners.array_windows();
    let indices = match primitive.mode() {
        Mode::TriangleFan => (triples.flat_map(|&[_, b, c]| [corners[0], b, c])).collect(),
        Mode::TriangleStrip => (triples.enumerate())
            .flat_map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        _ => corners,
    };
    Ok(Piece { vertices, indices })
}

/// Which coordinates the base colour's texture uses, and how it scales, turns and shifts them.
fn texture_mapping(primitive: &Primitive) -> (u32, Affine2) {
    let base = primitive.material().pbr_metallic_roughness();
    let texture = base.base_color_texture();
    let set = texture.as_ref().map_or(0, |info| info.tex_coord());
    let Some(transform) = texture.and_then(|info| info.texture_transform()) else {
        return (set, Affine2::IDENTITY);
    };
    let (scale, offset) = (transform.scale().into(), transform.offset().into());
    let mapping = Affine2::from_scale_angle_translation(scale, -transform.rotation(), offset);
    (transform.tex_coord().unwrap_or(set), mapping)
}

/// The reader takes an accessor's type on trust, and skips one that overruns its buffer.
fn check_accessors(primitive: &Primitive, set: u32, buffers: &Buffers) -> Result<()> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    let get = |semantic| primitive.get(&semantic);
    let expected: [(_, &[_], &[_]); 5] = [
        (primitive.indices(), &[Scalar], &[U8, U16, U32]),
        (get(Semantic::Positions), &[Vec3], &[F32]),
        (get(Semantic::Normals), &[Vec3], &[F32]),
        (get(Semantic::TexCoords(set)), &[Vec2], &[U8, U16, F32]),
        (get(Semantic::Colors(0)), &[Vec3, Vec4], &[U8, U16, F32]),
    ];
    for (accessor, shapes, types) in expected {
        let Some(accessor) = accessor else { continue };
        let fault = |cause| Error::invalid(cause).at(format!("accessors[{}]", accessor.index()));
        if !shapes.contains(&accessor.dimensions()) || !types.contains(&accessor.data_type()) {
            return Err(fault("its type does not fit its use"));
        }
        if !fits(&accessor, buffers)? {
            return Err(fault(
                "it is empty, or runs past the end of its buffer view",
            ));
        }
    }
    Ok(())
}

fn fits(accessor: &Accessor, buffers: &Buffers) -> Result<bool> {
    let Some(view) = accessor.view() else {
        return Ok(accessor.sparse().is_some());
    };
    let (stride, room) = (view.stride(), bytes_of(&view, buffers)?.len());
    let stride = stride.unwrap_or(accessor.size());
    let last = (accessor.count().checked_sub(1)).and_then(|last| last.checked_mul(stride));
    let end = last.and_then(|last| {
        last.checked_add(accessor.offset())?
            .checked_add(accessor.size())
    });
    Ok(stride >= accessor.size() && end.is_some_and(|end| end <= room))
}

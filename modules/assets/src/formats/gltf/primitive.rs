//! The triangles of glTF's primitives.

use gltf::Primitive;
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use keel::glam::{Vec3, Vec4};
use keel::{Error, Result};

use super::rig::Instance;
use super::{Buffers, accessor, material};
use crate::formats::assembly::{Piece, Vertex, check_triangles, from_linear};

/// Counts every instance's triangles, before any is made.
pub fn check_size(instances: &[Instance]) -> Result<()> {
    let mut primitives = instances.iter().flat_map(|one| one.mesh.primitives());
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

pub fn piece(primitive: &Primitive, instance: &Instance, buffers: &Buffers) -> Result<Piece> {
    let (set, mapping) = material::mapping(&primitive.material());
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
        ..Vertex::default()
    });
    let mut vertices: Vec<Vertex> = vertices.collect();
    if !instance.bones.is_empty() {
        tie(&mut vertices, primitive, instance, buffers)?;
    }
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

/// Gives each vertex its four strongest bones. One without any follows the instance's first.
fn tie(
    vertices: &mut [Vertex],
    primitive: &Primitive,
    instance: &Instance,
    buffers: &Buffers,
) -> Result<()> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|bytes| &**bytes));
    let mut sets = [0, 1].map(|set| {
        let lists = reader.read_joints(set).zip(reader.read_weights(set));
        let lists = lists.filter(|_| instance.is_skinned).into_iter();
        lists.flat_map(|(joints, weights)| joints.into_u16().zip(weights.into_f32()))
    });
    let (first, count) = (instance.bones.start as u16, instance.bones.len());
    let mut pulls = Vec::new();
    for vertex in vertices {
        let given = sets.iter_mut().filter_map(Iterator::next);
        pulls.clear();
        pulls.extend(given.flat_map(|(joints, weights)| joints.into_iter().zip(weights)));
        pulls.retain(|(_, weight)| *weight > 0.0 && weight.is_finite());
        pulls.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        (vertex.bones, vertex.weights) = ([first; 4], Vec4::X);
        for (slot, &(joint, weight)) in pulls.iter().take(4).enumerate() {
            if usize::from(joint) >= count {
                let cause = format!("a vertex uses joint {joint} of a skin that has {count}");
                return Err(Error::invalid(cause).at(format!("meshes[{}]", instance.mesh.index())));
            }
            (vertex.bones[slot], vertex.weights[slot]) = (first + joint, weight);
        }
        vertex.weights /= vertex.weights.element_sum();
    }
    Ok(())
}

fn check_accessors(primitive: &Primitive, set: u32, buffers: &Buffers) -> Result<()> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    let get = |semantic| primitive.get(&semantic);
    let expected: [(_, &[_], &[_]); 9] = [
        (primitive.indices(), &[Scalar], &[U8, U16, U32]),
        (get(Semantic::Positions), &[Vec3], &[F32]),
        (get(Semantic::Normals), &[Vec3], &[F32]),
        (get(Semantic::TexCoords(set)), &[Vec2], &[U8, U16, F32]),
        (get(Semantic::Colors(0)), &[Vec3, Vec4], &[U8, U16, F32]),
        (get(Semantic::Joints(0)), &[Vec4], &[U8, U16]),
        (get(Semantic::Joints(1)), &[Vec4], &[U8, U16]),
        (get(Semantic::Weights(0)), &[Vec4], &[U8, U16, F32]),
        (get(Semantic::Weights(1)), &[Vec4], &[U8, U16, F32]),
    ];
    expected.into_iter().try_for_each(|(list, shapes, types)| {
        list.map_or(Ok(()), |list| {
            accessor::check(&list, shapes, types, buffers)
        })
    })
}

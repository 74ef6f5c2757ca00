//! The nodes of a glTF scene as a skeleton. Every node is a joint, so a rigid part that a clip
//! moves is no different from a skin: all its vertices hang on one bone.

use std::collections::BTreeMap;
use std::ops::Range;

use gltf::accessor::{DataType, Dimensions};
use gltf::{Gltf, Mesh, Node, Skin};
use keel::glam::{DMat4, DVec4, Mat4, Quat};
use keel::standard::Transform;
use keel::standard::assets::{Bone, Joint, Skeleton};
use keel::{Error, Result};

use super::{Buffers, accessor, clip};

/// A vertex names its bones in 16 bits.
const MAX_BONES: usize = 1 << 16;

/// A mesh, where the scene puts it.
#[derive(Clone)]
pub struct Instance<'a> {
    pub mesh: Mesh<'a>,
    pub placement: DMat4,
    /// The bones that its vertices count through; none if the file has no clips.
    pub bones: Range<usize>,
    pub is_skinned: bool,
}

#[derive(Default)]
pub struct Rig<'a> {
    pub instances: Vec<Instance<'a>>,
    pub skeleton: Skeleton,
    /// Each node of the scene, with its joint and its place in the model.
    nodes: BTreeMap<usize, (Node<'a>, u32, DMat4)>,
    /// Each skin's placement and bones.
    skins: BTreeMap<usize, (DMat4, Range<usize>)>,
}

impl<'a> Rig<'a> {
    /// A file without a scene gives all its meshes.
    pub fn of(gltf: &'a Gltf, buffers: &Buffers) -> Result<Self> {
        let mut rig = Self::default();
        let Some(scene) = gltf.default_scene().or_else(|| gltf.scenes().next()) else {
            let instances = gltf.meshes().map(|mesh| Instance {
                mesh,
                placement: DMat4::IDENTITY,
                bones: 0..0,
                is_skinned: false,
            });
            rig.instances = instances.collect();
            return Ok(rig);
        };
        rig.add_joints(&scene)?;
        let joint_of = |node: &Node| rig.nodes.get(&node.index()).map(|(_, joint, _)| *joint);
        rig.skeleton.clips = clip::read_all(gltf, buffers, joint_of)?;
        let nodes: Vec<_> = rig.nodes.values().cloned().collect();
        for (node, joint, placement) in nodes {
            let Some(mesh) = node.mesh() else { continue };
            let (placement, bones) = match node.skin() {
                Some(skin) => rig.bind(&skin, buffers)?,
                None => (placement, rig.tie(placement, [(joint, DMat4::IDENTITY)])?),
            };
            rig.instances.push(Instance {
                mesh,
                placement,
                bones,
                is_skinned: node.skin().is_some(),
            });
        }
        Ok(rig)
    }

    fn add_joints(&mut self, scene: &gltf::Scene<'a>) -> Result<()> {
        let mut open: Vec<_> = (scene.nodes().map(|root| (root, None, DMat4::IDENTITY))).collect();
        while let Some((node, parent, above)) = open.pop() {
            let joint = self.skeleton.joints.len() as u32;
            let placement = above * matrix(&node.transform().matrix());
            open.extend(node.children().map(|child| (child, Some(joint), placement)));
            let (position, rotation, scale) = node.transform().decomposed();
            let rotation = Quat::from_array(rotation).normalize();
            let rest = Transform {
                position: position.into(),
                rotation: Some(rotation).filter(|r| r.is_finite()).unwrap_or_default(),
                scale: scale.into(),
            };
            let (name, index) = (node.name().unwrap_or_default().to_owned(), node.index());
            self.skeleton.joints.push(Joint {
                name,
                parent,
                rest,
                ..Default::default()
            });
            if self.nodes.insert(index, (node, joint, placement)).is_some() {
                let cause = "it has two parents, or is its own ancestor";
                return Err(Error::invalid(cause).at(format!("nodes[{index}]")));
            }
        }
        Ok(())
    }

    /// A skinned mesh is placed by its joints alone. The model has it as bound, following the first.
    fn bind(&mut self, skin: &Skin, buffers: &Buffers) -> Result<(DMat4, Range<usize>)> {
        if let Some(bound) = self.skins.get(&skin.index()) {
            return Ok(bound.clone());
        }
        if let Some(list) = skin.inverse_bind_matrices() {
            accessor::check(&list, &[Dimensions::Mat4], &[DataType::F32], buffers)?;
        }
        let reader = skin.reader(|buffer| buffers.get(buffer.index()).map(|bytes| &**bytes));
        let mut inverses = reader.read_inverse_bind_matrices().into_iter().flatten();
        let (mut ties, mut first) = (Vec::new(), None);
        for node in skin.joints() {
            let Some((_, joint, placement)) = self.nodes.get(&node.index()) else {
                if self.skeleton.clips.is_empty() {
                    break;
                }
                let cause = format!("its joint nodes[{}] is not in the scene", node.index());
                return Err(Error::invalid(cause).at(format!("skins[{}]", skin.index())));
            };
            let inverse = inverses.next().map_or(DMat4::IDENTITY, |m| matrix(&m));
            first.get_or_insert(placement * inverse);
            ties.push((*joint, inverse));
        }
        let placement = first.unwrap_or_default();
        let bound = (placement, self.tie(placement, ties)?);
        self.skins.insert(skin.index(), bound.clone());
        Ok(bound)
    }

    /// Adds bones for a mesh that the model has at `placement`. Each tie is a joint, and how that
    /// sees the mesh.
    fn tie(
        &mut self,
        placement: DMat4,
        ties: impl IntoIterator<Item = (u32, DMat4)>,
    ) -> Result<Range<usize>> {
        if self.skeleton.clips.is_empty() {
            return Ok(0..0);
        }
        let (bones, undo) = (&mut self.skeleton.bones, placement.inverse());
        let undo = Some(undo).filter(DMat4::is_finite).unwrap_or(DMat4::ZERO);
        let first = bones.len();
        bones.extend(ties.into_iter().map(|(joint, seen)| {
            let columns = (seen * undo).to_cols_array_2d().map(DVec4::from_array);
            let [x, y, z, origin] = columns.map(|column| column.truncate().as_vec3());
            Bone {
                joint,
                x,
                y,
                z,
                origin,
            }
        }));
        if bones.len() > MAX_BONES {
            return Err(Error::invalid(format_args!(
                "its joints and meshes are past the limit of {MAX_BONES} for a model with clips; \
                 export what moves by itself"
            )));
        }
        Ok(first..bones.len())
    }
}

fn matrix(columns: &[[f32; 4]; 4]) -> DMat4 {
    Mat4::from_cols_array_2d(columns).as_dmat4()
}

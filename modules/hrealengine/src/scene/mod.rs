//! `.hrs` files.

mod bodies;
mod camera;
mod flat;
mod lighting;
mod minds;
mod script;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;

use keel::glam::EulerRot;
use keel::prelude::*;

use crate::conversion::Conversion;
use crate::dialect::File;
use crate::entry::Entry;
use crate::mesh;

type Convert = fn(&mut Draft, &Entry) -> Result<()>;

/// Each of HRealEngine's components. A light comes last, since it asks what else its entity has.
const COMPONENTS: [(&str, Convert); 16] = [
    ("CameraComponent", camera::convert),
    ("SpriteRendererComponent", flat::sprite),
    ("CircleRendererComponent", flat::circle),
    ("TextComponent", flat::text),
    (MESHES[0], mesh),
    (MESHES[1], mesh),
    (bodies::FLAT, bodies::body2d),
    ("BoxCollider2DComponent", bodies::box2d),
    ("CircleCollider2DComponent", bodies::circle2d),
    (bodies::SOLID, bodies::body3d),
    ("BoxCollider3DComponent", bodies::box3d),
    ("ScriptComponent", script::convert),
    ("BehaviorTreeComponent", minds::behavior),
    ("AIControllerComponent", minds::senses),
    ("PerceivableComponent", minds::perceivable),
    (lighting::LIGHT, lighting::convert),
];
const MESHES: [&str; 2] = ["MeshRendererComponent", "SkeletalMeshRendererComponent"];
const IDENTITY: [&str; 4] = [
    "Entity",
    "EntityNameComponent",
    "TagComponent",
    "TransformComponent",
];

/// An entity as the source has it.
struct Original<'a> {
    entry: Entry<'a>,
    position: Vec3,
    /// In radians, about X, then Y, then Z.
    angles: Vec3,
    scale: Vec3,
}

/// What converting one entity needs to know of the others. An entity's new id is its place among
/// them, from 1.
struct Scene<'a> {
    entities: Vec<Original<'a>>,
    /// New ids by old ones.
    ids: HashMap<u64, u64>,
    /// Whether its physics is 2D.
    flat: bool,
    /// The id of the primary camera.
    camera: Option<u64>,
    /// Where some of the meshes are.
    landmarks: Vec<Vec3>,
}

/// An entity on its way to Keel.
struct Draft<'a> {
    conversion: &'a mut Conversion,
    scene: &'a Scene<'a>,
    original: &'a Original<'a>,
    id: u64,
    name: String,
    transform: Value,
    components: Value,
    /// The components of children, which hold what one of Keel's entities cannot.
    children: Vec<(&'static str, Value)>,
}

pub fn convert(conversion: &mut Conversion, path: &Path) -> Result<()> {
    let file = File::read(path)?;
    let scene = Scene::read(&file.top("Scene", "scene")?)?;
    if !scene
        .entities
        .iter()
        .any(|entity| entity.has("CameraComponent"))
    {
        conversion.warn("it has no camera");
    }
    let (mut entities, mut children) = (Vec::new(), Vec::new());
    for (id, original) in (1..).zip(&scene.entities) {
        let mut draft = Draft::new(conversion, &scene, original, id)?;
        draft.add_components()?;
        if id == scene.camera.unwrap_or(1) && !scene.landmarks.is_empty() {
            draft.add("sky", lighting::sky(&scene));
        }
        entities.push(draft.entity()?);
        for (part, components) in draft.children {
            let name = format!("{} {part}", draft.name);
            let own = (scene.entities.len() + children.len() + 1) as u64;
            children.push(fields!(id: own, name: name, parent: id, components: components));
        }
    }
    entities.append(&mut children);
    let scene = Value::map([("entities", entities.into())]);
    conversion.destination.add_yaml(&conversion.current, &scene);
    Ok(())
}

impl<'a> Scene<'a> {
    fn read(top: &Entry<'a>) -> Result<Self> {
        let entities = top.get("Entities").each(Original::read)?;
        let (mut ids, mut camera) = (HashMap::new(), None);
        for (id, entity) in (1..).zip(&entities) {
            ids.entry(entity.entry.get("Entity").handle()?)
                .or_insert(id);
            if let Some(own) = entity.entry.section("CameraComponent")?
                && own.get("PrimaryCamera").flag(true)?
            {
                camera.get_or_insert(id);
            }
        }
        let any = |component| entities.iter().any(|entity| entity.has(component));
        let looks_flat = any(bodies::FLAT) && !any(bodies::SOLID);
        let physics = top.get("SceneSettings").get("Physic");
        Ok(Self {
            flat: physics.choice(&["3D", "2D"], looks_flat.into())? == 1,
            landmarks: lighting::landmarks(&entities),
            entities,
            ids,
            camera,
        })
    }
}

impl<'a> Original<'a> {
    fn read(entry: &Entry<'a>) -> Result<Self> {
        entry.expect_map()?;
        IDENTITY[1..]
            .iter()
            .try_for_each(|key| entry.get(key).expect_map())?;
        let transform = entry.get("TransformComponent");
        Ok(Self {
            entry: entry.clone(),
            position: transform.get("Position").vec3(Vec3::ZERO)?,
            angles: transform.get("Rotation").vec3(Vec3::ZERO)?,
            scale: transform.get("Scale").vec3(Vec3::ONE)?,
        })
    }

    fn has(&self, component: &str) -> bool {
        self.entry
            .keys()
            .any(|key| key.eq_ignore_ascii_case(component))
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::ZYX, self.angles.z, self.angles.y, self.angles.x)
    }
}

impl<'a> Draft<'a> {
    fn new(
        conversion: &'a mut Conversion,
        scene: &'a Scene<'a>,
        original: &'a Original<'a>,
        id: u64,
    ) -> Result<Self> {
        // Before entities had names, their one tag was that.
        let names = [("EntityNameComponent", "Name"), ("TagComponent", "Tag")];
        let names = names.map(|(component, key)| original.entry.get(component).get(key));
        let name = names.iter().find(|name| name.is_given()).map(Entry::text);
        let mut transform = fields!(position: original.position);
        if original.angles != Vec3::ZERO {
            transform.set("rotation", original.angles.map(f32::to_degrees).to_value());
        }
        if original.scale != Vec3::ONE {
            transform.set("scale", original.scale.to_value());
        }
        Ok(Self {
            name: name.transpose()?.unwrap_or_else(|| "Entity".to_owned()),
            components: Value::Map(Vec::new()),
            children: Vec::new(),
            conversion,
            scene,
            original,
            id,
            transform,
        })
    }

    fn add_components(&mut self) -> Result<()> {
        let entry = &self.original.entry;
        for (name, convert) in COMPONENTS {
            if let Some(component) = entry.section(name)? {
                convert(self, &component)?;
            }
        }
        for key in entry.keys() {
            let mut known = COMPONENTS.iter().map(|(name, _)| name).chain(&IDENTITY);
            if !known.any(|name| name.eq_ignore_ascii_case(key)) {
                self.warn(format_args!("the unknown component `{key}` is left out"));
            }
        }
        Ok(())
    }

    /// A second component of one type goes on a child.
    fn add(&mut self, component: &'static str, fields: Value) {
        if self.components.get(component).is_none() {
            return self.components.set(component, fields);
        }
        let transform = ("transform", Value::Map(Vec::new()));
        self.children
            .push((component, Value::map([transform, (component, fields)])));
    }

    fn warn(&mut self, warning: impl Display) {
        self.conversion
            .warn(format_args!("`{}`: {warning}", self.name));
    }

    fn entity(&self) -> Result<Value> {
        let mut entity = fields!(id: self.id, name: self.name);
        let tags = self
            .original
            .entry
            .get("TagComponent")
            .get("Tags")
            .each(Entry::text)?;
        if !tags.is_empty() {
            entity.set("tags", tags.to_value());
        }
        let transform = [("transform".to_owned(), self.transform.clone())];
        entity.set(
            "components",
            Value::Map([&transform, self.components.entries()].concat()),
        );
        Ok(entity)
    }
}

fn mesh(draft: &mut Draft, renderer: &Entry) -> Result<()> {
    if renderer.get("SkeletonHandle").handle()? != 0 {
        draft.warn("its skeleton is left out; name the original glTF model to animate it");
    }
    let component = mesh::component(draft.conversion, renderer)?;
    draft.add("mesh", component);
    Ok(())
}

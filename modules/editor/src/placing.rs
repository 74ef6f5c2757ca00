//! Putting new things in the scene: from the Create menu, and assets that are dropped in.

use std::path::Path;

use keel::prelude::*;
use keel::yaml::Document;

use crate::entities::tidy;
use crate::gui::{Gui, icons};
use crate::{Editor, params};

/// An item of the Create menu: its icon, its name, and its components in YAML. A position there is
/// counted from where the viewport looks, which is half a metre above the ground.
type Kind = (&'static str, &'static str, &'static str);

const MENU: [(&str, &str, &[Kind]); 6] = [
    (
        "",
        "",
        &[
            (icons::CIRCLE_DOT, "Empty", "{}"),
            // An orthographic camera sees only what is in front of it.
            (
                icons::CAMERA,
                "Camera",
                "{transform: {position: [0, 0, 5]}, camera: {}}",
            ),
        ],
    ),
    (
        icons::BOX,
        "3D shape",
        &[
            (icons::BOX, "Cube", "mesh: {asset: 'builtin:cube'}"),
            (icons::CIRCLE, "Sphere", "mesh: {asset: 'builtin:sphere'}"),
            (
                icons::PILL,
                "Capsule",
                "{transform: {position: [0, 0.5, 0]}, mesh: {asset: 'builtin:capsule'}}",
            ),
            (
                icons::CYLINDER,
                "Cylinder",
                "mesh: {asset: 'builtin:cylinder'}",
            ),
            (
                icons::DIAMOND,
                "Plane",
                "{transform: {scale: [10, 1, 10]}, mesh: {asset: 'builtin:plane'}}",
            ),
        ],
    ),
    (
        icons::SHAPES,
        "2D shape",
        &[
            (icons::IMAGE, "Sprite", "sprite: {}"),
            (icons::CIRCLE, "Disc", "disc: {}"),
            (icons::GRID_3X3, "Tilemap", "tilemap: {}"),
        ],
    ),
    (
        icons::LIGHTBULB,
        "Light",
        &[
            (
                icons::SUN,
                "Sun",
                "{transform: {rotation: [-50, -30, 0]}, light: {kind: directional}}",
            ),
            (icons::LIGHTBULB, "Point light", "light: {kind: point}"),
            (
                icons::FLASHLIGHT,
                "Spot light",
                "{transform: {rotation: [-90, 0, 0]}, light: {kind: spot}}",
            ),
        ],
    ),
    (
        icons::BRAIN,
        "AI",
        &[(
            icons::BOT,
            "Agent",
            "{transform: {position: [0, 0.5, 0]}, mesh: {asset: 'builtin:capsule'}, \
              nav_agent: {offset: 1}, senses: {eye: [0, 0.6, 0]}}",
        )],
    ),
    (
        "",
        "",
        &[
            (icons::SPARKLES, "Particles", "particles: {}"),
            (icons::TYPE, "Text", "text: {text: Text}"),
        ],
    ),
];

/// The items that make an entity, under a parent or where the viewport looks.
pub fn create_menu(ui: &Gui, editor: Editor, parent: Option<Entity>) {
    for (icon, group, kinds) in MENU {
        let submenu = (!group.is_empty()).then(|| ui.begin_menu(format!("{icon}  {group}")));
        for (icon, name, components) in kinds.iter().filter(|_| !matches!(submenu, Some(None))) {
            if ui.menu_item(icon, name) {
                let components = Document {
                    name: (*name).to_owned(),
                    text: (*components).to_owned(),
                }
                .parse();
                editor.report(components.and_then(|components| {
                    editor.create(name, params! { components: components }, parent, None)
                }));
                // F2 and Delete then act on the new entity, whichever panel had the keys.
                editor.focus("Hierarchy");
            }
        }
    }
}

impl Editor<'_> {
    /// Whether [`Editor::use_asset`] can do anything with this kind of asset.
    pub fn takes_asset(self, kind: &str) -> bool {
        ["model", "scene", "texture", "tilemap", "material", TREE].contains(&kind)
    }

    /// Does what dropping an asset on an entity, or on nothing, should do. A model, a prefab or a map
    /// becomes an entity at `position`, or else a child. A material, a texture or a tree is given to the entity.
    pub fn use_asset(self, path: &str, onto: Option<Entity>, position: Option<Vec3>) -> Result<()> {
        let name = Path::new(path.trim_start_matches("builtin:"))
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let create =
            |spawn| self.create(&name, spawn, onto.filter(|_| position.is_none()), position);
        let make = |component: &str, field: &str| {
            create(
                params! { components: Value::map([(component, Value::map([(field, path.into())]))]) },
            )
        };
        let give = |component: &str, field: &str| {
            let fields = Value::map([(field, path.into())]);
            self.edit(
                &format!("Assign {name}"),
                "world.set",
                params! { entity: onto, component: component, fields: fields },
            )?;
            self.select(onto);
            Ok(())
        };
        let has = |component| {
            onto.is_some_and(|entity| {
                matches!(self.world().get_value(entity, component), Ok(Some(_)))
            })
        };
        match self.asset_kind(path).as_str() {
            "model" => make("mesh", "asset"),
            "tilemap" => make("tilemap", "map"),
            "scene" if self.scene_path().as_deref() == Some(path) => {
                Err(Error::invalid("a scene cannot be put inside itself"))
            }
            "scene" => create(params! { prefab: path }),
            "texture" if has("mesh") => give("mesh", "texture"),
            "texture" if has("sprite") && position.is_none() => give("sprite", "texture"),
            "texture" => make("sprite", "texture"),
            "material" if has("mesh") => give("mesh", "material"),
            "material" => Err(Error::invalid(
                "drop a material on an entity that has a mesh",
            )),
            TREE if onto.is_some() => give("behavior", "tree"),
            TREE => Err(Error::invalid(
                "drop a behavior tree on the entity that is to run it",
            )),
            _ => Err(Error::invalid("this kind of file cannot be put in a scene").at(path)),
        }
    }

    /// `spawn` holds parameters of `world.spawn`.
    fn create(
        self,
        name: &str,
        mut spawn: Value,
        parent: Option<Entity>,
        position: Option<Vec3>,
    ) -> Result<()> {
        let mut components = spawn.remove("components").unwrap_or_default();
        let mut transform = components.remove("transform").unwrap_or_default();
        let offset = transform
            .get("position")
            .map(Vec3::from_value)
            .transpose()?;
        let in_view = if parent.is_some() {
            Vec3::ZERO
        } else {
            self.module.shell.looking_at.get() + offset.unwrap_or_default()
        };
        transform.set("position", tidy(position.unwrap_or(in_view)).to_value());
        components.set("transform", transform);
        spawn.set("components", components);
        spawn.set(
            "name",
            self.outline().fresh_names(&[name.to_owned()], &[]).concat(),
        );
        spawn.set("parent", parent.to_value());
        let made = self.edit(&format!("Create {name}"), "world.spawn", spawn)?;
        self.select([Entity::from_value(made.get("id").unwrap_or(&Value::Null))?]);
        Ok(())
    }
}

const TREE: &str = "behavior_tree";

//! A file that is selected: its picture and its facts, and for a material its fields.

use std::collections::HashMap;

use keel::prelude::*;
use keel::standard::assets::{Assets, Material, Model, Texture};

use crate::content::{self, file_name};
use crate::form::{Form, title};
use crate::gui::{Gui, icons, theme};
use crate::rewriting::difference;
use crate::{Editor, params};

const PREVIEW: f32 = 160.0;
const MATERIAL_FORMAT: u32 = 1;

/// What has been read of files, and at which revision.
#[derive(Default)]
pub struct Files {
    materials: HashMap<String, Result<Value>>,
    revision: u64,
    facts: HashMap<String, Facts>,
    assets_revision: Option<u64>,
}

#[derive(Default)]
struct Facts {
    kind: String,
    rows: Vec<(&'static str, String)>,
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl Files {
    pub fn draw(&mut self, ui: &Gui, editor: Editor, path: &str) -> Result<()> {
        self.follow(editor);
        if !editor.locate(path)?.exists() {
            editor.select_asset(None);
            return Ok(());
        }
        let facts = self
            .facts
            .entry(path.to_owned())
            .or_insert_with(|| Facts::of(editor, path));
        let (_id, (icon, tint)) = (ui.push_id(path), content::look(&facts.kind));
        ui.align_text_to_frame_padding();
        ui.text_colored(tint, icon);
        ui.same_line();
        ui.paragraph(theme::TEXT, file_name(path));
        ui.mark(file_name(path));
        // The room is there before the picture is, so that nothing jumps under the pointer.
        if ["material", "model", "texture"].contains(&facts.kind.as_str()) {
            let (corner, width) = (
                Vec2::from(ui.cursor_screen_pos()),
                ui.content_region_avail()[0],
            );
            ui.dummy([width, PREVIEW + 12.0]);
            ui.fill(corner, Vec2::new(width, PREVIEW + 12.0), theme::WELL, 4.0);
            if let Some(image) = editor.thumbnail(path) {
                ui.picture(
                    image,
                    corner + Vec2::new((width - PREVIEW) / 2.0, 6.0),
                    PREVIEW,
                );
            }
        }
        for (name, text) in &facts.rows {
            ui.property(name);
            ui.paragraph(theme::TEXT, text);
            ui.mark(&format!("{name}: {text}"));
        }
        for (color, faults) in [
            (theme::ERROR, &facts.errors),
            (theme::WARNING, &facts.warnings),
        ] {
            for fault in faults {
                ui.paragraph(color, fault);
                ui.mark(&format!("Fault: {fault}"));
            }
        }
        if facts.kind == "material" {
            ui.separator();
            self.draw_material(ui, editor, path);
        } else if ["model", "scene", "texture", "tilemap"].contains(&facts.kind.as_str())
            && editor.scene_path().as_deref() != Some(path)
        {
            ui.spacing();
            if ui.button_with_size(
                format!("{}  Add to scene", icons::PLUS),
                [-f32::MIN_POSITIVE, 28.0],
            ) {
                editor.report(editor.use_asset(path, None, None));
            }
        }
        Ok(())
    }

    /// Each change is written to the file at once.
    pub fn draw_material(&mut self, ui: &Gui, editor: Editor, path: &str) {
        self.follow(editor);
        let read = || {
            Ok(editor
                .read_yaml(path)?
                .parse_as::<Material>(MATERIAL_FORMAT)?
                .to_value())
        };
        let old = match self.materials.entry(path.to_owned()).or_insert_with(read) {
            Ok(old) => old,
            Err(error) => return ui.paragraph(theme::ERROR, &error.to_string()),
        };
        let mut new = old.clone();
        if let Some(field) =
            Form::new(ui, editor, "material").rows(Material::ty().fields(), &mut new)
        {
            let label = format!(
                "Set {} of {}",
                title(&field).to_lowercase(),
                file_name(path)
            );
            editor.report(editor.patch_file(&label, path, &difference(old, &new)));
        }
    }

    fn follow(&mut self, editor: Editor) {
        if std::mem::replace(&mut self.revision, editor.revision()) != editor.revision() {
            self.materials.clear();
        }
        let assets = editor.module.assets_revision.get();
        if std::mem::replace(&mut self.assets_revision, assets) != assets {
            self.facts.clear();
        }
    }
}

impl Facts {
    fn of(editor: Editor, path: &str) -> Self {
        let (kind, assets) = (editor.asset_kind(path), editor.ctx.service::<dyn Assets>());
        let bytes = editor
            .ctx
            .project()
            .join(path)
            .metadata()
            .map_or(0, |file| file.len());
        let mut rows = vec![
            ("File", path.to_owned()),
            ("Size", content::size_in_words(bytes)),
        ];
        if kind == "model"
            && let Ok(model) = assets.get::<Model>(&path.into())
        {
            let ends = |(min, max): (Vec3, Vec3), point: &Vec3| (min.min(*point), max.max(*point));
            let (min, max) = model.positions.iter().fold((Vec3::MAX, Vec3::MIN), ends);
            let [x, y, z] = (max - min).max(Vec3::ZERO).to_array();
            rows.push(("Triangles", (model.indices.len() / 3).to_string()));
            rows.push(("Materials", model.submeshes.len().to_string()));
            rows.push(("Extent", format!("{x:.2} × {y:.2} × {z:.2} m")));
        } else if kind == "texture"
            && let Ok(texture) = assets.get::<Texture>(&path.into())
        {
            rows.push(("Pixels", format!("{} × {}", texture.width, texture.height)));
        }
        let verdict = if kind.is_empty() {
            Value::Null
        } else {
            editor
                .call("asset.check", params! { path: path })
                .unwrap_or_default()
        };
        let [errors, warnings] = ["errors", "warnings"].map(|key| {
            Vec::from_value(verdict.get(key).unwrap_or(&Value::Null)).unwrap_or_default()
        });
        Self {
            kind,
            rows,
            errors,
            warnings,
        }
    }
}

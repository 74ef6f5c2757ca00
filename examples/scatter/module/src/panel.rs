//! The panel. It changes the scene through the editor, so one Undo takes a whole patch away.

use keel::prelude::*;
use keel::standard::editor::{EditorPanel, EditorUi};

use crate::plan::{MAX_COUNT, Patch};

#[derive(Data, Clone)]
pub struct Panel {
    #[keel(default = "prefabs/tree.yaml".to_owned())]
    prefab: String,
    patch: Patch,
    /// What the last click did.
    outcome: String,
}

impl EditorPanel for Panel {
    fn draw(&mut self, ctx: &Context, _: &str) -> Result<()> {
        let ui = ctx.service::<dyn EditorUi>();
        if let Some(prefab) = ui.input("Prefab", &self.prefab)? {
            self.prefab = prefab;
        }
        let (mut count, patch) = (self.patch.count as f32, &mut self.patch);
        for (label, value, max) in [
            ("Count", &mut count, MAX_COUNT as f32),
            ("Radius", &mut patch.radius, 200.0),
            ("Spacing", &mut patch.spacing, 20.0),
            ("Steepest slope", &mut patch.slope, 90.0),
            ("Size variation", &mut patch.variation, 0.9),
        ] {
            *value = ui.number(label, *value, 0.0, max)?.unwrap_or(*value);
        }
        patch.count = count.round() as u32;
        let Some(&around) = ui.selection()?.last() else {
            return ui.text("Select an entity to scatter around.");
        };
        if ui.button("Scatter")? {
            let outcome = self.scatter(ctx, around);
            self.outcome = outcome.unwrap_or_else(|error| error.to_string());
        }
        ui.text(&self.outcome)
    }
}

impl Panel {
    fn scatter(&mut self, ctx: &Context, around: Entity) -> Result<String> {
        self.patch.center = ctx.world().placements(&[around])?[0].position;
        self.patch.seed += 1;
        let places = self.patch.plan(ctx)?;
        for place in &places {
            let copy = Value::map([
                ("prefab", self.prefab.as_str().into()),
                ("components", Value::map([("transform", place.to_value())])),
            ]);
            (ctx.service::<dyn EditorUi>()).edit("Scatter", "world.spawn", &copy)?;
        }
        let (placed, wanted) = (places.len(), self.patch.count as usize);
        Ok(match placed == wanted {
            true => format!("Placed {placed}."),
            false => format!("Placed {placed} of {wanted}: no more fit on level colliders."),
        })
    }
}

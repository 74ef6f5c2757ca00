//! Moving, rotating and scaling the selection by dragging a handle.

use imgui::{Key, MouseButton};
use keel::prelude::*;
use keel::world::Placement;

use super::handles::{self, Grip, Pivot};
use super::{Options, Sight, Tool};
use crate::entities::{degrees, tidy};
use crate::gui::{Gui, theme};
use crate::{Editor, params};

#[derive(Default)]
pub struct Gizmo {
    drag: Option<Drag>,
}

struct Drag {
    tool: Tool,
    grip: Grip,
    pivot: Pivot,
    /// Where the pointer was when it began, and in the last frame.
    start: Vec2,
    last: Vec2,
    /// How far the pointer has gone round the pivot, clockwise, in radians.
    wound: f32,
    subjects: Vec<Subject>,
    change: Option<Change>,
}

/// An entity as the drag found it.
struct Subject {
    entity: Entity,
    transform: Transform,
    at: Placement,
    parent: Placement,
}

/// What a drag has come to so far, in the world.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Move(Vec3),
    /// About an axis, in degrees.
    Rotate(Vec3, f32),
    /// Along the pivot's axes.
    Scale(Vec3),
}

impl Gizmo {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Draws it and follows the pointer, and says whether it has taken the left button.
    pub fn run(
        &mut self,
        ui: &Gui,
        editor: Editor,
        sight: &Sight,
        options: &Options,
    ) -> Result<bool> {
        let had_button = self.is_dragging();
        if let Some(mut drag) = self.drag.take().filter(|_| sight.held) {
            if ui.is_key_pressed(Key::Escape) {
                return drag.cancel(editor).map(|()| true);
            }
            drag.follow(ui, editor, sight, options)?;
            self.drag = Some(drag);
        }
        let tool = self.drag.as_ref().map_or(options.tool, |drag| drag.tool);
        let Some(pivot) = pivot(editor, tool, options.local)? else {
            return Ok(had_button);
        };
        let handles = handles::of(tool, pivot, sight);
        let hovered = handles::under(&handles, ui.pointer()).filter(|_| sight.hovered);
        if let Some(grip) = hovered.filter(|_| ui.is_mouse_clicked(MouseButton::Left)) {
            let (start, subjects) = (ui.pointer(), subjects(editor)?);
            self.drag = Some(Drag {
                tool,
                grip,
                pivot,
                start,
                last: start,
                wound: 0.0,
                subjects,
                change: None,
            });
        }
        let held = self.drag.as_ref().map(|drag| drag.grip);
        for handle in handles
            .iter()
            .rev()
            .filter(|handle| held.is_none_or(|held| held == handle.grip))
        {
            handle.draw(ui, tool, held.or(hovered) == Some(handle.grip));
        }
        Ok(had_button || self.is_dragging())
    }
}

/// At the entity that was selected last. A scale is always along the entity's own axes.
fn pivot(editor: Editor, tool: Tool, local: bool) -> Result<Option<Pivot>> {
    let Some(entity) = editor.primary().filter(|_| tool != Tool::Select) else {
        return Ok(None);
    };
    let at = editor.world().placements(&[entity])?[0];
    let rotation = if local || tool == Tool::Scale {
        at.rotation
    } else {
        Quat::IDENTITY
    };
    Ok(Some(Pivot {
        position: at.position,
        axes: Vec3::AXES.map(|axis| rotation * axis),
    }))
}

fn subjects(editor: Editor) -> Result<Vec<Subject>> {
    let (world, entities) = (
        editor.world(),
        editor.outline().topmost(&editor.selection()),
    );
    let each = entities
        .iter()
        .zip(world.get_all::<Transform>(&entities)?)
        .zip(world.placements(&entities)?);
    let subjects = each.map(|((entity, transform), at)| {
        let parent = if at.parent == Entity::NONE {
            Placement::default()
        } else {
            world.placements(&[at.parent])?[0]
        };
        Ok(Subject {
            entity: *entity,
            transform: transform.unwrap_or_default(),
            at,
            parent,
        })
    });
    subjects.collect()
}

impl Drag {
    fn follow(&mut self, ui: &Gui, editor: Editor, sight: &Sight, options: &Options) -> Result<()> {
        let (pointer, centre) = (
            ui.pointer(),
            sight.project(self.pivot.position).unwrap_or(self.start),
        );
        let turned = (self.last - centre).angle_to(pointer - centre);
        (self.last, self.wound) = (
            pointer,
            self.wound + if turned.is_finite() { turned } else { 0.0 },
        );
        let step = (options.snap != ui.holds_ctrl()).then(|| options.step(self.tool));
        let change = self.measure(sight, centre, |amount| {
            step.map_or(amount, |step| (amount / step).round() * step)
        });
        // A click on a handle changes nothing, not even by rounding.
        if let Some(change) = change
            .filter(|_| change != self.change && (pointer != self.start || self.change.is_some()))
        {
            self.change = Some(change);
            self.apply(editor, change)?;
        }
        if let Some(change) = self.change {
            let (text, corner) = (change.to_string(), pointer + Vec2::new(18.0, 14.0));
            let (list, end) = (
                ui.get_window_draw_list(),
                corner + Vec2::from(ui.calc_text_size(&text)) + Vec2::new(12.0, 8.0),
            );
            list.add_rect(
                corner.to_array(),
                end.to_array(),
                theme::faded(theme::CHROME, 0.85),
            )
            .rounding(4.0)
            .filled(true)
            .build();
            list.add_text([corner.x + 6.0, corner.y + 4.0], theme::TEXT, text);
        }
        Ok(())
    }

    fn measure(&self, sight: &Sight, centre: Vec2, snap: impl Fn(f32) -> f32) -> Option<Change> {
        let (Pivot { position, axes }, gaze) = (self.pivot, sight.ray(centre).direction);
        let across = |normal| {
            Some(
                sight.ray(self.last).meet(position, normal)?
                    - sight.ray(self.start).meet(position, normal)?,
            )
        };
        // Of the planes through an axis, the one that faces the eye best.
        let along = |axis: Vec3| Some(across(gaze.reject_from_normalized(axis))?.dot(axis));
        let snapped = |offset: Vec3| {
            axes.iter()
                .map(|axis| *axis * snap(offset.dot(*axis)))
                .sum()
        };
        let factor = |pixels: f32| snap(1.0 + pixels / 70.0);
        Some(match (self.tool, self.grip) {
            (Tool::Move, Grip::Axis(at)) => Change::Move(axes[at] * snap(along(axes[at])?)),
            (Tool::Move, Grip::Plane(at)) => Change::Move(snapped(across(axes[at])?)),
            (Tool::Move, _) => Change::Move(snapped(across(sight.forward())?)),
            (Tool::Rotate, Grip::Axis(at)) => Change::Rotate(
                axes[at],
                snap(self.wound.to_degrees() * axes[at].dot(gaze).signum()),
            ),
            (_, Grip::Axis(at)) => {
                let factor = factor(along(axes[at])? / sight.pixel_size(position));
                Change::Scale(Vec3::ONE + Vec3::AXES[at] * (factor.max(0.01) - 1.0))
            }
            _ => Change::Scale(Vec3::splat(
                factor((self.last - self.start).dot(Vec2::new(1.0, -1.0))).max(0.01),
            )),
        })
    }

    fn apply(&self, editor: Editor, change: Change) -> Result<()> {
        let Pivot {
            position: pivot,
            axes,
        } = self.pivot;
        let place = |moved: &dyn Fn(Vec3) -> Vec3| {
            self.write(editor, "position", |it| match moved(it.at.position) {
                position if position == it.at.position => it.transform.position.to_value(),
                position => tidy(it.parent.to_local(position, Quat::IDENTITY).0).to_value(),
            })
        };
        match change {
            Change::Move(offset) => place(&|position| position + offset),
            Change::Rotate(axis, angle) => {
                let turn = Quat::from_axis_angle(axis, angle.to_radians());
                self.write(editor, "rotation", |it| {
                    degrees(it.parent.to_local(pivot, turn * it.at.rotation).1).to_value()
                })?;
                place(&|position| pivot + turn * (position - pivot))
            }
            Change::Scale(factors) => {
                self.write(editor, "scale", |it| {
                    tidy(it.transform.scale * factors).to_value()
                })?;
                place(&|position| {
                    pivot
                        + (0..3)
                            .map(|at| axes[at] * (position - pivot).dot(axes[at]) * factors[at])
                            .sum::<Vec3>()
                })
            }
        }
    }

    fn cancel(&self, editor: Editor) -> Result<()> {
        self.write(editor, "position", |it| it.transform.position.to_value())?;
        self.write(editor, "rotation", |it| it.transform.rotation.to_value())?;
        self.write(editor, "scale", |it| it.transform.scale.to_value())
    }

    fn write(&self, editor: Editor, field: &str, value: impl Fn(&Subject) -> Value) -> Result<()> {
        let (entities, values): (Vec<_>, Vec<_>) = self
            .subjects
            .iter()
            .map(|it| (it.entity, value(it)))
            .unzip();
        let params =
            params! { component: "transform", field: field, entities: entities, values: values };
        editor
            .edit(&format!("{:?}", self.tool), "world.write", params)
            .map(drop)
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Move(by) => write!(
                formatter,
                "{:.2}, {:.2}, {:.2} m",
                by.x + 0.0,
                by.y + 0.0,
                by.z + 0.0
            ),
            Self::Rotate(_, angle) => write!(formatter, "{angle:.1}°"),
            Self::Scale(by) => write!(formatter, "× {:.2}, {:.2}, {:.2}", by.x, by.y, by.z),
        }
    }
}

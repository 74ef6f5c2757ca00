//! Numbers, vectors, rotations and colours. A number is dragged, or clicked and typed.

use imgui::{ColorEditFlags, Drag, MouseButton, SliderFlags, StyleVar};
use keel::Type;
use keel::prelude::*;

use super::{Form, Slot};
use crate::entities::degrees;
use crate::gui::theme;

const AXES: [&str; 4] = ["x", "y", "z", "w"];
const GAP: f32 = 3.0;
/// Past this, a float no longer holds every whole number.
const LARGEST_WHOLE: f64 = 9_007_199_254_740_992.0;

/// How a number may be changed.
#[derive(Clone, Copy)]
struct Scale<'a> {
    min: f64,
    max: f64,
    /// For each pixel of a drag.
    speed: f32,
    whole: bool,
    unit: &'a str,
}

/// A rotation's three angles in degrees, however it is written.
pub fn angles(rotation: &Value) -> [f64; 3] {
    match rotation.items() {
        [x, y, z] => [x, y, z].map(|angle| angle.as_f64().unwrap_or_default()),
        _ => degrees(Quat::from_value(rotation).unwrap_or_default())
            .to_array()
            .map(|angle| rounded(angle.into())),
    }
}

fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3 + 0.0
}

fn list(numbers: &[f64]) -> Value {
    Value::List(numbers.iter().copied().map(Value::Float).collect())
}

impl<'a> Scale<'a> {
    fn of(Slot { field, ty, .. }: Slot<'a>) -> Self {
        let span = 2_f64.powi(8 * ty.size().unwrap_or(4) as i32);
        let (least, most, whole) = match ty {
            Type::U8 | Type::U16 | Type::U32 | Type::U64 => {
                (0.0, (span - 1.0).min(LARGEST_WHOLE), true)
            }
            Type::I8 | Type::I16 | Type::I32 | Type::I64 => (
                (-span / 2.0).max(-LARGEST_WHOLE),
                (span / 2.0 - 1.0).min(LARGEST_WHOLE),
                true,
            ),
            _ => (f64::from(f32::MIN), f64::from(f32::MAX), false),
        };
        let (min, max) = (field.min.unwrap_or(least), field.max.unwrap_or(most));
        let speed = match whole {
            true => 0.2,
            false if max - min <= 2.0 => (max - min) as f32 / 200.0,
            false
                if *ty == Type::Rotation
                    || field.unit.starts_with("deg")
                    || field.unit.starts_with('p') =>
            {
                0.5
            }
            false => 0.02,
        };
        Self {
            min,
            max,
            speed,
            whole,
            unit: &field.unit,
        }
    }
}

impl Form<'_> {
    pub(super) fn number(&self, slot: Slot, value: &Value) -> Option<Value> {
        let (ui, scale) = (self.ui, Scale::of(slot));
        let old = value
            .as_f64()
            .or_else(|| value.as_str()?.parse().ok())
            .unwrap_or_default();
        let new = self.drag(slot.path, old, scale, self.is_mixed());
        if slot.field.min.is_some()
            && slot.field.max.is_some()
            && scale.max - scale.min <= 1000.0
            && !self.is_mixed()
        {
            let ([left, _], [right, bottom]) = (ui.item_rect_min(), ui.item_rect_max());
            let part = ((old - scale.min) / (scale.max - scale.min)).clamp(0.0, 1.0) as f32;
            let corner = Vec2::new(left + 3.0, bottom - 2.0);
            ui.fill(
                corner,
                Vec2::new((right - left - 6.0) * part, 2.0),
                theme::faded(theme::ACCENT, 0.7),
                0.0,
            );
        }
        new.map(|new| {
            if scale.whole {
                Value::Int(new as i64)
            } else {
                Value::Float(new)
            }
        })
    }

    fn drag(&self, path: &str, old: f64, scale: Scale, mixed: bool) -> Option<f64> {
        let shown = format!("{old:.3}");
        let decimals = shown
            .trim_end_matches('0')
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .len();
        let unit = match scale.unit {
            "" => String::new(),
            "deg" => "°".to_owned(),
            unit => format!(" {}", unit.replace('%', "%%").replace("1/", "/")),
        };
        let format = match old.abs() {
            _ if mixed => "\u{2014}".to_owned(),
            size if !scale.whole && (size >= 1e7 || size > 1e-6 && size < 1e-2) => {
                format!("%.3g{unit}")
            }
            _ => format!("%.{decimals}f{unit}"),
        };
        // Typing the number that the primary entity has is a change to the others.
        let mut number = if mixed { old.next_up() } else { old };
        let drag = Drag::new(format!("##{path}"))
            .range(scale.min, scale.max)
            .speed(scale.speed);
        let drag = drag
            .display_format(format)
            .flags(SliderFlags::ALWAYS_CLAMP | SliderFlags::NO_ROUND_TO_FORMAT);
        let before = number;
        let changed = drag.build(self.ui, &mut number);
        self.ui.mark(path);
        let is_dragged = self.ui.is_mouse_down(MouseButton::Left);
        let new = match (scale.whole, is_dragged) {
            (true, true) => self.whole_step(old, number - before, scale),
            (true, false) => number.round(),
            (false, true) => rounded(number).min(scale.max).max(scale.min),
            (false, false) => number,
        };
        (changed && new.is_finite() && (new != old || mixed)).then_some(new)
    }

    /// Where a drag takes a whole number. Each frame's motion is too small to round, so it counts the
    /// steps that the pointer has crossed.
    fn whole_step(&self, old: f64, moved: f64, scale: Scale) -> f64 {
        let steps = |x: f32| f64::from(x * scale.speed).floor();
        let x = self.ui.pointer().x;
        let crossed = if moved == 0.0 {
            0.0
        } else {
            steps(x) - steps(x - self.ui.io().mouse_delta[0])
        };
        (old + crossed).min(scale.max).max(scale.min)
    }

    pub(super) fn vector(
        &self,
        slot: Slot,
        value: &Value,
        count: usize,
        width: f32,
    ) -> Option<Value> {
        let part = |at| {
            value
                .items()
                .get(at)
                .and_then(Value::as_f64)
                .unwrap_or_default()
        };
        let mut parts: Vec<f64> = (0..count).map(part).collect();
        let scale = Scale::of(slot);
        self.axes(slot.path, &mut parts, Scale { unit: "", ..scale }, width)
            .then(|| list(&parts))
    }

    pub(super) fn rotation(&self, slot: Slot, value: &Value, width: f32) -> Option<Value> {
        let entered = self.editor.module.form.borrow().angles;
        let is_entered = Quat::from_value(&list(&entered)).ok() == Quat::from_value(value).ok();
        let mut parts = if is_entered { entered } else { angles(value) };
        let scale = Scale {
            unit: "deg",
            ..Scale::of(slot)
        };
        self.axes(slot.path, &mut parts, scale, width).then(|| {
            self.editor.module.form.borrow_mut().angles = parts;
            list(&parts)
        })
    }

    fn axes(&self, path: &str, parts: &mut [f64], scale: Scale, width: f32) -> bool {
        let (ui, mut changed) = (self.ui, false);
        let each = ((width + GAP) / parts.len() as f32 - GAP).max(8.0);
        let _tight = ui.push_style_var(StyleVar::FramePadding([4.0, 4.0]));
        for (at, part) in parts.iter_mut().enumerate() {
            if at > 0 {
                ui.same_line_with_spacing(0.0, GAP);
            }
            ui.set_next_item_width(each);
            if let Some(new) = self.drag(
                &format!("{path}.{}", AXES[at]),
                *part,
                scale,
                self.mixed.get()[at],
            ) {
                (*part, changed) = (new, true);
                self.axis.set(Some(at));
            }
            let (corner, tint) = (
                Vec2::from(ui.item_rect_min()),
                theme::AXES.get(at).unwrap_or(&theme::DIM),
            );
            ui.fill(
                corner + Vec2::Y * 4.0,
                Vec2::new(2.0, ui.frame_height() - 8.0),
                *tint,
                1.0,
            );
        }
        changed
    }

    pub(super) fn color(&self, path: &str, value: &Value, width: f32) -> Option<Value> {
        let ui = self.ui;
        let mut color = [0, 1, 2, 3]
            .map(|at| value.items().get(at).and_then(Value::as_f64).unwrap_or(1.0) as f32);
        let flags = ColorEditFlags::ALPHA_PREVIEW_HALF
            | ColorEditFlags::NO_TOOLTIP
            | ColorEditFlags::NO_DRAG_DROP;
        if ui
            .color_button_config("##swatch", color)
            .flags(flags)
            .size([width, ui.frame_height()])
            .build()
        {
            ui.open_popup("picker");
        }
        ui.mark(path);
        let _popup = ui.begin_popup("picker")?;
        let shown = ColorEditFlags::DISPLAY_RGB
            | ColorEditFlags::DISPLAY_HEX
            | ColorEditFlags::ALPHA_BAR
            | ColorEditFlags::FLOAT;
        let flags = shown
            | ColorEditFlags::HDR
            | ColorEditFlags::NO_SIDE_PREVIEW
            | ColorEditFlags::NO_SMALL_PREVIEW
            | ColorEditFlags::NO_OPTIONS;
        ui.set_next_item_width(250.0);
        let changed = ui
            .color_picker4_config("##picker", &mut color)
            .flags(flags)
            .build();
        ui.mark("Colour picker");
        let new = list(&color.map(|part| rounded(part.into())));
        (changed && new != *value).then_some(new)
    }
}

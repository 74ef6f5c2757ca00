//! Short messages that appear in a corner, and go by themselves.

use std::time::{Duration, Instant};

use imgui::{Condition, StyleColor, StyleVar, WindowFlags};
use keel::Result;

use crate::Editor;
use crate::gui::{Gui, icons, theme};

const MAX_SHOWN: usize = 4;
const WIDTH: f32 = 420.0;

#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    is_error: bool,
    until: Instant,
}

impl Editor<'_> {
    /// Tells the user of a failure, in a notice and in the log.
    pub fn report<T>(self, result: Result<T>) {
        if let Err(error) = result
            && self.post(error.to_string(), true)
        {
            keel::error!("{error}");
        }
    }

    /// Tells the user that something is done.
    pub fn notify(self, text: impl Into<String>) {
        self.post(text.into(), false);
    }

    /// Says whether it is not being shown already.
    fn post(self, text: String, is_error: bool) -> bool {
        let Notices(notices) = &mut *self.module.shell.notices.borrow_mut();
        let now = Instant::now();
        notices.retain(|notice| now < notice.until);
        let is_new = notices.extract_if(.., |notice| notice.text == text).count() == 0;
        notices.drain(..notices.len().saturating_sub(MAX_SHOWN - 1));
        let until = now + Duration::from_secs(if is_error { 10 } else { 3 });
        notices.push(Notice {
            text,
            is_error,
            until,
        });
        self.wake();
        is_new
    }
}

pub fn draw(ui: &Gui, editor: Editor) {
    let Notices(notices) = &mut *editor.module.shell.notices.borrow_mut();
    notices.retain(|notice| Instant::now() < notice.until);
    let ([width, height], _padding) = (
        ui.io().display_size,
        ui.push_style_var(StyleVar::WindowPadding([12.0, 10.0])),
    );
    let (mut bottom, _raised) = (
        height - 36.0,
        ui.push_style_color(StyleColor::WindowBg, theme::RAISED),
    );
    let flags = WindowFlags::NO_DECORATION
        | WindowFlags::ALWAYS_AUTO_RESIZE
        | WindowFlags::NO_SAVED_SETTINGS
        | WindowFlags::NO_DOCKING;
    let flags = flags | WindowFlags::NO_FOCUS_ON_APPEARING | WindowFlags::NO_INPUTS;
    ui.enter("Notices");
    for (at, notice) in notices.iter().rev().enumerate() {
        let window = ui
            .window(format!("##notice {at}"))
            .flags(flags)
            .position_pivot([1.0, 1.0]);
        window
            .position([width - 12.0, bottom], Condition::Always)
            .build(|| {
                ui.raise_window();
                match notice.is_error {
                    true => ui.text_colored(theme::ERROR, icons::CIRCLE_ALERT),
                    false => ui.text_colored(theme::GOOD, icons::CIRCLE_CHECK),
                }
                ui.same_line();
                let _wrap = ui.push_text_wrap_pos_with_pos(WIDTH);
                ui.text(&notice.text);
                ui.mark(&notice.text);
                bottom -= ui.window_size()[1] + 6.0;
            });
    }
}

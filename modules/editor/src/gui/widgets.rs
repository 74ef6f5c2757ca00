//! The widgets that panels share.

use imgui::{ItemHoveredFlags, MenuToken, StyleColor, StyleVar};

use super::theme::{self, Rgba};
use super::{Chord, Gui, icons};

/// Where the text of a tooltip wraps.
const TIP_WIDTH: f32 = 360.0;

impl Gui<'_> {
    /// ImGui takes an empty id for a C string, and reads past it.
    pub fn push_id(&self, id: impl AsRef<str>) -> imgui::IdStackToken<'_> {
        self.ui.push_id(format!("/{}", id.as_ref()))
    }

    pub fn button(&self, label: impl AsRef<str>) -> bool {
        self.button_with_size(label, [0.0, 0.0])
    }

    pub fn button_with_size(&self, label: impl AsRef<str>, size: [f32; 2]) -> bool {
        let clicked = self.ui.button_with_size(&label, size);
        self.mark_label(label.as_ref());
        clicked
    }

    /// The button that a dialog or a page is for.
    pub fn primary_button(&self, label: impl AsRef<str>, size: [f32; 2]) -> bool {
        let _rest = self.push_style_color(StyleColor::Button, theme::rgb(0x3872d6));
        let _hovered = self.push_style_color(StyleColor::ButtonHovered, theme::rgb(0x4a85ec));
        self.button_with_size(label, size)
    }

    /// A square, flat button. `name` is its tooltip.
    pub fn icon_button(&self, icon: &str, name: &str) -> bool {
        self.toggle(icon, name, false)
    }

    /// The same, lit while it is on. A shortcut in brackets after the name is left out of its mark.
    pub fn toggle(&self, icon: &str, name: &str, on: bool) -> bool {
        self.tinted_toggle(icon, name, on, theme::TEXT)
    }

    pub fn tinted_toggle(&self, icon: &str, name: &str, on: bool, tint: Rgba) -> bool {
        let clicked = {
            let (rest, hovered) = if on {
                (theme::CHOSEN, theme::CHOSEN)
            } else {
                (theme::CLEAR, theme::HOVERED)
            };
            let _colors = [
                (StyleColor::Button, rest),
                (StyleColor::ButtonHovered, hovered),
                (StyleColor::Text, tint),
            ]
            .map(|(place, color)| self.push_style_color(place, color));
            let side = self.frame_height();
            let _padding = self.push_style_var(StyleVar::FramePadding([0.0, 0.0]));
            self.ui
                .button_with_size(format!("{icon}###{name}"), [side, side])
        };
        self.mark(name.split(" (").next().unwrap_or(name));
        self.tip(name);
        clicked
    }

    pub fn checkbox(&self, label: impl AsRef<str>, value: &mut bool) -> bool {
        let changed = self.ui.checkbox(&label, value);
        self.mark_label(label.as_ref());
        changed
    }

    pub fn selectable(&self, label: impl AsRef<str>, selected: bool) -> bool {
        let clicked = self.selectable_config(&label).selected(selected).build();
        self.mark_label(label.as_ref());
        clicked
    }

    pub fn begin_menu(&self, label: impl AsRef<str>) -> Option<MenuToken<'_>> {
        let menu = self.ui.begin_menu(&label);
        // Inside an open menu, the last item is still its title in the window before.
        if menu.is_none() {
            self.mark_label(label.as_ref());
        }
        menu
    }

    /// An item of a menu. The icon may be empty.
    pub fn menu_item(&self, icon: &str, label: &str) -> bool {
        self.menu_entry(icon, label, None, true)
    }

    pub fn menu_entry(&self, icon: &str, label: &str, chord: Option<Chord>, enabled: bool) -> bool {
        let item = self.menu_item_config(format!(
            "{}  {label}",
            if icon.is_empty() { "    " } else { icon }
        ));
        let chord = chord.map(|chord| format!("   {chord}")).unwrap_or_default();
        let clicked = item.shortcut(chord).enabled(enabled).build();
        self.mark_label(label);
        clicked
    }

    /// An item of a menu that is on or off.
    pub fn menu_switch(&self, icon: &str, label: &str, on: &mut bool) -> bool {
        let clicked = self
            .menu_item_config(format!("{icon}  {label}"))
            .build_with_ref(on);
        self.mark_label(label);
        clicked
    }

    /// A field for filtering a list, marked `Search`. A negative width leaves that much to its right.
    pub fn search(&self, text: &mut String, width: f32) -> bool {
        self.set_next_item_width(width);
        let changed = self
            .input_text("##Search", text)
            .hint(format!("{}  Search", icons::SEARCH))
            .build();
        self.mark("Search");
        changed
    }

    /// Starts a row: the label on the left, and the next widget filling the rest.
    pub fn property(&self, label: &str) {
        let (start, width) = (self.cursor_pos()[0], self.content_region_avail()[0]);
        self.align_text_to_frame_padding();
        self.text_colored(theme::DIM, label);
        let column = (width * 0.36)
            .clamp(70.0, 180.0)
            .max(self.item_rect_size()[0] + theme::PADDING);
        self.same_line();
        self.set_cursor_pos([start + column.floor(), self.cursor_pos()[1]]);
        self.set_next_item_width(-f32::MIN_POSITIVE);
    }

    /// The title of the widgets below it.
    pub fn heading(&self, text: &str) {
        self.spacing();
        self.text(text);
        self.separator();
    }

    /// Wrapped text in a colour.
    pub fn paragraph(&self, color: Rgba, text: &str) {
        let _wrap = self.push_text_wrap_pos_with_pos(0.0);
        self.text_colored(color, text);
    }

    /// Fills a panel that has nothing to show with an icon and a line or two on what to do.
    pub fn placeholder(&self, icon: &str, text: &str) {
        let ([left, top], [width, height]) = (self.cursor_pos(), self.content_region_avail());
        self.set_cursor_pos([left, top + ((height - 90.0) * 0.42).max(0.0).floor()]);
        let centred = |color, line: &str| {
            let indent = (width - self.calc_text_size(line)[0]).max(0.0) / 2.0;
            self.set_cursor_pos([(left + indent).floor(), self.cursor_pos()[1]]);
            self.paragraph(color, line);
        };
        let font = self.push_font(self.fonts.symbols);
        centred(theme::HOVERED, icon);
        font.pop();
        text.lines().for_each(|line| centred(theme::DIM, line));
    }

    /// Explains the last widget when the pointer rests on it.
    pub fn tip(&self, text: &str) {
        let flags = ItemHoveredFlags::DELAY_NORMAL | ItemHoveredFlags::ALLOW_WHEN_DISABLED;
        if !text.is_empty() && !self.is_any_mouse_down() && self.is_item_hovered_with_flags(flags) {
            let _opaque = self.push_style_var(StyleVar::Alpha(1.0));
            let _padding = self.push_style_var(StyleVar::WindowPadding([theme::PADDING, 6.0]));
            let _tooltip = self.begin_tooltip();
            let _wrap = self.push_text_wrap_pos_with_pos(TIP_WIDTH);
            self.text_colored(theme::TEXT, text);
        }
    }

    /// A thin upright line between the groups of a toolbar.
    pub fn divider(&self) {
        self.same_line();
        let ([x, y], height) = (self.cursor_screen_pos(), self.frame_height());
        let line = ([x + 3.0, y + 4.0], [x + 4.0, y + height - 4.0]);
        self.get_window_draw_list()
            .add_rect(line.0, line.1, theme::LINE)
            .filled(true)
            .build();
        self.dummy([7.0, height]);
        self.same_line();
    }

    /// A modal dialog in the middle of the window. Call it in each frame until it is answered, and
    /// then `close_current_popup` from inside.
    pub fn dialog<T>(&self, title: &str, width: f32, content: impl FnOnce() -> T) -> Option<T> {
        let _padding = self.push_style_var(StyleVar::WindowPadding([20.0, 18.0]));
        self.open_dialog(title);
        self.centre_next_window(width);
        let popup = self
            .modal_popup_config(title)
            .title_bar(false)
            .resizable(false)
            .movable(false);
        let _popup = popup.save_settings(false).begin_popup()?;
        let _inner = self.push_style_var(StyleVar::WindowPadding([theme::PADDING; 2]));
        let font = self.push_font(self.fonts.title);
        self.text(title);
        font.pop();
        self.dummy([0.0, 4.0]);
        Some(content())
    }

    /// A dialog's row of buttons, at its right; the last is the primary. Enter chooses that, and
    /// Escape the one called `Cancel`. A choice closes the dialog.
    pub fn answers<'l>(&self, labels: &[&'l str]) -> Option<&'l str> {
        const SIZE: [f32; 2] = [96.0, 28.0];
        self.dummy([0.0, 8.0]);
        let row = labels.len() as f32 * (SIZE[0] + 6.0) - 6.0;
        self.set_cursor_pos([self.content_region_max()[0] - row, self.cursor_pos()[1]]);
        // In its first frame, an Enter is the one that answered the dialog before it.
        let (mut chosen, is_new) = (None, self.is_window_appearing());
        for (at, label) in labels.iter().enumerate() {
            let clicked = match at + 1 == labels.len() {
                true => {
                    self.primary_button(label, SIZE)
                        || self.pressed(Chord::plain(imgui::Key::Enter)) && !is_new
                }
                false => {
                    self.button_with_size(label, SIZE)
                        || *label == "Cancel" && self.pressed(Chord::plain(imgui::Key::Escape))
                }
            };
            chosen = chosen.or(clicked.then_some(*label));
            self.same_line();
        }
        chosen.inspect(|_| self.close_current_popup())
    }
}

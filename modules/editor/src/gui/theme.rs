//! The colours and measures. Sizes are in the desktop's pixels, whatever its scale.

use imgui::{Direction, Style, StyleColor};

pub type Rgba = [f32; 4];

/// Behind and between the panels.
pub const CHROME: Rgba = rgb(0x15161a);
pub const PANEL: Rgba = rgb(0x212329);
/// Inside a field, a list or a canvas.
pub const WELL: Rgba = rgb(0x17181d);
/// A button, a header or a card.
pub const RAISED: Rgba = rgb(0x30333c);
pub const HOVERED: Rgba = rgb(0x3d414c);
pub const LINE: Rgba = rgb(0x353842);
pub const TEXT: Rgba = rgb(0xe0e2e8);
pub const DIM: Rgba = rgb(0x8f95a3);
pub const ACCENT: Rgba = rgb(0x5b9bff);
/// Behind what is selected or switched on.
pub const CHOSEN: Rgba = rgb(0x2d4f86);
pub const GOOD: Rgba = rgb(0x62cc7e);
pub const WARNING: Rgba = rgb(0xf2b84b);
pub const ERROR: Rgba = rgb(0xf7706b);
pub const CLEAR: Rgba = [0.0; 4];
/// X, Y and Z.
pub const AXES: [Rgba; 3] = [rgb(0xf2555a), rgb(0x7fd13b), rgb(0x4a90ff)];
pub const PADDING: f32 = 8.0;

pub const fn rgb(hex: u32) -> Rgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    [
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
        1.0,
    ]
}

pub const fn faded([red, green, blue, _]: Rgba, alpha: f32) -> Rgba {
    [red, green, blue, alpha]
}

pub fn apply(style: &mut Style) {
    style.window_padding = [PADDING, PADDING];
    style.frame_padding = [7.0, 4.0];
    style.item_spacing = [6.0, 5.0];
    style.item_inner_spacing = [5.0, 4.0];
    style.cell_padding = [6.0, 3.0];
    style.window_min_size = [80.0, 24.0];
    (
        style.indent_spacing,
        style.scrollbar_size,
        style.grab_min_size,
    ) = (16.0, 11.0, 10.0);
    (
        style.window_rounding,
        style.popup_rounding,
        style.scrollbar_rounding,
    ) = (6.0, 6.0, 6.0);
    (
        style.frame_rounding,
        style.child_rounding,
        style.tab_rounding,
        style.grab_rounding,
    ) = (4.0, 4.0, 4.0, 3.0);
    style.window_menu_button_position = Direction::None;
    style.disabled_alpha = 0.4;
    paint(style);
}

fn paint(style: &mut Style) {
    use StyleColor as C;
    let uses: [(Rgba, &[C]); 17] = [
        (
            CHROME,
            &[
                C::TitleBg,
                C::TitleBgActive,
                C::TitleBgCollapsed,
                C::MenuBarBg,
                C::DockingEmptyBg,
            ],
        ),
        (CHROME, &[C::Tab, C::TabUnfocused]),
        (PANEL, &[C::WindowBg, C::TabUnfocusedActive]),
        (rgb(0x282b32), &[C::PopupBg, C::TableHeaderBg]),
        (WELL, &[C::FrameBg]),
        (rgb(0x2b2e37), &[C::FrameBgHovered, C::FrameBgActive]),
        (RAISED, &[C::Button, C::TabActive]),
        (
            HOVERED,
            &[
                C::ButtonHovered,
                C::TabHovered,
                C::HeaderHovered,
                C::ScrollbarGrab,
            ],
        ),
        (
            LINE,
            &[
                C::Border,
                C::Separator,
                C::TableBorderStrong,
                C::TableBorderLight,
            ],
        ),
        (
            TEXT,
            &[C::Text, C::PlotLinesHovered, C::PlotHistogramHovered],
        ),
        (
            DIM,
            &[
                C::TextDisabled,
                C::ScrollbarGrabHovered,
                C::ScrollbarGrabActive,
            ],
        ),
        (
            CHOSEN,
            &[
                C::Header,
                C::HeaderActive,
                C::ButtonActive,
                C::TextSelectedBg,
                C::SliderGrab,
            ],
        ),
        (
            ACCENT,
            &[
                C::CheckMark,
                C::SliderGrabActive,
                C::SeparatorHovered,
                C::SeparatorActive,
                C::DragDropTarget,
            ],
        ),
        (
            ACCENT,
            &[
                C::ResizeGripHovered,
                C::ResizeGripActive,
                C::PlotLines,
                C::PlotHistogram,
                C::NavHighlight,
            ],
        ),
        (
            CLEAR,
            &[
                C::ChildBg,
                C::ScrollbarBg,
                C::ResizeGrip,
                C::BorderShadow,
                C::TableRowBg,
            ],
        ),
        (faded(ACCENT, 0.45), &[C::DockingPreview]),
        (faded(TEXT, 0.025), &[C::TableRowBgAlt]),
    ];
    for (color, places) in uses {
        places.iter().for_each(|place| style[*place] = color);
    }
    style[C::ModalWindowDimBg] = [0.0, 0.0, 0.0, 0.55];
}

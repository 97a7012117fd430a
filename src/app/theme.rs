//! Colours, fonts and spacing. Colours are named for their job, and live only here.

use std::sync::Arc;

use eframe::egui::{
    self, Color32, Context, FontData, FontFamily, FontId, Frame, Margin, Shadow, Stroke, TextStyle, vec2,
};

use crate::check::Severity;
use crate::diagram::text::{BOLD_FONT, Face, REGULAR_FONT};

pub const SURFACE: Color32 = Color32::WHITE;
pub const CANVAS: Color32 = Color32::from_rgb(0xf5, 0xf6, 0xf8);
pub const GRID: Color32 = Color32::from_rgb(0xd9, 0xdd, 0xe4);
pub const HOVER: Color32 = Color32::from_rgb(0xee, 0xf0, 0xf4);
pub const LINE: Color32 = Color32::from_rgb(0xe1, 0xe4, 0xea);
const CONTROL_BORDER: Color32 = Color32::from_rgb(0xd0, 0xd5, 0xde);
pub const BORDER: Color32 = Color32::from_rgb(0xc3, 0xca, 0xd5);
pub const WIRE: Color32 = Color32::from_rgb(0x8f, 0x99, 0xaa);
pub const STRONG_BORDER: Color32 = Color32::from_rgb(0x4b, 0x55, 0x63);
pub const TEXT: Color32 = Color32::from_rgb(0x1b, 0x22, 0x30);
pub const MUTED: Color32 = Color32::from_rgb(0x62, 0x6c, 0x7e);
pub const ON_COLOUR: Color32 = Color32::WHITE;
pub const ACCENT: Color32 = Color32::from_rgb(0x2e, 0x6b, 0xeb);
pub const ACCENT_WASH: Color32 = Color32::from_rgb(0xe6, 0xee, 0xfe);
pub const TEXT_SELECTION: Color32 = Color32::from_rgb(0xc5, 0xd8, 0xfd);
pub const LIVE: Color32 = Color32::from_rgb(0x12, 0x8a, 0x55);
pub const LIVE_WASH: Color32 = Color32::from_rgb(0xe1, 0xf5, 0xea);
pub const COVERED: Color32 = Color32::from_rgb(0x7c, 0x5c, 0xd6);
pub const COVERED_WASH: Color32 = Color32::from_rgb(0xef, 0xea, 0xfc);
pub const ERROR: Color32 = Color32::from_rgb(0xd5, 0x35, 0x3b);
pub const ERROR_WASH: Color32 = Color32::from_rgb(0xfd, 0xf0, 0xf0);
pub const WARNING: Color32 = Color32::from_rgb(0xb0, 0x72, 0x16);
pub const WARNING_WASH: Color32 = Color32::from_rgb(0xfd, 0xf6, 0xe6);
pub const SHADOW: Color32 = Color32::from_black_alpha(28);
pub const XML_TAG: Color32 = Color32::from_rgb(0x1d, 0x4f, 0xb8);
pub const XML_ATTRIBUTE: Color32 = Color32::from_rgb(0x7a, 0x3e, 0xb1);
pub const XML_VALUE: Color32 = Color32::from_rgb(0x0f, 0x76, 0x48);

pub const RADIUS: u8 = 6;
pub const BODY: f32 = 14.0;
pub const SMALL: f32 = 12.5;
const BOLD: &str = "bold";

pub fn severity(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => ERROR,
        Severity::Warning => WARNING,
        Severity::Note => MUTED,
    }
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Sizes are rounded down to a few, because each one takes room in the glyph atlas.
pub fn font(face: Face, zoom: f32) -> FontId {
    let size = ((face.size * zoom * 4.0).floor() / 4.0).max(1.0);
    if face.is_bold { bold(size) } else { FontId::proportional(size) }
}

pub fn panel(horizontal: i8, vertical: i8) -> Frame {
    Frame::new().fill(SURFACE).inner_margin(Margin::symmetric(horizontal, vertical))
}

/// A white box with a hairline.
pub fn card(margin: i8) -> Frame {
    panel(margin, margin).stroke(Stroke::new(1.0, LINE)).corner_radius(RADIUS)
}

pub fn install(context: &Context) {
    install_fonts(context);
    context.set_theme(egui::Theme::Light);
    // Ctrl and + zoom the canvas, not the whole interface.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(SMALL)),
            (TextStyle::Body, FontId::proportional(BODY)),
            (TextStyle::Button, FontId::proportional(BODY)),
            (TextStyle::Heading, bold(17.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) =
            (vec2(8.0, 6.0), vec2(10.0, 3.0), 26.0);
        (spacing.window_margin, spacing.menu_margin, spacing.tooltip_width, spacing.indent) =
            (Margin::same(20), Margin::same(6), 380.0, 14.0);
        style_visuals(&mut style.visuals);
    });
}

/// The bundled font comes first, so Chinese takes its simplified forms whatever the system has.
fn install_fonts(context: &Context) {
    let mut fonts = egui::FontDefinitions::default();
    for (name, bytes) in [("regular", REGULAR_FONT), (BOLD, BOLD_FONT)] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    let proportional = fonts.families.entry(FontFamily::Proportional).or_default();
    proportional.insert(0, "regular".to_owned());
    let bold = [BOLD.to_owned()].into_iter().chain(proportional.clone()).collect();
    fonts.families.insert(FontFamily::Name(BOLD.into()), bold);
    let monospace = fonts.families.entry(FontFamily::Monospace).or_default();
    monospace.insert(monospace.len().min(1), "regular".to_owned());
    context.set_fonts(fonts);
}

fn style_visuals(visuals: &mut egui::Visuals) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
        (SURFACE, SURFACE, SURFACE, CANVAS);
    (visuals.weak_text_color, visuals.hyperlink_color, visuals.error_fg_color, visuals.warn_fg_color) =
        (Some(WIRE), ACCENT, ERROR, WARNING);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (TEXT_SELECTION, Stroke::new(1.0, XML_TAG));
    (visuals.window_stroke, visuals.window_corner_radius, visuals.menu_corner_radius) =
        (Stroke::new(1.0, LINE), 10.into(), 8.into());
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: SHADOW };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, SURFACE, LINE),
        (&mut widgets.inactive, SURFACE, CONTROL_BORDER),
        (&mut widgets.hovered, HOVER, BORDER),
        (&mut widgets.active, ACCENT_WASH, ACCENT),
        (&mut widgets.open, HOVER, BORDER),
    ];
    for (state, fill, border) in states {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::new(1.0, border));
        (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.3, TEXT), RADIUS.into(), 0.0);
    }
}

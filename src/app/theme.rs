//! Colours, fonts and spacing.

use std::sync::{Arc, LazyLock};

use eframe::egui::{
    self, Color32, Context, FontData, FontFamily, FontId, Frame, Margin, Shadow, Stroke, TextStyle, Theme, vec2,
};

use crate::diagram::palette::{DARK, LIGHT, Palette, Rgb};
use crate::diagram::text::{BOLD_FONT, Face, REGULAR_FONT};
use crate::notation::check::Severity;

pub const RADIUS: u8 = 6;
pub const BODY: f32 = 14.0;
pub const SMALL: f32 = 12.5;
const BOLD: &str = "bold";

/// The colours of the window's theme.
pub fn colours(context: &Context) -> &'static Palette<Color32> {
    colours_of(context.theme())
}

/// The same colours, for a scene.
pub fn palette(context: &Context) -> &'static Palette {
    if context.theme() == Theme::Dark { &DARK } else { &LIGHT }
}

fn colours_of(theme: Theme) -> &'static Palette<Color32> {
    static BOTH: LazyLock<[Palette<Color32>; 2]> = LazyLock::new(|| [LIGHT, DARK].map(|palette| palette.map(colour)));
    &BOTH[usize::from(theme == Theme::Dark)]
}

pub fn colour(Rgb(red, green, blue): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn severity(context: &Context, severity: Severity) -> Color32 {
    match severity {
        Severity::Error => colours(context).error,
        Severity::Warning => colours(context).warning,
        Severity::Note => colours(context).muted,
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

pub fn panel(context: &Context, horizontal: i8, vertical: i8) -> Frame {
    Frame::new().fill(colours(context).surface).inner_margin(Margin::symmetric(horizontal, vertical))
}

/// A box with a hairline.
pub fn card(context: &Context, margin: i8) -> Frame {
    panel(context, margin, margin).stroke(Stroke::new(1.0, colours(context).line)).corner_radius(RADIUS)
}

pub fn install(context: &Context) {
    install_fonts(context);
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
    });
    for theme in [Theme::Light, Theme::Dark] {
        context.style_mut_of(theme, |style| style_visuals(&mut style.visuals, colours_of(theme)));
    }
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

fn style_visuals(visuals: &mut egui::Visuals, colours: &Palette<Color32>) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
        (colours.surface, colours.surface, colours.surface, colours.canvas);
    (visuals.weak_text_color, visuals.hyperlink_color, visuals.error_fg_color, visuals.warn_fg_color) =
        (Some(colours.wire), colours.accent, colours.error, colours.warning);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (colours.text_selection, Stroke::new(1.0, colours.xml_tag));
    (visuals.window_stroke, visuals.window_corner_radius, visuals.menu_corner_radius) =
        (Stroke::new(1.0, colours.line), 10.into(), 8.into());
    let color = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 28 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, colours.surface, colours.line),
        (&mut widgets.inactive, colours.surface, colours.control_border),
        (&mut widgets.hovered, colours.hover, colours.border),
        (&mut widgets.active, colours.accent_wash, colours.accent),
        (&mut widgets.open, colours.hover, colours.border),
    ];
    for (state, fill, border) in states {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::new(1.0, border));
        (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.3, colours.text), RADIUS.into(), 0.0);
    }
}

//! Colours, named for their job, for the canvas and the exported pictures alike.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// A `_wash` is the faint fill that goes behind text of that colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// Panels and cards.
    pub surface: Rgb,
    pub canvas: Rgb,
    pub grid: Rgb,
    pub hover: Rgb,
    /// Hairlines between parts.
    pub line: Rgb,
    pub control_border: Rgb,
    pub border: Rgb,
    pub wire: Rgb,
    pub strong_border: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    /// Text on a fill of `accent`, `live`, `warning` or `error`.
    pub on_colour: Rgb,
    pub accent: Rgb,
    pub accent_wash: Rgb,
    pub text_selection: Rgb,
    /// Where the case stands, and what it can do.
    pub live: Rgb,
    pub live_wash: Rgb,
    /// What the scenarios pass through.
    pub covered: Rgb,
    pub covered_wash: Rgb,
    pub error: Rgb,
    pub error_wash: Rgb,
    pub warning: Rgb,
    pub warning_wash: Rgb,
    pub shadow: Rgb,
    /// The opacity of `shadow`, out of 255.
    pub shadow_alpha: u8,
    pub xml_tag: Rgb,
    pub xml_attribute: Rgb,
    pub xml_value: Rgb,
}

pub const LIGHT: Palette = Palette {
    surface: hex(0xffffff),
    canvas: hex(0xf5f6f8),
    grid: hex(0xd9dde4),
    hover: hex(0xeef0f4),
    line: hex(0xe1e4ea),
    control_border: hex(0xd0d5de),
    border: hex(0xc3cad5),
    wire: hex(0x8f99aa),
    strong_border: hex(0x4b5563),
    text: hex(0x1b2230),
    muted: hex(0x626c7e),
    on_colour: hex(0xffffff),
    accent: hex(0x2e6beb),
    accent_wash: hex(0xe6eefe),
    text_selection: hex(0xc5d8fd),
    live: hex(0x128a55),
    live_wash: hex(0xe1f5ea),
    covered: hex(0x7c5cd6),
    covered_wash: hex(0xefeafc),
    error: hex(0xd5353b),
    error_wash: hex(0xfdf0f0),
    warning: hex(0xb07216),
    warning_wash: hex(0xfdf6e6),
    shadow: hex(0x000000),
    shadow_alpha: 28,
    xml_tag: hex(0x1d4fb8),
    xml_attribute: hex(0x7a3eb1),
    xml_value: hex(0x0f7648),
};

pub const DARK: Palette = Palette {
    surface: hex(0x1e222a),
    canvas: hex(0x14171d),
    grid: hex(0x2c323d),
    hover: hex(0x292f3a),
    line: hex(0x313845),
    control_border: hex(0x414a59),
    border: hex(0x4c5667),
    wire: hex(0x7d889b),
    strong_border: hex(0xaeb7c6),
    text: hex(0xe6e9ef),
    muted: hex(0x9da7b8),
    on_colour: hex(0x10141b),
    accent: hex(0x6c9eff),
    accent_wash: hex(0x22314f),
    text_selection: hex(0x2d4676),
    live: hex(0x45c78b),
    live_wash: hex(0x19352b),
    covered: hex(0xae94f5),
    covered_wash: hex(0x2e2949),
    error: hex(0xff7b7f),
    error_wash: hex(0x3b2328),
    warning: hex(0xe6ad4c),
    warning_wash: hex(0x382f1d),
    shadow: hex(0x000000),
    shadow_alpha: 110,
    xml_tag: hex(0x8ab4ff),
    xml_attribute: hex(0xcda2f5),
    xml_value: hex(0x78d6a5),
};

const fn hex(digits: u32) -> Rgb {
    let [_, red, green, blue] = digits.to_be_bytes();
    Rgb(red, green, blue)
}

/// As CSS and Graphviz write it: `#2e6beb`.
impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ratio that WCAG defines.
    fn contrast(a: Rgb, b: Rgb) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            dim @ ..=0.04045 => dim / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        };
        let [a, b] = [a, b].map(|it| 0.2126 * linear(it.0) + 0.7152 * linear(it.1) + 0.0722 * linear(it.2) + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn dark_text_stands_out_from_what_lies_behind_it() {
        let washed = [
            (DARK.accent, DARK.accent_wash),
            (DARK.live, DARK.live_wash),
            (DARK.covered, DARK.covered_wash),
            (DARK.error, DARK.error_wash),
            (DARK.warning, DARK.warning_wash),
        ];
        let plain = [DARK.text, DARK.muted, DARK.xml_tag, DARK.xml_attribute, DARK.xml_value];
        let pairs = (washed.into_iter())
            .flat_map(|(colour, wash)| [(colour, wash), (colour, DARK.surface), (DARK.on_colour, colour)])
            .chain(plain.into_iter().flat_map(|text| [DARK.surface, DARK.canvas, DARK.hover].map(|fill| (text, fill))))
            .chain([(DARK.text, DARK.text_selection), (DARK.wire, DARK.canvas)]);
        for (text, fill) in pairs {
            assert!(contrast(text, fill) >= 4.5, "{text} on {fill}");
        }
    }
}

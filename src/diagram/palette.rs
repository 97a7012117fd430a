//! Colours, named for their job, for the canvas and the exported pictures alike.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

macro_rules! palette {
    ($($(#[$doc:meta])* $name:ident: $light:literal, $dark:literal;)*) => {
        /// A `_wash` is the faint fill that goes behind text of that colour.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Palette<Colour = Rgb> {
            $($(#[$doc])* pub $name: Colour,)*
        }

        pub const LIGHT: Palette = Palette { $($name: hex($light),)* };
        pub const DARK: Palette = Palette { $($name: hex($dark),)* };

        impl Palette {
            pub fn map<Colour>(self, convert: impl Fn(Rgb) -> Colour) -> Palette<Colour> {
                Palette { $($name: convert(self.$name),)* }
            }
        }
    };
}

// Each is light, then dark.
palette! {
    /// Panels and cards.
    surface: 0xffffff, 0x1e222a;
    canvas: 0xf5f6f8, 0x14171d;
    grid: 0xd9dde4, 0x2c323d;
    hover: 0xeef0f4, 0x292f3a;
    /// Hairlines between parts.
    line: 0xe1e4ea, 0x313845;
    control_border: 0xd0d5de, 0x414a59;
    border: 0xc3cad5, 0x4c5667;
    wire: 0x8f99aa, 0x7d889b;
    strong_border: 0x4b5563, 0xaeb7c6;
    text: 0x1b2230, 0xe6e9ef;
    muted: 0x626c7e, 0x9da7b8;
    /// Text on a fill of `accent`, `live`, `warning` or `error`.
    on_colour: 0xffffff, 0x10141b;
    accent: 0x2e6beb, 0x6c9eff;
    accent_wash: 0xe6eefe, 0x22314f;
    text_selection: 0xc5d8fd, 0x2d4676;
    /// The current nodes of a running case, and its available actions.
    live: 0x128a55, 0x45c78b;
    live_wash: 0xe1f5ea, 0x19352b;
    /// The nodes and wires that the scenarios pass through.
    covered: 0x7c5cd6, 0xae94f5;
    covered_wash: 0xefeafc, 0x2e2949;
    error: 0xd5353b, 0xff7b7f;
    error_wash: 0xfdf0f0, 0x3b2328;
    warning: 0xb07216, 0xe6ad4c;
    warning_wash: 0xfdf6e6, 0x382f1d;
    note: 0xfff8d6, 0x37331f;
    note_border: 0xe3cd75, 0x7a6e35;
    /// The lines that a dragged node snaps to.
    guide: 0xd6409f, 0xf47cc6;
    xml_tag: 0x1d4fb8, 0x8ab4ff;
    xml_attribute: 0x7a3eb1, 0xcda2f5;
    xml_value: 0x0f7648, 0x78d6a5;
}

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

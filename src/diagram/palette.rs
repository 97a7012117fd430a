//! Colours, named for their job, for the canvas and the exported pictures alike.

use std::fmt;

use super::{Heading, Icon, Tone};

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
    /// Roles take `accent`, `orange`, `live`, `covered`, `teal`, `rose`, `olive` and `slate` in turn.
    orange: 0xbf5408, 0xf5a25f;
    orange_wash: 0xfdeedd, 0x3a2a1d;
    teal: 0x087f9c, 0x52c7e2;
    teal_wash: 0xdcf2f7, 0x18333c;
    rose: 0xc42e63, 0xf78bb0;
    rose_wash: 0xfce5ed, 0x3c222e;
    olive: 0x66760f, 0xbdcf5a;
    olive_wash: 0xeff3d6, 0x2d321b;
    slate: 0x46589c, 0xa5b3e8;
    slate_wash: 0xe6e9f6, 0x282e47;
    /// Inside a countersign.
    frame: 0xfafbfc, 0x191d24;
    /// Under a card.
    shadow: 0xe6e8ed, 0x0e1015;
    note: 0xfff8d6, 0x37331f;
    note_border: 0xe3cd75, 0x7a6e35;
    /// The lines that a dragged node snaps to.
    guide: 0xd6409f, 0xf47cc6;
    xml_tag: 0x1d4fb8, 0x8ab4ff;
    xml_attribute: 0x7a3eb1, 0xcda2f5;
    xml_value: 0x0f7648, 0x78d6a5;
}

impl<Colour: Copy> Palette<Colour> {
    /// The colour of the role with this number, and its wash.
    pub fn role(&self, number: usize) -> (Colour, Colour) {
        let roles = [
            (self.accent, self.accent_wash),
            (self.orange, self.orange_wash),
            (self.live, self.live_wash),
            (self.covered, self.covered_wash),
            (self.teal, self.teal_wash),
            (self.rose, self.rose_wash),
            (self.olive, self.olive_wash),
            (self.slate, self.slate_wash),
        ];
        roles[number % roles.len()]
    }

    /// The colour of words in this tone, and their wash.
    pub fn tone(&self, tone: Tone) -> (Colour, Colour) {
        match tone {
            Tone::Neutral | Tone::Timeout | Tone::Part => (self.muted, self.hover),
            Tone::Approve => (self.live, self.live_wash),
            Tone::Reject => (self.error, self.error_wash),
            Tone::Cancel => (self.orange, self.orange_wash),
            Tone::Back | Tone::Accent => (self.accent, self.accent_wash),
            Tone::Sent => (self.covered, self.covered_wash),
        }
    }

    /// The colour of a card's icon, and its wash.
    pub fn of_heading(&self, heading: &Heading) -> (Colour, Colour) {
        match (heading.role, heading.icon) {
            (Some(role), _) => self.role(role),
            (None, Icon::Ring) => self.tone(Tone::Accent),
            (None, Icon::Tick) => self.tone(Tone::Approve),
            (None, Icon::Cross) => self.tone(Tone::Reject),
            (None, Icon::Stop) => self.tone(Tone::Cancel),
            (None, _) => self.tone(Tone::Neutral),
        }
    }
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
        let pairs = (washed.into_iter().chain((0..8).map(|number| DARK.role(number))))
            .flat_map(|(colour, wash)| [(colour, wash), (colour, DARK.surface), (DARK.on_colour, colour)])
            .chain(plain.into_iter().flat_map(|text| [DARK.surface, DARK.canvas, DARK.hover].map(|fill| (text, fill))))
            .chain([(DARK.text, DARK.text_selection), (DARK.wire, DARK.canvas)]);
        for (text, fill) in pairs {
            assert!(contrast(text, fill) >= 4.5, "{text} on {fill}");
        }
    }
}

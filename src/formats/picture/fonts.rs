//! The glyphs of the bundled fonts, and subsets of those fonts small enough to embed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider, OutlineGlyphCollection};
use subsetter::GlyphRemapper;
use tiny_skia::{Path, PathBuilder};
use write_fonts::tables::cmap::Cmap;
use write_fonts::{FontBuilder, read, types};

use super::element::Label;
use crate::diagram::text::{BOLD_FONT, REGULAR_FONT};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Weight {
    Regular,
    Bold,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub letter: char,
    pub weight: Weight,
    pub id: GlyphId,
    /// In ems.
    pub advance: f32,
    /// Neither font has the letter, and the glyph is a box.
    pub is_missing: bool,
}

struct Tables {
    charmap: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
    units_per_em: f32,
}

static TABLES: LazyLock<[Tables; 2]> = LazyLock::new(|| {
    Weight::ALL.map(|weight| {
        let font = FontRef::new(weight.file()).expect("the bundled fonts are valid");
        Tables {
            charmap: font.charmap(),
            metrics: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
            outlines: font.outline_glyphs(),
            units_per_em: f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em),
        }
    })
});

impl Weight {
    pub const ALL: [Weight; 2] = [Weight::Regular, Weight::Bold];

    pub fn file(self) -> &'static [u8] {
        if self == Weight::Bold { BOLD_FONT } else { REGULAR_FONT }
    }

    fn tables(self) -> &'static Tables {
        &TABLES[self as usize]
    }
}

/// One for each letter, since the fonts have no ligatures. A letter that the bold font lacks comes from the regular one.
pub fn glyphs(label: &Label) -> impl Iterator<Item = Glyph> {
    label.text.chars().map(|letter| {
        let is_bold = label.face.is_bold && Weight::Bold.tables().charmap.map(letter).is_some();
        let weight = if is_bold { Weight::Bold } else { Weight::Regular };
        let Tables { charmap, metrics, units_per_em, .. } = weight.tables();
        let own = charmap.map(letter);
        // The fonts' own glyph for a missing letter is blank.
        let id = own.or_else(|| charmap.map('□')).unwrap_or(GlyphId::NOTDEF);
        let advance = metrics.advance_width(id).unwrap_or_default() / units_per_em;
        Glyph { letter, weight, id, advance, is_missing: own.is_none() }
    })
}

/// Those that the regular font lacks, which has all that the bold one has.
pub fn missing_letters<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeSet<char> {
    texts.flat_map(str::chars).filter(|letter| Weight::Regular.tables().charmap.map(*letter).is_none()).collect()
}

impl Glyph {
    /// In ems from its origin, with y downwards. A space has none.
    pub fn outline(&self) -> Option<Path> {
        let Tables { outlines, units_per_em, .. } = self.weight.tables();
        let mut builder = OutlineBuilder(PathBuilder::new());
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        outlines.get(self.id)?.draw(settings, &mut builder).ok()?;
        builder.0.finish()?.transform(tiny_skia::Transform::from_scale(1.0 / units_per_em, -1.0 / units_per_em))
    }
}

/// An OpenType file with just those of `glyphs` that have this weight, if any do.
pub fn subset(weight: Weight, glyphs: impl Iterator<Item = Glyph>) -> Option<Vec<u8>> {
    let mut kept = GlyphRemapper::new();
    let letters: BTreeMap<char, types::GlyphId> = glyphs
        .filter(|glyph| glyph.weight == weight && !glyph.is_missing)
        .map(|glyph| (glyph.letter, kept.remap(glyph.id.to_u32() as u16).into()))
        .collect();
    if letters.is_empty() {
        return None;
    }
    let subset = subsetter::subset(weight.file(), 0, &kept).ok()?;
    // The subsetter serves PDF, and so drops two tables that browsers insist on.
    let os2 = types::Tag::new(b"OS/2");
    let mut font = FontBuilder::new();
    font.add_table(&Cmap::from_mappings(letters).ok()?).ok()?;
    font.add_raw(os2, read::FontRef::new(weight.file()).ok()?.table_data(os2)?.as_bytes());
    Some(font.copy_missing_tables(read::FontRef::new(&subset).ok()?).build())
}

struct OutlineBuilder(PathBuilder);

impl OutlinePen for OutlineBuilder {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

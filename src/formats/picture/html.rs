//! One page that needs nothing else: the picture, and tables about it.

use super::drawing::Drawing;
use super::escape::markup;
use super::svg::{self, INSTALLED_FONTS};
use crate::base::message::{Language, Message};
use crate::base::table::Table;
use crate::diagram::Diagram;
use crate::diagram::palette::{LIGHT, Palette};

/// A picture wider than the window shrinks this far, and then scrolls.
const MIN_SCALE: f32 = 0.7;

/// A table without rows is left out.
pub fn html(diagram: &Diagram, title: &str, language: Language, tables: &[Table]) -> String {
    let Palette { surface, canvas, line, text, muted, .. } = LIGHT;
    let drawing = Drawing::of(diagram);
    format!(
        r#"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{heading}</title>
<style>
body {{ margin: 32px; background: {surface}; color: {text}; font: 14px/1.5 {INSTALLED_FONTS} }}
h1 {{ font-size: 24px; overflow-wrap: anywhere }}
h2 {{ font-size: 17px; margin: 32px 0 8px }}
figure {{ margin: 0; max-height: 85vh; overflow: auto; background: {canvas}; border: 1px solid {line}; border-radius: 8px }}
svg {{ display: block; margin: auto; height: auto; max-width: 100%; min-width: {min_width}px }}
table {{ width: 100%; border-collapse: collapse }}
th, td {{ padding: 6px 20px 6px 0; border-bottom: 1px solid {line}; text-align: left; vertical-align: top }}
th {{ color: {muted}; font-size: 12.5px }}
td {{ white-space: pre-wrap; overflow-wrap: break-word; max-width: 50vw }}
@media print {{ figure {{ max-height: none }} svg {{ min-width: 0 }} tr {{ break-inside: avoid }} }}
</style>
</head>
<body>
<h1>{heading}</h1>
<figure tabindex="0">
{picture}</figure>
{tables}</body>
</html>
"#,
        language = language.tag(),
        heading = markup(title),
        min_width = (drawing.size()[0] * MIN_SCALE).round(),
        picture = svg::element(&drawing, title),
        tables = tables.iter().filter(|it| !it.rows.is_empty()).map(|it| table(it, language)).collect::<String>(),
    )
}

fn table(Table { heading, columns, rows }: &Table, language: Language) -> String {
    let line = |text: &Message| markup(&language.words(text));
    let cell = |text| format!("<td>{}</td>", language.words(text).lines().map(markup).collect::<Vec<_>>().join("\n"));
    let head: String = columns.iter().map(|name| format!("<th scope=\"col\">{}</th>", line(name))).collect();
    let body: String =
        rows.iter().map(|row| format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>())).collect();
    format!("<h2>{}</h2>\n<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>\n", line(heading))
}

//! One page that needs nothing else: the picture, and tables about it.

use super::drawing::Drawing;
use super::escape::markup;
use super::svg::{self, INSTALLED_FONTS};
use crate::diagram::Diagram;
use crate::diagram::palette::{LIGHT, Palette};

/// A picture wider than the window shrinks this far, and then scrolls.
const LEAST_SCALE: f32 = 0.7;

/// Plain text. A cell keeps its line breaks and indentation.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub heading: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// `language` is a tag such as `en` or `zh-Hans`. A table without rows is left out.
pub fn html(diagram: &Diagram, title: &str, language: &str, tables: &[Table]) -> String {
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
svg {{ display: block; margin: auto; height: auto; max-width: 100%; min-width: {least_width}px }}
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
        language = markup(language),
        heading = markup(title),
        least_width = (drawing.size()[0] * LEAST_SCALE).round(),
        picture = svg::element(&drawing, title),
        tables = tables.iter().filter(|it| !it.rows.is_empty()).map(table).collect::<String>(),
    )
}

fn table(Table { heading, columns, rows }: &Table) -> String {
    let head: String = columns.iter().map(|name| format!("<th scope=\"col\">{}</th>", markup(name))).collect();
    let row = |cells: &Vec<String>| format!("<tr>{}</tr>\n", cells.iter().map(|it| cell(it)).collect::<String>());
    let body: String = rows.iter().map(row).collect();
    format!(
        "<h2>{}</h2>\n<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>\n",
        markup(heading)
    )
}

fn cell(text: &str) -> String {
    format!("<td>{}</td>", text.lines().map(markup).collect::<Vec<_>>().join("\n"))
}

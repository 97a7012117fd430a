//! One page that needs nothing else: the picture, and tables about it.

use super::Picture;
use super::escape::markup;
use super::review::{Review, Section};
use super::svg::{self, INSTALLED_FONTS};
use crate::base::message::tr;
use crate::diagram::palette::{LIGHT, Palette};

/// A picture wider than the window shrinks this far, and then scrolls.
const MIN_SCALE: f32 = 0.7;

pub fn html(picture: Picture<'_>, review: &Review) -> String {
    let Palette { surface, canvas, line, wire, text, muted, accent, hover, .. } = LIGHT;
    let (drawing, Review { title, subtitle, language, sections }) = (picture.drawing(), review);
    let link = |(at, it): (usize, &Section)| format!("<a href=\"#table-{}\">{}</a>\n", at + 1, markup(&it.heading));
    format!(
        r#"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{heading}</title>
<style>
body {{ max-width: 1400px; margin: 32px auto; padding: 0 32px; background: {surface}; color: {text}; font: 14px/1.5 {INSTALLED_FONTS} }}
h1 {{ font-size: 24px; margin: 0; overflow-wrap: anywhere }}
h2 {{ font-size: 17px; margin: 36px 0 4px; break-after: avoid }}
p {{ margin: 0; color: {muted} }}
nav {{ display: flex; flex-wrap: wrap; gap: 2px 18px; margin: 10px 0 16px }}
a {{ color: {accent}; text-decoration: none }}
a:hover {{ text-decoration: underline }}
figure {{ margin: 0; max-height: 1200px; overflow: auto; background: {canvas}; border: 1px solid {line}; border-radius: 8px }}
svg {{ display: block; margin: auto; height: auto; max-width: 100%; min-width: {min_width}px }}
section {{ overflow-x: auto }}
table {{ width: 100%; border-collapse: collapse }}
th, td {{ padding: 6px 20px 6px 0; border-bottom: 1px solid {line}; text-align: left; vertical-align: top }}
th {{ border-color: {wire}; color: {muted}; font-size: 12.5px }}
td {{ white-space: pre-wrap; overflow-wrap: break-word; max-width: 40vw }}
tbody tr:hover {{ background: {hover} }}
@media print {{ nav {{ display: none }} figure {{ max-height: none }} svg {{ min-width: 0; max-height: 90vh }} tr {{ break-inside: avoid }} td {{ overflow-wrap: anywhere }} }}
</style>
</head>
<body>
<h1>{heading}</h1>
<p>{subtitle}</p>
<nav aria-label="{contents}">
{links}</nav>
<figure tabindex="0">
{picture}</figure>
{tables}</body>
</html>
"#,
        contents = tr!(language, "page-contents"),
        language = language.tag(),
        subtitle = markup(subtitle),
        links = sections.iter().enumerate().map(link).collect::<String>(),
        heading = markup(title),
        min_width = (drawing.size()[0] * MIN_SCALE).round(),
        picture = svg::element(&drawing, title),
        tables = sections.iter().enumerate().map(|(at, it)| section(at + 1, it)).collect::<String>(),
    )
}

fn section(number: usize, Section { heading, note, columns, rows }: &Section) -> String {
    let cell = |text: &String| format!("<td>{}</td>", text.lines().map(markup).collect::<Vec<_>>().join("\n"));
    format!(
        r#"<section id="table-{number}">
<h2>{heading}</h2>
{note}<table>
<thead><tr>{head}</tr></thead>
<tbody>
{body}</tbody>
</table>
</section>
"#,
        heading = markup(heading),
        note = if note.is_empty() { String::new() } else { format!("<p>{}</p>\n", markup(note)) },
        head = columns.iter().map(|name| format!("<th scope=\"col\">{}</th>", markup(name))).collect::<String>(),
        body = rows
            .iter()
            .map(|row| format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>()))
            .collect::<String>(),
    )
}

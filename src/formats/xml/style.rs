//! How a file is formatted, so that new elements look as if its author wrote them.

use rustc_hash::FxHashMap;

use super::tag;
use super::tree::{Element, Node, Tree};

/// Enough to learn a style from; a large file need not be gone through.
const MAX_SAMPLE: usize = 500;

#[derive(Debug)]
pub struct Style {
    pub newline: &'static str,
    /// One level.
    pub indent: String,
    pub quote: char,
    /// `/>` or ` />`.
    pub empty_end: &'static str,
    pub uses_cdata: bool,
    /// For each kind of element, its attributes in the order first seen.
    pub attribute_order: FxHashMap<String, Vec<String>>,
}

impl Style {
    pub fn of(tree: &Tree) -> Style {
        let (mut crlf, mut lf, mut cr, mut uses_cdata) = (0, 0, 0, false);
        tree.each_piece(&mut |piece, is_cdata| {
            uses_cdata |= is_cdata;
            match piece.find(['\r', '\n']).map(|at| &piece.as_bytes()[at..]) {
                Some([b'\r', b'\n', ..]) => crlf += 1,
                Some([b'\r', ..]) => cr += 1,
                Some(_) => lf += 1,
                None => {}
            }
        });
        let sample: Vec<&Element> = tree.root.descendants().take(MAX_SAMPLE).collect();
        let mut attribute_order: FxHashMap<String, Vec<String>> = FxHashMap::default();
        let (mut single_quotes, mut spaced_ends) = (0, 0);
        for element in &sample {
            let order = attribute_order.entry(element.kind().to_owned()).or_default();
            for attribute in tag::attributes(&element.open) {
                single_quotes += if element.open[attribute.span].ends_with('\'') { 1 } else { -1 };
                if !order.iter().any(|name| name == attribute.name) {
                    order.push(attribute.name.to_owned());
                }
            }
            spaced_ends += element.open.strip_suffix("/>").map_or(0, |head| if head.ends_with(' ') { 1 } else { -1 });
        }
        // Of those that are equally common, the last wins.
        let counts = [(crlf, "\r\n"), (cr, "\r"), (lf, "\n")];
        let newline = counts.into_iter().max_by_key(|(count, _)| *count).map_or("\n", |(_, newline)| newline);
        let quote = if single_quotes > 0 { '\'' } else { '"' };
        let empty_end = if spaced_ends > 0 { " />" } else { "/>" };
        Style { newline, indent: usual_indent(&sample), quote, empty_end, uses_cdata, attribute_order }
    }
}

/// The indentation of the child at `index`, if it starts a line.
pub fn indent_at(children: &[Node], index: usize) -> Option<&str> {
    let Node::Text(before) = children.get(index.checked_sub(1)?)? else { return None };
    Some(&before[before.rfind(['\n', '\r'])? + 1..]).filter(|indent| indent.trim_ascii().is_empty())
}

/// The most common difference between an element's last child and its end tag.
fn usual_indent(sample: &[&Element]) -> String {
    let steps = sample.iter().filter_map(|Element { children, .. }| {
        let inner = indent_at(children, children.iter().rposition(|child| child.as_element().is_some())?)?;
        inner.strip_prefix(indent_at(children, children.len())?).filter(|step| !step.is_empty())
    });
    let mut steps: Vec<&str> = steps.collect();
    steps.sort_unstable();
    steps.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or("  ", |same| same[0]).to_owned()
}

//! Making a tree acceptable to the engine's loader.

use std::sync::Arc;

use super::audit::prolog;
use super::style::Style;
use super::tree::{Element, Node, Tree};
use super::{annotations, audit, grammar, patch, tag};
use crate::base::message::{Message, message};
use crate::formats::push_new;
use crate::workflow::{Dialect, Outcome};

/// Repairs that lose nothing, and so may be written over the user's file.
pub fn repaired(tree: &Tree, style: &Style, dialect: Dialect) -> Tree {
    let mut tree = tree.clone();
    each_element(Arc::make_mut(&mut tree.root), &mut |element| repair(element, style, dialect));
    match tree.prolog.iter().position(Node::is_declaration) {
        Some(at) => {
            let plain = prolog::declaration_fault(&tree).map(|_| prolog::plain_declaration(&tree));
            let declaration = plain.unwrap_or(tree.prolog.remove(at));
            let leading_space = tree.prolog[..at].iter().take_while(|node| node.is_space()).count();
            tree.prolog.splice(..leading_space, [declaration]);
        }
        None if tree.doctype().is_none() => {
            _ = tree.prolog.splice(0..0, [Node::Markup(r#"<?xml version="1.0"?>"#.into()), Node::text(style.newline)])
        }
        None => {}
    }
    let header_indices = audit::header_indices(&tree);
    let in_prolog = tree.prolog.iter_mut().enumerate().filter(|(at, _)| !header_indices.contains(&Some(*at)));
    for node in in_prolog.map(|(_, node)| node).chain(&mut tree.epilog) {
        comment_out_if_malformed(node);
    }
    if dialect == Dialect::Classic && !audit::has_fitting_doctype(&tree) {
        set_doctype(&mut tree, style);
    }
    tree
}

/// Plain 2.8 in UTF-8, and the parts that it could not hold.
pub fn for_engine(tree: &Tree, style: &Style, dialect: Dialect) -> (Tree, Vec<Message>) {
    let (mut tree, mut losses) = (tree.clone(), Vec::new());
    if audit::has_own_declarations(&tree) {
        losses.push(message!("loss-own-declarations"));
    }
    each_element(Arc::make_mut(&mut tree.root), &mut |element| conform(element, style, dialect, &mut losses));
    let mut tree = repaired(&tree, style, Dialect::Classic);
    let declaration = Node::Markup(grammar::DECLARATION.into());
    match tree.prolog.first_mut().filter(|first| first.is_declaration()) {
        Some(first) => *first = declaration,
        None => _ = tree.prolog.splice(0..0, [declaration, Node::text(style.newline)]),
    }
    set_doctype(&mut tree, style);
    tree.prolog.retain(|node| !node.is_instruction(annotations::TARGET));
    tree.epilog.retain(|node| !node.is_instruction(annotations::TARGET));
    tree.epilog.truncate(tree.epilog.iter().rposition(|node| !node.is_space()).map_or(0, |last| last + 1));
    tree.epilog.push(Node::text(style.newline));
    (tree, losses)
}

/// Makes a proper comment of markup that a parser would stop at.
fn comment_out_if_malformed(node: &mut Node) {
    if audit::markup_fault(node).is_some() {
        let raw = node.raw();
        let inside = raw.strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->")).unwrap_or(raw);
        *node = commented_out(inside).swap_remove(1);
    }
}

fn set_doctype(tree: &mut Tree, style: &Style) {
    let doctype = Node::Markup(grammar::DOCTYPE.into());
    match tree.prolog.iter_mut().find(|node| node.is_doctype()) {
        Some(old) => *old = doctype,
        None => tree.prolog.extend([doctype, Node::text(style.newline)]),
    }
}

/// Inner ones first, and only those that the grammar knows.
fn each_element(element: &mut Element, change: &mut impl FnMut(&mut Element)) {
    let kind = element.kind().to_owned();
    for child in &mut element.children {
        if let Node::Element(child) = child
            && grammar::rank(&kind, child.kind()).is_some()
        {
            each_element(Arc::make_mut(child), change);
        }
    }
    change(element);
}

fn repair(element: &mut Element, style: &Style, dialect: Dialect) {
    if dialect == Dialect::Classic {
        let proper = element.kind().to_owned();
        rename(element, &proper);
    }
    if !element.close.is_empty() && !element.close.starts_with("</") {
        element.close = format!("</{}>", element.name).into();
    }
    for attribute in tag::attributes(&element.open.clone()) {
        let bare = audit::needs_escaping(attribute.raw).then(|| attribute.value().into_owned());
        if let Some(value) = audit::canonical_value(element.kind(), &attribute).or(bare) {
            let name = grammar::classic_name(attribute.name);
            element.open = tag::with_attribute(&element.open, name, attribute.name, Some(&value), style.quote).into();
        }
    }
    for at in audit::unspaced_attributes(&element.open).into_iter().rev() {
        element.open = format!("{} {}", &element.open[..at], &element.open[at..]).into();
    }
    element.children.iter_mut().for_each(comment_out_if_malformed);
    let holds_text = grammar::holds_text(element.kind());
    for child in std::mem::take(&mut element.children) {
        match &child {
            Node::Text(raw) if holds_text => element.children.push(Node::text(&tag::escape_bare(raw))),
            _ if !holds_text && audit::is_stray(&child) => element.children.extend(commented_out(child.raw())),
            _ => element.children.push(child),
        }
    }
    let kind = element.kind().to_owned();
    let is_empty_list = |it: &Arc<Element>| grammar::rank(&kind, it.kind()).is_some() && audit::is_empty_list(it);
    while let Some(index) = element.children.iter().position(|child| child.as_element().is_some_and(is_empty_list)) {
        patch::unwrap_child(element, index);
    }
    put_in_order(element);
    if element.is_implied() {
        add_tags(element, style);
    }
}

fn rename(element: &mut Element, name: &str) {
    if *element.name != *name {
        element.open = element.open.replacen(&*element.name, name, 1).into();
        element.close = element.close.replacen(&*element.name, name, 1).into();
        element.name = name.into();
    }
}

/// Stray text, such as the dots that stand for the rest of a listing, is kept as a comment.
fn commented_out(raw: &str) -> Vec<Node> {
    let (start, end) = (raw.len() - raw.trim_ascii_start().len(), raw.trim_ascii_end().len());
    let comment = format!("<!-- {} -->", raw[start..end.max(start)].replace("--", "- -").replace("--", "- -"));
    vec![Node::text(&raw[..start]), Node::Markup(comment.into()), Node::text(&raw[end..])]
}

/// Each element takes the comments and space above it along.
fn put_in_order(parent: &mut Element) {
    let kind = parent.kind().to_owned();
    if parent.elements().filter_map(|child| grammar::rank(&kind, child.kind())).is_sorted() {
        return;
    }
    let mut rows: Vec<&[Node]> = parent.children.split_inclusive(|child| child.as_element().is_some()).collect();
    let rank = |element: &Arc<Element>| grammar::rank(&kind, element.kind()).unwrap_or(0);
    rows.sort_by_key(|row| row.last().and_then(Node::as_element).map_or(usize::MAX, rank));
    parent.children = rows.concat();
}

/// Gives an implied element its tags, and moves what is in it one level in.
pub fn add_tags(element: &mut Element, style: &Style) {
    (element.open, element.close) = (format!("<{}>", element.name).into(), format!("</{}>", element.name).into());
    element.children.insert(0, Node::text(style.newline));
    each_element(element, &mut |inner| {
        if !grammar::holds_text(inner.kind()) {
            for space in inner.children.iter_mut().filter(|child| child.is_space() && child.raw().contains('\n')) {
                *space = Node::text(&format!("{}{}", space.raw(), style.indent));
            }
        }
    });
    element.children.push(Node::text(style.newline));
}

/// Writes out the dialect's defaults, and removes the attributes and elements that 2.8 has no place for.
fn conform(element: &mut Element, style: &Style, dialect: Dialect, losses: &mut Vec<Message>) {
    let kind = element.kind().to_owned();
    let Some(rule) = grammar::rule(&kind) else { return };
    let written = element.open.clone();
    let foreign: Vec<_> = tag::attributes(&written).filter(|it| !rule.allows_attribute(it.name)).collect();
    for tag::Attribute { name, span, .. } in foreign.into_iter().rev() {
        let (classic, mut open) = (grammar::classic_name(name), element.open.to_string());
        if rule.allows_attribute(classic) && tag::attributes(&open).all(|it| it.name != classic) {
            open.replace_range(span.start..span.start + name.len(), classic);
        } else {
            open.replace_range(open[..span.start].trim_ascii_end().len()..span.end, "");
            push_new(losses, message!("loss-attribute", attribute = name, element = element.name));
        }
        element.open = open.into();
    }

    let default = Outcome::default();
    let defaults = match kind.as_str() {
        "conditions" if element.elements().count() > 1 => {
            vec![("type", if dialect == Dialect::Oswf { "AND" } else { "OR" })]
        }
        "result" | "unconditional-result" if dialect == Dialect::Oswf && element.attribute("step").is_some() => {
            vec![("old-status", dialect.old_status(&default)), ("status", dialect.status(&default))]
        }
        "result" | "unconditional-result" => vec![("old-status", dialect.old_status(&default))],
        _ => Vec::new(),
    };
    for (name, value) in defaults {
        if element.attribute(name).is_none() {
            element.open = tag::with_attribute(&element.open, name, name, Some(value), style.quote).into();
        }
    }
    let is_oswf_call = dialect == Dialect::Oswf && rule.children == ["arg"];
    if let Some(code) = element.attribute("type").filter(|it| is_oswf_call && !matches!(&**it, "class" | "beanshell")) {
        let code = format!("{code} {}", element.attribute("name").unwrap_or_default());
        push_new(losses, message!("loss-code", element = kind, code = code.trim_end()));
    }

    for index in (0..element.children.len()).rev() {
        let Some(Node::Element(child)) = element.children.get_mut(index) else { continue };
        if *child.name == *"description" && rule.children.contains(&"meta") && child.elements().next().is_none() {
            let meta = Arc::make_mut(child);
            rename(meta, "meta");
            meta.open = tag::with_attribute(&meta.open, "name", "name", Some("description"), style.quote).into();
        } else if grammar::rank(&kind, child.kind()).is_none() {
            push_new(losses, message!("loss-element", element = child.name, parent = element.name));
            patch::remove_child(element, index);
        }
    }
}

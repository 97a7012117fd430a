//! The faults in the XML itself for which the engine's loader would refuse it.

pub mod prolog;
#[cfg(test)]
mod tests;

use self::prolog::Doctype;
use super::tree::{Element, Node, Tree};
use super::{Charset, grammar, tag};
use crate::base::diagnostic::{FixKind, SourceDiagnostic, Topic};
use crate::base::key::Key;
use crate::base::message::{Id, Message, id, message, one_line};
use crate::workflow::Dialect;

pub fn diagnostics(tree: &Tree, dialect: Dialect, charset: &Charset) -> Vec<SourceDiagnostic> {
    let mut audit = Audit { dialect, is_listing: tree.root.is_implied(), diagnostics: Vec::new() };
    audit.prolog(tree);
    if charset.is_mislabelled() {
        audit.add(Key::DOCUMENT, Key::DOCUMENT, FixKind::Respell, message!("source-mislabelled"));
    } else if let Some(fault) = prolog::encoding_fault(tree, charset) {
        audit.add(Key::DOCUMENT, Key::DOCUMENT, FixKind::Export, fault);
    }
    let header_indices = header_indices(tree);
    let in_prolog = tree.prolog.iter().enumerate().filter(|(at, _)| !header_indices.contains(&Some(*at)));
    audit.markup(in_prolog.map(|(_, node)| node).chain(&tree.epilog), Key::DOCUMENT, Key::DOCUMENT);
    audit.element(&tree.root, Key::DOCUMENT);
    audit.diagnostics
}

/// The places in the prolog of the declaration and the DOCTYPE that count.
pub fn header_indices(tree: &Tree) -> [Option<usize>; 2] {
    [Node::is_declaration, Node::is_doctype].map(|is_it| tree.prolog.iter().position(is_it))
}

fn doctype_version(tree: &Tree) -> Option<u32> {
    Doctype::parse(tree.doctype()?)?.version()
}

pub fn has_own_declarations(tree: &Tree) -> bool {
    tree.doctype().and_then(Doctype::parse).is_some_and(|doctype| doctype.changes_the_grammar())
}

/// Whether the DOCTYPE is one of the engine's, and new enough for the features that the file uses.
pub fn has_fitting_doctype(tree: &Tree) -> bool {
    let Some(version) = doctype_version(tree) else { return false };
    version >= 280 || tree.root.descendants().all(|element| first_version(element) <= version)
}

/// The first DTD that allows the element as it stands.
fn first_version(element: &Element) -> u32 {
    const OLD_TYPES: [&str; 6] = ["class", "jndi", "local-ejb", "remote-ejb", "bsf", "beanshell"];
    let has = |name| element.attribute(name).is_some();
    let has_new_type = element.attribute("type").is_some_and(|kind| !OLD_TYPES.contains(&&*kind));
    match element.kind() {
        "global-conditions" => 280,
        "result" | "unconditional-result" if has("display-name") => 280,
        "condition" | "function" | "validator" | "register" if has_new_type => 280,
        "validator" if has("name") => 280,
        "conditions" if !element.elements().is_sorted_by_key(|child| child.kind() == "condition") => 280,
        "conditions" if !has("type") || element.elements().next().is_none() => 270,
        "conditions" if element.first("conditions").is_some() => 270,
        "action" if has("finish") => 270,
        "step" if element.first("pre-functions").or(element.first("post-functions")).is_some() => 270,
        "meta" => 261,
        "actions" if element.first("action").is_none() => 261,
        "common-actions" | "common-action" => 260,
        "condition" | "function" if has("name") => 260,
        _ => 250,
    }
}

/// A list with nothing in it, which can go without changing the meaning.
pub fn is_empty_list(element: &Element) -> bool {
    (grammar::is_list(element.kind()) || element.kind() == "global-conditions") && element.elements().next().is_none()
}

/// Space may be written as `&#13;`, but not in CDATA.
pub fn is_stray(node: &Node) -> bool {
    match node {
        Node::Text(raw) => !tag::unescape(raw).trim_ascii().is_empty(),
        other => matches!(other, Node::CData(_)),
    }
}

/// Why a parser would stop at a comment, an instruction, or a declaration or DOCTYPE that is not at the top.
pub fn markup_fault(node: &Node) -> Option<Id> {
    let Node::Markup(raw) = node else { return None };
    if let Some(comment) = raw.strip_prefix("<!--") {
        return comment.find("--").is_some_and(|at| at + "-->".len() < comment.len()).then_some(id!("source-comment"));
    }
    let Some(instruction) = raw.strip_prefix("<?") else { return Some(id!("source-misplaced")) };
    let target = instruction.trim_end_matches("?>").split([' ', '\t', '\r', '\n']).next().unwrap_or_default();
    let is_name = target.starts_with(|first: char| first.is_alphabetic() || "_:".contains(first))
        && target.chars().all(|letter| letter.is_alphanumeric() || "_:-.".contains(letter));
    let is_declaration = target.eq_ignore_ascii_case("xml");
    if is_declaration { Some(id!("source-misplaced")) } else { (!is_name).then_some(id!("source-instruction")) }
}

/// The plain spelling of a value from a fixed list, such as `true` for `True`. `None` if it has that or has none.
pub fn canonical_value(kind: &str, attribute: &tag::Attribute<'_>) -> Option<String> {
    if !matches!((kind, attribute.name), ("action", "auto" | "finish") | ("conditions", "type")) {
        return None;
    }
    let value = attribute.value();
    let plain = match (kind, value.trim()) {
        ("conditions", word @ ("AND" | "OR")) | ("action", word @ ("TRUE" | "FALSE")) => word,
        ("action", word) => ["true", "false"].into_iter().find(|truth| truth.eq_ignore_ascii_case(word))?,
        _ => return None,
    };
    (plain != value).then(|| plain.to_owned())
}

/// Where an attribute follows another with no space between.
pub fn unspaced_attributes(tag: &str) -> Vec<usize> {
    let starts = tag::attributes(tag).map(|attribute| attribute.span.start);
    starts.filter(|start| tag[..*start].ends_with(['"', '\''])).collect()
}

pub fn needs_escaping(raw: &str) -> bool {
    tag::bare_ampersands(raw).next().is_some() || raw.contains('<') || raw.contains("]]>")
}

struct Audit {
    dialect: Dialect,
    /// A fragment, as printed in an article.
    is_listing: bool,
    diagnostics: Vec<SourceDiagnostic>,
}

impl Audit {
    fn add(&mut self, key: Key, at: Key, fix_kind: FixKind, message: Message) {
        self.push(key, at, Topic::Rejected, fix_kind, message);
    }

    fn malformed(&mut self, key: Key, at: Key, message: Message) {
        self.push(key, at, Topic::Malformed, FixKind::Repair, message);
    }

    fn push(&mut self, key: Key, at: Key, topic: Topic, fix_kind: FixKind, message: Message) {
        // Nobody expects the engine to load these as they stand, so a fault that export repairs is only a warning.
        let is_lenient = self.is_listing || self.dialect == Dialect::Oswf;
        let fix_kind = if fix_kind == FixKind::Repair && is_lenient { FixKind::Respell } else { fix_kind };
        self.diagnostics.push(SourceDiagnostic::new(key, at, topic, fix_kind, message));
    }

    fn prolog(&mut self, tree: &Tree) {
        let whole = Key::DOCUMENT;
        let mut add =
            |fix, text| self.diagnostics.push(SourceDiagnostic::new(whole, whole, Topic::Rejected, fix, text));
        if tree.prolog.iter().skip(1).any(Node::is_declaration) {
            add(FixKind::Respell, message!("source-before-declaration"));
        }
        if let Some(fault) = prolog::declaration_fault(tree) {
            add(if prolog::lacks_version(tree) { FixKind::Repair } else { FixKind::Respell }, fault);
        }
        match tree.doctype() {
            _ if self.is_listing => self.malformed(whole, whole, message!("source-no-root")),
            _ if self.dialect == Dialect::Oswf => add(FixKind::Export, message!("source-oswf")),
            None => add(FixKind::Respell, message!("source-no-doctype")),
            Some(doctype) if Doctype::parse(doctype).is_none() => add(FixKind::Respell, message!("source-bad-doctype")),
            Some(_) if doctype_version(tree).is_none() => add(FixKind::Respell, message!("source-foreign-doctype")),
            Some(_) if has_own_declarations(tree) => add(FixKind::Export, message!("source-own-declarations")),
            Some(_) if !has_fitting_doctype(tree) => add(FixKind::Respell, message!("source-old-doctype")),
            Some(_) => {}
        }
    }

    fn markup<'a>(&mut self, mut nodes: impl Iterator<Item = &'a Node>, owner: Key, at: Key) {
        if let Some((id, bad)) = nodes.find_map(|node| Some((markup_fault(node)?, node))) {
            self.add(owner, at, FixKind::Repair, message!(id, text = format!("{:.40}", one_line(bad.raw()))));
        }
    }

    /// `owner` is the nearest element that a user can select.
    fn element(&mut self, element: &Element, owner: Key) {
        let (kind, name, at) = (element.kind(), &element.name, element.key);
        let is_selectable = matches!(kind, "step" | "action" | "split" | "join" | "result" | "unconditional-result");
        let owner = if is_selectable { at } else { owner };
        if !element.close.is_empty() && !element.close.starts_with("</") {
            self.malformed(owner, at, message!("source-end-tag", element = name));
        }
        if kind != &**name && self.dialect == Dialect::Classic {
            self.add(owner, at, FixKind::Respell, message!("source-other-name", element = name, proper = kind));
        }
        // Without these two the model is incomplete, and the rule says so itself.
        if is_empty_list(element) && !matches!(kind, "steps" | "initial-actions") {
            self.add(owner, at, FixKind::Repair, message!("source-empty-list", element = name));
        }
        if kind == "trigger-function" && element.first("function").is_none() {
            self.add(owner, at, FixKind::None, missing_attribute(element, "function"));
        }
        if !unspaced_attributes(&element.open).is_empty() {
            self.add(owner, at, FixKind::Repair, message!("source-crowded", element = name));
        }
        self.markup(element.children.iter(), owner, at);
        self.attributes(element, owner);
        if grammar::holds_text(kind) {
            if element.children.iter().any(|child| matches!(child, Node::Text(raw) if needs_escaping(raw))) {
                self.malformed(owner, at, message!("source-bare-character", element = name));
            }
        } else if let Some(stray) = element.children.iter().find(|child| is_stray(child)) {
            let text = format!("{:.40}", stray.raw().trim_ascii());
            self.malformed(owner, at, message!("source-stray-text", element = name, text = text));
        }
        self.children(element, owner);
    }

    fn children(&mut self, parent: &Element, owner: Key) {
        let kind = parent.kind();
        if !parent.elements().filter_map(|child| grammar::rank(kind, child.kind())).is_sorted() {
            self.add(owner, parent.key, FixKind::Respell, message!("source-child-order", element = parent.name));
        }
        for child in parent.elements() {
            let is_first = || parent.first(child.kind()).is_none_or(|first| first.key == child.key);
            let id = match grammar::rank(kind, child.kind()) {
                None if self.dialect == Dialect::Classic => id!("source-unknown-element"),
                Some(_) if !grammar::may_repeat(kind, child.kind()) && !is_first() => id!("source-repeated-element"),
                None => continue,
                Some(_) => {
                    self.element(child, owner);
                    continue;
                }
            };
            self.add(owner, child.key, FixKind::None, message!(id, element = child.name, parent = parent.name));
        }
    }

    fn attributes(&mut self, element: &Element, owner: Key) {
        let (kind, at, is_oswf) = (element.kind(), element.key, self.dialect == Dialect::Oswf);
        let Some(rule) = grammar::rule(kind) else { return };
        let mut missing = rule.required.to_vec();
        for attribute in tag::attributes(&element.open) {
            let name = if is_oswf { grammar::classic_name(attribute.name) } else { attribute.name };
            missing.retain(|required| *required != name);
            let value = attribute.value();
            let allowed = match (kind, name) {
                (_, "auto" | "finish") if !matches!(&*value, "true" | "false" | "TRUE" | "FALSE") => {
                    Some(message!("allowed-truth"))
                }
                ("conditions", "type") if !matches!(&*value, "AND" | "OR") => Some(message!("allowed-combination")),
                ("step" | "action" | "split" | "join" | "trigger-function", "id") if value.parse::<i32>().is_err() => {
                    Some(message!("allowed-whole-number"))
                }
                _ => None,
            };
            if !rule.allows_attribute(name) && self.dialect == Dialect::Classic {
                let message = message!("source-unknown-attribute", element = element.name, attribute = attribute.name);
                self.add(owner, at, FixKind::None, message);
            } else if let Some(allowed) = allowed {
                let diagnostic = message!("source-bad-value", attribute = name, value = value, allowed = allowed);
                match canonical_value(kind, &attribute) {
                    Some(plain) if plain == value.trim_matches(' ') => self.add(
                        owner,
                        at,
                        FixKind::Respell,
                        message!("source-padded", attribute = name, value = value),
                    ),
                    Some(_) => self.add(owner, at, FixKind::Repair, diagnostic),
                    None => self.add(owner, at, FixKind::None, diagnostic),
                }
            } else if needs_escaping(&attribute.raw.replace("]]>", "")) {
                self.malformed(owner, at, message!("source-bare-character", element = element.name));
            }
        }
        // The rule itself reports these from the model, where they can be fixed.
        missing.retain(|name| !matches!((kind, *name), (_, "old-status") | ("step" | "action", "name")));
        for name in missing {
            self.add(owner, at, FixKind::None, missing_attribute(element, name));
        }
    }
}

fn missing_attribute(element: &Element, attribute: &str) -> Message {
    message!("source-missing-attribute", element = element.name, attribute = attribute)
}

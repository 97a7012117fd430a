//! The XML declaration and the DOCTYPE, read as strictly as the engine's parser reads them.

use crate::base::message::{Message, message};
use crate::formats::xml::tree::{Node, Tree};
use crate::formats::xml::{Charset, grammar, tag};

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// Labels that browsers, and so this program, accept, but Java 17 does not.
const LABELS_UNKNOWN_TO_JAVA: &str = "866 chinese cn-big5 csiso58gb231280 csiso88596e csiso88596i csiso88598e \
    csiso88598i csisolatin6 csmacintosh dos-874 gb_2312 gb_2312-80 iso-8859-10 iso-8859-14 iso-8859-6-e iso-8859-6-i \
    iso-8859-8-e iso-ir-157 iso-ir-58 iso8859-10 iso8859-11 iso8859-14 koi koi8-ru l6 latin6 logical mac macintosh \
    visual x-gbk x-mac-cyrillic x-mac-roman x-mac-ukrainian x-user-defined x-x-big5";

fn declaration(tree: &Tree) -> Option<&str> {
    tree.prolog.iter().find(|node| node.is_declaration())?.raw().strip_suffix("?>")
}

/// `None` if it is absent, or stands after something that cannot be read.
fn declared<'a>(declaration: &'a str, name: &str) -> Option<&'a str> {
    tag::checked_attributes(declaration).map_while(Result::ok).find(|it| it.name == name).map(|it| it.raw)
}

pub fn lacks_version(tree: &Tree) -> bool {
    declaration(tree).is_some_and(|raw| !raw.contains("version"))
}

/// A fault of the declaration that [`plain_declaration`] corrects.
pub fn declaration_fault(tree: &Tree) -> Option<Message> {
    let raw = declaration(tree)?;
    if lacks_version(tree) {
        Some(message!("source-no-version"))
    } else if !is_well_formed(raw) {
        Some(message!("source-declaration", text = format!("{raw:.80}?>")))
    } else if declared(raw, "standalone") == Some("yes") && has_space_between_elements(tree) {
        Some(message!("source-standalone"))
    } else if declared(raw, "version") == Some("1.1") && tree.text().contains(is_restricted_in_version_1_1) {
        Some(message!("source-version-1-1"))
    } else {
        None
    }
}

/// Version 1.0, in the encoding that the file was read in.
pub fn plain_declaration(tree: &Tree) -> Node {
    Node::Markup(match declaration(tree).and_then(|raw| declared(raw, "encoding")) {
        Some(label) => format!(r#"<?xml version="1.0" encoding="{}"?>"#, label.trim()).into(),
        None => r#"<?xml version="1.0"?>"#.into(),
    })
}

fn is_well_formed(declaration: &str) -> bool {
    let Ok(attributes) = tag::checked_attributes(declaration).collect::<Result<Vec<_>, _>>() else { return false };
    let names: Vec<&str> = attributes.iter().map(|it| it.name).collect();
    let is_allowed = |it: &tag::Attribute<'_>| match it.name {
        "version" => matches!(it.raw, "1.0" | "1.1"),
        "standalone" => matches!(it.raw, "yes" | "no"),
        _ => !it.raw.contains(SPACE),
    };
    matches!(names[..], ["version"] | ["version", "encoding" | "standalone"] | ["version", "encoding", "standalone"])
        && attributes.iter().all(|it| is_allowed(it) && declaration[..it.span.start].ends_with(SPACE))
}

fn has_space_between_elements(tree: &Tree) -> bool {
    tree.root.descendants().any(|it| !grammar::holds_text(it.kind()) && it.children.iter().any(Node::is_space))
}

fn is_restricted_in_version_1_1(letter: char) -> bool {
    matches!(letter, '\x7f'..='\u{84}' | '\u{86}'..='\u{9f}')
}

/// Why Java cannot read the file in the encoding that it declares.
pub fn encoding_fault(tree: &Tree, charset: &Charset) -> Option<Message> {
    let label = declared(declaration(tree)?, "encoding")?.trim();
    let (lower_case, actual) = (label.to_lowercase(), charset.name());
    let is_unknown = LABELS_UNKNOWN_TO_JAVA.split(' ').any(|unknown| unknown == lower_case)
        || ["iso8859", "x-cp"].iter().any(|start| {
            lower_case.strip_prefix(start).is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
        })
        || lower_case.contains(':')
        || (lower_case.contains("ucs") || lower_case.contains("unicode")) && lower_case != "unicode-1-1-utf-8";
    let is_wrong = match actual.as_str() {
        "UTF-16LE" | "UTF-16BE" => lower_case != "utf-16" && !label.eq_ignore_ascii_case(&actual),
        // A byte order mark outweighs the label here, but not in Java.
        "UTF-8" => !lower_case.contains("utf") && !tree.text().is_ascii(),
        _ => false,
    };
    if is_wrong {
        Some(message!("source-other-encoding", label = label, actual = actual))
    } else if is_unknown && !actual.starts_with("UTF-16") {
        Some(message!("source-unknown-encoding", label = label))
    } else if matches!(lower_case.as_str(), "ascii" | "us-ascii") && !tree.text().is_ascii() {
        Some(message!("source-beyond-ascii", label = label))
    } else {
        None
    }
}

/// A well-formed DOCTYPE for `workflow` that names a DTD.
pub struct Doctype<'a> {
    system_id: &'a str,
    /// The text between `[` and `]`.
    subset: &'a str,
}

impl<'a> Doctype<'a> {
    pub fn parse(raw: &'a str) -> Option<Doctype<'a>> {
        let rest = raw.strip_prefix("<!DOCTYPE")?.strip_suffix('>')?;
        let rest = after_space(after_space(rest)?.strip_prefix("workflow")?)?;
        let rest = match rest.strip_prefix("PUBLIC") {
            Some(rest) => {
                let (public_id, rest) = quoted(after_space(rest)?)?;
                let is_allowed = |it: char| it.is_ascii_alphanumeric() || " \r\n-'()+,./:=?;!*#@$_%".contains(it);
                public_id.chars().all(is_allowed).then_some(rest)?
            }
            None => rest.strip_prefix("SYSTEM")?,
        };
        let (system_id, rest) = quoted(after_space(rest)?)?;
        let subset = match rest.trim_matches(SPACE) {
            "" => "",
            rest => rest.strip_prefix('[')?.strip_suffix(']')?,
        };
        Some(Doctype { system_id, subset })
    }

    /// The version of the DTD that the engine picks: 250 for 2.5, 261 for 2.6.1. `None` for a foreign one.
    pub fn version(&self) -> Option<u32> {
        let (scheme, rest) = self.system_id.trim_start().split_once("://")?;
        let (authority, path) = rest.split_once('/')?;
        let is_engines = matches!(scheme, "http" | "https") && authority.split(':').next()? == "www.opensymphony.com";
        match path.rsplit('/').next().filter(|_| is_engines)? {
            "workflow_2_5.dtd" => Some(250),
            "workflow_2_6.dtd" => Some(260),
            "workflow_2_6_1.dtd" => Some(261),
            "workflow_2_7.dtd" => Some(270),
            "workflow_2_8.dtd" => Some(280),
            _ => None,
        }
    }

    /// Whether the subset holds more than comments and entities with a plain value, which change nothing unless used.
    pub fn changes_the_grammar(&self) -> bool {
        let mut rest = self.subset.trim_start_matches(SPACE);
        while let Some(after) = after_comment(rest).or_else(|| after_entity(rest)) {
            rest = after.trim_start_matches(SPACE);
        }
        !rest.is_empty()
    }
}

fn after_comment(text: &str) -> Option<&str> {
    text.strip_prefix("<!--")?.split_once("--")?.1.strip_prefix('>')
}

fn after_entity(text: &str) -> Option<&str> {
    let (_, rest) = after_space(text.strip_prefix("<!ENTITY")?)?.split_once(SPACE)?;
    quoted(rest.trim_start_matches(SPACE))?.1.trim_start_matches(SPACE).strip_prefix('>')
}

fn after_space(text: &str) -> Option<&str> {
    Some(text.strip_prefix(SPACE)?.trim_start_matches(SPACE))
}

/// The literal that `text` starts with, and the text after it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|first| matches!(first, '"' | '\''))?;
    text[1..].split_once(quote)
}

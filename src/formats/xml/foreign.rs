//! Telling a workflow, however broken, from XML that was never meant to be one.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Charset, grammar};
use crate::base::spelling::closest;

/// Unlike `step` or `action`, these are not everyday names in other XML.
const OWN_ELEMENTS: &str = "initial-actions global-actions common-actions common-action global-conditions \
    trigger-functions external-permissions restrict-to pre-functions post-functions unconditional-result";

/// What a listing without a root can start with, besides the children of `workflow`.
const LISTED: [&str; 3] = ["step", "split", "join"];

const MIN_ROOT_LIKENESS: f64 = 0.7;

/// Whether the elements of a file belong in a workflow.
#[derive(Default)]
struct Evidence {
    root: String,
    has_foreign_namespace: bool,
    /// An element, an attribute or text that a workflow cannot have.
    has_foreign_part: bool,
    has_own_part: bool,
    /// One of `OWN_ELEMENTS` stands where it would if the root were `workflow`.
    has_own_child: bool,
    has_old_status: bool,
    is_malformed: bool,
}

/// Does not use our reader, since other XML may use what that refuses.
pub fn is_foreign(bytes: &[u8]) -> bool {
    let text = Charset::decode(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into_owned(), |(text, _)| text);
    let mut reader = Reader::from_str(&text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
    let (mut depth, mut takes_text, mut evidence) = (0_usize, false, Evidence::default());
    evidence.is_malformed = loop {
        match reader.read_event() {
            Ok(Event::DocType(doctype)) if doctype.contains("OSWorkflow") || doctype.contains("OSWf") => return false,
            Ok(Event::Start(element)) => {
                evidence.record(&element, depth);
                takes_text = matches!(element.name().0, "meta" | "arg");
                depth += 1;
            }
            Ok(Event::Text(text)) if depth > 0 && !text.trim().is_empty() => evidence.has_foreign_part |= !takes_text,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) => break depth > 0,
            Err(_) => break true,
            Ok(_) => {}
        }
    };
    !evidence.may_be_workflow()
}

impl Evidence {
    fn record(&mut self, element: &BytesStart<'_>, depth: usize) {
        let name = element.name().0;
        let attributes: Vec<_> = element.attributes().flatten().collect();
        let value = |key: &str| attributes.iter().find(|it| it.key.0 == key).map(|it| &*it.value);
        if self.root.is_empty() {
            name.clone_into(&mut self.root);
            let is_ours = |uri: &str| ["opensymphony", "osworkflow"].iter().any(|it| uri.to_lowercase().contains(it));
            self.has_foreign_namespace =
                name.contains(':') || value("xmlns").is_some_and(|uri| !uri.is_empty() && !is_ours(uri));
        }
        let is_allowed =
            grammar::rule(name).is_some_and(|rule| attributes.iter().all(|it| rule.allows_attribute(it.key.0)));
        let is_numbered = value("id").is_some_and(|id| id.trim().parse::<i32>().is_ok());
        let is_node =
            LISTED.contains(&name) && is_numbered && is_allowed && (name != "step" || value("name").is_some());
        let is_own = OWN_ELEMENTS.split(' ').any(|own| own == name);
        self.has_foreign_part |= !is_allowed;
        self.has_old_status |= value("old-status").is_some();
        self.has_own_part |=
            is_own || is_node || self.has_old_status || (name == "register" && value("variable-name").is_some());
        self.has_own_child |= is_own && depth == 1;
    }

    fn may_be_workflow(&self) -> bool {
        let root = self.root.as_str();
        let is_listing = grammar::rank("workflow", root).is_some() || LISTED.contains(&root);
        let is_misspelt = closest(root, &["workflow"], MIN_ROOT_LIKENESS).is_some();
        match root {
            "" => true,
            _ if self.has_foreign_namespace => (root == "workflow" || is_listing) && self.has_old_status,
            // A workflow that has only been begun has nothing of its own yet.
            "workflow" => self.has_own_part || self.is_malformed || !self.has_foreign_part,
            _ if is_listing => self.has_own_part || self.is_malformed,
            // Other XML, such as a backup or a style sheet, can hold a workflow further down.
            _ => self.has_own_child || (is_misspelt && self.has_own_part),
        }
    }
}

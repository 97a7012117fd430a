//! Text to a tree. Accepts the typos of printed listings, which the audit then reports. It loads no DTD and no entity.

use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::events::Event;
use quick_xml::events::attributes::AttrError;
use rustc_hash::FxHashSet;

use super::tree::{Element, Node, Tree};
use super::{grammar, tag};
use crate::base::key::Key;
use crate::base::message::{Message, id, message};
use crate::formats::{Lines, ReadError, ReadErrorKind};

/// Bounds recursion in everything that walks the tree.
const MAX_DEPTH: usize = 100;
const MAX_ATTRIBUTES: usize = 100;

pub fn parse(text: &str) -> Result<Tree, ReadError> {
    if let Some((at, letter)) = text.char_indices().find(|(_, letter)| !tag::is_allowed(*letter)) {
        let hint = if letter == '\0' { message!("xml-binary") } else { message!("xml-bad-character-advice") };
        let code = format!("{:04X}", letter as u32);
        return Err(ReadError::at(text, at, message!("xml-bad-character", code = code, doubt = hint)));
    } else if text.starts_with('\u{feff}') {
        return Err(ReadError::at(text, 0, message!("xml-two-marks")));
    }
    let mut builder = Builder { text, ..Builder::default() };
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.check_end_names, config.allow_unmatched_ends) = (true, false, true);
    let mut text_start = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event =
            reader.read_event().map_err(|error| ReadError::at(text, reader.error_position() as usize, error))?;
        if matches!(event, Event::Text(_) | Event::GeneralRef(_)) {
            continue;
        }
        builder.text(text_start, &text[text_start..start])?;
        text_start = reader.buffer_position() as usize;
        let raw = &text[start..text_start];
        match event {
            Event::Start(tag) => builder.start(start, raw, tag.name().0)?,
            Event::Empty(tag) => {
                let element = builder.element(start, raw, tag.name().0)?;
                builder.push(start, Node::Element(Arc::new(element)));
            }
            Event::End(tag) => builder.end(start, raw, tag.name().0)?,
            Event::CData(_) => builder.push(start, Node::CData(raw.into())),
            Event::Eof => return builder.finish(),
            other => {
                builder.declares_entities |= matches!(other, Event::DocType(_)) && raw.contains("<!ENTITY");
                builder.push(start, Node::Markup(raw.into()));
            }
        }
    }
}

#[derive(Default)]
struct Builder<'a> {
    text: &'a str,
    /// Indentation, names and end tags repeat all through a file.
    shared: FxHashSet<Arc<str>>,
    open: Vec<(usize, Element)>,
    top: Vec<(usize, Node)>,
    declares_entities: bool,
}

impl Builder<'_> {
    fn share(&mut self, piece: &str) -> Arc<str> {
        self.shared.get(piece).cloned().unwrap_or_else(|| {
            let piece: Arc<str> = piece.into();
            self.shared.insert(piece.clone());
            piece
        })
    }

    fn push(&mut self, at: usize, node: Node) {
        match self.open.last_mut() {
            Some((_, parent)) => parent.children.push(node),
            None => self.top.push((at, node)),
        }
    }

    fn refuse_entities(&self, at: usize, raw: &str) -> Result<(), ReadError> {
        match tag::bare_ampersands(raw).next().filter(|_| self.declares_entities) {
            Some(place) => Err(ReadError::at(self.text, at + place, message!("xml-entity"))),
            None => Ok(()),
        }
    }

    fn text(&mut self, at: usize, raw: &str) -> Result<(), ReadError> {
        if !raw.is_empty() {
            self.refuse_entities(at, raw)?;
            let node = Node::Text(self.share(raw));
            self.push(at, node);
        }
        Ok(())
    }

    fn element(&mut self, at: usize, raw: &str, name: &str) -> Result<Element, ReadError> {
        let starts_well = name.starts_with(|first: char| first.is_alphabetic() || first == '_');
        if !starts_well || name.contains(['<', '(', ')', '=', '&', ';', '"']) {
            return Err(ReadError::at(self.text, at, message!("xml-bare-bracket")));
        }
        // Each attribute has two quotes, so a short tag need not be scanned.
        if raw.len() > 2 * MAX_ATTRIBUTES
            && let Some(extra) = tag::attributes(raw).nth(MAX_ATTRIBUTES)
        {
            let cause = message!("xml-many-attributes", most = MAX_ATTRIBUTES);
            return Err(ReadError::at(self.text, at + extra.span.start, cause));
        }
        if let Some(error) = tag::checked_attributes(raw).find_map(Result::err) {
            use AttrError::*;
            let (place, cause) = match error {
                Duplicated(place, _) => (place, id!("xml-attribute-twice")),
                ExpectedEq(place) | ExpectedName(place) => (place, id!("xml-attribute-without-value")),
                ExpectedValue(at) | UnquotedValue(at) | ExpectedQuote(at, _) => (at, id!("xml-attribute-unquoted")),
            };
            return Err(ReadError::at(self.text, at + place, message!(cause)));
        }
        self.refuse_entities(at, raw)?;
        let [name, open, close] = [name, raw, ""].map(|piece| self.share(piece));
        Ok(Element { key: Key::fresh(), name, open, children: Vec::new(), close })
    }

    fn start(&mut self, at: usize, raw: &str, name: &str) -> Result<(), ReadError> {
        // A list never holds itself, so this is an end tag that lost its slash.
        let is_bare = raw.len() == name.len() + 2;
        if is_bare && grammar::is_list(name) && self.open.last().is_some_and(|(_, open)| *open.name == *name) {
            return self.end(at, raw, name);
        }
        if self.open.len() == MAX_DEPTH {
            return Err(ReadError::at(self.text, at, message!("xml-too-deep", most = MAX_DEPTH)));
        }
        let element = self.element(at, raw, name)?;
        self.open.push((at, element));
        Ok(())
    }

    fn end(&mut self, at: usize, raw: &str, name: &str) -> Result<(), ReadError> {
        let error = |cause| ReadError::at(self.text, at, cause);
        let (start, mut element) = self.open.pop().ok_or_else(|| error(message!("xml-closes-nothing", name = name)))?;
        if *element.name != *name {
            let line = Lines::of(self.text).place(start).line;
            return Err(error(message!("xml-still-open", name = name, open = element.name, line = line)));
        }
        element.close = self.share(raw);
        element.children.shrink_to_fit();
        self.push(start, Node::Element(Arc::new(element)));
        Ok(())
    }

    fn finish(self) -> Result<Tree, ReadError> {
        let error = |at: usize, cause: Message| Err(ReadError::at(self.text, at, cause));
        if let Some((at, element)) = self.open.last() {
            return error(*at, message!("xml-ends-early", open = element.name));
        }
        let elements: Vec<(usize, &Arc<Element>)> =
            self.top.iter().enumerate().filter_map(|(index, (_, node))| Some((index, node.as_element()?))).collect();
        let (Some(&(first, head)), Some(&(last, _))) = (elements.first(), elements.last()) else {
            let is_blank = self.text.trim().is_empty();
            return error(0, if is_blank { message!("file-empty") } else { message!("xml-no-element") });
        };
        let nodes = |part: &[(usize, Node)]| part.iter().map(|(_, node)| node.clone()).collect::<Vec<_>>();
        let is_content = |node: &Node| !node.is_space() && !matches!(node, Node::Markup(_));
        if *head.name == *"workflow" {
            if let Some((at, _)) = self.top[..first].iter().chain(&self.top[first + 1..]).find(|(_, it)| is_content(it))
            {
                return error(*at, message!("xml-outside-root"));
            }
            let root = Arc::new(Element { key: Key::DOCUMENT, ..(**head).clone() });
            return Ok(Tree { prolog: nodes(&self.top[..first]), root, epilog: nodes(&self.top[first + 1..]) });
        }
        let is_foreign =
            |element: &Element| grammar::rank("workflow", &element.name).is_none() && list_of(element).is_none();
        if let Some((index, element)) = elements.iter().find(|(_, element)| is_foreign(element)) {
            let cause = message!("xml-foreign", name = element.name);
            return Err(ReadError::at(self.text, self.top[*index].0, cause).of_kind(ReadErrorKind::Foreign));
        }
        let mut rows: Vec<_> = elements.iter().map(|(index, element)| (*index, list_of(element))).collect();
        rows.dedup_by_key(|(_, list)| *list);
        let mut seen = FxHashSet::default();
        if let Some((index, Some(list))) = rows.into_iter().find(|(_, list)| list.is_some() && !seen.insert(*list)) {
            return error(self.top[index].0, message!("xml-scattered", list = list));
        }
        let first = self.top.iter().position(|(_, node)| is_content(node)).unwrap_or(first);
        let last = self.top.iter().rposition(|(_, node)| is_content(node)).unwrap_or(last);
        let root =
            Element { key: Key::DOCUMENT, ..implied("workflow", with_implied_lists(nodes(&self.top[first..=last]))) };
        Ok(Tree { prolog: nodes(&self.top[..first]), root: Arc::new(root), epilog: nodes(&self.top[last + 1..]) })
    }
}

fn list_of(element: &Element) -> Option<&'static str> {
    ["steps", "splits", "joins"].into_iter().find(|list| list.strip_suffix('s') == Some(&element.name))
}

fn implied(name: &str, children: Vec<Node>) -> Element {
    Element { key: Key::fresh(), name: name.into(), open: "".into(), children, close: "".into() }
}

/// Puts each row of loose steps, splits or joins into the list that it implies.
fn with_implied_lists(mut nodes: Vec<Node>) -> Vec<Node> {
    let list = |node: &Node| node.as_element().and_then(|element| list_of(element));
    while let Some(first) = nodes.iter().position(|node| list(node).is_some()) {
        let name = list(&nodes[first]);
        let row = nodes[first..].iter().take_while(|node| node.as_element().is_none() || list(node) == name).count();
        let length =
            nodes[first..first + row].iter().rposition(|node| node.as_element().is_some()).map_or(1, |last| last + 1);
        let children = nodes.drain(first..first + length).collect();
        nodes.insert(first, Node::Element(Arc::new(implied(name.unwrap_or_default(), children))));
    }
    nodes
}

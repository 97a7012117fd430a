//! XML as a tree of its own pieces. Put end to end they are the file.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::{grammar, tag};
use crate::base::key::Key;

#[derive(Clone, Debug)]
pub struct Tree {
    pub prolog: Vec<Node>,
    pub root: Arc<Element>,
    pub epilog: Vec<Node>,
}

/// All but elements hold their text as written, delimiters and escapes included.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Element(Arc<Element>),
    Text(Arc<str>),
    CData(Arc<str>),
    /// A comment, a processing instruction, the XML declaration or the DOCTYPE.
    Markup(Arc<str>),
    Deferred(Deferred),
}

/// A processing instruction that is written only once its text is wanted.
#[derive(Clone, Debug)]
pub struct Deferred {
    target: &'static str,
    raw: Arc<LazyLock<String, Writing>>,
}

type Writing = Box<dyn FnOnce() -> String + Send>;

impl PartialEq for Deferred {
    fn eq(&self, other: &Deferred) -> bool {
        **self.raw == **other.raw
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub key: Key,
    pub name: Arc<str>,
    /// Empty for an element that a fragment only implies.
    pub open: Arc<str>,
    pub children: Vec<Node>,
    /// Empty after `<a/>` too.
    pub close: Arc<str>,
}

impl Tree {
    /// Visits the pieces in order, with whether they are CDATA sections.
    pub fn each_piece(&self, visit: &mut impl FnMut(&str, bool)) {
        fn walk(node: &Node, visit: &mut impl FnMut(&str, bool)) {
            match node {
                Node::Element(element) => {
                    visit(&element.open, false);
                    element.children.iter().for_each(|child| walk(child, visit));
                    visit(&element.close, false);
                }
                _ => visit(node.raw(), matches!(node, Node::CData(_))),
            }
        }
        for node in self.prolog.iter().chain([&Node::Element(self.root.clone())]).chain(&self.epilog) {
            walk(node, visit);
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.each_piece(&mut |piece, _| text += piece);
        text
    }

    pub fn spans(&self) -> FxHashMap<Key, Range<usize>> {
        fn walk(node: &Node, start: usize, spans: &mut FxHashMap<Key, Range<usize>>) -> usize {
            let Node::Element(element) = node else { return start + node.raw().len() };
            let end = element.children.iter().fold(start + element.open.len(), |at, child| walk(child, at, spans))
                + element.close.len();
            spans.insert(element.key, start..end);
            end
        }
        let mut spans = FxHashMap::default();
        walk(&Node::Element(self.root.clone()), self.prolog.iter().map(|node| node.raw().len()).sum(), &mut spans);
        spans
    }

    /// Counts no further than it must.
    pub fn is_longer_than(&self, bytes: usize) -> bool {
        fn left_after(element: &Element, left: usize) -> Option<usize> {
            let left = left.checked_sub(element.open.len() + element.close.len())?;
            element.children.iter().try_fold(left, |left, child| match child {
                Node::Element(inner) => left_after(inner, left),
                other => left.checked_sub(other.raw().len()),
            })
        }
        let outside = self.prolog.iter().chain(&self.epilog).map(|node| node.raw().len());
        left_after(&self.root, bytes).is_none_or(|left| outside.sum::<usize>() > left)
    }

    /// A step, split or join as a tree of its own.
    pub fn of_node(&self, key: Key) -> Option<Tree> {
        let mut nodes = self.root.elements().flat_map(|list| &list.children).filter_map(Node::as_element);
        Some(Tree { prolog: Vec::new(), root: nodes.find(|node| node.key == key)?.clone(), epilog: Vec::new() })
    }

    pub fn doctype(&self) -> Option<&str> {
        self.prolog.iter().find(|node| node.is_doctype()).map(Node::raw)
    }

    /// Gives each element the key of its counterpart in `earlier`: the sibling with its name and id, or else its name.
    pub fn with_keys_of(mut self, earlier: &Tree) -> Tree {
        fn copy_keys(element: &mut Element, old: &Element) {
            element.key = old.key;
            let mut unmatched: Vec<Option<&Element>> = old.elements().map(Some).collect();
            let mut children = Vec::from_iter(element.children.iter_mut().filter_map(Node::as_element_mut));
            for by_id in [true, false] {
                let identity = |element: &Element| {
                    (element.name.clone(), element.attribute("id").filter(|_| by_id).map(Cow::into_owned))
                };
                let mut waiting: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
                for (place, old) in unmatched.iter().enumerate().filter_map(|(place, old)| Some((place, (*old)?))) {
                    waiting.entry(identity(old)).or_default().push_back(place);
                }
                children.retain_mut(|child| {
                    let place = waiting.get_mut(&identity(child)).and_then(VecDeque::pop_front);
                    place.and_then(|place| unmatched[place].take()).map(|old| copy_keys(child, old)).is_none()
                });
            }
        }
        copy_keys(Arc::make_mut(&mut self.root), &earlier.root);
        self
    }
}

impl Node {
    pub fn text(raw: &str) -> Node {
        Node::Text(raw.into())
    }

    pub fn deferred(target: &'static str, write: impl FnOnce() -> String + Send + 'static) -> Node {
        Node::Deferred(Deferred { target, raw: Arc::new(LazyLock::new(Box::new(write))) })
    }

    /// Empty for an element.
    pub fn raw(&self) -> &str {
        match self {
            Node::Element(_) => "",
            Node::Text(raw) | Node::CData(raw) | Node::Markup(raw) => raw,
            Node::Deferred(instruction) => &instruction.raw,
        }
    }

    pub fn as_element(&self) -> Option<&Arc<Element>> {
        if let Node::Element(element) = self { Some(element) } else { None }
    }

    fn as_element_mut(&mut self) -> Option<&mut Element> {
        if let Node::Element(element) = self { Some(Arc::make_mut(element)) } else { None }
    }

    pub fn is_space(&self) -> bool {
        matches!(self, Node::Text(raw) if raw.trim_ascii().is_empty())
    }

    pub fn is_declaration(&self) -> bool {
        self.is_instruction("xml")
    }

    pub fn is_instruction(&self, target: &str) -> bool {
        let Node::Markup(raw) = self else { return matches!(self, Node::Deferred(it) if it.target == target) };
        let rest = raw.strip_prefix("<?").and_then(|rest| rest.strip_prefix(target));
        rest.is_some_and(|rest| rest.starts_with([' ', '\t', '\r', '\n', '?']))
    }

    pub fn is_doctype(&self) -> bool {
        matches!(self, Node::Markup(raw) if raw.starts_with("<!") && !raw.starts_with("<!--"))
    }

    /// The unescaped text of a text or CDATA node.
    pub fn content(&self) -> Option<String> {
        Some(match self {
            Node::Text(raw) => tag::unescape(&tag::with_plain_newlines(raw)).into_owned(),
            Node::CData(raw) => tag::with_plain_newlines(&raw["<![CDATA[".len()..raw.len() - "]]>".len()]).into_owned(),
            Node::Element(_) | Node::Markup(_) | Node::Deferred(_) => return None,
        })
    }
}

impl Element {
    /// The name in the 2.8 DTD.
    pub fn kind(&self) -> &str {
        grammar::classic_name(&self.name)
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = &Element> {
        self.children.iter().filter_map(Node::as_element).map(Arc::as_ref)
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Element> {
        self.elements().filter(move |child| child.kind() == kind)
    }

    pub fn first(&self, kind: &str) -> Option<&Element> {
        self.elements().find(|child| child.kind() == kind)
    }

    /// This element and all inside it, outer ones first.
    pub fn descendants(&self) -> impl Iterator<Item = &Element> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|element| pending.extend(element.elements().rev())))
    }

    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        tag::attribute(&self.open, name).map(|attribute| attribute.value())
    }

    /// All text and CDATA run together.
    pub fn text(&self) -> String {
        self.children.iter().filter_map(Node::content).collect()
    }

    pub fn is_implied(&self) -> bool {
        self.open.is_empty()
    }

    /// Turns `<a/>` into `<a></a>`.
    /// Makes it one tag that closes with `end`, if it holds nothing but white space.
    pub fn collapse_if_empty(&mut self, end: &str) {
        if let Some(head) = self.open.strip_suffix('>').filter(|_| !self.close.is_empty())
            && self.children.iter().all(Node::is_space)
        {
            (self.open, self.close) = (format!("{}{end}", head.trim_end()).into(), "".into());
            self.children.clear();
        }
    }

    pub fn expand_empty_tag(&mut self) {
        if let Some(head) = self.open.strip_suffix("/>") {
            (self.open, self.close) = (format!("{}>", head.trim_end()).into(), format!("</{}>", self.name).into());
        }
    }
}

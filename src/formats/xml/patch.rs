//! Applies the difference between two shapes to the tree, leaving every other byte alone.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::Shape;
use super::style::{Style, indent_at};
use super::tree::{Element, Node};
use super::{grammar, tag};
use crate::base::key::Key;
use crate::workflow::Dialect;

pub struct Patcher<'a> {
    pub style: &'a Style,
    pub dialect: Dialect,
    /// The elements that were changed or made.
    pub touched: FxHashSet<Key>,
}

/// Matches a shape with its element.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    Key(Key),
    Wrapper(&'static str),
}

impl Identity {
    fn of(shape: &Shape) -> Identity {
        shape.key.map_or(Identity::Wrapper(shape.kind), Identity::Key)
    }

    fn find(self, children: &[Node]) -> Option<usize> {
        let is_it = |element: &Element| match self {
            Identity::Key(key) => element.key == key,
            Identity::Wrapper(kind) => element.kind() == kind,
        };
        children.iter().position(|child| child.as_element().is_some_and(|element| is_it(element)))
    }
}

impl Patcher<'_> {
    pub fn root(&mut self, root: &Arc<Element>, old: &Shape, new: &Shape) -> Arc<Element> {
        if old == new { root.clone() } else { self.element(root, old, new, Some("")) }
    }

    /// `indent` is the element's own, or `None` if it does not start a line.
    fn element(&mut self, element: &Element, old: &Shape, new: &Shape, indent: Option<&str>) -> Arc<Element> {
        self.touched.insert(element.key);
        let mut element = element.clone();
        for ((name, value), _) in new.attributes.iter().zip(&old.attributes).filter(|(new, old)| new != old) {
            let spelling = grammar::name_in(self.dialect, name);
            element.open =
                tag::with_attribute(&element.open, name, spelling, value.as_deref(), self.style.quote).into();
        }
        if let Some(text) = new.text.as_ref().filter(|_| new.text != old.text) {
            self.set_text(&mut element, text);
        }
        self.children(&mut element, &old.children, &new.children, indent);
        if new.key.is_some() && new.children.is_empty() && !old.children.is_empty() {
            element.collapse_if_empty(self.style.empty_end);
        }
        Arc::new(element)
    }

    fn children(&mut self, parent: &mut Element, old: &[Shape], new: &[Shape], indent: Option<&str>) {
        let before: FxHashMap<Identity, &Shape> = old.iter().map(|shape| (Identity::of(shape), shape)).collect();
        let after: FxHashSet<Identity> = new.iter().map(Identity::of).collect();
        for removed in old.iter().filter(|shape| !after.contains(&Identity::of(shape))) {
            self.drop_child(parent, removed, indent);
        }
        let is_kept = |it: &Identity| before.contains_key(it) && after.contains(it);
        let kept = |shapes: &[Shape]| shapes.iter().map(Identity::of).filter(is_kept).collect::<Vec<_>>();
        let moved = kept(old).into_iter().zip(kept(new)).filter(|(old, new)| old != new);
        let range = |it: Identity| Some(with_comments_above(&parent.children, it.find(&parent.children)?));
        let moves = moved.filter_map(|(old, new)| Some((range(old)?, parent.children[range(new)?].to_vec())));
        let mut moves: Vec<_> = moves.collect();
        moves.sort_by_key(|(slot, _)| slot.start);
        for (slot, nodes) in moves.into_iter().rev() {
            parent.children.splice(slot, nodes);
        }

        for (place, shape) in new.iter().enumerate() {
            let (identity, blank) = (Identity::of(shape), Shape::wrapper(shape.kind));
            let old = before.get(&identity).copied();
            if old == Some(shape) {
                continue;
            }
            // An empty wrapper can be in the file without being in the old shape.
            match identity.find(&parent.children) {
                Some(index) => self.patch_child(parent, index, old.unwrap_or(&blank), shape, indent),
                None => self.insert(parent, shape, place.checked_sub(1).map(|previous| &new[previous]), indent),
            }
        }
    }

    fn patch_child(&mut self, parent: &mut Element, index: usize, old: &Shape, new: &Shape, indent: Option<&str>) {
        let Node::Element(child) = &parent.children[index] else { return };
        let indent = indent_at(&parent.children, index).or(indent.filter(|_| parent.is_implied()));
        parent.children[index] = Node::Element(self.element(child, old, new, indent));
    }

    /// An emptied wrapper goes too, but its other content, such as a comment, stays.
    fn drop_child(&mut self, parent: &mut Element, removed: &Shape, indent: Option<&str>) {
        let Some(index) = Identity::of(removed).find(&parent.children) else { return };
        if removed.key.is_some() {
            return remove_child(parent, index);
        }
        self.patch_child(parent, index, removed, &Shape::wrapper(removed.kind), indent);
        if parent.children[index].as_element().is_none_or(|emptied| emptied.elements().next().is_none()) {
            unwrap_child(parent, index);
        }
    }

    fn insert(&mut self, parent: &mut Element, shape: &Shape, previous: Option<&Shape>, indent: Option<&str>) {
        let rank = |kind: &str| grammar::rank(parent.kind(), kind);
        let children = &parent.children;
        let elements = || children.iter().enumerate().filter_map(|(index, child)| Some((index, child.as_element()?)));
        let is_earlier = |element: &Element| rank(element.kind()).is_some_and(|other| Some(other) < rank(shape.kind));
        let after = match previous.filter(|previous| rank(previous.kind) == rank(shape.kind)) {
            Some(previous) => Identity::of(previous).find(children),
            None => elements().rfind(|(_, element)| is_earlier(element)).map(|(index, _)| index),
        };
        let sibling = after.or(elements().next().map(|(index, _)| index));
        let own_indent = match sibling {
            _ if parent.is_implied() => {
                Some(sibling.and_then(|index| indent_at(children, index)).unwrap_or_default().to_owned())
            }
            Some(index) => indent_at(children, index).map(str::to_owned),
            None => indent.map(|outer| format!("{outer}{}", self.style.indent)),
        };
        let node = Node::Element(Arc::new(self.create(shape, own_indent.as_deref())));
        let line = own_indent.as_deref().map(|indent| self.line(indent));
        match after {
            Some(index) => {
                let at = end_of_line(children, index);
                parent.children.splice(at..at, line.into_iter().chain([node]));
            }
            None if parent.is_implied() => _ = parent.children.splice(0..0, [node].into_iter().chain(line)),
            None => {
                let closing_line = indent.filter(|_| children.is_empty()).map(|indent| self.line(indent));
                parent.expand_empty_tag();
                parent.children.splice(0..0, line.into_iter().chain([node]).chain(closing_line));
            }
        }
    }

    fn line(&self, indent: &str) -> Node {
        Node::text(&format!("{}{indent}", self.style.newline))
    }

    fn create(&mut self, shape: &Shape, indent: Option<&str>) -> Element {
        let Style { quote, empty_end, .. } = *self.style;
        let name = grammar::name_in(self.dialect, shape.kind);
        let given = shape.attributes.iter().filter_map(|(name, value)| Some((*name, value.as_ref()?)));
        let mut attributes: Vec<_> = given.map(|(name, value)| (grammar::name_in(self.dialect, name), value)).collect();
        if let Some(order) = self.style.attribute_order.get(shape.kind) {
            attributes.sort_by_key(|(name, _)| order.iter().position(|seen| seen == name).unwrap_or(usize::MAX));
        }
        let attributes: String = attributes.iter().map(|(name, value)| tag::written(name, value, quote)).collect();
        let (key, open) = (shape.key.unwrap_or_default(), format!("<{name}{attributes}{empty_end}").into());
        let mut element = Element { key, name: name.into(), open, children: Vec::new(), close: "".into() };
        self.touched.insert(element.key);
        if let Some(text) = &shape.text {
            self.set_text(&mut element, text);
        }
        let inner = indent.map(|outer| format!("{outer}{}", self.style.indent));
        for child in &shape.children {
            element.expand_empty_tag();
            if let Some(inner) = &inner {
                element.children.push(self.line(inner));
            }
            element.children.push(Node::Element(Arc::new(self.create(child, inner.as_deref()))));
        }
        if let Some(indent) = indent.filter(|_| !shape.children.is_empty()) {
            element.children.push(self.line(indent));
        }
        element
    }

    /// Rewrites only the text and CDATA nodes that the change reaches, so that comments between them stay.
    fn set_text(&self, element: &mut Element, new: &str) {
        element.expand_empty_tag();
        let mut pieces: Vec<(usize, String)> =
            element.children.iter().enumerate().filter_map(|(index, child)| Some((index, child.content()?))).collect();
        let mut rest = new;
        let is_cdata = |index: usize| matches!(element.children[index], Node::CData(_));
        while pieces.len() > 1
            && let Some((_, text)) = pieces.last().filter(|(index, _)| !is_cdata(*index))
            && let Some(shorter) = rest.strip_suffix(text.as_str())
        {
            rest = shorter;
            pieces.pop();
        }
        while pieces.len() > 1
            && let Some(shorter) = rest.strip_prefix(pieces[0].1.as_str())
        {
            rest = shorter;
            pieces.remove(0);
        }
        let wants_cdata = pieces.iter().any(|(index, _)| is_cdata(*index))
            || (self.style.uses_cdata && pieces.is_empty() && rest.contains(['&', '<']));
        let fits_cdata = !rest.contains("]]>") && rest.chars().all(|letter| letter != '\r' && tag::is_allowed(letter));
        let node = if wants_cdata && fits_cdata {
            Node::CData(format!("<![CDATA[{}]]>", rest.replace('\n', self.style.newline)).into())
        } else {
            Node::text(&tag::escape_text(rest).replace('\n', self.style.newline))
        };
        let at = pieces.first().map_or(element.children.len(), |(index, _)| *index);
        for (index, _) in pieces.iter().rev() {
            element.children.remove(*index);
        }
        element.children.insert(at, node);
    }
}

/// Just after the child at `index` and any comment on its line.
fn end_of_line(children: &[Node], index: usize) -> usize {
    let is_on_line = |node: &&Node| node.as_element().is_none() && !node.raw().contains(['\n', '\r']);
    let on_line = children[index + 1..].iter().take_while(is_on_line);
    index + 1 + on_line.enumerate().filter(|(_, node)| !node.is_space()).last().map_or(0, |(last, _)| last + 1)
}

/// Takes the child's line with it.
pub fn remove_child(parent: &mut Element, index: usize) {
    parent.children.remove(index);
    if let Some(before) = index.checked_sub(1)
        && let Node::Text(text) = &parent.children[before]
    {
        let kept = text.trim_end_matches([' ', '\t']);
        let kept = kept.strip_suffix("\r\n").or(kept.strip_suffix(['\n', '\r'])).unwrap_or(kept);
        let replacement = (!kept.is_empty()).then(|| Node::text(kept));
        parent.children.splice(before..=before, replacement);
    }
}

/// Removes an element that holds no other, keeping its comments.
pub fn unwrap_child(parent: &mut Element, index: usize) {
    let inside = parent.children[index].as_element().map(|element| element.children.clone()).unwrap_or_default();
    let kept = inside.iter().rposition(|node| !node.is_space()).map_or(0, |last| last + 1);
    parent.children.splice(index + 1..=index, inside.into_iter().take(kept));
    remove_child(parent, index);
}

/// An element together with the comments that stand on lines of their own above it.
fn with_comments_above(children: &[Node], index: usize) -> Range<usize> {
    let starts_line = |node: &Node| node.is_space() && node.raw().contains('\n');
    let mut start = index;
    while let [.., before, comment, after] = &children[..start]
        && starts_line(before)
        && comment.raw().starts_with("<!--")
        && starts_line(after)
    {
        start -= 2;
    }
    start..index + 1
}

//! Navigating the syntax tree of C# text.

use std::ops::Range;

use super::tree::Node;
pub use super::tree::{SyntaxError, Tree, parse};
use crate::base::message::message;

/// Calls `read` with the tree of one expression. Its ranges count from [`EXPRESSION_START`].
pub fn with_expression<R>(text: &str, read: impl FnOnce(Syntax<'_>) -> R) -> Result<R, SyntaxError> {
    let program = format!("_ = {text};");
    let within = |error: SyntaxError| SyntaxError { offset: error.offset.saturating_sub(EXPRESSION_START), ..error };
    let tree = parse(&program).map_err(within)?;
    let root = Syntax::root(&tree, &program, 0);
    root.first_error().map_or(Ok(()), |error| Err(within(error)))?;
    let value = root.find("assignment_expression").and_then(|assignment| assignment.field("right"));
    match value.filter(|value| value.text().trim() == text.trim()) {
        Some(value) => Ok(read(value)),
        None => Err(SyntaxError { offset: 0, cause: message!("csharp-not-expression") }),
    }
}

pub fn is_parenthesized(text: &str) -> bool {
    text.starts_with('(')
        && text.ends_with(')')
        && with_expression(text, |it| it.kind() == "parenthesized_expression").unwrap_or(false)
}

pub const EXPRESSION_START: usize = "_ = ".len();

/// A node that knows its text.
#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    node: &'a Node,
    tree: &'a Tree,
    source: &'a str,
    /// The index of its file, when several are read together.
    pub file: usize,
}

impl PartialEq for Syntax<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.node, other.node)
    }
}

impl Eq for Syntax<'_> {}

impl std::hash::Hash for Syntax<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.node, state);
    }
}

impl<'a> Syntax<'a> {
    pub fn root(tree: &'a Tree, source: &'a str, file: usize) -> Syntax<'a> {
        Syntax { node: &tree.nodes[0], tree, source, file }
    }

    fn at(self, index: usize) -> Syntax<'a> {
        Syntax { node: &self.tree.nodes[index], ..self }
    }

    fn each_token(self) -> impl DoubleEndedIterator<Item = Syntax<'a>> {
        self.node.children.iter().map(move |child| self.at(*child))
    }

    fn each_child(self) -> impl DoubleEndedIterator<Item = Syntax<'a>> {
        self.each_token().filter(|it| it.node.is_named)
    }

    pub fn kind(self) -> &'a str {
        self.node.kind
    }

    pub fn range(self) -> Range<usize> {
        self.node.range.clone()
    }

    pub fn text(self) -> &'a str {
        self.source.get(self.range()).unwrap_or_default()
    }

    /// The white space that begins the line on which it starts.
    pub fn indent(self) -> &'a str {
        let before = self.source.get(..self.range().start).unwrap_or_default();
        let line = &self.source[before.rfind('\n').map_or(0, |at| at + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The text of the `<summary>` in the documentation comment above it.
    pub fn summary(self) -> String {
        let before = self.source.get(..self.range().start).unwrap_or_default().trim_end();
        let mut lines: Vec<&str> = before.lines().rev().map_while(|line| line.trim().strip_prefix("///")).collect();
        lines.reverse();
        let comment = lines.join(" ");
        let inside = comment.split_once("<summary>").and_then(|(_, rest)| rest.split_once("</summary>"));
        let text = inside.map_or("", |(text, _)| text).split_whitespace().collect::<Vec<_>>().join(" ");
        quick_xml::escape::unescape(&text).map_or(text.clone(), String::from)
    }

    pub fn field(self, name: &str) -> Option<Syntax<'a>> {
        self.node.fields.iter().find(|(field, _)| *field == name).map(|(_, child)| self.at(*child))
    }

    pub fn parent(self) -> Option<Syntax<'a>> {
        Some(self.at(self.node.parent?))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Syntax<'a>> {
        std::iter::successors(self.parent(), |inner| inner.parent())
    }

    /// With keywords and punctuation, but not comments.
    pub fn tokens(self) -> Vec<Syntax<'a>> {
        self.each_token().collect()
    }

    pub fn children(self) -> Vec<Syntax<'a>> {
        self.each_child().collect()
    }

    pub fn first(self) -> Option<Syntax<'a>> {
        self.each_child().next()
    }

    pub fn last(self) -> Option<Syntax<'a>> {
        self.each_child().next_back()
    }

    pub fn child(self, kind: &str) -> Option<Syntax<'a>> {
        self.each_child().find(|child| child.kind() == kind)
    }

    /// Whether it has this keyword or modifier.
    pub fn has(self, word: &str) -> bool {
        self.each_token().any(|token| token.text() == word)
    }

    /// Itself and all inside it, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Syntax<'a>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|next| pending.extend(next.each_child().rev())))
    }

    pub fn comments_of_file(self) -> impl Iterator<Item = Syntax<'a>> {
        (0..self.tree.nodes.len()).map(move |index| self.at(index)).filter(|it| it.kind().ends_with("comment"))
    }

    pub fn find(self, kind: &str) -> Option<Syntax<'a>> {
        self.descendants().find(|inner| inner.kind() == kind)
    }

    /// The last name in `A.B`, `B<T>` or a declaration of `B`, without any `@`.
    pub fn name(self) -> &'a str {
        match self.kind() {
            "identifier" | "implicit_parameter" | "predefined_type" => self.text().trim_start_matches('@'),
            "generic_name" | "nullable_type" => self.first().map_or("", Syntax::name),
            _ => self.field("name").map_or("", Syntax::name),
        }
    }

    /// The type arguments of the last name in `A.B<T, U>`.
    pub fn type_arguments(self) -> Vec<Syntax<'a>> {
        match self.kind() {
            "generic_name" => self.child("type_argument_list").map(Syntax::children).unwrap_or_default(),
            "nullable_type" => self.first().map(Syntax::type_arguments).unwrap_or_default(),
            _ => self.field("name").map(Syntax::type_arguments).unwrap_or_default(),
        }
    }

    /// The values passed by a call or a `new`.
    pub fn arguments(self) -> Vec<Syntax<'a>> {
        self.named_arguments().into_iter().map(|(_, value)| value).collect()
    }

    pub fn named_arguments(self) -> Vec<(Option<&'a str>, Syntax<'a>)> {
        let arguments = self.child("argument_list").map(Syntax::children).unwrap_or_default();
        arguments.into_iter().filter_map(|it| Some((it.field("name").map(Syntax::name), it.last()?))).collect()
    }

    /// Without parentheses and the `!` that forgives null.
    pub fn bare(self) -> Syntax<'a> {
        let is_wrapper = self.kind() == "parenthesized_expression"
            || (self.kind() == "postfix_unary_expression" && self.text().ends_with('!'));
        self.first().filter(|_| is_wrapper).map_or(self, Syntax::bare)
    }

    pub fn first_error(self) -> Option<SyntaxError> {
        if !self.node.has_error {
            return None;
        }
        let own = || {
            let missing =
                if self.kind() == "identifier" { message!("script-expected-name") } else { self.kind().into() };
            let cause = match self.text().split_whitespace().next() {
                _ if self.node.is_missing => message!("csharp-missing", what = missing),
                Some(word) => message!("csharp-invalid-from", word = format!("{word:.30}")),
                None => message!("csharp-invalid"),
            };
            SyntaxError { offset: self.range().start, cause }
        };
        Some(self.each_token().find_map(Syntax::first_error).unwrap_or_else(own))
    }
}

//! The syntax tree of C# text, from tree-sitter.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

pub use tree_sitter::Tree;
use tree_sitter::{Node, ParseOptions, Parser};

/// Each call of a chain counts twice. Readers of the tree recurse, and this keeps them within a thread's stack.
pub const DEEPEST: usize = 400;
/// Recovering from errors can take the parser quadratic time.
const PATIENCE: Duration = Duration::from_secs(4);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct SyntaxError {
    pub offset: usize,
    pub cause: String,
}

/// The tree may hold errors, which [`Syntax::first_error`] finds.
pub fn parse(text: &str) -> Result<Tree, SyntaxError> {
    let too_deep = |offset| SyntaxError { offset, cause: format!("the code is nested more than {DEEPEST} deep") };
    // A long run of opening brackets is the parser's slowest case, so it is not shown one.
    let mut run = 0;
    for (offset, byte) in text.bytes().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        run = if b"([{".contains(&byte) { run + 1 } else { 0 };
        if run > DEEPEST {
            return Err(too_deep(offset));
        }
    }
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_c_sharp::LANGUAGE.into()).expect("the grammar suits the library");
    let (started, mut reached) = (Instant::now(), 0);
    let mut progress = |state: &tree_sitter::ParseState| {
        reached = state.current_byte_offset();
        if started.elapsed() > PATIENCE { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let tree =
        parser.parse_with_options(&mut |at, _| text.as_bytes().get(at..).unwrap_or_default(), None, Some(options));
    let tree = tree.ok_or_else(|| SyntaxError { offset: reached, cause: "the code takes too long to parse".into() })?;
    first_too_deep(&tree).map_or(Ok(()), |offset| Err(too_deep(offset)))?;
    Ok(tree)
}

fn first_too_deep(tree: &Tree) -> Option<usize> {
    let (mut cursor, mut depth) = (tree.walk(), 0);
    while depth <= DEEPEST {
        if cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        while !cursor.goto_next_sibling() {
            cursor.goto_parent().then_some(())?;
            depth -= 1;
        }
    }
    Some(cursor.node().start_byte())
}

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
        None => Err(SyntaxError { offset: 0, cause: "this is not one expression".into() }),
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
    node: Node<'a>,
    source: &'a str,
    /// Which file it is in, for whoever reads several.
    pub file: usize,
}

impl PartialEq for Syntax<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<'a> Syntax<'a> {
    pub fn root(tree: &'a Tree, source: &'a str, file: usize) -> Syntax<'a> {
        Syntax { node: tree.root_node(), source, file }
    }

    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn range(self) -> Range<usize> {
        self.node.byte_range()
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

    pub fn field(self, name: &str) -> Option<Syntax<'a>> {
        Some(Syntax { node: self.node.child_by_field_name(name)?, ..self })
    }

    pub fn parent(self) -> Option<Syntax<'a>> {
        Some(Syntax { node: self.node.parent()?, ..self })
    }

    pub fn ancestors(self) -> impl Iterator<Item = Syntax<'a>> {
        std::iter::successors(self.parent(), |inner| inner.parent())
    }

    /// With keywords and punctuation, but not comments.
    pub fn tokens(self) -> Vec<Syntax<'a>> {
        let mut cursor = self.node.walk();
        let children = self.node.children(&mut cursor).filter(|node| !node.kind().ends_with("comment"));
        children.map(|node| Syntax { node, ..self }).collect()
    }

    pub fn children(self) -> Vec<Syntax<'a>> {
        self.tokens().into_iter().filter(|it| it.node.is_named() || matches!(it.kind(), "this" | "base")).collect()
    }

    pub fn first(self) -> Option<Syntax<'a>> {
        self.children().first().copied()
    }

    pub fn last(self) -> Option<Syntax<'a>> {
        self.children().pop()
    }

    pub fn child(self, kind: &str) -> Option<Syntax<'a>> {
        self.children().into_iter().find(|child| child.kind() == kind)
    }

    /// Whether it has this keyword or modifier.
    pub fn has(self, word: &str) -> bool {
        self.tokens().iter().any(|token| token.text() == word)
    }

    /// Itself and all inside it, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Syntax<'a>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|next| pending.extend(next.children().into_iter().rev())))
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

    /// Those of the last name in `A.B<T, U>`.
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
        if !self.node.has_error() {
            return None;
        }
        let own = || {
            let cause = match self.text().split_whitespace().next() {
                _ if self.node.is_missing() => format!("“{}” is missing", self.kind().replace("identifier", "a name")),
                Some(word) => format!("this is not valid C#, from “{word:.30}” on"),
                None => "this is not valid C#".into(),
            };
            SyntaxError { offset: self.range().start, cause }
        };
        Some(self.tokens().into_iter().find_map(Syntax::first_error).unwrap_or_else(own))
    }
}

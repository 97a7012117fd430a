//! Parsing C# with tree-sitter.

use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tree_sitter::{Language, ParseOptions, Parser};

use crate::base::message::{Message, ToMessage, message};

static LANGUAGE: LazyLock<Language> = LazyLock::new(|| tree_sitter_c_sharp::LANGUAGE.into());
const MAX_MEGABYTES: usize = 4;

/// Each call of a chain counts twice. Readers of the tree recurse, and this keeps them within a thread's stack.
const MAX_DEPTH: usize = 400;
/// Recovering from errors can take the parser quadratic time.
const PARSE_TIMEOUT: Duration = Duration::from_secs(4);

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub offset: usize,
    pub cause: Message,
}

impl ToMessage for SyntaxError {
    fn to_message(&self) -> Message {
        self.cause.clone()
    }
}

pub struct Tree {
    /// The root is first.
    pub(super) nodes: Vec<Node>,
}

pub(super) struct Node {
    pub kind: &'static str,
    pub range: Range<usize>,
    pub parent: Option<usize>,
    /// Without comments.
    pub children: Vec<usize>,
    pub fields: Vec<(&'static str, usize)>,
    pub is_named: bool,
    pub is_missing: bool,
    pub has_error: bool,
}

/// The tree may hold errors.
pub fn parse(text: &str) -> Result<Tree, SyntaxError> {
    let too_deep = |offset| SyntaxError { offset, cause: message!("csharp-too-deep", most = MAX_DEPTH) };
    if text.len() > MAX_MEGABYTES << 20 {
        return Err(SyntaxError { offset: 0, cause: message!("csharp-too-large", most = MAX_MEGABYTES) });
    }
    // A long run of opening brackets is the parser's slowest case, so it is refused first.
    let mut run = 0;
    for (offset, byte) in text.bytes().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        run = if b"([{".contains(&byte) { run + 1 } else { 0 };
        if run > MAX_DEPTH {
            return Err(too_deep(offset));
        }
    }
    let mut parser = Parser::new();
    parser.set_language(&LANGUAGE).expect("the grammar suits the library");
    let (started, mut reached) = (Instant::now(), 0);
    let mut progress = |state: &tree_sitter::ParseState| {
        reached = state.current_byte_offset();
        if started.elapsed() > PARSE_TIMEOUT { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let tree =
        parser.parse_with_options(&mut |at, _| text.as_bytes().get(at..).unwrap_or_default(), None, Some(options));
    let tree = tree.ok_or_else(|| SyntaxError { offset: reached, cause: message!("csharp-too-slow") })?;
    copy_tree(&tree).map_err(too_deep)
}

/// Tree-sitter finds a node's parent and children anew each time, which makes reading a long class quadratic.
fn copy_tree(tree: &tree_sitter::Tree) -> Result<Tree, usize> {
    let (mut cursor, mut nodes, mut open) = (tree.walk(), Vec::<Node>::new(), Vec::<usize>::new());
    loop {
        let (node, index, parent) = (cursor.node(), nodes.len(), open.last().copied());
        let kind = LANGUAGE.node_kind_for_id(node.kind_id()).unwrap_or("ERROR");
        if let Some(parent) = parent.filter(|_| !kind.ends_with("comment")) {
            nodes[parent].children.push(index);
            if let Some(name) = cursor.field_id().and_then(|id| LANGUAGE.field_name_for_id(id.get())) {
                nodes[parent].fields.push((name, index));
            }
        }
        nodes.push(Node {
            kind,
            range: node.byte_range(),
            parent,
            children: Vec::new(),
            fields: Vec::new(),
            is_named: node.is_named() || matches!(kind, "this" | "base"),
            is_missing: node.is_missing(),
            has_error: node.has_error(),
        });
        if open.len() > MAX_DEPTH {
            return Err(node.start_byte());
        } else if cursor.goto_first_child() {
            open.push(index);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if open.pop().is_none() {
                return Ok(Tree { nodes });
            }
            cursor.goto_parent();
        }
    }
}

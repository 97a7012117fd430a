//! Workflow XML, kept exactly as it was written.
//!
//! The text is the truth. It is held as a tree of its own pieces, the model is read from that tree, and an edit
//! replaces only the pieces that say something else afterwards. Versions share the rest, so undo keeps the old one.

mod annotations;
mod audit;
mod charset;
mod grammar;
mod java_labels;
mod kind;
mod parse;
mod patch;
mod read;
mod repair;
mod shape;
mod style;
mod tag;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use charset::Charset;
pub use kind::is_of_another_kind;

use self::style::Style;
use self::tree::Tree;
use super::ReadError;
use crate::base::key::Key;
use crate::base::message::Message;
use crate::base::diagnostic::SourceDiagnostic;
use crate::workflow::{Dialect, Edit, EditError, Outcome, Workflow, oswf};

/// One version of a file. Cheap to copy.
#[derive(Clone, Debug)]
pub struct Source {
    tree: Arc<Tree>,
    workflow: Arc<Workflow>,
    style: Arc<Style>,
    charset: Arc<Charset>,
}

/// XML for the engine, and what had to be left out of it.
pub struct Export {
    pub text: String,
    pub losses: Vec<Message>,
}

impl Source {
    pub fn empty() -> Source {
        let text = format!("{}\n{}\n<workflow>\n</workflow>\n", grammar::DECLARATION, grammar::DOCTYPE);
        Source::from_text(&text).expect("the empty workflow parses")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Source, ReadError> {
        let (text, charset) = Charset::decode(bytes)?;
        Source::from_tree(parse::parse(&text)?, charset)
    }

    pub fn from_text(text: &str) -> Result<Source, ReadError> {
        let text = text.trim_start_matches('\u{feff}');
        Source::from_tree(parse::parse(text)?, Charset::declared_in(text)?)
    }

    fn from_tree(tree: Tree, charset: Charset) -> Result<Source, ReadError> {
        let mut workflow = read::workflow(&tree, read::dialect(&tree), None);
        workflow.annotations = Arc::new(annotations::read(&tree, &workflow)?);
        Ok(Source {
            style: Arc::new(Style::of(&tree)),
            tree: Arc::new(tree),
            workflow: Arc::new(workflow),
            charset: Arc::new(charset),
        })
    }

    /// The next version after its text was edited by hand. Elements that are still there keep their keys.
    pub fn retyped(&self, text: &str) -> Result<Source, ReadError> {
        Source::from_tree(parse::parse(text)?.with_keys_of(&self.tree), self.charset.after_edit(text)?)
    }

    /// The next version after the file changed on disk.
    pub fn reloaded(&self, bytes: &[u8]) -> Result<Source, ReadError> {
        let (text, charset) = Charset::decode(bytes)?;
        Source::from_tree(parse::parse(&text)?.with_keys_of(&self.tree), charset)
    }

    pub fn edited(&self, edit: &Edit) -> Result<Source, EditError> {
        Ok(self.changed_to(edit.applied_to(&self.workflow)?))
    }

    /// The next version, patched wherever `wanted` says something else.
    pub fn changed_to(&self, wanted: Workflow) -> Source {
        let (old, new) = shape::before_and_after(&self.workflow, &wanted);
        let mut patcher = patch::Patcher::new(&self.style, wanted.dialect);
        let mut tree = Tree { root: patcher.root(&self.tree.root, &old, &new), ..(*self.tree).clone() };
        // A listing that has lost its last element would not open again.
        if tree.root.is_implied() && tree.root.elements().next().is_none() {
            repair::spell_out(Arc::make_mut(&mut tree.root), &self.style);
        }
        if Arc::ptr_eq(&tree.root, &self.tree.root) && wanted.annotations == self.workflow.annotations {
            return self.clone();
        }
        let read = read::workflow(&tree, wanted.dialect, Some((&wanted, &patcher.touched)));
        let workflow = Arc::new(Workflow { annotations: wanted.annotations, ..read });
        annotations::update(&mut tree, &self.workflow, &workflow, self.style.newline);
        Source { tree: Arc::new(tree), workflow, ..self.clone() }
    }

    /// The flaws that keep the text from being a whole, well-formed workflow, and that the reader had to see past.
    pub fn misprints(&self) -> Vec<SourceDiagnostic> {
        let ids = ["flaw-no-root", "flaw-end-tag", "flaw-bare-character", "flaw-stray-text"];
        self.diagnostics().into_iter().filter(|diagnostic| ids.contains(&diagnostic.message.id)).collect()
    }

    /// The next version with its XML repaired, where that loses nothing.
    pub fn repaired(&self) -> Source {
        let mut tree = repair::repaired(&self.tree, &self.style, self.workflow.dialect);
        let charset = self.charset.corrected(&mut tree);
        let workflow = Workflow {
            annotations: self.workflow.annotations.clone(),
            ..read::workflow(&tree, self.workflow.dialect, None)
        };
        Source {
            tree: Arc::new(tree),
            workflow: Arc::new(workflow),
            charset: Arc::new(charset),
            style: self.style.clone(),
        }
    }

    pub fn export(&self) -> Export {
        let is_oswf = self.workflow.dialect == Dialect::Oswf;
        let translations =
            self.workflow.calls().filter(|_| is_oswf).filter_map(|(_, call)| oswf::translate(call)).map(Edit::SetCall);
        let owners = self.workflow.outcomes().filter(|_| is_oswf).filter_map(|(_, outcome)| {
            let owner = outcome.owner.as_deref().map(oswf::translate_text);
            (owner != outcome.owner).then(|| Edit::SetOutcome(Outcome { owner, ..outcome.clone() }))
        });
        let translated = self.edited(&Edit::All(owners.chain(translations).collect())).unwrap_or_else(|_| self.clone());
        let (tree, losses) = repair::for_engine(&translated.tree, &self.style, self.workflow.dialect);
        Export { text: tree.text(), losses }
    }

    pub fn is_same_version(&self, other: &Source) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree)
    }

    pub fn workflow(&self) -> &Arc<Workflow> {
        &self.workflow
    }

    pub fn text(&self) -> String {
        self.tree.text()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.charset.encode(&self.tree)
    }

    /// Where each element stands in [`Source::text`].
    pub fn spans(&self) -> FxHashMap<Key, Range<usize>> {
        self.tree.spans()
    }

    pub fn is_longer_than(&self, bytes: usize) -> bool {
        self.tree.is_longer_than(bytes)
    }

    /// The text of one node, and where each element stands in that.
    pub fn excerpt(&self, node: Key) -> Option<(String, FxHashMap<Key, Range<usize>>)> {
        self.tree.of_node(node).map(|tree| (tree.text(), tree.spans()))
    }

    /// What the engine's loader would object to that the model does not show.
    pub fn diagnostics(&self) -> Vec<SourceDiagnostic> {
        audit::diagnostics(&self.tree, self.workflow.dialect, &self.charset)
    }

    /// Such as "UTF-8 · LF".
    pub fn spelling(&self) -> String {
        let line_end = match self.style.newline {
            "\r\n" => "CRLF",
            "\r" => "CR",
            _ => "LF",
        };
        format!("{} · {line_end}", self.charset.name())
    }
}

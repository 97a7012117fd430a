//! Workflow XML, kept exactly as it was written.
//!
//! The text is authoritative. It is held as a tree of its own pieces, the model is read from that tree, and an edit
//! replaces only the pieces that differ afterwards. Versions share the rest, so undo keeps the old one.

mod annotations;
mod audit;
mod charset;
mod foreign;
mod grammar;
mod java_labels;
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

use std::sync::Arc;

pub use charset::Charset;

use self::style::Style;
use self::tree::Tree;
use super::source::{LayoutFile, Spans, line_ending_name, trim_start};
use super::{FRAGMENT_MARK, FileType, ReadError, Reader, Source, SourceText, lyt};
use crate::base::change::Change;
use crate::base::diagnostic::SourceDiagnostic;
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, message};
use crate::notation::Design;
use crate::workflow::{Dialect, Edit, EditError, Home, Outcome, Workflow, oswf};

pub static FILE_TYPE: FileType = FileType {
    name: "XML",
    ending: ".xml",
    is_markup: true,
    recognises: |text| trim_start(text).starts_with('<'),
    from_text: |text| XmlSource::from_text(text).map(Source::from),
    is_foreign: foreign::is_foreign,
    reader: Reader::File(|bytes| XmlSource::from_bytes(bytes).map(Source::from)),
    layout_file: Some(LayoutFile { extensions: &["lyt", "xml.lyt", "lyt.xml"], read: lyt::positions }),
};

/// One version of a file. Cheap to copy.
#[derive(Clone, Debug)]
pub struct XmlSource {
    tree: Arc<Tree>,
    workflow: Arc<Workflow>,
    style: Arc<Style>,
    charset: Arc<Charset>,
}

/// XML for the engine, and the parts that had to be left out of it.
pub struct EngineXml {
    pub text: String,
    pub losses: Vec<Message>,
}

impl XmlSource {
    pub fn empty() -> XmlSource {
        let text = format!("{}\n{}\n<workflow>\n</workflow>\n", grammar::DECLARATION, grammar::DOCTYPE);
        XmlSource::from_text(&text).expect("the empty workflow parses")
    }

    /// A new workflow, with nothing but an initial action.
    pub fn new(language: Language) -> XmlSource {
        let add =
            Edit::AddAction { key: Key::fresh(), home: Home::Initial, name: message!("start"), outcome: Key::fresh() };
        XmlSource::empty().edited(&add, language).expect("an empty workflow takes an initial action")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<XmlSource, ReadError> {
        let (text, charset) = Charset::decode(bytes)?;
        XmlSource::from_tree(parse::parse(&text)?, charset)
    }

    pub fn from_text(text: &str) -> Result<XmlSource, ReadError> {
        let text = text.trim_start_matches('\u{feff}');
        XmlSource::from_tree(parse::parse(text)?, Charset::declared_in(text)?)
    }

    fn from_tree(tree: Tree, charset: Charset) -> Result<XmlSource, ReadError> {
        let mut workflow = read::workflow(&tree, read::dialect(&tree), None);
        workflow.annotations = Arc::new(annotations::read(&tree, &workflow)?);
        let style = Arc::new(Style::of(&tree));
        Ok(XmlSource { tree: Arc::new(tree), workflow: Arc::new(workflow), style, charset: Arc::new(charset) })
    }

    pub fn edited(&self, edit: &Edit, language: Language) -> Result<XmlSource, EditError> {
        Ok(self.changed_to(edit.applied_to(&self.workflow, language)?))
    }

    /// The next version, patched wherever `wanted` differs.
    pub fn changed_to(&self, wanted: Workflow) -> XmlSource {
        let (old, new) = shape::before_and_after(&self.workflow, &wanted);
        let mut patcher = patch::Patcher { style: &self.style, dialect: wanted.dialect, touched: Default::default() };
        let mut tree = Tree { root: patcher.root(&self.tree.root, &old, &new), ..(*self.tree).clone() };
        // A listing that has lost its last element would not open again.
        if tree.root.is_implied() && tree.root.elements().next().is_none() {
            repair::add_tags(Arc::make_mut(&mut tree.root), &self.style);
        }
        if Arc::ptr_eq(&tree.root, &self.tree.root) && wanted.annotations == self.workflow.annotations {
            return self.clone();
        }
        let read = read::workflow(&tree, wanted.dialect, Some((&wanted, &patcher.touched)));
        let workflow = Arc::new(Workflow { annotations: wanted.annotations, ..read });
        annotations::update(&mut tree, &self.workflow, &workflow, self.style.newline);
        XmlSource { tree: Arc::new(tree), workflow, ..self.clone() }
    }

    /// The next version with its XML repaired, where that loses nothing.
    pub fn repaired(&self) -> XmlSource {
        let mut tree = repair::repaired(&self.tree, &self.style, self.workflow.dialect);
        let (charset, annotations) = (Arc::new(self.charset.corrected(&mut tree)), self.workflow.annotations.clone());
        let workflow = Arc::new(Workflow { annotations, ..read::workflow(&tree, self.workflow.dialect, None) });
        XmlSource { tree: Arc::new(tree), workflow, charset, style: self.style.clone() }
    }

    pub fn export(&self) -> EngineXml {
        let is_oswf = self.workflow.dialect == Dialect::Oswf;
        let translations =
            self.workflow.calls().filter(|_| is_oswf).filter_map(|(_, call)| oswf::translate(call)).map(Edit::SetCall);
        let owners = self.workflow.outcomes().filter(|_| is_oswf).filter_map(|(_, outcome)| {
            let owner = outcome.owner.as_deref().map(oswf::translate_text);
            (owner != outcome.owner).then(|| Edit::SetOutcome(Outcome { owner, ..outcome.clone() }))
        });
        let edit = Edit::All(owners.chain(translations).collect());
        let translated = self.edited(&edit, Language::English).unwrap_or_else(|_| self.clone());
        let (tree, losses) = repair::for_engine(&translated.tree, &self.style, self.workflow.dialect);
        EngineXml { text: tree.text(), losses }
    }
}

impl SourceText for XmlSource {
    fn file_type(&self) -> &'static FileType {
        &FILE_TYPE
    }

    fn design(&self) -> Design {
        self.workflow.clone().into()
    }

    fn changed(&self, change: &Change, language: Language) -> Result<Source, Message> {
        let edit = change.edit().ok_or_else(|| message!("edit-for-other-kind"))?;
        let edited = self.edited(&edit, language).map_err(|error| error.to_message())?;
        Ok(if change.repairs_source { edited.repaired() } else { edited }.into())
    }

    fn retyped(&self, text: &str) -> Result<Source, ReadError> {
        let tree = parse::parse(text)?.with_keys_of(&self.tree);
        XmlSource::from_tree(tree, self.charset.after_edit(text)?).map(Source::from)
    }

    fn followed_by(&self, next: Source) -> Source {
        let rekeyed = next.downcast::<XmlSource>().and_then(|next| {
            XmlSource::from_tree((*next.tree).clone().with_keys_of(&self.tree), (*next.charset).clone()).ok()
        });
        rekeyed.map_or(next, Source::from)
    }

    fn text(&self) -> String {
        self.tree.text()
    }

    fn bytes(&self) -> Vec<u8> {
        self.charset.encode(&self.tree)
    }

    fn spans(&self) -> Spans {
        self.tree.spans()
    }

    fn shown_for(&self, key: Key) -> Key {
        self.workflow.initial_actions.first().filter(|_| key == Key::START).map_or(key, |action| action.key)
    }

    fn is_longer_than(&self, bytes: usize) -> bool {
        self.tree.is_longer_than(bytes)
    }

    fn excerpt(&self, node: Key) -> Option<(String, Spans)> {
        self.tree.of_node(node).map(|tree| (tree.text(), tree.spans()))
    }

    fn diagnostics(&self) -> Vec<SourceDiagnostic> {
        audit::diagnostics(&self.tree, self.workflow.dialect, &self.charset)
    }

    fn encoding_summary(&self) -> Message {
        format!("{} · {}", self.charset.name(), line_ending_name(self.style.newline)).into()
    }

    fn fragment_text(&self, fragment: &Design) -> Option<String> {
        let text = XmlSource::empty().changed_to(Arc::unwrap_or_clone(fragment.downcast()?)).text();
        Some(format!("{text}<!-- {FRAGMENT_MARK} -->\n"))
    }

    fn is_fragment(&self) -> bool {
        self.text().trim_end().ends_with(&format!("<!-- {FRAGMENT_MARK} -->"))
    }
}

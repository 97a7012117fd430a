//! One version of a document's text, of any kind, and the types of file that hold one.

use std::any::Any;
use std::fmt::Debug;
use std::ops::{Deref, Range};
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ReadError;
use crate::base::change::Change;
use crate::base::diagnostic::SourceDiagnostic;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::{Language, Message};
use crate::notation::Design;

/// Tells some copied nodes from a whole document, which opens in a tab of its own.
pub const FRAGMENT_MARK: &str = "Copied from Stepweave";

/// The byte range of each element in a text.
pub type Spans = FxHashMap<Key, Range<usize>>;

/// A text and the model that it describes. It never changes: an edit makes the next version.
pub trait SourceText: Any + Debug + Send + Sync {
    fn file_type(&self) -> &'static FileType;

    fn design(&self) -> Design;

    /// Default names are in `language`. Fails with the reason why the change is not allowed.
    fn changed(&self, change: &Change, language: Language) -> Result<Source, Message>;

    /// The next version after its text was edited by hand. Elements that are still there keep their keys.
    fn retyped(&self, text: &str) -> Result<Source, ReadError>;

    /// `next`, which was read from the same file, with the keys of the elements that are still there.
    fn followed_by(&self, next: Source) -> Source;

    fn text(&self) -> String;

    /// What saving writes.
    fn bytes(&self) -> Vec<u8>;

    /// The same design with the text that saving writes. `None` if that is this text.
    fn converted_by_saving(&self) -> Option<Source> {
        None
    }

    /// What this text has and the saved one does not.
    fn dropped_by_saving(&self) -> &[Message] {
        &[]
    }

    /// Where each element stands in [`SourceText::text`].
    fn spans(&self) -> Spans;

    /// The element to show for `key`, which is another one if `key` has no text of its own.
    fn shown_for(&self, key: Key) -> Key {
        key
    }

    /// The file and the span of an element that another file of the project declares.
    fn span_in_other_file(&self, _key: Key) -> Option<(&TextFile, Range<usize>)> {
        None
    }

    /// Cheaper than measuring [`SourceText::text`].
    fn is_longer_than(&self, bytes: usize) -> bool;

    /// The text of one node, and where each element stands in that.
    fn excerpt(&self, node: Key) -> Option<(String, Spans)>;

    fn diagnostics(&self) -> Vec<SourceDiagnostic>;

    /// Such as "UTF-8 · LF".
    fn encoding_summary(&self) -> Message;

    /// A new text of this kind for the clipboard, marked with [`FRAGMENT_MARK`]. `None` if `fragment` is of another kind.
    fn fragment_text(&self, fragment: &Design) -> Option<String>;

    /// Whether [`SourceText::fragment_text`] wrote it.
    fn is_fragment(&self) -> bool;
}

/// A [`SourceText`] of any kind. Cheap to copy.
#[derive(Clone, Debug)]
pub struct Source(Arc<dyn SourceText>);

impl Source {
    pub fn is_same_version(&self, other: &Source) -> bool {
        self.design().is_same_version(&other.design())
    }

    pub(super) fn downcast<S: SourceText>(&self) -> Option<&S> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl<S: SourceText> From<S> for Source {
    fn from(source: S) -> Source {
        Source(Arc::new(source))
    }
}

impl Deref for Source {
    type Target = dyn SourceText;

    fn deref(&self) -> &dyn SourceText {
        &*self.0
    }
}

/// A type of file that opens as a document. Each kind lists its own in `kinds.rs`.
#[derive(Debug)]
pub struct FileType {
    /// The title of the source tab, such as "XML".
    pub name: &'static str,
    /// How the names of such files end, in lower case. Only the last extension is needed to open one.
    pub ending: &'static str,
    /// Whether its text is highlighted as tags and attributes.
    pub is_markup: bool,
    /// Whether a text that has no file, such as a pasted one, looks like this type.
    pub recognises: fn(&str) -> bool,
    pub from_text: fn(&str) -> Result<Source, ReadError>,
    /// Whether a file with the right ending is plainly not a document, so that a folder's listing skips it.
    pub is_foreign: fn(&[u8]) -> bool,
    pub reader: Reader,
    pub layout_file: Option<LayoutFile>,
}

#[derive(Debug)]
pub enum Reader {
    /// One file holds the whole document, and saving writes it back.
    File(fn(&[u8]) -> Result<Source, ReadError>),
    /// Code, which is read with the rest of its project and never written in place.
    Project {
        /// The extensions of the files that mark a project's folder, from the widest kind of project to the narrowest.
        markers: &'static [&'static [&'static str]],
        read: ReadProject,
    },
}

/// The opened file comes first. An error comes with the path of its file.
type ReadProject = fn(Vec<TextFile>) -> Result<Source, (PathBuf, ReadError)>;

/// Node positions that another program keeps beside a document.
#[derive(Debug)]
pub struct LayoutFile {
    /// Each is tried in place of the document's extension.
    pub extensions: &'static [&'static str],
    pub read: fn(&[u8], &Design) -> Result<Corners, ReadError>,
}

pub type Corners = Vec<(Key, Point)>;

#[derive(Clone, Debug)]
pub struct TextFile {
    pub path: PathBuf,
    pub text: String,
}

impl FileType {
    /// Whether such a file is only imported: its text cannot be typed in, and saving needs another name.
    pub fn is_read_only(&self) -> bool {
        matches!(self.reader, Reader::Project { .. })
    }

    /// `json` for `.saga.json`.
    pub fn extension(&self) -> &'static str {
        self.ending.rsplit('.').next().unwrap_or_default()
    }
}

impl PartialEq for FileType {
    fn eq(&self, other: &FileType) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Without the space and byte order marks that pasted text can start with.
pub(super) fn trim_start(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

pub(super) fn line_ending_name(newline: &str) -> &'static str {
    match newline {
        "\r\n" => "CRLF",
        "\r" => "CR",
        _ => "LF",
    }
}

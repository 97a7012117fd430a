//! One version of a document of either kind.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{FileError, files, project};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::base::change::Change;
use crate::base::diagnostic::SourceDiagnostic;
use crate::notation::Design;
use crate::formats::saga_source::SagaSource;
use crate::formats::{ReadError, saga_json, scenario_json, xml};

/// Cheap to copy.
#[derive(Clone, Debug)]
pub enum Source {
    Workflow(xml::Source),
    Saga(SagaSource),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Xml,
    Spec,
    CSharp,
}

impl Kind {
    pub fn of(path: &Path) -> Kind {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "json" => Kind::Spec,
            Some(extension) if extension == "cs" => Kind::CSharp,
            _ => Kind::Xml,
        }
    }
}

impl Source {
    /// `bytes` are those of the file. C# is read with the rest of its project.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Source, FileError> {
        match Kind::of(path) {
            Kind::Xml => xml::Source::from_bytes(bytes).map(Source::Workflow),
            Kind::Spec => SagaSource::from_bytes(bytes).map(Source::Saga),
            Kind::CSharp => {
                let read = SagaSource::from_csharp(project::files_around(path, bytes));
                return read.map(Source::Saga).map_err(|(path, error)| FileError::Content(path, error));
            }
        }
        .map_err(|error| FileError::Content(path.to_owned(), error))
    }

    /// What a later release wrote is never written over.
    pub fn refuse_newer(path: &Path) -> Result<(), FileError> {
        let may_be_ours = path.is_file()
            && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml") || it.eq_ignore_ascii_case("json"));
        let Some(bytes) = may_be_ours.then(|| files::read(path).ok()).flatten() else { return Ok(()) };
        // Other JSON has a `version` too.
        let is_foreign = Kind::of(path) == Kind::Spec
            && !files::has_ending(path, &[".saga.json", ".scenarios.json"])
            && !saga_json::has_parts(&bytes)
            && !scenario_json::has_runs(&bytes);
        match Source::read(path, &bytes) {
            Err(FileError::Content(path, error)) if error.is_newer && !is_foreign => {
                Err(FileError::Content(path, error))
            }
            _ => Ok(()),
        }
    }

    /// Text that has no file, and so no extension to say what it is.
    pub fn from_text(text: &str) -> Result<Source, ReadError> {
        match text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}') {
            spec if spec.starts_with('{') => SagaSource::from_text(spec).map(Source::Saga),
            code if !code.starts_with('<') && code.contains("MassTransitStateMachine") => {
                let file = crate::formats::csharp::File { path: "pasted.cs".into(), text: code.to_owned() };
                SagaSource::from_csharp(vec![file]).map(Source::Saga).map_err(|(_, error)| error)
            }
            _ => xml::Source::from_text(text).map(Source::Workflow),
        }
    }

    /// The next version after the file changed on disk.
    pub fn reloaded(&self, path: &Path, bytes: &[u8]) -> Result<Source, FileError> {
        match (self, Source::read(path, bytes)?) {
            (Source::Workflow(old), Source::Workflow(_)) => {
                old.reloaded(bytes).map(Source::Workflow).map_err(|error| FileError::Content(path.to_owned(), error))
            }
            (Source::Saga(old), Source::Saga(new)) => Ok(Source::Saga(old.followed_by(new))),
            (_, new) => Ok(new),
        }
    }

    /// The next version after its text was edited by hand.
    pub fn retyped(&self, text: &str) -> Result<Source, ReadError> {
        match self {
            Source::Workflow(old) => old.retyped(text).map(Source::Workflow),
            Source::Saga(old) => Ok(Source::Saga(old.followed_by(SagaSource::from_text(text)?))),
        }
    }

    /// Fails with the reason, in words.
    pub fn changed(&self, change: &Change) -> Result<Source, String> {
        match (self, change) {
            (Source::Workflow(source), Change::Edit(edit)) => {
                source.edited(edit).map(Source::Workflow).map_err(|error| error.to_string())
            }
            (Source::Workflow(source), Change::REPAIR_SOURCE) => Ok(Source::Workflow(source.repaired())),
            (Source::Saga(source), Change::Saga(edit)) => {
                source.edited(edit).map(Source::Saga).map_err(|error| error.to_string())
            }
            _ => Err("That is an edit for the other kind of document.".into()),
        }
    }

    pub fn design(&self) -> Design {
        match self {
            Source::Workflow(source) => Design::Workflow(source.workflow().clone()),
            Source::Saga(source) => Design::Saga(source.saga().clone()),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Source::Workflow(_) => Kind::Xml,
            Source::Saga(source) if source.is_csharp() => Kind::CSharp,
            Source::Saga(_) => Kind::Spec,
        }
    }

    pub fn is_same_version(&self, other: &Source) -> bool {
        match (self, other) {
            (Source::Workflow(a), Source::Workflow(b)) => a.is_same_version(b),
            (Source::Saga(a), Source::Saga(b)) => Arc::ptr_eq(a.saga(), b.saga()),
            _ => false,
        }
    }

    pub fn text(&self) -> String {
        match self {
            Source::Workflow(source) => source.text(),
            Source::Saga(source) => source.text().to_owned(),
        }
    }

    /// What saving writes. C# is saved as a spec.
    pub fn bytes(&self) -> Vec<u8> {
        match self {
            Source::Workflow(source) => source.bytes(),
            Source::Saga(source) => source.as_spec().text().into(),
        }
    }

    /// Where each element stands in [`Source::text`].
    pub fn spans(&self) -> FxHashMap<Key, Range<usize>> {
        match self {
            Source::Workflow(source) => source.spans(),
            Source::Saga(source) => source.spans(),
        }
    }

    pub fn is_longer_than(&self, bytes: usize) -> bool {
        match self {
            Source::Workflow(source) => source.is_longer_than(bytes),
            Source::Saga(source) => source.text().len() > bytes,
        }
    }

    /// The text of one node, and where each element stands in that.
    pub fn excerpt(&self, node: Key) -> Option<(String, FxHashMap<Key, Range<usize>>)> {
        match self {
            Source::Workflow(source) => source.excerpt(node),
            Source::Saga(source) => {
                let span = source.spans().remove(&node)?;
                Some((source.text()[span.clone()].to_owned(), FxHashMap::from_iter([(node, 0..span.len())])))
            }
        }
    }

    pub fn diagnostics(&self) -> Vec<SourceDiagnostic> {
        match self {
            Source::Workflow(source) => source.diagnostics(),
            Source::Saga(source) => source.diagnostics(),
        }
    }

    /// What C# has that a spec of it does not.
    pub(super) fn dropped(&self) -> Vec<Message> {
        if let Source::Saga(source) = self { source.dropped().to_vec() } else { Vec::new() }
    }

    /// Such as "UTF-8 · LF".
    pub fn spelling(&self) -> String {
        match self {
            Source::Workflow(source) => source.spelling(),
            Source::Saga(source) => source.spelling(),
        }
    }

    /// Why it cannot be saved under this name, if it cannot.
    pub fn check_name(&self, path: &Path) -> Result<(), FileError> {
        let cause = match (self, Kind::of(path)) {
            (_, Kind::CSharp) => message!("c-is-never-written"),
            (Source::Saga(_), Kind::Xml) if !files::is_device(path) => message!("the-name-of-a-saga"),
            (Source::Workflow(_), Kind::Spec) => {
                message!("a-workflow-is-xml")
            }
            _ => return Ok(()),
        };
        Err(FileError::Write(path.to_owned(), std::io::Error::other(cause)))
    }
}

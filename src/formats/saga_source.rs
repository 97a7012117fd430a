//! One version of a saga's file: a spec, or C# until the first edit makes a spec of it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::source::{Spans, line_ending_name, trim_start};
use super::{FRAGMENT_MARK, FileType, ReadError, Reader, Source, SourceText, TextFile, csharp, json, saga_json};
use crate::base::change::Change;
use crate::base::diagnostic::SourceDiagnostic;
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, message};
use crate::notation::Design;
use crate::saga::{Edit, Saga};

pub static SPEC: FileType = FileType {
    name: "JSON",
    ending: ".saga.json",
    is_markup: false,
    recognises: |text| trim_start(text).starts_with('{'),
    from_text: |text| SagaSource::from_spec(trim_start(text)),
    is_foreign: |_| false,
    reader: Reader::File(|bytes| SagaSource::from_spec(&json::decode(bytes)?)),
    layout_file: None,
};

pub static CSHARP: FileType = FileType {
    name: "C#",
    ending: ".cs",
    is_markup: false,
    recognises: |text| text.contains("MassTransitStateMachine"),
    from_text: |text| {
        let file = TextFile { path: "pasted.cs".into(), text: trim_start(text).to_owned() };
        SagaSource::from_csharp(vec![file]).map_err(|(_, error)| error)
    },
    is_foreign: |bytes| !encoding_rs::UTF_8.decode(bytes).0.contains("StateMachine<"),
    reader: Reader::Project { markers: &[&["sln", "slnx"], &["csproj"]], read: SagaSource::from_csharp },
    layout_file: None,
};

/// Cheap to copy.
#[derive(Clone, Debug)]
pub struct SagaSource {
    saga: Arc<Saga>,
    /// Written only when it is asked for.
    text: Arc<OnceLock<String>>,
    newline: &'static str,
    /// `None` for a spec.
    import: Option<Arc<Import>>,
}

#[derive(Debug)]
struct Import {
    files: Vec<TextFile>,
    /// With the index of their file.
    spans: FxHashMap<Key, (usize, Range<usize>)>,
    diagnostics: Vec<SourceDiagnostic>,
    dropped: Vec<Message>,
}

impl SagaSource {
    pub fn of(saga: Saga) -> SagaSource {
        SagaSource { saga: Arc::new(saga), text: Arc::default(), newline: "\n", import: None }
    }

    fn with_text(saga: Saga, text: &str) -> SagaSource {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        SagaSource { text: Arc::new(text.to_owned().into()), newline, ..SagaSource::of(saga) }
    }

    fn from_spec(text: &str) -> Result<Source, ReadError> {
        Ok(SagaSource::with_text(saga_json::read(text)?, text).into())
    }

    /// The first file holds the machine.
    fn from_csharp(mut files: Vec<TextFile>) -> Result<Source, (PathBuf, ReadError)> {
        let csharp::Imported { saga, spans, diagnostics, dropped } =
            csharp::read(&files).map_err(|(file, error)| (files[file].path.clone(), error))?;
        let used: FxHashSet<usize> = spans.values().map(|(file, _)| *file).collect();
        for (_, unused) in files.iter_mut().enumerate().filter(|(index, _)| !used.contains(index)) {
            unused.text = String::new();
        }
        let source = SagaSource::with_text(saga, &files[0].text);
        Ok(SagaSource { import: Some(Arc::new(Import { files, spans, diagnostics, dropped })), ..source }.into())
    }

    fn as_str(&self) -> &str {
        self.text.get_or_init(|| saga_json::write(&self.saga).replace('\n', self.newline))
    }
}

impl SourceText for SagaSource {
    fn file_type(&self) -> &'static FileType {
        if self.import.is_some() { &CSHARP } else { &SPEC }
    }

    fn design(&self) -> Design {
        self.saga.clone().into()
    }

    fn changed(&self, change: &Change, _: Language) -> Result<Source, Message> {
        let edit: Edit = change.edit().ok_or_else(|| message!("edit-for-other-kind"))?;
        let saga = edit.applied_to(&self.saga).map_err(|error| error.to_message())?;
        if saga == *self.saga {
            return Ok(self.clone().into());
        }
        Ok(SagaSource { newline: self.newline, ..SagaSource::of(saga) }.into())
    }

    fn retyped(&self, text: &str) -> Result<Source, ReadError> {
        Ok(self.followed_by(SagaSource::from_spec(text)?))
    }

    /// States keep their keys by name. In C# none do, since its spans go by the keys that it was read with.
    fn followed_by(&self, next: Source) -> Source {
        let Some(spec) = next.downcast::<SagaSource>().filter(|next| next.import.is_none()) else { return next };
        let mut old_keys: FxHashMap<&str, Key> = self.saga.states.iter().rev().map(|it| (&*it.name, it.key)).collect();
        let mut saga = (*spec.saga).clone();
        for state in &mut saga.states {
            state.key = old_keys.remove(&*state.name).unwrap_or(state.key);
        }
        SagaSource { saga: Arc::new(saga), ..spec.clone() }.into()
    }

    fn text(&self) -> String {
        self.as_str().to_owned()
    }

    fn bytes(&self) -> Vec<u8> {
        if self.import.is_some() { saga_json::write(&self.saga) } else { self.text() }.into_bytes()
    }

    fn converted_by_saving(&self) -> Option<Source> {
        self.import.as_ref().map(|_| SagaSource::of((*self.saga).clone()).into())
    }

    fn dropped_by_saving(&self) -> &[Message] {
        self.import.as_ref().map_or(&[], |import| &import.dropped)
    }

    fn spans(&self) -> Spans {
        if let Some(import) = &self.import {
            let in_own_file = import.spans.iter().filter(|(_, (file, _))| *file == 0);
            return in_own_file.map(|(key, (_, span))| (*key, span.clone())).collect();
        }
        let mut spans = saga_json::spans(self.as_str(), &self.saga);
        for (statement, activity) in self.saga.activities() {
            if let Some(span) = spans.get(&statement.key()) {
                spans.insert(activity.key, span.clone());
            }
        }
        spans
    }

    fn span_in_other_file(&self, key: Key) -> Option<(&TextFile, Range<usize>)> {
        let import = self.import.as_ref()?;
        import.spans.get(&key).filter(|(file, _)| *file > 0).map(|(file, span)| (&import.files[*file], span.clone()))
    }

    fn is_longer_than(&self, bytes: usize) -> bool {
        self.as_str().len() > bytes
    }

    fn excerpt(&self, node: Key) -> Option<(String, Spans)> {
        let span = self.spans().remove(&node)?;
        Some((self.as_str()[span.clone()].to_owned(), Spans::from_iter([(node, 0..span.len())])))
    }

    fn diagnostics(&self) -> Vec<SourceDiagnostic> {
        self.import.as_ref().map(|import| import.diagnostics.clone()).unwrap_or_default()
    }

    fn encoding_summary(&self) -> Message {
        let name = if self.import.is_some() { CSHARP.name.into() } else { message!("format-saga") };
        name + " · " + line_ending_name(self.newline)
    }

    fn fragment_text(&self, fragment: &Design) -> Option<String> {
        let mut saga: Saga = Arc::unwrap_or_clone(fragment.downcast()?);
        saga.description = FRAGMENT_MARK.into();
        Some(saga_json::write(&saga))
    }

    fn is_fragment(&self) -> bool {
        self.saga.description == FRAGMENT_MARK
    }
}

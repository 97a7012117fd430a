//! One version of a saga's file: a spec, or C# until the first edit makes a spec of it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::csharp::{self, File};
use super::{ReadError, json, saga_json};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::base::diagnostic::SourceDiagnostic;
use crate::saga::{Edit, EditError, Saga};

/// Cheap to copy.
#[derive(Clone, Debug)]
pub struct SagaSource {
    saga: Arc<Saga>,
    /// Written only when it is asked for.
    text: Arc<OnceLock<String>>,
    has_crlf: bool,
    import: Option<Arc<Import>>,
}

#[derive(Debug)]
struct Import {
    files: Vec<File>,
    spans: FxHashMap<Key, (usize, Range<usize>)>,
    diagnostics: Vec<SourceDiagnostic>,
    dropped: Vec<Message>,
}

impl SagaSource {
    pub fn of(saga: Saga) -> SagaSource {
        SagaSource { saga: Arc::new(saga), text: Arc::default(), has_crlf: false, import: None }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<SagaSource, ReadError> {
        SagaSource::from_text(&json::decode(bytes)?)
    }

    pub fn from_text(text: &str) -> Result<SagaSource, ReadError> {
        Ok(SagaSource {
            text: Arc::new(text.to_owned().into()),
            has_crlf: text.contains("\r\n"),
            ..SagaSource::of(saga_json::read(text)?)
        })
    }

    /// The first file holds the machine. An error comes with its file.
    pub fn from_csharp(mut files: Vec<File>) -> Result<SagaSource, (std::path::PathBuf, ReadError)> {
        let csharp::Imported { saga, spans, diagnostics, dropped } =
            csharp::read(&files).map_err(|(file, error)| (files[file].path.clone(), error))?;
        files
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| spans.values().all(|(file, _)| file != index))
            .for_each(|(_, file)| file.text = String::new());
        let text = Arc::new(files[0].text.clone().into());
        Ok(SagaSource {
            text,
            has_crlf: files[0].text.contains("\r\n"),
            import: Some(Arc::new(Import { files, spans, diagnostics, dropped })),
            saga: Arc::new(saga),
        })
    }

    /// `next`, in which the states that are still there keep their keys.
    pub fn followed_by(&self, mut next: SagaSource) -> SagaSource {
        if next.import.is_none() {
            for state in &mut Arc::make_mut(&mut next.saga).states {
                state.key = self.saga.states.iter().find(|old| old.name == state.name).map_or(state.key, |old| old.key);
            }
            let mut seen = rustc_hash::FxHashSet::default();
            Arc::make_mut(&mut next.saga)
                .states
                .iter_mut()
                .filter(|state| !seen.insert(state.key))
                .for_each(|twin| twin.key = Key::fresh());
        }
        next
    }

    pub fn edited(&self, edit: &Edit) -> Result<SagaSource, EditError> {
        let saga = edit.applied_to(&self.saga)?;
        Ok(if saga == *self.saga {
            self.clone()
        } else {
            SagaSource { has_crlf: self.has_crlf, ..SagaSource::of(saga) }
        })
    }

    /// The same saga with a spec for its text.
    pub fn as_spec(&self) -> SagaSource {
        if self.is_csharp() { SagaSource::of((*self.saga).clone()) } else { self.clone() }
    }

    pub fn saga(&self) -> &Arc<Saga> {
        &self.saga
    }

    pub fn is_csharp(&self) -> bool {
        self.import.is_some()
    }

    pub fn text(&self) -> &str {
        self.text.get_or_init(|| saga_json::write(&self.saga).replace('\n', if self.has_crlf { "\r\n" } else { "\n" }))
    }

    pub fn spans(&self) -> FxHashMap<Key, Range<usize>> {
        match &self.import {
            Some(import) => import
                .spans
                .iter()
                .filter(|(_, (file, _))| *file == 0)
                .map(|(key, (_, span))| (*key, span.clone()))
                .collect(),
            None => {
                let mut spans: FxHashMap<_, _> = saga_json::spans(self.text(), &self.saga).into_iter().collect();
                let of_activities: Vec<_> = self
                    .saga
                    .activities()
                    .filter_map(|(holder, it)| Some((it.key, spans.get(&holder.key())?.clone())))
                    .collect();
                spans.extend(of_activities);
                spans
            }
        }
    }

    /// The file and the span of a part that another file of the project declares.
    pub fn elsewhere(&self, key: Key) -> Option<(&File, Range<usize>)> {
        let import = self.import.as_ref()?;
        import.spans.get(&key).filter(|(file, _)| *file > 0).map(|(file, span)| (&import.files[*file], span.clone()))
    }

    pub fn diagnostics(&self) -> Vec<SourceDiagnostic> {
        self.import.as_ref().map(|import| import.diagnostics.clone()).unwrap_or_default()
    }

    /// What the C# has that a spec of it does not.
    pub fn dropped(&self) -> &[Message] {
        self.import.as_ref().map_or(&[], |import| &import.dropped)
    }

    pub fn spelling(&self) -> String {
        format!(
            "{} · {}",
            if self.is_csharp() { "C#" } else { message!("saga-spec") },
            if self.has_crlf { "CRLF" } else { "LF" }
        )
    }
}

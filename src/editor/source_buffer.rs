//! The text of the source tab, kept in step with the document and the selection in both directions.

use std::ops::Range;

use super::{Editor, Job, Runner, Tab};
use crate::base::key::Key;
use crate::base::message::{Message, ToMessage};
use crate::formats::Source;

/// In bytes. A text field lays out all of its text, so of a larger file only the selected node is shown.
const MAX_WHOLE_LENGTH: usize = 300_000;

#[derive(Default)]
pub struct SourceBuffer {
    /// With plain line ends.
    pub text: String,
    /// Why `text` cannot be read. The document stays at the last version that could.
    pub error: Option<Message>,
    /// The version and the selection that `text` was made for.
    shown: Option<(Source, Vec<Key>)>,
    excerpt: Option<Excerpt>,
    /// The file has CRLF line ends, and gets them back.
    has_crlf: bool,
    /// Where the selectable elements stand in `text`.
    spans: Vec<(Key, Range<usize>)>,
}

/// The part of a large file that the buffer holds.
struct Excerpt {
    source: Source,
    node: Option<Key>,
    lines_before: Option<usize>,
    counting: Option<Job<usize>>,
}

impl SourceBuffer {
    fn load(&mut self, source: &Source, node: Option<Key>) {
        let excerpt = || Excerpt { source: source.clone(), node, lines_before: None, counting: None };
        self.excerpt = source.is_longer_than(MAX_WHOLE_LENGTH).then(excerpt);
        let (text, spans) = match self.excerpt {
            Some(_) => node.and_then(|node| source.excerpt(node)).unwrap_or_default(),
            None => (source.text(), source.spans()),
        };
        self.has_crlf = text.contains('\n') && text.matches("\r\n").count() == text.matches('\n').count();
        let returns: Vec<usize> = text.match_indices("\r\n").map(|(at, _)| at).filter(|_| self.has_crlf).collect();
        let in_buffer = |offset: usize| offset - returns.partition_point(|at| *at < offset);
        let design = source.design();
        let start = spans.get(&source.shown_for(Key::START)).map(|span| (Key::START, span.clone()));
        let selectable = spans.into_iter().filter(|(key, _)| *key != Key::DOCUMENT && design.has(*key)).chain(start);
        self.spans = selectable.map(|(key, span)| (key, in_buffer(span.start)..in_buffer(span.end))).collect();
        self.text = if self.has_crlf { text.replace("\r\n", "\n") } else { text };
        self.error = None;
    }

    pub fn is_excerpt(&self) -> bool {
        self.excerpt.is_some()
    }

    /// How many lines of the file come before `text`. `None` until a job has counted them.
    pub fn lines_before(&self) -> Option<usize> {
        self.excerpt.as_ref().map_or(Some(0), |excerpt| excerpt.lines_before)
    }

    fn count_lines_before(&mut self, runner: &Runner) {
        let Some(excerpt) = self.excerpt.as_mut().filter(|excerpt| excerpt.lines_before.is_none()) else { return };
        let (source, node) = (excerpt.source.clone(), excerpt.node);
        let count = move || source.text()[..span_of(&source, node).start].matches('\n').count();
        let job = excerpt.counting.get_or_insert_with(|| runner.spawn(move |_| count()));
        excerpt.lines_before = job.poll().and_then(Result::ok);
    }

    /// Where an element stands in `text`. `None` too while that cannot be read.
    pub fn span_of(&self, key: Key) -> Option<Range<usize>> {
        self.spans.iter().find(|(it, _)| *it == key && self.error.is_none()).map(|(_, span)| span.clone())
    }

    fn whole_text(&self) -> String {
        let text =
            if self.has_crlf { self.text.replace("\r\n", "\n").replace('\n', "\r\n") } else { self.text.clone() };
        let Some(Excerpt { source, node, .. }) = &self.excerpt else { return text };
        let mut whole = source.text();
        whole.replace_range(span_of(source, *node), &text);
        whole
    }

    /// The whole text, while it cannot be read and so exists nowhere else.
    pub fn draft(&self) -> Option<String> {
        self.error.is_some().then(|| self.whole_text())
    }

    pub fn discard_draft(&mut self) {
        (self.shown, self.error) = (None, None);
    }
}

fn span_of(source: &Source, node: Option<Key>) -> Range<usize> {
    node.and_then(|node| source.spans().remove(&node)).unwrap_or(0..0)
}

impl Editor {
    /// Follows changes that were made elsewhere. Gives whether the selection has moved.
    pub fn update_source_buffer(&mut self) -> bool {
        let (buffer, source) = (&mut self.source_buffer, self.document.source());
        // Saving can convert the text and leave the design as it is.
        let is_new = |shown: &Source| !shown.is_same_version(source) || shown.file_type() != source.file_type();
        let is_new_version = buffer.shown.as_ref().is_none_or(|(shown, _)| is_new(shown));
        let has_moved = buffer.shown.as_ref().is_none_or(|(_, selection)| *selection != self.selection);
        // Text that cannot be read yet exists nowhere else, so it stays until it is corrected or discarded.
        if buffer.error.is_none() && (is_new_version || (has_moved && buffer.is_excerpt())) {
            let node = self.selection.first().and_then(|key| self.diagram.node_showing(*key));
            buffer.load(source, node.map(|node| node.key));
        }
        if !self.checker.is_behind() {
            buffer.count_lines_before(&self.runner);
        }
        if is_new_version || has_moved {
            self.mark_source_as_shown();
        }
        has_moved
    }

    /// Reads the buffer's text, which the user has changed.
    pub fn apply_source_buffer(&mut self, gesture: Option<u64>) {
        let text = self.source_buffer.whole_text();
        let error = self.update_document(|document| document.retype(&text, gesture)).err();
        if error.is_none() && !self.source_buffer.is_excerpt() {
            self.source_buffer.load(self.document.source(), None);
        }
        self.source_buffer.error = error.map(|error| error.to_message());
        self.mark_source_as_shown();
    }

    /// Selects the innermost element around a byte offset of the buffer.
    pub fn select_in_source(&mut self, offset: usize) {
        let buffer = &self.source_buffer;
        if buffer.error.is_none() && !buffer.is_excerpt() {
            let around = buffer.spans.iter().filter(|(_, span)| span.contains(&offset));
            // The start node can share its span with the action that it stands for.
            let innermost = around.min_by_key(|(key, span)| (span.len(), key.is_fixed()));
            let key = innermost.map_or(Key::DOCUMENT, |(key, _)| *key);
            if self.selection != [key] {
                self.jump_to(key);
            }
        }
        self.mark_source_as_shown();
    }

    /// Puts back text that could not be read when it was autosaved.
    pub(super) fn restore_draft(&mut self, draft: &str) {
        self.source_buffer = SourceBuffer { text: draft.to_owned(), ..SourceBuffer::default() };
        self.apply_source_buffer(None);
        self.view.show_tab(Tab::Source);
    }

    fn mark_source_as_shown(&mut self) {
        self.source_buffer.shown = Some((self.document.source().clone(), self.selection.clone()));
    }
}

//! The source tab: the file's own text, editable, and in step with the selection.

use std::ops::Range;
use std::sync::Arc;

use eframe::egui::text::CCursor;
use eframe::egui::{
    Align, Align2, Frame, Galley, Id, Margin, Panel, ScrollArea, TextBuffer, TextEdit, TextStyle, Ui, pos2,
};

use super::highlight;
use crate::editor::{Editor, Job, give_way_to_frames};
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::key::Key;
use crate::base::message::tr;
use crate::notation::Design;
use crate::project::{Kind, Source};
use crate::workflow::Part;

/// A text field lays out all of its text, so of a larger file only the selected node is shown.
const LARGEST_WHOLE: usize = 300_000;
const GUTTER: i8 = 58;

#[derive(Default)]
pub struct SourceTab {
    /// The version and selection that `text` was made for.
    shown: Option<(Source, Vec<Key>)>,
    text: String,
    kind: Option<Kind>,
    /// If `text` is only a part: the version that it is part of, and its node.
    part_of: Option<(Source, Option<Key>)>,
    /// The lines before that part, once another thread has counted them.
    lines_before: Option<usize>,
    counting: Option<Job<usize>>,
    /// The field has plain line ends, and the file gets its own back.
    has_crlf: bool,
    /// Where the selectable elements stand in `text`.
    spans: Vec<(Key, Range<usize>)>,
    /// Why `text` cannot be read. The document stays at the last version that could.
    pub complaint: Option<String>,
    laid_out: Option<(Range<usize>, f32, Arc<Galley>)>,
}

impl SourceTab {
    fn load(&mut self, source: &Source, node: Option<Key>) {
        self.part_of = source.is_longer_than(LARGEST_WHOLE).then(|| (source.clone(), node));
        (self.lines_before, self.counting) = (None, None);
        let (text, spans) = match self.part_of {
            Some(_) => node.and_then(|node| source.excerpt(node)).unwrap_or_default(),
            None => (source.text(), source.spans()),
        };
        self.has_crlf = text.contains('\n') && text.matches("\r\n").count() == text.matches('\n').count();
        self.text = if self.has_crlf { text.replace("\r\n", "\n") } else { text.clone() };
        let dropped: Vec<usize> = text.match_indices("\r\n").map(|(at, _)| at).filter(|_| self.has_crlf).collect();
        let in_field = |offset: usize| offset - dropped.partition_point(|at| *at < offset);
        let keys: Vec<(Key, Key)> = match source.design() {
            Design::Workflow(workflow) => {
                let first_start = workflow.initial_actions.first().map(|action| (Key::START, action.key));
                let shown: Vec<_> = match self.part_of {
                    Some(_) => {
                        node.and_then(|node| workflow.part(node)).into_iter().flat_map(Part::with_inner).collect()
                    }
                    None => workflow.parts().collect(),
                };
                shown.into_iter().map(|part| (part.key(), part.key())).chain(first_start).collect()
            }
            Design::Saga(saga) => saga.parts().map(|part| (part.key(), part.key())).collect(),
        };
        self.kind = Some(source.kind());
        let inside = keys.into_iter().filter_map(|(key, element)| Some((key, spans.get(&element)?)));
        self.spans = inside.map(|(key, span)| (key, in_field(span.start)..in_field(span.end))).collect();
        self.complaint = None;
    }

    fn count_lines_before(&mut self, context: &eframe::egui::Context) {
        let Some((source, node)) = self.part_of.clone().filter(|_| self.lines_before.is_none()) else { return };
        let count = move || {
            give_way_to_frames();
            let start = node.and_then(|node| source.spans().remove(&node)).map_or(0, |span| span.start);
            source.text()[..start].matches('\n').count()
        };
        self.lines_before = self.counting.get_or_insert_with(|| Job::once(context, count)).poll().flatten();
    }

    fn whole_text(&self) -> String {
        let text =
            if self.has_crlf { self.text.replace("\r\n", "\n").replace('\n', "\r\n") } else { self.text.clone() };
        let Some((source, node)) = &self.part_of else { return text };
        let (mut whole, part) = (source.text(), node.and_then(|node| source.spans().remove(&node)));
        whole.replace_range(part.unwrap_or(0..0), &text);
        whole
    }

    /// The whole text, while it cannot be read and so exists nowhere else.
    pub fn draft(&self) -> Option<String> {
        self.complaint.is_some().then(|| self.whole_text())
    }

    pub fn discard_draft(&mut self) {
        (self.shown, self.complaint) = (None, None);
    }

    pub fn has_focus(context: &eframe::egui::Context) -> bool {
        context.memory(|memory| memory.has_focus(field_id()))
    }

    fn is_partial(&self) -> bool {
        self.part_of.is_some()
    }
}

impl Editor {
    pub fn resume_typing(&mut self, draft: &str) {
        let complaint = self.travel(|document| document.retype(draft, None)).err().map(|error| error.to_string());
        let kind = Some(self.document.source().kind());
        self.source_tab = SourceTab { text: draft.to_owned(), kind, complaint, ..SourceTab::default() };
        self.show_tab(super::Tab::Source);
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let scrolls = catch_up(editor);
    let tab = &mut editor.source_tab;
    if !editor.checker.is_behind() {
        tab.count_lines_before(ui.ctx());
    }
    if let Some(complaint) = tab.complaint.clone() {
        Panel::bottom("complaint").frame(theme::panel(18, 4).fill(colours().error_wash)).show(ui, |ui| {
            widgets::from_right(ui, |ui| {
                if ui.button(tr!(ui, "discard-this-text")).clicked() {
                    tab.discard_draft();
                }
                widgets::rest(ui, |ui| {
                    ui.add(
                        eframe::egui::Label::new(
                            widgets::muted(tr!(ui, "the-canvas-waits-for-valid", complaint = complaint))
                                .color(colours().error),
                        )
                        .truncate(),
                    )
                });
            });
        });
    }
    if tab.is_partial() {
        theme::panel(18, 6).show(ui, |ui| widgets::hint(ui, tr!(ui, "this-file-is-large")));
        if tab.text.is_empty() && tab.complaint.is_none() {
            return;
        }
    }
    let marked = tab
        .spans
        .iter()
        .find(|(key, _)| editor.selection.first() == Some(key) && tab.complaint.is_none())
        .map_or(0..0, |(_, span)| span.clone());
    let (is_changed, caret) =
        ScrollArea::both().id_salt("source").auto_shrink(false).show(ui, |ui| field(ui, tab, &marked, scrolls)).inner;

    if is_changed {
        let text = editor.source_tab.whole_text();
        let complaint = editor
            .travel(|document| document.retype(&text, Some(field_id().value())))
            .err()
            .map(|error| error.to_string());
        if complaint.is_none() && !editor.source_tab.is_partial() {
            editor.source_tab.load(editor.document.source(), None);
        }
        editor.source_tab.complaint = complaint;
    }
    if let Some(caret) = caret.filter(|_| editor.source_tab.complaint.is_none() && !editor.source_tab.is_partial()) {
        let innermost =
            editor.source_tab.spans.iter().filter(|(_, span)| span.contains(&caret)).min_by_key(|(_, span)| span.len());
        let key = innermost.map_or(Key::DOCUMENT, |(key, _)| *key);
        if editor.selection != [key] {
            editor.jump_to(key);
        }
    }
    if is_changed || caret.is_some() {
        editor.source_tab.shown = Some((editor.document.source().clone(), editor.selection.clone()));
    }
}

fn field_id() -> Id {
    Id::unique("source text")
}

/// Follows changes that were made elsewhere. Gives whether the selection has moved.
fn catch_up(editor: &mut Editor) -> bool {
    let (tab, source) = (&mut editor.source_tab, editor.document.source());
    let is_new_version = tab.shown.as_ref().is_none_or(|(shown, _)| !shown.is_same_version(source));
    let has_moved = tab.shown.as_ref().is_none_or(|(_, selection)| *selection != editor.selection);
    // Text that cannot be read yet exists nowhere else, so it stays until it is mended or discarded.
    if tab.complaint.is_none() && (is_new_version || (has_moved && tab.is_partial())) {
        tab.load(
            source,
            editor.selection.first().and_then(|key| editor.diagram.node_showing(*key)).map(|node| node.key),
        );
    }
    if is_new_version || has_moved {
        tab.shown = Some((source.clone(), editor.selection.clone()));
    }
    has_moved
}

/// Gives whether the text changed, and the caret's offset if the user has just moved it.
fn field(ui: &mut Ui, tab: &mut SourceTab, marked: &Range<usize>, scrolls: bool) -> (bool, Option<usize>) {
    let font = TextStyle::Monospace.resolve(ui.style());
    let kind = tab.kind;
    let laid_out = &mut tab.laid_out;
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        laid_out.take_if(|(old, scale, galley)| {
            old != marked || *scale != ui.pixels_per_point() || galley.text() != text.as_str()
        });
        // The job is kept but laid out anew: egui caches that, and knows when its glyphs have moved.
        let job = laid_out.as_ref().map_or_else(
            || highlight::coloured(text.as_str(), kind == Some(Kind::Xml), marked, &font),
            |(.., galley)| (*galley.job).clone(),
        );
        laid_out.insert((marked.clone(), ui.pixels_per_point(), ui.fonts_mut(|fonts| fonts.layout_job(job)))).2.clone()
    };
    let frame = Frame::new().inner_margin(Margin { left: GUTTER, right: 12, top: 6, bottom: 6 });
    // C# is never written, so it can be selected but not typed in.
    let mut fixed;
    let buffer: &mut dyn TextBuffer = if kind == Some(Kind::CSharp) {
        fixed = tab.text.as_str();
        &mut fixed
    } else {
        &mut tab.text
    };
    let output = TextEdit::multiline(buffer)
        .id(field_id())
        .code_editor()
        .frame(frame)
        .desired_width(f32::INFINITY)
        .layouter(&mut layouter)
        .show(ui);
    let response = output.response.response.clone().accessible_name(if kind == Some(Kind::Xml) {
        tr!(ui, "xml-source")
    } else {
        tr!(ui, "source")
    });

    let lines_before = if tab.is_partial() { tab.lines_before } else { Some(0) };
    let rows =
        output.galley.rows.iter().enumerate().map(|(index, row)| (index, output.galley_pos.y + row.rect().center().y));
    for (index, y) in rows.filter(|(_, y)| ui.clip_rect().y_range().expand(10.0).contains(*y)) {
        ui.painter().text(
            pos2(output.galley_pos.x - 14.0, y),
            Align2::RIGHT_CENTER,
            lines_before.map(|lines| (lines + index + 1).to_string()).unwrap_or_default(),
            font.clone(),
            colours().wire,
        );
    }
    if let Some(before) = tab.text.get(..marked.start).filter(|_| scrolls && !marked.is_empty()) {
        let line =
            output.galley.pos_from_cursor(CCursor::new(before.chars().count())).translate(output.galley_pos.to_vec2());
        ui.scroll_to_rect(
            line.with_min_x(response.rect.left()).with_max_x(response.rect.left()).translate([0.0, -30.0].into()),
            Some(Align::Min),
        );
    }
    let is_moved = response.has_focus()
        && ui.input(|input| input.pointer.any_released() && response.hovered() || !input.keys_down.is_empty());
    let caret = output
        .cursor_range
        .filter(|_| is_moved)
        .map(|range| tab.text.char_indices().nth(range.primary.index.into()).map_or(tab.text.len(), |(at, _)| at));
    (response.changed(), caret)
}

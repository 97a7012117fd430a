//! The Changes tab. A click jumps to the element.

use eframe::egui::{Label, Panel, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::{HasLanguage, Language, counted, one_line, tr};
use crate::diagram::diff::DiffMark;
use crate::editor::{Editor, ViewMove};
use crate::notation::difference::{Difference, Subject, Value};

const ROW_HEIGHT: f32 = 28.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(comparison) = &editor.comparison else { return };
    let Some(diff) = comparison.diff.as_ref().filter(|_| !comparison.is_slow(&editor.runner)) else {
        theme::panel(ui, 18, 14).show(ui, |ui| widgets::hint(ui, tr!(ui, "comparing")));
        return;
    };
    let (changes, moves, name) = (diff.rows(), &diff.moves, &comparison.name);
    let summary =
        tr!(ui, "comparison-summary", changes = counted(changes.len(), "change"), moves = moves.len(), name = name);
    let folded = editor.language.words(&diff.folded_note());
    let summary = if folded.is_empty() { summary } else { format!("{summary} · {folded}") };
    let heading = Panel::top("comparison").frame(theme::panel(ui, 18, 6)).show_separator_line(false).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            let stops = ui.button(tr!(ui, "stop-comparing")).clicked();
            widgets::rest(ui, |ui| ui.add(Label::new(widgets::muted(ui, summary)).truncate()));
            stops
        })
    });
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, changes.len() + moves.len(), |ui, shown| {
        for index in shown {
            let (mark, subject, detail) = match changes.get(index).copied() {
                Some(change) => (change.mark(), change.subject(), detail(change, editor.language)),
                None => (DiffMark::Moved, &moves[index - changes.len()], String::new()),
            };
            if ui.push_id(index, |ui| row(ui, mark, subject, &detail)).inner {
                chosen = Some(subject.key);
            }
        }
    });
    match chosen.map(|key| (key, comparison.marks.place_of_removed(key, &editor.diagram))) {
        Some((_, Some(place))) => editor.view.moves.push(ViewMove::Reveal(place)),
        Some((key, None)) if editor.document.design().has(key) => editor.jump_to(key),
        _ => {}
    }
    if heading.inner {
        editor.stop_comparing();
    }
}

fn detail(change: &Difference, language: Language) -> String {
    let Difference::Changed { field, old, new, .. } = change else { return String::new() };
    let quoted = |value: &Option<Value>| match value {
        Some(value) => format!("“{}”", one_line(&language.words(&value.for_people()))),
        None => "—".to_owned(),
    };
    format!("{}: {} → {}", language.words(field), quoted(old), quoted(new))
}

/// Whether it was clicked.
fn row(ui: &mut Ui, mark: DiffMark, subject: &Subject, detail: &str) -> bool {
    let (word, colour) = (mark.label(ui.language()), mark.colour(colours(ui)));
    let title = ui.language().words(&subject.title());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, format!("{word}: {title}")));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 0, colours(ui).hover);
    }
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(18.0, 1.0))));
    ui.horizontal(|ui| {
        let width = ui.label(widgets::bold(word).color(colour)).rect.width();
        ui.add_space((84.0 - width).max(0.0));
        ui.label(format!("{title:.80}"));
        ui.add(Label::new(RichText::new(detail).color(colours(ui).muted)).truncate());
    });
    response.clicked()
}

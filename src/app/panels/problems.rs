//! The list of findings, by cause. A click jumps to the element.

use std::collections::BTreeSet;

use eframe::egui::{
    Align, Button, Color32, Id, Label, Layout, Popup, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo,
    vec2,
};

use crate::app::theme::colours;
use crate::app::{commands, theme, widgets};
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::{HasLanguage, Message, counted, tr, word};
use crate::editor::{Command, Editor, Tab};
use crate::machine::Event;
use crate::notation::Design;
use crate::notation::check::{self, CauseGroup, Finding, Severity};

const ROW_HEIGHT: f32 = 56.0;
const LINE_HEIGHT: f32 = 24.0;
const HEADING_HEIGHT: f32 = 32.0;
/// A cause with more findings shows only its heading at first.
const MAX_OPEN: usize = 2;
const MAX_LISTED_LINES: usize = 5;

enum RowAction {
    Jump(Key),
    ShowSource(Key),
    Apply(Change),
    ShowRun(Key, Vec<Event>, Message),
}

pub fn show(ui: &mut Ui, editor: &mut Editor, queue: &mut Vec<Command>) {
    switched_off(ui, editor);
    let wants_verdict = std::mem::take(&mut editor.view.wants_verdict);
    let (findings, mut action) = (editor.findings(), None);
    ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, viewport| {
        ui.spacing_mut().item_spacing.y = 0.0;
        // Only the rows in view are made, and the others leave their room.
        let mut top = 0.0;
        let mut is_in_view = |ui: &mut Ui, height: f32| {
            top += height;
            let is_in_view = top > viewport.top() && top - height < viewport.bottom();
            if !is_in_view {
                ui.add_space(height);
            }
            is_in_view
        };
        for group in editor.causes() {
            let has_heading = group.members.len() > 1;
            let is_open = !has_heading || is_open(ui, editor, group);
            if has_heading && is_in_view(ui, HEADING_HEIGHT) {
                heading(ui, editor, group, is_open);
            }
            for &index in group.members.iter().filter(|_| is_open) {
                if !is_in_view(ui, ROW_HEIGHT) {
                    continue;
                }
                let (finding, indent) = (&findings[index], if has_heading { 22.0 } else { 0.0 });
                let is_stale = editor.checker.is_slow() && !editor.checker.is_confirmed(finding);
                let id = UiBuilder::new().scope_id(ui.scope_id().with(index));
                let clicked =
                    ui.scope_builder(if is_stale { id.disabled() } else { id }, |ui| row(ui, editor, finding, indent));
                // A fix is made from the version that was checked, and could undo a later edit.
                let is_safe =
                    |it: &RowAction| !matches!(it, RowAction::Apply(_)) || editor.checker.is_confirmed(finding);
                action = action.take().or(clicked.inner.filter(is_safe));
            }
        }
        // Under the findings, so that they do not move when it comes and goes.
        if wants_verdict && !editor.checker.is_proved() {
            ui.scroll_to_cursor(Some(Align::Min));
        }
        verdict(ui, editor, queue);
    });
    match action {
        Some(RowAction::Jump(key)) => editor.jump_to(key),
        Some(RowAction::ShowSource(key)) => {
            editor.jump_to(key);
            editor.view.show_tab(Tab::Source);
        }
        Some(RowAction::ShowRun(key, events, fault)) => {
            editor.selection = vec![key];
            editor.simulate().play(&events, Some(fault));
        }
        Some(RowAction::Apply(change)) => _ = editor.edit(change),
        None => {}
    }
}

/// Says that there are no findings, or what the search assumed or did not explore.
fn verdict(ui: &mut Ui, editor: &Editor, queue: &mut Vec<Command>) {
    let checker = &editor.checker;
    let text = match checker.search() {
        _ if editor.is_fresh_page() => tr!(ui, "problems-empty").into(),
        _ if (checker.is_busy() || checker.is_proved()) && !editor.findings().is_empty() => return,
        _ if checker.is_busy() => tr!(ui, "checking").into(),
        _ if checker.is_proved() => tr!(ui, "no-problems-found").into(),
        Some(search) if search.limit.is_none() => tr!(ui, "explored-but-not-proved").into(),
        _ => ui.language().words(&checker.status()),
    };
    theme::panel(ui, 18, 14).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        widgets::hint(ui, text);
        assumptions(ui, checker.assumptions(), usize::MAX);
        if checker.is_stopped() {
            commands::button(ui, Command::Check, Button::new(Command::Check.label(editor.language)), editor, queue);
        }
    });
}

/// Lists up to `max`, and counts the rest.
pub fn assumptions(ui: &mut Ui, assumptions: &[Message], max: usize) {
    if !assumptions.is_empty() {
        widgets::hint(ui, tr!(ui, "assumptions-heading"));
    }
    for assumption in assumptions.iter().take(max) {
        widgets::hint(ui, format!("· {}", ui.language().words(assumption)));
    }
    if assumptions.len() > max {
        widgets::hint(ui, tr!(ui, "more-assumptions", count = assumptions.len() - max));
    }
}

/// A rule that is off must not pass for a clean design.
fn switched_off(ui: &mut Ui, editor: &mut Editor) {
    let design = editor.document.design();
    let (names, switching_on) = check::switched_off(&design);
    if names.is_empty() {
        return;
    }
    let strip = |ui: &mut Ui| {
        widgets::hint(ui, tr!(ui, "switched-off-in-places", rules = Message::join(names, ", ")));
        ui.link(tr!(ui, "switch-all-on")).clicked()
    };
    if theme::panel(ui, 18, 0).show(ui, |ui| ui.horizontal(strip).inner).inner {
        editor.edit(switching_on);
    }
}

/// It outlasts a fix. The title of a repeated mistake does not, since it names the first finding and counts the rest.
fn group_id(editor: &Editor, group: &CauseGroup) -> Id {
    let (id, first) = (Id::unique("cause").with(editor.id), &editor.findings()[group.members[0]]);
    match &first.message {
        _ if first.cause.as_ref() == Some(&group.title) => id.with(&group.title),
        Message::Entry(message, _) => id.with((first.rule.name, message)),
        _ => id.with(first.rule.name),
    }
}

/// As the user left it. Until then it is open if it is short, or if it has the selection.
fn is_open(ui: &Ui, editor: &Editor, group: &CauseGroup) -> bool {
    let has_selection = |key| group.members.iter().any(|index| editor.findings()[*index].key == key);
    let chosen = ui.data(|data| data.get_temp(group_id(editor, group)));
    chosen.unwrap_or_else(|| group.members.len() <= MAX_OPEN || editor.sole_selection().is_some_and(has_selection))
}

fn heading(ui: &mut Ui, editor: &Editor, group: &CauseGroup, is_open: bool) {
    let (findings, id, title) = (editor.findings(), group_id(editor, group), editor.language.words(&group.title));
    let rect = ui.allocate_space(vec2(ui.available_width(), HEADING_HEIGHT)).1;
    let (response, severity) =
        (ui.interact(rect, id.with(group.members[0]), Sense::click()), findings[group.members[0]].severity);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, &title));
    let wash = match severity {
        _ if response.hovered() || response.has_focus() => colours(ui).canvas,
        Severity::Error => colours(ui).error_wash,
        _ => Color32::TRANSPARENT,
    };
    ui.painter().rect_filled(rect.shrink2(vec2(0.0, 0.5)), 0, wash);
    widgets::paint_badge(ui.painter(), rect.left_center() + vec2(26.0, 0.0), 7.5, severity);
    widgets::paint_chevron(ui.painter(), rect.right_center() - vec2(23.0, 0.0), if is_open { 1.0 } else { 0.0 });

    let lines = group.members.iter().filter_map(|index| editor.checker.listing.line_of(&findings[*index]));
    let lines: BTreeSet<usize> = lines.map(|line| line.number).collect();
    let mut listed: Vec<String> = lines.iter().take(MAX_LISTED_LINES).map(usize::to_string).collect();
    listed.extend((lines.len() > MAX_LISTED_LINES).then(|| "…".to_owned()));
    let places = tr!(ui, "cause-places", count = group.members.len(), known = lines.len(), lines = listed.join(", "));
    let room = rect.with_min_x(rect.left() + 44.0).with_max_x(rect.right() - 40.0);
    let taken = widgets::paint_line(ui, room, Align::Max, widgets::muted(ui, places));
    widgets::paint_line(ui, room.with_max_x(taken.left() - 12.0), Align::Min, widgets::bold(&title));
    if response.clicked() {
        ui.data_mut(|data| data.insert_temp(id, !is_open));
    }
}

fn row(ui: &mut Ui, editor: &Editor, finding: &Finding, indent: f32) -> Option<RowAction> {
    let language = editor.language;
    let (title, detail) = (language.words(&finding.message), finding.detail(language));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let spoken = || format!("{}: {title}", language.words(&word(finding.severity.name())));
    response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, spoken()));
    let wash = match finding.severity {
        _ if editor.selection.contains(&finding.key) => colours(ui).accent_wash,
        _ if response.hovered() => colours(ui).canvas,
        Severity::Error => colours(ui).error_wash,
        _ => Color32::TRANSPARENT,
    };
    ui.painter().rect_filled(rect.shrink2(vec2(0.0, 0.5)), 0, wash);
    widgets::paint_badge(ui.painter(), rect.left_top() + vec2(26.0 + indent, 17.0), 7.5, finding.severity);

    let mut action = response.clicked().then_some(RowAction::Jump(finding.key));
    let inner = rect.with_min_x(rect.left() + 44.0 + indent).with_max_x(rect.right() - 12.0);
    let mut line = |top: f32| {
        let rect = inner.with_min_y(rect.top() + top).with_max_y(rect.top() + top + LINE_HEIGHT);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        let spacing = ui.spacing_mut();
        (spacing.interact_size.y, spacing.button_padding.y, spacing.item_spacing.x) = (LINE_HEIGHT, 1.0, 6.0);
        ui
    };
    let (mut upper, mut ui) = (line(4.0), line(4.0 + LINE_HEIGHT));
    Popup::menu(&widgets::sign(&mut upper, "▼", tr!(ui, "about-this-rule")))
        .show(|ui| action = about_rule(ui, &editor.document.design(), finding).or(action.take()));
    if let Some(line) = editor.checker.listing.line_of(finding) {
        let number = tr!(ui, "finding-line", line = line.number.to_string());
        let words = line.file.as_ref().map_or_else(|| number.clone(), |file| format!("{file}, {number}"));
        if upper.link(RichText::new(words).size(theme::SMALL)).on_hover_text(tr!(ui, "finding-show-source")).clicked() {
            action = Some(RowAction::ShowSource(finding.key));
        }
        upper.add_space(6.0);
    }
    upper.label(widgets::muted(&upper, finding.rule.name));
    widgets::rest(&mut upper, |ui| {
        // Before the title, since the end of either line may be cut off.
        if finding.depends_on_answers {
            ui.label(widgets::bold(tr!(ui, "only-possible")).color(colours(ui).warning))
                .on_hover_text(tr!(ui, "depends-on-answers"));
        }
        ui.add(Label::new(widgets::bold(&title)).truncate())
    });
    for fix in finding.fixes.iter().rev() {
        if ui.add(Button::new(tr!(ui, "fix", label = format!("{:.40}", language.words(&fix.label))))).clicked() {
            action = Some(RowAction::Apply(fix.change.clone()));
        }
    }
    if !finding.run.is_empty() {
        let length = language.words(&counted(finding.run.len(), editor.document.kind().event_noun));
        if ui.button(tr!(ui, "show-the-run")).on_hover_text(length).clicked() {
            let fault = tr!(ui, "title-and-detail", title = title, detail = detail);
            action = Some(RowAction::ShowRun(finding.key, finding.run.clone(), fault.into()));
        }
    }
    let caveat_first = match language.detail(&finding.message) {
        Some(rest) if finding.depends_on_answers => format!("{} {rest}", tr!(ui, "depends-on-answers")),
        _ => detail,
    };
    widgets::rest(&mut ui, |ui| ui.add(Label::new(widgets::muted(ui, caveat_first).size(13.0)).truncate()));
    action
}

fn about_rule(ui: &mut Ui, design: &Design, finding: &Finding) -> Option<RowAction> {
    let rule = finding.rule;
    ui.set_max_width(380.0);
    ui.label(widgets::bold(rule.name));
    ui.with_layout(Layout::top_down(Align::Min), |ui| rule.about(ui.language()).map(|text| widgets::hint(ui, text)));
    ui.separator();
    let for_element = finding.key != Key::DOCUMENT && ui.button(tr!(ui, "switch-off-for-element")).clicked();
    let for_file = ui.button(tr!(ui, "switch-off-for-file")).clicked();
    let key = if for_file { Key::DOCUMENT } else { finding.key };
    (for_element || for_file).then(|| RowAction::Apply(check::switching_off(design, key, rule.name)))
}

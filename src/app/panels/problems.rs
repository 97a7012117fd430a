//! The list of findings. A click jumps to the element.

use eframe::egui::{
    Align, Button, Color32, Label, Layout, Popup, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::app::theme::colours;
use crate::app::{commands, theme, widgets};
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::{HasLanguage, Message, counted, tr, word};
use crate::editor::{Command, Editor};
use crate::machine::Event;
use crate::notation::Design;
use crate::notation::check::{self, Finding, Severity};

const ROW_HEIGHT: f32 = 56.0;
const LINE_HEIGHT: f32 = 24.0;

enum RowAction {
    Jump(Key),
    Apply(Change),
    ShowRun(Key, Vec<Event>, Message),
}

pub fn show(ui: &mut Ui, editor: &mut Editor, queue: &mut Vec<Command>) {
    switched_off(ui, editor);
    let wants_verdict = std::mem::take(&mut editor.view.wants_verdict);
    let findings = editor.findings();
    let mut action = None;
    ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, viewport| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let first = ((viewport.top() / ROW_HEIGHT) as usize).min(findings.len());
        let end = ((viewport.bottom() / ROW_HEIGHT) as usize + 1).clamp(first, findings.len());
        ui.add_space(first as f32 * ROW_HEIGHT);
        for (index, finding) in findings.iter().enumerate().take(end).skip(first) {
            let is_stale = editor.checker.is_slow() && !editor.checker.is_confirmed(finding);
            let id = UiBuilder::new().scope_id(ui.scope_id().with(index));
            let clicked = ui.scope_builder(if is_stale { id.disabled() } else { id }, |ui| row(ui, editor, finding));
            // A fix is made from the version that was checked, and could undo a later edit.
            let is_safe = |it: &RowAction| !matches!(it, RowAction::Apply(_)) || editor.checker.is_confirmed(finding);
            action = action.take().or(clicked.inner.filter(is_safe));
        }
        ui.add_space((findings.len() - end) as f32 * ROW_HEIGHT);
        // Under the findings, so that they do not move when it comes and goes.
        if wants_verdict && !editor.checker.is_proved() {
            ui.scroll_to_cursor(Some(Align::Min));
        }
        verdict(ui, editor, queue);
    });
    match action {
        Some(RowAction::Jump(key)) => editor.jump_to(key),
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

fn row(ui: &mut Ui, editor: &Editor, finding: &Finding) -> Option<RowAction> {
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
    widgets::paint_badge(ui.painter(), rect.left_top() + vec2(26.0, 17.0), 7.5, finding.severity);

    let mut action = response.clicked().then_some(RowAction::Jump(finding.key));
    let inner = rect.with_min_x(rect.left() + 44.0).with_max_x(rect.right() - 12.0);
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

//! The saved runs, each with its verdict. While this tab is open the canvas shades what they cover.

use eframe::egui::{Button, Label, Panel, Popup, RichText, ScrollArea, Ui};

use crate::app::command::Command;
use crate::editor::{Editor, Results, Task};
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::tr;

const ROW_HEIGHT: f32 = 30.0;

#[derive(Clone, Copy)]
enum UiAction {
    Play,
    Accept,
    Delete,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    let summary = summary(editor);
    Panel::top("scenario tools").frame(theme::panel(18, 6)).show_separator_line(false).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            Command::RunScenarios.button(ui, Button::new(tr!(ui, "run-all")), editor, commands);
            let label = if editor.generating.is_some() { tr!(ui, "generating") } else { tr!(ui, "generate") };
            Command::GenerateScenarios.button(ui, Button::new(label), editor, commands);
            if editor.scenario_store.can_restore() && ui.button(tr!(ui, "undo-delete")).clicked() {
                editor.scenario_store.restore(editor.document.path());
            }
            let text = editor
                .scenario_store
                .trouble
                .as_ref()
                .map_or_else(|| widgets::muted(summary), |trouble| widgets::muted(trouble).color(colours().error));
            widgets::rest(ui, |ui| ui.add(Label::new(text).truncate()));
        });
    });

    let mut action = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let (scenario_store, mut list) = (&mut editor.scenario_store, ScrollArea::vertical().auto_shrink(false));
    if let Some((key, true)) = scenario_store.marked {
        let place = scenario_store.keys().iter().position(|it| *it == key).unwrap_or(0);
        (list, scenario_store.marked) = (list.vertical_scroll_offset(place as f32 * ROW_HEIGHT), Some((key, false)));
    }
    list.show_rows(ui, ROW_HEIGHT, scenario_store.runs().len(), |ui, shown| {
        for index in shown {
            let (key, title) = (scenario_store.keys()[index], scenario_store.runs()[index].title(index));
            let verdict = scenario_store.tester.results().and_then(|results| results.verdicts.get(&key));
            let mut frame = theme::panel(18, 2);
            if matches!(verdict, Some(Some(_))) && scenario_store.marked.is_some_and(|(marked, _)| marked == key) {
                frame = frame.fill(colours().error_wash);
            }
            let wished = ui.push_id(index, |ui| frame.show(ui, |ui| row(ui, &title, verdict)).inner).inner;
            action = action.or(wished.map(|wished| (index, wished)));
        }
    });
    match action {
        Some((index, UiAction::Play)) => {
            let scenario = editor.scenario_store.runs()[index].clone();
            editor.simulate().play(&scenario.plain_events().cloned().collect::<Vec<_>>(), None);
        }
        Some((index, UiAction::Accept)) => commands.push(Command::AcceptScenario(index)),
        Some((index, UiAction::Delete)) => editor.scenario_store.delete(editor.document.path(), index),
        None => {}
    }
}

fn summary(editor: &Editor) -> String {
    let tester = &editor.scenario_store.tester;
    match tester.results() {
        _ if editor.scenario_store.runs().is_empty() => tr!(ui, "no-scenarios-yet-save").into(),
        Some(Results { verdicts, failed, summary, .. }) => {
            tr!(ui, "passed-failed-they-cover", passed = verdicts.len() - failed, coverage = summary, failed = failed)
        }
        None if tester.is_busy() => editor.progress_of(Task::Play).unwrap_or_default(),
        None if tester.has_failed => tr!(ui, "this-failed-by-our-fault").into(),
        None => tr!(ui, "scenarios-not-played").into(),
    }
}

/// There is no `verdict` until it has been played.
fn row(ui: &mut Ui, title: &str, verdict: Option<&Option<String>>) -> Option<UiAction> {
    let failure = verdict.and_then(Option::as_ref);
    widgets::from_right(ui, |ui| {
        let menu = Popup::menu(&widgets::sign(ui, "▼", &tr!(ui, "more-for-scenario", title = title))).show(|ui| {
            let accepts = ui
                .add_enabled(failure.is_some(), Button::new(tr!(ui, "expect-what-happens-now")))
                .clicked()
                .then_some(UiAction::Accept);
            ui.button(tr!(ui, "delete-this-scenario")).clicked().then_some(UiAction::Delete).or(accepts)
        });
        let plays = ui
            .add(widgets::quiet(RichText::new(tr!(ui, "play")).color(colours().accent)))
            .accessible_name(tr!(ui, "play-named", title = title))
            .clicked();
        widgets::rest(ui, |ui| {
            ui.label(match verdict {
                Some(Some(_)) => widgets::bold(tr!(ui, "verdict-failed")).color(colours().error),
                Some(None) => widgets::bold(tr!(ui, "verdict-passed")).color(colours().live),
                None => widgets::bold(tr!(ui, "verdict-not-played")).color(colours().muted),
            });
            ui.add(Label::new(format!("{title:.70}")).truncate());
            if let Some(failure) = failure {
                ui.add(Label::new(widgets::muted(failure)).truncate());
            }
        });
        plays.then_some(UiAction::Play).or(menu.and_then(|menu| menu.inner))
    })
}

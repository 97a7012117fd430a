//! The saved runs, each with its verdict. While this tab is open the canvas shades what they cover.

use eframe::egui::{Button, Label, Panel, Popup, RichText, ScrollArea, Ui};

use crate::app::theme::colours;
use crate::app::{commands, theme, widgets};
use crate::base::message::{HasLanguage, Message, message, tr};
use crate::editor::{Command, Editor, Results, Task};

const ROW_HEIGHT: f32 = 30.0;

#[derive(Clone, Copy)]
enum UiAction {
    Play,
    Accept,
    Delete,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, queue: &mut Vec<Command>) {
    let language = ui.language();
    Panel::top("scenario tools").frame(theme::panel(ui, 18, 6)).show_separator_line(false).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            commands::button(ui, Command::RunScenarios, Button::new(tr!(ui, "run-all")), editor, queue);
            let label = if editor.scenario_store.is_generating() { tr!(ui, "generating") } else { tr!(ui, "generate") };
            commands::button(ui, Command::GenerateScenarios, Button::new(label), editor, queue);
            if editor.scenario_store.can_restore() && ui.button(tr!(ui, "undo-delete")).clicked() {
                editor.scenario_store.restore(editor.document.path());
            }
            let text = match &editor.scenario_store.error {
                Some(error) => widgets::muted(ui, language.words(error)).color(colours(ui).error),
                None => widgets::muted(ui, language.words(&summary(editor))),
            };
            widgets::rest(ui, |ui| ui.add(Label::new(text).truncate()));
        });
    });

    let mut action = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let (store, mut list) = (&mut editor.scenario_store, ScrollArea::vertical().auto_shrink(false));
    if let Some((key, true)) = store.marked {
        let place = store.keys().iter().position(|it| *it == key).unwrap_or(0);
        (list, store.marked) = (list.vertical_scroll_offset(place as f32 * ROW_HEIGHT), Some((key, false)));
    }
    list.show_rows(ui, ROW_HEIGHT, store.runs().len(), |ui, shown| {
        for index in shown {
            let (key, title) = (store.keys()[index], language.words(&store.runs()[index].title(index)));
            let verdict = store.tester.results(&editor.runner).and_then(|results| results.verdicts.get(&key));
            let mut frame = theme::panel(ui, 18, 2);
            if matches!(verdict, Some(Some(_))) && store.marked.is_some_and(|(marked, _)| marked == key) {
                frame = frame.fill(colours(ui).error_wash);
            }
            if let Some(chosen) = ui.push_id(index, |ui| frame.show(ui, |ui| row(ui, &title, verdict)).inner).inner {
                action = Some((index, chosen));
            }
        }
    });
    match action {
        Some((index, UiAction::Play)) => {
            let events: Vec<_> = editor.scenario_store.runs()[index].plain_events().cloned().collect();
            editor.simulate().play(&events, None);
        }
        Some((index, UiAction::Accept)) => queue.push(Command::AcceptScenario(index)),
        Some((index, UiAction::Delete)) => editor.scenario_store.delete(editor.document.path(), index),
        None => {}
    }
}

fn summary(editor: &Editor) -> Message {
    let tester = &editor.scenario_store.tester;
    match tester.results(&editor.runner) {
        _ if editor.scenario_store.runs().is_empty() => message!("scenarios-empty"),
        Some(Results { verdicts, failed, summary, .. }) => {
            message!("scenarios-summary", passed = verdicts.len() - failed, coverage = summary, failed = failed)
        }
        None if tester.is_busy() => editor.progress_of(Task::Play).unwrap_or_default(),
        None if tester.has_failed => message!("job-crashed"),
        None => message!("scenarios-not-played"),
    }
}

/// There is no `verdict` until it has been played.
fn row(ui: &mut Ui, title: &str, verdict: Option<&Option<Message>>) -> Option<UiAction> {
    let failure = verdict.and_then(Option::as_ref);
    widgets::from_right(ui, |ui| {
        let menu = Popup::menu(&widgets::sign(ui, "▼", &tr!(ui, "more-for-scenario", title = title))).show(|ui| {
            let accept = ui.add_enabled(failure.is_some(), Button::new(tr!(ui, "update-expectations")));
            let accepts = accept.clicked().then_some(UiAction::Accept);
            ui.button(tr!(ui, "delete-scenario")).clicked().then_some(UiAction::Delete).or(accepts)
        });
        let play = widgets::quiet(RichText::new(tr!(ui, "play")).color(colours(ui).accent));
        let plays = ui.add(play).accessible_name(tr!(ui, "play-named", title = title)).clicked();
        widgets::rest(ui, |ui| {
            ui.label(match verdict {
                Some(Some(_)) => widgets::bold(tr!(ui, "verdict-failed")).color(colours(ui).error),
                Some(None) => widgets::bold(tr!(ui, "verdict-passed")).color(colours(ui).live),
                None => widgets::bold(tr!(ui, "verdict-not-played")).color(colours(ui).muted),
            });
            ui.add(Label::new(format!("{title:.70}")).truncate());
            if let Some(failure) = failure {
                ui.add(Label::new(widgets::muted(ui, ui.language().words(failure))).truncate());
            }
        });
        plays.then_some(UiAction::Play).or(menu.and_then(|menu| menu.inner))
    })
}

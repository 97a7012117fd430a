//! The bar at the foot of the window: the verdict, failing scenarios, a change on disk, and work in the background.

use eframe::egui::{Label, Panel, Sense, Ui};

use super::panels::problems;
use super::theme::colours;
use super::{theme, widgets};
use crate::base::message::{HasLanguage, tr};
use crate::editor::{Command, Editor, PROGRESS_INTERVAL, Tab, Task};

/// More would not fit in a small window. The Problems tab lists all.
const MAX_HOVERED_ASSUMPTIONS: usize = 10;

pub fn show(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    if editor.has_running_task() {
        ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
    }
    Panel::bottom("status").frame(theme::panel(ui, 18, 1)).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 24.0;
            ui.label(widgets::muted(ui, editor.language.words(&editor.document.source().encoding_summary())));
            if editor.disk.changed.is_some()
                && ui.link(widgets::muted(ui, tr!(ui, "changed-on-disk-status")).color(colours(ui).error)).clicked()
            {
                commands.push(Command::ReviewChangeOnDisk);
            }
            scenarios(ui, editor, commands);
            for task in Task::ALL.into_iter().rev().filter(|task| *task != Task::Check) {
                if let Some(progress) = editor.progress_of(task) {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    stop_button(ui, editor, task);
                    ui.spacing_mut().item_spacing.x = 24.0;
                    ui.label(widgets::muted(ui, editor.language.words(&progress)));
                }
            }
            widgets::rest(ui, |ui| {
                ui.label(widgets::muted(ui, editor.language.words(&editor.document.design().size())));
                ui.spacing_mut().item_spacing.x = 2.0;
                verdict(ui, editor);
            });
        });
    });
}

fn stop_button(ui: &mut Ui, editor: &mut Editor, task: Task) {
    let label = ui.language().label(task.stop_label());
    if ui.push_id(label, |ui| widgets::sign(ui, "×", label)).inner.clicked() {
        editor.stop(task);
    }
}

/// A verdict that is too long for the bar is cut short, and a click shows all of it.
fn verdict(ui: &mut Ui, editor: &mut Editor) {
    let is_caution = !(editor.checker.is_busy() || editor.checker.is_proved());
    let colour = if is_caution { colours(ui).warning } else { colours(ui).muted };
    let text = widgets::muted(ui, editor.language.words(&editor.checker.status())).color(colour);
    let mut response = ui.add(Label::new(text).truncate().sense(Sense::CLICK));
    let assumptions = editor.checker.assumptions();
    if !assumptions.is_empty() {
        response = response.on_hover_ui(|ui| problems::assumptions(ui, assumptions, MAX_HOVERED_ASSUMPTIONS));
    }
    if response.clicked() {
        editor.view.show_tab(Tab::Problems);
        editor.view.wants_verdict = true;
    }
    if editor.checker.is_slow() {
        stop_button(ui, editor, Task::Check);
    }
}

fn scenarios(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let (store, colours) = (&editor.scenario_store, colours(ui));
    let (text, colour) = match store.tester.results(&editor.runner) {
        _ if store.error.is_some() && store.is_unsaved => (tr!(ui, "scenarios-not-saved").into(), colours.error),
        _ if store.error.is_some() => (tr!(ui, "scenarios-not-read").into(), colours.error),
        Some(results) if results.failed > 0 => (tr!(ui, "scenarios-fail", count = results.failed), colours.error),
        None if store.tester.is_busy() || store.runs().is_empty() => return,
        None => (tr!(ui, "scenarios-not-played").into(), colours.warning),
        Some(_) => return,
    };
    if ui.link(widgets::muted(ui, text).color(colour)).clicked() {
        commands.extend([Command::ShowTab(Tab::Scenarios), Command::NextFailure]);
    }
}

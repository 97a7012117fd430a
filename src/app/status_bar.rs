//! The strip at the foot of the window: the verdict, the scenarios, a change on disk, and work in the background. While
//! the lower panel is folded, its tabs stand here.

use eframe::egui::{Label, Panel, Role, Sense, Ui, vec2};

use super::kind_view::KindView;
use super::panels::{self, problems};
use super::theme::colours;
use super::{theme, widgets};
use crate::base::message::{HasLanguage, tr};
use crate::editor::{Command, Editor, PROGRESS_INTERVAL, Tab, Task};

/// More would not fit in a small window. The Problems tab lists all.
const MAX_HOVERED_ASSUMPTIONS: usize = 10;
/// In a narrower window the tabs take the place of the design's size and encoding.
const WIDE: f32 = 1200.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, kind: &dyn KindView, commands: &mut Vec<Command>) {
    if editor.has_running_task() {
        ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
    }
    let has_room = !editor.view.is_folded || ui.available_width() >= WIDE;
    Panel::bottom("status").frame(theme::panel(ui, 16, 4)).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            if editor.view.is_folded {
                folded_tabs(ui, editor, kind, commands);
            }
            ui.spacing_mut().item_spacing.x = 24.0;
            if has_room {
                let facts = [editor.document.design().size(), editor.document.source().encoding_summary()];
                for fact in facts.iter().rev() {
                    ui.label(widgets::muted(ui, editor.language.words(fact)));
                }
            }
            if editor.disk.changed.is_some()
                && ui.link(widgets::muted(ui, tr!(ui, "changed-on-disk-status")).color(colours(ui).error)).clicked()
            {
                commands.push(Command::ReviewChangeOnDisk);
            }
            let passed = scenarios(ui, editor, commands);
            for task in Task::ALL.into_iter().rev().filter(|task| *task != Task::Check) {
                if let Some(progress) = editor.progress_of(task) {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    stop_button(ui, editor, task);
                    ui.spacing_mut().item_spacing.x = 24.0;
                    ui.label(widgets::muted(ui, editor.language.words(&progress)));
                }
            }
            widgets::rest(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                headline(ui, editor);
                verdict(ui, editor);
                if passed > 0 && ui.available_width() > 60.0 {
                    ui.label(widgets::muted(ui, "·"));
                    let text = widgets::muted(ui, tr!(ui, "scenarios-pass", count = passed));
                    if ui.add(Label::new(text).truncate().sense(Sense::CLICK)).clicked() {
                        commands.push(Command::ShowTab(Tab::Scenarios));
                    }
                }
            });
        });
    });
}

fn folded_tabs(ui: &mut Ui, editor: &Editor, kind: &dyn KindView, commands: &mut Vec<Command>) {
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 8.0);
    for (tab, title) in panels::titles(ui, editor, kind).into_iter().rev() {
        if ui.add(widgets::quiet(widgets::muted(ui, title).size(13.5))).clicked() {
            commands.push(Command::ShowTab(tab));
        }
    }
    ui.add_space(24.0);
}

/// How many problems there are. It says that there are none only of a design that is proved.
fn headline(ui: &mut Ui, editor: &mut Editor) {
    let (count, worst) = (editor.findings().len(), editor.findings().first().map(|finding| finding.severity));
    if worst.is_none() && (!editor.checker.is_proved() || editor.is_fresh_page()) {
        return;
    }
    let (centre, colours) = (ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover()).0.center(), colours(ui));
    if let Some(worst) = worst {
        widgets::paint_badge(ui.painter(), centre, 7.0, worst);
    } else {
        ui.painter().circle_filled(centre, 8.5, colours.live_wash);
        let tick = [vec2(-4.0, 0.0), vec2(-1.2, 3.0), vec2(4.2, -3.2)].map(|point| centre + point);
        ui.painter().line(tick.into(), (1.8, colours.live));
    }
    let text = widgets::bold(tr!(ui, "problem-count", count = count)).size(13.5);
    let response = ui.add(Label::new(text).sense(Sense::CLICK));
    if count == 0 {
        widgets::set_accessible_name(&response, Role::Button, || tr!(ui, "no-problems-found"));
    }
    if response.clicked() {
        editor.view.show_tab(Tab::Problems);
    }
    ui.add_space(8.0);
}

fn stop_button(ui: &mut Ui, editor: &mut Editor, task: Task) {
    let label = ui.language().label(task.stop_label());
    if ui.push_id(label, |ui| widgets::sign(ui, "×", label)).inner.clicked() {
        editor.stop(task);
    }
}

/// A verdict that is too long for the bar is cut short, and a click shows all of it.
fn verdict(ui: &mut Ui, editor: &mut Editor) {
    if editor.is_fresh_page() {
        return;
    }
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

/// Says what is wrong with them. If nothing is, returns how many have passed.
fn scenarios(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) -> usize {
    let (store, colours) = (&editor.scenario_store, colours(ui));
    let (text, colour) = match store.tester.results(&editor.runner) {
        _ if store.error.is_some() && store.is_unsaved => (tr!(ui, "scenarios-not-saved").into(), colours.error),
        _ if store.error.is_some() => (tr!(ui, "scenarios-not-read").into(), colours.error),
        Some(results) if results.failed > 0 => (tr!(ui, "scenarios-fail", count = results.failed), colours.error),
        None if store.tester.is_busy() || store.runs().is_empty() => return 0,
        None => (tr!(ui, "scenarios-not-played").into(), colours.warning),
        Some(_) => return store.runs().len(),
    };
    if ui.link(widgets::muted(ui, text).color(colour)).clicked() {
        commands.extend([Command::ShowTab(Tab::Scenarios), Command::NextFailure]);
    }
    0
}

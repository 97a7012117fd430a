//! Stepping through a case in the window: what workflows and sagas share, and a workflow's own session.

pub mod history;
mod panel;
mod player;
mod session;

use std::collections::BTreeMap;

use eframe::egui::{Button, Context, Label, Panel, RichText, ScrollArea, Ui};

pub use player::Player;

use super::canvas::Overlay;
use super::command::Command;
use crate::editor::Editor;
use super::{theme, widgets};
use crate::app::theme::colours;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::notation::Design;
use crate::machine::Event;
use crate::machine::scenario::Scenario;

/// A run of a design, and the fields that go with it.
pub trait Simulation {
    /// Replays the run on a changed design, as far as it still holds.
    fn follow(&mut self, design: &Design);
    fn player(&mut self) -> &mut Player;
    /// How many transitions have happened, and how many there are to go forward to in all.
    fn position(&self) -> (usize, usize);
    fn rewind_to(&mut self, position: usize);
    fn tick(&mut self, context: &Context);
    /// What a button on a card asks for.
    fn take(&mut self, id: i32);
    /// Loads stored events and plays them from the start, to end on what `fault` says.
    fn play(&mut self, events: &[Event], fault: Option<String>);
    /// The run up to the present, with what happened as its expectations.
    fn scenario(&self, name: Option<String>) -> Scenario<Event>;
    fn add_to(&self, overlay: &mut Overlay);
    fn panel(&mut self, ui: &mut Ui);
    fn history(&mut self, ui: &mut Ui);

    /// A saga's current state.
    fn current_node(&self) -> Option<Key> {
        None
    }

    /// A saga's sequence view.
    fn sequence(&mut self, _: &mut Ui) {}

    fn back(&mut self) {
        self.rewind_to(self.position().0.saturating_sub(1));
    }

    fn forward(&mut self) {
        self.rewind_to(self.position().0 + 1);
    }

    fn toggle_play(&mut self) {
        let ((past, all), was_playing) = (self.position(), self.player().is_playing());
        self.rewind_to(if past == all && !was_playing { 0 } else { past });
        if !was_playing {
            self.player().start(None);
        }
    }
}

pub fn start(design: &Design) -> Box<dyn Simulation> {
    match design {
        Design::Workflow(workflow) => Box::new(session::Session::new(workflow)),
        Design::Saga(saga) => Box::new(super::saga::simulate::Session::new(saga)),
    }
}

pub fn panel(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    let is_playing = editor.simulate().player().is_playing();
    Panel::top("transport").frame(theme::panel(16, 12)).show_separator_line(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.spacing_mut().button_padding.x = 2.0;
        ui.columns_const(|columns: &mut [Ui; 4]| {
            for (ui, command) in
                columns.iter_mut().zip([Command::Restart, Command::Back, Command::Forward, Command::Play])
            {
                let label = if command == Command::Play && is_playing { tr!(ui, "pause") } else { command.label() };
                ui.vertical_centered_justified(|ui| command.button(ui, Button::new(label), editor, commands));
            }
        });
    });
    Panel::bottom("keep").frame(theme::panel(16, 12)).show_separator_line(false).show(ui, |ui| {
        ui.vertical_centered_justified(|ui| {
            Command::SaveRun.button(ui, Button::new(Command::SaveRun.label()), editor, commands)
        });
    });

    // In a panel of its own, so that what has just happened is always in sight.
    if editor.simulate().position().1 > 0 {
        let room = ui.available_height();
        let panel = Panel::bottom("history")
            .resizable(true)
            .default_size((room - 370.0).max(140.0).min(room * 0.45))
            .size_range(70.0..=(room * 0.7).max(70.0));
        panel.frame(theme::panel(16, 0)).show(ui, |ui| editor.simulate().history(ui));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        theme::panel(16, 0).show(ui, |ui| {
            ui.add_space(-10.0);
            editor.simulate().panel(ui);
        });
    });
}

/// Puts a condition to the user. Gives their answer once there is one, which is nothing if they cancel.
pub fn ask(ui: &mut Ui, title: String, question: &str) -> Option<Option<bool>> {
    widgets::callout(ui, colours().warning_wash, |ui| {
        ui.label(widgets::bold(title));
        ScrollArea::vertical()
            .id_salt("question")
            .max_height(220.0)
            .min_scrolled_height(220.0)
            .show(ui, |ui| ui.label(RichText::new(question).monospace()));
        let buttons = [
            (Button::new(tr!(ui, "true")), Some(true)),
            (Button::new(tr!(ui, "false")), Some(false)),
            (widgets::quiet(tr!(ui, "cancel")), None),
        ];
        ui.horizontal(|ui| {
            buttons.into_iter().filter_map(|(button, answer)| ui.add(button).clicked().then_some(answer)).last()
        })
        .inner
    })
}

pub fn answers(ui: &mut Ui, answers: &mut BTreeMap<String, bool>) {
    if !answers.is_empty() {
        widgets::section(ui, tr!(ui, "your-answers"));
    }
    answers.retain(|question, answer| {
        widgets::from_right(ui, |ui| {
            let is_kept = !widgets::sign(ui, "×", tr!(ui, "forget-this-answer")).clicked();
            *answer ^= ui
                .button(crate::base::message::word(&answer.to_string()))
                .on_hover_text(tr!(ui, "click-to-change-it"))
                .clicked();
            widgets::rest(ui, |ui| {
                ui.add(Label::new(widgets::muted(without_package(question))).truncate())
                    .on_hover_text(format!("{question:.400}"))
            });
            is_kept
        })
    });
}

fn without_package(signature: &str) -> &str {
    let class = signature.split('(').next().unwrap_or(signature);
    let is_class =
        class.rsplit_once('.').filter(|(_, name)| name.starts_with(char::is_uppercase) && !class.contains(' '));
    is_class.map_or(signature, |(package, _)| &signature[package.len() + 1..])
}

pub fn data(ui: &mut Ui, title: &str, values: BTreeMap<String, String>) {
    if !values.is_empty() {
        widgets::section(ui, title);
    }
    for (name, value) in values {
        ui.columns_const(|[left, right]: &mut [Ui; 2]| {
            left.horizontal(|ui| ui.add(Label::new(name).truncate()));
            widgets::from_right(right, |ui| ui.add(Label::new(RichText::new(value).color(colours().muted)).truncate()));
        });
    }
}

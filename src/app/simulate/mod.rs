//! The simulator's side panel, and the sections that the form of any kind can use.

mod history;

use std::collections::BTreeMap;

use eframe::egui::{Button, Label, Panel, RichText, ScrollArea, Ui};

use super::theme::colours;
use super::{commands, theme, widgets};
use crate::base::message::{HasLanguage, tr, word};
use crate::editor::{Command, Editor};
use crate::machine::Answers;
use crate::machine::session::AnySession;

/// Draws the part of the panel that is a kind's own: the inputs, and the events that can be sent.
pub type Form = fn(&mut Ui, &mut dyn AnySession);

pub fn panel(ui: &mut Ui, editor: &mut Editor, queue: &mut Vec<Command>, form: Form) {
    let (is_playing, language) = (editor.simulate().is_playing(), ui.language());
    let mut button = |ui: &mut Ui, command: Command| {
        let label = if command == Command::Play && is_playing { tr!(ui, "pause") } else { command.label(language) };
        ui.vertical_centered_justified(|ui| commands::button(ui, command, Button::new(label), editor, queue));
    };
    Panel::top("transport").frame(theme::panel(ui, 16, 12)).show_separator_line(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let transport = [Command::Restart, Command::Back, Command::Forward, Command::Play];
        ui.columns(transport.len(), |columns| {
            for (ui, command) in columns.iter_mut().zip(transport) {
                button(ui, command);
            }
        });
    });
    let bottom = Panel::bottom("save run").frame(theme::panel(ui, 16, 12)).show_separator_line(false);
    bottom.show(ui, |ui| button(ui, Command::SaveRun));

    let session = editor.simulate();
    // In a panel of its own, so that the latest transition is always in sight.
    if session.position().1 > 0 {
        let room = ui.available_height();
        let (height, heights) = ((room - 370.0).max(140.0).min(room * 0.45), 70.0..=(room * 0.7).max(70.0));
        let panel = Panel::bottom("history").resizable(true).default_size(height).size_range(heights);
        panel.frame(theme::panel(ui, 16, 0)).show(ui, |ui| history::show(ui, session));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        theme::panel(ui, 16, 0).show(ui, |ui| {
            ui.add_space(-10.0);
            form(ui, session);
        });
    });
}

/// Puts the session's question to the user. Gives whether there is one.
pub fn question(ui: &mut Ui, session: &mut dyn AnySession) -> bool {
    let Some((title, condition)) = session.question() else { return false };
    let clicked = widgets::callout(ui, colours(ui).warning_wash, |ui| {
        ui.label(widgets::bold(ui.language().words(&title)));
        let scroll = ScrollArea::vertical().id_salt("question").max_height(220.0).min_scrolled_height(220.0);
        scroll.show(ui, |ui| ui.label(RichText::new(condition).monospace()));
        let buttons = [
            (Button::new(tr!(ui, "true")), Some(true)),
            (Button::new(tr!(ui, "false")), Some(false)),
            (widgets::quiet(tr!(ui, "cancel")), None),
        ];
        let row = ui.horizontal(|ui| {
            buttons.into_iter().filter_map(|(button, answer)| ui.add(button).clicked().then_some(answer)).last()
        });
        row.inner
    });
    if let Some(answer) = clicked {
        session.answer(answer);
    }
    true
}

pub fn answers(ui: &mut Ui, answers: &mut Answers) {
    if !answers.is_empty() {
        widgets::section(ui, tr!(ui, "your-answers"));
    }
    answers.retain(|question, answer| {
        widgets::from_right(ui, |ui| {
            let is_kept = !widgets::sign(ui, "×", tr!(ui, "forget-this-answer")).clicked();
            let truth = ui.language().words(&word(&answer.to_string()));
            *answer ^= ui.button(truth).on_hover_text(tr!(ui, "click-to-change-it")).clicked();
            let label = Label::new(widgets::muted(ui, without_package(question))).truncate();
            widgets::rest(ui, |ui| ui.add(label).on_hover_text(format!("{question:.400}")));
            is_kept
        })
    });
}

pub fn data(ui: &mut Ui, title: &str, values: BTreeMap<String, String>) {
    if !values.is_empty() {
        widgets::section(ui, title);
    }
    for (name, value) in values {
        let value = Label::new(RichText::new(value).color(colours(ui).muted)).truncate();
        ui.columns_const(|[left, right]: &mut [Ui; 2]| {
            left.horizontal(|ui| ui.add(Label::new(name).truncate()));
            widgets::from_right(right, |ui| ui.add(value));
        });
    }
}

/// `com.example.Check(a)` becomes `Check(a)`. Anything but a qualified class stays as it is.
pub fn without_package(signature: &str) -> &str {
    let class = signature.split('(').next().unwrap_or(signature);
    let qualified =
        class.rsplit_once('.').filter(|(_, name)| name.starts_with(char::is_uppercase) && !class.contains(' '));
    qualified.map_or(signature, |(package, _)| &signature[package.len() + 1..])
}

//! The simulator's side panel, and the sections that the form of any kind can use.

use std::collections::BTreeMap;

use eframe::egui::{Button, Color32, Label, Panel, RichText, Role, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2};

use super::theme::colours;
use super::{commands, theme, widgets};
use crate::base::message::{HasLanguage, tr, word};
use crate::diagram::text;
use crate::editor::{Command, Editor};
use crate::machine::Answers;
use crate::machine::session::{AnySession, Transition};

/// Entries shown on either side of the present. A long automatic chain has more than a panel can hold.
const AROUND: usize = 60;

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
        panel.frame(theme::panel(ui, 16, 0)).show(ui, |ui| history(ui, session));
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

/// A heading, unless there is nothing to list under it.
pub fn section(ui: &mut Ui, title: &str, count: usize) {
    if count > 0 {
        widgets::section(ui, title);
    }
}

pub fn answers(ui: &mut Ui, answers: &mut Answers) {
    section(ui, tr!(ui, "your-answers"), answers.len());
    answers.retain(|question, answer| {
        widgets::from_right(ui, |ui| {
            let is_kept = !widgets::sign(ui, "×", tr!(ui, "forget-answer")).clicked();
            let truth = ui.language().words(&word(&answer.to_string()));
            *answer ^= ui.button(truth).on_hover_text(tr!(ui, "change-answer-hint")).clicked();
            let label = Label::new(widgets::muted(ui, without_package(question))).truncate();
            widgets::rest(ui, |ui| ui.add(label).on_hover_text(format!("{question:.400}")));
            is_kept
        })
    });
}

pub fn data(ui: &mut Ui, title: &str, values: BTreeMap<String, String>) {
    section(ui, title, values.len());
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

/// The transitions so far. Clicking one goes back to just after it.
fn history(ui: &mut Ui, session: &mut dyn AnySession) {
    widgets::section(ui, tr!(ui, "history"));
    let ((position, count), has_moved) = (session.position(), std::mem::take(&mut session.controls().has_moved));
    let first = position.saturating_sub(AROUND);
    let mut chosen = None;
    ScrollArea::vertical().id_salt("history").min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        if first > 0 && ui.link(tr!(ui, "earlier", first = first)).clicked() {
            chosen = Some(first);
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for index in (first..count).take(2 * AROUND) {
            if history_row(ui, &session.transition(index), index, position) {
                chosen = Some(index + 1);
            }
            if has_moved && index + 1 == position {
                ui.scroll_to_cursor(None);
            }
        }
    });
    if let Some(position) = chosen {
        session.go_to(position);
    }
}

/// Whether it was clicked.
fn history_row(ui: &mut Ui, transition: &Transition, index: usize, position: usize) -> bool {
    let language = ui.language();
    let (title, actor) = (language.words(&transition.title), language.words(&transition.actor));
    let contents = |ui: &mut Ui| {
        let idle = if ui.response().hovered() { colours(ui).hover } else { Color32::TRANSPARENT };
        let wash = if index + 1 == position { colours(ui).accent_wash } else { idle };
        let mut frame = theme::panel(ui, 6, 4).fill(wash).corner_radius(theme::RADIUS);
        frame.inner_margin.left = 24;
        let framed = frame.show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.spacing_mut().item_spacing.y = 0.0;
            if index >= position {
                ui.multiply_opacity(0.5);
            }
            widgets::from_right(ui, |ui| {
                ui.label(widgets::muted(ui, text::fit(&actor, text::CAPTION, 110)));
                widgets::rest(ui, |ui| ui.add(Label::new(widgets::bold(&title)).truncate()));
            });
            for line in &transition.details {
                widgets::hint(ui, language.words(line));
            }
        });
        let fill = if index < position { colours(ui).accent } else { colours(ui).surface };
        let dot = framed.response.rect.left_top() + vec2(11.0, 14.5);
        ui.painter().circle(dot, 3.8, fill, Stroke::new(1.2, colours(ui).accent));
    };
    let response = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::click()), contents).response;
    let name = || tr!(language, "go-to-entry", number = index + 1, action = title);
    widgets::set_accessible_name(&response, Role::Button, name);
    response.clicked()
}

//! The simulator's side panel, and the sections that the form of any kind can use.

use eframe::egui::{
    Align, Button, CollapsingHeader, Color32, Label, Layout, Panel, RichText, Role, ScrollArea, Sense, Stroke, Ui,
    UiBuilder, vec2,
};

use super::theme::colours;
use super::{commands, theme, widgets};
use crate::base::message::{HasLanguage, tr, word};
use crate::diagram::{View, text};
use crate::editor::{Command, Editor};
use crate::machine::Answers;
use crate::machine::session::{AnySession, Transition};

/// Entries shown on either side of the present. A long automatic chain has more than a panel can hold.
const AROUND: usize = 60;
const MIN_HISTORY_HEIGHT: f32 = 150.0;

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

    let is_plain = editor.shown_view() == View::Overview;
    let session = editor.simulate();
    session.controls().is_plain = is_plain;
    // The form takes the room that it needs, but the latest transition stays in sight.
    let has_history = session.position().1 > 0;
    let kept = if has_history { MIN_HISTORY_HEIGHT.min(ui.available_height() * 0.3) } else { 0.0 };
    let bar = &mut ui.spacing_mut().scroll;
    (bar.dormant_handle_opacity, bar.floating_width) = (0.35, 5.0);
    ScrollArea::vertical().auto_shrink([false, true]).max_height(ui.available_height() - kept).show(ui, |ui| {
        theme::panel(ui, 16, 0).show(ui, |ui| {
            ui.add_space(-10.0);
            form(ui, session);
            ui.add_space(4.0);
        });
    });
    if has_history {
        ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top() - 4.0, Stroke::new(1.0, colours(ui).line));
        history(ui, session);
    }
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

/// A part that starts folded away.
pub fn folded(ui: &mut Ui, salt: &str, title: &str, contents: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(widgets::muted(ui, title))
        .id_salt(salt)
        .icon(|ui, openness, icon| widgets::paint_chevron(ui.painter(), icon.rect.center(), openness))
        .show_unindented(ui, contents);
}

pub fn answers(ui: &mut Ui, answers: &mut Answers) {
    section(ui, tr!(ui, "your-answers"), answers.len());
    answers.retain(|question, answer| {
        widgets::from_right(ui, |ui| {
            let is_kept = !widgets::sign(ui, "×", tr!(ui, "forget-answer")).clicked();
            let truth = ui.language().words(&word(&answer.to_string()));
            *answer ^= ui.button(truth).on_hover_text(tr!(ui, "change-answer-hint")).clicked();
            let label = Label::new(widgets::muted(ui, format!("{:.160}", without_package(question)))).wrap();
            widgets::rest(ui, |ui| ui.add(label).on_hover_text(format!("{question:.400}")));
            is_kept
        })
    });
}

pub fn data(ui: &mut Ui, title: &str, values: Vec<(String, String)>) {
    section(ui, title, values.len());
    self::values(ui, values);
}

/// Names on the left, and their values on the right.
pub fn values(ui: &mut Ui, values: Vec<(String, String)>) {
    for (name, value) in values {
        let value = Label::new(RichText::new(format!("{value:.400}")).color(colours(ui).muted)).wrap();
        ui.columns_const(|[left, right]: &mut [Ui; 2]| {
            left.vertical(|ui| ui.add(Label::new(name).wrap()));
            right.with_layout(Layout::top_down(Align::Max), |ui| ui.add(value));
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
    theme::panel(ui, 16, 0).show(ui, |ui| widgets::section(ui, tr!(ui, "history")));
    // The form above grows and shrinks, which must not push the present out of sight.
    let (id, height) = (ui.scope_id().with("history height"), ui.available_height());
    let was_resized = ui.data(|data| data.get_temp(id)) != Some(height);
    ui.data_mut(|data| data.insert_temp(id, height));
    let shows_present = std::mem::take(&mut session.controls().has_moved) || was_resized;
    let (position, count) = session.position();
    let first = position.saturating_sub(AROUND);
    let mut chosen = None;
    let entries = |ui: &mut Ui| {
        if first > 0 && ui.link(tr!(ui, "earlier", first = first)).clicked() {
            chosen = Some(first);
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for index in (first..count).take(2 * AROUND) {
            if history_row(ui, &session.transition(index), index, position) {
                chosen = Some(index + 1);
            }
            if shows_present && index + 1 == position {
                ui.scroll_to_cursor(None);
            }
        }
    };
    let list = ScrollArea::vertical().id_salt("history").min_scrolled_height(0.0).auto_shrink(false);
    list.show(ui, |ui| theme::panel(ui, 12, 0).show(ui, entries));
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
            let size = vec2(ui.available_width(), 20.0);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
                let short = text::fit(&actor, text::CAPTION, 130);
                let label = ui.label(widgets::muted(ui, &short));
                if short != actor {
                    label.on_hover_text(&actor);
                }
                ui.vertical(|ui| ui.add(Label::new(widgets::bold(&title)).wrap()));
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

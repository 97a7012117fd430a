//! Adding a step in one go: the command, its result event and the next state.

use eframe::egui::Ui;

use crate::app::kind_view::StepForm;
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::editor::Editor;
use crate::saga::{ANY, Edit, INITIAL, NewStep, Saga, describe, words};

#[derive(Default)]
pub struct StepDraft {
    after: Key,
    after_name: String,
    command: String,
    event: String,
    state: String,
}

impl StepDraft {
    /// After the selected card, or else after the newest state.
    pub fn new(editor: &Editor) -> Option<StepDraft> {
        let saga = editor.document.design().downcast::<Saga>()?;
        let after = editor.selected_card().or(saga.states.last().map(|state| state.key)).unwrap_or(Key::START);
        Some(StepDraft { after, after_name: saga.state_name(after)?, ..StepDraft::default() })
    }
}

impl StepForm for StepDraft {
    fn show(&mut self, ui: &mut Ui) {
        let has_command = ![INITIAL, ANY].contains(&self.after_name.as_str());
        ui.heading(match self.after_name.as_str() {
            INITIAL => tr!(ui, "first-step-title").to_owned(),
            name => tr!(ui, "next-step-title", state = describe::state(name)),
        });
        let (event, state) = words::result_of(self.command.trim());
        let mut fields = vec![
            (if has_command { tr!(ui, "result-event") } else { tr!(ui, "event") }, event, &mut self.event),
            (tr!(ui, "next-state"), state, &mut self.state),
        ];
        if has_command {
            widgets::hint(ui, tr!(ui, "step-dialog-hint"));
            fields.insert(0, (tr!(ui, "command"), tr!(ui, "command-name-example").into(), &mut self.command));
        }
        for (index, (label, suggestion, text)) in fields.into_iter().enumerate() {
            let field = widgets::line_edit(text).hint_text(suggestion);
            let response = widgets::row(ui, label, |ui| ui.add(field).accessible_name(label));
            if index == 0 && ui.memory(|memory| memory.focused().is_none()) {
                response.request_focus();
            }
        }
    }

    /// An empty field takes its suggestion.
    fn add_to(&self, editor: &mut Editor) {
        let command = self.command.trim().to_owned();
        let (event, state) = words::result_of(&command);
        let or = |typed: &str, suggestion| if typed.trim().is_empty() { suggestion } else { typed.trim().to_owned() };
        let (event, state, key) = (or(&self.event, event), or(&self.state, state), Key::fresh());
        if editor.edit(Edit::AddStep(NewStep { after: self.after, command, event, state: state.clone(), key })) {
            let saga = editor.document.design().downcast::<Saga>();
            let existing = saga.and_then(|saga| saga.all_states().into_iter().find(|(_, name)| *name == state));
            editor.jump_to(existing.map_or(key, |(key, _)| key));
        }
    }
}

//! The fields that an action asks for, and their values as people type and read them.

use serde_json::Value as Json;

use super::{Event, Inputs, Offer, SimulatedCase, Simulator};
use crate::base::message::{Message, ToMessage, message};
use crate::machine::Readiness;
use crate::script::{Value, template};
use crate::workflow::approval::{self, ActionKind, FieldKind, Refusal, Usage};
use crate::workflow::engine::{ActionCode, Stop};

/// Up to here a whole number is exact as a `double`.
const MAX_EXACT: f64 = 9e15;

/// A field of the case, or the person to whom an action gives the task.
#[derive(Clone, Debug, PartialEq)]
pub struct FormField {
    /// Of the input.
    pub name: String,
    pub label: Message,
    pub kind: FieldKind,
    pub choices: Vec<String>,
    pub is_required: bool,
}

impl FormField {
    /// The input that `text` stands for. `None` if it is blank.
    pub fn read(&self, text: &str) -> Result<Option<Json>, Message> {
        let text = text.trim();
        Ok(Some(match self.kind {
            _ if text.is_empty() => return Ok(None),
            FieldKind::Number => match approval::number(text) {
                Some(number) if number.fract() == 0.0 && number.abs() < MAX_EXACT => (number as i64).into(),
                Some(number) => number.into(),
                None => return Err(Refusal::NotANumber(text.into()).to_message()),
            },
            FieldKind::Date => approval::date(text).ok_or_else(|| Refusal::NotADate(text.into()).to_message())?.into(),
            FieldKind::YesNo => match text.to_lowercase().as_str() {
                "true" | "yes" | "y" | "是" => true.into(),
                "false" | "no" | "n" | "否" => false.into(),
                _ => return Err(message!("form-not-yes-or-no", value = text)),
            },
            FieldKind::Choice if !self.choices.is_empty() => {
                let exact = self.choices.iter().find(|choice| *choice == text);
                let choice = exact.or_else(|| self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(text)));
                let choices = Message::join(&self.choices, ", ");
                choice.ok_or_else(|| message!("form-not-a-choice", value = text, choices = choices))?.as_str().into()
            }
            FieldKind::Text | FieldKind::Choice | FieldKind::Person => text.into(),
        }))
    }
}

/// As [`FormField::read`] takes it.
pub(super) fn as_text(value: &Value) -> String {
    match (value, value.as_number()) {
        (Value::Null | Value::Unknown, _) => String::new(),
        (Value::Int(_) | Value::Long(_) | Value::Double(_), Some(number)) => approval::grouped(&number.to_string()),
        _ => value.to_string(),
    }
}

pub(super) fn in_words(value: &Value) -> Message {
    match value {
        Value::Bool(true) => message!("field-value-yes"),
        Value::Bool(false) => message!("field-value-no"),
        _ => as_text(value).into(),
    }
}

impl Simulator {
    pub(super) fn form(&self, action: &ActionCode) -> Vec<FormField> {
        let approvals = self.approvals();
        let mut form = Vec::new();
        for (field, usage) in approvals.form(action.key) {
            form.push(FormField {
                name: field.name.clone(),
                label: Message::from(&field.label),
                kind: field.kind,
                choices: field.choices.clone(),
                is_required: usage == Usage::Required,
            });
        }
        // Another author's hand-over is recognised too, but takes its person from an input of any name.
        let is_owner = |name: &&str| {
            let mut owners = action.outcomes().filter_map(|it| self.program.outcomes[it].owner.template.as_ref());
            owners.any(|owner| template::sole_name(owner) == Some(name))
        };
        if let Some(kind) = approvals.action(action.key).map(|(_, action)| action.kind)
            && let Some(name) = kind.person_input().filter(is_owner)
        {
            let label = match kind {
                ActionKind::AddSignerBefore | ActionKind::AddSignerAfter => message!("signer-to-add"),
                _ => message!("form-hand-over-to"),
            };
            form.push(FormField {
                name: name.into(),
                label,
                kind: FieldKind::Person,
                choices: Vec::new(),
                is_required: false,
            });
        }
        form
    }

    /// What a validator of an approval says, which is a sentence for whoever fills in the form.
    pub(super) fn form_error(&self, stop: &Stop) -> Option<Message> {
        let Stop::Invalid { reason, .. } = stop else { return None };
        self.is_approval().then(|| reason.clone())
    }

    /// The fields of the actions that the caller may take.
    pub(super) fn form_of_offers(&self, offers: &[Offer]) -> Vec<FormField> {
        let open = offers.iter().filter(|offer| offer.readiness() != Readiness::Blocked);
        self.joint_form(open.map(|offer| &self.program.actions[offer.action]))
    }

    /// Each field once.
    pub(super) fn joint_form<'a>(&self, actions: impl IntoIterator<Item = &'a ActionCode>) -> Vec<FormField> {
        let mut all: Vec<FormField> = Vec::new();
        for field in actions.into_iter().flat_map(|action| self.form(action)) {
            if all.iter().all(|known| known.name != field.name) {
                all.push(field);
            }
        }
        all
    }

    /// What was typed for the field, or else what the case holds.
    pub fn field_text(&self, name: &str, case: &SimulatedCase, inputs: &Inputs) -> String {
        inputs.form.get(name).cloned().or_else(|| self.datum(case, name).map(as_text)).unwrap_or_default()
    }

    /// The event of the action with this id, with its form as it is filled in.
    pub(super) fn filled_in(&self, id: i32, case: &SimulatedCase, inputs: &Inputs) -> Result<Event, Message> {
        let mut event = inputs.event(id, case);
        for field in self.action(id).map(|action| self.form(action)).unwrap_or_default() {
            let read = field.read(&self.field_text(&field.name, case, inputs));
            let value = read.map_err(|error| message!("form-field-error", field = field.label, error = error))?;
            // Leaving out an input keeps the old value, so a text that was emptied is passed as such.
            let is_emptied = field.kind == FieldKind::Text && self.datum(case, &field.name).is_some();
            if let Some(value) = value.or(is_emptied.then(|| "".into())) {
                event.inputs.insert(field.name, value);
            }
        }
        Ok(event)
    }

    pub(super) fn datum<'a>(&self, case: &'a SimulatedCase, name: &str) -> Option<&'a Value> {
        let mut data = case.case.data.iter();
        data.find(|(key, _)| *self.program.symbols.text(*key) == *name).map(|(_, value)| value)
    }
}

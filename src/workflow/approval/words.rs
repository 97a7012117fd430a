//! What people call the parts of an approval. None of it shows an expression or a generated name.

use super::*;
use crate::base::key::Key;
use crate::base::message::{Message, id, message, one_line};
use crate::workflow::describe;
use crate::workflow::join_rule::Quorum;

impl Approvals {
    /// Of a step or a countersign.
    pub fn name(&self, node: Key) -> Message {
        let of_countersign = || self.countersign(node).map(|block| block.name.clone());
        self.task(node)
            .map(|task| task.name.clone())
            .or_else(of_countersign)
            .unwrap_or_else(|| message!("approval-branches"))
    }

    pub fn who_words(&self, who: &Who) -> Message {
        if let Some(label) = self.roles.iter().find(|role| role.who == *who).and_then(|role| role.label.as_deref()) {
            return one_line(label).into();
        }
        match who {
            Who::Anyone => message!("approval-anyone"),
            Who::Requester => message!("approval-requester"),
            Who::Person(name) | Who::Group(name) => one_line(name).into(),
            Who::Field(name) => self.field(name).map_or_else(|| spaced(name), |field| one_line(&field.label)).into(),
            Who::DidStep(step) => message!("approval-whoever-did", step = self.name(*step)),
            Who::Supplied(name) => spaced(name).into(),
            Who::Sender => message!("approval-sender"),
            Who::Other(owner) if owner.is_empty() => message!("approval-its-owner"),
            Who::Other(owner) if owner.contains("mostRecentOwner") => message!("approval-earlier-owner"),
            Who::Other(_) => message!("approval-computed-owner"),
        }
    }

    pub fn rule_words(&self, rule: &Rule) -> Message {
        Message::join(rule.tests.iter().map(|test| self.test_words(test)), describe::separator(rule.combine))
    }

    fn test_words(&self, test: &Test) -> Message {
        let known = self.field(&test.field);
        let (field, kind) = (known.map_or(&test.field, |it| &it.label), known.map_or(FieldKind::Text, |it| it.kind));
        let value = match kind {
            FieldKind::YesNo if test.value == "false" => return message!("approval-test-no", field = field),
            FieldKind::YesNo => return message!("approval-test-yes", field = field),
            FieldKind::Number => grouped(&test.value),
            _ if test.value.is_empty() => "“”".into(),
            _ => one_line(&test.value),
        };
        let id = match (test.operator, kind == FieldKind::Date) {
            (Operator::Is, _) => id!("approval-test-is"),
            (Operator::IsNot, _) => id!("approval-test-is-not"),
            (Operator::Over, false) => id!("approval-test-over"),
            (Operator::AtLeast, false) => id!("approval-test-at-least"),
            (Operator::Under, false) => id!("approval-test-under"),
            (Operator::AtMost, false) => id!("approval-test-at-most"),
            (Operator::Over, true) => id!("approval-test-after"),
            (Operator::AtLeast, true) => id!("approval-test-from"),
            (Operator::Under, true) => id!("approval-test-before"),
            (Operator::AtMost, true) => id!("approval-test-until"),
        };
        message!(id, field = field, value = value)
    }

    /// The action in a word or two, for its step's card.
    pub fn chip(&self, action: &TaskAction) -> Message {
        match action.kind {
            ActionKind::SendBack { to: Some(to), .. } => Message::from("← ") + self.name(to),
            ActionKind::AddSignerBefore | ActionKind::AddSignerAfter => Switch::AddSigner.label(),
            _ => action.name.clone(),
        }
    }

    /// Empty if no signer can object.
    pub fn objection_words(&self, block: &Countersign) -> Message {
        let count = if block.signing.veto { 1 } else { block.signers.len() - block.needed() + 1 };
        match block.signing.objection {
            _ if !self.signers(block).any(|signer| signer.has(Switch::Object)) => Message::default(),
            Objection::Ends => message!("approval-objections-end", count = count),
            Objection::SendsBack(to) => message!("approval-objections-send-back", count = count, step = self.name(to)),
        }
    }
}

/// `lineManager` as "Line manager".
fn spaced(name: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for letter in name.chars().map(|letter| if "._".contains(letter) { ' ' } else { letter }) {
        if words.is_empty() {
            words.extend(letter.to_uppercase());
        } else if letter.is_uppercase() && last.is_lowercase() {
            words.push(' ');
            words.extend(letter.to_lowercase());
        } else {
            words.push(letter);
        }
        last = letter;
    }
    words
}

/// A number with commas between the thousands. Any other text stays as it is.
pub fn grouped(value: &str) -> String {
    let Some(number) = rule::number(value) else { return value.to_owned() };
    let digits = number.abs().to_string();
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let mut text = String::from(if number < 0.0 { "-" } else { "" });
    for (place, digit) in whole.chars().enumerate() {
        if place > 0 && (whole.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text + fraction
}

impl FieldKind {
    pub fn label(self) -> Message {
        match self {
            FieldKind::Text => message!("approval-field-text"),
            FieldKind::Number => message!("approval-field-number"),
            FieldKind::Date => message!("approval-field-date"),
            FieldKind::YesNo => message!("approval-field-yes-no"),
            FieldKind::Choice => message!("approval-field-choice"),
            FieldKind::Person => message!("approval-field-person"),
        }
    }
}

impl Operator {
    pub fn label(self, kind: FieldKind) -> Message {
        match (self, kind == FieldKind::Date) {
            (Operator::Is, _) => message!("approval-is"),
            (Operator::IsNot, _) => message!("approval-is-not"),
            (Operator::Over, false) => message!("approval-is-over"),
            (Operator::AtLeast, false) => message!("approval-is-at-least"),
            (Operator::Under, false) => message!("approval-is-under"),
            (Operator::AtMost, false) => message!("approval-is-at-most"),
            (Operator::Over, true) => message!("approval-is-after"),
            (Operator::AtLeast, true) => message!("approval-is-from"),
            (Operator::Under, true) => message!("approval-is-before"),
            (Operator::AtMost, true) => message!("approval-is-until"),
        }
    }
}

impl Switch {
    pub fn label(self) -> Message {
        match self {
            Switch::Approve => message!("approval-approve"),
            Switch::Reject => message!("approval-reject"),
            Switch::Object => message!("approval-object"),
            Switch::SendBack => message!("new-send-back"),
            Switch::HandOver => message!("approval-hand-over"),
            Switch::AddSigner => message!("approval-add-signer"),
            Switch::AddSignerBefore => message!("approval-add-signer-before"),
            Switch::AddSignerAfter => message!("approval-add-signer-after"),
            Switch::Recall => message!("new-recall"),
        }
    }
}

impl ActionKind {
    /// The name of a new action of this kind.
    pub fn label(self) -> Message {
        match self {
            ActionKind::Approve => Switch::Approve.label(),
            ActionKind::Reject | ActionKind::Conclude => Switch::Reject.label(),
            ActionKind::Object => Switch::Object.label(),
            ActionKind::Cancel => message!("approval-withdraw"),
            ActionKind::SendBack { .. } => Switch::SendBack.label(),
            ActionKind::HandOver => Switch::HandOver.label(),
            ActionKind::AddSignerBefore => Switch::AddSignerBefore.label(),
            ActionKind::AddSignerAfter => Switch::AddSignerAfter.label(),
            ActionKind::Recall { .. } => Switch::Recall.label(),
            ActionKind::Sign => message!("approval-sign"),
            ActionKind::StandIn => message!("approval-stand-in"),
            ActionKind::Pass => message!("approval-pass"),
            ActionKind::Other => message!("new-onward"),
        }
    }
}

impl Due {
    /// Such as "2 days" or "1 day 4 hours".
    pub fn words(self) -> Message {
        let units = [
            (i64::from(self.days()), id!("approval-days")),
            (i64::from(self.hours()), id!("approval-hours")),
            (self.seconds() / 60, id!("approval-minutes")),
        ];
        let parts = units.into_iter().filter(|(count, _)| *count > 0).map(|(count, id)| message!(id, count = count));
        let words = Message::join(parts, " ");
        if words.is_empty() { message!("approval-seconds", count = self.seconds().max(1)) } else { words }
    }
}

impl Signing {
    /// Such as "All must approve".
    pub fn words(self) -> Message {
        let quorum = match self.quorum {
            Quorum::All => message!("approval-quorum-all"),
            Quorum::Any => message!("approval-quorum-any"),
            Quorum::AtLeast(count) => message!("approval-quorum-at-least", count = count),
        };
        if self.in_turn { message!("approval-in-turn", quorum = quorum) } else { quorum }
    }
}

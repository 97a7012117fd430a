//! The approvals that a new workflow can start from, each with its scenarios.
//!
//! They are built with the window's own edits, so they read as a user's work does, in either language.

mod draft;
mod scenarios;
#[cfg(test)]
mod tests;

use serde_json::json;

pub use self::draft::Draft;
use self::scenarios::REQUESTER;
use super::approval::Switch::{AddSigner, HandOver, Recall, Reject};
use super::approval::{ActionKind, Edit, FieldKind, Objection, Operator, Setting, Signing, Switch, Usage, Who};
use super::join_rule::Quorum;
use super::simulation::Event;
use crate::base::key::Key;
use crate::base::message::message;
use crate::machine::scenario::Scenario;

/// Builds the workflow, and gives its scenarios.
pub type Recipe = fn(&mut Draft) -> Vec<Scenario<Event>>;

pub fn leave(draft: &mut Draft) -> Vec<Scenario<Event>> {
    let kinds = [message!("template-annual-leave"), message!("template-sick-leave"), message!("template-unpaid-leave")];
    draft.field("leaveType", message!("template-leave-type"), FieldKind::Choice, &kinds);
    draft.field("firstDay", message!("template-first-day"), FieldKind::Date, &[]);
    draft.field("days", message!("template-days"), FieldKind::Number, &[]);
    draft.field("reason", message!("template-reason"), FieldKind::Text, &[]);
    let (request, granted) = draft.request(message!("approval-new-request"), message!("template-granted"));
    draft.set(request, Setting::Field { name: "reason".into(), usage: Some(Usage::Optional) });

    let (who, label) = (Who::Supplied("manager".into()), draft.words(&message!("template-line-manager")));
    draft.edit(Edit::SetRole { old: None, who: who.clone(), label });
    let manager = draft.approval(message!("template-manager-review"), who, 2);
    draft.switch_on(manager, &[Switch::SendBack, HandOver]);
    let head = draft.approval(message!("template-department-review"), draft.group(message!("template-heads")), 2);
    draft.switch_on(head, &[Switch::SendBack]);
    let record = draft.automatic(message!("template-record-leave"));
    draft.onward_if(manager, &[("days", Operator::Over, "3")], record);

    let kind = draft.words(&kinds[0]);
    let form = |days: u32| json!({"leaveType": kind, "firstDay": "2027-03-01", "days": days, "manager": "bob"});
    vec![
        (draft.scenario(message!("template-short-leave"), request, form(3)))
            .approve("bob", manager)
            .ends_through(&[request, manager, record, granted]),
        (draft.scenario(message!("template-long-leave"), request, form(10)))
            .approve("bob", manager)
            .expect_steps(&[head])
            .act("carol", head, back_to(request))
            .expect_steps(&[request])
            .approve(REQUESTER, request)
            .with(form(5))
            .approve("bob", manager)
            .approve("carol", head)
            .ends(),
        (draft.scenario(message!("template-overdue-withdrawn"), request, form(1)))
            .wait(3)
            .expect_overdue(manager)
            .withdraw("bob")
            .expect_refusal()
            .withdraw(REQUESTER)
            .ends(),
    ]
}

pub fn expenses(draft: &mut Draft) -> Vec<Scenario<Event>> {
    let kinds = [message!("template-travel"), message!("template-meals"), message!("template-supplies")];
    draft.field("amount", message!("template-amount"), FieldKind::Number, &[]);
    draft.field("category", message!("template-category"), FieldKind::Choice, &kinds);
    draft.field("spentOn", message!("template-spent-on"), FieldKind::Date, &[]);
    draft.field("hasReceipts", message!("template-receipts"), FieldKind::YesNo, &[]);
    draft.field("budgetHolder", message!("template-budget-holder"), FieldKind::Person, &[]);
    let (claim, paid) = draft.request(message!("template-claim"), message!("template-paid"));

    let holder = draft.approval(message!("template-budget-approval"), Who::Field("budgetHolder".into()), 3);
    draft.switch_on(holder, &[Switch::SendBack]);
    let audit = draft.approval(message!("template-audit"), draft.group(message!("template-finance")), 5);
    draft.switch_on(audit, &[Switch::SendBack, HandOver]);
    let pay = draft.automatic(message!("template-pay"));
    draft.onward_if(holder, &[("amount", Operator::Over, "1000"), ("hasReceipts", Operator::Is, "false")], pay);

    let kind = draft.words(&kinds[0]);
    let form = |amount: f64, has_receipts: bool| json!({"amount": amount, "category": kind, "spentOn": "2027-02-12", "hasReceipts": has_receipts, "budgetHolder": "bob"});
    vec![
        (draft.scenario(message!("template-small-claim"), claim, form(86.4, true)))
            .approve("carol", holder)
            .expect_refusal()
            .approve("bob", holder)
            .ends_through(&[claim, holder, pay, paid]),
        (draft.scenario(message!("template-no-receipts"), claim, form(86.4, false)))
            .approve("bob", holder)
            .expect_steps(&[audit])
            .act("carol", audit, ActionKind::Reject)
            .ends_through(&[claim, holder, audit]),
        (draft.scenario(message!("template-large-claim"), claim, form(1000.01, true)))
            .approve("bob", holder)
            .approve("carol", audit)
            .ends_through(&[claim, holder, audit, pay, paid]),
    ]
}

pub fn purchase(draft: &mut Draft) -> Vec<Scenario<Event>> {
    let kinds = [message!("template-hardware"), message!("template-software"), message!("template-services")];
    draft.field("amount", message!("template-amount"), FieldKind::Number, &[]);
    draft.field("category", message!("template-category"), FieldKind::Choice, &kinds);
    draft.field("reason", message!("template-reason"), FieldKind::Text, &[]);
    let (request, ordered) = draft.request(message!("approval-new-request"), message!("template-ordered"));

    let manager = draft.approval(message!("template-manager-review"), draft.group(message!("template-managers")), 2);
    draft.set(manager, Setting::Switch(Reject, false));
    draft.switch_on(manager, &[Switch::SendBack, HandOver, Recall]);
    let signers = [
        (message!("template-budget"), message!("template-finance")),
        (message!("template-contract-check"), message!("template-legal")),
        (message!("template-compatibility"), message!("template-it")),
    ];
    let (countersign, all @ [budget, contract, compatibility]) = draft.countersign(signers, 3);
    draft.switch_on(countersign, &[AddSigner]);
    let director = draft.approval(message!("template-final-approval"), draft.group(message!("template-director")), 5);
    draft.switch_on(director, &[Switch::SendBack]);
    let order = draft.automatic(message!("template-place-order"));
    draft.onward_if(manager, &[("amount", Operator::Over, "5000")], order);
    draft.onward_if(countersign, &[("amount", Operator::Over, "50000")], order);

    let (kind, reason) = (draft.words(&kinds[0]), draft.words(&message!("template-new-laptops")));
    let form = |amount: f64| json!({"amount": amount, "category": kind, "reason": reason});
    vec![
        (draft.scenario(message!("template-own-request"), request, form(800.0)))
            .approve(REQUESTER, manager)
            .expect_refusal()
            .approve("carol", manager)
            .without_group()
            .expect_refusal()
            .approve("bob", manager)
            .ends(),
        (draft.scenario(message!("template-small-purchase"), request, form(4999.5)))
            .approve("bob", manager)
            .ends_through(&[request, manager, order, ordered]),
        (draft.scenario(message!("template-objection"), request, form(12000.0)))
            .approve("bob", manager)
            .expect_steps(&all)
            .approve("carol", budget)
            .act("dave", contract, ActionKind::Object)
            .expect_steps(&[request])
            .approve(REQUESTER, request)
            .with(form(9000.0))
            .approve("bob", manager)
            .expect_steps(&all)
            .approve("dave", contract)
            .approve("erin", compatibility)
            .expect_steps(&[budget])
            .approve("carol", budget)
            .ends(),
        (draft.scenario(message!("template-large-purchase"), request, form(50000.01)))
            .approve("bob", manager)
            .approve("carol", budget)
            .approve("dave", contract)
            .approve("erin", compatibility)
            .expect_steps(&[director])
            .approve("frank", director)
            .ends(),
        (draft.scenario(message!("template-overdue-handed-over"), request, form(300.0)))
            .wait(3)
            .expect_overdue(manager)
            .act("bob", manager, ActionKind::HandOver)
            .with(json!({"handOverTo": "grace"}))
            .approve("bob", manager)
            .expect_refusal()
            .approve("grace", manager)
            .without_group()
            .ends(),
    ]
}

pub fn contract(draft: &mut Draft) -> Vec<Scenario<Event>> {
    draft.field("counterparty", message!("template-counterparty"), FieldKind::Text, &[]);
    draft.field("value", message!("template-value"), FieldKind::Number, &[]);
    draft.field("startsOn", message!("template-starts-on"), FieldKind::Date, &[]);
    draft.field("isStandard", message!("template-standard-terms"), FieldKind::YesNo, &[]);
    let (request, signed) = draft.request(message!("template-draft"), message!("template-signed"));

    let head = draft.approval(message!("template-department-review"), draft.group(message!("template-heads")), 2);
    draft.switch_on(head, &[Switch::SendBack]);
    let legal = draft.approval(message!("template-legal-review"), draft.group(message!("template-legal")), 5);
    draft.switch_on(legal, &[Switch::SendBack, AddSigner]);
    let signers = [
        (message!("template-budget"), message!("template-finance")),
        (message!("template-risk"), message!("template-compliance")),
    ];
    let (countersign, [budget, risk]) = draft.countersign(signers, 3);
    let signing = Signing { quorum: Quorum::All, in_turn: true, objection: Objection::Ends, veto: true };
    draft.edit(Edit::SetSigning { countersign, signing });
    let seal = draft.approval(message!("template-signature"), draft.group(message!("template-director")), 2);
    draft.onward_if(head, &[("isStandard", Operator::Is, "false"), ("value", Operator::Over, "20000")], seal);

    let party = draft.words(&message!("template-some-company"));
    let form = |value: u32, is_standard: bool| json!({"counterparty": party, "value": value, "startsOn": "2027-04-01", "isStandard": is_standard});
    vec![
        (draft.scenario(message!("template-standard-contract"), request, form(20000, true)))
            .approve("bob", head)
            .approve("frank", seal)
            .ends_through(&[request, head, seal, signed]),
        (draft.scenario(message!("template-custom-contract"), request, form(5000, false)))
            .approve("bob", head)
            .approve("carol", legal)
            .expect_steps(&[budget])
            .approve("erin", risk)
            .expect_refusal()
            .approve("dave", budget)
            .approve("erin", risk)
            .expect_steps(&[seal])
            .approve("frank", seal)
            .ends(),
        (draft.scenario(message!("template-contract-objection"), request, form(90000, true)))
            .approve("bob", head)
            .approve("carol", legal)
            .act("dave", budget, ActionKind::Object)
            .ends_through(&[request, head, legal, budget]),
    ]
}

fn back_to(step: Key) -> ActionKind {
    ActionKind::SendBack { to: Some(step), straight: false }
}

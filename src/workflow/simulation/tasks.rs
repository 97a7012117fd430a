//! What can happen now, step by step: who has it, when it is due, its form and its actions.

use super::{FormField, Inputs, Offer, Person, SimulatedCase, Simulator};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::machine::{Answers, OpenEvent, Readiness};
use crate::workflow::approval::{ActionKind, COUNTERSIGNED, Who};
use crate::workflow::engine::{Phase, Record};

/// A current step, or the initial or the global actions.
pub struct OpenTask {
    pub node: Key,
    pub title: Message,
    /// Who has the step. Empty if anyone does.
    pub holder: Message,
    pub due: Option<Message>,
    pub is_overdue: bool,
    /// The fields of the actions that the caller may take.
    pub form: Vec<FormField>,
    /// Those who could do what the caller cannot.
    pub others: Vec<Person>,
    /// The caller has none of its own actions, though perhaps one such as a recall.
    pub is_for_others: bool,
    /// The caller has its role, but made the request.
    pub bars_requester: bool,
    pub actions: Vec<OpenAction>,
}

pub struct OpenAction {
    pub event: OpenEvent,
    pub kind: ActionKind,
}

impl Simulator {
    /// In the order of the file, with the global actions last.
    pub fn open_tasks(&self, case: &SimulatedCase, inputs: &Inputs, answers: &Answers) -> Vec<OpenTask> {
        let (mut offers, is_plain) = (self.shown_offers(case, inputs, answers), self.is_approval());
        offers.sort_by_key(|offer| offer.step.unwrap_or(usize::MAX));
        offers
            .chunk_by(|one, next| one.step == next.step)
            .map(|it| self.open_task(it, case, inputs, is_plain))
            .collect()
    }

    /// The answers are the user's own, and not those that the case remembers.
    pub(super) fn shown_offers(&self, case: &SimulatedCase, inputs: &Inputs, answers: &Answers) -> Vec<Offer> {
        let mut offers = self.offers(&case.unanswered(), &inputs.query(case, answers));
        self.hide_idle_helpers(&mut offers);
        offers
    }

    /// Drops the actions that a switch needs only now and then, while they are not available.
    pub(super) fn hide_idle_helpers(&self, offers: &mut Vec<Offer>) {
        if self.is_approval() {
            offers.retain(|offer| offer.available != Ok(false) || !self.is_helper(offer));
        }
    }

    pub(super) fn open_event(&self, offer: &Offer, case: &SimulatedCase, is_plain: bool) -> OpenEvent {
        let action = &self.program.actions[offer.action];
        let shared_node = if case.case.phase == Phase::Created { Key::START } else { Key::ANYWHERE };
        OpenEvent {
            id: action.id,
            name: action.name.clone(),
            readiness: offer.readiness(),
            reason: self.availability(offer, case, is_plain),
            row: (offer.step.map_or(shared_node, |step| self.program.steps[step].key), action.key),
        }
    }

    /// Its owner, or else its role. Empty if it is for anyone.
    pub(super) fn holder(&self, record: &Record) -> Message {
        match (self.owner(record), self.task(record.step)) {
            (Some(owner), _) if self.has_status(record, COUNTERSIGNED) => message!("task-approved-by", owner = owner),
            (Some(owner), _) => owner.into(),
            (None, Some(task)) if task.who != Who::Anyone => self.approvals().who_words(&task.who),
            (None, _) => Message::default(),
        }
    }

    pub(super) fn has_status(&self, record: &Record, status: &str) -> bool {
        *self.program.symbols.text(record.status) == *status
    }

    /// `offers` are those of one node.
    fn open_task(&self, offers: &[Offer], case: &SimulatedCase, inputs: &Inputs, is_plain: bool) -> OpenTask {
        let open = |offer| OpenAction {
            event: self.open_event(offer, case, is_plain),
            kind: self.task_action(offer).map_or(ActionKind::Other, |action| action.kind),
        };
        let actions: Vec<OpenAction> = offers.iter().map(open).collect();
        let (node, step) = (actions[0].event.row.0, offers[0].step);
        let place = case.case.current.iter().position(|record| Some(record.step) == step);
        let record = place.map(|place| &case.case.current[place]);
        let is_for_others = offers.iter().all(|offer| offer.readiness() == Readiness::Blocked || self.is_helper(offer));
        OpenTask {
            node,
            title: match step {
                Some(step) => self.program.steps[step].name.clone(),
                None if node == Key::START => message!("start-case"),
                None => message!("any-step-heading"),
            },
            holder: record.map(|record| self.holder(record)).unwrap_or_default(),
            due: place.and_then(|place| case.clock.due_words(place)),
            is_overdue: place.is_some_and(|place| case.clock.is_overdue(place)),
            form: self.form_of_offers(offers),
            others: self.others(offers, record, case, inputs),
            is_for_others,
            bars_requester: is_for_others && offers.iter().any(|offer| self.bars_requester(offer)),
            actions,
        }
    }

    fn others(&self, offers: &[Offer], record: Option<&Record>, case: &SimulatedCase, inputs: &Inputs) -> Vec<Person> {
        let owner = record.and_then(|record| self.owner(record));
        // Once the step has an owner, its role no longer says who acts.
        let replaced = record.filter(|_| owner.is_some()).and_then(|record| self.task(record.step)).map(|it| &it.who);
        let mut others = Vec::from_iter(owner.map(|owner| self.person_called(owner, case, inputs)));
        for offer in offers.iter().filter(|offer| offer.readiness() == Readiness::Blocked) {
            let roles = self.task_action(offer).map_or(&[][..], |action| &action.by);
            for person in
                roles.iter().filter(|who| replaced != Some(who)).filter_map(|who| self.person(who, case, inputs))
            {
                if !others.contains(&person) {
                    others.push(person);
                }
            }
        }
        others.retain(|person| !inputs.is_acting_as(person));
        others
    }

    fn is_helper(&self, offer: &Offer) -> bool {
        self.task_action(offer).is_some_and(|action| action.kind.is_helper())
    }
}

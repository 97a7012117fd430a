//! Someone to act as for each role. Nobody's directory is known, so a group gets a made-up member.

use super::{Inputs, SimulatedCase, Simulator};
use crate::base::message::{Message, message};
use crate::workflow::approval::Who;
use crate::workflow::engine::{Record, Symbol};

/// By the place of the role. The first is the requester's.
const NAMES: [&str; 12] =
    ["alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi", "ivan", "judy", "kim", "leo"];

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub name: String,
    pub groups: Vec<String>,
    /// `None` for someone who has a task but no role.
    pub role: Option<Who>,
}

pub(super) fn made_up_name(place: usize) -> String {
    let (name, round) = (NAMES[place % NAMES.len()], place / NAMES.len());
    if round == 0 { name.to_owned() } else { format!("{name}{}", round + 1) }
}

impl Simulator {
    /// Such as "bob (Managers)".
    pub fn person_words(&self, person: &Person) -> Message {
        match self.role_words(person) {
            Some(role) if role != Message::from(&person.name) => {
                message!("person-in-role", name = person.name, role = role)
            }
            _ => Message::from(&person.name),
        }
    }

    pub(super) fn role_words(&self, person: &Person) -> Option<Message> {
        person.role.as_ref().map(|who| self.approvals().who_words(who))
    }

    /// One for each role that is known to be someone in this case.
    pub fn cast(&self, case: &SimulatedCase, inputs: &Inputs) -> Vec<Person> {
        let roles = self.approvals().roles.iter().enumerate();
        roles.filter_map(|(place, _)| self.in_role(place, case, inputs)).collect()
    }

    pub(super) fn person(&self, who: &Who, case: &SimulatedCase, inputs: &Inputs) -> Option<Person> {
        self.in_role(self.approvals().role_index(who)?, case, inputs)
    }

    /// With the role and the group that the cast gives this name.
    pub(super) fn person_called(&self, name: String, case: &SimulatedCase, inputs: &Inputs) -> Person {
        let known = self.cast(case, inputs).into_iter().find(|person| person.name == name);
        known.unwrap_or(Person { name, groups: Vec::new(), role: None })
    }

    /// `None` if it has none, or one that only the application knows.
    pub(super) fn owner(&self, record: &Record) -> Option<String> {
        let symbols = &self.program.symbols;
        (record.owner != Symbol::NONE && !symbols.is_unknown(record.owner))
            .then(|| symbols.text(record.owner).to_string())
    }

    fn in_role(&self, place: usize, case: &SimulatedCase, inputs: &Inputs) -> Option<Person> {
        let (approvals, mut groups) = (self.approvals(), Vec::new());
        let who = &approvals.roles[place].who;
        let holder = || {
            let is_theirs = |record: &&Record| self.task(record.step).is_some_and(|task| task.who == *who);
            case.case.current.iter().filter(is_theirs).find_map(|record| self.owner(record))
        };
        let name = match who {
            Who::Requester => case.starter.clone().unwrap_or_else(|| made_up_name(0)),
            Who::Person(name) => name.clone(),
            Who::Group(group) => {
                groups.push(group.clone());
                let is_requester = case.starter == Some(made_up_name(place));
                made_up_name(if is_requester { place + NAMES.len() * approvals.roles.len() } else { place })
            }
            Who::Field(field) => self.datum(case, field)?.as_str()?.to_owned(),
            Who::Supplied(input) => inputs.value(input).map(str::to_owned).or_else(holder)?,
            Who::Anyone | Who::DidStep(_) | Who::Sender | Who::Other(_) => holder()?,
        };
        Some(Person { name, groups, role: Some(who.clone()) })
    }
}

impl Inputs {
    pub fn act_as(&mut self, person: &Person) {
        (self.caller, self.groups) = (person.name.clone(), person.groups.join(", "));
    }

    pub fn is_acting_as(&self, person: &Person) -> bool {
        self.caller.trim() == person.name && person.groups.iter().all(|group| self.group_names().contains(group))
    }
}

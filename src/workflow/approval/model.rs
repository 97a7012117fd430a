//! What a workflow says about who does what.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::order::Order;
use super::scripts;
use crate::base::key::Key;
use crate::base::message::Message;
use crate::workflow::join_rule::Quorum;
use crate::workflow::{Combine, Target};

const HOUR: i64 = 3_600_000;
const DAY: i64 = 24 * HOUR;

#[derive(Clone, Debug, Default)]
pub struct Approvals {
    pub fields: Vec<Field>,
    /// The requester, the declared roles, and then the others in use.
    pub roles: Vec<Role>,
    /// One for each step, in the order of the file.
    pub tasks: Vec<Task>,
    pub countersigns: Vec<Countersign>,
    /// The initial actions.
    pub start: Vec<TaskAction>,
    /// The global actions.
    pub anywhere: Vec<TaskAction>,
    pub(super) order: Arc<Order>,
    /// For each step and each of its own actions, the position in `tasks`.
    pub(super) task_places: Arc<FxHashMap<Key, usize>>,
    /// For each part of a countersign, the position in `countersigns`.
    pub(super) countersign_places: FxHashMap<Key, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Of the input, and of the case data that keeps it.
    pub name: String,
    pub label: String,
    pub kind: FieldKind,
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldKind {
    Text,
    Number,
    Date,
    YesNo,
    Choice,
    Person,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Optional,
    Required,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldUse {
    pub name: String,
    pub usage: Usage,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Who {
    #[default]
    Anyone,
    /// Whoever started the case.
    Requester,
    Person(String),
    Group(String),
    /// The person in the field of this name.
    Field(String),
    /// Whoever approved this step last.
    DidStep(Key),
    /// The person that the application passes under this name, such as the requester's manager.
    Supplied(String),
    /// Whoever sent the case here.
    Sender,
    /// An owner expression that is none of the above. Empty if no result gives one.
    Other(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Role {
    pub who: Who,
    /// `None` for a role that is in use but not declared.
    pub label: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub key: Key,
    pub name: Message,
    pub kind: TaskKind,
    pub who: Who,
    /// Only `who` can approve.
    pub restricted: bool,
    pub never_requester: bool,
    pub due: Option<Due>,
    /// The due date is an expression.
    pub has_computed_due: bool,
    pub fields: Vec<FieldUse>,
    /// Whoever approved can take the case back until the next step acts.
    pub recall: bool,
    pub actions: Vec<TaskAction>,
    /// Where its approval leads. A signer has none: those are its countersign's.
    pub routes: Vec<Route>,
    pub countersign: Option<Key>,
    /// Results name `who` as the owner. Otherwise only conditions do.
    pub(super) has_owner: bool,
    /// The status that the step is opened with.
    pub(super) status: String,
    /// The recall is one that we write and keep up.
    pub(super) has_own_recall: bool,
    /// Its role or due date is in a meta, for want of a result or condition to hold it.
    pub(super) is_parked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    Human,
    Automatic,
    /// A step without actions.
    End,
    /// The automatic step in which a countersign comes to its result.
    Decision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Switch {
    Approve,
    Reject,
    Object,
    SendBack,
    HandOver,
    /// Both before and after.
    AddSigner,
    AddSignerBefore,
    AddSignerAfter,
    Recall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SendBack {
    /// A step or a countersign.
    pub to: Key,
    /// From there the case comes straight back, past the steps between.
    pub straight: bool,
}

/// Counted from the case's arrival in the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Due {
    pub milliseconds: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TaskAction {
    pub key: Key,
    pub name: Message,
    pub kind: ActionKind,
    /// Empty if anyone can take it.
    pub by: Vec<Who>,
    /// Its own conditions bar the requester.
    pub never_requester: bool,
    /// It has conditions that are not about who acts.
    pub has_other_conditions: bool,
    /// It was recognised by what it does, and is not written as we write it.
    pub(super) is_foreign: bool,
    pub(super) is_automatic: bool,
    /// A common action, which other steps may have too.
    pub(super) is_shared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// The step's way onward, whatever it is called.
    Approve,
    Reject,
    Object,
    Cancel,
    SendBack {
        to: Option<Key>,
        straight: bool,
    },
    HandOver,
    AddSignerBefore,
    AddSignerAfter,
    /// It stands in the step after `to`, or in `to` itself while a countersign waits for its other signers.
    Recall {
        to: Option<Key>,
    },
    /// Of a signer who was added before, and returns the task.
    Sign,
    /// Of a requester who is given a task that they may not do, and names someone else.
    StandIn,
    /// Of a signer in turn, who leaves the decision to the next.
    Pass,
    /// Ends the case when a countersign has too many objections.
    Conclude,
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Of the result.
    pub key: Key,
    pub when: When,
    /// A step, a countersign, or a split or join that is no part of one.
    pub to: Option<Key>,
    pub finishes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum When {
    Otherwise,
    Rule(Rule),
    /// Conditions that are not tests of fields.
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub combine: Combine,
    pub tests: Vec<Test>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub field: String,
    pub operator: Operator,
    /// A number as typed, a date such as 2027-03-01, `true` or `false`, or a text.
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Is,
    IsNot,
    Over,
    AtLeast,
    Under,
    AtMost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Countersign {
    /// Its decision step, or its join if it has none.
    pub key: Key,
    pub name: Message,
    pub signers: Vec<Key>,
    pub signing: Signing,
    pub split: Option<Key>,
    pub join: Option<Key>,
    /// The split, or the first of the signers in turn.
    pub entry: Key,
    pub routes: Vec<Route>,
    /// The result by which an objection sends the case back.
    pub objection_wire: Option<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signing {
    pub quorum: Quorum,
    pub in_turn: bool,
    pub objection: Objection,
    /// One objection is enough. Otherwise they count only once the quorum is out of reach.
    pub veto: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    Ends,
    SendsBack(Key),
}

impl Approvals {
    pub fn task(&self, step: Key) -> Option<&Task> {
        self.tasks.get(*self.task_places.get(&step)?).filter(|task| task.key == step)
    }

    /// By its own key, or that of a signer, its split or its join.
    pub fn countersign(&self, member: Key) -> Option<&Countersign> {
        self.countersigns.get(*self.countersign_places.get(&member)?)
    }

    /// With the step that has it, unless it is initial or global.
    pub fn action(&self, key: Key) -> Option<(Option<&Task>, &TaskAction)> {
        match self.task_places.get(&key).and_then(|place| self.tasks.get(*place)) {
            Some(task) => Some((Some(task), task.actions.iter().find(|action| action.key == key)?)),
            None => Some((None, self.start.iter().chain(&self.anywhere).find(|action| action.key == key)?)),
        }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn withdraw(&self) -> Option<&TaskAction> {
        self.anywhere.iter().find(|action| action.kind == ActionKind::Cancel)
    }

    pub fn role_index(&self, who: &Who) -> Option<usize> {
        self.roles.iter().position(|role| role.who == *who)
    }

    /// The fields that the action takes as inputs.
    pub fn form(&self, action: Key) -> Vec<(&Field, Usage)> {
        let Some((Some(task), _)) = self.action(action).filter(|(_, action)| action.kind.takes_form()) else {
            return Vec::new();
        };
        task.fields.iter().filter_map(|used| Some((self.field(&used.name)?, used.usage))).collect()
    }

    /// The steps with people, and the countersigns, that a case can pass before this one. The first comes first.
    pub fn earlier(&self, node: Key) -> Vec<Key> {
        let own = self.countersign(node);
        let start = own.filter(|own| own.key == node).map_or(node, |own| own.entry);
        let mut found = Vec::new();
        for step in self.order.before(start) {
            let place = match self.countersign(step) {
                Some(other) if own.is_none_or(|own| own.key != other.key) => other.key,
                _ => step,
            };
            let is_human = self.task(step).is_some_and(|task| task.kind == TaskKind::Human);
            if is_human && found.last() != Some(&place) {
                found.push(place);
            }
        }
        found
    }

    /// The step or countersign that a wire with this target enters, or else the split or join.
    pub fn node(&self, target: Target) -> Option<Key> {
        let key = self.order.key(target)?;
        Some(self.countersign(key).filter(|block| block.entry == key).map_or(key, |block| block.key))
    }

    pub(super) fn task_mut(&mut self, step: Key) -> Option<&mut Task> {
        self.tasks.get_mut(*self.task_places.get(&step)?).filter(|task| task.key == step)
    }

    pub(super) fn countersign_mut(&mut self, member: Key) -> Option<&mut Countersign> {
        self.countersigns.get_mut(*self.countersign_places.get(&member)?)
    }

    /// The countersign, if it has a decision step and so is ours to write.
    pub(super) fn own_countersign(&self, member: Key) -> Option<&Countersign> {
        self.countersign(member).filter(|block| block.has_decision())
    }

    pub(in crate::workflow) fn is_in_own_countersign(&self, member: Key) -> bool {
        self.own_countersign(member).is_some()
    }

    pub(super) fn signers<'a>(&'a self, block: &'a Countersign) -> impl Iterator<Item = &'a Task> {
        block.signers.iter().filter_map(|signer| self.task(*signer))
    }

    pub(super) fn all_actions(&self) -> impl Iterator<Item = &TaskAction> {
        self.start.iter().chain(self.tasks.iter().flat_map(|task| &task.actions)).chain(&self.anywhere)
    }

    /// To be called when a countersign has gained or lost a part.
    pub(super) fn index_countersigns(&mut self) {
        let blocks = self.countersigns.iter().enumerate();
        self.countersign_places = blocks.flat_map(|(place, it)| it.parts().map(move |part| (part, place))).collect();
    }

    /// Puts one role in the place of another, wherever it is used.
    pub(super) fn replace_role(&mut self, old: &Who, new: &Who) {
        for task in &mut self.tasks {
            if task.who == *old {
                task.set_who(new.clone());
            }
        }
        let of_steps = self.tasks.iter_mut().flat_map(|task| &mut task.actions);
        for action in of_steps.chain(&mut self.start).chain(&mut self.anywhere) {
            action.replace_role(old, new);
        }
    }
}

impl FieldKind {
    pub const ALL: [FieldKind; 6] =
        [FieldKind::Text, FieldKind::Number, FieldKind::Date, FieldKind::YesNo, FieldKind::Choice, FieldKind::Person];

    /// The usual one comes first.
    pub fn operators(self) -> &'static [Operator] {
        use Operator::*;
        match self {
            FieldKind::Number | FieldKind::Date => &[Over, AtLeast, Under, AtMost, Is, IsNot],
            FieldKind::Text | FieldKind::Choice | FieldKind::Person => &[Is, IsNot],
            FieldKind::YesNo => &[Is],
        }
    }
}

impl Who {
    /// Whether it is one person, who can be a step's owner.
    pub fn is_one_person(&self) -> bool {
        !matches!(self, Who::Anyone | Who::Group(_))
    }

    /// Whether a condition can tell them anywhere, and not only as the owner of a step.
    pub fn can_be_tested(&self) -> bool {
        !matches!(self, Who::Supplied(_) | Who::Sender | Who::Other(_))
    }
}

impl Task {
    pub fn has(&self, switch: Switch) -> bool {
        match switch {
            Switch::Recall => self.recall,
            _ => self.actions.iter().any(|action| switch.covers(action.kind)),
        }
    }

    /// Whether the switch applies to this step.
    pub fn offers(&self, switch: Switch) -> bool {
        match switch {
            Switch::Approve => matches!(self.kind, TaskKind::Human | TaskKind::End),
            Switch::Object => self.countersign.is_some(),
            _ => self.kind == TaskKind::Human,
        }
    }

    pub fn approve(&self) -> Option<&TaskAction> {
        self.actions.iter().find(|action| action.kind == ActionKind::Approve)
    }

    pub fn send_backs(&self) -> Vec<SendBack> {
        self.actions.iter().filter_map(|action| action.kind.send_back()).collect()
    }

    pub fn usage(&self, field: &str) -> Option<Usage> {
        self.fields.iter().find(|used| used.name == field).map(|used| used.usage)
    }

    /// Changes who does it, also in the actions that were restricted to them.
    pub(super) fn set_who(&mut self, who: Who) {
        for action in self.actions.iter_mut().filter(|action| action.can_be_restricted()) {
            action.replace_role(&self.who, &who);
        }
        self.never_requester &= who != Who::Requester;
        (self.has_owner, self.who) = (who.is_one_person(), who);
    }

    /// Whether the task can pass to one person, whatever its role.
    pub(super) fn can_change_hands(&self) -> bool {
        let passes_on = |action: &TaskAction| !action.is_foreign && action.kind.person_input().is_some();
        self.actions.iter().any(|action| passes_on(action) && action.kind != ActionKind::StandIn)
    }

    /// Whether it has settings that plain edits must keep true. Any other step is left as its author wrote it.
    pub(super) fn is_kept_up(&self) -> bool {
        (self.restricted && self.who != Who::Other(String::new()))
            || self.never_requester
            || self.due.is_some()
            || self.has_own_recall
            || self.is_parked
            || self.can_change_hands()
            || self.kind == TaskKind::Decision
            || self.countersign.is_some_and(|_| self.has(Switch::Object))
            || self.actions.iter().any(|action| matches!(action.kind, ActionKind::SendBack { straight: true, .. }))
    }
}

impl Switch {
    pub(super) fn covers(self, kind: ActionKind) -> bool {
        matches!(
            (self, kind),
            (Switch::Approve, ActionKind::Approve)
                | (Switch::Reject, ActionKind::Reject)
                | (Switch::Object, ActionKind::Object)
                | (Switch::SendBack, ActionKind::SendBack { .. })
                | (Switch::HandOver, ActionKind::HandOver)
                | (Switch::AddSigner | Switch::AddSignerBefore, ActionKind::AddSignerBefore)
                | (Switch::AddSigner | Switch::AddSignerAfter, ActionKind::AddSignerAfter)
        )
    }
}

impl Due {
    pub fn new(days: u32, hours: u32) -> Due {
        Due { milliseconds: i64::from(days) * DAY + i64::from(hours) * HOUR }
    }

    pub fn days(self) -> u32 {
        u32::try_from(self.milliseconds / DAY).unwrap_or(u32::MAX)
    }

    /// Beyond the whole days.
    pub fn hours(self) -> u32 {
        u32::try_from(self.milliseconds % DAY / HOUR).unwrap_or(0)
    }

    /// Beyond the whole hours.
    pub(super) fn seconds(self) -> i64 {
        self.milliseconds % HOUR / 1000
    }
}

impl TaskAction {
    /// One that is still to be written.
    pub(super) fn new(kind: ActionKind, by: Vec<Who>) -> TaskAction {
        TaskAction {
            key: Key::fresh(),
            name: kind.label(),
            kind,
            by,
            never_requester: false,
            has_other_conditions: false,
            is_foreign: false,
            is_automatic: false,
            is_shared: false,
        }
    }

    /// Whether who takes it can be chosen, for itself or with its step.
    pub fn can_be_restricted(&self) -> bool {
        !self.is_automatic && !self.is_shared && !self.kind.is_helper() && !self.is_generated()
    }

    /// Whether it comes and goes with the switches that need it.
    pub(super) fn is_generated(&self) -> bool {
        !self.is_foreign && (self.kind.is_helper() || matches!(self.kind, ActionKind::Recall { .. }))
    }

    fn replace_role(&mut self, old: &Who, new: &Who) {
        let Some(at) = self.by.iter().position(|who| who == old).filter(|_| old != new) else { return };
        if *new == Who::Anyone {
            self.by.clear();
        } else if self.by.contains(new) {
            self.by.remove(at);
        } else {
            self.by[at] = new.clone();
        }
    }
}

impl ActionKind {
    /// Whether it is there only because a switch needs it.
    pub fn is_helper(&self) -> bool {
        use ActionKind::*;
        matches!(self, Recall { to: Some(_) } | Sign | StandIn | Pass | Conclude)
    }

    /// The input that names the person who gets the task.
    pub fn person_input(&self) -> Option<&'static str> {
        match self {
            ActionKind::HandOver | ActionKind::StandIn => Some(scripts::HAND_OVER_TO),
            ActionKind::AddSignerBefore | ActionKind::AddSignerAfter => Some(scripts::SIGNER),
            _ => None,
        }
    }

    pub(super) fn takes_form(self) -> bool {
        matches!(self, ActionKind::Approve | ActionKind::AddSignerAfter)
    }

    pub(super) fn send_back(self) -> Option<SendBack> {
        let ActionKind::SendBack { to, straight } = self else { return None };
        Some(SendBack { to: to?, straight })
    }
}

impl Countersign {
    /// How many approvals it takes.
    pub fn needed(&self) -> usize {
        match self.signing.quorum {
            Quorum::All => self.signers.len(),
            Quorum::Any => 1,
            Quorum::AtLeast(count) => count.min(self.signers.len()).max(1),
        }
    }

    /// Its own key, the signers, the split and the join.
    pub fn parts(&self) -> impl Iterator<Item = Key> {
        let join = self.join.filter(|join| *join != self.key);
        [self.key].into_iter().chain(self.signers.iter().copied()).chain(self.split).chain(join)
    }

    pub(super) fn has_decision(&self) -> bool {
        self.join != Some(self.key)
    }
}

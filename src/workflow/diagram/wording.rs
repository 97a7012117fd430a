//! The words of a workflow's Overview. Scripts, expressions, ids and the engine's own statuses are left to the Detail view.

use crate::base::key::Key;
use crate::base::message::{Language, Message, id, message, one_line, tr};
use crate::script::template;
use crate::workflow::approval::{self, ActionKind, Approvals, Route, Switch, Task, TaskAction, TaskKind, When, Who};
use crate::workflow::builtin::{Builtin, Scope};
use crate::workflow::join_rule::{JoinRule, Quorum};
use crate::workflow::{Action, Call, Condition, Group, Outcome, Part, QUEUED, Step, UNDERWAY, Workflow, describe};

pub struct Wording<'a> {
    pub workflow: &'a Workflow,
    pub approvals: &'a Approvals,
    pub language: Language,
}

impl Wording<'_> {
    /// With the last word of each `${…}` in its place.
    pub fn words(&self, message: &Message) -> String {
        let text = one_line(&self.language.words(message));
        let holes =
            template::names(&text).map(|name| (format!("${{{name}}}"), name.rsplit('.').next().unwrap_or(name)));
        holes.fold(text.clone(), |text, (hole, word)| text.replace(&hole, word))
    }

    /// A step's name, or what a split or a join does.
    pub fn node(&self, part: Part<'_>) -> String {
        self.words(&match part {
            Part::Split(_) => message!("overview-split"),
            Part::Join(join) => match JoinRule::of(join, self.workflow.dialect).map(|rule| rule.quorum) {
                Some(Quorum::All) => message!("overview-join-all"),
                Some(Quorum::Any) => message!("overview-join-any"),
                Some(Quorum::AtLeast(count)) => message!("overview-join-at-least", count = count),
                None => message!("overview-join-other"),
            },
            _ => describe::part(part),
        })
    }

    /// The name of the node at which a wire to `part` arrives.
    pub fn target(&self, part: Part<'_>) -> String {
        let block = self.approvals.countersign(part.key()).filter(|block| !block.signers.contains(&part.key()));
        block.map_or_else(|| self.node(part), |block| self.words(&block.name))
    }

    /// With who takes it, if that is not who does the step.
    pub fn action(&self, action: &Action, read: &TaskAction, task: Option<&Task>) -> String {
        let name = self.words(&read.name);
        let by = match task.filter(|_| !read.kind.is_helper()) {
            Some(task) if action.auto && task.kind == TaskKind::Human => tr!(self.language, "card-auto").into(),
            Some(task) if read.by.iter().any(|who| *who != task.who) => self.people(&read.by),
            _ => return name,
        };
        format!("{name} ({by})")
    }

    /// A step that the application's own conditions guard is not said to be open to anyone.
    pub fn who_does(&self, step: &Step, task: &Task) -> String {
        let is_guarded = |action: &Action| {
            let mut tests = action.restriction.iter().flat_map(Group::tests);
            tests.any(|call| Builtin::of(call) != Some(Builtin::Status))
        };
        let main = task.approve().and_then(|main| self.workflow.actions_of(step).find(|it| it.key == main.key));
        match task.who {
            Who::Anyone if task.never_requester => tr!(self.language, "overview-anyone-else").into(),
            Who::Anyone if main.is_some_and(is_guarded) => tr!(self.language, "overview-anyone-allowed").into(),
            _ => self.words(&self.approvals.who_words(&task.who)),
        }
    }

    /// Whether a send-back has the name that it is given at first, in any language.
    pub fn is_usual_way_back(&self, action: &Action, to: Key) -> bool {
        let usual = [Switch::SendBack.label(), message!("approval-send-back-to", step = self.approvals.name(to))];
        Language::ALL.iter().any(|language| usual.iter().any(|name| language.words(name) == action.name))
    }

    /// Such as "by the Requester". `None` if anyone can.
    pub fn by(&self, people: &[Who]) -> Option<String> {
        let has_label = |who: &Who| self.approvals.roles.iter().any(|role| role.who == *who && role.label.is_some());
        match people {
            [] => None,
            [who @ Who::Requester] if !has_label(who) => Some(tr!(self.language, "overview-by-requester").into()),
            [Who::Other(owner)] if owner.is_empty() => Some(tr!(self.language, "overview-by-owner").into()),
            _ => Some(tr!(self.language, "overview-by", who = self.people(people))),
        }
    }

    fn people(&self, people: &[Who]) -> String {
        self.words(&Message::join(people.iter().map(|who| self.approvals.who_words(who)), message!("between-any")))
    }

    /// The conditions on an action, if any are not about who takes it.
    pub fn restriction(&self, action: &Action, read: &TaskAction) -> Option<String> {
        let group = action.restriction.as_ref().filter(|_| read.has_other_conditions)?;
        Some(self.words(&self.group(group).unwrap_or_else(|| message!("overview-conditions-hold"))))
    }

    /// When `route` is the one of `routes` that is taken.
    pub fn condition(&self, routes: &[Route], route: &Route, outcome: &Outcome) -> String {
        let numbered = || match routes.iter().filter(|route| route.when != When::Otherwise).count() {
            1 => message!("overview-condition"),
            _ => {
                let number = routes.iter().take_while(|other| other.key != route.key).count() + 1;
                message!("overview-condition-numbered", number = number)
            }
        };
        let own_name = outcome.display_name.as_deref().filter(|name| !name.trim().is_empty());
        self.words(&match (own_name, &route.when) {
            (Some(name), _) => name.into(),
            (None, When::Otherwise) => message!("card-otherwise"),
            (None, When::Rule(rule)) => self.approvals.rule_words(rule),
            (None, When::Other) => outcome.conditions.as_ref().and_then(|it| self.group(it)).unwrap_or_else(numbered),
        })
    }

    /// `None` if any of its tests cannot be put in words.
    fn group(&self, group: &Group) -> Option<Message> {
        let members = group.members.iter().map(|member| match member {
            Condition::Test(call) if call.negate => Some(message!("not-test", test = self.test(call)?)),
            Condition::Test(call) => self.test(call),
            Condition::Group(inner) if group.members.len() == 1 => self.group(inner),
            Condition::Group(inner) => self.group(inner).map(describe::in_brackets),
        });
        let members: Vec<Message> = members.collect::<Option<_>>()?;
        let separator = describe::separator(self.workflow.dialect.combine(group));
        Some(if members.is_empty() { message!("always") } else { Message::join(members, separator) })
    }

    fn test(&self, call: &Call) -> Option<Message> {
        let step = match Scope::parse(call.arg("stepId")) {
            Scope::Step(id) if Builtin::of(call).is_some() => Some(describe::step(self.workflow.step(id)?)),
            _ => None,
        };
        let words = match (Builtin::of(call), step) {
            (Some(Builtin::Status), step) => {
                let step = step.unwrap_or_else(|| message!("overview-the-step"));
                match call.arg("status")?.trim() {
                    QUEUED => message!("overview-step-waits", step = step),
                    UNDERWAY => message!("overview-step-is-begun", step = step),
                    status => message!("overview-step-is", step = step, status = status),
                }
            }
            (Some(Builtin::IsOwner), Some(step)) => message!("overview-has-step", step = step),
            (Some(Builtin::IsNotOwner), Some(_)) => return None,
            _ => describe::call(call),
        };
        let is_by_id = call.script().is_some_and(|script| script.contains("getStep"));
        (!is_by_id && !words.is_empty() && words.texts().into_iter().all(is_plain)).then_some(words)
    }
}

/// Whether the step's way onward needs no name on its wire.
pub fn goes_without_saying(task: &Task, action: &Action) -> bool {
    match task.kind {
        TaskKind::Automatic => task.actions.len() == 1,
        _ => has_usual_name(action) && task.actions.iter().all(|other| other.kind != ActionKind::Other),
    }
}

/// Whether its name says no more than that the case goes on.
pub fn has_usual_name(action: &Action) -> bool {
    let usual = [id!("approval-approve"), id!("approval-submit"), id!("new-onward")];
    let names = Language::ALL.into_iter().flat_map(|language| usual.map(|id| language.label(id)));
    names.chain(["Next"]).any(|name| name.eq_ignore_ascii_case(action.name.trim()))
}

/// Whether a piece of a condition reads as words, and not as code.
fn is_plain(text: &str) -> bool {
    let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let has_call = text.match_indices('(').any(|(at, _)| text[..at].ends_with(is_name));
    let is_technical = |word: &str| ["null", QUEUED].contains(&word) || approval::is_internal(word);
    !has_call && !text.contains([';', '{', '$']) && !text.split(|letter| !is_name(letter)).any(is_technical)
}

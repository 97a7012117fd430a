//! Writes one step: its actions, who can take them, and the functions that its switches need.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::countersign::{self, Exit};
use super::{Rewrite, target_of};
use crate::base::key::Key;
use crate::base::message::Language;
use crate::workflow::approval::fields::{self, Check};
use crate::workflow::approval::guard::{self, Caller, Guard, Guards};
use crate::workflow::approval::links::{Chance, Links};
use crate::workflow::approval::roles::step_id;
use crate::workflow::approval::scripts::*;
use crate::workflow::approval::{ActionKind, Approvals, Countersign, Objection, Switch, Task, TaskAction, Who};
use crate::workflow::edit::add;
use crate::workflow::*;

/// Returns the results that are new or lead somewhere new.
pub fn write(
    workflow: &mut Workflow,
    rewrite: &Rewrite<'_>,
    task: &Task,
    all_links: &FxHashMap<Key, Links>,
    language: Language,
) -> Result<Vec<Key>, EditError> {
    let links = &all_links.get(&task.key).cloned().unwrap_or_default();
    let actions = with_helpers(task, rewrite.wanted.helpers(task, links));
    add_and_remove_actions(workflow, task, &actions, language)?;

    let Some(Part::Step(old)) = workflow.part(task.key) else { return Err(EditError::Gone) };
    let (wanted, id) = (&rewrite.wanted, old.id);
    let block = wanted.own_countersign(task.key);
    let writer = StepWriter { workflow, rewrite, wanted, task, id, links, all_links, block, language };
    let mut step = old.clone();
    for action in &mut step.actions {
        if let Some(wanted) = actions.iter().find(|wanted| wanted.key == action.key) {
            writer.write_action(Arc::make_mut(action), wanted);
        }
    }
    let lapses: Vec<String> = links.senders.iter().map(|sender| remove(Name::Sender(writer.id_of(*sender)))).collect();
    set_bookkeeping(&mut step.post_functions, &lapses);
    countersign::write_meta(workflow, &mut step, block.filter(|block| block.key == task.key));

    let targets = |step: &Step| -> Vec<(Key, Option<Target>)> {
        step.actions.iter().flat_map(|action| action.outcomes()).map(|it| (it.key, it.target())).collect()
    };
    let known = targets(old);
    let moved = targets(&step).into_iter().filter(|wire| !known.contains(wire)).map(|(key, _)| key).collect();
    if step != *old {
        *workflow.step_mut(task.key)? = step;
    }
    Ok(moved)
}

/// The task's actions with just these generated ones.
fn with_helpers(task: &Task, helpers: Vec<ActionKind>) -> Vec<TaskAction> {
    let mut actions: Vec<TaskAction> = task.actions.iter().filter(|action| !action.is_generated()).cloned().collect();
    for kind in helpers {
        let known = task.actions.iter().find(|action| action.is_generated() && action.kind == kind);
        actions.push(known.cloned().unwrap_or_else(|| TaskAction::new(kind, Vec::new())));
    }
    actions
}

fn add_and_remove_actions(
    workflow: &mut Workflow,
    task: &Task,
    wanted: &[TaskAction],
    language: Language,
) -> Result<(), EditError> {
    let Some(Part::Step(step)) = workflow.part(task.key) else { return Err(EditError::Gone) };
    let is_unwanted = |action: &Action| wanted.iter().all(|it| it.key != action.key);
    let present: Vec<Key> = workflow.actions_of(step).map(|action| action.key).collect();
    if workflow.actions_of(step).any(is_unwanted) {
        let mut uses = step.common_actions.clone();
        uses.retain(|used| !workflow.common_action(used).is_some_and(is_unwanted));
        let step = workflow.step_mut(task.key)?;
        step.actions.retain(|action| !is_unwanted(action));
        step.common_actions = uses;
    }
    for action in wanted.iter().filter(|action| !present.contains(&action.key)) {
        add::action(workflow, action.key, Home::Step(task.key), action.name.clone(), Key::fresh(), language)?;
        // Of two automatic actions the engine takes the first.
        if action.kind == ActionKind::Conclude {
            workflow.step_mut(task.key)?.actions.rotate_right(1);
        }
    }
    Ok(())
}

pub fn end_case(action: &mut Action, closing: &str) {
    action.finish = true;
    action.conditional.retain(|outcome| generated_test(outcome).is_none());
    let outcome = action.otherwise.get_or_insert_default();
    aim(outcome, None);
    (outcome.old_status, outcome.status) = (Some(closing.into()), None);
    set_bookkeeping(&mut outcome.pre_functions, &[]);
}

/// Its status, owner and due date are set later, together with those of all other results.
pub fn aim(outcome: &mut Outcome, target: Option<Target>) {
    if outcome.target() != target {
        outcome.set_target(target);
        outcome.status = None;
    }
}

/// A result that a switch needs.
#[derive(Default)]
struct Way<'a> {
    closing: &'a str,
    to: Option<Target>,
    functions: Vec<String>,
    /// For a result that stays in the step: its status and owner.
    holder: Option<(&'a str, String)>,
}

impl Way<'_> {
    fn write_to(&self, outcome: &mut Outcome) {
        aim(outcome, self.to);
        if !outcome.old_status.as_deref().is_some_and(|own| self.closing == RETURNED && own.starts_with(RETURNED)) {
            outcome.old_status = Some(self.closing.into());
        }
        let is_ours =
            |call: &Call| written_name(call).is_some() || (self.holder.is_some() && loaded_variable(call).is_some());
        set_scripts(&mut outcome.pre_functions, is_ours, &self.functions);
        if let Some((status, owner)) = &self.holder {
            (outcome.status, outcome.owner) = (Some((*status).into()), Some(owner.clone()));
        }
    }
}

/// Makes these the generated conditional results, each after its test, ahead of the author's own.
fn set_generated_ways(action: &mut Action, ways: Vec<(String, Way<'_>)>) {
    let mut old: Vec<Outcome> = action.conditional.extract_if(.., |it| generated_test(it).is_some()).collect();
    for (place, (test, way)) in ways.into_iter().enumerate() {
        let mut outcome = match old.iter().position(|known| generated_test(known) == Some(&test)) {
            Some(at) => old.remove(at),
            None => Outcome { conditions: Some(Group::of(Call::of_script(&test))), ..Outcome::default() },
        };
        way.write_to(&mut outcome);
        action.conditional.insert(place, outcome);
    }
}

struct StepWriter<'a> {
    workflow: &'a Workflow,
    rewrite: &'a Rewrite<'a>,
    wanted: &'a Approvals,
    task: &'a Task,
    id: i32,
    links: &'a Links,
    all_links: &'a FxHashMap<Key, Links>,
    /// The countersign that the step signs or decides.
    block: Option<&'a Countersign>,
    language: Language,
}

impl<'a> StepWriter<'a> {
    fn id_of(&self, step: Key) -> i32 {
        step_id(self.workflow, step)
    }

    fn target(&self, node: Key) -> Option<Target> {
        target_of(self.workflow, node)
    }

    fn way_to(&self, closing: &'a str, node: Key) -> Way<'a> {
        Way { closing, to: self.target(self.wanted.landing(node)), ..Way::default() }
    }

    /// The countersign, if the step is one of its signers.
    fn signed(&self) -> Option<&'a Countersign> {
        self.block.filter(|block| block.key != self.task.key)
    }

    fn write_action(&self, action: &mut Action, wanted: &TaskAction) {
        if wanted.can_be_restricted() {
            self.write_guard(action, wanted, None);
        }
        if wanted.is_foreign && wanted.kind != ActionKind::Approve {
            return;
        }
        self.write_inputs(action, wanted.kind);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        match wanted.kind {
            ActionKind::Approve => self.approve(action, &mut before, &mut after),
            ActionKind::Reject => end_case(action, REJECTED),
            ActionKind::Object => self.object(action, &mut before, &mut after),
            ActionKind::SendBack { to: Some(to), straight } => {
                self.leave(action, Exit::Returned(to));
                before = if straight {
                    vec![store_flag(Name::Return(self.id_of(to), self.id), true)]
                } else {
                    self.forget_returns()
                };
                after = self.forget_adder();
            }
            ActionKind::HandOver => self.give(action, HANDED_OVER, self.held_status(), HAND_OVER_TO),
            ActionKind::StandIn => {
                self.give(action, STAND_IN_NAMED, self.held_status(), HAND_OVER_TO);
                restrict(action, [guard::is_owner(), Call::of_script(&caller_is_stored(REQUESTER))]);
            }
            ActionKind::AddSignerBefore => {
                self.give(action, SIGNER_ADDED, CONSULTING, SIGNER);
                before.push(store_caller(Name::Adder(self.id)));
            }
            ActionKind::AddSignerAfter => self.give(action, SIGNER_ADDED, self.held_status(), SIGNER),
            ActionKind::Sign => {
                let adder = Name::Adder(self.id).to_string();
                let way = Way { functions: vec![load(&adder)], ..staying(SIGNED, self.held_status(), hole(&adder)) };
                way.write_to(action.otherwise.get_or_insert_default());
                restrict(action, [guard::has_status(CONSULTING), guard::is_owner()]);
                after = self.forget_adder();
            }
            ActionKind::Recall { to: Some(step) } if step == self.task.key => {
                let way = Way { closing: RECALLED, to: Some(Target::Step(SAME_STEP)), ..Way::default() };
                way.write_to(action.otherwise.get_or_insert_default());
                restrict(action, [guard::has_status(COUNTERSIGNED), guard::is_owner()]);
                before = self.count(false);
            }
            ActionKind::Recall { to: Some(sender) } => {
                self.leave(action, Exit::Recalled(sender));
                restrict(action, [Call::of_script(&caller_is_stored(Name::Sender(self.id_of(sender))))]);
            }
            ActionKind::Pass => {
                self.pass(action, wanted);
                before = [self.count(false), self.forget_own_returns()].concat();
            }
            ActionKind::Conclude => {
                action.auto = true;
                end_case(action, OBJECTED);
                restrict(action, [Call::of_script(&outcome_is(self.id, OBJECTED))]);
            }
            ActionKind::SendBack { to: None, .. }
            | ActionKind::Recall { to: None }
            | ActionKind::Cancel
            | ActionKind::Other => return,
        }
        set_bookkeeping(&mut action.pre_functions, &before);
        set_bookkeeping(&mut action.post_functions, &after);
    }

    fn write_guard(&self, action: &mut Action, wanted: &TaskAction, progress: Option<String>) {
        let task = self.task;
        let has_added_signer = task.has(Switch::AddSignerBefore);
        // A signer who was added before can turn the case down, and cannot pass it on.
        let turns_down = matches!(
            wanted.kind,
            ActionKind::Reject | ActionKind::Object | ActionKind::Cancel | ActionKind::SendBack { .. }
        );
        let statuses = [(CONSULTING, has_added_signer && !turns_down), (COUNTERSIGNED, self.wanted.stays_open(task))];
        let unless = statuses.into_iter().filter(|(_, applies)| *applies).map(|(status, _)| status).collect();

        let mut callers = Vec::new();
        let by =
            if wanted.by.is_empty() && task.who == Who::Anyone { std::slice::from_ref(&task.who) } else { &wanted.by };
        for who in by {
            if *who != task.who {
                callers.push(Caller::of(who));
            } else if task.has_owner {
                callers.push(Caller::Owner);
            } else if task.can_change_hands() {
                let held = if has_added_signer && turns_down { vec![ASSIGNED, CONSULTING] } else { vec![ASSIGNED] };
                callers.extend([Caller::Owner, Caller::Role(who.clone(), held)]);
            } else if *who != Who::Anyone {
                callers.push(Caller::of(who));
            }
        }

        let guards = Guards { workflow: self.workflow, approvals: self.wanted, step: Some(self.id) };
        let is_as_before = self.rewrite.old.action(action.key).is_some_and(|(step, old)| {
            old.by == wanted.by && step.is_some_and(|old| old.never_requester == task.never_requester)
        });
        let never_requester = if is_as_before {
            wanted.never_requester
        } else {
            task.never_requester && wanted.kind != ActionKind::Cancel && !wanted.by.contains(&Who::Requester)
        };
        guards.write(&mut action.restriction, &Guard { callers, never_requester, unless, progress });
    }

    /// The validators of its inputs, and the function that stores the fields.
    fn write_inputs(&self, action: &mut Action, kind: ActionKind) {
        let uses = if kind.takes_form() { &self.task.fields[..] } else { &[] };
        let of_fields = uses.iter().filter_map(|used| Some(self.wanted.field(&used.name)?.checks(used.usage)));
        let mut checks: Vec<Check> = of_fields.flatten().collect();
        if let Some(input) = kind.person_input() {
            checks.extend(fields::person_checks(input, self.task.never_requester));
        }
        let old = self.rewrite.old;
        let is_ours = |call: &Call| old.is_check(call) || self.wanted.is_check(call);
        let mut known: Vec<Call> = action.validators.extract_if(.., |call| is_ours(call)).collect();
        let validators = checks.iter().map(|check| {
            let script = || check.script(&self.language.words(&check.reason));
            match known.iter().position(|call| check.is_written_as(call)).map(|at| known.remove(at)) {
                Some(call) if self.rewrite.rewords => call.with("script", &script()),
                Some(call) => call,
                None => Call::of_script(&script()),
            }
        });
        action.validators.splice(0..0, validators);

        let stores = |call: &Call| old.stored_fields(call).or_else(|| self.wanted.stored_fields(call)).is_some();
        let first = action.pre_functions.iter().position(stores);
        let known = action.pre_functions.extract_if(.., |call| stores(call)).collect::<Vec<_>>().into_iter().next();
        if let Some(script) = self.wanted.store_script(uses) {
            let lines = |script: &str| script.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
            let store = match known {
                Some(call) if call.script().is_some_and(|own| lines(own) == lines(&script)) => call,
                Some(call) => call.with("script", &script),
                None => Call::of_script(&script),
            };
            action.pre_functions.insert(first.unwrap_or(0), store);
        }
    }

    fn approve(&self, action: &mut Action, before: &mut Vec<String>, after: &mut Vec<String>) {
        if self.links.is_remembered {
            before.push(store_caller(Name::Doer(self.id)));
        }
        before.extend(self.count(true));
        let sender = Vec::from_iter(self.task.has_own_recall.then(|| store_caller(Name::Sender(self.id))));
        let closing = action.otherwise.as_ref().and_then(|it| it.old_status.clone()).unwrap_or(FINISHED.into());
        let mut ways = Vec::new();
        if let Some(block) = self.block.filter(|block| block.key == self.task.key) {
            for exit in countersign::exits(self.wanted, block, self.all_links) {
                let way = match (exit, block.signing.objection) {
                    (Exit::Returned(to), _) | (Exit::Objected, Objection::SendsBack(to)) => {
                        Way { functions: self.forget_own_returns(), ..self.way_to(RETURNED, to) }
                    }
                    (Exit::Recalled(to), _) => self.way_to(RECALLED, to),
                    (Exit::Objected, Objection::Ends) => continue,
                };
                ways.push((outcome_is(self.id, &exit.name(self.workflow)), way));
            }
            if !ways.is_empty() {
                after.push(remove(Name::Outcome(self.id)));
            }
            let adding =
                self.wanted.signers(block).filter(|it| !block.signing.in_turn && it.has(Switch::AddSignerBefore));
            after.extend(adding.map(|signer| remove(Name::Adder(self.id_of(signer.key)))));
        }
        for step in &self.links.returns {
            let name = Name::Return(self.id, self.id_of(*step));
            let to = self.target(self.wanted.landing(*step));
            ways.push((flag(name), Way { closing: &closing, to, functions: vec![remove(name)], holder: None }));
        }

        let outcome = action.otherwise.get_or_insert_default();
        match self.signed() {
            Some(block) if block.signing.in_turn => {
                let (turn, done) = (block.turn(self.task.key), self.target(block.key));
                let way = |to| Way { closing: APPROVED, to, ..Way::default() };
                if let Chance::IfApproved(count) = turn.completes {
                    ways.push((self.earlier_approvals(block, count), way(done)));
                }
                let next = turn.next.filter(|_| turn.completes != Chance::Always);
                way(next.map_or(done, |next| self.target(next))).write_to(outcome);
                before.extend(sender);
            }
            Some(block) => {
                if self.wanted.stays_open(self.task) {
                    let others = block.signers.iter().filter(|it| **it != self.task.key).map(|it| self.id_of(*it));
                    let is_last = approvals_reach(&others.collect::<Vec<_>>(), block.needed() - 1);
                    ways.push((format!("!({is_last})"), staying(APPROVED, COUNTERSIGNED, CALLER.into())));
                }
                if !block.signing.veto {
                    before.push(remove(Name::Outcome(self.id_of(block.key))));
                }
                let to = block.join.and_then(|join| self.target(join));
                Way { closing: APPROVED, to, functions: sender, holder: None }.write_to(outcome);
            }
            None => {
                set_bookkeeping(&mut outcome.pre_functions, &[]);
                before.extend(sender);
            }
        }
        set_generated_ways(action, ways);
    }

    fn object(&self, action: &mut Action, before: &mut Vec<String>, after: &mut Vec<String>) {
        let Some(block) = self.signed() else { return };
        if block.signing.veto && block.signing.objection == Objection::Ends {
            return end_case(action, OBJECTED);
        }
        action.finish = false;
        *before = self.forget_own_returns();
        if block.signing.in_turn && !block.signing.veto {
            before.extend(self.count(false));
        }
        *after = self.forget_adder();
        let turn = block.turn(self.task.key);
        let onward = || Way { closing: OBJECTED, to: turn.next.and_then(|next| self.target(next)), ..Way::default() };
        let (mut ways, mut last) = (Vec::new(), self.through_decision(block, OBJECTED, Exit::Objected));
        match turn.can_decline {
            _ if block.signing.veto || !block.signing.in_turn => {}
            Chance::Always => last = onward(),
            Chance::IfApproved(count) => ways.push((self.earlier_approvals(block, count), onward())),
            Chance::Never => {}
        }
        last.write_to(action.otherwise.get_or_insert_default());
        set_generated_ways(action, ways);
    }

    fn pass(&self, action: &mut Action, wanted: &TaskAction) {
        let Some(block) = self.signed() else { return };
        let turn = block.turn(self.task.key);
        let progress = match turn.can_decline {
            Chance::IfApproved(count) => Some(self.earlier_approvals(block, count)),
            Chance::Always | Chance::Never => None,
        };
        let by = self.task.approve().map(|approve| approve.by.clone()).unwrap_or_default();
        self.write_guard(action, &TaskAction { by, ..wanted.clone() }, progress);
        let way = Way { closing: PASSED, to: turn.next.and_then(|next| self.target(next)), ..Way::default() };
        way.write_to(action.otherwise.get_or_insert_default());
    }

    /// A send-back or a recall. Among other open signers it goes by the join, which alone can close their tasks.
    fn leave(&self, action: &mut Action, exit: Exit) {
        let (closing, to) = match exit {
            Exit::Returned(to) => (RETURNED, to),
            Exit::Recalled(to) => (RECALLED, to),
            Exit::Objected => return,
        };
        let way = match self.signed().filter(|block| !block.signing.in_turn) {
            Some(block) => self.through_decision(block, closing, exit),
            None => self.way_to(closing, to),
        };
        way.write_to(action.otherwise.get_or_insert_default());
    }

    fn through_decision(&self, block: &Countersign, closing: &'a str, exit: Exit) -> Way<'a> {
        let functions = vec![store_outcome(self.id_of(block.key), &exit.name(self.workflow))];
        Way { closing, to: self.target(block.join.unwrap_or(block.key)), functions, holder: None }
    }

    /// Gives the task to the person that an input names.
    fn give(&self, action: &mut Action, closing: &str, status: &str, input: &str) {
        staying(closing, status, hole(input)).write_to(action.otherwise.get_or_insert_default());
    }

    /// The status of the task while it is with one person.
    fn held_status(&self) -> &'a str {
        if self.task.has_owner { &self.task.status } else { ASSIGNED }
    }

    /// Records whether this signer has approved, if another needs to know.
    fn count(&self, has_approved: bool) -> Vec<String> {
        let is_counted = self.signed().is_some_and(|block| countersign::counts(self.wanted, block, self.task.key));
        Vec::from_iter(is_counted.then(|| store_flag(Name::Approval(self.id), has_approved)))
    }

    fn earlier_approvals(&self, block: &Countersign, count: usize) -> String {
        let earlier = block.signers.iter().take_while(|signer| **signer != self.task.key);
        approvals_reach(&earlier.map(|signer| self.id_of(*signer)).collect::<Vec<_>>(), count)
    }

    fn forget_adder(&self) -> Vec<String> {
        Vec::from_iter(self.task.has(Switch::AddSignerBefore).then(|| remove(Name::Adder(self.id))))
    }

    fn forget_own_returns(&self) -> Vec<String> {
        self.links.returns.iter().map(|step| remove(Name::Return(self.id, self.id_of(*step)))).collect()
    }

    /// A case that goes further back must not skip steps when it comes here again.
    fn forget_returns(&self) -> Vec<String> {
        let mut functions = self.forget_own_returns();
        if let Some((block, links)) = self
            .signed()
            .filter(|block| block.signing.in_turn)
            .and_then(|block| Some((block, self.all_links.get(&block.key)?)))
        {
            functions
                .extend(links.returns.iter().map(|it| remove(Name::Return(self.id_of(block.key), self.id_of(*it)))));
        }
        functions
    }
}

fn staying<'a>(closing: &'a str, status: &'a str, owner: String) -> Way<'a> {
    Way { closing, to: Some(Target::Step(SAME_STEP)), functions: Vec::new(), holder: Some((status, owner)) }
}

/// For an action whose conditions never change, so that what its author adds to them stays.
fn restrict(action: &mut Action, conditions: impl IntoIterator<Item = Call>) {
    action.restriction.get_or_insert_with(|| guard::all_of(conditions));
}

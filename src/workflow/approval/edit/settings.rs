//! Who does a step, and what they can do.

use super::{Editor, Refusal, Setting};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::script::template;
use crate::workflow::approval::write::Rewrite;
use crate::workflow::approval::*;
use crate::workflow::edit::handover;
use crate::workflow::{EditError, Part, Workflow};

impl Editor<'_> {
    pub(super) fn set(&mut self, steps: &[Key], setting: &Setting) -> Result<(), EditError> {
        let approvals = self.workflow.approvals();
        let signers = |key: &Key| approvals.countersign(*key).filter(|it| it.key == *key).map(|it| it.signers.clone());
        let steps: Vec<Key> = steps.iter().flat_map(|key| signers(key).unwrap_or(vec![*key])).collect();
        let mut setting = setting.clone();
        // These need a decision step to close the other signers' tasks, or to find the way back.
        if let Setting::SendBacks(backs) = &mut setting {
            for back in backs.iter_mut().filter(|back| back.straight) {
                if self.workflow.approvals().countersign(back.to).is_some_and(|block| !block.has_decision()) {
                    back.to = self.adopt(back.to)?;
                }
            }
        }
        if matches!(
            setting,
            Setting::SendBacks(_) | Setting::Switch(Switch::Object | Switch::SendBack | Switch::Recall, true)
        ) {
            for step in &steps {
                if self.workflow.approvals().countersign(*step).is_some() {
                    self.adopt(*step)?;
                }
            }
        }
        if setting == Setting::Switch(Switch::Approve, true) {
            return steps.iter().try_for_each(|step| self.add_approval(*step));
        }
        self.change(|rewrite, workflow| {
            let refusals: Vec<EditError> =
                steps.iter().filter_map(|it| set(rewrite, workflow, *it, &setting).err()).collect();
            refusals.first().filter(|_| refusals.len() == steps.len()).cloned().map_or(Ok(()), Err)
        })
    }

    pub(super) fn allow(&mut self, key: Key, who: &Who, allowed: bool) -> Result<(), EditError> {
        self.change(|Rewrite { wanted, .. }, _| {
            let (task, action) = wanted.action(key).ok_or(EditError::Gone)?;
            if !action.can_be_restricted() {
                return Err(Refusal::FixedAction(action.name.clone()).into());
            }
            let (own, mut by) = (task.map(|task| &task.who).filter(|own| **own != Who::Anyone), action.by.clone());
            // Before the case starts, it has no requester and no fields.
            let is_known = matches!(who, Who::Person(_) | Who::Group(_)) || wanted.start.iter().all(|it| it.key != key);
            match (who, allowed) {
                (Who::Anyone, true) => by.clear(),
                (Who::Anyone, false) if by.is_empty() => by.push(own.ok_or(Refusal::NobodyLeft)?.clone()),
                (_, true) if own != Some(who) && !(who.can_be_tested() && is_known) => {
                    return Err(Refusal::OnlyAsOwner(wanted.who_words(who)).into());
                }
                (_, true) if !by.contains(who) => by.insert(if own == Some(who) { 0 } else { by.len() }, who.clone()),
                (_, false) if by == [who.clone()] => return Err(Refusal::NobodyLeft.into()),
                (_, false) => by.retain(|other| other != who),
                (_, true) => {}
            }
            if allowed {
                check_role(wanted, who)?;
            }
            let of_steps = wanted.tasks.iter_mut().flat_map(|task| &mut task.actions);
            let mut all = of_steps.chain(&mut wanted.start).chain(&mut wanted.anywhere);
            all.find(|action| action.key == key).ok_or(EditError::Gone)?.by = by;
            Ok(())
        })
    }

    pub(super) fn set_withdraw(&mut self, who: Option<&Who>) -> Result<(), EditError> {
        self.change(|Rewrite { wanted, .. }, _| {
            let known = wanted.anywhere.iter().position(|action| action.kind == ActionKind::Cancel);
            let Some(who) = who else {
                wanted.anywhere.retain(|action| action.kind != ActionKind::Cancel);
                return Ok(());
            };
            check_role(wanted, who)?;
            if !who.can_be_tested() {
                return Err(Refusal::OnlyAsOwner(wanted.who_words(who)).into());
            }
            let by = roles_of(who);
            match known {
                Some(place) => wanted.anywhere[place].by = by,
                None => wanted.anywhere.push(TaskAction::new(ActionKind::Cancel, by)),
            }
            Ok(())
        })
    }
}

/// As an action's `by`.
fn roles_of(who: &Who) -> Vec<Who> {
    Vec::from_iter(Some(who.clone()).filter(|who| *who != Who::Anyone))
}

pub(super) fn check_role(approvals: &Approvals, who: &Who) -> Result<(), EditError> {
    let is_plain = |name: &str| !name.trim().is_empty() && !template::has_holes(name);
    match who {
        // The engine's loader refuses an owner with one of these.
        Who::Person(name) if !is_plain(name) || name.contains(['&', '<', '"']) => {
            Err(Refusal::BadPerson(name.clone()).into())
        }
        Who::Group(name) if !is_plain(name) => Err(Refusal::BadPerson(name.clone()).into()),
        Who::Supplied(name) if !name.split('.').all(fields::is_name) => Err(Refusal::BadName(name.clone()).into()),
        Who::Supplied(name) if fields::is_reserved(name) || approvals.field(name).is_some() => {
            Err(Refusal::NameTaken(name.clone()).into())
        }
        Who::Field(name) if approvals.role_index(who).is_none() => match approvals.field(name) {
            Some(field) if field.kind == FieldKind::Person => Ok(()),
            Some(field) => Err(Refusal::NotAPersonField(field.label.clone()).into()),
            None => Err(Refusal::NoSuchField(name.clone()).into()),
        },
        Who::DidStep(step) => match approvals.task(*step).ok_or(EditError::Gone)? {
            task if task.approve().is_some_and(|approve| !approve.is_shared) => Ok(()),
            task => Err(Refusal::NeedsApproval(task.name.clone()).into()),
        },
        _ => Ok(()),
    }
}

/// A step that waits for the person in a field needs that field filled in.
pub(super) fn require_person(wanted: &mut Approvals, who: &Who) {
    let Who::Field(name) = who else { return };
    for used in wanted.tasks.iter_mut().flat_map(|task| &mut task.fields).filter(|used| used.name == *name) {
        used.usage = Usage::Required;
    }
}

/// Changes nothing if it refuses.
pub(super) fn set(
    rewrite: &mut Rewrite<'_>,
    workflow: &mut Workflow,
    step: Key,
    setting: &Setting,
) -> Result<(), EditError> {
    let wanted = &rewrite.wanted;
    let mut task = wanted.task(step).ok_or(EditError::Gone)?.clone();
    let applies = match setting {
        Setting::Automatic(_) => task.kind != TaskKind::Decision && task.countersign.is_none(),
        Setting::Who(Who::DidStep(other)) if *other == step => false,
        Setting::Who(_) | Setting::Due(_) => matches!(task.kind, TaskKind::Human | TaskKind::End),
        Setting::Switch(switch, _) => task.offers(*switch),
        _ => task.kind == TaskKind::Human,
    };
    if !applies {
        return Err(Refusal::NotForStep(task.name).into());
    }
    let needs_approval = matches!(
        setting,
        Setting::Automatic(_) | Setting::Field { usage: Some(_), .. } | Setting::Switch(Switch::Recall, true)
    );
    if needs_approval && task.approve().is_none_or(|approve| approve.is_shared) {
        return Err(Refusal::NeedsApproval(task.name).into());
    }
    match setting {
        Setting::Who(who) => {
            check_role(wanted, who)?;
            let was_restricted = task.restricted;
            task.set_who(who.clone());
            if !was_restricted {
                restrict(&mut task, true);
            }
            require_person(&mut rewrite.wanted, who);
        }
        Setting::Restricted(restricted) => restrict(&mut task, *restricted),
        Setting::NeverRequester(never) => task.never_requester = *never && task.who != Who::Requester,
        Setting::Automatic(automatic) => set_automatic(rewrite, workflow, &mut task, *automatic)?,
        Setting::Due(due) => (task.due, task.has_computed_due) = (due.filter(|due| due.milliseconds > 0), false),
        Setting::Field { name, usage } => {
            wanted.field(name).ok_or_else(|| Refusal::NoSuchField(name.clone()))?;
            task.fields.retain(|used| used.name != *name);
            if let Some(usage) = *usage {
                task.fields.push(FieldUse { name: name.clone(), usage });
            }
            task.fields.sort_by_key(|used| wanted.fields.iter().position(|field| field.name == used.name));
        }
        Setting::SendBacks(backs) => set_send_backs(wanted, &mut task, backs)?,
        Setting::Switch(Switch::Recall, true) if task.recall => {}
        Setting::Switch(Switch::Recall, on) => {
            (task.recall, task.has_own_recall) = (*on, *on);
            remove_foreign_recalls(&mut rewrite.wanted, workflow, step)?;
        }
        Setting::Switch(Switch::Approve, false) if task.countersign.is_some() => {
            return Err(Refusal::SignerMustApprove.into());
        }
        Setting::Switch(switch, false) => {
            task.actions.retain(|action| !switch.covers(action.kind));
            task.has_own_recall &= task.approve().is_some();
        }
        Setting::Switch(Switch::SendBack, true) if task.has(Switch::SendBack) => {}
        Setting::Switch(Switch::SendBack, true) => {
            let first =
                wanted.earlier(step).first().copied().ok_or_else(|| Refusal::NothingEarlier(task.name.clone()))?;
            set_send_backs(wanted, &mut task, &[SendBack { to: first, straight: false }])?;
        }
        Setting::Switch(switch, true) => {
            use ActionKind::*;
            for kind in [Reject, Object, HandOver, AddSignerBefore, AddSignerAfter] {
                if switch.covers(kind) && task.actions.iter().all(|action| action.kind != kind) {
                    task.actions.push(new_action(&task, kind));
                }
            }
        }
    }
    *rewrite.wanted.task_mut(step).ok_or(EditError::Gone)? = task;
    Ok(())
}

/// For whoever does the step.
fn new_action(task: &Task, kind: ActionKind) -> TaskAction {
    TaskAction::new(kind, if task.restricted { roles_of(&task.who) } else { Vec::new() })
}

/// An action that is already restricted to others keeps them, and an approval gets the step's role beside them.
fn restrict(task: &mut Task, restricted: bool) {
    task.restricted = restricted && task.who != Who::Anyone;
    for action in task.actions.iter_mut().filter(|action| action.can_be_restricted()) {
        let is_theirs = action.by.contains(&task.who);
        if task.restricted && !is_theirs && (action.by.is_empty() || action.kind == ActionKind::Approve) {
            action.by.insert(0, task.who.clone());
        } else if !restricted && is_theirs {
            action.by.clear();
        }
    }
}

fn set_automatic(
    rewrite: &mut Rewrite<'_>,
    workflow: &mut Workflow,
    task: &mut Task,
    automatic: bool,
) -> Result<(), EditError> {
    let Some(main) = task.approve().map(|approve| approve.key) else { return Ok(()) };
    workflow.action_mut(main)?.auto = automatic;
    task.kind = if automatic { TaskKind::Automatic } else { TaskKind::Human };
    if !automatic {
        return Ok(());
    }
    task.set_who(Who::Anyone);
    task.actions.retain(|action| action.is_foreign || action.key == main);
    if let Some(action) = task.actions.iter_mut().find(|action| action.key == main) {
        action.by.clear();
    }
    task.fields.clear();
    (task.never_requester, task.has_own_recall, task.due) = (false, false, None);
    // A case that went back there would go on at once, with nobody seeing it.
    for other in &mut rewrite.wanted.tasks {
        other.actions.retain(|it| it.is_foreign || it.kind.send_back().is_none_or(|back| back.to != task.key));
    }
    for block in &mut rewrite.wanted.countersigns {
        if block.signing.objection == Objection::SendsBack(task.key) {
            block.signing.objection = Objection::Ends;
        }
    }
    Ok(())
}

/// Whether a case can be sent back to this step or countersign.
pub(super) fn check_way_back(approvals: &Approvals, to: Key) -> Result<(), EditError> {
    match approvals.task(to).map(|task| task.kind) {
        _ if approvals.countersign(to).is_some() => Ok(()),
        Some(TaskKind::Human) => Ok(()),
        Some(TaskKind::Automatic) => Err(EditError::BackToAutomatic),
        _ => Err(EditError::NotATarget),
    }
}

/// An action stays with its target if it can, and otherwise is pointed at a new one, so that it keeps its id and name.
fn set_send_backs(wanted: &Approvals, task: &mut Task, backs: &[SendBack]) -> Result<(), EditError> {
    let is_send_back = |action: &TaskAction| Switch::SendBack.covers(action.kind);
    let is_spare =
        |action: &TaskAction| backs.iter().all(|back| action.kind.send_back().is_none_or(|it| it.to != back.to));
    for back in backs {
        check_way_back(wanted, back.to)?;
        if back.to == task.key {
            return Err(Refusal::NotForStep(task.name.clone()).into());
        }
        if back.straight && wanted.task(back.to).is_some_and(|to| to.approve().is_none_or(|it| it.is_shared)) {
            return Err(Refusal::NeedsApproval(wanted.name(back.to)).into());
        }
        let kind = ActionKind::SendBack { to: Some(back.to), straight: back.straight };
        let same = task.actions.iter().position(|it| it.kind.send_back().is_some_and(|it| it.to == back.to));
        let known =
            same.or_else(|| task.actions.iter().position(|it| is_send_back(it) && is_spare(it) && !it.is_shared));
        match known.map(|place| &mut task.actions[place]) {
            Some(action) if action.kind == kind => {}
            Some(action) if action.is_shared => return Err(Refusal::FixedAction(action.name.clone()).into()),
            Some(action) => (action.kind, action.is_foreign) = (kind, false),
            None => {
                let name: Message = match task.has(Switch::SendBack) {
                    true => message!("approval-send-back-to", step = wanted.name(back.to)),
                    false => kind.label(),
                };
                task.actions.push(TaskAction { name, ..new_action(task, kind) });
            }
        }
    }
    task.actions.retain(|action| !is_send_back(action) || !is_spare(action));
    Ok(())
}

/// Removes the recalls to the step that were not written by its switch.
fn remove_foreign_recalls(wanted: &mut Approvals, workflow: &mut Workflow, step: Key) -> Result<(), EditError> {
    let is_recall = |action: &mut TaskAction| action.is_foreign && action.kind == ActionKind::Recall { to: Some(step) };
    for task in &mut wanted.tasks {
        for action in task.actions.extract_if(.., is_recall) {
            if let Some(Part::Action(_, action)) = workflow.part(action.key) {
                let action = action.clone();
                handover::forget_sender(workflow, task.key, &action)?;
            }
        }
    }
    Ok(())
}

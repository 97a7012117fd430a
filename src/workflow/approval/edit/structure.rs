//! Inserting and removing steps, conditions, countersigns and signers.

use super::settings::{self, check_way_back};
use super::{Editor, NewStep, Refusal, Setting};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::workflow::approval::read::countersign::TOGETHER;
use crate::workflow::approval::read::step_of;
use crate::workflow::approval::scripts::{self, APPROVED, COUNTERSIGN_META};
use crate::workflow::approval::upkeep;
use crate::workflow::approval::write::{Rewrite, wires};
use crate::workflow::approval::{
    ActionKind, Approvals, Countersign, Objection, Rule, Signing, Switch, TaskKind, Usage, Who,
};
use crate::workflow::edit::add;
use crate::workflow::join_rule::{JoinRule, Quorum};
use crate::workflow::{Action, Call, Edit, EditError, FINISHED, Home, Outcome, Part, Site, Target, Workflow};

/// The way onward of a new step.
#[derive(Clone, Copy, PartialEq)]
enum Onward {
    Submit,
    Approve,
    Automatic,
}

impl Onward {
    fn name(self) -> Message {
        match self {
            Onward::Submit => message!("approval-submit"),
            Onward::Approve => ActionKind::Approve.label(),
            Onward::Automatic => message!("new-onward"),
        }
    }

    fn write_to(self, action: &mut Action) {
        action.auto = self == Onward::Automatic;
        action.otherwise.get_or_insert_default().old_status =
            Some(if self == Onward::Approve { APPROVED } else { FINISHED }.into());
    }
}

impl Editor<'_> {
    pub(super) fn insert_step(&mut self, wire: Key, key: Key, kind: NewStep, name: &Message) -> Result<(), EditError> {
        let approvals = self.workflow.approvals();
        let is_first = matches!(self.wire(wire)?.0, Site::Action(Home::Initial, _));
        let (onward, usual) = match kind {
            NewStep::Automatic => (Onward::Automatic, message!("approval-new-automatic")),
            NewStep::Approval if is_first && approvals.tasks.iter().all(|task| task.who != Who::Requester) => {
                (Onward::Submit, message!("approval-new-request"))
            }
            NewStep::Approval => (Onward::Approve, message!("approval-new-step")),
        };
        let settings = match onward {
            Onward::Automatic => Vec::new(),
            Onward::Approve => vec![Setting::NeverRequester(true), Setting::Switch(Switch::Reject, true)],
            Onward::Submit => {
                let is_unused = |name: &String| approvals.tasks.iter().all(|task| task.usage(name).is_none());
                let unused = approvals.fields.iter().map(|field| field.name.clone()).filter(is_unused);
                let form = unused.map(|name| Setting::Field { name, usage: Some(Usage::Required) });
                [Setting::Who(Who::Requester)].into_iter().chain(form).collect()
            }
        };
        let name = if name.is_empty() { self.free_name(usual) } else { name.clone() };
        self.put_into(wire, key, name, onward, &settings)
    }

    pub(super) fn insert_countersign(&mut self, wire: Key, key: Key, signers: &[Key]) -> Result<(), EditError> {
        if signers.is_empty() {
            return Err(Refusal::NobodyLeft.into());
        }
        let wire = self.with_action(wire)?;
        let name = self.free_name(message!("approval-countersign"));
        self.put_into(wire, key, name.clone(), Onward::Automatic, &[])?;
        for signer in signers {
            self.add_unwired_signer(*signer, key)?;
        }
        self.change(|rewrite, workflow| {
            let wanted = &mut rewrite.wanted;
            let is_request = |step: &Key| wanted.task(*step).is_some_and(|task| task.who == Who::Requester);
            let objection =
                wanted.earlier(key).into_iter().find(is_request).map_or(Objection::Ends, Objection::SendsBack);
            let decision = wanted.task_mut(key).ok_or(EditError::Gone)?;
            decision.kind = TaskKind::Decision;
            let (signing, routes) =
                (Signing { quorum: Quorum::All, in_turn: false, objection, veto: true }, decision.routes.clone());
            let (split, join, objection_wire) = (None, None, None);
            wanted.countersigns.push(Countersign {
                key,
                name,
                signers: Vec::new(),
                signing,
                split,
                join,
                entry: key,
                routes,
                objection_wire,
            });
            wanted.index_countersigns();
            signers.iter().try_for_each(|signer| enlist(rewrite, workflow, key, *signer, true))
        })
    }

    pub(super) fn add_signer(&mut self, countersign: Key, key: Key) -> Result<(), EditError> {
        let block = self.adopt(countersign)?;
        self.add_unwired_signer(key, block)?;
        self.change(|rewrite, workflow| {
            let known = rewrite.old.countersign(block).ok_or(EditError::Gone)?;
            let objects = rewrite.old.signers(known).any(|signer| signer.has(Switch::Object));
            enlist(rewrite, workflow, block, key, objects)
        })
    }

    pub(super) fn move_signer(&mut self, signer: Key, later: bool) -> Result<(), EditError> {
        self.adopt(signer)?;
        self.change(|rewrite, _| {
            let signers = &mut rewrite.wanted.countersign_mut(signer).ok_or(EditError::Gone)?.signers;
            let at = signers.iter().position(|key| *key == signer).ok_or(EditError::Gone)?;
            let other = if later { (at + 1).min(signers.len() - 1) } else { at.saturating_sub(1) };
            signers.swap(at, other);
            // A send-back to a signer who now comes later would skip those between.
            let signers = signers.clone();
            for (place, step) in signers.iter().enumerate() {
                let actions = &mut rewrite.wanted.task_mut(*step).ok_or(EditError::Gone)?.actions;
                actions.retain(|it| it.kind.send_back().is_none_or(|back| !signers[place..].contains(&back.to)));
            }
            Ok(())
        })
    }

    pub(super) fn set_signing(&mut self, countersign: Key, signing: Signing) -> Result<(), EditError> {
        let key = self.adopt(countersign)?;
        self.change(|rewrite, workflow| {
            let old = rewrite.old.countersign(key).ok_or(EditError::Gone)?;
            if let Objection::SendsBack(to) = signing.objection {
                check_way_back(rewrite.old, to)?;
            }
            let nobody_objects = rewrite.old.signers(old).all(|signer| !signer.has(Switch::Object));
            if !signing.veto || (nobody_objects && signing.objection != old.signing.objection) {
                for signer in &old.signers {
                    settings::set(rewrite, workflow, *signer, &Setting::Switch(Switch::Object, true))?;
                }
            }
            rewrite.wanted.countersign_mut(key).ok_or(EditError::Gone)?.signing = signing;
            Ok(())
        })
    }

    pub(super) fn insert_condition(&mut self, wire: Key, key: Key, rule: &Rule) -> Result<(), EditError> {
        let conditions = Some(self.workflow.approvals().conditions_of(rule, None)?);
        let wire = self.with_action(wire)?;
        let (Site::Action(_, action), like) = self.wire(wire)? else { return Err(EditError::Gone) };
        let copies = |calls: &[Call]| calls.iter().map(Call::with_fresh_keys).collect();
        let outcome = Outcome {
            key,
            conditions,
            id: None,
            display_name: None,
            validators: copies(&like.validators),
            pre_functions: copies(&like.pre_functions),
            post_functions: copies(&like.post_functions),
            ..like.clone()
        };
        let mut action = action.clone();
        let at = action.conditional.iter().position(|it| it.key == wire).unwrap_or(action.conditional.len());
        action.conditional.insert(at, outcome);
        self.plain(vec![Edit::SetAction(action)])
    }

    pub(super) fn set_rule(&mut self, route: Key, rule: &Rule) -> Result<(), EditError> {
        let (_, outcome) = self.wire(route)?;
        let old = outcome.conditions.as_ref().ok_or(EditError::Gone)?;
        let conditions = Some(self.workflow.approvals().conditions_of(rule, Some(old))?);
        self.plain(vec![Edit::SetOutcome(Outcome { conditions, ..outcome.clone() })])
    }

    pub(super) fn remove(&mut self, key: Key) -> Result<(), EditError> {
        let (workflow, approvals) = (&*self.workflow, self.workflow.approvals());
        let (mut parts, entry, routes) = match approvals.countersign(key) {
            Some(block) if block.signers.len() > 1 && block.signers.contains(&key) => {
                return self.plain(vec![Edit::Delete(vec![key])]);
            }
            Some(block) => (block.parts().collect(), block.entry, &block.routes),
            None => (vec![key], key, &approvals.task(key).ok_or(EditError::Gone)?.routes),
        };
        let entry = workflow.part(entry).and_then(Target::of);
        let onward = routes.last().filter(|route| route.to.is_some_and(|to| !parts.contains(&to)));
        let to_gateway =
            onward.and_then(|route| route.to).is_some_and(|to| approvals.task(approvals.landing(to)).is_none());
        let (mut edits, mut ways_back) = (Vec::new(), Vec::new());
        for (site, outcome) in workflow.outcomes().filter(|(_, outcome)| outcome.target() == entry) {
            let is_inside = parts.contains(&step_of(site).unwrap_or(site.part().key()));
            let action = approvals.action(site.part().key()).map(|(_, action)| action);
            if is_inside || scripts::generated_test(outcome).is_some() {
                continue;
            } else if action
                .is_some_and(|it| matches!(it.kind, ActionKind::SendBack { .. } | ActionKind::Recall { .. }))
            {
                ways_back.push(site.part().key());
            } else if let Some(onward) = onward.filter(|_| action.is_some() || !to_gateway) {
                edits.push(Edit::Follow { outcome: outcome.key, like: onward.key });
            }
        }
        parts.extend(ways_back);
        edits.push(Edit::Delete(parts));
        self.plain(edits)
    }

    /// Gives a step that has no way onward one, which leads to the next step that nothing leads to.
    pub(super) fn add_approval(&mut self, step: Key) -> Result<(), EditError> {
        let approvals = self.workflow.approvals();
        let task = approvals.task(step).ok_or(EditError::Gone)?;
        if task.approve().is_some() {
            return Ok(());
        }
        let onward = if task.who == Who::Requester { Onward::Submit } else { Onward::Approve };
        let next = first_unentered(approvals, step);
        let (action, outcome) = (Key::fresh(), Key::fresh());
        self.plain(vec![Edit::AddAction { key: action, home: Home::Step(step), name: onward.name(), outcome }])?;
        onward.write_to(self.workflow.action_mut(action)?);
        self.workflow.forget_readings();
        let first = vec![Edit::Reorder { key: action, later: false }; self.workflow.step_mut(step)?.actions.len()];
        self.plain([first, vec![Edit::Connect { outcome, to: next }]].concat())
    }

    /// Gives the countersign a decision step if it has none, and returns that.
    pub(super) fn adopt(&mut self, member: Key) -> Result<Key, EditError> {
        let block = self.workflow.approvals().countersign(member).ok_or(EditError::Gone)?.clone();
        if block.has_decision() {
            return Ok(block.key);
        }
        let (key, wire) = (Key::fresh(), block.routes.first().ok_or(EditError::Gone)?.key);
        let name = self.free_name(block.name.clone());
        self.put_into(wire, key, name, Onward::Automatic, &[])?;
        let dialect = self.workflow.dialect;
        let join = self.workflow.join_mut(block.key)?;
        JoinRule::of(join, dialect).ok_or(EditError::Gone)?.write_to(join);
        scripts::set_meta(&mut self.workflow.step_mut(key)?.meta, COUNTERSIGN_META, Some(TOGETHER));
        self.workflow.forget_readings();
        self.change(|rewrite, _| {
            rewrite.forced.insert(key);
            Ok(())
        })?;
        Ok(key)
    }

    /// The result, unless a switch or a countersign decides where it leads.
    fn wire(&self, wire: Key) -> Result<(Site<'_>, &Outcome), EditError> {
        let Some(Part::Outcome(site, outcome)) = self.workflow.part(wire) else { return Err(EditError::Gone) };
        let (approvals, holder) = (self.workflow.approvals(), step_of(site).unwrap_or(site.part().key()));
        let action = approvals.action(site.part().key()).map(|(_, action)| action);
        let is_inside = approvals.own_countersign(holder).is_some_and(|block| block.key != holder);
        let is_switch = action.is_some_and(|it| !it.is_foreign && it.kind != ActionKind::Approve);
        if is_inside || is_switch || scripts::generated_test(outcome).is_some() {
            return Err(Refusal::GeneratedWire.into());
        }
        Ok((site, outcome))
    }

    /// The wire, or one that follows it at once, as the result of an action that goes on to a node.
    fn with_action(&mut self, wire: Key) -> Result<Key, EditError> {
        let (site, outcome) = self.wire(wire)?;
        let approvals = self.workflow.approvals();
        let step = match site {
            Site::Action(_, action) if action.finish || outcome.target().is_none() => {
                let mut edits = self.unfinishing(action)?;
                edits.extend(self.ending(wire));
                self.plain(edits)?;
                return Ok(wire);
            }
            Site::Action(..) => return Ok(wire),
            Site::Join(join) if approvals.countersign(join.key).is_some() => {
                let join = join.key;
                self.adopt(join)?
            }
            // The engine goes from a split or join only to a step, and on no condition.
            Site::Split(_) | Site::Join(_) => {
                let (key, name) = (Key::fresh(), self.free_name(message!("approval-new-automatic")));
                self.put_into(wire, key, name, Onward::Automatic, &[])?;
                key
            }
        };
        let routes = &self.workflow.approvals().task(step).ok_or(EditError::Gone)?.routes;
        routes.last().map(|route| route.key).ok_or(EditError::Gone)
    }

    /// `finish` holds for all of an action's results, so it can be moved on only from an action that has one.
    fn unfinishing(&self, action: &Action) -> Result<Vec<Edit>, EditError> {
        match action.finish {
            false => Ok(Vec::new()),
            true if action.conditional.is_empty() => {
                Ok(vec![Edit::SetAction(Action { finish: false, ..action.clone() })])
            }
            true => Err(Refusal::GeneratedWire.into()),
        }
    }

    /// Leads the wire to a new end.
    fn ending(&self, wire: Key) -> [Edit; 2] {
        let (key, name) = (Key::fresh(), self.free_name(message!("approval-new-end")));
        [Edit::AddStep { key, name }, Edit::Connect { outcome: wire, to: Some(key) }]
    }

    /// Adds a step with these settings between the result and where it led. The workflow is read only once for it.
    fn put_into(
        &mut self,
        wire: Key,
        key: Key,
        name: Message,
        onward: Onward,
        settings: &[Setting],
    ) -> Result<(), EditError> {
        let before = self.workflow.copy_with_readings();
        let (site, outcome) = self.wire(wire)?;
        let leads_nowhere = outcome.target().is_none();
        let mut edits = if let Site::Action(_, action) = site { self.unfinishing(action)? } else { Vec::new() };
        let steps = &self.workflow.steps;
        let place = match site {
            Site::Action(Home::Initial, _) => Some(0),
            Site::Action(Home::Step(from), _) => steps.iter().position(|step| step.key == from).map(|from| from + 1),
            _ => steps.iter().position(|step| outcome.target() == Some(Target::Step(step.id))),
        };
        let (action, outcome) = self.add_unwired(key, &name, onward, place)?;
        if !edits.is_empty() {
            self.workflow.action_mut(action)?.finish = true;
        } else if leads_nowhere {
            edits.extend(self.ending(outcome));
        } else {
            edits.push(Edit::Follow { outcome, like: wire });
        }
        edits.push(Edit::Connect { outcome: wire, to: Some(key) });
        Edit::All(edits).apply(self.workflow, self.language)?;
        // The owner and the due date belonged to the old target, and have gone on with the new wire.
        wires::clear(self.workflow.outcome_mut(wire)?);

        let mut rewrite = upkeep::rewrite_after(&before, self.workflow)?;
        rewrite.forced.insert(key);
        rewrite.moved.insert(wire);
        for setting in settings {
            settings::set(&mut rewrite, self.workflow, key, setting)?;
        }
        rewrite.write(self.workflow, self.language)?;
        self.workflow.forget_readings();
        Ok(())
    }

    /// Adds a step at this place in the file, which should read in the order of the flow, or else last. Returns the
    /// keys of its action and of that one's result. Nothing refers to it yet, so nothing needs keeping up.
    fn add_unwired(
        &mut self,
        step: Key,
        name: &Message,
        onward: Onward,
        place: Option<usize>,
    ) -> Result<(Key, Key), EditError> {
        let (action, outcome) = (Key::fresh(), Key::fresh());
        add::step(self.workflow, step, name, self.language);
        add::action(self.workflow, action, Home::Step(step), onward.name(), outcome, self.language)?;
        onward.write_to(self.workflow.action_mut(action)?);
        if let Some(place) = place {
            self.workflow.steps[place..].rotate_right(1);
        }
        self.workflow.forget_readings();
        Ok((action, outcome))
    }

    fn add_unwired_signer(&mut self, key: Key, decision: Key) -> Result<(), EditError> {
        let name = self.free_name(message!("approval-new-signer"));
        let place = self.workflow.steps.iter().position(|step| step.key == decision);
        self.add_unwired(key, &name, Onward::Approve, place).map(drop)
    }

    /// With a number if a step has that name already.
    fn free_name(&self, usual: Message) -> Message {
        let usual = self.language.words(&usual);
        let mut names =
            (1..).map(|number: usize| if number == 1 { usual.clone() } else { format!("{usual} {number}") });
        names.find(|name| self.workflow.steps.iter().all(|step| step.name != *name)).unwrap_or_default().into()
    }
}

/// Makes an unwired step the last signer.
fn enlist(
    rewrite: &mut Rewrite<'_>,
    workflow: &mut Workflow,
    block: Key,
    signer: Key,
    objects: bool,
) -> Result<(), EditError> {
    rewrite.wanted.countersign_mut(block).ok_or(EditError::Gone)?.signers.push(signer);
    rewrite.wanted.index_countersigns();
    let task = rewrite.wanted.task_mut(signer).ok_or(EditError::Gone)?;
    (task.countersign, task.never_requester, task.routes) = (Some(block), true, Vec::new());
    settings::set(rewrite, workflow, signer, &Setting::Switch(Switch::Object, objects))
}

/// The first step or countersign that no wire leads to, of those after this step in the file, or else of those before.
fn first_unentered(approvals: &Approvals, step: Key) -> Option<Key> {
    let at = approvals.tasks.iter().position(|task| task.key == step)?;
    let others = approvals.tasks[at + 1..].iter().chain(&approvals.tasks[..at]);
    others.map(|task| approvals.landing(task.key)).find(|node| !approvals.order.is_entered(*node))
}

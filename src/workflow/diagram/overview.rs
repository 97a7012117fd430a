//! A workflow's Overview: who does what, in which order. What is recognised is a chip or a frame, and the rest a wire.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::wording::{Wording, goes_without_saying, has_usual_name};
use crate::base::key::Key;
use crate::base::message::{Language, tr};
use crate::diagram::{ChipKind, Content, Diagram, Heading, Icon, Label, Node, Pin, PinTarget, Shape, Tone};
use crate::workflow::approval::{
    ActionKind, Approvals, Countersign, Route, Switch, Task, TaskAction, TaskKind, When, Who,
};
use crate::workflow::{Action, Outcome, Part, SAME_STEP, Step, Target, Workflow, describe};

pub fn overview(workflow: &Workflow, language: Language) -> Diagram {
    let approvals = workflow.approvals();
    let (order, indexes) = drawn_nodes(workflow, approvals);
    let builder = Builder {
        workflow,
        approvals,
        wording: Wording { workflow, approvals, language },
        language,
        targets: workflow.targets(),
        indexes,
        end: order.len(),
        has_end: Cell::new(false),
    };
    let mut nodes: Vec<Node> = order.into_iter().map(|key| builder.node(key)).collect();
    if builder.has_end.get() {
        nodes.push(Content::new(Key::END, "end".into(), tr!(language, "overview-end").into()).end(Tone::Neutral));
    }
    Diagram::overview(nodes)
}

/// The keys of the nodes, with each countersign before its signers, and the index of each.
fn drawn_nodes(workflow: &Workflow, approvals: &Approvals) -> (Vec<Key>, FxHashMap<Key, usize>) {
    let mut order = vec![Key::START];
    order.extend((!workflow.global_actions.is_empty()).then_some(Key::ANYWHERE));
    for key in workflow.nodes().map(Part::key) {
        match approvals.countersign(key) {
            Some(block) if block.signers.first() == Some(&key) => {
                order.extend([block.key].iter().chain(&block.signers))
            }
            Some(_) => {}
            None => order.push(key),
        }
    }
    let indexes = order.iter().copied().zip(0..).collect();
    (order, indexes)
}

struct Builder<'a> {
    workflow: &'a Workflow,
    approvals: &'a Approvals,
    wording: Wording<'a>,
    language: Language,
    targets: FxHashMap<Target, Part<'a>>,
    indexes: FxHashMap<Key, usize>,
    /// The index of the end that actions lead to which finish the case in no step of its own.
    end: usize,
    has_end: Cell<bool>,
}

/// An action, with what was recognised in it.
#[derive(Clone, Copy)]
struct Offer<'a> {
    action: &'a Action,
    read: &'a TaskAction,
    /// `None` for an initial or a global action.
    task: Option<&'a Task>,
}

impl Offer<'_> {
    fn tone(self) -> Tone {
        match self.read.kind {
            ActionKind::Reject | ActionKind::Object => Tone::Reject,
            ActionKind::Cancel => Tone::Cancel,
            ActionKind::Approve | ActionKind::Other => Tone::of_name(&self.action.name),
            ActionKind::SendBack { .. } if Tone::of_name(&self.action.name) == Tone::Reject => Tone::Reject,
            _ => Tone::Neutral,
        }
    }

    fn pin(self, outcome: Key, target: PinTarget) -> Pin {
        Pin { ends: self.action.finish, ..Pin::new(outcome, Some(self.action.key), target) }
    }
}

impl<'a> Builder<'a> {
    fn node(&self, key: Key) -> Node {
        let Some(part) = self.workflow.part(key).filter(|_| !key.is_fixed()) else {
            return if key == Key::START { self.start() } else { self.anywhere() };
        };
        let (kind, number) = part.identity();
        let mut content = Content::new(key, format!("{kind}:{number}"), self.wording.node(part));
        match (part, self.approvals.countersign(key), self.approvals.task(key)) {
            (_, Some(block), _) if block.key == key => self.frame(content, block),
            (Part::Step(step), _, Some(task)) => self.step(content, step, task),
            (Part::Join(join), ..) => {
                content.pins.extend(join.outcome.iter().map(|it| Pin::new(it.key, None, self.target(it, key))));
                content.gateway(Shape::Join)
            }
            (Part::Split(split), ..) => {
                content.pins.extend(split.branches.iter().map(|it| Pin::new(it.key, None, self.target(it, key))));
                content.gateway(Shape::Split)
            }
            _ => content.end(Tone::Neutral),
        }
    }

    fn start(&self) -> Node {
        let mut content = Content::new(Key::START, "start".into(), tr!(self.language, "card-start").into());
        let is_only = self.workflow.initial_actions.len() == 1;
        for (action, read) in self.workflow.initial_actions.iter().zip(&self.approvals.start) {
            let offer = Offer { action, read, task: None };
            let name = self.wording.action(action, read, None);
            let routes = self.approvals.routes_of(self.workflow, action);
            for (outcome, route) in self.outcomes(&routes) {
                let label = self.label((!is_only).then_some(&name), offer.tone(), &routes, route, outcome);
                content.pins.push(Pin { label, ..offer.pin(outcome.key, self.target_of(action, outcome, Key::START)) });
            }
            content.add_chip(ChipKind::Wired, action.key, name, Tone::Neutral);
        }
        let tag = content.rows.first().filter(|_| is_only).map(|row| row.name.clone()).unwrap_or_default();
        let mut node = content.start();
        node.tag = tag;
        node
    }

    fn anywhere(&self) -> Node {
        let name = tr!(self.language, "overview-at-any-step").into();
        let mut content = Content::new(Key::ANYWHERE, "any-step".into(), name);
        let is_only = self.workflow.global_actions.len() == 1;
        for (action, read) in self.workflow.global_actions.iter().zip(&self.approvals.anywhere) {
            let offer = Offer { action, read, task: None };
            let name = self.wording.words(&read.name);
            let mut aside = Vec::from_iter(self.wording.by(&read.by));
            let routes = self.approvals.routes_of(self.workflow, action);
            for (outcome, route) in self.outcomes(&routes) {
                let stays = !action.finish && outcome.target() == Some(Target::Step(SAME_STEP));
                if stays || self.only_finishes(action, outcome) {
                    content.pins.push(Pin { stays, ..offer.pin(outcome.key, PinTarget::Unneeded) });
                    continue;
                }
                let onward = self.part_at(outcome).map(|part| format!("→ {}", self.wording.target(part)));
                aside.extend(onward.filter(|onward| !aside.contains(onward)));
                let label = self.label((!is_only).then_some(&name), offer.tone(), &routes, route, outcome);
                let pin = offer.pin(outcome.key, self.target(outcome, Key::ANYWHERE));
                content.pins.push(Pin { label, is_on_demand: true, ..pin });
            }
            if action.finish && offer.tone() == Tone::Neutral {
                aside.push(tr!(self.language, "overview-ends-the-case").into());
            }
            let row = content.add_chip(ChipKind::Action, action.key, name, offer.tone());
            (row.flags, row.restriction) = (aside.join(" "), self.wording.restriction(action, read));
        }
        content.list()
    }

    fn frame(&self, mut content: Content, block: &Countersign) -> Node {
        content.name = self.wording.words(&block.name);
        content.add_fact(self.language.words(&block.signing.words()), Tone::Accent);
        let objection = self.approvals.objection_words(block);
        if !objection.is_empty() {
            content.add_fact(self.wording.words(&objection), Tone::Neutral);
        }
        for (outcome, route) in self.outcomes(&block.routes) {
            let action = self.action_of(outcome);
            let target =
                action.map_or_else(|| self.target(outcome, block.key), |it| self.target_of(it, outcome, block.key));
            let label = self.label(None, Tone::Neutral, &block.routes, route, outcome);
            let pin = Pin::new(outcome.key, action.map(|action| action.key), target);
            content.pins.push(Pin { label, ends: route.finishes, ..pin });
        }
        if let Some(outcome) = block.objection_wire.and_then(|key| self.outcome(key)) {
            let label = Some(Label::new(self.language.words(&Switch::Object.label()), Tone::Back));
            let pin = Pin::new(outcome.key, None, self.target(outcome, block.key));
            content.pins.push(Pin { label, is_on_demand: true, ..pin });
        }
        let hidden =
            block.parts().filter(|part| !block.signers.contains(part)).filter_map(|key| self.workflow.part(key));
        fold(&mut content, hidden.flat_map(Part::with_inner).map(Part::key));
        content.frame()
    }

    fn step(&self, mut content: Content, step: &Step, task: &'a Task) -> Node {
        let mut node = if task.kind == TaskKind::End {
            content.end(Tone::of_name(&step.name))
        } else {
            for field in task.fields.iter().filter_map(|used| self.approvals.field(&used.name)) {
                content.add_fact(self.wording.words(&field.label.as_str().into()), Tone::Neutral);
            }
            for (action, read) in self.workflow.actions_of(step).zip(&task.actions) {
                self.add_action(&mut content, Offer { action, read, task: Some(task) });
            }
            if task.recall {
                content.add_fact(self.language.words(&Switch::Recall.label()), Tone::Neutral);
            }
            self.add_turn(&mut content, step, task);
            fold(&mut content, self.workflow.actions_of(step).flat_map(Action::outcomes).map(|outcome| outcome.key));
            content.card(self.heading(step, task))
        };
        node.description = step.description().trim().to_owned();
        node.frame = task.countersign.and_then(|block| self.indexes.get(&block).copied());
        node
    }

    fn heading(&self, step: &Step, task: &Task) -> Heading {
        let due = match task.due {
            Some(due) => self.language.words(&due.words()),
            None if task.has_computed_due => tr!(self.language, "overview-due").into(),
            None => String::new(),
        };
        if task.kind != TaskKind::Human {
            return Heading {
                icon: Icon::Bolt,
                role: None,
                subtitle: tr!(self.language, "overview-automatic").into(),
                due,
            };
        }
        let role = self.approvals.role_index(&task.who).filter(|_| task.who != Who::Anyone);
        Heading { icon: Icon::Person, role, subtitle: self.wording.who_does(step, task), due }
    }

    fn add_action(&self, content: &mut Content, offer: Offer<'_>) {
        let Offer { action, read, task } = offer;
        let name = self.wording.action(action, read, task);
        let shows_recall = |to: Key| self.approvals.task(to).is_some_and(|task| task.kind == TaskKind::Human);
        let (kind, label) = match read.kind {
            ActionKind::Recall { to: Some(to) } if !shows_recall(to) => self.add_way_back(content, offer, to, &name),
            ActionKind::SendBack { to: Some(to), .. } => self.add_way_back(content, offer, to, &name),
            kind if kind.is_helper() => (ChipKind::Wired, name.clone()),
            ActionKind::Object | ActionKind::HandOver | ActionKind::AddSignerBefore | ActionKind::AddSignerAfter => {
                let stays = read.kind != ActionKind::Object;
                let pins = action.otherwise.iter().map(|it| Pin { stays, ..offer.pin(it.key, PinTarget::Unneeded) });
                content.pins.extend(pins);
                // Adding a signer before and adding one after share a chip.
                let chip = self.wording.words(&self.approvals.chip(read));
                let is_second =
                    read.kind == ActionKind::AddSignerAfter && content.rows.iter().any(|row| row.label == chip);
                if is_second { (ChipKind::Wired, name.clone()) } else { (ChipKind::Action, chip) }
            }
            _ => (self.add_wires(content, offer, &name), name.clone()),
        };
        let row = content.add_chip(kind, action.key, name, offer.tone());
        (row.label, row.restriction) = (label, self.wording.restriction(action, read));
        if let Some(chip) = &mut row.chip {
            chip.is_rare = read.kind.is_helper() || read.kind == ActionKind::AddSignerAfter;
        }
    }

    /// Returns the kind and the words of its chip.
    fn add_way_back(&self, content: &mut Content, offer: Offer<'_>, to: Key, name: &str) -> (ChipKind, String) {
        let is_usual = self.wording.is_usual_way_back(offer.action, to);
        if let Some(outcome) = &offer.action.otherwise {
            let words = if is_usual { self.language.words(&Switch::SendBack.label()) } else { name.to_owned() };
            let pin = offer.pin(outcome.key, self.entry(to, content.key));
            content.pins.push(Pin { label: Some(Label::new(words, Tone::Back)), is_on_demand: true, ..pin });
        }
        let target = self.workflow.part(to).map(|part| self.wording.target(part)).unwrap_or_default();
        let is_said = is_usual || name.eq_ignore_ascii_case(&target);
        (ChipKind::Action, if is_said { format!("← {target}") } else { format!("← {target} ({name})") })
    }

    /// Returns the kind of the action's chip, which shows if no wire names the action.
    fn add_wires(&self, content: &mut Content, offer: Offer<'_>, name: &String) -> ChipKind {
        let Offer { action, read, task } = offer;
        let (here, is_main) = (content.key, read.kind == ActionKind::Approve);
        let own_block = task.and_then(|task| task.countersign);
        let stays = |outcome: &Outcome| {
            !action.finish
                && (outcome.target() == Some(Target::Step(SAME_STEP))
                    || self.part_at(outcome).map(Part::key) == Some(here))
        };
        let stays_in_block = |outcome: &Outcome| {
            let block = self.part_at(outcome).and_then(|part| self.approvals.countersign(part.key()));
            !action.finish && block.is_some_and(|block| Some(block.key) == own_block)
        };
        let needs_no_wire = |outcome: &Outcome| {
            let turns_down = matches!(read.kind, ActionKind::Reject | ActionKind::Cancel);
            stays(outcome) || stays_in_block(outcome) || (turns_down && self.only_finishes(action, outcome))
        };
        let routes = self.approvals.routes_of(self.workflow, action);
        if self.outcomes(&routes).all(|(outcome, _)| needs_no_wire(outcome)) {
            let unwired = self.outcomes(&routes).filter(|(outcome, _)| !is_main || stays(outcome));
            let pins = unwired.map(|(it, _)| Pin { stays: stays(it), ..offer.pin(it.key, PinTarget::Unneeded) });
            content.pins.extend(pins);
            let is_usual_signature = is_main && own_block.is_some() && has_usual_name(action);
            return if is_usual_signature { ChipKind::Wired } else { ChipKind::Action };
        }
        let is_implied = is_main && task.is_some_and(|task| goes_without_saying(task, action));
        let (first, mut is_named) = (content.pins.len(), true);
        for (outcome, route) in self.outcomes(&routes).filter(|(outcome, _)| stays(outcome) || !stays_in_block(outcome))
        {
            let label = self.label((!is_implied).then_some(name), offer.tone(), &routes, route, outcome);
            let pin = Pin { label, ..offer.pin(outcome.key, self.target_of(action, outcome, here)) };
            is_named &= is_implied || !pin.is_unconnected();
            content.pins.push(pin);
        }
        if is_main {
            // The layout takes the first pin for the main way.
            content.pins.rotate_left(first);
        }
        if is_named { ChipKind::Wired } else { ChipKind::Action }
    }

    /// The wire from a signer in turn to the next.
    fn add_turn(&self, content: &mut Content, step: &Step, task: &Task) {
        let Some(block) = self.approvals.countersign(task.key).filter(|block| block.signing.in_turn) else { return };
        let Some(next) = block.signers.iter().skip_while(|signer| **signer != task.key).nth(1) else { return };
        let ways =
            self.workflow.actions_of(step).flat_map(|action| action.otherwise.iter().map(move |it| (action, it)));
        let mut onward = ways.filter(|(_, outcome)| self.part_at(outcome).map(Part::key) == Some(*next));
        if let Some((action, outcome)) = onward.next() {
            content.pins.retain(|pin| pin.key != outcome.key);
            content.pins.insert(0, Pin::new(outcome.key, Some(action.key), self.entry(*next, task.key)));
        }
    }

    /// `name` is that of the action, unless it goes without saying.
    fn label(
        &self,
        name: Option<&String>,
        tone: Tone,
        routes: &[Route],
        route: &Route,
        outcome: &Outcome,
    ) -> Option<Label> {
        let is_choice = routes.len() > 1 || route.when != When::Otherwise;
        match (name, is_choice.then(|| self.wording.condition(routes, route, outcome))) {
            (Some(name), Some(condition)) => {
                Some(Label::new(name.clone(), tone).with_lines(vec![(condition, Tone::Neutral)]))
            }
            (Some(name), None) => Some(Label::new(name.clone(), tone)),
            (None, condition) => condition.map(|condition| Label::new(condition, Tone::Neutral)),
        }
    }

    fn outcome(&self, key: Key) -> Option<&'a Outcome> {
        if let Part::Outcome(_, outcome) = self.workflow.part(key)? { Some(outcome) } else { None }
    }

    fn outcomes<'r>(&self, routes: &'r [Route]) -> impl Iterator<Item = (&'a Outcome, &'r Route)> {
        routes.iter().filter_map(|route| Some((self.outcome(route.key)?, route)))
    }

    fn action_of(&self, outcome: &Outcome) -> Option<&'a Action> {
        let Part::Outcome(site, _) = self.workflow.part(outcome.key)? else { return None };
        if let Part::Action(_, action) = site.part() { Some(action) } else { None }
    }

    fn part_at(&self, outcome: &Outcome) -> Option<Part<'a>> {
        self.targets.get(&outcome.target()?).copied()
    }

    /// Whether the case finishes here, and in no step that is an end.
    fn only_finishes(&self, action: &Action, outcome: &Outcome) -> bool {
        action.finish && !matches!(self.part_at(outcome), Some(Part::Step(step)) if !step.has_actions())
    }

    fn target_of(&self, action: &Action, outcome: &Outcome, from: Key) -> PinTarget {
        if !self.only_finishes(action, outcome) {
            return self.target(outcome, from);
        }
        self.has_end.set(true);
        PinTarget::Node(self.end)
    }

    fn target(&self, outcome: &Outcome, from: Key) -> PinTarget {
        match (outcome.target(), self.part_at(outcome)) {
            (None, _) => PinTarget::Loose,
            (Some(Target::Step(SAME_STEP)), _) if self.approvals.task(from).is_some() => self.entry(from, from),
            (_, Some(part)) => self.entry(part.key(), from),
            (Some(target), None) => PinTarget::Missing(self.language.words(&describe::target(target))),
        }
    }

    /// A wire into any part of a countersign meets its frame, unless it runs between two of its signers.
    fn entry(&self, to: Key, from: Key) -> PinTarget {
        let is_inside = |block: &&Countersign| block.signers.contains(&from) && block.signers.contains(&to);
        let node = self.approvals.countersign(to).filter(|block| !is_inside(block)).map_or(to, |block| block.key);
        self.indexes.get(&node).map_or(PinTarget::Loose, |index| PinTarget::Node(*index))
    }
}

/// Has the node stand for those of `keys` that it does not show.
fn fold(content: &mut Content, keys: impl Iterator<Item = Key>) {
    let is_shown = |key: &Key| *key == content.key || content.pins.iter().any(|pin| pin.key == *key);
    let hidden: Vec<Key> = keys.filter(|key| !is_shown(key)).collect();
    content.folded.extend(hidden);
}

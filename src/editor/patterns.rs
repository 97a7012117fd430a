//! Gestures that build on the flow: the next step, a parallel block, a send-back and a recall.

use std::iter::successors;

use rustc_hash::FxHashSet;

use super::Editor;
use super::gestures::{BAR_INLET, NEW_NODE, Plan, WireEnd};
use crate::app::saga::gestures as of_saga;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::message;
use crate::diagram::{Edge, HEADER_HEIGHT, Lead, Node, Shape};
use crate::workflow::{Edit, Part, Site};

const STEP_INLET: Point = Point::new(0, HEADER_HEIGHT / 2);

impl Editor {
    /// Where a new wire would leave the selection: by its own pin, by a loose one, or by one that is yet to be added.
    pub fn free_outlet(&self) -> Option<WireEnd> {
        let key = self.sole_selection().or(self.is_blank().then_some(Key::START))?;
        let node = self.diagram.node_showing(key).filter(|node| node.shape != Shape::Note && node.key != Key::END)?;
        if node.key != key {
            let pin = node.pins.iter().rfind(|pin| pin.key == key || pin.action == Some(key));
            return pin.map(|pin| WireEnd::Pin(pin.key));
        }
        Some(outlet_of(node))
    }

    /// Where the flow goes on from the selection. That is the one wire that leads forward, if there is just one.
    pub fn outlet(&self) -> Option<WireEnd> {
        let free = self.free_outlet()?;
        let index = self.diagram.index_of(free.key()).filter(|index| self.diagram.nodes[*index].shape != Shape::Split);
        let onward = index.map(|index| self.onward_from(index)).unwrap_or_default();
        Some(if let [only] = onward[..] { WireEnd::Pin(self.diagram.key_of(only)) } else { free })
    }

    /// A send-back is no way on even when steps are put into it. For the last of those, the rest of the send-back is.
    fn onward_from(&self, node: usize) -> Vec<&Edge> {
        /// How far to look for the send-back that a step is in. This is asked at every frame.
        const MAX_STEPS: usize = 12;
        let diagram = &self.diagram;
        let turns_back = |edge: &Edge| {
            let part = self.document.workflow().and_then(|workflow| workflow.part(diagram.key_of(edge)));
            matches!(part, Some(Part::Outcome(Site::Action(..), outcome)) if outcome.turns_back())
        };
        let wires = diagram.edges[diagram.edges_from(node)].iter().filter(|edge| !turns_back(edge));
        let (back, forward): (Vec<&Edge>, Vec<&Edge>) = wires.partition(|edge| edge.is_back);
        let way_in = |node| diagram.forward_into(node).next();
        let is_in_send_back = || successors(way_in(node), |edge| way_in(edge.from)).take(MAX_STEPS).any(turns_back);
        if forward.is_empty() && !back.is_empty() && is_in_send_back() { back } else { forward }
    }

    fn target_of(&self, from: WireEnd) -> Option<&Node> {
        Some(&self.diagram.nodes[self.diagram.edges[self.diagram.edge_of(from.key())?].to])
    }

    /// Leads `from` to `node`, and `node` on to where `from` led. Gives the pin that leads to `node`.
    fn plan_insertion(&self, plan: &mut Plan, from: WireEnd, node: Key) -> Key {
        let pin = self.plan_pin(plan, from, message!("new-onward"));
        let source = self.diagram.node_showing(from.key());
        if let Some(source) = source.filter(|_| !self.is_saga() && from.key() != pin) {
            self.plan_forward_first(plan, source);
        }
        let placed = self.diagram.node(node);
        plan.unnamed.extend(placed.is_none().then_some(node));
        let mut onward = || self.plan_pin(plan, placed.map_or(WireEnd::Node(node), outlet_of), message!("new-onward"));
        let split = source.filter(|it| it.shape == Shape::Split).and_then(|it| self.diagram.index_of(it.key));
        let way_on = match (self.target_of(from), split.and_then(|split| self.diagram.join_of(split))) {
            (Some(target), _) => Some(self.following(onward(), pin, target.key)),
            (None, Some(join)) => Some(self.connecting(onward(), Some(self.diagram.nodes[join].key))),
            (None, None) => None,
        };
        way_on.into_iter().for_each(|change| plan.add(change));
        plan.add(self.connecting(pin, Some(node)));
        // The owner belonged to the old target, and has gone on with the new wire.
        let wire = self.document.workflow().filter(|_| self.target_of(from).is_some()).and_then(|it| it.part(pin));
        if matches!(wire, Some(Part::Outcome(_, it)) if it.owner.is_some()) && placed.is_none_or(|it| !it.is_bar()) {
            plan.add(Edit::SetOwner { step: node, owner: String::new() });
        }
        pin
    }

    /// Moves the action that was just added above the send-backs, if those are all that the card has.
    fn plan_forward_first(&self, plan: &mut Plan, card: &Node) {
        let is_dead_end = self.diagram.index_of(card.key).is_some_and(|it| self.diagram.forward_from(it).count() == 0);
        if is_dead_end && card.pins.iter().all(|pin| matches!(pin.lead, Lead::To(_))) {
            let rows = card.rows.iter().rev().filter(|row| !row.is_detail);
            rows.for_each(|row| plan.add(Edit::Reorder { key: row.key, later: true }));
        }
    }

    /// In a diagram that the user has placed, puts `nodes` in the first free room after `from`. Each has an offset there.
    fn plan_places(&self, plan: &mut Plan, from: WireEnd, room: Rect, nodes: &[(Key, Point)]) {
        let Some(source) = self.diagram.node_showing(from.key()).filter(|_| self.document.is_placed()) else { return };
        let mut inlet = Editor::inlet_after(source);
        if let Some(target) = self.target_of(from).filter(|target| target.rect.left > source.rect.right) {
            inlet.x =
                inlet.x.min((source.rect.right + target.rect.left - room.width()) / 2).max(source.rect.right + 60);
        }
        let origin =
            self.diagram.free_place(Rect::at(inlet + room.corner(), room.width(), room.height())) - room.corner();
        plan.is_out_of_line = origin != inlet && self.target_of(from).is_some();
        plan.add(self.placing(nodes.iter().map(|(key, offset)| (*key, origin + *offset))));
    }

    /// Adds a step after the selection, and asks for its name.
    pub fn append(&mut self) {
        let Some(from) = self.catch_up().then(|| self.outlet()).flatten() else { return };
        let (key, mut plan) = (Key::fresh(), Plan::default());
        plan.add(self.adding_step(key));
        self.plan_insertion(&mut plan, from, key);
        let corner = Point::default() - STEP_INLET;
        self.plan_places(&mut plan, from, Rect::at(corner, NEW_NODE.0, NEW_NODE.1), &[(key, corner)]);
        self.carry_out(plan, key);
    }

    /// What dropping a node that has no wires on this wire does.
    pub fn inserting(&self, wire: Key, node: Key) -> Plan {
        let mut plan = Plan::default();
        self.plan_insertion(&mut plan, WireEnd::Pin(wire), node);
        plan
    }

    /// Two branches that run side by side after the selection, and a step where they have met unless one follows already.
    pub fn add_parallel_block(&mut self) {
        let Some(from) = self.catch_up().then(|| self.outlet()).flatten() else { return };
        if self.is_saga() {
            return self.add_wait_for_both(from);
        }
        let ([split, upper, lower, join, next], mut plan) = ([(); 5].map(|()| Key::fresh()), Plan::default());
        let has_next = self.target_of(from).is_some_and(|target| !target.is_bar());
        let after = if has_next {
            from.key()
        } else {
            plan.add(self.adding_step(next));
            self.plan_insertion(&mut plan, from, next)
        };
        plan.add(Edit::AddParallel { after, split, branches: vec![upper, lower], join });
        plan.unnamed.splice(0..0, [upper, lower]);
        let places =
            [(split, 0, -BAR_INLET), (upper, 80, -80), (lower, 80, 44), (join, 330, -BAR_INLET), (next, 420, -17)];
        let places = places.map(|(key, x, y)| (key, Point::new(x, y)));
        let (count, width) = if has_next { (4, 340) } else { (5, 420 + NEW_NODE.0) };
        self.plan_places(&mut plan, from, Rect::at(Point::new(0, -80), width, 190), &places[..count]);
        self.carry_out(plan, if has_next { join } else { next });
    }

    /// A saga runs branches side by side by waiting, in one state, for an event that is composed of their results.
    fn add_wait_for_both(&mut self, from: WireEnd) {
        let Some(saga) = self.document.saga() else { return };
        let ([fresh, next], mut plan) = ([Key::fresh(), Key::fresh()], Plan::default());
        let idle = self.diagram.node(from.key()).filter(|node| node.shape == Shape::Pill);
        let waiting = idle.map_or(fresh, |node| node.key);
        let name = saga.state_name(waiting).unwrap_or_else(|| crate::saga::free_name(saga, "Waiting"));
        if idle.is_none() {
            plan.add(crate::saga::Edit::AddState { key: waiting, name: name.clone() });
            let pin = self.plan_pin(&mut plan, from, "");
            plan.add(self.connecting(pin, Some(waiting)));
        }
        let both = of_saga::plan_wait_for_both(saga, &mut plan, &name);
        let mut places = Vec::from_iter(idle.is_none().then_some(waiting));
        let target = self.target_of(from).map(|target| target.key).unwrap_or_else(|| {
            plan.add(self.adding_step(next));
            plan.unnamed.push(next);
            places.push(next);
            next
        });
        plan.add(self.connecting(both, Some(target)));
        let places: Vec<_> = places.into_iter().zip(0..).map(|(key, at)| (key, Point::new(280 * at, -17))).collect();
        self.plan_places(&mut plan, from, Rect::at(Point::new(0, -17), 280 * places.len() as i32 - 80, 110), &places);
        self.carry_out(plan, target);
    }

    /// The step or state that is selected, or that shows what is.
    pub fn selected_step(&self) -> Option<Key> {
        self.selected_card().filter(|key| !key.is_fixed())
    }

    /// Where the selected step can send a case back to, nearest first. If nowhere, the user is told why.
    pub fn send_back_targets(&mut self) -> Vec<Key> {
        let Some(index) = self.selected_step().and_then(|key| self.diagram.index_of(key)) else { return Vec::new() };
        let earlier = self.diagram.earlier_cards(index);
        let mut targets: Vec<Key> = earlier.iter().map(|it| self.diagram.nodes[*it].key).collect();
        if let Some(workflow) = self.document.workflow() {
            let automatic = workflow.steps.iter().filter(|step| step.is_automatic(workflow));
            let automatic: FxHashSet<Key> = automatic.map(|step| step.key).collect();
            targets.retain(|target| !automatic.contains(target));
        }
        if targets.is_empty() && !earlier.is_empty() {
            self.say(message!("send-back-to-automatic"));
        } else if targets.is_empty() {
            let opens_branch =
                self.diagram.forward_into(index).any(|it| self.diagram.nodes[it.from].shape == Shape::Split);
            self.say(if opens_branch { message!("send-back-out-of-branch") } else { message!("send-back-from-first") });
        }
        targets
    }

    pub fn send_back(&mut self, step: Key, to: Key) {
        let mut plan = Plan::default();
        if self.is_saga() {
            let pin = self.plan_pin(&mut plan, WireEnd::Node(step), "");
            plan.add(self.connecting(pin, Some(to)));
        } else {
            plan.add(Edit::AddSendBack { key: Key::fresh(), step, to });
        }
        self.carry_out(plan, step);
    }

    /// Lets whoever sent a case to the selected step take it back.
    pub fn add_recall(&mut self) {
        let Some(step) = self.selected_step() else { return };
        let diagram = &self.diagram;
        let sources = diagram.index_of(step).into_iter().flat_map(|index| diagram.forward_into(index));
        let mut senders = sources.map(|edge| &diagram.nodes[edge.from]).filter(|node| node.shape == Shape::Card);
        let sender = senders.find(|node| ![Key::START, Key::ANYWHERE].contains(&node.key)).map(|node| node.key);
        drop(senders);
        let mut plan = Plan::default();
        let planned = sender.ok_or(message!("recall-needs-sender")).and_then(|to| match self.document.saga() {
            Some(saga) => of_saga::plan_recall(saga, &mut plan, step, to),
            None => {
                plan.add(Edit::AddRecall { key: Key::fresh(), step, to });
                Ok(())
            }
        });
        match planned {
            Ok(()) => self.carry_out(plan, step),
            Err(reason) => self.say(reason),
        }
    }

    /// The selected action or split, which can take one more result.
    pub fn selected_result_holder(&self) -> Option<Key> {
        let (key, node) = (self.sole_selection()?, self.selected_node()?);
        let is_action = node.rows.iter().any(|row| row.key == key && !row.is_detail);
        (!self.is_saga() && (is_action || (node.key == key && node.shape == Shape::Split))).then_some(key)
    }
}

fn outlet_of(node: &Node) -> WireEnd {
    let has_one_pin = matches!(node.shape, Shape::Dot | Shape::Join);
    let free = node.pins.iter().find(|pin| has_one_pin || matches!(pin.lead, Lead::Loose | Lead::Missing(_)));
    free.map_or(WireEnd::Node(node.key), |pin| WireEnd::Pin(pin.key))
}

//! What the basic drawing gestures mean, as edits: adding, wiring and deleting.

use rustc_hash::FxHashSet;

use super::Editor;
use crate::base::annotation::Note;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::message;
use crate::base::change::Change;
use crate::diagram::{HEADER_HEIGHT, Lead, Node, Shape};
use crate::saga;
use crate::workflow::{Edit, Home};

/// Room to look for when a node is added: a step will grow into a card.
pub const NEW_NODE: (i32, i32) = (150, 70);
pub const BAR_INLET: i32 = 30;
const BESIDE: i32 = 80;
/// A node that is put this near the height of another lines up with it, so that no wire gets a kink.
const NEARLY_LEVEL: i32 = 14;

#[derive(Clone, Copy, PartialEq)]
pub enum NewNode {
    Step,
    Split,
    Join,
}

/// Where a wire that is being drawn comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WireEnd {
    /// A result that is there already.
    Pin(Key),
    /// A node, which gets a new action or branch for it.
    Node(Key),
}

impl WireEnd {
    pub fn key(self) -> Key {
        let (WireEnd::Pin(key) | WireEnd::Node(key)) = self;
        key
    }
}

/// Changes that stand or fall together, and make one undo.
#[derive(Default)]
pub struct Plan {
    changes: Vec<Change>,
    /// What was added and has only a made-up name, in the order in which the user is asked for better ones.
    pub unnamed: Vec<Key>,
    /// What it inserts had to go below the wire.
    pub is_out_of_line: bool,
}

impl Plan {
    pub fn add(&mut self, change: impl Into<Change>) {
        self.changes.push(change.into());
    }

    pub fn change(&self) -> Change {
        let (mut of_workflow, mut of_saga) = (Vec::new(), Vec::new());
        for change in &self.changes {
            match change {
                Change::Edit(edit) => of_workflow.push((**edit).clone()),
                Change::Saga(edit) => of_saga.push((**edit).clone()),
                Change::REPAIR_SOURCE => {}
            }
        }
        if of_saga.is_empty() { Edit::All(of_workflow).into() } else { saga::Edit::All(of_saga).into() }
    }
}

impl Editor {
    pub fn is_saga(&self) -> bool {
        self.document.saga().is_some()
    }

    pub fn sole_selection(&self) -> Option<Key> {
        if let [key] = self.selection[..] { Some(key) } else { None }
    }

    /// The node that is, or that shows, the one selected element.
    pub fn selected_node(&self) -> Option<&Node> {
        self.diagram.node_showing(self.sole_selection()?)
    }

    /// In the order in which they were selected.
    pub fn selected_nodes(&self) -> impl Iterator<Item = &Node> {
        self.selection.iter().filter_map(|key| self.diagram.node(*key))
    }

    /// The node that a new action or handler would go on.
    pub fn selected_card(&self) -> Option<Key> {
        self.selected_node().filter(|node| !node.is_bar() && node.shape != Shape::Note).map(|node| node.key)
    }

    /// Stores every place as it is drawn, with some changed.
    pub fn placing(&self, changed: impl IntoIterator<Item = (Key, Point)>) -> Change {
        self.document.placing(&self.diagram, changed)
    }

    /// Makes the changes, asks for the names, and ends with `key` selected.
    pub fn carry_out(&mut self, plan: Plan, key: Key) {
        if self.edit(plan.change()) {
            if plan.is_out_of_line {
                self.say(message!("no-room-in-line"));
            }
            self.jump_to(key);
            self.name_in_turn(plan.unnamed, key);
        }
    }

    /// Gives the pin that a wire from `from` leaves by, after adding it if need be. An action without a `name` asks for one.
    pub fn plan_pin(&self, plan: &mut Plan, from: WireEnd, name: &str) -> Key {
        let WireEnd::Node(node) = from else { return from.key() };
        let (key, outcome) = (Key::fresh(), Key::fresh());
        let Some(workflow) = self.document.workflow() else {
            plan.add(saga::Edit::AddHandler { key, node });
            plan.unnamed.push(key);
            return key;
        };
        // A node that this plan adds is not there yet, and `part` would search everything for it.
        if workflow.splits.iter().any(|it| it.key == node) || workflow.joins.iter().any(|it| it.key == node) {
            plan.add(Edit::AddOutcome { key: outcome, owner: node });
            return outcome;
        }
        let name = if node == Key::START { message!("card-start") } else { name };
        plan.add(Edit::AddAction { key, home: home_of(node), name: name.to_owned(), outcome });
        plan.unnamed.extend(name.is_empty().then_some(key));
        outcome
    }

    pub fn connecting(&self, pin: Key, to: Option<Key>) -> Change {
        if self.is_saga() {
            saga::Edit::Connect { from: pin, to }.into()
        } else {
            Edit::Connect { outcome: pin, to }.into()
        }
    }

    /// Leads `pin` to `to`, in the way that the wire `like` arrives there.
    pub fn following(&self, pin: Key, like: Key, to: Key) -> Change {
        if self.is_saga() { self.connecting(pin, Some(to)) } else { Edit::Follow { outcome: pin, like }.into() }
    }

    pub fn adding_step(&self, key: Key) -> Change {
        let name = String::new();
        if self.is_saga() { saga::Edit::AddState { key, name }.into() } else { Edit::AddStep { key, name }.into() }
    }

    fn wiring(&self, from: WireEnd, to: Key) -> Plan {
        let mut plan = Plan::default();
        let pin = self.plan_pin(&mut plan, from, "");
        plan.add(self.connecting(pin, Some(to)));
        plan
    }

    /// Why this wire cannot be drawn, if it cannot.
    pub fn refusal_of_wire(&self, from: WireEnd, to: Key) -> Option<String> {
        if self.diagram.node(to).is_some_and(|node| node.shape == Shape::Note) {
            return Some(message!("wire-to-note").into());
        }
        self.wiring(from, to).change().refusal(&self.document.design())
    }

    pub fn connect(&mut self, from: WireEnd, to: Key) {
        if let Some(refusal) = self.refusal_of_wire(from, to) {
            return self.say(refusal);
        }
        let plan = self.wiring(from, to);
        let key = plan.unnamed.first().copied().unwrap_or(from.key());
        self.carry_out(plan, key);
    }

    /// Where the inlet of a node after this one belongs.
    pub(super) fn inlet_after(node: &Node) -> Point {
        let width = if node.shape == Shape::Pill { NEW_NODE.0.max(node.rect.width()) } else { node.rect.width() };
        Point::new(node.rect.left + width + BESIDE, node.rect.top + node.inlet())
    }

    /// `inlet` is where wires will arrive. Without one the node goes after the selected one, or into the middle of the view.
    pub fn add_node(&mut self, kind: NewNode, inlet: Option<Point>, from: Option<WireEnd>) {
        if !self.catch_up() {
            return;
        }
        let (key, mut plan) = (Key::fresh(), Plan::default());
        plan.add(match kind {
            NewNode::Step => self.adding_step(key),
            NewNode::Split => Edit::AddSplit { key }.into(),
            NewNode::Join => Edit::AddJoin { key }.into(),
        });
        let drop = Point::new(0, if kind == NewNode::Step { HEADER_HEIGHT / 2 } else { BAR_INLET });
        let start = &self.diagram.nodes[0];
        let is_first = self.is_blank() && kind != NewNode::Join;
        let lines = self.diagram.nodes.iter().map(|node| node.rect.top + node.inlet());
        let level = |y: i32| {
            lines.filter(|line| (line - y).abs() <= NEARLY_LEVEL).min_by_key(|line| (line - y).abs()).unwrap_or(y)
        };
        let corner = inlet.map(|inlet| Point::new(inlet.x, level(inlet.y)) - drop).unwrap_or_else(|| {
            let after = self.selected_node().or(is_first.then_some(start));
            let wanted = after.map_or_else(|| self.canvas.view.middle(), Editor::inlet_after);
            self.diagram.free_place(Rect::at(wanted - drop, NEW_NODE.0, NEW_NODE.1))
        });
        plan.add(self.placing([(key, corner)]));
        // The first node is where a case starts, so it is wired at once.
        let loose_start = start.pins.first().filter(|pin| is_first && pin.lead == Lead::Loose);
        if let Some(from) = from.or(loose_start.map(|pin| WireEnd::Pin(pin.key))) {
            let pin = self.plan_pin(&mut plan, from, message!("new-onward"));
            plan.add(self.connecting(pin, Some(key)));
        }
        plan.unnamed.extend((kind == NewNode::Step).then_some(key));
        self.carry_out(plan, key);
    }

    /// Whether there is nothing yet but the start, and perhaps notes.
    pub fn is_blank(&self) -> bool {
        self.diagram.flow_nodes().len() == 1
    }

    /// Without a `corner` it goes above the selected node, or into the middle of the view.
    pub fn add_note(&mut self, corner: Option<Point>) {
        let above = self.selected_node().map(|node| node.bounds().corner() - Point::new(0, 90));
        let wanted = Rect::at(above.unwrap_or(self.canvas.view.middle()), NEW_NODE.0, 40);
        let (key, Point { x, y }) = (Key::fresh(), corner.unwrap_or_else(|| self.diagram.free_place(wanted)));
        let mut plan = Plan { unnamed: vec![key], ..Plan::default() };
        plan.add(self.placing([]));
        plan.add(self.document.noting(|notes| notes.push(Note { key, text: message!("new-note").into(), at: [x, y] })));
        self.carry_out(plan, key);
    }

    pub fn add_to_card(&mut self, node: Key) {
        if !self.is_saga() {
            return self.add_action(home_of(node));
        }
        let mut plan = Plan::default();
        let handler = self.plan_pin(&mut plan, WireEnd::Node(node), "");
        self.carry_out(plan, handler);
    }

    pub fn add_action(&mut self, home: Home) {
        let key = Key::fresh();
        let mut plan = Plan { unnamed: vec![key], ..Plan::default() };
        plan.add(Edit::AddAction { key, home, name: String::new(), outcome: Key::fresh() });
        self.carry_out(plan, key);
    }

    pub fn add_outcome(&mut self, owner: Key) {
        let key = Key::fresh();
        if self.edit(&Edit::AddOutcome { key, owner }) {
            self.selection = vec![key];
        }
    }

    pub fn delete_selection(&mut self) {
        self.delete(self.selection.clone());
    }

    /// Where only one way led on from what is deleted, the wires that led in are joined to it.
    pub fn delete(&mut self, mut keys: Vec<Key>) {
        self.catch_up();
        keys.retain(|key| *key != Key::START);
        let (diagram, design, mut plan) = (&self.diagram, self.document.design(), Plan::default());
        let doomed: FxHashSet<usize> = keys.iter().filter_map(|key| diagram.index_of(*key)).collect();
        let mut before = None;
        // Without their join, branches would each open the next step.
        for (entry, exit) in
            diagram.bridges(&doomed).into_iter().filter(|(it, _)| diagram.nodes[it.to].shape != Shape::Join)
        {
            let healing = self.following(diagram.key_of(entry), diagram.key_of(exit), diagram.nodes[exit.to].key);
            if healing.refusal(&design).is_none() {
                plan.add(healing);
                before.get_or_insert(diagram.nodes[entry.from].key);
            }
        }
        plan.add(if self.is_saga() { Change::from(saga::Edit::Delete(keys)) } else { Edit::Delete(keys).into() });
        // The keyboard carries on from what stood before, or from the card that has lost a row.
        let holder = self.selected_node().map(|node| node.key).filter(|_| doomed.is_empty());
        if self.edit(plan.change()) {
            self.canvas.trail.resume_at(before.or(holder));
        }
    }
}

fn home_of(node: Key) -> Home {
    match node {
        Key::START => Home::Initial,
        Key::ANYWHERE => Home::Global,
        step => Home::Step(step),
    }
}

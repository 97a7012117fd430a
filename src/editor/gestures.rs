//! Carries out the drawing gestures, which a [`Planner`] turns into changes.

use super::Editor;
use crate::base::annotation::Note;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::{Message, id, message};
use crate::diagram::Shape;
use crate::notation::gestures::{Capabilities, Insertion, NEW_NODE_SIZE, NewNode, Plan, Planner, WireEnd};

impl Editor {
    pub fn capabilities(&self) -> Capabilities {
        self.document.design().capabilities()
    }

    /// The step or state that is selected, or that shows the selected part.
    pub fn selected_step(&self) -> Option<Key> {
        self.selected_card().filter(|key| !key.is_fixed())
    }

    /// The selected action or split, if it can take one more result.
    pub fn selected_result_holder(&self) -> Option<Key> {
        let (key, node) = (self.sole_selection()?, self.selected_node()?);
        let is_action = node.rows.iter().any(|row| row.key == key && !row.is_detail);
        let is_split = node.key == key && node.shape == Shape::Split;
        (self.capabilities().gateways && (is_action || is_split)).then_some(key)
    }

    /// Whether there is nothing yet but the start, and perhaps notes.
    pub fn is_blank(&self) -> bool {
        self.diagram.flow_nodes().len() == 1
    }

    /// Plans a gesture on the diagram as it is drawn, and changes nothing.
    pub(super) fn plan<R>(&self, gesture: impl FnOnce(&mut Planner<'_>) -> R) -> (Plan, R) {
        let design = self.document.design();
        let mut planner = Planner::new(&*design, &self.diagram, self.document.is_placed() && !self.is_overview());
        let result = gesture(&mut planner);
        (planner.plan, result)
    }

    /// Plans a gesture that returns the part to select, and applies it.
    pub fn perform_gesture(&mut self, gesture: impl FnOnce(&mut Planner<'_>) -> Key) {
        let (plan, key) = self.plan(gesture);
        self.apply(plan, key);
    }

    /// Makes the change, asks for the names, and ends with `key` selected.
    pub(super) fn apply(&mut self, mut plan: Plan, key: Key) {
        if !plan.corners.is_empty() {
            plan.change.push(self.document.place_nodes(&self.diagram, plan.corners));
        }
        if self.edit(plan.change) {
            if plan.is_out_of_line {
                self.notify(message!("no-room-in-line"));
            }
            self.ask_for_names(plan.unnamed, key);
        }
    }

    /// Why this wire cannot be drawn. `None` if it can.
    pub fn refusal_of_wire(&self, from: WireEnd, to: Key) -> Option<Message> {
        if self.diagram.node(to).is_some_and(|node| node.shape == Shape::Note) {
            return Some(message!("wire-to-note"));
        }
        if self.is_implied_end(to) {
            return Some(message!("wire-to-implied-end"));
        }
        let (plan, ()) = self.plan(|planner| planner.connect(from, self.way_into(to)));
        self.document.design().refusal(&plan.change)
    }

    /// A wire to a signer leads to the whole countersign.
    pub fn way_into(&self, node: Key) -> Key {
        self.diagram.node(node).and_then(|node| node.frame).map_or(node, |frame| self.diagram.nodes[frame].key)
    }

    pub fn connect(&mut self, from: WireEnd, to: Key) {
        let to = self.way_into(to);
        match self.refusal_of_wire(from, to) {
            Some(refusal) => self.notify(refusal),
            None => self.perform_gesture(|planner| {
                planner.connect(from, to);
                planner.plan.unnamed.first().copied().unwrap_or(from.key())
            }),
        }
    }

    pub fn disconnect_selection(&mut self) {
        if let Some(pin) = self.sole_selection() {
            self.edit(self.document.design().connect(pin, None));
        }
    }

    /// `inlet` is where wires will arrive, the one `from` among them. Without it the node goes after the selected one,
    /// or into the middle of the view.
    pub fn add_node(&mut self, kind: NewNode, inlet: Option<Point>, from: Option<WireEnd>) {
        if self.draws_approval() && self.is_blank() && kind == NewNode::Step {
            self.selection.clear();
            self.append();
        } else if self.catch_up() {
            let (plan, key) = self.plan(|planner| match inlet {
                Some(inlet) => planner.add_node_at(kind, inlet, from),
                None => planner.add_node_after(kind, self.selected_node(), self.view.centre),
            });
            self.apply(plan, key);
        }
    }

    /// The final node is drawn only once a wire leads there, or once it has a position.
    pub fn show_final(&mut self) {
        let Some(start) = self.diagram.nodes.first() else { return };
        let corner = Point::new(self.diagram.extent.right + 80, start.rect.top);
        let is_drawn = self.diagram.node_showing(Key::END).is_some();
        if !is_drawn && self.is_overview() {
            match self.free_outlet() {
                Some(from) => self.connect(from, Key::END),
                None => self.notify(message!("final-needs-source")),
            }
        } else if is_drawn || self.edit(self.document.place_nodes(&self.diagram, [(Key::END, corner)])) {
            self.jump_to(Key::END);
        }
    }

    /// Without a `corner` it goes above the selected node, or into the middle of the view.
    pub fn add_note(&mut self, corner: Option<Point>) {
        let above = self.selected_node().map(|node| node.bounds().corner() - Point::new(0, 90));
        let wanted = Rect::at(above.unwrap_or(self.view.centre), NEW_NODE_SIZE.0, 40);
        let corner = if self.is_overview() { Some(self.corner_above_detail()) } else { corner };
        let (key, Point { x, y }) = (Key::fresh(), corner.unwrap_or_else(|| self.diagram.free_place(wanted)));
        let note = Note { key, text: self.language.label(id!("new-note")).into(), at: [x, y] };
        let change =
            self.document.place_nodes(&self.diagram, []).and(self.document.edit_notes(|notes| notes.push(note)));
        self.apply(Plan { change, unnamed: vec![key], ..Plan::default() }, key);
    }

    /// A note's place belongs to the Detail view. One that is added in the Overview goes above everything there.
    fn corner_above_detail(&self) -> Point {
        let design = self.document.design();
        let notes = design.notes().iter().map(|note| Point::from(note.at));
        let top = design.positions().into_values().chain(notes).min_by_key(|corner| corner.y);
        top.unwrap_or_default() - Point::new(0, 110)
    }

    /// Adds an action or a handler.
    pub fn add_to_card(&mut self, card: Key) {
        self.perform_gesture(|planner| planner.model.add_row(planner, card));
    }

    pub fn add_result(&mut self, owner: Key) {
        let key = Key::fresh();
        if let Some(change) = self.document.design().add_result(owner, key)
            && self.edit(change)
        {
            self.selection = vec![key];
        }
    }

    pub fn delete_selection(&mut self) {
        self.delete(self.selection.clone());
    }

    pub fn delete(&mut self, mut keys: Vec<Key>) {
        self.catch_up();
        keys.retain(|key| *key != Key::START);
        // The arrow keys carry on from the node before, or from the card that has lost a row.
        let deletes_nodes = keys.iter().any(|key| self.diagram.node(*key).is_some());
        let card = self.selected_node().filter(|_| !deletes_nodes).map(|node| node.key);
        let (plan, predecessor) = self.plan(|planner| self.plan_deletion(planner, keys));
        if self.edit(plan.change) {
            self.view.cursor.resume_at(predecessor.or(card));
        }
    }

    /// Where a new wire would leave the selection, or the start of a blank document.
    pub fn free_outlet(&self) -> Option<WireEnd> {
        WireEnd::leaving(&self.diagram, self.sole_selection().or(self.is_blank().then_some(Key::START))?)
    }

    /// Adds a step after the selection, and asks for its name.
    pub fn append(&mut self) {
        if self.draws_approval() {
            self.insert(Insertion::Approval);
        } else {
            self.continue_flow(|planner, from| planner.append(from));
        }
    }

    pub fn add_parallel_block(&mut self) {
        if self.draws_approval() {
            self.insert(Insertion::Countersign);
        } else {
            self.continue_flow(|planner, from| planner.model.add_parallel_block(planner, from));
        }
    }

    fn continue_flow(&mut self, gesture: impl FnOnce(&mut Planner<'_>, WireEnd) -> Key) {
        if self.catch_up()
            && let Some(free) = self.free_outlet()
        {
            self.perform_gesture(|planner| gesture(planner, planner.outlet(free)));
        }
    }

    /// Why a node without wires cannot be dropped on this wire. `None` if it can.
    pub fn refusal_of_insert(&self, wire: Key, node: Key) -> Option<Message> {
        let (plan, _) = self.plan(|planner| planner.insert(WireEnd::Pin(wire), node));
        self.document.design().refusal(&plan.change)
    }

    /// Inserts a node without wires, in the first free room at or below `corner`.
    pub fn insert_on_wire(&mut self, wire: Key, key: Key, corner: Point) {
        let Some(node) = self.diagram.node(key) else { return };
        // An end grows into a card once it leads on.
        let (width, height) = if node.shape == Shape::Pill { NEW_NODE_SIZE } else { (0, 0) };
        let room = Rect::at(corner, node.rect.width().max(width), node.rect.height().max(height));
        self.perform_gesture(|planner| {
            planner.insert(WireEnd::Pin(wire), key);
            planner.plan.corners.push((key, planner.diagram.free_place_for(key, room)));
            key
        });
    }

    /// Where the selected step can send a case back to, nearest first. If nowhere, the user is told why.
    pub fn send_back_targets(&mut self) -> Vec<Key> {
        let Some(index) = self.selected_step().and_then(|key| self.diagram.index_of(key)) else { return Vec::new() };
        let targets = match self.as_approval(|approval| approval.earlier(self.diagram.nodes[index].key)) {
            Some(earlier) if earlier.is_empty() => Err(message!("send-back-from-first")),
            Some(earlier) => Ok(earlier),
            None => self.plan(|planner| planner.send_back_targets(index)).1,
        };
        targets.unwrap_or_else(|reason| {
            self.notify(reason);
            Vec::new()
        })
    }

    pub(super) fn plan_send_back(&self, step: Key, to: Key) -> Plan {
        match self.as_approval(|approval| approval.allow_send_back(step, to)) {
            Some(change) => Plan { change, ..Plan::default() },
            None => self.plan(|planner| planner.model.add_send_back(planner, step, to)).0,
        }
    }

    pub fn send_back(&mut self, step: Key, to: Key) {
        self.apply(self.plan_send_back(step, to), step);
    }

    /// Lets whoever sent a case to the selected step take it back. In the Overview of an approval it is whoever does
    /// the selected step, since the chip stands there.
    pub fn add_recall(&mut self) {
        let Some(step) = self.selected_step() else { return };
        if let Some(change) = self.as_approval(|approval| approval.allow_recall(step)) {
            self.edit(change);
            return;
        }
        match self.plan(|planner| planner.add_recall(step)) {
            (plan, Ok(())) => self.apply(plan, step),
            (_, Err(reason)) => self.notify(reason),
        }
    }
}

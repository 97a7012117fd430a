//! What the drawing gestures mean on a saga's diagram, where that is more than a state or a handler.

use crate::editor::{Editor, Plan};
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::message;
use crate::base::change::Change;
use crate::saga::activity::flattened;
use crate::saga::{
    ActivityKind, Composite, Edit, Field, Handler, Hook, MessageType, Moment, Purpose, Saga, Statement, free_name,
};

/// The field of a message that says who sent it.
const ACTOR: &str = "Actor";

/// Two commands whose answers `state` handles, and an event that is raised once both have come. Gives the handler of that one.
pub fn plan_wait_for_both(saga: &Saga, plan: &mut Plan, state: &str) -> Key {
    let [first, second, both] = ["FirstDone", "SecondDone", "BothDone"].map(|stem| free_name(saga, stem));
    let handle = |plan: &mut Plan, event: &str| {
        let handler = Handler::new(state, event, [ActivityKind::Nothing(String::new())]);
        let key = handler.key;
        plan.add(Edit::Add(Statement::When(handler)));
        key
    };
    for event in [&first, &second] {
        plan.add(Edit::AddEvent { key: Key::fresh(), name: event.clone() });
        let handler = handle(plan, event);
        plan.unnamed.push(handler);
    }
    // Only an answer cannot come before its state. Each command goes first in its list, so the second is added first.
    [&second, &first]
        .into_iter()
        .for_each(|event| plan.add(Edit::AddCommand { event: event.clone(), state: state.to_owned() }));
    let (status, parts) = (free_name(saga, &format!("{both}Status")), vec![first, second]);
    plan.add(Edit::Add(Statement::Composite(Composite {
        name: both.clone(),
        parts,
        status,
        raise_once: true,
        ..Composite::default()
    })));
    handle(plan, &both)
}

/// The messages that lead from `sender` to `state` get a field for who sent them, and only that one may recall.
pub fn plan_recall(saga: &Saga, plan: &mut Plan, state: Key, sender: Key) -> Result<(), &'static str> {
    let (state, sender) = saga.state_name(state).zip(saga.state_name(sender)).ok_or(message!("edit-gone"))?;
    let stem: String = state.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let (field, event) = (free_name(saga, &format!("{stem}Sender")), free_name(saga, &format!("{stem}Recalled")));
    let assign = |value: &str| ActivityKind::Assign { field: field.clone(), op: None, value: value.to_owned() };
    let sends = |handler: &&Handler| {
        handler.during.contains(&sender) && flattened(&handler.activities).any(|it| it.does.target() == Some(&state))
    };
    for handler in saga.handlers().filter(sends) {
        let declared = saga.events.iter().find(|event| event.name == handler.event);
        let mut message =
            declared.and_then(|it| saga.message(it.message.as_ref()?)).ok_or(message!("recall-needs-actor"))?.clone();
        if message.fields.iter().all(|field| field.name != ACTOR) {
            message.existing.is_none().then_some(()).ok_or(message!("recall-needs-actor"))?;
            message.fields.push(Field::new(ACTOR, "string"));
            plan.add(Edit::SetMessage(message));
        }
        let mut handler = handler.clone();
        handler.activities.insert(0, assign(&format!("message.{ACTOR}")).into());
        plan.add(Edit::SetStatement(Statement::When(handler)));
    }
    let mut settings = saga.clone();
    settings.instance.data.push(Field::new(&field, "string?"));
    plan.add(Edit::SetSettings(Box::new(settings)));
    let (key, fields) = (Key::fresh(), vec![Field::new(&saga.id_field(), "Guid"), Field::new(ACTOR, "string")]);
    plan.add(Edit::AddMessage { key, name: event.clone(), kind: Purpose::Event });
    plan.add(Edit::SetMessage(MessageType { key, name: event.clone(), fields, ..MessageType::default() }));
    plan.add(Edit::AddEvent { key: Key::fresh(), name: event.clone() });
    let filter = Some(format!("message.{ACTOR} == saga.{field}"));
    plan.add(Edit::Add(Statement::When(Handler {
        filter,
        ..Handler::new(&state, &event, [ActivityKind::go_to(&sender)])
    })));
    // The right lapses when the state is left, so it does not come back with a later send-back.
    let activities = vec![assign("null").into()];
    plan.add(Edit::Add(Statement::Hook(Hook { key: Key::fresh(), on: Moment::Leave, state, activities })));
    Ok(())
}

impl Editor {
    /// If a state that was just added is given the name of another, that one is meant. Gives it, and the change.
    pub fn merging_state(&self, new: Key, name: &str) -> Option<(Key, Change)> {
        let (meant, _) = self.document.saga()?.all_states().into_iter().find(|(key, it)| it == name && *key != new)?;
        let index = self.diagram.index_of(new).filter(|index| self.diagram.nodes[*index].rows.is_empty())?;
        let wires = self
            .diagram
            .forward_into(index)
            .map(|edge| Edit::Connect { from: self.diagram.key_of(edge), to: Some(meant) });
        let mut edits: Vec<Edit> = wires.collect();
        (!edits.is_empty()).then(|| edits.push(Edit::Delete(vec![new])))?;
        Some((meant, Edit::All(edits).into()))
    }

    /// `Final` is drawn only once something leads there, or once it has a place.
    pub fn show_final(&mut self) {
        let Some(start) = self.diagram.nodes.first() else { return };
        let corner = Point::new(self.diagram.extent.right + 80, start.rect.top);
        if self.diagram.node_showing(Key::END).is_some() || self.edit(self.placing([(Key::END, corner)])) {
            self.jump_to(Key::END);
        }
    }
}

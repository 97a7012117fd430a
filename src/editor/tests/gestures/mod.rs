//! The gestures that build a flow, and the clipboard.

mod random;

use super::Bench;
use crate::base::message::Language;
use crate::diagram::navigation::Direction;
use crate::diagram::{Edge, Node};
use crate::editor::{Command, Editor, Ending};
use crate::formats::Source;
use crate::kinds::{SAGA, WORKFLOW};
use crate::project::{Document, Scenarios};
use crate::testing::sample_path;
use crate::workflow::{Action, Edit};

/// The window's tests use these too.
impl Editor {
    #[track_caller]
    pub fn node_named(&self, name: &str) -> &Node {
        self.diagram.nodes.iter().find(|node| node.name == name).unwrap()
    }

    /// The names of the nodes that wires lead to from this one.
    pub fn targets(&self, from: &str) -> Vec<&str> {
        let wires = self.diagram.edges.iter().filter(|edge| self.diagram.nodes[edge.from].name == from);
        wires.map(|edge| self.diagram.nodes[edge.to].name.as_str()).collect()
    }

    #[track_caller]
    pub fn assert_file_holds_the_diagram(&self) {
        let reopened = Document::untitled(Source::from_text(&self.document.source().text()).unwrap());
        let node = |node: &Node| (node.name.clone(), node.footer.clone(), reopened.is_placed().then_some(node.rect));
        let wire = |edge: &Edge| (edge.from, edge.to, edge.bends.clone());
        let (again, shown) = (reopened.stored_diagram(self.language), &self.diagram);
        assert_eq!(Vec::from_iter(again.nodes.iter().map(node)), Vec::from_iter(shown.nodes.iter().map(node)));
        assert_eq!(Vec::from_iter(again.edges.iter().map(wire)), Vec::from_iter(shown.edges.iter().map(wire)));
    }
}

impl Bench {
    /// A workflow of these steps in a row, with the last one selected.
    fn with_steps(names: &[&str]) -> Bench {
        let mut bench = Bench::new();
        bench.run(Command::New(&WORKFLOW)).run(Command::Append).type_all(names);
        bench
    }

    /// A saga of these states in a row, each entered by an event such as `ToPaid`.
    fn with_states(names: &[&str]) -> Bench {
        let mut bench = Bench::new();
        bench.run(Command::New(&SAGA));
        for name in names {
            bench.run(Command::Append).type_all(&[&format!("To{name}"), name]);
        }
        bench
    }

    /// With Tab between them, and Enter at the end.
    fn type_all(&mut self, texts: &[&str]) -> &mut Bench {
        for (index, text) in texts.iter().enumerate() {
            self.editor().view.typing.as_mut().expect("a field is open").typed = (*text).to_owned();
            self.editor().finish_typing(if index + 1 < texts.len() { Ending::Tab } else { Ending::Enter });
            self.settle();
        }
        self
    }

    fn escape(&mut self) -> &mut Bench {
        self.editor().cancel_typing();
        self
    }

    fn select(&mut self, name: &str) -> &mut Bench {
        self.editor().selection = vec![self.editor().node_named(name).key];
        self
    }

    /// Makes a gesture, and checks that it is one undo and that the file holds all that it made.
    #[track_caller]
    fn once(&mut self, gesture: impl FnOnce(&mut Bench) -> &mut Bench) -> &mut Bench {
        let before = self.text();
        let after = gesture(self).settle().text();
        assert_ne!(before, after, "{}", self.notice());
        self.editor().assert_file_holds_the_diagram();
        let selection = self.editor().selection.clone();
        assert_eq!(self.run(Command::Undo).text(), before);
        assert_eq!(self.run(Command::Redo).text(), after);
        self.editor().selection = selection;
        self
    }
}

#[test]
fn what_the_user_has_placed_stays_where_it_is() {
    const NAMES: [&str; 4] = ["Draft", "Review", "Sign", "Done"];
    for mut bench in [Bench::with_steps(&NAMES), Bench::with_states(&NAMES)] {
        bench.select("Review").editor().nudge(Direction::Down);
        let before = bench.settle().editor().diagram.positions();
        bench.once(|it| it.run(Command::Parallel).escape()).select("Draft").once(|it| it.run(Command::Append).escape());
        let diagram = &bench.editor().diagram;
        let after = diagram.positions();
        assert!(after.len() > before.len() + 1 && before.iter().all(|(key, corner)| after[key] == *corner));
        assert!(diagram.nodes.iter().all(|node| diagram.nodes_in(node.rect).count() == 1));
    }
}

#[test]
fn the_owner_stays_with_its_step_when_one_is_put_before_it_or_taken_away() {
    let mut bench = Bench::with_steps(&["Draft", "Review", "Done"]);
    let owned = bench.select("Review").once(|it| it.run(Command::SetOwner).type_all(&["alice"])).text();
    bench.select("Draft").run(Command::Append).type_all(&["Check"]);
    assert_eq!(bench.editor().node_named("Review").footer, ["Owner: alice"]);
    assert!(bench.editor().node_named("Check").footer.is_empty());
    assert_eq!(bench.run(Command::Delete).text(), owned);
}

#[test]
fn a_send_back_passes_over_automatic_steps() {
    let mut bench = Bench::with_steps(&["Draft", "Route", "Review", "Done"]);
    let make_automatic = |bench: &mut Bench, step: usize| {
        let action = Action { auto: true, ..(*bench.editor().document.as_workflow().steps[step].actions[0]).clone() };
        bench.editor().edit(Edit::SetAction(action));
        bench.settle();
    };
    make_automatic(&mut bench, 1);
    assert!(bench.select("Review").run(Command::Recall).notice().contains("cannot go back to an automatic step"));
    assert_eq!(bench.run(Command::SendBack).editor().targets("Review"), ["Done", "Draft"]);
    make_automatic(&mut bench, 0);
    assert!(bench.select("Review").run(Command::SendBack).notice().contains("Only automatic steps come before"));
}

#[test]
fn only_the_previous_sender_may_recall_in_a_saga() {
    let mut bench = Bench::with_states(&["Draft", "Review"]);
    let document = &bench.once(|it| it.run(Command::Recall)).editor().document;
    let ends_in = |actor: &str| {
        let runs = serde_json::json!({"version": 1, "runs": [{"events": [
            {"event": "ToDraft"},
            {"event": "ToReview", "message": {"Actor": "alice"}},
            {"event": "ReviewRecalled", "message": {"Actor": actor}},
        ]}]});
        let scenarios = Scenarios::read(runs.to_string().as_bytes(), document.kind()).unwrap();
        let played = document.design().machine().play(&scenarios.runs[0], Language::English);
        serde_json::to_value(&played).unwrap()["events"][2]["after"]["state"].clone()
    };
    assert_eq!([ends_in("alice"), ends_in("bob")], ["Draft", "Review"]);
}

#[test]
fn typing_the_name_of_a_state_that_exists_leads_there() {
    let mut bench = Bench::with_states(&["Draft", "Wait"]);
    bench.once(|it| it.run(Command::Append).type_all(&["Retry", "Draft"]));
    bench.select("Wait").once(|it| it.run(Command::Append).type_all(&["Stop", "Final"]));
    assert_eq!(bench.editor().targets("Wait"), ["Draft", "Final"]);
    assert!(!bench.text().contains("\"NewState\""));
}

#[test]
fn a_refused_name_leaves_its_field_open_unless_the_user_has_left_it() {
    let mut bench = Bench::with_states(&["Draft", "Done"]);
    let before = bench.text();
    let editor = bench.run(Command::Rename).type_all(&["Draft"]).editor();
    assert!(editor.view.typing.is_some() && editor.view.notice.is_some());
    editor.finish_typing(Ending::Blur);
    assert!(editor.view.typing.is_none());
    assert_eq!(bench.text(), before);
}

#[test]
fn copied_states_take_their_events_and_messages_along() {
    let mut bench = Bench::open(&sample_path("order.saga.json"));
    let editor = bench.editor();
    editor.selection = ["Created", "Validated"].map(|name| editor.node_named(name).key).into();
    let copied = editor.copy();
    bench.run(Command::New(&SAGA)).once(|it| {
        assert!(it.editor().paste(&copied));
        it
    });
    assert_eq!(bench.editor().targets("Created"), ["Validated"]);
    let saga = bench.editor().document.as_saga();
    assert!(saga.handlers().all(|handler| saga.triggers().iter().any(|it| it.name == handler.event)));
    assert!(saga.message("TakePayment").is_some() && saga.message("OrderPlaced").is_none());

    assert!(bench.run(Command::New(&WORKFLOW)).editor().paste(&copied));
    assert!(bench.notice().contains("cannot be pasted into each other") && !bench.editor().has_unsaved_work());
}

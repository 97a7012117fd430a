use crate::base::key::Key;
use crate::base::message::Language::English;
use crate::diagram::{ChipKind, Diagram, Icon, Look, Node, PinTarget, Shape, Tone};
use crate::notation::Notation;
use crate::project::Document;
use crate::testing::{all_workflow_files, sample_path, workflow_from};
use crate::workflow::{Home, Part};

fn purchase() -> Diagram {
    Document::open(&sample_path("purchase.xml")).unwrap().design().overview(English)
}

/// The start leads to step 1.
fn overview_of(steps: &str) -> Diagram {
    let start = action(99, "Start", "", 1);
    workflow_from(&format!("<workflow><initial-actions>{start}</initial-actions><steps>{steps}</steps></workflow>"))
        .overview(English)
}

fn step(id: i32, name: &str, actions: &[String]) -> String {
    format!(r#"<step id="{id}" name="{name}"><actions>{}</actions></step>"#, actions.concat())
}

fn action(id: i32, name: &str, attributes: &str, to: i32) -> String {
    let result = format!(r#"<unconditional-result old-status="Finished" status="Queued" step="{to}"/>"#);
    format!(r#"<action id="{id}" name="{name}" {attributes}><results>{result}</results></action>"#)
}

#[track_caller]
fn node<'a>(diagram: &'a Diagram, name: &str) -> &'a Node {
    diagram.nodes.iter().find(|node| node.name == name).unwrap_or_else(|| panic!("no node {name}"))
}

fn chips(node: &Node) -> Vec<&str> {
    node.rows.iter().filter(|row| !row.is_wired()).map(|row| row.label.as_str()).collect()
}

/// Those that are always drawn, such as "A -words-> B".
fn wires(diagram: &Diagram) -> Vec<String> {
    let drawn = diagram.edges.iter().filter(|edge| !edge.is_on_demand);
    drawn
        .map(|edge| {
            let words = edge.label.as_ref().map_or("", |label| &label.name);
            format!("{} -{words}-> {}", diagram.nodes[edge.from].name, diagram.nodes[edge.to].name)
        })
        .collect()
}

#[test]
fn the_purchase_reads_in_its_owners_words() {
    let diagram = purchase();
    let mut wires = wires(&diagram);
    wires.sort();
    let expected = [
        "Countersign -Amount over 50,000-> Final approval",
        "Countersign -otherwise-> Place the order",
        "Final approval --> Place the order",
        "Manager review -Amount over 5,000-> Countersign",
        "Manager review -otherwise-> Place the order",
        "Place the order --> Ordered",
        "Request --> Manager review",
        "Start --> Request",
    ];
    assert_eq!(wires, expected);
    assert_eq!(chips(node(&diagram, "Request")), ["Amount", "Category", "Reason"]);
    assert_eq!(chips(node(&diagram, "Manager review")), ["← Request", "Hand over", "Recall"]);
    assert_eq!(chips(node(&diagram, "Budget")), ["Object", "Add a signer"]);
    assert_eq!(chips(node(&diagram, "Countersign")), ["All must approve", "One objection sends it back to Request"]);
    assert_eq!(node(&diagram, "At any step").rows[0].flags, "by the Requester");

    let heading = |name| if let Look::Card(heading) = &node(&diagram, name).look { heading } else { panic!("{name}") };
    assert_eq!([&heading("Manager review").subtitle, &heading("Manager review").due], ["Managers", "2 days"]);
    assert_ne!(heading("Budget").role, heading("Contract").role);
    assert_eq!(heading("Place the order").icon, Icon::Bolt);
}

#[test]
fn a_frame_holds_its_signers_whichever_way_the_diagram_runs() {
    let mut diagram = purchase();
    let frame = diagram.index_of(node(&diagram, "Countersign").key).unwrap();
    for is_downward in [true, false] {
        diagram.turn_frames(is_downward);
        let (around, members) = (diagram.nodes[frame].rect, &diagram.nodes[diagram.members(frame)]);
        assert_eq!(members.len(), 3);
        assert!(members.iter().all(|member| around.union(member.rect) == around));
        assert!(members.array_windows().all(|[one, next]| !one.rect.overlaps(next.rect)));
        assert_eq!(members[0].rect.top == members[2].rect.top, is_downward);
    }
}

#[test]
fn every_part_of_every_file_is_drawn_or_stood_for() {
    for path in all_workflow_files() {
        let Ok(document) = Document::open(&path) else { continue };
        let (workflow, diagram) = (document.as_workflow(), document.design().overview(English));
        let detail = document.design().nodes_and_wires(English);
        for part in workflow.parts().filter(|part| detail.node_showing(part.key()).is_some()) {
            assert!(diagram.node_showing(part.key()).is_some(), "{}: {:?}", path.display(), part.identity());
            // The simulator needs a button for each action that a person takes.
            if let Part::Action(Home::Step(step), action) = part
                && !action.auto
            {
                let rows = &diagram.node(step).unwrap().rows;
                assert!(rows.iter().any(|row| row.key == action.key), "{}: {}", path.display(), action.name);
            }
        }
    }
}

#[test]
fn approving_rejecting_and_cancelling_have_tones_of_their_own() {
    let actions = [action(1, "Accept", "", 2), action(2, "Decline", "", 3), action(3, "Cancel", r#"finish="true""#, 1)];
    let diagram = overview_of(&(step(1, "Review", &actions) + &step(2, "Paid", &[]) + &step(3, "Declined", &[])));
    let review = node(&diagram, "Review");
    let tones: Vec<Tone> = review.pins.iter().filter_map(|pin| Some(pin.label.as_ref()?.tone)).collect();
    assert_eq!(tones, [Tone::Approve, Tone::Reject]);
    assert_eq!((chips(review), review.rows[2].tone), (vec!["Cancel"], Tone::Cancel));
    assert_eq!(node(&diagram, "Declined").look, Look::Plain(Tone::Reject));
}

#[test]
fn an_action_that_finishes_the_case_leads_to_an_end() {
    let diagram =
        overview_of(&step(1, "Work", &[action(1, "Close", r#"finish="true""#, 1), action(2, "Note", "", -1)]));
    assert_eq!(wires(&diagram), ["Start --> Work", "Work -Close-> End"]);
    assert_eq!((node(&diagram, "End").key, node(&diagram, "End").shape), (Key::END, Shape::Pill));
    assert_eq!(chips(node(&diagram, "Work")), ["Note"]);
}

#[test]
fn a_way_back_is_always_drawn_only_if_nothing_else_leads_there() {
    let returning = |id, to| action(id, "Return", "", to).replace("Finished", "Returned");
    let review = step(2, "Review", &[action(2, "Approve", "", 4), returning(3, 1), returning(4, 3)]);
    let others = step(3, "Rework", &[action(5, "Submit", "", 2)]) + &step(4, "Done", &[]);
    let wires = wires(&overview_of(&(step(1, "Draft", &[action(1, "Submit", "", 2)]) + &review + &others)));
    assert!(wires.contains(&"Review -Return-> Rework".into()), "{wires:?}");
    assert!(!wires.contains(&"Review -Return-> Draft".into()), "{wires:?}");
}

#[test]
fn an_action_that_leads_nowhere_keeps_its_name_and_its_pin() {
    let diagram = overview_of(&step(1, "Work", &[action(1, "Escalate", "", 7)]));
    let work = node(&diagram, "Work");
    assert_eq!(work.rows[0].chip.unwrap().kind, ChipKind::Action);
    assert_eq!(work.pins[0].target, PinTarget::Missing("step 7".into()));
}

#[test]
fn a_condition_is_words_or_else_only_said_to_be_there() {
    let words_for = |script: &str| {
        let test = format!(r#"<condition type="beanshell"><arg name="script">{script}</arg></condition>"#);
        let result = format!(r#"<results><result step="2"><conditions>{test}</conditions></result>"#);
        let steps =
            step(1, "Work", &[action(1, "Submit", "", 2).replace("<results>", &result)]) + &step(2, "Done", &[]);
        node(&overview_of(&steps), "Work").pins[0].label.clone().unwrap().name
    };
    assert_eq!(words_for(r#"transientVars.get("days") != null &amp;&amp; transientVars.get("days") > 3"#), "days > 3");
    for script in [r#"transientVars.get("x") == null"#, "int n = count(); return n > 2;", r#""Queued".equals(state)"#] {
        assert_eq!(words_for(script), "on a condition", "{script}");
    }
}

#[test]
fn a_step_that_the_application_guards_is_not_said_to_be_open_to_anyone() {
    let test = r#"<condition type="class"><arg name="class.name">com.example.MayEdit</arg></condition>"#;
    let guard = format!("<restrict-to><conditions>{test}</conditions></restrict-to><results>");
    let open = step(2, "Read", &[action(2, "Submit", "", 3), action(3, "Reopen", "", 1)]) + &step(3, "Done", &[]);
    let diagram = overview_of(&(step(1, "Edit", &[action(1, "Submit", "", 2).replace("<results>", &guard)]) + &open));
    for (name, who) in [("Edit", "Whoever is allowed"), ("Read", "Anyone")] {
        assert!(matches!(&node(&diagram, name).look, Look::Card(heading) if heading.subtitle == who), "{name}");
    }
    assert_eq!(chips(node(&diagram, "Read")), ["← Edit (Reopen)"]);
}

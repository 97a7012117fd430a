//! Workflows built by random presses of the keys that draw, in both views.

use rustc_hash::FxHashMap;

use super::Bench;
use crate::base::key::Key;
use crate::diagram::View;
use crate::editor::{Command, Editor};
use crate::kinds::WORKFLOW;
use crate::machine::Machine;
use crate::machine::search::Options;
use crate::notation::check::{Severity, check_runs};
use crate::notation::gestures::TextField;
use crate::testing::random::Dice;
use crate::testing::seeded;
use crate::workflow::approval::{self, FieldKind};
use crate::workflow::engine::Phase;
use crate::workflow::simulation::{Event, SimulatedCase, Simulator};
use crate::workflow::{Action, Step, Target, Workflow};

const MAX_GESTURES: usize = 22;
const WALKS: usize = 30;
const PEOPLE: [&str; 3] = ["ann", "bob", "cy"];

#[test]
fn whatever_the_five_keys_build_is_sound_and_skips_no_approval() {
    let mut ended_after_turning_back = 0;
    for seed in 0..seeded(60).cases {
        let dice = &mut Dice::new(seed.into());
        let mut bench = Bench::new();
        let editor = bench.run(Command::New(&WORKFLOW)).editor();
        build(editor, dice);
        let (source, workflow) = (editor.document.source(), &editor.document.as_workflow());
        let report = check_runs(&source.design(), &source.diagnostics(), Options::DEFAULT);
        let problems = report.findings.iter().filter(|it| it.severity > Severity::Note).map(|it| it.message.english());
        assert_eq!(Vec::from_iter(problems), [""; 0], "seed {seed}\n{}", source.text());
        assert_eq!(report.search.unwrap().limit, None, "seed {seed}\n{}", source.text());
        for _ in 0..WALKS {
            let turned_back =
                walk(workflow, dice).unwrap_or_else(|why| panic!("seed {seed}: {why}\n{}", source.text()));
            ended_after_turning_back += usize::from(turned_back);
        }
    }
    assert!(ended_after_turning_back > seeded(60).cases as usize);
}

#[test]
fn whatever_the_keys_build_in_the_overview_has_no_error_and_can_be_undone() {
    use Command::{AddAutomatic, AddCondition, AddSigner, Append, Parallel, Recall, SendBack};
    for seed in 0..seeded(16).cases {
        let (dice, mut bench) = (&mut Dice::new(seed.into()), Bench::new());
        let editor = bench.run(Command::New(&WORKFLOW)).run(Command::ShowView(View::Overview)).editor();
        let empty = editor.document.source().text();
        let amount = editor.document.as_workflow().approvals().new_field("Amount", FieldKind::Number);
        editor.edit(approval::Edit::AddField(amount));
        press(editor, Key::START, Append);
        for _ in 0..8 {
            editor.catch_up();
            let diagram = &editor.diagram;
            let wires = diagram.edges.iter().map(|edge| diagram.key_of(edge));
            let keys = Vec::from_iter(diagram.nodes.iter().map(|node| node.key).chain(wires));
            let gestures = [Append, Append, AddAutomatic, AddCondition, Parallel, AddSigner, SendBack, Recall];
            press(editor, *dice.pick(&keys), *dice.pick(&gestures));
        }
        let source = editor.document.source();
        let report = check_runs(&source.design(), &source.diagnostics(), Options::DEFAULT);
        let errors = report.findings.iter().filter(|it| it.severity == Severity::Error).map(|it| it.message.english());
        assert_eq!(Vec::from_iter(errors), [""; 0], "seed {seed}\n{}", source.text());
        while editor.document.can_undo() {
            editor.perform(Command::Undo);
        }
        assert_eq!(editor.document.source().text(), empty, "seed {seed}");
    }
}

fn build(editor: &mut Editor, dice: &mut Dice) {
    use Command::{Append, Parallel, Recall, SendBack, SendBackTo, SetOwner};
    // The engine never completes a case that starts in its end step, so it takes two.
    press(editor, Key::START, Append);
    press(editor, Key::START, Append);
    for _ in 0..4 + dice.below(MAX_GESTURES - 4) {
        let nodes: Vec<Key> = editor.diagram.nodes.iter().map(|node| node.key).collect();
        let wires: Vec<Key> = editor.diagram.edges.iter().map(|edge| editor.diagram.key_of(edge)).collect();
        let key = *if dice.one_in(5) { dice.pick(&wires) } else { dice.pick(&nodes) };
        let gesture = *dice.pick(&[Append, Append, Append, Parallel, SendBack, SendBackTo, Recall, SetOwner]);
        editor.selection = vec![key];
        match (gesture, editor.selected_step()) {
            (SendBackTo, Some(step)) => {
                let targets = editor.send_back_targets();
                if !targets.is_empty() {
                    editor.send_back(step, *dice.pick(&targets));
                }
            }
            (SetOwner, Some(step)) => {
                let owner = *dice.pick(&["", "ann", "${context.caller}"]);
                editor.edit(editor.text_change(step, TextField::Owner, owner.into()));
            }
            (SendBackTo | SetOwner, None) => {}
            _ => press(editor, key, gesture),
        }
        assert!(editor.catch_up());
    }
    // A send-back on the last step leaves the workflow without an end, until the next Tab.
    let workflow = &editor.document.as_workflow();
    let last = workflow.steps.iter().find(|step| step.has_actions() && step.actions.iter().all(|it| turns_back(it)));
    if let Some(last) = last.map(|step| step.key) {
        press(editor, last, Append);
    }
}

fn press(editor: &mut Editor, key: Key, command: Command) {
    editor.selection = vec![key];
    editor.perform(command);
    editor.view.typing = None;
    assert!(editor.catch_up());
}

fn turns_back(action: &Action) -> bool {
    ["Send back", "Recall"].contains(&action.name.as_str())
}

/// The steps that a result opens.
fn opened(workflow: &Workflow, target: Option<Target>) -> Vec<&Step> {
    let outcomes = match target.unwrap() {
        Target::Step(id) => return vec![workflow.step(id).unwrap()],
        Target::Split(id) => &workflow.splits.iter().find(|it| it.id == id).unwrap().branches,
        Target::Join(id) => workflow.joins.iter().find(|it| it.id == id).unwrap().outcome.as_slice(),
    };
    outcomes.iter().flat_map(|outcome| opened(workflow, outcome.target())).collect()
}

/// Plays one random run to its end, and returns whether it went back on the way.
///
/// Each step on the way forward must be approved last after the steps before it were, whatever the joins say.
fn walk(workflow: &Workflow, dice: &mut Dice) -> Result<bool, String> {
    let simulator = Simulator::new(workflow);
    let (mut now, mut run) = (SimulatedCase::default(), Vec::new());
    let mut approved_at = FxHashMap::default();
    let mut ways_back = dice.below(6);
    let mut has_turned_back = false;
    while now.case.phase != Phase::Completed {
        let mut event = Event { caller: Some((*dice.pick(&PEOPLE)).into()), ..Event::default() };
        let offers = simulator.offers(&now, &event).into_iter().filter(|offer| offer.available == Ok(true));
        let offered = offers.map(|offer| simulator.program.actions[offer.action].id);
        let mut actions: Vec<&Action> =
            offered.map(|id| workflow.actions().find(|(_, action)| action.id == id).unwrap().1).collect();
        actions.retain(|action| ways_back > 0 || !turns_back(action));
        if actions.is_empty() || run.len() > 1_000 {
            return Err(format!("no end after {run:?}"));
        }
        let action = *dice.pick(&actions);
        event.action = action.id;
        run.push(action.id);
        let mut effect = simulator.step(&now, &event);
        now = effect.frames.pop().ok_or(format!("{run:?} failed: {:?}", effect.stop))?.case;
        if turns_back(action) {
            (ways_back, has_turned_back) = (ways_back - 1, true);
        } else {
            approved_at.insert(action.id, run.len());
        }
    }
    let mut pending = vec![&*workflow.initial_actions[0]];
    let mut seen = Vec::new();
    while let Some(action) = pending.pop() {
        let time = *approved_at.get(&action.id).ok_or(format!("{run:?} ends without action {}", action.id))?;
        for step in opened(workflow, action.otherwise.as_ref().unwrap().target()) {
            for next in step.actions.iter().filter(|next| !turns_back(next)) {
                if approved_at.get(&next.id).is_none_or(|later| *later < time) {
                    return Err(format!("{run:?} ends with no action {} after the last {}", next.id, action.id));
                }
                if !seen.contains(&next.id) {
                    seen.push(next.id);
                    pending.push(next);
                }
            }
        }
    }
    Ok(has_turned_back)
}

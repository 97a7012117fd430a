//! Random sequences of edits, as someone makes them who keeps changing their mind.

use super::*;
use crate::testing::random::Dice;
use crate::workflow::Edit as Plain;
use crate::workflow::Home;

const SWITCHES: [Switch; 7] = [
    Switch::Reject,
    Switch::Object,
    Switch::SendBack,
    Switch::HandOver,
    Switch::AddSignerBefore,
    Switch::AddSignerAfter,
    Switch::Recall,
];

/// One that leaves a sound design sound, or is refused.
fn sound_edit(design: &Design, dice: &mut Dice) -> Plain {
    let approvals = design.approvals();
    let people: Vec<&Task> = approvals.tasks.iter().filter(|task| task.kind == TaskKind::Human).collect();
    let task = *dice.pick(&people);
    let wires: Vec<Key> = approvals.tasks.iter().flat_map(|task| &task.routes).map(|route| route.key).collect();
    let (wire, key, earlier) = (*dice.pick(&wires), Key::fresh(), approvals.earlier(task.key));
    let set = |setting| Edit::Set { steps: vec![task.key], setting };
    let edit = match (dice.below(12), approvals.countersign(task.key)) {
        (0, _) => {
            Edit::InsertStep { wire, key, kind: *dice.pick(&[NewStep::Approval, NewStep::Automatic]), name: "".into() }
        }
        (1, _) if approvals.countersigns.len() < 2 => {
            Edit::InsertCountersign { wire, key, signers: vec![Key::fresh(), Key::fresh()] }
        }
        (2, _) if people.len() > 2 => Edit::Remove(task.key),
        (3, _) => return Plain::Renumber { key: task.key, id: design.workflow().unused_id("step") + 3 },
        (4, _) if !earlier.is_empty() => {
            set(Setting::SendBacks(vec![SendBack { to: *dice.pick(&earlier), straight: dice.one_in(2) }]))
        }
        (5, _) => set(Setting::Who(dice.pick(&[Who::Anyone, group("G"), Who::Person("zoe".into())]).clone())),
        (6, _) => set(Setting::Due(Some(Due::new(dice.below(2) as u32, 0)))),
        (7, Some(block)) => {
            let quorum = *dice.pick(&[Quorum::All, Quorum::Any, Quorum::AtLeast(2)]);
            let signing = Signing { quorum, in_turn: dice.one_in(2), veto: dice.one_in(2), ..block.signing };
            Edit::SetSigning { countersign: block.key, signing }
        }
        (8, Some(_)) => Edit::MoveSigner { signer: task.key, later: dice.one_in(2) },
        _ => set(Setting::Switch(*dice.pick(&SWITCHES), !dice.one_in(3))),
    };
    edit.into()
}

/// One that may well break the design.
fn careless_edit(design: &Design, dice: &mut Dice) -> Plain {
    let workflow = design.workflow();
    let nodes: Vec<Key> = workflow.nodes().map(|node| node.key()).collect();
    let parts: Vec<Key> = workflow.parts().map(|part| part.key()).collect();
    let (node, part, key) = (*dice.pick(&nodes), *dice.pick(&parts), Key::fresh());
    match dice.below(8) {
        0 => Plain::Delete(vec![part]),
        1 | 2 => Plain::Connect { outcome: part, to: Some(node) },
        3 => Plain::AddAction { key, home: Home::Step(node), name: "".into(), outcome: Key::fresh() },
        4 => design.paste(&[node, *dice.pick(&nodes)]),
        5 => Edit::InsertCountersign { wire: part, key, signers: vec![Key::fresh()] }.into(),
        6 => Edit::Remove(node).into(),
        _ => Edit::Set { steps: vec![node], setting: Setting::Switch(*dice.pick(&SWITCHES), true) }.into(),
    }
}

fn after(design: &mut Design, edit: &Plain) {
    if let Ok(source) = design.0.edited(edit, Language::English) {
        design.0 = source;
    }
}

#[test]
fn a_design_stays_proved_while_it_is_reworked() {
    let first = Design::with_countersign(Quorum::All, false);
    for seed in 0..24 {
        let (mut design, dice) = (first.clone(), &mut Dice::new(seed));
        for _ in 0..16 {
            let edit = sound_edit(&design, dice);
            after(&mut design, &edit);
        }
        design.assert_proved();
    }
}

#[test]
fn careless_edits_leave_a_text_that_says_what_the_model_says() {
    let first = Design::with_countersign(Quorum::All, false);
    for seed in 0..24 {
        let (mut design, dice) = (first.clone(), &mut Dice::new(seed));
        for round in 0..24 {
            let edit = if round < 10 { sound_edit(&design, dice) } else { careless_edit(&design, dice) };
            let wanted = edit.applied_to(design.workflow(), Language::English);
            after(&mut design, &edit);
            if let Ok(wanted) = wanted {
                let ids = |it: &Workflow| it.parts().map(|part| part.identity()).collect::<Vec<_>>();
                assert_eq!(ids(design.workflow()), ids(&wanted), "{edit:?}");
            }
        }
        let kinds = |design: &Design| design.approvals().tasks.iter().map(|task| task.kind).collect::<Vec<_>>();
        assert_eq!(kinds(&design.reopened()), kinds(&design));
    }
}

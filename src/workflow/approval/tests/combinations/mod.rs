//! Every combination of switches, in a step by itself and in a countersign of each kind.

mod mistakes;
mod plan;
mod switches;
mod walks;

use std::collections::BTreeSet;

use self::plan::{COMBINATIONS, Plan, SIGNERS, Switches};
use super::*;
use crate::testing::seeded;

/// By default each combination comes once inside a countersign. `PROPTEST_CASES=3840` puts each in every kind.
fn plans() -> impl Iterator<Item = Plan> {
    (0..seeded(COMBINATIONS as u32).cases as usize).map(Plan::new)
}

impl Case {
    /// Whether the engine takes the step's action of this kind from a caller who is in the step's group.
    #[track_caller]
    fn takes(&mut self, caller: &str, step: &str, kind: ActionKind, inputs: Json) -> bool {
        let action = self.design.task(step).actions.iter().find(|action| action.kind == kind);
        let action = self.design.id_of(action.unwrap_or_else(|| panic!("{step} has no {kind:?}")));
        self.send(action, caller, step, inputs)
    }
}

impl Design {
    fn id_of(&self, action: &TaskAction) -> i32 {
        self.workflow().part(action.key).unwrap().identity().1
    }
}

#[test]
fn the_seeds_reach_every_combination_in_every_kind_of_countersign() {
    let pairs = |count| BTreeSet::from_iter((0..count).map(Plan::new).map(|it| (it.combination(), it.kind)));
    let (combinations, kinds): (BTreeSet<Switches>, BTreeSet<_>) = pairs(COMBINATIONS).into_iter().unzip();
    assert_eq!((combinations.len(), kinds.len(), pairs(3840).len()), (192, 20, 192 * 20));
}

#[test]
fn every_combination_is_proved_and_is_recognised_after_saving() {
    let mut faults = Vec::new();
    for plan in plans() {
        let design = Design(XmlSource::from_bytes(&plan.design().0.bytes()).unwrap());
        let mut found = plan.differences(&design);
        let report = check_runs(&design.0.design(), &design.0.diagnostics(), Options::DEFAULT);
        found.extend(report.findings.iter().map(|finding| finding.message.english()));
        found.extend((!report.is_proved()).then(|| "not proved".to_owned()));
        faults.extend(found.into_iter().map(|fault| format!("seed {}: {fault}", plan.seed)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_countersign_with_every_switch_in_every_signer_takes_few_states() {
    let report = check_runs(&Plan::new(0).design().0.design(), &[], Options { max_states: 1_000, ..Options::DEFAULT });
    assert!(report.is_proved() && report.findings.is_empty());
}

#[test]
fn switching_all_off_in_any_order_leaves_nothing_behind() {
    for plan in plans().step_by(5) {
        let plain = plan.without_switches();
        let mut design = plain.clone();
        plan.switch(&mut design, true);
        assert_ne!(design.0.text(), plain.0.text());
        plan.switch(&mut design, false);
        let (left, plain) = (design.0.text(), plain.0.text());
        let same = left.lines().zip(plain.lines()).take_while(|(left, plain)| left == plain).count();
        assert!(left == plain, "seed {}: {:#?}", plan.seed, Vec::from_iter(left.lines().skip(same).take(6)));
    }
}

//! Random runs of the planned designs. A proof shows that every case can end; these show who ended it, and on what.

use super::*;
use crate::testing::random::Dice;

const PEOPLE: [&str; 4] = ["ann", "bob", "cy", "dee"];

/// A case, with the approvals that its countersign may count.
struct Walk {
    case: Case,
    approved: BTreeSet<String>,
    moves: Vec<String>,
}

impl Walk {
    fn steps(&self) -> Vec<String> {
        self.case.open().iter().filter_map(|open| open.split(' ').next()).map(str::to_owned).collect()
    }

    #[track_caller]
    fn require(&self, holds: bool, promise: &str) {
        assert!(holds, "{promise}: {:#?} leaves {:?}", self.moves, self.case.open());
    }

    /// Returns the kind of the action, if the engine took it.
    fn try_a_move(&mut self, dice: &mut Dice) -> Option<ActionKind> {
        let (design, before) = (self.case.design.clone(), self.steps());
        let step = dice.pick(&before).clone();
        let task = design.task(&step);
        let action = if dice.one_in(2) { task.approve()? } else { dice.pick(&task.actions) };
        let [caller, named, mentor, boss] = [(); 4].map(|()| *dice.pick(&PEOPLE));
        let amount = *dice.pick(&[4999.5, 5000.01, 80_000.0]);
        let inputs = json!({"amount": amount, "mentor": mentor, "boss": boss, "handOverTo": named, "signer": named});
        let untouched = self.case.now.case.clone();
        let is_taken_from_stranger = self.case.send(design.id_of(action), "stranger", "", inputs.clone());
        self.require(!is_taken_from_stranger || task.who == Who::Anyone, "a stranger can do nothing");
        self.case.now.case = untouched.clone();
        if !self.case.send(design.id_of(action), caller, &step, inputs.clone()) {
            self.require(self.case.now.case == untouched, "a refusal changes nothing");
            return None;
        }
        self.moves.push(format!("{caller}: {step} › {} {inputs}", action.name.english()));
        let is_the_requesters =
            step == "Request" || matches!(action.kind, ActionKind::Recall { .. } | ActionKind::StandIn);
        self.require(caller != "ann" || is_the_requesters, "the requester decides nothing");
        self.follow(&design, &before, &step, action.kind);
        Some(action.kind)
    }

    fn follow(&mut self, design: &Design, before: &[String], step: &str, kind: ActionKind) {
        let (after, block) = (self.steps(), design.block());
        let is_signer = |step: &str| SIGNERS.contains(&step);
        let are_together = !block.signing.in_turn && after.iter().all(|step| is_signer(step));
        self.require(after.len() < 2 || are_together, "only signers are open side by side");
        self.require(after.windows(2).all(|pair| pair[0] != pair[1]), "no step is open twice");
        if kind == ActionKind::Approve && is_signer(step) {
            self.approved.insert(step.to_owned());
        } else if kind == (ActionKind::Recall { to: Some(design.key(step)) }) {
            self.approved.remove(step);
        }
        if is_signer(step) && after == ["Director"] {
            self.require(self.approved.len() >= block.needed(), "a countersign needs its quorum");
        }
        let opened: Vec<&String> = after.iter().filter(|step| !before.contains(step)).collect();
        self.approved.retain(|signer| !opened.contains(&signer));
        if !block.signing.in_turn && !is_signer(step) && after.iter().any(|step| is_signer(step)) {
            self.require(after == SIGNERS, "all sign again");
        }
        if after.is_empty() {
            let ends = matches!(kind, ActionKind::Reject | ActionKind::Object);
            self.require(ends || (step, kind) == ("Director", ActionKind::Approve), "no case ends unseen");
        }
    }
}

#[test]
fn no_run_gets_round_a_role_or_a_quorum() {
    let mut taken = BTreeSet::new();
    for plan in plans().step_by(3) {
        let (design, mut dice) = (plan.design(), Dice::new(plan.seed as u64));
        let start =
            || Walk { case: design.start(), approved: BTreeSet::new(), moves: vec![format!("seed {}", plan.seed)] };
        let mut walk = start();
        for _ in 0..400 {
            if walk.steps().is_empty() {
                walk = start();
            }
            taken.extend(walk.try_a_move(&mut dice).map(|kind| kind.label()));
        }
    }
    assert!(taken.len() >= 7, "{taken:?}");
}

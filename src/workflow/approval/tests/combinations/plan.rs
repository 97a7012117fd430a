//! What a seed stands for, how it is built by edits, and whether a reading says the same.

use super::*;
use crate::testing::random::Dice;

pub const SIGNERS: [&str; 3] = ["A", "B", "C"];
/// Six switches that are on or off, and a send-back that is off, onward or straight.
pub const COMBINATIONS: usize = 64 * 3;
const TOGGLES: [Switch; 6] =
    [Switch::Object, Switch::Reject, Switch::HandOver, Switch::AddSignerBefore, Switch::AddSignerAfter, Switch::Recall];
/// With its veto. Where all must approve, any objection is one.
const QUORUMS: [(Quorum, bool); 5] = [
    (Quorum::All, true),
    (Quorum::Any, true),
    (Quorum::Any, false),
    (Quorum::AtLeast(2), true),
    (Quorum::AtLeast(2), false),
];
/// Each quorum, together or in turn, with an objection that ends the case or sends it back.
const KINDS: usize = QUORUMS.len() * 4;

/// The number of a combination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Switches(usize);

impl Switches {
    fn has(self, switch: Switch) -> bool {
        TOGGLES.iter().position(|it| *it == switch).is_some_and(|bit| self.0 >> bit & 1 == 1)
    }

    /// Whether the send-back is a straight one, if there is any.
    fn send_back(self) -> Option<bool> {
        [None, Some(false), Some(true)][self.0 / 64]
    }
}

#[derive(Clone, Copy, Debug)]
enum RoleKind {
    Group,
    Anyone,
    Person,
    Field,
    Supplied,
    DidManager,
}

#[derive(Debug)]
struct StepPlan {
    name: &'static str,
    role: RoleKind,
    switches: Switches,
    back_to: &'static str,
    due: Option<Due>,
}

/// Request, Manager, over an amount a countersign of three, and Director.
#[derive(Debug)]
pub struct Plan {
    pub seed: usize,
    pub kind: usize,
    steps: Vec<StepPlan>,
    objection_goes_to: &'static str,
    request_recalls: bool,
    can_withdraw: bool,
}

impl Plan {
    /// The seed counts through the combinations, which Manager and one signer or all three get. The rest is by chance.
    pub fn new(seed: usize) -> Plan {
        let (mut dice, kind) = (Dice::new(seed as u64), (seed % COMBINATIONS + seed / COMBINATIONS) % KINDS);
        // Neighbouring seeds get unlike combinations, so that a few cases already meet each switch.
        let counted = Switches((seed % COMBINATIONS * 77 + 191) % COMBINATIONS);
        let (chosen, others) = (dice.below(SIGNERS.len()), seed % 47);
        let mut steps = Vec::new();
        for (place, name) in ["Manager", "A", "B", "C", "Director"].into_iter().enumerate() {
            let is_signer = SIGNERS.contains(&name);
            let switches = match others {
                _ if place == 0 || place == chosen + 1 => counted,
                // The signers' switches multiply the states, so only a few designs have them in all three.
                0 if is_signer => counted,
                2.. if is_signer => Switches(1),
                _ => Switches(dice.below(COMBINATIONS)),
            };
            let mut earlier = vec!["Request"];
            earlier.extend((place > 0).then_some("Manager"));
            earlier.extend((name == "Director").then_some("Countersign"));
            earlier.extend(SIGNERS.into_iter().take(place.saturating_sub(1)).filter(|_| is_signer && is_in_turn(kind)));
            let roles = [RoleKind::Anyone, RoleKind::Person, RoleKind::Field, RoleKind::Supplied, RoleKind::DidManager];
            let role = if dice.one_in(2) { RoleKind::Group } else { *dice.pick(&roles[..4 + place.min(1)]) };
            let due = dice.one_in(2).then(|| Due::new(dice.below(3) as u32, 1 + dice.below(23) as u32));
            let back_to = *dice.pick(&earlier);
            steps.push(StepPlan { name, role, switches, back_to, due });
        }
        let objection_goes_to = *dice.pick(&["Request", "Manager"]);
        Plan { seed, kind, steps, objection_goes_to, request_recalls: dice.one_in(2), can_withdraw: dice.one_in(2) }
    }

    pub fn combination(&self) -> Switches {
        self.steps[0].switches
    }

    pub fn design(&self) -> Design {
        let mut design = self.without_switches();
        self.switch(&mut design, true);
        design
    }

    fn signing(&self, design: &Design) -> Signing {
        let (quorum, veto) = QUORUMS[self.kind % QUORUMS.len()];
        let ends = self.kind / QUORUMS.len() < 2 || !SIGNERS.iter().any(|signer| self.objects(signer));
        let objection = if ends { Objection::Ends } else { Objection::SendsBack(design.key(self.objection_goes_to)) };
        Signing { quorum, in_turn: is_in_turn(self.kind), objection, veto }
    }

    /// Without a veto the objections are counted, so every signer has that action.
    fn objects(&self, name: &str) -> bool {
        let is_on = self.steps.iter().any(|step| step.name == name && step.switches.has(Switch::Object));
        SIGNERS.contains(&name) && (is_on || !QUORUMS[self.kind % QUORUMS.len()].1)
    }

    /// With the roles, due dates and objections, which are the countersign's own.
    pub fn without_switches(&self) -> Design {
        let mut design = Design::with_countersign(Quorum::All, false);
        design.add_field("Amount", FieldKind::Number, &[]);
        design.add_field("Mentor", FieldKind::Person, &[]);
        let (wire, key) = (design.onward("Manager"), Key::fresh());
        design.edit(Edit::InsertCondition { wire, key, rule: rule("amount", Operator::Over, "5000") });
        design.edit(workflow::Edit::Connect { outcome: wire, to: Some(design.key("Director")) });
        design.edit(Edit::SetSigning { countersign: design.block().key, signing: self.signing(&design) });
        for step in &self.steps {
            design.set(step.name, Setting::Who(step.who(&design)));
            design.set(step.name, Setting::Due(step.due));
            if !SIGNERS.contains(&step.name) {
                design.set(step.name, Setting::Switch(Switch::Reject, false));
            } else if !self.objects(step.name) {
                design.set(step.name, Setting::Switch(Switch::Object, false));
            }
        }
        design
    }

    /// One edit for each switch, in an order that differs between switching on and off.
    pub fn switch(&self, design: &mut Design, on: bool) {
        let set = |step, setting| Edit::Set { steps: vec![design.key(step)], setting };
        let mut edits = Vec::from_iter(self.can_withdraw.then(|| Edit::Withdraw(on.then_some(Who::Requester))));
        edits.extend(self.request_recalls.then(|| set("Request", Setting::Switch(Switch::Recall, on))));
        for step in &self.steps {
            let toggles = TOGGLES.into_iter().filter(|switch| *switch != Switch::Object && step.switches.has(*switch));
            edits.extend(toggles.map(|switch| set(step.name, Setting::Switch(switch, on))));
            if let Some(back) = step.send_back(design) {
                let setting =
                    if on { Setting::SendBacks(vec![back]) } else { Setting::Switch(Switch::SendBack, false) };
                edits.push(set(step.name, setting));
            }
        }
        let mut dice = Dice::new(2 * self.seed as u64 + u64::from(on));
        while !edits.is_empty() {
            design.edit(edits.swap_remove(dice.below(edits.len())));
        }
    }

    /// Where the design's reading is not the plan.
    pub fn differences(&self, design: &Design) -> Vec<String> {
        let mut found = Vec::new();
        let mut compare = |what: String, read: &dyn std::fmt::Debug, planned: &dyn std::fmt::Debug| {
            let (read, planned) = (format!("{read:?}"), format!("{planned:?}"));
            found.extend((read != planned).then(|| format!("{what} reads as {read}, not {planned}")));
        };
        for step in &self.steps {
            let (task, name, who) = (design.task(step.name), step.name, step.who(design));
            for switch in TOGGLES {
                let is_on = if switch == Switch::Object { self.objects(name) } else { step.switches.has(switch) };
                compare(format!("{switch:?} of {name}"), &task.has(switch), &is_on);
            }
            compare(format!("SendBack of {name}"), &task.send_backs(), &Vec::from_iter(step.send_back(design)));
            let read = (&task.who, task.restricted, task.never_requester, task.due);
            compare(name.to_owned(), &read, &(&who, who != Who::Anyone, true, step.due));
            let by = Vec::from_iter(Some(who).filter(|who| *who != Who::Anyone));
            for action in task.actions.iter().filter(|action| !action.kind.is_helper()) {
                let read = (&action.by, action.has_other_conditions, action.kind == ActionKind::Other);
                compare(format!("{} in {name}", action.name.english()), &read, &(&by, false, false));
            }
        }
        let (approvals, request) = (design.approvals(), design.task("Request"));
        compare("Request".into(), &(&request.who, request.recall), &(Who::Requester, self.request_recalls));
        let withdraw = approvals.withdraw().map(|action| &action.by);
        compare("Withdraw".into(), &withdraw, &self.can_withdraw.then_some([Who::Requester]));
        let blocks = Vec::from_iter(approvals.countersigns.iter().map(|block| (&block.signers, block.signing)));
        compare("Countersign".into(), &blocks, &[(SIGNERS.map(|name| design.key(name)), self.signing(design))]);
        let routes = Vec::from_iter(design.task("Manager").routes.iter().map(|route| (&route.when, route.to)));
        let planned =
            [(When::Rule(rule("amount", Operator::Over, "5000")), "Countersign"), (When::Otherwise, "Director")];
        compare("After Manager".into(), &routes, &planned.map(|(when, to)| (when, Some(design.key(to)))));
        found
    }
}

fn is_in_turn(kind: usize) -> bool {
    kind / QUORUMS.len() % 2 == 1
}

impl StepPlan {
    fn who(&self, design: &Design) -> Who {
        match self.role {
            RoleKind::Group => group(self.name),
            RoleKind::Anyone => Who::Anyone,
            RoleKind::Person => Who::Person("bob".into()),
            RoleKind::Field => Who::Field("mentor".into()),
            RoleKind::Supplied => Who::Supplied("boss".into()),
            RoleKind::DidManager => Who::DidStep(design.key("Manager")),
        }
    }

    fn send_back(&self, design: &Design) -> Option<SendBack> {
        Some(SendBack { to: design.key(self.back_to), straight: self.switches.send_back()? })
    }
}

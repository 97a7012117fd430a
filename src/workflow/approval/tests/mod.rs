//! Builds approvals by edits alone, and runs them on the engine.

mod combinations;
mod foreign;
mod plain_edits;
mod sequences;
mod settings;

use serde_json::{Value as Json, json};

use super::*;
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage};
use crate::formats::SourceText;
use crate::formats::xml::XmlSource;
use crate::machine::Machine;
use crate::machine::search::Options;
use crate::notation::check::check_runs;
use crate::workflow::engine::Phase;
use crate::workflow::join_rule::Quorum;
use crate::workflow::simulation::{Event, SimulatedCase, Simulator};
use crate::workflow::{self, Combine, Workflow};

#[derive(Clone)]
struct Design(XmlSource);

impl Design {
    /// Request, then an approval for each name, done by the group of that name, then Done.
    fn with_steps(names: &[&str]) -> Design {
        let mut design = Design(XmlSource::new(Language::English));
        let mut wire = design.workflow().initial_actions[0].outcomes().next().unwrap().key;
        for name in ["Request"].iter().chain(names) {
            let key = Key::fresh();
            design.edit(Edit::InsertStep { wire, key, kind: NewStep::Approval, name: (*name).into() });
            if *name != "Request" {
                design.set(name, Setting::Who(group(name)));
            }
            wire = design.onward(name);
        }
        design
    }

    /// Request, Manager, a countersign of A, B and C, and Director.
    fn with_countersign(quorum: Quorum, in_turn: bool) -> Design {
        let mut design = Design::with_steps(&["Manager", "Director"]);
        let (key, signers) = (Key::fresh(), [(); 3].map(|()| Key::fresh()));
        design.edit(Edit::InsertCountersign { wire: design.onward("Manager"), key, signers: signers.to_vec() });
        for (signer, name) in signers.into_iter().zip(["A", "B", "C"]) {
            design.edit(workflow::Edit::Rename { key: signer, name: name.into() });
            design.set(name, Setting::Who(group(name)));
        }
        design.edit(Edit::SetSigning {
            countersign: key,
            signing: Signing { quorum, in_turn, ..design.block().signing },
        });
        design
    }

    fn workflow(&self) -> &Workflow {
        self.0.workflow()
    }

    fn approvals(&self) -> &Approvals {
        self.workflow().approvals()
    }

    #[track_caller]
    fn key(&self, step: &str) -> Key {
        self.workflow().steps.iter().find(|it| it.name == step).unwrap_or_else(|| panic!("no step {step}")).key
    }

    #[track_caller]
    fn task(&self, step: &str) -> &Task {
        self.approvals().task(self.key(step)).unwrap()
    }

    fn block(&self) -> &Countersign {
        &self.approvals().countersigns[0]
    }

    /// The unconditional result of the step's approval.
    fn onward(&self, step: &str) -> Key {
        self.task(step).routes.last().unwrap().key
    }

    #[track_caller]
    fn edit(&mut self, edit: impl Into<workflow::Edit>) {
        self.0 = self.0.edited(&edit.into(), Language::English).unwrap();
    }

    #[track_caller]
    fn refusal(&self, edit: Edit) -> String {
        self.0.edited(&edit.into(), Language::English).map(drop).unwrap_err().to_message().english()
    }

    #[track_caller]
    fn set(&mut self, step: &str, setting: Setting) {
        self.edit(Edit::Set { steps: vec![self.key(step)], setting });
    }

    #[track_caller]
    fn switch_on(&mut self, step: &str, switches: &[Switch]) {
        for switch in switches {
            self.set(step, Setting::Switch(*switch, true));
        }
    }

    fn add_field(&mut self, label: &str, kind: FieldKind, choices: &[&str]) {
        let choices = choices.iter().map(ToString::to_string).collect();
        self.edit(Edit::AddField(Field { choices, ..self.approvals().new_field(label, kind) }));
    }

    /// Of a copy of these nodes, which goes through the clipboard as text.
    fn paste(&self, nodes: &[Key]) -> workflow::Edit {
        let copied = XmlSource::empty().changed_to(self.workflow().fragment(&nodes.iter().copied().collect()));
        workflow::Edit::InsertFragment(Box::new(Design(copied).reopened().workflow().clone()))
    }

    fn reopened(&self) -> Design {
        Design(XmlSource::from_text(&self.0.text()).unwrap())
    }

    /// Shows only the lines from the first that differs.
    #[track_caller]
    fn assert_text(&self, expected: &str) {
        let text = self.0.text();
        let same = text.lines().zip(expected.lines()).take_while(|(one, other)| one == other).count();
        let from_there = |text: &str| text.lines().skip(same.saturating_sub(2)).take(8).collect::<Vec<_>>().join("\n");
        assert!(text == expected, "{}\nin place of\n{}", from_there(&text), from_there(expected));
    }

    #[track_caller]
    fn assert_proved(&self) {
        let source = self.reopened().0;
        let report = check_runs(&source.design(), &source.diagnostics(), Options::DEFAULT);
        let findings: Vec<String> = report.findings.iter().map(|finding| finding.message.english()).collect();
        assert!(findings.is_empty(), "{findings:#?}\n{}", source.text());
        assert!(report.search.unwrap().assumptions.is_empty());
    }

    /// A case that ann has started.
    fn start(&self) -> Case {
        let mut case =
            Case { design: self.clone(), simulator: Simulator::new(self.workflow()), now: Default::default() };
        assert!(case.send(self.workflow().initial_actions[0].id, "ann", "", json!({})));
        case
    }
}

fn group(name: &str) -> Who {
    Who::Group(name.into())
}

fn rule(field: &str, operator: Operator, value: &str) -> Rule {
    Rule { combine: Combine::And, tests: vec![Test { field: field.into(), operator, value: value.into() }] }
}

struct Case {
    design: Design,
    simulator: Simulator,
    now: SimulatedCase,
}

impl Case {
    fn send(&mut self, action: i32, caller: &str, group: &str, inputs: Json) -> bool {
        let inputs = inputs.as_object().unwrap().clone();
        let event =
            Event { action, caller: Some(caller.into()), groups: vec![group.into()], inputs, ..Event::default() };
        let mut effect = self.simulator.step(&self.now, &event);
        if let Some(frame) = effect.frames.pop() {
            self.now = frame.case;
        }
        effect.stop.is_none()
    }

    /// Whether the engine takes the action from this caller, who is in the group that is named like the step.
    fn tries(&mut self, caller: &str, step: &str, action: &str, inputs: Json) -> bool {
        let workflow = self.design.workflow();
        let step = workflow.steps.iter().find(|it| it.name == step).unwrap().clone();
        let ids: Vec<i32> = step.actions.iter().filter(|it| it.name == action).map(|it| it.id).collect();
        ids.into_iter().any(|id| self.send(id, caller, &step.name, inputs.clone()))
    }

    /// Each move is a caller, a step and an action, with spaces between them.
    #[track_caller]
    fn play(&mut self, moves: &[&str]) -> &mut Case {
        for text in moves {
            let [caller, step, action] = text.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
            assert!(
                self.tries(caller, step, action, json!({})),
                "{text} in {:?}\n{}",
                self.open(),
                self.design.0.text()
            );
        }
        self
    }

    /// The current steps, each with its owner if it has one. Empty once the case has ended.
    fn open(&self) -> Vec<String> {
        let program = &self.simulator.program;
        let shown = self.now.case.current.iter().map(|record| {
            let name: &Message = &program.steps[record.step].name;
            format!("{} {}", name.english(), program.symbols.text(record.owner)).trim().to_owned()
        });
        let mut open: Vec<String> = shown.collect();
        open.sort();
        assert_eq!(open.is_empty(), self.now.case.phase == Phase::Completed);
        open
    }
}

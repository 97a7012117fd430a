//! A workflow as the search sees it.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::abandonment::Abandonment;
use super::forms::{self, Form};
use super::rounds::{self, RoundDatum};
use super::{Data, Fault, Footprints, Wiring};
use crate::workflow::engine::Program;
use crate::workflow::simulation::Simulator;

/// The results of the static analyses, and the settings that all passes share.
pub struct Model {
    pub program: Rc<Program>,
    pub data: Data,
    pub wiring: Wiring,
    pub abandonment: Abandonment,
    pub forms: Vec<Form>,
    /// Faults that the user accepts, so that runs must be followed beyond them.
    pub is_accepted: Box<dyn Fn(&Fault) -> bool>,
    /// A send-back from beyond a join to one of its branches is meant to pass the join again.
    pub may_pass_again: bool,
    /// Whether a step that opens twice ends a run. At first it does not, to see whether its records grow without bound.
    pub stops_at_step_opened_twice: Cell<bool>,
    pub total_states: Cell<usize>,
    footprints: OnceCell<Footprints>,
    round_data: OnceCell<Vec<RoundDatum>>,
}

impl Model {
    pub fn of(simulator: &Simulator, is_accepted: Box<dyn Fn(&Fault) -> bool>) -> Model {
        let program = simulator.program.clone();
        let (data, wiring) = (Data::of(&program), Wiring::of(&program));
        Model {
            forms: forms::forms(&program, &data),
            data,
            abandonment: Abandonment::of(&program, &wiring),
            wiring,
            is_accepted,
            may_pass_again: true,
            total_states: Cell::new(0),
            stops_at_step_opened_twice: Cell::new(false),
            footprints: OnceCell::new(),
            round_data: OnceCell::new(),
            program,
        }
    }

    pub fn footprints(&self) -> &Footprints {
        self.footprints.get_or_init(|| Footprints::of(self))
    }

    pub fn round_data(&self) -> &[RoundDatum] {
        self.round_data.get_or_init(|| rounds::round_data(self))
    }

    /// The states that a design of this size may take with no data to multiply them.
    pub fn size(&self) -> usize {
        5 * self.program.steps.len()
    }

    pub fn ends_run(&self, fault: &Fault) -> bool {
        let opens_twice = self.stops_at_step_opened_twice.get() && matches!(fault, Fault::StepOpensTwice { .. });
        (opens_twice || fault.has_consequences()) && !(self.is_accepted)(fault)
    }
}

//! Moves that run no code and only shift one record, made on the packed state without the engine.
//!
//! They are most of the moves of a wide search. Test builds make each of them through the engine too, and compare.

use super::Stepper;
use super::state::{FIRST_RECORD, State};
use crate::workflow::engine::*;

#[derive(Clone, Copy)]
pub struct FastMove {
    pub outcome: OutcomeIndex,
    from: StepIndex,
    /// A step, or a join at which it waits.
    destination: Destination,
    /// The number of the record that it makes.
    record: u8,
}

#[derive(Default)]
pub struct FastMoves {
    by_action: Vec<Option<FastMove>>,
    /// The state being expanded. Empty if it allows no shortcut.
    bytes: Vec<u8>,
    /// By step, whether it has a record in that state, and the position of a current one.
    positions: Vec<Option<usize>>,
    current: Vec<StepIndex>,
    history: Vec<StepIndex>,
    /// The join that one more arrival would not fire.
    waiting_join: Option<JoinIndex>,
}

/// A number below this is packed as itself, in one byte.
const ONE_BYTE: usize = 0x80;
const IN_HISTORY: usize = usize::MAX;

impl FastMoves {
    pub fn new(stepper: &mut Stepper<'_>) -> FastMoves {
        let program = &stepper.model.program;
        let (by_action, positions) = (vec![None; program.actions.len()], vec![None; program.steps.len()]);
        let mut fast_moves = FastMoves { by_action, positions, ..FastMoves::default() };
        if stepper.model.data.statuses.is_some()
            || program.global_conditions.is_some()
            || !program.registers.is_empty()
            || !program.global_actions.is_empty()
            || !stepper.forgotten.is_empty()
        {
            return fast_moves;
        }
        for (from, step) in program.steps.iter().enumerate().filter(|(_, step)| step.post_functions.is_empty()) {
            for &action in &step.actions {
                let Some(outcome) = plain_outcome(program, &program.actions[action]) else { continue };
                let OutcomeCode { destination, status, old_status, owner, .. } = &program.outcomes[outcome];
                let record = match *destination {
                    Destination::Step(to)
                        if step.feeds.is_empty()
                            && program.steps[to].pre_functions.is_empty()
                            && !program.is_end_step(to)
                            && stepper.model.wiring.blocks_of[to] == stepper.model.wiring.blocks_of[from]
                            && stepper.abstraction.is_plain_move(from, to) =>
                    {
                        let (status, owner) = (status.literal, owner.literal);
                        stepper.abstraction.abstracted(Record { step: to, status, owner, ..Record::default() })
                    }
                    Destination::Join(_)
                        if step.feeds.len() == 1
                            && !program.reads_record_callers
                            && stepper.abstraction.is_plain_arrival(from, old_status.literal) =>
                    {
                        Record { step: from, status: old_status.literal, ..Record::default() }
                    }
                    _ => continue,
                };
                let number = Some(stepper.packer.record_number(&record)).filter(|number| *number < ONE_BYTE);
                fast_moves.by_action[action] =
                    number.map(|number| FastMove { outcome, from, destination: *destination, record: number as u8 });
            }
        }
        fast_moves
    }

    /// Takes the state whose moves come next.
    pub fn open(&mut self, stepper: &Stepper<'_>, state: &State, bytes: &[u8]) {
        for step in self.current.drain(..).chain(self.history.drain(..)) {
            self.positions[step] = None;
        }
        self.bytes.clear();
        let Case { current, history, .. } = &state.case;
        let records = &bytes[..FIRST_RECORD + current.len() + 1 + history.len()];
        let is_small = records.iter().all(|byte| usize::from(*byte) + 1 < ONE_BYTE);
        let is_distinct = current.windows(2).all(|pair| pair[0].step < pair[1].step);
        if !is_small
            || !is_distinct
            || state.chain.is_some()
            || !state.stale.is_empty()
            || !state.store.is_empty()
            || !stepper.abstraction.forgets_nothing_by_plain_moves(state)
        {
            return;
        }
        self.bytes.extend_from_slice(bytes);
        self.current.extend(current.iter().map(|record| record.step));
        self.history.extend(history.iter().map(|record| record.step));
        for step in &self.history {
            self.positions[*step] = Some(IN_HISTORY);
        }
        for (position, step) in self.current.iter().enumerate() {
            self.positions[*step] = Some(position);
        }
        self.waiting_join = stepper.abstraction.waiting_join(&stepper.model.program, state);
    }

    /// Writes the state after `action`, if there is a shortcut to it.
    #[inline]
    pub fn take(&self, action: ActionIndex, bytes: &mut Vec<u8>) -> Option<FastMove> {
        let fast_move = self.by_action[action]?;
        let leaving = FIRST_RECORD + self.positions[fast_move.from].filter(|position| *position != IN_HISTORY)?;
        let before = |steps: &[StepIndex], step: StepIndex| {
            steps.iter().filter(|other| **other < step && **other != fast_move.from).count()
        };
        let arriving = match fast_move.destination {
            Destination::Step(to) if self.positions[to].is_none() => FIRST_RECORD + before(&self.current, to),
            Destination::Join(join) if self.waiting_join == Some(join) => {
                FIRST_RECORD + self.current.len() + before(&self.history, fast_move.from)
            }
            _ => return None,
        };
        self.bytes.clone_into(bytes);
        if matches!(fast_move.destination, Destination::Join(_)) {
            bytes[FIRST_RECORD - 1] -= 1;
            bytes[FIRST_RECORD + self.current.len()] += 1;
        }
        for at in leaving..arriving {
            bytes[at] = bytes[at + 1];
        }
        for at in (arriving..leaving).rev() {
            bytes[at + 1] = bytes[at];
        }
        bytes[arriving] = fast_move.record;
        Some(fast_move)
    }
}

/// The action's result, if it runs no code and has nothing to decide.
fn plain_outcome(program: &Program, action: &ActionCode) -> Option<OutcomeIndex> {
    let index =
        action.otherwise.filter(|_| action.conditional.is_empty() && action.restriction.is_none() && !action.finish)?;
    let outcome = &program.outcomes[index];
    let is_literal = [&outcome.old_status, &outcome.status, &outcome.owner].iter().all(|text| text.template.is_none());
    (is_literal && action.calls().chain(outcome.calls()).next().is_none()).then_some(index)
}

//! Trying one action in one state, in every way that the choices allow.

use super::Setting;
use super::choices::Chooser;
use super::faults::Fault;
use super::footprint::Footprints;
use super::memory::Memory;
use super::state::{Packer, State};
use super::wiring::Place;
use crate::workflow::engine::*;

pub struct Mover<'a> {
    pub setting: &'a Setting,
    pub memory: Memory,
    pub packer: Packer,
    pub chooser: Chooser<'a>,
    /// What the last try came to: the state, packed too, what happened on the way, and what was wrong with that.
    pub next: State,
    pub bytes: Vec<u8>,
    pub notes: Notes,
    pub faults: Vec<Fault>,
}

#[derive(Default)]
pub struct Notes(pub Vec<Note>);

impl Observer for Notes {
    fn wants_reasons(&self) -> bool {
        false
    }

    fn note(&mut self, note: Note) {
        if !matches!(note, Note::Passed(_)) {
            self.0.push(note);
        }
    }
}

impl Notes {
    pub fn acting(&self) -> Option<(ActionIndex, Option<StepIndex>)> {
        self.0
            .iter()
            .find_map(|note| if let Note::Acting { action, step } = note { Some((*action, *step)) } else { None })
    }

    pub fn outcomes(&self) -> impl Iterator<Item = OutcomeIndex> {
        self.0.iter().filter_map(|note| {
            if let Note::Chose(outcome) | Note::Entered { by: outcome, .. } = note { Some(*outcome) } else { None }
        })
    }
}

impl<'a> Mover<'a> {
    pub fn new(setting: &'a Setting, footprints: &Footprints, reduces: bool) -> Mover<'a> {
        let (memory, packer) = (Memory::of(setting, footprints, reduces), Packer::new(&setting.program));
        Mover {
            setting,
            memory,
            packer,
            chooser: Chooser::new(setting),
            next: State::default(),
            bytes: Vec::new(),
            notes: Notes::default(),
            faults: Vec::new(),
        }
    }

    pub fn load(&self, bytes: &[u8], state: &mut State) {
        self.packer.unpack(bytes, state);
        Memory::recall(self.setting, state);
    }

    /// The actions that may be sent in `state`, each once. Inside a chain there is only the chain's own next move.
    pub fn list_actions(&self, state: &State, actions: &mut Vec<Option<ActionIndex>>) {
        let program = &self.setting.program;
        actions.clear();
        match state.case.phase {
            _ if state.chain.is_some() => actions.push(None),
            Phase::Created => actions.extend(program.initial_actions.iter().copied().map(Some)),
            _ => {
                for record in &state.case.current {
                    actions.extend(program.steps[record.step].actions.iter().copied().map(Some));
                }
                actions.extend(program.global_actions.iter().copied().map(Some));
                if !actions.is_sorted_by(|a, b| a < b) {
                    actions.sort_unstable();
                    actions.dedup();
                }
            }
        }
    }

    /// One try, with the chooser's present combination.
    pub fn attempt(&mut self, state: &State, action: Option<ActionIndex>) -> Result<(), Stop> {
        let program = &*self.setting.program;
        self.faults.clear();
        self.next.copy(state);
        self.notes.0.clear();
        self.chooser.begin_try(&state.decided);
        let progress = match run(program, &mut self.next, action, &mut self.chooser, &mut self.notes) {
            // The engine undoes nothing, so a chain that a validator stops leaves the case where it had got to.
            Err(Stop::Invalid { .. }) if action.is_none() => Progress::Settled,
            other => other?,
        };
        self.next.chain = if let Progress::After(last) = progress { Some(last) } else { None };
        self.next.decided.clone_from(&self.chooser.decided);
        self.watch_joins(state, action);
        self.memory.forget(self.setting, &mut self.next);
        self.packer.pack(program, &self.next, &mut self.bytes);
        Ok(())
    }

    fn watch_joins(&mut self, before: &State, action: Option<ActionIndex>) {
        let Setting { program, wiring, .. } = self.setting;
        if !self.next.stale.is_empty() {
            let closed = &self.next.case.history[before.case.history.len()..];
            self.next.stale.retain(|step| closed.iter().all(|record| record.step != *step));
        }
        for index in 0..self.notes.0.len() {
            match self.notes.0[index] {
                Note::Split(split) => {
                    for &join in &wiring.rounds_started[split] {
                        self.next.round(join).has_fired = false;
                        self.next.stale.extend(&program.joins[join].feeders);
                        self.next.stale.sort_unstable();
                        self.next.stale.dedup();
                    }
                }
                Note::Arrived { join, fired: false } => {
                    let round = self.next.round(join);
                    round.is_waiting |= !round.has_fired;
                }
                Note::Arrived { join, fired: true } => {
                    let round = self.next.round(join);
                    self.faults.extend(round.has_fired.then_some(Fault::JoinFiresTwice { join }));
                    (round.has_fired, round.is_waiting) = (wiring.has_rounds[join], false);
                    let early =
                        self.overtaken_branch(before, action, join).map(|step| Fault::JoinFiresEarly { join, step });
                    self.faults.extend(early);
                }
                Note::Entered { record, .. } => {
                    let is_twice =
                        self.next.case.current.iter().filter(|other| other.step == record.step).nth(1).is_some();
                    self.faults.extend(
                        (is_twice && !program.steps[record.step].actions.is_empty())
                            .then_some(Fault::StepOpensTwice { step: record.step }),
                    );
                }
                Note::Completed { by_finish: true } => self.next.rounds.clear(),
                Note::Completed { by_finish: false } => {
                    self.faults.extend(
                        self.next
                            .rounds
                            .iter()
                            .filter(|round| round.is_waiting)
                            .map(|round| Fault::JoinNeverFires { join: round.join }),
                    );
                }
                _ => {}
            }
        }
    }

    /// A feeder on whose record from an earlier round the join has just fired, while its branch is on the way there again.
    fn overtaken_branch(&mut self, before: &State, action: Option<ActionIndex>, join: JoinIndex) -> Option<StepIndex> {
        let Setting { program, wiring, .. } = self.setting;
        let feeders = &program.joins[join].feeders;
        let under_way = |step: &StepIndex| {
            before
                .case
                .current
                .iter()
                .filter(|record| !feeders.contains(&record.step))
                .any(|record| wiring.reach_in_round(record.step, join).contains(&Place::Step(*step)))
        };
        let overtaken: Vec<StepIndex> =
            before.stale.iter().copied().filter(|step| feeders.contains(step)).filter(under_way).collect();
        let first = *overtaken.first()?;
        let mut without = before.clone();
        without.case.history.retain(|record| !overtaken.contains(&record.step));
        let mut notes = Notes::default();
        _ = run(program, &mut without, action, &mut self.chooser.repeating(), &mut notes);
        (!notes.0.contains(&Note::Arrived { join, fired: true })).then_some(first)
    }
}

#[inline]
fn run(
    program: &Program,
    state: &mut State,
    action: Option<ActionIndex>,
    chooser: &mut Chooser<'_>,
    notes: &mut Notes,
) -> Result<Progress, Stop> {
    let mut turn = Turn::new(program, &mut state.case, chooser, notes);
    match (action, state.chain) {
        (Some(action), _) => turn.act(program.actions[action].id),
        (None, last) => last.map_or(Err(Stop::Unavailable), |last| turn.carry_on(last)),
    }
}

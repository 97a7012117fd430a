//! Forgetting what nothing can read any more, so that runs which differ only in that meet in one state.

use rustc_hash::FxHashMap;

use super::Setting;
use super::footprint::{Footprint, Resource};
use super::prospects::{Prospect, prospects};
use super::state::{Round, State};
use super::wiring::Place;
use crate::script::{Expr, Value};
use crate::workflow::engine::*;

#[derive(Clone, Default)]
pub struct StepTraits {
    keeps_status: bool,
    pub keeps_owner: bool,
    /// MostRecentOwner looks at it together with other steps, so the order of their closing matters.
    is_in_list: bool,
    /// Its place among the current records can decide which acts.
    pub keeps_age: bool,
    /// If only counting joins read it, the statuses that they count.
    counted: Option<Vec<Symbol>>,
    /// The prospects of the joins that it feeds, and its own as a feeder.
    joins: Vec<usize>,
    as_feeder: usize,
}

pub struct Memory {
    pub steps: Vec<StepTraits>,
    /// For each step, a set of prospects in `words` words.
    prospects: Vec<u64>,
    words: usize,
    /// The set of all that are feeders.
    feeder_bits: Vec<u64>,
    of_join: Vec<usize>,
    of_datum: FxHashMap<Symbol, usize>,
    recent: Vec<(usize, Vec<StepIndex>)>,
    keeps_closing_action: bool,
    keeps_history_order: bool,
    /// Worth its cost only where reduction would otherwise be undone by the branches of a join that is lost.
    drops_hopeless_joins: bool,
}

impl Memory {
    pub fn of(setting: &Setting, drops_hopeless_joins: bool) -> Memory {
        let (program, footprints) = (&setting.program, setting.footprints());
        let (numbers, prospects, words) = prospects(setting, footprints);
        let mut recent: Vec<(usize, Vec<StepIndex>)> = numbers
            .iter()
            .filter_map(
                |(prospect, number)| {
                    if let Prospect::Recent(steps) = prospect { Some((*number, steps.clone())) } else { None }
                },
            )
            .collect();
        recent.sort();
        let marked = |field: fn(&Footprint) -> &Vec<Option<StepIndex>>| {
            let mut marks = vec![footprints.all().flat_map(field).any(Option::is_none); program.steps.len()];
            footprints.all().flat_map(field).flatten().for_each(|step| marks[*step] = true);
            marks
        };
        let (statuses, mut owners) = (marked(|it| &it.statuses), marked(|it| &it.owners));
        recent.iter().flat_map(|(_, steps)| steps).for_each(|step| owners[*step] = true);
        let mut uses_of_id: FxHashMap<i32, usize> = FxHashMap::default();
        program
            .steps
            .iter()
            .flat_map(|step| &step.actions)
            .for_each(|action| *uses_of_id.entry(program.actions[*action].id).or_default() += 1);
        let global_arrives =
            Place::after(program, &program.global_actions).iter().any(|place| matches!(place, Place::Join(_)));

        let traits = |(index, step): (usize, &StepCode)| {
            // It is all one which record ends the case, unless that runs code of its own.
            let arrives = |action: &ActionCode| {
                action.outcomes().any(|outcome| matches!(program.outcomes[outcome].destination, Destination::Join(_)))
            };
            let is_plain_finish = |action: &ActionCode| {
                let mut tests = action.restriction.iter().chain(&program.global_conditions).flat_map(Guard::calls);
                let reads_own_step = tests.any(|call| matches!(&program.calls[call].code, Code::Builtin { step: Some(id), .. } if &*program.symbols.text(id.literal) == "-1"));
                action.finish
                    && action.conditional.is_empty()
                    && step.post_functions.is_empty()
                    && !arrives(action)
                    && !reads_own_step
            };
            let competes = step
                .actions
                .iter()
                .map(|action| &program.actions[*action])
                .any(|action| action.auto || (uses_of_id[&action.id] > 1 && !is_plain_finish(action)));
            let is_in_list = recent.iter().any(|(_, steps)| steps.len() > 1 && steps.contains(&index));
            let is_swept_in_order = !step.feeds.is_empty() && is_in_list;
            let counted = step.feeds.iter().map(|join| program.joins[*join].tally.as_ref().filter(|_| !global_arrives));
            let counted = counted.collect::<Option<Vec<&Tally>>>().map(|tallies| {
                tallies
                    .iter()
                    .flat_map(|tally| &tally.branches)
                    .filter(|(branch, _)| *branch == index)
                    .flat_map(|(_, wanted)| wanted.clone())
                    .collect()
            });
            StepTraits {
                keeps_status: statuses[index] || !step.feeds.is_empty(),
                keeps_owner: owners[index],
                is_in_list,
                keeps_age: competes || is_swept_in_order,
                counted,
                joins: step.feeds.iter().map(|join| numbers[&Prospect::Join(*join)]).collect(),
                as_feeder: numbers.get(&Prospect::Feeder(index)).copied().unwrap_or(0),
            }
        };
        let mut feeder_bits = vec![0; words];
        for (_, number) in numbers.iter().filter(|(prospect, _)| matches!(prospect, Prospect::Feeder(_))) {
            feeder_bits[number / 64] |= 1 << (number % 64);
        }
        let mut keeps_closing_action = false;
        let mentions = |expr: &Expr| matches!(expr, Expr::Call { method: name, .. } | Expr::Field(_, name) if name.ends_with("ctionId") || name.ends_with("inishDate"));
        program
            .calls
            .iter()
            .filter_map(CallCode::script)
            .for_each(|script| script.each_expr(|expr| keeps_closing_action |= mentions(expr)));
        Memory {
            steps: program.steps.iter().enumerate().map(traits).collect(),
            of_join: (0..program.joins.len()).map(|join| numbers[&Prospect::Join(join)]).collect(),
            of_datum: setting
                .data
                .kept
                .iter()
                .filter_map(|(name, kept)| Some((*name, *numbers.get(&Prospect::Read(Resource::Data(kept.var)))?)))
                .collect(),
            keeps_history_order: !recent.is_empty()
                && (footprints.firings.iter().any(|firing| !firing.owners.is_empty())
                    || footprints.all().any(|it| it.reads_everything && it.recent.len() >= program.steps.len())),
            prospects,
            words,
            feeder_bits,
            recent,
            keeps_closing_action,
            drops_hopeless_joins,
        }
    }

    #[inline]
    fn may_come(&self, current: &[Record], prospect: usize) -> bool {
        current
            .iter()
            .any(|record| self.prospects[record.step * self.words + prospect / 64] >> (prospect % 64) & 1 != 0)
    }

    /// Whether some run from here can read this datum before it is overwritten.
    pub fn is_live(&self, current: &[Record], name: Symbol) -> bool {
        self.of_datum.get(&name).is_some_and(|prospect| self.may_come(current, *prospect))
    }

    /// A current record without what nothing reads.
    #[inline]
    pub fn blanked(&self, record: Record) -> Record {
        let traits = &self.steps[record.step];
        let kept = |is_kept: bool, symbol: Symbol| if is_kept { symbol } else { Symbol::NONE };
        Record {
            status: kept(traits.keeps_status, record.status),
            owner: kept(traits.keeps_owner, record.owner),
            ..record
        }
    }

    /// Whether a record can go from one step to the other and leave everything else as worth keeping as it was.
    pub fn is_plain_move(&self, from: StepIndex, to: StepIndex) -> bool {
        let prospects = |step: StepIndex| &self.prospects[step * self.words..][..self.words];
        let is_same =
            (0..self.words).all(|word| (prospects(from)[word] ^ prospects(to)[word]) & !self.feeder_bits[word] == 0);
        is_same
            && !self.steps[from].keeps_age
            && !self.steps[to].keeps_age
            && self.recent.iter().all(|(_, steps)| !steps.contains(&from))
    }

    /// Whether a record that arrives with this status is kept as just its step and status.
    pub fn is_plain_arrival(&self, step: StepIndex, status: Symbol) -> bool {
        let traits = &self.steps[step];
        self.is_counted(step, status)
            && !traits.keeps_age
            && !traits.keeps_owner
            && !self.keeps_closing_action
            && self.recent.is_empty()
    }

    fn is_counted(&self, step: StepIndex, status: Symbol) -> bool {
        self.steps[step].counted.as_ref().is_some_and(|counted| counted.contains(&status))
    }

    /// The join that all the branches are bound for, if one more arrival would change nothing but its own record.
    pub fn patient_join(&self, program: &Program, state: &State) -> Option<JoinIndex> {
        let Case { current, history, data, .. } = &state.case;
        let [Round { join, has_fired: false, is_waiting: true }] = state.rounds[..] else { return None };
        let there = history.len() + current.iter().filter(|record| self.is_counted(record.step, record.status)).count();
        let is_bound = |record: &Record| {
            !program.steps[record.step].actions.is_empty()
                && self.may_come(std::slice::from_ref(record), self.of_join[join])
        };
        let is_plain = !self.drops_hopeless_joins
            && data.is_empty()
            && current.len() > 1
            && current.iter().all(is_bound)
            && history.iter().all(|record| program.steps[record.step].feeds == [join]);
        (is_plain && there + 1 < program.joins[join].tally.as_ref()?.needed).then_some(join)
    }

    pub fn forgets_nothing_by_plain_moves(&self, state: &State) -> bool {
        (!self.drops_hopeless_joins || state.case.history.is_empty())
            && state.case.current.iter().all(|record| !self.steps[record.step].keeps_age)
    }

    /// Puts back, as unknown, the data that only the application knows.
    pub fn recall(setting: &Setting, state: &mut State) {
        setting.data.foreign.iter().for_each(|name| state.case.store(*name, Value::Unknown));
    }

    pub fn forget(&self, setting: &Setting, state: &mut State) {
        if let Some(tested) = &setting.data.statuses {
            let records = state.case.current.iter_mut().chain(&mut state.case.history);
            records.filter(|record| !tested.contains(&record.status)).for_each(|record| record.status = Symbol::NONE);
        }
        if !state.case.history.is_empty() {
            self.forget_history(&setting.program, state);
        }
        let State { case: Case { current, history, data, .. }, rounds, stale, marks, .. } = state;
        for record in current.iter_mut() {
            *record = self.blanked(*record);
        }
        insertion_sort(current, |record| if self.steps[record.step].keeps_age { 0 } else { record.step + 1 });
        data.retain_mut(|(name, value)| {
            let is_live = self.is_live(current, *name);
            if is_live {
                *value = setting.data.kept[name].reduced(value);
            }
            is_live
        });
        marks.retain(|(name, _)| data.iter().any(|(kept, _)| kept == name));
        rounds.retain_mut(|round| {
            round.has_fired = round.has_fired && self.may_come(current, self.of_join[round.join]);
            round.has_fired || round.is_waiting
        });
        stale.retain(|step| {
            history.iter().any(|record| record.step == *step) && current.iter().all(|record| record.step != *step)
        });
    }

    /// A join sees one record of each step, and MostRecentOwner one of each list.
    fn forget_history(&self, program: &Program, state: &mut State) {
        let hopeless = if self.drops_hopeless_joins { self.hopeless_joins(program, state) } else { Vec::new() };
        let Case { current, history, .. } = &mut state.case;
        let live_lists = self.recent.iter().filter(|(prospect, _)| self.may_come(current, *prospect));
        let recent: Vec<usize> = live_lists
            .filter_map(|(_, steps)| {
                history.iter().rposition(|record| record.owner != Symbol::NONE && steps.contains(&record.step))
            })
            .collect();
        let mut kept = 0;
        for index in 0..history.len() {
            let mut record = history[index];
            let traits = &self.steps[record.step];
            let is_seen_by_join = traits.counted.as_ref().is_none_or(|counted| counted.contains(&record.status))
                && traits.joins.iter().any(|join| self.may_come(current, *join) && !hopeless.contains(join))
                && !current.iter().chain(&history[index + 1..]).any(|other| other.step == record.step);
            let is_recent = recent.contains(&index);
            if !is_seen_by_join && !is_recent {
                continue;
            }
            if !is_seen_by_join {
                record = Record { step: record.step, owner: record.owner, ..Record::default() };
            } else if !is_recent && (!traits.keeps_owner || (!self.recent.is_empty() && !self.keeps_history_order)) {
                record.owner = Symbol::NONE;
            }
            record.action = if self.keeps_closing_action { record.action } else { 0 };
            history[kept] = record;
            kept += 1;
        }
        history.truncate(kept);
        if !self.keeps_history_order {
            insertion_sort(history, |record| {
                if self.steps[record.step].is_in_list && record.owner != Symbol::NONE { 0 } else { record.step + 1 }
            });
        }
    }

    /// The prospects of the counting joins that can never again have enough branches.
    fn hopeless_joins(&self, program: &Program, state: &State) -> Vec<usize> {
        let mut joins: Vec<JoinIndex> =
            state.case.history.iter().flat_map(|record| &program.steps[record.step].feeds).copied().collect();
        joins.sort_unstable();
        joins.dedup();
        let is_possible = |(step, wanted): &&(StepIndex, Vec<Symbol>)| {
            self.may_come(&state.case.current, self.steps[*step].as_feeder)
                || state.newest(*step).is_some_and(|record| wanted.contains(&record.status))
        };
        let is_hopeless = |join: &JoinIndex| {
            program.joins[*join]
                .tally
                .as_ref()
                .is_some_and(|tally| tally.branches.iter().filter(is_possible).count() < tally.needed)
        };
        joins.into_iter().filter(is_hopeless).map(|join| self.of_join[join]).collect()
    }
}

/// Stable, and quick on a list of which only the end is out of place.
#[inline]
fn insertion_sort(records: &mut [Record], key: impl Fn(&Record) -> usize) {
    for end in 1..records.len() {
        let mut at = end;
        while at > 0 && key(&records[at - 1]) > key(&records[at]) {
            records.swap(at - 1, at);
            at -= 1;
        }
    }
}

//! Removes the dead parts of a state, so that runs which differ only in those meet in one state.

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::liveness::{LiveItem, liveness};
use super::state::{Round, State};
use super::{Model, Place, sorted_set};
use crate::script::Expr;
use crate::workflow::engine::*;

#[derive(Clone, Default)]
pub struct StepTraits {
    keeps_status: bool,
    pub keeps_owner: bool,
    /// MostRecentOwner looks at it together with other steps, so the order of their closing matters.
    is_in_list: bool,
    /// Its position among the current records can decide which one acts.
    pub keeps_age: bool,
    /// If only counting joins read it, the statuses that they count.
    counted: Option<Vec<Symbol>>,
    /// The live items of the joins that it feeds, and its own as a feeder.
    joins: Vec<usize>,
    as_feeder: usize,
    /// The live item of its closed record, if a split opens it and dead joins are dropped.
    as_closed: Option<usize>,
}

pub struct StateAbstraction {
    pub steps: Vec<StepTraits>,
    /// For each step, the numbers of the items that are live in it.
    live: Vec<FixedBitSet>,
    /// The numbers of the items that are feeders, open or closed.
    feeders: FixedBitSet,
    of_join: Vec<usize>,
    of_datum: FxHashMap<Symbol, usize>,
    recent: Vec<(usize, Vec<StepIndex>)>,
    keeps_closing_action: bool,
    keeps_history_order: bool,
    /// Worth its cost only with reduction, which the branches of a join that can never fire would undo.
    drops_dead_joins: bool,
}

impl StateAbstraction {
    pub fn of(model: &Model, drops_dead_joins: bool) -> StateAbstraction {
        let (program, footprints) = (&model.program, model.footprints());
        let (numbers, live) = liveness(model);
        let (mut recent, mut feeders) = (Vec::new(), FixedBitSet::new());
        for (item, &number) in &numbers {
            match item {
                LiveItem::Recent(steps) => recent.push((number, steps.clone())),
                LiveItem::Feeder(_) | LiveItem::Closed(_) => feeders.grow_and_insert(number),
                LiveItem::Join(_) | LiveItem::Read(_) => {}
            }
        }
        recent.sort();
        let statuses: FxHashSet<_> = footprints.all().flat_map(|it| &it.statuses).copied().collect();
        let mut owners: FxHashSet<_> = footprints.all().flat_map(|it| &it.owners).copied().collect();
        owners.extend(recent.iter().flat_map(|(_, steps)| steps).copied().map(Some));
        let mut uses_of_id: FxHashMap<i32, usize> = FxHashMap::default();
        for action in program.steps.iter().flat_map(|step| &step.actions) {
            *uses_of_id.entry(program.actions[*action].id).or_default() += 1;
        }
        let global_arrives =
            Place::after(program, &program.global_actions).iter().any(|place| matches!(place, Place::Join(_)));

        let traits = |(index, step): (usize, &StepCode)| {
            // It does not matter which record ends the case, unless that runs code of its own.
            let is_own = |id: &Text| &*program.symbols.text(id.literal) == "-1";
            let reads_own_step = |code: &Code| matches!(code, Code::Builtin { step: Some(id), .. } if is_own(id));
            let arrives = |outcome: OutcomeIndex| matches!(program.outcomes[outcome].destination, Destination::Join(_));
            let is_plain_finish = |action: &ActionCode| {
                let tests = action.restriction.iter().chain(&program.global_conditions).flat_map(Guard::calls);
                let mut tests = tests.map(|call| &program.calls[call].code);
                let has_own_code = !action.conditional.is_empty() || !step.post_functions.is_empty();
                action.finish && !has_own_code && !action.outcomes().any(arrives) && !tests.any(reads_own_step)
            };
            let is_shared = |action: &ActionCode| uses_of_id[&action.id] > 1 && !is_plain_finish(action);
            let competes = program.actions_of(index).any(|action| action.auto || is_shared(action));
            let is_in_list = recent.iter().any(|(_, steps)| steps.len() > 1 && steps.contains(&index));
            let is_closed_in_order = !step.feeds.is_empty() && is_in_list;
            let counted = step.feeds.iter().map(|join| program.joins[*join].tally.as_ref().filter(|_| !global_arrives));
            let counted = counted.collect::<Option<Vec<&Tally>>>().map(|tallies| {
                let own = tallies.iter().flat_map(|tally| &tally.branches).filter(|(branch, _)| *branch == index);
                own.flat_map(|(_, wanted)| wanted.clone()).collect()
            });
            StepTraits {
                keeps_status: statuses.contains(&None) || statuses.contains(&Some(index)) || !step.feeds.is_empty(),
                keeps_owner: owners.contains(&None) || owners.contains(&Some(index)),
                is_in_list,
                keeps_age: competes || is_closed_in_order,
                counted,
                joins: step.feeds.iter().map(|join| numbers[&LiveItem::Join(*join)]).collect(),
                as_feeder: numbers.get(&LiveItem::Feeder(index)).copied().unwrap_or(0),
                as_closed: numbers.get(&LiveItem::Closed(index)).copied().filter(|_| drops_dead_joins),
            }
        };

        let mut keeps_closing_action = false;
        let is_closing = |name: &str| name.ends_with("ctionId") || name.ends_with("inishDate");
        let mentions =
            |expr: &Expr| matches!(expr, Expr::Call { method: name, .. } | Expr::Field(_, name) if is_closing(name));
        for script in program.calls.iter().filter_map(CallCode::script) {
            script.each_expr(|expr| keeps_closing_action |= mentions(expr));
        }
        let read = |var| numbers.get(&LiveItem::Read(var));
        StateAbstraction {
            steps: program.steps.iter().enumerate().map(traits).collect(),
            of_join: (0..program.joins.len()).map(|join| numbers[&LiveItem::Join(join)]).collect(),
            of_datum: model.data.kept.iter().filter_map(|(name, kept)| Some((*name, *read(kept.var)?))).collect(),
            keeps_history_order: !recent.is_empty()
                && (footprints.firings.iter().any(|firing| !firing.owners.is_empty())
                    || footprints.all().any(|it| it.reads_everything && it.recent.len() >= program.steps.len())),
            live,
            feeders,
            recent,
            keeps_closing_action,
            drops_dead_joins,
        }
    }

    #[inline]
    fn is_item_live(&self, current: &[Record], item: usize) -> bool {
        current.iter().any(|record| self.live[record.step].contains(item))
    }

    /// Whether some run from here can read this datum before it is overwritten.
    pub fn is_live(&self, current: &[Record], name: Symbol) -> bool {
        self.of_datum.get(&name).is_some_and(|item| self.is_item_live(current, *item))
    }

    /// A current record without the status and owner that nothing reads.
    #[inline]
    pub fn abstracted(&self, record: Record) -> Record {
        let traits = &self.steps[record.step];
        let kept = |is_kept: bool, symbol: Symbol| if is_kept { symbol } else { Symbol::NONE };
        let (status, owner) = (kept(traits.keeps_status, record.status), kept(traits.keeps_owner, record.owner));
        Record { status, owner, ..record }
    }

    /// Whether a record can go from one step to the other without changing the liveness of anything else.
    pub fn is_plain_move(&self, from: StepIndex, to: StepIndex) -> bool {
        self.live[from].symmetric_difference(&self.live[to]).all(|item| self.feeders.contains(item))
            && !self.steps[from].keeps_age
            && !self.steps[to].keeps_age
            && self.recent.iter().all(|(_, steps)| !steps.contains(&from))
    }

    /// Whether a record that arrives with this status is kept as just its step and status.
    pub fn is_plain_arrival(&self, step: StepIndex, status: Symbol) -> bool {
        let StepTraits { keeps_age, keeps_owner, .. } = self.steps[step];
        let keeps_more = keeps_age || keeps_owner || self.keeps_closing_action || !self.recent.is_empty();
        !keeps_more && self.is_counted(step, status)
    }

    fn is_counted(&self, step: StepIndex, status: Symbol) -> bool {
        self.steps[step].counted.as_ref().is_some_and(|counted| counted.contains(&status))
    }

    /// The join that all the branches are bound for, if one more arrival would change nothing but its own record.
    pub fn waiting_join(&self, program: &Program, state: &State) -> Option<JoinIndex> {
        let Case { current, history, data, .. } = &state.case;
        let [Round { join, has_fired: false, is_waiting: true }] = state.rounds[..] else { return None };
        let arrived =
            history.len() + current.iter().filter(|record| self.is_counted(record.step, record.status)).count();
        let is_bound = |record: &Record| {
            !program.is_end_step(record.step) && self.is_item_live(std::slice::from_ref(record), self.of_join[join])
        };
        let is_plain = !self.drops_dead_joins
            && data.is_empty()
            && current.len() > 1
            && current.iter().all(is_bound)
            && history.iter().all(|record| program.steps[record.step].feeds == [join]);
        (is_plain && arrived + 1 < program.joins[join].tally.as_ref()?.needed).then_some(join)
    }

    pub fn forgets_nothing_by_plain_moves(&self, state: &State) -> bool {
        (!self.drops_dead_joins || state.case.history.is_empty())
            && state.case.current.iter().all(|record| !self.steps[record.step].keeps_age)
    }

    pub fn forget(&self, model: &Model, state: &mut State) {
        if let Some(tested) = &model.data.statuses {
            let records = state.case.current.iter_mut().chain(&mut state.case.history);
            for record in records.filter(|record| !tested.contains(&record.status)) {
                record.status = Symbol::NONE;
            }
        }
        if !state.case.history.is_empty() {
            self.forget_history(&model.program, state);
        }
        let State { case: Case { current, history, data, .. }, rounds, stale, round_data, .. } = state;
        for record in current.iter_mut() {
            *record = self.abstracted(*record);
        }
        insertion_sort(current, |record| if self.steps[record.step].keeps_age { 0 } else { record.step + 1 });
        data.retain_mut(|(name, value)| {
            let is_live = self.is_live(current, *name);
            if is_live {
                *value = model.data.kept[name].reduced(value);
            }
            is_live
        });
        round_data.retain(|(name, _)| data.iter().any(|(kept, _)| kept == name));
        rounds.retain_mut(|round| {
            round.has_fired = round.has_fired && self.is_item_live(current, self.of_join[round.join]);
            round.has_fired || round.is_waiting
        });
        stale.retain(|step| {
            history.iter().any(|record| record.step == *step) && current.iter().all(|record| record.step != *step)
        });
    }

    /// A join sees one record of each step, and MostRecentOwner one of each list.
    fn forget_history(&self, program: &Program, state: &mut State) {
        let dead = if self.drops_dead_joins { self.dead_joins(program, state) } else { Vec::new() };
        let Case { current, history, .. } = &mut state.case;
        let live_lists = self.recent.iter().filter(|(item, _)| self.is_item_live(current, *item));
        let last_owned =
            |steps: &[StepIndex]| history.iter().rposition(|it| it.owner != Symbol::NONE && steps.contains(&it.step));
        let recent: Vec<usize> = live_lists.filter_map(|(_, steps)| last_owned(steps)).collect();
        let mut kept = 0;
        for index in 0..history.len() {
            let mut record = history[index];
            let traits = &self.steps[record.step];
            let is_seen_by_join = traits.counted.as_ref().is_none_or(|counted| counted.contains(&record.status))
                && traits.joins.iter().any(|join| self.is_item_live(current, *join) && !dead.contains(join))
                && traits.as_closed.is_none_or(|closed| self.is_item_live(current, closed))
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

    /// The live items of the counting joins that can never again have enough branches.
    fn dead_joins(&self, program: &Program, state: &State) -> Vec<usize> {
        let joins = sorted_set(state.case.history.iter().flat_map(|record| &program.steps[record.step].feeds).copied());
        let is_possible = |branch: &(StepIndex, Vec<Symbol>)| {
            self.is_item_live(&state.case.current, self.steps[branch.0].as_feeder) || state.has_arrived(branch)
        };
        let is_dead =
            |join: &JoinIndex| program.joins[*join].tally.as_ref().is_some_and(|it| !it.is_met_by(is_possible));
        joins.into_iter().filter(is_dead).map(|join| self.of_join[join]).collect()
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

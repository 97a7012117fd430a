//! One breadth-first pass over the states of a saga.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::widening::Thresholds;
use super::*;
use crate::solver::{Atom, Var};

/// Deliveries for each state that the search may keep.
const WORK_PER_STATE: usize = 6;
/// Spurious paths to a fault or an activity that are tried before giving up.
const MAX_SPURIOUS: usize = 16;
const FINDINGS_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub options: Options<'a>,
    pub max_memory: usize,
    pub on_findings: &'a dyn Fn(&[Counterexample]),
}

/// The fault or the activity that a run is to show.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Fault(Fault),
    /// The node that shows the activity, and the activity.
    Activity(Key, Key),
}

/// The confirmed results of all passes so far.
#[derive(Default)]
pub struct Found {
    /// The first run for each fault, one that is sure before one that is not.
    pub counterexamples: BTreeMap<Fault, Counterexample>,
    pub examples: BTreeMap<(Key, Key), Vec<Delivery>>,
    memory: usize,
}

pub struct Search<'a> {
    pub model: &'a Model<'a>,
    settings: Settings<'a>,
    /// How often a loop is followed with its exact numbers.
    exact_iterations: u32,
    thresholds: Thresholds,
    pub graph: Graph,
    pub found: Found,
    /// For each goal, the number of spurious paths to it.
    pub spurious: BTreeMap<Goal, usize>,
    pub questions: BTreeSet<String>,
    pub widened_fields: BTreeSet<FieldIndex>,
    /// An event with too many branches.
    pub too_many_branches: Option<EventIndex>,
    pub limit: Option<Limit>,
    deliveries: usize,
    /// When the findings were last passed on, and how many there were.
    reported: (Instant, usize),
}

impl<'a> Search<'a> {
    pub fn run(model: &'a Model<'a>, settings: Settings<'a>, exact_iterations: u32, found: Found) -> Search<'a> {
        let mut search = Search {
            model,
            settings,
            exact_iterations,
            thresholds: Thresholds::of(model),
            graph: Graph::default(),
            found,
            spurious: BTreeMap::new(),
            questions: BTreeSet::new(),
            widened_fields: BTreeSet::new(),
            too_many_branches: None,
            limit: None,
            deliveries: 0,
            reported: (Instant::now(), 0),
        };
        let start = search.graph.tables.snapshot(model, &State::default(), &[]);
        let packed = search.graph.tables.pack(&start);
        search.graph.add(Node { packed, ..Node::default() });
        let mut next = 0;
        while (next as usize) < search.graph.nodes.len() {
            let first = search.graph.edges.len() as u32;
            let expanded = search.expand(next);
            search.graph.nodes[next as usize].edges = first..search.graph.edges.len() as u32;
            if let Err(limit) = expanded {
                search.limit = Some(limit);
                break;
            }
            next += 1;
        }
        if model.purpose == Purpose::Faults && search.limit != Some(Limit::Cancelled) {
            search.find_duplicates_and_early_messages();
        }
        search
    }

    /// The goals that the graph has a path to, but for which no real run was found.
    pub fn unconfirmed(&self) -> impl Iterator<Item = &Goal> {
        self.spurious.keys().filter(|goal| match goal {
            Goal::Fault(fault) => !self.found.counterexamples.contains_key(fault),
            Goal::Activity(node, activity) => !self.found.examples.contains_key(&(*node, *activity)),
        })
    }

    pub fn state_of(&self, node: NodeId) -> State {
        self.graph.tables.state(self.model, self.graph.tables.unpack(self.model, self.graph.node(node).packed))
    }

    /// Whether the user wants the search to go on. It also passes on new findings.
    pub fn report_progress(&mut self) -> bool {
        let count = self.found.counterexamples.len();
        if count > self.reported.1 && self.reported.0.elapsed() > FINDINGS_INTERVAL {
            (self.settings.on_findings)(&Vec::from_iter(self.found.counterexamples.values().cloned()));
            self.reported = (Instant::now(), count);
        }
        (self.settings.options.on_progress)(self.graph.nodes.len())
    }

    fn check_limits(&mut self) -> Result<(), Limit> {
        let max_states = self.settings.options.max_states;
        if self.graph.nodes.len() > max_states {
            Err(Limit::States(max_states))
        } else if self.graph.memory() + self.found.memory > self.settings.max_memory {
            Err(Limit::Memory)
        } else if self.deliveries > max_states.max(Options::DEFAULT.max_states).saturating_mul(WORK_PER_STATE) {
            Err(Limit::Work)
        } else if self.deliveries % 256 == 255 && !self.report_progress() {
            Err(Limit::Cancelled)
        } else {
            Ok(())
        }
    }

    fn expand(&mut self, node: NodeId) -> Result<(), Limit> {
        let state = self.state_of(node);
        // Once the instance is deleted, whatever comes is dropped or is another start.
        if state.case.instance.is_none() && node > 0 {
            return Ok(());
        }
        let mut linked = FxHashSet::default();
        for sent in self.model.moves(&state) {
            for (branch, step) in self.steps(&state, sent) {
                self.deliveries += 1;
                self.check_limits()?;
                for edge in self.follow(node, &state, &branch, &step) {
                    if linked.insert((sent.event, edge.to, step.is_handled, step.depends_on_answers)) {
                        self.graph.edges.push(edge);
                    }
                }
            }
        }
        Ok(())
    }

    /// Each branch of a delivery.
    pub fn steps(&mut self, state: &State, sent: Move) -> Vec<(Branch, Step)> {
        let Some(branches) = self.model.branches(state, sent) else {
            // Other states would have as many.
            self.deliveries += 16 * MAX_BRANCHES;
            self.too_many_branches = Some(sent.event);
            self.limit.get_or_insert(Limit::Work);
            return Vec::new();
        };
        let dependence = self.dependence_on_answers(state, &branches);
        let mut steps = Vec::new();
        for (branch, depends_on_answers) in branches.into_iter().zip(dependence) {
            let trace = &branch.trace;
            if depends_on_answers {
                self.questions.extend(trace.answers.keys().cloned());
            }
            let receipt = branch.after.as_ref().and_then(|after| after.case.receipt.as_ref());
            let step = Step {
                sent,
                choices: trace.choices.clone(),
                flight_choice: 0,
                is_handled: receipt.is_some_and(|it| it.outcome == Outcome::Handled),
                depends_on_answers,
                is_plain: trace.choices.is_empty() && trace.inputs.is_empty() && !trace.has_skipped_condition,
            };
            steps.push((branch, step));
        }
        steps
    }

    /// For each branch, whether the same message can lead elsewhere with other answers.
    fn dependence_on_answers(&mut self, state: &State, branches: &[Branch]) -> Vec<bool> {
        if branches.iter().all(|branch| branch.trace.answers.is_empty()) {
            return vec![false; branches.len()];
        }
        let (known, mut paths, mut summaries) = (state.symbols.store.len(), Vec::new(), Vec::new());
        for Branch { after, trace } in branches {
            // Branches number their inputs in the order in which they read them.
            let inputs = trace.inputs.iter().map(|input| known + index_in(&mut paths, &input.path) as Var);
            let names: Vec<Var> = (0..known).chain(inputs).collect();
            let atoms: FxHashSet<Atom> = trace.atoms.iter().map(|it| it.renamed(&|var| names[var as usize])).collect();
            let negation: Vec<Atom> = atoms.iter().filter_map(Atom::negated).collect();
            let end = after.as_ref().and_then(|after| {
                let snapshot =
                    self.graph.tables.snapshot(self.model, after, &Vec::from_iter(0..after.case.flight.len()));
                let receipt = after.case.receipt.as_ref()?;
                let is_filtered_out = receipt.trace.iter().any(|event| matches!(event, TraceEvent::FilteredOut { .. }));
                Some((self.graph.tables.pack(&snapshot.canonical()), receipt.outcome, is_filtered_out))
            });
            summaries.push((atoms, negation, end));
        }
        let depends = |(branch, (_, negation, end)): (&Branch, &(_, Vec<Atom>, _))| {
            let mut others = summaries.iter().filter(|(.., other)| other != end);
            !branch.trace.answers.is_empty() && others.any(|(atoms, ..)| !negation.iter().any(|it| atoms.contains(it)))
        };
        branches.iter().zip(&summaries).map(depends).collect()
    }

    /// Records the faults or activities that the branch shows, and adds the states that it leads to.
    fn follow(&mut self, from: NodeId, before: &State, branch: &Branch, step: &Step) -> Vec<Edge> {
        let (model, event, earlier) = (self.model, step.sent.event, self.graph.node(from).flags);
        let is_sure = !earlier.has_answers && !step.depends_on_answers;
        let ended = branch.after.as_ref().and_then(|it| Some((it, it.case.receipt.as_deref()?)));
        let Some((after, receipt)) = ended else {
            self.record_fault(Fault::Endless { event }, from, step, is_sure);
            return Vec::new();
        };
        if receipt.outcome == Outcome::MissingInstance {
            return Vec::new();
        }
        let is_second_start = earlier.started_by == Some(event as u32) && step.sent.flight.is_none();
        let has_two_copies = after.case.flight.windows(2).any(|pair| pair[0].events == pair[1].events);
        let flags = PathFlags {
            started_by: earlier.started_by.or(Some(event as u32)),
            has_duplicate: earlier.has_duplicate || is_second_start || has_two_copies,
            has_answers: !is_sure,
        };
        if model.purpose == Purpose::Coverage {
            self.record_activities(from, step, receipt);
        } else if !earlier.has_duplicate && !is_second_start {
            for fault in model.faults_of(&before.case, event, &after.case, receipt) {
                self.record_fault(fault, from, step, is_sure);
            }
        }
        if receipt.failure.is_some() {
            return Vec::new();
        }
        if model.purpose == Purpose::Faults {
            for fault in model.network_faults_after(&after.case, earlier) {
                self.record_fault(fault, from, step, is_sure);
            }
        }
        let mut edges = Vec::new();
        for (flight_choice, flights) in model.flight_choices(after).iter().enumerate() {
            let step = self.step_id(Step { flight_choice, ..step.clone() });
            let snapshot = self.graph.tables.snapshot(model, after, flights).canonical();
            edges.push(Edge { step, to: self.node_for(&snapshot, flags, from, step) });
        }
        edges
    }

    pub fn step_id(&mut self, step: Step) -> Id {
        self.graph.steps.id(step, |step| step.choices.capacity())
    }

    fn node_for(&mut self, snapshot: &Snapshot, flags: PathFlags, from: NodeId, step: Id) -> NodeId {
        let (graph, model) = (&mut self.graph, self.model);
        let known_shapes = graph.tables.shapes.len();
        let mut packed = graph.tables.pack(snapshot);
        if let Some(known) = graph.covering(packed, flags) {
            return known;
        }
        let may_be_in_loop = (packed.shape as usize) < known_shapes && !snapshot.slots.is_empty();
        let same_shape = || graph.ancestors(from).map(|it| graph.node(it)).find(|it| it.packed.shape == packed.shape);
        let previous_iteration = may_be_in_loop.then(same_shape).flatten();
        let (iterations, mut is_widened) =
            (previous_iteration.map_or(0, |it| it.iterations + 1), graph.node(from).is_widened);
        if let Some(old) = previous_iteration.filter(|_| iterations >= self.exact_iterations).map(|it| it.packed) {
            let wider = self.thresholds.widened(&graph.tables.unpack(model, old), snapshot);
            let is_range = |slot: &usize| wider.number(*slot).is_some_and(|it| it.as_constant().is_none());
            self.widened_fields.extend((0..wider.fields.len()).filter(is_range).map(|slot| wider.fields[slot]));
            (packed, is_widened) = (graph.tables.pack(&wider), true);
            if let Some(known) = graph.covering(packed, flags) {
                return known;
            }
        }
        graph.add(Node { packed, flags, parent: Some((from, step)), iterations, is_widened, ..Node::default() })
    }

    fn record_fault(&mut self, fault: Fault, from: NodeId, step: &Step, is_sure: bool) {
        if self.found.counterexamples.get(&fault).is_none_or(|known| is_sure && !known.is_sure)
            && let Some((run, is_guess)) = self.run_for(Goal::Fault(fault.clone()), from, step)
        {
            let run = self.model.completed_run(&fault, run);
            self.keep(Counterexample { fault, run, is_sure: is_sure && !is_guess });
        }
    }

    pub fn keep(&mut self, counterexample: Counterexample) {
        self.found.memory += memory_of(&counterexample.run);
        if let Some(older) = self.found.counterexamples.insert(counterexample.fault.clone(), counterexample) {
            self.found.memory -= memory_of(&older.run);
        }
    }

    fn record_activities(&mut self, from: NodeId, step: &Step, receipt: &Receipt) {
        for event in &receipt.trace {
            if let TraceEvent::Ran { node, activity, .. } = *event
                && !self.found.examples.contains_key(&(node, activity))
                && let Some((run, _)) = self.run_for(Goal::Activity(node, activity), from, step)
            {
                self.found.memory += memory_of(&run);
                self.found.examples.insert((node, activity), run);
            }
        }
    }

    /// A confirmed run, and whether it rests on a guess at a type.
    fn run_for(&mut self, goal: Goal, from: NodeId, step: &Step) -> Option<(Vec<Delivery>, bool)> {
        if self.spurious.get(&goal).is_some_and(|spurious| *spurious >= MAX_SPURIOUS) {
            return None;
        }
        let mut path = self.graph.path_to(from);
        path.push((from, self.step_id(step.clone())));
        let witness = self.witness(&path, None);
        if witness.as_ref().is_none_or(|witness| witness.is_guess) {
            *self.spurious.entry(goal).or_default() += 1;
        }
        witness.map(|witness| (witness.run, witness.is_guess))
    }
}

fn memory_of(run: &[Delivery]) -> usize {
    /// Bytes for one field or answer, with its name.
    const ENTRY: usize = 160;
    run.iter().map(|it| size_of::<Delivery>() + it.event.len() + ENTRY * (it.message.len() + it.answers.len())).sum()
}

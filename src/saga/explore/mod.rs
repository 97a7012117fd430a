//! Every run of a saga: each order of the messages in flight and of those from outside, through the simulator's own step.

mod faults;
mod inputs;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

pub use faults::{Fault, Sighting};

use self::inputs::Inputs;
use super::engine::*;
use super::simulation::{Case, Delivery, Origin, Simulator};
use crate::key::Key;
use crate::machine::scenario::{GENERATED, Story};
use crate::machine::search::{Limit, Options};
use crate::machine::{Coverage, Machine};
use crate::message::{Message, tr};
use crate::script::csharp::Value;

/// Deliveries for each state that the search may keep.
const WORK_PER_STATE: usize = 3;
/// Ways to answer the questions of one delivery.
const MOST_ANSWERS: usize = 64;

pub struct Exploration {
    pub states: usize,
    /// Nothing if every run was seen.
    pub limit: Option<Limit>,
    pub sightings: Vec<Sighting>,
    pub assumptions: Vec<Message>,
    /// What in the design made the search large.
    pub growth: Option<Message>,
}

/// `on_findings` is told what has been found so far, now and then during a long search.
pub fn explore(simulator: &Simulator, options: Options<'_>, _on_findings: &dyn Fn(&[Sighting])) -> Exploration {
    let mut search = Search::run(simulator, options);
    let sightings = search.sightings();
    Exploration { states: search.nodes.len(), limit: search.limit, sightings, assumptions: Vec::new(), growth: None }
}

/// A few runs that between them take every handler and branch that can be taken, the number of states, and any limit.
pub fn covering_runs(simulator: &Simulator, options: Options<'_>) -> (Vec<Story<Delivery>>, usize, Option<Limit>) {
    let search = Search::run(simulator, options);
    let mut examples: Vec<_> =
        search.examples.iter().map(|(taken, (node, last))| (taken, search.run_to(*node, last))).collect();
    examples.sort_by_key(|(_, run)| std::cmp::Reverse(run.len()));
    let (mut coverage, mut stories) = (Coverage::default(), Vec::new());
    for (taken, events) in examples {
        if !coverage.wires.contains(taken) {
            let name =
                tr!("generated-run", number = stories.len() + 1, last = events.last().map_or("", |last| &last.event));
            let (mut story, run) = Story::of(Some(name), events).play_observing(simulator.clone(), |_, field| {
                ["outcome", "state", "published", "sent"].contains(&field)
            });
            simulator.cover(run.entries(), &mut coverage);
            story.rest.insert(GENERATED.into(), true.into());
            stories.push(story);
        }
    }
    (stories, search.nodes.len(), search.limit)
}

type NodeId = usize;

struct Node {
    case: Case,
    past: Past,
    /// The way here that is shortest.
    parent: Option<(NodeId, Rc<Delivery>)>,
    edges: Vec<Edge>,
}

struct Edge {
    event: EventIndex,
    delivery: Rc<Delivery>,
    to: NodeId,
    is_handled: bool,
}

/// What a finding's severity depends on, of the way to a state.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Past {
    started_by: Option<EventIndex>,
    has_duplicate: bool,
    has_answers: bool,
}

/// Cases that agree in this have the same futures.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Essence {
    instance: Option<(StateIndex, Vec<Value>)>,
    flight: Vec<(Origin, Vec<EventIndex>, Vec<EventIndex>, String)>,
}

struct Search<'a> {
    simulator: &'a Simulator,
    program: &'a Program,
    inputs: Inputs,
    /// The events that come only because of something that the saga did.
    caused: BTreeSet<EventIndex>,
    nodes: Vec<Node>,
    known: FxHashMap<(Essence, Past), NodeId>,
    /// For each card and activity, the first delivery that ran it.
    examples: BTreeMap<(Key, Key), (NodeId, Rc<Delivery>)>,
    /// The first run for each fault, one that is sure before one that is not.
    seen: BTreeMap<Fault, Sighting>,
    deliveries: usize,
    limit: Option<Limit>,
}

impl<'a> Search<'a> {
    fn run(simulator: &'a Simulator, options: Options<'_>) -> Search<'a> {
        let program = &*simulator.program;
        let is_declared = |message: &String| program.saga.message(message).is_some_and(|command| !command.guessed);
        let replies = program.ops().into_iter().filter_map(|op| match &op.kind {
            OpKind::Emit { way: Way::Publish | Way::Send, message, .. } if is_declared(message) => {
                program.answers.get(message)
            }
            _ => None,
        });
        let built_in = (0..program.events.len()).filter(|it| !program.is_from_outside(*it));
        let inputs = Inputs::of(program);
        let mut search = Search {
            simulator,
            program,
            caused: replies.flatten().copied().filter(|event| !program.starts(*event)).chain(built_in).collect(),
            nodes: vec![Node { case: Case::default(), past: Past::default(), parent: None, edges: Vec::new() }],
            known: FxHashMap::default(),
            examples: BTreeMap::new(),
            seen: BTreeMap::new(),
            deliveries: 0,
            limit: (!inputs.is_whole).then_some(Limit::Work),
            inputs,
        };
        for next in 0.. {
            let stop = match search.nodes.len() {
                count if next == count => break,
                count if count > options.most_states => Limit::States(options.most_states),
                _ if search.deliveries > WORK_PER_STATE * options.most_states.max(Options::DEFAULT.most_states) => {
                    Limit::Work
                }
                count if next % 256 == 255 && !(options.watcher)(count) => Limit::Cancelled,
                _ => {
                    search.expand(next);
                    continue;
                }
            };
            search.limit = Some(stop);
            break;
        }
        search
    }

    fn expand(&mut self, node: NodeId) {
        let case = self.nodes[node].case.clone();
        // Once the instance is deleted, whatever comes is dropped or is another start.
        if case.instance.is_none() && node > 0 {
            return;
        }
        let mut events =
            self.program.events_of(case.instance.as_ref().map_or(INITIAL_STATE, |instance| instance.state));
        events.retain(|event| !self.caused.contains(event));
        events.extend(case.flight.iter().flat_map(|flight| &flight.events));
        for event in events {
            let is_own = case
                .flight
                .iter()
                .find(|flight| flight.events.contains(&event))
                .is_some_and(|flight| flight.origin.is_own());
            for message in if is_own { vec![Default::default()] } else { self.inputs.messages[event].clone() } {
                let delivery = Delivery { message, ..Delivery::of(&self.program.events[event].name) };
                let results = self.answered(node, &case, delivery);
                let essences: Vec<_> = results
                    .iter()
                    .map(|(_, after)| (self.essence(after), after.receipt.as_ref().map(|it| it.outcome)))
                    .collect();
                let hangs_on_answers = essences.iter().any(|essence| *essence != essences[0]);
                for ((delivery, after), (essence, _)) in results.into_iter().zip(essences) {
                    self.add(node, event, Rc::new(delivery), (after, essence), hangs_on_answers);
                }
            }
        }
    }

    /// The delivery with each way of answering what it asks.
    fn answered(&mut self, node: NodeId, case: &Case, delivery: Delivery) -> Vec<(Delivery, Case)> {
        let (mut pending, mut results) = (vec![delivery], Vec::new());
        while let Some(delivery) = pending.pop() {
            self.deliveries += 1;
            match self.simulator.deliver(case, &delivery) {
                Ok(after) => results.push((delivery, self.tidied(after))),
                Err(Stop::Unanswered(question)) if results.len() + pending.len() < MOST_ANSWERS => {
                    pending.extend([false, true].map(|answer| {
                        let mut answered = delivery.clone();
                        answered.answers.insert(question.clone(), answer);
                        answered
                    }))
                }
                Err(Stop::Unanswered(_)) => self.limit = Some(Limit::Work),
                Err(Stop::Endless) => {
                    let is_sure = delivery.answers.is_empty() && !self.nodes[node].past.has_answers;
                    self.note(
                        Fault::Endless { event: self.program.event(&delivery.event).unwrap_or_default() },
                        node,
                        &delivery,
                        is_sure,
                    );
                }
                Err(_) => {}
            }
        }
        results
    }

    /// Without answers, stale timers, the results of replaced requests, and third copies.
    fn tidied(&self, mut case: Case) -> Case {
        case.answers.clear();
        for flight in std::mem::take(&mut case.flight) {
            case.flight.retain(|older| {
                !(older.origin.request().is_some()
                    && older.origin.request() == flight.origin.request()
                    && older.number != flight.number)
            });
            let copies = case.flight.iter().filter(|other| other.events == flight.events).count();
            if case.instance.is_some() && copies < 2 && !flight.is_stale(self.program, case.instance.as_ref()) {
                case.flight.push(flight);
            }
        }
        case
    }

    fn essence(&self, case: &Case) -> Essence {
        let flight = case.flight.iter().map(|flight| {
            let read = flight.message.iter().filter(|(name, _)| self.inputs.message_fields.contains(*name));
            (
                flight.origin,
                flight.events.clone(),
                flight.awaited.clone(),
                read.map(|(_, value)| Json::to_string(value) + ",").collect(),
            )
        });
        let mut flight: Vec<_> = flight.collect();
        flight.sort();
        Essence { instance: case.instance.as_ref().map(|it| (it.state, self.inputs.essence(self.program, it))), flight }
    }

    fn add(
        &mut self,
        from: NodeId,
        event: EventIndex,
        delivery: Rc<Delivery>,
        (mut after, essence): (Case, Essence),
        hangs_on_answers: bool,
    ) {
        let Some(receipt) = after.receipt.take() else { return };
        let before = self.nodes[from].past;
        let has_twins = essence.flight.windows(2).any(|pair| pair[0].1 == pair[1].1);
        let is_second_start = before.started_by == Some(event) && after.landed.is_none();
        let past = Past {
            started_by: before.started_by.or(Some(event)),
            has_duplicate: before.has_duplicate || is_second_start || has_twins,
            has_answers: before.has_answers || hangs_on_answers,
        };
        for note in &receipt.notes {
            if let Note::Ran { node, activity, .. } = note {
                self.examples.entry((*node, *activity)).or_insert_with(|| (from, delivery.clone()));
            }
        }
        if !(before.has_duplicate || is_second_start) {
            for fault in self.faults_of(&self.nodes[from].case, event, &after, &receipt) {
                self.note(fault, from, &delivery, !past.has_answers);
            }
        }
        if receipt.failure.is_some() || receipt.outcome == Outcome::MissingInstance {
            return;
        }
        // A state that was reached with a cleaner past shows all that this one would.
        let cleaner = [
            Past { has_duplicate: false, has_answers: false, ..past },
            Past { has_duplicate: false, ..past },
            Past { has_answers: false, ..past },
            past,
        ];
        let mut key = (essence, past);
        let found = cleaner.into_iter().find_map(|past| {
            key.1 = past;
            self.known.get(&key).copied()
        });
        let to = found.unwrap_or_else(|| {
            self.known.insert(key, self.nodes.len());
            self.nodes.push(Node { case: after, past, parent: Some((from, delivery.clone())), edges: Vec::new() });
            self.nodes.len() - 1
        });
        let edges = &mut self.nodes[from].edges;
        if !edges.iter().any(|edge| (edge.event, edge.to) == (event, to)) {
            edges.push(Edge { event, delivery, to, is_handled: receipt.outcome == Outcome::Handled });
        }
    }

    fn way_to(&self, node: NodeId) -> Vec<Delivery> {
        let steps =
            std::iter::successors(self.nodes[node].parent.as_ref(), |(parent, _)| self.nodes[*parent].parent.as_ref());
        let mut run: Vec<Delivery> = steps.map(|(_, delivery)| (**delivery).clone()).collect();
        run.reverse();
        run
    }

    fn run_to(&self, node: NodeId, last: &Delivery) -> Vec<Delivery> {
        [self.way_to(node), vec![last.clone()]].concat()
    }
}

/// The data that conditions read, directly or through assignments.
pub fn deciding_fields(program: &Program) -> BTreeSet<FieldIndex> {
    Inputs::of(program).fields
}

//! The states and moves found so far, in a few dozen bytes a state.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub type StateId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateKind {
    /// Waiting for an event.
    Stable,
    /// Inside an event, and continuing without input.
    Intermediate,
    Final,
}

/// How a move depends on conditions that cannot be evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Must,
    /// The first of a set of moves of which one happens, whatever the answers are.
    OneOf,
    /// Another of that set.
    OrElse,
    /// With other answers there would be no move.
    May,
}

/// The graph's own 13, and the working memory of the walks over it.
const BYTES_PER_STATE: usize = 13 + 32;
const RECENT_SLOTS: usize = 1 << 13;

const KIND: u8 = 0b11;
const EXPANDED: u8 = 0b100;
const PARTIAL: u8 = 0b1000;
const OPEN: u8 = 0b1_0000;
const COVERED: u8 = 0b10_0000;

/// State 0 is the start.
#[derive(Default)]
pub struct Graph {
    packed: Vec<u8>,
    /// Where each state's bytes start, and where the last one's end.
    bounds: Vec<u32>,
    index: HashTable<StateId>,
    /// Short states that were looked up lately. Most are looked up again soon, and this stays in the processor's cache.
    recent: Vec<([u64; 2], StateId)>,
    parents: Vec<StateId>,
    flags: Vec<u8>,
    /// For each expanded state a count, then the difference of each successor from the one before, with its link.
    moves: Vec<u8>,
    moves_at: Vec<u32>,
    /// The moves of the state being expanded.
    pub(super) pending: Vec<(StateId, MoveKind)>,
    /// Moves that runs can take, but that do not count as an exit from a state.
    side_moves: FxHashMap<StateId, Vec<(StateId, MoveKind)>>,
}

impl Graph {
    pub(super) fn new(start: &[u8]) -> Graph {
        let recent = vec![([0; 2], 0); RECENT_SLOTS];
        let mut graph = Graph { bounds: vec![0], recent, moves: vec![0], ..Graph::default() };
        graph.add(0, start, StateKind::Stable);
        graph
    }

    pub fn len(&self) -> usize {
        self.flags.len()
    }

    pub fn states(&self) -> std::ops::Range<StateId> {
        0..self.len() as StateId
    }

    pub fn memory(&self) -> usize {
        self.packed.capacity()
            + self.moves.capacity()
            + self.index.allocation_size()
            + self.len() * BYTES_PER_STATE
            + 80 * self.side_moves.len()
    }

    pub fn bytes(&self, state: StateId) -> &[u8] {
        slice(&self.packed, &self.bounds, state)
    }

    pub fn kind(&self, state: StateId) -> StateKind {
        [StateKind::Stable, StateKind::Intermediate, StateKind::Final, StateKind::Final]
            [usize::from(self.flags[state as usize] & KIND)]
    }

    /// Whether all of the state's moves are in the graph.
    pub fn is_full(&self, state: StateId) -> bool {
        self.flags[state as usize] & (EXPANDED | PARTIAL) == EXPANDED
    }

    pub fn is_partial(&self, state: StateId) -> bool {
        self.flags[state as usize] & PARTIAL != 0
    }

    /// Whether its successors are unknown: the space said so, or the search stopped first.
    pub fn is_open(&self, state: StateId) -> bool {
        self.kind(state) != StateKind::Final && self.flags[state as usize] & (EXPANDED | OPEN) != EXPANDED
    }

    /// Whether its only move is not an event, but leads to a state that subsumes it.
    pub fn is_covered(&self, state: StateId) -> bool {
        self.flags[state as usize] & COVERED != 0
    }

    pub fn cover(&mut self, state: StateId, by: StateId) {
        self.flags[state as usize] |= COVERED;
        self.add_move(by, MoveKind::Must);
    }

    /// Adds a move from a state that has been expanded.
    pub fn add_late_move(&mut self, from: StateId, to: StateId) {
        self.pending = self.moves(from).chain([(to, MoveKind::Must)]).collect();
        self.finish_expanding(from, self.is_partial(from), self.is_open(from));
    }

    pub fn find(&self, bytes: &[u8]) -> Option<StateId> {
        self.index.find(FxBuildHasher.hash_one(bytes), |state| self.bytes(*state) == bytes).copied()
    }

    /// The states on the path by which `state` was found, nearest first.
    pub fn ancestors(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |state| (*state != 0).then(|| self.parents[*state as usize])).skip(1)
    }

    /// The state with these bytes, which is added if it is new.
    #[inline]
    pub fn add(&mut self, parent: StateId, bytes: &[u8], kind: StateKind) -> StateId {
        let (Some(head), Some(tail), ..16) = (bytes.first_chunk(), bytes.last_chunk(), bytes.len()) else {
            return self.look_up(parent, bytes, kind);
        };
        // The two overlap, so the first byte of the tail is free to hold the length.
        let key = [u64::from_le_bytes(*head), u64::from_le_bytes(*tail) & !0xff | bytes.len() as u64];
        let slot = FxBuildHasher.hash_one((key[0], key[1])) as usize % RECENT_SLOTS;
        if self.recent[slot].0 != key {
            self.recent[slot] = (key, self.look_up(parent, bytes, kind));
        }
        self.recent[slot].1
    }

    fn look_up(&mut self, parent: StateId, bytes: &[u8], kind: StateKind) -> StateId {
        let Graph { packed, bounds, index, .. } = self;
        let known = |state: &StateId| slice(packed, bounds, *state);
        let hash = |bytes: &[u8]| FxBuildHasher.hash_one(bytes);
        match index.entry(hash(bytes), |state| known(state) == bytes, |state| hash(known(state))) {
            Entry::Occupied(found) => *found.get(),
            Entry::Vacant(position) => {
                let state = *position.insert(self.flags.len() as StateId).get();
                packed.extend_from_slice(bytes);
                bounds.push(packed.len() as u32);
                self.parents.push(parent);
                self.flags.push(kind as u8);
                self.moves_at.push(0);
                state
            }
        }
    }

    /// Adds a move from the state being expanded.
    pub fn add_move(&mut self, to: StateId, move_kind: MoveKind) {
        self.pending.push((to, move_kind));
    }

    pub(super) fn finish_expanding(&mut self, state: StateId, is_partial: bool, is_open: bool) {
        self.moves_at[state as usize] = self.moves.len() as u32;
        write_number(&mut self.moves, self.pending.len() as u64);
        let mut previous = i64::from(state);
        for (to, move_kind) in self.pending.drain(..) {
            let difference = i64::from(to) - std::mem::replace(&mut previous, to.into());
            write_number(&mut self.moves, (((difference << 1) ^ (difference >> 63)) as u64) << 2 | move_kind as u64);
        }
        let flags = &mut self.flags[state as usize];
        *flags &= KIND | COVERED;
        *flags |= EXPANDED | if is_partial { PARTIAL } else { 0 } | if is_open { OPEN } else { 0 };
    }

    pub fn moves(&self, state: StateId) -> impl Iterator<Item = (StateId, MoveKind)> {
        let mut rest = &self.moves[self.moves_at[state as usize] as usize..];
        let mut previous = i64::from(state);
        (0..read_number(&mut rest)).map(move |_| {
            let number = read_number(&mut rest);
            previous += (number >> 3) as i64 ^ -((number >> 2 & 1) as i64);
            let kinds = [MoveKind::Must, MoveKind::OneOf, MoveKind::OrElse, MoveKind::May];
            (previous as StateId, kinds[(number & 3) as usize])
        })
    }

    pub fn add_side_move(&mut self, from: StateId, to: StateId, move_kind: MoveKind) {
        let known = self.side_moves.entry(from).or_default();
        if !known.contains(&(to, move_kind)) {
            known.push((to, move_kind));
        }
    }

    /// With the side moves.
    pub fn all_moves(&self, state: StateId) -> impl Iterator<Item = (StateId, MoveKind)> {
        self.moves(state).chain(self.side_moves.get(&state).into_iter().flatten().copied())
    }

    pub fn successors(&self, state: StateId) -> impl Iterator<Item = StateId> {
        self.moves(state).map(|(to, _)| to)
    }
}

fn slice<'a>(packed: &'a [u8], bounds: &[u32], state: StateId) -> &'a [u8] {
    &packed[bounds[state as usize] as usize..bounds[state as usize + 1] as usize]
}

/// Seven bits a byte, so that small numbers take one.
#[inline]
pub fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
pub fn read_number(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= u64::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    number
}

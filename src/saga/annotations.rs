//! A saga stores its annotations by name. Here they are read and changed by key, like those of any other kind.

use rustc_hash::FxHashMap;

use super::{BentWire, Saga};
use crate::base::annotation::{Annotations, Edit, Link, MutedRules};
use crate::base::geometry::Point;
use crate::base::key::Key;

impl Saga {
    pub(super) fn annotations_by_key(&self) -> Annotations {
        let position = |(key, name): (Key, String)| Some((key, Point::from(*self.positions.get(&name)?)));
        // Of two states with one name, wires lead to the first.
        let keys: FxHashMap<String, Key> = self.nodes().rev().map(|(key, name)| (name, key)).collect();
        let bend = |wire: &BentWire| {
            let link = Link { from: *keys.get(&wire.from)?, to: *keys.get(&wire.to)?, nth: wire.nth };
            Some((link, wire.through.iter().copied().map(Point::from).collect()))
        };
        let positions = self.nodes().filter_map(position).collect();
        let bends = self.bends.iter().filter_map(bend).collect();
        Annotations { positions, notes: self.notes.clone(), bends, muted: self.muted_by_key() }
    }

    /// An entry of `off` holds for every part with its label. One that names no part gets a key that no part has.
    fn muted_by_key(&self) -> MutedRules {
        let mut keys: FxHashMap<String, Vec<Key>> = FxHashMap::default();
        if !self.off.is_empty() {
            let all = [Key::DOCUMENT, Key::START, Key::END].into_iter().chain(self.parts().map(|part| part.key()));
            for key in all.filter(|key| *key == Key::DOCUMENT || self.kind_and_name(*key).is_some()) {
                keys.entry(self.off_label(key)).or_default().push(key);
            }
        }
        let mut muted = MutedRules::new();
        for (label, rules) in &self.off {
            for key in keys.remove(label).unwrap_or_else(|| vec![Key::fresh()]) {
                muted.extend(rules.iter().map(|rule| (key, rule.clone())));
            }
        }
        muted
    }

    /// The entry of `off` for a part.
    fn off_label(&self, key: Key) -> String {
        self.kind_and_name(key).map_or("saga".into(), |(kind, name)| format!("{kind}:{name}"))
    }

    /// Entries that name no state stay as they are, unless the edit replaces their whole list.
    pub(super) fn apply_annotation(&mut self, edit: Edit) {
        let names: FxHashMap<Key, String> = self.nodes().collect();
        let name = |key: Key| names.get(&key).cloned();
        match edit {
            Edit::Place(_) | Edit::SetNotes(_) => {
                let mut changed = Annotations { notes: std::mem::take(&mut self.notes), ..Annotations::default() };
                changed.apply(edit);
                self.notes = changed.notes;
                let corners = changed.positions.iter().filter_map(|(key, at)| Some((name(*key)?, [at.x, at.y])));
                self.positions.extend(corners);
            }
            Edit::SetBends(bends) => {
                let wire = |(link, points): (Link, Vec<Point>)| {
                    let through = points.iter().map(|point| [point.x, point.y]).collect();
                    Some(BentWire { from: name(link.from)?, to: name(link.to)?, nth: link.nth, through })
                };
                self.bends = bends.into_iter().filter_map(wire).collect();
            }
            Edit::Mute { key, rule, muted } => {
                let label = self.off_label(key);
                let rules = self.off.entry(label).or_default();
                _ = if muted { rules.insert(rule) } else { rules.remove(&rule) };
                self.off.retain(|_, rules| !rules.is_empty());
            }
            Edit::UnmuteAll => self.off.clear(),
        }
    }
}

//! Finding a model's parts by key in constant time.

use std::fmt::{self, Debug};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::base::key::Key;

/// A gesture adds fewer parts than this, so it needs no new table.
const MAX_RECENT: usize = 16;

/// For each key, the place `P` of the top-level element that holds the part, such as a step's position in its list.
///
/// Every place is checked against the model when it is used, so an answer is never stale. That lets a copy of a model
/// share the table of the original: most edits move nothing, and then the next version builds no table at all.
pub struct KeyIndex<P> {
    inherited: Table<P>,
    /// Built once `inherited` proves to be outdated.
    own: Table<P>,
    /// The places that have gained a part since the table was built, oldest first.
    recent: Vec<P>,
}

type Table<P> = Arc<OnceLock<FxHashMap<Key, P>>>;

impl<P: Copy> KeyIndex<P> {
    /// `part_at` looks for the key in one place, and `places` walks the model. A key that is not there costs one walk.
    pub fn find<T, I: Iterator<Item = (Key, P)>>(
        &self,
        key: Key,
        part_at: impl Fn(P) -> Option<T>,
        places: impl Fn() -> I,
    ) -> Option<T> {
        if key == Key::DOCUMENT || key.is_fixed() {
            return None;
        }
        let table = self.own.get().unwrap_or_else(|| self.inherited.get_or_init(|| places().collect()));
        let mut likely = table.get(&key).into_iter().chain(self.recent.iter().rev());
        likely.find_map(|place| part_at(*place)).or_else(|| {
            let (_, place) = places().find(|(known, _)| *known == key)?;
            self.own.get_or_init(|| places().collect());
            part_at(place)
        })
    }

    /// Says where a part was added. Leaving this out costs a new table, and nothing else.
    pub fn note_addition(&mut self, place: P) {
        if self.recent.len() == MAX_RECENT {
            self.recent.remove(0);
        }
        self.recent.push(place);
    }
}

impl<P> Default for KeyIndex<P> {
    fn default() -> KeyIndex<P> {
        KeyIndex { inherited: Table::default(), own: Table::default(), recent: Vec::new() }
    }
}

impl<P: Clone> Clone for KeyIndex<P> {
    fn clone(&self) -> KeyIndex<P> {
        let newest = if self.own.get().is_some() { &self.own } else { &self.inherited };
        KeyIndex { inherited: newest.clone(), own: Table::default(), recent: self.recent.clone() }
    }
}

/// An index is no part of its model's value.
impl<P> PartialEq for KeyIndex<P> {
    fn eq(&self, _: &KeyIndex<P>) -> bool {
        true
    }
}

impl<P> Debug for KeyIndex<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("KeyIndex").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// The key's position in the list, and how many walks of the list it took to find it.
    fn find(index: &KeyIndex<usize>, list: &[Key], key: Key) -> (Option<usize>, usize) {
        let walks = Cell::new(0);
        let places = || {
            walks.set(walks.get() + 1);
            list.iter().copied().zip(0..)
        };
        (index.find(key, |at| (list.get(at) == Some(&key)).then_some(at), places), walks.get())
    }

    #[test]
    fn a_copy_shares_the_table_until_parts_move() {
        let (mut list, original) = (vec![Key::fresh(), Key::fresh()], KeyIndex::default());
        let mut copy = original.clone();
        assert_eq!(find(&original, &list, list[1]), (Some(1), 1));
        assert_eq!(find(&copy, &list, list[0]), (Some(0), 0));

        list.push(Key::fresh());
        copy.note_addition(2);
        assert_eq!(find(&copy, &list, list[2]), (Some(2), 0));

        let removed = list.remove(0);
        assert_eq!(find(&copy, &list, removed), (None, 1));
        assert_eq!(find(&copy, &list, list[0]), (Some(0), 2));
        assert_eq!(find(&copy.clone(), &list, list[1]), (Some(1), 0));

        list.reverse();
        assert_eq!(find(&copy, &list, list[0]).0, Some(0));
    }
}

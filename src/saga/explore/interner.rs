//! Values that are stored once and named by a number.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub type Id = u32;

/// The index of `item` in a short list, to which it is added if it is new.
pub fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

#[derive(Default)]
pub struct Interner<T> {
    items: Vec<T>,
    index: HashTable<Id>,
    /// The bytes that the items hold on the heap.
    heap: usize,
}

impl<T: Hash + Eq> Interner<T> {
    /// `heap` gives the bytes that a new item holds beyond its own size.
    pub fn id(&mut self, item: T, heap: impl FnOnce(&T) -> usize) -> Id {
        /// The allocator's bytes for each block.
        const OVERHEAD: usize = 16;
        let (hash, items) = (FxBuildHasher.hash_one(&item), &mut self.items);
        let entry =
            self.index.entry(hash, |id| items[*id as usize] == item, |id| FxBuildHasher.hash_one(&items[*id as usize]));
        let id = *entry.or_insert(items.len() as Id).get();
        if id as usize == items.len() {
            self.heap += heap(&item) + OVERHEAD;
            items.push(item);
        }
        id
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn memory(&self) -> usize {
        self.items.capacity() * size_of::<T>() + self.index.allocation_size() + self.heap
    }
}

impl<T> std::ops::Index<Id> for Interner<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.items[id as usize]
    }
}

//! Identity for the parts of a document.

use std::sync::atomic::{AtomicU64, Ordering};

/// Names one element for as long as the program runs. Ids cannot: users change them and files repeat them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    /// The document as a whole.
    pub const DOCUMENT: Key = Key(0);
    /// The node that stands for the initial actions, or for a saga's `Initial`.
    pub const START: Key = Key(1);
    /// The node that stands for the global actions, or for `DuringAny`.
    pub const ANYWHERE: Key = Key(2);
    /// A saga's `Final`.
    pub const END: Key = Key(3);

    /// Whether it is one of the nodes that cannot be renamed or copied.
    pub fn is_fixed(self) -> bool {
        [Key::START, Key::ANYWHERE, Key::END].contains(&self)
    }

    pub fn fresh() -> Key {
        static NEXT: AtomicU64 = AtomicU64::new(4);
        Key(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A default key is a fresh one, so that `..Default::default()` makes a new element.
impl Default for Key {
    fn default() -> Key {
        Key::fresh()
    }
}

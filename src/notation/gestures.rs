//! What the drawing gestures mean for a kind, as changes.

pub trait Gestures {}

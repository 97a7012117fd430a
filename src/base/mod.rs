//! The small types that every other folder shares.

pub mod annotation;
pub mod change;
pub mod diagnostic;
pub mod geometry;
pub mod key;
pub mod message;
pub mod spelling;
pub mod table;

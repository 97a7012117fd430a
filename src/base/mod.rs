//! The small types that every other folder shares.

pub mod annotation;
pub mod geometry;
pub mod key;
pub mod message;

//! The parts of the window that only a workflow has.

pub mod inspector;

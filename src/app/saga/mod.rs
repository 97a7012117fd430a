//! The parts of the window that only a saga has.

pub mod inspector;
pub mod simulate;
pub mod step_dialog;
pub mod table;

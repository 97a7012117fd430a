//! The window's register of kinds.

use super::kind_view::KindView;
use super::saga::SagaView;
use super::workflow::WorkflowView;
use crate::notation::Design;
use crate::saga::Saga;

/// A tab has a view of each kind, since reloading its file can change the kind.
#[derive(Default)]
pub struct KindViews {
    workflow: WorkflowView,
    saga: SagaView,
}

impl KindViews {
    pub fn of(&mut self, design: &Design) -> &mut dyn KindView {
        if design.downcast::<Saga>().is_some() { &mut self.saga } else { &mut self.workflow }
    }
}

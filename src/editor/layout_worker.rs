//! Placing and routing on another thread, so that a large diagram never holds up a frame.

use std::sync::Arc;
use std::time::Duration;

use super::Editor;
use super::jobs::{JOB_TIMEOUT, Job};
use super::slow_edit::SlowEdit;
use crate::base::change::Change;
use crate::base::message::message;
use crate::diagram::{Diagram, View};
use crate::formats::Source;
use crate::project::Drawn;

/// A frame waits for a diagram of up to this many nodes, so that it changes together with the panels.
const MAX_AWAITED_NODES: usize = 120;
/// A gesture that needs the diagram of the previous edit waits longer.
const GESTURE_TIMEOUT: Duration = Duration::from_secs(2);

/// One drawing runs at a time. If the document changes meanwhile, its result is dropped and the next one starts.
#[derive(Default)]
pub struct LayoutWorker {
    /// The view that the next drawing is in.
    view: View,
    /// The last diagram that was drawn, without the previews of a drag. Its routes are reused where they still hold.
    last: Option<Arc<Diagram>>,
    /// Gives the diagram and the next value of `last`, so that the copy is not made on the frame's thread.
    drawing: Option<Job<(Drawn, Arc<Diagram>)>>,
    /// The document has changed since the last drawing began.
    is_outdated: bool,
    layout: Option<PendingLayout>,
    /// An edit that the next drawing waits for.
    pub(super) slow_edit: Option<SlowEdit>,
}

/// A layout that the user has asked for.
struct PendingLayout {
    job: Job<Change>,
    version: Source,
    fits_view: bool,
}

impl LayoutWorker {
    pub fn new(view: View) -> LayoutWorker {
        LayoutWorker { view, ..LayoutWorker::default() }
    }

    /// Whether the diagram shows an earlier version than the document's.
    pub fn is_behind(&self) -> bool {
        self.drawing.is_some() || self.is_outdated || self.slow_edit.is_some()
    }

    pub fn is_laying_out(&self) -> bool {
        self.layout.is_some()
    }

    pub fn stop_laying_out(&mut self) {
        self.layout = None;
    }
}

impl Editor {
    /// The view that the user has chosen. A large diagram follows a moment later.
    pub fn shown_view(&self) -> View {
        self.layout_worker.view
    }

    pub fn show_view(&mut self, view: View) {
        if self.layout_worker.view != view {
            self.layout_worker.view = view;
            self.redraw();
        }
    }

    /// A large diagram is begun on the next frame, which has less to do than that of the edit.
    pub fn redraw(&mut self) {
        self.layout_worker.is_outdated = true;
        self.runner.wake();
        if is_awaited(&self.diagram) {
            self.take_drawing(JOB_TIMEOUT);
        }
    }

    /// Takes the results that have arrived since the last frame.
    pub(super) fn poll_layout(&mut self) {
        self.take_layout(Duration::ZERO);
        self.take_drawing(Duration::ZERO);
    }

    /// Whether the diagram is that of the current version, after a short wait for it.
    pub fn catch_up(&mut self) -> bool {
        self.take_slow_edit(GESTURE_TIMEOUT);
        self.take_drawing(GESTURE_TIMEOUT);
        !self.layout_worker.is_behind() && !self.diagram.nodes.is_empty()
    }

    fn start_drawing(&mut self) {
        let (draft, earlier) = (self.document.draft(self.language), self.layout_worker.last.take());
        let view = self.layout_worker.view;
        let draw = move || {
            let drawn = draft.draw(view, earlier.as_deref());
            let copy = Arc::new(drawn.diagram.clone());
            (drawn, copy)
        };
        let job =
            if is_awaited(&self.diagram) { self.runner.spawn_urgent(draw) } else { self.runner.spawn(move |_| draw()) };
        (self.layout_worker.drawing, self.layout_worker.is_outdated) = (Some(job), false);
    }

    fn take_drawing(&mut self, timeout: Duration) {
        if self.layout_worker.drawing.is_none() && self.layout_worker.is_outdated {
            self.start_drawing();
        }
        while let Some(result) = self.layout_worker.drawing.as_ref().and_then(|job| job.wait(timeout)) {
            self.layout_worker.drawing = None;
            match result {
                Ok((drawn, copy)) => {
                    self.layout_worker.last = Some(copy);
                    let mut diagram = self.document.accept(drawn);
                    if !self.layout_worker.is_outdated {
                        std::mem::swap(&mut self.diagram, &mut diagram);
                        self.view.wants_fit |= self.diagram.view != diagram.view && !diagram.nodes.is_empty();
                        let design = self.document.design();
                        self.selection.retain(|key| self.diagram.node_showing(*key).is_some() || design.has(*key));
                    }
                    // Freeing a large diagram takes milliseconds.
                    if !is_awaited(&diagram) {
                        self.runner.spawn(|_| drop(diagram));
                    }
                }
                Err(_) if self.layout_worker.is_outdated => {}
                Err(_) => self.notify(message!("drawing-failed")),
            }
            if self.layout_worker.is_outdated {
                self.start_drawing();
            }
        }
    }

    pub fn lay_out(&mut self) {
        if self.may_arrange() {
            let draft = self.document.draft(self.language);
            self.start_layout(move || draft.fresh_layout(), true);
        }
    }

    pub fn lay_out_selection(&mut self) {
        if self.may_arrange() {
            let (draft, diagram, selection) =
                (self.document.draft(self.language), self.diagram.clone(), self.selection.clone());
            self.start_layout(move || draft.partial_layout(&diagram, selection), false);
        }
    }

    pub fn start_layout(&mut self, work: impl FnOnce() -> Change + Send + 'static, fits_view: bool) {
        let (job, version) = (self.runner.spawn_urgent(work), self.document.source().clone());
        self.layout_worker.layout = Some(PendingLayout { job, version, fits_view });
        self.take_layout(if is_awaited(&self.diagram) { JOB_TIMEOUT } else { Duration::ZERO });
    }

    fn take_layout(&mut self, timeout: Duration) {
        let layout = &mut self.layout_worker.layout;
        let Some(result) = layout.as_ref().and_then(|layout| layout.job.wait(timeout)) else { return };
        let Some(PendingLayout { version, fits_view, .. }) = layout.take() else { return };
        match result {
            Err(_) => self.notify(message!("layout-failed")),
            Ok(_) if !version.is_same_version(self.document.source()) => self.notify(message!("layout-outdated")),
            Ok(change) => self.view.wants_fit = self.edit(change) && fits_view,
        }
    }
}

pub(super) fn is_awaited(diagram: &Diagram) -> bool {
    diagram.nodes.len() <= MAX_AWAITED_NODES
}

//! Placing and routing on another thread, so that a large diagram never holds up a frame.

use std::sync::Arc;
use std::time::Duration;

use super::job::{JOB_TIMEOUT, Job, give_way_to_frames};
use super::{Editor, Survey};
use crate::base::message::message;
use crate::base::change::Change;
use crate::diagram::Diagram;
use crate::project::{Drawn, Source};

/// A diagram of up to this many nodes is worth waiting for, so that it changes in the same frame as the rest.
const SMALL: usize = 120;
/// A gesture that builds on the last one waits longer.
const GESTURE_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct LayoutWorker {
    /// The last that was drawn, untouched by the previews of a drag. Its routes are kept where they still hold.
    last: Option<Arc<Diagram>>,
    drawing: Option<Job<(Drawn, Arc<Diagram>)>>,
    /// The document has changed since the last drawing began.
    is_outdated: bool,
    /// With the version that it is for, and whether to fit the view to it.
    layout: Option<(Job<Change>, Source, bool)>,
}

impl LayoutWorker {
    /// Whether the diagram shows an earlier version than the document's.
    pub fn is_behind(&self) -> bool {
        self.drawing.is_some() || self.is_outdated
    }

    pub fn is_laying_out(&self) -> bool {
        self.layout.is_some()
    }

    pub fn stop_laying_out(&mut self) {
        self.layout = None;
    }
}

impl Editor {
    /// A large diagram is begun on the next frame, which has less to do than that of the edit.
    pub fn redraw(&mut self) {
        self.layout_worker.is_outdated = true;
        self.context.request_repaint();
        if !self.patience().is_zero() {
            self.take_drawing(self.patience());
        }
    }

    fn patience(&self) -> Duration {
        if self.diagram.nodes.len() <= SMALL { JOB_TIMEOUT } else { Duration::ZERO }
    }

    fn start_drawing(&mut self) {
        let (draft, earlier) = (self.document.draft(), self.layout_worker.last.take());
        let is_awaited = !self.patience().is_zero();
        self.layout_worker.drawing = Some(Job::once(&self.context, move || {
            (!is_awaited).then(give_way_to_frames);
            let drawn = draft.draw(earlier.as_deref());
            let copy = Arc::new(drawn.diagram.clone());
            (drawn, copy)
        }));
    }

    /// Takes in whatever has been finished since the last frame.
    pub(super) fn poll_layout(&mut self) {
        self.take_layout(Duration::ZERO);
        self.take_drawing(Duration::ZERO);
    }

    /// Whether the diagram is that of the current version, after a short wait for it.
    pub fn catch_up(&mut self) -> bool {
        self.take_drawing(GESTURE_TIMEOUT);
        !self.layout_worker.is_behind() && !self.diagram.nodes.is_empty()
    }

    fn take_drawing(&mut self, patience: Duration) {
        if self.layout_worker.drawing.is_none() && std::mem::take(&mut self.layout_worker.is_outdated) {
            self.start_drawing();
        }
        while let Some(ended) = self.layout_worker.drawing.as_ref().and_then(|job| job.wait(patience)) {
            self.layout_worker.drawing = None;
            let diagram = ended.map(|(drawn, copy)| {
                self.layout_worker.last = Some(copy);
                self.document.accept(drawn)
            });
            if std::mem::take(&mut self.layout_worker.is_outdated) {
                self.start_drawing();
                diagram.into_iter().for_each(discard);
            } else if let Some(diagram) = diagram {
                discard(std::mem::replace(&mut self.diagram, diagram));
                let design = self.document.design();
                self.survey = Survey::of(&design);
                self.selection.retain(|key| self.diagram.node_showing(*key).is_some() || design.has(*key));
            } else {
                self.say(message!("drawing-failed"));
            }
        }
    }

    pub fn lay_out(&mut self) {
        let draft = self.document.draft();
        self.lay_out_by(move || draft.fresh_layout(), true);
    }

    pub fn lay_out_selection(&mut self) {
        let (draft, diagram, selection) = (self.document.draft(), self.diagram.clone(), self.selection.clone());
        self.lay_out_by(move || draft.partial_layout(&diagram, selection), false);
    }

    pub fn lay_out_by(&mut self, work: impl FnOnce() -> Change + Send + 'static, fits: bool) {
        self.layout_worker.layout = Some((Job::once(&self.context, work), self.document.source().clone(), fits));
        self.take_layout(self.patience());
    }

    fn take_layout(&mut self, patience: Duration) {
        let Some(ended) = self.layout_worker.layout.as_ref().and_then(|(job, ..)| job.wait(patience)) else { return };
        let Some((_, version, fits)) = self.layout_worker.layout.take() else { return };
        match ended {
            None => self.say(message!("layout-failed")),
            Some(_) if !version.is_same_version(self.document.source()) => self.say(message!("layout-overtaken")),
            Some(change) => self.canvas.wants_fit = self.edit(change) && fits,
        }
    }
}

/// Freeing a large diagram takes milliseconds.
fn discard(diagram: Diagram) {
    if diagram.nodes.len() > SMALL {
        std::thread::spawn(move || {
            give_way_to_frames();
            drop(diagram);
        });
    }
}

//! The progress of a job that the user waits for.

use eframe::egui::Ui;

use super::Outcome;
use crate::app::widgets;
use crate::base::message::tr;
use crate::editor::{Job, PROGRESS_INTERVAL, Runner};

/// Enter does not press its Cancel button, since that key is meant for whatever follows the job.
pub(super) fn show<T>(ui: &mut Ui, runner: &Runner, job: &Job<T>) -> Outcome {
    let seconds = runner.elapsed(job.started()).as_secs();
    let text = match job.progress() {
        0 => tr!(ui, "working-for", seconds = seconds),
        states => tr!(ui, "working-for-states", seconds = seconds, states = states),
    };
    widgets::hint(ui, text);
    ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
    ui.add_space(4.0);
    let cancel = widgets::from_right(ui, |ui| ui.button(tr!(ui, "cancel")));
    if cancel.clicked() { Outcome::Cancelled } else { Outcome::Open }
}

//! Work that the user has to wait for. It runs on another thread, behind a dialog that can cancel it.

use std::time::Instant;

use eframe::egui::Ui;

use super::{Dialog, Outcome};
use crate::editor::{JOB_TIMEOUT, Job, PROGRESS_INTERVAL, give_way_to_frames};
use crate::app::{App, widgets};
use crate::base::message::tr;
use crate::machine::search::Options;

/// What to do in the window with the result.
type Sequel = Box<dyn FnOnce(&mut App) + Send>;

pub struct Work {
    title: String,
    job: Job<Sequel>,
}

impl App {
    /// `work` must change nothing, since it may be cancelled. No tab opens or closes before `then` gets its result.
    pub(in crate::app) fn in_background<T: Send + 'static>(
        &mut self,
        title: String,
        work: impl FnOnce(Options<'_>) -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        let job = Job::<Sequel>::start(&self.context, move |options, deliver| {
            give_way_to_frames();
            let result = work(options);
            deliver(Box::new(move |app| then(app, result)));
        });
        let work = Work { title, job };
        let place = self.dialogs.iter().take_while(|dialog| matches!(dialog, Dialog::Working(_))).count();
        match (place == 0).then(|| work.job.wait(JOB_TIMEOUT)).flatten() {
            Some(sequel) => work.finish(self, sequel),
            None => self.dialogs.insert(place, Dialog::Working(work)),
        }
        self.context.request_repaint();
    }
}

impl Work {
    /// There is no `sequel` after a panic.
    fn finish(&self, app: &mut App, sequel: Option<Sequel>) {
        match sequel {
            Some(sequel) => sequel(app),
            None => app.complain(tr!(ui, "this-failed-by-our-fault"), self.title.clone()),
        }
    }

    pub(super) fn show(&self, ui: &mut Ui, app: &mut App) -> Outcome {
        ui.heading(&self.title);
        so_far(ui, self.job.started(), self.job.progress());
        if cancel_button(ui) == Outcome::Cancelled {
            return Outcome::Cancelled;
        }
        let Some(sequel) = self.job.poll() else { return Outcome::Open };
        self.finish(app, sequel);
        Outcome::Done
    }
}

/// Enter does not press it, since that key is meant for what follows the work.
pub(super) fn cancel_button(ui: &mut Ui) -> Outcome {
    ui.add_space(4.0);
    if widgets::from_right(ui, |ui| ui.button(tr!(ui, "cancel"))).clicked() { Outcome::Cancelled } else { Outcome::Open }
}

/// The time that work has taken, and the states that its search has seen, if it has one.
pub(super) fn so_far(ui: &mut Ui, started: Instant, states: usize) {
    let seconds = started.elapsed().as_secs();
    let text = match states {
        0 => tr!(ui, "working-for", seconds = seconds),
        _ => tr!(ui, "working-for-states", seconds = seconds, states = states),
    };
    widgets::hint(ui, text);
    ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
}

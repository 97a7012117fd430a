//! The jobs that go on beside editing, as the status bar lists them.

use super::Editor;
use crate::base::message::{Id, Message, id, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Check,
    Play,
    Generate,
    LayOut,
    Compare,
}

impl Task {
    pub const ALL: [Task; 5] = [Task::Check, Task::Play, Task::Generate, Task::LayOut, Task::Compare];

    /// The name of the button that stops it.
    pub fn stop_label(self) -> Id {
        match self {
            Task::Check => id!("stop-checking"),
            Task::Play => id!("stop-playing"),
            Task::Generate => id!("stop-generating"),
            Task::LayOut => id!("stop-laying-out"),
            Task::Compare => id!("stop-comparing"),
        }
    }
}

impl Editor {
    pub fn is_running(&self, task: Task) -> bool {
        match task {
            Task::Check => self.checker.is_busy(),
            Task::Play => self.scenario_store.tester.is_busy(),
            Task::Generate => self.scenario_store.is_generating(),
            Task::LayOut => self.layout_worker.is_laying_out(),
            Task::Compare => self.comparison.as_ref().is_some_and(|it| it.is_behind(&self.document.design())),
        }
    }

    pub fn has_running_task(&self) -> bool {
        Task::ALL.into_iter().any(|task| self.is_running(task))
    }

    /// How far it has got. A task that follows each edit has no progress to show until it is slow.
    pub fn progress_of(&self, task: Task) -> Option<Message> {
        let scenarios = &self.scenario_store;
        match task {
            _ if !self.is_running(task) => None,
            Task::Check => self.checker.is_slow().then(|| self.checker.status()),
            Task::Play => {
                let played = scenarios.tester.progress(&self.runner)?;
                Some(message!("playing-scenarios", played = played, all = scenarios.runs().len()))
            }
            Task::Generate => Some(message!("generating-states", states = scenarios.generating_progress()?)),
            Task::LayOut => Some(message!("laying-out")),
            Task::Compare => self.comparison.as_ref()?.is_slow(&self.runner).then(|| message!("comparing")),
        }
    }

    pub fn stop(&mut self, task: Task) {
        match task {
            _ if !self.is_running(task) => {}
            Task::Check => self.checker.stop(),
            Task::Play => self.scenario_store.tester.stop(),
            Task::Generate => self.scenario_store.stop_generating(),
            Task::LayOut => self.layout_worker.stop_laying_out(),
            Task::Compare => self.stop_comparing(),
        }
    }
}

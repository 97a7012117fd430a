//! The work that goes on beside editing, as the status bar lists it.

use super::Editor;
use crate::base::message::message;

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
    pub fn stop_label(self) -> &'static str {
        match self {
            Task::Check => message!("stop-checking"),
            Task::Play => message!("stop-playing"),
            Task::Generate => message!("stop-generating"),
            Task::LayOut => message!("stop-laying-out"),
            Task::Compare => message!("stop-comparing"),
        }
    }
}

impl Editor {
    pub fn is_running(&self, task: Task) -> bool {
        match task {
            Task::Check => self.checker.is_busy(),
            Task::Play => self.scenario_store.tester.is_busy(),
            Task::Generate => self.generating.is_some(),
            Task::LayOut => self.layout_worker.is_laying_out(),
            Task::Compare => self.comparison.as_ref().is_some_and(|it| it.is_behind(&self.document.design())),
        }
    }

    pub fn has_running_task(&self) -> bool {
        Task::ALL.into_iter().any(|task| self.is_running(task))
    }

    /// How far it has got. What follows each edit is mentioned only once it is slow.
    pub fn progress_of(&self, task: Task) -> Option<String> {
        match task {
            _ if !self.is_running(task) => None,
            Task::Check => self.checker.is_slow().then(|| self.checker.status()),
            Task::Play => Some(message!(
                "playing-scenarios",
                played = self.scenario_store.tester.progress()?,
                all = self.scenario_store.runs().len()
            )),
            Task::Generate => Some(message!("generating-states", states = self.generating.as_ref()?.0.progress())),
            Task::LayOut => Some(message!("laying-out").into()),
            Task::Compare => self.comparison.as_ref()?.is_slow().then(|| message!("comparing").into()),
        }
    }

    pub fn stop(&mut self, task: Task) {
        match task {
            _ if !self.is_running(task) => {}
            Task::Check => self.checker.stop(),
            Task::Play => self.scenario_store.tester.stop(),
            Task::Generate => self.generating = None,
            Task::LayOut => self.layout_worker.stop_laying_out(),
            Task::Compare => self.stop_comparing(),
        }
    }
}

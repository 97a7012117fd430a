//! The questions and messages that come in front of the document, and the jobs that the user has to wait for.

use super::*;

pub enum Dialog {
    Error(Id, Message),
    /// A job that the user waits for, and can cancel by closing the dialog.
    Working(Message, Job<Continuation>),
    /// The system's file dialog is showing.
    Picking(PathPurpose),
    TypePath(PathDialog),
    /// Saving would replace another file.
    Replace(PathPurpose, PathBuf),
    /// Saving would replace what another program has put in the document's own file.
    ReplaceChanged(PathPurpose, PathBuf),
    /// An export to `path` would replace the work in `edited`.
    ReplaceEdited {
        package: Package,
        path: PathBuf,
        edited: Vec<PathBuf>,
    },
    /// Saving converts the document, and drops a part of it. The path is asked for afterwards.
    LossesOfSaving(PathPurpose, AskBy),
    /// The form of a kind that adds a step by one.
    NewStep,
    Recover(Leftovers),
    Unsaved,
    ChangedOnDisk(Vec<u8>),
    Export(ExportDialog),
    NameRun(String),
    Shortcuts,
    About,
}

/// What the workspace does with the result of a job.
type Continuation = Box<dyn FnOnce(&mut Workspace) + Send>;

impl Dialog {
    /// Whether it waits for a job or for the system, rather than for the user.
    pub fn is_waiting(&self) -> bool {
        match self {
            Dialog::Picking(_) | Dialog::Working(..) => true,
            Dialog::Export(export) => !export.is_ready(),
            _ => false,
        }
    }
}

impl Workspace {
    /// Gives up whatever the dialog that has just been closed was a step of.
    pub fn cancel(&mut self) {
        self.is_quitting = false;
    }

    pub(super) fn show_error(&mut self, title: Id, text: Message) {
        self.cancel();
        self.requests.push(WindowRequest::DropWaitingKeys);
        self.dialogs.push(Dialog::Error(title, text));
    }

    /// Runs `work` behind a dialog, unless it ends at once. It must change nothing, since it may be cancelled. No
    /// document opens or closes before `then` gets its result.
    pub(super) fn run_blocking<T: Send + 'static>(
        &mut self,
        title: Message,
        work: impl FnOnce(Options<'_>) -> T + Send + 'static,
        then: impl FnOnce(&mut Workspace, T) + Send + 'static,
    ) {
        let job = self.runner.spawn(move |options| -> Continuation {
            let result = work(options);
            Box::new(move |workspace| then(workspace, result))
        });
        let place = self.dialogs.iter().take_while(|dialog| matches!(dialog, Dialog::Working(..))).count();
        self.dialogs.insert(place, Dialog::Working(title, job));
        if place == 0 {
            self.finish_blocking_job(JOB_TIMEOUT);
        }
        self.runner.wake();
    }

    pub(super) fn finish_blocking_job(&mut self, timeout: Duration) {
        let Some(Dialog::Working(title, job)) = self.dialogs.first() else { return };
        let Some(result) = job.wait(timeout) else { return };
        let title = title.clone();
        self.dialogs.remove(0);
        match result {
            Ok(continuation) => continuation(self),
            Err(_) => self.show_error(id!("job-crashed"), title),
        }
        self.runner.wake();
    }
}

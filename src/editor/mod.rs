//! Documents being edited or run, with no window.
//!
//! A [`Workspace`] holds an [`Editor`] for each open document. A front end draws them, sends them [`Command`]s, and
//! updates them once in each frame. Whatever takes long runs as a job of the [`Runner`].

mod approvals;
mod arranging;
mod checker;
mod chooser;
mod clipboard;
mod commands;
mod comparison;
mod disk;
mod editing;
mod gestures;
mod jobs;
mod layout_worker;
mod naming;
mod problems;
mod scenario_store;
mod selection;
mod simulation;
mod slow_edit;
mod source_buffer;
mod tasks;
#[cfg(test)]
pub mod tests;
mod view;
pub mod workspace;

pub use chooser::Chooser;
pub use commands::{Command, MENUS, Menu, WhileTyping};
pub use comparison::Comparison;
pub use jobs::{JOB_TIMEOUT, Job, PROGRESS_INTERVAL, Runner};
pub use naming::{Ending, Typing};
pub use scenario_store::Results;
pub use source_buffer::SourceBuffer;
pub use tasks::Task;
pub use view::{Tab, Tool, ViewMove};
pub use workspace::Workspace;

use self::checker::Checker;
use self::disk::Disk;
use self::editing::Gesture;
use self::layout_worker::LayoutWorker;
use self::scenario_store::ScenarioStore;
use self::simulation::Simulation;
use self::view::{Notice, ViewState};
use crate::base::diagnostic::Topic;
use crate::base::key::Key;
use crate::base::message::{HasLanguage, Language, Message, message};
use crate::diagram::{Diagram, Shape, View};
use crate::formats::{Format, Source};
use crate::kinds::Catalog;
use crate::notation::check::Finding;
use crate::project::{Document, FileError, Scenarios, files};

/// One open document, and all that is kept about it.
pub struct Editor {
    /// Tells the tabs apart, whatever their order.
    pub id: Key,
    pub runner: Runner,
    /// Of the diagram's labels, and of the default names that edits put into the document.
    pub language: Language,

    pub document: Document,
    /// Its name until it has a file.
    working_name: String,
    pub disk: Disk,
    pub source_buffer: SourceBuffer,
    /// What had to be repaired to read the file, until the user dismisses that.
    pub repairs: Vec<Message>,
    /// What the inspector suggests from the other files of the folder, once they have been read.
    pub catalog: Option<Catalog>,
    last_export: Option<Format>,
    /// The gesture that made the last edit.
    gesture: Option<Gesture>,

    /// Empty until it has first been laid out.
    pub diagram: Diagram,
    pub selection: Vec<Key>,
    pub mode: Mode,
    pub view: ViewState,

    pub layout_worker: LayoutWorker,
    pub checker: Checker,
    pub scenario_store: ScenarioStore,
    pub comparison: Option<Comparison>,
    simulation: Option<Simulation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Design,
    Simulate,
}

/// A document with all else that has to be read for it, which a job can do.
struct Opened {
    document: Document,
    layout_error: Option<FileError>,
    scenarios: Option<Result<Scenarios, FileError>>,
    repairs: Vec<Message>,
}

impl Opened {
    fn read(mut document: Document, language: Language) -> Opened {
        Opened {
            layout_error: document.adopt_designer_layout(language).err(),
            scenarios: document.path().map(Scenarios::beside),
            repairs: repairs_of(document.source()),
            document,
        }
    }
}

impl Editor {
    fn new(opened: Opened, working_name: &str, runner: &Runner, language: Language, view: View) -> Editor {
        let Opened { document, layout_error, scenarios, repairs } = opened;
        let mut editor = Editor {
            id: Key::fresh(),
            runner: runner.clone(),
            language,
            working_name: working_name.to_owned(),
            disk: Disk::default(),
            source_buffer: SourceBuffer::default(),
            repairs,
            catalog: None,
            last_export: None,
            gesture: None,
            diagram: Diagram::default(),
            selection: Vec::new(),
            mode: Mode::Design,
            view: ViewState { is_folded: true, ..ViewState::default() },
            layout_worker: LayoutWorker::new(view),
            checker: Checker::new(runner.clone()),
            scenario_store: ScenarioStore::new(document.design(), scenarios),
            comparison: None,
            simulation: None,
            document,
        };
        editor.redraw();
        editor.checker.request(editor.document.source());
        editor.attach_to_file();
        if let Some(error) = layout_error {
            editor.notify(message!("layout-file-unused", error = error));
        }
        editor
    }

    /// Takes in the results of jobs, and starts those that are due. Called at the start of each frame.
    pub fn update(&mut self) {
        self.checker.poll();
        self.fold_or_unfold();
        self.poll_catalog();
        self.take_slow_edit(std::time::Duration::ZERO);
        self.poll_layout();
        // The other jobs wait for the diagram, so that the picture comes first and one core is left for the frames.
        let is_drawn = !self.layout_worker.is_behind();
        self.update_scenarios(is_drawn);
        if is_drawn {
            self.checker.start_if_due();
            self.update_comparison();
        }
        self.update_simulation();
    }

    pub fn name(&self) -> String {
        self.document.path().map_or_else(|| self.working_name.clone(), files::name)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document.is_modified() || self.scenario_store.is_unsaved || self.source_buffer.error.is_some()
    }

    pub fn findings(&self) -> &[Finding] {
        if self.is_fresh_page() { &[] } else { self.checker.findings() }
    }

    /// Whether it is a new document with no step yet, whose findings are not the user's doing.
    pub fn is_fresh_page(&self) -> bool {
        self.document.path().is_none() && self.has_no_step()
    }

    /// What can be done at any step, and the ends that it leads to, can be drawn before the first step.
    fn has_no_step(&self) -> bool {
        let diagram = &self.diagram;
        let anywhere = diagram.index_of(Key::ANYWHERE);
        let is_its_end = |index: usize| {
            diagram.nodes[index].shape == Shape::Pill
                && anywhere.is_some_and(|from| diagram.edges_from(from).any(|edge| diagram.edges[edge].to == index))
        };
        let count = diagram.flow_nodes().len();
        count > 0 && (1..count).all(|index| Some(index) == anywhere || is_its_end(index))
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, message: Message) {
        self.view.notice = Some(Notice { message, since: self.runner.now() });
        self.runner.wake();
    }
}

impl HasLanguage for Editor {
    fn language(&self) -> Language {
        self.language
    }
}

/// The malformed markup that had to be read past, each sort once. Lesser faults are left to the Problems list.
fn repairs_of(source: &Source) -> Vec<Message> {
    let mut repairs = Vec::new();
    for diagnostic in source.diagnostics() {
        if diagnostic.topic == Topic::Malformed && !repairs.contains(&diagnostic.message) {
            repairs.push(diagnostic.message);
        }
    }
    repairs
}

//! One open document, and all that the window keeps about it.

mod arranging;
mod checker;
mod clipboard;
mod gestures;
mod job;
mod layout_worker;
mod naming;
mod patterns;
pub mod autosaver;
mod clipping;
mod scenario_store;
mod survey;
mod tasks;
mod watch;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use eframe::egui::Context;

pub use gestures::{NEW_NODE, NewNode, Plan, WireEnd};
#[cfg(test)]
pub use job::GATE;
pub use job::{JOB_TIMEOUT, Job, PROGRESS_INTERVAL, give_way_to_frames, is_slow};
pub use naming::Text;
pub use scenario_store::Results;
pub use survey::Survey;
pub use tasks::Task;

use self::checker::Checker;
use self::layout_worker::LayoutWorker;
use self::scenario_store::ScenarioStore;
use self::watch::Watch;
use super::canvas::Canvas;
use super::compare::Comparison;
use super::panels::{SourceTab, Tab};
use super::saga::table::Table;
use super::simulate::{self, Simulation};
use crate::base::key::Key;
use crate::base::message::message;
use crate::base::change::Change;
use crate::notation::check::{Finding, SearchStats};
use crate::notation::Design;
use crate::machine::Event;
use crate::diagram::Diagram;
use crate::machine::scenario::Scenario;
use crate::project::{Catalog, Document, FileError, Format, Kind, Scenarios, Source};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Design,
    Simulate,
}

pub struct Editor {
    context: Context,
    /// Keeps what egui remembers of this tab's panels apart from other tabs'.
    pub salt: Key,
    pub document: Document,
    /// What to call it until it has a file.
    working_name: String,
    /// Empty until it has first been laid out.
    pub diagram: Diagram,
    pub layout_worker: LayoutWorker,
    pub survey: Survey,
    /// The version that `diagram` shows, or is being drawn for.
    drawn: Source,
    pub selection: Vec<Key>,
    pub mode: Mode,
    pub canvas: Canvas,
    pub checker: Checker,
    pub session: Option<Box<dyn Simulation>>,
    pub table: Table,
    pub comparison: Option<Comparison>,
    pub scenario_store: ScenarioStore,
    /// The gesture that made the last edit, and the version that it began with.
    gesture: Option<(u64, Design)>,
    /// With the version that it is for.
    pub generating: Option<(Job<Generated>, Design)>,
    pub last_export: Option<Format>,
    pub tab: Tab,
    /// The lower panel shows only its tabs.
    pub is_folded: bool,
    /// The Problems tab is to scroll to what it says of the search.
    pub wants_verdict: bool,
    pub source_tab: SourceTab,
    /// The classes that the files of this folder use, once they have been read.
    pub catalog: Arc<OnceLock<Catalog>>,
    watch: Option<Watch>,
    /// What another program has put in the file, until that is loaded, disregarded or overwritten.
    pub change_on_disk: Option<Vec<u8>>,
    /// What had to be mended to read the file, until that is dismissed.
    pub repaired: Vec<String>,
    /// A passing remark, and when it was made.
    pub toast: Option<(String, f64)>,
}

type Generated = (Vec<Scenario<Event>>, SearchStats);

/// A document with all else that has to be read for it, which can be done on another thread.
pub struct Opened {
    pub document: Document,
    layout_trouble: Option<FileError>,
    scenarios: Option<Result<Scenarios, FileError>>,
    repaired: Vec<String>,
}

impl From<Document> for Opened {
    fn from(mut document: Document) -> Opened {
        Opened {
            layout_trouble: document.adopt_designer_layout().err(),
            scenarios: document.path().map(Scenarios::beside),
            repaired: mended_on_reading(document.source()),
            document,
        }
    }
}

impl Editor {
    pub fn new(context: &Context, opened: Opened, working_name: &str) -> Editor {
        let Opened { document, layout_trouble, scenarios, repaired } = opened;
        let mut editor = Editor {
            context: context.clone(),
            salt: Key::fresh(),
            working_name: working_name.to_owned(),
            diagram: Diagram::default(),
            layout_worker: LayoutWorker::default(),
            survey: Survey::of(&document.design()),
            drawn: document.source().clone(),
            selection: Vec::new(),
            mode: Mode::Design,
            canvas: Canvas::default(),
            checker: Checker::default(),
            session: None,
            table: Table::default(),
            comparison: None,
            scenario_store: ScenarioStore::new(document.design(), scenarios),
            gesture: None,
            generating: None,
            last_export: None,
            tab: Tab::Problems,
            is_folded: false,
            wants_verdict: false,
            source_tab: SourceTab::default(),
            catalog: Arc::default(),
            watch: None,
            change_on_disk: None,
            repaired,
            toast: None,
            document,
        };
        editor.redraw();
        editor.checker.request(editor.document.source());
        editor.settle_in_folder();
        layout_trouble.into_iter().for_each(|error| editor.say(message!("the-layout-file-was", error = error)));
        editor
    }

    fn settle_in_folder(&mut self) {
        self.watch = self.document.path().and_then(|path| Watch::new(&self.context, path));
        let Some(folder) = self
            .document
            .path()
            .and_then(Path::parent)
            .map(Path::to_owned)
            .filter(|_| self.document.workflow().is_some())
        else {
            return;
        };
        self.catalog = Arc::default();
        let catalog = self.catalog.clone();
        std::thread::spawn(move || catalog.set(Catalog::of_folder(&folder)));
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn name(&self) -> String {
        self.document
            .path()
            .and_then(Path::file_name)
            .map_or_else(|| self.working_name.clone(), |name| name.to_string_lossy().into_owned())
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document.is_modified() || self.scenario_store.is_unsaved || self.source_tab.complaint.is_some()
    }

    pub fn findings(&self) -> &[Finding] {
        if self.is_fresh_page() { &[] } else { self.checker.findings() }
    }

    /// A new document with nothing in it yet, which is no fault of the user's.
    pub fn is_fresh_page(&self) -> bool {
        self.document.path().is_none() && !self.document.is_modified() && self.is_blank()
    }

    pub fn say(&mut self, remark: impl Into<String>) {
        self.toast = Some((remark.into(), self.context.input(|input| input.time)));
        self.context.request_repaint();
    }

    pub fn begin_frame(&mut self) {
        self.checker.poll(&self.context);
        self.scenario_store.tester.poll();
        self.take_generated_scenarios();
        self.poll_layout();
        if !self.layout_worker.is_behind() {
            // Not before, so that the picture comes first and one core is left for the frames.
            self.checker.start_if_due(&self.context);
            self.scenario_store.play_if_due(&self.context);
            self.update_comparison();
        }
        if !self.context.text_edit_focused() && !self.context.input(|input| !input.keys_down.is_empty()) {
            self.document.end_gesture();
            self.gesture = None;
        }
        if self.mode == Mode::Simulate {
            let context = self.context.clone();
            self.simulate().tick(&context);
        }
    }

    /// Switches to the simulator, brought up to date with the design.
    pub fn simulate(&mut self) -> &mut dyn Simulation {
        self.mode = Mode::Simulate;
        let design = self.document.design();
        let session = self.session.get_or_insert_with(|| simulate::start(&design));
        session.follow(&design);
        &mut **session
    }

    /// Whether the edit was allowed. If not, the user is told why.
    pub fn edit(&mut self, change: impl Into<Change>) -> bool {
        self.edit_as(change, None)
    }

    /// Edits that follow each other with one `gesture` are one undo.
    pub fn edit_as(&mut self, change: impl Into<Change>, gesture: Option<u64>) -> bool {
        let was_code = self.document.source().kind() == Kind::CSharp;
        let refusal = self.change_by(gesture, |document| document.change(&change.into(), gesture)).err();
        if was_code && self.document.source().kind() == Kind::Spec {
            self.say(message!("the-c-file-stays"));
        }
        refusal.map(|refusal| self.say(refusal)).is_none()
    }

    /// Makes an edit of the designer's, whose renames the scenarios follow.
    pub fn change_by<R>(&mut self, gesture: Option<u64>, change: impl FnOnce(&mut Document) -> R) -> R {
        // A name that is typed key by key goes through others, which may be in use.
        let begun = self.gesture.take().filter(|(last, _)| Some(*last) == gesture);
        let origin = begun.map_or_else(|| self.document.design(), |(_, origin)| origin);
        let result = change(&mut self.document);
        if !self.drawn.is_same_version(self.document.source()) {
            let count = self.scenario_store.follow(self.document.design(), Some(&origin));
            if count > 0 {
                self.say(message!("scenarios-follow", count = count));
            }
            self.show_new_version();
        }
        self.gesture = gesture.map(|gesture| (gesture, origin));
        result
    }

    /// Takes the document to another version, and everything that shows it along.
    pub fn travel<R>(&mut self, go: impl FnOnce(&mut Document) -> R) -> R {
        let result = go(&mut self.document);
        self.gesture = None;
        if !self.drawn.is_same_version(self.document.source()) {
            self.scenario_store.follow(self.document.design(), None);
            self.show_new_version();
        }
        result
    }

    /// `document` is this one, with the version that its file holds now.
    pub fn take_reloaded(&mut self, document: Document) {
        self.change_on_disk = None;
        self.scenario_store.follow_reload(document.design());
        self.travel(|own| *own = document);
    }

    fn show_new_version(&mut self) {
        self.drawn = self.document.source().clone();
        self.redraw();
        self.checker.request(&self.drawn);
        if !self.repaired.is_empty() {
            self.repaired = mended_on_reading(&self.drawn);
        }
        self.context.request_repaint();
    }

    /// Makes again whatever was put into words in another language.
    pub fn reword(&mut self) {
        self.redraw();
        self.checker.request(self.document.source());
        self.scenario_store.read(self.document.path());
        self.scenario_store.tester.request();
        self.comparison.iter_mut().for_each(Comparison::outdate);
        if !self.repaired.is_empty() {
            self.repaired = mended_on_reading(&self.drawn);
        }
    }

    /// Selects the element of the finding after the selected one's.
    pub fn go_to_next_problem(&mut self) {
        let mut seen = rustc_hash::FxHashSet::from_iter([Key::DOCUMENT]);
        let keys: Vec<Key> =
            self.findings().iter().map(|finding| finding.key).filter(|key| seen.insert(*key)).collect();
        let next = keys.iter().skip_while(|key| !self.selection.contains(key)).nth(1).or(keys.first());
        next.into_iter().for_each(|key| self.jump_to(*key));
        self.show_tab(Tab::Problems);
    }

    pub fn show_tab(&mut self, tab: Tab) {
        (self.tab, self.is_folded) = (tab, false);
    }

    /// Selects an element and brings it into view.
    pub fn jump_to(&mut self, key: Key) {
        self.selection = if key == Key::DOCUMENT { Vec::new() } else { vec![key] };
        self.reveal(key);
    }

    pub fn reveal(&mut self, key: Key) {
        self.canvas.to_reveal = Some(key);
        self.context.request_repaint();
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        let earlier = self.document.path().map(Path::to_owned);
        self.travel(|document| document.save_as(path))?;
        if earlier.as_deref() != Some(path) {
            self.settle_in_folder();
        }
        self.scenario_store.follow_save(earlier.as_deref(), path);
        self.change_on_disk = None;
        let unsaved = if self.source_tab.complaint.is_some() { message!("without-the-text-in-the-source") } else { "" };
        self.say(message!("saved", name = self.name(), unsaved = unsaved));
        Ok(())
    }
}

/// The slips that had to be read past, in words. Plain matters of spelling are left to the Problems list.
fn mended_on_reading(source: &Source) -> Vec<String> {
    let Source::Workflow(source) = source else { return Vec::new() };
    let mut slips: Vec<String> = Vec::new();
    for diagnostic in source.misprints() {
        slips.extend(Some(diagnostic.message.title()).filter(|title| !slips.contains(title)));
    }
    slips
}

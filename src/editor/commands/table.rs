//! The one table of commands: for each its label, what it does, its keys, and when it is enabled.

use super::Command::{self, *};
use super::Modifiers::{Ctrl, CtrlShift, Primary, PrimaryShift, Shift};
use super::WhileTyping::{LeavesField, LeavesForm, Runs, Yields};
use super::{Modifiers, Shortcut, WhileTyping};
use crate::base::key::Key;
use crate::base::message::{Id, Language, id};
use crate::diagram::arrange::{Axis, Side};
use crate::editor::workspace::{AskBy, Dialog, PathPurpose, WindowRequest};
use crate::editor::{Chooser, Editor, Mode, Tab, Tool, ViewMove, Workspace};
use crate::kinds::KINDS;
use crate::notation::gestures::{NewNode, TextField};
use crate::project::Document;
use crate::project::settings::Theme;

const PLAIN: Modifiers = Modifiers::None;

impl Command {
    pub(super) fn row(self) -> Row {
        match self {
            New(kind) => {
                let row = global(kind.new_label, move |w| w.open_new(kind)).typing(LeavesField);
                let modifiers = KINDS.into_iter().zip([Primary, PrimaryShift]).find(|(it, _)| *it == kind);
                if let Some((_, modifiers)) = modifiers { row.key(modifiers, "N") } else { row }
            }
            Open => global(id!("open-ask"), |w| w.ask_for_path(PathPurpose::Open, AskBy::SystemDialog))
                .key(Primary, "O")
                .typing(LeavesField),
            OpenPath => global(id!("open-a-typed-path"), |w| w.ask_for_path(PathPurpose::Open, AskBy::Typing))
                .key(Primary, "L")
                .typing(LeavesField),
            OpenClipboard => global(id!("open-what-is-on"), |w| w.request(WindowRequest::Paste)),
            ReviewChangeOnDisk => workspace(id!("load-the-changed-file"), Workspace::review_change_on_disk)
                .typing(LeavesField)
                .when(|e| e.disk.has_changed()),
            Compare => workspace(id!("compare-with"), |w| w.ask_for_path(PathPurpose::Compare, AskBy::SystemDialog)),
            Save => workspace(id!("save"), |w| w.save(PathPurpose::Save)).key(Primary, "S").typing(LeavesField),
            SaveAs => workspace(id!("save-as"), |w| w.save_as(PathPurpose::Save, AskBy::SystemDialog))
                .key(PrimaryShift, "S")
                .typing(LeavesField),
            SaveToPath => workspace(id!("save-to-a-typed"), |w| w.save_as(PathPurpose::Save, AskBy::Typing)),
            Export => workspace(id!("export-ask"), Workspace::ask_for_format).key(Primary, "E").typing(LeavesField),
            CopyPicture => workspace(id!("copy-as-picture"), Workspace::copy_picture),
            Close => workspace(id!("close"), Workspace::close).key(Primary, "W").typing(LeavesField),
            Quit => global(id!("quit"), Workspace::quit).key(Primary, "Q").typing(LeavesField),

            Undo => document(id!("undo"), Editor::undo).key(Primary, "Z").typing(LeavesForm).when(Editor::can_undo),
            Redo => document(id!("redo"), |e| e.update_document(Document::redo))
                .key(PrimaryShift, "Z")
                .key(Primary, "Y")
                .typing(LeavesForm)
                .when(|e| e.document.can_redo()),
            Cut => gesture(id!("gesture-cut"), |e| e.view.copied = Some(e.cut())).key(Primary, "X").when(can_copy),
            Copy => canvas(id!("gesture-copy"), |e| e.view.copied = Some(e.copy())).key(Primary, "C").when(can_copy),
            Paste => workspace(id!("gesture-paste"), |w| w.request(WindowRequest::Paste))
                .key(Primary, "V")
                .typing(Yields)
                .in_design_mode()
                .when(|e| !e.diagram.nodes.is_empty()),
            Duplicate => gesture(id!("gesture-duplicate"), Editor::duplicate).key(Primary, "D").when(can_copy),
            Delete => design(id!("delete"), Editor::delete_selection)
                .key(PLAIN, "Delete")
                .key(PLAIN, "Backspace")
                .when(|e| e.selection.iter().any(|it| *it != Key::START)),
            Rename => design(id!("rename"), |e| e.type_text(TextField::Name))
                .key(PLAIN, "F2")
                .typing(LeavesField)
                .when(|e| e.renamable().is_some()),
            SetOwner => gesture(id!("gesture-set-owner"), |e| e.type_text(TextField::Owner))
                .key(PLAIN, "O")
                .when(|e| has_step(e) && e.capabilities().owners),
            Describe => {
                gesture(id!("gesture-describe"), |e| e.type_text(TextField::Description)).key(PLAIN, "D").when(has_step)
            }
            Inspect => canvas(id!("gesture-inspect"), |e| e.view.wants_inspector = true).key(PLAIN, "F6"),
            SelectAll => design(id!("select-all"), |e| e.selection = e.diagram.nodes.iter().map(|it| it.key).collect())
                .key(Primary, "A"),
            SelectArea => gesture(id!("gesture-select-area"), |e| e.view.toggle_tool(Tool::SelectArea)).key(PLAIN, "L"),
            Find => workspace(id!("find"), |w| w.request(WindowRequest::OpenPalette { only_finds: true }))
                .key(Primary, "F")
                .typing(LeavesField),
            FixAll => workspace(id!("apply-the-safe-fixes"), Workspace::apply_safe_fixes)
                .when(|e| e.findings().iter().flat_map(|finding| &finding.fixes).any(|fix| fix.is_safe())),

            Append => gesture(id!("gesture-append"), Editor::append).key(PLAIN, "Tab").when(has_outlet),
            Parallel => gesture(id!("gesture-parallel"), Editor::add_parallel_block).key(PLAIN, "P").when(has_outlet),
            SendBack => gesture(id!("gesture-send-back"), send_back).key(PLAIN, "B").when(has_step),
            SendBackTo => gesture(id!("gesture-send-back-to"), |e| e.view.chooser = Chooser::send_back(e))
                .key(Shift, "B")
                .when(has_step),
            Recall => gesture(id!("gesture-recall"), Editor::add_recall).key(PLAIN, "R").when(has_step),
            AddStep => workspace(id!("add-step"), add_step).key(PLAIN, "S").typing(Yields).in_design_mode(),
            AddAction => {
                design(id!("add-action-or-handler"), add_action).key(PLAIN, "A").when(|e| e.selected_card().is_some())
            }
            AddResult => gesture(id!("gesture-add-result"), add_result)
                .key(Shift, "A")
                .when(|e| e.selected_result_holder().is_some()),
            AddSplit => design(id!("add-split"), |e| e.add_node(NewNode::Split, None, None))
                .key(Shift, "P")
                .when(|e| e.capabilities().gateways),
            AddJoin => design(id!("add-join"), |e| e.add_node(NewNode::Join, None, None))
                .key(PLAIN, "J")
                .when(|e| e.capabilities().gateways),
            AddState => {
                design(id!("add-state"), |e| e.add_node(NewNode::Step, None, None)).when(|e| e.capabilities().step_form)
            }
            AddFinal => design(id!("add-the-final-state"), Editor::show_final).when(|e| e.capabilities().final_node),
            AddNote => gesture(id!("gesture-add-note"), |e| e.add_note(None)).key(PLAIN, "N"),
            Connect => gesture(id!("gesture-connect"), |e| e.view.chooser = Chooser::connect(e))
                .key(PLAIN, "C")
                .when(has_outlet),
            Disconnect => gesture(id!("gesture-disconnect"), Editor::disconnect_selection).when(has_wire),

            LayOut => document(id!("lay-out"), Editor::lay_out).key(PrimaryShift, "L"),
            LayOutSelection => {
                design(id!("lay-out-the-selection"), Editor::lay_out_selection).when(|e| e.selection.len() > 1)
            }
            MakeSpace => gesture(id!("gesture-make-space"), |e| e.view.toggle_tool(Tool::MakeSpace)).key(PLAIN, "M"),
            Align(side) => {
                let label = match side {
                    Side::Left => id!("gesture-align-left"),
                    Side::Centre => id!("gesture-align-centre"),
                    Side::Right => id!("gesture-align-right"),
                    Side::Top => id!("gesture-align-top"),
                    Side::Inlet => id!("gesture-align-inlet"),
                    Side::Bottom => id!("gesture-align-bottom"),
                };
                gesture(label, move |e| e.align(side)).when(|e| e.selected_nodes().nth(1).is_some())
            }
            Distribute(axis) => {
                let label = match axis {
                    Axis::Horizontal => id!("gesture-distribute-across"),
                    Axis::Vertical => id!("gesture-distribute-down"),
                };
                gesture(label, move |e| e.distribute(axis)).when(|e| e.selected_nodes().nth(2).is_some())
            }
            AddBend => gesture(id!("gesture-add-bend"), add_bend).when(has_wire),
            Straighten => gesture(id!("gesture-straighten"), straighten)
                .when(|e| e.selected_wire().is_some_and(|wire| !e.diagram.edges[wire].bends.is_empty())),

            ZoomIn => zoom(id!("zoom-in"), ViewMove::ZoomIn).key(Primary, "Equals").key(Primary, "Plus"),
            ZoomOut => zoom(id!("zoom-out"), ViewMove::ZoomOut).key(Primary, "Minus"),
            ActualSize => zoom(id!("actual-size"), ViewMove::ActualSize).key(Primary, "0"),
            Fit => zoom(id!("fit"), ViewMove::Fit).key(PLAIN, "F").typing(Yields),
            ZoomToSelection => canvas(id!("gesture-zoom-to-selection"), Editor::zoom_to_selection)
                .key(Shift, "F")
                .when(|e| e.selection.iter().any(|key| e.diagram.node_showing(*key).is_some())),
            Minimap => canvas(id!("gesture-minimap"), |e| e.view.hides_minimap ^= true),
            Design => document(id!("design"), |e| e.mode = Mode::Design).key(Primary, "1"),
            Simulate => document(id!("simulate"), |e| _ = e.simulate()).key(Primary, "2").typing(LeavesField),
            ShowTab(tab) => {
                let row = |label| document(label, move |e| e.view.show_tab(tab));
                match tab {
                    Tab::Problems => row(id!("show-the-problems")).key(Primary, "3"),
                    Tab::Scenarios => row(id!("show-the-scenarios")).key(Primary, "4"),
                    Tab::Source => row(id!("show-the-source")).key(Primary, "5"),
                    Tab::Sequence => row(id!("sequence")),
                    Tab::Changes => row(id!("changes")),
                }
            }
            FoldPanel => document(id!("fold-panel"), |e| e.view.is_folded ^= true).key(Primary, "J"),
            Table => document(id!("state-by-event-table"), |e| e.view.hides_table ^= true)
                .key(PLAIN, "T")
                .typing(Yields)
                .when(|e| e.capabilities().event_table),
            NextProblem => document(id!("go-to-the-next"), Editor::go_to_next_problem)
                .key(PLAIN, "F4")
                .typing(LeavesField)
                .when(|e| !e.findings().is_empty()),
            ShowDocument(index) => workspace(id!("show-document"), move |w| w.active = index),
            NextDocument => workspace(id!("next-tab"), |w| w.cycle_documents(1))
                .key(Primary, "PageDown")
                .key(Ctrl, "Tab")
                .typing(LeavesField),
            PreviousDocument => workspace(id!("previous-tab"), |w| w.cycle_documents(-1))
                .key(Primary, "PageUp")
                .key(CtrlShift, "Tab")
                .typing(LeavesField),

            Restart => document(id!("restart"), |e| e.simulate().go_to(0)).key(PLAIN, "F5").typing(LeavesField),
            Back => document(id!("back"), |e| e.simulate().back()).key(PLAIN, "F7").when(|e| position(e).0 > 0),
            Forward => document(id!("forward"), |e| e.simulate().forward())
                .key(PLAIN, "F8")
                .when(|e| position(e).0 < position(e).1),
            Play => document(id!("play"), |e| e.simulate().toggle_play()).key(PLAIN, "F9").when(|e| position(e).1 > 0),
            SaveRun => workspace(id!("save-run-ask"), |w| w.dialogs.push(Dialog::NameRun(String::new())))
                .when(|e| position(e).0 > 0),
            RunScenarios => document(id!("run-all-scenarios"), run_scenarios).key(Primary, "T"),
            GenerateScenarios => document(id!("generate-scenarios"), Editor::generate_scenarios)
                .when(|e| !e.scenario_store.is_generating()),
            NextFailure => document(id!("go-to-a-failing-scenario"), Editor::go_to_failing_scenario)
                .when(|e| e.scenario_store.tester.results(&e.runner).is_some_and(|results| results.failed > 0)),
            AcceptScenario(place) => workspace(id!("expect-what-happens-now"), move |w| w.accept_scenario(place)),
            Check => document(id!("check-again"), |e| e.checker.request(e.document.source())),
            StopWork => document(id!("stop-background-work"), Editor::stop_all_tasks).when(Editor::has_running_task),

            UseTheme(theme) => {
                let label = match theme {
                    Theme::System => id!("the-systems-theme"),
                    Theme::Light => id!("light-theme"),
                    Theme::Dark => id!("dark-theme"),
                };
                global(label, move |w| w.change_settings(|settings| settings.theme = theme))
            }
            UseLanguage(language) => {
                let label = match language {
                    None => id!("the-systems-language"),
                    Some(Language::English) => id!("language-english"),
                    Some(Language::Chinese) => id!("language-chinese"),
                };
                global(label, move |w| w.change_settings(|settings| settings.language = language))
            }

            Palette => global(id!("search-or-run"), |w| w.request(WindowRequest::OpenPalette { only_finds: false }))
                .key(Primary, "K")
                .key(PrimaryShift, "P")
                .typing(LeavesField),
            Shortcuts => global(id!("keys-and-gestures-ask"), |w| w.dialogs.push(Dialog::Shortcuts)).key(PLAIN, "F1"),
            About => global(id!("about-stepweave"), |w| w.dialogs.push(Dialog::About)),
        }
    }
}

fn can_copy(editor: &Editor) -> bool {
    editor.copyable().next().is_some()
}

fn has_outlet(editor: &Editor) -> bool {
    editor.free_outlet().is_some()
}

fn has_step(editor: &Editor) -> bool {
    editor.selected_step().is_some()
}

fn has_wire(editor: &Editor) -> bool {
    editor.selected_wire().is_some()
}

/// How many transitions of the run have happened, and how many it has. Both are 0 outside the simulator.
fn position(editor: &Editor) -> (usize, usize) {
    editor.session().map_or((0, 0), |session| session.position())
}

fn add_step(workspace: &mut Workspace) {
    match workspace.editor_mut() {
        Some(editor) if editor.capabilities().step_form => workspace.dialogs.push(Dialog::NewStep),
        Some(editor) if editor.free_outlet().is_some() => editor.append(),
        Some(editor) => editor.add_node(NewNode::Step, None, None),
        None => {}
    }
}

fn add_action(editor: &mut Editor) {
    if let Some(card) = editor.selected_card() {
        editor.add_to_card(card);
    }
}

fn add_result(editor: &mut Editor) {
    if let Some(owner) = editor.selected_result_holder() {
        editor.add_result(owner);
    }
}

fn send_back(editor: &mut Editor) {
    if let Some((step, nearest)) = editor.selected_step().zip(editor.send_back_targets().first()) {
        editor.send_back(step, *nearest);
    }
}

fn add_bend(editor: &mut Editor) {
    if let Some(wire) = editor.selected_wire() {
        let edge = &editor.diagram.edges[wire];
        editor.bend(wire, edge.bends_with(edge.middle()).0, None);
    }
}

fn straighten(editor: &mut Editor) {
    if let Some(wire) = editor.selected_wire() {
        editor.bend(wire, Vec::new(), None);
    }
}

fn run_scenarios(editor: &mut Editor) {
    editor.view.show_tab(Tab::Scenarios);
    editor.scenario_store.read(editor.document.path());
    editor.scenario_store.tester.request();
}

pub(super) struct Row {
    pub label: Id,
    pub action: Action,
    pub shortcuts: [Option<Shortcut>; 2],
    pub while_typing: WhileTyping,
    /// It works on the diagram, which must first catch up with the document.
    pub needs_diagram: bool,
    needs_document: bool,
    needs_design_mode: bool,
    condition: fn(&Editor) -> bool,
}

pub(super) enum Action {
    Document(Box<dyn Fn(&mut Editor)>),
    Workspace(Box<dyn Fn(&mut Workspace)>),
}

/// Enabled with no document open too.
fn global(label: Id, run: impl Fn(&mut Workspace) + 'static) -> Row {
    Row { needs_document: false, ..workspace(label, run) }
}

/// Needs an open document, and reaches beyond it: to a dialog, the other tabs or the window.
fn workspace(label: Id, run: impl Fn(&mut Workspace) + 'static) -> Row {
    Row::new(label, Action::Workspace(Box::new(run)))
}

/// Works on the active document.
fn document(label: Id, run: impl Fn(&mut Editor) + 'static) -> Row {
    Row::new(label, Action::Document(Box::new(run)))
}

/// Works on the active document, in design mode only.
fn design(label: Id, run: impl Fn(&mut Editor) + 'static) -> Row {
    document(label, run).typing(Yields).in_design_mode()
}

/// Works on the diagram.
fn canvas(label: Id, run: impl Fn(&mut Editor) + 'static) -> Row {
    Row { needs_diagram: true, ..document(label, run).typing(Yields) }
}

/// Works on the diagram, in design mode only.
fn gesture(label: Id, run: impl Fn(&mut Editor) + 'static) -> Row {
    canvas(label, run).in_design_mode()
}

fn zoom(label: Id, change: ViewMove) -> Row {
    document(label, move |editor| editor.view.moves.push(change))
}

impl Row {
    fn new(label: Id, action: Action) -> Row {
        Row {
            label,
            action,
            shortcuts: [None; 2],
            while_typing: Runs,
            needs_diagram: false,
            needs_document: true,
            needs_design_mode: false,
            condition: |_| true,
        }
    }

    /// The first call gives the shortcut that menus show, and a second call another.
    fn key(mut self, modifiers: Modifiers, key: &'static str) -> Row {
        self.shortcuts[usize::from(self.shortcuts[0].is_some())] = Some(Shortcut(modifiers, key));
        self
    }

    fn typing(self, while_typing: WhileTyping) -> Row {
        Row { while_typing, ..self }
    }

    fn in_design_mode(self) -> Row {
        Row { needs_design_mode: true, ..self }
    }

    fn when(self, condition: fn(&Editor) -> bool) -> Row {
        Row { condition, ..self }
    }

    pub fn is_enabled(&self, editor: Option<&Editor>) -> bool {
        let Some(editor) = editor else { return !self.needs_document };
        (!self.needs_design_mode || editor.mode == Mode::Design)
            && !(self.needs_diagram && editor.diagram.nodes.is_empty())
            && (self.condition)(editor)
    }
}

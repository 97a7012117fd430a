//! The one table of commands: for each its label, what it does, its keys, and when it is enabled.

use super::WhileTyping::{LeavesField, LeavesForm, Yields};
use super::row::{Row, canvas, design, document, gesture, global, workspace};
use crate::base::key::Key;
use crate::base::message::{Id, Language, id};
use crate::diagram::View;
use crate::diagram::arrange::{Axis, Side};
use crate::editor::workspace::AskBy::{SystemDialog, Typing};
use crate::editor::workspace::{Dialog, PathPurpose, WindowRequest};
use crate::editor::{Chooser, Editor, Mode, Tab, Task, Tool, ViewMove, Workspace};
use crate::kinds::{self, KINDS, Kind};
use crate::notation::gestures::{Insertion, NewNode, TextField};
use crate::project::Document;
use crate::project::settings::Theme;

/// Declares a variant of `Command` for each row, so that no command can lack one.
macro_rules! commands {
    ($($name:ident $(($argument:ident: $type:ty))? => $row:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($name $(($type))?,)*
        }

        impl Command {
            pub(super) fn row(self) -> Row {
                match self {
                    $(Command::$name $(($argument))? => $row,)*
                }
            }
        }
    };
}

commands! {
    New(kind: &'static Kind) => {
        let keys = KINDS.into_iter().zip([&["Mod+N"], &["Mod+Shift+N"]]).find(|(it, _)| *it == kind);
        global(kind.new_label, move |w| w.open_new(kind)).keys(keys.map_or(&[], |it| it.1)).typing(LeavesField)
    },
    NewFromTemplate(place: usize) => {
        let template = kinds::templates().nth(place).expect("the menu counts the templates");
        global(template.title, move |w| w.open_template(template)).typing(LeavesField)
    },
    Open => global(id!("command-open"), |w| w.ask_for_path(PathPurpose::Open, SystemDialog))
        .keys(&["Mod+O"]).typing(LeavesField),
    OpenPath => global(id!("command-open-path"), |w| w.ask_for_path(PathPurpose::Open, Typing))
        .keys(&["Mod+L"]).typing(LeavesField),
    OpenClipboard => global(id!("command-open-clipboard"), |w| w.requests.push(WindowRequest::Paste)),
    ReviewChangeOnDisk => workspace(id!("command-reload"), |w| w.reload_or_ask(Editor::read_change_on_disk))
        .typing(LeavesField).when(|e| e.disk.changed.is_some()),
    Compare => workspace(id!("compare-with"), |w| w.ask_for_path(PathPurpose::Compare, SystemDialog)),
    Save => workspace(id!("save"), |w| w.save(PathPurpose::Save)).keys(&["Mod+S"]).typing(LeavesField),
    SaveAs => workspace(id!("save-as"), |w| w.save_as(PathPurpose::Save, SystemDialog))
        .keys(&["Mod+Shift+S"]).typing(LeavesField),
    SaveToPath => workspace(id!("command-save-to-path"), |w| w.save_as(PathPurpose::Save, Typing)),
    Export => workspace(id!("command-export"), Workspace::ask_for_format).keys(&["Mod+E"]).typing(LeavesField),
    CopyPicture => workspace(id!("copy-as-picture"), Workspace::copy_picture),
    Close => workspace(id!("close"), Workspace::close).keys(&["Mod+W"]).typing(LeavesField),
    Quit => global(id!("quit"), Workspace::quit).keys(&["Mod+Q"]).typing(LeavesField),

    Undo => document(id!("undo"), Editor::undo).keys(&["Mod+Z"]).typing(LeavesForm).when(Editor::can_undo),
    Redo => document(id!("redo"), |e| e.update_document(Document::redo))
        .keys(&["Mod+Shift+Z", "Mod+Y"]).typing(LeavesForm).when(|e| e.document.can_redo()),
    Cut => gesture(id!("gesture-cut"), |e| e.view.copied = Some(e.cut())).keys(&["Mod+X"]).when(can_copy),
    Copy => canvas(id!("gesture-copy"), |e| e.view.copied = Some(e.copy())).keys(&["Mod+C"]).when(can_copy),
    Paste => workspace(id!("gesture-paste"), |w| w.requests.push(WindowRequest::Paste))
        .keys(&["Mod+V"]).typing(Yields).in_design_mode().when(|e| !e.diagram.nodes.is_empty()),
    Duplicate => gesture(id!("gesture-duplicate"), Editor::duplicate).keys(&["Mod+D"]).when(can_copy),
    Delete => design(id!("delete"), Editor::delete_selection)
        .keys(&["Delete", "Backspace"]).when(|e| e.selection.iter().any(|key| *key != Key::START)),
    Rename => design(id!("rename"), |e| e.type_text(TextField::Name))
        .keys(&["F2"]).typing(LeavesField).when(|e| e.renamable().is_some()),
    SetOwner => gesture(id!("gesture-set-owner"), set_owner)
        .keys(&["O"]).when(|e| has_step(e) && e.capabilities().owners),
    Describe => gesture(id!("gesture-describe"), |e| e.type_text(TextField::Description)).keys(&["D"]).when(has_step),
    Inspect => canvas(id!("gesture-inspect"), |e| e.view.wants_inspector = true).keys(&["F6"]),
    SelectAll => design(id!("select-all"), |e| e.selection = e.diagram.nodes.iter().map(|node| node.key).collect())
        .keys(&["Mod+A"]),
    SelectArea => gesture(id!("gesture-select-area"), |e| e.view.toggle_tool(Tool::SelectArea)).keys(&["L"]),
    Find => workspace(id!("find"), |w| w.requests.push(WindowRequest::OpenSearch))
        .keys(&["Mod+F"]).typing(LeavesField),
    FixAll => workspace(id!("command-safe-fixes"), Workspace::apply_safe_fixes)
        .when(|e| e.findings().iter().flat_map(|finding| &finding.fixes).any(|fix| fix.is_safe())),

    Append => gesture(id!("gesture-append"), Editor::append).keys(&["Tab"]).when(has_outlet),
    Parallel => gesture(id!("gesture-parallel"), Editor::add_parallel_block).keys(&["P"]).when(has_outlet),
    AddAutomatic => insert(id!("gesture-add-automatic"), Insertion::Automatic).keys(&["U"]),
    AddCondition => insert(id!("gesture-add-condition"), Insertion::Condition).keys(&["I"]),
    AddCountersign => insert(id!("gesture-add-countersign"), Insertion::Countersign),
    AddSigner => gesture(id!("gesture-add-signer"), on(Editor::selected_countersign, Editor::add_signer))
        .when(|e| e.selected_countersign().is_some()),
    SendBack => gesture(id!("gesture-send-back"), send_back).keys(&["B"]).when(has_step),
    SendBackTo => gesture(id!("gesture-send-back-to"), |e| e.view.chooser = Chooser::send_back(e))
        .keys(&["Shift+B"]).when(has_step),
    Recall => gesture(id!("gesture-recall"), Editor::add_recall).keys(&["R"]).when(has_step),
    AddStep => workspace(id!("add-step"), add_step).keys(&["S"]).typing(Yields).in_design_mode(),
    AddAction => design(id!("add-action-or-handler"), on(Editor::selected_card, Editor::add_to_card))
        .keys(&["A"]).when(|e| e.selected_card().is_some()),
    AddResult => gesture(id!("gesture-add-result"), on(Editor::selected_result_holder, Editor::add_result))
        .keys(&["Shift+A"]).when(|e| e.selected_result_holder().is_some()),
    AddSplit => add_node(id!("add-split"), NewNode::Split).keys(&["Shift+P"]).when(|e| e.capabilities().gateways),
    AddJoin => add_node(id!("add-join"), NewNode::Join).keys(&["J"]).when(|e| e.capabilities().gateways),
    AddState => add_node(id!("add-state"), NewNode::Step).when(|e| e.capabilities().step_form),
    AddFinal => design(id!("command-add-final"), Editor::show_final).when(|e| e.capabilities().final_node),
    AddNote => gesture(id!("gesture-add-note"), |e| e.add_note(None)).keys(&["N"]),
    Connect => gesture(id!("gesture-connect"), |e| e.view.chooser = Chooser::connect(e)).keys(&["C"]).when(has_outlet),
    Disconnect => gesture(id!("gesture-disconnect"), Editor::disconnect_selection).when(has_wire),

    LayOut => document(id!("lay-out"), Editor::lay_out).keys(&["Mod+Shift+L"]).in_detail(),
    LayOutSelection => design(id!("lay-out-selection"), Editor::lay_out_selection)
        .in_detail().when(|e| e.selection.len() > 1),
    MakeSpace => gesture(id!("gesture-make-space"), |e| e.view.toggle_tool(Tool::MakeSpace))
        .keys(&["M"]).in_detail(),
    Align(side: Side) => {
        let label = match side {
            Side::Left => id!("gesture-align-left"),
            Side::Centre => id!("gesture-align-centre"),
            Side::Right => id!("gesture-align-right"),
            Side::Top => id!("gesture-align-top"),
            Side::Inlet => id!("gesture-align-inlet"),
            Side::Bottom => id!("gesture-align-bottom"),
        };
        gesture(label, move |e| e.align(side)).in_detail().when(|e| e.selected_nodes().nth(1).is_some())
    },
    Distribute(axis: Axis) => {
        let label = match axis {
            Axis::Horizontal => id!("gesture-distribute-across"),
            Axis::Vertical => id!("gesture-distribute-down"),
        };
        gesture(label, move |e| e.distribute(axis)).in_detail().when(|e| e.selected_nodes().nth(2).is_some())
    },
    AddBend => gesture(id!("gesture-add-bend"), on(Editor::selected_wire, add_bend)).in_detail().when(has_wire),
    Straighten => gesture(id!("gesture-straighten"), on(Editor::selected_wire, |e, it| e.bend(it, Vec::new(), None)))
        .when(|e| e.selected_wire().is_some_and(|wire| !e.diagram.edges[wire].bends.is_empty())),

    ShowView(view: View) => {
        let row = |label| workspace(label, move |w| w.show_view(view)).typing(Yields);
        match view {
            View::Overview => row(id!("command-show-overview")).keys(&["Shift+O"]),
            View::Detail => row(id!("command-show-detail")).keys(&["Shift+D"]),
        }
    },
    Outline => canvas(id!("command-outline"), |e| e.view.shows_outline = Some(e.view.shows_outline != Some(true)))
        .keys(&["Shift+L"]),
    ZoomIn => move_view(id!("zoom-in"), ViewMove::ZoomIn).keys(&["Mod+Equals", "Mod+Plus"]),
    ZoomOut => move_view(id!("zoom-out"), ViewMove::ZoomOut).keys(&["Mod+Minus"]),
    ActualSize => move_view(id!("actual-size"), ViewMove::ActualSize).keys(&["Mod+0"]),
    Fit => move_view(id!("fit"), ViewMove::Fit).keys(&["F"]).typing(Yields),
    ZoomToSelection => canvas(id!("gesture-zoom-to-selection"), Editor::zoom_to_selection)
        .keys(&["Shift+F"]).when(|e| e.selection.iter().any(|key| e.diagram.node_showing(*key).is_some())),
    Minimap => canvas(id!("gesture-minimap"), |e| e.view.hides_minimap ^= true),
    Design => document(id!("design"), |e| e.mode = Mode::Design).keys(&["Mod+1"]),
    Simulate => document(id!("simulate"), |e| _ = e.simulate()).keys(&["Mod+2"]).typing(LeavesField),
    ShowTab(tab: Tab) => {
        let row = |label| document(label, move |e| e.view.show_tab(tab));
        match tab {
            Tab::Problems => row(id!("command-show-problems")).keys(&["Mod+3"]),
            Tab::Scenarios => row(id!("command-show-scenarios")).keys(&["Mod+4"]),
            Tab::Source => row(id!("command-show-source")).keys(&["Mod+5"]),
            Tab::Sequence => row(id!("sequence")),
            Tab::Changes => row(id!("changes")),
        }
    },
    FoldPanel => document(id!("fold-panel"), |e| e.view.toggle_panel()).keys(&["Mod+J"]),
    Table => document(id!("state-by-event-table"), |e| e.view.hides_table ^= true)
        .keys(&["T"]).typing(Yields).when(|e| e.capabilities().event_table),
    NextProblem => document(id!("command-next-problem"), Editor::go_to_next_problem)
        .keys(&["F4"]).typing(LeavesField).when(|e| !e.findings().is_empty()),
    ShowDocument(index: usize) => workspace(id!("show-document"), move |w| w.active = index),
    NextDocument => workspace(id!("next-tab"), |w| w.cycle_documents(1))
        .keys(&["Mod+PageDown", "Ctrl+Tab"]).typing(LeavesField),
    PreviousDocument => workspace(id!("previous-tab"), |w| w.cycle_documents(-1))
        .keys(&["Mod+PageUp", "Ctrl+Shift+Tab"]).typing(LeavesField),

    Restart => document(id!("restart"), |e| e.simulate().go_to(0)).keys(&["F5"]).typing(LeavesField),
    Back => document(id!("back"), |e| e.simulate().back()).keys(&["F7"]).when(|e| position(e).0 > 0),
    Forward => document(id!("forward"), |e| e.simulate().forward())
        .keys(&["F8"]).when(|e| position(e).0 < position(e).1),
    Play => document(id!("play"), |e| e.simulate().toggle_play()).keys(&["F9"]).when(|e| position(e).1 > 0),
    SaveRun => workspace(id!("command-save-run"), |w| w.dialogs.push(Dialog::NameRun(String::new())))
        .when(|e| position(e).0 > 0),
    RunScenarios => document(id!("run-all-scenarios"), run_scenarios).keys(&["Mod+T"]),
    GenerateScenarios => document(id!("generate-scenarios"), Editor::generate_scenarios)
        .when(|e| !e.scenario_store.is_generating()),
    NextFailure => document(id!("command-next-failing-scenario"), Editor::go_to_failing_scenario)
        .when(|e| e.scenario_store.tester.results(&e.runner).is_some_and(|results| results.failed > 0)),
    AcceptScenario(place: usize) => workspace(id!("update-expectations"), move |w| w.accept_scenario(place)),
    Check => document(id!("check-again"), |e| e.checker.request(e.document.source())),
    StopWork => document(id!("stop-background-work"), |e| for task in Task::ALL { e.stop(task) })
        .when(Editor::has_running_task),

    UseTheme(theme: Theme) => {
        let label = match theme {
            Theme::System => id!("system-theme"),
            Theme::Light => id!("light-theme"),
            Theme::Dark => id!("dark-theme"),
        };
        global(label, move |w| w.change_settings(|settings| settings.theme = theme))
    },
    UseLanguage(language: Option<Language>) => {
        let label = match language {
            None => id!("system-language"),
            Some(Language::English) => id!("language-english"),
            Some(Language::Chinese) => id!("language-chinese"),
        };
        global(label, move |w| w.change_settings(|settings| settings.language = language))
    },

    Palette => global(id!("search-or-run"), |w| w.requests.push(WindowRequest::OpenPalette))
        .keys(&["Mod+K", "Mod+Shift+P"]).typing(LeavesField),
    Shortcuts => global(id!("command-shortcuts"), |w| w.dialogs.push(Dialog::Shortcuts)).keys(&["F1"]),
    About => global(id!("about-stepweave"), |w| w.dialogs.push(Dialog::About)),
}

fn add_node(label: Id, node: NewNode) -> Row {
    design(label, move |editor| editor.add_node(node, None, None))
}

fn insert(label: Id, insertion: Insertion) -> Row {
    gesture(label, move |editor| editor.insert(insertion)).when(|it| it.capabilities().approvals && has_outlet(it))
}

fn move_view(label: Id, change: ViewMove) -> Row {
    document(label, move |editor| editor.view.moves.push(change))
}

/// Runs `run` on whatever `selected` finds.
fn on<T>(selected: fn(&Editor) -> Option<T>, run: fn(&mut Editor, T)) -> impl Fn(&mut Editor) {
    move |editor| {
        if let Some(target) = selected(editor) {
            run(editor, target);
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
        Some(editor) if editor.draws_approval() && editor.selected_countersign().is_some() => {
            editor.perform(Command::AddSigner);
        }
        Some(editor) if editor.free_outlet().is_some() => editor.append(),
        Some(editor) => editor.add_node(NewNode::Step, None, None),
        None => {}
    }
}

/// In the Overview a role is chosen in the side panel, and not typed as an expression.
fn set_owner(editor: &mut Editor) {
    if editor.draws_approval() {
        editor.view.wants_inspector = true;
    } else {
        editor.type_text(TextField::Owner);
    }
}

fn send_back(editor: &mut Editor) {
    if let Some((step, nearest)) = editor.selected_step().zip(editor.send_back_targets().first()) {
        editor.send_back(step, *nearest);
    }
}

fn add_bend(editor: &mut Editor, wire: usize) {
    let edge = &editor.diagram.edges[wire];
    editor.bend(wire, edge.bends_with(edge.middle()).0, None);
}

fn run_scenarios(editor: &mut Editor) {
    editor.view.show_tab(Tab::Scenarios);
    editor.scenario_store.read(editor.document.path());
    editor.scenario_store.tester.request();
}

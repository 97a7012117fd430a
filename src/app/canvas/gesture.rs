//! The canvas's own commands. As part of `Command` they reach the menus, the palette and the sheet of keys.

use eframe::egui::{Key, KeyboardShortcut, Modifiers, ViewportCommand};

use super::Tool;
use super::chooser::Chooser;
use crate::editor::{Editor, Mode, Text};
use crate::base::geometry::Rect;
use crate::base::message::tr;
use crate::diagram::arrange::{Axis, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Append,
    Parallel,
    SendBack,
    SendBackTo,
    Recall,
    Connect,
    Disconnect,
    AddResult,
    AddNote,
    Describe,
    SetOwner,
    Inspect,
    Cut,
    Copy,
    Paste,
    Duplicate,
    SelectArea,
    Align(Side),
    Distribute(Axis),
    MakeSpace,
    AddBend,
    Straighten,
    ZoomToSelection,
    Minimap,
}

use Gesture::*;

impl Gesture {
    /// The id of its label, and its keys.
    pub fn description(self) -> (&'static str, Option<KeyboardShortcut>) {
        let with = |modifiers, key| Some(KeyboardShortcut::new(modifiers, key));
        let plain = |key| with(Modifiers::NONE, key);
        match self {
            Append => ("gesture-append", plain(Key::Tab)),
            Parallel => ("gesture-parallel", plain(Key::P)),
            SendBack => ("gesture-send-back", plain(Key::B)),
            SendBackTo => ("gesture-send-back-to", with(Modifiers::SHIFT, Key::B)),
            Recall => ("gesture-recall", plain(Key::R)),
            Connect => ("gesture-connect", plain(Key::C)),
            Disconnect => ("gesture-disconnect", None),
            AddResult => ("gesture-add-result", with(Modifiers::SHIFT, Key::A)),
            AddNote => ("gesture-add-note", plain(Key::N)),
            Describe => ("gesture-describe", plain(Key::D)),
            SetOwner => ("gesture-set-owner", plain(Key::O)),
            Inspect => ("gesture-inspect", plain(Key::F6)),
            Cut => ("gesture-cut", with(Modifiers::COMMAND, Key::X)),
            Copy => ("gesture-copy", with(Modifiers::COMMAND, Key::C)),
            Paste => ("gesture-paste", with(Modifiers::COMMAND, Key::V)),
            Duplicate => ("gesture-duplicate", with(Modifiers::COMMAND, Key::D)),
            SelectArea => ("gesture-select-area", plain(Key::L)),
            Align(Side::Left) => ("gesture-align-left", None),
            Align(Side::Centre) => ("gesture-align-centre", None),
            Align(Side::Right) => ("gesture-align-right", None),
            Align(Side::Top) => ("gesture-align-top", None),
            Align(Side::Inlet) => ("gesture-align-inlet", None),
            Align(Side::Bottom) => ("gesture-align-bottom", None),
            Distribute(Axis::Across) => ("gesture-distribute-across", None),
            Distribute(Axis::Down) => ("gesture-distribute-down", None),
            MakeSpace => ("gesture-make-space", plain(Key::M)),
            AddBend => ("gesture-add-bend", None),
            Straighten => ("gesture-straighten", None),
            ZoomToSelection => ("gesture-zoom-to-selection", with(Modifiers::SHIFT, Key::F)),
            Minimap => ("gesture-minimap", None),
        }
    }

    pub fn is_enabled(self, editor: &Editor) -> bool {
        let wire = || editor.selected_wire().map(|edge| &editor.diagram.edges[edge]);
        let has_nodes = |count| editor.selected_nodes().take(count).count() == count;
        match self {
            _ if editor.diagram.nodes.is_empty() => false,
            Minimap | Inspect => true,
            ZoomToSelection => editor.selection.iter().any(|key| editor.diagram.node_showing(*key).is_some()),
            Copy => editor.copyable().next().is_some(),
            _ if editor.mode != Mode::Design => false,
            Append | Parallel | Connect => editor.free_outlet().is_some(),
            SendBack | SendBackTo | Recall | Describe => editor.selected_step().is_some(),
            SetOwner => editor.selected_step().is_some() && !editor.is_saga(),
            Disconnect | AddBend => wire().is_some(),
            Straighten => wire().is_some_and(|edge| !edge.bends.is_empty()),
            AddResult => editor.selected_result_holder().is_some(),
            Cut | Duplicate => editor.copyable().next().is_some(),
            Align(_) => has_nodes(2),
            Distribute(_) => has_nodes(3),
            AddNote | Paste | SelectArea | MakeSpace => true,
        }
    }

    pub fn perform(self, editor: &mut Editor) {
        if !editor.catch_up() || !self.is_enabled(editor) {
            return;
        }
        let (step, wire) = (editor.selected_step(), editor.selected_wire());
        match self {
            Append => editor.append(),
            Parallel => editor.add_parallel_block(),
            SendBack => {
                let nearest = editor.send_back_targets().first().copied();
                step.zip(nearest).into_iter().for_each(|(step, to)| editor.send_back(step, to));
            }
            SendBackTo => editor.canvas.chooser = step.and_then(|step| Chooser::send_back(editor, step)),
            Recall => editor.add_recall(),
            Connect => editor.canvas.chooser = editor.free_outlet().and_then(|from| Chooser::connect(editor, from)),
            Disconnect => {
                editor.sole_selection().into_iter().for_each(|pin| _ = editor.edit(editor.connecting(pin, None)))
            }
            AddResult => editor.selected_result_holder().into_iter().for_each(|owner| editor.add_outcome(owner)),
            AddNote => editor.add_note(None),
            Describe => editor.type_text(Text::Description),
            SetOwner => editor.type_text(Text::Owner),
            Inspect => editor.canvas.yields_focus = true,
            Cut => editor.cut(),
            Copy => editor.copy(),
            Paste => editor.context().send_viewport_cmd(ViewportCommand::RequestPaste),
            Duplicate => editor.duplicate(),
            SelectArea => editor.canvas.toggle(Tool::SelectArea),
            MakeSpace => editor.canvas.toggle(Tool::MakeSpace),
            Align(side) => editor.align(side),
            Distribute(axis) => editor.distribute(axis),
            AddBend => wire.into_iter().for_each(|wire| {
                let edge = &editor.diagram.edges[wire];
                editor.bend(wire, super::wires::with_bend(edge, edge.middle()).0, None);
            }),
            Straighten => wire.into_iter().for_each(|wire| editor.bend(wire, Vec::new(), None)),
            ZoomToSelection => {
                let nodes = editor.selection.iter().filter_map(|key| editor.diagram.node_showing(*key));
                let shown = nodes.map(|node| node.bounds()).chain(wire.map(|wire| editor.diagram.edges[wire].extent));
                shown.reduce(Rect::union).into_iter().for_each(|rect| editor.canvas.view.fit_to(rect, 1.5));
            }
            Minimap => editor.canvas.hides_minimap ^= true,
        }
    }
}

/// What the mouse and the arrow keys do, and how, for the sheet of keys.
pub fn hints() -> Vec<(&'static str, &'static str)> {
    let ids = [
        ("hint-add", "hint-add-how"),
        ("hint-insert", "hint-insert-how"),
        ("hint-connect", "hint-connect-how"),
        ("hint-branch", "hint-branch-how"),
        ("hint-bend", "hint-bend-how"),
        ("hint-rename", "hint-rename-how"),
        ("hint-select", "hint-select-how"),
        ("hint-travel", "hint-travel-how"),
        ("hint-move", "hint-move-how"),
        ("hint-pan", "hint-pan-how"),
        ("hint-zoom", "hint-zoom-how"),
        ("hint-breakpoint", "hint-breakpoint-how"),
    ];
    ids.map(|(what, how)| (tr!(ui, what), tr!(ui, how))).into()
}

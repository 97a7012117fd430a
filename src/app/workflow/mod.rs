//! The parts of the window that only a workflow has.

mod inspector;
mod simulate;

use eframe::egui::Ui;

use super::canvas::Tools;
use super::kind_view::KindView;
use crate::base::message::id;
use crate::editor::{Command, Editor};
use crate::notation::gestures::NewNode;

static TOOLS: Tools = Tools {
    toolbar: &[
        (Command::AddStep, id!("tool-step")),
        (Command::AddAction, id!("tool-action")),
        (Command::Parallel, id!("tool-parallel")),
        (Command::AddNote, id!("tool-note")),
        (Command::LayOut, id!("tool-lay-out")),
    ],
    new_nodes: &[
        (NewNode::Step, id!("here-step")),
        (NewNode::Split, id!("here-split")),
        (NewNode::Join, id!("here-join")),
    ],
    blank_hint: id!("blank-workflow"),
    new_node_hint: id!("drag-new-step"),
    row_kind: "action",
};

#[derive(Default)]
pub struct WorkflowView;

impl KindView for WorkflowView {
    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn inspector(&self, ui: &mut Ui, editor: &mut Editor) {
        if let Some(workflow) = editor.document.design().downcast() {
            super::inspector::show(ui, editor, &*workflow, inspector::show);
        }
    }

    fn simulator(&self, ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
        super::simulate::panel(ui, editor, commands, simulate::form);
    }
}

//! The parts of the window that only a workflow has.

mod approval;
mod inspector;
mod rights;
mod role_picker;
mod sidebar;
mod simulate;

use eframe::egui::Ui;

use self::sidebar::Sidebar;
use super::canvas::Tools;
use super::kind_view::KindView;
use crate::base::message::id;
use crate::diagram::View;
use crate::editor::{Command, Editor, Mode};
use crate::notation::gestures::NewNode;
use crate::workflow::Workflow;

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
pub struct WorkflowView {
    sidebar: Sidebar,
    /// The table of who can do what is open.
    shows_rights: bool,
}

impl KindView for WorkflowView {
    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn inspector(&self, ui: &mut Ui, editor: &mut Editor) {
        if let Some(workflow) = editor.document.design().downcast() {
            let form = if editor.shown_view() == View::Overview { approval::show } else { inspector::show };
            super::inspector::show_with_several(ui, editor, &*workflow, form, approval::several);
        }
    }

    fn side_panel(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let is_wanted = editor.mode == Mode::Design && editor.shown_view() == View::Overview;
        let Some(workflow) = editor.document.design().downcast::<Workflow>().filter(|_| is_wanted) else { return };
        self.sidebar.show(ui, editor, workflow.approvals(), &mut self.shows_rights);
        if self.shows_rights {
            rights::show(ui, editor, workflow.approvals(), &mut self.shows_rights);
        }
    }

    fn simulator(&self, ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
        super::simulate::panel(ui, editor, commands, simulate::form);
    }
}

//! The parts of the window that only a workflow has.

mod approval;
mod inspector;
mod rights;
mod role_picker;
mod sidebar;
mod simulate;

use std::sync::Arc;

use eframe::egui::Ui;

use self::sidebar::Sidebar;
use super::canvas::Tools;
use super::kind_view::KindView;
use crate::base::message::id;
use crate::editor::{Command, Editor, Mode};
use crate::notation::gestures::NewNode;
use crate::workflow::Workflow;

const MAX_STEPS_READ_AT_ONCE: usize = 300;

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
    /// The version that the canvas shows.
    drawn: Option<Arc<Workflow>>,
}

impl WorkflowView {
    /// Reading who does what in a large workflow would hold up the frame. The job that draws it does that anyway, so
    /// until it is done the panels show the same version as the canvas.
    fn readable(&self, editor: &Editor) -> Option<Arc<Workflow>> {
        let is_slow = |drawn: &Arc<Workflow>| drawn.steps.len() > MAX_STEPS_READ_AT_ONCE;
        let drawn = self.drawn.clone().filter(|drawn| is_slow(drawn) && editor.layout_worker.is_behind());
        drawn.or_else(|| editor.document.design().downcast())
    }
}

impl KindView for WorkflowView {
    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn inspector(&self, ui: &mut Ui, editor: &mut Editor) {
        let is_overview = editor.is_overview();
        // The Detail view's forms replace whole parts, and so must start from the newest version.
        let needs_newest = !is_overview || approval::shows_details(ui);
        let workflow = if needs_newest { editor.document.design().downcast() } else { self.readable(editor) };
        if let Some(workflow) = workflow {
            let form = if is_overview { approval::show } else { inspector::show };
            super::inspector::show_with_several(ui, editor, &*workflow, form, approval::several);
        }
    }

    fn side_panel(&mut self, ui: &mut Ui, editor: &mut Editor) {
        // It stays when the view changes to Detail, or the canvas's toolbar would slide under the pointer. Not for a
        // large workflow, which only the Overview's drawing reads in the background.
        let stays = self.drawn.as_ref().is_some_and(|drawn| drawn.steps.len() <= MAX_STEPS_READ_AT_ONCE);
        let is_wanted = editor.mode == Mode::Design && (editor.is_overview() || stays);
        self.drawn = self.readable(editor).filter(|_| is_wanted);
        let Some(workflow) = &self.drawn else { return };
        self.sidebar.show(ui, editor, workflow.approvals(), &mut self.shows_rights);
        if self.shows_rights {
            rights::show(ui, editor, workflow.approvals(), &mut self.shows_rights);
        }
    }

    fn simulator(&self, ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
        super::simulate::panel(ui, editor, commands, simulate::form);
    }
}

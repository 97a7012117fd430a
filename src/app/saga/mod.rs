//! The parts of the window that only a saga has.

mod inspector;
mod simulate;
mod step_dialog;
mod table;

use eframe::egui::Ui;

use self::step_dialog::StepDraft;
use self::table::Table;
use super::canvas::Tools;
use super::kind_view::{KindView, StepForm};
use crate::base::message::id;
use crate::editor::{Command, Editor};
use crate::notation::gestures::NewNode;

static TOOLS: Tools = Tools {
    toolbar: &[
        (Command::AddStep, id!("tool-step")),
        (Command::AddState, id!("tool-state")),
        (Command::AddAction, id!("tool-handler")),
        (Command::AddFinal, id!("tool-final")),
        (Command::LayOut, id!("tool-lay-out")),
        (Command::Table, id!("tool-table")),
    ],
    new_nodes: &[(NewNode::Step, id!("here-state"))],
    blank_hint: id!("blank-saga"),
    new_node_hint: id!("drag-new-state"),
    row_kind: "handler",
};

#[derive(Default)]
pub struct SagaView {
    table: Table,
}

impl KindView for SagaView {
    fn tools(&self) -> &'static Tools {
        &TOOLS
    }

    fn inspector(&self, ui: &mut Ui, editor: &mut Editor) {
        if let Some(saga) = editor.document.design().downcast() {
            super::inspector::show(ui, editor, &*saga, inspector::show);
        }
    }

    fn simulator(&self, ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
        super::simulate::panel(ui, editor, commands, simulate::form);
    }

    fn sequence(&self) -> Option<fn(&mut Ui, &mut Editor)> {
        Some(simulate::sequence)
    }

    fn side_panel(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.table.show(ui, editor);
    }

    fn is_engine_error(&self, text: &str) -> bool {
        table::is_exception(text)
    }

    fn locate_error(&mut self, editor: &mut Editor, text: &str) {
        editor.view.hides_table = false;
        self.table.search_for(text);
    }

    fn step_form(&self, editor: &Editor) -> Option<Box<dyn StepForm>> {
        Some(Box::new(StepDraft::new(editor)?))
    }
}

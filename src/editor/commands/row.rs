//! A row of the table of commands. It is begun by the function for the command's scope.

use super::WhileTyping::{self, Runs, Yields};
use crate::base::message::Id;
use crate::editor::{Editor, Mode, Workspace};

pub struct Row {
    pub label: Id,
    pub action: Action,
    pub shortcuts: &'static [&'static str],
    pub while_typing: WhileTyping,
    /// It works on the diagram, which must first catch up with the document.
    pub needs_diagram: bool,
    needs_document: bool,
    needs_design_mode: bool,
    needs_detail: bool,
    condition: fn(&Editor) -> bool,
}

pub enum Action {
    Document(Box<dyn Fn(&mut Editor)>),
    Workspace(Box<dyn Fn(&mut Workspace)>),
}

/// Enabled with no document open too.
pub fn global(label: Id, run: impl Fn(&mut Workspace) + 'static) -> Row {
    Row { needs_document: false, ..workspace(label, run) }
}

/// Needs an open document, and reaches beyond it: to a dialog, the other tabs or the window.
pub fn workspace(label: Id, run: impl Fn(&mut Workspace) + 'static) -> Row {
    Row::new(label, Action::Workspace(Box::new(run)))
}

/// Works on the active document.
pub fn document(label: Id, run: impl Fn(&mut Editor) + 'static) -> Row {
    Row::new(label, Action::Document(Box::new(run)))
}

/// Works on the active document, in design mode only.
pub fn design(label: Id, run: impl Fn(&mut Editor) + 'static) -> Row {
    document(label, run).typing(Yields).in_design_mode()
}

/// Works on the diagram.
pub fn canvas(label: Id, run: impl Fn(&mut Editor) + 'static) -> Row {
    Row { needs_diagram: true, ..document(label, run).typing(Yields) }
}

/// Works on the diagram, in design mode only.
pub fn gesture(label: Id, run: impl Fn(&mut Editor) + 'static) -> Row {
    canvas(label, run).in_design_mode()
}

impl Row {
    fn new(label: Id, action: Action) -> Row {
        Row {
            label,
            action,
            shortcuts: &[],
            while_typing: Runs,
            needs_diagram: false,
            needs_document: true,
            needs_design_mode: false,
            needs_detail: false,
            condition: |_| true,
        }
    }

    pub fn keys(self, shortcuts: &'static [&'static str]) -> Row {
        Row { shortcuts, ..self }
    }

    pub fn typing(self, while_typing: WhileTyping) -> Row {
        Row { while_typing, ..self }
    }

    pub fn in_design_mode(self) -> Row {
        Row { needs_design_mode: true, ..self }
    }

    /// It arranges the diagram, which the Overview does by itself.
    pub fn in_detail(self) -> Row {
        Row { needs_detail: true, ..self }
    }

    pub fn when(self, condition: fn(&Editor) -> bool) -> Row {
        Row { condition, ..self }
    }

    pub fn is_enabled(&self, editor: Option<&Editor>) -> bool {
        let Some(editor) = editor else { return !self.needs_document };
        (!self.needs_design_mode || editor.mode == Mode::Design)
            && (!self.needs_detail || !editor.is_overview())
            && (!self.needs_diagram || !editor.diagram.nodes.is_empty())
            && (self.condition)(editor)
    }
}

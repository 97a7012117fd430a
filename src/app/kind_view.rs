//! What the window shows differently for each kind of document.

use eframe::egui::Ui;

use super::canvas::Tools;
use crate::editor::{Command, Editor};

/// A kind's own panels, with their state for one tab.
pub trait KindView {
    fn tools(&self) -> &'static Tools;

    /// The form for the selection.
    fn inspector(&self, ui: &mut Ui, editor: &mut Editor);

    /// The side panel while a case is simulated.
    fn simulator(&self, ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>);

    /// The contents of the Sequence tab, if the kind has one.
    fn sequence(&self) -> Option<fn(&mut Ui, &mut Editor)> {
        None
    }

    /// Shows a panel to the left of the canvas, if the kind has one.
    fn side_panel(&mut self, _ui: &mut Ui, _editor: &mut Editor) {}

    /// Whether pasted or typed text is an error from the real engine, which [`KindView::locate_error`] can locate.
    fn is_engine_error(&self, _text: &str) -> bool {
        false
    }

    fn locate_error(&mut self, _editor: &mut Editor, _text: &str) {}

    /// The dialog that adds a step, for a kind with the `step_form` capability.
    fn step_form(&self, _editor: &Editor) -> Option<Box<dyn StepForm>> {
        None
    }
}

/// The contents of the dialog that adds a step.
pub trait StepForm {
    fn show(&mut self, ui: &mut Ui);
    fn add_to(&self, editor: &mut Editor);
}

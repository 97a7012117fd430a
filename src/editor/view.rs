//! What the editor and the views of a document tell each other, as plain data.

use std::time::Duration;

use super::chooser::Chooser;
use super::naming::Typing;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::Message;
use crate::diagram::navigation::Cursor;

#[derive(Default)]
pub struct ViewState {
    /// The middle of the canvas, on the diagram. The canvas keeps it up to date.
    pub centre: Point,
    /// Where the pointer is on the diagram, while it is over the canvas. The canvas keeps it up to date.
    pub pointer: Option<Point>,

    /// The canvas takes these in its next frame.
    pub moves: Vec<ViewMove>,
    /// The canvas takes it once the diagram has caught up with the document.
    pub to_reveal: Option<Key>,
    /// The canvas takes it once the diagram has caught up with the document.
    pub wants_fit: bool,
    /// The focus should go to the first control of the side panel.
    pub wants_inspector: bool,
    /// The Problems tab should scroll to the verdict of the search.
    pub wants_verdict: bool,
    /// Text for the system's clipboard.
    pub copied: Option<String>,

    /// The text that is being typed on the canvas.
    pub typing: Option<Typing>,
    /// The list from which the target of a wire is being chosen.
    pub chooser: Option<Chooser>,
    pub tool: Option<Tool>,
    /// Where the arrow keys start from.
    pub cursor: Cursor,
    pub notice: Option<Notice>,

    pub tab: Tab,
    /// The lower panel is out of sight, and its tabs stand in the status bar.
    pub is_folded: bool,
    /// The Problems tab had something to say when the last check ended.
    pub(super) has_problems: bool,
    /// The user has folded the problems away, so new ones do not open the panel.
    pub(super) stays_folded: bool,
    /// `None` until the canvas has decided by the size of the design.
    pub shows_outline: Option<bool>,
    pub hides_minimap: bool,
    pub hides_table: bool,
}

/// A change of zoom or of the part of the diagram that is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewMove {
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
    ZoomTo(Rect),
    Reveal(Rect),
}

/// What the next drag does, in place of panning or moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    SelectArea,
    MakeSpace,
}

/// A tab of the lower panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Problems,
    Scenarios,
    Source,
    Sequence,
    Changes,
}

/// A message that is shown for a few seconds.
pub struct Notice {
    pub message: Message,
    /// By the runner's clock.
    pub since: Duration,
}

impl ViewState {
    /// Whether a field on the canvas takes the keys.
    pub fn is_typing(&self) -> bool {
        self.typing.is_some() || self.chooser.is_some()
    }

    pub fn show_tab(&mut self, tab: Tab) {
        (self.tab, self.is_folded, self.stays_folded) = (tab, false, false);
    }

    pub fn toggle_panel(&mut self) {
        self.is_folded ^= true;
        self.stays_folded = self.is_folded && self.has_problems;
    }

    pub fn toggle_tool(&mut self, tool: Tool) {
        self.tool = (self.tool != Some(tool)).then_some(tool);
    }
}

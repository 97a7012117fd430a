//! The whole window without a screen, for `benches/frames.rs`.

use std::path::Path;

use eframe::egui::{Context, Event, Pos2, RawInput, Rect, vec2};

use super::picker::Picker;
use super::{App, theme, waker};
use crate::base::geometry::Point;
use crate::diagram::{HEADER_HEIGHT, Node, Shape, View};
use crate::editor::workspace::Home;
use crate::editor::{Runner, Workspace};

pub struct Headless(App);

impl Headless {
    /// In the Overview, or else in the Detail view.
    pub fn open(path: &Path, is_overview: bool) -> Headless {
        let context = Context::default();
        theme::install(&context);
        let first_view = if is_overview { View::Overview } else { View::Detail };
        let mut workspace = Workspace::new(Runner::new(waker(&context)), &Home { first_view, ..Home::default() });
        workspace.open(path);
        Headless(App::new(&context, workspace, Picker::native()))
    }

    /// Runs and tessellates one frame of 1600 by 900.
    pub fn frame(&mut self, events: Vec<Event>) {
        let (context, screen) = (self.0.context.clone(), Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0)));
        let input = RawInput { events, screen_rect: Some(screen), ..RawInput::default() };
        let mut output = context.run_ui(input, |ui| self.0.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
    }

    /// Whether anything is still being opened, checked or drawn in the background.
    pub fn is_busy(&self) -> bool {
        self.0.is_busy()
    }

    /// Selects a step half way along the flow, shows it at its actual size, and gives where its title is.
    pub fn go_to_middle(&mut self) -> Option<Pos2> {
        let (editor, view) = self.0.active()?;
        let later = &editor.diagram.nodes[editor.diagram.nodes.len() / 2..];
        let is_step = |node: &&Node| node.shape == Shape::Card && !node.is_frame() && node.frame.is_none();
        let card = later.iter().filter(is_step).find(|node| !node.rows.is_empty())?;
        let title = Point::new(card.rect.center().x, card.rect.top + HEADER_HEIGHT / 2);
        editor.selection = vec![card.key];
        // As a large design has them, so that the sizes are compared with the same panels.
        editor.view.shows_outline = Some(true);
        editor.view.is_folded = false;
        view.canvas.view.zoom_to(1.0);
        view.canvas.view.centre_on(title);
        Some(view.canvas.view.to_screen(title))
    }

    /// The XML or JSON, by which the benchmark sees that its gestures took effect.
    pub fn text(&self) -> String {
        self.0.workspace.editor().map(|editor| editor.document.source().text()).unwrap_or_default()
    }
}

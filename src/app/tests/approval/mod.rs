//! The Overview's forms, its sidebar and the table of who can do what.

mod forms;
mod purchase;
mod sidebar;

use eframe::egui::vec2;

use super::*;
use crate::base::geometry::Point;
use crate::workflow::approval::Task;

impl Window {
    /// At the size of a common screen, so that what does not fit there is noticed.
    fn for_approvals() -> Window {
        let mut window = Window::new();
        window.0.set_size(vec2(1600.0, 1000.0));
        window.overview();
        window
    }

    fn task(&self, name: &str) -> Task {
        let workflow = self.workflow();
        workflow.approvals().tasks.iter().find(|task| task.name.english() == name).expect(name).clone()
    }

    /// Beside the icon of a card, on the title of a frame, or on an end.
    fn heading_of(&self, name: &str) -> Pos2 {
        let rect = self.editor().diagram.nodes.iter().find(|node| node.name == name).expect(name).rect;
        self.on_screen(rect.corner() + Point::new(60.min(rect.width() / 2), 18))
    }

    /// Into whatever has the focus, with no key before or after.
    fn type_value(&mut self, text: &str) -> &mut Window {
        assert!(self.0.ctx.text_edit_focused(), "nothing would take “{text}”");
        self.0.event(Event::Text(text.into()));
        self.settle()
    }
}

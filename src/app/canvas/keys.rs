//! The keys that mean something only while the canvas has them: arrows, Tab, Enter and Escape.

use eframe::egui::{Context, Event, FocusDirection, Key, Modifiers, vec2};

use super::Canvas;
use crate::diagram::navigation::Direction;
use crate::editor::{Command, Editor, Ending, Mode, Tool};
use crate::notation::gestures::TextField;

/// In points on screen.
const PAN_STEP: i32 = 60;
const ARROWS: [(Key, Direction); 4] = [
    (Key::ArrowLeft, Direction::Left),
    (Key::ArrowRight, Direction::Right),
    (Key::ArrowUp, Direction::Up),
    (Key::ArrowDown, Direction::Down),
];

impl Canvas {
    /// Runs before any control is shown, since egui would otherwise move the focus on Tab.
    pub fn take_keys(&mut self, context: &Context, editor: &mut Editor) {
        let count = |key| take_presses(context, Modifiers::NONE, key);
        let pressed = |key| count(key) > 0;
        if context.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        if editor.view.typing.is_some() {
            self.ending = pressed(Key::Tab).then_some(Ending::Tab).or(pressed(Key::Enter).then_some(Ending::Enter));
            return;
        }
        if let Some(chooser) = &mut editor.view.chooser {
            chooser.place = (chooser.place + count(Key::ArrowDown)).saturating_sub(count(Key::ArrowUp));
            chooser.is_confirmed = pressed(Key::Enter) | pressed(Key::Tab);
            return;
        }
        for (event, command) in [(Event::Copy, Command::Copy), (Event::Cut, Command::Cut)] {
            if !context.text_edit_focused() && context.input(|input| input.events.contains(&event)) {
                editor.perform(command);
            }
        }
        if !self.has_keys || self.drag.is_some() || context.memory(|memory| memory.focused().is_some()) {
            return;
        }
        for (key, direction) in ARROWS {
            for modifiers in [Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT] {
                for _ in 0..take_presses(context, modifiers, key) {
                    self.arrow_key(editor, modifiers, direction);
                }
            }
        }
        if Command::Append.is_enabled(Some(editor)) && pressed(Key::Tab) {
            editor.perform(Command::Append);
        } else if editor.view.tool.is_some() && (pressed(Key::Escape) || pressed(Key::Enter)) {
            editor.view.tool = None;
        } else if editor.mode == Mode::Design && pressed(Key::Enter) {
            editor.type_text(TextField::Name);
        } else if context.input(|input| input.key_pressed(Key::Escape)) {
            editor.view.cursor.resume_at(editor.selected_node().map(|node| node.key));
            editor.selection.clear();
        }
    }

    fn arrow_key(&mut self, editor: &mut Editor, modifiers: Modifiers, direction: Direction) {
        let pushed = editor.selected_node().filter(|_| editor.view.tool == Some(Tool::MakeSpace));
        let can_nudge = !editor.selection.is_empty() && editor.mode == Mode::Design && !editor.is_overview();
        if modifiers.alt || (modifiers.shift && !can_nudge) {
            let step = direction.step(-PAN_STEP);
            self.view.pan_by(vec2(step.x as f32, step.y as f32));
        } else if let Some(node) = pushed {
            editor.push_nodes(node.rect.corner(), direction);
        } else if modifiers.shift {
            editor.nudge(direction);
        } else {
            let (Editor { diagram, selection, view, .. }, shown) = (editor, self.view.shown());
            if let Some(node) = view.cursor.advance(diagram, selection, direction, modifiers.command, shown) {
                self.view.reveal(node.bounds());
            }
        }
    }
}

/// Removes this frame's presses of a key from the input, and counts them.
fn take_presses(context: &Context, modifiers: Modifiers, key: Key) -> usize {
    let is_press = |event: &mut Event| matches!(event, Event::Key { key: it, pressed: true, modifiers: held, .. } if *it == key && held.matches_exact(modifiers));
    let count = context.input_mut(|input| input.events.extract_if(.., is_press).count());
    if count > 0 {
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    count
}

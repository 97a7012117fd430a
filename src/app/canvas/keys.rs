//! The keys that mean something only while the canvas has them: arrows, Tab, Enter and Escape.

use eframe::egui::{Context, Event, FocusDirection, Key, Modifiers, vec2};

use super::typing::Ending;
use super::{Gesture, Tool, travel, wires};
use crate::editor::{Editor, Mode, Text};
use crate::base::geometry::Point;
use crate::diagram::Positions;
use crate::diagram::arrange::Axis;

const NUDGE: i32 = 8;
const PUSH: i32 = 40;
const PAN: f32 = 60.0;
/// The moves of one run of key presses are one undo.
const NUDGING: Option<u64> = Some(1);

/// Runs before any control is shown, since egui would otherwise move the focus on Tab.
pub fn take_keys(context: &Context, editor: &mut Editor) {
    let take = |modifiers: Modifiers, key: Key| {
        let is_it = |event: &Event| matches!(event, Event::Key { key: it, pressed: true, modifiers: held, .. } if *it == key && held.matches_exact(modifiers));
        let count = context.input_mut(|input| input.events.extract_if(.., |event| is_it(event)).count());
        if count > 0 {
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        count
    };
    let pressed = |key| take(Modifiers::NONE, key) > 0;
    if context.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    if let Some(typing) = &mut editor.canvas.typing {
        typing.ending = pressed(Key::Tab).then_some(Ending::Tab).or(pressed(Key::Enter).then_some(Ending::Enter));
        return;
    }
    if let Some(chooser) = &mut editor.canvas.chooser {
        chooser.step(take(Modifiers::NONE, Key::ArrowDown) as isize - take(Modifiers::NONE, Key::ArrowUp) as isize);
        chooser.is_confirmed = pressed(Key::Enter) | pressed(Key::Tab);
        return;
    }
    for (event, gesture) in [(Event::Copy, Gesture::Copy), (Event::Cut, Gesture::Cut)] {
        if !context.text_edit_focused() && context.input(|input| input.events.contains(&event)) {
            gesture.perform(editor);
        }
    }
    if !editor.canvas.has_keys || editor.canvas.drag.is_some() || context.memory(|memory| memory.focused().is_some()) {
        return;
    }
    let arrows = [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, -1), (Key::ArrowDown, 0, 1)];
    for (key, x, y) in arrows {
        for modifiers in [Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT] {
            (0..take(modifiers, key)).for_each(|_| arrow(editor, modifiers, Point::new(x, y)));
        }
    }
    if Gesture::Append.is_enabled(editor) && pressed(Key::Tab) {
        Gesture::Append.perform(editor);
    } else if editor.canvas.tool.is_some() && (pressed(Key::Escape) || pressed(Key::Enter)) {
        editor.canvas.tool = None;
    } else if editor.mode == Mode::Design && pressed(Key::Enter) {
        editor.type_text(Text::Name);
    } else if context.input(|input| input.key_pressed(Key::Escape)) {
        editor.canvas.trail.resume_at(editor.selected_node().map(|node| node.key));
        editor.selection.clear();
    }
}

fn arrow(editor: &mut Editor, modifiers: Modifiers, way: Point) {
    let by = |distance: i32| Point::new(way.x * distance, way.y * distance);
    let shifted = |corners: Positions, by: Point| corners.into_iter().map(|(key, at)| (key, at + by)).collect();
    let axis = if way.x == 0 { Axis::Down } else { Axis::Across };
    let pushed = editor.selected_node().filter(|_| editor.canvas.tool == Some(Tool::MakeSpace));
    if modifiers.alt || (modifiers.shift && (editor.selection.is_empty() || editor.mode != Mode::Design)) {
        editor.canvas.view.pan_by(vec2(way.x as f32, way.y as f32) * -PAN);
    } else if let Some(node) = pushed {
        let beyond = editor.diagram.beyond(axis, axis.of(node.rect.corner()));
        editor.move_nodes(shifted(beyond, by(PUSH)), NUDGING);
    } else if !modifiers.shift {
        travel::go(editor, way, modifiers.command);
    } else if let Some(wire) = editor.selected_wire() {
        let edge = &editor.diagram.edges[wire];
        let bends = if edge.bends.is_empty() { wires::with_bend(edge, edge.middle()).0 } else { edge.bends.clone() };
        editor.bend(wire, bends.into_iter().map(|bend| bend + by(2 * NUDGE)).collect(), NUDGING);
    } else {
        editor.move_nodes(shifted(editor.selected_corners(), by(NUDGE)), NUDGING);
        editor.selection.first().copied().into_iter().for_each(|key| editor.reveal(key));
    }
}

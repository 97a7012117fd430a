//! Pacing the input, so that every key reaches what the key before it opened.
//!
//! egui hands a frame all its events at once, and a field or a dialog takes keys only some frames after it was asked
//! for. So events wait in a queue. A key that may open or close something gets a frame of its own, and the next key
//! follows once the focus has come to rest. Text for a field that has the focus is not slowed down.

use std::collections::VecDeque;

use eframe::egui::{Context, Event, Id, Key, Plugin, Popup, RawInput};

use crate::editor::Workspace;
use crate::editor::workspace::Dialog;

/// egui measures a new area in one frame and lets its field take the focus in the next.
const FRAMES_TO_SETTLE: u8 = 2;

#[derive(Default)]
pub struct Keyboard {
    queue: VecDeque<Event>,
    /// Frames that must pass before the next key.
    pause: u8,
    /// A hash of what was open, and of what had the focus, when the last frame ended.
    recipient: Option<Id>,
    is_typing: bool,
    wait: Option<Wait>,
}

/// Background work that keys have to wait for.
#[derive(Clone, Copy, PartialEq)]
enum Wait {
    /// The canvas's keys work on the diagram, which is being drawn.
    Diagram,
    /// The system's file dialog, in place of which ours may open.
    Picker,
    /// Enter, for a dialog whose buttons are not ready.
    Buttons,
    /// A dialog that only shows progress.
    Work,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It changes the text of the field that has the focus, or moves its caret.
    Typing,
    /// Any other key.
    Command,
    Click,
    /// Such as a move of the pointer, or the release of a key.
    Other,
}

impl Plugin for Keyboard {
    fn debug_name(&self) -> &'static str {
        "keyboard"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.queue.extend(input.events.drain(..));
        input.events = self.next_events();
    }
}

impl Keyboard {
    pub fn has_backlog(context: &Context) -> bool {
        let keyboard = context.plugin_or_default::<Keyboard>();
        let keyboard = keyboard.lock();
        !keyboard.queue.is_empty() || keyboard.pause > 0
    }

    pub fn drop_backlog(context: &Context) {
        context.plugin_or_default::<Keyboard>().lock().drop_keys_before(usize::MAX);
    }

    /// Notes where keys would go now, and what they would have to wait for.
    pub fn end_frame(context: &Context, workspace: &Workspace, has_palette: bool) {
        let (dialog, editor) = (workspace.dialogs.first(), workspace.editor());
        let recipient = Id::unique("recipient").with((
            (workspace.dialogs.len(), dialog.map(std::mem::discriminant), has_palette),
            editor.map(|editor| (editor.id, editor.view.is_typing())),
            (context.memory(|memory| memory.focused()), Popup::is_any_open(context)),
        ));
        let wait = match dialog {
            Some(Dialog::Picking(_)) => Some(Wait::Picker),
            Some(Dialog::Working(..)) => Some(Wait::Work),
            Some(dialog) => dialog.is_waiting().then_some(Wait::Buttons),
            None => editor.is_some_and(|editor| editor.layout_worker.is_behind()).then_some(Wait::Diagram),
        };
        let is_typing = context.text_edit_focused();
        let keyboard = context.plugin_or_default::<Keyboard>();
        let mut keyboard = keyboard.lock();
        if keyboard.recipient.replace(recipient) != Some(recipient) {
            keyboard.pause = FRAMES_TO_SETTLE;
        }
        (keyboard.is_typing, keyboard.wait) = (is_typing, wait);
        // A job that ends wakes the window by itself.
        let is_next_due = keyboard.queue.front().is_some_and(|next| {
            matches!(kind(next, is_typing), Kind::Click | Kind::Other) || !keyboard.must_wait(next)
        });
        if keyboard.pause > 0 || is_next_due {
            context.request_repaint();
        }
    }

    fn drop_keys_before(&mut self, end: usize) {
        let mut places = 0..;
        self.queue.retain(|event| {
            places.next().is_some_and(|place| place >= end) || matches!(kind(event, false), Kind::Click | Kind::Other)
        });
    }

    fn next_events(&mut self) -> Vec<Event> {
        self.let_user_interrupt();
        let is_settled = self.pause == 0;
        self.pause = self.pause.saturating_sub(1);
        let (mut events, mut batch) = (Vec::new(), None);
        while let Some(event) = self.queue.front() {
            let kind = kind(event, self.is_typing);
            let is_key = matches!(kind, Kind::Typing | Kind::Command);
            if is_key && self.must_wait(event) {
                // Pointer moves still get through.
                let (moves, rest) = self.queue.drain(..).partition::<VecDeque<_>, _>(is_pointer_move);
                events.extend(moves);
                self.queue = rest;
                break;
            }
            if (is_key && !is_settled) || (kind != Kind::Other && *batch.get_or_insert(kind) != kind) {
                break;
            }
            let Some(event) = self.queue.pop_front() else { break };
            if matches!(kind, Kind::Command | Kind::Click) {
                self.pause = self.pause.max(1);
            }
            if kind == Kind::Command {
                events.extend(self.rest_of_keystroke(event));
                break;
            }
            // A press ends the typing, and the release must find a form that has taken the text. A tap brings both at once.
            let ends_typing = self.is_typing && matches!(event, Event::PointerButton { pressed: true, .. });
            events.push(event);
            if ends_typing {
                break;
            }
        }
        events
    }

    /// The key with the letter that it types. Its repeats are dropped, or a held key would go on after its release.
    fn rest_of_keystroke(&mut self, event: Event) -> Vec<Event> {
        if !matches!(event, Event::Key { .. }) {
            return vec![event];
        }
        while self.queue.pop_front_if(|next| *next == event).is_some() {}
        let letter = self.queue.pop_front_if(|next| matches!(next, Event::Text(_)));
        [event].into_iter().chain(letter).collect()
    }

    fn must_wait(&self, event: &Event) -> bool {
        match (self.wait, event) {
            (Some(Wait::Diagram), Event::Key { key, modifiers, .. }) => {
                // Shift and Alt with an arrow move what is drawn already.
                let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
                !(self.is_typing || modifiers.command || (is_arrow && modifiers.any()))
            }
            (Some(Wait::Picker), _) => true,
            (Some(Wait::Buttons), _) => is_press(event, Key::Enter),
            (Some(Wait::Work), _) => !is_press(event, Key::Escape),
            _ => false,
        }
    }

    /// A click never waits for background work, nor does the Escape that cancels it.
    fn let_user_interrupt(&mut self) {
        let is_click = |event: &Event| kind(event, false) == Kind::Click;
        match self.wait {
            Some(Wait::Diagram) if self.queue.iter().any(is_click) => self.wait = None,
            Some(Wait::Buttons | Wait::Work) if self.queue.front().is_some_and(|first| self.must_wait(first)) => {
                if let Some(place) = self.queue.iter().position(|it| is_click(it) || is_press(it, Key::Escape)) {
                    self.drop_keys_before(place);
                }
            }
            _ => {}
        }
    }
}

fn kind(event: &Event, is_typing: bool) -> Kind {
    use Key::*;
    let edits = match event {
        Event::Key { pressed: false, .. } => return Kind::Other,
        Event::Key { key: ShiftLeft | ShiftRight | ControlLeft | ControlRight, .. } => return Kind::Other,
        Event::Key { key: AltLeft | AltRight | SuperLeft | SuperRight, .. } => return Kind::Other,
        Event::Key { key: Enter | Tab | Escape | ArrowUp | ArrowDown, .. } => false,
        Event::Key { key, modifiers, .. } => !(modifiers.command || modifiers.ctrl || (F1..=F35).contains(key)),
        Event::Text(_) | Event::Ime(_) | Event::Paste(_) | Event::Copy | Event::Cut => true,
        Event::PointerButton { .. } | Event::AccessKitActionRequest(_) => return Kind::Click,
        _ => return Kind::Other,
    };
    if edits && is_typing { Kind::Typing } else { Kind::Command }
}

fn is_press(event: &Event, wanted: Key) -> bool {
    matches!(event, Event::Key { key, pressed: true, .. } if *key == wanted)
}

fn is_pointer_move(event: &Event) -> bool {
    matches!(event, Event::PointerMoved(_) | Event::MouseMoved(_) | Event::MouseWheel { .. } | Event::Zoom(_))
}

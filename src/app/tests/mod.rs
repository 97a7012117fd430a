//! The window, driven by clicks, drags and keys.

mod arranging;
mod background;
mod building;
mod canvas;
mod clipboard;
mod debugging;
mod drawing;
mod files;
mod finding;
mod keys;
mod looks;
mod navigating;
mod remembering;
mod sagas;
mod scenarios;
mod sharing;

use std::path::Path;
use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::workflow::Workflow;

use crate::testing::fixture_path;

fn copy_of(fixture: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("流程.xml");
    std::fs::copy(fixture_path(fixture), &path).unwrap();
    (folder, path)
}

struct Window(Harness<'static, App>);

impl Window {
    fn new() -> Window {
        Window::in_home(&Home::default())
    }

    fn in_home(home: &Home) -> Window {
        let builder = Harness::builder().with_size([1900.0, 1300.0]).with_step_dt(0.02).with_render_cursor(false);
        let before_there_is_a_context = App::new(&Context::default(), Picker::absent(), &Home::default());
        let mut harness = builder
            .with_context_setup(theme::install)
            .build_ui_state(|ui, app: &mut App| app.show(ui), before_there_is_a_context);
        *harness.state_mut() = App::new(&harness.ctx, Picker::absent(), home);
        harness.run_steps(3);
        Window(harness)
    }

    fn open(&mut self, path: &Path) -> &mut Window {
        self.keys(Modifiers::COMMAND, Key::O).enter_path(path)
    }

    /// Through the palette.
    fn run(&mut self, command: &str) -> &mut Window {
        self.keys(Modifiers::COMMAND, Key::K).enter(command)
    }

    fn with(path: &Path) -> Window {
        let mut window = Window::new();
        window.open(path);
        window
    }

    fn editor(&self) -> &Editor {
        self.0.state().editor().unwrap()
    }

    fn workflow(&self) -> &Workflow {
        self.editor().document.workflow().unwrap()
    }

    /// Runs frames until the work in the background is done.
    fn settle(&mut self) -> &mut Window {
        self.until(|window| !window.0.state().is_busy());
        self.0.run_steps(3);
        self
    }

    fn until(&mut self, is_done: impl Fn(&Window) -> bool) -> &mut Window {
        for _ in 0..5_000 {
            self.0.run_steps(2);
            if is_done(self) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(4));
        }
        panic!("the window never got there");
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// The last control with this name, which is the one in front.
    #[track_caller]
    fn place(&self, name: &str) -> Pos2 {
        let Some(node) = self.0.query_all_by_label(name).max_by_key(|node| node.accesskit_node().role() != Role::Label)
        else {
            let names: Vec<_> =
                self.0.query_all_by_label_contains("").filter_map(|node| node.accesskit_node().label()).collect();
            panic!("there is no “{name}” among {names:?}");
        };
        let rect = node.rect();
        pos2(rect.center().x, rect.top() + (rect.height() / 2.0).min(12.0))
    }

    fn press(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.0.event(Event::PointerMoved(pos));
        self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.0.step();
    }

    fn clicks_at(&mut self, pos: Pos2, button: PointerButton, count: usize) -> &mut Window {
        // Time passes first, so that this is not taken for part of an earlier double click.
        self.0.input_mut().time = Some(self.0.ctx.input(|input| input.time) + 1.0);
        self.0.step();
        self.0.input_mut().time = None;
        for pressed in [true, false].repeat(count) {
            self.press(pos, button, pressed);
        }
        self.settle()
    }

    #[track_caller]
    fn click(&mut self, name: &str) -> &mut Window {
        self.clicks_at(self.place(name), PointerButton::Primary, 1)
    }

    #[track_caller]
    fn drag(&mut self, name: &str, to: Pos2) -> &mut Window {
        let from = self.place(name);
        self.press(from, PointerButton::Primary, true);
        for pos in [from.lerp(to, 0.5), to] {
            self.0.hover_at(pos);
            self.0.step();
        }
        self.press(to, PointerButton::Primary, false);
        self.settle()
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) -> &mut Window {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    fn key(&mut self, key: Key) -> &mut Window {
        self.keys(Modifiers::NONE, key)
    }

    /// Replaces the text of the field that has the focus, and presses Enter.
    fn enter(&mut self, text: &str) -> &mut Window {
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.key(Key::Enter)
    }

    fn enter_path(&mut self, path: &Path) -> &mut Window {
        self.enter(path.to_str().unwrap())
    }

    #[track_caller]
    fn fill(&mut self, field: &str, text: &str) -> &mut Window {
        let place = self.0.get_by_role_and_label(Role::TextInput, field).rect().center();
        self.clicks_at(place, PointerButton::Primary, 1).enter(text)
    }
}

#[test]
fn no_two_commands_share_a_key() {
    let shortcuts: Vec<_> = command::all().filter_map(Command::shortcut).collect();
    assert!(shortcuts.iter().enumerate().all(|(place, shortcut)| !shortcuts[..place].contains(shortcut)));
}

#[test]
fn every_sample_opens_clean_and_passes_its_scenarios() {
    for title in ["请假申请", "公文流转", "Insurance claim", "Mortgage", "Order saga, mended", "Trip booking saga"]
    {
        let mut window = Window::new();
        window.click(title);
        let titles: Vec<_> = window.editor().findings().iter().map(|finding| finding.message.title()).collect();
        assert!(titles.is_empty(), "{title}: {titles:?}");
        // That one calls classes of the application.
        let verdict = if title == "Insurance claim" { "Not proved: " } else { "No problems found" };
        assert!(window.shows(verdict), "{title}: {}", window.editor().checker.status());
        assert!(window.keys(Modifiers::COMMAND, Key::T).shows(" passed, 0 failed"), "{title}");
    }
}

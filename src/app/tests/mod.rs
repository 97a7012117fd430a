//! The window, driven by clicks, drags and keys.

mod approval;
mod arranging;
mod background;
mod building;
mod canvas;
mod clipboard;
mod debugging;
mod drawing;
mod exports;
mod files;
mod keys;
mod looks;
mod navigating;
mod overview;
mod sagas;
mod scenarios;
mod search;
mod settings;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::editor::Tab;
use crate::editor::tests::copy_of;
use crate::testing::fixture_path;
use crate::workflow::Workflow;

struct Window(Harness<'static, App>);

impl Window {
    fn new() -> Window {
        Window::in_home(&Home::default())
    }

    fn in_home(home: &Home) -> Window {
        let builder = Harness::builder().with_size([1900.0, 1300.0]).with_step_dt(0.02).with_render_cursor(false);
        let app_in = |context: &Context, home: &Home| {
            App::new(context, Workspace::new(Runner::for_test(waker(context)), home), Picker::default())
        };
        let show = |ui: &mut Ui, app: &mut App| {
            app.workspace.runner.set_time(Duration::from_secs_f64(ui.input(|input| input.time)));
            app.show(ui);
        };
        // The harness has a context only once it is built.
        let placeholder = app_in(&Context::default(), &Home::default());
        let mut harness = builder.with_context_setup(theme::install).build_ui_state(show, placeholder);
        *harness.state_mut() = app_in(&harness.ctx, home);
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

    /// Shows this document and later ones in the Overview. A test's window starts in the Detail view.
    fn overview(&mut self) -> &mut Window {
        self.workspace().show_view(View::Overview);
        self.settle()
    }

    fn workspace(&mut self) -> &mut Workspace {
        &mut self.0.state_mut().workspace
    }

    fn runner(&self) -> Runner {
        self.0.state().workspace.runner.clone()
    }

    fn editor(&self) -> &Editor {
        self.0.state().workspace.editor().unwrap()
    }

    fn editor_mut(&mut self) -> &mut Editor {
        self.workspace().editor_mut().unwrap()
    }

    fn canvas(&self) -> &Canvas {
        &self.0.state().views[&self.editor().id].canvas
    }

    fn workflow(&self) -> Arc<Workflow> {
        self.editor().document.design().downcast().unwrap()
    }

    /// Runs frames until all keys and jobs have taken effect.
    fn settle(&mut self) -> &mut Window {
        self.until(|window| !window.0.state().is_busy());
        self.0.run_steps(3);
        self
    }

    /// Runs frames for as long as the window asks for them, and otherwise waits for something to wake it.
    fn until(&mut self, is_done: impl Fn(&Window) -> bool) -> &mut Window {
        for _ in 0..5_000 {
            self.0.run_steps(2);
            self.runner().wait_for_jobs();
            if is_done(self) {
                return self;
            }
            if !self.0.ctx.has_requested_repaint() {
                self.runner().wait_for_wake();
            }
        }
        panic!("the window never got there");
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// The last control with this name, which is the one in front.
    #[track_caller]
    fn place(&self, name: &str) -> Pos2 {
        let found = self.0.query_all_by_label(name).max_by_key(|node| node.accesskit_node().role() != Role::Label);
        let names =
            || Vec::from_iter(self.0.query_all_by_label_contains("").filter_map(|it| it.accesskit_node().label()));
        let Some(node) = found else { panic!("there is no “{name}” among {:?}", names()) };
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
fn every_sample_opens_clean_and_passes_its_scenarios() {
    for title in ["请假申请", "公文流转", "Insurance claim", "Mortgage", "Order saga, mended", "Trip booking saga"]
    {
        let mut window = Window::new();
        window.click(title);
        let titles: Vec<_> = window.editor().findings().iter().map(|finding| finding.message.english()).collect();
        assert!(titles.is_empty(), "{title}: {titles:?}");
        // That one calls classes of the application.
        let verdict = if title == "Insurance claim" { "Not proved: " } else { "No problems found" };
        assert!(window.shows(verdict), "{title}: {}", window.editor().checker.status().english());
        assert!(window.keys(Modifiers::COMMAND, Key::T).shows(" passed, 0 failed"), "{title}");
    }
}

//! The window. It draws an `editor::Workspace`, and turns the user's input into its commands.

mod canvas;
mod commands;
mod dialogs;
pub mod headless;
mod inspector;
mod keyboard;
mod kind_view;
mod kinds;
mod menu_bar;
mod palette;
mod panels;
mod picker;
mod saga;
mod simulate;
mod start_page;
mod status_bar;
mod tab_bar;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod workflow;

use std::path::PathBuf;

use eframe::egui::{
    self, CentralPanel, ColorImage, Context, Event, FocusDirection, Frame, Panel, ThemePreference, Ui, ViewportCommand,
};
use rustc_hash::FxHashMap;

use self::canvas::Canvas;
use self::keyboard::Keyboard;
use self::kinds::KindViews;
use self::palette::Palette;
use self::picker::Picker;
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};
use crate::diagram::View;
use crate::editor::workspace::{Home, PRODUCT_NAME, WindowRequest};
use crate::editor::{Command, Editor, Mode, Runner, WhileTyping, Workspace};
use crate::project::settings::{Placement, SettingsStore, Theme};

pub fn run(files: Vec<PathBuf>) -> Result<(), Message> {
    let home = Home {
        settings: dirs::config_dir().map(|folder| folder.join("stepweave")),
        recovery: dirs::state_dir().or_else(dirs::data_local_dir).map(|folder| folder.join("stepweave/recovery")),
        language: Language::of_system(),
        first_view: View::Overview,
    };
    let (settings, _) = SettingsStore::open(home.settings.as_deref(), home.language);
    let placement = settings.current.window.unwrap_or(Placement { size: [1440.0, 860.0], maximized: false });
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).expect("the icon is a PNG");
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size(placement.size)
        .with_maximized(placement.maximized)
        .with_title(PRODUCT_NAME)
        .with_app_id("stepweave")
        .with_icon(icon)
        .with_min_inner_size([860.0, 520.0])
        .with_drag_and_drop(true);
    let create = |creation: &eframe::CreationContext<'_>| {
        let context = &creation.egui_ctx;
        theme::install(context);
        let mut app = App::new(context, Workspace::new(Runner::new(waker(context)), &home), Picker::native());
        for path in &files {
            app.workspace.open(path);
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native(PRODUCT_NAME, eframe::NativeOptions { viewport, ..Default::default() }, Box::new(create))
        .map_err(|error| message!("cannot-open-window", error = error))
}

fn waker(context: &Context) -> impl Fn(std::time::Duration) + Send + Sync + 'static {
    let context = context.clone();
    move |delay| context.request_repaint_after(delay)
}

struct App {
    context: Context,
    workspace: Workspace,
    /// By the id of the editor.
    views: FxHashMap<Key, DocumentView>,
    step_form: dialogs::OpenForm,
    palette: Option<Palette>,
    picker: Picker,
    /// Asked for during this frame, and carried out at its end.
    commands: Vec<Command>,
    /// Files that were dropped on the window, and wait for the dialogs to close.
    dropped: Vec<PathBuf>,
    title: String,
}

/// What only the window keeps about a document.
#[derive(Default)]
struct DocumentView {
    canvas: Canvas,
    kinds: KindViews,
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl App {
    fn new(context: &Context, workspace: Workspace, picker: Picker) -> App {
        context.add_plugin(Keyboard::default());
        context.options_mut(|options| options.fallback_theme = egui::Theme::Light);
        let app = App {
            context: context.clone(),
            workspace,
            views: FxHashMap::default(),
            step_form: None,
            palette: None,
            picker,
            commands: Vec::new(),
            dropped: Vec::new(),
            title: String::new(),
        };
        app.apply_settings();
        app
    }

    /// One frame: take the input, draw, and then carry out what was asked for.
    fn show(&mut self, ui: &mut Ui) {
        self.take_window_events();
        if self.workspace.dialogs.is_empty() && self.palette.is_none() {
            self.take_keys();
        }
        self.update_editor();

        menu_bar::show(ui, &mut self.workspace, &mut self.commands);
        tab_bar::show(ui, &self.workspace, &mut self.commands);
        match self.workspace.editor_mut() {
            Some(editor) => self.views.entry(editor.id).or_default().show(ui, editor, &mut self.commands),
            None => start_page::show(ui, &mut self.workspace, &mut self.commands),
        }
        self.show_modals();

        for command in std::mem::take(&mut self.commands) {
            self.workspace.perform(command);
        }
        // The palette opens first, since a question about a change on disk must wait for it.
        self.serve_requests();
        self.workspace.end_frame(self.palette.is_none());
        self.serve_requests();
        self.views.retain(|id, _| self.workspace.editors.iter().any(|editor| editor.id == *id));
        self.apply_settings();
        if std::mem::replace(&mut self.title, self.workspace.title()) != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
        Keyboard::end_frame(&self.context, &self.workspace, self.palette.is_some());
    }

    /// The active document, if there is one.
    fn active(&mut self) -> Option<(&mut Editor, &mut DocumentView)> {
        let editor = self.workspace.editor_mut()?;
        let view = self.views.entry(editor.id).or_default();
        Some((editor, view))
    }

    /// Whether any keys or any jobs have yet to take effect.
    fn is_busy(&self) -> bool {
        Keyboard::has_backlog(&self.context) || self.workspace.is_busy()
    }

    fn take_window_events(&mut self) {
        let (context, workspace) = (&self.context, &mut self.workspace);
        context.input(|input| self.dropped.extend(input.raw.dropped_files.iter().map(|file| file.path().to_owned())));
        let has_dialog = !workspace.dialogs.is_empty();
        if !has_dialog {
            for path in self.dropped.drain(..) {
                workspace.open(&path);
            }
        }
        if context.input(|input| input.viewport().close_requested()) {
            let maximized = context.input(|input| input.viewport().maximized == Some(true));
            let size = context.content_rect().size().into();
            workspace.change_settings(|settings| settings.remember_window(size, maximized));
            let may_be_typing = context.text_edit_focused() && !workspace.is_quitting;
            if may_be_typing || workspace.editors.iter().any(Editor::has_unsaved_work) {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                if !workspace.is_quitting && !has_dialog {
                    self.commands.push(Command::Quit);
                }
            }
        }
        if let Some(picked) = self.picker.poll() {
            workspace.take_picked(picked);
        }
    }

    fn take_keys(&mut self) {
        let context = self.context.clone();
        let mut is_typing = context.text_edit_focused();
        if let Some((editor, view)) = self.active() {
            is_typing |= editor.view.is_typing();
            view.canvas.take_keys(&context, editor);
        }
        self.commands.extend(commands::pressed(&context, is_typing));
        let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        if !is_typing && let Some(text) = context.input(|input| input.events.iter().find_map(pasted)) {
            self.paste(&text);
        }
    }

    /// Copied nodes go into the active document, and an error of its engine is located there. Other text opens.
    fn paste(&mut self, text: &str) {
        if let Some((editor, view)) = self.active() {
            let kind = view.kinds.of(&editor.document.design());
            if editor.paste(text) {
                return;
            } else if kind.is_engine_error(text) {
                return kind.locate_error(editor, text);
            }
        }
        self.workspace.open_pasted(text);
    }

    fn update_editor(&mut self) {
        let context = &self.context;
        let leaves_field = |command: &Command| match command.while_typing() {
            WhileTyping::LeavesField => true,
            WhileTyping::LeavesForm => !panels::source_has_focus(context),
            WhileTyping::Runs | WhileTyping::Yields => false,
        };
        if self.commands.iter().any(leaves_field) {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        if let Some(editor) = self.workspace.editor_mut() {
            editor.update();
            if !context.text_edit_focused() && context.input(|input| input.keys_down.is_empty()) {
                editor.end_gesture();
            }
        }
    }

    fn show_modals(&mut self) {
        let mut kind = (self.workspace.editor())
            .map(|editor| self.views.entry(editor.id).or_default().kinds.of(&editor.document.design()));
        dialogs::show(&self.context, &mut self.workspace, kind.as_deref(), &mut self.step_form);
        self.palette.take_if(|it| !it.show(&self.context, &mut self.workspace, kind.take(), &mut self.commands));
    }

    fn serve_requests(&mut self) {
        let context = &self.context;
        for request in std::mem::take(&mut self.workspace.requests) {
            match request {
                WindowRequest::OpenPalette => self.palette = Some(Palette::new(false)),
                WindowRequest::OpenSearch => self.palette = Some(Palette::new(true)),
                WindowRequest::PickPath(purpose, suggestion) => self.picker.open(&self.workspace, purpose, &suggestion),
                WindowRequest::CopyText(text) => context.copy_text(text),
                WindowRequest::CopyPicture(it) => {
                    context.copy_image(ColorImage::from_rgba_unmultiplied([it.width, it.height], &it.rgba));
                }
                WindowRequest::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                WindowRequest::DropWaitingKeys => Keyboard::drop_backlog(context),
                WindowRequest::Close => context.send_viewport_cmd(ViewportCommand::Close),
            }
        }
    }

    fn apply_settings(&self) {
        widgets::set_language(&self.context, self.workspace.language());
        self.context.set_theme(match self.workspace.settings().theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        });
    }
}

impl DocumentView {
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
        let kind = self.kinds.of(&editor.document.design());
        status_bar::show(ui, editor, kind, commands);
        if std::mem::take(&mut editor.view.wants_inspector) {
            // The next control that is shown takes the focus.
            ui.memory_mut(|memory| {
                memory.stop_text_input();
                memory.move_focus(FocusDirection::Next);
            });
        }
        let width = (0.232 * ui.available_width()).clamp(330.0, 370.0);
        let side = Panel::right("side").default_size(width).size_range(290.0..=620.0).frame(theme::panel(ui, 0, 0));
        side.show(ui, |ui| match editor.mode {
            Mode::Design => kind.inspector(ui, editor),
            Mode::Simulate => kind.simulator(ui, editor, commands),
        });
        panels::show(ui, editor, kind, commands);
        kind.side_panel(ui, editor);
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| self.canvas.show(ui, editor, commands, kind.tools()));
    }
}

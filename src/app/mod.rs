//! The window.

mod canvas;
mod chrome;
mod command;
mod compare;
mod dialogs;
mod exporting;
mod filing;
pub mod headless;
mod workflow;
mod keyboard;
mod opening;
mod palette;
mod panels;
mod perform;
mod picker;
mod saga;
mod simulate;
mod start_page;
mod status_bar;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::path::PathBuf;

use eframe::egui::{self, CentralPanel, Context, Event, Frame, Panel, Ui, ViewportCommand};

use self::autosaver::{Autosaver, Leftovers};
use self::command::Command;
use self::dialogs::Dialog;
use crate::editor::{Editor, Mode};
use self::keyboard::Keyboard;
use self::palette::Palette;
use self::picker::Picker;
use self::settings::{Settings, Store};
use crate::base::message::{Language, tr};
use crate::project::Export;

const NAME: &str = "Stepweave";

pub fn run(files: Vec<PathBuf>) -> anyhow::Result<()> {
    let home = Home {
        settings: dirs::config_dir().map(|folder| folder.join("stepweave")),
        recovery: dirs::state_dir().or_else(dirs::data_local_dir).map(|folder| folder.join("stepweave/recovery")),
        language: Language::of_locale(&sys_locale::get_locale().unwrap_or_default()),
    };
    let viewport = Store::open(home.settings.as_deref(), home.language)
        .0
        .settings
        .place(egui::ViewportBuilder::default())
        .with_title(NAME)
        .with_app_id("stepweave")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))?)
        .with_min_inner_size([860.0, 520.0])
        .with_drag_and_drop(true);
    let create = |creation: &eframe::CreationContext<'_>| {
        theme::install(&creation.egui_ctx);
        let mut app = App::new(&creation.egui_ctx, Picker::native(), &home);
        files.iter().for_each(|path| app.open(path));
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native(NAME, eframe::NativeOptions { viewport, ..Default::default() }, Box::new(create)).map_err(
        |error| anyhow::anyhow!("cannot open a window: {error}\n`stepweave --help` lists the commands that need none"),
    )
}

/// What the system provides: folders for our own files, and the user's language.
#[derive(Default)]
struct Home {
    settings: Option<PathBuf>,
    recovery: Option<PathBuf>,
    language: Language,
}

struct App {
    context: Context,
    editors: Vec<Editor>,
    active: usize,
    /// The first is showing.
    dialogs: Vec<Dialog>,
    /// Files that were dropped on the window, and wait for the dialogs to close.
    dropped: Vec<PathBuf>,
    palette: Option<Palette>,
    picker: Picker,
    /// What the Export dialog has made, while the dialogs that follow it ask where to put it.
    previewed: Option<Export>,
    store: Store,
    autosaver: Autosaver,
    /// Asked for during this frame, and carried out at its end.
    commands: Vec<Command>,
    /// Tabs are being closed one by one, to quit after the last.
    is_quitting: bool,
    title: String,
    /// The tab that the strip was last scrolled to.
    scrolled_to: usize,
}

impl App {
    fn new(context: &Context, picker: Picker, home: &Home) -> App {
        let (store, trouble) = Store::open(home.settings.as_deref(), home.language);
        store.apply(context);
        context.add_plugin(Keyboard::default());
        let mut app = App {
            context: context.clone(),
            editors: Vec::new(),
            active: 0,
            dialogs: Vec::new(),
            dropped: Vec::new(),
            palette: None,
            picker,
            previewed: None,
            store,
            autosaver: Autosaver::new(context, home.recovery.clone()),
            commands: Vec::new(),
            is_quitting: false,
            title: String::new(),
            scrolled_to: 0,
        };
        trouble.into_iter().for_each(|error| app.complain(tr!(ui, "your-settings-are-not"), error.to_string()));
        if let Some((leftovers, errors)) = home.recovery.as_deref().map(Leftovers::find) {
            app.dialogs.extend((!leftovers.works.is_empty()).then_some(Dialog::Recover(leftovers)));
            errors.iter().for_each(|error| app.complain(tr!(ui, "unsaved-work-cannot-be"), error.to_string()));
        }
        app
    }

    fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        let (language, outcome) = (self.store.language(), self.store.change(change));
        self.store.apply(&self.context);
        if self.store.language() != language {
            self.editors.iter_mut().for_each(Editor::reword);
        }
        if let (Err(error), Some(editor)) = (outcome, self.editor_mut()) {
            editor.say(tr!(ui, "the-settings-were-not", error = error));
        }
    }

    fn editor(&self) -> Option<&Editor> {
        self.editors.get(self.active)
    }

    fn editor_mut(&mut self) -> Option<&mut Editor> {
        self.editors.get_mut(self.active)
    }

    fn say(&mut self, remark: impl Into<String>) {
        if let Some(editor) = self.editor_mut() {
            editor.say(remark);
        }
    }

    /// Whether any keys or any work in the background have yet to take effect.
    fn is_busy(&self) -> bool {
        Keyboard::has_backlog(&self.context)
            || self.dialogs.first().is_some_and(|dialog| dialog.wait().is_some())
            || self.editor().is_some_and(|editor| editor.layout_worker.is_behind() || editor.has_running_task())
    }

    fn take_outside_events(&mut self) {
        let context = self.context.clone();
        context.input(|input| self.dropped.extend(input.raw.dropped_files.iter().map(|file| file.path().to_owned())));
        // A dialog is about the active tab, which must not change under it.
        let is_asking = !self.dialogs.is_empty();
        if !is_asking {
            std::mem::take(&mut self.dropped).iter().for_each(|path| self.open(path));
        }
        let may_lose_work =
            self.editors.iter().any(Editor::has_unsaved_work) || (context.text_edit_focused() && !self.is_quitting);
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing {
            self.change_settings(|settings| settings.note_window(&context));
        }
        if is_closing && may_lose_work {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.commands.extend((!self.is_quitting && !is_asking).then_some(Command::Quit));
        }
        self.take_picked_path();
        if !self.dialogs.is_empty() || self.palette.is_some() {
            return;
        }
        self.previewed = None;
        let is_typing = context.text_edit_focused() || self.editor().is_some_and(|editor| editor.canvas.is_typing());
        self.editor_mut().into_iter().for_each(|editor| canvas::take_keys(&context, editor));
        self.commands.extend(command::pressed(&context, is_typing));
        if !is_typing {
            let pasted = context.input(|input| {
                input
                    .events
                    .iter()
                    .find_map(|event| if let Event::Paste(text) = event { Some(text.clone()) } else { None })
            });
            pasted.into_iter().for_each(|text| self.open_pasted(&text));
        }
    }

    fn update_title(&mut self) {
        let title = self.editor().map_or(NAME.to_owned(), |editor| {
            format!("{}{} - {NAME}", editor.name(), if editor.has_unsaved_work() { " *" } else { "" })
        });
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl App {
    fn show(&mut self, ui: &mut Ui) {
        theme::begin_frame(ui.ctx());
        self.take_outside_events();
        // A field that takes its text when it is left must do so before the document is written or closed.
        // The source tab follows an undo by itself, and keeps the caret.
        let is_in_source = panels::SourceTab::has_focus(ui.ctx());
        let interrupts = |it: &Command| it.needs_finished_typing() || (it.travels() && !is_in_source);
        if self.commands.iter().any(interrupts) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        self.editor_mut().into_iter().for_each(Editor::begin_frame);
        chrome::top_bar(ui, self);
        chrome::tabs(ui, self);
        match self.editors.get_mut(self.active) {
            Some(editor) => {
                status_bar::show(ui, editor, &mut self.commands);
                editor.canvas.yield_focus(ui);
                Panel::right("side").default_size(330.0).size_range(290.0..=620.0).frame(theme::panel(0, 0)).show(
                    ui,
                    |ui| match editor.mode {
                        Mode::Design => inspector::show(ui, editor),
                        Mode::Simulate => simulate::panel(ui, editor, &mut self.commands),
                    },
                );
                panels::show(ui, editor, &mut self.commands);
                saga::table::show(ui, editor);
                CentralPanel::default().frame(Frame::NONE).show(ui, |ui| canvas::show(ui, editor, &mut self.commands));
            }
            None => start_page::show(ui, self),
        }
        dialogs::show(self);
        palette::show(self);
        for command in std::mem::take(&mut self.commands) {
            self.perform(command);
            ui.ctx().request_repaint();
        }
        // After this frame's keys, which were not meant for a question that the user has not seen.
        if self.dialogs.is_empty() && self.palette.is_none() {
            self.notice_changes_on_disk();
        }
        self.update_title();
        self.pace_keys();
        if let (Some(error), Some(editor)) = (self.autosaver.follow(&self.context, &self.editors), self.editor_mut()) {
            editor.say(tr!(ui, "no-copy-for-recovery", error = error));
        }
    }
}

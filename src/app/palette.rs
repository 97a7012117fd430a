//! One field that finds commands, recent files and the parts of the design.

use std::path::PathBuf;

use eframe::egui::{
    Align2, Area, Color32, Id, Key, Label, Modal, Modifiers, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::command::{self, Command};
use super::saga::table;
use super::theme::colours;
use super::{App, theme, widgets};
use crate::base::message::{Language, tr};
use crate::notation::lookup;

const ROW_HEIGHT: f32 = 32.0;
const ROWS_SHOWN: f32 = 11.5;

pub struct Palette {
    /// Opened to search the design, and not for a command.
    only_finds: bool,
    query: String,
    entries: Option<Vec<Entry>>,
    current: usize,
}

struct Entry {
    title: String,
    aside: String,
    target: Target,
}

#[derive(Clone)]
enum Target {
    Command(Command),
    Part(crate::base::key::Key),
    File(PathBuf),
    /// The cell of the table that the query, an exception, names.
    Cell,
}

impl Palette {
    pub fn new(only_finds: bool) -> Palette {
        Palette { only_finds, query: String::new(), entries: None, current: 0 }
    }

    fn entries(&self, app: &App) -> Vec<Entry> {
        let (query, editor) = (self.query.to_lowercase(), app.editor());
        let matches = |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
        if editor.is_some_and(|editor| editor.is_saga()) && table::is_exception(&self.query) {
            return vec![Entry {
                title: tr!(ui, "show-its-cell-in-the-table").into(),
                aside: String::new(),
                target: Target::Cell,
            }];
        }
        // The English name works in any language, for those who would rather not switch their input method.
        let is_wanted = |it: &Command| matches(it.label()) || matches(Language::English.during(|| it.label()));
        let mut commands: Vec<Command> = command::all()
            .filter(|it| !self.only_finds && *it != Command::Palette && it.is_enabled(editor) && is_wanted(it))
            .collect();
        commands.sort_by_key(|it| !it.label().to_lowercase().starts_with(query.trim()));
        let commands = commands.into_iter().map(|it| Entry {
            title: it.label().into(),
            aside: it.shortcut().map(|keys| app.context.format_shortcut(&keys)).unwrap_or_default(),
            target: Target::Command(it),
        });
        let hits = editor.into_iter().flat_map(|editor| lookup::search(&editor.document.design(), &self.query));
        let parts = hits.map(|hit| Entry { title: hit.name, aside: hit.place, target: Target::Part(hit.key) });
        let files = app.store.settings.recent.iter().filter(|_| !self.only_finds).filter_map(|path| {
            let title = path.file_name()?.to_string_lossy().into_owned();
            let aside = path.parent()?.display().to_string();
            matches(&title).then(|| Entry { title, aside, target: Target::File(path.clone()) })
        });
        commands.chain(parts).chain(files).collect()
    }

    fn contents(&mut self, ui: &mut Ui, app: &App) -> Option<Target> {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(pressed);
        let hint = if self.only_finds { tr!(ui, "find-a-name-an-id") } else { tr!(ui, "search-or-run") };
        let field = widgets::line_edit(&mut self.query).margin(vec2(10.0, 7.0)).hint_text(hint);
        let field = ui.add(field).accessible_name(hint);
        if !field.has_focus() {
            field.request_focus();
        }
        if field.changed() {
            (self.entries, self.current) = (None, 0);
        }
        let entries = self.entries.take().unwrap_or_else(|| self.entries(app));
        let count = entries.len().max(1);
        self.current = (self.current + down + up * (count - 1)) % count;
        let mut chosen = (enter > 0).then_some(self.current);
        if entries.is_empty() && !self.query.trim().is_empty() {
            theme::panel(10, 4).show(ui, |ui| widgets::hint(ui, tr!(ui, "nothing-matches")));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = (ROW_HEIGHT * ROWS_SHOWN).min(ui.ctx().content_rect().height() - 150.0);
        let mut list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        if up + down > 0 || field.changed() {
            list = list.vertical_scroll_offset(((self.current as f32 + 1.5) * ROW_HEIGHT - height).max(0.0));
        }
        list.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, shown| {
            chosen = shown.filter(|index| row(ui, &entries[*index], *index == self.current)).last().or(chosen);
        });
        self.entries.insert(entries).get(chosen?).map(|entry| entry.target.clone())
    }
}

pub fn show(app: &mut App) {
    let Some(mut palette) = app.palette.take() else { return };
    let (context, id) = (app.context.clone(), Id::unique("palette"));
    let area: Area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 56.0]);
    let frame = theme::card(8).corner_radius(10).shadow(context.global_style().visuals.popup_shadow);
    let modal = Modal::new(id).area(area).backdrop_color(Color32::TRANSPARENT).frame(frame).show(&context, |ui| {
        ui.set_width(600.0);
        palette.contents(ui, app)
    });
    let is_dismissed = modal.should_close();
    match (modal.inner, app.editor_mut()) {
        (None, _) if !is_dismissed => return app.palette = Some(palette),
        (Some(Target::Command(command)), _) => app.commands.push(command),
        (Some(Target::File(path)), _) => app.open(&path),
        (Some(Target::Part(key)), Some(editor)) => editor.jump_to(key),
        (Some(Target::Cell), Some(editor)) => editor.table.look_for(&palette.query),
        _ => {}
    }
    context.memory_mut(|memory| memory.stop_text_input());
    context.request_repaint();
}

fn row(ui: &mut Ui, entry: &Entry, is_current: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_current, &entry.title));
    if is_current || response.hovered() {
        ui.painter().rect_filled(rect, theme::RADIUS, if is_current { colours().accent_wash } else { colours().hover });
    }
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 3.0))));
    ui.horizontal(|ui| {
        ui.add(Label::new(format!("{:.48}", entry.title)).truncate());
        widgets::from_right(ui, |ui| ui.add(Label::new(widgets::muted(&entry.aside)).truncate()));
    });
    response.clicked()
}

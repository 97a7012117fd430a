//! One field that finds commands, recent files and the parts of the design.

use std::path::PathBuf;

use eframe::egui::{
    Align2, Color32, Context, Id, Key, Label, Modal, Modifiers, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo,
    vec2,
};

use super::kind_view::KindView;
use super::theme::colours;
use super::{commands, theme, widgets};
use crate::base::message::{Language, tr};
use crate::editor::{Command, Workspace};
use crate::notation::lookup;
use crate::project::files;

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
    /// The place that the query names, if it is an error from the real engine.
    EngineError,
}

impl Palette {
    pub fn new(only_finds: bool) -> Palette {
        Palette { only_finds, query: String::new(), entries: None, current: 0 }
    }

    /// Whether it stays open. `kind` is that of the active document.
    pub fn show(
        &mut self,
        context: &Context,
        workspace: &mut Workspace,
        kind: Option<&mut (dyn KindView + '_)>,
        queue: &mut Vec<Command>,
    ) -> bool {
        let id = Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 56.0]);
        let frame = theme::card(context, 8).corner_radius(10).shadow(context.global_style().visuals.popup_shadow);
        let modal = Modal::new(id).area(area).backdrop_color(Color32::TRANSPARENT).frame(frame).show(context, |ui| {
            ui.set_width(600.0);
            self.contents(ui, workspace, kind.as_deref())
        });
        let is_dismissed = modal.should_close();
        match (modal.inner, workspace.editor_mut().zip(kind)) {
            (None, _) if !is_dismissed => return true,
            (Some(Target::Command(command)), _) => queue.push(command),
            (Some(Target::File(path)), _) => workspace.open(&path),
            (Some(Target::Part(key)), Some((editor, _))) => editor.jump_to(key),
            (Some(Target::EngineError), Some((editor, kind))) => kind.locate_error(editor, &self.query),
            _ => {}
        }
        context.memory_mut(|memory| memory.stop_text_input());
        context.request_repaint();
        false
    }

    fn entries(&self, context: &Context, workspace: &Workspace, kind: Option<&dyn KindView>) -> Vec<Entry> {
        let (query, editor, language) = (self.query.to_lowercase(), workspace.editor(), workspace.language());
        let matches = |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
        if kind.is_some_and(|kind| kind.is_engine_error(&self.query)) {
            let title = tr!(language, "show-table-cell").into();
            return vec![Entry { title, aside: String::new(), target: Target::EngineError }];
        }
        // The English name works in any language, for those who would rather not switch their input method.
        let is_wanted = |it: &Command| matches(&it.title(language)) || matches(&it.title(Language::English));
        let mut commands: Vec<Command> = Command::all()
            .filter(|it| !self.only_finds && *it != Command::Palette && it.is_enabled(editor) && is_wanted(it))
            .collect();
        commands.sort_by_key(|it| !it.title(language).to_lowercase().starts_with(query.trim()));
        let commands = commands.into_iter().map(|it| Entry {
            title: it.title(language),
            aside: commands::keys(context, it).unwrap_or_default(),
            target: Target::Command(it),
        });
        let hits = editor.map(|it| lookup::search(&it.document.design(), &self.query, language)).unwrap_or_default();
        let parts =
            hits.into_iter().map(|hit| Entry { title: hit.name, aside: hit.place, target: Target::Part(hit.key) });
        let files = workspace.settings().recent.iter().filter(|_| !self.only_finds).filter_map(|path| {
            let (title, aside) = (files::name(path), path.parent()?.display().to_string());
            matches(&title).then(|| Entry { title, aside, target: Target::File(path.clone()) })
        });
        commands.chain(parts).chain(files).collect()
    }

    /// Gives the target that the user has chosen, once there is one.
    fn contents(&mut self, ui: &mut Ui, workspace: &Workspace, kind: Option<&dyn KindView>) -> Option<Target> {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(pressed);
        let hint = if self.only_finds { tr!(ui, "palette-find-hint") } else { tr!(ui, "search-or-run") };
        let field = widgets::line_edit(&mut self.query).margin(vec2(10.0, 7.0)).hint_text(hint);
        let field = ui.add(field).accessible_name(hint);
        if !field.has_focus() {
            field.request_focus();
        }
        if field.changed() {
            (self.entries, self.current) = (None, 0);
        }
        let entries = self.entries.take().unwrap_or_else(|| self.entries(ui, workspace, kind));
        let count = entries.len().max(1);
        self.current = (self.current + down + up * (count - 1)) % count;
        let mut chosen = (enter > 0).then_some(self.current);
        if entries.is_empty() && !self.query.trim().is_empty() {
            theme::panel(ui, 10, 4).show(ui, |ui| widgets::hint(ui, tr!(ui, "nothing-matches")));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = (ROW_HEIGHT * ROWS_SHOWN).min(ui.ctx().content_rect().height() - 150.0);
        let mut list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        if up + down > 0 || field.changed() {
            list = list.vertical_scroll_offset(((self.current as f32 + 1.5) * ROW_HEIGHT - height).max(0.0));
        }
        list.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, shown| {
            for index in shown {
                if row(ui, &entries[index], index == self.current) {
                    chosen = Some(index);
                }
            }
        });
        self.entries.insert(entries).get(chosen?).map(|entry| entry.target.clone())
    }
}

/// Whether it was clicked.
fn row(ui: &mut Ui, entry: &Entry, is_current: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_current, &entry.title));
    if is_current || response.hovered() {
        let fill = if is_current { colours(ui).accent_wash } else { colours(ui).hover };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
    }
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 3.0))));
    ui.horizontal(|ui| {
        ui.add(Label::new(format!("{:.48}", entry.title)).truncate());
        widgets::from_right(ui, |ui| ui.add(Label::new(widgets::muted(ui, &entry.aside)).truncate()));
    });
    response.clicked()
}

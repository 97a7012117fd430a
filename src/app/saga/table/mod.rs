//! The table of states and events, in which each cell can be changed.

mod cells;

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use eframe::egui::epaint::TextShape;
use eframe::egui::{
    Align2, Button, Color32, Id, Panel, Popup, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2,
    pos2, vec2,
};

use self::cells::Position;
pub use self::cells::is_exception;
use super::simulate;
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::key::Key;
use crate::base::message::{HasLanguage, one_line, tr};
use crate::diagram::text;
use crate::editor::{Editor, Mode};
use crate::saga::engine::{EventKind, Program};
use crate::saga::{Cell, Saga, words};

const CELL_SIZE: f32 = 26.0;
const MAX_EVENT_WIDTH: i32 = 150;
/// A state's name stands upright, where room is scarcer.
const MAX_STATE_WIDTH: i32 = 100;

#[derive(Default)]
pub struct Table {
    search: String,
    /// The search whose cell has been brought into view.
    revealed_search: String,
    /// Of the version that was last shown.
    program: Option<Program>,
}

impl Table {
    pub fn search_for(&mut self, exception: &str) {
        self.search = one_line(exception);
        self.revealed_search.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let saga = editor.document.design().downcast::<Saga>();
        let Some(saga) = saga.filter(|_| !editor.view.hides_table) else { return };
        let program =
            self.program.take().filter(|it| Arc::ptr_eq(&it.saga, &saga)).unwrap_or_else(|| Program::new(&saga));
        let left = margin_for(program.events.iter().map(|it| &it.name), MAX_EVENT_WIDTH);
        let margins = vec2(left, margin_for(program.states.iter().map(|it| &it.name), MAX_STATE_WIDTH));
        let max_width = (ui.available_width() * 0.5).max(200.0);
        let width = (margins.x + CELL_SIZE * program.states.len() as f32 + 34.0).clamp(260.0, 460.0).min(max_width);
        let panel =
            Panel::left(Id::unique("table").with(width as i32)).default_size(width).size_range(200.0..=max_width);
        panel.frame(theme::panel(ui, 12, 10)).show(ui, |ui| {
            let found = self.search_bar(ui, editor, &program);
            Panel::bottom("legend").frame(theme::panel(ui, 0, 2)).show_separator_line(false).show(ui, legend);
            let scroll_area = ScrollArea::both().id_salt(editor.id).auto_shrink(false);
            scroll_area.show(ui, |ui| self.grid(ui, editor, &program, margins, found));
        });
        self.program = Some(program);
    }

    /// Returns the cell of a pasted exception.
    fn search_bar(&mut self, ui: &mut Ui, editor: &mut Editor, program: &Program) -> Option<Position> {
        widgets::from_right(ui, |ui| {
            editor.view.hides_table = widgets::sign(ui, "×", tr!(ui, "hide-table")).clicked();
            ui.add(widgets::line_edit(&mut self.search).hint_text(tr!(ui, "table-search-hint")))
                .accessible_name(tr!(ui, "table-search"));
        });
        let found = cells::of_exception(program, &self.search);
        if let Some(position) = found {
            widgets::hint(ui, ui.language().words(&cells::describe(program, position)));
        } else if is_exception(&self.search) {
            widgets::hint(ui, tr!(ui, "exception-not-in-saga"));
        }
        found
    }

    fn grid(&mut self, ui: &mut Ui, editor: &mut Editor, program: &Program, margins: Vec2, found: Option<Position>) {
        let search = self.search.trim().to_lowercase();
        let states = matching(program.states.iter().map(|it| &it.name).enumerate(), &search);
        let events = program.events.iter().enumerate().filter(|(_, it)| !matches!(it.kind, EventKind::AnyTimer(_)));
        let events = matching(events.map(|(index, it)| (index, &it.name)), &search);
        if events.is_empty() {
            widgets::hint(ui, tr!(ui, "table-empty"));
            return;
        }
        let size = margins + vec2(states.len() as f32, events.len() as f32) * CELL_SIZE;
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        let corner = |column: usize, row: usize| area.min + margins + vec2(column as f32, row as f32) * CELL_SIZE;
        let rect_at = |column, row| Rect::from_min_size(corner(column, row), Vec2::splat(CELL_SIZE));
        if std::mem::replace(&mut self.revealed_search, search) != self.revealed_search
            && let Some((state, event)) = found
            && let (Ok(column), Ok(row)) = (states.binary_search(&state), events.binary_search(&event))
        {
            ui.scroll_to_rect(rect_at(column, row), None);
            editor.jump_to(program.states[state].key);
        }

        let (visible, current) = (ui.clip_rect(), simulate::current_state(editor));
        let badges = cells::with_findings(program, editor.findings());
        let mut columns: Vec<_> = states.into_iter().enumerate().collect();
        columns.retain(|(column, _)| visible.x_range().intersects(rect_at(*column, 0).x_range()));
        for &(column, state) in &columns {
            let (state, top) = (&program.states[state], rect_at(column, 0));
            let colour =
                if current == Some(state.key) { colours(ui).live } else { header_colour(ui, editor, state.key) };
            let name = text::fit_both_ends(&state.name, text::CAPTION, MAX_STATE_WIDTH);
            let galley = ui.painter().layout_no_wrap(name, theme::font(text::CAPTION, 1.0), colour);
            let corner = pos2(top.center().x - galley.size().y / 2.0, top.top() - 5.0);
            ui.painter().add(TextShape::new(corner, galley, colour).with_angle(-FRAC_PI_2));
            let header = top.with_min_y(area.top()).with_max_y(top.top());
            header_button(ui, editor, header, state.key, &tr!(ui, "state-named", name = state.name));
        }
        let is_visible = |(row, _): &(usize, _)| visible.y_range().intersects(rect_at(0, *row).y_range());
        for (row, event) in events.into_iter().enumerate().filter(is_visible) {
            let (code, left) = (&program.events[event], rect_at(0, row));
            let header = left.with_min_x(area.left()).with_max_x(left.left());
            let name = text::fit_both_ends(&code.name, text::CAPTION, MAX_EVENT_WIDTH);
            let (font, colour) = (theme::font(text::CAPTION, 1.0), header_colour(ui, editor, code.key));
            ui.painter().text(header.left_center(), Align2::LEFT_CENTER, name, font, colour);
            header_button(ui, editor, header, code.key, &tr!(ui, "event-named", name = code.name));
            for &(column, state) in &columns {
                let (rect, position) = (rect_at(column, row), (state, event));
                let live = (current == Some(program.states[state].key)).then(|| Stroke::new(1.0, colours(ui).live));
                let outline = if found == Some(position) { Some(Stroke::new(2.5, colours(ui).error)) } else { live };
                let response = cell_button(ui, rect, program, position, outline);
                if let Some(severity) = badges.get(&position) {
                    widgets::paint_badge(ui.painter(), rect.right_top() + vec2(-5.0, 5.0), 5.0, *severity);
                }
                Popup::menu(&response).show(|ui| cell_menu(ui, editor, program, position));
            }
        }
    }
}

fn margin_for<'a>(names: impl Iterator<Item = &'a String>, max_width: i32) -> f32 {
    names.map(|name| text::width(name, text::CAPTION)).max().unwrap_or(0).clamp(50, max_width) as f32 + 10.0
}

/// The indexes of the names that contain `search`, or of all if none does.
fn matching<'a>(names: impl Iterator<Item = (usize, &'a String)> + Clone, search: &str) -> Vec<usize> {
    let found: Vec<_> =
        names.clone().filter(|(_, name)| name.to_lowercase().contains(search)).map(|(index, _)| index).collect();
    if found.is_empty() { names.map(|(index, _)| index).collect() } else { found }
}

fn sign(cell: Cell) -> &'static str {
    match cell {
        Cell::Handled => "●",
        Cell::Ignored => "○",
        Cell::Logged => "◎",
        Cell::Faults => "×",
    }
}

fn legend(ui: &mut Ui) {
    let entry = |cell: Cell| format!("{} {}", sign(cell), ui.language().words(&cell.label())).replace(' ', "\u{a0}");
    widgets::hint(ui, Cell::ALL.map(entry).join("   "));
}

fn header_colour(ui: &Ui, editor: &Editor, key: Key) -> Color32 {
    if editor.selection.contains(&key) { colours(ui).accent } else { colours(ui).text }
}

fn header_button(ui: &Ui, editor: &mut Editor, rect: Rect, key: Key, name: &str) {
    let response = ui.interact(rect, Id::unique("table label").with(name), Sense::CLICK);
    widgets::set_accessible_name(&response, Role::Button, || name);
    if response.on_hover_text(name).clicked() {
        editor.jump_to(key);
    }
}

fn cell_button(ui: &Ui, rect: Rect, program: &Program, position: Position, outline: Option<Stroke>) -> Response {
    let (colours, language) = (colours(ui), ui.language());
    let description = || language.words(&cells::describe(program, position));
    let response = ui.interact(rect, Id::unique("cell").with(position), Sense::click());
    widgets::set_accessible_name(&response, Role::Button, description);
    let cell = Cell::of(program, position.0, position.1);
    let (colour, fill) = match cell {
        _ if cells::is_built_in(program, position) => (colours.wire, colours.surface),
        Cell::Handled => (colours.accent, colours.accent_wash),
        Cell::Ignored => (colours.muted, colours.hover),
        Cell::Logged => (colours.warning, colours.warning_wash),
        Cell::Faults => (colours.wire, colours.surface),
    };
    let border =
        Stroke::new(1.0, if response.hovered() || response.has_focus() { colours.accent } else { colours.line });
    ui.painter().rect(rect.shrink(1.0), 4, fill, outline.unwrap_or(border), StrokeKind::Inside);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign(cell), theme::font(text::CAPTION, 1.0), colour);
    response.on_hover_ui(|ui| _ = ui.label(description()))
}

fn cell_menu(ui: &mut Ui, editor: &mut Editor, program: &Program, (state, event): Position) {
    let title = tr!(ui, "event-in-states", event = program.events[event].name, states = program.states[state].name);
    ui.label(widgets::muted(ui, title));
    let current = Cell::of(program, state, event);
    for cell in Cell::ALL {
        let label = format!("{}  {}", sign(cell), words::capitalised(&ui.language().words(&cell.label())));
        if ui.add(Button::new(label).selected(cell == current)).clicked() && cell != current {
            cells::set(editor, program, (state, event), cell);
        }
    }
    if let Some(key) = cells::statement(program, (state, event))
        && ui.button(tr!(ui, "edit-in-inspector")).clicked()
    {
        editor.mode = Mode::Design;
        editor.jump_to(key);
    }
}

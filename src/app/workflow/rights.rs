//! The table of who can do what, under the canvas: a row for each action, and a column for each role.

use eframe::egui::{
    Align, Label, Panel, Pos2, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use crate::app::theme::{self, colours};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::{HasLanguage, Message, message, tr};
use crate::editor::Editor;
use crate::workflow::approval::{Approvals, Edit, Switch, Task, TaskAction, TaskKind, Who};

const ROW_HEIGHT: f32 = 27.0;
const HEADER_HEIGHT: f32 = 30.0;
const STEP_WIDTH: f32 = 132.0;
const NAMES_WIDTH: f32 = 284.0;
const MIN_COLUMN_WIDTH: f32 = 76.0;
const MAX_COLUMN_WIDTH: f32 = 130.0;

struct Row<'a> {
    /// A step, the start or "any step".
    place: Key,
    task: Option<&'a Task>,
    action: &'a TaskAction,
    is_first_of_place: bool,
    /// The row is for taking `action` back, which those can who took it.
    is_recall: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Allowed,
    /// Since anyone can.
    Implied,
    NotAllowed,
    /// The requester, at a step that is never theirs.
    Barred,
}

struct Table<'a> {
    approvals: &'a Approvals,
    rows: Vec<Row<'a>>,
    selection: &'a [Key],
    edit: Option<Edit>,
    select: Option<Key>,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, approvals: &Approvals, is_open: &mut bool) {
    let mut table = Table { approvals, rows: rows(approvals), selection: &editor.selection, edit: None, select: None };
    let room = ui.available_height();
    let panel = Panel::bottom("who can do what").resizable(true).default_size(room * 0.5);
    panel.size_range(120.0..=(room - 80.0).max(120.0)).frame(theme::panel(ui, 14, 8)).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            *is_open = !widgets::sign(ui, "×", tr!(ui, "rights-close")).clicked();
            widgets::rest(ui, |ui| {
                ui.label(widgets::bold(tr!(ui, "rights-title")));
                ui.add(Label::new(widgets::muted(ui, tr!(ui, "rights-hint"))).truncate());
            });
        });
        ScrollArea::both().id_salt(editor.id).auto_shrink(false).show_viewport(ui, |ui, seen| table.show(ui, seen));
    });
    let Table { edit, select, .. } = table;
    if let Some(edit) = edit {
        editor.edit(edit);
    }
    if let Some(key) = select {
        editor.jump_to(key);
    }
}

fn rows(approvals: &Approvals) -> Vec<Row<'_>> {
    let steps = approvals.tasks.iter().filter(|task| task.kind == TaskKind::Human);
    let places = [(Key::START, None, &approvals.start)]
        .into_iter()
        .chain(steps.map(|task| (task.key, Some(task), &task.actions)))
        .chain([(Key::ANYWHERE, None, &approvals.anywhere)]);
    let mut rows = Vec::new();
    for (place, task, actions) in places {
        let shown = actions.iter().filter(|action| !action.kind.is_helper()).enumerate();
        rows.extend(shown.map(|(index, action)| Row {
            place,
            task,
            action,
            is_first_of_place: index == 0,
            is_recall: false,
        }));
        let recalled = task.filter(|task| task.recall).and_then(Task::approve);
        rows.extend(recalled.map(|action| Row { place, task, action, is_first_of_place: false, is_recall: true }));
    }
    rows
}

/// Some roles are known only as the owner of their own step, and before a case starts it has no requester or fields.
pub fn can_be_allowed(approvals: &Approvals, action: &TaskAction, who: &Who) -> bool {
    if approvals.start.iter().any(|start| start.key == action.key) {
        return matches!(who, Who::Anyone | Who::Person(_) | Who::Group(_));
    }
    who.can_be_tested() || approvals.action(action.key).and_then(|(task, _)| task).is_some_and(|task| task.who == *who)
}

impl Row<'_> {
    fn action_name(&self) -> Message {
        if self.is_recall { Switch::Recall.label() } else { self.action.name.clone() }
    }

    fn place_name(&self) -> Message {
        match self.task {
            Some(task) => task.name.clone(),
            None if self.place == Key::START => message!("start"),
            None => message!("form-at-any-step"),
        }
    }

    fn cell(&self, who: &Who) -> Cell {
        let by = &self.action.by;
        match who {
            Who::Anyone if by.is_empty() => Cell::Allowed,
            _ if by.contains(who) => Cell::Allowed,
            Who::Requester if self.task.is_some_and(|task| task.never_requester) => Cell::Barred,
            _ if by.is_empty() => Cell::Implied,
            _ => Cell::NotAllowed,
        }
    }
}

impl<'a> Table<'a> {
    /// Shows only what is in sight. The roles stay at the top and the names on the left.
    fn show(&mut self, ui: &mut Ui, seen: Rect) {
        let columns = self.approvals.roles.len() + 1;
        let width = ((ui.available_width() - NAMES_WIDTH) / columns as f32).clamp(MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH);
        let size = vec2(NAMES_WIDTH + width * columns as f32, HEADER_HEIGHT + ROW_HEIGHT * self.rows.len() as f32);
        let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
        let window = seen.translate(whole.min.to_vec2());
        let cells = Rect::from_min_max(window.min + vec2(NAMES_WIDTH, HEADER_HEIGHT), window.max);
        let in_sight = |from: f32, to: f32, pitch: f32, count: usize| {
            (from / pitch) as usize..count.min((to / pitch) as usize + 1)
        };
        let columns = in_sight(seen.left(), seen.right() - NAMES_WIDTH, width, columns);
        let left = |column: usize| whole.left() + NAMES_WIDTH + width * column as f32;
        let clip = ui.clip_rect();

        for index in in_sight(seen.top(), seen.bottom() - HEADER_HEIGHT, ROW_HEIGHT, self.rows.len()) {
            let top = whole.top() + HEADER_HEIGHT + ROW_HEIGHT * index as f32;
            ui.set_clip_rect(clip.with_min_y(cells.top()));
            self.names(ui, index, Rect::from_x_y_ranges(window.left()..=whole.right(), top..=top + ROW_HEIGHT));
            ui.set_clip_rect(clip.intersect(cells));
            for column in columns.clone() {
                self.cell(
                    ui,
                    index,
                    column,
                    Rect::from_min_size(Pos2::new(left(column), top), vec2(width, ROW_HEIGHT)),
                );
            }
        }
        ui.set_clip_rect(clip.with_min_x(cells.left()));
        for column in columns {
            let rect = Rect::from_min_size(Pos2::new(left(column), window.top()), vec2(width, HEADER_HEIGHT));
            let name = ui.language().words(&self.approvals.who_words(self.who(column)));
            let ink = column.checked_sub(1).map_or(colours(ui).muted, |role| colours(ui).role(role).0);
            let words = RichText::new(&name).font(theme::bold(theme::SMALL)).color(ink);
            widgets::paint_line(ui, rect.shrink(3.0), Align::Center, words);
            ui.interact(rect, ui.scope_id().with(column), Sense::hover()).on_hover_text(name);
        }
        ui.set_clip_rect(clip);
        ui.painter().hline(window.left()..=whole.right(), cells.top(), Stroke::new(1.0, colours(ui).border));
    }

    /// The first column is for anyone.
    fn who(&self, column: usize) -> &'a Who {
        column.checked_sub(1).map_or(&Who::Anyone, |role| &self.approvals.roles[role].who)
    }

    fn names(&mut self, ui: &mut Ui, index: usize, line: Rect) {
        let (row, language) = (&self.rows[index], ui.language());
        if self.selection.contains(&row.place) {
            ui.painter().rect_filled(line, 0, colours(ui).accent_wash);
        } else if ui.rect_contains_pointer(line) {
            ui.painter().rect_filled(line, 0, colours(ui).canvas);
        }
        let names = line.with_max_x(line.left() + NAMES_WIDTH);
        let (step, action) = names.split_left_right_at_x(line.left() + STEP_WIDTH);
        if row.is_first_of_place {
            ui.painter().hline(line.x_range(), line.top(), Stroke::new(1.0, colours(ui).line));
            widgets::paint_line(ui, step.shrink(4.0), Align::Min, widgets::bold(language.words(&row.place_name())));
        }
        let mut name = language.words(&row.action_name());
        let response = ui.interact(names, ui.scope_id().with((row.place, row.action.key, row.is_recall)), Sense::CLICK);
        widgets::set_accessible_name(&response, Role::Button, || {
            tr!(ui, "rights-row", action = name, step = row.place_name())
        });
        if response.clicked() {
            self.select = Some(row.place);
        }
        if row.action.has_other_conditions {
            name += " *";
            response.on_hover_text(tr!(ui, "form-other-conditions"));
        }
        widgets::paint_line(ui, action.shrink(4.0), Align::Min, RichText::new(name));
    }

    fn cell(&mut self, ui: &mut Ui, index: usize, column: usize, rect: Rect) {
        let (row, who) = (&self.rows[index], self.who(column));
        let (cell, is_fixed) = (row.cell(who), row.is_recall || !row.action.can_be_restricted());
        let is_editable = !is_fixed && (cell == Cell::Allowed || can_be_allowed(self.approvals, row.action, who));
        let sense = if is_editable && cell != Cell::Barred { Sense::click() } else { Sense::hover() };
        let response = ui.interact(rect, ui.scope_id().with((row.place, row.action.key, row.is_recall, column)), sense);
        let name = tr!(
            ui,
            "rights-cell",
            role = self.approvals.who_words(who),
            action = row.action_name(),
            step = row.place_name()
        );
        response
            .widget_info(|| WidgetInfo::selected(Role::CheckBox, sense.senses_click(), cell == Cell::Allowed, &name));
        let mark = Rect::from_center_size(rect.center(), Vec2::splat(17.0));
        paint_mark(ui, mark, cell, is_editable, response.hovered());
        widgets::paint_focus(ui, &response, mark.expand(1.5), 5.0);
        if response.clicked() {
            self.edit = Some(Edit::Allow { action: row.action.key, who: who.clone(), allowed: cell != Cell::Allowed });
        }
        response.on_hover_text(match cell {
            Cell::Barred => tr!(ui, "form-never-requester"),
            _ if row.is_recall => tr!(ui, "rights-recall"),
            _ if is_fixed => tr!(ui, "form-action-fixed"),
            _ if !is_editable => tr!(ui, "rights-unknown-here"),
            Cell::Implied => tr!(ui, "rights-implied"),
            _ => name.as_str(),
        });
    }
}

fn paint_mark(ui: &Ui, rect: Rect, cell: Cell, is_editable: bool, is_hovered: bool) {
    let (painter, colours) = (ui.painter(), colours(ui));
    let at = |x, y| rect.center() + vec2(x, y);
    let tick = |ink| painter.line(vec![at(-4.0, 0.0), at(-1.2, 3.0), at(4.2, -3.2)], Stroke::new(1.8, ink));
    let edge = Stroke::new(1.0, if is_hovered { colours.accent } else { colours.control_border });
    match cell {
        Cell::Barred => {
            painter.circle_stroke(rect.center(), 6.5, Stroke::new(1.4, colours.error));
            painter.line_segment([at(-4.5, 4.5), at(4.5, -4.5)], Stroke::new(1.4, colours.error));
        }
        Cell::Allowed => {
            painter.rect_filled(rect, 4, if is_editable { colours.accent } else { colours.wire });
            tick(colours.on_colour);
        }
        Cell::Implied | Cell::NotAllowed => {
            if is_editable {
                painter.rect(rect, 4, colours.surface, edge, StrokeKind::Inside);
            }
            if cell == Cell::Implied {
                tick(colours.wire);
            }
        }
    }
}

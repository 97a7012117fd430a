//! The table of states and events, in which each cell can be changed.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use eframe::egui::epaint::TextShape;
use eframe::egui::{
    Align2, Button, Color32, Id, Panel, Popup, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, pos2, vec2,
};
use rustc_hash::FxHashMap;

use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::key::Key;
use crate::base::message::tr;
use crate::diagram::text;
use crate::editor::{Editor, Mode};
use crate::notation::check::{Finding, Severity};
use crate::saga::engine::{EventIndex, EventKind, Program, Reaction, StateIndex};
use crate::saga::{Cell, Edit, Saga};

const CELL: f32 = 26.0;
const LONGEST_EVENT: i32 = 150;
/// It stands upright, where room is scarcer.
const LONGEST_STATE: i32 = 100;

#[derive(Default)]
pub struct Table {
    pub is_hidden: bool,
    search: String,
    /// The search whose cell has been brought into view.
    shown_for: String,
    program: Option<Program>,
}

impl Table {
    pub fn look_for(&mut self, exception: &str) {
        (self.is_hidden, self.search) = (false, crate::workflow::describe::one_line(exception));
        self.shown_for.clear();
    }
}

/// The state and the event that one of MassTransit's exceptions names.
pub fn cell_in(program: &Program, text: &str) -> Option<(StateIndex, EventIndex)> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((before, after)) = text.split_once(" event is not handled during the ") {
        return program
            .state(after.split(" state").next()?)
            .zip(program.event(before.rsplit("The ").next()?).map(|event| program.as_handled(event)));
    }
    let (before, after) = text.split_once(": Not accepted in state ")?;
    let message = before.rsplit([' ', '.', '+']).next()?;
    let event = program.events.iter().position(|event| event.message.as_deref() == Some(message))?;
    Some((program.state(after.split(' ').next()?)?, program.as_handled(event)))
}

pub fn is_exception(text: &str) -> bool {
    text.contains("is not handled during") || text.contains("Not accepted in state")
}

/// Most cells fault and are never reached. These are the ones that a finding shows to be reached.
fn reached_faults(findings: &[Finding], program: &Program) -> FxHashMap<(StateIndex, EventIndex), Severity> {
    let mut cells = FxHashMap::default();
    for finding in findings.iter().filter(|it| !it.run.is_empty()) {
        let arg =
            |wanted| finding.message.args.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.as_str());
        let Some(event) = arg("event").and_then(|name| program.event(name)) else { continue };
        for state in
            arg("state").or(arg("states")).unwrap_or_default().split(", ").filter_map(|name| program.state(name))
        {
            let worst = cells.entry((state, program.as_handled(event))).or_insert(finding.severity);
            *worst = finding.severity.max(*worst);
        }
    }
    cells
}

fn look(cell: Cell) -> (&'static str, Color32, Color32) {
    match cell {
        Cell::Handled => ("●", colours(ui).accent, colours(ui).accent_wash),
        Cell::Ignored => ("○", colours(ui).muted, colours(ui).hover),
        Cell::Logged => ("◎", colours(ui).warning, colours(ui).warning_wash),
        Cell::Faults => ("×", colours(ui).wire, colours(ui).surface),
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(saga) = editor.document.saga().filter(|_| !editor.table.is_hidden).cloned() else { return };
    let program =
        editor.table.program.take().filter(|it| Arc::ptr_eq(&it.saga, &saga)).unwrap_or_else(|| Program::new(&saga));
    let widest = |names: Vec<&String>, most| {
        names.into_iter().map(|name| text::width(name, text::CAPTION)).max().unwrap_or(0).clamp(50, most) as f32 + 10.0
    };
    let margins = vec2(
        widest(program.events.iter().map(|it| &it.name).collect(), LONGEST_EVENT),
        widest(program.states.iter().map(|it| &it.name).collect(), LONGEST_STATE),
    );
    let most = (ui.available_width() * 0.5).max(200.0);
    let wanted = (margins.x + CELL * program.states.len() as f32 + 34.0).clamp(260.0, 460.0).min(most);
    Panel::left(Id::unique("table").with(wanted as i32))
        .default_size(wanted)
        .size_range(200.0..=most)
        .frame(theme::panel(ui, 12, 10))
        .show(ui, |ui| {
            let found = heading(ui, editor, &program);
            ScrollArea::both()
                .id_salt(editor.salt)
                .auto_shrink(false)
                .show(ui, |ui| grid(ui, editor, &program, margins, found));
        });
    editor.table.program = Some(program);
}

fn heading(ui: &mut Ui, editor: &mut Editor, program: &Program) -> Option<(StateIndex, EventIndex)> {
    let table = &mut editor.table;
    widgets::from_right(ui, |ui| {
        table.is_hidden = widgets::sign(ui, "×", tr!(ui, "hide-the-table")).clicked();
        ui.add(widgets::line_edit(&mut table.search).hint_text(tr!(ui, "search-or-paste-an-exception")))
            .accessible_name(tr!(ui, "search-the-table"));
    });
    let found = cell_in(program, &table.search);
    match found {
        Some((state, event)) => _ = widgets::hint(ui, words(program, state, event)),
        None if is_exception(&table.search) => _ = widgets::hint(ui, tr!(ui, "this-saga-does-not")),
        None => {}
    }
    Panel::bottom("legend").frame(theme::panel(ui, 0, 2)).show_separator_line(false).show(ui, |ui| {
        widgets::hint(
            ui,
            Cell::ALL.map(|cell| format!("{}\u{a0}{}", look(cell).0, cell.label().replace(' ', "\u{a0}"))).join("   "),
        )
    });
    found
}

fn words(program: &Program, state: StateIndex, event: EventIndex) -> String {
    let remark = match program.reaction(state, event) {
        Reaction::Handles(holder, _) | Reaction::Ignores { state: holder, .. } if holder != state => {
            tr!(ui, "cell-by-parent", state = program.states[holder].name)
        }
        Reaction::Handles(_, list) if list.iter().all(|op| op.is_built_in()) => tr!(ui, "cell-built-in").into(),
        Reaction::Ignores { is_filtered: true, .. } => tr!(ui, "if-its-filter-holds").into(),
        Reaction::Faults if state == 0 => tr!(ui, "or-finds-no-instance").into(),
        Reaction::Faults if program.ignores_unhandled.is_some() => tr!(ui, "unless-the-setting-for-unhandled").into(),
        _ => String::new(),
    };
    tr!(
        ui,
        "cell-in-words",
        event = program.events[event].name,
        state = program.states[state].name,
        cell = Cell::of(program, state, event).label(),
        remark = remark
    )
}

fn grid(
    ui: &mut Ui,
    editor: &mut Editor,
    program: &Program,
    margins: eframe::egui::Vec2,
    found: Option<(StateIndex, EventIndex)>,
) {
    let wanted = editor.table.search.trim().to_lowercase();
    let narrowed = |all: Vec<(usize, &String)>| {
        let matching: Vec<usize> =
            all.iter().filter(|(_, name)| name.to_lowercase().contains(&wanted)).map(|(index, _)| *index).collect();
        if matching.is_empty() { all.into_iter().map(|(index, _)| index).collect() } else { matching }
    };
    let states = narrowed(program.states.iter().map(|it| &it.name).enumerate().collect());
    let events = program.events.iter().enumerate().filter(|(_, it)| !matches!(it.kind, EventKind::AnyTimer(_)));
    let events = narrowed(events.map(|(index, it)| (index, &it.name)).collect());
    if events.is_empty() {
        widgets::hint(ui, tr!(ui, "once-the-saga-has"));
        return;
    }
    let (area, _) =
        ui.allocate_exact_size(margins + vec2(states.len() as f32, events.len() as f32) * CELL, Sense::hover());
    let place = |column: usize, row: usize| {
        Rect::from_min_size(area.min + margins + vec2(column as f32, row as f32) * CELL, vec2(CELL, CELL))
    };
    let (visible, font) = (ui.clip_rect(), theme::font(text::CAPTION, 1.0));
    let position = found.and_then(|(state, event)| {
        states.iter().position(|it| *it == state).zip(events.iter().position(|it| *it == event))
    });
    if std::mem::replace(&mut editor.table.shown_for, wanted.clone()) != wanted
        && let Some((column, row)) = position
    {
        ui.scroll_to_rect(place(column, row), None);
        editor.jump_to(program.states[states[column]].key);
    }
    let current =
        editor.session.as_ref().filter(|_| editor.mode == Mode::Simulate).and_then(|session| session.current_node());
    let reached = reached_faults(editor.findings(), program);
    let columns: Vec<_> = states
        .iter()
        .enumerate()
        .filter(|(column, _)| visible.x_range().intersects(place(*column, 0).x_range()))
        .collect();
    for &(column, state) in &columns {
        let (code, cell) = (&program.states[*state], place(column, 0));
        let colour = if current == Some(code.key) {
            colours(ui).live
        } else if editor.selection.contains(&code.key) {
            colours(ui).accent
        } else {
            colours(ui).text
        };
        let galley = ui.painter().layout_no_wrap(
            text::fit_both_ends(&code.name, text::CAPTION, LONGEST_STATE),
            font.clone(),
            colour,
        );
        ui.painter().add(
            TextShape::new(pos2(cell.center().x - galley.size().y / 2.0, cell.top() - 5.0), galley, colour)
                .with_angle(-FRAC_PI_2),
        );
        label(
            ui,
            editor,
            cell.with_min_y(area.top()).with_max_y(cell.top()),
            code.key,
            tr!(ui, "state-named", name = code.name),
        );
    }
    for (row, event) in
        events.iter().enumerate().filter(|(row, _)| visible.y_range().intersects(place(0, *row).y_range()))
    {
        let (code, cell) = (&program.events[*event], place(0, row));
        let colour = if editor.selection.contains(&code.key) { colours(ui).accent } else { colours(ui).text };
        ui.painter().text(
            pos2(area.left(), cell.center().y),
            Align2::LEFT_CENTER,
            text::fit_both_ends(&code.name, text::CAPTION, LONGEST_EVENT),
            font.clone(),
            colour,
        );
        label(
            ui,
            editor,
            cell.with_min_x(area.left()).with_max_x(cell.left()),
            code.key,
            tr!(ui, "event-named", name = code.name),
        );
        for &(column, state) in &columns {
            let outline = if found == Some((*state, *event)) {
                Some(colours(ui).error)
            } else {
                (current == Some(program.states[*state].key)).then_some(colours(ui).live)
            };
            let response = paint_cell(ui, place(column, row), program, (*state, *event), outline);
            if let Some(severity) = reached.get(&(*state, *event)) {
                widgets::paint_badge(ui.painter(), place(column, row).right_top() + vec2(-5.0, 5.0), 5.0, *severity);
            }
            Popup::menu(&response).show(|ui| menu(ui, editor, program, *state, *event));
        }
    }
}

fn label(ui: &Ui, editor: &mut Editor, rect: Rect, key: Key, name: String) {
    let response = ui.interact(rect, Id::unique("table label").with(&name), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    if response.on_hover_text(&name).clicked() {
        editor.jump_to(key);
    }
}

fn paint_cell(
    ui: &Ui,
    rect: Rect,
    program: &Program,
    (state, event): (StateIndex, EventIndex),
    outline: Option<Color32>,
) -> Response {
    let response = ui.interact(rect, Id::unique("cell").with((state, event)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, words(program, state, event)));
    let (sign, colour, wash) = match (look(Cell::of(program, state, event)), program.reaction(state, event)) {
        // The card has no row for it.
        ((sign, ..), Reaction::Handles(_, list)) if list.iter().all(|op| op.is_built_in()) => {
            (sign, colours(ui).wire, colours(ui).surface)
        }
        (look, _) => look,
    };
    let border = outline.or((response.hovered() || response.has_focus()).then_some(colours(ui).accent));
    ui.painter().rect(
        rect.shrink(1.0),
        4,
        wash,
        Stroke::new(if outline == Some(colours(ui).error) { 2.5 } else { 1.0 }, border.unwrap_or(colours(ui).line)),
        StrokeKind::Inside,
    );
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign, theme::font(text::CAPTION, 1.0), colour);
    response.on_hover_ui(|ui| _ = ui.label(words(program, state, event)))
}

fn menu(ui: &mut Ui, editor: &mut Editor, program: &Program, state: StateIndex, event: EventIndex) {
    let (now, names) = (Cell::of(program, state, event), (&program.states[state].name, &program.events[event].name));
    ui.label(widgets::muted(ui, tr!(ui, "event-in-states", event = names.1, states = names.0)));
    let handler = |program: &Program| match program.reaction(state, event) {
        Reaction::Handles(_, list) => list.iter().rfind(|op| !op.is_built_in()).or(list.first()).map(|op| op.statement),
        Reaction::Ignores { by, .. } => Some(by),
        Reaction::Faults => None,
    };
    for cell in Cell::ALL {
        let title = format!("{}  {}", look(cell).0, crate::saga::words::capitalised(cell.label()));
        if ui.add(Button::new(title).selected(cell == now)).clicked() && cell != now {
            let edit = Edit::SetCell { state: names.0.clone(), event: names.1.clone(), cell };
            match edit.applied_to(&program.saga).map(|saga: Saga| Program::new(&Arc::new(saga))) {
                Ok(after) if Cell::of(&after, state, event) == cell => {
                    editor.edit(edit);
                    editor.selection =
                        editor.document.saga().and_then(|saga| handler(&Program::new(saga))).into_iter().collect();
                }
                _ => editor.say(tr!(ui, "a-parent-state-a-composite")),
            }
        }
    }
    if let Some(key) = handler(program)
        && ui.button(tr!(ui, "edit-in-the-inspector")).clicked()
    {
        editor.mode = Mode::Design;
        editor.jump_to(key);
    }
}

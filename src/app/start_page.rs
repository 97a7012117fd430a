//! What the window shows when no document is open.

use eframe::egui::{
    Button, CentralPanel, FontId, Frame, Label, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, WidgetInfo, vec2,
};

use super::theme::colours;
use super::{theme, widgets};
use crate::base::message::{HasLanguage, Id, message, tr};
use crate::editor::workspace::PRODUCT_NAME;
use crate::editor::{Command, Workspace};
use crate::kinds::{self, KINDS};
use crate::project::files;

const WIDTH: f32 = 820.0;
/// Of the page without recent files, to centre it.
const HEIGHT: f32 = 640.0;
const TILES_ACROSS: usize = 4;
const TILE_HEIGHT: f32 = 100.0;

pub fn show(ui: &mut Ui, workspace: &mut Workspace, commands: &mut Vec<Command>) {
    CentralPanel::default().frame(Frame::new().fill(colours(ui).canvas)).show(ui, |ui| {
        let all = ui.max_rect();
        let top = all.top() + ((all.height() - HEIGHT) * 0.4).max(16.0);
        let half = WIDTH.min(all.width() - 32.0) / 2.0;
        let column = Rect::from_x_y_ranges(all.center().x - half..=all.center().x + half, top..=all.bottom());
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ScrollArea::vertical().show(ui, |ui| contents(ui, workspace, commands))
        });
    });
}

fn contents(ui: &mut Ui, workspace: &mut Workspace, commands: &mut Vec<Command>) {
    ui.label(RichText::new(PRODUCT_NAME).font(theme::bold(32.0)));
    ui.label(RichText::new(tr!(ui, "start-page-tagline")).size(16.0).color(colours(ui).muted));
    ui.add_space(18.0);
    ui.horizontal(|ui| {
        for command in KINDS.map(Command::New).into_iter().chain([Command::Open]) {
            let label = command.label(ui.language());
            let button = if command == Command::Open { Button::new(label) } else { widgets::primary(ui, label) };
            if ui.add_sized([130.0, 34.0], button).clicked() {
                commands.push(command);
            }
        }
    });
    widgets::hint(ui, tr!(ui, "start-page-drop-hint"));
    ui.add_space(18.0);
    recent_files(ui, workspace);
    widgets::section(ui, tr!(ui, "start-page-templates"));
    if let Some(template) = tiles(ui, kinds::templates().map(|template| (template, template.title))) {
        workspace.open_template(template);
    }
    widgets::section(ui, tr!(ui, "samples"));
    if let Some(sample) = tiles(ui, kinds::samples().map(|sample| (sample, sample.title))) {
        workspace.open_sample(sample);
    }
}

fn recent_files(ui: &mut Ui, workspace: &mut Workspace) {
    let recent: Vec<_> = workspace.settings().recent.iter().take(5).cloned().collect();
    if !recent.is_empty() {
        widgets::section(ui, tr!(ui, "recent-files"));
    }
    for path in recent {
        ui.horizontal(|ui| {
            if ui.link(files::name(&path)).clicked() {
                workspace.open(&path);
            }
            ui.add(Label::new(widgets::muted(ui, path.parent().unwrap_or(&path).display().to_string())).truncate());
        });
        ui.add_space(-6.0);
    }
}

/// Takes each item with its title, and gives the one that was clicked.
fn tiles<T: Copy>(ui: &mut Ui, items: impl Iterator<Item = (T, Id)>) -> Option<T> {
    let gap = ui.spacing().item_spacing.x;
    let width = ((ui.available_width() + gap) / TILES_ACROSS as f32 - gap).floor();
    let mut clicked = None;
    for row in Vec::from_iter(items).chunks(TILES_ACROSS) {
        ui.horizontal(|ui| {
            for (item, title) in row {
                if tile(ui, *title, width) {
                    clicked = Some(*item);
                }
            }
        });
    }
    clicked
}

/// Whether it was clicked. The detail of the title describes it.
fn tile(ui: &mut Ui, title: Id, width: f32) -> bool {
    let description = ui.language().detail(&message!(title)).unwrap_or_default();
    let title = ui.language().label(title);
    let (rect, response) = ui.allocate_exact_size(vec2(width, TILE_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
    let border = if response.hovered() || response.has_focus() { colours(ui).accent } else { colours(ui).line };
    ui.painter().rect(rect, 8, colours(ui).surface, Stroke::new(1.0, border), StrokeKind::Inside);
    let mut corner = rect.left_top() + vec2(14.0, 11.0);
    let lines = [
        (title.to_owned(), theme::bold(14.5), colours(ui).text),
        (description, FontId::proportional(theme::SMALL), colours(ui).muted),
    ];
    for (text, font, colour) in lines {
        let galley = ui.painter().layout(text, font, colour, width - 24.0);
        let height = galley.size().y;
        ui.painter().galley(corner, galley, colour);
        corner.y += height + 2.0;
    }
    response.clicked()
}

//! What the window shows when no document is open.

use eframe::egui::{
    Align2, Button, CentralPanel, FontId, Frame, Label, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind,
    Ui, UiBuilder, WidgetInfo, vec2,
};

use super::theme::colours;
use super::{theme, widgets};
use crate::base::message::{HasLanguage, message, tr};
use crate::editor::workspace::PRODUCT_NAME;
use crate::editor::{Command, Workspace};
use crate::kinds::{self, KINDS, Sample};
use crate::project::files;

const WIDTH: f32 = 660.0;

pub fn show(ui: &mut Ui, workspace: &mut Workspace, commands: &mut Vec<Command>) {
    CentralPanel::default().frame(Frame::new().fill(colours(ui).canvas)).show(ui, |ui| {
        let all = ui.max_rect();
        let top = all.top() + ((all.height() - 620.0) * 0.4).max(16.0);
        let column =
            Rect::from_x_y_ranges(all.center().x - WIDTH / 2.0..=all.center().x + WIDTH / 2.0, top..=all.bottom());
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
    widgets::section(ui, tr!(ui, "samples"));
    for pair in Vec::from_iter(kinds::samples()).chunks(2) {
        ui.horizontal(|ui| {
            for sample in pair {
                if tile(ui, sample) {
                    workspace.open_sample(sample);
                }
            }
        });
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

/// Whether it was clicked.
fn tile(ui: &mut Ui, sample: &Sample) -> bool {
    let title = ui.language().label(sample.title);
    let description = ui.language().detail(&message!(sample.title)).unwrap_or_default();
    let (rect, response) =
        ui.allocate_exact_size(vec2((WIDTH - ui.spacing().item_spacing.x) / 2.0, 74.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
    let border = if response.hovered() || response.has_focus() { colours(ui).accent } else { colours(ui).line };
    ui.painter().rect(rect, 8, colours(ui).surface, Stroke::new(1.0, border), StrokeKind::Inside);
    let write = |y, text, font, colour| {
        ui.painter().text(rect.left_top() + vec2(16.0, y), Align2::LEFT_CENTER, text, font, colour)
    };
    write(25.0, title, theme::bold(15.0), colours(ui).text);
    write(49.0, &description, FontId::proportional(13.0), colours(ui).muted);
    response.clicked()
}

//! What the window shows when no document is open.

use eframe::egui::{
    Align2, Button, CentralPanel, FontId, Frame, Label, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind,
    Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use super::command::Command;
use super::theme::colours;
use super::{App, NAME, theme, widgets};
use crate::base::message::{message, tr};

pub struct Sample {
    pub file: &'static str,
    /// Of a message: the title, with what the sample shows as its detail.
    id: &'static str,
    pub text: &'static str,
    pub scenarios: &'static str,
}

macro_rules! sample {
    ($file:literal, $extension:literal) => {
        Sample {
            file: concat!($file, $extension),
            id: concat!("sample-", $file),
            text: include_str!(concat!("../../samples/", $file, $extension)),
            scenarios: include_str!(concat!("../../samples/", $file, ".scenarios.json")),
        }
    };
}

pub const SAMPLES: [Sample; 7] = [
    sample!("leave-request", ".xml"),
    sample!("document-routing", ".xml"),
    sample!("insurance-claim", ".xml"),
    sample!("mortgage", ".xml"),
    sample!("order-mistaken", ".saga.json"),
    sample!("order", ".saga.json"),
    sample!("trip", ".saga.json"),
];

const WIDTH: f32 = 660.0;

pub fn show(ui: &mut Ui, app: &mut App) {
    CentralPanel::default().frame(Frame::new().fill(colours().canvas)).show(ui, |ui| {
        let all = ui.max_rect();
        let column = Rect::from_min_max(
            pos2(all.center().x - WIDTH / 2.0, all.top() + ((all.height() - 620.0) * 0.4).max(16.0)),
            pos2(all.center().x + WIDTH / 2.0, all.bottom()),
        );
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ScrollArea::vertical().show(ui, |ui| contents(ui, app))
        });
    });
}

fn contents(ui: &mut Ui, app: &mut App) {
    ui.label(RichText::new(NAME).font(theme::bold(32.0)));
    ui.label(RichText::new(tr!(ui, "draw-a-workflow-or-a-saga")).size(16.0).color(colours().muted));
    ui.add_space(18.0);
    ui.horizontal(|ui| {
        for (command, button) in [
            (Command::New, widgets::primary(tr!(ui, "new-workflow"))),
            (Command::NewSaga, widgets::primary(tr!(ui, "new-saga"))),
            (Command::Open, Button::new(tr!(ui, "open-ask"))),
        ] {
            app.commands.extend(ui.add_sized([130.0, 34.0], button).clicked().then_some(command));
        }
    });
    widgets::hint(ui, tr!(ui, "you-can-also-drop"));
    ui.add_space(18.0);
    recent_files(ui, app);
    widgets::section(ui, tr!(ui, "samples"));
    for pair in SAMPLES.chunks(2) {
        ui.horizontal(|ui| {
            for sample in pair {
                if tile(ui, sample) {
                    app.open_sample(sample);
                }
            }
        });
    }
}

fn recent_files(ui: &mut Ui, app: &mut App) {
    let recent: Vec<_> = app.store.settings.recent.iter().take(5).cloned().collect();
    if !recent.is_empty() {
        widgets::section(ui, tr!(ui, "recent-files"));
    }
    for path in recent {
        ui.horizontal(|ui| {
            if ui.link(path.file_name().unwrap_or_default().to_string_lossy()).clicked() {
                app.open(&path);
            }
            ui.add(Label::new(widgets::muted(path.parent().unwrap_or(&path).display().to_string())).truncate());
        });
        ui.add_space(-6.0);
    }
}

fn tile(ui: &mut Ui, sample: &Sample) -> bool {
    let words = message!(sample.id);
    let (title, shows) = (words.title(), words.detail().unwrap_or_default());
    let (rect, response) =
        ui.allocate_exact_size(vec2((WIDTH - ui.spacing().item_spacing.x) / 2.0, 74.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &title));
    let border = if response.hovered() || response.has_focus() { colours().accent } else { colours().line };
    ui.painter().rect(rect, 8, colours().surface, Stroke::new(1.0, border), StrokeKind::Inside);
    ui.painter().text(
        rect.left_top() + vec2(16.0, 25.0),
        Align2::LEFT_CENTER,
        title,
        theme::bold(15.0),
        colours().text,
    );
    ui.painter().text(
        rect.left_top() + vec2(16.0, 49.0),
        Align2::LEFT_CENTER,
        shows,
        FontId::proportional(13.0),
        colours().muted,
    );
    response.clicked()
}

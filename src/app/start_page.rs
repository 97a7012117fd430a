//! What the window shows when no document is open.

use eframe::egui::{
    Align2, Button, CentralPanel, FontId, Frame, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, WidgetInfo, pos2, vec2,
};

use super::command::Command;
use super::theme::colours;
use super::{App, NAME, theme, widgets};

pub struct Sample {
    pub file: &'static str,
    title: &'static str,
    shows: &'static str,
    pub text: &'static str,
    pub scenarios: &'static str,
}

macro_rules! sample {
    ($file:literal, $extension:literal, $title:literal, $shows:literal) => {
        Sample {
            file: concat!($file, $extension),
            title: $title,
            shows: $shows,
            text: include_str!(concat!("../../samples/", $file, $extension)),
            scenarios: include_str!(concat!("../../samples/", $file, ".scenarios.json")),
        }
    };
}

pub const SAMPLES: [Sample; 7] = [
    sample!("leave-request", ".xml", "请假申请", "Leave request: owners, and a rule on the days"),
    sample!("document-routing", ".xml", "公文流转", "Document routing: 会签, 退回 and 取回"),
    sample!("insurance-claim", ".xml", "Insurance claim", "Automatic triage and an application's class"),
    sample!("mortgage", ".xml", "Mortgage", "Three checks in parallel, and a join"),
    sample!("order-mistaken", ".saga.json", "Order saga, with mistakes", "It publishes its own results, and faults"),
    sample!("order", ".saga.json", "Order saga, mended", "Cancellation, refunds, timeouts, duplicates"),
    sample!("trip", ".saga.json", "Trip booking saga", "Three bookings, and compensation"),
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
    ui.label(
        RichText::new("Draw a workflow or a saga, see what is wrong with it, and step through a case.")
            .size(16.0)
            .color(colours().muted),
    );
    ui.add_space(18.0);
    ui.horizontal(|ui| {
        for (command, button) in [
            (Command::New, widgets::primary("New workflow")),
            (Command::NewSaga, widgets::primary("New saga")),
            (Command::Open, Button::new("Open…")),
        ] {
            app.commands.extend(ui.add_sized([130.0, 34.0], button).clicked().then_some(command));
        }
    });
    widgets::hint(ui, "You can also drop a file on this window, or paste XML, a spec or C# into it.");
    ui.add_space(18.0);
    widgets::section(ui, "Samples");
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

fn tile(ui: &mut Ui, sample: &Sample) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2((WIDTH - ui.spacing().item_spacing.x) / 2.0, 74.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, sample.title));
    let border = if response.hovered() || response.has_focus() { colours().accent } else { colours().line };
    ui.painter().rect(rect, 8, colours().surface, Stroke::new(1.0, border), StrokeKind::Inside);
    ui.painter().text(
        rect.left_top() + vec2(16.0, 25.0),
        Align2::LEFT_CENTER,
        sample.title,
        theme::bold(15.0),
        colours().text,
    );
    ui.painter().text(
        rect.left_top() + vec2(16.0, 49.0),
        Align2::LEFT_CENTER,
        sample.shows,
        FontId::proportional(13.0),
        colours().muted,
    );
    response.clicked()
}

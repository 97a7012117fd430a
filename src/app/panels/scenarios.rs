//! The saved runs, each with its verdict. While this tab is open the canvas shades what they cover.

use eframe::egui::{Button, Label, Panel, Popup, RichText, ScrollArea, Ui};

use crate::app::command::Command;
use crate::app::editor::Editor;
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::document::Verdict;
use crate::message::tr;

const ROW_HEIGHT: f32 = 30.0;

#[derive(Clone, Copy)]
enum Wish {
    Play,
    Accept,
    Delete,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    let design = editor.document.design();
    let results = editor.shelf.results(&design);
    let (count, failed) =
        (results.verdicts.len(), results.verdicts.iter().filter(|verdict| verdict.failure.is_some()).count());
    let summary = match count {
        0 => tr!("no-scenarios-yet-save").to_owned(),
        _ => tr!(
            "passed-failed-they-cover",
            passed = count - failed,
            coverage = design.coverage_summary(&results.coverage),
            failed = failed
        ),
    };
    Panel::top("scenario tools").frame(theme::panel(18, 6)).show_separator_line(false).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            Command::RunScenarios.button(ui, Button::new(tr!("run-all")), editor, commands);
            let label = if editor.generating.is_some() { tr!("generating") } else { tr!("generate") };
            Command::GenerateScenarios.button(ui, Button::new(label), editor, commands);
            if editor.shelf.can_restore() && ui.button(tr!("undo-delete")).clicked() {
                editor.shelf.restore(editor.document.path());
            }
            let text = editor
                .shelf
                .trouble
                .as_ref()
                .map_or_else(|| widgets::muted(summary), |trouble| widgets::muted(trouble).color(colours().error));
            widgets::rest(ui, |ui| ui.add(Label::new(text).truncate()));
        });
    });

    let mut wish = None;
    let verdicts = &editor.shelf.results(&design).verdicts;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, verdicts.len(), |ui, shown| {
        for index in shown {
            let wished =
                ui.push_id(index, |ui| theme::panel(18, 2).show(ui, |ui| row(ui, &verdicts[index])).inner).inner;
            wish = wish.or(wished.map(|wished| (index, wished)));
        }
    });
    match wish {
        Some((index, Wish::Play)) => {
            let story = editor.shelf.runs()[index].clone();
            editor.simulate().play(&story.plain_events().cloned().collect::<Vec<_>>(), None);
        }
        Some((index, Wish::Accept)) => editor.shelf.change(editor.document.path(), |runs| {
            runs[index] = design.play(&runs[index..=index], &mut Default::default()).remove(0)
        }),
        Some((index, Wish::Delete)) => editor.shelf.delete(editor.document.path(), index),
        None => {}
    }
}

fn row(ui: &mut Ui, Verdict { title, failure }: &Verdict) -> Option<Wish> {
    widgets::from_right(ui, |ui| {
        let menu = Popup::menu(&widgets::sign(ui, "▼", &tr!("more-for-scenario", title = title))).show(|ui| {
            let accepts = ui
                .add_enabled(failure.is_some(), Button::new(tr!("expect-what-happens-now")))
                .clicked()
                .then_some(Wish::Accept);
            ui.button(tr!("delete-this-scenario")).clicked().then_some(Wish::Delete).or(accepts)
        });
        let plays = ui
            .add(widgets::quiet(RichText::new(tr!("play")).color(colours().accent)))
            .accessible_name(tr!("play-named", title = title))
            .clicked();
        widgets::rest(ui, |ui| {
            ui.label(if failure.is_some() {
                widgets::bold(tr!("verdict-failed")).color(colours().error)
            } else {
                widgets::bold(tr!("verdict-passed")).color(colours().live)
            });
            ui.add(Label::new(format!("{title:.70}")).truncate());
            failure.iter().for_each(|failure| _ = ui.add(Label::new(widgets::muted(failure)).truncate()));
        });
        plays.then_some(Wish::Play).or(menu.and_then(|menu| menu.inner))
    })
}

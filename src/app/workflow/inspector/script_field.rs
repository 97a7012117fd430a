//! A field for BeanShell that marks a syntax error.

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Stroke, TextBuffer, TextEdit, TextStyle, Ui};

use crate::app::inspector::fields;
use crate::app::theme::colours;
use crate::app::widgets;
use crate::base::message::tr;
use crate::script::Script;
use crate::workflow::catalog::Role;

pub fn show(ui: &mut Ui, script: &mut String, role: Role) {
    // The space that indents a script in the file is kept, but is no part of what the user edits.
    let start = script.len() - script.trim_start().len();
    let code = start..script.trim_end().len().max(start);
    let example = match role {
        Role::Condition => "transientVars.get(\"days\") > 3",
        Role::Function => "propertySet.setString(\"approver\", context.getCaller());",
        Role::Validator => "transientVars.get(\"reason\") == null ? \"Give a reason\" : null",
        Role::Register => "context.getCaller()",
    };
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = highlighted(ui, text.as_str());
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let (response, typed) = widgets::draft(ui, "script", &script[code.clone()], |ui, id, text| {
        ui.add(editor(text).id(id).hint_text(example).layouter(&mut layouter)).accessible_name(tr!(ui, "script"))
    });
    if let Err(error) = Script::parse(&typed) {
        let line = typed[..error.span.start].matches('\n').count() + 1;
        fields::error(ui, tr!(ui, "line", line = line, error = error));
    }
    if response.changed() {
        script.replace_range(code, typed.trim());
    }
}

pub fn editor(script: &mut String) -> TextEdit<'_> {
    TextEdit::multiline(script).font(TextStyle::Monospace).desired_rows(2).desired_width(f32::INFINITY)
}

fn highlighted(ui: &Ui, source: &str) -> LayoutJob {
    let colours = colours(ui);
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), colours.text);
    let underline = Stroke::new(1.5, colours.error);
    let wrong = TextFormat { color: colours.error, background: colours.error_wash, underline, ..plain.clone() };
    let span = Script::parse(source).err().map_or(0..0, |error| error.span);
    let mut job = LayoutJob::default();
    job.append(&source[..span.start], 0.0, plain.clone());
    job.append(&source[span.clone()], 0.0, wrong);
    job.append(&source[span.end..], 0.0, plain);
    job
}

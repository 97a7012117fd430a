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
        let field = TextEdit::multiline(text)
            .id(id)
            .font(TextStyle::Monospace)
            .desired_rows(2)
            .desired_width(f32::INFINITY)
            .hint_text(example);
        ui.add(field.layouter(&mut layouter)).accessible_name(tr!(ui, "script"))
    });
    if let Err(error) = Script::parse(&typed) {
        let line = typed[..error.span.start].matches('\n').count() + 1;
        fields::error(ui, tr!(ui, "line", line = line, error = error));
    }
    if response.changed() {
        script.replace_range(code, typed.trim());
    }
}

fn highlighted(ui: &Ui, source: &str) -> LayoutJob {
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), colours(ui).text);
    let wrong = TextFormat {
        color: colours(ui).error,
        background: colours(ui).error_wash,
        underline: Stroke::new(1.5, colours(ui).error),
        ..plain.clone()
    };
    let span = Script::parse(source).err().map_or(0..0, |error| error.span);
    let mut job = LayoutJob::default();
    for (part, format) in
        [(&source[..span.start], &plain), (&source[span.clone()], &wrong), (&source[span.end..], &plain)]
    {
        job.append(part, 0.0, format.clone());
    }
    job
}

//! One condition, function, validator or register, with plain fields for the common kinds.

use eframe::egui::{Label, Ui};

use super::{Form, outcome, pairs, script_field};
use crate::app::inspector::fields::{self, ListAction};
use crate::app::{theme, widgets};
use crate::base::message::{Message, message, tr};
use crate::script::Op;
use crate::workflow::builtin::{Builtin, Scope};
use crate::workflow::catalog::{Catalog, Role};
use crate::workflow::comparison::{Comparison, OPERATORS, Store, typed_value};
use crate::workflow::simulation::Simulator;
use crate::workflow::{Call, Pair, UNDERWAY, Workflow, describe};

/// A common kind of call, which has fields of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Template {
    Compare(Store),
    Builtin(Builtin),
    Script,
    /// A class of the application, or any other type of call.
    Other,
}

impl Template {
    pub fn all_for(role: Role) -> &'static [Template] {
        use Template::{Compare, Other, Script};
        match role {
            Role::Condition => &[
                Compare(Store::Input),
                Compare(Store::CaseData),
                Template::Builtin(Builtin::Status),
                Template::Builtin(Builtin::IsOwner),
                Template::Builtin(Builtin::IsNotOwner),
                Template::Builtin(Builtin::InGroup),
                Script,
                Other,
            ],
            Role::Function => {
                &[Script, Template::Builtin(Builtin::Caller), Template::Builtin(Builtin::MostRecentOwner), Other]
            }
            Role::Validator | Role::Register => &[Script, Other],
        }
    }

    pub fn label(self) -> Message {
        match self {
            Template::Compare(Store::Input) => message!("operand-input"),
            Template::Compare(Store::CaseData) => message!("case-data"),
            Template::Builtin(Builtin::Status) => message!("kind-status"),
            Template::Builtin(Builtin::IsOwner) => message!("caller-is-the-owner"),
            Template::Builtin(Builtin::IsNotOwner) => message!("caller-is-not-the-owner"),
            Template::Builtin(Builtin::InGroup) => message!("caller-is-in-a-group"),
            Template::Builtin(Builtin::Caller) => message!("set-caller"),
            Template::Builtin(Builtin::MostRecentOwner) => message!("set-most-recent-owner"),
            Template::Script => message!("call-script"),
            Template::Other => message!("application-code"),
        }
    }

    pub fn new_call(self, workflow: &Workflow, role: Role) -> Call {
        let first_step = workflow.steps.first().map_or(1, |step| step.id);
        match self {
            Template::Compare(store) => {
                let comparison = Comparison { store, name: "amount".into(), op: Op::Greater, value: "0".into() };
                Call::of_script(&comparison.script())
            }
            Template::Builtin(Builtin::Status) => Builtin::Status.call().with("status", UNDERWAY).with("stepId", "-1"),
            Template::Builtin(it @ (Builtin::IsOwner | Builtin::IsNotOwner)) => it.call().with("stepId", "-1"),
            Template::Builtin(Builtin::InGroup) => Builtin::InGroup.call().with("group", "managers"),
            Template::Builtin(Builtin::Caller) => Builtin::Caller.call(),
            Template::Builtin(it @ Builtin::MostRecentOwner) => it.call().with("stepId", &first_step.to_string()),
            Template::Script => Call::of_script(if role == Role::Condition { "true" } else { "" }),
            Template::Other => Call::of_class(""),
        }
    }

    /// The args that its plain fields edit.
    fn has_field_for(self, arg: &Pair) -> bool {
        match self {
            Template::Compare(_) | Template::Script => arg.name == "script",
            Template::Builtin(_) => matches!(arg.name.as_str(), "class.name" | "status" | "stepId" | "group"),
            Template::Other => matches!(arg.name.as_str(), "class.name" | "script"),
        }
    }
}

fn noun(ui: &Ui, role: Role) -> &'static str {
    match role {
        Role::Condition => tr!(ui, "condition"),
        Role::Function => tr!(ui, "function"),
        Role::Validator => tr!(ui, "validator"),
        Role::Register => tr!(ui, "register"),
    }
}

pub fn fold(ui: &mut Ui, form: &Form<'_>, title: &str, role: Role, calls: &mut Vec<Call>) {
    fields::fold(ui, title, calls.len(), |ui| {
        let can_move = calls.len() > 1;
        fields::list(ui, calls, |_, call| call.key, |ui, call| card(ui, form, role, call, can_move));
        if fields::add_button(ui, noun(ui, role)) {
            let variable = (role == Role::Register).then(|| format!("variable{}", calls.len() + 1));
            calls.push(Call { variable, ..Template::Script.new_call(form.model, role) });
        }
    });
}

pub fn card(ui: &mut Ui, form: &Form<'_>, role: Role, call: &mut Call, can_move: bool) -> Option<ListAction> {
    // Once the user writes code, the form must not switch to a template that the code happens to match.
    let pinned = ui.scope_id().with("writes code");
    let comparison = call.script().filter(|_| role == Role::Condition).and_then(Comparison::parse);
    let is_pinned = ui.data(|data| data.get_temp(pinned)) == Some(true);
    let templates = Template::all_for(role);
    let builtin = Builtin::of(call).filter(|builtin| !is_pinned && templates.contains(&Template::Builtin(*builtin)));
    let template = match (&comparison, builtin) {
        (Some(comparison), _) if !is_pinned => Template::Compare(comparison.store),
        (_, Some(builtin)) => Template::Builtin(builtin),
        _ if call.script().is_some() => Template::Script,
        _ => Template::Other,
    };
    let contents = |ui: &mut Ui| {
        let mut chosen = None;
        let action = fields::item_bar(ui, &noun(ui, role).to_lowercase(), can_move, |ui| {
            if role == Role::Condition {
                ui.checkbox(&mut call.negate, tr!(ui, "not")).on_hover_text(tr!(ui, "negate-condition"));
            }
            let choices = || templates.iter().map(|it| (*it, it.label())).collect();
            chosen = fields::choice(ui, noun(ui, role), template.label(), choices);
        });
        if role == Role::Register {
            fields::optional(ui, tr!(ui, "variable"), "", &mut call.variable);
        }
        match (template, comparison) {
            (Template::Compare(_), Some(comparison)) => compare(ui, form, call, comparison),
            (Template::Builtin(builtin), _) => builtin_fields(ui, form, call, builtin),
            (Template::Script, _) => arg(call, "script", |script| script_field::show(ui, script, role)),
            _ => application_code(ui, form, role, call),
        }
        details(ui, role, template, call);
        let writes_code = matches!(chosen.unwrap_or(template), Template::Script | Template::Other);
        ui.data_mut(|data| data.insert_temp(pinned, writes_code));
        let keeps_script = chosen == Some(Template::Script) && call.script().is_some();
        if let Some(chosen) = chosen.filter(|chosen| *chosen != template && !keeps_script) {
            let Call { kind, args, .. } = chosen.new_call(form.model, role);
            (call.kind, call.args) = (kind, args);
        }
        action
    };
    theme::card(ui, 7).show(ui, contents).inner
}

/// Edits one arg, adding it only once something is typed.
fn arg(call: &mut Call, name: &str, field: impl FnOnce(&mut String)) {
    if let Some(value) = fields::edited(call.arg(name).unwrap_or_default(), field) {
        call.set_arg(name, &value);
    }
}

fn compare(ui: &mut Ui, form: &Form<'_>, call: &mut Call, before: Comparison) {
    let mut comparison = before.clone();
    let inputs = (comparison.store == Store::Input).then_some(|| Simulator::new(form.model).input_names());
    fields::suggested(ui, tr!(ui, "named"), "", &mut comparison.name, inputs);
    ui.horizontal(|ui| {
        let count = if typed_value(&comparison.value).as_number().is_some() { OPERATORS.len() } else { 2 };
        let symbol = |op| describe::symbol(op).unwrap_or_default();
        let operators = || OPERATORS[..count].iter().map(|(op, _)| (*op, symbol(*op))).collect();
        let choose = |ui: &mut Ui| fields::choice(ui, tr!(ui, "operator"), symbol(comparison.op), operators);
        comparison.op = ui.allocate_ui([84.0, 26.0].into(), choose).inner.unwrap_or(comparison.op);
        // A half-typed number reads as text, which has no order, so the operator is kept while the field has the focus.
        let kept = ui.scope_id().with("operator");
        let response = widgets::text(ui, tr!(ui, "value"), tr!(ui, "comparison-value-hint"), &mut comparison.value);
        if response.has_focus() {
            comparison.op = ui.data_mut(|data| *data.get_temp_mut_or(kept, comparison.op));
        } else {
            ui.data_mut(|data| data.remove::<Op>(kept));
        }
    });
    if typed_value(&comparison.value).as_number().is_none() && comparison.op != Op::NotEqual {
        comparison.op = Op::Equal;
    }
    if comparison != before {
        call.set_arg("script", &comparison.script());
    }
}

fn builtin_fields(ui: &mut Ui, form: &Form<'_>, call: &mut Call, builtin: Builtin) {
    let workflow = form.model;
    match builtin {
        Builtin::Status => arg(call, "status", |status| {
            fields::suggested(ui, tr!(ui, "status-operator"), "", status, Some(|| outcome::statuses(workflow)))
        }),
        Builtin::InGroup => arg(call, "group", |group| fields::text(ui, tr!(ui, "group"), group)),
        Builtin::MostRecentOwner => arg(call, "stepId", |ids| fields::text(ui, tr!(ui, "call-step-ids-label"), ids)),
        Builtin::IsOwner | Builtin::IsNotOwner | Builtin::Caller => {}
    }
    if matches!(builtin, Builtin::Status | Builtin::IsOwner | Builtin::IsNotOwner) {
        let name = |id: i32| match Scope::parse(Some(&id.to_string())) {
            Scope::AnyStep => message!("any-current-step"),
            Scope::OwnStep => message!("this-step"),
            Scope::Step(id) => workflow.step(id).map_or(message!("missing"), describe::step) + format!(" ({id})"),
        };
        let current = name(call.arg("stepId").and_then(|id| id.parse().ok()).unwrap_or(0));
        let choices =
            || [-1, 0].into_iter().chain(workflow.steps.iter().map(|step| step.id)).map(|id| (id, name(id))).collect();
        if let Some(id) =
            widgets::row(ui, tr!(ui, "call-step-label"), |ui| fields::choice(ui, tr!(ui, "step"), current, choices))
        {
            call.set_arg("stepId", &id.to_string());
        }
    }
}

fn application_code(ui: &mut Ui, form: &Form<'_>, role: Role, call: &mut Call) {
    fields::text(ui, tr!(ui, "type"), &mut call.kind);
    if call.arg("script").is_some() {
        arg(call, "script", |script| _ = ui.add(script_field::editor(script)).accessible_name(tr!(ui, "script")));
        return pairs::show(ui, tr!(ui, "argument"), &mut call.args, |arg| arg.name != "script");
    }
    if call.class().is_some_and(|class| class.contains('.')) {
        ui.add(Label::new(widgets::bold(form.words(&describe::call(call)))).truncate());
    }
    let known = || {
        let of_folder = form.editor.catalog.as_ref().and_then(|catalog| catalog.downcast_ref::<Catalog>());
        let mut catalog = of_folder.cloned().unwrap_or_default();
        catalog.add(form.model);
        catalog.examples(role)
    };
    let chosen = widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let chosen = fields::menu(ui, tr!(ui, "catalog-hint"), known, describe::signature);
        let mut class = call.arg("class.name").unwrap_or_default().trim().to_owned();
        if widgets::text(ui, tr!(ui, "class"), "com.example.MyClass", &mut class).on_hover_text(&class).changed() {
            call.set_arg("class.name", &class);
        }
        chosen
    });
    if let Some(example) = chosen {
        (call.kind, call.name) = (example.kind, example.name);
        call.args = example.args.iter().map(|arg| Pair::new(&arg.name, &arg.value)).collect();
    }
    pairs::show(ui, tr!(ui, "argument"), &mut call.args, |arg| !Template::Other.has_field_for(arg));
}

fn details(ui: &mut Ui, role: Role, template: Template, call: &mut Call) {
    fields::fold(ui, tr!(ui, "details"), 0, |ui| {
        if role != Role::Register {
            fields::optional(ui, tr!(ui, "label"), tr!(ui, "optional-name"), &mut call.name);
        }
        fields::optional(ui, tr!(ui, "call-id-label"), tr!(ui, "optional"), &mut call.id);
        if template != Template::Other {
            fields::text(ui, tr!(ui, "type"), &mut call.kind);
            pairs::show(ui, tr!(ui, "argument"), &mut call.args, |arg| !template.has_field_for(arg));
        }
    });
}

//! One condition, function, validator or register, with plain fields for the common kinds.

use eframe::egui::{Label, TextEdit, TextStyle, Ui};

pub use crate::project::Role;

use super::fields::Shift;
use super::{Form, fields, script_field};
use crate::app::{theme, widgets};
use crate::base::message::tr;
use crate::project::Catalog;
use crate::script::Op;
use crate::workflow::builtin::{Builtin, Scope};
use crate::workflow::comparison::{Comparison, OPERATORS, Store, typed_value};
use crate::workflow::simulation::Simulator;
use crate::workflow::{Call, Pair, UNDERWAY, describe};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Compare(Store),
    Builtin(Builtin),
    Script,
    /// A class of the application, or any other type of call.
    Other,
}

impl Role {
    pub(super) fn kinds(self) -> &'static [Kind] {
        match self {
            Role::Condition => &[
                Kind::Compare(Store::Input),
                Kind::Compare(Store::CaseData),
                Kind::Builtin(Builtin::Status),
                Kind::Builtin(Builtin::IsOwner),
                Kind::Builtin(Builtin::IsNotOwner),
                Kind::Builtin(Builtin::InGroup),
                Kind::Script,
                Kind::Other,
            ],
            Role::Function => {
                &[Kind::Script, Kind::Builtin(Builtin::Caller), Kind::Builtin(Builtin::MostRecentOwner), Kind::Other]
            }
            Role::Validator | Role::Register => &[Kind::Script, Kind::Other],
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Role::Condition => tr!(ui, "condition"),
            Role::Function => tr!(ui, "function"),
            Role::Validator => tr!(ui, "validator"),
            Role::Register => tr!(ui, "register"),
        }
    }
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Kind::Compare(Store::Input) => tr!(ui, "an-input"),
            Kind::Compare(Store::CaseData) => tr!(ui, "case-data"),
            Kind::Builtin(Builtin::Status) => tr!(ui, "kind-status"),
            Kind::Builtin(Builtin::IsOwner) => tr!(ui, "caller-is-the-owner"),
            Kind::Builtin(Builtin::IsNotOwner) => tr!(ui, "caller-is-not-the-owner"),
            Kind::Builtin(Builtin::InGroup) => tr!(ui, "caller-is-in-a-group"),
            Kind::Builtin(Builtin::Caller) => tr!(ui, "set-caller"),
            Kind::Builtin(Builtin::MostRecentOwner) => tr!(ui, "set-most-recent-owner"),
            Kind::Script => tr!(ui, "a-script"),
            Kind::Other => tr!(ui, "application-code"),
        }
    }

    pub fn fresh(self, form: &Form<'_>, role: Role) -> Call {
        match self {
            Kind::Compare(store) => Call::of_script(
                &Comparison { store, name: "amount".into(), op: Op::Greater, value: "0".into() }.script(),
            ),
            Kind::Builtin(Builtin::Status) => Builtin::Status.call().with("status", UNDERWAY).with("stepId", "-1"),
            Kind::Builtin(builtin @ (Builtin::IsOwner | Builtin::IsNotOwner)) => builtin.call().with("stepId", "-1"),
            Kind::Builtin(Builtin::InGroup) => Builtin::InGroup.call().with("group", "managers"),
            Kind::Builtin(Builtin::Caller) => Builtin::Caller.call(),
            Kind::Builtin(Builtin::MostRecentOwner) => Builtin::MostRecentOwner
                .call()
                .with("stepId", &form.workflow.steps.first().map_or(1, |step| step.id).to_string()),
            Kind::Script => Call::of_script(if role == Role::Condition { "true" } else { "" }),
            Kind::Other => Call::of_class(""),
        }
    }

    /// The args that its plain fields edit.
    fn has_field_for(self, arg: &Pair) -> bool {
        match self {
            Kind::Compare(_) | Kind::Script => arg.name == "script",
            Kind::Builtin(_) => matches!(arg.name.as_str(), "class.name" | "status" | "stepId" | "group"),
            Kind::Other => matches!(arg.name.as_str(), "class.name" | "script"),
        }
    }
}

pub fn fold(ui: &mut Ui, form: &Form<'_>, title: &str, role: Role, calls: &mut Vec<Call>) {
    fields::fold(ui, title, calls.len(), |ui| {
        let can_move = calls.len() > 1;
        fields::list(ui, calls, |call| call.key, |ui, call| card(ui, form, role, call, can_move));
        let variable = (role == Role::Register).then(|| format!("variable{}", calls.len() + 1));
        calls.extend(fields::add_button(ui, role.noun()).then(|| Call { variable, ..Kind::Script.fresh(form, role) }));
    });
}

pub fn card(ui: &mut Ui, form: &Form<'_>, role: Role, call: &mut Call, can_move: bool) -> Option<Shift> {
    // Once the user has chosen to write code, the form must not change under their hands as the code comes to look simple.
    let pinned = ui.scope_id().with("pinned kind");
    let comparison = call.script().filter(|_| role == Role::Condition).and_then(Comparison::parse);
    let is_pinned = ui.data(|data| data.get_temp(pinned)) == Some(true);
    let kind = match (
        &comparison,
        Builtin::of(call).filter(|builtin| !is_pinned && role.kinds().contains(&Kind::Builtin(*builtin))),
    ) {
        (Some(comparison), _) if !is_pinned => Kind::Compare(comparison.store),
        (_, Some(builtin)) => Kind::Builtin(builtin),
        _ if call.script().is_some() => Kind::Script,
        _ => Kind::Other,
    };
    let contents = |ui: &mut Ui| {
        let mut chosen = None;
        let shift = fields::item_bar(ui, &role.noun().to_lowercase(), can_move, |ui| {
            if role == Role::Condition {
                ui.checkbox(&mut call.negate, tr!(ui, "not")).on_hover_text(tr!(ui, "turn-this-condition-round"));
            }
            chosen = fields::choice(ui, role.noun(), kind.label(), || {
                role.kinds().iter().map(|kind| (*kind, kind.label().to_owned())).collect()
            });
        });
        if role == Role::Register {
            fields::optional(ui, tr!(ui, "variable"), "", &mut call.variable);
        }
        match (kind, comparison) {
            (Kind::Compare(_), Some(comparison)) => compare(ui, form, call, comparison),
            (Kind::Builtin(builtin), _) => builtin_fields(ui, form, call, builtin),
            (Kind::Script, _) => arg(call, "script", |script| script_field::show(ui, script, role)),
            _ => application_code(ui, form, role, call),
        }
        details(ui, role, kind, call);
        let writes_code = matches!(chosen.unwrap_or(kind), Kind::Script | Kind::Other);
        ui.data_mut(|data| data.insert_temp(pinned, writes_code));
        if let Some(chosen) =
            chosen.filter(|chosen| *chosen != kind && !(*chosen == Kind::Script && call.script().is_some()))
        {
            let Call { kind, args, .. } = chosen.fresh(form, role);
            (call.kind, call.args) = (kind, args);
        }
        shift
    };
    theme::card(7).show(ui, contents).inner
}

/// Edits one arg, adding it only once something is typed.
fn arg(call: &mut Call, name: &str, field: impl FnOnce(&mut String)) {
    let mut value = call.arg(name).unwrap_or_default().to_owned();
    field(&mut value);
    if value != call.arg(name).unwrap_or_default() {
        call.set_arg(name, &value);
    }
}

fn compare(ui: &mut Ui, form: &Form<'_>, call: &mut Call, before: Comparison) {
    let mut comparison = before.clone();
    let mut name = Some(comparison.name);
    let inputs = (comparison.store == Store::Input).then_some(|| Simulator::new(form.workflow).input_names());
    fields::suggested(ui, tr!(ui, "named"), "", &mut name, inputs);
    comparison.name = name.unwrap_or_default();
    ui.horizontal(|ui| {
        let operators =
            &OPERATORS[..if typed_value(&comparison.value).as_number().is_some() { OPERATORS.len() } else { 2 }];
        let symbol = |op| describe::symbol(op).unwrap_or_default();
        let choose = |ui: &mut Ui| {
            fields::choice(ui, tr!(ui, "operator"), symbol(comparison.op), || {
                operators.iter().map(|(op, _)| (*op, symbol(*op).to_owned())).collect()
            })
        };
        comparison.op = ui.allocate_ui([84.0, 26.0].into(), choose).inner.unwrap_or(comparison.op);
        // While a number is half typed it reads as text, which has no order. The operator is kept for when it is a number again.
        let meant = ui.scope_id().with("operator");
        let response = widgets::text(ui, tr!(ui, "value"), tr!(ui, "a-number-true-or-text"), &mut comparison.value);
        if response.has_focus() {
            comparison.op = ui.data_mut(|data| *data.get_temp_mut_or(meant, comparison.op));
        } else {
            ui.data_mut(|data| data.remove::<Op>(meant));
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
    let workflow = form.workflow;
    match builtin {
        Builtin::Status => arg(call, "status", |status| {
            let mut value = Some(std::mem::take(status));
            fields::suggested(
                ui,
                tr!(ui, "is"),
                "",
                &mut value,
                Some(|| workflow.statuses().into_iter().map(str::to_owned).collect()),
            );
            *status = value.unwrap_or_default();
        }),
        Builtin::InGroup => arg(call, "group", |group| fields::text(ui, tr!(ui, "group"), group)),
        Builtin::MostRecentOwner => arg(call, "stepId", |ids| fields::text(ui, tr!(ui, "of-step-ids"), ids)),
        Builtin::IsOwner | Builtin::IsNotOwner | Builtin::Caller => {}
    }
    if matches!(builtin, Builtin::Status | Builtin::IsOwner | Builtin::IsNotOwner) {
        let name = |id: i32| match Scope::parse(Some(&id.to_string())) {
            Scope::AnyStep => tr!(ui, "any-current-step").to_owned(),
            Scope::OwnStep => tr!(ui, "this-step").to_owned(),
            Scope::Step(id) => format!("{} ({id})", workflow.step(id).map_or(tr!(ui, "missing").into(), describe::step)),
        };
        let current = name(call.arg("stepId").and_then(|id| id.parse().ok()).unwrap_or(0));
        let choices =
            || [-1, 0].into_iter().chain(workflow.steps.iter().map(|step| step.id)).map(|id| (id, name(id))).collect();
        widgets::row(ui, tr!(ui, "of"), |ui| fields::choice(ui, tr!(ui, "step"), &current, choices))
            .into_iter()
            .for_each(|id| call.set_arg("stepId", &id.to_string()));
    }
}

fn application_code(ui: &mut Ui, form: &Form<'_>, role: Role, call: &mut Call) {
    fields::text(ui, tr!(ui, "type"), &mut call.kind);
    if call.arg("script").is_some() {
        arg(call, "script", |script| {
            ui.add(TextEdit::multiline(script).font(TextStyle::Monospace).desired_rows(2).desired_width(f32::INFINITY))
                .accessible_name(tr!(ui, "script"));
        });
        return fields::pairs(ui, tr!(ui, "argument"), &mut call.args, |arg| arg.name != "script");
    }
    if call.class().is_some_and(|class| class.contains('.')) {
        ui.add(Label::new(widgets::bold(describe::call(call))).truncate());
    }
    let known = || {
        let mut catalog = form.catalog.cloned().unwrap_or_else(Catalog::default);
        catalog.add(form.workflow);
        catalog.examples(role)
    };
    let chosen = widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let chosen = fields::menu(ui, tr!(ui, "choose-from-what-this"), known, describe::signature);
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
    fields::pairs(ui, tr!(ui, "argument"), &mut call.args, |arg| !Kind::Other.has_field_for(arg));
}

fn details(ui: &mut Ui, role: Role, kind: Kind, call: &mut Call) {
    fields::fold(ui, tr!(ui, "details"), 0, |ui| {
        if role != Role::Register {
            fields::optional(ui, tr!(ui, "label"), tr!(ui, "optional-name"), &mut call.name);
        }
        fields::optional(ui, tr!(ui, "its-id"), tr!(ui, "optional"), &mut call.id);
        if kind != Kind::Other {
            fields::text(ui, tr!(ui, "type"), &mut call.kind);
            fields::pairs(ui, tr!(ui, "argument"), &mut call.args, |arg| !kind.has_field_for(arg));
        }
    });
}

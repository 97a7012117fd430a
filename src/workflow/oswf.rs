//! The OSWf fork's conditions, functions and scripts, in the terms of OSWorkflow 2.8.
//!
//! The simulator and the export share this translation, so what was simulated is what is exported.

use std::borrow::Cow;

use super::builtin::Builtin;
use super::{Call, Dialect, Pair};
use crate::script;

impl Dialect {
    pub fn classic_call(self, call: &Call) -> Cow<'_, Call> {
        (self == Dialect::Oswf).then(|| translate(call)).flatten().map_or(Cow::Borrowed(call), Cow::Owned)
    }

    pub fn classic_text(self, text: &str) -> String {
        if self == Dialect::Oswf { translate_text(text) } else { text.to_owned() }
    }
}

/// `None` if the call has no translation.
pub fn translate(call: &Call) -> Option<Call> {
    let args = call.args.iter().map(|arg| Pair { value: translate_text(&arg.value), ..arg.clone() });
    let mut call = Call { args: args.collect(), ..call.clone() };
    if let Some(class) = call.name.clone().filter(|_| call.kind == "class" && call.class().is_none()) {
        call.set_arg("class.name", &class);
    }
    let call = &call;
    let with_args = |builtin: Builtin| {
        let mut translated = builtin.call();
        translated.args.extend(call.args.iter().filter(|it| !matches!(&*it.name, "classname" | "class.name")).cloned());
        translated
    };
    let translated = match (call.kind.as_str(), call.name.as_deref(), call.class()) {
        ("beanshell", ..) => call.clone().with("script", &translate_script(call.script()?)),
        ("alias", Some("hasStatusOf"), _) | ("class", _, Some("org.informagen.oswf.conditions.HasStatusOf")) => {
            with_args(Builtin::Status)
        }
        ("alias", Some("isStepOwner"), _) => with_args(Builtin::IsOwner),
        ("alias", Some("mostRecentOwner"), _) => with_args(Builtin::MostRecentOwner),
        ("alias", Some("hasRole"), _) => Builtin::InGroup.call().with("group", call.arg("role")?),
        ("alias", Some("setString"), _) => Call::of_script(&set_string(call)?),
        ("class", ..) if call.arg("class.name").is_none() => {
            let rename = |arg: &Pair| Pair { name: arg.name.replace("classname", "class.name"), ..arg.clone() };
            Call { args: call.args.iter().map(rename).collect(), ..call.clone() }
        }
        ("class", ..) => call.clone(),
        _ => return None,
    };
    let Call { key, negate, name, variable, .. } = call.clone();
    Some(Call { key, negate, name, variable, ..translated })
}

/// OSWf always provides the caller as `actor`.
pub fn translate_text(text: &str) -> String {
    text.replace("${actor}", "${context.caller}").replace("${context.actor}", "${context.caller}")
}

fn set_string(call: &Call) -> Option<String> {
    // Unlike a plain literal, these keep their `${…}` for the engine to fill in.
    let literal = |text: &str| script::quote(text).replace("$\\173", "${");
    let (name, value) = (literal(call.arg("name")?), literal(call.arg("value")?));
    Some(match call.arg("default").map(literal) {
        Some(default) => format!("propertySet.setString({name}, \"\".equals({value}) ? {default} : {value});"),
        None => format!("propertySet.setString({name}, {value});"),
    })
}

fn translate_script(script: &str) -> String {
    let script = script.replace("persistentVars", "propertySet").replace("context.getActor()", "context.getCaller()");
    let mut parts = script.split("joinSteps.get(");
    let mut translated = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        // For a branch that has not arrived OSWf gives null, and OSWorkflow a stand-in whose step id is -1.
        let null_test = part.split_once(')').and_then(|(id, rest)| {
            let (op, rest) = rest.trim_start().split_at_checked(2).filter(|(op, _)| matches!(*op, "==" | "!="))?;
            Some(format!("{id}).getStepId() {op} -1{}", rest.trim_start().strip_prefix("null")?))
        });
        translated += "jn.getStep(";
        translated += null_test.as_deref().unwrap_or(part);
    }
    translated
}

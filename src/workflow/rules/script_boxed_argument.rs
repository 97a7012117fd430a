use super::prelude::*;
use crate::script::{Expr, Script, Value};
use crate::workflow::comparison::{Store, variable_read};

pub static RULE: Rule = Rule {
    name: "script-boxed-argument",
    severity: Severity::Note,
    finds: "A script that passes an input straight to setInt, setLong, setDouble or setBoolean.",
    why: "BeanShell 1.2b7, which ships with OSWorkflow 2.8.0, does not unbox an argument, so the script throws. BeanShell 2.0b4 and the simulator unbox it.",
    repair: "Add .intValue(), .longValue(), .doubleValue() or .booleanValue() to the input, which every version runs.",
};

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (holder, call) in workflow.calls() {
        let Some(script) = call.script().and_then(|source| Script::parse(source).ok()) else { continue };
        let mut setter = None;
        script.each_expr(|expr| {
            if let Some((_, method @ ("setInt" | "setLong" | "setDouble" | "setBoolean"), [_, value])) = expr.as_call()
                && is_boxed(value)
            {
                setter = Some(method);
            }
        });
        if let Some(method) = setter {
            let message = message!("script-boxed-argument", name = name_of(workflow, holder), method = method);
            findings.push(RULE.at(holder, message).pointing_at(call.key));
        }
    }
    findings
}

/// An operator gives a boxed value if it is given one.
fn is_boxed(expr: &Expr) -> bool {
    match expr {
        Expr::Chain(_, rest) if rest.iter().any(|(_, it)| it.as_constant() == Some(&Value::Null)) => false,
        Expr::Cast(..) | Expr::Chain(..) | Expr::Negate(_) | Expr::Not(_) => expr.operands().into_iter().any(is_boxed),
        _ => matches!(variable_read(expr), Some((Store::Input, _))),
    }
}

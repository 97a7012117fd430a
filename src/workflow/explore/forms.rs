//! Functions that store a form: they branch on many inputs, one at a time, and do nothing but set data.
//!
//! Their paths multiply, though the branches are independent. Where the data are forgotten, each field is tried once.

use super::{Data, sorted_set};
use crate::script::{Expr, Op, Script, Statement};
use crate::workflow::comparison::{Store, variable_read};
use crate::workflow::engine::{Program, Symbol};

/// With fewer inputs, all paths are followed.
const MIN_INPUTS: usize = 7;

pub struct Form {
    /// Nothing else reads them.
    pub inputs: Vec<Symbol>,
    /// The kept data that it sets.
    pub data: Vec<Symbol>,
}

pub fn forms(program: &Program, data: &Data) -> Vec<Form> {
    let mut readers = vec![0_usize; data.names.len()];
    for var in data.uses.iter().flat_map(|uses| sorted_set(uses.reads.iter().copied())) {
        readers[var] += 1;
    }
    let form = |call: usize| {
        let uses = &data.uses[call];
        let sets_input = uses.writes.iter().any(|var| data.is_input(*var));
        let is_plain = !uses.decides && !uses.has_computed_name && !uses.is_opaque && !sets_input;
        let mut tested = sorted_set(tested_inputs(program.calls[call].script().filter(|_| is_plain)?)?);
        tested.retain(|name| data.inputs.get(*name).is_some_and(|input| readers[input.var] == 1));
        (tested.len() >= MIN_INPUTS).then(|| Form {
            inputs: tested.into_iter().map(|name| program.symbols.intern(name)).collect(),
            data: uses.writes.iter().filter_map(|var| data.kept_names[*var]).collect(),
        })
    };
    (0..program.calls.len()).filter_map(form).collect()
}

/// The inputs that it branches on. `None` if a branch could fail or be taken only together with another.
fn tested_inputs(script: &Script) -> Option<Vec<&str>> {
    let mut tested = Vec::new();
    for statement in &script.statements {
        let alone = Script { statements: vec![statement.clone()] };
        let (mut is_plain, mut tests) = (true, Vec::new());
        alone.each_statement(|inner| match inner {
            Statement::If { test, .. } => tests.push(test),
            Statement::Expr(_) | Statement::Declare { .. } | Statement::Block(_) => {}
            _ => is_plain = false,
        });
        alone.each_expr(|expr| match expr {
            Expr::Choice(parts) => tests.push(&parts[0]),
            Expr::Chain(first, rest) if matches!(rest[0].0, Op::And | Op::Or) => tests.push(first),
            Expr::Chain(_, rest) => is_plain &= rest.iter().all(|(op, _)| !matches!(op, Op::Divide | Op::Remainder)),
            _ => {}
        });
        let mut names: Vec<String> = Vec::new();
        for test in tests {
            test.walk(&mut |expr| match (variable_read(expr), expr.as_name()) {
                (Some((Store::Input, name)), _) => names.push(name.to_owned()),
                (_, Some(name)) => is_plain &= name == "transientVars" || name.starts_with(char::is_uppercase),
                _ if let Some((_, "containsKey", [name])) = expr.as_call() => {
                    names.extend(name.as_text().map(String::from))
                }
                _ => {}
            });
        }
        names.dedup();
        // Tests side by side in one expression, as in a sum, are independent too.
        let is_nested = matches!(statement, Statement::If { .. } | Statement::Block(_)) && names.len() > 1;
        (is_plain && !is_nested).then_some(())?;
        tested.extend(names);
    }
    let mut borrowed = Vec::new();
    script.each_expr(|expr| borrowed.extend(expr.as_text().filter(|text| tested.iter().any(|name| name == text))));
    Some(borrowed)
}

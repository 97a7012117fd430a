//! "This input is more than that" as a script, and back, so that common conditions need no Java.

use crate::script::{self, Expr, Op, Script, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub store: Store,
    pub name: String,
    pub op: Op,
    /// As typed: a number, `true`, `false`, or else text. Quotes make text of a number.
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Store {
    /// The transient variables, which start as the caller's inputs.
    Input,
    /// The property set, which lasts as long as the case.
    CaseData,
}

pub const OPERATORS: [(Op, &str); 6] = [
    (Op::Equal, "=="),
    (Op::NotEqual, "!="),
    (Op::Greater, ">"),
    (Op::GreaterOrEqual, ">="),
    (Op::Less, "<"),
    (Op::LessOrEqual, "<="),
];

/// Reads a value as a person types it.
pub fn typed_value(text: &str) -> Value {
    let bare = text.trim();
    let unquoted = bare.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']));
    let is_numeral = bare.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
    match (unquoted, bare.parse(), bare.parse(), bare.parse()) {
        (Some(text), ..) => Value::text(text),
        (_, Ok(truth), ..) => Value::Bool(truth),
        (_, _, Ok(whole), _) if is_numeral => Value::whole(whole),
        (.., Ok(number)) if is_numeral && f64::is_finite(number) => Value::Double(number),
        _ => Value::text(text),
    }
}

/// The text that [`typed_value`] reads as `value`.
pub fn as_typed(value: &Value) -> String {
    match (value, value.as_str()) {
        (_, Some(text)) if text.is_empty() || !typed_value(text).equals(value) => format!("\"{text}\""),
        // Java would write an exponent.
        (Value::Double(number), _) => format!("{number}{}", if number.fract() == 0.0 { ".0" } else { "" }),
        _ => value.to_string(),
    }
}

/// The store and name in `transientVars.get("name")` or `propertySet.getString("name")`.
pub fn variable_read(expr: &Expr) -> Option<(Store, &str)> {
    let (on, method, [name]) = expr.as_call()? else { return None };
    let store = match on.as_name()? {
        "transientVars" if method == "get" => Store::Input,
        "propertySet" | "persistentVars" if method.starts_with("get") => Store::CaseData,
        _ => return None,
    };
    Some((store, name.as_text()?))
}

impl Comparison {
    /// An absent input makes the test false instead of failing the action.
    pub fn script(&self) -> String {
        let value = typed_value(&self.value);
        let name = script::quote(&self.name);
        let read = match (self.store, &value) {
            (Store::Input, _) => format!("transientVars.get({name})"),
            (Store::CaseData, Value::Int(_)) => format!("propertySet.getInt({name})"),
            (Store::CaseData, Value::Text(_)) => format!("propertySet.getString({name})"),
            (Store::CaseData, _) => format!("propertySet.get{}({name})", value.class_name()),
        };
        // True and false have no order, and BeanShell throws if asked for one.
        let op = if matches!(value, Value::Bool(_)) && self.op != Op::NotEqual { Op::Equal } else { self.op };
        let symbol = OPERATORS.iter().find(|(known, _)| *known == op).map_or("==", |(_, symbol)| symbol);
        let literal = match value {
            Value::Int(number) => script::whole_literal(number.into()),
            Value::Long(number) => script::whole_literal(number),
            _ => value.to_string(),
        };
        match (value.as_str(), self.store) {
            (Some(text), _) => {
                format!("{}{}.equals({read})", if self.op == Op::NotEqual { "!" } else { "" }, script::quote(text))
            }
            (None, Store::Input) if self.op == Op::NotEqual => format!("{read} == null || {read} != {literal}"),
            (None, Store::Input) => format!("{read} != null && {read} {symbol} {literal}"),
            (None, Store::CaseData) => format!("{read} {symbol} {literal}"),
        }
    }

    /// `None` unless the script means exactly what [`Comparison::script`] would write.
    pub fn parse(source: &str) -> Option<Comparison> {
        let script = Script::parse(source).ok()?;
        let mut test = script.sole_expr()?;
        let mut op = Op::Equal;
        match test {
            Expr::Not(inner) => (test, op) = (inner, Op::NotEqual),
            Expr::Chain(_, rest) if matches!(rest[0].0, Op::And | Op::Or) => test = &rest[0].1,
            _ => {}
        }
        let (read, value) = match (test, test.as_call()) {
            (_, Some((text, "equals", [read]))) => (read, text),
            (Expr::Chain(read, rest), _) => {
                op = rest[0].0;
                (&**read, &rest[0].1)
            }
            _ => return None,
        };
        let (store, name) = variable_read(read)?;
        let comparison = Comparison { store, name: name.to_owned(), op, value: as_typed(value.as_constant()?) };
        (Script::parse(&comparison.script()).ok()? == script).then_some(comparison)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comparisons_read_back() {
        let whole = [(Op::Greater, "5000"), (Op::NotEqual, "3"), (Op::Less, "-5000000000"), (Op::Less, "-2147483648")];
        let fractions = [(Op::LessOrEqual, "-1.5"), (Op::Less, "0.0005")];
        let others = [(Op::Equal, "true"), (Op::NotEqual, "病假"), (Op::Equal, "\"7\"")];
        for store in [Store::Input, Store::CaseData] {
            for (op, value) in whole.into_iter().chain(fractions).chain(others) {
                let comparison = Comparison { store, name: "天数".into(), op, value: value.into() };
                assert_eq!(Comparison::parse(&comparison.script()), Some(comparison));
            }
        }
    }

    #[test]
    fn a_script_that_does_more_is_left_as_a_script() {
        assert_eq!(Comparison::parse("isManager() && transientVars.get(\"n\") > 1"), None);
    }
}

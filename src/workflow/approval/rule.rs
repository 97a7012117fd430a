//! Tests of fields as conditions, and back.

use super::{Approvals, Field, FieldKind, Operator, Refusal, Rule, Test};
use crate::base::key::Key;
use crate::script::{Script, Value, quote};
use crate::workflow::comparison::{Store, variable_read};
use crate::workflow::{Call, Combine, Condition, Dialect, Group};

/// Reads a number as people type it, with commas between the thousands.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim().replace('，', ",");
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    // In 1,5 the comma is meant as a decimal point, and 15 would be wrong.
    let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3) && !fraction.contains(',');
    let digits = text.replace(',', "");
    let is_numeral = digits.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
    digits.parse().ok().filter(|number: &f64| is_grouped && is_numeral && number.is_finite())
}

/// In the form 2027-03-01, in which the order of texts is that of the calendar.
pub fn date(text: &str) -> Option<String> {
    let parts: Vec<u32> = text.trim().split(['-', '/', '.']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [year @ 1000..=9999, month @ 1..=12, day] = parts[..] else { return None };
    let length = match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1..=length).contains(&day).then(|| format!("{year}-{month:02}-{day:02}"))
}

impl Operator {
    fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Operator::Is => left == right,
            Operator::IsNot => left != right,
            Operator::Over => left > right,
            Operator::AtLeast => left >= right,
            Operator::Under => left < right,
            Operator::AtMost => left <= right,
        }
    }

    fn symbol(self) -> &'static str {
        match self {
            Operator::Is => "==",
            Operator::IsNot => "!=",
            Operator::Over => ">",
            Operator::AtLeast => ">=",
            Operator::Under => "<",
            Operator::AtMost => "<=",
        }
    }
}

impl Field {
    /// A test to start from.
    pub fn new_test(&self) -> Test {
        let value = match self.kind {
            FieldKind::Number => "0",
            FieldKind::Date => "2000-01-01",
            FieldKind::YesNo => "true",
            FieldKind::Text | FieldKind::Choice | FieldKind::Person => self.choices.first().map_or("", String::as_str),
        };
        Test { field: self.name.clone(), operator: self.kind.operators()[0], value: value.to_owned() }
    }

    fn test_script(&self, operator: Operator, value: &str) -> Result<String, Refusal> {
        if !self.kind.operators().contains(&operator) {
            return Err(Refusal::NoSuchTest(self.label.clone()));
        }
        let (name, symbol) = (&self.name, operator.symbol());
        let read = format!("propertySet.get{}(\"{name}\")", self.kind.property_type());
        Ok(match self.kind {
            FieldKind::Number => {
                let number = number(value).ok_or_else(|| Refusal::NotANumber(value.to_owned()))?;
                // BeanShell cannot parse a whole number that is too large for an int.
                let is_long = number.fract() == 0.0 && number.abs() > f64::from(i32::MAX);
                let test = format!("{read} {symbol} {number}{}", if is_long { ".0" } else { "" });
                // A number that was never filled in reads as 0, which must not pass for an answer.
                if operator.holds(0.0, number) { format!("propertySet.exists(\"{name}\") && {test}") } else { test }
            }
            FieldKind::Date => {
                let date = date(value).ok_or_else(|| Refusal::NotADate(value.to_owned()))?;
                format!("propertySet.exists(\"{name}\") && {read}.compareTo(\"{date}\") {symbol} 0")
            }
            FieldKind::YesNo => format!("{}{read}", if value == "false" { "!" } else { "" }),
            FieldKind::Text | FieldKind::Choice | FieldKind::Person => {
                format!("{}{}.equals({read})", if operator == Operator::IsNot { "!" } else { "" }, quote(value))
            }
        })
    }
}

impl Approvals {
    /// A rule to start from, over the first number or else the first field.
    pub fn new_rule(&self) -> Option<Rule> {
        let field = self.fields.iter().find(|field| field.kind == FieldKind::Number).or(self.fields.first())?;
        Some(Rule { combine: Combine::And, tests: vec![field.new_test()] })
    }

    /// `None` unless each condition is a test of a field.
    pub(super) fn rule_of(&self, group: &Group, dialect: Dialect) -> Option<Rule> {
        let tests = group.members.iter().map(|member| match member {
            Condition::Test(call) if !call.negate => self.test_of(call.script()?),
            _ => None,
        });
        let tests: Vec<Test> = tests.collect::<Option<_>>()?;
        let combine = if tests.len() > 1 { dialect.combine(group) } else { group.combine.unwrap_or(Combine::And) };
        (!tests.is_empty()).then_some(Rule { combine, tests })
    }

    /// Tries each constant of the script as the value, with each operator.
    fn test_of(&self, source: &str) -> Option<Test> {
        if self.fields.is_empty() {
            return None;
        }
        let (script, mut field) = (Script::parse(source).ok()?, None);
        let mut values = Vec::new();
        script.each_expr(|expr| {
            if let Some((Store::CaseData, name)) = variable_read(expr) {
                field = self.field(name);
            }
            if let Some(text) = expr.as_text() {
                values.push(text.to_owned());
            } else if let Some(number) = expr.as_constant().and_then(Value::as_number) {
                values.push(number.to_string());
            }
        });
        let field = field?;
        if field.kind == FieldKind::YesNo {
            values = vec!["true".into(), "false".into()];
        }
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let source = squeezed(source.trim().trim_end_matches(';'));
        let mut tests = values.iter().flat_map(|value| field.kind.operators().iter().map(move |it| (*it, value)));
        let (operator, value) = tests
            .find(|(operator, value)| field.test_script(*operator, value).is_ok_and(|it| squeezed(&it) == source))?;
        Some(Test { field: field.name.clone(), operator, value: value.clone() })
    }

    /// The rule as conditions, in the elements of `old` as far as it has them.
    pub(super) fn conditions_of(&self, rule: &Rule, old: Option<&Group>) -> Result<Group, Refusal> {
        let mut old_calls = old.map(Group::tests).unwrap_or_default().into_iter().filter(|it| it.script().is_some());
        let mut members = Vec::new();
        for test in &rule.tests {
            let field = self.field(&test.field).ok_or_else(|| Refusal::NoSuchField(test.field.clone()))?;
            let script = field.test_script(test.operator, &test.value)?;
            let call = old_calls.next().map_or_else(|| Call::of_script(""), |it| Call { negate: false, ..it.clone() });
            members.push(Condition::Test(call.with("script", &script)));
        }
        if members.is_empty() {
            return Err(Refusal::EmptyRule);
        }
        Ok(Group { key: old.map_or_else(Key::fresh, |old| old.key), combine: Some(rule.combine), members })
    }
}

//! From the syntax tree to an [`Expr`]. Patterns become comparisons, and interpolation becomes `+`.

use serde_json::Value as Json;

use super::syntax::Syntax;
use super::{Expr, Op};

/// A longer list folds into an expression too deep to evaluate safely.
const MAX_TERMS: usize = 100;
const MAX_SUBJECT_LENGTH: usize = 500;

impl Expr {
    pub fn of(syntax: Syntax<'_>) -> Expr {
        let syntax = syntax.bare();
        lower(syntax).unwrap_or_else(|| Expr::Other(syntax.text().split_whitespace().collect::<Vec<_>>().join(" ")))
    }
}

fn lower(syntax: Syntax<'_>) -> Option<Expr> {
    let (text, part) = (syntax.text(), |name| syntax.field(name).map(Expr::of));
    Some(match syntax.kind() {
        "null_literal" => Expr::Constant(Json::Null),
        "boolean_literal" => Expr::Constant((text == "true").into()),
        "integer_literal" => Expr::Constant(integer(text)?.into()),
        "real_literal" => {
            Expr::Constant(text.replace('_', "").trim_end_matches(char::is_alphabetic).parse::<f64>().ok()?.into())
        }
        "string_literal" | "character_literal" => Expr::Constant(unescaped(text.get(1..text.len() - 1)?)?.into()),
        "verbatim_string_literal" => Expr::Constant(text.get(2..text.len() - 1)?.replace("\"\"", "\"").into()),
        "interpolated_string_expression" => interpolated(syntax)?,
        "identifier" | "predefined_type" | "this" => Expr::Name(text.trim_start_matches('@').to_owned()),
        "member_access_expression" if syntax.type_arguments().is_empty() => part("expression")?.member(syntax.name()),
        "qualified_name" => part("qualifier")?.member(syntax.name()),
        "conditional_access_expression" => Expr::of(syntax.last()?),
        // The `.b` in `a?.b.c()`.
        "member_binding_expression" => {
            let accesses = syntax.ancestors().filter(|it| it.kind() == "conditional_access_expression");
            let subject =
                accesses.filter_map(|it| it.field("condition")).find(|it| it.range().end <= syntax.range().start)?;
            Expr::of(subject).member(syntax.name())
        }
        "await_expression" => Expr::of(syntax.first()?),
        "invocation_expression" => match (part("function")?, &syntax.arguments()[..]) {
            (Expr::Name(name), [named]) if name == "nameof" => Expr::Constant(named.name().into()),
            (callee, arguments) => Expr::Call(Box::new(callee), arguments.iter().copied().map(Expr::of).collect()),
        },
        "prefix_unary_expression" | "unary_expression" => {
            match (syntax.tokens().first()?.text(), Expr::of(syntax.last()?)) {
                ("!", inner) => inner.negated(),
                ("-", Expr::Constant(Json::Number(number))) => Expr::Constant(match number.as_i64() {
                    Some(whole) => whole.checked_neg()?.into(),
                    None => (-number.as_f64()?).into(),
                }),
                ("-", inner) => Op::Subtract.on(Expr::Constant(0.into()), inner),
                _ => return None,
            }
        }
        "binary_expression" => Op::of(syntax.field("operator")?.text())?.on(part("left")?, part("right")?),
        "conditional_expression" => {
            Expr::Choice(Box::new([part("condition")?, part("consequence")?, part("alternative")?]))
        }
        "cast_expression" => Expr::Cast(syntax.field("type")?.text().to_owned(), Box::new(part("value")?)),
        "is_pattern_expression" => matches(&subject_of(syntax.field("expression")?)?, syntax.field("pattern")?)?,
        // `x is Colour.Red` looks like a test of type.
        "is_expression" if syntax.field("right")?.kind() == "qualified_name" => {
            Op::Equal.on(part("left")?, part("right")?)
        }
        "switch_expression" => {
            let children = syntax.children();
            let (subject, arms) = children.split_first().filter(|(_, arms)| arms.len() < MAX_TERMS)?;
            let subject = subject_of(*subject)?;
            arms.iter().rev().try_fold(Expr::Other("no arm matches".into()), |otherwise, arm| {
                let mut test = matches(&subject, arm.first()?)?;
                if let Some(guard) = arm.child("when_clause").and_then(Syntax::first) {
                    test = Op::And.on(test, Expr::of(guard));
                }
                Some(Expr::Choice(Box::new([test, Expr::of(arm.last()?), otherwise])))
            })?
        }
        _ => return None,
    })
}

/// A pattern copies its subject for each test, so a subject with patterns of its own would multiply.
fn subject_of(syntax: Syntax<'_>) -> Option<Expr> {
    let has_patterns = syntax.descendants().any(|it| it.kind().ends_with("_pattern"));
    (!has_patterns && syntax.text().len() < MAX_SUBJECT_LENGTH).then(|| Expr::of(syntax))
}

fn matches(subject: &Expr, pattern: Syntax<'_>) -> Option<Expr> {
    let side = |name| matches(subject, pattern.field(name)?);
    Some(match pattern.kind() {
        "discard" => Expr::Constant(true.into()),
        "constant_pattern" | "type_pattern" => Op::Equal.on(subject.clone(), Expr::of(pattern.first()?)),
        "relational_pattern" => {
            Op::of(pattern.tokens().first()?.text())?.on(subject.clone(), Expr::of(pattern.first()?))
        }
        "parenthesized_pattern" => matches(subject, pattern.first()?)?,
        "negated_pattern" => matches(subject, pattern.first()?)?.negated(),
        "and_pattern" => Op::And.on(side("left")?, side("right")?),
        "or_pattern" => Op::Or.on(side("left")?, side("right")?),
        "recursive_pattern" if pattern.children().len() == 1 => {
            let clauses =
                Some(pattern.child("property_pattern_clause")?.children()).filter(|it| it.len() < MAX_TERMS)?;
            let tests = clauses.into_iter().map(|clause| {
                let property = Expr::of(clause.first()?).path()?.into_iter().fold(subject.clone(), Expr::member);
                matches(&property, clause.last()?)
            });
            let all = tests.collect::<Option<Vec<_>>>()?.into_iter().reduce(|left, right| Op::And.on(left, right));
            all.unwrap_or_else(|| Op::NotEqual.on(subject.clone(), Expr::Constant(Json::Null)))
        }
        _ => return None,
    })
}

fn integer(text: &str) -> Option<i64> {
    let text = text.to_lowercase().replace('_', "");
    let digits = text.trim_end_matches(['u', 'l']);
    let (mark, radix) = [("0x", 16), ("0b", 2), ("", 10)].into_iter().find(|(mark, _)| digits.starts_with(mark))?;
    i64::from_str_radix(&digits[mark.len()..], radix).ok()
}

fn unescaped(text: &str) -> Option<String> {
    let (mut plain, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        plain.push(match if letter == '\\' { Some(letters.next()?) } else { None } {
            None => letter,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('0') => '\0',
            Some('u') => char::from_u32(u32::from_str_radix(&letters.by_ref().take(4).collect::<String>(), 16).ok()?)?,
            Some(same @ ('"' | '\'' | '\\')) => same,
            Some(_) => return None,
        });
    }
    Some(plain)
}

fn interpolated(syntax: Syntax<'_>) -> Option<Expr> {
    let pieces =
        Some(syntax.children()).filter(|pieces| pieces.len() < MAX_TERMS && syntax.text().starts_with("$\""))?;
    pieces.into_iter().try_fold(Expr::Constant("".into()), |before, piece| {
        let next = match piece.kind() {
            "string_content" | "escape_sequence" => {
                Expr::Constant(unescaped(piece.text())?.replace("{{", "{").replace("}}", "}").into())
            }
            "interpolation" => match piece.children()[..] {
                [_, value, _] => Expr::of(value),
                _ => return None,
            },
            _ => return Some(before),
        };
        Some(Op::Add.on(before, next))
    })
}

//! C#: its syntax tree, and the expressions that a saga's filters and assignments are made of.

mod eval;
mod expr;
mod lower;
pub mod syntax;
mod tree;

pub use eval::{Value, evaluate, truth};
pub use expr::{Expr, Op};

/// A string literal. C# ends a line at more characters than most languages do.
pub fn quote(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        _ if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}') => format!("\\u{:04x}", letter as u32),
        _ => letter.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first)) && name.chars().all(is_in_word)
}

pub fn is_in_word(letter: char) -> bool {
    unicode_ident::is_xid_continue(letter)
}

/// Where `word` stands in `text` by itself, and not as part of a longer one.
pub fn find_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_alone =
        move |at: &usize| !text[..*at].ends_with(is_in_word) && !text[at + word.len()..].starts_with(is_in_word);
    text.match_indices(word).map(|(at, _)| at).filter(is_alone).filter(move |_| !word.is_empty())
}

pub fn replace_word(text: &str, word: &str, by: &str) -> String {
    replace_word_where(text, word, by, |_, _| true)
}

/// `applies` gets the text before the word and the text after it.
pub fn replace_word_where(text: &str, word: &str, by: &str, applies: impl Fn(&str, &str) -> bool) -> String {
    let mut replaced = text.to_owned();
    let places = find_word(text, word).filter(|at| applies(&text[..*at], &text[at + word.len()..]));
    for at in Vec::from_iter(places).into_iter().rev() {
        replaced.replace_range(at..at + word.len(), by);
    }
    replaced
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn lookup(path: &[&str]) -> Value {
        match path {
            ["saga", "Count"] => Some(json!(7)),
            ["saga", "Name"] => Some(json!("订单 one")),
            ["saga", "Missing"] => Some(json!(null)),
            ["message", "Order"] => Some(json!({"Lines": [1, 2], "Sum": 0.1})),
            _ => None,
        }
    }

    #[test]
    fn expressions_mean_what_they_mean_in_csharp() {
        for (text, expected) in [
            ("saga.Count / 2 + 1", json!(4)),
            ("saga.Count / 2m", json!(3.5)),
            ("message.Order.Sum + 0.2m == 0.3m", json!(true)),
            ("message.Order.Lines.Length > 1 && !message.Order.Lines.Any()", json!(false)),
            ("saga is { Count: >= 5 and < 0x10, Missing: null }", json!(true)),
            ("saga.Count is not (1 or 7)", json!(false)),
            ("saga.Missing?.Length ?? -1_000", json!(-1000)),
            ("saga.Missing > 1", json!(false)),
            ("message.Order?.Lines?.Any() == true && saga.Name?.Trim().Length == 6", json!(true)),
            ("string.IsNullOrEmpty(saga.Missing) ? nameof(A.B) : \"no\"", json!("B")),
            ("$\"{saga.Count}: \\u4e00\" + @\"\"\"\"", json!("7: 一\"")),
            ("saga.Name.StartsWith(\"订单\") && (saga.Count & 2) != 0", json!(true)),
            ("Unknown() && saga.Count < 0", json!(false)),
        ] {
            assert_eq!(evaluate(&Expr::parse(text).unwrap(), &lookup), Some(expected), "{text}");
        }
    }

    #[test]
    fn a_condition_and_its_opposite_are_one_question() {
        let asked = |text| truth(&Expr::parse(text).unwrap(), &lookup, &mut |_| None).unwrap_err();
        assert_eq!(asked("saga.Count > 0 && Risk(saga) <= 3"), asked("Risk(saga) > 3"));
        assert_eq!(asked("!IsVip( message )"), "IsVip(message)");
    }

    #[test]
    fn text_that_is_no_single_expression_is_refused() {
        for text in ["", "a >", "a); b(c", "a // b", &"(".repeat(100_000)] {
            assert!(Expr::parse(text).is_err(), "{text:.20}");
        }
    }

    #[test]
    fn quoted_text_reads_back() {
        let text = "\"a\\b\"\n\u{2028}\u{0}{中}";
        assert_eq!(Expr::parse(&quote(text)).unwrap(), Expr::Constant(json!(text)));
    }
}

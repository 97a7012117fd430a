//! A field's choices as one line of text. A choice that holds a separator stands in quotation marks.

const SEPARATORS: [char; 5] = [',', '，', '、', ';', '；'];
const QUOTES: [(char, char); 2] = [('"', '"'), ('“', '”')];

/// [`read`] gives the same choices again.
pub fn list(choices: &[String], separator: &str) -> String {
    let written = |choice: &String| {
        let is_plain = plain(choice).1.is_empty() && !QUOTES.iter().any(|(open, _)| choice.starts_with(*open));
        if is_plain { choice.clone() } else { format!("\"{}\"", choice.replace('"', "\"\"")) }
    };
    Vec::from_iter(choices.iter().map(written)).join(separator)
}

/// Each choice counts once.
pub fn read(mut typed: &str) -> Vec<String> {
    let mut choices: Vec<String> = Vec::new();
    loop {
        typed = typed.trim_start_matches(|letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter));
        if typed.is_empty() {
            return choices;
        }
        let (choice, rest) = quoted(typed).unwrap_or_else(|| plain(typed));
        let choice = choice.trim();
        if !choice.is_empty() && !choices.iter().any(|known| known == choice) {
            choices.push(choice.to_owned());
        }
        typed = rest;
    }
}

/// The first choice and what follows it. A comma between digits, as in "Up to 5,000", is part of the choice.
fn plain(text: &str) -> (String, &str) {
    let is_in_number = |at: usize| {
        text[..at].ends_with(|letter: char| letter.is_ascii_digit())
            && text.as_bytes().get(at + 1..at + 4).is_some_and(|next| next.iter().all(u8::is_ascii_digit))
    };
    let end = text.match_indices(SEPARATORS).find(|(at, separator)| *separator != "," || !is_in_number(*at));
    let (choice, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    (choice.to_owned(), rest)
}

/// The first choice and what follows it, if all of it is in quotation marks. A doubled closing mark stands for one.
fn quoted(text: &str) -> Option<(String, &str)> {
    let (mut rest, close) = QUOTES.iter().find_map(|(open, close)| Some((text.strip_prefix(*open)?, *close)))?;
    let mut choice = String::new();
    loop {
        let (piece, after) = rest.split_once(close)?;
        choice.push_str(piece);
        let Some(after) = after.strip_prefix(close) else {
            let after = after.trim_start();
            return (after.is_empty() || after.starts_with(SEPARATORS)).then_some((choice, after));
        };
        choice.push(close);
        rest = after;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_are_split_at_either_languages_commas_but_not_inside_a_number() {
        assert_eq!(read("Hardware, Software,, Hardware "), ["Hardware", "Software"]);
        assert_eq!(read("年假、病假，事假"), ["年假", "病假", "事假"]);
        assert_eq!(read("Up to 5,000, 1,2"), ["Up to 5,000", "1", "2"]);
    }

    #[test]
    fn only_marks_around_a_whole_choice_quote_it() {
        assert_eq!(read(r#""Travel, domestic" , “差旅，国内”、Meals"#), ["Travel, domestic", "差旅，国内", "Meals"]);
        assert_eq!(read(r#""Big" box, 15" screen, "", "open"#), [r#""Big" box"#, r#"15" screen"#, r#""open"#]);
    }

    #[test]
    fn listed_choices_are_read_again_as_they_were() {
        let choices =
            ["Travel, domestic", "甲、乙", "a;", "\"open", "15\"", "“Big”", "\"a\", \"b\"", "5,000", "100", ","];
        for separator in [", ", "、"] {
            assert_eq!(read(&list(&choices.map(String::from), separator)), choices);
        }
    }
}

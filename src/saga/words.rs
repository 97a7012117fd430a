//! The English words in names such as `IOrderValidated`, and what they suggest.

/// `IOrderPaidEvent` has "I", "Order", "Paid" and "Event".
pub fn split(name: &str) -> Vec<&str> {
    let letters: Vec<(usize, char)> = name.char_indices().collect();
    let begins_word = |place: usize| {
        let [before, here] = [letters[place - 1].1, letters[place].1];
        let opens_lower = letters.get(place + 1).is_some_and(|(_, next)| next.is_lowercase());
        before.is_alphabetic() != here.is_alphabetic()
            || (here.is_uppercase() && (!before.is_uppercase() || opens_lower))
    };
    let inner = (1..letters.len()).filter(|at| begins_word(*at)).map(|at| letters[at].0);
    let cuts: Vec<usize> = [0].into_iter().chain(inner).chain([name.len()]).collect();
    cuts.windows(2).map(|ends| &name[ends[0]..ends[1]]).filter(|word| word.starts_with(char::is_alphabetic)).collect()
}

const IRREGULAR: [(&str, &str); 12] = [
    ("pay", "paid"),
    ("send", "sent"),
    ("make", "made"),
    ("take", "taken"),
    ("hold", "held"),
    ("find", "found"),
    ("build", "built"),
    ("write", "written"),
    ("draw", "drawn"),
    ("buy", "bought"),
    ("sell", "sold"),
    ("cancel", "cancelled"),
];

/// Of a word in lower case.
fn past(verb: &str) -> String {
    let ends_short = ["ship", "stop", "plan", "scan", "submit", "drop", "transfer", "log", "wrap"].contains(&verb);
    match (IRREGULAR.iter().find(|(present, _)| *present == verb), verb.strip_suffix('y')) {
        (Some((_, past)), _) => (*past).to_owned(),
        (_, Some(stem)) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ied"),
        _ if ends_short => format!("{verb}{}ed", &verb[verb.len() - 1..]),
        _ => format!("{}ed", verb.strip_suffix('e').unwrap_or(verb)),
    }
}

pub fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// The result event and the next state that go with a command: `OrderValidated` and `Validated` for `ValidateOrder`.
pub fn result_of(command: &str) -> (String, String) {
    match split(command).split_first() {
        Some((verb, object)) if verb.is_ascii() => {
            let done = capitalised(&past(&verb.to_lowercase()));
            (object.concat() + &done, done)
        }
        Some(_) => (format!("{command}完成"), format!("已{command}")),
        None => Default::default(),
    }
}

/// `ValidateOrder` for `OrderValidated`.
pub fn command_for(event: &str) -> Option<String> {
    let mut words = split(event);
    words.retain(|word| *word != "Event");
    let done = words.pop()?.to_lowercase();
    let stem = done.strip_suffix("ed").unwrap_or(&done);
    let has_silent_e =
        ["at", "v", "z", "c", "rg", "os", "ut", "let", "ur", "u"].iter().any(|ending| stem.ends_with(ending));
    let guesses =
        [if has_silent_e { format!("{stem}e") } else { stem.to_owned() }, format!("{}y", stem.trim_end_matches('i'))];
    let undoubled = stem.get(..stem.len().saturating_sub(1));
    let known = IRREGULAR.iter().map(|(verb, _)| *verb).chain(undoubled).map(str::to_owned);
    let verb = known.chain(guesses.into_iter().rev()).find(|verb| past(verb) == done && !verb.ends_with("iy"))?;
    Some(capitalised(&verb) + &words.concat())
}

/// Whether `event` reads as the result of `command`: it ends in the past of one of its words, and adds no other.
pub fn answers(event: &str, command: &str) -> bool {
    let meaningful = |name| -> Vec<String> {
        let words = split(name).into_iter().filter(|word| !["I", "Event", "Command", "Message"].contains(word));
        words.map(|word| spelling(&word.to_lowercase())).collect()
    };
    let (event, command) = (meaningful(event), meaningful(command));
    let Some((done, object)) = event.split_last() else { return false };
    let is_its_verb = |word: &String| spelling(&past(word.strip_suffix("ment").unwrap_or(word))) == *done;
    !object.is_empty() && object.iter().all(|word| command.contains(word)) && command.iter().any(is_its_verb)
}

/// One form for all spellings of a word in lower case, and different ones for its inflections.
pub fn spelling(word: &str) -> String {
    const ENDINGS: [(&str, &str); 18] = [
        ("payed", "paid"),
        ("layed", "laid"),
        ("elled", "eled"),
        ("elling", "eling"),
        ("ellation", "elation"),
        ("ised", "ized"),
        ("ising", "izing"),
        ("isation", "ization"),
        ("ise", "ize"),
        ("ysed", "yzed"),
        ("lfill", "lfil"),
        ("llment", "lment"),
        ("gement", "gment"),
        ("ogue", "og"),
        ("cence", "cense"),
        ("centre", "center"),
        ("rred", "red"),
        ("tted", "ted"),
    ];
    const INSIDE: [(&str, &str); 7] = [
        ("ciev", "ceiv"),
        ("ciept", "ceipt"),
        ("despatch", "dispatch"),
        ("colour", "color"),
        ("succesful", "successful"),
        ("adress", "address"),
        ("suceed", "succeed"),
    ];
    // Short words collide: "filled" and "filed", "planned" and "planed".
    let ending = ENDINGS.iter().find(|(from, _)| word.ends_with(from) && (word.len() > 6 || from.contains('y')));
    let word = ending.map_or(word.to_owned(), |(from, to)| format!("{}{to}", &word[..word.len() - from.len()]));
    INSIDE.iter().fold(word, |word, (from, to)| word.replace(from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_told_from_their_commands() {
        assert_eq!(result_of("ShipOrder"), ("OrderShipped".into(), "Shipped".into()));
        assert!(answers("IOrderPaid", "ProcessOrderPayment"));
        assert!(answers("CheckoutSessionCreatedEvent", "CreateCheckoutSession"));
        assert!(!answers("IOrderCancelled", "ValidateOrder"));
        assert!(!answers("InvoiceIssued", "InvoiceIssued"));
    }

    #[test]
    fn spellings_are_equal_and_inflections_are_not() {
        assert_eq!(["payed", "cancelled"].map(spelling), ["paid", "canceled"].map(spelling));
        assert_ne!(spelling("filled"), spelling("filed"));
        assert_ne!(spelling("cancel"), spelling("canceled"));
    }
}

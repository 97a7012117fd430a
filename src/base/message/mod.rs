//! What we tell the user. Findings and losses travel as data, and `tr!` gives words at once.

mod language;
#[cfg(test)]
mod tests;

pub use language::Language;

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// An entry of the Fluent files in `assets/locales`.
    pub id: &'static str,
    pub args: Vec<(&'static str, String)>,
}

/// `message!("id", name = value, …)`, for values that can be displayed.
macro_rules! message {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::base::message::Message { id: $id, args: vec![$((stringify!($name), $crate::base::message::clipped(&$value.to_string()))),*] }
    };
}
pub(crate) use message;

/// The words at once, in this thread's language: `tr!("id")` is a `&'static str`, and `tr!("id", name = value, …)` a
/// `String`. Plurals go by a value named `count`.
macro_rules! tr {
    ($id:expr $(,)?) => {
        $crate::base::message::Language::current().label($id)
    };
    ($id:expr $(, $name:ident = $value:expr)+ $(,)?) => {
        $crate::base::message::Message { id: $id, args: vec![$((stringify!($name), $value.to_string())),*] }.title()
    };
}
pub(crate) use tr;

const LONGEST_ARG: usize = 200;

pub fn clipped(text: &str) -> String {
    text.char_indices().nth(LONGEST_ARG).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Such as "1 error" or "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    tr!("counted", count = count, noun = noun)
}

impl Message {
    pub fn title(&self) -> String {
        self.words(None).unwrap_or_else(|| self.id.to_owned())
    }

    /// What follows from it and what to do, if the title does not say all.
    pub fn detail(&self) -> Option<String> {
        self.words(Some("detail"))
    }

    fn words(&self, attribute: Option<&str>) -> Option<String> {
        Language::current().words(self.id, &self.args, attribute)
    }
}

/// A name that programs see, such as `step` or `error`, in the user's language.
pub fn word(name: &str) -> String {
    tr!("kind", kind = name)
}
